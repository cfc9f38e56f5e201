//! The ground: at each corner, the lowest of four tiles' coats, with the others lapping over it.

use burgage_grid::{Grid, Seed, Tile};

use super::{
    Corner, Scene, Shell,
    canvas::{Canvas, Level},
    tiles_at, variety,
};
use crate::{
    kit::{Coat, pick},
    painters::{Quarters, noise},
    pixels::{WHITE, lit},
    source::schema::Weather,
};

/// How much the steepest slope lightens or darkens the ground.
const RELIEF: f32 = 0.22;
/// How much broad patches do, and how many tiles across they are.
const DAPPLE: (f32, i32) = (0.035, 9);

pub(super) fn lay(scene: &Scene, canvas: &mut Canvas) {
    let grounds = &scene.art.grounds;
    let coats = Grid::from_fn(scene.chunk.area().grown(1), |tile| coat(scene, tile));
    let Some(hidden) = grounds.coats[scene.content.towns.path].during(Weather::Summer).first() else {
        return;
    };
    for corner in canvas.area().iter() {
        // The ground on each side of a wall runs up to its middle.
        let own = tiles_at(corner).map(|tile| coats[tile]);
        let coats: [_; 4] =
            std::array::from_fn(|n| own[n].or(own[n ^ 1]).or(own[n ^ 2]).or(own[n ^ 3]).unwrap_or(hidden));
        let mut rising = coats;
        rising.sort_unstable_by_key(|coat| coat.rank);
        let (seed, light) = (variety(corner), light(scene, corner));
        for (n, coat) in rising.iter().enumerate() {
            let below = n.checked_sub(1).map(|below| rising[below]);
            if below.is_some_and(|below| below.rank == coat.rank) {
                continue;
            }
            let quarters = Quarters::new(coats.map(|other| other.rank >= coat.rank));
            if coat.is_shore && below.is_some_and(Coat::is_water) {
                let foam = grounds.foam[seed.below(grounds.foam.len())][quarters.index()];
                canvas.put(Level::UnderPeople, corner, foam, WHITE);
            }
            let (piece, tint) = grounds.piece(coat, quarters, seed);
            canvas.put(Level::UnderPeople, corner, piece, lit(tint, light));
        }
    }
}

fn coat<'a>(scene: &Scene<'a>, tile: Tile) -> Option<&'a Coat> {
    let Shell::Open = scene.shells[tile] else { return None };
    let (data, grounds, season) = (scene.chunk.get(tile), &scene.art.grounds, scene.view.season);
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
    let dapple = noise(Seed::default(), corner.x, corner.y, DAPPLE.1, i32::MAX);
    1.0 + RELIEF * slope / (4.0 * f32::from(i8::MAX)) + DAPPLE.0 * dapple
}
