//! A name full of markup, formulas and paths stays text in every format and file name.

use std::{ops::ControlFlow, sync::Arc};

use burgage_atlas::CityId;
use burgage_export::{Export, Subject};
use burgage_save::{Game, Header};
use burgage_sim::Snapshot;

use super::*;
use crate::tiled_maps::layer;

const NAME: &str = "=../<script>&lt; \"a\", 'b' & c";
/// As [`NAME`], with what clears a terminal and what XML cannot hold.
const CONTROLS: &str = "=../<script>\u{1b}[2J\n\0";

/// A world in which everything is called [`NAME`], except one city, which is called [`CONTROLS`].
static WORLD: LazyLock<Snapshot> = LazyLock::new(|| {
    let (content, settings) = (Content::built_in(), WorldSettings::new(NAME));
    let settings = WorldSettings { width: 64, height: 64, cities: 2, ..settings };
    let mut atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
    let names = (atlas.sites.iter_mut().map(|site| &mut site.name))
        .chain(Arc::make_mut(&mut atlas.rivers).iter_mut().map(|river| &mut river.name))
        .chain(Arc::make_mut(&mut atlas.landmasses).iter_mut().map(|land| &mut land.name))
        .chain(Arc::make_mut(&mut atlas.cultures).iter_mut().map(|culture| &mut culture.name));
    names.for_each(|name| (name.text, name.meaning) = (NAME.to_owned(), NAME.to_owned()));
    atlas.sites[1].name.text = CONTROLS.to_owned();
    burgage_sim::found(atlas, &content)
});

static SAVE: LazyLock<PathBuf> = LazyLock::new(|| {
    let (content, path) =
        (Content::built_in(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("hostile.burgage"));
    _ = fs::remove_file(&path);
    let header = Header::new(NAME, Game::start(), &WORLD, &content, Vec::new());
    burgage_save::write(&path, &header, &WORLD, &content).unwrap();
    path
});

fn hostile(words: &str) -> Run {
    burgage(words).file("--load", &SAVE)
}

#[test]
fn json_keeps_it_exactly_and_text_holds_no_control() {
    let world = hostile("world").json();
    let names = [&world["seed"], &world["cities"][0]["name"], &world["cities"][1]["name"]];
    assert_eq!(names, [NAME, NAME, CONTROLS]);
    assert_eq!(hostile("town").word(NAME).json()["name"], NAME);
    for words in ["world", "town 1", "simulate --turns 200 --every 20", "simulate --format csv"] {
        let text = hostile(words).text();
        assert!(text.contains("<script>") && !text.contains(['\u{1b}', '\0']), "{text}");
    }
}

#[test]
fn a_spreadsheet_sees_no_formula() {
    let table = hostile("simulate --format csv").bytes();
    let rows: Vec<_> = csv::Reader::from_reader(table.as_slice()).records().map(Result::unwrap).collect();
    assert_eq!(rows[0][2], format!("'{NAME}"));
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')));
}

#[test]
fn a_browser_sees_no_markup() {
    let page = hostile("world --turns 400 --format html --scale 2").text();
    let escaped = "=../&lt;script&gt;&amp;lt; &quot;a&quot;, &#x27;b&#x27; &amp; c";
    assert!(page.contains(&format!("<title>A gazetteer of “{escaped}”")));
    assert!(page.contains(&format!("title=\"{escaped}\"")) && page.contains(&format!("<h3>{escaped}")));
    assert!(!page.contains("<script") && !page.contains(['\u{1b}', '\0']));
}

#[test]
fn maps_in_svg_and_geojson_read_it_back() {
    use crate::charts::{layers, texts};
    let world = layers(&hostile("world --format svg --key --scale 16 --turns 400").text());
    assert!(texts(&world, "Title")[0] == NAME && texts(&world, "Names").iter().any(|name| name == NAME));
    let town = layers(&hostile("town 1 --format svg --key").text());
    assert_eq!(texts(&town, "Title")[0], "=../<script>\u{fffd}[2J\u{fffd}\u{fffd}");
    hostile("town 1 --format png --key --scale 2").bytes();
    let all: geojson::FeatureCollection = hostile("world --format geojson").text().parse().unwrap();
    assert!(all.features.iter().any(|it| it.property("name").is_some_and(|name| name == CONTROLS)));
}

#[test]
fn tiled_reads_it_back() {
    let folder = folder();
    let file = folder.path().join("R&D's #1.tmx");
    for (town, name) in [(0, NAME), (1, "=../<script>\u{fffd}[2J\u{fffd}\u{fffd}")] {
        hostile(&format!("town {town}")).file("--out", &file).text();
        let map = tiled::Loader::new().load_tmx_map(&file).unwrap();
        let building = layer(&map, "buildings").as_object_layer().unwrap().get_object(0).unwrap();
        let name = PropertyValue::StringValue(name.to_owned());
        assert_eq!([&map.properties["name"], &building.properties["town"]], [&name; 2]);
        assert!(map.tilesets()[0].image.as_ref().unwrap().source.is_file());
    }
}

#[test]
fn every_export_from_the_game_stays_in_its_folder() {
    let folder = folder();
    let exports = folder.path().join("exports");
    fs::create_dir(&exports).unwrap();
    let world = burgage_sim::new_world(WORLD.clone(), Content::built_in());
    for subject in [Subject::World, Subject::Town(CityId(1))] {
        for &format in subject.formats() {
            let export = Export { scale: Some(2), ..Export::new(subject, format) };
            let file = exports.join(export.file_name(&burgage_sim::sources(&world)));
            export.write_from(&world, Game::start(), Some(&file)).unwrap();
        }
    }
    let names = file_names(&exports);
    assert_eq!((file_names(folder.path()).len(), names.len()), (1, 15), "{names:?}");
    for name in names {
        assert!(name.starts_with(char::is_alphabetic), "{name}");
        assert!(!name.contains(['<', '>', '"', '\n', '\0']), "{name}");
    }
}
