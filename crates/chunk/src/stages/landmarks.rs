//! The sixth stage: occasional ponds, ruins and stone rings.
//!
//! A landmark avoids the tiles that other chunks hold as margins, so only its own chunk has to compute it.

use burgage_content::schema::Marking;
use burgage_grid::CHUNK_SIZE;

use crate::{ChunkDraft, MARGIN, Sources, draft::Room, prelude::*};

const TRIES: u64 = 24;
/// No tree stands this near to a landmark, so there is always a way round it.
const CLEARING: i32 = 1;
/// A roadside landmark stands within this many tiles of a road.
const ROADSIDE: i32 = 4;
const _: () = assert!(Landmark::LONGEST as i32 + 2 * (MARGIN + CLEARING) <= CHUNK_SIZE);

pub(crate) fn place(draft: &mut ChunkDraft, sources: &Sources, area: Area<Tile>) {
    let (Sources { content, fields, .. }, own) = (sources, draft.cell.tiles());
    if !area.encloses(own)
        || fields.cities_in(own).next().is_some()
        || fields.deposits_in(own).next().is_some()
    {
        return;
    }
    let (seed, biome) =
        (fields.atlas().seed.branch("landmarks").at(draft.cell), draft.tiles[own.centre()].biome);
    // Each kind has its own draw, so that adding one moves no other.
    let drawn = content.landmarks.iter().filter_map(|(id, kind)| {
        let seed = (kind.biomes.is_empty() || kind.biomes.contains(&biome)).then(|| seed.branch(&kind.id))?;
        (seed.unit() < kind.chance.get()).then_some((id, kind, seed))
    });
    for (id, kind, seed) in drawn {
        let marks = turned(kind, seed.with(0));
        let Some(size) = Area::bounding(marks.iter().map(|&(tile, _)| tile)) else { continue };
        let inner = own.grown(-MARGIN - CLEARING);
        let corners = Area::new(inner.min, inner.width - size.width + 1, inner.height - size.height + 1);
        let mut plots = (1..=TRIES).map(|n| {
            Area::new(corners.position_of(seed.with(n).below(corners.len())), size.width, size.height)
        });
        let is_road = |tile| draft.tiles.get(tile).is_some_and(|it| content.land.roads.contains(&it.ground));
        let suits = |plot: &Area<Tile>| {
            plot.grown(CLEARING).iter().all(|tile| draft.notes[tile].is_unclaimed())
                && (!kind.roadside || plot.grown(ROADSIDE).iter().any(is_road))
        };
        if let Some(plot) = plots.find(suits) {
            // One that a ward or a village has built over is gone. It does not move.
            if plot.grown(CLEARING).iter().any(|tile| draft.tiles[tile].town.is_some()) {
                return;
            }
            for (tile, marking) in marks {
                let tile = tile.offset(plot.min.x - size.min.x, plot.min.y - size.min.y);
                draft.mark(content, tile, id, marking, seed.at(tile));
            }
            return;
        }
    }
}

/// A plan's tiles, in one of the eight ways that it can be turned and mirrored.
fn turned(kind: &Landmark, seed: Seed) -> Vec<(Tile, &Marking)> {
    let [flips_x, flips_y, swaps] = [0, 1, 2].map(|n| seed.with(n).unit() < 0.5);
    let turn = |(x, y, letter): (i32, i32, char)| {
        let (x, y) = (if flips_x { -x } else { x }, if flips_y { -y } else { y });
        (if swaps { Tile::new(y, x) } else { Tile::new(x, y) }, &kind.key[&letter])
    };
    kind.letters().map(turn).collect()
}

impl ChunkDraft {
    fn mark(&mut self, content: &Content, tile: Tile, id: Id<Landmark>, marking: &Marking, seed: Seed) {
        Area::around(tile, CLEARING).iter().for_each(|near| self.notes[near].limit(Room::Undergrowth));
        self.notes[tile].limit(Room::Nothing);
        let data = &mut self.tiles[tile];
        data.ground = marking.ground.unwrap_or(data.ground);
        data.object = marking.objects.pick(seed.unit());
        data.landmark = Some(id);
        if content.tiles[data.ground].terrain == Terrain::Water {
            data.shade = 0;
        }
    }
}
