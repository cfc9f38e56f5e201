//! The fourth stage: whatever towns and villages have built so far, laid over the wild land.

use burgage_layout::{TownTile, Use};

use crate::{ChunkDraft, Sources, prelude::*};

pub(crate) fn build(draft: &mut ChunkDraft, sources: &Sources, area: Area<Tile>) {
    for (_, town) in sources.towns_near(area).filter(|(_, town)| town.is_planned_in(area)) {
        for (tile, built) in town.tiles(&sources.content, area).iter() {
            let data = &mut draft.tiles[tile];
            if let Some(built) = built.filter(|&built| data.town.is_none_or(|old| claim(built) > claim(old)))
            {
                data.town = Some(built);
            }
        }
        draft.buildings.extend(town.buildings_in(area).cloned());
    }
    for data in draft.tiles.values_mut() {
        if let Some(built) = data.town {
            (data.ground, data.object) = (built.ground.unwrap_or(data.ground), built.object);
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
