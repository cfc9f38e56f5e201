//! The last pass over the layout, which connects whatever is still cut off.

use pathfinding::prelude::dijkstra;

use super::{Maker, site::Structure};
use crate::prelude::*;

const STEP_COST: u32 = 1;
/// What it costs to put a door through an inner wall.
const DOOR_COST: u32 = 8;
/// What it costs to put in stairs, or a door through an outer wall.
const STAIRS_COST: u32 = 30;

impl Maker<'_> {
    pub(super) fn mend(&mut self) {
        let mut rooms = self.site.spots(|patch| patch.is_indoors());
        loop {
            let reach = self.site.reach(|_| false);
            rooms.retain(|&spot| !reach.has(spot));
            let Some(lost) = rooms.pop() else { return };
            // What no door or stair can reach is filled with wall.
            let Some((way, _)) = dijkstra(&lost, |&here| self.ways_through(here), |&here| reach.has(here))
            else {
                let patch = self.site.at(lost);
                (patch.structure, patch.leads_up, patch.leads_down) = (Structure::Partition, false, false);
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
        let steps = site.moves(here).map(|next| (next, STEP_COST));
        let breaches = Dir::CARDINAL.into_iter().filter_map(|dir| {
            let (wall, beyond) = (site.get(here.step(dir)), here.step(dir).step(dir));
            let leads_in = wall.is_wall() && site.get(beyond).is_open() && site.get(beyond).is_indoors();
            leads_in
                .then_some((beyond, if wall.structure == Structure::Shell { STAIRS_COST } else { DOOR_COST }))
        });
        let may_climb = |&next: &Spot| site.get(here).is_indoors() && site.get(next).is_indoors();
        let climbs = [here.up(), here.down()].into_iter().filter(may_climb).map(|next| (next, STAIRS_COST));
        steps.chain(breaches).chain(climbs).collect()
    }
}
