//! Interiors of whole towns, and each kind of rule in a building made for it.

mod buildings;
mod hall;
mod mods;
mod rules;
mod towns;
mod walking;

use std::{
    collections::BTreeSet,
    fmt,
    sync::{Arc, LazyLock},
};

use burgage_content::{
    Content,
    schema::{Nature, Passage, Purpose},
};
use burgage_detail::{Hold, Interior, Node, furnish};
use burgage_grid::{Area, Dir, Floor, Seed, Spot, Tile};
use burgage_layout::{Building, Condition, Part, Town};

struct Furnished {
    town: Town,
    interiors: Vec<(Arc<Building>, Interior)>,
}

/// Two towns of each culture, in which one building in twelve is abandoned.
static TOWNS: LazyLock<Vec<Furnished>> = LazyLock::new(|| {
    let content = Content::built_in();
    let furnished = |number| {
        let mut town = towns::town(&content, number, 170);
        let left: Vec<_> = town.buildings().skip(number).step_by(12).map(|building| building.id).collect();
        left.into_iter().for_each(|id| town.set_condition(id, Condition::Abandoned, 999));
        towns::complete(&mut town, &content, number);
        let interiors = town.buildings().map(|one| (one.clone(), furnish(&content, &town, one))).collect();
        Furnished { town, interiors }
    };
    (0..2 * content.styles.len()).map(furnished).collect()
});

fn everything() -> impl Iterator<Item = &'static (Arc<Building>, Interior)> {
    TOWNS.iter().flat_map(|town| &town.interiors)
}

fn kept() -> impl Iterator<Item = &'static (Arc<Building>, Interior)> {
    everything().filter(|(building, _)| building.condition == Condition::Kept)
}

fn has_blocking_thing(content: &Content, interior: &Interior, spot: Spot) -> bool {
    let thing = interior.square(spot).and_then(|square| square.thing);
    thing.is_some_and(|thing| content.details[interior.node(thing).kind].blocks_movement)
}

fn all<'a>(content: &Content, interior: &'a Interior, kind: &str) -> Vec<&'a Node> {
    let kind = content.details.require(kind).unwrap();
    interior.nodes().map(|(_, node)| node).filter(|node| node.kind == kind).collect()
}

/// The [`plan`], to show with a failure. It is drawn only if it is printed.
fn shown(content: &Content, building: &Building, interior: &Interior) -> impl fmt::Display {
    fmt::from_fn(move |out| out.write_str(&plan(content, building, interior)))
}

/// The floors side by side, with two letters for each piece of furniture.
fn plan(content: &Content, building: &Building, interior: &Interior) -> String {
    let letters = |spot: Spot| {
        let Some(square) = interior.square(spot) else { return "  ".to_owned() };
        let mut here = interior.nodes().filter(|(_, node)| node.at == spot);
        let is_manned = here.any(|(_, node)| content.details[node.kind].nature == Nature::Person);
        let symbol = match (square.object.map(|object| content.tiles[object].id.as_str()), square.thing) {
            _ if is_manned => "@ ",
            (_, Some(thing)) => &content.details[interior.node(thing).kind].id[..2],
            (Some("door"), _) if interior.lock(spot).is_some() => "+!",
            (Some("door"), _) => "++",
            (Some("stairs_up"), _) => "<<",
            (Some("stairs_down"), _) => ">>",
            (Some("stairs"), _) => "<>",
            (Some(_), _) => "██",
            _ if building.footprint.get(spot.tile) == Some(Part::Wall) => "██",
            _ if building.footprint.get(spot.tile) == Some(Part::Feature) => "* ",
            _ => ". ",
        };
        symbol.to_owned()
    };
    let area = building.bounds;
    let rows = (area.min.y..=area.max().y).map(|y| {
        let row = Area::new(Tile::new(area.min.x, y), area.width, 1);
        let draw = |floor: Floor| row.iter().map(|tile| letters(tile.on(floor))).collect::<String>() + "  ";
        interior.floors().map(draw).collect()
    });
    let rooms = interior.nodes().filter(|(_, node)| content.details[node.kind].nature == Nature::Room);
    let rooms: Vec<_> =
        rooms.map(|(_, node)| format!("{} {}", node.at.floor.0, content.details[node.kind].id)).collect();
    let kind = &content.buildings[building.kind].id;
    let title = format!("{kind} of wealth {}: {}", building.wealth, rooms.join(", "));
    [title].into_iter().chain(rows).collect::<Vec<String>>().join("\n")
}
