//! A guard as an entity, and what he has in mind.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::{
    entity_disabling::Disabled,
    query::{QueryData, ReleaseStateQueryData},
};
use burgage_actors::{Ears, Lantern};

use crate::prelude::*;

/// The steps that a walking guard takes to cross a tile. A sneaking thief takes as many.
pub(crate) const PACE: u32 = 2;

/// The suspicion at which a guard has made the thief out.
pub(crate) const CERTAIN: u8 = 100;

/// Holds until the guards are next posted.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GuardId(pub u16);

/// One who is off duty is [`Disabled`].
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Ears)]
pub(crate) struct Guard {
    /// None for the night watch and the sentries.
    pub(crate) post: Option<PlaceId>,

    /// A loop that is never empty, and where in it he is or will take it up again.
    pub(super) round: Vec<Position>,
    pub(super) beat: usize,
    pub(crate) task: Task,
    /// His moves for that task, when he is off his round.
    pub(super) plan: VecDeque<Position>,
    pub(crate) suspicion: u8,
    /// The lock that the key on his belt fits.
    pub(crate) key: Option<Spot>,
    #[serde(default)]
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Guard,
    /// He leaves the vault only for a thief whom he has made out, and only a cosh fells him.
    Captain,
    /// It smells whoever is near, hidden or not, and sees nothing.
    Dog,
    /// He stands at a town's gate, by day too.
    Sentry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Task {
    Round,
    Return,
    Talk,
    /// He stands and looks towards a spot, before he goes to it.
    Stare(Spot),
    Inspect(Spot),
    Relight(Spot),
    Shut(Spot),
    /// He wakes the guard who lies there.
    Rouse(Spot),
    /// He tries one hiding place of all those in the house.
    Sweep(Spot),
    Search {
        around: Spot,
        goal: Spot,
        steps: u16,
    },
    Chase {
        last: Spot,
        scent: u16,
    },
    Stunned {
        steps: u16,
        is_down: bool,
    },
}

impl Task {
    /// Where it takes him, if it takes him off his round.
    pub(super) fn goal(self) -> Option<Spot> {
        use Task::*;
        match self {
            Round | Return | Talk | Stunned { .. } => None,
            Stare(at) | Inspect(at) | Relight(at) | Shut(at) | Rouse(at) | Sweep(at) => Some(at),
            Search { goal, .. } | Chase { last: goal, .. } => Some(goal),
        }
    }
}

/// How far a guard's attention has been roused. It also decides whether he bars the way, can be distracted, and counts
/// as an alarm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alert {
    Stunned,
    Calm,
    Suspicious,
    Investigating,
    Searching,
    Chasing,
}

impl Guard {
    pub(crate) fn alert(&self) -> Alert {
        match self.task {
            Task::Round | Task::Return | Task::Talk | Task::Relight(_) => Alert::Calm,
            Task::Stare(_) => Alert::Suspicious,
            Task::Inspect(_) | Task::Shut(_) => Alert::Investigating,
            Task::Search { .. } | Task::Rouse(_) | Task::Sweep(_) => Alert::Searching,
            Task::Chase { .. } => Alert::Chasing,
            Task::Stunned { .. } => Alert::Stunned,
        }
    }

    /// Whether he is of the night watch.
    pub(super) fn is_watchman(&self) -> bool {
        self.post.is_none() && self.role == Role::Guard
    }

    /// Whether he can see and hear.
    pub(crate) fn is_watching(&self) -> bool {
        self.alert() != Alert::Stunned
    }

    pub(crate) fn can_be_detained(&self) -> bool {
        matches!(self.alert(), Alert::Calm | Alert::Investigating)
    }

    pub(super) fn pose(&self) -> Pose {
        match self.task {
            Task::Stunned { is_down: true, .. } => Pose::Lying,
            Task::Stunned { .. } => Pose::Crouching,
            _ => Pose::Standing,
        }
    }

    /// Puts him on one beat of his round, with nothing else in mind, and says where that is.
    pub(super) fn take_up(&mut self, beat: usize) -> Position {
        (self.beat, self.task) = (beat % self.round.len(), Task::Round);
        self.plan.clear();
        self.round[self.beat]
    }

    pub(crate) fn is_down(&self) -> bool {
        matches!(self.task, Task::Stunned { is_down: true, .. })
    }

    /// His coming moves, for as far as he knows them himself.
    pub(crate) fn intentions(&self) -> impl Iterator<Item = Position> {
        let takes_up_round = matches!(self.task, Task::Round | Task::Return);
        let round =
            self.round.iter().cycle().skip(self.beat + 1).take(if takes_up_round { usize::MAX } else { 0 });
        self.plan.iter().chain(round).copied()
    }
}

/// A guard as he is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GuardRecord {
    pub(super) guard: Guard,
    pub(super) position: Position,
    pub(super) is_on_duty: bool,
}

impl GuardRecord {
    /// None if he has no round to walk.
    pub(super) fn new(
        post: Option<PlaceId>,
        role: Role,
        round: Vec<Position>,
        key: Option<Spot>,
    ) -> Option<Self> {
        let position = *round.first()?;
        let guard =
            Guard { post, round, beat: 0, task: Task::Round, plan: VecDeque::new(), suspicion: 0, key, role };
        Some(Self { is_on_duty: !guard.is_watchman(), guard, position })
    }

    /// Those on duty and off, in order of id.
    pub(crate) fn read_all(world: &World) -> Vec<Self> {
        Self::in_order(each::<(&GuardId, &Guard, &Position, Has<Disabled>)>(world))
    }

    pub(super) fn in_order<'a>(
        guards: impl IntoIterator<Item = (&'a GuardId, &'a Guard, &'a Position, bool)>,
    ) -> Vec<Self> {
        let mut records = BTreeMap::new();
        for (id, guard, &position, is_off_duty) in guards {
            records.insert(id, Self { guard: guard.clone(), position, is_on_duty: !is_off_duty });
        }
        records.into_values().collect()
    }

    pub(crate) fn spawn_all(records: Vec<Self>, commands: &mut Commands) {
        for (Self { guard, position, is_on_duty }, id) in records.into_iter().zip(0..=u16::MAX) {
            let is_a_man = guard.role != Role::Dog;
            commands
                .spawn((GuardId(id), guard.pose(), guard, position))
                .insert_if(Lantern, || is_a_man)
                .insert_if(Disabled, || !is_on_duty);
        }
    }

    /// Everywhere that he is or means to go.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        let Guard { round, plan, task, .. } = &self.guard;
        let searched = if let Task::Search { around, .. } = *task { Some(around) } else { None };
        round.iter().chain(plan).chain([&self.position]).map(|it| it.at).chain(task.goal()).chain(searched)
    }
}

#[derive(QueryData)]
#[query_data(derive(Clone, Copy))]
pub(crate) struct GuardRef {
    pub(crate) entity: Entity,
    pub(crate) id: &'static GuardId,
    pub(crate) position: &'static Position,
    pub(crate) guard: &'static Guard,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct GuardMut {
    pub(crate) entity: Entity,
    pub(super) id: &'static GuardId,
    pub(super) ears: &'static Ears,
    pub(crate) position: &'static mut Position,
    pub(super) pose: &'static mut Pose,
    pub(crate) guard: &'static mut Guard,
}

impl std::ops::Deref for GuardRefItem<'_, '_> {
    type Target = Guard;

    fn deref(&self) -> &Guard {
        self.guard
    }
}

/// The order in which entities are stored differs after a load, so guards always act in order of id.
pub(crate) fn by_id<'w, 's>(
    guards: impl IntoIterator<Item = GuardRefItem<'w, 's>>,
) -> Vec<GuardRefItem<'w, 'static>> {
    let mut guards: Vec<_> = guards.into_iter().map(GuardRef::release_state).collect();
    guards.sort_unstable_by_key(|guard| *guard.id);
    guards
}

/// In order of id.
pub(crate) fn on_duty(world: &World) -> Vec<GuardRefItem<'_, 'static>> {
    by_id(each::<GuardRef>(world))
}

/// Lets an action change each guard on duty.
pub(crate) fn each_guard(world: &mut World, mut change: impl FnMut(GuardMutItem, &TileMap)) {
    tile_map(world);
    world.resource_scope(|world, tiles: Mut<TileMap>| {
        world.query::<GuardMut>().iter_mut(world).for_each(|guard| change(guard, &tiles))
    });
}
