//! Bagging the coin in a vault, which takes time and makes a noise.

use crate::{
    action::{CharacterAction, Spending},
    character::{Burden, Character, city_at, position},
    deeds::DeedKind,
    guards::{Alert, on_duty},
    marks::{rob, seats},
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::busy,
};

/// One that is open and within reach, and has coin in it.
#[derive(Clone, Copy)]
struct Vault {
    city: CityId,
    building: BuildingId,
    at: Spot,
    coin: u64,
    /// The coin in one bag.
    bag: u64,
}

impl Vault {
    fn near(world: &World, here: Spot) -> Option<Self> {
        let (tiles, city) = (tile_map(world), city_at(world, here)?);
        let (family, seat) = seats(world, city).find(|(_, seat)| seat.outline.contains(here.tile))?;
        let at = tiles
            .reachable_from(here)
            .find(|&at| tiles.serves(at, Purpose::Vault) && !tiles.is_locked(at))?;
        let bag = family.station(world.content()).bag.get().into();
        (family.coin > 0).then_some(Self { city, building: seat.id, at, coin: family.coin, bag })
    }

    /// How many more bags there are coin and room for.
    fn bags(self, world: &World) -> u32 {
        let content = world.content();
        let room = world.resource::<Character>().room(content) / content.stealth.load.bag.0.get() as u32;
        self.coin.div_ceil(self.bag).min(room.into()) as u32
    }
}

fn steps_a_bag(character: &Character, content: &Content) -> u32 {
    (content.stealth.load.bag.1.get() - character.perk(Perk::Bagging, content)).max(1) as u32
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let Some(vault) = Vault::near(world, here) else { return };
    let (content, character, all) = (world.content(), world.resource::<Character>(), vault.bags(world));
    let note = |bags: u32| {
        let burden = match character.burden(bags, content) {
            Burden::Light => "",
            Burden::Clinking => " You will clink.",
            Burden::Heavy => " You will clink, and cannot run.",
        };
        let coin = number(vault.coin.min(vault.bag * u64::from(bags)));
        format!(
            "{coin} of its {} coin, in {} steps.{burden}",
            number(vault.coin),
            bags * steps_a_bag(character, content)
        )
    };
    let name = tile_map(world).thing(vault.at).map_or("", |thing| &thing.name);
    let choices = [
        (1, "Fill a bag".to_owned(), Spending::FillBag),
        (all, format!("Empty the {name} into your pack"), Spending::EmptyVault),
    ];
    for (bags, label, spending) in choices.into_iter().filter(|_| all > 0) {
        offers.push(Offer::new(label, note(bags), vault.at, CharacterAction::Spend(spending)));
    }
}

/// Whether there is coin to be bagged at a spot.
pub(crate) fn is_open_vault(world: &World, at: Spot) -> bool {
    position(world).ok().and_then(|here| Vault::near(world, here)).is_some_and(|vault| vault.at == at)
}

/// Fills up to so many. It stops when a guard becomes more alert.
pub(crate) fn fill_bags(world: &mut World, most: u32, content: &Content) -> Result<(), Refusal> {
    let here = position(world)?;
    let Vault { city, building, at, bag, .. } = Vault::near(world, here).ok_or(Refusal::NotOnOffer)?;
    let alertest =
        |world: &World| on_duty(world).iter().map(|guard| guard.alert()).max().max(Some(Alert::Calm));
    let (alert, mut taken) = (alertest(world), 0);
    for _ in 0..most {
        if Vault::near(world, here).is_none_or(|vault| vault.bags(world) == 0) {
            break;
        }
        let character = world.resource::<Character>();
        let noise =
            (content.stealth.noise.bagging.get() - character.perk(Perk::Muffling, content)).max(0) as u8;
        let (steps, worth) = (steps_a_bag(character, content), rob(world, city, building, bag));
        world.resource_mut::<Character>().pack.bags += 1;
        make_noise(world, NoiseKind::Bagging, at, noise);
        taken += worth;
        if !busy(world, at, DeedKind::Took { from: PlaceId::Building(city, building), worth }, 1)
            || !busy(world, at, DeedKind::Tampered, steps - 1)
        {
            return Ok(());
        } else if alertest(world) > alert {
            break;
        }
    }
    (taken > 0).then(|| tell(world, format!("You bag {} coin.", number(taken)))).ok_or(Refusal::Overloaded)
}
