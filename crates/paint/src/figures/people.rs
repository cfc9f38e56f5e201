//! Everybody's sprites: each outfit, in each look and pose.

use super::{Feature, SIDES, Shelves, Sprite, facing};
use crate::{
    painters::person::{Colouring, Costume, Gait, Garment, Pose},
    pixels::{Rgb, WHITE},
    prelude::*,
    source::schema::Outfit,
    workshop::{Workshop, ids},
};

const HAIRS: [Rgb; 5] =
    [[0x8a, 0x5a, 0x38], [0x44, 0x36, 0x3c], [0xe8, 0xc4, 0x70], [0xc4, 0x66, 0x38], [0xc8, 0xc4, 0xc0]];
/// Each multiplies the palette's colour of skin.
const SKINS: [Rgb; 4] = [WHITE, [232, 220, 208], [204, 182, 164], [158, 134, 124]];
/// The hair and the skin of each look of anybody but the player.
const LOOKS: [(usize, usize); 6] = [(0, 0), (1, 2), (2, 0), (1, 3), (3, 0), (4, 1)];
/// The player's outfit for each choice of [`Feature::Hat`].
const PLAYERS: [&str; 3] = ["player", "player/hooded", "player/bareheaded"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The only role whose look is made of [`Feature`]s.
    Player,
    Builder,
    Townsfolk,
    Worker(Id<BuildingKind>),
    /// From [`Art::outfit`](crate::Art::outfit).
    Outfit(OutfitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutfitId(usize);

pub(crate) struct People {
    outfit_ids: Vec<String>,
    costumes: Vec<Costume>,
    /// By outfit, and then by look.
    folk: Vec<[Person; LOOKS.len()]>,
    /// By look.
    players: Vec<Person>,
    builder: usize,
    trades: IdMap<BuildingKind, usize>,
}

pub(crate) struct Person {
    costume: usize,
    colouring: Colouring,
    sprites: [Sprite; Pose::ALL.len()],
}

impl Person {
    pub(crate) fn posed(&self, pose: Pose) -> Sprite {
        self.sprites[Pose::ALL.iter().position(|&known| known == pose).unwrap_or_default()]
    }

    pub(crate) fn upright(&self, gait: Gait, heading: Vec2) -> Sprite {
        facing([0, 1, 2].map(|side| self.posed(Pose::Upright(side, gait))), heading)
    }
}

impl People {
    pub(crate) fn role_in(&self, id: &str) -> Role {
        let place = self.outfit_ids.iter().position(|known| known == id);
        place.map_or(Role::Townsfolk, |place| Role::Outfit(OutfitId(place)))
    }

    pub(super) fn make(shop: &mut Workshop, shelves: &mut Shelves) -> Self {
        let outfits = shop.list::<Outfit>();
        let (outfit_ids, anywhere) = (ids(&outfits), Origin::whole("art/outfits"));
        let costumes: Vec<_> = outfits.iter().map(|(origin, outfit)| costume(shop, origin, outfit)).collect();
        let [hats @ .., builder] = [PLAYERS[0], PLAYERS[1], PLAYERS[2], "builder"]
            .map(|id| shop.index_of(&anywhere, "outfit", id, &outfit_ids));
        // In one pose everybody is the same size.
        let frames = Pose::ALL.map(|pose| Costume::default().draw(Colouring::default(), pose));
        let mut person = |costume: usize, dress: usize, (hair, skin): (usize, usize)| {
            let dresses = outfits.get(costume).map_or(&[][..], |(_, outfit)| &outfit.dress);
            let dress = dresses.iter().cycle().nth(dress).map_or(WHITE, |colour| colour.0);
            let colouring = Colouring { hair: HAIRS[hair], skin: SKINS[skin], dress };
            Person { costume, colouring, sprites: frames.each_ref().map(|frame| shelves.reserve(frame)) }
        };
        let folk =
            (0..outfits.len()).map(|outfit| std::array::from_fn(|look| person(outfit, look, LOOKS[look])));
        let folk = folk.collect();
        let players = (0..Feature::LOOKS).map(|look| {
            let [skin, hair, dress, hat] = Feature::ALL.map(|feature| usize::from(feature.of(look)));
            person(hats[hat], dress, (hair, skin))
        });
        let trades = IdMap::filled(&shop.content.buildings, 0);
        Self { outfit_ids, costumes, folk, players: players.collect(), builder, trades }
    }

    pub(crate) fn dress(&mut self, shop: &mut Workshop, origin: &Origin, trade: Id<BuildingKind>, id: &str) {
        self.trades[trade] = shop.index_of(origin, "outfit", id, &self.outfit_ids);
    }

    pub(super) fn paint(&self, sheet: &mut RgbaImage) {
        for person in self.folk.iter().flatten().chain(&self.players) {
            for (pose, sprite) in Pose::ALL.into_iter().zip(person.sprites) {
                let drawing = self.costumes[person.costume].draw(person.colouring, pose);
                imageops::replace(sheet, &drawing.image, sprite.x.into(), sprite.y.into());
            }
        }
    }

    pub(crate) fn find(&self, role: Role, look: u8) -> &Person {
        let outfit = match role {
            Role::Player => return &self.players[usize::from(look % Feature::LOOKS)],
            Role::Builder => self.builder,
            Role::Townsfolk => 0,
            Role::Worker(kind) => self.trades[kind],
            // A role may come from art that has since been replaced by a change of mods.
            Role::Outfit(OutfitId(place)) => place % self.folk.len(),
        };
        &self.folk[outfit][usize::from(look) % LOOKS.len()]
    }
}

fn costume(shop: &mut Workshop, origin: &Origin, outfit: &Outfit) -> Costume {
    shop.problems.insist(!outfit.dress.is_empty(), origin, "an outfit needs at least one colour of dress");
    let mut garment =
        |id: &str, colour: Option<Rgb>| Garment::new(&shop.sprite(origin, id).image, &shop.palette, colour);
    let mut sided = |name: &str, colour| SIDES.map(|side| garment(&format!("{name}/{side}"), colour));
    let mut body = vec![sided("body", None)];
    body.extend(outfit.skirt.then(|| sided("skirt", None)));
    body.extend(outfit.apron.map(|colour| sided("apron", Some(colour.0))));
    body.extend(outfit.cloak.map(|colour| sided("cloak", Some(colour.0))));
    let hair = outfit.hair.map(|colour| colour.0);
    let mut head = vec![sided("head", hair)];
    head.extend(outfit.long_hair.then(|| sided("locks", hair)));
    head.extend(outfit.beard.then(|| sided("beard", hair)));
    Costume {
        legs: ["stand", "step", "side", "stride"].map(|name| garment(&format!("legs/{name}"), None)),
        hat: outfit.hat.as_ref().map(|(id, colour)| garment(id, Some(colour.0))).unwrap_or_default(),
        body,
        head,
        is_small: outfit.small,
    }
}
