//! Buildings grown by a cellular automaton, a bay at a time.

use super::Floor;
use crate::prelude::*;

/// About how many tiles a bay is across.
const BAY: i32 = 3;
const GENERATIONS: usize = 4;
/// Indexed by how many of a bay's four neighbours exist: the chance that it is added, and that it is removed.
const BIRTH: [f32; 5] = [0.0, 0.45, 0.3, 0.15, 1.0];
const DEATH: [f32; 5] = [1.0, 0.15, 0.1, 0.15, 0.0];

pub(super) fn draw(room: Area<Tile>, rng: &mut Stream) -> Floor {
    let count = |tiles: i32| ((tiles + 1) / BAY).max(2);
    let area = Area::new(Tile::default(), count(room.width), count(room.height));
    // The front range and one wing always stand, so the building meets the street and has some depth.
    let wing = rng.random_range(0..area.width);
    let is_core =
        |bay: Tile| bay.y == 0 && (bay.x - wing).abs() <= 1 || bay.x == wing && bay.y <= area.height / 2;
    let mut bays = Grid::from_fn(area, is_core);
    for _ in 0..GENERATIONS {
        bays = Grid::from_fn(area, |bay| {
            let standing = bay.neighbours4().iter().filter(|&&next| bays.get(next) == Some(&true)).count();
            let luck = rng.random::<f32>();
            is_core(bay) || if bays[bay] { luck >= DEATH[standing] } else { luck < BIRTH[standing] }
        });
    }
    Grid::from_fn(room, |tile| {
        let (x, y) = (tile.x - room.min.x, tile.y - room.min.y);
        bays[Tile::new(x * area.width / room.width, y * area.height / room.height)]
    })
}
