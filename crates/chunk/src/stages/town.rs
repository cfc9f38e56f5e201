//! The fourth stage: whatever a town has built so far, laid over the wild land.

use crate::{ChunkDraft, Sources, draft::Room, prelude::*};

pub(crate) fn build(draft: &mut ChunkDraft, sources: &Sources, area: Area<Tile>) {
    for town in sources.towns_in(area) {
        for (tile, built) in town.tiles(&sources.content, area).iter() {
            let Some(built) = *built else { continue };
            draft.notes[tile].limit(Room::Nothing);
            let data = &mut draft.tiles[tile];
            data.ground = built.ground.unwrap_or(data.ground);
            data.object = built.object;
            data.town = Some(built);
        }
        let touching = town.buildings().filter(|building| building.footprint.area().overlaps(area));
        draft.buildings.extend(touching.cloned());
    }
}
