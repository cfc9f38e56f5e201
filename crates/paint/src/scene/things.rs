//! What stands on tiles, a row at a time.

use burgage_content::schema::Terrain;
use burgage_grid::{Area, Coord, Dir, Floor, Grid, Tile};
use burgage_layout::{Condition, Part, Phase, Use};

use super::{
    REACH, Scene, Shell,
    canvas::{Canvas, Level},
    tiles_at, variety,
};
use crate::{
    kit::{SolidSet, pick},
    painters::Quarters,
    pixels::{Rgb, WHITE, lit},
};

const SOOT: Rgb = [0x8c, 0x7c, 0x7c];
/// The share of berths that have a boat in them.
const MOORED: f32 = 0.18;

/// The solids on each tile, with their tint.
pub(super) struct Solids<'a> {
    scene: &'a Scene<'a>,
    tiles: Grid<Tile, (SolidSet, Rgb)>,
    /// What a wall on each tile is drawn as, if its building says.
    cutaways: Grid<Tile, Option<usize>>,
}

impl<'a> Solids<'a> {
    pub(super) fn new(scene: &'a Scene<'a>) -> Self {
        let own = Grid::from_fn(scene.shells.area(), |tile| solids(scene, tile));
        let mut solids = Self { scene, tiles: own.clone(), cutaways: cutaways(scene) };
        for tile in own.area().grown(-1).iter() {
            if solids.is_roofed(tile) {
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

    fn is_roofed(&self, tile: Tile) -> bool {
        matches!(self.scene.shells[tile], Shell::Roofed)
    }

    pub(super) fn raise_row(&self, y: i32, canvas: &mut Canvas) {
        let area = canvas.area();
        if y < area.min.y {
            return;
        }
        for corner in (area.min.x..=area.max().x).map(|x| Tile::new(x, y)) {
            let four = tiles_at(corner).map(|tile| self.tiles[tile]);
            // A fence is drawn on a building's wall only where it arrives there.
            let standing = four.iter().zip(tiles_at(corner)).filter(|(_, tile)| !self.is_roofed(*tile));
            let mut left = standing.fold(0, |set, (tile, _)| set | tile.0);
            while left != 0 {
                let solid = left.trailing_zeros();
                let holds = |tile: &(SolidSet, Rgb)| tile.0 >> solid & 1 == 1;
                let tint = four.iter().rfind(|tile| holds(tile)).map_or(WHITE, |tile| tile.1);
                let things = &self.scene.art.things;
                let is_buried = things.buried >> solid & 1 == 1 && self.scene.chunk.floor() < Floor::GROUND;
                let is_filled =
                    |n: usize| holds(&four[n]) || (is_buried && self.scene.is_void(tiles_at(corner)[n]));
                let quarters = Quarters::new(std::array::from_fn(is_filled));
                let doorways = Quarters::new(tiles_at(corner).map(|tile| self.scene.is_doorway(tile)));
                // Neighbours of different materials still join, since they share one solid.
                let cutaway = tiles_at(corner).into_iter().rev().find_map(|tile| self.cutaways[tile]);
                let shown = cutaway.filter(|_| things.wall >> solid & 1 == 1).unwrap_or(solid as usize);
                canvas.stand(corner, things.solids[shown].at(quarters, doorways), 0, tint);
                left &= left - 1;
            }
        }
    }
}

fn cutaways(scene: &Scene) -> Grid<Tile, Option<usize>> {
    let (area, art) = (scene.shells.area(), scene.art);
    let mut cutaways = Grid::filled(area, None);
    for building in scene.chunk.buildings().iter().filter(|_| scene.chunk.floor() >= Floor::GROUND) {
        let (wall, _) = art.materials.wall(building, &art.looks.of[building.kind]);
        let inside = |tile: &Tile| building.footprint.get(*tile).is_some_and(Part::is_roofed);
        for tile in building.bounds.intersection(area).iter().filter(inside) {
            cutaways[tile] = wall.cutaway;
        }
    }
    cutaways
}

fn solids(scene: &Scene, tile: Tile) -> (SolidSet, Rgb) {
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

pub(super) fn stand_row(scene: &Scene, y: i32, canvas: &mut Canvas) {
    let area = scene.shells.area();
    for tile in (area.min.x..=area.max().x).map(|x| Tile::new(x, y)) {
        let data = scene.chunk.get(tile);
        if scene.content.tiles[data.ground].terrain == Terrain::Water && scene.chunk.floor() == Floor::GROUND
        {
            moor(scene, tile, canvas);
        }
        let Some(object) = data.object.filter(|_| !matches!(scene.shells[tile], Shell::Roofed)) else {
            continue;
        };
        let (thing, seed) = (&scene.art.things.of[object], variety(tile).with(0));
        let weather = scene.art.grounds.weather(data.biome, scene.view.season);
        let Some(stamp) = pick(thing.stamps.during(weather), seed) else { continue };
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
fn moor(scene: &Scene, tile: Tile, canvas: &mut Canvas) {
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
