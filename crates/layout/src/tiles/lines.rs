//! The tiles of town walls and long great works, as they rise and after a wall is pulled down.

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
            for (index, &(tile, part)) in line.tiles[..begun].iter().enumerate() {
                let Some(&under) = self.tiles.get(tile) else { continue };
                let mut byways = town.byways.iter().flat_map(|byway| &byway.tiles);
                let part = if byways.any(|way| way.steps_to(tile) <= 1) { WallPart::Gate } else { part };
                let road = under.and_then(|under| under.ground).or(Some(rules.highway.0));
                match (part, line.facing(part, self.content)) {
                    _ if rising.razed.is_some() => self.put(tile, Use::Road, Some(rules.highway.1), None),
                    _ if index >= standing => {
                        self.put(tile, unfinished(line), Some(rules.footings), Some(rules.scaffold))
                    }
                    (_, Some(facing)) => self.great_work(tile, facing, under),
                    (WallPart::Wall, None) => self.put(tile, Use::TownWall, None, Some(rules.town_wall)),
                    (WallPart::Tower, None) => self.put(tile, Use::Tower, None, Some(rules.tower)),
                    (WallPart::Gate, None) => self.put(tile, Use::Gate, road, Some(rules.gate)),
                }
            }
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
