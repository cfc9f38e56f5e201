//! The townsfolk as the camera sees them: drawn from their rounds, as a pure function of the moment.

mod shortlist;

use burgage_actors::Taken;
use burgage_grid::Vec2;

pub use self::shortlist::{Glance, Shortlist};
use crate::{
    nearby::townsfolk,
    people::{Agenda, Community, Day, Person, PersonId, Posture, Register, Tick},
    prelude::*,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Walker<Who = PersonId> {
    pub figure: Figure<Who>,
    /// On the way from the figure's tile to the next.
    pub point: Vec2,
    pub is_moving: bool,
    /// Whether they stand at their work.
    pub is_working: bool,
}

/// One place that somebody goes to in a day.
#[derive(Clone, Debug, PartialEq)]
pub struct Engagement {
    /// When they get there.
    pub second_of_day: u32,
    pub doing: Doing,
    pub building: Option<BuildingId>,
    pub at: Tile,
}

/// Somebody's day, and how far they have come in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Whereabouts {
    pub walker: Walker,
    pub day: Vec<Engagement>,
    /// The engagement that they are at, or on the way to.
    pub current: usize,
    pub has_arrived: bool,
    pub is_out_cold: bool,
    /// The building whose roof they are under, if they keep to their round.
    pub within: Option<BuildingId>,
}

/// One day of one city's people. A camera that hurries through the turns can keep it for a while.
#[derive(Clone)]
pub struct Rounds(Arc<Day>);

/// Rounds that may not have been planned yet. That takes too long for a frame, and can be done on any thread.
pub struct Unplanned(Arc<Agenda>);

impl Unplanned {
    /// For the day that holds a moment, which is given in days. `None` where nobody lives.
    pub fn of(world: &World, community: Community, days: f64) -> Option<Self> {
        Register::of(world).agenda(community, tick(world, days).day).map(Self)
    }

    /// Whether [`plan`](Self::plan) has nothing left to do.
    pub fn is_ready(&self) -> bool {
        self.0.is_planned()
    }

    pub fn plan(&self) -> Option<Rounds> {
        self.0.day().map(Rounds)
    }
}

/// Planned here and now.
pub fn rounds(world: &World, community: impl Into<Community>, days: f64) -> Option<Rounds> {
    Unplanned::of(world, community.into(), days)?.plan()
}

/// Everybody in an area, on any floor, who is not an entity, and who is out of
/// doors or in a building that `is_opened`.
pub fn crowd(
    world: &World,
    community: impl Into<Community>,
    area: Area<Tile>,
    days: f64,
    is_opened: impl Fn(BuildingId) -> bool,
) -> Vec<Walker> {
    let community = community.into();
    let is_in_view = Community::within(area, world).contains(&community);
    let rounds = is_in_view.then(|| rounds(world, community, days)).flatten();
    rounds.map_or_else(Vec::new, |rounds| rounds.crowd(world, area, days, is_opened))
}

impl Rounds {
    /// As [`crowd`]. Only the hour of the moment counts.
    pub fn crowd(
        &self,
        world: &World,
        area: Area<Tile>,
        days: f64,
        is_opened: impl Fn(BuildingId) -> bool,
    ) -> Vec<Walker> {
        let (now, scope) = (tick(world, days), self.0.scope(area));
        let seen = |(number, _)| {
            let posture = self.0.seen(number, now.step, &scope, &is_opened)?;
            Some((number, [posture, self.0.posture(number, now.step + 1)]))
        };
        self.walkers(world, now, self.0.people().filter_map(seen))
    }

    /// Leaves out those who are entities.
    fn walkers(
        &self,
        world: &World,
        now: Tick,
        seen: impl Iterator<Item = (usize, [Posture; 2])>,
    ) -> Vec<Walker> {
        let (entities, taken) = (townsfolk(world), world.resource::<Taken>());
        let walkers = seen.map(|(number, postures)| self.walker(number, postures, now, taken));
        walkers
            .filter(|walker| entities.binary_search_by_key(&walker.figure.who, |it| *it.id).is_err())
            .collect()
    }

    /// As [`person`](crate::person), but from these rounds' roll, since making today's is too slow for a frame.
    pub fn person(&self, world: &World, id: PersonId) -> Option<Person> {
        self.0.person(world, id)
    }

    /// As [`stationed`](crate::stationed), but among these rounds. Only the hour of the moment counts.
    pub fn stationed(&self, world: &World, station: ThingId, days: f64) -> Option<Person> {
        self.person(world, self.0.stationed(world, station, tick(world, days).step)?)
    }

    /// For somebody who is an entity, it gives where they really are and not where their round has them.
    pub fn whereabouts(&self, world: &World, id: PersonId, days: f64) -> Option<Whereabouts> {
        let (day, now) = (&self.0, tick(world, days));
        let (number, simulated) = (day.find(id)?, townsfolk(world).into_iter().find(|it| *it.id == id));
        let (mut posture, mut moment) = (day.posture(number, now.step), now);
        if let Some(person) = simulated {
            (posture.at, posture.facing, moment.share) = (person.position.at, person.position.facing, 0.0);
        }
        let (step_seconds, current) = (step_seconds(world), day.visit_at(number, now.step));
        let engagement = |(step, doing, building, at): (i32, _, _, _)| {
            let second = ROUND_HOURS.0 as u32 * 3600 + step as u32 * step_seconds;
            Engagement { second_of_day: second % SECONDS_PER_DAY, doing, building, at }
        };
        Some(Whereabouts {
            walker: self.walker(
                number,
                [posture, day.posture(number, now.step + 1)],
                moment,
                world.resource(),
            ),
            day: day.engagements(number).map(engagement).collect(),
            current,
            has_arrived: day.engagements(number).nth(current).is_some_and(|(step, ..)| step <= now.step),
            is_out_cold: simulated.is_some_and(|it| it.person.is_out_cold()),
            within: posture.within,
        })
    }

    /// The postures are those of this step and the next.
    fn walker(&self, number: usize, [mut posture, next]: [Posture; 2], now: Tick, taken: &Taken) -> Walker {
        // Between two steps they face the way that they are going.
        let next = (now.share > BETWEEN).then_some(next);
        let next = next.filter(|next| next.at != posture.at && next.at.is_beside(posture.at));
        if let Some(next) = next {
            (posture.facing, posture.pose) =
                (posture.at.towards(next.at).unwrap_or(posture.facing), Pose::Standing);
        }
        let point = posture.at.tile.centre().lerp(next.unwrap_or(posture).at.tile.centre(), now.share);
        let is_working =
            matches!(posture.doing, Doing::Work | Doing::Unload) && !posture.is_walking && next.is_none();
        Walker {
            figure: self.0.figure(number, &posture, taken),
            point,
            is_moving: next.is_some(),
            is_working,
        }
    }
}

/// A moment this near to a step is that step.
const BETWEEN: f32 = 0.01;

fn step_seconds(world: &World) -> u32 {
    world.content().time.town_step_seconds.get()
}

fn tick(world: &World, days: f64) -> Tick {
    Tick::at(days, step_seconds(world))
}
