//! The last pass over the layout, which connects whatever is still cut off.

use burgage_grid::{Dir, Spot};
use pathfinding::prelude::dijkstra;

use super::{
    Maker,
    site::{Fabric, Patch},
};

/// What it costs to step, to break through a wall, and to put in stairs.
const COSTS: (u32, u32, u32) = (1, 8, 30);

impl Maker<'_> {
    pub(super) fn mend(&mut self) {
        let mut rooms = self.site.spots(|patch| patch.is_indoors());
        loop {
            let reach = self.site.reach(|_| false);
            rooms.retain(|&spot| !reach.has(spot));
            let Some(lost) = rooms.pop() else { return };
            // What no door or stair can reach is solid.
            let Some((way, _)) = dijkstra(&lost, |&here| self.ways_through(here), |&here| reach.has(here))
            else {
                *self.site.at(lost) = Patch {
                    fabric: Fabric::Partition,
                    leads_up: false,
                    leads_down: false,
                    ..self.site.get(lost)
                };
                continue;
            };
            for pair in way.windows(2) {
                match (pair[0], pair[1]) {
                    (a, b) if a.floor != b.floor => self.put_stairs(if a.floor < b.floor { a } else { b }),
                    (a, b) if a.steps_to(b) > 1 => {
                        self.open_door(a.towards(b).map_or(a, |dir| a.step(dir)), [a, b])
                    }
                    _ => {}
                }
            }
        }
    }

    fn ways_through(&self, here: Spot) -> Vec<(Spot, u32)> {
        let site = &self.site;
        let mut ways: Vec<_> = site.moves(here).map(|next| (next, COSTS.0)).collect();
        let breaches = Dir::CARDINAL.map(|dir| (here.step(dir), here.step(dir).step(dir))).into_iter();
        let breaches =
            breaches.filter(|&(wall, beyond)| site.get(wall).is_wall() && site.get(beyond).is_open());
        let price = |wall| if site.get(wall).fabric == Fabric::Shell { COSTS.2 } else { COSTS.1 };
        ways.extend(
            breaches.filter(|way| site.get(way.1).is_indoors()).map(|(wall, beyond)| (beyond, price(wall))),
        );
        let climbs = [here.up(), here.down()].into_iter();
        ways.extend(
            climbs
                .filter(|&next| site.get(here).is_indoors() && site.get(next).is_indoors())
                .map(|next| (next, COSTS.2)),
        );
        ways
    }
}
