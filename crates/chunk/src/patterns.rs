//! The finest detail: frayed edges, dunes, spots for what stands alone, groves of one kind, and clumps of low plants.

use std::sync::LazyLock;

use crate::prelude::*;

/// The spot and fraying tables repeat after this many tiles.
const PERIOD: i32 = 128;
/// About how many tiles across a grove is, and the share of its trees that are of its own kind.
const GROVE: i32 = 13;
const ALIKE: f32 = 0.6;
/// There is one clump to a square of this side, and it reaches at most this far from its middle.
const CLUMPS_APART: i32 = 7;
const CLUMP_REACH: i32 = 3;

/// The wind direction, in dunes a tile, and the share of each dune that is its steep side.
const WIND: Vec2 = Vec2::new(0.05, 0.075);
const LEE: f32 = 0.3;

/// Tiles thrown at random until no more fit without touching, even at a corner or across the repeat.
static SPOTS: LazyLock<Grid<Tile, bool>> = LazyLock::new(|| {
    let mut spots = Grid::filled(Area::new(Tile::default(), PERIOD, PERIOD), false);
    let (seed, mut throws) = (Seed::from_text("spots"), spots.area().iter().collect::<Vec<_>>());
    throws.sort_by_cached_key(|&tile| seed.at(tile).bits());
    for tile in throws {
        spots[tile] = !tile.neighbours8().into_iter().any(|next| spots[wrapped(next)]);
    }
    spots
});

/// White noise, blurred until it changes over two or three tiles.
static FRAYING: LazyLock<Grid<Tile, Vec2>> = LazyLock::new(|| {
    let (area, seed) = (Area::new(Tile::default(), PERIOD, PERIOD), Seed::from_text("fraying"));
    let white = Grid::from_fn(area, |tile| Vec2::from([0, 1].map(|n| seed.at(tile).with(n).unit() - 0.5)));
    let blur = |grid: Grid<Tile, Vec2>| {
        Grid::from_fn(area, |tile| Area::around(tile, 1).iter().map(|near| grid[wrapped(near)]).sum())
    };
    blur(blur(white)).map(|sum| sum / 5.5)
});

/// Two fine noises, each with a standard deviation of about 1, that roughen the edges of smooth fields.
pub(crate) fn fraying(tile: Tile) -> Vec2 {
    FRAYING[wrapped(tile)]
}

/// The light on a dune, negative in its lee and brightest on its crest.
///
/// `bend` and `bareness` run smoothly from 0 to 1: dunes wind with one, and die away with the other.
pub(crate) fn dune(tile: Tile, bend: f32, bareness: f32) -> f32 {
    let light = match (tile.centre().dot(WIND) + 1.8 * bend).rem_euclid(1.0) {
        past_crest @ ..LEE => 0.6 * past_crest / LEE - 0.75,
        past_crest => 0.5 * (past_crest - LEE),
    };
    light * (1.7 - 2.1 * bareness).clamp(0.0, 1.0)
}

fn wrapped(tile: Tile) -> Tile {
    Tile::new(tile.x.rem_euclid(PERIOD), tile.y.rem_euclid(PERIOD))
}

/// Obstacles stand only on spots, so the thickest wood can be walked through.
pub(crate) fn is_spot(tile: Tile) -> bool {
    SPOTS[wrapped(tile)]
}

/// A draw from `0.0..1.0` that most of a tile's neighbours share.
pub(crate) fn grove(seed: Seed, tile: Tile) -> f32 {
    let own = seed.at(tile);
    if own.with(1).unit() > ALIKE {
        return own.unit();
    }
    // Each tree takes the grove of a random tile nearby, so that groves have no straight edges.
    let [dx, dy] = [2, 3].map(|axis| own.with(axis).below(GROVE as usize) as i32);
    seed.with(4).at(Tile::new((tile.x + dx).div_euclid(GROVE), (tile.y + dy).div_euclid(GROVE))).unit()
}

/// For each tile that is part of a clump, the draw from `0.0..1.0` that the whole clump shares.
pub(crate) fn clumps(seed: Seed, area: Area<Tile>) -> Grid<Tile, Option<f32>> {
    let mut draws = Grid::filled(area, None);
    let square_of = |tile: Tile| Tile::new(tile.x.div_euclid(CLUMPS_APART), tile.y.div_euclid(CLUMPS_APART));
    let near = area.grown(CLUMP_REACH);
    for square in Area::spanning(square_of(near.min), square_of(near.max())).iter() {
        let seed = seed.at(square);
        let [dx, dy] = [0, 1].map(|axis| seed.with(axis).below(CLUMPS_APART as usize) as i32);
        let middle = Tile::new(square.x * CLUMPS_APART + dx, square.y * CLUMPS_APART + dy);
        let radius = 1.8 + (CLUMP_REACH as f32 - 0.9) * seed.with(2).unit();
        for tile in Area::around(middle, radius as i32).intersection(area).iter() {
            let thickness = 1.0 - (tile.corner() - middle.corner()).length_squared() / (radius * radius);
            if seed.at(tile).unit() < 0.75 * thickness {
                draws[tile] = Some(seed.unit());
            }
        }
    }
    draws
}
