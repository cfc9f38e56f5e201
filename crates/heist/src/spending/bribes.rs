//! Paying guards and servants not to do their duty.

use burgage_actors::is_unlocked;
use burgage_layout::Way;

use super::{Bargain, Locale};
use crate::{
    action::Spending,
    character::arrest,
    guards::{is_alarm, pardon},
    marks::{Bribe, Bribes, Robberies, gate_of, guards_at, next_morning, seats, take_back},
    notices::tell,
    prelude::*,
};

/// How near a mark's gate one must stand to bribe its people, in tiles.
const WHISPER: i32 = 1;

pub(super) fn offer(world: &World, Locale { city, here, content }: Locale) -> Vec<Bargain> {
    let (rules, bribes, mut bargains) = (&content.gold.fence, world.resource::<Bribes>(), Vec::new());
    let is_at_gate = |seat: &Building| {
        gate_of(seat).is_some_and(|gate| gate.steps_to(here) <= WHISPER)
            && !seat.footprint.area().contains(here.tile)
    };
    let mark = seats(world, city).find(|(_, seat)| is_at_gate(seat) && !is_alarm(world));
    let Some((family, seat)) = mark else { return bargains };
    // The last guard is never for sale.
    if guards_at(world, bribes, city, (family, seat)) > 1 {
        bargains.push(Bargain {
            spending: Spending::BribeGuard(seat.id),
            label: "Bribe a guard".to_owned(),
            note: "One guard fewer, until the morning.".to_owned(),
            at: here,
            price: u64::from(rules.guard_bribe.get())
                * (1 + u64::from(bribes.guards_at_home(city, seat.id, world.clock()))),
        });
    }
    if back_doors(seat).any(|door| !is_unlocked(world, door)) {
        bargains.push(Bargain {
            spending: Spending::BribeServant(seat.id),
            label: "Bribe a servant".to_owned(),
            note: "The postern and the cellar door are left unlocked.".to_owned(),
            at: here,
            price: rules.servant_bribe.get().into(),
        });
    }
    bargains
}

fn back_doors(seat: &Building) -> impl Iterator<Item = Spot> {
    seat.ways_in.iter().filter_map(|way| match way.kind {
        Way::Postern => Some(way.tile.into()),
        Way::Hatch => Some(Spot::from(way.inside()).down()),
        _ => None,
    })
}

/// A guard who has made an arrest wants more than the fine, and half of any coin that is to be handed back.
pub(super) fn offer_release(world: &World, Locale { here, content, .. }: Locale) -> Option<Bargain> {
    let seized: u64 = world.resource::<Robberies>().seized.iter().map(|robbery| robbery.coin).sum();
    let note = match seized {
        0 => "You go free with your tools, and nobody hears of it.".to_owned(),
        coin => {
            format!("He gives back your tools and the {} coin, but no prize, and lets you go.", number(coin))
        }
    };
    let price =
        arrest(world)?.fine.saturating_mul(content.gold.fence.arrest_bribe.get() as u64).max(seized / 2);
    let label = "Bribe the guard".to_owned();
    Some(Bargain { spending: Spending::BribeCaptor, label, note, at: here, price })
}

pub(super) fn send_guard_home(world: &mut World, Locale { city, .. }: Locale, building: BuildingId) {
    let (now, until) = (world.clock().seconds(), next_morning(world));
    let bribes = &mut world.resource_mut::<Bribes>().into_inner().0;
    bribes.retain(|bribe| bribe.until > now);
    bribes.push(Bribe { city, building, until });
    tell(world, "The guard weighs the purse, and feels a fever coming on.");
}

pub(super) fn unbar(world: &mut World, locale: Locale, building: BuildingId) {
    let seat = seats(world, locale.city).map(|(_, seat)| seat).find(|seat| seat.id == building);
    let doors: Vec<_> = seat.into_iter().flat_map(back_doors).collect();
    world.resource_mut::<TileMap>().doors.unlocked.extend(doors);
    tell(world, "A servant goes off to air the cellar, and forgets the postern on the way.");
}

pub(super) fn buy_pardon(world: &mut World, locale: Locale) {
    let held_in = arrest(world).map(|arrest| arrest.city);
    if held_in.is_some() {
        take_back(world);
    }
    pardon(world, held_in.unwrap_or(locale.city));
    tell(world, "The coin changes hands, and nobody remembers your face.");
}
