//! A town as one tree for JSON: districts, buildings, rooms, furniture, people and items.

use std::borrow::Cow;

use burgage_detail::{Hold, NodeId};
use burgage_layout::DistrictId;
use burgage_sim::{ThingId, TownNames, person, stationed};

use crate::prelude::*;

#[derive(Serialize)]
pub(crate) struct Detail<'a> {
    kind: &'a str,
    name: Cow<'a, str>,
    at: Spot,
    /// What kind of district it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    quarter: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    good: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opens: Option<Spot>,
    children: Vec<Self>,
}

impl<'a> Detail<'a> {
    fn new(kind: &'a str, name: &'a str, at: Spot, children: Vec<Self>) -> Self {
        Self { kind, name: name.into(), at, quarter: None, held: None, good: None, opens: None, children }
    }

    /// It has only the districts in which something is built.
    pub(crate) fn of_town(world: &World, sources: &'a Sources, city: CityId) -> Self {
        let (town, content) = (&sources.towns[city.index()], &*sources.content);
        let names = TownNames::new(content, sources.fields.atlas(), city, town);
        let districts = town.districts().iter().enumerate().map(|(index, district)| {
            let buildings = town.buildings().filter(|building| building.district.index() == index);
            let buildings =
                buildings.map(|building| Self::of_building(world, sources, city, building)).collect();
            let name = names.district(DistrictId(index as u8)).meaning.into();
            let quarter = Some(content.districts[district.kind].name.as_str());
            Self { name, quarter, ..Self::new("district", "", district.heart.into(), buildings) }
        });
        let districts = districts.filter(|district| !district.children.is_empty()).collect();
        Self::new("town", &sources.fields.atlas().site(city).name.text, town.centre().into(), districts)
    }

    fn of_building(world: &World, sources: &'a Sources, city: CityId, building: &Building) -> Self {
        let kind = &sources.content.buildings[building.kind];
        let at = building.doors.first().copied().unwrap_or(building.bounds.centre());
        let place = PlaceId::Building(city, building.id);
        let inside =
            sources.interior(place).map(|interior| Self::inside(world, &sources.content, place, &interior));
        Self {
            name: own_name(building, sources, city).into(),
            ..Self::new(&kind.id, "", at.into(), inside.unwrap_or_default())
        }
    }

    /// The children of an interior's root. Each node comes after its parent, so the tree is built from the last node back.
    fn inside(world: &World, content: &'a Content, place: PlaceId, interior: &Interior) -> Vec<Self> {
        // A players' copy numbers its nodes afresh, so a station is looked for in the game's own interior.
        let own = burgage_sim::tile_map(world).sources().interior(place);
        let detail = |(_, node): (NodeId, &Node)| {
            let mut detail = Self::of_node(content, node);
            if content.details[node.kind].nature == Nature::Person
                && let Some((id, _)) = own
                    .iter()
                    .flat_map(|own| own.nodes())
                    .find(|(_, it)| (it.kind, it.at) == (node.kind, node.at))
                && let Some(person) =
                    stationed(world, ThingId { place, node: id }).and_then(|id| person(world, id))
            {
                detail.name = person.titled().into();
            }
            (node.parent, detail)
        };
        let mut details: Vec<_> = interior.nodes().map(detail).collect();
        while let Some((parent, mut detail)) = details.pop() {
            detail.children.reverse();
            match parent {
                Some(parent) => details[parent.0 as usize].1.children.push(detail),
                None => return detail.children,
            }
        }
        Vec::new()
    }

    fn of_node(content: &'a Content, node: &Node) -> Self {
        let template = &content.details[node.kind];
        let held = node.hold.map(|hold| match hold {
            Hold::In => "in",
            Hold::On => "on",
            Hold::Hand => "hand",
        });
        let good = node.good.map(|good| content.goods[good].id.as_str());
        Self { held, good, opens: node.opens, ..Self::new(&template.id, &template.name, node.at, Vec::new()) }
    }
}

/// What is on its sign, or else its kind.
pub(crate) fn own_name(building: &Building, sources: &Sources, city: CityId) -> String {
    let names = TownNames::new(&sources.content, sources.fields.atlas(), city, &sources.towns[city.index()]);
    names
        .sign(building)
        .map_or_else(|| sources.content.buildings[building.kind].name.clone(), |sign| sign.meaning)
}
