//! Towns that are founded during the game: by settlers on empty land, or by a village that has outgrown its town.

use burgage_chunk::survey;
use burgage_layout::Surroundings;
use burgage_worldgen::{charter_village, found_daughter};

use super::{SETTING_OUT, new_record, raise_first_buildings, record_founding};
use crate::{
    city::{Buildings, Cities, City, CityRecord, CityView, Coffers, Market, People, Village, Villages, edit},
    expansion::{make_way, neighbours},
    geography::Geography,
    prelude::*,
    read::{ReadEconomy, city_views, of_every_city, town},
};

/// The most towns founded in one spring, since each takes a moment to plan.
const MOST_AT_ONCE: usize = 4;

/// A town that is in the atlas, and has no record yet.
struct Birth {
    id: CityId,
    parent: CityId,
    /// What it grows from, if anything.
    village: Option<Village>,
}

/// Each spring, a large town that can spare the people and the coin may send out settlers, or charter a village.
pub(crate) fn found_daughters(world: &mut World) {
    let turn = world.clock().turn();
    if turn % DAYS_PER_YEAR != SETTING_OUT {
        return;
    }
    let (content, mut atlas) = (world.content().clone(), Atlas::clone(world.atlas()));
    let (old_routes, mut births) = (atlas.routes.len(), Vec::new());
    let room = room_for_daughters(world, &content).min(MOST_AT_ONCE);
    for view in city_views(world).filter(|view| view.coffers.treasury >= content.economy.founding.coin.into())
    {
        if births.len() < room {
            births.extend(
                charter(&view, &mut atlas, turn, &content).or_else(|| colonise(&view, &mut atlas, world)),
            );
        }
    }
    if births.is_empty() {
        return;
    }
    let roads = atlas.routes[old_routes..].to_vec();
    world.resource_mut::<Geography>().redraw(atlas, &content);
    let towns: Vec<_> = births.iter().map(|birth| cede(world, birth)).collect();
    roads.iter().for_each(|road| make_way(world, &road.line));
    for (birth, ceded) in births.into_iter().zip(towns) {
        let mut record = lay_out(world, &birth, ceded);
        endow(world, &mut record, birth.parent, birth.village.is_none());
        let (atlas, people) = (world.atlas().clone(), record.people.count);
        record.estates.establish(&record.city, &mut record.coffers, &mut record.buildings, &atlas, &content);
        let parent = Some((birth.parent, edit::<People>(world, birth.parent).count + people));
        let mut history = world.resource_mut::<History>();
        match birth.village {
            Some(_) => {
                _ = history.record(
                    turn,
                    birth.id,
                    atlas.site(birth.id).centre,
                    EventKind::Chartered { parent: birth.parent, people },
                )
            }
            None => record_founding(&mut history, &record.city, parent, &atlas),
        }
        record.spawn(world, &content);
    }
}

fn room_for_daughters(world: &World, content: &Content) -> usize {
    let (daughters, first): (Vec<_>, Vec<_>) =
        of_every_city::<City>(world).partition(|city| city.parent.is_some());
    let most = content
        .economy
        .founding
        .most_daughters
        .map(|share| (first.len() as f32 * share.get()).ceil() as usize);
    most.map_or(usize::MAX, |most| most.saturating_sub(daughters.len()))
}

fn charter(view: &CityView, atlas: &mut Atlas, turn: u32, content: &Content) -> Option<Birth> {
    let ((people, chance), seed) =
        (content.economy.country.charter, view.city.seed.branch("charter").with(turn.into()));
    let is_ready = |it: &&Village| {
        it.people >= people.into() && it.site.is_none() && seed.with(it.id.0.into()).unit() < chance.get()
    };
    view.villages.list.iter().filter(is_ready).find_map(|village| {
        let id = charter_village(atlas, content, village.id)?;
        Some(Birth { id, parent: view.city.id, village: Some(village.clone()) })
    })
}

fn colonise(view: &CityView, atlas: &mut Atlas, world: &World) -> Option<Birth> {
    let (content, turn, parent) = (world.content(), world.clock().turn(), view.city.id);
    let rules = &content.economy.founding;
    let is_willing = view.city.seed.branch("daughter").with(turn.into()).unit() < rules.daughter_chance.get()
        && view.people.count >= rules.parent_people.max(2 * u32::from(rules.people.get()));
    if !is_willing {
        return None;
    }
    let (seed, fields, towns) =
        (atlas.seed.branch("daughter").with(turn.into()), world.geography().fields(), world.towns());
    let is_built_up = |cell: Cell| {
        let mut near = fields.cities_near(cell.tiles()).map(|city| &towns[city.index()]);
        near.any(|town| town.is_built_up(cell.tiles().centre()))
    };
    let id = found_daughter(atlas, content, parent, seed.with(parent.0.into()), is_built_up)?;
    Some(Birth { id, parent, village: None })
}

/// Takes a chartered village out of its town.
fn cede(world: &mut World, birth: &Birth) -> Option<Town> {
    let (village, turn) = (birth.village.as_ref()?, world.clock().turn());
    let seed = world.atlas().seed.branch("town").with(birth.id.0.into());
    edit::<Villages>(world, birth.parent).list.retain(|other| other.id != village.id);
    edit::<Buildings>(world, birth.parent).alter().cede(village.settlement, seed, turn)
}

fn lay_out(world: &World, birth: &Birth, ceded: Option<Town>) -> CityRecord {
    let (content, geography, turn) = (world.content(), world.geography(), world.clock().turn());
    let site = survey(geography.fields(), content, birth.id);
    let neighbours =
        neighbours(geography.fields(), birth.id, site.ground.area(), |city| town(world, city).cloned());
    let (around, is_new) =
        (Surroundings { site: &site, neighbours: &neighbours, content, turn }, ceded.is_none());
    let town = ceded.map_or_else(
        || Town::plan_among(around),
        |mut town| {
            town.lay_first_streets(around);
            town
        },
    );
    let people =
        birth.village.as_ref().map_or(content.economy.founding.people.get().into(), |village| village.people);
    let mut record = new_record(birth.id, Some(birth.parent), town, people, turn, geography.atlas(), content);
    if is_new {
        raise_first_buildings(&mut record.buildings, &record.city, 1, turn, geography, content);
    }
    record
}

/// A new town's coin, stores and knowledge come out of its parent, and so may its people.
pub(super) fn endow(world: &mut World, record: &mut CityRecord, parent: CityId, sends_people: bool) {
    let (content, turn, entity) =
        (world.content().clone(), world.clock().turn(), world.resource::<Cities>().of(parent));
    let rules = &content.economy.founding;
    world
        .city(parent)
        .into_iter()
        .for_each(|view| record.achievements.inherit(view.achievements, parent, turn));
    let mut query = world.query::<(&mut People, &mut Coffers, &mut Market)>();
    let (mut people, mut coffers, mut market) = query.get_mut(world, entity).expect("the parent is a city");
    people.count -= if sends_people { record.people.count } else { 0 };
    let coin = u64::from(rules.coin).min(coffers.treasury);
    coffers.treasury -= coin;
    record.coffers.treasury += coin;
    for &(good, amount) in &rules.stock {
        let spared = u32::from(amount).min(market[good].stock / 2);
        market[good].stock -= spared;
        record.market[good].stock += spared;
    }
}
