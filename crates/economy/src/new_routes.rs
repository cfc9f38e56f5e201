//! New roads and sea lanes, where much trade goes the long way round or a port has no lane at all.

use burgage_atlas::Route;
use burgage_worldgen::{new_road, new_sea_lane};

use crate::{
    city::{CityView, Today, pay_for_groundwork},
    expansion::make_way,
    geography::Geography,
    network::{Journey, minutes_along},
    prelude::*,
    read::{ReadEconomy, city_views},
};

/// Routes are opened on this day of the year, and each town thinks of one once in so many years.
const SEASON: (u32, u32) = (200, 6);
/// A new route must take no more than this share of the time that the old way does.
const SHORTCUT: f32 = 0.72;
/// A port looks for a sea lane once it has this many people, and no further than so many cells.
const FIRST_LANE: (u32, f32) = (250, 60.0);
/// The coin for each cell of a new road, which comes out of the treasury of the town that wants it.
const ROAD_COST: u64 = 600;

pub(crate) fn open_routes(world: &mut World) {
    let turn = world.clock().turn();
    if turn % DAYS_PER_YEAR != SEASON.0 {
        return;
    }
    let is_due = |view: &CityView| {
        (turn / DAYS_PER_YEAR + view.city.id.0).is_multiple_of(SEASON.1) && view.people.count > 0
    };
    let mut wanted: Vec<(CityId, Route)> = Vec::new();
    for view in city_views(world).filter(is_due) {
        let route = first_lane(&view, world).or_else(|| shortcut(&view, world));
        let is_new = |route: &Route| {
            wanted.iter().all(|(_, it)| {
                ![it.from, it.to].contains(&route.from) || ![it.from, it.to].contains(&route.to)
            })
        };
        wanted.extend(route.filter(is_new).map(|route| (view.city.id, route)));
    }
    if wanted.is_empty() {
        return;
    }
    for (city, route) in &wanted {
        let (to, by_sea) =
            (if route.to == *city { route.from } else { route.to }, route.kind == RouteKind::Sea);
        if !by_sea {
            pay_for_groundwork(world, *city, cost_of(route));
        }
        let middle = route.line.at(route.line.length() / 2.0).map(|(point, _)| Tile::containing(point));
        let at = middle.unwrap_or(world.atlas().site(*city).centre);
        world.resource_mut::<History>().record(turn, *city, at, EventKind::NewRoute { to, by_sea });
    }
    add_routes(world, wanted.into_iter().map(|(_, route)| route));
}

/// Puts routes on the map, and leads each road through the towns that it crosses.
pub fn add_routes(world: &mut World, routes: impl IntoIterator<Item = Route>) {
    let (content, mut atlas) = (world.content().clone(), Atlas::clone(world.atlas()));
    for route in routes {
        if route.kind == RouteKind::Road {
            make_way(world, &route.line);
        }
        atlas.routes.push(Arc::new(Route { dates: vec![(world.clock().turn(), 0)], ..route }));
    }
    world.resource_mut::<Geography>().redraw(atlas, &content);
}

/// A road straight to the end of a journey, with its cost, if it would save much time.
pub fn direct_road(from: CityId, journey: &Journey, today: &Today) -> Option<(Route, u64)> {
    let atlas = today.atlas();
    let cells: usize = journey.legs.iter().map(|leg| atlas.routes[leg.route.index()].cells.len()).sum();
    let is_roundabout =
        atlas.site(from).cell.distance(atlas.site(journey.city).cell) < SHORTCUT * cells as f32;
    let road = (journey.legs.len() > 1 && is_roundabout)
        .then(|| new_road(atlas, today.content(), from, journey.city))??;
    let cost = cost_of(&road);
    saves_time(&road, journey, today.content()).then_some((road, cost))
}

/// A new road starts as a track, so it is judged by what it will be once it is worn in.
fn saves_time(route: &Route, journey: &Journey, content: &Content) -> bool {
    let worn = Route { grade: u8::from(route.kind == RouteKind::Road), ..route.clone() };
    minutes_along(&worn, content) as f32
        <= SHORTCUT * journey.legs.iter().map(|leg| leg.minutes).sum::<u32>() as f32
}

fn cost_of(road: &Route) -> u64 {
    road.cells.len() as u64 * ROAD_COST
}

/// A lane from a port that has none to the nearest that ships already call at.
fn first_lane(view: &CityView, world: &World) -> Option<Route> {
    let (atlas, city) = (world.atlas(), view.city.id);
    if !atlas.site(city).is_port
        || view.people.count < FIRST_LANE.0
        || world.geography().network.has_sea_lane(city)
    {
        return None;
    }
    let distance = |other: CityId| atlas.site(other).cell.distance(atlas.site(city).cell);
    let harbours = city_views(world).filter(|other| other.census.has_berths).map(|other| other.city.id);
    let nearest = harbours.filter(|&other| other != city).min_by_key(|&other| distance(other) as u32)?;
    (distance(nearest) <= FIRST_LANE.1).then(|| new_sea_lane(atlas, city, nearest))?
}

/// A direct route to the partner whose trade would gain most by one.
fn shortcut(view: &CityView, world: &World) -> Option<Route> {
    let (atlas, content, network, city) =
        (world.atlas(), world.content(), &world.geography().network, view.city.id);
    let journeys =
        || network.partners(city).iter().chain(network.far_partners(city).iter().map(|it| &it.journey));
    let prospects = view.dealings.0.iter().filter_map(|dealing| {
        let journey =
            journeys().find(|journey| journey.city == dealing.city).filter(|it| it.legs.len() > 1)?;
        let straight = atlas.site(city).cell.distance(atlas.site(dealing.city).cell);
        let cells: usize = journey.legs.iter().map(|leg| atlas.routes[leg.route.index()].cells.len()).sum();
        let busyness = (dealing.sold as f32 + dealing.bought as f32) / straight;
        let is_worth_it =
            busyness >= content.economy.trade.new_route.get() as f32 && straight < SHORTCUT * cells as f32;
        is_worth_it.then_some((busyness * (1.0 - straight / cells as f32), journey))
    });
    let (_, journey) = prospects.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let has_berths = |city| world.city(city).is_some_and(|view| view.census.has_berths);
    let lane = (has_berths(city) && has_berths(journey.city))
        .then(|| new_sea_lane(atlas, city, journey.city))
        .flatten();
    let road =
        new_road(atlas, content, city, journey.city).filter(|road| cost_of(road) <= view.coffers.treasury);
    let route = lane.into_iter().chain(road).min_by_key(|route| minutes_along(route, content))?;
    saves_time(&route, journey, content).then_some(route)
}
