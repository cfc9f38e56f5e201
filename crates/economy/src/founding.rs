//! New towns: those that a world begins with, and what they have in common with later ones.

mod daughters;
mod ruins;

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering},
};

use burgage_atlas::{CitySite, Headcounts};
use burgage_chunk::survey;
use rayon::prelude::*;

pub use self::daughters::site_for_a_town;
pub(crate) use self::{
    daughters::{found_at, found_daughters},
    ruins::resettle_ruins,
};
use crate::{
    city::{Buildings, City, CityRecord, Coffers, Fortune, MAX_TAX, Market, People, Steward, lure, rank_of},
    geography::Geography,
    ledger::Ledger,
    prelude::*,
    shore::Shore,
    state::EconomyState,
};

/// Settlers set out on this day of the year.
const SETTING_OUT: u32 = 20;
const MOST_PARTIES: u32 = 5;

/// Plans and settles each town of a finished atlas, reporting the towns done and their total.
/// Gives `None` if told to break off.
pub fn found_cities(
    atlas: Atlas,
    content: &Arc<Content>,
    progress: impl Fn(usize, usize) -> ControlFlow<()> + Sync,
) -> Option<EconomyState> {
    let geography = Geography::new(Arc::new(atlas), content);
    let (atlas, done) = (geography.atlas(), AtomicUsize::new(0));
    let cities: Option<Vec<_>> = (atlas.city_ids().collect::<Vec<_>>().into_par_iter())
        .map(|id| {
            let town = Town::plan(&survey(geography.fields(), content, id), content);
            let parties = parties(&atlas.site(id).riches, content);
            let mut record =
                new_record(id, None, town, first_people(atlas.site(id), content), 0, atlas, content);
            raise_first_buildings(&mut record.buildings, &record.city, parties, 0, &geography, content);
            let count = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(count, atlas.sites.len()).is_continue().then_some(record)
        })
        .collect();
    let mut state = EconomyState::empty(atlas.clone(), content);
    for mut record in cities? {
        provision(&mut record, &mut state.ledger, content);
        record.estates.establish(&record.city, &mut record.coffers, &mut record.buildings, atlas, content);
        record_founding(&mut state.history, &record.city, None, atlas);
        record.buildings = Buildings::new(Arc::unwrap_or_clone(record.buildings.town));
        state.cities.push(record);
    }
    Some(state)
}

/// Puts up at once what so many parties of settlers begin with. Among ruins, they build on those.
fn raise_first_buildings(
    buildings: &mut Buildings,
    city: &City,
    parties: u32,
    turn: u32,
    geography: &Geography,
    content: &Content,
) {
    for &(id, count) in &content.economy.founding.buildings {
        let kind = &content.buildings[id];
        let has_land = kind.land.is_none_or(|land| city.riches[land] > 0);
        let most = kind.limit.map_or(u32::MAX, |limit| limit.get().into());
        for _ in 0..(parties * u32::from(count) * u32::from(has_land)).min(most) {
            let ruin = buildings.town.roll().find(|it| it.kind == id && !it.is_in_use()).map(|it| it.id);
            let building = match ruin {
                Some(ruin) => buildings.alter().upgrade(content, ruin, id, turn),
                None if kind.by_sea => {
                    Shore::of(city.id, geography).and_then(|it| it.begin(buildings, id, turn, content))
                }
                None => buildings
                    .alter()
                    .begin(content, id, turn)
                    .or_else(|| buildings.build_over_a_ruin(id, turn, content)),
            };
            building.into_iter().for_each(|building| buildings.alter().set_progress(building, 100, turn));
        }
    }
}

/// A town with its people, and nothing in store.
fn new_record(
    id: CityId,
    parent: Option<CityId>,
    town: Town,
    people: u32,
    turn: u32,
    atlas: &Atlas,
    content: &Content,
) -> CityRecord {
    let (site, seed) = (atlas.site(id), atlas.seed.branch("city").with(id.0.into()));
    let steward = Steward::appoint(id, seed.branch("steward"), turn, atlas, content);
    let tax = (100.0 * content.temperaments[steward.temperament].tax.get()) as u8;
    let chill = (1.0 + (11.0 - atlas.climate.clamped(site.cell).temperature) / 28.0).clamp(0.45, 1.5);
    let rank = rank_of(people as f32, content);
    CityRecord {
        city: City { id, seed, founded: turn, parent, rank, riches: site.riches.clone(), chill },
        people: People::settlers(people, content),
        market: Market::empty(content),
        coffers: Coffers { tax: tax.min(MAX_TAX), ..Coffers::default() },
        steward,
        works: Default::default(),
        buildings: Buildings::new(town),
        fortune: Fortune::fair(content),
        dealings: Default::default(),
        annals: Default::default(),
        estates: Default::default(),
        achievements: Default::default(),
        villages: Default::default(),
        visitors: Default::default(),
    }
}

/// The people of each town on the first day, which is known before any town is planned.
pub fn first_headcounts(atlas: &Atlas, content: &Content) -> Headcounts {
    let cities = atlas.sites.iter().map(|site| (first_people(site, content), None));
    Headcounts { cities: cities.collect(), villages: Vec::new() }
}

fn first_people(site: &CitySite, content: &Content) -> u32 {
    parties(&site.riches, content) * u32::from(content.economy.founding.people.get())
}

/// The better the land, the more settlers it draws when the world begins.
fn parties(riches: &IdMap<NaturalResource, u8>, content: &Content) -> u32 {
    ((lure(riches, content) / content.economy.founding.lure_per_party.get()) as u32).clamp(1, MOST_PARTIES)
}

/// Gives a first town its stores from outside the world.
fn provision(record: &mut CityRecord, ledger: &mut Ledger, content: &Content) {
    let (rules, parties) = (&content.economy.founding, parties(&record.city.riches, content));
    record.coffers.treasury = u64::from(parties) * u64::from(rules.coin);
    ledger.coin.founding += record.coffers.treasury;
    for &(good, amount) in &rules.stock {
        let amount = parties * u32::from(amount);
        record.market[good].stock += amount;
        ledger.goods[good].founding += u64::from(amount);
    }
}

fn record_founding(history: &mut History, city: &City, parent: Option<(CityId, u32)>, atlas: &Atlas) {
    let mut riches: Vec<_> = city.riches.iter().filter(|(_, richness)| **richness > 0).collect();
    riches.sort_by_key(|&(_, &richness)| std::cmp::Reverse(richness));
    let attractions = riches.into_iter().take(2).map(|(land, _)| land).collect();
    let kind = EventKind::Founded { parent, attractions };
    history.record(city.founded, city.id, atlas.site(city.id).centre, kind);
}
