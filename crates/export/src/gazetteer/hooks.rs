//! Three things in a town to hang an adventure on, each true today.

use burgage_atlas::compass;
use burgage_content::schema::Purpose;
use burgage_sim::{Hook, Importance, Prose};
use burgage_text::{listed, number, round_number, tidied, with_article};

use super::trade::linked;
use crate::prelude::*;

const HOOKS: usize = 3;
/// A good is worth carrying when it sells for this many times its price.
const MARKUP: f32 = 1.3;

/// One of each sort where there is one: a trouble, a scheme and a dungeon. Humbler hooks make up any lack.
pub(super) fn three(edition: &Edition, report: &CityReport, all: &[CityReport]) -> Vec<Hook> {
    let (city, book) = (report.summary.id, Book::of(edition.world));
    let plain = |text: String| Hook { text: linked(edition, report, &tidied(&text)), event: None };
    let (mut troubles, mut schemes) = (book.troubles(city).into_iter(), book.schemes(city).into_iter());
    let first = [
        troubles.next(),
        schemes.next(),
        dungeon(edition, report),
        troubles.next(),
        survivor(edition, report).map(plain),
    ];
    // They take turns, so that the towns do not all have the same.
    let mut humbler = [vault(edition, report), bargain(edition, report, all).map(plain), schemes.next()];
    humbler.rotate_left(city.index() % 3);
    let last = stalled_work(report)
        .map(plain)
        .into_iter()
        .chain(memories(edition, city))
        .chain(sites(report).map(plain));
    first
        .into_iter()
        .chain(humbler)
        .flatten()
        .chain(troubles)
        .chain(schemes)
        .chain(last)
        .take(HOOKS)
        .collect()
}

/// The nearest of those that belong to the town.
fn dungeon(edition: &Edition, report: &CityReport) -> Option<Hook> {
    let (content, centre) = (&edition.sources.content, edition.atlas().site(report.summary.id).centre);
    let own = edition.dungeons().filter(|(_, site)| site.city == report.summary.id);
    let (id, site) = own.min_by_key(|(_, site)| site.entrance.steps_to(centre))?;
    let interior = edition.sources.interior(PlaceId::Dungeon(id))?;
    let taken = edition.world.resource::<burgage_sim::Taken>();
    let left = interior
        .nodes()
        .filter(|&(node, _)| !taken.contains(burgage_sim::ThingId { place: PlaceId::Dungeon(id), node }));
    let treasure: Vec<_> = left
        .filter(|(_, it)| content.delving.treasures.contains(&it.kind))
        .map(|(_, it)| &content.details[it.kind])
        .collect();
    let (best, worth) =
        (treasure.iter().max_by_key(|it| it.worth)?, treasure.iter().map(|it| u64::from(it.worth)).sum());
    let prowlers: BTreeSet<_> = interior
        .having(content, Purpose::Prowler)
        .map(|(_, it)| with_article(&content.details[it.kind].name))
        .collect();
    let prowlers =
        (!prowlers.is_empty()).then(|| format!(" Delvers may meet {}.", listed(prowlers.iter().take(2))));
    let place = if site.is_under_town {
        "Under the town".to_owned()
    } else {
        format!("To the {}", compass(centre, site.entrance))
    };
    let text = format!(
        "{place} lies {}, {} of {}. It holds treasure worth about {} coin, and the best of it is {}.{}",
        site.name.text,
        with_article(&content.dungeons[site.kind].name),
        site.depth(),
        round_number(worth),
        with_article(&best.name),
        prowlers.unwrap_or_default()
    );
    Some(Hook { text: Prose::linking(&text, &[]), event: None })
}

/// The fullest, with a quiet way to it.
fn vault(edition: &Edition, report: &CityReport) -> Option<Hook> {
    let (world, city) = (edition.world, report.summary.id);
    let (family, seat) = world
        .city(city)?
        .seats()
        .filter(|(family, _)| family.coin > 0)
        .max_by_key(|(family, _)| family.coin)?;
    let address = burgage_sim::address(world, city, seat.id)?;
    let way = seat
        .ways_in
        .iter()
        .filter(|way| way.kind.is_secret())
        .min_by_key(|way| seat.seed.at(way.tile).bits());
    let way = way.map(|way| {
        format!(" Few know of the {} on its {} side.", way.kind.label(), compass(way.inside(), way.outside()))
    });
    let text = format!(
        "{address}, holds about {} coin under lock (building {}).{}",
        round_number(family.coin),
        seat.id.0,
        way.unwrap_or_default()
    );
    Some(Hook { text: Prose::linking(&tidied(&text), &[]), event: None })
}

fn stalled_work(report: &CityReport) -> Option<String> {
    let (work, blocker) = report.works.iter().find_map(|work| Some((work, work.blocker.as_ref()?)))?;
    Some(format!(
        "Work on the {} has stopped, and the steward would be glad of help. {blocker}.",
        work.name.to_lowercase()
    ))
}

/// The good that gains most on the way from a partner.
fn bargain(edition: &Edition, report: &CityReport, all: &[CityReport]) -> Option<String> {
    let markets = report
        .partners
        .iter()
        .filter(|_| report.summary.population > 0)
        .filter_map(|it| all.get(it.city.index()));
    let offers = markets
        .flat_map(|there| there.goods.iter().zip(&report.goods).map(move |(from, to)| (there, from, to)));
    let offers = offers.filter(|(_, from, to)| {
        from.stock > 0 && to.wanted > 0.0 && to.price >= (MARKUP * from.price).max(from.price + 1.0)
    });
    let (there, from, to) =
        offers.max_by(|a, b| (a.2.price - a.1.price).total_cmp(&(b.2.price - b.1.price)))?;
    let (good, [here, cost]) = (
        edition.sources.content.goods[to.good].name.to_lowercase(),
        [to.price, from.price].map(|it| number(it.round() as u32)),
    );
    Some(format!(
        "The market pays {here} coin for {good}, against {cost} in {}. A load would make money, if it got here.",
        there.summary.name
    ))
}

/// The largest thing that is left of a ruin.
fn survivor(edition: &Edition, report: &CityReport) -> Option<String> {
    let city = Some(report.summary.id).filter(|_| report.summary.population == 0)?;
    let building =
        edition.sources.towns[city.index()].buildings().max_by_key(|it| (it.has_roof(), it.bounds.len()))?;
    let state = if building.has_roof() {
        "still has its roof, and nobody to claim it"
    } else {
        "is the largest ruin left to search"
    };
    Some(format!(
        "{}, {state} (building {}).",
        burgage_sim::address(edition.world, city, building.id)?,
        building.id.0
    ))
}

/// The latest great events.
fn memories<'a>(edition: &'a Edition, city: CityId) -> impl Iterator<Item = Hook> + 'a {
    let events = edition
        .world
        .resource::<History>()
        .since(city, 0)
        .filter(|it| it.importance() >= Importance::Notable);
    events.map(|event| {
        let lead = Prose::linking(
            &format!("There is more to be learnt of year {}. ", Date(event.turn()).year()),
            &[],
        );
        let [text, reason] = edition.world.wording().linked(event);
        let parts = [lead, text, Prose::linking(" ", &[]), reason];
        Hook { text: Prose(parts.into_iter().flat_map(|part| part.0).collect()), event: Some(event.id) }
    })
}

/// What a town too young for anything else wants.
fn sites(report: &CityReport) -> impl Iterator<Item = String> {
    report.works.iter().map(|work| {
        format!("The steward wants {} raised. {}", with_article(&work.name.to_lowercase()), work.reason)
    })
}
