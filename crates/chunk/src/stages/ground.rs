//! The first stage: each tile's biome, its ground and the light on it.

use burgage_atlas::{BiomeMix, Fields, Grain};
use burgage_content::{
    Id,
    schema::{Cover, TileKind},
};
use burgage_grid::{Area, Grid, Tile};

use super::{Covers, covers};
use crate::{
    Draft, Sources, TileData,
    coarse::interpolated,
    draft::{Notes, Room},
};

/// Woods reach their full thickness this far below the openness at which they start.
const WOOD_EDGE: f32 = 0.06;
/// No crag stands this near a city's centre.
const CLEAR_OF_CENTRE: f32 = 28.0;

pub(crate) fn lay(draft: &mut Draft, Sources { content, fields, .. }: &Sources, area: Area<Tile>) {
    let covers = covers(content);
    let light = interpolated::<2, _>(area, |point| fields.light(point, &fields.relief(point), 0.0));
    for ((tile, grain), light) in grains(fields, area).iter().zip(light.values()) {
        let mix = fields.biomes(tile.centre(), *grain);
        let (biome, notes) = (mix.chief(), notes(&covers, &mix, *grain));
        let ground = ground(covers[biome], &notes);
        draft.tiles[tile] = TileData { ground, biome, shade: (light * 127.0) as i8, ..TileData::default() };
        draft.notes[tile] = notes;
    }
    for (tile, room) in around_centres(fields, area) {
        draft.notes[tile].limit(room);
    }
}

pub(crate) fn grains(fields: &Fields, area: Area<Tile>) -> Grid<Tile, Grain> {
    interpolated::<2, _>(area, |point| fields.grain(point, 0.0).0).map(|&grain| Grain(grain))
}

pub(crate) fn is_rocky(covers: &Covers, mix: &BiomeMix, grain: Grain) -> bool {
    grain.bareness() > 1.0 - mix.mean(|biome| covers[biome].crags.get())
}

/// The room that each city's centre leaves on the tiles about it.
pub(crate) fn around_centres(fields: &Fields, area: Area<Tile>) -> impl Iterator<Item = (Tile, Room)> {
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

fn notes(covers: &Covers, mix: &BiomeMix, grain: Grain) -> Notes {
    let openness = grain.openness();
    let woods = (mix.mean(|biome| covers[biome].woods.share.get()) - openness) / WOOD_EDGE;
    Notes {
        openness,
        bareness: grain.bareness(),
        woods: if woods > 0.0 { (0.35 + woods).min(1.0) } else { 0.0 },
        is_rocky: is_rocky(covers, mix, grain),
        ..Notes::default()
    }
}

fn ground(cover: &Cover, notes: &Notes) -> Id<TileKind> {
    if notes.woods > 0.5 && !notes.is_rocky {
        return cover.woods.floor;
    }
    let lush = cover.lush.filter(|patches| notes.bareness < patches.share.get());
    let bare = cover.bare.filter(|patches| notes.bareness > 1.0 - patches.share.get());
    bare.or(lush).map_or(cover.ground, |patches| patches.ground)
}
