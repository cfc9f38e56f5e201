//! Furniture, items and the leaves of doors.

use std::collections::HashMap;

use burgage_chunk::TileData;
use burgage_content::{
    Id, IdMap, Origin,
    schema::{Detail, Nature, Purpose},
};
use burgage_grid::Vec2;

use super::{Shelves, Sprite};
use crate::{Art, PIECE_PIXELS, kit::Workshop, source::schema::DetailArt};

/// Where things lie on furniture that does not say, in pixels from where they would lie on the floor.
const PERCHES: [(i8, i8); 2] = [(-2, -6), (4, -5)];

pub(super) struct Details {
    of: IdMap<Detail, Option<Likeness>>,
    /// In a wall that runs east and west, and in one that runs north and south: shut, locked and open.
    doors: [[Sprite; 3]; 2],
}

struct Likeness {
    /// At rest, and active.
    sprites: [Sprite; 2],
    perches: Vec<(i8, i8)>,
    is_flat: bool,
}

impl Art {
    /// Furniture or an item, which is active when lit, open or sprung. A place, room or station has none.
    pub fn detail(&self, kind: Id<Detail>, is_active: bool) -> Option<Sprite> {
        Some(self.figures.details.of[kind].as_ref()?.sprites[usize::from(is_active)])
    }

    /// How far, in tiles, the `nth` thing on a piece of furniture is from where it would lie on the floor.
    /// With `None` there is no room to show it.
    pub fn perch(&self, holder: Id<Detail>, nth: usize) -> Option<Vec2> {
        let &(across, down) = self.figures.details.of[holder].as_ref()?.perches.get(nth)?;
        Some(Vec2::new(across.into(), down.into()) / PIECE_PIXELS as f32)
    }

    /// Whether it is drawn under whoever is on its tile, as a rug or a bed is.
    pub fn is_flat(&self, kind: Id<Detail>) -> bool {
        self.figures.details.of[kind].as_ref().is_some_and(|likeness| likeness.is_flat)
    }

    /// Whether the tile's own art stands for its furniture, as the tree of an orchard does for an apple tree.
    pub fn is_drawn_by_tile(&self, tile: &TileData) -> bool {
        tile.object.is_some_and(|object| self.things.of[object].stands_alone())
    }

    /// The leaf of a door, which stands on the door's tile.
    pub fn door(&self, is_open: bool, is_in_north_south_wall: bool, is_locked: bool) -> Sprite {
        let state = if is_open { 2 } else { usize::from(is_locked) };
        self.figures.details.doors[usize::from(is_in_north_south_wall)][state]
    }
}

impl Details {
    pub(super) fn make(shop: &mut Workshop, shelves: &mut Shelves) -> Self {
        let (listed, table) = (shop.list::<DetailArt>(), &shop.content.details);
        for (origin, entry) in &listed {
            shop.report(origin, table.require(&entry.id));
            if let Some(like) = &entry.like {
                shop.report(origin, table.require(like));
            }
        }
        let mut packed = HashMap::new();
        let of = IdMap::from_fn(table, |id| {
            let detail =
                Some(&table[id]).filter(|it| matches!(it.nature, Nature::Furniture | Nature::Item))?;
            let (origin, name, entry) = choose(shop, &listed, detail);
            let sprites = *packed.entry(name).or_insert_with_key(|name| {
                let resting = shelves.add(shop.sprite(&origin, name));
                [
                    resting,
                    shop.library.find(&format!("{name}/on")).map_or(resting, |active| shelves.add(active)),
                ]
            });
            let is_underfoot =
                [Purpose::Bed, Purpose::Seat, Purpose::Trap].iter().any(|&it| detail.serves(it));
            Some(Likeness {
                sprites,
                perches: entry.and_then(|entry| entry.perches.clone()).unwrap_or(PERCHES.into()),
                is_flat: is_underfoot || entry.is_some_and(|entry| entry.flat),
            })
        });
        let doors = ["across", "along"].map(|wall| {
            ["shut", "locked", "open"].map(|state| shelves.add(shop.fixture(&format!("leaf/{wall}/{state}"))))
        });
        Self { of, doors }
    }
}

/// The sprite of a template, who asked for it, and the entry that says how it stands.
fn choose<'a>(
    shop: &mut Workshop,
    listed: &'a [(Origin, DetailArt)],
    detail: &Detail,
) -> (Origin, String, Option<&'a DetailArt>) {
    let entry_of = |id: &str| listed.iter().find(|(_, entry)| entry.id == id);
    let table = &shop.content.details;
    let stand_in = detail.uses.iter().find_map(|purpose| {
        let is_akin = |id: &str| table.require(id).is_ok_and(|id| table[id].nature == detail.nature);
        listed.iter().find(|(_, entry)| entry.stands_for.contains(purpose) && is_akin(&entry.id))
    });
    let like = entry_of(&detail.id).and_then(|(_, entry)| entry.like.as_ref());
    for id in [Some(&detail.id), like, stand_in.map(|(_, entry)| &entry.id)].into_iter().flatten() {
        let (own, listing) = (format!("detail/{id}"), entry_of(id));
        let entry = listing.map(|(_, entry)| entry);
        if shop.library.find(&own).is_some() {
            return (Origin::whole("art/sprites"), own, entry);
        }
        if let Some((origin, DetailArt { sprite: Some(sprite), .. })) = listing {
            return (origin.clone(), sprite.clone(), entry);
        }
    }
    let unknown = if detail.nature == Nature::Item { "detail/parcel" } else { "detail/unknown" };
    (Origin::whole("art/sprites"), unknown.to_owned(), None)
}
