//! The world as GeoJSON. It is laid on the equator, where a degree is as long east as north.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::{
    atlas::landmass_kind,
    chart::Colour,
    edition::Edition,
    outlines::{Ring, Shores, owners},
    prelude::*,
    write_json,
};

/// The degrees that the longer side spans.
const SPAN: f64 = 40.0;

struct Globe {
    size: Vec2,
}

impl Globe {
    fn position(&self, point: Vec2) -> [f64; 2] {
        let offset = (point.clamp(Vec2::ZERO, self.size) - self.size / 2.0) / self.size.max_element();
        [offset.x, -offset.y].map(|share| (f64::from(share) * SPAN * 1e5).round() / 1e5)
    }

    fn positions(&self, line: &[Vec2]) -> Vec<[f64; 2]> {
        let mut positions: Vec<_> = line.iter().map(|&point| self.position(point)).collect();
        positions.dedup();
        positions
    }

    fn point(&self, tile: Tile) -> Value {
        json!({"type": "Point", "coordinates": self.position(tile.centre())})
    }

    fn line(&self, line: &[Vec2]) -> Option<Value> {
        Some(self.positions(line))
            .filter(|it| it.len() > 1)
            .map(|it| json!({"type": "LineString", "coordinates": it}))
    }

    /// An outer ring runs anticlockwise and a hole clockwise, as the standard asks.
    fn area<'a>(&self, polygons: impl IntoIterator<Item = &'a Vec<Ring>>) -> Option<Value> {
        let wound = |(number, ring): (usize, &Ring)| {
            let mut ring = self.positions(ring);
            let turn: f64 = ring.windows(2).map(|it| it[0][0] * it[1][1] - it[1][0] * it[0][1]).sum();
            if (turn > 0.0) != (number == 0) {
                ring.reverse();
            }
            (ring.len() > 3 && turn.abs() > 1e-9).then_some(ring)
        };
        let polygons = polygons.into_iter().filter(|rings| wound((0, &rings[0])).is_some());
        let polygons: Vec<Vec<_>> =
            polygons.map(|rings| rings.iter().enumerate().filter_map(wound).collect()).collect();
        (!polygons.is_empty()).then(|| json!({"type": "MultiPolygon", "coordinates": polygons}))
    }
}

pub(crate) fn write(out: &mut dyn Write, edition: &Edition) -> io::Result<()> {
    let (world, atlas, content) = (edition.world, edition.atlas(), &edition.sources.content);
    let (globe, shores) =
        (Globe { size: atlas.cells().tiles().max().corner() + 1.0 }, Shores::of(&edition.sources.fields));
    let mut features = Vec::new();
    let mut add = |kind: &str, geometry: Option<Value>, mut properties: Value| {
        properties["kind"] = kind.into();
        features.extend(
            geometry
                .map(|geometry| json!({"type": "Feature", "geometry": geometry, "properties": properties})),
        );
    };

    let (pieces, mut lands) = (shores.lands(), BTreeMap::<_, Vec<_>>::new());
    for piece in &pieces {
        let mut votes = BTreeMap::<_, u32>::new();
        let near = piece[0].iter().flat_map(|&point| Area::around(Cell::containing(point), 1).iter());
        near.filter_map(|cell| *atlas.landmass_at.clamped(cell))
            .for_each(|land| *votes.entry(land).or_default() += 1);
        votes
            .into_iter()
            .max_by_key(|vote| vote.1)
            .into_iter()
            .for_each(|(land, _)| lands.entry(land).or_default().push(piece));
    }
    for (id, pieces) in lands {
        let land = &atlas.landmasses[id.index()];
        add(
            "land",
            globe.area(pieces),
            json!({"id": id.0, "name": land.name.text, "type": landmass_kind(land.kind)}),
        );
    }
    let realms = world.cast().realms_on(world.clock().turn(), atlas.sites.len());
    let territories = shores.realms(&owners(atlas, &realms));
    for realm in burgage_sim::realms(world) {
        let fill = Colour(burgage_map::realm_colour(world.cast()[realm.id].colour.into())).to_string();
        let ruler = world.cast()[realm.ruler].name();
        let properties = json!({"id": realm.id, "name": realm.name, "capital": realm.capital, "ruler": ruler, "fill": fill});
        add("realm", globe.area(territories.get(&realm.id).into_iter().flatten()), properties);
    }
    for river in atlas.rivers.iter() {
        add("river", globe.line(&river.course.0), json!({"name": river.name.text}));
    }
    for route in &atlas.routes {
        let kind = if route.kind == RouteKind::Road { "road" } else { "sea_lane" };
        add(
            kind,
            globe.line(&route.line.0),
            json!({"from": route.from, "to": route.to, "grade": route.grade}),
        );
    }
    for sea in atlas.seas.iter() {
        add("sea", Some(globe.point(sea.heart.tiles().centre())), json!({"name": sea.name.text}));
    }
    for feature in atlas.features.iter() {
        add(
            &feature.kind.name().to_lowercase(),
            Some(globe.point(feature.heart.tiles().centre())),
            json!({"name": feature.title()}),
        );
    }
    let people = burgage_sim::headcounts(world);
    for ((city, site), &(population, _)) in atlas.city_ids().zip(&atlas.sites).zip(&people.cities) {
        let properties = json!({"id": city, "name": site.name.text, "population": population, "realm": realms[city.index()], "port": site.is_port});
        add("city", Some(globe.point(site.centre)), properties);
    }
    for (id, (site, population)) in
        atlas.villages.iter().zip(people.villages).enumerate().filter(|(_, it)| it.1 > 0)
    {
        add(
            "village",
            Some(globe.point(site.centre)),
            json!({"id": id, "name": site.name.text, "population": population, "city": site.city}),
        );
    }
    for (id, site) in edition.dungeons() {
        let properties = json!({"id": id, "name": site.name.text, "type": content.dungeons[site.kind].id, "levels": site.levels});
        add("dungeon", Some(globe.point(site.entrance)), properties);
    }
    let ([west, north], [east, south]) = (globe.position(Vec2::ZERO), globe.position(globe.size));
    write_json(
        out,
        &json!({"type": "FeatureCollection", "bbox": [west, south, east, north], "features": features}),
    )
}
