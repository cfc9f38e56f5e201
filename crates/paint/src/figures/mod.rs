//! Whatever moves or can be moved, and the icons of goods, packed into one image.

mod details;
mod feature;
mod people;
mod shelves;

use std::sync::OnceLock;

use burgage_content::{Id, IdMap, Origin, schema::Good};
use burgage_grid::Vec2;
use image::RgbaImage;

pub use feature::Feature;
pub use people::{OutfitId, Role};

pub(crate) use self::shelves::Shelves;
use self::{details::Details, people::People, shelves::LONGEST_SIDE};
use crate::{Art, PIECE_PIXELS, kit::Workshop, life::Frames, sheet::FOOT_BELOW_MIDDLE};

const SIDES: [&str; 3] = ["front", "back", "side"];

/// A rectangle of [`Art::figures`].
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

pub(crate) struct Figures {
    pub(crate) shelves: Shelves,
    /// Painted when first needed, because there are thousands of people and most exports show none.
    image: OnceLock<RgbaImage>,
    pub(crate) people: People,
    details: Details,
    pub(crate) life: Frames,
    carts: [Sprite; 3],
    ships: [Sprite; 3],
    icons: IdMap<Good, Sprite>,
}

impl Art {
    /// The image that every [`Sprite`] is part of, at the same scale as the tiles.
    pub fn figures(&self) -> &RgbaImage {
        self.figures.image.get_or_init(|| {
            let mut image = self.figures.shelves.paint();
            self.figures.people.paint(&mut image);
            image
        })
    }

    pub fn cart(&self, heading: Vec2) -> Sprite {
        facing(self.figures.carts, heading)
    }

    pub fn ship(&self, heading: Vec2) -> Sprite {
        facing(self.figures.ships, heading)
    }

    pub fn icon(&self, good: Id<Good>) -> Sprite {
        self.figures.icons[good]
    }
}

fn facing([front, back, side]: [Sprite; 3], heading: Vec2) -> Sprite {
    // The side view is the more telling, so diagonals take it.
    match heading.x.abs() > 0.7 * heading.y.abs() {
        true => Sprite { flip_x: heading.x < 0.0, ..side },
        false if heading.y < 0.0 => back,
        false => front,
    }
}

impl Figures {
    pub(crate) fn make(shop: &mut Workshop) -> Self {
        let (content, mut shelves) = (shop.content, Shelves::default());
        let [carts, ships] = ["cart", "ship"]
            .map(|kind| SIDES.map(|side| shelves.add(shop.fixture(&format!("{kind}/{side}")))));
        let icons = IdMap::from_fn(&content.goods, |id| {
            let icon = shop.library.find(&format!("good/{}", content.goods[id].id));
            shelves.add(icon.unwrap_or_else(|| shop.fixture("good/unknown")))
        });
        let details = Details::make(shop, &mut shelves);
        let life = Frames::make(shop, &mut shelves);
        let people = People::make(shop, &mut shelves);
        Self { shelves, image: OnceLock::new(), people, details, life, carts, ships, icons }
    }

    pub(crate) fn check_size(&self, shop: &mut Workshop) {
        let message = format!("people and furniture need more than {LONGEST_SIDE}×{LONGEST_SIDE} pixels");
        shop.insist(self.shelves.height() <= LONGEST_SIDE, &Origin::whole("art"), &message);
    }
}
