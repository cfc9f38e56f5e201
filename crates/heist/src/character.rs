//! The player's character: who and where they are, and their purse.

mod career;
mod load;
mod standing_room;
mod thief;

use burgage_actors::Listener;

use crate::{
    pack::{Pack, Ware},
    persona::Persona,
    prelude::*,
    refusal::Refusal,
};

pub use self::{career::Career, load::Burden};
pub(crate) use self::{
    career::learn,
    standing_room::step_aside,
    thief::{
        Arrest, Bounty, Peek, Thief, arrest, carries, hiding_place, is_hidden, is_sneaking, is_wanted,
        peeking, rank,
    },
};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub name: String,
    pub tile: Tile,
    pub floor: Floor,
    pub facing: Dir,
    pub persona: Persona,
    pub pack: Pack,
    #[serde(default)]
    pub career: Career,
}

impl Character {
    pub fn at(&self) -> Spot {
        self.tile.on(self.floor)
    }

    pub(crate) fn listener(&self) -> Listener {
        Listener { at: self.at(), hearing: self.persona.rank(Attribute::Hearing) }
    }

    pub(crate) fn carries(&self, tool: Id<Detail>) -> bool {
        self.pack.count(Ware::Thing(tool)) > 0
    }

    pub(crate) fn face(&mut self, target: Spot) {
        self.facing = self.at().towards(target).unwrap_or(self.facing);
    }
}

pub(crate) fn position(world: &World) -> Result<Spot, Refusal> {
    world.get_resource::<Character>().map(Character::at).ok_or(Refusal::NoCharacter)
}

/// Moves the character, and takes no time. An interior that they enter is kept from then on.
pub(crate) fn put(world: &mut World, to: Spot) {
    let mut character = world.resource_mut::<Character>();
    (character.tile, character.floor) = (to.tile, to.floor);
    let tiles = tile_map(world);
    if let Some((place, interior)) = tiles.sources().place_at(to)
        && !tiles.interiors.kept().contains_key(&place)
    {
        world.resource_mut::<TileMap>().interiors.keep(place, interior);
    }
}

/// Whether the character could make out somebody who spoke there.
pub fn is_in_earshot(world: &World, speaker: Spot) -> bool {
    world.get_resource::<Character>().is_some_and(|it| it.listener().makes_out(speaker, tile_map(world)))
}

/// From the character's purse to a town's people.
pub(crate) fn pay(world: &mut World, city: CityId, sum: u64) -> Result<(), Refusal> {
    let purse =
        &mut world.get_resource_mut::<Character>().ok_or(Refusal::NoCharacter)?.into_inner().pack.purse;
    *purse = purse.checked_sub(sum).ok_or(Refusal::CannotAfford(sum))?;
    edit::<Coffers>(world, city).purse += sum;
    Ok(())
}

/// From a town's people to the character's purse. Gives the sum paid, which is less if they are short of coin.
pub(crate) fn earn(world: &mut World, city: CityId, most: u64) -> u64 {
    let sum = edit::<Coffers>(world, city).pay(most);
    world.resource_mut::<Character>().pack.purse += sum;
    sum
}

pub(crate) fn city_at(economy: &dyn ReadEconomy, spot: Spot) -> Option<CityId> {
    burgage_economy::settlement_at(economy, spot.tile).map(|(city, _)| city)
}

pub(crate) fn is_lived_in(economy: &dyn ReadEconomy, city: CityId) -> bool {
    economy.city(city).is_some_and(|view| view.people.count > 0)
}
