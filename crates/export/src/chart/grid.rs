//! Squares over a map.

use super::{Chart, INK, Lettering, PAPER, stroke};
use crate::prelude::*;

/// With fewer pixels a tile, a line round each would hide the picture.
const LEAST_PIXELS: f32 = 4.0;
/// A lettered grid has at least this many squares along the longer side, and under 26.
const SQUARES: f32 = 10.0;

impl Chart {
    /// A square for each tile, to move figures on.
    pub(super) fn add_tile_grid(&mut self) {
        let pixels = self.window.tiles_per_pixel.recip();
        if pixels < LEAST_PIXELS {
            return self.add_lettered_grid();
        }
        let line = stroke(INK, (pixels / 32.0).max(1.0) / self.zoom);
        self.layer("Grid", self.rules(pixels / self.zoom, &format!(r#"{line} stroke-opacity="0.45""#)));
    }

    /// Large squares, to find places by.
    pub(super) fn add_lettered_grid(&mut self) {
        let (side, size) = (self.grid_square(), self.size());
        let mut grid = self.rules(side, &format!(r#"{} stroke-opacity="0.35""#, stroke(INK, 0.7)));
        let lettering = Lettering::new(13.0, INK).with_halo(PAPER);
        for (n, letter) in ('A'..='Z').enumerate() {
            let middle = (n as f32 + 0.5) * side;
            grid.extend(
                (middle < size.x - 8.0)
                    .then(|| lettering.centred(&letter.to_string(), Vec2::new(middle, 11.0), 0.0)),
            );
            grid.extend(
                (middle < size.y - 8.0)
                    .then(|| lettering.centred(&(n + 1).to_string(), Vec2::new(11.0, middle), 0.0)),
            );
        }
        self.layer("Grid", grid);
    }

    fn grid_square(&self) -> f32 {
        burgage_map::scale_bar(self.tiles_per_point(), self.size().max_element() / SQUARES).1
    }

    fn rules(&self, apart: f32, attributes: &str) -> String {
        let Vec2 { x, y } = self.size();
        let steps = |length: f32| (0..=(length / apart + 0.01) as u32).map(move |n| n as f32 * apart);
        let down: String = steps(x).map(|at| format!("M{at:.2} 0V{y}")).collect();
        let across: String = steps(y).map(|at| format!("M0 {at:.2}H{x}")).collect();
        format!("<path d=\"{down}{across}\" {attributes}/>\n")
    }
}
