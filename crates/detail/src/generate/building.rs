//! Takes a building from the town planner as a fixed parent, and has it furnished, yard and all.

use burgage_content::{
    Content, Id,
    schema::{Detail, DistrictKind, Fills, TileKind},
};
use burgage_grid::{Coord, Floor, Seed, Spot};
use burgage_layout::{Building, Condition, Part, Town};

use super::{
    Maker, Setting,
    regions::Region,
    rolling::Scope,
    site::{Cover, Fabric, Need, Patch, Site, beside},
};
use crate::{Interior, NodeId};

/// The floors that steeples may add to a building's own.
const HEADROOM: i8 = 4;

/// The inside and the yard of a finished building.
///
/// The ground of a district or a town is its lots, so their rules are followed for each, after the building's.
pub fn furnish(content: &Content, town: &Town, building: &Building) -> Interior {
    let is_abandoned = building.condition != Condition::Kept;
    let feature = town.yard_of(content, building).feature.map(|feature| feature.0).filter(|_| !is_abandoned);
    let setting = Setting {
        kind: Some(building.kind),
        style: Some(building.style),
        wealth: building.wealth,
        storeys: building.storeys,
        is_abandoned,
        facing: building.facing,
        feature,
    };
    let seed = building.seed.branch("interior");
    let site = site_of(content, building, feature);
    let template = template_of_building(content, building, &setting, seed);
    let district = template_of_district(content, town.districts()[building.district.index()].kind);
    let outer = district.into_iter().chain(template_of_town(content));
    let outer: Vec<_> = outer.map(|id| content.details[id].children.as_slice()).collect();

    let at = building.doors.first().copied().unwrap_or(building.bounds.centre());
    let mut maker = Maker::new(content, setting, site, template, at.into());
    maker.keep_ways_in(building);
    let mut ground_floor = maker.site.spots(|patch| patch.is_indoors());
    ground_floor.retain(|spot| spot.floor == Floor::GROUND);
    for block in maker.site.pieces(&ground_floor) {
        maker.join_floors(&block, building.storeys.into(), seed);
    }
    let own = content.details[template].children.as_slice();
    let rules = [own].into_iter().chain(outer.iter().copied()).collect();
    let mut root = Region::new(NodeId::default(), rules, Scope { seed, ..Scope::default() });
    maker.lay_out(&mut root);
    maker.mend();
    root.rules.truncate(1);
    if building.has_strongbox {
        maker.ensure_vault(at.into(), seed);
    }
    maker.fill(&root);
    if building.is_compound() {
        maker.ensure_vault(at.into(), seed);
    }
    let yard = maker.site.spots(|patch| patch.cover == Cover::Yard && patch.fabric == Fabric::Open);
    if let Some(yard) =
        yard.first().map(|&spot| maker.site.get(spot).region).filter(|&yard| yard != root.node)
    {
        maker.fill_with(yard, &outer, Scope { seed: seed.branch("town"), ..Scope::default() });
    }
    maker.finish()
}

fn template_of_town(content: &Content) -> Option<Id<Detail>> {
    filling(content, Fills::Town).last()
}

fn template_of_district(content: &Content, kind: Id<DistrictKind>) -> Option<Id<Detail>> {
    filling(content, Fills::District(kind)).last().or_else(|| filling(content, Fills::AnyDistrict).last())
}

fn filling(content: &Content, parent: Fills) -> impl Iterator<Item = Id<Detail>> {
    content.details.iter().filter(move |(_, detail)| detail.fills.contains(&parent)).map(|(id, _)| id)
}

fn template_of_building(content: &Content, building: &Building, setting: &Setting, seed: Seed) -> Id<Detail> {
    let kind = &content.buildings[building.kind];
    let tiles = building.footprint.iter().filter(|&(_, part)| part == Part::Room).count();
    let parents = [
        Some(Fills::Building(building.kind)),
        Some(Fills::Form(kind.form)),
        (kind.beds > 0).then_some(Fills::Home),
        (kind.workers > 0).then_some(Fills::Workplace),
        Some(Fills::AnyBuilding),
    ];
    let chosen = parents.into_iter().flatten().find_map(|parent| {
        let suits =
            |&id: &Id<Detail>| setting.meets(&content.details[id].when, Scope { tiles, ..Scope::default() });
        let templates: Vec<_> = filling(content, parent).filter(suits).collect();
        templates.get(seed.branch("template").below(templates.len())).copied()
    });
    chosen.or_else(|| filling(content, Fills::AnyBuilding).next()).unwrap_or_default()
}

fn site_of(content: &Content, building: &Building, feature: Option<Id<TileKind>>) -> Site {
    let (lot, top) = (building.footprint.area(), building.storeys.clamp(1, 16) as i8 - 1);
    let mut site = Site::new(lot, Floor::CELLAR, Floor(top + HEADROOM));
    let ground = Some(content.interiors.upper_floor);
    for (tile, part) in building.footprint.iter() {
        let (fabric, cover) = match part {
            Part::Fence | Part::Hedge => continue,
            Part::Wall => (Fabric::Shell, Cover::Roof),
            Part::Door => (Fabric::Door, Cover::Roof),
            Part::Room => (Fabric::Open, Cover::Roof),
            Part::Courtyard => (Fabric::Open, Cover::Courtyard),
            Part::Feature if feature.is_some() => (Fabric::Slot, Cover::Yard),
            _ => (Fabric::Open, Cover::Yard),
        };
        // The edge of a lot is shared with the neighbours and the street.
        let is_edge = cover == Cover::Yard && !lot.grown(-1).contains(tile);
        let need = if is_edge || part == Part::Path { Need::Clear } else { Need::None };
        let is_obstructed =
            fabric == Fabric::Slot && feature.is_some_and(|it| content.tiles[it].blocks_movement);
        *site.at(tile.into()) = Patch { fabric, cover, need, is_obstructed, ..Patch::default() };
        site.entrances.extend((is_edge && fabric == Fabric::Open).then(|| Spot::from(tile)));

        let is_by_a_room =
            || tile.neighbours8().iter().any(|&next| building.footprint.get(next) == Some(Part::Room));
        let fabric = match part {
            Part::Room => Fabric::Open,
            Part::Wall | Part::Door if top > 0 && is_by_a_room() => Fabric::Shell,
            Part::Courtyard if is_by_a_room() => Fabric::Railing,
            _ => continue,
        };
        (1..=top).for_each(|z| *site.at(tile.on(Floor(z))) = Patch { fabric, ground, ..Patch::default() });
    }
    for door in site.spots(|patch| patch.fabric == Fabric::Door) {
        let is_front = building.doors.contains(&door.tile);
        let steps: Vec<_> = beside(door).into_iter().filter(|&step| site.get(step).is_open()).collect();
        steps
            .into_iter()
            .for_each(|step| site.at(step).require(if is_front { Need::Common } else { Need::Clear }));
    }
    let doors = building.doors.iter().filter(|&&door| building.footprint.get(door) == Some(Part::Door));
    site.entrances.extend(doors.map(|&door| Spot::from(door)));
    site
}
