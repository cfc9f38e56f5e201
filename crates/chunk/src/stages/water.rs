//! The second stage: seas, lakes and rivers, with their shallows, beaches and banks.

use std::f32::consts::SQRT_2;

use burgage_atlas::{Surface, Water};

use super::{REACH, beside, covers};
use crate::{
    ChunkDraft, Sources,
    coarse::interpolated,
    draft::{Room, Wetness},
    prelude::*,
};

/// Within this many tiles of the shore, coarse samples could miss a cove, so each tile is measured.
const MEASURED: f32 = 14.0;

/// Further than this from the smooth shore, no cove is near enough to need measuring.
const INLAND: f32 = 45.0;

/// The water that is nearest to a tile, and how far away its edge is: negative in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    water: Water,
    distance: f32,
}

impl Nearest {
    pub(crate) fn covering(self) -> Option<Water> {
        (self.distance < 0.0).then_some(self.water)
    }

    /// Obstacles keep back from the water, so that the shore can always be walked along.
    pub(crate) fn room(self) -> Room {
        match self.distance {
            ..0.0 => Room::Nothing,
            ..2.0 => Room::Undergrowth,
            ..5.0 => Room::Obstacles,
            _ => Room::Anything,
        }
    }
}

fn is_inland(fields: &Fields, area: Area<Tile>) -> bool {
    fields.shore(area.centre().centre()) > area.centre().distance(area.min) + INLAND
}

/// Each tile's distance from the shore of a sea or lake, over an area and the ring round it.
fn shores(fields: &Fields, area: Area<Tile>) -> Grid<Tile, f32> {
    let area = area.grown(1);
    if is_inland(fields, area) {
        return Grid::filled(area, INLAND);
    }
    let mut shores = interpolated::<4, _>(area, |point| fields.shore(point));
    for (tile, distance) in area.iter().zip(shores.values_mut()) {
        if distance.abs() < MEASURED {
            *distance = fields.shore(tile.centre());
        }
    }
    shores
}

pub(crate) fn measure(fields: &Fields, area: Area<Tile>) -> Grid<Tile, Nearest> {
    let shores = shores(fields, area);
    let surface = &fields.atlas().surface;
    let has_lake = area.cells().grown(1).iter().any(|cell| *surface.clamped(cell) == Surface::Lake);
    let mut nearest = Grid::from_fn(area, |tile| {
        // In a narrow place the field is steeper than a true distance.
        let touches_water = || tile.neighbours8().into_iter().any(|next| shores[next] < 0.0);
        let distance = match shores[tile] {
            SQRT_2..MEASURED if touches_water() => SQRT_2,
            distance => distance,
        };
        let water =
            if has_lake && distance < MEASURED { fields.still_water(tile.centre()) } else { Water::Sea };
        Nearest { water, distance }
    });
    for (tile, distance) in fields.rivers_in(area.grown(REACH)).flat_map(|river| beside(river, area)) {
        let nearest = &mut nearest[tile];
        // A river ends at the shore, and cuts through the beach to reach it.
        if nearest.distance >= 0.0 && distance < nearest.distance.min(REACH as f32) {
            let is_beach = distance >= 0.0 && nearest.water == Water::Sea && nearest.distance < 2.5;
            *nearest = Nearest { water: if is_beach { Water::Sea } else { Water::River }, distance };
        }
    }
    nearest
}

pub(crate) fn pour(draft: &mut ChunkDraft, Sources { content, fields, .. }: &Sources, area: Area<Tile>) {
    if is_inland(fields, area) && fields.rivers_in(area.grown(REACH)).next().is_none() {
        return;
    }
    let (covers, land) = (covers(content), &content.land);
    for (tile, &nearest) in measure(fields, area).iter().filter(|(_, nearest)| nearest.distance < MEASURED) {
        let (data, notes) = (&mut draft.tiles[tile], &mut draft.notes[tile]);
        let (cover, distance) = (covers[data.biome], nearest.distance);
        let breadth = notes.breadth;
        notes.wetness = match (nearest.water, distance) {
            (Water::Lake, -3.5..0.0) => Wetness::Afloat,
            (Water::Lake | Water::River, 0.0..) if distance < 3.5 - 2.0 * notes.bareness => {
                Wetness::Waterside
            }
            _ => Wetness::Dry,
        };
        notes.limit(if notes.wetness == Wetness::Afloat { Room::Undergrowth } else { nearest.room() });
        data.ground = match nearest.water {
            Water::Sea if distance < -4.0 - 4.0 * breadth => land.sea,
            Water::Lake if distance < -1.5 - 2.0 * breadth => land.lake,
            Water::River if distance < 0.0 => land.river,
            _ if distance < 0.0 => land.shallows,
            Water::Sea if distance < 1.6 + 3.4 * breadth => {
                notes.limit(Room::Nothing);
                cover.beach
            }
            Water::Lake | Water::River if distance < 0.7 + 1.1 * breadth => cover.bank,
            _ => data.ground,
        };
        // Water lies flat, and the land levels out to meet it.
        data.shade = (f32::from(data.shade) * (distance / 3.0).clamp(0.0, 1.0)) as i8;
    }
}
