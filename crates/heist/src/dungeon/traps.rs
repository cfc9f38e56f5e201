//! Spotting, springing, disarming and resetting traps.

use bevy_ecs::system::SystemState;
use burgage_atlas::compass;
use burgage_content::schema::Trap;

use super::{Dangers, Delve, Hazards, KnownTrap};
use crate::{
    action::{CharacterAction, Delving},
    character::{Thief, rank},
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::spend_steps,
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
    let (spotted, spent) = (&world.resource::<TileMap>().doors.shunned, &world.resource::<Dangers>().spent);
    let known = delve.traps(content).filter(|(at, _)| spotted.contains(at) || spent.contains(at));
    known.map(|(at, trap)| KnownTrap { at, detail: trap.detail, is_set: !spent.contains(&at) }).collect()
}

/// Springs the trap that the character has stepped on, and shows them those that they come near enough to see.
pub(super) fn tread_on_traps(
    moment: Res<Moment>,
    thief: Res<Thief>,
    catalog: Res<Catalog>,
    mut hazards: Hazards,
) {
    let (Some(delve), content) = (hazards.delve(), &catalog.0) else { return };
    let deftness = i32::from(hazards.character.persona.rank(Attribute::Deftness));
    for (at, trap) in delve.traps(content) {
        if hazards.dangers.spent.contains(&at) {
            continue;
        } else if at == delve.at && moment.has_walked {
            hazards.spring(at, trap);
            continue;
        }
        let luck = Seed::default().at(at.tile).below(2) as i32;
        let mut warning = (deftness + luck - i32::from(trap.subtlety)).max(0);
        warning += if thief.is_sneaking { SNEAKING_WARNING } else { 0 };
        let is_in_view =
            at.steps_to(delve.at) <= warning && hazards.tiles.view(delve.at, warning + 1)[at.tile];
        if is_in_view && hazards.tiles.doors.shunned.insert(at) {
            let (name, way) = (&content.details[trap.detail].name, compass(delve.at.tile, at.tile));
            hazards.notices.tell(format!("You spot {} to the {way}.", counted(1, name)));
        }
    }
}

/// Shows the character every set trap that can be seen from a spot within so many tiles.
pub(crate) fn point_out_traps(
    In((from, reach, guide)): In<(Spot, i32, String)>,
    catalog: Res<Catalog>,
    mut hazards: Hazards,
) {
    let Some(delve) = hazards.delve() else { return };
    for (at, trap) in delve.traps(&catalog.0).filter(|(at, _)| at.steps_to(from) <= reach) {
        let is_new = !hazards.dangers.spent.contains(&at) && !hazards.tiles.doors.shunned.contains(&at);
        if is_new && hazards.tiles.view(from, reach + 1)[at.tile] {
            hazards.tiles.doors.shunned.insert(at);
            hazards
                .notices
                .tell(format!("{guide} points out {}.", counted(1, &catalog.0.details[trap.detail].name)));
        }
    }
}

impl Hazards<'_> {
    fn spring(&mut self, at: Spot, trap: &Trap) {
        self.use_up(at);
        self.dangers.held = trap.holds;
        self.notices.tell(&trap.sprung);
        self.noises.make(
            if trap.wounds == 0 && trap.holds == 0 { NoiseKind::Tripwire } else { NoiseKind::Trap },
            at,
            trap.noise,
        );
        self.hurt(trap.wounds);
    }

    pub(super) fn use_up(&mut self, at: Spot) {
        self.dangers.spent.insert(at);
        self.tiles.doors.shunned.remove(&at);
    }
}

/// Whether a trap holds the character, who then spends a step on getting free in place of moving.
pub(crate) fn struggles(world: &mut World) -> bool {
    let is_held = world.resource::<Dangers>().held > 0;
    if is_held {
        spend_steps(world, 1);
        let is_free = world.resource::<Dangers>().held == 0;
        tell(world, if is_free { "You are free." } else { "You struggle to get free." });
    }
    is_held
}

/// In percent.
fn chance_to_disarm(world: &World, trap: &Trap) -> usize {
    let deftness = i32::from(rank(world, Attribute::Deftness));
    (75 + 15 * (deftness - i32::from(trap.subtlety))).clamp(25, 100) as usize
}

/// The known traps that the character could work on, each with whether it is set.
fn within_reach<'a>(world: &World, content: &'a Content) -> Vec<(Spot, &'a Trap, bool)> {
    let Some(delve) = Delve::of(world) else { return Vec::new() };
    let mut near = known(world, &delve, content);
    near.retain(|trap| trap.at != delve.at && can_reach(tile_map(world), delve.at, trap.at));
    let rules = |known: KnownTrap| content.traps.iter().find(|(_, trap)| trap.detail == known.detail);
    near.into_iter().filter_map(|known| Some((known.at, rules(known)?.1, known.is_set))).collect()
}

fn reach_for<'a>(world: &World, at: Spot, is_set: bool, content: &'a Content) -> Result<&'a Trap, Refusal> {
    let found = within_reach(world, content).into_iter().find(|near| (near.0, near.2) == (at, is_set));
    found.map(|(_, trap, _)| trap).ok_or(Refusal::NothingThere)
}

pub(super) fn disarm(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    let trap = reach_for(world, at, true, content)?;
    let roll = Seed::default().at(at.tile).with(world.clock().seconds()).below(100);
    spend_steps(world, TINKERING - 1);
    let is_deft = roll < chance_to_disarm(world, trap);
    let mut state = SystemState::<Hazards>::new(world);
    let mut hazards = state.get_mut(world).expect("there is a character");
    if is_deft {
        hazards.use_up(at);
        hazards.notices.tell(format!("You make the {} safe.", content.details[trap.detail].name));
    } else {
        hazards.notices.tell("Your hand slips.");
        hazards.spring(at, trap);
    }
    spend_steps(world, 1);
    Ok(())
}

pub(super) fn reset(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    let trap = reach_for(world, at, false, content)?;
    world.resource_mut::<Dangers>().spent.remove(&at);
    world.resource_mut::<TileMap>().doors.shunned.insert(at);
    tell(world, format!("You set the {} again.", content.details[trap.detail].name));
    spend_steps(world, TINKERING);
    Ok(())
}

pub(super) fn offer(world: &World, _: Spot, offers: &mut Vec<Offer>) {
    let content = world.content();
    for (at, trap, is_set) in within_reach(world, content) {
        let name = &content.details[trap.detail].name;
        offers.push(if is_set {
            let note = format!("{}% to succeed. A slip springs it.", chance_to_disarm(world, trap));
            Offer::new(format!("Disarm the {name}"), note, at, CharacterAction::Delve(Delving::Disarm(at)))
        } else {
            let note = "Whatever chases you over it will spring it.";
            Offer::new(format!("Reset the {name}"), note, at, CharacterAction::Delve(Delving::Reset(at)))
        });
    }
}
