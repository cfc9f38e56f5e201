//! The tiles of streets: a narrow track between green verges at first, and paved from wall to wall later.

use std::cmp::Reverse;

use super::Canvas;
use crate::{
    Building, StreetKind, TownTile, Use,
    prelude::*,
    stretch::{Stretch, line},
};

/// The widest strip of shore that is paved along with a quay.
const EMBANKMENT: i32 = 2;
/// One in so many of the things on a square is a tree.
const TREE_EVERY: usize = 3;
/// Ornaments that are fewer tiles apart than this count as being on one square.
const SQUARE: i32 = 30;

impl Canvas<'_> {
    pub(super) fn streets(&mut self, buildings: &[&Building]) {
        let (town, area) = (self.town, self.tiles.area());
        let wards = self.wards.clone();
        let is_wet = |tile| wards.iter().any(|ward| ward.water.has(tile));
        let mut near: Vec<_> = (town.open_stretches_near(area.grown(EMBANKMENT)))
            .filter(|(_, stretch, _)| stretch.bounds().grown(EMBANKMENT).overlaps(area))
            .map(|(_, stretch, works)| (stretch, works.paved.is_some()))
            .collect();
        // Larger streets are drawn last, so that they run unbroken through crossings. Tracks are drawn over a green.
        near.sort_by_key(|&(stretch, is_paved)| (is_paved, Reverse(stretch.kind)));
        let unpaved = || near.iter().filter(|(_, is_paved)| !is_paved).map(|(stretch, _)| stretch);
        for stretch in unpaved() {
            let (usage, ground) = self.surface(stretch.kind, false);
            let ground = (usage == Use::Square).then_some(ground);
            stretch.for_each_tile(is_wet, |tile| self.lay(tile, usage, ground, false));
        }
        let quays = near.iter().filter(|(stretch, is_paved)| stretch.kind == StreetKind::Quay && *is_paved);
        quays.for_each(|(quay, _)| self.embank(quay));
        buildings.iter().for_each(|building| self.verge(building));
        self.byways();
        for &(stretch, is_paved) in &near {
            let (usage, ground) = self.surface(stretch.kind, is_paved);
            if let Some(surface) = if is_paved { Some(*stretch) } else { track(stretch) } {
                surface.for_each_tile(is_wet, |tile| self.lay(tile, usage, Some(ground), is_paved));
            }
        }
        for (stretch, is_paved) in &near {
            self.deck(stretch, *is_paved);
        }
        self.ornaments();
    }

    /// A square has its trees from the start, and its other ornaments once it is paved.
    fn ornaments(&mut self) {
        let (plan, rules) = (&self.town.plan, &self.content.towns);
        for (index, &tile) in plan.ornaments.iter().enumerate() {
            let Some(Some(square @ TownTile { usage: Use::Square, .. })) = self.tiles.get_mut(tile) else {
                continue;
            };
            if index % TREE_EVERY == 1 {
                square.object = Some(self.content.styles[plan.style].tree);
            } else if square.ground == Some(rules.square.1) {
                let kind = |index: usize| rules.ornaments.iter().cycle().nth(index).copied();
                let is_rare =
                    rules.ornaments.iter().filter(|&&listed| Some(listed) == kind(index)).count() == 1;
                let is_twin = |other: usize| {
                    other % TREE_EVERY != 1
                        && kind(other) == kind(index)
                        && plan.ornaments[other].steps_to(tile) < SQUARE
                };
                square.object = kind(index).filter(|_| !is_rare || !(0..index).any(is_twin));
            }
        }
    }

    /// A paved quay reaches the water's edge.
    fn embank(&mut self, quay: &Stretch) {
        let Some(ward) = self
            .town
            .plan
            .wards
            .iter()
            .find(|ward| ward.area().encloses(quay.bounds().grown(2 * EMBANKMENT)))
        else {
            return;
        };
        let water = &ward.water;
        for tile in quay.bounds().grown(EMBANKMENT).intersection(self.tiles.area()).iter() {
            let is_joined =
                |from: Tile| from.steps_to(tile) <= EMBANKMENT + 1 && !water.has_any(line(from, tile));
            if !water.is_clear(Area::around(tile, EMBANKMENT)) && quay.spine().any(is_joined) {
                self.put(tile, Use::Quay, Some(self.content.towns.quay), None);
            }
        }
    }

    fn byways(&mut self) {
        let (town, area, road) = (self.town, self.tiles.area(), Some(self.content.towns.highway.0));
        let tiles = town.byways.iter().flat_map(|byway| &byway.tiles);
        for &tile in tiles.filter(|&&tile| area.grown(1).contains(tile)) {
            self.cover(Area::new(tile, 2, 2), Use::Road, road);
            self.lay(tile, Use::Road, road, false);
        }
    }

    /// The ground before a building is paved with its street. Until then a path crosses it to the door.
    fn verge(&mut self, building: &Building) {
        let (plan, rules) = (&self.town.plan, &self.content.towns);
        let lot = &plan.lots[building.lot.index()];
        let ward = plan.ward_of(building.lot);
        let (index, is_apron) = (usize::from(lot.stretch), |tile: &Tile| ward.aprons.has(*tile));
        if self.town.works[index].paved.is_some() && lot.zone != Zone::Country {
            let (usage, ground) = self.surface(plan.stretches[index].kind.max(StreetKind::Highway), true);
            return lot
                .verge()
                .iter()
                .filter(is_apron)
                .for_each(|tile| self.lay(tile, usage, Some(ground), true));
        }
        for &door in &building.doors {
            let outside = door.ray(lot.facing).skip_while(|&tile| lot.area.contains(tile));
            let gap = outside.clone().take(lot.setback.into()).take_while(is_apron).count();
            for tile in outside.take(gap + 1).filter(|&tile| !ward.water.has(tile)) {
                self.lay(tile, Use::Alley, Some(rules.path), false);
            }
        }
    }

    /// Over water a street is planks, until it is paved.
    fn lay(&mut self, tile: Tile, usage: Use, ground: Option<Id<TileKind>>, is_paved: bool) {
        let rules = &self.content.towns;
        match (self.is_wet(tile), usage) {
            (false, _) => self.put(tile, usage, ground, None),
            (true, Use::Quay) if is_paved => self.put(tile, usage, ground, None),
            (true, Use::Quay) => self.put(tile, usage, Some(rules.bridge), None),
            (true, _) => self.put(
                tile,
                Use::Bridge,
                Some(if is_paved { rules.stone_bridge } else { rules.bridge }),
                None,
            ),
        }
    }

    /// Carries a bridge's deck on to the banks, so that its ends are square whichever way they run.
    fn deck(&mut self, stretch: &Stretch, is_paved: bool) {
        let is_street = !matches!(stretch.kind, StreetKind::Square | StreetKind::Quay | StreetKind::Pier);
        if !is_street || !stretch.is_square_cut() || !stretch.spine().any(|tile| self.is_wet(tile)) {
            return;
        }
        let (rules, wet) = (&self.content.towns, stretch.bounds().iter().filter(|&tile| self.is_wet(tile)));
        let ground = Some(if is_paved { rules.stone_bridge } else { rules.bridge });
        for tile in Area::bounding(wet).unwrap_or_default().iter() {
            let usage = if self.is_wet(tile) { Use::Bridge } else { self.surface(stretch.kind, is_paved).0 };
            self.put(tile, usage, ground, None);
        }
    }

    fn surface(&self, kind: StreetKind, is_paved: bool) -> (Use, Id<TileKind>) {
        let rules = &self.content.towns;
        let (usage, (unpaved, paved)) = match kind {
            StreetKind::Square => (Use::Square, rules.square),
            StreetKind::Quay | StreetKind::Pier => (Use::Quay, (rules.street.0, rules.quay)),
            StreetKind::Highway => (Use::Road, rules.highway),
            StreetKind::Street => (Use::Road, rules.street),
            StreetKind::Alley | StreetKind::Lane => (Use::Alley, rules.alley),
        };
        (usage, if is_paved { paved } else { unpaved })
    }
}

/// The bare track along an unpaved stretch. An unpaved square has none, and stays grass.
fn track(stretch: &Stretch) -> Option<Stretch> {
    let width = match stretch.kind {
        StreetKind::Square => return None,
        StreetKind::Street | StreetKind::Alley => 1,
        StreetKind::Highway | StreetKind::Quay | StreetKind::Lane | StreetKind::Pier => 2,
    };
    Some(Stretch { width: stretch.width.min(width), ..*stretch })
}
