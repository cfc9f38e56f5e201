//! Draws the plans of a world's first twelve towns at 1, 10 and 50 years, all in the same few colours.
//!
//! Its arguments are the file to write and, if not the usual one, a seed.

use std::{error::Error, fs::File, ops::ControlFlow};

use burgage_atlas::{CityId, WorldSettings};
use burgage_chunk::{Sources, survey};
use burgage_content::{Content, schema::Zone};
use burgage_grid::{Area, Coord, Tile};
use burgage_layout::{Building, Part, SiteTile, Town, TownTile, Use};
use burgage_sim::{Action, DAYS_PER_YEAR};
use image::{
    DynamicImage, Rgba, RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    imageops,
};

const YEARS: [u32; 3] = [1, 10, 50];
const TOWNS: u32 = 12;
const COLUMNS: u32 = 6;
/// The pixels of a tile, and of a plan with the gutter beside it.
const SCALE: i32 = 2;
const SIDE: u32 = 288 * SCALE as u32 + 4;

const INK: Rgba<u8> = Rgba([58, 46, 44, 255]);
const LAND: Rgba<u8> = Rgba([204, 205, 172, 255]);
const CRAG: Rgba<u8> = Rgba([172, 170, 152, 255]);
const WATER: Rgba<u8> = Rgba([134, 168, 184, 255]);
const FIELD: Rgba<u8> = Rgba([222, 205, 146, 255]);
const GARDEN: Rgba<u8> = Rgba([158, 180, 126, 255]);
const YARD: Rgba<u8> = Rgba([196, 182, 156, 255]);
const STREET: Rgba<u8> = Rgba([248, 242, 226, 255]);
const TRACK: Rgba<u8> = Rgba([166, 148, 118, 255]);
const PLANKS: Rgba<u8> = Rgba([128, 94, 66, 255]);
const ROOF: Rgba<u8> = Rgba([182, 112, 86, 255]);
const GREAT_ROOF: Rgba<u8> = Rgba([88, 96, 128, 255]);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("name the PNG file to write")?;
    let (content, seed) = (Content::built_in(), arguments.next().unwrap_or("burgage".into()));
    let atlas =
        burgage_worldgen::generate(&WorldSettings::new(&seed), &content, |_| ControlFlow::Continue(()))?;
    let mut world = burgage_sim::new_world(burgage_sim::found(atlas, &content), content);

    let ages = YEARS.len() as u32;
    let (mut strip, mut turn) =
        (RgbaImage::from_pixel(COLUMNS * SIDE, TOWNS / COLUMNS * ages * SIDE, STREET), 0);
    for (age, years) in (0..).zip(YEARS) {
        for _ in std::mem::replace(&mut turn, years * DAYS_PER_YEAR)..turn {
            burgage_sim::act(&mut world, Action::PassTurn).expect("time is never refused");
        }
        let sources = burgage_sim::sources(&world);
        for (number, city) in (0..TOWNS).zip(sources.fields.atlas().city_ids()) {
            let (name, town) = (&sources.fields.atlas().site(city).name.text, &sources.towns[city.index()]);
            let mut picture = plan(&sources, city);
            burgage_export::caption(
                &mut picture,
                &format!("{name}, year {years}: {} buildings", town.buildings().count()),
            );
            let (x, y) = (number % COLUMNS * SIDE, (number / COLUMNS * ages + age) * SIDE);
            imageops::replace(&mut strip, &picture, x.into(), y.into());
        }
    }
    let encoder =
        PngEncoder::new_with_quality(File::create(path)?, CompressionType::Best, FilterType::NoFilter);
    Ok(DynamicImage::from(strip).into_rgb8().write_with_encoder(encoder)?)
}

fn plan(sources: &Sources, city: CityId) -> RgbaImage {
    let (town, site) = (&sources.towns[city.index()], survey(&sources.fields, &sources.content, city));
    let (area, tiles) = (town.area(), town.tiles(&sources.content, town.area()));
    let mut picture =
        RgbaImage::from_fn((area.width * SCALE) as u32, (area.height * SCALE) as u32, |x, y| {
            let tile = area.min.offset(x as i32 / SCALE, y as i32 / SCALE);
            colour(site.ground[tile], tiles[tile], &sources.content)
        });
    town.buildings()
        .filter(|building| building.has_roof())
        .for_each(|building| roof(&mut picture, town, building));
    picture
}

fn colour(ground: SiteTile, built: Option<TownTile>, content: &Content) -> Rgba<u8> {
    let Some(built) = built.filter(|built| built.usage != Use::Common) else {
        return match ground {
            SiteTile::Land => LAND,
            SiteTile::Rough => CRAG,
            SiteTile::Road => STREET,
            SiteTile::Bridge => PLANKS,
            SiteTile::Sea | SiteTile::Lake | SiteTile::River => WATER,
        };
    };
    match built.usage {
        _ if ground.is_wet() => PLANKS,
        _ if [content.towns.town_wall, content.towns.tower].map(Some).contains(&built.object) => INK,
        Use::Alley if built.ground != Some(content.towns.alley.1) => TRACK,
        Use::Road | Use::Alley | Use::Square | Use::Quay | Use::Gate | Use::Courtyard => STREET,
        Use::Field => FIELD,
        Use::Garden => GARDEN,
        _ => YARD,
    }
}

/// A roof runs from the middle of one wall to the middle of the next, and is inked on its shaded sides.
fn roof(picture: &mut RgbaImage, town: &Town, building: &Building) {
    let origin = town.area().min;
    let is_under = |x: i32, y: i32| {
        let tile = origin.offset((x - SCALE / 2).div_euclid(SCALE), (y - SCALE / 2).div_euclid(SCALE));
        Area::new(tile, 2, 2).iter().all(|tile| building.footprint.get(tile).is_some_and(Part::is_roofed))
    };
    let fill = if town.lots()[building.lot.index()].zone >= Zone::Market { GREAT_ROOF } else { ROOF };
    let Area { min: Tile { x: left, y: top }, width, height } = building.bounds;
    for y in (top - origin.y) * SCALE..(top - origin.y + height) * SCALE {
        for x in ((left - origin.x) * SCALE..(left - origin.x + width) * SCALE).filter(|&x| is_under(x, y)) {
            picture[(x as u32, y as u32)] = if is_under(x + 1, y) && is_under(x, y + 1) { fill } else { INK };
        }
    }
}
