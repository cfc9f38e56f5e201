//! Joins floors with stairs, and adds the floors of cellars and steeples.

use super::{
    Maker,
    carving::is_corner,
    fit::{Fit, off_centre},
    regions::Region,
    rules::Wanted,
    site::{Need, Patch, Structure, around, beside, bounds, whim},
};
use crate::{NodeId, prelude::*};

impl<'a> Maker<'a> {
    /// Runs one stair up through so many floors, from somewhere in a space.
    pub(super) fn join_floors(&mut self, space: &[Spot], floors: usize, seed: Seed) {
        if floors < 2 {
            return;
        }
        let flight = |foot: Spot| std::iter::successors(Some(foot), |spot| Some(spot.up())).take(floors);
        let ways_in: Vec<_> =
            space.iter().filter(|&&spot| self.site.get(spot).need == Need::Common).collect();
        let rises = |&&foot: &&Spot| {
            let region = self.site.get(foot).region;
            flight(foot)
                .map(|spot| self.site.get(spot))
                .all(|patch| patch.is_indoors() && patch.region == region)
        };
        let foot = space.iter().filter(rises).min_by_key(|&&foot| {
            let walk = ways_in.iter().map(|way| way.steps_to(foot)).min().unwrap_or(0);
            self.awkwardness_of_stairs(foot) + 2 * walk + whim(seed, foot.tile, 3)
        });
        let steps: Vec<_> = foot.into_iter().flat_map(|&foot| flight(foot)).collect();
        steps.iter().take(floors - 1).for_each(|&spot| self.put_stairs(spot));
    }

    fn awkwardness_of_stairs(&self, spot: Spot) -> i32 {
        let (patch, closed) = (self.site.get(spot), self.site.closed_sides(spot));
        match () {
            _ if patch.has_stairs() => -8,
            _ if patch.need != Need::None => 60,
            _ if is_corner(closed) => 0,
            _ if closed.contains(&true) => 5,
            _ => 30,
        }
    }

    /// From a tile to the one above it.
    pub(super) fn put_stairs(&mut self, foot: Spot) {
        self.site.at(foot).leads_up = true;
        self.site.at(foot.up()).leads_down = true;
        for spot in [foot, foot.up()] {
            self.site.at(spot).require(Need::Common);
            let landings = beside(spot).into_iter().filter(|&next| self.site.get(next).is_indoors());
            let room_at = |at: Spot| around(at).iter().filter(|&&near| self.site.get(near).is_open()).count();
            let landing = landings.max_by_key(|&next| (self.site.get(next).need, room_at(next)));
            if let Some(landing) = landing {
                self.site.at(landing).require(Need::Common);
            }
        }
    }

    /// Builds a room over or under its parent, inside the outer walls, with stairs from the parent's space.
    pub(super) fn add_floor(
        &mut self,
        parent: NodeId,
        wanted: &Wanted<'a>,
        (bottom, top): (Floor, Floor),
    ) -> Option<Region<'a>> {
        let (from, rise) = if wanted.asks(Placing::Above) { (top, 1) } else { (bottom, -1) };
        let floors =
            (1..=wanted.rule.floors.map_or(1, |floors| floors.get() as i8)).map(|n| Floor(from.0 + rise * n));
        let floors: Vec<_> = floors.take_while(|&floor| self.site.has_floor(floor)).collect();
        let is_unbuilt = |spot: Spot| {
            let near = || around(spot).into_iter().chain([spot]).map(|next| self.site.get(next).structure);
            self.site.get(spot).structure == Structure::Void
                && near().all(|structure| structure != Structure::Open)
        };
        let mut plan = self.site.spots(|patch| patch.is_indoors() || patch.structure == Structure::Partition);
        plan.retain(|spot| spot.floor == from);
        let inner_doors =
            self.site.spots(|patch| patch.structure == Structure::Door && patch.region != NodeId::default());
        plan.extend(inner_doors.into_iter().filter(|spot| spot.floor == from));
        plan.retain(|spot| floors.iter().all(|&floor| is_unbuilt(spot.tile.on(floor))));
        let (room, head) = self.choose_addition(parent, wanted, &plan)?;

        let spots: Vec<_> =
            floors.iter().flat_map(|&floor| room.iter().map(move |spot| spot.tile.on(floor))).collect();
        let region = self.claim(parent, wanted, &spots)?;
        let rules = &self.content.interiors;
        let ground =
            wanted.template.ground.or(Some(if rise > 0 { rules.upper_floor } else { rules.cellar_floor }));
        let bare = Patch { ground, region: region.node, ..Patch::default() };
        for wall in spots.iter().flat_map(|&spot| around(spot)) {
            let patch = self.site.at(wall);
            let is_outer = patch.structure == Structure::Void || patch.region == region.node;
            *patch =
                Patch { structure: if is_outer { Structure::Shell } else { Structure::Partition }, ..bare };
        }
        spots.iter().for_each(|&spot| *self.site.at(spot) = Patch { structure: Structure::Open, ..bare });
        for floor in floors {
            let spot = head.tile.on(floor);
            self.put_stairs(if rise > 0 { spot.down() } else { spot });
        }
        self.dig_hatches(region.node);
        Some(region)
    }

    /// The tiles of the plan that the new room takes, and the one that its stairs start from.
    fn choose_addition(&self, parent: NodeId, wanted: &Wanted, plan: &[Spot]) -> Option<(Vec<Spot>, Spot)> {
        let (area, seed) = (bounds(plan), wanted.scope.seed);
        let (width, height) = wanted.size().sides();
        let sizes = match wanted.size() {
            Extent::Full | Extent::Stringy => [(area.width, area.height); 2],
            _ => [(width, height), (height, width)],
        };
        let is_parents =
            |spot: &&Spot| self.site.get(**spot).is_indoors() && self.site.get(**spot).region == parent;
        // The stairs to a compound's cellar are as far from its door as they can be.
        let door = (!self.hatches.is_empty() && wanted.asks(Placing::Below))
            .then(|| self.interior.node(NodeId::default()).at);
        let nearness = |head: Spot| door.map_or(0, |door| -3 * door.steps_to(head));
        let heads = plan
            .iter()
            .filter(is_parents)
            .map(|&head| (self.awkwardness_of_stairs(head) + nearness(head), head));
        let heads: Vec<_> = heads.collect();
        let mut choices = Vec::new();
        for (width, height) in sizes {
            for corner in Area::new(area.min, area.width - width + 1, area.height - height + 1).iter() {
                let block = Area::new(corner, width, height);
                let best = heads.iter().filter(|head| block.contains(head.1.tile)).min();
                let Some(&(awkwardness, head)) = best else { continue };
                let centred = if wanted.asks(Placing::Middle) { 40 * off_centre(block, area) } else { 0 };
                let taste = awkwardness + centred + whim(seed, corner, 4);
                choices.push((Fit { misses: self.missed_sides(wanted, block, area), taste }, block, head));
            }
        }
        choices.sort_by_key(|choice| choice.0);
        choices.into_iter().filter(|choice| wanted.accepts(choice.0)).find_map(|(_, block, head)| {
            let inside: Vec<_> = plan.iter().copied().filter(|spot| block.contains(spot.tile)).collect();
            let room = self.site.pieces(&inside).into_iter().find(|piece| piece.contains(&head))?;
            (room.len() >= (width * height) as usize).then_some((room, head))
        })
    }
}
