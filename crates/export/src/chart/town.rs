//! The map of a town, a building, a dungeon or a region: a plan in ink, or the tile art with a key.

use super::{
    Chart,
    key::{Entry, Key},
    places::{self, Notable},
    plan, rooms, streets, window_on,
};
use crate::{
    Error, Look, Subject,
    edition::Edition,
    picture::{MOST_PIXELS, check_size},
    prelude::*,
    town::rank_and_size,
};

/// The points that a tile takes on a town's map, and the fewest and the most along the longer side.
const POINTS_A_TILE: f32 = 4.2;
const POINTS: (f32, f32) = (1000.0, 2200.0);
/// Pixels a point, unless a scale is asked for.
const ZOOM: f32 = 2.0;

/// The usual square of a battle map.
const FEET_A_TILE: u32 = 5;

fn points(area: Area<Tile>) -> f32 {
    (POINTS_A_TILE * area.width.max(area.height) as f32).clamp(POINTS.0, POINTS.1)
}

/// `scale` is in pixels a tile.
pub(crate) fn plan(
    edition: &Edition,
    city: CityId,
    area: Area<Tile>,
    look: Look,
    scale: Option<u32>,
) -> Result<Chart, Error> {
    scale.map_or(Ok(()), |scale| check_size(area.width, area.height, scale, MOST_PIXELS))?;
    let scale = scale.map_or(ZOOM * points(area) / area.width.max(area.height) as f32, |scale| scale as f32);
    let mut chart = Chart::new(window_on(area, scale), points(area));
    let notable = if look.has_key { places::notable(edition, city, area) } else { Vec::new() };
    let symbols = plan::draw(&mut chart, &edition.sources, area, look.style, &notable);
    if look.has_grid {
        chart.add_lettered_grid();
    }
    let mut entries = label_town(&mut chart, edition, city, &notable);
    if look.has_key {
        entries.extend(symbols);
        chart.add_key(Key { entries, ..heading(edition, Subject::Town(city), None) });
    }
    Ok(chart)
}

/// Adds what a look asks for to a picture of tiles. `floor` is the one whose rooms it shows, if any.
pub(crate) fn over(
    picture: RgbaImage,
    edition: &Edition,
    subject: Subject,
    area: Area<Tile>,
    floor: Option<Floor>,
    look: Look,
) -> Chart {
    let mut chart = Chart::over(picture, area, points(area));
    if look.has_grid {
        chart.add_tile_grid();
    }
    if !look.has_key {
        return chart;
    }
    let town = match subject {
        Subject::Town(city) => Some(city),
        _ => edition.sources.town_at(area.centre()).filter(|_| subject.place().is_none()),
    };
    let entries =
        match (subject.place().zip(floor), town.filter(|_| floor.is_none_or(|it| it == Floor::GROUND))) {
            (Some((place, floor)), _) => rooms::number(&mut chart, edition, place, floor),
            (_, Some(city)) => label_town(&mut chart, edition, city, &places::notable(edition, city, area)),
            _ => Vec::new(),
        };
    chart.add_key(Key { entries, ..heading(edition, subject, floor) });
    chart
}

/// Numbers the places, and then names what there is space to name. Gives the legend of the places.
fn label_town(chart: &mut Chart, edition: &Edition, city: CityId, notable: &[Notable]) -> Vec<Entry> {
    let mut space = streets::FreeSpace::of(chart);
    let entries = places::number(chart, edition, city, notable, &mut space);
    streets::name(chart, edition, city, notable, &mut space);
    entries
}

fn heading(edition: &Edition, subject: Subject, floor: Option<Floor>) -> Key<'static> {
    let (world, atlas) = (edition.world, edition.atlas());
    let about = match subject {
        Subject::Town(city) => burgage_sim::report(world, city).map(|report| rank_and_size(&report)),
        Subject::Building(city, id) => burgage_sim::address(world, city, id)
            .map(|it| format!("{}, {}", it.street.meaning, atlas.site(city).name.text)),
        Subject::Dungeon(id) => {
            let site = atlas.dungeon(id);
            let kind = burgage_text::with_article(&world.content().dungeons[site.kind].name);
            Some(burgage_text::capitalised(&format!("{kind} {}", site.whereabouts(atlas))))
        }
        _ => None,
    };
    let parts = [floor.map(Floor::name), about, Some(format!("Year {}", world.clock().date().year()))];
    let subtitle = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let owned = if let Subject::Building(city, id) = subject {
        burgage_sim::own_title(world, city, id)
    } else {
        None
    };
    let title = owned.map_or_else(|| subject.title(&edition.sources), |it| burgage_text::capitalised(&it));
    let distance = Box::new(|tiles| {
        format!("{} feet, at {FEET_A_TILE} to a tile", burgage_text::number(FEET_A_TILE * tiles))
    });
    Key { title, distance, subtitle, entries: Vec::new() }
}
