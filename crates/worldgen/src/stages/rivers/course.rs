//! Draws each river through world space, with its bends and its width.

use std::f32::consts::TAU;

use burgage_atlas::River;
use burgage_grid::Polyline;

use super::network::Stream;
use crate::{
    prelude::*,
    tools::{
        raster::{self, Raster, ramp},
        spline::{self, Knot, POINTS_PER_STEP},
    },
};

/// All in tiles.
const LEEWAY: f32 = 11.0;
const WIDEST_SWING: f32 = 8.0;
const WIDEST_RIVER: f32 = 13.0;
const SPRING: f32 = 1.2;

pub(super) fn draw(atlas: &Atlas, streams: Vec<Stream>, flow: &Raster) -> Vec<River> {
    let mut rivers: Vec<River> = Vec::with_capacity(streams.len());
    for Stream { cells, joins } in streams {
        let mut knots: Vec<_> = cells.iter().map(|cell| Knot::near(cell.centre(), LEEWAY)).collect();
        if let Some((river, place)) = joins {
            knots[cells.len() - 1].at = rivers[river].course.0[place * POINTS_PER_STEP];
        }
        let line = spline::through(&knots, 2);
        // The last cell's flow is that of the water that it joins.
        let full =
            |place: usize| (1.2 + 1.6 * flow[cells[place.min(cells.len() - 2)]].sqrt()).min(WIDEST_RIVER);
        let is_spring = atlas.surface[cells[0]] == Surface::Land;
        let width = |place: usize| if place == 0 && is_spring { SPRING } else { full(place) };
        let widths: Vec<f32> = (0..line.len())
            .map(|point| {
                let (place, part) = (point / POINTS_PER_STEP, point % POINTS_PER_STEP);
                width(place) + (width(place + 1) - width(place)) * part as f32 / POINTS_PER_STEP as f32
            })
            .collect();
        let course = meandered(atlas, &line, &widths, atlas.seed.branch("meanders").at(cells[0]));
        rivers.push(River { name: Default::default(), cells, course, widths });
    }
    rivers
}

pub(super) fn widths_by_cell(river: &River) -> impl Iterator<Item = f32> {
    river.widths.iter().copied().step_by(POINTS_PER_STEP)
}

/// Swings a line from side to side: widely on flat land, slowly where the river is broad, not at all at its ends.
fn meandered(atlas: &Atlas, line: &[Vec2], widths: &[f32], seed: Seed) -> Polyline {
    let last = line.len() - 1;
    let (mut phase, mut flatness) = (seed.unit() * TAU, 0.5);
    let swing = |(index, &at): (usize, &Vec2)| {
        let (cell, chord) =
            (Cell::containing(at), line[(index + 1).min(last)] - line[index.saturating_sub(1)]);
        let wavelength = (50.0 + 7.0 * widths[index]) * (0.6 + seed.at(cell).unit());
        phase += TAU * chord.length() / 2.0 / wavelength;
        flatness += 0.25 * (ramp(0.03, 0.002, raster::slope(&atlas.elevation, cell)) - flatness);
        let freedom = ramp(0.0, 5.0, index.min(last - index) as f32) * (0.25 + 0.75 * flatness);
        at + chord.normalize_or_zero().perp() * WIDEST_SWING * freedom * libm::sinf(phase)
    };
    Polyline(line.iter().enumerate().map(swing).collect())
}
