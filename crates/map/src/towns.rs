//! The fields, streets, walls and roofs of towns, once the scale allows.

use burgage_content::Content;
use burgage_grid::{Grid, Tile, Vec2};
use burgage_layout::{Building, Town, TownTile, Use};

use crate::{
    Scene,
    canvas::Canvas,
    colours::{Rgb, hex, tile_colour},
    woods,
};

/// Towns are drawn at up to this many tiles to a pixel.
const SMALLEST: f32 = 12.0;
/// By wealth: thatch, shingle, tile and slate.
const ROOFS: [Rgb; 4] = [hex(0xb8975a), hex(0x96694a), hex(0xb25a40), hex(0x626c7e)];

/// The tiles of each town that shows on a canvas.
pub(crate) struct Plans<'a>(Vec<(&'a Town, Grid<Tile, Option<TownTile>>)>);

impl<'a> Plans<'a> {
    pub(crate) fn new(scene: &Scene<'a>, canvas: &Canvas) -> Self {
        if canvas.scale() > SMALLEST {
            return Self(Vec::new());
        }
        let area = canvas.tiles(woods::reach(canvas));
        let towns = scene.fields.cities_in(area).filter_map(|city| scene.towns.get(city.index()));
        Self(towns.map(|town| (&**town, town.tiles(scene.content, town.area().intersection(area)))).collect())
    }

    pub(crate) fn has_cleared(&self, tile: Tile) -> bool {
        self.0.iter().any(|(_, tiles)| tiles.get(tile).is_some_and(Option::is_some))
    }

    /// Fields and yards, which lie under the relief's light and the world's roads.
    pub(crate) fn paint_ground(&self, canvas: &mut Canvas, content: &Content) {
        self.paint(canvas, |_, _, built| tile_colour(content, built.ground?));
    }

    /// Streets and whatever stands, which lie over them.
    pub(crate) fn paint_works(&self, canvas: &mut Canvas, content: &Content) {
        self.paint(canvas, |town, tile, built| {
            let roofed = || town.building(built.building?).filter(|building| building.has_roof());
            match built.usage {
                Use::Wall | Use::Door | Use::Room if let Some(building) = roofed() => {
                    Some(roof(building, tile))
                }
                Use::Road | Use::Alley | Use::Square | Use::Bridge | Use::Quay => {
                    tile_colour(content, built.object.or(built.ground)?)
                }
                _ => tile_colour(content, built.object?),
            }
        });
    }

    /// Gives each pixel the average of the tiles under it.
    fn paint(&self, canvas: &mut Canvas, colour: impl Fn(&Town, Tile, &TownTile) -> Option<Rgb>) {
        let scale = canvas.scale();
        let side = (scale.ceil() as i32).min(4);
        let offset = |n: i32| ((Tile::new(n % side, n / side).centre() / side as f32) - 0.5) * scale;
        for (town, tiles) in &self.0 {
            let offsets: Vec<Vec2> = (0..side * side).map(offset).collect();
            let (min, max) = (tiles.area().min.corner() - scale, tiles.area().max().corner() + 1.0 + scale);
            canvas.visit(min, max, |_, point, pixel| {
                let sample = |&offset: &Vec2| {
                    let tile = Tile::containing(point + offset);
                    tiles
                        .get(tile)
                        .and_then(|built| colour(town, tile, built.as_ref()?))
                        .unwrap_or(pixel.colour)
                };
                pixel.colour = offsets.iter().map(sample).sum::<Rgb>() / offsets.len() as f32;
            });
        }
    }
}

/// A roof has its ridge along its length, a lit and a shaded slope, and dark eaves away from the sun.
fn roof(building: &Building, tile: Tile) -> Rgb {
    let (bounds, tone) = (building.bounds, 0.94 + 0.12 * building.seed.unit());
    let is_lit =
        if bounds.width > bounds.height { tile.y < bounds.centre().y } else { tile.x < bounds.centre().x };
    let is_eaves = tile.x == bounds.max().x || tile.y == bounds.max().y;
    let light = match (is_eaves, is_lit) {
        (true, _) => 0.62,
        (false, true) => 1.12,
        (false, false) => 0.86,
    };
    ROOFS[usize::from(building.wealth.min(3))] * (tone * light)
}
