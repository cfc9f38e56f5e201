//! Where flames may burn: in furnished places, on guarded walls, and along a town's streets.

use std::sync::Arc;

use burgage_atlas::CityId;
use burgage_content::schema::{Glow, Nature, Purpose};
use burgage_detail::Hold;
use burgage_economy::HIGHEST_ALARM;
use burgage_grid::Grid;
use burgage_layout::{StreetKind, Town, Use};

use super::{Condition, Lamps};
use crate::{
    defences::Defences,
    prelude::*,
    things::ThingId,
    tile_map::{TileMap, is_clear},
};

/// A street is lit only this near to a building.
const BUILT_UP: i32 = 5;

pub(super) struct Site {
    pub(super) at: Spot,
    pub(super) kind: Id<Detail>,
    pub(super) reach: i32,
    pub(super) stands: Condition,
}

impl Lamps {
    /// Those along the streets, in the town's gates and beside its doors.
    pub(super) fn public_lamps(
        &mut self,
        tiles: &TileMap,
        city: CityId,
        area: Area<Tile>,
        buildings: &[Arc<Building>],
    ) -> Vec<Site> {
        let Some(town) = tiles.sources().towns.get(city.index()) else { return Vec::new() };
        let rules = &tiles.content().stealth.light;
        let site = |tile: Tile, (kind, reach): (_, Glow), stands| Site {
            at: tile.into(),
            kind,
            reach: reach.get(),
            stands,
        };
        let posts =
            self.streets.entry(city).or_insert_with(|| lamp_posts(town, city, rules.lamp_spacing.get()));
        let mut sites: Vec<_> =
            posts.iter().map(|&(tile, stands)| site(tile, rules.street_lamp, stands)).collect();
        let shares = <[_; 4]>::from(rules.door_torches);
        for building in buildings.iter().filter(|building| building.ways_in.is_empty()) {
            let is_kept = building.condition == burgage_layout::Condition::Kept;
            let share = shares[usize::from(building.wealth.min(3))].get();
            if is_kept && building.seed.branch("torch").unit() < share {
                let beside = building.doors.first().map(|door| door.step(building.facing.turned(1)));
                sites.extend(beside.map(|tile| site(tile, rules.torch, Condition::Always)));
            }
        }
        sites.retain(|site| area.contains(site.at.tile) && is_clear(tiles, site.at));

        let is_gate = |tile: Tile| tiles.get(tile.into()).town.is_some_and(|town| town.usage == Use::Gate);
        // One torch lights the whole of a gate.
        let gates = town.wall_tiles().filter(|&tile| {
            let earlier = [(-1, 0), (-1, -1), (0, -1), (1, -1)].map(|(dx, dy)| tile.offset(dx, dy));
            area.contains(tile) && is_gate(tile) && !earlier.into_iter().any(is_gate)
        });
        sites.extend(gates.map(|tile| site(tile, rules.torch, Condition::Always)));
        sites
    }
}

/// A place's own lights, and the torches that its guards may put up.
pub(super) fn lamps_of(tiles: &TileMap, place: PlaceId) -> Vec<Site> {
    let Some(interior) = tiles.sources().interior(place) else { return Vec::new() };
    let content = tiles.content();
    let (rules, lights) = (&content.stealth.light, interior.having(content, Purpose::Light));
    let burning = lights.filter(|(_, node)| matches!(node.hold, None | Some(Hold::On)));
    let furnishings = burning.map(|(id, node)| {
        let reach = if content.details[node.kind].nature == Nature::Item { rules.candle } else { rules.fire };
        let stands = Condition::Untaken(ThingId { place, node: id });
        Site { at: node.at, kind: node.kind, reach: reach.get(), stands }
    });
    let brackets = Defences::of(tiles, place).map(|defences| defences.brackets(tiles)).unwrap_or_default();
    let (kind, reach) = (rules.torch.0, rules.torch.1.get());
    let torch = |(at, nth)| Site { at, kind, reach, stands: Condition::Torches(place, nth) };
    furnishings.chain(brackets.into_iter().zip(0..=u8::MAX).map(torch)).collect()
}

/// At the kerbs of the built-up streets. Those that only an alarmed town lights fill the gaps.
fn lamp_posts(town: &Town, city: CityId, spacing: i32) -> Vec<(Tile, Condition)> {
    let mut is_built_up = Grid::filled(town.area().grown(BUILT_UP), false);
    town.buildings().for_each(|building| is_built_up.fill(building.bounds.grown(BUILT_UP), true));
    let mut kerbs = Vec::new();
    for street in town.streets().into_iter().filter(|street| street.kind < StreetKind::Lane) {
        for along in (0..street.line.length() as u32).step_by(2) {
            let Some((point, heading)) = street.line.at(along as f32) else { continue };
            let side = if along % 4 == 0 { 0.5 } else { -0.5 };
            kerbs.push(Tile::containing(point + heading.perp() * side * (f32::from(street.width) - 1.1)));
        }
    }
    kerbs.retain(|&kerb| is_built_up.get(kerb) == Some(&true));
    let (mut posts, mut by_cell) = (Vec::new(), Grid::filled(is_built_up.area().cells(), Vec::<Tile>::new()));
    for alarm in 0..=HIGHEST_ALARM {
        let gap = spacing as f32 * (1.0 - alarm as f32 / (2 * HIGHEST_ALARM) as f32);
        let stands = if alarm == 0 { Condition::Always } else { Condition::Alarm(city, alarm) };
        for &kerb in &kerbs {
            let mut near =
                Area::around(kerb, spacing).cells().iter().filter_map(|cell| by_cell.get(cell)).flatten();
            if near.all(|post| post.distance(kerb) >= gap) {
                by_cell[kerb.cell()].push(kerb);
                posts.push((kerb, stands));
            }
        }
    }
    posts
}
