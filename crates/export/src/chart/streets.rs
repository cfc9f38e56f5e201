//! The names of a town's districts, streets, roads and rivers, placed so that none covers another or a number.

use std::cmp::Reverse;

use burgage_content::schema::Belt;
use burgage_grid::Polyline;
use burgage_layout::{StreetKind, Town};
use burgage_sim::TownNames;

use super::{Chart, Colour, INK, Lettering, PAPER, places::Notable};
use crate::{edition::Edition, prelude::*};

/// A district is named once it has this many buildings, or a numbered place.
const LEAST_BUILDINGS: usize = 6;
/// A name lies along a stretch of street whose ends are at least this share of its length apart.
const STRAIGHT: f32 = 0.96;
/// The share of a name that must lie along its street.
const ON_THE_LINE: f32 = 0.7;
/// The side, in points, of the squares in which free space is counted.
const GRAIN: f32 = 3.0;

/// The parts of a chart that have no lettering yet.
pub(super) struct FreeSpace(Grid<Tile, bool>);

impl FreeSpace {
    pub(super) fn of(chart: &Chart) -> Self {
        Self(Grid::filled(
            Area::spanning(Tile::default(), Tile::containing(chart.size() / GRAIN - 1.0)),
            true,
        ))
    }

    /// Takes a rectangle that lies along a heading, if all of it is free.
    pub(super) fn take(&mut self, middle: Vec2, size: Vec2, heading: Vec2) -> bool {
        let reach = Area::around(Tile::containing(middle / GRAIN), (size.length() / 2.0 / GRAIN) as i32 + 1);
        let covered = reach.iter().filter(|square| {
            let offset = square.centre() * GRAIN - middle;
            Vec2::new(offset.dot(heading), offset.perp_dot(heading)).abs().cmple((size + GRAIN) / 2.0).all()
        });
        let is_free = covered.clone().all(|square| self.0.get(square) == Some(&true));
        covered.filter(|_| is_free).for_each(|square| self.0[square] = false);
        is_free
    }

    /// Takes the nearest level rectangle to a point that is free, within so many steps of its own height.
    pub(super) fn take_near(&mut self, wanted: Vec2, size: Vec2, steps: i32) -> Option<Vec2> {
        let mut offsets: Vec<_> = Area::around(Tile::default(), 2 * steps).iter().collect();
        offsets.sort_by_key(|it| it.x * it.x + it.y * it.y);
        let mut middles = offsets.into_iter().map(|offset| wanted + offset.corner() * size.y / 2.0);
        middles.find(|&middle| self.take(middle, size, Vec2::X))
    }
}

pub(super) fn name(
    chart: &mut Chart,
    edition: &Edition,
    city: CityId,
    notable: &[Notable],
    space: &mut FreeSpace,
) {
    let (content, town) = (&edition.sources.content, &edition.sources.towns[city.index()]);
    let names = TownNames::new(content, edition.atlas(), city, town);
    chart.layer("District names", districts(chart, content, town, &names, notable, space));
    chart.layer(
        "Road and river names",
        roads(chart, edition.atlas(), city, space) + &rivers(chart, edition.atlas(), space),
    );
    chart.layer("Street names", streets(chart, town, &names, space));
}

fn districts(
    chart: &Chart,
    content: &Content,
    town: &Town,
    names: &TownNames,
    notable: &[Notable],
    space: &mut FreeSpace,
) -> String {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for building in town.buildings() {
        homes.entry(building.district).or_default().push(chart.place(building.bounds.centre().centre()));
    }
    let mut homes: Vec<_> = homes.into_iter().collect();
    homes.retain(|&(id, ref all)| {
        let is_urban = content.districts[town.districts()[id.index()].kind].belt != Belt::Country;
        (is_urban && all.len() >= LEAST_BUILDINGS) || notable.iter().any(|it| it.district == Some(id))
    });
    homes.sort_by_key(|(_, all)| Reverse(all.len()));
    let lettering =
        Lettering { spacing: 1.5, ..Lettering::new(18.0, Colour([0x4c, 0x14, 0x0c])).with_halo(PAPER) };
    let named = homes.into_iter().filter_map(|(id, all)| {
        // The middle of a district that bends may lie outside it, so its nearest building is taken.
        let mean = all.iter().sum::<Vec2>() / all.len() as f32;
        let middle = all.into_iter().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)))?;
        let lines = lettering.wrap(&names.district(id).meaning.to_uppercase(), 130.0);
        Some(lettering.block(&lines, space.take_near(middle, lettering.measure_block(&lines), 3)?))
    });
    named.collect()
}

fn streets(chart: &Chart, town: &Town, names: &TownNames, space: &mut FreeSpace) -> String {
    let mut streets = town.streets();
    streets.retain(|street| !matches!(street.kind, StreetKind::Square | StreetKind::Pier));
    streets.sort_by_key(|street| (Reverse(street.width), Reverse(street.line.length() as u32)));
    let (mut svg, mut named, mut words) = (String::new(), BTreeSet::new(), BTreeMap::new());
    for street in streets {
        let lettering = Lettering {
            is_italic: true,
            ..Lettering::new(if street.kind >= StreetKind::Street { 9.5 } else { 11.0 }, INK)
        };
        let length = street.line.length();
        let mut steps: Vec<_> = (2..length as u32).step_by(2).collect();
        steps.sort_by_key(|along| along.abs_diff(length as u32 / 2));
        svg.extend(steps.into_iter().filter_map(|along| {
            let (along, middle) = (along as f32, street.line.at(along as f32)?.0);
            let tile = Some(Tile::containing(middle))
                .filter(|&tile| town.buildings_in(Area::around(tile, 6)).next().is_some())?;
            let id = town
                .street_at(tile)
                .filter(|id| !named.contains(id) && town.thoroughfares()[id.index()].kind == street.kind)?;
            let name = words.entry(id).or_insert_with(|| names.street_at(tile)).as_ref()?;
            along_line(chart, &street.line, along, &name.meaning, lettering, space)
                .inspect(|_| _ = named.insert(id))
        }));
    }
    svg
}

/// Sets a name along a line, if that runs straight there and has room.
fn along_line(
    chart: &Chart,
    line: &Polyline,
    along: f32,
    text: &str,
    lettering: Lettering,
    space: &mut FreeSpace,
) -> Option<String> {
    let size = lettering.measure(text);

    let half = (size.x / 2.0 * chart.tiles_per_point()) * ON_THE_LINE;
    let (from, middle, to) = (line.at(along - half)?.0, line.at(along)?.0, line.at(along + half)?.0);
    let heading = (to - from).normalize_or_zero() * if to.x < from.x { -1.0 } else { 1.0 };
    let (place, is_straight) =
        (chart.place(from.midpoint(to).midpoint(middle)), from.distance(to) >= 2.0 * half * STRAIGHT);
    (is_straight && space.take(place, size, heading))
        .then(|| lettering.with_halo(PAPER).centred(text, place, heading.to_angle()))
}

/// The distances along a line at which it is on the chart, a few tiles apart.
fn in_view(chart: &Chart, line: &Polyline) -> Vec<f32> {
    let (mut along, mut found) = (0.0, Vec::new());
    for (from, to) in line.segments() {
        let at = chart.place(from);
        found.extend((at == at.clamp(Vec2::ZERO, chart.size())).then_some(along));
        along += from.distance(to);
    }
    found
}

/// Says where each road leads, as near as it can to where it leaves the map.
fn roads(chart: &Chart, atlas: &Atlas, city: CityId, space: &mut FreeSpace) -> String {
    let own = atlas.routes.iter().filter(|it| it.kind == RouteKind::Road && [it.from, it.to].contains(&city));
    let named = own.filter_map(|road| {
        let (mut places, other) =
            (in_view(chart, &road.line), if road.from == city { road.to } else { road.from });
        if road.from == city {
            places.reverse();
        }
        let text = format!("To {}", atlas.site(other).name.text);
        places[..places.len() / 2]
            .iter()
            .find_map(|&along| along_line(chart, &road.line, along, &text, Lettering::new(13.0, INK), space))
    });
    named.collect()
}

fn rivers(chart: &Chart, atlas: &Atlas, space: &mut FreeSpace) -> String {
    let lettering =
        Lettering { is_italic: true, spacing: 1.0, ..Lettering::new(13.0, Colour([0x24, 0x50, 0x6c])) };
    let named = atlas.rivers.iter().filter_map(|river| {
        let (places, text) = (in_view(chart, &river.course), format!("River {}", river.name.text));
        places[places.len() / 4..]
            .iter()
            .find_map(|&along| along_line(chart, &river.course, along, &text, lettering, space))
    });
    named.collect()
}
