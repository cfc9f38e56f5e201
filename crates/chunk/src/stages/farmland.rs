//! The seventh stage: fields, pastures and felled woods, wherever a town or a village has cleared the land.

use burgage_layout::land_uses;

use super::covers;
use crate::{
    ChunkDraft, Sources,
    draft::{Room, Wetness},
    patterns,
    prelude::*,
};

/// Half the width of the unploughed strip between two parcels, and of that between two groups of them.
const BALK: (f32, f32) = (0.55, 1.1);
/// The share of the strip between groups that a hedge stands on.
const HEDGED: f32 = 0.6;
/// Ground is worked if it yields this share of what the use needs.
const BEARABLE: f32 = 0.7;

pub(crate) fn clear(draft: &mut ChunkDraft, sources: &Sources, area: Area<Tile>) {
    let Sources { content, fields, .. } = sources;
    let uses = land_uses(sources.towns_near(area).map(|(_, town)| town), area.cells().grown(1), content);
    if uses.values().iter().all(Option::is_none) {
        return;
    }
    let (covers, seed) = (covers(content), fields.atlas().seed.branch("farmland"));
    for tile in area.iter() {
        let (data, notes) = (&mut draft.tiles[tile], &mut draft.notes[tile]);
        let is_free = data.town.is_none() && notes.room < Room::Nothing && notes.wetness == Wetness::Dry;
        if !is_free || notes.is_rocky || content.tiles[data.ground].terrain != Terrain::Land {
            continue;
        }
        let parcel = fields.parcel(tile.centre());
        let Some(usage) = uses.get(parcel.cell).copied().flatten().map(|id| &content.land_uses[id]) else {
            continue;
        };
        // A parcel may reach into another biome than that of its cell.
        let yields =
            |resource| content.biomes[data.biome].yields.get(resource).map_or(0.0, |share| share.get());
        if usage.needs.as_ref().is_some_and(|(resource, least)| yields(resource) < BEARABLE * least.get()) {
            continue;
        }
        let (cover, draw) = (covers[data.biome], seed.at(tile).unit());
        let is_verge = notes.room == Room::Undergrowth;
        let is_balk = usage.hedge.is_some() && (parcel.depth < BALK.0 || parcel.depth_in_group < BALK.1);
        let worked =
            usage.grounds.get(parcel.seed.below(usage.grounds.len())).filter(|_| !is_balk && !is_verge);
        data.ground = worked.map_or(cover.ground, |&ground| cover.suited(ground));
        data.parcel = parcel.seed.bits() as u16;
        data.object = match usage.growth {
            _ if is_verge => None,
            _ if is_balk => usage.hedge.filter(|_| parcel.depth_in_group < BALK.0 && draw < HEDGED),
            growth => {
                growth.filter(|(_, share)| patterns::is_spot(tile) && draw < share.get()).map(|it| it.0)
            }
        };
        notes.limit(Room::Nothing);
    }
}
