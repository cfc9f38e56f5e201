//! Inventions arise where conditions suit them, and travel with trade.

use crate::{
    city::{Achievements, Buildings, Census, Cities, City, CityRef, CityView, Learnt, LivingCities, Today},
    prelude::*,
};

/// An invention's `years` are for so many people, who have had so many years to think of it.
const INVENTORS: (f32, f32) = (1000.0, 20.0);

/// Gives what each town learns today. Each has its chance once a year.
pub(crate) fn invent(
    today: Today,
    index: Res<Cities>,
    cities: LivingCities<CityRef>,
    censuses: LivingCities<&Census>,
) -> Vec<(CityId, Learnt)> {
    let (content, mut news) = (today.content(), Vec::new());
    for view in cities.iter_many(&index.0).filter(|view| today.comes_round(view.city, DAYS_PER_YEAR)) {
        let view = view.view();
        for (invention, kind) in content.inventions.iter().filter(|&(id, _)| !view.census.knows[id]) {
            let (seed, learning) = (today.seed(view.city, &kind.id), 1.0 + view.census.advantages.learning);
            let knows = |city| censuses.get(index.of(city)).is_ok_and(|census| census.knows[invention]);
            let (share, teacher) = exposure(&view, knows);
            let is_ready = kind.arises.inventions.iter().all(|&earlier| view.census.knows[earlier]);
            let is_taught = is_ready
                && view.people.count >= kind.spreads_to
                && seed.with(0).unit() < share * learning * content.economy.trade.learning.get();
            // The chance grows with the wait, so that no age lasts for ever.
            let earlier = view
                .achievements
                .inventions
                .iter()
                .filter(|it| kind.arises.inventions.contains(&it.invention));
            let waited =
                today.turn().saturating_sub(earlier.map(|it| it.turn).max().unwrap_or(view.city.founded))
                    / DAYS_PER_YEAR;
            let effort = view.people.count as f32 / INVENTORS.0 * waited as f32 / INVENTORS.1;
            let chance = learning * effort / f32::from(kind.years.get());
            let is_thought_of =
                seed.with(1).unit() < chance && view.meets(&kind.arises, today.site(view.city));
            if is_taught || is_thought_of || practises(view.census, invention, content) {
                news.push((
                    view.city.id,
                    Learnt { invention, turn: today.turn(), from: teacher.filter(|_| is_taught) },
                ));
            }
        }
    }
    news
}

/// The share of a town's trade that is with those who know something, and the one that it trades with most.
fn exposure(view: &CityView, knows: impl Fn(CityId) -> bool) -> (f32, Option<CityId>) {
    let dealings = || view.dealings.0.iter().map(|it| (u64::from(it.sold) + u64::from(it.bought), it.city));
    let teachers = || dealings().filter(|&(_, city)| knows(city));
    let (theirs, all) = (teachers().map(|it| it.0).sum::<u64>(), dealings().map(|it| it.0).sum::<u64>());
    (theirs as f32 / all.max(1) as f32, teachers().max().map(|(_, city)| city))
}

/// A town from a save that had no inventions knows those that its buildings need.
fn practises(census: &Census, invention: Id<Invention>, content: &Content) -> bool {
    census.workplaces.iter().any(|it| content.buildings[it.kind].invention == Some(invention))
}

pub(crate) fn learn(
    In(news): In<Vec<(CityId, Learnt)>>,
    today: Today,
    index: Res<Cities>,
    mut history: ResMut<History>,
    mut cities: Query<(&City, &Census, &mut Achievements, &mut Buildings)>,
) {
    for (city, learnt @ Learnt { invention, from, .. }) in news {
        let is_first = from.is_none()
            && cities.iter().all(|it| it.2.inventions.iter().all(|it| it.invention != invention));
        let Ok((city, census, mut achievements, mut buildings)) = cities.get_mut(index.of(city)) else {
            continue;
        };
        achievements.inventions.push(learnt);
        buildings.count_again();
        if is_first && !practises(census, invention, today.content()) {
            today.record(&mut history, city, EventKind::Invented { invention });
        }
    }
}
