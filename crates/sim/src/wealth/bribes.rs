//! Paying guards and servants not to do their duty.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_grid::Spot;
use burgage_layout::{Building, BuildingId, Way};
use serde::{Deserialize, Serialize};

use super::{
    Bargain, Dealt, Scene, Spending,
    marks::{gate_of, seats, watch},
    next_morning, theft,
};
use crate::{
    Clock,
    ground::Ground,
    is_unlocked,
    stealth::{arrest, is_alarm, pardon},
    step::tell,
    words::number,
};

/// How near a mark's gate its people can be had a word with, in tiles.
const WHISPER: i32 = 1;

/// One guard who stays at home.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Bribe {
    city: CityId,
    building: BuildingId,
    /// In seconds since the founding.
    until: u64,
}

pub(super) fn guards_at_home(world: &World, city: CityId, building: BuildingId) -> u8 {
    let holds = |bribe: &&Bribe| {
        (bribe.city, bribe.building) == (city, building) && bribe.until > world.resource::<Clock>().seconds()
    };
    world.resource::<Dealt>().bribes.iter().filter(holds).count().min(u8::MAX.into()) as u8
}

pub(super) fn offer(world: &mut World, Scene { city, here, content }: Scene) -> Vec<Bargain> {
    let (rules, mut bargains) = (&content.gold.fence, Vec::new());
    let is_at_gate = |seat: &Building| {
        gate_of(seat).is_some_and(|gate| gate.steps_to(here) <= WHISPER)
            && !seat.footprint.area().contains(here.tile)
    };
    let Some((family, seat)) = seats(world, city).find(|(_, seat)| is_at_gate(seat) && !is_alarm(world))
    else {
        return bargains;
    };
    // The last guard is never for sale.
    if watch(world, city, family, seat.id).guards > 1 {
        bargains.push(Bargain {
            spending: Spending::BribeGuard(seat.id),
            label: "Bribe a guard".to_owned(),
            note: "One guard fewer, until the morning.".to_owned(),
            at: here,
            price: u64::from(rules.guard_bribe.get()) * (1 + u64::from(guards_at_home(world, city, seat.id))),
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
pub(super) fn offer_release(world: &World, Scene { here, content, .. }: Scene) -> Option<Bargain> {
    let seized: u64 = world.resource::<Dealt>().seized.iter().map(|robbery| robbery.coin).sum();
    let note = match seized {
        0 => "You go free, and nobody hears of it.".to_owned(),
        coin => format!("You go free with the {} coin, and nobody hears of it.", number(coin)),
    };
    let price =
        arrest(world)?.fine.saturating_mul(content.gold.fence.arrest_bribe.get() as u64).max(seized / 2);
    Some(Bargain {
        spending: Spending::BribeCaptor,
        label: "Bribe the guard".to_owned(),
        note,
        at: here,
        price,
    })
}

pub(super) fn send_guard_home(world: &mut World, Scene { city, content, .. }: Scene, building: BuildingId) {
    let (now, until) = (world.resource::<Clock>().seconds(), next_morning(world, content));
    let bribes = &mut world.resource_mut::<Dealt>().into_inner().bribes;
    bribes.retain(|bribe| bribe.until > now);
    bribes.push(Bribe { city, building, until });
    tell(world, "The guard weighs the purse, and feels a fever coming on.");
}

pub(super) fn unbar(world: &mut World, scene: Scene, building: BuildingId) {
    let seat = seats(world, scene.city).map(|(_, seat)| seat).find(|seat| seat.id == building);
    let doors: Vec<_> = seat.into_iter().flat_map(back_doors).collect();
    world.resource_mut::<Ground>().doors.unlocked.extend(doors);
    tell(world, "A servant goes off to air the cellar, and forgets the postern on the way.");
}

pub(super) fn buy_pardon(world: &mut World, scene: Scene) {
    let held_in = arrest(world).map(|arrest| arrest.city);
    if held_in.is_some() {
        theft::take_back(world);
    }
    pardon(world, held_in.unwrap_or(scene.city));
    tell(world, "The coin changes hands, and nobody remembers your face.");
}
