//! Changes what grows on the land during a game, and works out again what that gives the towns.

use burgage_atlas::Stroke;
use burgage_content::{
    IdMap,
    schema::{Biome, NaturalResource},
};

use crate::{
    prelude::*,
    stages::{
        cities::riches_round,
        climate::{clearing_for, wood_for},
        survey::Survey,
    },
    tools::footprint::{covered, footprint},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Wood,
    Clearing,
    Farmland,
    Waste,
}

/// Changes a ragged disc of land, and gives the cells that changed.
pub fn change_cover(
    atlas: &mut Atlas,
    content: &Content,
    centre: Cell,
    radius: u16,
    cover: Cover,
) -> Vec<Cell> {
    let soil = |biome: &Biome| {
        content.resources.find("soil").and_then(|soil| biome.yields.get(&soil)).map_or(0.0, |it| it.get())
    };
    let liveable = || content.biomes.iter().filter(|(_, biome)| biome.habitability.get() > 0.0);
    let richest = liveable().max_by(|a, b| soil(a.1).total_cmp(&soil(b.1))).map(|(id, _)| id);
    let driest =
        liveable().min_by(|a, b| food(a.1, content).total_cmp(&food(b.1, content))).map(|(id, _)| id);
    let print =
        footprint(&Stroke::through(burgage_atlas::Brush::Wood, radius, [centre]), atlas.cells(), atlas.seed);
    let change = |cell: Cell| {
        let old = atlas.biomes[cell];
        let new = match cover {
            _ if content.biomes[old].habitability.get() == 0.0 => None,
            Cover::Wood => wood_for(atlas, content, cell).filter(|_| !content.is_wooded(old)),
            Cover::Clearing => clearing_for(atlas, content, cell).filter(|_| content.is_wooded(old)),
            Cover::Farmland => richest,
            Cover::Waste => driest,
        };
        Some((cell, new.filter(|&new| new != old)?))
    };
    let changes: Vec<_> = covered(&print).filter_map(|(cell, _)| change(cell)).collect();
    changes.iter().for_each(|&(cell, biome)| Arc::make_mut(&mut atlas.biomes)[cell] = biome);
    changes.into_iter().map(|(cell, _)| cell).filter(|&cell| atlas.surface[cell] == Surface::Land).collect()
}

/// What a biome yields of the things that draw people.
fn food(biome: &Biome, content: &Content) -> f32 {
    let lures =
        content.economy.land.lures.iter().filter(|(land, _)| content.resources[*land].deposits.is_none());
    lures.filter_map(|(land, _)| biome.yields.get(land)).map(|share| share.get()).sum()
}

/// What the land round a cell offers now, each from 0 to 100.
pub fn riches_at(atlas: &Atlas, content: &Content, cell: Cell) -> IdMap<NaturalResource, u8> {
    riches_round(atlas, content, &Survey::of(atlas, Area::around(cell, 4).intersection(atlas.cells())), cell)
}
