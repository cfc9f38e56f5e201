//! Furnishes a town building and its yard, within the walls that the town planner chose.

use burgage_content::schema::{DistrictKind, Fills};
use burgage_layout::{Building, Condition, Part, Town};

use super::{
    Maker, Setting,
    regions::Region,
    rules::Scope,
    site::{Cover, Need, Patch, Site, Structure, beside},
};
use crate::{Interior, NodeId, prelude::*};

/// The floors that steeples may add to a building's own.
const HEADROOM: i8 = 4;

/// The inside and the yard of a finished building.
///
/// The rules of its district and town are applied to its lot too, after the building's own.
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
    let yard = maker.site.spots(|patch| patch.cover == Cover::Yard && patch.structure == Structure::Open);
    let yard = yard.first().map(|&spot| maker.site.get(spot).region);
    if let Some(yard) = yard.filter(|&yard| yard != root.node) {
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
        let (structure, cover) = match part {
            Part::Fence | Part::Hedge | Part::Common => continue,
            Part::Wall => (Structure::Shell, Cover::Roof),
            Part::Door => (Structure::Door, Cover::Roof),
            Part::Room => (Structure::Open, Cover::Roof),
            Part::Courtyard => (Structure::Open, Cover::Courtyard),
            Part::Feature if feature.is_some() => (Structure::Slot, Cover::Yard),
            _ => (Structure::Open, Cover::Yard),
        };
        // The edge of a lot is shared with the neighbours and the street.
        let is_edge = cover == Cover::Yard && !lot.grown(-1).contains(tile);
        let need = if is_edge || part == Part::Path { Need::Clear } else { Need::None };
        let is_obstructed =
            structure == Structure::Slot && feature.is_some_and(|it| content.tiles[it].blocks_movement);
        *site.at(tile.into()) = Patch { structure, cover, need, is_obstructed, ..Patch::default() };
        site.entrances.extend((is_edge && structure == Structure::Open).then(|| Spot::from(tile)));

        let is_by_a_room =
            || tile.neighbours8().iter().any(|&next| building.footprint.get(next) == Some(Part::Room));
        let structure = match part {
            Part::Room => Structure::Open,
            Part::Wall | Part::Door if top > 0 && is_by_a_room() => Structure::Shell,
            Part::Courtyard if is_by_a_room() => Structure::Railing,
            _ => continue,
        };
        (1..=top).for_each(|z| *site.at(tile.on(Floor(z))) = Patch { structure, ground, ..Patch::default() });
    }
    for door in site.spots(|patch| patch.structure == Structure::Door) {
        let need = if building.doors.contains(&door.tile) { Need::Common } else { Need::Clear };
        beside(door).into_iter().for_each(|step| site.require_if_open(step, need));
    }
    let doors = building.doors.iter().filter(|&&door| building.footprint.get(door) == Some(Part::Door));
    site.entrances.extend(doors.map(|&door| Spot::from(door)));
    site
}
