//! What stands on tiles, a row at a time.

use burgage_grid::{Area, Coord, Dir, Grid, Tile};
use burgage_layout::{Condition, Phase};

use super::{REACH, Scene, Shell, canvas::Canvas, tiles_at, variety};
use crate::{
    kit::{SolidSet, pick},
    painters::Quarters,
    pixels::{Rgb, WHITE, lit, opaque, rgb, tinted},
};

const SOOT: Rgb = [0x6a, 0x62, 0x66];

/// The solids on each tile, with their tint.
pub(super) struct Solids<'a> {
    scene: &'a Scene<'a>,
    tiles: Grid<Tile, (SolidSet, Rgb)>,
}

impl<'a> Solids<'a> {
    pub(super) fn new(scene: &'a Scene<'a>) -> Self {
        let own = Grid::from_fn(scene.shells.area(), |tile| solids(scene, tile));
        let mut solids = Self { scene, tiles: own.clone() };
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
        if y < area.min.y || y > area.max().y {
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
                let quarters = Quarters::new(four.each_ref().map(holds));
                canvas.stand(
                    corner,
                    &self.scene.art.things.solids[solid as usize][quarters.index()],
                    0,
                    tint,
                );
                left &= left - 1;
            }
        }
    }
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
        Shell::Wall(building) if data.object == Some(scene.content.towns.wall) => {
            let (wall, tint) = art.materials.wall(building, &art.looks.of[building.kind]);
            (standing, lit(rgb(tinted(opaque(wall.colour), tint)), 1.25))
        }
        Shell::Wall(_) => (standing, WHITE),
    }
}

pub(super) fn stand_row(scene: &Scene, y: i32, canvas: &mut Canvas) {
    let area = scene.shells.area();
    for tile in (area.min.x..=area.max().x).map(|x| Tile::new(x, y)) {
        let data = scene.chunk.get(tile);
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
        canvas
            .within(Area::around(tile, REACH), |canvas| canvas.stand(tile, stamp, 1, lit(thing.tint, light)));
    }
}
