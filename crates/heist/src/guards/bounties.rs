//! The price on the character's head, which travels with the news within one realm.

use burgage_folk::Hearsay;
use burgage_history::{Affair, AffairKind};
use burgage_realms::ruler_of;

use super::watch::is_alarm;
use crate::{
    character::{Bounty, Character, Thief, arrest, city_at},
    notices::{spread_word, tell},
    prelude::*,
};

/// The bounties that a town has heard of and would pay.
fn honoured_in(world: &World, city: CityId) -> Vec<Bounty> {
    let mut bounties = world.resource::<Thief>().bounties.clone();
    let realm = |city| ruler_of(world, city).map(|(realm, _)| realm);
    bounties.retain(|bounty| realm(bounty.city) == realm(city));
    if bounties.iter().any(|bounty| bounty.city != city) {
        let hearsay = Hearsay::of(world, city);
        bounties.retain(|bounty| hearsay.includes(bounty.city, bounty.turn));
    }
    bounties
}

/// What a town would pay for the character.
pub fn bounty_in(world: &World, city: CityId) -> u64 {
    honoured_in(world, city).iter().map(|bounty| u64::from(bounty.coin)).sum()
}

pub(super) fn lift_bounties(world: &mut World, city: CityId) {
    let lifted = honoured_in(world, city);
    let mut thief = world.resource_mut::<Thief>();
    thief.bounties.retain(|bounty| !lifted.contains(bounty));
    (thief.sought_in, thief.posted) = (None, None);
}

pub(super) fn has_a_record(thief: Res<Thief>) -> bool {
    thief.sought_in.is_some() || thief.posted.is_some() || !thief.bounties.is_empty()
}

/// Sets a bounty on a thief who was seen and has got away, and notes whether the town that they are in knows of one.
///
/// It is exclusive because the news is read from the whole world.
pub(super) fn post_bounties(world: &mut World) {
    let (today, (coin, days)) = (world.clock().turn(), world.content().stealth.law.bounty);
    let here = world.resource::<Character>().at();
    let is_away = arrest(world).is_none() && !is_alarm(world) && !super::is_private(world, here);
    let mut thief = world.resource_mut::<Thief>();
    thief.bounties.retain(|bounty| today.saturating_sub(bounty.turn) < days.get() as u32);
    if let Some(city) = thief.sought_in.take_if(|_| is_away) {
        let earlier = thief.bounties.extract_if(.., |bounty| bounty.city == city).next();
        let coin = earlier.map_or(0, |bounty| bounty.coin).saturating_add(coin.into());
        thief.bounties.push(Bounty { city, turn: today, coin });
        thief.has_broken_out = false;
        let word = Some(world.resource::<Character>().name.clone());
        spread_word(
            world,
            city,
            EventKind::Affair(Affair { kind: AffairKind::Bounty, motive: None, figures: [coin, 0], word }),
        );
        let town = &world.atlas().site(city).name.text;
        tell(
            world,
            format!(
                "{town} puts {coin} coin on your head. Its gates will be watched, and the news will travel."
            ),
        );
    }
    let posted =
        city_at(world, here).map(|city| (city, bounty_in(world, city))).filter(|&(_, coin)| coin > 0);
    world.resource_mut::<Thief>().posted = posted;
}
