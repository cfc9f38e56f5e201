//! Whatever moves or can be moved, and the icons of goods, packed into one image.

mod details;
mod feature;
mod frames;
mod people;
mod shelves;

use std::{collections::BTreeMap, sync::OnceLock};

pub use feature::Feature;
pub use people::{OutfitId, Role};

pub(crate) use self::shelves::Shelves;
use self::{details::Details, frames::Frames, people::People, shelves::LONGEST_SIDE};
use crate::{PIECE_PIXELS, prelude::*, sheet::FOOT_BELOW_MIDDLE, workshop::Workshop};

const SIDES: [&str; 3] = ["front", "back", "side"];

/// A rectangle of [`Art::figures`](crate::Art::figures).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub flip_x: bool,
    /// The point that stands on the ground, in pixels from its top left.
    pub foot: [i32; 2],
}

impl Sprite {
    /// From the centre of the tile that it stands on to its own centre, in tiles. South is down the y axis.
    pub fn offset(self) -> Vec2 {
        let [across, down] = self.foot.map(|pixels| pixels as f32);
        let from_foot = Vec2::new(self.width as f32 / 2.0 - across, self.height as f32 / 2.0 - down);
        let mirror = Vec2::new(if self.flip_x { -1.0 } else { 1.0 }, 1.0);
        (from_foot * mirror + Vec2::Y * FOOT_BELOW_MIDDLE as f32) / PIECE_PIXELS as f32
    }
}

/// The folders of the sprites that are asked for by id.
const NAMED: [&str; 3] = ["icon/", "war/", "fair/"];

pub(crate) struct Figures {
    pub(crate) shelves: Shelves,
    /// Painted when first needed, because there are thousands of people and most exports show none.
    image: OnceLock<RgbaImage>,
    pub(crate) people: People,
    pub(crate) details: Details,
    pub(crate) frames: Frames,
    pub(crate) carts: [Sprite; 3],
    pub(crate) ships: [Sprite; 3],
    pub(crate) great_ships: [Sprite; 3],
    pub(crate) icons: IdMap<Good, Sprite>,
    /// The sprites that are asked for by id.
    pub(crate) named: BTreeMap<String, Sprite>,
}

pub(crate) fn facing([front, back, side]: [Sprite; 3], heading: Vec2) -> Sprite {
    // Diagonal headings use the side view, which is easier to recognise.
    match heading.x.abs() > 0.7 * heading.y.abs() {
        true => Sprite { flip_x: heading.x < 0.0, ..side },
        false if heading.y < 0.0 => back,
        false => front,
    }
}

impl Figures {
    pub(crate) fn make(shop: &mut Workshop) -> Self {
        let (content, mut shelves) = (shop.content, Shelves::default());
        let [carts, ships, great_ships] = ["cart", "ship", "great_ship"]
            .map(|kind| SIDES.map(|side| shelves.add(shop.fixture(&format!("{kind}/{side}")))));
        let icons = IdMap::from_fn(&content.goods, |id| {
            let icon = shop.library.find(&format!("good/{}", content.goods[id].id));
            shelves.add(icon.unwrap_or_else(|| shop.fixture("good/unknown")))
        });
        let ids: Vec<_> = shop
            .library
            .ids()
            .filter(|id| NAMED.iter().any(|folder| id.starts_with(folder)))
            .cloned()
            .collect();
        let named = ids.into_iter().map(|id| (id.clone(), shelves.add(shop.fixture(&id)))).collect();
        let details = Details::make(shop, &mut shelves);
        let frames = Frames::make(shop, &mut shelves);
        let people = People::make(shop, &mut shelves);
        Self {
            shelves,
            image: OnceLock::new(),
            people,
            details,
            frames,
            carts,
            ships,
            great_ships,
            icons,
            named,
        }
    }

    pub(crate) fn image(&self) -> &RgbaImage {
        self.image.get_or_init(|| {
            let mut image = self.shelves.paint();
            self.people.paint(&mut image);
            image
        })
    }

    pub(crate) fn check_size(&self, problems: &mut Problems) {
        let message = format!("people and furniture need more than {LONGEST_SIDE}×{LONGEST_SIDE} pixels");
        problems.insist(self.shelves.height() <= LONGEST_SIDE, &Origin::whole("art"), message);
    }
}
