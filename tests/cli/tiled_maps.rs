//! Tiled maps, read back with the `tiled` crate.

use tiled::{Layer, Map, ObjectShape};

use super::*;
use crate::pictures::{difference, picture};

fn export(words: &str, folder: &Path) -> Map {
    let file = folder.join("my town.tmx");
    grown(words).file("--out", &file).text();
    assert_eq!(file_names(folder), ["my town-tiles.png", "my town.tmx"]);
    tiled::Loader::new().load_tmx_map(file).unwrap()
}

pub(crate) fn layer<'a>(map: &'a Map, name: &str) -> Layer<'a> {
    map.layers().find(|layer| layer.name == name).unwrap()
}

fn places(map: &Map) -> impl Iterator<Item = (i64, i64)> {
    (0..map.height).flat_map(|y| (0..map.width).map(move |x| (x.into(), y.into())))
}

/// Draws the visible layers as Tiled does.
fn draw(map: &Map) -> RgbaImage {
    let tileset = &map.tilesets()[0];
    let sheet = image::open(&tileset.image.as_ref().unwrap().source).unwrap().into_rgba8();
    let mut drawn = RgbaImage::new(16 * map.width, 16 * map.height);
    let mut put = |id: u32, is_flipped: bool, x: i64, y: i64| {
        let mut piece =
            imageops::crop_imm(&sheet, 16 * (id % tileset.columns), 16 * (id / tileset.columns), 16, 16)
                .to_image();
        if is_flipped {
            imageops::flip_horizontal_in_place(&mut piece);
        }
        imageops::overlay(&mut drawn, &piece, x, y);
    };
    for layer in map.layers().filter(|layer| layer.visible) {
        for (x, y) in places(map) {
            if let Some(tile) = layer.as_tile_layer().and_then(|tiles| tiles.get_tile(x as i32, y as i32)) {
                put(tile.id(), tile.flip_h, 16 * x, 16 * y);
            }
        }
        for object in layer.as_object_layer().iter().flat_map(|objects| objects.objects()) {
            if let Some(tile) = object.get_tile() {
                put(tile.id(), tile.flip_h, object.x as i64, object.y as i64 - 16);
            }
        }
    }
    drawn
}

#[test]
fn a_map_draws_as_the_picture_does_with_roofs_and_without() {
    let (x, y) = point(&grown("town 0").json()["centre"]);
    for floor in ["", "--floor 0"] {
        let (folder, words) = (folder(), format!("region {} {} 50 40 {floor}", x - 25, y - 20));
        let map = export(&words, folder.path());
        assert!(map.layers().all(|layer| (layer.offset_x, layer.offset_y) == (0.0, 0.0)));
        let gap = difference(&draw(&map), &picture(grown(&words)));
        assert!(gap < 1.0, "{gap}");
    }
}

#[test]
fn a_map_has_the_towns_blocked_tiles_and_a_polygon_for_each_building() {
    let (folder, town) = (folder(), grown("town 1").json());
    let map = export("town 1 --floor 0", folder.path());
    assert_eq!([map.width, map.height].map(i64::from), ["width", "height"].map(|side| number(&town[side])));
    let (left, top) = point(&town["origin"]);
    let blocked = layer(&map, "blocked").as_tile_layer().unwrap();
    for (x, y) in places(&map) {
        let is_open = ".+<>X".contains(walk(&town, (left + x, top + y)));
        assert_eq!(blocked.get_tile(x as i32, y as i32).is_none(), is_open, "{x}, {y}");
    }

    let objects = layer(&map, "buildings").as_object_layer().unwrap();
    assert_eq!(objects.objects().len(), list(&town["buildings"]).len());
    for (object, building) in objects.objects().zip(list(&town["buildings"])) {
        let ObjectShape::Polygon { points } = &object.shape else { panic!("{:?}", object.shape) };
        let tile =
            |(x, y): &(f32, f32)| (left + (object.x + x) as i64 / 16, top + (object.y + y) as i64 / 16);
        assert!(points.iter().map(tile).eq(list(&building["outline"]).iter().map(point)));
        assert_eq!(Value::from(object.user_type.as_str()), building["kind"]);
        assert_eq!(object.properties["building"], PropertyValue::IntValue(number(&building["id"]) as i32));
    }
}

#[test]
fn a_map_on_standard_output_carries_its_tileset_inside() {
    let map = grown("region 0 0 4 4 --format tmx").text();
    assert!(map.contains("<image format=\"png\"") && map.contains("iVBORw0KGgo") && !map.contains("source="));
}

#[test]
fn a_large_map_has_ground_on_every_tile_and_a_tileset_that_a_graphics_card_can_hold() {
    let (folder, (x, y)) = (folder(), point(&grown("town 0").json()["centre"]));
    let words = format!("region {} {} 400 400", x - 200, y - 200);
    let map = export(&words, folder.path());
    let (sheet, drawn) = (map.tilesets()[0].image.as_ref().unwrap(), draw(&map));
    assert!(sheet.width.max(sheet.height) <= 4096 && map.tilesets()[0].tilecount > 40_000, "{sheet:?}");
    assert!(drawn.pixels().all(|pixel| pixel[3] > 250) && difference(&drawn, &picture(grown(&words))) < 1.0);
}
