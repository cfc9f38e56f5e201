//! Three things in a town to hang an adventure on, each true today.

use burgage_atlas::compass;
use burgage_content::schema::Purpose;
use burgage_sim::{Hook, Importance, Prose};
use burgage_text::{listed, number, round_number, tidied, with_article};

use super::trade::linked;
use crate::{edition::Edition, prelude::*};

const HOOKS: usize = 3;
/// A good is worth carrying when it sells for this many times its price.
const MARKUP: f32 = 1.6;

/// How often each sort of hook has been given out.
pub(super) type Told = BTreeMap<String, u32>;

/// Its troubles and its dungeon come first. The rest are of the sorts that other towns have had least.
pub(super) fn three(
    edition: &Edition,
    report: &CityReport,
    all: &[CityReport],
    told: &mut Told,
) -> Vec<Hook> {
    let (city, book) = (report.summary.id, Book::of(edition.world));
    let plain = |sort: &str, text: String| Hook {
        sort: sort.to_owned(),
        text: linked(edition, report, &tidied(&text)),
        event: None,
    };
    let places = dungeon(edition, report).into_iter().chain(survivor(edition, report));
    let first =
        book.troubles(city).into_iter().take(HOOKS - 1).chain(places.map(|text| plain("place", text)));
    let others = [
        ("vault", vault(edition, report)),
        ("bargain", bargain(edition, report, all)),
        ("work", stalled_work(report)),
    ];
    let mut rest = book.schemes(city);
    rest.extend(others.into_iter().filter_map(|(sort, text)| Some(plain(sort, text?))));
    let mut memories = memories(edition, city);
    rest.extend(memories.next());
    rest.sort_by_key(|hook| told.get(&hook.sort).copied());
    let hooks: Vec<_> = first
        .chain(rest)
        .chain(memories)
        .chain(sites(report).map(|text| plain("site", text)))
        .take(HOOKS)
        .collect();
    hooks.iter().for_each(|hook| *told.entry(hook.sort.clone()).or_default() += 1);
    hooks
}

/// The nearest of those that belong to the town.
fn dungeon(edition: &Edition, report: &CityReport) -> Option<String> {
    let (content, centre) = (&edition.sources.content, edition.atlas().site(report.summary.id).centre);
    let own = edition.dungeons().filter(|(_, site)| site.city == report.summary.id);
    let (id, site) = own.min_by_key(|(_, site)| site.entrance.steps_to(centre))?;
    let interior = edition.sources.interior(PlaceId::Dungeon(id))?;
    let taken = edition.world.resource::<burgage_sim::Taken>();
    let left = interior
        .nodes()
        .filter(|&(node, _)| !taken.contains(burgage_sim::ThingId { place: PlaceId::Dungeon(id), node }));
    let treasure = left.filter(|(_, it)| content.delving.treasures.contains(&it.kind));
    let worth = Some(treasure.map(|(_, it)| u64::from(content.details[it.kind].worth)).sum())
        .filter(|&worth| worth > 0)?;
    let prowlers: BTreeSet<_> = interior
        .having(content, Purpose::Prowler)
        .map(|(_, it)| with_article(&content.details[it.kind].name))
        .collect();
    let prowlers =
        (!prowlers.is_empty()).then(|| format!(" Delvers may meet {}.", listed(prowlers.iter().take(2))));
    let place = if site.is_under_town {
        "under the town".to_owned()
    } else {
        format!("to the {}", compass(centre, site.entrance))
    };
    Some(format!(
        "{} is {} of {}, {place} (dungeon {}). It holds treasure worth about {} coin.{}",
        site.name.text,
        with_article(&content.dungeons[site.kind].name),
        site.depth(),
        id.0,
        round_number(worth),
        prowlers.unwrap_or_default()
    ))
}

/// The fullest, with a quiet way to it.
fn vault(edition: &Edition, report: &CityReport) -> Option<String> {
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
    Some(format!(
        "{address}, holds about {} coin under lock (building {}).{}",
        round_number(family.coin),
        seat.id.0,
        way.unwrap_or_default()
    ))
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
        "The market pays {here} coin for {good}, against {cost} in {}: a cargo worth carrying, or worth stealing.",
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
        let lead = format!("There is more to be learnt of year {}. ", Date(event.turn()).year());
        let [text, reason] = edition.world.wording().linked(event);
        Hook {
            sort: "memory".to_owned(),
            text: Prose::from_iter([Prose::plain(&lead), text, Prose::plain(" "), reason]),
            event: Some(event.id),
        }
    })
}

/// What a town too young for anything else wants.
fn sites(report: &CityReport) -> impl Iterator<Item = String> {
    report.works.iter().map(|work| {
        format!("The steward wants {} raised. {}", with_article(&work.name.to_lowercase()), work.reason)
    })
}
