//! The prowlers of the character's level: their state, and the order of their step.

mod moving;
mod senses;
mod vigilance;
mod warnings;

use std::collections::BTreeSet;

use bevy_ecs::query::QueryData;
use burgage_actors::{Ears, KnockOut};
use burgage_content::schema::{Habit, Prowler, Trap};

use self::moving::plan_round;
use super::{Delve, Hazards, wounds::most_wounds};
use crate::{character::Thief, prelude::*, sight::Sight};

pub(super) use self::senses::Quarry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vigilance {
    Asleep,
    Calm,
    /// It has heard or glimpsed something, and goes to look.
    Wary,
    Chasing,
    /// A trap, a blow or a drug has stopped it.
    Stunned,
}

/// Counts the prowlers of one level.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProwlerId(u16);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prowling {
    pub(super) kind: Id<Prowler>,
    pub(super) vigilance: Vigilance,
    /// Whether it saw the character in the last step, and whether they can hear it.
    pub(super) has_seen: bool,
    pub(super) is_heard: bool,
    /// The places that it goes to in turn while calm, the next one first.
    pub(super) round: Vec<Spot>,
    /// Where it last saw or heard something.
    trail: Spot,
    patience: u8,
    /// The steps until it does anything again.
    pub(super) rest: u16,
    /// What it has earned towards its next move.
    stride: u8,
}

/// What all the prowlers of a level share during one step.
struct Hunt<'a> {
    content: &'a Content,
    quarry: Quarry,
    /// Those that are set.
    traps: Vec<(Spot, &'a Trap)>,
    /// The spots on which a prowler stands.
    taken: BTreeSet<Spot>,
}

/// What comes of a prowler's step.
enum Upshot<'a> {
    Noticed,
    Stirred,
    GaveUp,
    Struck,
    Trapped(&'a Trap),
}

impl Prowling {
    pub(crate) fn is_chasing(&self) -> bool {
        self.vigilance == Vigilance::Chasing
    }

    fn pose(&self) -> Pose {
        let is_down = matches!(self.vigilance, Vigilance::Asleep | Vigilance::Stunned);
        if is_down { Pose::Lying } else { Pose::Standing }
    }
}

/// A prowler as it is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ProwlerRecord {
    pub(crate) prowling: Prowling,
    pub(crate) position: Position,
}

impl ProwlerRecord {
    pub(crate) fn new(tiles: &TileMap, kind: Id<Prowler>, home: Spot, shunned: &[Spot]) -> Self {
        let rules = &tiles.content().prowlers[kind];
        let prowling = Prowling {
            kind,
            vigilance: if rules.habit == Habit::Sleeps { Vigilance::Asleep } else { Vigilance::Calm },
            has_seen: false,
            is_heard: false,
            round: plan_round(tiles, rules, home, shunned),
            trail: home,
            patience: 0,
            rest: 0,
            stride: 0,
        };
        let facing = Seed::default().at(home.tile).pick(Dir::ALL);
        Self { prowling, position: Position { at: home, facing } }
    }

    pub(crate) fn read_all(world: &World) -> Vec<Self> {
        let all = prowlers(world).into_iter();
        all.map(|(_, prowling, &position)| Self { prowling: prowling.clone(), position }).collect()
    }

    pub(crate) fn spawn_all(records: Vec<Self>, content: &Content, commands: &mut Commands) {
        for (Self { prowling, position }, id) in records.into_iter().zip(0..=u16::MAX) {
            let keenness = f32::from(content.prowlers[prowling.kind].hearing) / 100.0;
            let ears = Ears { keenness };
            commands.spawn((ProwlerId(id), prowling.pose(), prowling, position, ears));
        }
    }

    /// Everywhere that it is or is bound for.
    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.prowling.round.iter().copied().chain([self.position.at, self.prowling.trail])
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct ProwlerMut {
    id: &'static ProwlerId,
    ears: &'static Ears,
    mind: &'static mut Prowling,
    position: &'static mut Position,
    pose: &'static mut Pose,
}

/// In order of id.
pub(super) fn prowlers(world: &World) -> Vec<(&ProwlerId, &Prowling, &Position)> {
    let mut all = each::<(&ProwlerId, &Prowling, &Position)>(world);
    all.sort_unstable_by_key(|&(id, ..)| id);
    all
}

/// The prowlers of the character's level, each in its home.
pub(super) fn inhabitants(delve: &Delve, tiles: &TileMap) -> Vec<ProwlerRecord> {
    let kind_of =
        |detail| tiles.content().prowlers.iter().find(|(_, kind)| kind.detail == detail).map(|(id, _)| id);
    let shunned: Vec<_> = delve.traps(tiles.content()).map(|(at, _)| at).collect();
    let record = |(home, detail)| Some(ProwlerRecord::new(tiles, kind_of(detail)?, home, &shunned));
    delve.details().filter_map(record).collect()
}

pub(super) fn prowl(
    catalog: Res<Catalog>,
    sight: Res<Sight>,
    mut prowlers: Query<ProwlerMut>,
    mut thief: ResMut<Thief>,
    mut hazards: Hazards,
) {
    let (Some(delve), content) = (hazards.delve(), &*catalog.0) else { return };
    let mut prowlers = Vec::from_iter(&mut prowlers);
    prowlers.sort_unstable_by_key(|it| *it.id);
    let traps = delve.traps(content).filter(|(at, _)| !hazards.dangers.spent.contains(at)).collect();
    let taken = prowlers.iter().map(|it| it.position.at).collect();
    let mut hunt = Hunt { content, quarry: Quarry::of(delve.at, &thief), traps, taken };
    for mut prowler in prowlers {
        let upshots =
            [prowler.heed(&hazards.tiles, &hazards.noises, &hunt), prowler.go(&mut hazards.tiles, &mut hunt)];
        *prowler.pose = prowler.mind.pose();
        prowler.betray_itself(&sight, &mut hazards, content);
        for upshot in upshots.into_iter().flatten() {
            // Otherwise the player would flee at half speed.
            thief.is_sneaking &= !matches!(upshot, Upshot::Noticed);
            prowler.report(upshot, &mut hazards, content);
        }
    }
}

pub(super) fn catch_resting(prowlers: Query<&Prowling>, mut hazards: Hazards) {
    if prowlers.iter().any(|it| it.vigilance == Vigilance::Chasing) {
        hazards.notices.tell("You stand still for too long, and what hunts you finds you.");
        hazards.hurt(most_wounds(&hazards.character, &hazards.catalog.0));
    }
}

/// Those on their feet or asleep within so many tiles, in order of id.
pub(crate) fn prowlers_near(world: &World, here: Spot, reach: i32) -> Vec<(Entity, Spot, Id<Prowler>)> {
    let mut all = each::<(&ProwlerId, Entity, &Prowling, &Position)>(world);
    all.retain(|(.., it, position)| {
        it.vigilance != Vigilance::Stunned
            && position.at.floor == here.floor
            && position.at.steps_to(here) <= reach
    });
    all.sort_unstable_by_key(|&(id, ..)| id);
    all.into_iter().map(|(_, entity, it, position)| (entity, position.at, it.kind)).collect()
}

/// With whether it is stunned.
pub(crate) fn prowler_at(world: &World, at: Spot) -> Option<(Entity, bool)> {
    let found =
        each::<(Entity, &Prowling, &Position)>(world).into_iter().find(|(.., position)| position.at == at);
    found.map(|(entity, it, _)| (entity, it.vigilance == Vigilance::Stunned))
}

pub(crate) fn is_hunted_below(world: &World) -> bool {
    prowlers(world).iter().any(|(_, it, _)| it.is_chasing())
}

pub(crate) fn knock_out_prowler(blow: On<KnockOut>, mut prowlers: Query<(&mut Prowling, &mut Pose)>) {
    if let Ok((mut it, mut pose)) = prowlers.get_mut(blow.entity) {
        (it.vigilance, it.rest, it.stride, it.has_seen) = (Vigilance::Stunned, blow.steps, 0, false);
        *pose = it.pose();
    }
}

pub(crate) fn prowler_figures(world: &World) -> impl Iterator<Item = Figure<(Floor, ProwlerId)>> {
    prowlers(world).into_iter().map(|(&id, prowler, &position)| {
        let dress = Dress::Creature(world.content().prowlers[prowler.kind].detail);
        Figure::new((position.at.floor, id), position, prowler.pose(), dress)
    })
}
