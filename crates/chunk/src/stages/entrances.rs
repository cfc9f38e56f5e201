//! The fifth stage: the entrance of each dungeon, what stands round it, and the trail that leads there.

use burgage_atlas::{DungeonSite, Stretch};

use super::beside;
use crate::{ChunkDraft, Sources, draft::Room, prelude::*};

/// Any narrower, and a slanting trail's tiles would touch only at their corners.
const TRAIL_WIDTH: f32 = 1.5;
/// No tree or crag stands within this many tiles of a trail or a mouth.
const VERGE: f32 = 1.2;

pub(crate) fn open(draft: &mut ChunkDraft, Sources { content, fields, .. }: &Sources, area: Area<Tile>) {
    for site in fields.dungeons_in(area).map(|id| fields.atlas().dungeon(id)) {
        tread_trail(draft, content, site, area);
        raise_mouth(draft, content, site, area);
        if area.contains(site.entrance) {
            draft.notes[site.entrance].limit(Room::Nothing);
            draft.tiles[site.entrance].object = Some(content.interiors.stairs.1);
        }
    }
}

fn tread_trail(draft: &mut ChunkDraft, content: &Content, site: &DungeonSite, area: Area<Tile>) {
    for (from, to) in site.trail.segments() {
        for (tile, distance) in beside(&Stretch { from, to, widths: [TRAIL_WIDTH; 2], start: 0.0 }, area) {
            let (data, notes) = (&mut draft.tiles[tile], &mut draft.notes[tile]);
            if distance < 0.0
                && notes.room != Room::Nothing
                && data.town.is_none()
                && content.tiles[data.ground].terrain == Terrain::Land
            {
                data.ground = content.delving.trail;
                notes.limit(Room::Nothing);
            } else if distance < VERGE {
                notes.limit(Room::Undergrowth);
            }
        }
    }
}

fn raise_mouth(draft: &mut ChunkDraft, content: &Content, site: &DungeonSite, area: Area<Tile>) {
    let id = if site.is_under_town { content.delving.town_mouth } else { content.dungeons[site.kind].mouth };
    let mouth = &content.landmarks[id];
    for (tile, letter, is_way_in) in lay_out(mouth, site) {
        let clearing = Area::around(tile, VERGE as i32).intersection(area);
        clearing.iter().for_each(|near| draft.notes[near].limit(Room::Undergrowth));
        let Some(data) = draft.tiles.get_mut(tile).filter(|_| area.contains(tile)) else { continue };
        // Keeps a road that was laid later, and in a town any building's lot.
        let is_kept = match data.town {
            Some(built) => built.building.is_some(),
            None => !site.is_under_town && content.land.roads.contains(&data.ground),
        };
        if !is_kept {
            let marking = &mouth.key[&letter];
            data.ground = marking.ground.unwrap_or(data.ground);
            data.object = marking.objects.pick(site.seed.at(tile).unit()).filter(|_| !is_way_in);
            data.landmark = Some(id);
            draft.notes[tile].limit(Room::Nothing);
        }
    }
}

/// Each letter of a plan that is turned to face the trail, and whether the trail passes over it.
fn lay_out(mouth: &Landmark, site: &DungeonSite) -> impl Iterator<Item = (Tile, char, bool)> {
    let size = Area::bounding(mouth.letters().map(|(x, y, _)| Tile::new(x, y))).unwrap_or_default();
    let outward =
        site.trail.segments().last().map_or(Vec2::Y, |(from, to)| (from - to).normalize_or(Vec2::Y));
    let (middle, ox, oy) = (size.centre(), outward.x.round() as i32, outward.y.round() as i32);
    mouth.letters().map(move |(x, y, letter)| {
        let (across, out) = (x - middle.x, y - middle.y);
        let tile = site.entrance.offset(oy * across + ox * out, oy * out - ox * across);
        (tile, letter, across == 0 && out >= 0)
    })
}
