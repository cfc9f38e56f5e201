//! The first stage: each tile's biome, its ground and the light on it.

use std::ops::{Add, Mul};

use burgage_atlas::{Grain, by_fours};

use super::{Covers, covers};
use crate::{
    ChunkDraft, Sources, TileData,
    coarse::judged,
    draft::{Notes, Room},
    patterns::fraying,
    prelude::*,
};

/// The grain is sampled once in this many tiles.
const STEP: i32 = 3;
/// How far the edges of biomes fray, in tiles, and those of patches and woods, in shares of the land.
const BIOME_FRAY: f32 = 1.7;
const PATCH_FRAY: f32 = 0.04;
const WOOD_FRAY: f32 = 0.014;
/// Woods reach their full thickness this far below the openness at which they start.
const WOOD_EDGE: f32 = 0.06;
/// No crag stands this near a city's centre.
const CLEAR_OF_CENTRE: f32 = 28.0;
/// No biome shows further than so many cells from its own, however its border is blended and bent.
const BIOME_REACH: i32 = 7;

#[derive(Clone, Copy)]
struct Sample {
    grain: Grain,
    woods: f32,
    crags: f32,
}

impl Sample {
    fn is_rocky(&self) -> bool {
        self.grain.bareness() > 1.0 - self.crags && self.crags > 0.0
    }

    fn notes(&self, fraying: Vec2) -> Notes {
        let woods = (self.woods - self.grain.openness() + WOOD_FRAY * fraying.x) / WOOD_EDGE;
        Notes {
            breadth: self.grain.breadth(),
            bareness: self.grain.bareness() + PATCH_FRAY * fraying.y,
            woods: if woods > 0.0 { (0.35 + woods).min(1.0) } else { 0.0 },
            is_rocky: self.is_rocky(),
            ..Notes::default()
        }
    }
}

impl Add for Sample {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            grain: self.grain + other.grain,
            woods: self.woods + other.woods,
            crags: self.crags + other.crags,
        }
    }
}

impl Mul<f32> for Sample {
    type Output = Self;

    fn mul(self, share: f32) -> Self {
        Self { grain: self.grain * share, woods: self.woods * share, crags: self.crags * share }
    }
}

pub(crate) fn lay(draft: &mut ChunkDraft, Sources { content, fields, .. }: &Sources, area: Area<Tile>) {
    let covers = covers(content);
    let samples = judged::<STEP, _, _>(area, |points| sample(fields, &covers, points), |it| it);
    samples.iter().for_each(|(tile, sample)| {
        let fraying = fraying(tile);
        let biome = fields.biomes(tile.centre() + BIOME_FRAY * fraying, sample.grain).chief();
        let notes = sample.notes(fraying);
        let (ground, shade) = (ground(covers[biome], &notes), (sample.grain.light * 127.0) as i8);
        draft.tiles[tile] = TileData { ground, biome, shade, ..TileData::default() };
        draft.notes[tile] = notes;
    });
    for (tile, room) in around_centres(fields, area) {
        draft.notes[tile].limit(room);
    }
}

/// The tiles that get a crag unless water or a road is near.
pub(crate) fn rocky(fields: &Fields, content: &Content, area: Area<Tile>) -> Grid<Tile, bool> {
    let covers = covers(content);
    let (biomes, near) = (&fields.atlas().biomes, area.cells().grown(BIOME_REACH));
    if near.iter().all(|cell| covers[*biomes.clamped(cell)].crags.get() == 0.0) {
        return Grid::filled(area, false);
    }
    let mut rocky = judged::<STEP, _, _>(area, |points| sample(fields, &covers, points), |it| it.is_rocky());
    around_centres(fields, area).for_each(|(tile, _)| rocky[tile] = false);
    rocky
}

fn sample(fields: &Fields, covers: &Covers, points: &[Vec2]) -> Vec<Sample> {
    let shares = |biome| Vec2::new(covers[biome].woods.share.get(), covers[biome].crags.get());
    let grains = |four: [&Vec2; 4]| fields.grains(&four.map(|&point| fields.relief(point)), STEP as f32);
    let mut samples = Vec::with_capacity(points.len());
    by_fours(points, grains, |&point, grain| {
        let [woods, crags] = fields.biomes(point, grain).mean(shares).to_array();
        samples.push(Sample { grain, woods, crags });
    });
    samples
}

/// What may be placed on the tiles round each city's centre.
fn around_centres(fields: &Fields, area: Area<Tile>) -> impl Iterator<Item = (Tile, Room)> {
    fields.cities_in(area).flat_map(move |city| {
        let centre = fields.atlas().site(city).centre;
        let near = Area::around(centre, CLEAR_OF_CENTRE as i32).intersection(area);
        near.iter().filter_map(move |tile| match tile.centre().distance(centre.centre()) {
            ..5.0 => Some((tile, Room::Undergrowth)),
            ..CLEAR_OF_CENTRE => Some((tile, Room::Obstacles)),
            _ => None,
        })
    })
}

fn ground(cover: &Cover, notes: &Notes) -> Id<TileKind> {
    if notes.woods > 0.5 && !notes.is_rocky {
        return cover.woods.floor;
    }
    let lush = cover.lush.filter(|patches| notes.bareness < patches.share.get());
    let bare = cover.bare.filter(|patches| notes.bareness > 1.0 - patches.share.get());
    bare.or(lush).map_or(cover.ground, |patches| patches.ground)
}
