//! Keyed maps, styles and grids, with SVG read back by `roxmltree` and GeoJSON by `geojson`.

use geojson::{FeatureCollection, GeometryValue};
use roxmltree::Document;

use super::*;
use crate::pictures::{difference, picture};

/// Each layer's name, with its texts.
pub(crate) fn layers(svg: &str) -> Vec<(String, Vec<String>)> {
    let document = Document::parse(svg).unwrap();
    let layers = document.root_element().children().filter(|it| it.has_tag_name("g")).map(|layer| {
        let texts =
            layer.descendants().filter(|it| it.has_tag_name("text")).map(|it| it.text().unwrap().to_owned());
        (
            layer.attribute(("http://www.inkscape.org/namespaces/inkscape", "label")).unwrap().to_owned(),
            texts.collect(),
        )
    });
    layers.collect()
}

#[track_caller]
pub(crate) fn texts<'a>(layers: &'a [(String, Vec<String>)], name: &str) -> &'a [String] {
    &layers.iter().find(|layer| layer.0 == name).unwrap_or_else(|| panic!("no layer {name}")).1
}

#[test]
fn the_world_as_svg_has_named_layers_and_every_town_as_text() {
    let world = grown("world").json();
    for style in ["relief", "political", "parchment"] {
        let layers =
            layers(&grown(&format!("world --format svg --key --grid --scale 12 --style {style}")).text());
        let drawn = if style == "relief" {
            &["Relief"][..]
        } else {
            &["Sea", "Land", "Realms", "Rivers", "Coast", "Roads"]
        };
        drawn.iter().chain(&["Towns", "Grid", "Title", "Scale"]).for_each(|name| _ = texts(&layers, name));
        assert!(
            list(&world["cities"])
                .iter()
                .all(|it| texts(&layers, "Names").iter().any(|name| it["name"] == *name))
        );
        let legend = texts(&layers, "Legend").join(" ");
        assert!(list(&world["realms"]).iter().all(|it| legend.contains(it["name"].as_str().unwrap())));
        assert_eq!(texts(&layers, "Compass"), ["N"]);
    }
}

#[test]
fn a_style_or_a_grid_keeps_the_framing_and_a_key_goes_round_it() {
    let plain = picture(grown("world --scale 8"));
    let surface = grown("world").json()["surface"].take();
    for flags in ["--style political", "--style parchment", "--grid"] {
        assert!(difference(&picture(grown(&format!("world --scale 8 {flags}"))), &plain) > 0.2, "{flags}");
    }
    let political = picture(grown("world --scale 8 --style political"));
    let is_sea = |x: u32, y: u32| letter(&surface, (x.into(), y.into())) == '.';
    let sea: Vec<_> =
        (0..64).flat_map(|y| (0..80).map(move |x| (x, y))).filter(|&(x, y)| is_sea(x, y)).collect();
    let blue = sea.iter().map(|(x, y)| political[(8 * x + 4, 8 * y + 4)]).filter(|pixel| pixel[2] > pixel[0]);
    assert!(blue.count() > sea.len() * 95 / 100);

    let region = |flags: &str| picture(grown(&format!("region 900 900 20 12 --scale 32 {flags}")));
    let (bare, ruled, keyed) = (region(""), region("--grid"), region("--key"));
    assert!(bare.enumerate_pixels().all(
        |(x, y, pixel)| (*pixel == ruled[(x, y)]) == [x, y].iter().all(|at| (1..31).contains(&(at % 32)))
    ));
    assert!(
        keyed.width() > bare.width()
            && keyed.height() > bare.height()
            && keyed.pixels().all(|it| it[3] == 255)
    );
}

#[test]
fn a_keyed_town_numbers_real_buildings_and_names_its_districts_and_streets() {
    let (town, layers) = (grown("town 0").json(), layers(&grown("town 0 --format svg --key").text()));
    assert_eq!(town["name"], texts(&layers, "Title")[0]);
    let districts: Vec<_> = list(&town["details"]["children"])
        .iter()
        .map(|it| it["name"].as_str().unwrap().to_uppercase())
        .collect();
    assert!(
        texts(&layers, "District names").iter().all(|line| districts.iter().any(|name| name.contains(line)))
    );
    assert!(!texts(&layers, "Street names").is_empty());
    let (numbers, legend) = (texts(&layers, "Places"), texts(&layers, "Legend").join(" "));
    assert!(numbers.len() >= 8 && numbers.iter().cloned().eq((1..=numbers.len()).map(|it| it.to_string())));
    let ids: Vec<i64> = legend
        .split("· building ")
        .skip(1)
        .map(|rest| rest.split(' ').next().unwrap().parse().unwrap())
        .collect();
    assert_eq!(ids.len() + legend.matches("· dungeon ").count(), numbers.len());
    assert!(ids.iter().all(|&id| list(&town["buildings"]).iter().any(|it| it["id"] == id)));
}

#[test]
fn geojson_is_wound_as_the_standard_asks_and_puts_each_town_on_its_land_and_in_its_realm() {
    let world = grown("world").json();
    let all: FeatureCollection = grown("world --format geojson").text().parse().unwrap();
    let of_kind =
        |kind: &'static str| all.features.iter().filter(move |it| it.property("kind").unwrap() == kind);
    let rings_of = |kind, id: &Value| -> Vec<Vec<[f64; 2]>> {
        let feature = of_kind(kind).find(|it| it.property("id") == Some(id)).unwrap();
        let GeometryValue::MultiPolygon { coordinates } = &feature.geometry.as_ref().unwrap().value else {
            panic!()
        };
        let rings = coordinates.iter().flat_map(|rings| rings.iter().enumerate()).map(|(number, ring)| {
            let turn: f64 = ring.windows(2).map(|it| it[0][0] * it[1][1] - it[1][0] * it[0][1]).sum();
            assert!(ring.first() == ring.last() && (turn > 0.0) == (number == 0));
            ring.iter().map(|it| [it[0], it[1]]).collect()
        });
        rings.collect()
    };
    assert_eq!(
        [of_kind("city").count(), of_kind("river").count()],
        ["cities", "rivers"].map(|it| list(&world[it]).len())
    );
    for (feature, city) in of_kind("city").zip(list(&world["cities"])) {
        let GeometryValue::Point { coordinates: at } = &feature.geometry.as_ref().unwrap().value else {
            panic!()
        };
        assert!(
            feature.property("name") == Some(&city["name"]) && (at[1] > 0.0) == (number(&city["y"]) < 32)
        );
        for (kind, id) in [("land", &city["landmass"]), ("realm", feature.property("realm").unwrap())] {
            let rings = rings_of(kind, id);
            let crossings = rings.iter().flat_map(|ring| ring.windows(2)).filter(|edge| {
                let ([x, y], [to_x, to_y]) = (edge[0], edge[1]);
                (y > at[1]) != (to_y > at[1]) && at[0] < x + (at[1] - y) / (to_y - y) * (to_x - x)
            });
            assert_eq!(crossings.count() % 2, 1, "{kind} of {city}");
        }
    }
}

#[test]
fn a_keyed_building_gives_the_coin_that_is_really_in_its_vault() {
    use burgage_export::{Export, Format, Subject};
    use burgage_sim::ReadEconomy;
    let world = crate::specimens::worlds().next().unwrap();
    let seats = world
        .atlas()
        .city_ids()
        .flat_map(|city| world.city(city).unwrap().seats().map(move |seat| (city, seat)));
    let (city, (family, seat)) = seats.max_by_key(|(_, (family, _))| family.coin).unwrap();
    let subject = Subject::Building(city, seat.id);
    let legends = subject.floors(&burgage_sim::sources(&world)).into_iter().map(|floor| {
        let export =
            Export { floor: Some(floor), has_key: true, scale: Some(2), ..Export::new(subject, Format::Svg) };
        texts(&layers(str::from_utf8(&crate::specimens::exported(&world, export)).unwrap()), "Legend")
            .join(" ")
    });
    assert!(
        legends
            .collect::<String>()
            .contains(&format!("holds {} coin today", burgage_text::number(family.coin)))
    );
}
