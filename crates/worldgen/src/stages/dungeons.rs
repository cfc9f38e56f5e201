//! The end of stage 7: dungeons under the towns, and along trails that leave the roads.
//!
//! A trail crosses no water and clears whatever stands on it, so every entrance can be walked to from a city.

use std::f32::consts::FRAC_PI_2;

use burgage_atlas::{DungeonSite, Fields, RouteKind, TOWN_RADIUS, Way};
use burgage_content::schema::{DungeonKind, Whereabouts};
use burgage_grid::{Polyline, Tile};
use burgage_language::{Name, Named, Register};
use rand::{RngExt, seq::IndexedRandom};

use super::{AtlasDraft, Recipe};
use crate::{prelude::*, tools::raster};

/// In tiles: how far along a road from its city a trail leaves it, and how long the trail is.
struct Range {
    along: (f32, f32),
    trail: (f32, f32),
}

const NEAR: Range = Range { along: (150.0, 230.0), trail: (18.0, 44.0) };
const FAR: Range = Range { along: (300.0, 800.0), trail: (60.0, 190.0) };
const TRIES: u64 = 16;
/// No water or road comes within this many tiles of an entrance in the wild.
const CLEARING: i32 = 9;
/// In tiles: how much dry ground gives a town a square that is wide enough, and how far from its middle the steps are.
const DRY_SQUARE: i32 = 6;
const OFF_CENTRE: i32 = 2;
/// The elevation at which highland begins.
const HIGHLAND: f32 = 0.18;

pub(super) fn place_dungeons(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let fields = Fields::new(Arc::new(draft.0.clone()));
    let (atlas, content) = (&**fields.atlas(), &*recipe.content);
    let register = atlas.sites.iter().map(|site| &site.name).collect();
    let mut placer = Placer { atlas, fields: &fields, content, register, placed: Vec::new() };
    let (seed, rules) = (atlas.seed.branch("dungeons"), &content.delving);
    let drawn = |purpose: &str, chance: f32| {
        let seeds = atlas.city_ids().map(move |city| (city, seed.with(city.0.into())));
        let seeds = seeds.map(|(city, seed)| (city, seed.branch(purpose)));
        seeds.filter(|(_, seed)| seed.unit() < chance).collect::<Vec<_>>()
    };
    for (city, seed) in drawn("under", rules.under_town.get()) {
        placer.under_town(city, seed);
    }
    for (purpose, chance, range) in [("near", rules.near, NEAR), ("far", rules.far, FAR)] {
        for (city, seed) in drawn(purpose, chance.get()) {
            placer.in_the_wild(city, &range, seed);
        }
    }
    // However the draws fell, a world has one of each sort if there is room.
    for (city, seed) in drawn("spare", 1.0) {
        if placer.placed.iter().all(|site| site.is_under_town) {
            placer.in_the_wild(city, &NEAR, seed);
        }
        if !placer.placed.iter().any(|site| site.is_under_town) {
            placer.under_town(city, seed.branch("under"));
        }
    }
    draft.0.dungeons = Arc::new(placer.placed);
}

struct Placer<'a> {
    atlas: &'a Atlas,
    fields: &'a Fields,
    content: &'a Content,
    register: Register,
    placed: Vec<DungeonSite>,
}

impl Placer<'_> {
    /// Nothing is ever built on the central square. The steps go on the side of it that is clearest of roads.
    fn under_town(&mut self, city: CityId, seed: Seed) {
        let centre = self.atlas.site(city).centre;
        let sides = [(0, -1), (1, 0), (-1, 0), (0, 1)];
        let sides = sides.map(|(dx, dy)| centre.offset(dx * OFF_CENTRE, dy * OFF_CENTRE));
        let entrance = sides.into_iter().max_by(|&a, &b| self.to_road(a).total_cmp(&self.to_road(b)));
        if let Some(entrance) = entrance.filter(|&it| self.is_dry(centre, DRY_SQUARE) && self.is_apart(it)) {
            self.add(city, entrance, Polyline::default(), seed);
        }
    }

    fn in_the_wild(&mut self, city: CityId, range: &Range, seed: Seed) {
        let roads = self.atlas.routes.iter().filter(|route| route.kind == RouteKind::Road);
        let roads: Vec<_> = roads.filter(|road| road.from == city || road.to == city).collect();
        let mut trails = (0..TRIES).filter_map(|attempt| {
            let stream = &mut seed.with(attempt).stream();
            let road = roads.choose(stream)?;
            let (along, length) = (stream.random_range(range.along.0..range.along.1), road.line.length());
            let (start, heading) = road.line.at(if road.from == city { along } else { length - along })?;
            let turn = stream.random_range(-0.4..0.4) + if stream.random() { FRAC_PI_2 } else { -FRAC_PI_2 };
            let away = heading.rotate(raster::heading(turn));
            Some(wind(start, away * stream.random_range(range.trail.0..range.trail.1), seed.with(attempt)))
        });
        let found = trails.find(|(entrance, trail)| self.suits(*entrance, trail));
        let Some((entrance, trail)) = found else { return };
        let nearest =
            self.atlas.city_ids().min_by_key(|&it| self.atlas.site(it).centre.distance(entrance) as u32);
        self.add(nearest.unwrap_or(city), entrance, trail, seed);
    }

    fn suits(&self, entrance: Tile, trail: &Polyline) -> bool {
        let is_wild = |area| self.fields.cities_in(area).next().is_none();
        let steps = (0..trail.length() as u32).step_by(2);
        let mut way = steps.filter_map(|along| Some(Tile::containing(trail.at(along as f32)?.0)));
        self.atlas.cells().grown(-TOWN_RADIUS / 2).contains(entrance.cell())
            && is_wild(Area::around(entrance, CLEARING))
            && self.is_apart(entrance)
            && self.to_road(entrance) > CLEARING as f32
            && self.is_dry(entrance, CLEARING)
            && way.all(|tile| is_wild(Area::around(tile, 2)) && self.is_dry(tile, 2))
    }

    fn is_dry(&self, centre: Tile, radius: i32) -> bool {
        let (area, point) = (Area::around(centre, radius), centre.centre());
        let reach = 1.5 * radius as f32;
        // The shore's field is no true distance, so it is trusted only well inland.
        let is_ashore = |tile: Tile| self.fields.shore(tile.centre()) > 0.5;
        (self.fields.shore(point) > 3.0 * reach + 16.0 || area.iter().all(is_ashore))
            && self.fields.rivers_in(area.grown(radius)).all(|river| river.beyond_edge(point) > reach)
    }

    fn is_apart(&self, entrance: Tile) -> bool {
        self.placed.iter().all(|other| other.entrance.steps_to(entrance) > 2 * DungeonSite::REACH)
    }

    /// The tiles to the edge of the nearest road, if one is close.
    fn to_road(&self, tile: Tile) -> f32 {
        let near = self.fields.ways_in(Area::around(tile, 2 * CLEARING));
        let roads = near.filter(|(_, way)| *way != Way::SeaLane);
        roads.map(|(road, _)| road.beyond_edge(tile.centre())).fold(f32::MAX, f32::min)
    }

    fn add(&mut self, city: CityId, entrance: Tile, trail: Polyline, seed: Seed) {
        let (stream, is_under_town) = (&mut seed.branch("kind").stream(), trail.0.is_empty());
        let is_high = self.atlas.elevation[entrance.cell()] >= HIGHLAND;
        let weight = |&kind: &Id<DungeonKind>| {
            let Whereabouts { lowland, highland, under_town } = self.content.dungeons[kind].found;
            let weight = [[lowland, highland][usize::from(is_high)], under_town][usize::from(is_under_town)];
            // A kind that the world still lacks is favoured, so that even a small world has some variety.
            u32::from(weight) * if self.placed.iter().any(|site| site.kind == kind) { 1 } else { 6 }
        };
        let kinds: Vec<_> = self.content.dungeons.ids().collect();
        let Ok(&kind) = kinds.choose_weighted(stream, weight) else { return };
        let DungeonKind { levels, titles, .. } = &self.content.dungeons[kind];
        let language = &self.atlas.cultures[self.atlas.site(city).culture.index()].language;
        let dead = self.register.coin(language, self.content, Named::Person, &[], seed.branch("name"));
        let title = &titles[stream.random_range(0..titles.len())];
        let titled = |name: &String| burgage_text::fill_blanks(title, |_| name.clone());
        let name = Name { text: titled(&dead.text), meaning: titled(&dead.meaning) };
        let (seed, levels) = (seed.branch("levels"), stream.random_range(levels.range()));
        self.placed.push(DungeonSite { name, kind, seed, entrance, city, is_under_town, levels, trail });
    }
}

/// A trail that strays from side to side, and the entrance at its end. Its last reach runs straight along the grid.
fn wind(start: Vec2, run: Vec2, seed: Seed) -> (Tile, Polyline) {
    let entrance = Tile::containing(start + run);
    let inward = if run.x.abs() > run.y.abs() { Vec2::X * run.x.signum() } else { Vec2::Y * run.y.signum() };
    let gate = entrance.centre() - inward * (CLEARING + 2) as f32;
    let bends = 1 + (start.distance(gate) / 22.0) as u64;
    let bend = |n: u64| {
        let stray = (seed.branch("bends").with(n).unit() - 0.5) * 16.0;
        start.lerp(gate, n as f32 / bends as f32) + run.normalize().perp() * stray
    };
    let points = [start].into_iter().chain((1..bends).map(bend)).chain([gate, entrance.centre()]);
    (entrance, Polyline(points.collect()).rounded().rounded())
}
