//! The map of the whole world, in each style.

mod legend;
mod names;
mod pen;

use burgage_atlas::{Fields, Headcounts};
use burgage_map::{Label, MapSources, Wash, Window};

use self::names::{Names, labels};
use super::{Chart, Colour};
use crate::{
    Audience, Error, Look, Style,
    edition::Edition,
    outlines::owners,
    picture::{MOST_PIXELS, world_window},
    prelude::*,
};

/// The longer sides, in pixels, that the default scale stays within: for a screen, and for print.
const SIDE: u32 = 2048;
const PRINTED_SIDE: u32 = 3072;
/// The points along the longer side of a map for print, and of one in a page.
const PRINTED_POINTS: f32 = 1536.0;
const PAGE_POINTS: f32 = 1100.0;

/// With at least this many tiles to a pixel, a new town's few huts hardly reach beyond its marker.
const DISTANT: f32 = 4.0;

/// The world on one day.
pub(crate) struct Day<'a> {
    pub(crate) edition: &'a Edition<'a>,
    pub(crate) people: Headcounts,
    /// By cell.
    pub(crate) owners: Grid<Cell, Option<RealmId>>,
}

impl Day<'_> {
    fn colour(&self, realm: RealmId) -> Colour {
        Colour(burgage_map::realm_colour(self.edition.world.cast()[realm].colour.into()))
    }

    /// The painted map with its names, and no key.
    pub(crate) fn relief(&self, window: Window, wash: Wash) -> Chart {
        named_relief(self.paint(window, wash), window, &self.labels(Style::Relief))
    }

    fn labels(&self, style: Style) -> Vec<Label> {
        labels(
            self.edition.atlas(),
            &self.edition.sources.content,
            &self.people,
            style,
            self.edition.audience,
        )
    }

    fn paint(&self, window: Window, wash: Wash) -> RgbaImage {
        let Sources { content, fields, towns, .. } = &self.edition.sources;
        let mut image = burgage_map::paint(&MapSources { content, fields, towns }, window);
        if self.owners.values().iter().any(Option::is_some) {
            let tint = burgage_map::paint_regions(
                fields,
                window,
                wash,
                |cell| self.owners[cell],
                |it| self.colour(it).0,
            );
            imageops::overlay(&mut image, &tint, 0, 0);
            image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
        image
    }
}

pub(crate) fn is_distant(atlas: &Atlas, scale: Option<u32>) -> bool {
    world_window(atlas, scale, SIDE, MOST_PIXELS).is_ok_and(|window| window.tiles_per_pixel >= DISTANT)
}

/// The land and its names, with a marker for each town and nothing more of it.
pub(crate) fn of_sites(
    fields: &Fields,
    content: &Content,
    people: &Headcounts,
    audience: Audience,
    scale: Option<u32>,
) -> Result<Chart, Error> {
    let window = world_window(fields.atlas(), scale, SIDE, MOST_PIXELS)?;
    let picture = burgage_map::paint(&MapSources { content, fields, towns: &[] }, window);
    Ok(named_relief(picture, window, &labels(fields.atlas(), content, people, Style::Relief, audience)))
}

/// It has no key.
fn named_relief(picture: RgbaImage, window: Window, labels: &[Label]) -> Chart {
    let mut chart = Chart { backdrop: Some(picture), ..Chart::new(window, f32::INFINITY) };
    Names::place(&chart, labels, None, Style::Relief, false).add_to(&mut chart);
    chart.add_scale_in_corner();
    chart
}

/// `scale` is in pixels a cell.
pub(crate) fn chart(edition: &Edition, look: Look, scale: Option<u32>) -> Result<Chart, Error> {
    let (world, atlas) = (edition.world, edition.atlas());
    let window = world_window(atlas, scale, if look.has_key { PRINTED_SIDE } else { SIDE }, MOST_PIXELS)?;
    let realms = world.cast().realms_on(world.clock().turn(), atlas.sites.len());
    let day = Day { edition, people: burgage_sim::headcounts(world), owners: owners(atlas, &realms) };

    let points = match look {
        Look { is_in_page: true, .. } => PAGE_POINTS,
        Look { style: Style::Relief, has_key: false, .. } => f32::INFINITY,
        _ => PRINTED_POINTS,
    };
    let mut chart = Chart::new(window, points);
    let realms = (look.style != Style::Relief).then_some(&day);
    let names = Names::place(&chart, &day.labels(look.style), realms, look.style, look.has_key);
    let mut entries = Vec::new();
    match look.style {
        Style::Relief => chart.backdrop = Some(day.paint(window, Wash::Soft)),
        style => entries = pen::draw(&mut chart, &day, style, &names.covered),
    }
    if look.has_grid {
        chart.add_lettered_grid();
    }
    names.add_to(&mut chart);
    match look.has_key {
        true => chart.add_key(legend::key(&day, look.style, &names.marked, entries)),
        false => chart.add_scale_in_corner(),
    }
    Ok(chart)
}
