//! Adds a robbery target's windows, side doors, cellar hatch and strongbox.

use std::cmp::Reverse;

use burgage_content::schema::Within;
use burgage_layout::{Building, Way};

use super::{
    Maker,
    rules::Scope,
    site::{Cover, Need, Patch, Structure, around},
};
use crate::{Lock, Node, NodeId, prelude::*};

impl Maker<'_> {
    /// Runs before any room is laid out, so that no way in is walled up or blocked.
    pub(super) fn keep_ways_in(&mut self, building: &Building) {
        let fittings = &self.content.gold.fittings;
        for tile in building.courts.iter().flat_map(|court| court.iter()) {
            if self.site.get(tile.into()).cover == Cover::Yard {
                self.site.at(tile.into()).cover = Cover::Courtyard;
            }
        }
        for &way in &building.ways_in {
            self.site.require_if_open(way.outside().into(), Need::Clear);
            self.site.require_if_open(way.inside().into(), Need::Clear);
            let at = Spot::from(way.tile);
            match way.kind {
                Way::Postern => {
                    self.site.at(at).structure = Structure::Door;
                    self.lock(at, fittings.postern);
                }
                Way::Door if building.is_compound() || !building.doors.contains(&way.tile) => {
                    self.lock(at, fittings.door)
                }
                Way::Window => {
                    let window = self.add(Node::new(fittings.window, Some(NodeId::default()), at));
                    self.site.at(at).thing = Some(window);
                }
                Way::Hatch => self.hatches.push(way),
                Way::Gate | Way::Climb | Way::Door => {}
            }
        }
    }

    /// Runs steps down from each hatch that a new cellar lies beside, to a locked door in its wall.
    pub(super) fn dig_hatches(&mut self, cellar: NodeId) {
        for hatch in self.hatches.clone() {
            let foot = Spot::from(hatch.tile).down();
            let (door, within) = (foot.step(hatch.inward), foot.step(hatch.inward).step(hatch.inward));
            let floor = self.site.get(within);
            if !floor.is_open() || floor.region != cellar || self.site.get(foot).structure != Structure::Void
            {
                continue;
            }
            let bare = Patch { ground: floor.ground, region: cellar, ..Patch::default() };
            around(foot)
                .into_iter()
                .for_each(|wall| *self.site.at(wall) = Patch { structure: Structure::Shell, ..bare });
            *self.site.at(foot) = Patch { structure: Structure::Open, ..bare };
            self.put_stairs(foot);
            self.open_door(door, [foot, within]);
            self.lock(door, self.content.gold.fittings.hatch);
        }
    }

    /// Puts a strongbox in the room furthest from the street that has space for one, unless there is a vault.
    pub(super) fn ensure_vault(&mut self, street_door: Spot, seed: Seed) {
        let rules = [self.content.details[self.content.gold.fittings.strongbox].children.as_slice()];
        let mut spots = self.site.spots(|patch| patch.is_indoors());
        spots.sort_by_key(|spot| Reverse((spot.floor.0.abs(), spot.steps_to(street_door))));
        let mut rooms: Vec<_> = spots.into_iter().map(|spot| self.site.get(spot).region).collect();
        rooms.dedup();
        for room in rooms {
            if self.interior.having(self.content, Purpose::Vault).next().is_some() {
                return;
            }
            self.fill_with(room, &rules, Scope { seed, ..Scope::default() });
        }
    }

    fn lock(&mut self, at: Spot, difficulty: Within<1, 5>) {
        if !self.setting.is_abandoned {
            self.interior.locks.insert(at, Lock { difficulty: difficulty.get() as u8 });
        }
    }
}
