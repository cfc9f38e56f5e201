//! The furniture, items and doors of a chunk as they were first placed, for pictures of it.

use std::collections::HashMap;

use burgage_chunk::PlaceId;
use burgage_content::schema::Passage;
use burgage_detail::{Hold, NodeId};

use crate::{Art, PIECE_PIXELS, Sprite, View, prelude::*, scene};

/// How many tiles from its own a sprite may reach.
const REACH: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    /// `None` for a door.
    pub kind: Option<Id<Detail>>,
    pub tile: Tile,
    pub sprite: Sprite,
    /// From where the sprite would stand on the floor to where it does, in tiles.
    pub perch: Vec2,
    /// The detail that it shows, unless it is a door.
    pub thing: Option<(PlaceId, NodeId)>,
    pub is_in_north_south_wall: bool,
}

impl Prop {
    /// In pixels from the top left of some tile.
    pub fn top_left(&self, origin: Tile) -> [i32; 2] {
        let size = Vec2::new(self.sprite.width as f32, self.sprite.height as f32);
        let centre = self.tile.offset(-origin.x, -origin.y).centre() + self.sprite.offset() + self.perch;
        (centre * PIECE_PIXELS as f32 - size / 2.0).round().as_ivec2().into()
    }
}

/// What shows in an [opened](Sources::opened) chunk or reaches into it, from the farthest to the nearest.
pub fn props(art: &Art, sources: &Sources, chunk: &Chunk, view: &View) -> Vec<Prop> {
    let (area, content) = (chunk.area().grown(REACH), &*sources.content);
    let doors = area.iter().filter(|&tile| chunk.get(tile).passage(content) == Some(Passage::Door));
    let mut props: Vec<_> = doors
        .map(|tile| {
            let is_wall =
                |dir| chunk.get(tile.step(dir)).object.is_some_and(|it| content.tiles[it].blocks_sight);
            let walls = |dirs: [Dir; 2]| dirs.into_iter().filter(|&dir| is_wall(dir)).count();
            let is_in_north_south_wall = walls([Dir::North, Dir::South]) > walls([Dir::East, Dir::West]);
            let sprite = art.door(false, is_in_north_south_wall, chunk.get(tile).lock.is_some());
            Prop { kind: None, tile, sprite, perch: Vec2::ZERO, thing: None, is_in_north_south_wall }
        })
        .collect();
    for place in sources.places_in(area, chunk.floor()) {
        props.extend(contents(art, sources, chunk, place, area));
    }
    props.retain(|prop| !scene::is_roofed_over(chunk, view, prop.tile));
    props.sort_by_key(|prop| (prop.tile.y, prop.tile.x));
    props
}

/// Each holder comes before what lies on it.
fn contents(art: &Art, sources: &Sources, chunk: &Chunk, place: PlaceId, area: Area<Tile>) -> Vec<Prop> {
    let Some(interior) = sources.interior(place) else { return Vec::new() };
    let (details, mut laden) = (&sources.content.details, HashMap::new());
    let here =
        interior.nodes().filter(|(_, node)| node.at.floor == chunk.floor() && area.contains(node.at.tile));
    here.filter(|(_, node)| !art.is_drawn_by_tile(chunk.get(node.at.tile)))
        .filter_map(|(id, node)| {
            let detail = &details[node.kind];
            let perch = match node.hold.zip(node.parent) {
                None => Vec2::ZERO,
                Some((Hold::On, holder)) => {
                    let nth = *laden.entry(holder).and_modify(|count| *count += 1).or_insert(0);
                    art.perch(interior.node(holder).kind, nth)?
                }
                Some(_) => return None,
            };
            let sprite = match node.good.filter(|_| detail.nature == Nature::Item) {
                Some(good) => art.icon(good),
                None => art.detail(node.kind, detail.serves(Purpose::Light))?,
            };
            let (kind, thing) = (Some(node.kind), Some((place, id)));
            Some(Prop { kind, tile: node.at.tile, sprite, perch, thing, is_in_north_south_wall: false })
        })
        .collect()
}
