//! The last stage: dunes, crags, trees, undergrowth and the signs of deposits, wherever there is still room.

use burgage_content::schema::{Hatching, Sign};

use super::covers;
use crate::{
    ChunkDraft, Sources,
    draft::{Notes, Room, Wetness},
    patterns,
    prelude::*,
};

pub(crate) fn scatter(draft: &mut ChunkDraft, sources: &Sources, area: Area<Tile>) {
    let Sources { content, fields, .. } = sources;
    let seed = fields.atlas().seed.branch("decoration");
    let (covers, signs) = (covers(content), signs_in(sources, area));
    let clumps = patterns::clumps(seed.branch("clumps"), area);
    for (tile, &clump) in area.iter().zip(clumps.values()) {
        let (data, notes) = (&mut draft.tiles[tile], &draft.notes[tile]);
        if notes.room == Room::Nothing || data.town.is_some() {
            continue;
        }
        let sign = signs.iter().find(|(centre, _)| shows(*centre, tile, notes)).map(|&(_, sign)| sign);
        data.ground = sign.and_then(|sign| sign.ground).unwrap_or(data.ground);
        let cover = covers[data.biome];
        if cover.hatching == Some(Hatching::Dunes) && data.ground == cover.ground {
            let dune = patterns::dune(tile, notes.breadth, notes.bareness);
            data.shade = data.shade.saturating_add((127.0 * dune) as i8);
        }
        let is_spot = patterns::is_spot(tile);
        if notes.is_rocky && notes.room == Room::Anything {
            data.object = Some(content.land.crag);
        } else if is_spot || clump.is_some() {
            let object = match sign {
                Some(sign) => sign.objects.pick(seed.at(tile).unit()).filter(|_| is_spot),
                None => grow(cover, notes, seed, tile, is_spot, clump),
            };
            let fits = |&object: &_| notes.room <= Room::Obstacles || !content.tiles[object].blocks_movement;
            data.object = object.filter(fits);
        }
    }
}

fn grow(
    cover: &Cover,
    notes: &Notes,
    seed: Seed,
    tile: Tile,
    is_spot: bool,
    clump: Option<f32>,
) -> Option<Id<TileKind>> {
    let own = seed.at(tile);
    let (growth, is_wooded) = match notes.wetness {
        Wetness::Afloat => return cover.afloat.pick(clump?),
        Wetness::Waterside => (&cover.waterside, false),
        // A wood thins towards its edge.
        Wetness::Dry if own.with(0).unit() < notes.woods => (&cover.wooded, true),
        Wetness::Dry => (&cover.open, false),
    };
    let draw = || if is_wooded { patterns::grove(seed, tile) } else { own.unit() };
    is_spot.then(|| growth.single.pick(draw())).flatten().or_else(|| growth.clumps.pick(clump?))
}

fn signs_in(Sources { content, fields, .. }: &Sources, area: Area<Tile>) -> Vec<(Tile, &Sign)> {
    let signs = fields.deposits_in(area).filter_map(|deposit| {
        let (_, sign) = content.signs.iter().filter(|(_, sign)| sign.resource == deposit.resource).last()?;
        Some((deposit.cell.tiles().centre(), sign))
    });
    signs.collect()
}

/// Whether a tile shows a deposit's sign. The patch is ragged, and stays within its cell.
fn shows(centre: Tile, tile: Tile, notes: &Notes) -> bool {
    notes.wetness != Wetness::Afloat && tile.distance(centre) < 5.0 + 6.5 * notes.bareness
}
