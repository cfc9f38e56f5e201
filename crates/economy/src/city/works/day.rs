//! A day on every building site: the work, how it shows on the ground, and whether it is news.

use super::{Means, Payer, Project, Work, Works};
use crate::{
    city::{Achievements, Buildings, Census, City, Coffers, Deserted, Estates, Market, People, Today},
    ledger::Ledger,
    parallel,
    prelude::*,
};

/// The percent of the streets that one work paves.
const PAVING_STEP: u8 = 25;
/// A building that takes this much labour is worth a line in the chronicle.
const LANDMARK: u32 = 900;
/// A great work leaves this many days of upkeep in the treasury.
const RESERVE_DAYS: f32 = 75.0;

pub(crate) fn build(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut history: ResMut<History>,
    mut cities: Query<
        (
            (&City, &Census),
            &mut Works,
            &mut People,
            &mut Market,
            &mut Coffers,
            &mut Estates,
            &mut Buildings,
            &mut Achievements,
        ),
        Without<Deserted>,
    >,
) {
    let (content, turn) = (today.content(), today.turn());
    let news = parallel::each_city(&mut cities, &mut ledger, content, |city, ledger| {
        let (
            (city, census),
            mut works,
            mut people,
            mut market,
            mut coffers,
            mut estates,
            mut buildings,
            mut achievements,
        ) = city;
        let mut news = Vec::new();
        let hands = (people.workforce(content) * content.economy.works.builders.get()).ceil() as u32;
        people.builders = 0;
        let Works { sites, paved, .. } = &mut *works;
        sites.retain_mut(|work| {
            let before = work.percent(content);
            let reserve = (census.upkeep * RESERVE_DAYS) as u64;
            let means = Means { hands: hands - people.builders, cranes: census.advantages.builders, reserve };
            work.advance(means, &mut market, &mut coffers, &mut estates, ledger, content);
            people.builders += work.builders;
            let percent = work.percent(content);
            // Paving goes through every street, so it is shown only when the town's share moves.
            let grain = if work.project == Project::Paving { 100 / PAVING_STEP } else { 1 };
            if percent / grain != before / grain {
                show(work.project, percent, paved, &mut buildings, turn);
            }
            if percent == 100 {
                achievements.great_works.extend(work.project.great_work().map(|work| (work, turn)));
                let kind = as_event(work, &people, &estates, &buildings.town, turn, content);
                news.extend(kind.map(|kind| (city.id, work.project.place(&buildings.town), kind)));
            }
            percent < 100
        });
        news
    });
    for (city, at, kind) in news.into_iter().flatten() {
        history.record(turn, city, at, kind);
    }
}

/// Puts a work's progress on the ground.
fn show(project: Project, percent: u8, paved: &mut u8, buildings: &mut Buildings, turn: u32) {
    match project {
        Project::Building(_, id) | Project::Great(_, Some(id)) if percent == 100 => {
            buildings.alter().set_progress(id, percent, turn);
        }
        Project::Building(_, id) | Project::Great(_, Some(id)) => {
            buildings.touch().set_progress(id, percent, turn)
        }
        Project::Wall(_) | Project::Great(_, None) => {
            if let Some(line) = project.line(&buildings.town) {
                buildings.alter().set_progress_of(line, percent, turn);
            }
        }
        Project::Paving => {
            let now = paved.saturating_add(percent / (100 / PAVING_STEP)).min(100);
            buildings.touch().set_paving(now, turn);
            if percent == 100 {
                *paved = now;
            }
        }
    }
}

/// A finished wall, great work or compound is an event, and so is the first of each kind of great building.
fn as_event(
    work: &Work,
    people: &People,
    estates: &Estates,
    town: &Town,
    turn: u32,
    content: &Content,
) -> Option<EventKind> {
    match (work.project, work.payer) {
        (Project::Building(kind, building), Payer::Owner(family)) => {
            Some(EventKind::Compound { building, kind, owner: estates.0.get(usize::from(family))?.name() })
        }
        (Project::Wall(length), _) => Some(EventKind::Walls {
            length,
            people: people.count,
            earlier: town.walls().filter(|&wall| town.progress_of(wall) == 100).count().saturating_sub(1)
                as u8,
        }),
        (Project::Great(id, _), _) => Some(EventKind::GreatWorkFinished {
            work: id,
            years: turn.saturating_sub(work.begun).div_ceil(DAYS_PER_YEAR),
        }),
        (Project::Building(kind, building), _) if work.project.bill(content).labour() >= LANDMARK => {
            let alike = town.roll().filter(|other| other.kind == kind && other.is_finished);
            (alike.count() == 1).then_some(EventKind::Landmark { building, kind, people: people.count })
        }
        _ => None,
    }
}
