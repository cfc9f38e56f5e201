//! Furniture, items and the leaves of doors.

use std::collections::HashMap;

use super::{Shelves, Sprite};
use crate::{prelude::*, source::schema::DetailArt, workshop::Workshop};

/// Where things lie on furniture that does not say, in pixels from where they would lie on the floor.
const PERCHES: [(i8, i8); 2] = [(-2, -6), (4, -5)];

pub(crate) struct Details {
    pub(crate) of: IdMap<Detail, Option<Likeness>>,
    /// In a wall that runs east and west, and in one that runs north and south: shut, locked and open.
    pub(crate) doors: [[Sprite; 3]; 2],
}

pub(crate) struct Likeness {
    /// At rest, and active.
    pub(crate) sprites: [Sprite; 2],
    pub(crate) perches: Vec<(i8, i8)>,
    pub(crate) is_flat: bool,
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
                let active = shop.library.find(&format!("{name}/on"));
                [resting, active.map_or(resting, |active| shelves.add(active))]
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

/// Chooses a template's sprite. Returns where the sprite is named, its id, and the art entry that goes with it.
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
