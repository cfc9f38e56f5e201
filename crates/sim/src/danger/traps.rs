//! Spotting, springing, disarming and resetting traps.

use bevy_ecs::prelude::*;
use burgage_content::{
    Content,
    schema::{Attribute, Trap},
};
use burgage_grid::{Seed, Spot};

use super::{Dangers, Delve, Delving, KnownTrap, wounds};
use crate::{
    Action, Catalog, Character, Offer, Refusal,
    ground::Ground,
    stealth,
    step::{self, DeedKind, Deeds, tell},
    things::can_reach,
    words::counted,
};

/// In tiles: how much sooner one who sneaks sees a trap, and the least warning that they get.
const SNEAKING_WARNING: i32 = 2;
/// The steps that it takes to disarm or reset one.
const TINKERING: u32 = 3;

impl Delve {
    pub(super) fn traps<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (Spot, &'a Trap)> {
        let trap_of = |detail| content.traps.iter().map(|(_, trap)| trap).find(|trap| trap.detail == detail);
        self.details().filter_map(move |(at, detail)| Some((at, trap_of(detail)?)))
    }
}

pub(super) fn known(world: &World, delve: &Delve, content: &Content) -> Vec<KnownTrap> {
    let (spotted, spent) = (&world.resource::<Ground>().doors.shunned, &world.resource::<Dangers>().spent);
    let known = delve.traps(content).filter(|(at, _)| spotted.contains(at) || spent.contains(at));
    known.map(|(at, trap)| KnownTrap { at, detail: trap.detail, is_set: !spent.contains(&at) }).collect()
}

fn deftness(world: &World) -> i32 {
    world.resource::<Character>().persona.rank(Attribute::Deftness).into()
}

/// Springs the trap that the character has stepped on, and shows them those that they come near enough to see.
pub(super) fn tread(world: &mut World, delve: &Delve, content: &Content) {
    let has_walked = world.resource::<Deeds>().0.iter().any(|deed| deed.kind == DeedKind::Walked);
    for (at, trap) in delve.traps(content) {
        if world.resource::<Dangers>().spent.contains(&at) {
            continue;
        } else if at == delve.at && has_walked {
            spring(world, at, trap, content);
            continue;
        }
        let luck = Seed::default().at(at.tile).below(2) as i32;
        let mut warning = (deftness(world) + luck - i32::from(trap.subtlety)).max(0);
        warning += if stealth::is_sneaking(world) { SNEAKING_WARNING } else { 0 };
        let is_spotted = at.steps_to(delve.at) <= warning
            && Ground::with(world, |ground, _| {
                ground.view(delve.at, warning + 1)[at.tile] && ground.doors.shunned.insert(at)
            });
        if is_spotted {
            let (name, way) =
                (&content.details[trap.detail].name, burgage_atlas::compass(delve.at.tile, at.tile));
            tell(world, format!("You spot {} to the {way}.", counted(1, name)));
        }
    }
}

fn spring(world: &mut World, at: Spot, trap: &Trap, content: &Content) {
    use_up(world, at);
    world.resource_mut::<Dangers>().held = trap.holds;
    tell(world, trap.sprung.clone());
    stealth::make_noise(world, at, trap.noise);
    wounds::hurt(world, trap.wounds, content);
}

pub(super) fn use_up(world: &mut World, at: Spot) {
    world.resource_mut::<Dangers>().spent.insert(at);
    world.resource_mut::<Ground>().doors.shunned.remove(&at);
}

/// Whether a trap holds the character, who then spends a step on getting free in place of moving.
pub(crate) fn struggles(world: &mut World) -> bool {
    let is_held = world.resource::<Dangers>().held > 0;
    if is_held {
        step::spend(world, 1);
        let is_free = world.resource::<Dangers>().held == 0;
        tell(world, if is_free { "You are free." } else { "You struggle to get free." });
    }
    is_held
}

/// In percent.
fn chance_to_disarm(world: &World, trap: &Trap) -> usize {
    (75 + 15 * (deftness(world) - i32::from(trap.subtlety))).clamp(25, 100) as usize
}

/// The known traps that the character could work on, each with whether it is set.
fn within_reach<'a>(world: &mut World, content: &'a Content) -> Vec<(Spot, &'a Trap, bool)> {
    let Some(delve) = Delve::of(world) else { return Vec::new() };
    let mut near = known(world, &delve, content);
    Ground::with(world, |ground, _| {
        near.retain(|trap| trap.at != delve.at && can_reach(ground, delve.at, trap.at))
    });
    let rules = |known: KnownTrap| content.traps.iter().find(|(_, trap)| trap.detail == known.detail);
    near.into_iter().filter_map(|known| Some((known.at, rules(known)?.1, known.is_set))).collect()
}

fn reach_for<'a>(
    world: &mut World,
    at: Spot,
    is_set: bool,
    content: &'a Content,
) -> Result<&'a Trap, Refusal> {
    let found = within_reach(world, content).into_iter().find(|near| (near.0, near.2) == (at, is_set));
    found.map(|(_, trap, _)| trap).ok_or(Refusal::NothingThere)
}

pub(super) fn disarm(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    let trap = reach_for(world, at, true, content)?;
    let roll = Seed::default().at(at.tile).with(wounds::now(world)).below(100);
    step::spend(world, TINKERING - 1);
    if roll < chance_to_disarm(world, trap) {
        use_up(world, at);
        tell(world, format!("You make the {} safe.", content.details[trap.detail].name));
    } else {
        tell(world, "Your hand slips.");
        spring(world, at, trap, content);
    }
    step::spend(world, 1);
    Ok(())
}

pub(super) fn reset(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    let trap = reach_for(world, at, false, content)?;
    world.resource_mut::<Dangers>().spent.remove(&at);
    world.resource_mut::<Ground>().doors.shunned.insert(at);
    tell(world, format!("You set the {} again.", content.details[trap.detail].name));
    step::spend(world, TINKERING);
    Ok(())
}

pub(super) fn offer(world: &mut World, _: Spot, offers: &mut Vec<Offer>) {
    let content = world.resource::<Catalog>().0.clone();
    for (at, trap, is_set) in within_reach(world, &content) {
        let name = &content.details[trap.detail].name;
        offers.push(if is_set {
            let note = format!("{}% to succeed. A slip springs it.", chance_to_disarm(world, trap));
            Offer::new(format!("Disarm the {name}"), note, at, Action::Delve(Delving::Disarm(at)))
        } else {
            let note = "Whatever chases you over it will spring it.";
            Offer::new(format!("Reset the {name}"), note, at, Action::Delve(Delving::Reset(at)))
        });
    }
}
