//! A rich town now and then begins a great work, if the world does not have enough of them.

use crate::{
    city::{Bill, Charge, Cities, CityRef, CityView, LivingCities, Survey, Today, Works},
    prelude::*,
};

/// The chance in a year that a town which could begin one does, before its steward's leaning.
const AMBITION: f32 = 0.14;
/// A work's `most` is for a world of this many first towns.
const TOWNS: usize = 40;
/// A year of the work may cost no more than this share of all that the town makes in one.
const AFFORDABLE: f32 = 0.04;

/// Gives each town that wants ground for a great work. Each thinks of it once a year.
pub(crate) fn choose_great_works(
    today: Today,
    index: Res<Cities>,
    cities: Query<CityRef>,
) -> Vec<(Entity, Id<GreatWork>)> {
    let (content, mut chosen) = (today.content(), Vec::<(Entity, Id<GreatWork>)>::new());
    for view in cities.iter_many(&index.0).filter(|view| today.comes_round(view.city, DAYS_PER_YEAR)) {
        let (view, seed) = (view.view(), today.seed(view.city, "great work"));
        let ambition = AMBITION * content.temperaments[view.steward.temperament].public_works.get();
        let is_busy = view.works.sites.iter().any(|work| work.project.great_work().is_some());
        if seed.unit() >= ambition
            || is_busy
            || !view.steward.has_charge_of(Charge::Works)
            || view.people.appeal.pull() < -0.2
        {
            continue;
        }
        let first_towns = cities.iter().filter(|other| other.city.parent.is_none()).count();
        let is_rare = |id: Id<GreatWork>| {
            let had = cities.iter().filter(|other| has_begun(&other.view(), id)).count();
            had + chosen.iter().filter(|it| it.1 == id).count()
                < (usize::from(content.great_works[id].most.get()) * first_towns).div_ceil(TOWNS)
        };
        let partners =
            || cities.iter_many(today.network().partners(view.city.id).iter().map(|it| index.of(it.city)));
        let can_get = |good| {
            can_supply(&view, good, content) || partners().any(|it| can_supply(&it.view(), good, content))
        };
        let possible = content.great_works.iter().filter(|&(id, work)| {
            let bill = Bill::once(&work.cost);
            view.meets(&work.needs, today.site(view.city))
                && bill.coin(content) as f32 <= AFFORDABLE * view.coffers.output * DAYS_PER_YEAR as f32
                && !has_begun(&view, id)
                && is_rare(id)
                && bill.materials().all(|(good, _)| can_get(good))
        });
        let choice = possible.min_by_key(|(_, work)| seed.branch(&work.id).bits());
        chosen.extend(choice.map(|(id, _)| (index.of(view.city.id), id)));
    }
    chosen
}

pub(crate) fn order_surveys(
    In(chosen): In<Vec<(Entity, Id<GreatWork>)>>,
    mut cities: LivingCities<&mut Works>,
) {
    for (city, work) in chosen {
        cities.get_mut(city).into_iter().for_each(|mut works| works.survey = Some(Survey::GreatWork(work)));
    }
}

pub(crate) fn has_begun(view: &CityView, id: Id<GreatWork>) -> bool {
    view.achievements.has_built(id)
        || view.works.sites.iter().any(|work| work.project.great_work() == Some(id))
}

/// Whether a town has a good coming in, or could set about making it.
fn can_supply(view: &CityView, good: Id<Good>, content: &Content) -> bool {
    let has = |good: Id<Good>| view.market[good].usual.made + view.market[good].usual.imported > 0.02;
    let makers = content.buildings.iter().filter(|(_, kind)| kind.makes.iter().any(|made| made.0 == good));
    has(good)
        || view.people.count > 0
            && makers.into_iter().any(|(id, kind)| {
                view.may_build(kind)
                    && kind.land.is_none_or(|land| {
                        view.city.riches[land] > 0 && view.buildings.town.has_room_for(content, id)
                    })
                    && kind.uses.iter().all(|&(input, _)| has(input))
            })
}
