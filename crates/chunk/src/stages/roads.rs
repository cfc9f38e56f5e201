//! The third stage: the world's roads, with a bridge wherever one crosses water.

use super::{REACH, beside};
use crate::{ChunkDraft, Sources, draft::Room, prelude::*};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Roadside {
    pub(crate) grade: Option<u8>,
    pub(crate) room: Room,
}

pub(crate) fn measure(fields: &Fields, area: Area<Tile>) -> Grid<Tile, Roadside> {
    let mut roadsides = Grid::filled(area, Roadside::default());
    for (stretch, way) in fields.ways_in(area.grown(REACH)) {
        let Some(grade) = way.grade() else { continue };
        for (tile, distance) in beside(stretch, area) {
            let room = match distance {
                ..0.0 => Room::Nothing,
                ..1.6 => Room::Undergrowth,
                ..2.5 => Room::Obstacles,
                _ => continue,
            };
            let side = &mut roadsides[tile];
            side.grade = side.grade.max((distance < 0.0).then_some(grade));
            side.room = side.room.max(room);
        }
    }
    roadsides
}

pub(crate) fn lay(draft: &mut ChunkDraft, Sources { content, fields, .. }: &Sources, area: Area<Tile>) {
    for (tile, side) in measure(fields, area).iter().filter(|(_, side)| side.room != Room::Anything) {
        draft.notes[tile].limit(side.room);
        let Some(grade) = side.grade else { continue };
        let ground = &mut draft.tiles[tile].ground;
        *ground = match content.tiles[*ground].terrain {
            Terrain::Water if grade >= 2 => content.land.stone_bridge,
            Terrain::Water => content.land.bridge,
            _ => content.land.roads[usize::from(grade.min(2))],
        };
    }
}
