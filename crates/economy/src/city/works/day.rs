//! A day on every building site: the work, how it shows on the ground, and whether it is news.

use super::{Payer, Project, Work, Works};
use crate::{
    city::{Buildings, City, Coffers, Deserted, Estates, Market, People, Today},
    ledger::Ledger,
    parallel,
    prelude::*,
};

/// The percent of the streets that one work paves.
const PAVING_STEP: u8 = 25;
/// A building that takes this much labour is worth a line in the chronicle.
const LANDMARK: u32 = 900;

pub(crate) fn build(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut history: ResMut<History>,
    mut cities: Query<
        (&City, &mut Works, &mut People, &mut Market, &mut Coffers, &mut Estates, &mut Buildings),
        Without<Deserted>,
    >,
) {
    let (content, turn) = (today.content(), today.turn());
    let news = parallel::each_city(&mut cities, &mut ledger, content, |city, ledger| {
        let (city, mut works, mut people, mut market, mut coffers, mut estates, mut buildings) = city;
        let mut news = Vec::new();
        let hands = (people.workforce(content) * content.economy.works.builders.get()).ceil() as u32;
        people.builders = 0;
        let Works { sites, paved, .. } = &mut *works;
        sites.retain_mut(|work| {
            let before = work.percent(content);
            work.advance(hands - people.builders, &mut market, &mut coffers, &mut estates, ledger, content);
            people.builders += work.builders;
            let percent = work.percent(content);
            // Paving goes through every street, so it is shown only when the town's share moves.
            let grain = if work.project == Project::Paving { 100 / PAVING_STEP } else { 1 };
            if percent / grain != before / grain {
                show(work.project, percent, paved, &mut buildings, turn);
            }
            if percent == 100 {
                let kind = as_event(work, &people, &estates, &buildings.town, content);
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
        Project::Building(_, id) if percent == 100 => buildings.alter().set_progress(id, percent, turn),
        Project::Building(_, id) => buildings.touch().set_progress(id, percent, turn),
        Project::Wall(_) => buildings.touch().set_wall_progress(percent, turn),
        Project::Paving => {
            let now = paved.saturating_add(percent / (100 / PAVING_STEP)).min(100);
            buildings.touch().set_paving(now, turn);
            if percent == 100 {
                *paved = now;
            }
        }
    }
}

/// A finished wall or compound is an event, and so is the first of each kind of great building.
fn as_event(
    work: &Work,
    people: &People,
    estates: &Estates,
    town: &Town,
    content: &Content,
) -> Option<EventKind> {
    match (work.project, work.payer) {
        (Project::Building(kind, building), Payer::Owner(family)) => {
            Some(EventKind::Compound { building, kind, owner: estates.0.get(usize::from(family))?.name() })
        }
        (Project::Wall(length), _) => Some(EventKind::Walls { length, people: people.count }),
        (Project::Building(kind, building), _) if work.project.bill(content).labour() >= LANDMARK => {
            let alike = town.buildings().filter(|other| other.kind == kind && other.is_finished());
            (alike.count() == 1).then_some(EventKind::Landmark { building, kind, people: people.count })
        }
        _ => None,
    }
}
