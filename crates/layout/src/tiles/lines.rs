//! The tiles of town walls and long great works, as they rise and after a wall is pulled down.

use std::collections::BTreeMap;

use burgage_content::schema::Facing;

use super::{CLEARING, Canvas};
use crate::{
    TownTile, Use,
    plan::{Line, WallPart},
    prelude::*,
};

impl Canvas<'_> {
    pub(super) fn clear_lines(&mut self) {
        let (town, near) = (self.town, self.tiles.area().grown(CLEARING));
        for (line, rising) in town.plan.lines.iter().zip(&town.risings) {
            let clearing = if line.work.is_none() { CLEARING } else { 1 };
            for &(tile, _) in
                line.tiles[..rising.extent(line).1].iter().filter(|(tile, _)| near.contains(*tile))
            {
                self.cover(Area::around(tile, clearing), Use::Common, None);
                if rising.razed.is_some() {
                    self.cover(Area::around(tile, 0), Use::Road, Some(self.content.towns.highway.1));
                }
            }
        }
    }

    pub(super) fn lines(&mut self) {
        let (town, rules) = (self.town, &self.content.towns);
        for (line, rising) in town.plan.lines.iter().zip(&town.risings) {
            let (standing, begun) = rising.extent(line);
            let (near, is_wall) = (self.tiles.area().grown(2), line.work.is_none());
            let parts: BTreeMap<_, _> =
                line.tiles.iter().copied().filter(|&(tile, _)| near.contains(tile)).collect();
            let is_breached = |tile: Tile| {
                town.byways.iter().flat_map(|byway| &byway.tiles).any(|way| way.steps_to(tile) <= 1)
            };
            for (index, &(tile, part)) in line.tiles[..begun].iter().enumerate() {
                let Some(&under) = self.tiles.get(tile) else { continue };
                if is_wall && self.is_wet(tile) {
                    self.span_water(tile, under, index < standing && rising.razed.is_none());
                    continue;
                }
                // A wall hides the tile north of it and a tower two, so a way through is opened that much further south.
                let mut hidden =
                    (1..=if part == WallPart::Tower { 2 } else { 1 }).map(|north| tile.offset(0, -north));
                let hides_gate =
                    hidden.any(|tile| parts.get(&tile) == Some(&WallPart::Gate) && !self.is_wet(tile));
                let is_opened = is_breached(tile) || is_wall && hides_gate;
                let part = if is_opened { WallPart::Gate } else { part };
                let road = under.and_then(|under| under.ground).or(Some(rules.highway.0));
                // One arch spans a gateway, along the wall's middle line, and the road shows on both sides of it.
                let is_arched = Area::new(tile, 2, 2).iter().all(|next| parts.contains_key(&next));
                match (part, line.facing(part, self.content)) {
                    _ if rising.razed.is_some() => self.put(tile, Use::Road, Some(rules.highway.1), None),
                    _ if index >= standing => {
                        self.put(tile, unfinished(line), Some(rules.footings), Some(rules.scaffold))
                    }
                    (_, Some(facing)) => self.great_work(tile, facing, under),
                    (WallPart::Wall, None) => self.put(tile, Use::TownWall, None, Some(rules.town_wall)),
                    (WallPart::Tower, None) => {
                        let is_middle = Dir::CARDINAL.into_iter().all(|dir| {
                            parts.get(&tile.ahead(dir, 2)).is_some_and(|&it| it == WallPart::Tower)
                        });
                        let tower = if is_middle && town.flies_standards() {
                            rules.flagged_tower
                        } else {
                            rules.tower
                        };
                        self.put(tile, Use::Tower, None, Some(tower));
                    }
                    (WallPart::Gate, None) => {
                        self.put(tile, Use::Gate, road, is_arched.then_some(rules.gate))
                    }
                }
            }
        }
    }

    /// A town that rules others has standards round the middle of its square.
    pub(super) fn standards(&mut self) {
        let places =
            Area::around(self.town.centre(), 3).corners().into_iter().filter(|_| self.town.flies_standards());
        for tile in places {
            if let Some(Some(open @ TownTile { usage: Use::Square, object: None, .. })) =
                self.tiles.get_mut(tile)
            {
                open.object = Some(self.content.towns.standard);
            }
        }
    }

    /// A water gate, or an arch where a bridge passes under the wall.
    fn span_water(&mut self, tile: Tile, under: Option<TownTile>, stands: bool) {
        let rules = &self.content.towns;
        match under {
            _ if !stands => {}
            Some(deck) => self.put(tile, deck.usage, deck.ground, Some(rules.gate)),
            None => self.put(tile, Use::TownWall, None, Some(rules.water_gate)),
        }
    }

    /// What has no ground of its own passes over the street or the water under it.
    fn great_work(&mut self, tile: Tile, Facing { ground, object }: Facing, under: Option<TownTile>) {
        let blocks = ground.into_iter().chain(object).any(|kind| self.content.tiles[kind].blocks_movement);
        let usage = match (ground, under) {
            _ if blocks => Use::GreatWork,
            (Some(_), Some(TownTile { usage: Use::Bridge, .. })) => Use::Bridge,
            (Some(_), _) => Use::Quay,
            (None, under) => under.map_or(Use::GreatWork, |under| under.usage),
        };
        self.put(tile, usage, ground.or(under.and_then(|under| under.ground)), object);
    }
}

fn unfinished(line: &Line) -> Use {
    if line.work.is_none() { Use::TownWall } else { Use::Quay }
}
