//! Splits the drainage trees into rivers. At each fork, the branch with more flow continues the river.

use crate::{
    prelude::*,
    tools::{drainage::Drainage, raster::Raster},
};

/// A river is traced upstream until its flow falls to this.
const SPRING_FLOW: f32 = 0.25;
/// Anything shorter is left out, unless it drains a lake.
const LEAST_CELLS: usize = 5;

pub(super) struct Stream {
    /// From source to mouth. The first is in a lake if it drains one.
    pub(super) cells: Vec<Cell>,
    /// The earlier stream that it ends in, and at which of that one's cells.
    pub(super) joins: Option<(usize, usize)>,
}

/// `flow` is 1 where a stream becomes a river. Each comes after the one that it joins.
pub(super) fn trace(drainage: &Drainage, flow: &Raster, surface: &Grid<Cell, Surface>) -> Vec<Stream> {
    let (area, flow, surface) = (flow.area(), flow.values(), surface.values());
    let mut fullest: Vec<Option<u32>> = vec![None; flow.len()];
    for (cell, below) in drainage.upstream().filter(|&(cell, _)| flow[cell] >= SPRING_FLOW) {
        if fullest[below].is_none_or(|rival| flow[cell] > flow[rival as usize]) {
            fullest[below] = Some(cell as u32);
        }
    }

    let mut streams = Vec::new();
    let mut places = std::collections::HashMap::new();
    for (cell, below) in drainage.upstream() {
        if flow[cell] < 1.0 || surface[cell] != Surface::Land || places.contains_key(&cell) {
            continue;
        }
        let joins = places.get(&below).copied();
        let above =
            |&cell: &usize| fullest[cell].filter(|_| surface[cell] == Surface::Land).map(|up| up as usize);
        let mut cells: Vec<usize> =
            std::iter::once(below).chain(std::iter::successors(Some(cell), above)).collect();
        cells.reverse();
        let has_mouth = joins.is_some() || surface[below] != Surface::Land;
        if has_mouth && (cells.len() >= LEAST_CELLS || surface[cells[0]] == Surface::Lake) {
            let upstream = cells[..cells.len() - 1].iter().enumerate();
            let own = upstream.filter(|&(_, &cell)| surface[cell] == Surface::Land);
            places.extend(own.map(|(place, &cell)| (cell, (streams.len(), place))));
            let cells = cells.into_iter().map(|cell| area.position_of(cell)).collect();
            streams.push(Stream { cells, joins });
        }
    }
    streams
}
