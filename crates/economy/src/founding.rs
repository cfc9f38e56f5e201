//! New towns: those that a world begins with, and their daughters.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering},
};

use burgage_atlas::Fields;
use burgage_chunk::survey;
use burgage_grid::CHUNK_SIZE;
use burgage_worldgen::found_daughter;
use rayon::prelude::*;

use crate::{
    city::{
        Buildings, Cities, City, CityRecord, Coffers, Fortune, MAX_TAX, Market, People, Steward, lure,
        rank_of,
    },
    geography::Geography,
    ledger::Ledger,
    prelude::*,
    read::{ReadEconomy, of_every_city},
    state::EconomyState,
};

/// Settlers set out on this day of the year.
const SETTING_OUT: u32 = 20;
/// The most towns founded in one spring, since each takes a moment to plan.
const MOST_AT_ONCE: usize = 4;
const MOST_PARTIES: u32 = 5;

/// Plans and settles each town of a finished atlas, reporting the towns done and their total.
/// Gives `None` if told to break off.
pub fn found_cities(
    atlas: Atlas,
    content: &Arc<Content>,
    progress: impl Fn(usize, usize) -> ControlFlow<()> + Sync,
) -> Option<EconomyState> {
    let fields = Fields::new(Arc::new(atlas));
    let (atlas, done) = (fields.atlas(), AtomicUsize::new(0));
    let cities: Option<Vec<_>> = (atlas.city_ids().collect::<Vec<_>>().into_par_iter())
        .map(|id| {
            let record = settle(id, None, 0, &fields, content);
            let count = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(count, atlas.sites.len()).is_continue().then_some(record)
        })
        .collect();
    let mut state = EconomyState::empty(atlas.clone(), content);
    for mut record in cities? {
        provision(&mut record, &mut state.ledger, content);
        record.estates.establish(&record.city, &mut record.coffers, &mut record.buildings, atlas, content);
        record_founding(&mut state.history, &record.city, None, atlas);
        state.cities.push(record);
    }
    Some(state)
}

/// A town with its first buildings and people, and nothing in store.
fn settle(id: CityId, parent: Option<CityId>, turn: u32, fields: &Fields, content: &Content) -> CityRecord {
    let (atlas, rules) = (fields.atlas(), &content.economy.founding);
    let (site, seed) = (atlas.site(id), atlas.seed.branch("city").with(id.0.into()));
    let parties = if parent.is_some() { 1 } else { parties(&site.riches, content) };
    let people = parties * u32::from(rules.people.get());
    let mut town = Town::plan(&survey(fields, content, id), content);
    for &(kind, count) in &rules.buildings {
        let has_land = content.buildings[kind].land.is_none_or(|land| site.riches[land] > 0);
        let most = content.buildings[kind].limit.map_or(u32::MAX, |limit| limit.get().into());
        for _ in 0..(parties * u32::from(count) * u32::from(has_land)).min(most) {
            if let Some(building) = town.begin(content, kind, turn) {
                town.set_progress(building, 100, turn);
            }
        }
    }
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
    }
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

/// Each spring, a large town that can spare the people and the coin may send out settlers.
pub(crate) fn found_daughters(world: &mut World) {
    let turn = world.clock().turn();
    if turn % DAYS_PER_YEAR != SETTING_OUT {
        return;
    }
    let content = world.content().clone();
    let parents = willing_parents(world, turn, &content);
    if parents.is_empty() {
        return;
    }
    let mut atlas = Atlas::clone(world.atlas());
    let (old_routes, seed) = (atlas.routes.len(), atlas.seed.branch("daughter").with(turn.into()));
    let mut place = |parent: CityId| found_daughter(&mut atlas, &content, parent, seed.with(parent.0.into()));
    let births: Vec<_> = parents.into_iter().filter_map(|parent| Some((place(parent)?, parent))).collect();
    if births.is_empty() {
        return;
    }
    world.resource_mut::<Geography>().redraw(atlas, &content);
    let fields = world.geography().fields().clone();
    for road in fields.atlas().routes[old_routes..].iter().filter(|route| route.kind == RouteKind::Road) {
        for mut buildings in world.query::<&mut Buildings>().iter_mut(world) {
            let surroundings = buildings.town.area().grown(CHUNK_SIZE);
            if road.cells.iter().any(|&cell| surroundings.overlaps(cell.tiles())) {
                buildings.touch().make_way(&road.line, turn);
            }
        }
    }
    for (id, parent) in births {
        let record = settle(id, Some(parent), turn, &fields, &content);
        send_out(world, record, parent, fields.atlas(), &content);
    }
}

fn willing_parents(world: &World, turn: u32, content: &Content) -> Vec<CityId> {
    let rules = &content.economy.founding;
    let (daughters, first): (Vec<_>, Vec<_>) =
        of_every_city::<City>(world).partition(|city| city.parent.is_some());
    let room =
        ((first.len() as f32 * rules.most_daughters.get()).ceil() as usize).saturating_sub(daughters.len());
    let is_willing = |city: &&City| {
        city.seed.branch("daughter").with(turn.into()).unit() < rules.daughter_chance.get()
            && world.city(city.id).is_some_and(|view| {
                view.people.count >= rules.parent_people.max(2 * u32::from(rules.people.get()))
                    && view.coffers.treasury >= rules.coin.into()
            })
    };
    of_every_city::<City>(world).filter(is_willing).map(|city| city.id).take(room.min(MOST_AT_ONCE)).collect()
}

/// The settlers, their coin and their stores all come out of the parent town.
fn send_out(world: &mut World, mut record: CityRecord, parent: CityId, atlas: &Atlas, content: &Content) {
    let (rules, entity) = (&content.economy.founding, world.resource::<Cities>().of(parent));
    let mut query = world.query::<(&mut People, &mut Coffers, &mut Market)>();
    let (mut people, mut coffers, mut market) = query.get_mut(world, entity).expect("the parent is a city");
    let parent = Some((parent, people.count));
    people.count -= record.people.count;
    coffers.treasury -= u64::from(rules.coin);
    record.coffers.treasury = rules.coin.into();
    for &(good, amount) in &rules.stock {
        let spared = u32::from(amount).min(market[good].stock / 2);
        market[good].stock -= spared;
        record.market[good].stock += spared;
    }
    record.estates.establish(&record.city, &mut record.coffers, &mut record.buildings, atlas, content);
    record_founding(&mut world.resource_mut(), &record.city, parent, atlas);
    record.spawn(world, content);
}
