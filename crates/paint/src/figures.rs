//! Whatever moves, and the icons of goods, packed into one image.

use burgage_content::{
    Id, IdMap, Origin,
    schema::{BuildingKind, Good},
};
use burgage_grid::Vec2;
use image::{GenericImageView, RgbaImage, imageops};

use crate::{
    Art,
    kit::{Workshop, ids},
    pixels::{Rgb, Sample, tinted},
    source::{Drawing, schema::Outfit},
};

const IMAGE_WIDTH: u32 = 512;
/// The hair and the cast of the skin of each look.
const LOOKS: [(Rgb, Rgb); 6] = [
    ([0x8a, 0x5a, 0x38], [255, 255, 255]),
    ([0x48, 0x3a, 0x40], [212, 196, 180]),
    ([0xe8, 0xc4, 0x70], [255, 255, 255]),
    ([0x40, 0x34, 0x38], [158, 134, 124]),
    ([0xc4, 0x66, 0x38], [255, 248, 244]),
    ([0xc8, 0xc4, 0xc0], [232, 220, 208]),
];
const SIDES: [&str; 3] = ["front", "back", "side"];
/// The size of a person, and how far down it the body and the legs start.
const PERSON: (u32, u32) = (10, 16);
const BODY_AND_LEGS: (i32, i32) = (9, 14);

/// A rectangle of [`Art::figures`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub flip_x: bool,
}

/// What decides how someone dresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Builder,
    Townsfolk,
    Worker(Id<BuildingKind>),
}

pub(crate) struct Figures {
    image: RgbaImage,
    outfit_ids: Vec<String>,
    /// By outfit, look and side: standing, and then each of two steps.
    people: Vec<[[[Sprite; 3]; 3]; LOOKS.len()]>,
    player: usize,
    builder: usize,
    trades: IdMap<BuildingKind, usize>,
    carts: [Sprite; 3],
    ships: [Sprite; 3],
    icons: IdMap<Good, Sprite>,
}

impl Art {
    /// The image that every [`Sprite`] is part of, at the same scale as the tiles.
    pub fn figures(&self) -> &RgbaImage {
        &self.figures.image
    }

    /// Someone standing or, with a count of their steps, walking. South is down the y axis.
    pub fn person(&self, role: Role, look: u8, heading: Vec2, step: Option<u32>) -> Sprite {
        let figures = &self.figures;
        let outfit = match role {
            Role::Player => figures.player,
            Role::Builder => figures.builder,
            Role::Townsfolk => 0,
            Role::Worker(kind) => figures.trades[kind],
        };
        let frame = step.map_or(0, |step| [1, 0, 2, 0][step as usize % 4]);
        facing(figures.people[outfit][usize::from(look) % LOOKS.len()].map(|frames| frames[frame]), heading)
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
        let (outfits, content, mut shelves) = (shop.list::<Outfit>(), shop.content, Shelves::default());
        let people = outfits.iter().map(|(origin, outfit)| {
            shop.insist(!outfit.dress.is_empty(), origin, "an outfit needs at least one colour of dress");
            std::array::from_fn(|look| {
                SIDES.map(|side| {
                    [0, 1, 2].map(|frame| shelves.add(person(shop, origin, outfit, look, side, frame)))
                })
            })
        });
        let people = people.collect();
        let [carts, ships] = ["cart", "ship"]
            .map(|kind| SIDES.map(|side| shelves.add(shop.fixture(&format!("{kind}/{side}")).image)));
        let icons = IdMap::from_fn(&content.goods, |id| {
            let icon = shop.library.find(&format!("good/{}", content.goods[id].id));
            shelves.add(icon.unwrap_or_else(|| shop.fixture("good/unknown")).image)
        });
        let (outfit_ids, anywhere) = (ids(&outfits), Origin::whole("art/outfits"));
        let [player, builder] =
            ["player", "builder"].map(|id| shop.index_of(&anywhere, "outfit", id, &outfit_ids));
        let trades = IdMap::filled(&content.buildings, 0);
        Self { image: shelves.finish(), outfit_ids, people, player, builder, trades, carts, ships, icons }
    }

    pub(crate) fn dress(
        &mut self,
        shop: &mut Workshop,
        origin: &Origin,
        trade: Id<BuildingKind>,
        outfit: &str,
    ) {
        self.trades[trade] = shop.index_of(origin, "outfit", outfit, &self.outfit_ids);
    }
}

fn person(
    shop: &mut Workshop,
    origin: &Origin,
    outfit: &Outfit,
    look: usize,
    side: &str,
    frame: usize,
) -> RgbaImage {
    let ((hair, skin), mut image) = (LOOKS[look], RgbaImage::new(PERSON.0, PERSON.1 + 1));
    let dress = outfit.dress.iter().cycle().nth(look).map_or(hair, |colour| colour.0);
    let mut wear = |id: &str, top: i32, colour: Rgb, cast: Rgb, is_mirrored: bool| {
        let part = shop
            .sprite(origin, id)
            .map(|pixel| tinted(pixel, if shop.palette.is_tone(pixel) { colour } else { cast }));
        image.draw(0, top, &if is_mirrored { imageops::flip_horizontal(&part.image) } else { part.image });
    };
    let legs = match (side, frame) {
        ("side", 0) => "legs/side",
        ("side", _) => "legs/stride",
        (_, 0) => "legs/stand",
        _ => "legs/step",
    };
    wear(legs, BODY_AND_LEGS.1 + 1, dress, [255; 3], frame == 2);
    // A step dips the body by a pixel.
    let top = 1 + i32::from(frame > 0 && side == "side");
    wear(&format!("body/{side}"), top + BODY_AND_LEGS.0, dress, skin, false);
    if let Some(apron) = outfit.apron.filter(|_| side != "back") {
        wear(&format!("apron/{side}"), top + BODY_AND_LEGS.0, apron.0, skin, false);
    }
    wear(&format!("head/{side}"), top, hair, skin, false);
    if let Some((hat, colour)) = &outfit.hat {
        wear(hat, top, colour.0, [255; 3], false);
    }
    let figure = Drawing::from(image).outlined().shadowed(4.5, 2.0).image;
    figure.view(1, 2, figure.width() - 2, figure.height() - 3).to_image()
}

/// Packs images in rows, a pixel apart so that none bleeds into the next.
#[derive(Default)]
struct Shelves {
    packed: Vec<(Sprite, RgbaImage)>,
    bottom: u32,
}

impl Shelves {
    fn add(&mut self, image: RgbaImage) -> Sprite {
        let (width, height) = image.dimensions();
        let next = self.packed.last().map(|(last, _)| (last.x + last.width + 1, last.y));
        let (x, y) = next.filter(|(x, _)| x + width < IMAGE_WIDTH).unwrap_or((1, self.bottom + 1));
        let sprite = Sprite { x, y, width, height, flip_x: false };
        self.bottom = self.bottom.max(y + height);
        self.packed.push((sprite, image));
        sprite
    }

    fn finish(self) -> RgbaImage {
        let mut whole = RgbaImage::new(IMAGE_WIDTH, self.bottom + 1);
        for (sprite, image) in &self.packed {
            imageops::replace(&mut whole, image, sprite.x.into(), sprite.y.into());
        }
        whole
    }
}
