//! Universal VTT files, read as an importer reads them and held against the game's own sight and light.

use base64::{Engine, prelude::BASE64_STANDARD};
use burgage_content::schema::Purpose;
use burgage_export::{Export, Format};
use burgage_grid::{Coord, Grid, Tile, Vec2, field_of_view};

use super::*;
use crate::specimens::{json_of, places, worlds};

const REACH: i32 = 12;

fn place(point: &Value) -> Vec2 {
    Vec2::new(point["x"].as_f64().unwrap() as f32, point["y"].as_f64().unwrap() as f32)
}

fn segments(line: &Value) -> impl Iterator<Item = [Vec2; 2]> {
    list(line).windows(2).map(|ends| [place(&ends[0]), place(&ends[1])])
}

pub(crate) fn image_in(map: &Value) -> RgbaImage {
    image::load_from_memory(&BASE64_STANDARD.decode(map["image"].as_str().unwrap()).unwrap())
        .unwrap()
        .into_rgba8()
}

/// `None` if the ray only grazes the end of a wall, which tabletops settle either way.
fn is_clear(from: Vec2, to: Vec2, walls: &[[Vec2; 2]]) -> Option<bool> {
    let side = |a: Vec2, b: Vec2, point: Vec2| (b - a).perp_dot(point - a);
    let across = walls.iter().filter(|&&[a, b]| side(a, b, from) * side(a, b, to) < 0.0);
    match across.map(|&[a, b]| side(from, to, a) * side(from, to, b)).fold(1.0, f32::min) {
        0.0 => None,
        least => Some(least > 0.0),
    }
}

#[test]
fn walls_doors_windows_and_lights_are_the_games_own() {
    let (mut rays, mut windows, mut lights) = ([0; 2], 0, 0);
    for world in worlds() {
        let tiles = burgage_sim::tile_map(&world);
        for (subject, floor) in places(&world)
            .into_iter()
            .flat_map(|it| it.floors(tiles.sources()).into_iter().take(3).map(move |z| (it, z)))
        {
            let map = json_of(
                &world,
                Export { floor: Some(floor), scale: Some(2), ..Export::new(subject, Format::Vtt) },
            );
            let area = subject.frame(tiles.sources(), floor).unwrap();
            let (on_map, tile_of) = (
                |tile: Tile| tile.centre() - area.min.corner(),
                |it: &Value| Tile::containing(place(&it["position"]) + area.min.corner()),
            );
            let portals =
                |is_door: bool| list(&map["portals"]).iter().filter(move |it| it["closed"] == is_door);
            assert!(portals(true).map(tile_of).eq(area.iter().filter(|tile| tiles.is_door(tile.on(floor)))));
            assert!(
                portals(false)
                    .map(tile_of)
                    .eq(area.iter().filter(|tile| tiles.serves(tile.on(floor), Purpose::Window)))
            );
            let lamps = burgage_sim::Lighting::of(&world).lamps_in(area, floor);
            assert!(
                list(&map["lights"])
                    .iter()
                    .map(|it| (tile_of(it), number(&it["range"])))
                    .eq(lamps.iter().map(|it| (it.at.tile, it.reach.into())))
            );
            (windows, lights) = (windows + portals(false).count(), lights + lamps.len());

            // The game's windows are shuttered.
            let fixed = list(&map["line_of_sight"]).iter().chain(portals(false).map(|it| &it["bounds"]));
            let open: Vec<_> = fixed.flat_map(segments).collect();
            let shut: Vec<_> =
                portals(true).flat_map(|it| segments(&it["bounds"])).chain(open.clone()).collect();
            let is_floor = |tile: &Tile| area.contains(*tile) && !tiles.blocks_sight(tile.on(floor));
            for eye in area.iter().filter(is_floor).step_by(23) {
                let past_doors = field_of_view(eye, REACH, |tile| {
                    tiles.blocks_sight(tile.on(floor)) && !tiles.is_door(tile.on(floor))
                });
                let views: [(Grid<Tile, bool>, _); 2] =
                    [(tiles.view(eye.on(floor), REACH), &shut), (past_doors, &open)];
                for (view, walls) in views {
                    for target in
                        view.area().iter().filter(|tile| is_floor(tile) && tile.distance(eye) < REACH as f32)
                    {
                        let Some(is_seen) = is_clear(on_map(eye), on_map(target), walls) else { continue };
                        assert_eq!(
                            is_seen, view[target],
                            "{target:?} from {eye:?} in {subject:?}, {floor:?}"
                        );
                        rays[usize::from(is_seen)] += 1;
                    }
                }
            }
        }
    }
    assert!(rays[0].min(rays[1]) > 50_000 && windows > 5 && lights > 100, "{rays:?} {windows} {lights}");
}

#[test]
fn a_file_has_every_field_that_importers_read_and_a_picture_that_fits_its_grid() {
    let (folder, town) = (folder(), grown("town 0").json());
    let home =
        list(&town["buildings"]).iter().find(|it| it["progress"] == 1.0 && it["kind"] == "cottage").unwrap();
    let (x, y) = point(&town["centre"]);
    for words in [
        format!("building 0 {}", home["id"]),
        "dungeon 0 --scale 16".to_owned(),
        format!("region {x} {y} 30 20 --grid"),
    ] {
        let file = folder.path().join("map.dd2vtt");
        grown(&words).file("--out", &file).text();
        let map: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let (size, pixels) =
            (place(&map["resolution"]["map_size"]), number(&map["resolution"]["pixels_per_grid"]));
        assert_eq!(pixels, if words.contains("scale") { 16 } else { 64 });
        assert_eq!(image_in(&map).dimensions(), (size * pixels as f32).as_uvec2().into());
        assert!(map["format"].is_f64() && place(&map["resolution"]["map_origin"]) == Vec2::ZERO);
        assert!(
            list(&map["objects_line_of_sight"]).is_empty() && map["environment"]["baked_lighting"] == false
        );
        assert!(
            list(&map["line_of_sight"])
                .iter()
                .flat_map(segments)
                .flatten()
                .all(|end| end == end.clamp(Vec2::ZERO, size))
        );
        assert!(!list(&map["portals"]).is_empty());
        for portal in list(&map["portals"]) {
            let [from, to] = segments(&portal["bounds"]).next().unwrap();
            assert_eq!(from.midpoint(to), place(&portal["position"]));
            assert!(
                Vec2::from_angle(portal["rotation"].as_f64().unwrap() as f32).abs_diff_eq(to - from, 1e-4)
            );
        }
        let colours =
            list(&map["lights"]).iter().map(|it| &it["color"]).chain([&map["environment"]["ambient_light"]]);
        assert!(
            colours
                .map(|it| it.as_str().unwrap())
                .all(|it| it.len() == 8 && u32::from_str_radix(it, 16).is_ok())
        );
    }
}

#[test]
fn what_is_not_there_or_too_large_is_refused() {
    grown("building 0 99999 --format dd2vtt").refuses(1, "has no building 99999");
    let id = grown("town 0").json()["buildings"][0]["id"].take();
    grown(&format!("building 0 {id} --floor 9 --format png")).refuses(1, "has no floor 9");
    small("region 0 0 257 9 --format dd2vtt --turns 360000").refuses(2, "from 1 to 256 tiles");
    small("region 0 0 256 256 --format dd2vtt --scale 64 --turns 360000").refuses(2, "100 million");
    small("dungeon 0 --format dd2vtt --key").refuses(2, "a key goes only on");
    small("dungeon 0 --format png --style parchment").refuses(2, "that style is only for");
    small("world --format png --style gothic").refuses(2, "relief, political or parchment");
    small("world --format world --players").refuses(2, "no players' copy");
}
