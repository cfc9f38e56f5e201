//! The one thing that each kind of sidekick can do and the character cannot.

use burgage_actors::{Douse, KnockOut};
use burgage_atlas::compass;
use burgage_content::schema::Knack;

use super::{
    conduct::{Accomplice, Stakes},
    crew::{Crew, Doing, Terms},
    route::Turf,
};
use crate::{
    action::{CharacterAction, Scheme},
    character::{city_at, is_hidden, put},
    guards::{Alert, FORESIGHT, GuardRefItem, PACE},
    offer::Offer,
    persona::Persona,
    prelude::*,
    refusal::Refusal,
    time::spend_steps,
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
    &world.resource::<Crew>().ropes
}

impl<'g> Accomplice<'_, 'g, '_, '_> {
    pub(super) fn terms(&self) -> Terms {
        Terms::of(&self.stakes.script, self.it.member.who, self.content)
    }

    /// Says whether there was anything to do it to.
    pub(super) fn perform(&mut self) -> bool {
        let (Terms { reach, uses, .. }, at) = (self.terms(), self.it.position.at);
        let is_done = match self.sidekick.knack {
            Knack::Watch => return true,
            Knack::Carry => {
                let Stakes { haul, character, campaign, .. } = &mut *self.stakes;
                let is_in_reach = self.leader.floor >= Floor::CELLAR && self.leader.steps_to(at) <= reach;
                return is_in_reach && haul.stash(&mut character.pack, campaign, self.content);
            }
            _ if self.it.member.spent >= uses => false,
            Knack::Distract => self.gather_audience(self.sidekick.steps),
            Knack::Rope => self.hang_rope(reach).is_some(),
            Knack::Snuff => {
                let mut lamps = self.lighting.lamps_in(Area::around(at.tile, reach), at.floor);
                lamps.retain(|lamp| lamp.is_lit);
                lamps.iter().for_each(|lamp| self.stakes.commands.trigger(Douse(lamp.at)));
                !lamps.is_empty()
            }
            Knack::Tackle => self.tackle(reach).is_some(),
            Knack::Unbolt => self.unbolt(reach).is_some(),
        };
        self.it.member.spent += u8::from(is_done);
        is_done
    }

    /// Those on their feet within the sidekick's reach, the nearest first.
    fn guards_near(&self) -> Vec<GuardRefItem<'g, 'static>> {
        let (at, reach, mut near) = (self.it.position.at, self.terms().reach, self.guards.to_vec());
        near.retain(|it| {
            it.position.at.floor == at.floor && it.position.at.steps_to(at) <= reach && it.is_watching()
        });
        near.sort_by_key(|it| it.position.at.steps_to(at));
        near
    }

    fn gather_audience(&mut self, steps: u16) -> bool {
        let (towards, mut audience) = (self.it.position.at, self.guards_near());
        audience.retain(|guard| guard.can_be_detained());
        for guard in &audience {
            self.stakes.commands.trigger(Detain { entity: guard.entity, towards, steps });
        }
        !audience.is_empty()
    }

    /// Guards who come by while a scene lasts stop for the rest of it.
    pub(super) fn hold_audience(&mut self, steps: u16) {
        if steps > 1 {
            self.gather_audience(steps - 1);
            self.it.member.doing = Doing::Performing(steps - 1);
        } else {
            self.tell(" takes a bow, and the guards look away.");
            self.it.resume();
        }
    }

    pub(super) fn warn(&mut self) {
        let thief = self.leader;
        let nears = |guard: &GuardRefItem| {
            let is_closer =
                |at: Spot| at.steps_to(thief) <= TOO_CLOSE.min(guard.position.at.steps_to(thief) - 1);
            guard.intentions().take(FORESIGHT).any(|next| next.at.floor == thief.floor && is_closer(next.at))
        };
        let coming = self.guards_near().into_iter().find(nears);
        if let Some(guard) = coming.filter(|_| self.it.member.pause == 0) {
            self.it.member.pause = STEPS_BETWEEN_WARNINGS;
            let side = compass(thief.tile, guard.position.at.tile);
            self.tell(&format!(" whistles: a guard is coming, from the {side}."));
        }
    }

    /// Runs to beside a spot, if the way there is short enough.
    fn dash(&mut self, to: Spot, reach: i32) -> bool {
        let way = self.turf.tiles.find_way_near(self.it.position.at, to, 1, Keys::None);
        let end = way.filter(|way| way.len() as i32 <= 2 * reach).and_then(|mut way| way.pop());
        end.map(|end| self.it.position.at = end).is_some()
    }

    /// Knocks a guard out for as long as the highest strength would. One who is chasing is chosen first.
    fn tackle(&mut self, reach: i32) -> Option<()> {
        let mut near = self.guards_near();
        near.sort_by_key(|guard| guard.alert() != Alert::Chasing);
        let entity = near.into_iter().find(|guard| self.dash(guard.position.at, reach))?.entity;
        let steps = self.content.stealth.thief.stun.at(Persona::HIGHEST_RANK) as u16;
        self.stakes.commands.trigger(KnockOut { entity, steps });
        Some(())
    }

    pub(super) fn unbolt(&mut self, reach: i32) -> Option<()> {
        let (tiles, mut near) = (self.turf.tiles, nearest_first(self.it.position.at, reach).into_iter());
        let door = near.find(|&at| tiles.is_locked(at) && tiles.is_door(at) && self.dash(at, reach))?;
        let unlock = move |world: &mut World| _ = world.resource_mut::<TileMap>().doors.unlocked.insert(door);
        self.stakes.commands.queue(unlock);
        Some(())
    }

    fn hang_rope(&mut self, reach: i32) -> Option<()> {
        let (Turf { tiles, economy, .. }, post) = (self.turf, self.it.position.at);
        let town = town(economy, city_at(economy, post)?)?;
        let near = nearest_first(post, reach).into_iter();
        let feet = near.filter(|it| it.floor == Floor::GROUND && town.building_at(it.tile).is_none());
        let walls: Vec<_> = (feet.flat_map(|foot| Dir::CARDINAL.map(|dir| (foot, foot.step(dir).step(dir)))))
            .filter(|(_, room)| town.building_at(room.tile).is_some_and(|it| it.outline.contains(room.tile)))
            .collect();
        let upstairs = walls.iter().map(|&(foot, room)| Rope { foot, head: room.up() });
        let mut ropes = upstairs.chain(walls.iter().map(|&(foot, head)| Rope { foot, head }));
        let rope = ropes.find(|rope| {
            tiles.is_open(rope.foot) && tiles.is_open(rope.head) && tiles.passage(rope.head).is_none()
        })?;
        self.stakes.crew.ropes.push(rope);
        Some(())
    }
}

fn nearest_first(at: Spot, reach: i32) -> Vec<Spot> {
    let mut spots: Vec<_> = Area::around(at.tile, reach).iter().map(|tile| tile.on(at.floor)).collect();
    spots.sort_by_key(|spot| (spot.tile.distance(at.tile) * 16.0) as i32);
    spots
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
        Offer::new(label, "It makes no sound.", near, CharacterAction::Scheme(Scheme::ClimbRope))
    }));
}

pub(super) fn climb_rope(world: &mut World, here: Spot) -> Result<(), Refusal> {
    let (_, far) = rope_at(world, here).ok_or(Refusal::NothingThere)?;
    put(world, far);
    spend_steps(world, PACE);
    Ok(())
}
