//! The townsfolk near the player, who are entities, and what can be done to them.

mod walking;

use bevy_ecs::query::QueryData;
use burgage_actors::{Detain, KnockOut, Path, Position, each};

use crate::{
    people::{Community, PersonId, Posture, Register, Tick, meet},
    prelude::*,
};

pub(crate) use self::walking::walking_systems;

/// Where the townsfolk's last step left off.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastStep {
    /// The step of the day, and where the player was.
    step: i32,
    around: Option<Spot>,
    /// Doors that townsfolk have opened, and will shut behind them.
    pub held_open: BTreeSet<Spot>,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Townsperson {
    doing: Doing,
    has_moved: bool,
    /// The steps that they are behind their round.
    lag: u16,
    /// Whether they stood back for somebody in the last step.
    has_waited: bool,
    upset: Option<Upset>,
}

/// What keeps somebody from their round, for so many steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Upset {
    Detained(u16),
    OutCold(u16),
}

impl Townsperson {
    pub fn is_walking(&self) -> bool {
        self.has_moved
    }

    pub fn is_detained(&self) -> bool {
        matches!(self.upset, Some(Upset::Detained(_)))
    }

    pub fn is_out_cold(&self) -> bool {
        matches!(self.upset, Some(Upset::OutCold(_)))
    }
}

/// A townsperson's components, to spawn and to save. Their path is one that leads back to their round.
#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TownspersonRecord {
    pub id: PersonId,
    pub position: Position,
    pose: Pose,
    pub path: Path,
    person: Townsperson,
}

impl TownspersonRecord {
    fn new(id: PersonId, Posture { at, facing, doing, pose, is_walking, .. }: Posture) -> Self {
        let person = Townsperson { doing, has_moved: is_walking, lag: 0, has_waited: false, upset: None };
        Self { id, position: Position { at, facing }, pose, path: Path::default(), person }
    }
}

#[derive(QueryData)]
#[query_data(derive(Clone, Copy))]
pub struct TownspersonRef {
    pub entity: Entity,
    pub id: &'static PersonId,
    pub position: &'static Position,
    pub pose: &'static Pose,
    path: &'static Path,
    pub person: &'static Townsperson,
}

impl TownspersonRefItem<'_, '_> {
    /// Whether they are awake and on a spot's floor within a reach, whatever walls are between.
    pub fn is_near(&self, spot: Spot, reach: i32) -> bool {
        self.position.at.floor == spot.floor
            && self.position.at.steps_to(spot) <= reach
            && self.pose.is_awake()
    }

    pub fn record(&self) -> TownspersonRecord {
        TownspersonRecord {
            id: *self.id,
            position: *self.position,
            pose: *self.pose,
            path: self.path.clone(),
            person: self.person.clone(),
        }
    }
}

/// In order of id. They are all of one city.
pub fn townsfolk(world: &World) -> Vec<TownspersonRefItem<'_, 'static>> {
    let mut all = each::<TownspersonRef>(world);
    all.sort_unstable_by_key(|it| *it.id);
    all
}

/// Wakes them, unless they are out cold.
pub(crate) fn detain_townsperson(
    detain: On<Detain>,
    mut people: Query<(&mut Townsperson, &mut Position, &mut Pose)>,
) {
    if let Ok((mut person, mut position, mut pose)) = people.get_mut(detain.entity)
        && !person.is_out_cold()
    {
        person.upset = Some(Upset::Detained(detain.steps));
        position.face(detain.towards);
        *pose = if pose.is_awake() { *pose } else { Pose::Standing };
    }
}

pub(crate) fn knock_out_townsperson(
    blow: On<KnockOut>,
    mut people: Query<(&PersonId, &mut Townsperson, &mut Pose, &mut Path)>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    if let Ok((&id, mut person, mut pose, mut path)) = people.get_mut(blow.entity)
        && !person.is_out_cold()
    {
        *pose = if pose.is_awake() { Pose::Lying } else { *pose };
        (person.upset, person.has_moved) = (Some(Upset::OutCold(blow.steps)), false);
        path.0.clear();
        let turn = clock.turn();
        commands.queue(move |world: &mut World| {
            meet(world, id).into_iter().for_each(|known| known.struck = Some(turn))
        });
    }
}

pub fn townsfolk_figures(world: &World) -> Vec<Figure<PersonId>> {
    let (all, step) = (townsfolk(world), world.resource::<LastStep>().step);
    let day = all
        .first()
        .and_then(|first| Register::of(world).day(Community::of(*first.id, world), Tick::now(world).day));
    let figure = |it: &TownspersonRefItem| {
        let (day, number) = (day.as_ref()?, day.as_ref()?.find(*it.id)?);
        let posture = day.posture(number, step.saturating_sub(it.person.lag.into()));
        let (Position { at, facing }, pose) = (*it.position, *it.pose);
        Some(day.figure(number, &Posture { at, facing, pose, ..posture }, world.resource()))
    };
    all.iter().filter_map(figure).collect()
}
