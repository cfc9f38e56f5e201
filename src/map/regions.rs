//! Tints whole regions of the atlas: realms, faiths, cultures, biomes, heights, or the selected landmass.

use std::sync::Arc;

use burgage_atlas::{CultureId, Fields, LandmassId};
use burgage_content::schema::Biome;
use burgage_grid::Grid;
use burgage_map::{Wash, Window, paint_regions};
use burgage_sim::Page;

use super::{Census, Overlay, Selection, Shown, ring};
use crate::{
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, theme},
    view::Lens,
};

/// Above this zoom no tint is drawn.
const CLOSEST_ZOOM: f32 = 2.0;
const MOST_PIXELS: f32 = 1280.0;
/// A landmass smaller than this on screen, in points, is also ringed.
const SMALL_LANDMASS: f32 = 60.0;
/// Each band of height: where it ends, its name and its colour.
pub(super) const HEIGHTS: [(f32, &str, [u8; 3]); 6] = [
    (0.06, "Coast", [0x1c, 0x58, 0x3c]),
    (0.15, "Lowland", [0x58, 0x9c, 0x54]),
    (0.28, "Upland", [0xb4, 0xd0, 0x78]),
    (0.45, "Hills", [0xf0, 0xc8, 0x58]),
    (0.68, "Mountains", [0xc0, 0x70, 0x3c]),
    (f32::MAX, "Peaks", [0xfc, 0xf8, 0xf0]),
];

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Overlay, (tint_regions, ring_small_landmass).chain());
}

#[derive(Clone, PartialEq)]
enum Regions {
    /// Each town's land is in one region with those of the same number, and has a colour or none. A ruin has no land.
    Towns(Vec<Option<(u32, Option<[u8; 3]>)>>, Wash),
    Cultures,
    /// The colour of each.
    Biomes(Vec<[u8; 3]>),
    Heights,
    Landmass(LandmassId),
}

/// The land of each town, and the towns that it was shared among.
type Lands = Arc<(Vec<CityId>, Grid<Cell, Option<CityId>>)>;

/// The last picture is stretched with the map while the next is painted.
#[derive(Default)]
struct Tint {
    /// The relief of the world that it is for.
    world: Option<Arc<Grid<Cell, f32>>>,
    asked: Option<(Regions, Rect)>,
    picture: Option<(Rect, egui::TextureHandle)>,
    painting: Option<(Rect, Task<(RgbaImage, Option<Lands>)>)>,
    lands: Option<Lands>,
}

fn wanted(selection: Selection, overlay: Overlay, census: &Census, content: &Content) -> Option<Regions> {
    let politics = &census.politics;
    let realms = |wash, only: Option<_>| {
        let region = |town: u32| {
            politics
                .banner_of(CityId(town))
                .map(|it| (it.realm.0, Some(it.colour).filter(|_| only.is_none_or(|only| only == it.realm))))
        };
        Regions::Towns((0..politics.realms.len() as u32).map(region).collect(), wash)
    };
    let faiths = |only: Option<_>| {
        let towns = politics.realms.iter().zip(&politics.faiths);
        let regions = towns.map(|(realm, &faith)| {
            realm.map(|_| {
                (
                    faith.0,
                    only.is_none_or(|only| only == faith).then(|| burgage_map::realm_colour(faith.index())),
                )
            })
        });
        Regions::Towns(regions.collect(), Wash::Strong)
    };
    Some(match (selection, overlay) {
        (Selection::Landmass(id), _) => Regions::Landmass(id),
        (Selection::Page(Page::Realm(id)), Overlay::None) if politics.banner(id).is_some() => {
            realms(Wash::Strong, Some(id))
        }
        (Selection::Page(Page::Faith(id)), Overlay::None) => faiths(Some(id)),
        (_, Overlay::None) if !politics.banners.is_empty() => {
            // A past year has no summaries of its towns, and is shown for its borders.
            realms(if census.is_empty() { Wash::Strong } else { Wash::Soft }, None)
        }
        (_, Overlay::Realms) => realms(Wash::Strong, None),
        (_, Overlay::Faiths) => faiths(None),
        (_, Overlay::Culture) => Regions::Cultures,
        (_, Overlay::Biomes) => {
            Regions::Biomes(content.biomes.iter().map(|(_, biome)| biome_colour(biome)).collect())
        }
        (_, Overlay::Height) => Regions::Heights,
        _ => return None,
    })
}

/// Its colour on the map, twice as far from that of middling land, so that neighbours can be told apart.
pub(super) fn biome_colour(biome: &Biome) -> [u8; 3] {
    const MIDDLING: [i32; 3] = [0x90, 0xa4, 0x68];
    std::array::from_fn(|it| (2 * i32::from(biome.colour.0[it]) - MIDDLING[it]).clamp(0, 255) as u8)
}

fn tint_regions(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    census: Res<Census>,
    overlay: Res<Overlay>,
    selection: Res<Selection>,
    screen: Res<State<Screen>>,
    mut tint: Local<Tint>,
) {
    let is_shown =
        lens.zoom() < CLOSEST_ZOOM && shown.atlas().stage >= Stage::Cultures && **screen != Screen::Title;
    let regions = is_shown.then(|| wanted(*selection, *overlay, &census, &shown.content)).flatten();
    if !tint.world.as_ref().is_some_and(|world| Arc::ptr_eq(world, &shown.atlas().elevation)) {
        *tint = Tint { world: Some(shown.atlas().elevation.clone()), ..default() };
    }
    let Some(regions) = regions else {
        (tint.asked, tint.picture, tint.painting) = (None, None, None);
        return;
    };
    let asked = (regions, lens.span());
    if let Some((span, task)) = &mut tint.painting {
        canvas.ctx().request_repaint();
        if let Some((picture, lands)) = check_ready(task) {
            tint.picture = Some((*span, canvas.texture(&picture, egui::TextureOptions::LINEAR)));
            (tint.painting, tint.lands) = (None, lands);
        }
    } else if tint.asked.as_ref() != Some(&asked) {
        let (sources, (regions, span), mut lands) = ((*shown).clone(), asked.clone(), tint.lands.clone());
        let tiles_per_pixel = lens.zoom().recip().max(span.size().max_element() / MOST_PIXELS);
        let [width, height] = (span.size() / tiles_per_pixel).round().as_uvec2().max(UVec2::ONE).to_array();
        let window = Window { min: span.min, tiles_per_pixel, width, height };
        let task = AsyncComputeTaskPool::get()
            .spawn(async move { (paint(&sources, window, &regions, &mut lands), lands) });
        (tint.painting, tint.asked) = (Some((span, task)), Some(asked));
        canvas.ctx().request_repaint();
    }
    if let Some((span, texture)) = &tint.picture {
        let place = egui::Rect::from_min_max(lens.to_screen(span.min), lens.to_screen(span.max));
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        let opacity = (2.0 - 2.0 * lens.zoom() / CLOSEST_ZOOM).min(1.0);
        canvas.painter().image(texture.id(), place, whole, Color32::WHITE.gamma_multiply(opacity));
    }
}

fn paint(sources: &Sources, window: Window, regions: &Regions, lands: &mut Option<Lands>) -> RgbaImage {
    let fields: &Fields = &sources.fields;
    let (atlas, bytes) = (fields.atlas(), |colour: Color32| [colour.r(), colour.g(), colour.b()]);
    match regions {
        Regions::Towns(regions, wash) => {
            let towns: Vec<_> = atlas
                .city_ids()
                .zip(regions)
                .filter(|(_, region)| region.is_some())
                .map(|(town, _)| town)
                .collect();
            lands.take_if(|lands| lands.0 != towns);
            let lands = lands
                .get_or_insert_with(|| Arc::new((towns.clone(), burgage_map::territories(atlas, towns))));
            let region = |cell: Cell| {
                regions[lands.1[cell]?.index()].and_then(|(number, colour)| Some((number, colour?)))
            };
            paint_regions(fields, window, *wash, region, |(_, colour)| colour)
        }
        Regions::Cultures => {
            let colour = |culture: CultureId| bytes(theme::series_colour(culture.index()));
            paint_regions(fields, window, Wash::Strong, |cell| atlas.culture_at[cell], colour)
        }
        Regions::Biomes(colours) => paint_regions(
            fields,
            window,
            Wash::Strong,
            |cell| Some(atlas.biomes[cell].index()),
            |biome| colours[biome],
        ),
        Regions::Heights => {
            let band = |cell| HEIGHTS.iter().position(|band| atlas.elevation[cell] < band.0);
            paint_regions(fields, window, Wash::Strong, band, |band| HEIGHTS[band].2)
        }
        Regions::Landmass(id) => {
            let region = |cell: Cell| atlas.landmass_at[cell].filter(|other| other == id);
            paint_regions(fields, window, Wash::Strong, region, |_| bytes(theme::BRASS))
        }
    }
}

fn ring_small_landmass(canvas: Res<Canvas>, lens: Res<Lens>, shown: Shown, selection: Res<Selection>) {
    let Selection::Landmass(id) = *selection else { return };
    let Some(landmass) = shown.atlas().landmasses.get(id.index()) else { return };
    let extent = lens.tiles_to_screen(landmass.bounds.tiles());
    if extent.size().max_elem() < SMALL_LANDMASS {
        ring(&canvas.painter(), extent.center(), extent.size().length() / 2.0 + 8.0);
    }
}
