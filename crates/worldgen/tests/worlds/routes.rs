use std::collections::{HashMap, HashSet};

use burgage_atlas::{CityId, RouteKind};
use pathfinding::prelude::bfs_reach;

use super::*;

pub(crate) fn assert_one_network(atlas: &Atlas) {
    let neighbours = |&city: &CityId| {
        let ends = atlas.routes.iter().flat_map(|route| [(route.from, route.to), (route.to, route.from)]);
        ends.filter(move |&(from, _)| from == city).map(|(_, to)| to)
    };
    assert_eq!(bfs_reach(CityId(0), neighbours).count(), atlas.sites.len());
}

pub(crate) fn assert_sound_routes(atlas: &Atlas) {
    for route in &atlas.routes {
        let sites = [route.from, route.to].map(|city| atlas.site(city));
        let ends = [route.cells[0], *route.cells.last().unwrap()];
        assert_ne!(route.from, route.to);
        let surface = if route.kind == RouteKind::Road {
            assert_eq!(ends, sites.map(|site| site.cell));
            let line_ends = [route.line.0[0], *route.line.0.last().unwrap()];
            assert_eq!(line_ends, sites.map(|site| site.centre.centre()));
            Surface::Land
        } else {
            assert!(sites.iter().zip(ends).all(|(site, end)| site.is_port && site.cell.steps_to(end) <= 2));
            Surface::Sea
        };
        for pair in route.cells.windows(2) {
            assert_eq!(pair[0].steps_to(pair[1]), 1);
            assert!(Area::spanning(pair[0], pair[1]).iter().all(|cell| atlas.surface[cell] == surface));
        }
        for &point in &route.line.0 {
            assert_eq!(atlas.surface[Cell::containing(point)], surface, "{point}");
        }
    }
}

#[test]
fn every_city_is_on_one_network() {
    worlds().for_each(assert_one_network);
}

#[test]
fn roads_run_overland_from_centre_to_centre_and_lanes_by_sea_from_port_to_port() {
    worlds().for_each(assert_sound_routes);
}

#[test]
fn roads_merge_and_then_share_exactly_one_line() {
    for atlas in default_sized_worlds().filter(|atlas| !is_of_islands(atlas)) {
        let (mut seen, mut shared) = (HashMap::new(), 0);
        for route in atlas.routes.iter().filter(|route| route.kind == RouteKind::Road) {
            let stride = (route.line.0.len() - 1) / (route.cells.len() - 1);
            for (&cell, &point) in route.cells.iter().zip(route.line.0.iter().step_by(stride)) {
                let earlier = seen.insert(cell, point);
                assert!(earlier.is_none_or(|earlier| earlier == point));
                shared += usize::from(earlier.is_some());
            }
        }
        assert!(shared * 10 > seen.len(), "{shared} of {}", seen.len());
    }
}

#[test]
fn roads_cross_rivers_rather_than_run_down_them() {
    let (mut bridges, mut wet_steps) = (0, 0);
    for atlas in default_sized_worlds() {
        let rivers: HashSet<_> = atlas.rivers.iter().flat_map(|river| &river.cells).collect();
        let roads = atlas.routes.iter().filter(|route| route.kind == RouteKind::Road);
        for pair in roads.flat_map(|road| road.cells.windows(2)) {
            bridges += usize::from(!rivers.contains(&pair[0]) && rivers.contains(&pair[1]));
            wet_steps += usize::from(rivers.contains(&pair[0]) && rivers.contains(&pair[1]));
        }
    }
    assert!(bridges >= 20 && wet_steps * 10 < bridges, "{wet_steps}, {bridges}");
}
