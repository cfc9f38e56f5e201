//! Draws the ground: at each corner, the lowest-ranked of four tiles, overlapped by the edges of the others.

use super::{
    ChunkScene, Corner, Motion, REACH, Shell,
    canvas::{Canvas, Level},
    tiles_at, variety,
};
use crate::{
    animation::AnimationKind,
    painters::{Quarters, noise},
    pixels::{WHITE, lit},
    prelude::*,
    source::schema::Weather,
    tileset::{Coat, Shore, pick},
};

/// How much the steepest slopes lighten and darken the ground.
const SUNLIT: f32 = 0.13;
const SHADED: f32 = 0.26;
/// Paving, floors and fields get only this share of a slope's light and shade.
const LEVELLED: f32 = 0.4;
/// How much broad patches lighten and darken the ground, and how many tiles across they are.
const DAPPLE: (f32, i32) = (0.04, 8);
/// How much lighter each step of open ground is than the last.
const LIGHT_STEP: f32 = 0.032;
/// The steps from deep water to shallow.
const BANDS: usize = REACH as usize + 1;
/// The share of open water that has a ripple.
const RIPPLES: f32 = 0.12;

/// A coat with its lighting.
#[derive(Clone, Copy)]
struct Patch {
    coat: Coat,
    /// Open ground is lit in steps with wandering edges, since a tint for each piece would show squares.
    step: Option<i8>,
    is_tilled: bool,
}

impl Patch {
    fn new(scene: &ChunkScene, coat: Coat, tile: Tile) -> Self {
        let step = || ((light(tile, scene.chunk.get(tile).shade.into()) - 1.0) / LIGHT_STEP).round() as i8;
        let is_tilled = coat.is_patterned && scene.art.grounds.is_tilled[scene.chunk.get(tile).ground];
        Self { coat, step: (!coat.is_water() && !coat.is_patterned).then(step), is_tilled }
    }

    /// A patch overlaps those of lower rank.
    fn rank(&self) -> impl Ord + use<> {
        (self.coat.rank, self.step)
    }

    fn light(&self, scene: &ChunkScene, corner: Corner) -> f32 {
        let shade = |tile| f32::from(scene.chunk.get(tile).shade);
        match self.step {
            Some(step) => 1.0 + LIGHT_STEP * f32::from(step),
            None if self.coat.is_water() => 1.0,
            None => light(corner, LEVELLED * tiles_at(corner).map(shade).iter().sum::<f32>() / 4.0),
        }
    }
}

pub(super) fn lay(scene: &ChunkScene, canvas: &mut Canvas) {
    let open = Grid::from_fn(scene.shells.area(), |tile| coat(scene, tile));
    let coats = shelved(&open);
    let patches = Grid::from_fn(coats.area(), |tile| Some(Patch::new(scene, coats[tile]?, tile)));
    let Some(hidden) = scene.art.grounds.coats[scene.content.towns.path].during(Weather::Summer).first()
    else {
        return;
    };
    for corner in canvas.area().iter() {
        // The ground on each side of a wall or a fence runs up to its middle.
        let own = tiles_at(corner).map(|tile| patches[tile].as_ref());
        if own.iter().all(Option::is_none) && tiles_at(corner).into_iter().any(|tile| scene.is_void(tile)) {
            continue;
        }
        let nearby = || {
            let coat = Area::new(corner.offset(-2, -2), 4, 4).iter().find_map(|tile| open[tile]);
            Patch::new(scene, *coat.unwrap_or(hidden), corner)
        };
        let four = std::array::from_fn(|n| {
            own[n].or(own[n ^ 1]).or(own[n ^ 2]).or(own[n ^ 3]).copied().unwrap_or_else(nearby)
        });
        lap(scene, corner, &four, canvas);
        if own.iter().all(Option::is_some) {
            strew(scene, corner, canvas);
        }
        if scene.motion == Motion::Live && four.iter().all(|patch| patch.coat.is_water()) {
            ripple(corner, canvas);
        }
    }
}

fn lap(scene: &ChunkScene, corner: Corner, four: &[Patch; 4], canvas: &mut Canvas) {
    let (grounds, seed, mut rising) = (&scene.art.grounds, variety(corner), four.each_ref());
    rising.sort_unstable_by_key(|patch| patch.rank());
    for (n, patch) in rising.iter().enumerate() {
        let below = n.checked_sub(1).map(|below| rising[below]);
        let (coat, shore) = match below {
            Some(below) if below.rank() == patch.rank() => continue,
            Some(below) if below.coat.rank == patch.coat.rank => (patch.coat.feathered(), Shore::Nothing),
            Some(below) if below.coat.is_water() => (patch.coat, patch.coat.shore),
            _ => (patch.coat, Shore::Nothing),
        };
        let quarters = Quarters::new(four.each_ref().map(|other| other.rank() >= patch.rank()));
        if shore == Shore::Foam {
            let foam = grounds.foam[seed.below(grounds.foam.len())][quarters.index()];
            canvas.put(Level::UnderPeople, corner, foam, WHITE);
        }
        if below.is_some_and(|below| below.is_tilled) {
            canvas.put(Level::UnderPeople, corner, grounds.headland[quarters.index()], WHITE);
        }
        let (piece, tint) = grounds.piece(&coat, quarters, seed);
        canvas.put(Level::UnderPeople, corner, piece, lit(tint, patch.light(scene, corner)));
        if shore == Shore::Embankment {
            canvas.put(Level::UnderPeople, corner, grounds.embankment[quarters.index()], WHITE);
        }
    }
}

fn ripple(corner: Corner, canvas: &mut Canvas) {
    let seed = variety(corner).with(3);
    if seed.with(0).unit() < RIPPLES {
        let offset = Vec2::new(0.4 * seed.with(1).unit() - 0.3, -0.1 - 0.7 * seed.with(2).unit());
        canvas.note(corner, AnimationKind::Ripple, offset, seed);
    }
}

/// Small things lie on open stretches of one ground, unless snow hides them.
fn strew(scene: &ChunkScene, corner: Corner, canvas: &mut Canvas) {
    let (grounds, here) = (&scene.art.grounds, scene.chunk.get(corner));
    let is_alike = |tile| scene.chunk.get(tile).top() == here.ground;
    if let Some(stamp) = grounds.strewn[here.ground].at(variety(corner).with(2))
        && tiles_at(corner).into_iter().all(is_alike)
        && grounds.weather(here.biome, scene.view.season) != Weather::Snow
    {
        canvas
            .within(Area::around(corner, 0), |canvas| canvas.stamp_plain(Level::UnderPeople, corner, stamp));
    }
}

/// Gives the water near shallower water a paler coat, in bands.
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

fn coat<'a>(scene: &ChunkScene<'a>, tile: Tile) -> Option<&'a Coat> {
    let Shell::Open = scene.shells[tile] else { return None };
    let things = &scene.art.things;
    let (data, grounds, season) = (scene.chunk.get(tile), &scene.art.grounds, scene.view.season);
    let is_parting = data.object.is_some_and(|object| things.of[object].solids & things.parting != 0);
    if is_parting || scene.is_doorway(tile) || scene.is_void(tile) {
        return None;
    }
    let weather = match grounds.is_tilled[data.ground] {
        true => grounds.farming_weather(data.biome, season),
        false => grounds.weather(data.biome, season),
    };
    // Each lot has one crop.
    let lot = data.town.map_or(data.parcel, |town| town.parcel).into();
    match grounds.coats[data.ground].during(weather) {
        [only] => Some(only),
        crops => pick(crops, Seed::default().with(lot)),
    }
}

/// The light at a tile with some [`shade`](burgage_chunk::TileData::shade).
fn light(tile: Tile, shade: f32) -> f32 {
    // Patches lie askew, so that they do not line up with the tiles.
    let dapple = noise(Seed::default(), 2 * tile.x + tile.y, 2 * tile.y - tile.x, 2 * DAPPLE.1, i32::MAX);
    let relief = if shade > 0.0 { SUNLIT } else { SHADED };
    1.0 + relief * shade / f32::from(i8::MAX) + DAPPLE.0 * dapple
}
