//! The sidekicks who have been hired, and those who wait to be.

use std::collections::{BTreeSet, VecDeque};

use bevy_ecs::query::QueryData;
use burgage_actors::Path;
use burgage_content::schema::{Knack, Payoff};

use super::{
    knacks::Rope,
    script::{Portrait, Script, Speaker, given_name, portrait},
};
use crate::{
    action::Assignment,
    character::{Character, position},
    guards::Watch,
    prelude::*,
    refusal::Hitch,
    sight::Lookout,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Crew {
    /// Everybody who has ever been hired.
    pub(super) met: BTreeSet<Id<Sidekick>>,
    /// The town that the character is in, and where those for hire stand in it.
    pub(super) town: Option<CityId>,
    pub(super) recruits: Vec<(Id<Sidekick>, Spot)>,
    pub(super) ropes: Vec<Rope>,
}

/// A sidekick who has been hired.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(super) who: Id<Sidekick>,

    pub(super) doing: Doing,
    /// What is left of their part in the plan.
    pub(super) orders: VecDeque<Assignment>,
    /// Whether the signal for the first of those has been given.
    pub(super) is_cued: bool,

    /// Steps until they next look for a way, or give a warning.
    pub(super) pause: u16,
    /// For how many steps on end a guard has had them in view.
    pub(super) exposed: u8,
    /// How often they have used their knack since they last rested.
    pub(super) spent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Doing {
    /// With the character, or waiting for them outside.
    Following,
    Heading,
    Waiting,
    Watching,
    /// For so many more steps.
    Performing(u16),
    /// Out of guarded ground until an alarm is over.
    Withdrawing,
    Fleeing,
    Jailed {
        city: CityId,
        until: u32,
    },
}

impl Member {
    pub(super) fn is_jailed(&self) -> bool {
        matches!(self.doing, Doing::Jailed { .. })
    }
}

/// A member's components, to spawn and to save.
#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MemberRecord {
    member: Member,
    position: Position,
    path: Path,
}

impl MemberRecord {
    pub(super) fn new(who: Id<Sidekick>, at: Spot) -> Self {
        let member = Member {
            who,
            doing: Doing::Following,
            orders: VecDeque::new(),
            is_cued: false,
            pause: 0,
            exposed: 0,
            spent: 0,
        };
        Self { member, position: Position { at, facing: Dir::South }, path: Path::default() }
    }

    pub(crate) fn read_all(world: &World) -> Vec<Self> {
        let record = |it: MemberView| Self {
            member: it.member.clone(),
            position: *it.position,
            path: it.path.clone(),
        };
        members(world).into_iter().map(record).collect()
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct MemberMut {
    pub(super) entity: Entity,
    pub(super) member: &'static mut Member,
    pub(super) position: &'static mut Position,
    pub(super) path: &'static mut Path,
}

pub(super) type MemberView<'w> = MemberMutReadOnlyItem<'w, 'static>;

impl MemberMutItem<'_, '_> {
    pub(super) fn begin(&mut self, doing: Doing) {
        (self.member.doing, self.member.pause) = (doing, 0);
        self.path.0.clear();
    }

    /// Goes on to the first order that is left, or back to the character.
    pub(super) fn resume(&mut self) {
        self.begin(if self.member.orders.is_empty() { Doing::Following } else { Doing::Heading });
    }

    pub(super) fn drop_orders(&mut self) {
        self.member.orders.clear();
        self.member.is_cued = false;
        if !self.member.is_jailed() {
            self.resume();
        }
    }
}

/// In the order of the content.
pub(super) fn members(world: &World) -> Vec<MemberView<'_>> {
    let mut all = each::<MemberMutReadOnly>(world);
    all.sort_unstable_by_key(|it| it.member.who);
    all
}

/// Those who are not in the cells.
pub(super) fn at_liberty(world: &World) -> Vec<Id<Sidekick>> {
    members(world).iter().filter(|it| !it.member.is_jailed()).map(|it| it.member.who).collect()
}

/// The name of a sidekick at liberty who has a knack.
pub(crate) fn with_knack(world: &World, knack: Knack) -> Option<String> {
    at_liberty(world)
        .into_iter()
        .find(|&who| world.content().sidekicks[who].knack == knack)
        .map(|who| given_name(world, who))
}

/// A sidekick's cut in percent, after all that lowers it.
pub(super) fn cut_of(world: &World, who: Id<Sidekick>) -> u8 {
    let loyalty = world.get_resource::<Character>().map_or(0, |it| it.perk(Perk::Loyalty, world.content()));
    (i32::from(Terms::of(world.resource(), who, world.content()).cut) - loyalty).max(0) as u8
}

pub(super) fn member(world: &World, who: Id<Sidekick>) -> Result<MemberView<'_>, Hitch> {
    let found = members(world).into_iter().find(|it| it.member.who == who);
    found.ok_or_else(|| Hitch::NotInCrew(given_name(world, who)))
}

pub(super) fn each_member(world: &mut World, change: impl FnMut(MemberMutItem)) {
    world.query::<MemberMut>().iter_mut(world).for_each(change);
}

/// The job is over.
pub(super) fn stand_down(world: &mut World) {
    world.resource_mut::<Crew>().ropes.clear();
    each_member(world, |mut it| {
        it.drop_orders();
        it.member.spent = 0;
    });
}

impl Crew {
    pub(crate) fn cities(&self, members: &[MemberRecord]) -> impl Iterator<Item = CityId> {
        let jail = |it: &MemberRecord| {
            if let Doing::Jailed { city, .. } = it.member.doing { Some(city) } else { None }
        };
        members.iter().filter_map(jail).chain(self.town)
    }

    pub(crate) fn spots(&self, members: &[MemberRecord]) -> impl Iterator<Item = Spot> {
        let members = members.iter().flat_map(|it| {
            let posts = it.member.orders.iter().map(|order| order.post);
            posts.chain(it.path.0.iter().copied()).chain([it.position.at])
        });
        let ropes = self.ropes.iter().flat_map(|rope| [rope.foot, rope.head]);
        members.chain(ropes).chain(self.recruits.iter().map(|&(_, at)| at))
    }
}

/// Sets each member's pose, and whether the character shares their sight, by what they are doing.
pub(crate) fn pose_crew(
    economy: Economy,
    watch: Res<Watch>,
    mut members: Query<(Entity, &Member, &Position, &mut Pose, Has<Lookout>)>,
    mut commands: Commands,
) {
    for (entity, member, position, mut pose, is_lookout) in &mut members {
        *pose = match member.doing {
            Doing::Performing(_) => Pose::Lying,
            Doing::Fleeing => Pose::Standing,
            Doing::Waiting | Doing::Watching => Pose::Crouching,
            _ if watch.post_at(position.at, &economy).is_some() => Pose::Crouching,
            _ => Pose::Standing,
        };
        match (member.doing == Doing::Watching, is_lookout) {
            (true, false) => _ = commands.entity(entity).insert(Lookout),
            (false, true) => _ = commands.entity(entity).remove::<Lookout>(),
            _ => {}
        }
    }
}

/// A sidekick's cut, reach and uses of their knack, with the rewards of their finished threads.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) cut: u8,
    pub(super) reach: i32,
    pub(super) uses: u8,
}

impl Terms {
    pub(super) fn of(script: &Script, who: Id<Sidekick>, content: &Content) -> Self {
        let sidekick = &content.sidekicks[who];
        let first = Self { cut: sidekick.cut, reach: sidekick.reach.into(), uses: 1 };
        script.payoffs(who, content).fold(first, |terms, payoff| match payoff {
            Payoff::Mastery => Self { reach: first.reach * 3 / 2, uses: 2, ..terms },
            Payoff::Discount(points) => Self { cut: terms.cut.saturating_sub(points), ..terms },
        })
    }
}

pub(crate) fn sidekick_figures(world: &World) -> impl Iterator<Item = Figure<Id<Sidekick>>> {
    let mut hired = each::<(&Member, &Position, &Pose)>(world);
    hired.sort_unstable_by_key(|(member, ..)| member.who);
    hired.retain(|(member, ..)| !member.is_jailed());
    let hired = hired.into_iter().map(|(it, &position, &pose)| (it.who, position, pose));
    let recruits = world.resource::<Crew>().recruits.iter().map(|&(who, at)| {
        let facing = position(world).ok().and_then(|here| at.towards(here)).unwrap_or(Dir::South);
        (who, Position { at, facing }, Pose::Standing)
    });
    hired.chain(recruits).map(|(who, position, pose)| {
        let Portrait { dress, look, .. } = portrait(world, Speaker::Sidekick(who));
        Figure { look, ..Figure::new(who, position, pose, dress) }
    })
}
