//! The streets that people walk, the entrance of each building, and the nooks where two can stand and talk.

use burgage_layout::{SettlementId, Use};
use pathfinding::prelude::dijkstra_all;

use super::ways::{Footing, Node, Ways};
use crate::prelude::*;

/// What it costs to cross a tile on the way to a door: a street, a path or a verge, and anything else.
const COSTS: (u32, u32, u32) = (1, 3, 20);
/// Nooks are this far apart in a square, and in a street.
const SPACING: (i32, i32) = (1, 2);
/// People linger only this near to some entrance, or on a square.
const LINGERING: i32 = 6;

pub(super) struct Streets {
    pub(super) ways: Ways,
    pub(super) centre: Node,
    /// Where the street hands over to each building's own ways.
    pub(super) entrances: BTreeMap<BuildingId, Node>,
    /// Two squares side by side, and the way from the first to the second.
    pub(super) nooks: Vec<([Node; 2], Dir)>,
}

impl Streets {
    /// Takes the town's tiles. Only a town without an open square has no streets.
    pub(super) fn survey(
        town: &Town,
        settlement: SettlementId,
        tiles: &Grid<Tile, Option<TownTile>>,
        seed: Seed,
        content: &Content,
    ) -> Option<Self> {
        let mut costs = tiles.map(|tile| cost(tile.as_ref()?, content));
        let parts = town.buildings_of(settlement).flat_map(|building| building.footprint.iter());
        for (tile, _) in parts.filter(|&(_, part)| part == Part::Path) {
            costs.get_mut(tile).into_iter().flatten().for_each(|cost| *cost = COSTS.1);
        }
        let is_street = |tile: &Tile| costs.get(*tile) == Some(&Some(COSTS.0));
        let centre = tiles
            .area()
            .iter()
            .filter(is_street)
            .min_by_key(|tile| tile.steps_to(town.centre_of(settlement)))?;
        let onward = |tile: &Tile| {
            tile.neighbours4().map(|next| Some((next, (*costs.get(next)?)?))).into_iter().flatten()
        };
        let reached = dijkstra_all(&centre, onward);
        let is_reached = |tile: &Tile| *tile == centre || reached.contains_key(tile);
        let inwards = |from| std::iter::successors(Some(from), |tile| reached.get(tile).map(|back| back.0));

        let mut is_walked = Grid::from_fn(tiles.area(), |tile| is_street(&tile) && is_reached(&tile));
        let mut entrances = BTreeMap::new();
        for building in town.buildings_of(settlement) {
            let steps = building.doors.iter().flat_map(|&door| door.neighbours4().map(|step| (door, step)));
            let nearest = steps.filter_map(|(door, step)| Some((reached.get(&step)?.1, door, step))).min();
            let Some((_, door, step)) = nearest else { continue };
            let way: Vec<_> = [door].into_iter().chain(inwards(step)).collect();
            let way = &way[entrance(building, &way, content)..];
            way.iter().for_each(|&tile| is_walked[tile] = true);
            entrances.insert(building.id, way[0]);
        }
        let squares = is_walked.iter().filter(|(_, is_walked)| **is_walked);
        let squares =
            squares.map(|(tile, _)| Footing { at: tile.into(), passage: None, is_cluttered: false });
        let mut ways = Ways::new(tiles.area(), squares);
        let centre = ways.node(centre.into())?;
        ways.prepare(centre);
        let nooks = nooks(&ways, tiles, &entrances, seed);
        let entrances = entrances.into_iter().filter_map(|(id, tile)| Some((id, ways.node(tile.into())?)));
        Some(Self { centre, entrances: entrances.collect(), nooks, ways })
    }
}

fn cost(tile: &TownTile, content: &Content) -> Option<u32> {
    match tile.usage {
        _ if is_blocked(tile, content) => None,
        Use::Wall | Use::Door | Use::Room | Use::Courtyard => None,
        _ if tile.building.is_some() => Some(COSTS.2),
        Use::Road | Use::Alley | Use::Square | Use::Bridge | Use::Quay | Use::Gate => Some(COSTS.0),
        Use::Common => Some(COSTS.1),
        _ => Some(COSTS.2),
    }
}

pub(super) fn is_blocked(tile: &TownTile, content: &Content) -> bool {
    tile.object.into_iter().chain(tile.ground).any(|kind| content.tiles[kind].blocks_movement)
}

/// Where on the way out from a door its building ends. A home ends at the door, so that nothing need be
/// furnished to draw those who come and go. Any other has work in its yard, and ends with its lot.
fn entrance(building: &Building, way: &[Tile], content: &Content) -> usize {
    let (kind, part) = (&content.buildings[building.kind], |&tile: &Tile| building.footprint.get(tile));
    let on_lot = way.iter().skip(1).map_while(part);
    let is_plain_home = kind.beds > 0 && kind.workers == 0 && building.is_finished();
    if is_plain_home && on_lot.clone().all(|part| part == Part::Path) { 0 } else { on_lot.count() }
}

fn nooks(
    ways: &Ways,
    tiles: &Grid<Tile, Option<TownTile>>,
    entrances: &BTreeMap<BuildingId, Tile>,
    seed: Seed,
) -> Vec<([Node; 2], Dir)> {
    let [mut is_lived_in, mut is_taken] = [(); 2].map(|()| Grid::filled(tiles.area(), false));
    let mark = |marks: &mut Grid<Tile, bool>, area: Area<Tile>| {
        area.intersection(marks.area()).iter().for_each(|tile| marks[tile] = true);
    };
    for &entrance in entrances.values() {
        mark(&mut is_lived_in, Area::around(entrance, LINGERING));
        mark(&mut is_taken, Area::around(entrance, 1));
    }
    let usage =
        |tile| tiles[tile].filter(|it| it.building.is_none() && it.object.is_none()).map(|it| it.usage);
    // A square is filled first, and a street from its sides, where there is room to pass.
    let rank = |node: Node| match (usage(ways.spot(node).tile)?, ways.neighbours(node).len()) {
        (Use::Square, 5..) => Some(0),
        (Use::Road | Use::Quay | Use::Alley, 4..=6) if is_lived_in[ways.spot(node).tile] => Some(1),
        _ => None,
    };
    let ranked =
        ways.nodes().filter_map(|node| Some((rank(node)?, seed.at(ways.spot(node).tile).bits(), node)));
    let (mut ranked, mut nooks) = (ranked.collect::<Vec<_>>(), Vec::new());
    ranked.sort_unstable();
    for (class, _, node) in ranked {
        let at = ways.spot(node);
        let beside = |dir| {
            let other = ways.node(at.step(dir)).filter(|&other| rank(other) == Some(class))?;
            (!is_taken[at.tile] && !is_taken[at.tile.step(dir)]).then_some(([node, other], dir))
        };
        if let Some((pair, dir)) = beside(Dir::East).or_else(|| beside(Dir::South)) {
            let spacing = if class == 0 { SPACING.0 } else { SPACING.1 };
            mark(&mut is_taken, Area::spanning(at.tile, at.tile.step(dir)).grown(spacing));
            nooks.push((pair, dir));
        }
    }
    nooks
}
