//! What stands on tiles, a row at a time.

use burgage_layout::Use;

use super::Motion;
use super::{
    ChunkScene, Corner, REACH, Shell,
    canvas::{Canvas, Level},
    rises_to, tiles_at, variety,
};
use crate::{PIECE_PIXELS, animation::AnimationKind, sheet::Anchor};
use crate::{
    painters::Quarters,
    pixels::{Rgb, WHITE, lit},
    prelude::*,
    tileset::{SolidSet, pick},
};

const SOOT: Rgb = [0x8c, 0x7c, 0x7c];
/// The share of berths that have a boat in them.
const MOORED: f32 = 0.18;

pub(super) struct Solids<'a> {
    scene: &'a ChunkScene<'a>,
    tiles: Grid<Tile, (SolidSet, Rgb)>,
    /// What a wall on each tile is drawn as, if its building says.
    cutaways: Grid<Tile, Option<usize>>,
}

impl<'a> Solids<'a> {
    pub(super) fn new(scene: &'a ChunkScene<'a>) -> Self {
        let own = Grid::from_fn(scene.shells.area(), |tile| solids(scene, tile));
        let mut solids = Self { scene, tiles: own.clone(), cutaways: cutaways(scene) };
        for tile in own.area().grown(-1).iter() {
            if scene.is_roofed(tile) {
                let arriving = |dir: Dir| {
                    let next = tile.step(dir);
                    own[next].0 & !own[next.step(dir.turned(2))].0 & !own[next.step(dir.turned(-2))].0
                };
                let arriving = Dir::CARDINAL.into_iter().fold(0, |set, dir| set | arriving(dir));
                solids.tiles[tile].0 = arriving & scene.art.things.enclosing;
            }
        }
        solids
    }

    pub(super) fn raise_row(&self, y: i32, canvas: &mut Canvas) {
        let area = canvas.area();
        if y < area.min.y {
            return;
        }
        for corner in (area.min.x..=area.max().x).map(|x| Tile::new(x, y)) {
            // A fence is drawn on a building's wall only where it arrives there.
            let standing = tiles_at(corner).into_iter().filter(|&tile| !self.scene.is_roofed(tile));
            let mut left = standing.fold(0, |set, tile| set | self.tiles[tile].0);
            while left != 0 {
                left &= !self.raise(corner, left.trailing_zeros() as usize, canvas);
            }
        }
    }

    /// Draws one solid at a corner, and returns the set of solids that this has covered.
    fn raise(&self, corner: Corner, solid: usize, canvas: &mut Canvas) -> SolidSet {
        let (scene, things, four) = (self.scene, &self.scene.art.things, tiles_at(corner));
        let own: SolidSet = 1 << solid;
        // Below ground, rock, masonry and the void beyond them are all one mass.
        let is_buried = things.buried & own != 0 && scene.chunk.floor() < Floor::GROUND;
        let joined = if is_buried { things.buried } else { own };
        let holds = |tile: Tile| self.tiles[tile].0 & joined != 0;
        let abuts = |n: usize| {
            self.tiles[four[n]].0 & things.solids[solid].spans != 0
                && (holds(four[n ^ 1]) || holds(four[n ^ 2]))
        };
        let quarters = Quarters::new(
            [0, 1, 2, 3].map(|n| holds(four[n]) || abuts(n) || (is_buried && scene.is_void(four[n]))),
        );
        let style = four
            .into_iter()
            .filter(|&tile| holds(tile))
            .find_map(|tile| scene.chunk.get(tile).town)
            .map(|town| town.style);
        let doorways = Quarters::new(four.map(|tile| scene.is_doorway(tile)));
        let tint = four.into_iter().rfind(|&tile| holds(tile)).map_or(WHITE, |tile| self.tiles[tile].1);
        // Neighbours of different materials still join, since they share one solid.
        let cutaway = four.into_iter().rev().find_map(|tile| self.cutaways[tile]);
        let shown = cutaway.filter(|_| own == things.wall).unwrap_or(solid);
        canvas.stand(corner, things.solids[shown].in_style(style).at(quarters, doorways), 0, tint);
        joined
    }
}

fn cutaways(scene: &ChunkScene) -> Grid<Tile, Option<usize>> {
    let (area, art) = (scene.shells.area(), scene.art);
    let mut cutaways = Grid::filled(area, None);
    let floor = scene.chunk.floor();
    let is_cut = |building: &Building| match floor {
        Floor::GROUND => !scene.view.shows_roof(building),
        _ => floor > Floor::GROUND && rises_to(building, floor),
    };
    for building in scene.chunk.buildings().iter().filter(|building| is_cut(building)) {
        let (wall, _) = art.materials.wall(building, art.looks.of(building), scene.shelter(building));
        let inside = |tile: &Tile| building.footprint.get(*tile).is_some_and(Part::is_roofed);
        for tile in building.bounds.intersection(area).iter().filter(inside) {
            cutaways[tile] = wall.cutaway;
        }
    }
    cutaways
}

fn solids(scene: &ChunkScene, tile: Tile) -> (SolidSet, Rgb) {
    let (data, art) = (scene.chunk.get(tile), scene.art);
    let standing =
        data.object.map_or(0, |object| art.things.of[object].solids) | art.things.of[data.ground].solids;
    match scene.shells[tile] {
        Shell::Roofed => (0, WHITE),
        Shell::Open | Shell::Doorway => (standing, WHITE),
        Shell::Wall(building) if standing == 0 && building.phase() <= Phase::Footings => {
            (art.things.string, WHITE)
        }
        Shell::Wall(building) if building.condition == Condition::Burnt => (standing, SOOT),
        Shell::Wall(_) => (standing, WHITE),
    }
}

pub(super) fn stand_row(scene: &ChunkScene, y: i32, canvas: &mut Canvas) {
    let area = scene.shells.area();
    for tile in (area.min.x..=area.max().x).map(|x| Tile::new(x, y)) {
        let data = scene.chunk.get(tile);
        if scene.content.tiles[data.ground].terrain == Terrain::Water && scene.chunk.floor() == Floor::GROUND
        {
            moor(scene, tile, canvas);
        }
        let Some(object) = data.object.filter(|_| !scene.is_roofed(tile)) else {
            continue;
        };
        let (thing, seed) = (&scene.art.things.of[object], variety(tile).with(0));
        let weather = scene.art.grounds.weather(data.biome, scene.view.season);
        let underground = thing.underground.as_ref().filter(|_| scene.chunk.floor() < Floor::GROUND);
        let stamps = thing
            .styled
            .of(data.town.map(|town| town.style))
            .map_or(thing.stamps.during(weather), Vec::as_slice);
        let Some(mut stamp) = underground.or(pick(stamps, seed)) else { continue };
        let above_foot = |pixels: i32| {
            Vec2::new(0.5, (Anchor::TILE.1 - Anchor::PIECE.1 - pixels) as f32 / PIECE_PIXELS as f32)
        };
        if thing.is_windmill && scene.motion == Motion::Live {
            stamp = &scene.art.things.mill_tower;
            canvas.note(tile, AnimationKind::Sails, above_foot(0), seed);
        }
        if let Some(height) = thing.beacon.filter(|_| scene.motion == Motion::Live) {
            canvas.note(tile, AnimationKind::Beacon, above_foot(height.into()), seed);
        }
        let light = match thing.is_varied {
            true => 0.88 + 0.12 * seed.with(0).unit() + 0.2 * f32::from(data.shade) / f32::from(i8::MAX),
            false => 1.0,
        };
        // People stand on stairs, and never behind them.
        let foot = if scene.content.tiles[object].passage.is_some() { -REACH } else { 1 };
        canvas.within(Area::around(tile, REACH), |canvas| {
            canvas.stand(tile, stamp, foot, lit(thing.tint, light))
        });
    }
}

/// Every other tile of water along a quay is a berth for a rowing boat.
fn moor(scene: &ChunkScene, tile: Tile, canvas: &mut Canvas) {
    if (tile.x + tile.y) % 2 != 0 || variety(tile).with(1).unit() >= MOORED {
        return;
    }
    let is_quay = |dir| scene.chunk.get(tile.step(dir)).town.is_some_and(|town| town.usage == Use::Quay);
    let boats = &scene.art.looks.fixtures.moored_boats;
    match (is_quay(Dir::West) || is_quay(Dir::East), is_quay(Dir::North) || is_quay(Dir::South)) {
        (true, false) => canvas.stamp_plain(Level::UnderPeople, tile, &boats[0]),
        (false, true) => canvas.stamp_plain(Level::UnderPeople, tile, &boats[1]),
        _ => {}
    }
}
