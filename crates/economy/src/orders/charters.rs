//! Charters, which set a town's ruler an aim, a term of years and a score.

use burgage_content::schema::{Charter, CharterAim, CharterTown};

use super::{CityOrder, OrderRefusal, give_order};
use crate::{
    city::{CityView, Steward, TownsChanging, Undertaking, edit},
    powers::{close_seams, rich_seams},
    prelude::*,
    read::{ReadEconomy, city_views},
};

/// The score for meeting the aim, and for each year that is then left.
const SCORE: (f32, u32) = (1000.0, 40);
/// Charters are judged once in so many days.
const JUDGING_DAYS: u32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct CharterOffer {
    pub id: String,
    pub name: String,
    pub brief: String,
    pub years: u32,
    /// `None` if no town suits it.
    pub city: Option<CityId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CharterReport {
    pub name: String,
    pub brief: String,
    /// 1 when the aim is met.
    pub progress: f32,
    /// "Place 14. Place 3 needs 1,200 people"
    pub standing: String,
    pub years_left: u32,
    /// Whether it was won, and its score, once it is over.
    pub outcome: Option<(bool, u32)>,
}

pub fn charter_offers(world: &World) -> Vec<CharterOffer> {
    let offer = |charter: &Charter| CharterOffer {
        id: charter.id.clone(),
        name: charter.name.clone(),
        brief: charter.brief.clone(),
        years: charter.years.get().into(),
        city: town_for(charter, world),
    };
    world.content().economy.ruling.charters.iter().map(offer).collect()
}

fn living(world: &World) -> impl Iterator<Item = CityView<'_>> {
    city_views(world).filter(|view| view.city.rank != Rank::Ruin)
}

fn town_for(charter: &Charter, world: &World) -> Option<CityId> {
    let content = world.content();
    let mut towns: Vec<_> = living(world).collect();
    towns.sort_by_key(|view| view.people.count);
    let ore = |view: &CityView| {
        let lures = content
            .economy
            .land
            .lures
            .iter()
            .filter(|lure| rich_seams(&view.city.riches, content).any(|ore| ore == lure.0));
        lures.map(|&(ore, lure)| lure.get() * f32::from(view.city.riches[ore])).sum::<f32>() as u32
    };
    let chosen = match charter.town {
        CharterTown::Middling => middling(&towns, world),
        CharterTown::Smallest => towns.first(),
        CharterTown::Mining => towns.iter().filter(|view| ore(view) > 0).max_by_key(|view| ore(view)),
        CharterTown::Port => {
            towns.retain(|view| world.geography().network.has_sea_lane(view.city.id));
            middling(&towns, world)
        }
    }?;
    // One that is met already would be no challenge.
    let is_open = matches!(charter.aim, CharterAim::Keep(_))
        || measure(charter.aim, chosen, chosen.people.count, world).0 < 1.0;
    is_open.then_some(chosen.city.id)
}

/// Of the five in the middle of a sorted table, the one with the most land to grow over.
fn middling<'a, 'w>(towns: &'a [CityView<'w>], world: &World) -> Option<&'a CityView<'w>> {
    let atlas = world.atlas();
    let room = |view: &&CityView| {
        let near = Area::around(atlas.site(view.city.id).cell, 8).intersection(atlas.cells());
        near.iter().filter(|&cell| atlas.surface[cell] == burgage_atlas::Surface::Land).count()
    };
    let count = towns.len().div_ceil(3).min(5);
    towns.iter().skip((towns.len() + 1 - count) / 2).take(count).max_by_key(room)
}

pub(super) fn take(world: &mut World, city: CityId, id: &str) -> Result<(), OrderRefusal> {
    let content = world.content().clone();
    let charter = content
        .economy
        .ruling
        .charters
        .iter()
        .find(|it| it.id == id)
        .ok_or(OrderRefusal::because("There is no such charter."))?;
    let view = world
        .city(city)
        .filter(|_| town_for(charter, world) == Some(city))
        .ok_or(OrderRefusal::because("That charter is not on offer for this town."))?;
    if view.steward.ruling.undertaking.as_ref().is_some_and(|it| it.outcome.is_none()) {
        return Err(OrderRefusal::because("The town has a charter already."));
    }
    let undertaking = Undertaking {
        charter: id.to_owned(),
        since: world.clock().turn(),
        first_people: view.people.count,
        outcome: None,
    };
    if !view.steward.taken_over {
        give_order(world, city, CityOrder::Rule)?;
    }
    edit::<Steward>(world, city).ruling.undertaking = Some(undertaking);
    if charter.town == CharterTown::Mining {
        world.trigger(TownsChanging);
        close_seams(world, city, None);
    }
    Ok(())
}

/// How much of an aim is met, and that in words.
fn measure(aim: CharterAim, view: &CityView, first_people: u32, world: &World) -> (f32, String) {
    let (people, others) =
        (view.people.count, || living(world).filter(|other| other.city.id != view.city.id));
    let towards = |have: u32, want: u32, what: &str| {
        (have as f32 / want.max(1) as f32, format!("{} of {} {what}", number(have), number(want)))
    };
    match aim {
        CharterAim::Place(place) => {
            let mut rivals: Vec<_> = others().map(|other| other.people.count).collect();
            rivals.sort_unstable_by(|a, b| b.cmp(a));
            let (own, beaten) = (
                1 + rivals.iter().filter(|&&rival| rival >= people).count(),
                rivals.get(usize::from(place.get()) - 1),
            );
            let wanted = beaten.map_or(1, |rival| rival + 1);
            (
                people as f32 / wanted as f32,
                format!("Place {own}. Place {} needs {} people", place.get(), number(wanted)),
            )
        }
        CharterAim::GreatestPort => {
            let best = others().map(|other| other.visitors.by_sea.usual as u32).max().unwrap_or_default();
            towards(view.visitors.by_sea.usual as u32, best + 1, "coin's worth shipped a day")
        }
        CharterAim::Keep(percent) => {
            towards(people, (u64::from(first_people) * u64::from(percent.get()) / 100) as u32, "people")
        }
        CharterAim::People(count) => towards(people, count.get(), "people"),
        CharterAim::GreatWorks(count) => {
            let rising: f32 = view
                .works
                .sites
                .iter()
                .filter(|work| work.project.great_work().is_some())
                .map(|work| work.progress(world.content()))
                .sum();
            let (progress, figures) =
                towards(view.achievements.great_works.len() as u32, count.get().into(), "great works");
            (progress + 0.99 * rising / f32::from(count.get()), figures)
        }
        CharterAim::Daughters(count) => towards(
            others().filter(|other| other.city.parent == Some(view.city.id)).count() as u32,
            count.get().into(),
            "new towns",
        ),
    }
}

fn undertaken<'a, 'w>(view: &'a CityView, world: &'w World) -> Option<(&'a Undertaking, &'w Charter)> {
    let undertaking = view.steward.ruling.undertaking.as_ref()?;
    Some((
        undertaking,
        world.content().economy.ruling.charters.iter().find(|it| it.id == undertaking.charter)?,
    ))
}

pub(crate) fn charter_report(view: &CityView, world: &World) -> Option<CharterReport> {
    let (undertaking, charter) = undertaken(view, world)?;
    let (progress, standing) = measure(charter.aim, view, undertaking.first_people, world);
    let end = undertaking.since.saturating_add(u32::from(charter.years.get()) * DAYS_PER_YEAR);
    let years_left = end.saturating_sub(world.clock().turn()).div_ceil(DAYS_PER_YEAR);
    Some(CharterReport {
        name: charter.name.clone(),
        brief: charter.brief.clone(),
        progress,
        standing,
        years_left,
        outcome: undertaking.outcome,
    })
}

/// An aim to keep people is judged only at the end, and scores more for each one over.
pub(crate) fn judge_charters(world: &mut World) {
    let turn = world.clock().turn();
    if !turn.is_multiple_of(JUDGING_DAYS) {
        return;
    }
    let verdict = |view: CityView| {
        let (_, charter) =
            undertaken(&view, world).filter(|(undertaking, _)| undertaking.outcome.is_none())?;
        let (report, must_last) = (charter_report(&view, world)?, matches!(charter.aim, CharterAim::Keep(_)));
        let is_won = report.progress >= 1.0;
        let score = (SCORE.0 * report.progress.min(if must_last { 3.0 } else { 1.0 })) as u32
            + if is_won { SCORE.1 * report.years_left } else { 0 };
        (report.years_left == 0 || is_won && !must_last || view.city.rank == Rank::Ruin).then_some((
            view.city.id,
            report.name,
            is_won,
            score,
        ))
    };
    for (city, name, is_won, score) in city_views(world).filter_map(verdict).collect::<Vec<_>>() {
        edit::<Steward>(world, city)
            .ruling
            .undertaking
            .iter_mut()
            .for_each(|it| it.outcome = Some((is_won, score)));
        let at = world.atlas().site(city).centre;
        world.resource_mut::<History>().record(
            turn,
            city,
            at,
            EventKind::CharterEnded { name, is_won, score },
        );
    }
}
