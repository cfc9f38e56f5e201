//! The one thing that each kind of sidekick can do and the character cannot.

use bevy_ecs::prelude::*;
use burgage_content::{
    Content,
    schema::{Knack, Passage},
};
use burgage_grid::{Area, Coord, Dir, Floor, Spot, Tile};
use serde::{Deserialize, Serialize};

use super::{
    Band, Haul, Scheme,
    band::{Doing, Member, Terms},
    script::given_name,
};
use crate::{
    Action, Alert, Character, GuardView, Offer, Refusal,
    character::put,
    ground::{Ground, Keys},
    guards, lamps_in,
    stealth::{PACE, detain, douse, is_hidden, stun},
    step::{self, tell},
    town, wealth,
};

/// A lookout warns of a guard whose next moves bring him this near the character.
const TOO_CLOSE: i32 = 4;
const STEPS_BETWEEN_WARNINGS: u16 = 16;

/// It hangs on the outside of a building, and leads to the room behind the wall, upstairs if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rope {
    pub foot: Spot,
    pub head: Spot,
}

pub fn ropes(world: &World) -> &[Rope] {
    &world.resource::<Band>().ropes
}

/// Where lookouts stand, whose sight the character shares.
pub(crate) fn eyes(world: &World) -> impl Iterator<Item = Spot> {
    let members = world.resource::<Band>().members.iter();
    members.filter(|member| member.doing == Doing::Watching).map(|member| member.at)
}

/// Says whether there was anything to do it to.
pub(super) fn perform(world: &mut World, member: &mut Member, content: &Content) -> bool {
    let (Terms { reach, uses, .. }, at) = (Terms::of(world, member.who, content), member.at);
    let is_done = match content.sidekicks[member.who].knack {
        Knack::Watch => return true,
        Knack::Carry => {
            let thief = world.resource::<Character>().at();
            return thief.floor >= Floor::CELLAR
                && thief.steps_to(at) <= reach
                && Haul::stash(world, content);
        }
        _ if member.spent >= uses => false,
        Knack::Distract => gather_audience(world, at, reach, content.sidekicks[member.who].steps),
        Knack::Rope => hang_rope(world, at, reach).is_some(),
        Knack::Snuff => {
            let lamps = lamps_in(world, Area::around(at.tile, reach), at.floor);
            lamps.into_iter().filter(|lamp| douse(world, lamp.at)).count() > 0
        }
        Knack::Tackle => tackle(world, member, reach).is_some(),
        Knack::Unbolt => unbolt(world, member, reach).is_some(),
    };
    member.spent += u8::from(is_done);
    is_done
}

/// Those on their feet, the nearest first.
fn guards_near(world: &World, at: Spot, reach: i32) -> Vec<GuardView> {
    let mut near = guards(world);
    near.retain(|guard| {
        guard.at.floor == at.floor && guard.at.steps_to(at) <= reach && guard.alert != Alert::Stunned
    });
    near.sort_by_key(|guard| guard.at.steps_to(at));
    near
}

fn gather_audience(world: &mut World, stage: Spot, reach: i32, steps: u16) -> bool {
    guards_near(world, stage, reach).into_iter().filter(|guard| detain(world, guard.id, stage, steps)).count()
        > 0
}

/// Guards who come by while a scene lasts stop for the rest of it.
pub(super) fn hold_audience(world: &mut World, member: &mut Member, steps: u16, content: &Content) {
    match steps.checked_sub(1).filter(|&left| left > 0) {
        Some(left) => {
            gather_audience(world, member.at, Terms::of(world, member.who, content).reach, left);
            member.doing = Doing::Performing(left);
        }
        None => {
            tell(world, format!("{} takes a bow, and the guards look away.", given_name(world, member.who)));
            member.resume();
        }
    }
}

pub(super) fn warn(world: &mut World, member: &mut Member, thief: Spot, content: &Content) {
    let nears = |guard: &GuardView| {
        let is_closer = |at: Spot| at.steps_to(thief) <= TOO_CLOSE.min(guard.at.steps_to(thief) - 1);
        guard.next.iter().any(|beat| beat.at.floor == thief.floor && is_closer(beat.at))
    };
    let seen = guards_near(world, member.at, Terms::of(world, member.who, content).reach);
    if let Some(guard) = seen.into_iter().find(nears).filter(|_| member.pause == 0) {
        member.pause = STEPS_BETWEEN_WARNINGS;
        let side = burgage_atlas::compass(thief.tile, guard.at.tile);
        tell(
            world,
            format!("{} whistles: a guard is coming, from the {side}.", given_name(world, member.who)),
        );
    }
}

/// Whether a sidekick could dash to beside a spot, and where they would then stand.
fn dash(world: &mut World, from: Spot, to: Spot, reach: i32) -> Option<Spot> {
    let way = Ground::with(world, |ground, _| ground.find_way_near(from, to, 1, Keys::None))?;
    way.last().copied().filter(|_| way.len() as i32 <= 2 * reach)
}

/// A guard who is after the character comes first.
fn tackle(world: &mut World, member: &mut Member, reach: i32) -> Option<()> {
    let mut near = guards_near(world, member.at, reach);
    near.sort_by_key(|guard| guard.alert != Alert::Chasing);
    let (guard, at) = near.into_iter().find_map(|it| Some((it.id, dash(world, member.at, it.at, reach)?)))?;
    member.at = at;
    stun(world, guard);
    Some(())
}

fn nearest_first(at: Spot, reach: i32) -> Vec<Spot> {
    let mut spots: Vec<_> = Area::around(at.tile, reach).iter().map(|tile| tile.on(at.floor)).collect();
    spots.sort_by_key(|spot| (spot.tile.distance(at.tile) * 16.0) as i32);
    spots
}

fn unbolt(world: &mut World, member: &mut Member, reach: i32) -> Option<()> {
    let mut doors = nearest_first(member.at, reach);
    Ground::with(world, |ground, _| {
        doors.retain(|&door| ground.is_locked(door) && ground.passage(door) == Some(Passage::Door));
    });
    let (door, at) = doors.into_iter().find_map(|door| Some((door, dash(world, member.at, door, reach)?)))?;
    member.at = at;
    world.resource_mut::<Ground>().doors.unlocked.insert(door);
    Some(())
}

fn hang_rope(world: &mut World, post: Spot, reach: i32) -> Option<()> {
    let town = town(world, wealth::city_at(world, post)?)?.clone();
    let is_roofed = |tile: Tile| town.building_at(tile).is_some();
    let feet =
        nearest_first(post, reach).into_iter().filter(|it| it.floor == Floor::GROUND && !is_roofed(it.tile));
    let walls: Vec<_> = (feet.flat_map(|foot| Dir::CARDINAL.map(|dir| (foot, foot.step(dir).step(dir)))))
        .filter(|(_, room)| town.building_at(room.tile).is_some_and(|it| it.outline.contains(room.tile)))
        .collect();
    let rope = Ground::with(world, |ground, _| {
        let upstairs = walls.iter().map(|&(foot, room)| Rope { foot, head: room.up() });
        let mut ropes = upstairs.chain(walls.iter().map(|&(foot, head)| Rope { foot, head }));
        ropes.find(|rope| {
            ground.is_open(rope.foot) && ground.is_open(rope.head) && ground.passage(rope.head).is_none()
        })
    })?;
    world.resource_mut::<Band>().ropes.push(rope);
    Some(())
}

/// The near and far ends of a rope that is at hand.
fn rope_at(world: &World, here: Spot) -> Option<(Spot, Spot)> {
    let mut ends = ropes(world).iter().flat_map(|rope| [(rope.foot, rope.head), (rope.head, rope.foot)]);
    ends.find(|&(near, _)| near == here && !is_hidden(world))
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    offers.extend(rope_at(world, here).map(|(near, _)| {
        let is_foot = ropes(world).iter().any(|rope| rope.foot == near);
        let label = if is_foot { "Climb the rope" } else { "Leave by the rope" };
        Offer::new(label, "It makes no sound.", near, Action::Scheme(Scheme::ClimbRope))
    }));
}

pub(super) fn climb_rope(world: &mut World, here: Spot) -> Result<(), Refusal> {
    let (_, far) = rope_at(world, here).ok_or(Refusal::NothingThere)?;
    put(world, far);
    step::spend(world, PACE);
    Ok(())
}
