//! The fourth stage: whatever towns and villages have built so far, laid over the wild land.

use burgage_layout::{TownTile, Use};

use super::covers;
use crate::{ChunkDraft, Sources, draft::Room, prelude::*};

pub(crate) fn build(draft: &mut ChunkDraft, sources: &Sources, area: Area<Tile>) {
    for (_, town) in sources.towns_near(area).filter(|(_, town)| town.is_planned_in(area)) {
        for (tile, built) in town.tiles(&sources.content, area).iter() {
            let data = &mut draft.tiles[tile];
            // A croft stops at a beach, and at a road that was made after it.
            let is_unfit = |built: TownTile| claim(built) == 0 && draft.notes[tile].room == Room::Nothing;
            if let Some(built) = built
                .filter(|&built| !is_unfit(built) && data.town.is_none_or(|old| claim(built) > claim(old)))
            {
                data.town = Some(built);
            }
        }
        draft.buildings.extend(town.buildings_in(area).cloned());
    }
    let atlas = sources.fields.atlas();
    draft.cell_biomes = Grid::from_fn(Area::around(draft.cell, 1), |cell| *atlas.biomes.clamped(cell));
    let covers = covers(&sources.content);
    for data in draft.tiles.values_mut() {
        if let Some(built) = data.town {
            let ground = built.ground.map(|ground| covers[data.biome].suited(ground));
            (data.ground, data.object) = (ground.unwrap_or(data.ground), built.object);
        }
    }
}

/// Where two towns meet, what is built wins over what is only cleared.
fn claim(tile: TownTile) -> u8 {
    match tile.usage {
        _ if tile.building.is_some() => 3,
        Use::Field => 0,
        Use::Common => 1,
        _ => 2,
    }
}
