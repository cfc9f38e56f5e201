//! What can be done to somebody who is looking the other way.

use burgage_actors::{KnockOut, is_unlocked};
use burgage_folk::{PersonId, pick_pocket, pocket, townsfolk};

use super::busy;
use crate::{
    character::{Character, carries, rank},
    deeds::DeedKind,
    dungeon::prowler_at,
    guards::{Alert, CERTAIN, Outcry, Role, Task, each_guard, on_duty},
    marks::lock_name,
    notices::tell,
    pack::{Item, Ware},
    prelude::*,
    refusal::Refusal,
};

#[derive(Clone, Copy)]
pub(super) struct Victim {
    entity: Entity,
    who: Who,
    /// Asleep or out cold.
    pub(crate) is_helpless: bool,
    pub(crate) is_out_cold: bool,
    /// Whether a bare hand would do nothing to them.
    pub(crate) needs_cosh: bool,
}

#[derive(Clone, Copy)]
enum Who {
    /// With the lock that his key fits.
    Guard(Option<Spot>),
    Person(PersonId),
    Beast,
}

impl Victim {
    /// Whoever is at a spot, unless they have their face to the character.
    pub(crate) fn at(world: &World, at: Spot) -> Result<Self, Refusal> {
        let thief = world.resource::<Character>().at();
        let is_facing = |facing: Dir| {
            at.towards(thief).is_some_and(|dir| (-1..=1).any(|turn| facing.turned(turn) == dir))
        };
        let guard = on_duty(world).into_iter().find(|guard| guard.position.at == at);
        let (victim, is_wary) = if let Some(it) = guard {
            let (is_helpless, is_out_cold) = (!it.is_watching(), it.is_down());
            let victim = Self {
                entity: it.entity,
                who: Who::Guard(it.key),
                is_helpless,
                is_out_cold,
                needs_cosh: it.role == Role::Captain,
            };
            (victim, it.alert() == Alert::Chasing || it.role == Role::Dog || is_facing(it.position.facing))
        } else if let Some((entity, is_out_cold)) = prowler_at(world, at) {
            (Self { entity, who: Who::Beast, is_helpless: is_out_cold, is_out_cold, needs_cosh: true }, false)
        } else {
            let it =
                townsfolk(world).into_iter().find(|it| it.position.at == at).ok_or(Refusal::NothingThere)?;
            let (is_helpless, is_out_cold) = (!it.pose.is_awake(), it.person.is_out_cold());
            let victim = Self {
                entity: it.entity,
                who: Who::Person(*it.id),
                is_helpless,
                is_out_cold,
                needs_cosh: false,
            };
            (victim, is_facing(it.position.facing))
        };
        (victim.is_helpless || !is_wary).then_some(victim).ok_or(Refusal::NotBehind)
    }

    /// What there is to be had from them.
    pub(crate) fn prize(self, world: &World) -> Option<&'static str> {
        match self.who {
            Who::Guard(key) => key.filter(|&lock| !is_unlocked(world, lock)).map(|_| "Lift the guard's key"),
            Who::Person(id) => (pocket(world, id) > 0).then_some("Pick a pocket"),
            Who::Beast => None,
        }
    }
}

/// In percent.
pub(super) fn pocket_chance(world: &World, victim: Victim, content: &Content) -> i32 {
    let chance = content.stealth.thief.pocket_chance.at(rank(world, Attribute::Deftness));
    if victim.is_helpless { 100 } else { chance }
}

pub(super) fn try_pocket(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    let victim = Victim::at(world, at)?;
    victim.prize(world).ok_or(Refusal::NothingThere)?;
    let seed = world.atlas().seed.branch("pocket").at(at.tile);
    let is_deft =
        (seed.with(world.clock().seconds()).below(100) as i32) < pocket_chance(world, victim, content);
    let thief = world.resource::<Character>().at();
    match victim.who {
        Who::Guard(opens) if is_deft => {
            // It is over before he moves, so only others can have seen it.
            each_guard(world, |mut it, _| {
                if it.entity == victim.entity {
                    it.guard.key = None;
                    it.linger();
                }
            });
            let key = Item { opens, ..Item::new(Ware::Thing(content.stealth.tools.key), 1) };
            world.resource_mut::<Character>().pack.add(key, content);
            let name = opens.map(|lock| lock_name(tile_map(world), lock)).unwrap_or_default();
            tell(world, format!("You lift the key to {name}."));
        }
        Who::Guard(_) => {
            tell(world, "The guard feels your hand, and turns.");
            each_guard(world, |mut it, tiles| {
                if it.entity == victim.entity {
                    it.guard.suspicion = CERTAIN;
                    it.begin(Task::Stare(thief), tiles);
                }
            });
        }
        Who::Person(id) if is_deft => {
            let coin = pick_pocket(world, id);
            world.resource_mut::<Character>().pack.purse += coin;
            tell(world, format!("You come away with {coin} coin."));
            if !victim.is_helpless {
                let towards = at.step(thief.towards(at).unwrap_or(Dir::North));
                world.trigger(Detain { entity: victim.entity, towards, steps: 1 });
            }
        }
        Who::Person(_) => world.trigger(Outcry(victim.entity)),
        Who::Beast => {}
    }
    // `trigger` leaves an observer's commands queued, and they must take effect before time passes.
    world.flush();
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
    if victim.needs_cosh && !has_cosh {
        return Err(Refusal::NeedsCosh);
    }
    let steps = if has_cosh { steps * rules.tools.cosh.1.get() } else { steps };
    let steps =
        (steps * (100 + world.resource::<Character>().perk(Perk::Stun, content)) / 100).min(u16::MAX.into());
    world.trigger(KnockOut { entity: victim.entity, steps: steps as u16 });
    world.flush();
    make_noise(world, NoiseKind::Blow, at, if has_cosh { 0 } else { rules.noise.blow.get() as u8 });
    tell(world, format!("They go down, for about {steps} steps."));
    busy(world, at, DeedKind::Struck, 1);
    Ok(())
}
