//! The overlays that colour a town tile by tile: districts and land use.

use std::sync::{Arc, Weak};

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{TextureHandle, TextureOptions};
use burgage_layout::{Town, TownTile, Use};

use super::{Overlay, Shown, selection::outline};
use crate::{
    prelude::*,
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Overlay, tint_towns);
}

/// A town's tint, the town that it was made from, and the positions of the district names.
struct TownTint {
    texture: TextureHandle,
    town: Weak<Town>,
    names: Vec<(Vec2, String)>,
}

fn tint_towns(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    overlay: Res<Overlay>,
    mut tints: Local<(Overlay, HashMap<CityId, TownTint>)>,
) {
    let (made_for, tints) = &mut *tints;
    let mut earlier = std::mem::take(tints);
    if std::mem::replace(made_for, *overlay) != *overlay {
        earlier.clear();
    }
    if !matches!(*overlay, Overlay::Districts | Overlay::LandUse) || !lens.shows_ground() {
        return;
    }
    let painter = canvas.painter();
    for city in shown.fields.cities_near(lens.visible()) {
        let Some(town) = shown.town(city).filter(|town| town.area().overlaps(lens.visible())) else {
            continue;
        };
        let current = earlier.remove(&city).filter(|tint| tint.town.as_ptr() == Arc::as_ptr(town));
        let tint = current.unwrap_or_else(|| town_tint(&canvas, &shown, town, *overlay));
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        let colour = Color32::WHITE.gamma_multiply(if *overlay == Overlay::LandUse { 0.85 } else { 0.5 });
        painter.image(tint.texture.id(), lens.tiles_to_screen(town.area()), whole, colour);
        if *overlay == Overlay::LandUse {
            let buildings = town.buildings().filter(|building| building.bounds.overlaps(lens.visible()));
            let stroke = egui::Stroke::new(1.0, theme::PARCHMENT);
            painter.extend(buildings.map(|building| outline(&lens, &building.outline, stroke)));
        }
        for (at, name) in &tint.names {
            widgets::map_text(&painter, lens.to_screen(*at), egui::Align2::CENTER_CENTER, name, 14.0);
        }
        tints.insert(city, tint);
    }
}

fn town_tint(canvas: &Canvas, shown: &Shown, town: &Arc<Town>, overlay: Overlay) -> TownTint {
    let tiles = town.tiles(&shown.content, town.area());
    let colour = |tile: TownTile| match overlay {
        Overlay::Districts => theme::series_colour(tile.district.index()),
        _ => use_colour(tile.usage),
    };
    let districts = town.districts().iter().enumerate().filter(|_| overlay == Overlay::Districts);
    let names = districts.filter_map(|(index, district)| {
        let members = town.buildings().filter(|building| building.district.index() == index);
        let places: Vec<_> = members.map(|building| building.bounds.centre().centre()).collect();
        let middle = places.iter().sum::<Vec2>() / places.len() as f32;
        let nearest = places.into_iter().min_by_key(|place| place.distance(middle) as u32)?;
        Some((nearest, shown.content.districts[district.kind].name.clone()))
    });
    let colours = tiles.map(|tile| tile.map_or(Color32::TRANSPARENT, colour));
    let size = [town.area().width, town.area().height].map(|side| side as usize);
    let picture = egui::ColorImage::new(size, colours.values().to_vec());
    TownTint {
        texture: canvas.ctx().load_texture("tint", picture, TextureOptions::NEAREST),
        town: Arc::downgrade(town),
        names: names.collect(),
    }
}

fn use_colour(usage: Use) -> Color32 {
    theme::rgb(match usage {
        Use::Wall | Use::TownWall | Use::Tower | Use::GreatWork => [0x2a, 0x22, 0x33],
        Use::Door | Use::Gate => [0xfb, 0xe5, 0x8e],
        Use::Room => [0xb5, 0x50, 0x3c],
        Use::Courtyard => [0xea, 0xa6, 0xac],
        Use::Common => return Color32::TRANSPARENT,
        Use::Yard | Use::Garden => [0x6c, 0xa8, 0x94],
        Use::Road => [0xf6, 0xec, 0xd4],
        Use::Alley => [0xb0, 0xa4, 0x90],
        Use::Square => [0xb8, 0x8a, 0xd8],
        Use::Field => [0xc8, 0xb0, 0x48],
        Use::Bridge | Use::Quay => [0x5a, 0x6e, 0xd0],
    })
}

pub(super) fn land_use_legend() -> Vec<(Color32, String)> {
    use Use::*;
    [Wall, Door, Room, Courtyard, Yard, Road, Alley, Square, Field, Bridge]
        .map(|usage| (use_colour(usage), capitalised(usage.label())))
        .to_vec()
}
