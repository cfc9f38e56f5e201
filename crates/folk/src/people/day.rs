//! Where everybody in a city is at each step of one day, if nothing hinders them.
//!
//! The visits are timed by the streets alone. The walk through a building is fitted inside the visit, so no
//! building is furnished until somebody looks into it.

mod stay;

use burgage_actors::{Dress, Taken};
use burgage_content::schema::Detail;

use self::stay::Stay;
use super::{
    Agenda, Job, PersonId, Sex,
    household::Household,
    planning::Planner,
    premises::{Berth, Premises},
    roll::LazyRoll,
    streets::Streets,
    ways::{Node, Scope},
};
use crate::prelude::*;

/// The tiles by which somebody may be ahead of a tile a step. The few who hurry more are noticed late.
const HASTE: i32 = 4;

/// A time, counted in steps from the hour at which daily rounds begin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub day: i64,
    pub step: i32,
    /// How much of the next has passed.
    pub share: f32,
}

impl Tick {
    pub fn at(days: f64, step_seconds: u32) -> Self {
        // A whole second is never lost to rounding.
        let seconds = days * f64::from(SECONDS_PER_DAY) - f64::from(ROUND_HOURS.0) * 3600.0 + 0.01;
        let day = seconds.div_euclid(SECONDS_PER_DAY.into());
        let steps = seconds.rem_euclid(SECONDS_PER_DAY.into()) / f64::from(step_seconds);
        Self { day: day as i64, step: steps as i32, share: steps.fract() as f32 }
    }

    pub fn now(economy: &dyn ReadEconomy) -> Self {
        Self::at(economy.clock().days(), economy.content().time.town_step_seconds.get())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Venue {
    /// At the visit's gate, and perhaps going to and fro in the direction of an errand.
    Street {
        facing: Dir,
        errand: Option<Node>,
    },
    Inside(BuildingId, Berth),
}

pub(super) struct Visit {
    doing: Doing,
    venue: Venue,
    /// Where it is reached from the streets.
    gate: Node,
    /// The steps at which they come to the gate, and go from it.
    pub(super) arrive: i32,
    pub(super) leave: i32,
    /// From the last visit's gate to this one's.
    walk: OnceLock<Vec<Spot>>,
    stay: OnceLock<Stay>,
}

impl Visit {
    pub(super) fn new(doing: Doing, venue: Venue, gate: Node, arrive: i32) -> Self {
        Self { doing, venue, gate, arrive, leave: i32::MAX, walk: OnceLock::new(), stay: OnceLock::new() }
    }

    /// A walk is searched from the end that more walks share: work before an outing, and that before a home.
    pub(super) fn is_searched_from_its_start(from: Doing, to: Doing) -> bool {
        from == Doing::Work || matches!(to, Doing::Sleep | Doing::Home)
    }

    fn building(&self) -> Option<BuildingId> {
        if let Venue::Inside(building, _) = self.venue { Some(building) } else { None }
    }
}

/// Somebody at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posture {
    pub at: Spot,
    pub facing: Dir,
    pub doing: Doing,
    pub pose: Pose,
    pub is_walking: bool,
    /// With the detail that it is, if it belongs to a station.
    pub held: Option<(Id<Detail>, Option<ThingId>)>,
    /// The building whose roof they are under.
    pub within: Option<BuildingId>,
}

impl Posture {
    fn standing(at: Spot, facing: Dir, doing: Doing) -> Self {
        Self { at, facing, doing, pose: Pose::Standing, is_walking: false, held: None, within: None }
    }

    /// At one square of a walk, having come from another.
    fn walking(self, walk: &[Spot], from: i32, to: i32) -> Self {
        let [from, at] = [from, to].map(|index| walk[(index.max(0) as usize).min(walk.len() - 1)]);
        let facing = from.towards(at).unwrap_or(self.facing);
        Self { at, facing, pose: Pose::Standing, is_walking: true, ..self }
    }

    /// Whether it is in an area, and outdoors or under a lifted roof.
    pub(crate) fn is_seen(&self, area: Area<Tile>, is_opened: impl Fn(BuildingId) -> bool) -> bool {
        area.contains(self.at.tile) && self.within.is_none_or(is_opened)
    }

    pub(crate) fn holding(&self, taken: &Taken) -> Option<Id<Detail>> {
        self.held.filter(|(_, thing)| !thing.is_some_and(|thing| taken.contains(thing))).map(|held| held.0)
    }
}

/// What it takes to tell that somebody on a visit is out of sight. Every frame asks that of everybody, so
/// these are kept small and together.
struct Outline {
    arrive: i32,
    leave: i32,
    /// The building and its lot.
    premises: Option<(BuildingId, Area<Tile>)>,
    is_behind_a_door: bool,
}

impl Outline {
    fn of(visit: &Visit, town: &Town, streets: &Streets) -> Self {
        let (building, gate) =
            (visit.building().and_then(|id| town.building(id)), streets.ways.spot(visit.gate));
        let is_at_the_door = building.is_some_and(|it| it.footprint.get(gate.tile) == Some(Part::Door));
        Self {
            arrive: visit.arrive,
            leave: visit.leave,
            premises: building.map(|it| (it.id, it.footprint.area())),
            is_behind_a_door: is_at_the_door && visit.doing != Doing::Work,
        }
    }
}

pub struct Day {
    pub city: CityId,
    pub(super) roll: Arc<LazyRoll>,
    sources: Sources,
    tiles: Grid<Tile, Option<TownTile>>,
    streets: Streets,
    /// For each member of the roll, in order.
    visits: Vec<Vec<Visit>>,
    outlines: Vec<Vec<Outline>>,
    dresses: Vec<Dress>,
    buildings: BTreeMap<BuildingId, (Arc<Building>, OnceLock<Option<Premises>>)>,
}

impl Day {
    pub(super) fn plan(agenda: &Agenda) -> Option<Self> {
        let Agenda { roll, sources, buildings, .. } = agenda;
        if roll.members.is_empty() {
            return None;
        }
        let (town, content) = (&buildings.town, &*sources.content);
        let tiles = town.tiles(content, town.area_of(agenda.settlement));
        let mut streets = Streets::survey(town, agenda.settlement, &tiles, agenda.seed, content)?;
        let visits = Planner::new(agenda, &streets).plan();
        // Planning searches from every door, which fills tens of megabytes, and most days are seen only in part.
        streets.ways.forget();
        let outfit = |id: &str| Dress::Outfit(id.to_owned());
        let dresses = roll.members.iter().map(|member| match member.job {
            Job::Post(id, _) => town.building(id).map_or(Dress::Townsfolk, |it| Dress::Worker(it.kind)),
            Job::Builder(_) => Dress::Builder,
            Job::Child => outfit("child"),
            Job::Retired => outfit("elder"),
            Job::Owner => outfit("merchant"),
            _ if Household::of(member.id, agenda.seed).sex(member.id) == Sex::Female => outfit("townswoman"),
            _ => Dress::Townsfolk,
        });
        let outline = |visit: &Visit| Outline::of(visit, town, &streets);
        let outlines = visits.iter().map(|round| round.iter().map(outline).collect()).collect();
        let buildings =
            town.buildings_of(agenda.settlement).map(|it| (it.id, (it.clone(), OnceLock::new()))).collect();
        Some(Self {
            city: agenda.city,
            outlines,
            dresses: dresses.collect(),
            roll: roll.clone(),
            sources: sources.clone(),
            tiles,
            streets,
            visits,
            buildings,
        })
    }

    pub fn grounds(&self) -> Area<Tile> {
        self.tiles.area()
    }

    /// Each person's number on the roll, and their id.
    pub fn people(&self) -> impl ExactSizeIterator<Item = (usize, PersonId)> {
        self.roll.members.iter().map(|member| member.id).enumerate()
    }

    pub fn find(&self, id: PersonId) -> Option<usize> {
        self.roll.find(id)
    }

    /// The step at which somebody comes to each place, what for, and the building if it is one.
    pub fn engagements(&self, person: usize) -> impl Iterator<Item = (i32, Doing, Option<BuildingId>, Tile)> {
        let gate = |visit: &Visit| self.streets.ways.spot(visit.gate).tile;
        let visits = self.visits[person].iter();
        visits.map(move |visit| (visit.arrive, visit.doing, visit.building(), gate(visit)))
    }

    /// The visit that somebody is on, or on the way to.
    pub fn visit_at(&self, person: usize, step: i32) -> usize {
        self.outlines[person].iter().take_while(|visit| visit.leave < step).count()
    }

    pub(super) fn guest(&self, building: BuildingId, number: usize, step: i32) -> Option<PersonId> {
        let is_there = |&(person, _): &(usize, PersonId)| {
            let visit = &self.visits[person][self.visit_at(person, step)];
            matches!(visit.venue, Venue::Inside(at, berth) if (at, berth) == (building, Berth::Guest(number)))
                && visit.arrive <= step
        };
        self.people().find(is_there).map(|(_, id)| id)
    }

    pub(crate) fn figure(&self, person: usize, posture: &Posture, taken: &Taken) -> Figure<PersonId> {
        let (member, Posture { at, facing, pose, .. }) = (&self.roll.members[person], *posture);
        let (dress, holding) = (self.dresses[person].clone(), posture.holding(taken));
        Figure { who: member.id, at, facing, dress, look: member.look(), holding, pose }
    }

    pub(crate) fn scope(&self, area: Area<Tile>) -> Scope {
        self.streets.ways.scope(area)
    }

    /// As [`posture`](Self::posture), for somebody in an area who is outdoors or under a lifted roof.
    pub(crate) fn seen(
        &self,
        person: usize,
        step: i32,
        scope: &Scope,
        is_opened: impl Fn(BuildingId) -> bool,
    ) -> Option<Posture> {
        let area = scope.area;
        let visit = &self.outlines[person][self.visit_at(person, step)];
        if let Some((id, lot)) = visit.premises.filter(|_| visit.arrive < step && step < visit.leave)
            && (!lot.overlaps(area) || visit.is_behind_a_door && !is_opened(id))
        {
            return None;
        }
        (!self.is_walking_elsewhere(person, step, scope))
            .then(|| self.posture(person, step))
            .filter(|it| it.is_seen(area, is_opened))
    }

    pub fn posture(&self, person: usize, step: i32) -> Posture {
        let (visits, number) = (&self.visits[person], self.visit_at(person, step));
        let visit = &visits[number];
        if let Some(last) = number.checked_sub(1).map(|last| &visits[last]).filter(|_| step <= visit.arrive) {
            let walk = visit.walk.get_or_init(|| self.walk(person, last, visit));
            let along = step - last.leave;
            return Posture::standing(walk[0], Dir::South, visit.doing).walking(walk, along - 1, along);
        }
        let stay = visit.stay.get_or_init(|| self.stay(person, number));
        let posture = stay.at(step.max(0) - visit.arrive, visit.leave.saturating_sub(step));
        let is_under = |id: &BuildingId| {
            let building = &self.buildings[id].0;
            posture.at.floor != Floor::GROUND
                || building.has_roof() && building.footprint.get(posture.at.tile) == Some(Part::Room)
        };
        Posture { within: visit.building().filter(is_under), ..posture }
    }

    fn walk(&self, person: usize, from: &Visit, to: &Visit) -> Vec<Spot> {
        let (ways, seed) = (&self.streets.ways, self.roll.members[person].seed);
        let walk = match Visit::is_searched_from_its_start(from.doing, to.doing) {
            true => reversed(ways.walk(to.gate, from.gate, seed)),
            false => ways.walk(from.gate, to.gate, seed).collect(),
        };
        // Where its length was only estimated, they dawdle or hurry to keep their time.
        let steps = (to.arrive - from.leave).max(1) as usize;
        (0..=steps).map(|step| walk[(step * (walk.len() - 1) + steps / 2) / steps]).collect()
    }

    /// Whether somebody who is between two visits is too far from both to be in an area.
    fn is_walking_elsewhere(&self, person: usize, step: i32, scope: &Scope) -> bool {
        let (visits, number) = (&self.visits[person], self.visit_at(person, step));
        let (Some(last), next) = (number.checked_sub(1).map(|last| &visits[last]), &visits[number]) else {
            return false;
        };
        let is_far =
            |visit: &Visit, steps: i32| self.streets.ways.is_beyond(visit.gate, steps + HASTE, scope);
        step <= next.arrive && (is_far(last, step - last.leave + 1) || is_far(next, next.arrive - step + 1))
    }
}

fn reversed(walk: impl Iterator<Item = Spot>) -> Vec<Spot> {
    let mut walk: Vec<_> = walk.collect();
    walk.reverse();
    walk
}
