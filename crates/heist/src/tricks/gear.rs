//! Smoke, bait and a knife for a bell rope.

use burgage_actors::{KnockOut, walls_between};

use super::busy;
use crate::{
    character::Character,
    deeds::DeedKind,
    dungeon::prowlers_near,
    guards::{Alarms, PACE, Role, Task, Watch, each_guard, on_duty},
    notices::tell,
    pack::Ware,
    prelude::*,
    refusal::Refusal,
};

/// What lives below ground is slower than a guard to get over smoke, by this factor.
const CHOKING: u16 = 3;

fn use_up(world: &mut World, tool: Id<Detail>) -> Result<(), Refusal> {
    let pack = &mut world.resource_mut::<Character>().pack;
    let index =
        pack.items.iter().position(|item| item.what == Ware::Thing(tool)).ok_or(Refusal::NotCarried)?;
    pack.remove(index, 1);
    Ok(())
}

pub(super) fn smoke(world: &mut World, here: Spot, content: &Content) -> Result<(), Refusal> {
    let (pot, reach, steps) = content.stealth.tools.smoke;
    use_up(world, pot)?;
    each_guard(world, |mut it, _| {
        let is_in_smoke = it.position.at.floor == here.floor && it.position.at.steps_to(here) <= reach.get();
        if is_in_smoke && !it.guard.is_down() {
            it.daze(steps.get() as u16, false);
        } else if let Task::Chase { scent, .. } = &mut it.guard.task {
            *scent = 0;
        }
    });
    for (entity, ..) in prowlers_near(world, here, reach.get()) {
        world.trigger(KnockOut { entity, steps: CHOKING * steps.get() as u16 });
    }
    tell(world, "The pot bursts, and nothing near you can see.");
    busy(world, here, DeedKind::Threw, 1);
    Ok(())
}

/// The nearest dog or wild beast that is awake and within a throw. Over a wall will do, in the open air.
pub(super) fn beast_near(world: &World, here: Spot, content: &Content) -> Option<(Entity, Spot)> {
    let reach = content.stealth.tools.bait.1.get();
    let dogs = on_duty(world)
        .into_iter()
        .filter(|it| it.role == Role::Dog && !it.is_down())
        .map(|it| (it.entity, it.position.at));
    let wild = prowlers_near(world, here, reach)
        .into_iter()
        .filter(|&(_, _, kind)| !content.prowlers[kind].opens_doors);
    let beasts = dogs.chain(wild.map(|(entity, at, _)| (entity, at)));
    let walls = i32::from(here.floor == Floor::GROUND);
    let near = beasts.filter(|&(_, at)| {
        at.floor == here.floor
            && at.steps_to(here) <= reach
            && walls_between(tile_map(world), here, at) <= walls
    });
    near.min_by_key(|&(_, at)| at.steps_to(here))
}

pub(super) fn bait(world: &mut World, here: Spot, content: &Content) -> Result<(), Refusal> {
    let (sausage, _, steps) = content.stealth.tools.bait;
    let (entity, at) = beast_near(world, here, content).ok_or(Refusal::NothingThere)?;
    use_up(world, sausage)?;
    world.trigger(KnockOut { entity, steps: steps.get() as u16 });
    tell(world, "It eats the sausage, turns round twice, and lies down.");
    busy(world, at, DeedKind::Threw, 1);
    Ok(())
}

/// One whose rope is whole.
pub(super) fn bell_at_hand(world: &World, here: Spot) -> Option<(PlaceId, Spot)> {
    let is_cut = |place| world.resource::<Alarms>().of(place).is_some_and(|alarm| alarm.is_bell_cut);
    world
        .resource::<Watch>()
        .bells()
        .find(|&(place, at)| can_reach(tile_map(world), here, at) && !is_cut(place))
}

pub(super) fn cut_bell(world: &mut World, here: Spot, content: &Content) -> Result<(), Refusal> {
    let ((place, at), now) = (bell_at_hand(world, here).ok_or(Refusal::NothingThere)?, world.clock());
    world.resource_mut::<Alarms>().of_mut(place, now, content).is_bell_cut = true;
    tell(world, "The rope parts. The bell will not ring tonight.");
    busy(world, at, DeedKind::Tampered, PACE);
    Ok(())
}
