//! Towns that are founded during the game: by settlers on empty land, or by a village that has outgrown its town.

use burgage_chunk::survey;
use burgage_layout::Surroundings;
use burgage_worldgen::{SiteError, charter_village, found_daughter, found_town, free_site};

use super::{SETTING_OUT, new_record, provision, raise_first_buildings, record_founding};
use crate::{
    city::{
        Buildings, Cities, City, CityRecord, CityView, Coffers, Market, People, TownsChanging, Village,
        Villages, edit,
    },
    expansion::make_way,
    geography::Geography,
    prelude::*,
    read::{ReadEconomy, city_views, of_every_city, town},
    surveyor::neighbours,
};

/// The most towns founded in one spring, since each takes a moment to plan.
const MOST_AT_ONCE: usize = 4;

/// A town that is in the atlas, and has no record yet.
struct Birth {
    id: CityId,
    /// With none, its settlers come from outside the world.
    parent: Option<CityId>,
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
    let mut births = Vec::new();
    let room = room_for_daughters(world, &content).min(MOST_AT_ONCE);
    for view in city_views(world).filter(|view| view.coffers.treasury >= content.economy.founding.coin.into())
    {
        if births.len() < room {
            births.extend(
                charter(&view, &mut atlas, turn, &content).or_else(|| colonise(&view, &mut atlas, world)),
            );
        }
    }
    if !births.is_empty() {
        settle(world, atlas, births);
    }
}

/// Where a town that is put on a tile would stand.
pub fn site_for_a_town(world: &World, at: Tile) -> Result<Cell, SiteError> {
    free_site(world.atlas(), world.content(), at.cell(), built_up(world))
}

/// Founds a town at a place that the player has chosen.
pub(crate) fn found_at(world: &mut World, at: Tile, parent: Option<CityId>) -> Result<CityId, SiteError> {
    let (cell, atlas) = (site_for_a_town(world, at)?, world.atlas());
    let (id, seed) = (CityId(atlas.sites.len() as u32), atlas.seed.branch("chosen town").at(cell));
    let mut atlas = found_town(atlas, world.content(), cell, parent, seed)?;
    atlas
        .routes
        .last_mut()
        .into_iter()
        .for_each(|route| Arc::make_mut(route).dates.push((world.clock().turn(), 0)));
    world.trigger(TownsChanging);
    settle(world, atlas, vec![Birth { id, parent, village: None }]);
    Ok(id)
}

/// `atlas` has the new towns and their routes.
fn settle(world: &mut World, atlas: Atlas, births: Vec<Birth>) {
    let (content, turn) = (world.content().clone(), world.clock().turn());
    let routes = atlas.routes[world.atlas().routes.len()..].to_vec();
    world.resource_mut::<Geography>().redraw(atlas, &content);
    let towns: Vec<_> = births.iter().map(|birth| cede(world, birth)).collect();
    routes.iter().filter(|route| route.kind == RouteKind::Road).for_each(|road| make_way(world, &road.line));
    for (birth, ceded) in births.into_iter().zip(towns) {
        let mut record = lay_out(world, &birth, ceded);
        match birth.parent {
            Some(parent) => endow(world, &mut record, parent, birth.village.is_none()),
            None => provision(&mut record, &mut world.resource_mut(), &content),
        }
        let (atlas, people) = (world.atlas().clone(), record.people.count);
        record.estates.establish(&record.city, &mut record.coffers, &mut record.buildings, &atlas, &content);
        let parent = birth.parent.map(|parent| (parent, edit::<People>(world, parent).count + people));
        let mut history = world.resource_mut::<History>();
        match birth.parent.filter(|_| birth.village.is_some()) {
            Some(parent) => {
                _ = history.record(
                    turn,
                    birth.id,
                    atlas.site(birth.id).centre,
                    EventKind::Chartered { parent, people },
                )
            }
            None => record_founding(&mut history, &record.city, parent, &atlas),
        }
        record.spawn(world, &content);
    }
}

/// Says which cells have streets.
fn built_up(world: &World) -> impl Fn(Cell) -> bool + Sync {
    let (fields, towns) = (world.geography().fields(), world.towns());
    move |cell| {
        fields.cities_near(cell.tiles()).any(|city| towns[city.index()].is_built_up(cell.tiles().centre()))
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
        Some(Birth { id, parent: Some(view.city.id), village: Some(village.clone()) })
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
    let seed = atlas.seed.branch("daughter").with(turn.into()).with(parent.0.into());
    let id = found_daughter(atlas, content, parent, seed, built_up(world))?;
    Some(Birth { id, parent: Some(parent), village: None })
}

/// Takes a chartered village out of its town.
fn cede(world: &mut World, birth: &Birth) -> Option<Town> {
    let (village, parent, turn) = (birth.village.as_ref()?, birth.parent?, world.clock().turn());
    let seed = world.atlas().seed.branch("town").with(birth.id.0.into());
    edit::<Villages>(world, parent).list.retain(|other| other.id != village.id);
    edit::<Buildings>(world, parent).alter().cede(village.settlement, seed, turn)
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
    let mut record = new_record(birth.id, birth.parent, town, people, turn, geography.atlas(), content);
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
