//! The ground: at each corner, the lowest of four tiles' coats, with the others lapping over it.

use burgage_grid::{Area, Coord, Grid, Seed, Tile};

use super::{
    Corner, REACH, Scene, Shell,
    canvas::{Canvas, Level},
    tiles_at, variety,
};
use crate::{
    kit::{Coat, Shore, pick},
    painters::{Quarters, noise},
    pixels::{WHITE, lit},
    source::schema::Weather,
};

/// How much the steepest slope lightens or darkens the ground.
const RELIEF: f32 = 0.22;
/// How much broad patches of land do, and how many tiles across they are.
const DAPPLE: (f32, i32) = (0.04, 8);
/// The steps from deep water to shallow.
const BANDS: usize = REACH as usize + 1;

pub(super) fn lay(scene: &Scene, canvas: &mut Canvas) {
    let grounds = &scene.art.grounds;
    let open = Grid::from_fn(scene.shells.area(), |tile| coat(scene, tile));
    let coats = shelved(&open);
    let Some(hidden) = grounds.coats[scene.content.towns.path].during(Weather::Summer).first() else {
        return;
    };
    for corner in canvas.area().iter() {
        // The ground on each side of a wall or a fence runs up to its middle.
        let own = tiles_at(corner).map(|tile| coats[tile].as_ref());
        let nearby =
            || Area::new(corner.offset(-2, -2), 4, 4).iter().find_map(|tile| open[tile]).unwrap_or(hidden);
        let coats: [_; 4] = std::array::from_fn(|n| {
            own[n].or(own[n ^ 1]).or(own[n ^ 2]).or(own[n ^ 3]).unwrap_or_else(nearby)
        });
        let mut rising = coats;
        rising.sort_unstable_by_key(|coat| coat.rank);
        let (seed, light) = (variety(corner), light(scene, corner));
        for (n, coat) in rising.iter().enumerate() {
            let below = n.checked_sub(1).map(|below| rising[below]);
            if below.is_some_and(|below| below.rank == coat.rank) {
                continue;
            }
            let quarters = Quarters::new(coats.map(|other| other.rank >= coat.rank));
            let shore = if below.is_some_and(Coat::is_water) { coat.shore } else { Shore::Nothing };
            if shore == Shore::Foam {
                let foam = grounds.foam[seed.below(grounds.foam.len())][quarters.index()];
                canvas.put(Level::UnderPeople, corner, foam, WHITE);
            }
            let (piece, tint) = grounds.piece(coat, quarters, seed);
            canvas.put(
                Level::UnderPeople,
                corner,
                piece,
                if coat.is_water() { tint } else { lit(tint, light) },
            );
            if shore == Shore::Embankment {
                canvas.put(Level::UnderPeople, corner, grounds.embankment[quarters.index()], WHITE);
            }
        }
    }
}

/// Water pales in bands as it nears shallower water.
fn shelved(coats: &Grid<Tile, Option<&Coat>>) -> Grid<Tile, Option<Coat>> {
    let waters = coats.values().iter().flatten().filter(|coat| coat.is_water());
    let shallowest = waters.max_by_key(|coat| coat.rank);
    Grid::from_fn(coats.area().grown(-REACH), |tile| {
        let coat = coats[tile]?;
        let Some(shallows) = shallowest.filter(|shallows| shallows.rank > coat.rank) else {
            return Some(*coat);
        };
        let near = Area::around(tile, REACH).iter().filter_map(|near| Some((coats[near]?, near)));
        let shallower = near.filter(|(other, _)| other.rank > coat.rank && other.rank <= shallows.rank);
        let nearest = shallower.map(|(other, near)| (other, near.distance(tile) as usize));
        Some(match nearest.min_by_key(|&(_, distance)| distance) {
            Some((other, distance)) => coat.shelving(other, BANDS - distance, BANDS),
            None => *coat,
        })
    })
}

fn coat<'a>(scene: &Scene<'a>, tile: Tile) -> Option<&'a Coat> {
    let Shell::Open = scene.shells[tile] else { return None };
    let things = &scene.art.things;
    let (data, grounds, season) = (scene.chunk.get(tile), &scene.art.grounds, scene.view.season);
    if data.object.is_some_and(|object| things.of[object].solids & things.enclosing != 0) {
        return None;
    }
    let weather = match grounds.is_tilled[data.ground] {
        true => grounds.farming_weather(data.biome, season),
        false => grounds.weather(data.biome, season),
    };
    // Each lot has one crop.
    let lot = data.town.and_then(|town| town.lot).map_or(0, |lot| lot.0.into());
    match grounds.coats[data.ground].during(weather) {
        [only] => Some(only),
        crops => pick(crops, Seed::default().with(lot)),
    }
}

fn light(scene: &Scene, corner: Corner) -> f32 {
    let slope: f32 = tiles_at(corner).iter().map(|&tile| f32::from(scene.chunk.get(tile).shade)).sum();
    // Patches lie askew, so that they do not line up with the tiles.
    let dapple =
        noise(Seed::default(), 2 * corner.x + corner.y, 2 * corner.y - corner.x, 2 * DAPPLE.1, i32::MAX);
    1.0 + RELIEF * slope / (4.0 * f32::from(i8::MAX)) + DAPPLE.0 * dapple
}
