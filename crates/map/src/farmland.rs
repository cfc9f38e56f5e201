//! Cleared land, as a patchwork of parcels that pales the wild country.

use burgage_content::{Id, schema::LandUse};
use burgage_layout::land_uses;

use crate::{
    MapSources,
    canvas::{Canvas, coverage},
    colours::{Palette, Rgb, hex, ramp, rgb, tile_colour},
    prelude::*,
};

const HEDGE: Rgb = hex(0x55763e);
/// How much of the wild land's colour it covers, from afar and close up.
const OPACITY: (f32, f32) = (0.8, 0.95);
/// Between these numbers of tiles to a pixel, parcels fade into one colour, as they would otherwise flicker.
const BLURRING: (f32, f32) = (5.0, 24.0);

pub(crate) struct Farmland<'a> {
    fields: &'a Fields,
    uses: Grid<Cell, Option<Id<LandUse>>>,
    /// Whether any parcel of a cell could be cleared.
    is_near: Grid<Cell, bool>,
}

impl<'a> Farmland<'a> {
    /// Includes what is within `margin` pixels of the canvas.
    pub(crate) fn new(sources: &MapSources<'a>, canvas: &Canvas, margin: f32) -> Self {
        let area = canvas.tiles(margin).intersection(sources.fields.atlas().cells().tiles());
        let towns: Vec<_> = sources.towns_near(area).collect();
        let cells = if towns.is_empty() { Area::default() } else { area.cells().grown(1) };
        let uses = land_uses(towns, cells, sources.content);
        let mut is_near = Grid::filled(cells, false);
        uses.iter()
            .filter(|(_, usage)| usage.is_some())
            .for_each(|(cell, _)| is_near.fill(Area::around(cell, 1), true));
        Self { fields: sources.fields, uses, is_near }
    }

    pub(crate) fn has_cleared(&self, point: Vec2) -> bool {
        self.is_near.get(Cell::containing(point)) == Some(&true)
            && self.uses.get(self.fields.parcel(point).cell).is_some_and(Option::is_some)
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, palette: &Palette) {
        let (content, scale) = (palette.content, canvas.scale());
        let means = IdMap::from_fn(&content.land_uses, |id| {
            let colours = &content.land_uses[id].colours;
            colours.iter().copied().map(rgb).sum::<Rgb>() / colours.len() as f32
        });
        let (blur, opacity) = (
            0.8 * ramp(BLURRING.0, BLURRING.1, scale),
            OPACITY.0 + (OPACITY.1 - OPACITY.0) * palette.nearness,
        );
        for cell in self.is_near.positions_of(true) {
            let tiles = cell.tiles();
            canvas.visit(tiles.min.corner(), tiles.max().corner() + 1.0, |_, point, pixel| {
                let parcel = self.fields.parcel(point);
                let Some(&Some(id)) = self.uses.get(parcel.cell) else { return };
                let usage = &content.land_uses[id];
                let far = rgb(usage.colours[parcel.seed.below(usage.colours.len())]).lerp(means[id], blur);
                let ground = usage.grounds.get(parcel.seed.below(usage.grounds.len()));
                let near = ground.and_then(|&ground| tile_colour(content, ground)).unwrap_or(far);
                let hedge =
                    if usage.hedge.is_some() { coverage((0.9 - parcel.depth_in_group) / scale) } else { 0.0 };
                let balk = if usage.hedge.is_some() { coverage((0.5 - parcel.depth) / scale) } else { 0.0 };
                let lines = (0.55 * hedge + 0.2 * balk) * ramp(BLURRING.1 / 2.0, 1.0, scale);
                let inland = ramp(2.0, 5.0, pixel.shore * scale);
                pixel.blend(
                    far.lerp(near, 0.8 * palette.nearness).lerp(HEDGE, lines),
                    opacity * inland * pixel.dry(),
                );
            });
        }
    }
}
