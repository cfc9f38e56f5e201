//! A harbour's piers, and where ships lie beside them.

use super::Town;
use crate::{StreetKind, prelude::*, stretch::Stretch};

/// From the middle of a pier to that of a ship beside it, and from its head back to that ship.
const BERTH: (f32, f32) = (2.4, 3.5);

/// Where a ship is moored, and the way that she points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Berth {
    pub at: Vec2,
    pub heading: Vec2,
}

impl Town {
    /// Each open pier, with the way out to sea.
    pub(crate) fn piers(&self) -> impl Iterator<Item = (Stretch, Dir)> {
        let harbours = self.plan.lots.iter().filter(|lot| lot.zone == Zone::Harbour).take(1);
        let open = harbours
            .flat_map(|lot| &lot.extras)
            .filter(|&&index| self.works[usize::from(index)].opened.is_some());
        let piers = open
            .map(|&index| self.plan.stretches[usize::from(index)])
            .filter(|it| it.kind == StreetKind::Pier);
        piers.filter_map(|pier| {
            let is_reversed = self.plan.wards_in(pier.bounds()).any(|ward| ward.water.has(pier.from));
            let pier = if is_reversed { pier.reversed() } else { pier };
            Some((
                pier,
                Dir::towards((pier.to.x - pier.from.x).signum(), (pier.to.y - pier.from.y).signum())?,
            ))
        })
    }

    /// One on each side of each pier.
    pub fn berths(&self) -> impl Iterator<Item = Berth> {
        self.piers().flat_map(|(pier, seaward)| {
            // A pier is two tiles wide, so its middle is at the far corner of a tile of its spine.
            let (head, out) = (pier.to.corner() + 1.0, Tile::default().step(seaward).corner());
            [-1.0, 1.0]
                .map(|side| Berth { at: head + side * BERTH.0 * out.perp() - BERTH.1 * out, heading: -out })
        })
    }
}
