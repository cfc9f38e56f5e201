//! Connects a region's children: among themselves first, and then by a few doors to the region.

use super::{
    Maker,
    regions::Region,
    site::{Need, Structure, beside, by_floor, whim},
};
use crate::{Lock, NodeId, prelude::*};

struct Doorway {
    wall: Spot,
    steps: [Spot; 2],
    spaces: [usize; 2],
}

impl Maker<'_> {
    pub(super) fn connect(&mut self, region: &Region) {
        let is_member = |node| node == region.node || region.children.iter().any(|child| child.node == node);
        let spots = self.site.spots(|patch| patch.structure == Structure::Open && is_member(patch.region));
        by_floor(&spots).for_each(|floor| self.connect_floor(region, floor));
    }

    fn connect_floor(&mut self, region: &Region, spots: &[Spot]) {
        let spaces = self.site.pieces(spots);
        if spaces.len() < 2 {
            return;
        }
        let child_at = |maker: &Self, spot| {
            region.children.iter().find(|child| child.node == maker.site.get(spot).region)
        };
        let is_parents: Vec<_> =
            spaces.iter().map(|space| space.iter().any(|&spot| child_at(self, spot).is_none())).collect();
        let mut doorways = self.doorways(&spaces);
        // A locked room comes last, so that it is a dead end, and a hall is a better way in than another room.
        doorways.sort_by_cached_key(|doorway| {
            let sides = || doorway.steps.into_iter().filter_map(|step| child_at(self, step));
            let is_locked = sides().any(|side| side.lock.is_some());
            let is_unplanned = !sides().any(|side| side.doorways.contains(&doorway.wall));
            let joins_parent = doorway.spaces.iter().any(|&space| is_parents[space]);
            let rooms = sides().filter(|side| !side.doorways.is_empty()).count();
            let whim = whim(region.scope.seed, doorway.wall.tile, 64);
            (is_locked, joins_parent != is_locked, is_unplanned, rooms, whim)
        });
        let (mut groups, mut exits): (Vec<_>, _) = ((0..spaces.len()).collect(), vec![0; spaces.len()]);
        let most_exits = self.template_of(region.node).doors.map_or(1, |doors| doors.get());
        for doorway in doorways {
            let [a, b] = doorway.spaces.map(|space| groups[space]);
            if a == b
                || self.site.get(doorway.wall).structure != Structure::Partition
                || !self.is_flanked(&doorway)
            {
                continue;
            }
            let locks = doorway.steps.map(|step| child_at(self, step).and_then(|child| child.lock));
            match (is_parents[a], is_parents[b]) {
                (true, false) | (false, true) => {
                    let group = if is_parents[a] { b } else { a };
                    if exits[group] >= if locks == [None; 2] { most_exits } else { 1 } {
                        continue;
                    }
                    exits[group] += 1;
                }
                _ if exits[a] > 0 && exits[b] > 0 => continue,
                _ => {
                    exits[a] += exits[b];
                    groups.iter_mut().filter(|group| **group == b).for_each(|group| *group = a);
                }
            }
            self.open_door(doorway.wall, doorway.steps);
            let lock = locks.into_iter().flatten().max().map(|difficulty| Lock { difficulty });
            self.interior.locks.extend(lock.map(|lock| (doorway.wall, lock)));
        }
    }

    fn doorways(&self, spaces: &[Vec<Spot>]) -> Vec<Doorway> {
        let mut space_at = Grid::filled(self.site.area, None);
        for (number, space) in spaces.iter().enumerate() {
            space.iter().for_each(|spot| space_at[spot.tile] = Some(number));
        }
        let steps = spaces.iter().flatten().flat_map(|&step| [Dir::East, Dir::South].map(|dir| (step, dir)));
        let doorways = steps.filter_map(|(step, dir)| {
            let (wall, steps) = (step.step(dir), [step, step.step(dir).step(dir)]);
            let spaces = [space_at[step.tile]?, (*space_at.get(steps[1].tile)?)?];
            (spaces[0] != spaces[1] && self.site.get(wall).structure == Structure::Partition)
                .then_some(Doorway { wall, steps, spaces })
        });
        doorways.collect()
    }

    fn is_flanked(&self, doorway: &Doorway) -> bool {
        let mut flanks = beside(doorway.wall).into_iter().filter(|next| !doorway.steps.contains(next));
        flanks.all(|flank| self.site.get(flank).is_wall())
    }

    /// The door counts as part of the more private of its two rooms.
    pub(super) fn open_door(&mut self, wall: Spot, steps: [Spot; 2]) {
        steps.into_iter().for_each(|step| self.site.at(step).require(Need::Common));
        let regions: [NodeId; 2] = steps.map(|step| self.site.get(step).region);
        let room =
            regions.into_iter().filter(|&region| self.template_of(region).nature == Nature::Room).min();
        let patch = self.site.at(wall);
        (patch.structure, patch.region) = (Structure::Door, room.unwrap_or(regions[0]));
    }
}
