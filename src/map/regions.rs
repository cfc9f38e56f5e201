//! Tints whole regions of the atlas: every culture's lands, or the selected landmass.

use burgage_atlas::{CultureId, Fields, LandmassId};
use burgage_map::{Window, paint_regions};

use super::{Overlay, Selection, Shown, ring};
use crate::{
    prelude::*,
    ui::{AddUi, Canvas, Layer, theme},
    view::{Backdrop, Lens},
};

/// Above this zoom no tint is drawn.
const CLOSEST_ZOOM: f32 = 2.0;
const MOST_PIXELS: f32 = 1280.0;
/// A landmass smaller than this on screen, in points, is also ringed.
const SMALL_LANDMASS: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Overlay, (tint_regions, ring_small_landmass).chain());
}

#[derive(Clone, Copy, PartialEq)]
enum Regions {
    Cultures,
    Landmass(LandmassId),
}

/// The last picture is stretched with the map while one for the new view is painted.
#[derive(Default)]
struct Tint {
    regions: Option<Regions>,
    picture: Option<(Rect, egui::TextureHandle)>,
    painting: Option<(Rect, Task<RgbaImage>)>,
}

fn tint_regions(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    backdrop: Res<Backdrop>,
    overlay: Res<Overlay>,
    selection: Res<Selection>,
    mut tint: Local<Tint>,
) {
    let regions = match (*selection, *overlay) {
        _ if lens.zoom() >= CLOSEST_ZOOM || shown.atlas().stage < Stage::Cultures => None,
        (Selection::Landmass(id), _) => Some(Regions::Landmass(id)),
        (_, Overlay::Culture) => Some(Regions::Cultures),
        _ => None,
    };
    if tint.regions != regions || backdrop.is_changed() {
        *tint = Tint { regions, ..default() };
    }
    let Some(regions) = regions else { return };

    if let Some((span, task)) = &mut tint.painting {
        canvas.ctx().request_repaint();
        if let Some(picture) = check_ready(task) {
            tint.picture = Some((*span, canvas.texture(&picture, egui::TextureOptions::LINEAR)));
            tint.painting = None;
        }
    } else if tint.picture.as_ref().is_none_or(|(span, _)| *span != lens.span()) {
        let (fields, span) = (shown.fields.clone(), lens.span());
        let tiles_per_pixel = lens.zoom().recip().max(span.size().max_element() / MOST_PIXELS);
        let [width, height] = (span.size() / tiles_per_pixel).round().as_uvec2().max(UVec2::ONE).to_array();
        let window = Window { min: span.min, tiles_per_pixel, width, height };
        let task = AsyncComputeTaskPool::get().spawn(async move { paint(&fields, window, regions) });
        tint.painting = Some((span, task));
        canvas.ctx().request_repaint();
    }

    if let Some((span, texture)) = &tint.picture {
        let place = egui::Rect::from_min_max(lens.to_screen(span.min), lens.to_screen(span.max));
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        let opacity = (2.0 - 2.0 * lens.zoom() / CLOSEST_ZOOM).min(1.0);
        canvas.painter().image(texture.id(), place, whole, Color32::WHITE.gamma_multiply(opacity));
    }
}

fn paint(fields: &Fields, window: Window, regions: Regions) -> RgbaImage {
    let (atlas, bytes) = (fields.atlas(), |colour: Color32| [colour.r(), colour.g(), colour.b()]);
    match regions {
        Regions::Cultures => {
            let colour = |culture: CultureId| bytes(theme::series_colour(culture.index()));
            paint_regions(fields, window, |cell| atlas.culture_at[cell], colour)
        }
        Regions::Landmass(id) => {
            let region = |cell: Cell| atlas.landmass_at[cell].filter(|&other| other == id);
            paint_regions(fields, window, region, |_| bytes(theme::BRASS))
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
