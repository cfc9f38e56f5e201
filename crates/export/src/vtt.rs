//! One floor as a Universal VTT battle map: a picture, with the walls, doors, windows and lights that go with it.

mod walls;

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use burgage_paint::Prop;

use self::walls::{Opening, Walls};
use crate::{
    edition::Edition,
    picture::{Painter, enlarged},
    png::encode_png,
    prelude::*,
    write_json,
};

/// In tiles.
pub(crate) const LONGEST_SIDE: i32 = 256;
/// The default pixels a tile. Some tabletops refuse a grid of fewer than 50.
pub(crate) const SCALE: u32 = 64;
/// Colours are written as opacity, red, green and blue.
const FLAME: &str = "ffffc880";
const DAYLIGHT: &str = "ffffffff";
const DARKNESS: &str = "ff1a1a24";

#[derive(Serialize)]
struct BattleMap {
    format: f32,
    resolution: Resolution,
    line_of_sight: Vec<[Point; 2]>,
    /// Some importers ignore it, so tall furniture is listed with the walls.
    objects_line_of_sight: [(); 0],
    portals: Vec<Portal>,
    environment: Environment,
    lights: Vec<Light>,
    image: String,
}

/// In tiles from the top left of the picture.
#[derive(Serialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Serialize)]
struct Resolution {
    map_origin: Squares,
    map_size: Squares,
    pixels_per_grid: u32,
}

#[derive(Serialize)]
struct Squares {
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct Portal {
    position: Point,
    bounds: [Point; 2],
    rotation: f32,
    /// Importers make a door of one that is closed, and a window of one that is not.
    closed: bool,
    freestanding: bool,
}

#[derive(Serialize)]
struct Environment {
    baked_lighting: bool,
    ambient_light: &'static str,
}

#[derive(Serialize)]
struct Light {
    position: Point,
    range: i32,
    intensity: f32,
    color: &'static str,
    shadows: bool,
}

/// The floor's picture, with the street lamps and torches that no tile shows.
pub(crate) fn paint(edition: &Edition, painter: &Painter, area: Area<Tile>, scale: u32) -> RgbaImage {
    if scale < PIECE_PIXELS {
        return painter.paint(&edition.sources, area, scale);
    }
    let mut picture = painter.paint(&edition.sources, area, PIECE_PIXELS);
    for lamp in edition.lamps(area, painter.floor).into_iter().filter(|lamp| !lamp.is_furnishing) {
        let Some(sprite) = painter.art.detail(lamp.kind, lamp.is_lit) else { continue };
        let (kind, tile) = (Some(lamp.kind), lamp.at.tile);
        let prop = Prop { kind, tile, sprite, perch: Vec2::ZERO, thing: None, is_in_north_south_wall: false };
        let [x, y] = prop.top_left(area.min);
        imageops::overlay(&mut picture, &painter.art.figure(sprite), x.into(), y.into());
    }
    picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    enlarged(picture, scale / PIECE_PIXELS)
}

pub(crate) fn write(
    out: &mut dyn Write,
    edition: &Edition,
    area: Area<Tile>,
    floor: Floor,
    picture: &RgbaImage,
) -> io::Result<()> {
    let point = |at: Vec2| Point { x: at.x - area.min.x as f32, y: at.y - area.min.y as f32 };
    let walls = Walls::survey(&edition.sources, area, floor);
    let portals = walls.openings().map(|Opening { tile, along, is_door }| Portal {
        position: point(tile.centre()),
        bounds: [-0.5, 0.5].map(|end| point(tile.centre() + end * along)),
        rotation: along.y * std::f32::consts::FRAC_PI_2,
        closed: is_door,
        freestanding: false,
    });
    let lights = edition.lamps(area, floor).into_iter().filter(|lamp| lamp.is_lit).map(|lamp| Light {
        position: point(lamp.at.tile.centre()),
        range: lamp.reach,
        intensity: 1.0,
        color: FLAME,
        shadows: true,
    });
    let map = BattleMap {
        format: 0.3,
        resolution: Resolution {
            map_origin: Squares { x: 0, y: 0 },
            map_size: Squares { x: area.width, y: area.height },
            pixels_per_grid: picture.width() / area.width as u32,
        },
        line_of_sight: walls.lines().into_iter().map(|line| line.map(point)).collect(),
        objects_line_of_sight: [],
        portals: portals.collect(),
        environment: Environment {
            baked_lighting: false,
            ambient_light: if floor < Floor::GROUND { DARKNESS } else { DAYLIGHT },
        },
        lights: lights.collect(),
        image: BASE64_STANDARD.encode(encode_png(picture)),
    };
    write_json(out, &map)
}
