//! The fields, streets, walls and roofs of towns.

use std::sync::Arc;

use burgage_content::schema::Belt;
use burgage_layout::{Building, TownTile, Use};
use glam::FloatExt;

use crate::{
    MapSources,
    canvas::Canvas,
    colours::{INK, Palette, Rgb, hex, tile_colour},
    prelude::*,
};

/// Towns are drawn tile by tile at up to this many tiles to a pixel.
const SMALLEST: f32 = 6.0;
/// Beyond that, a building is drawn as if it were this many times its size.
const DISTANT_WEIGHT: f32 = 1.8;
/// By wealth: thatch, shingle, tile and slate.
const ROOFS: [Rgb; 4] = [hex(0xb8975a), hex(0x96694a), hex(0xb25a40), hex(0x626c7e)];
const BLOCK: Rgb = hex(0xae5238);
const FARMHOUSE: Rgb = hex(0xa67848);
const STREET: Rgb = hex(0xf4e8c4);
const RAMPART: Rgb = hex(0x38323a);
const SHADOW: f32 = 0.35;
/// From afar, a town's own fields are painted this faintly, and so blend with the farmland round them.
const FAINT: f32 = 0.55;

pub(crate) struct Plans<'a> {
    /// The tiles of each town and village that shows on a canvas.
    tiles: Vec<(&'a Town, Grid<Tile, Option<TownTile>>)>,
    /// Towns that are too far away for that.
    distant: Vec<&'a Town>,
}

impl<'a> Plans<'a> {
    /// Includes the tiles within `margin` pixels of the canvas.
    pub(crate) fn new(sources: &MapSources<'a>, canvas: &Canvas, margin: f32) -> Self {
        let area = canvas.tiles(margin);
        let towns = sources.towns_near(area).filter(|town| town.is_planned_in(area));
        if canvas.scale() > SMALLEST {
            return Self { tiles: Vec::new(), distant: towns.collect() };
        }
        let parts = towns.flat_map(|town| {
            let villages = town.settlements().skip(1).map(|id| town.area_of(id));
            let parts = villages.filter(|&village| !town.area().encloses(village)).chain([town.area()]);
            parts.filter(|part| part.overlaps(area)).map(move |part| (town, part.intersection(area)))
        });
        Self {
            tiles: parts.map(|(town, part)| (town, town.tiles(sources.content, part))).collect(),
            distant: Vec::new(),
        }
    }

    pub(crate) fn has_cleared(&self, tile: Tile) -> bool {
        self.tiles.iter().any(|(_, tiles)| tiles.get(tile).is_some_and(Option::is_some))
            || self.distant.iter().any(|town| town.area().contains(tile) && town.is_built_up(tile))
    }

    /// Fields and yards, which lie under the relief's light and the world's roads.
    pub(crate) fn paint_ground(&self, canvas: &mut Canvas, palette: &Palette) {
        for (town, tiles) in &self.tiles {
            let paint = |tile| {
                let built: TownTile = tiles[tile]?;
                let colour = tile_colour(palette.content, built.ground?)?;
                Some(colour.extend(1.0) * opacity(town, built, palette))
            };
            lay(canvas, &Grid::from_fn(tiles.area(), |tile| paint(tile).unwrap_or(Vec4::ZERO)));
        }
    }

    /// Streets, walls and roofs, with their shadows. These are drawn over the relief's light and the world's roads.
    pub(crate) fn paint_works(&self, canvas: &mut Canvas, palette: &Palette) {
        self.distant.iter().for_each(|town| paint_distant(town, canvas));
        for (town, tiles) in &self.tiles {
            let built_at = |tile| tiles.get(tile).copied().flatten();
            let stands_tall =
                |tile| built_at(tile).is_some_and(|it| is_rampart(it) || roofed(town, it).is_some());
            let paint = |tile: Tile| {
                let Some(built) = tiles[tile] else { return Vec4::ZERO };
                let paint = work(town, tile, built, palette).map_or(Vec4::ZERO, |colour| colour.extend(1.0));
                let is_shaded = stands_tall(tile.offset(-1, -1)) && !stands_tall(tile);
                paint.lerp(INK.extend(1.0), if is_shaded { SHADOW } else { 0.0 })
                    * opacity(town, built, palette)
            };
            lay(canvas, &Grid::from_fn(tiles.area(), paint));
        }
    }
}

/// Blends into each pixel the average of the tiles under it. `paint` is premultiplied RGBA.
fn lay(canvas: &mut Canvas, paint: &Grid<Tile, Vec4>) {
    let scale = canvas.scale();
    let side = (scale.ceil() as i32).min(4);
    let offset = |n: i32| ((Tile::new(n % side, n / side).centre() / side as f32) - 0.5) * scale;
    let offsets: Vec<Vec2> = (0..side * side).map(offset).collect();
    let (min, max) = (paint.area().min.corner() - scale, paint.area().max().corner() + 1.0 + scale);
    canvas.visit(min, max, |_, point, pixel| {
        let under = offsets.iter().filter_map(|offset| paint.get(Tile::containing(point + offset)));
        let mean = under.sum::<Vec4>() / offsets.len() as f32;
        pixel.colour = pixel.colour * (1.0 - mean.w) + Rgb::from_vec4(mean);
    });
}

/// Each building tints the pixels under it by the share of them that it covers, so a city is a shape and not a dot.
fn paint_distant(town: &Town, canvas: &mut Canvas) {
    let (area, scale) = (canvas.tiles(2.0), canvas.scale());
    let mut dab = |at: Vec2, tiles: f32, colour: Rgb| {
        canvas.visit(at - scale, at + scale, |_, point, pixel| {
            let near = (1.0 - ((point - at) / scale).abs()).max(Vec2::ZERO);
            pixel.blend(colour, (near.x * near.y * tiles / (scale * scale)).min(1.0));
        });
    };
    for building in town.buildings_in(area).filter(|building| building.has_roof()) {
        dab(building.bounds.centre().centre(), DISTANT_WEIGHT * building.bounds.len() as f32, BLOCK);
    }
    for tile in town.wall_tiles().step_by(4).filter(|&tile| area.contains(tile)) {
        dab(tile.centre(), 1.2 * scale, RAMPART);
    }
}

fn is_rural(town: &Town, built: TownTile, palette: &Palette) -> bool {
    let district = town.districts().get(built.district.index());
    district.is_some_and(|it| palette.content.districts[it.kind].belt == Belt::Country)
        && !is_rampart(built)
        && built.usage != Use::GreatWork
}

fn opacity(town: &Town, built: TownTile, palette: &Palette) -> f32 {
    if is_rural(town, built, palette) { FAINT.lerp(1.0, palette.nearness) } else { 1.0 }
}

fn is_rampart(built: TownTile) -> bool {
    matches!(built.usage, Use::TownWall | Use::Tower) && built.object.is_some()
}

fn roofed(town: &Town, built: TownTile) -> Option<&Building> {
    let id = built.building.filter(|_| matches!(built.usage, Use::Wall | Use::Door | Use::Room))?;
    town.building(id).map(Arc::as_ref).filter(|building| building.has_roof())
}

/// The colour of a street, wall or roof. From afar it is stylised: red blocks, pale streets and a dark wall.
fn work(town: &Town, tile: Tile, built: TownTile, palette: &Palette) -> Option<Rgb> {
    let stylised = |own: Rgb, mapmakers: Rgb| own.lerp(mapmakers, 0.85 - 0.6 * palette.nearness);
    if let Some(building) = roofed(town, built) {
        let colour = match is_rural(town, built, palette) {
            true => stylised(ROOFS[0], FARMHOUSE),
            false => stylised(ROOFS[usize::from(building.wealth.min(3))], BLOCK),
        };
        return Some(colour * roof_light(building, tile));
    }
    let own = |kind| tile_colour(palette.content, kind);
    match built.usage {
        Use::Road | Use::Alley | Use::Square => Some(stylised(own(built.object.or(built.ground)?)?, STREET)),
        Use::Bridge | Use::Quay => own(built.object.or(built.ground)?),
        _ if is_rampart(built) => Some(stylised(own(built.object?)?, RAMPART)),
        _ => own(built.object?),
    }
}

/// A roof has its ridge along its length, a lit and a shaded slope, and dark eaves away from the sun.
fn roof_light(building: &Building, tile: Tile) -> f32 {
    let (bounds, tone) = (building.bounds, 0.94 + 0.12 * building.seed.unit());
    let is_lit =
        if bounds.width > bounds.height { tile.y < bounds.centre().y } else { tile.x < bounds.centre().x };
    let is_eaves = tile.x == bounds.max().x || tile.y == bounds.max().y;
    let light = match (is_eaves, is_lit) {
        (true, _) => 0.62,
        (false, true) => 1.12,
        (false, false) => 0.86,
    };
    tone * light
}
