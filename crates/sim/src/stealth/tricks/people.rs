//! What can be done to somebody who is looking the other way.

use bevy_ecs::prelude::*;
use burgage_content::{Content, schema::Attribute};
use burgage_grid::{Dir, Spot};

use super::busy;
use crate::{
    Character, Clock, Geography, Item, Refusal, Ware,
    folk::{self, Folk, PersonId},
    ground::Ground,
    stealth::{
        Alert, Watch,
        guard::{CERTAIN, Task},
        make_noise,
        thief::{carries, rank},
        witnesses::cry_thief,
    },
    step::{DeedKind, tell},
};

#[derive(Clone, Copy)]
pub(crate) struct Victim {
    who: Who,
    /// Asleep or out cold.
    pub(crate) is_helpless: bool,
    pub(crate) is_out_cold: bool,
}

#[derive(Clone, Copy)]
enum Who {
    /// By his place in the watch.
    Guard(usize),
    Person(PersonId),
}

impl Victim {
    /// Whoever is at a spot, unless they have their face to the character.
    pub(crate) fn at(world: &World, at: Spot) -> Result<Self, Refusal> {
        let thief = world.resource::<Character>().at();
        let is_facing = |facing: Dir| {
            at.towards(thief).is_some_and(|dir| (-1..=1).any(|turn| facing.turned(turn) == dir))
        };
        let mut guards = world.resource::<Watch>().guards.iter().enumerate();
        let (victim, is_wary) = match guards.find(|(_, guard)| guard.is_on_duty && guard.at == at) {
            Some((index, guard)) => (
                Self {
                    who: Who::Guard(index),
                    is_helpless: guard.alert() == Alert::Stunned,
                    is_out_cold: guard.is_down(),
                },
                guard.alert() == Alert::Chasing || is_facing(guard.facing),
            ),
            None => {
                let person = world
                    .resource::<Folk>()
                    .iter()
                    .find(|person| person.at == at)
                    .ok_or(Refusal::NothingThere)?;
                let (is_helpless, is_out_cold) = (!person.is_awake(), person.is_out_cold());
                (Self { who: Who::Person(person.id), is_helpless, is_out_cold }, is_facing(person.facing))
            }
        };
        (victim.is_helpless || !is_wary).then_some(victim).ok_or(Refusal::NotBehind)
    }

    /// What there is to be had from them.
    pub(crate) fn prize(self, world: &World) -> Option<&'static str> {
        match self.who {
            Who::Guard(index) => {
                let is_of_use = |lock: &Spot| !world.resource::<Ground>().doors.unlocked.contains(lock);
                world.resource::<Watch>().guards[index].key.filter(is_of_use).map(|_| "Lift the guard's key")
            }
            Who::Person(id) => (folk::pocket(world, id) > 0).then_some("Pick a pocket"),
        }
    }
}

/// In percent.
pub(crate) fn pocket_chance(world: &World, victim: Victim, content: &Content) -> i32 {
    if victim.is_helpless {
        100
    } else {
        content.stealth.thief.pocket_chance.at(rank(world, Attribute::Deftness))
    }
}

pub(super) fn pick_pocket(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    let victim = Victim::at(world, at)?;
    victim.prize(world).ok_or(Refusal::NothingThere)?;
    let seed = world.resource::<Geography>().atlas().seed.branch("pocket").at(at.tile);
    let is_deft = (seed.with(world.resource::<Clock>().seconds()).below(100) as i32)
        < pocket_chance(world, victim, content);
    let thief = world.resource::<Character>().at();
    match victim.who {
        Who::Guard(index) if is_deft => {
            let opens = world.resource_mut::<Watch>().guards[index].key.take();
            let key = Item { opens, ..Item::new(Ware::Thing(content.stealth.tools.key), 1) };
            world.resource_mut::<Character>().pack.add(key, content);
            let lock = opens.and_then(|lock| Ground::with(world, |ground, _| ground.get(lock).thing));
            tell(
                world,
                format!(
                    "You lift the key of {}.",
                    lock.map_or("a door".to_owned(), |it| format!("the {}", content.details[it].name))
                ),
            );
        }
        Who::Guard(index) => {
            tell(world, "The guard feels your hand, and turns.");
            Ground::with(world, |ground, world| {
                let guard = &mut world.resource_mut::<Watch>().into_inner().guards[index];
                guard.suspicion = CERTAIN;
                guard.begin(Task::Stare(thief), ground);
            });
        }
        Who::Person(id) if is_deft => {
            let coin = folk::pick_pocket(world, id);
            world.resource_mut::<Character>().pack.purse += coin;
            tell(world, format!("You come away with {coin} coin."));
        }
        Who::Person(id) => cry_thief(world, id, content),
    }
    // It is over before they move, so only others can have seen it.
    if let Who::Person(id) = victim.who
        && is_deft
        && !victim.is_helpless
    {
        folk::detain(world, id, at.step(thief.towards(at).unwrap_or(Dir::North)), 1);
    } else if let Who::Guard(index) = victim.who
        && is_deft
    {
        world.resource_mut::<Watch>().guards[index].linger();
    }
    busy(world, at, DeedKind::Pilfered, 1);
    Ok(())
}

pub(super) fn knock_out(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    let (rules, victim) = (&content.stealth, Victim::at(world, at)?);
    if victim.is_out_cold {
        return Err(Refusal::NothingThere);
    }
    let (has_cosh, steps) =
        (carries(world, rules.tools.cosh.0), rules.thief.stun.at(rank(world, Attribute::Strength)));
    let steps = if has_cosh { steps * rules.tools.cosh.1.get() } else { steps };
    match victim.who {
        Who::Guard(index) => world.resource_mut::<Watch>().guards[index].daze(steps, true),
        Who::Person(id) => folk::knock_out(world, id, steps as _),
    }
    make_noise(world, at, if has_cosh { 0 } else { rules.noise.blow.get() as u8 });
    tell(world, format!("They go down, for about {steps} steps."));
    busy(world, at, DeedKind::Struck, 1);
    Ok(())
}
