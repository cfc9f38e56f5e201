//! The tiles of one building and its yard, at any phase of construction or decay.

use burgage_content::schema::{Crop, Enclosure, Yard, YardUse};

use super::Canvas;
use crate::{Building, Condition, Part, Phase, TownTile, Use, Way, prelude::*};

/// The share of a ruin's walls that still stand.
const RUIN_STANDING: f32 = 0.55;
/// The share of a neglected yard that weeds take.
const WEEDS: f32 = 0.2;
/// The share of a field on which sheaves or dead stalks stand.
const CROP_MARKS: f32 = 0.22;

type Layers = (Option<Id<TileKind>>, Option<Id<TileKind>>);

impl Canvas<'_> {
    pub(super) fn premises(&mut self, building: &Building) {
        let content = self.content;
        let enclosure = content.forms[content.buildings[building.kind].form].enclosure.as_ref();
        let premises = Premises { content, building, yard: self.town.yard_of(content, building), enclosure };
        for tile in building.footprint.area().intersection(self.tiles.area()).iter() {
            if building.footprint.0[tile] == Part::Common {
                self.open_corner(building, tile);
                continue;
            }
            let mut new = premises.tile(tile);
            // A hedge in a corner that the neighbours shut off stays until a fence or a wall takes its place.
            if let Some(TownTile { usage: Use::Garden, building: None, object, .. }) = self.tiles[tile]
                && !self.blocks(&new)
            {
                new.object = object;
            }
            let old = self.tiles[tile].filter(|old| old.building.is_some());
            if old.is_none_or(|old| self.claim(&new) > self.claim(&old)) {
                self.tiles[tile] = Some(new);
            }
        }
    }

    /// What a building leaves to the street is paved along with it. A compound's corners stay green.
    fn open_corner(&mut self, building: &Building, tile: Tile) {
        let street = self.town.plan.lots[building.lot.index()].stretch;
        if !building.is_compound() && self.town.works[usize::from(street)].paved.is_some() {
            self.put(tile, Use::Road, Some(self.content.towns.street.1), None);
        }
    }

    /// Ranks two lots' claims to a shared edge: what blocks beats what does not, and a wall beats a fence.
    fn claim(&self, tile: &TownTile) -> (bool, bool, bool) {
        let owner = tile.building.and_then(|id| self.town.building(id));
        let is_wall = tile.usage == Use::Wall;
        (self.blocks(tile), is_wall, is_wall && owner.is_some_and(|owner| owner.has_roof()))
    }

    fn blocks(&self, tile: &TownTile) -> bool {
        tile.object.is_some_and(|object| self.content.tiles[object].blocks_movement)
    }
}

struct Premises<'a> {
    content: &'a Content,
    building: &'a Building,
    yard: &'a Yard,
    enclosure: Option<&'a Enclosure>,
}

impl Premises<'_> {
    fn tile(&self, tile: Tile) -> TownTile {
        let Building { id, lot, district, style, ref footprint, .. } = *self.building;
        let part = footprint.0[tile];
        let (usage, (ground, object)) = match part {
            Part::Wall => (Use::Wall, self.wall(tile)),
            Part::Door => (Use::Door, self.door()),
            Part::Room => {
                (Use::Room, (self.floor(), self.weeds(tile).filter(|_| self.building.is_wrecked())))
            }
            Part::Courtyard => (Use::Courtyard, (self.courtyard(), self.weeds(tile))),
            _ => (self.yard_use(), self.grounds(tile, part).unwrap_or_else(|| self.outdoors(tile, part))),
        };
        TownTile { usage, ground, object, building: Some(id), lot: Some(lot), district, style, parcel: lot.0 }
    }

    /// A corner is always built first and never falls, as a gap there could not be reached from inside.
    fn wall(&self, tile: Tile) -> Layers {
        let (building, rules) = (self.building, &self.content.towns);
        let is_corner =
            !tile.neighbours4().iter().any(|&next| building.footprint.get(next).is_some_and(Part::is_inside));
        let is_done = |phase| is_corner || self.way_round(tile) < building.share_of(phase);
        let stakes = (is_corner || (tile.x + tile.y) % 2 == 0).then_some(rules.stakes);
        match building.phase() {
            Phase::Stakes => (Some(rules.path), stakes),
            Phase::Footings if is_done(Phase::Footings) => (Some(rules.footings), None),
            Phase::Footings => (Some(rules.path), stakes),
            Phase::Scaffold => (Some(rules.footings), is_done(Phase::Scaffold).then_some(rules.scaffold)),
            Phase::Walls if !is_done(Phase::Walls) => (Some(rules.footings), Some(rules.scaffold)),
            _ if building.is_wrecked() => {
                let stands = is_corner || building.seed.at(tile).unit() < RUIN_STANDING;
                (self.floor(), stands.then_some(rules.ruined_wall))
            }
            _ => (self.floor(), Some(rules.wall)),
        }
    }

    /// How far round the building a tile is, from 0 to 1, clockwise from its back.
    fn way_round(&self, tile: Tile) -> f32 {
        let (dx, dy) = self.building.facing.offset();
        let (middle, front) = (self.building.bounds.centre().centre(), Tile::new(dx, dy).corner());
        let offset = tile.centre() - middle;
        (libm::atan2f(front.perp_dot(offset), front.dot(offset)) / std::f32::consts::TAU + 0.5).min(0.999)
    }

    fn door(&self) -> Layers {
        (self.floor(), self.building.has_roof().then_some(self.content.towns.door))
    }

    fn floor(&self) -> Option<Id<TileKind>> {
        let rules = &self.content.towns;
        Some(match self.building.condition {
            Condition::Burnt => rules.ash,
            Condition::Ruined => rules.rubble,
            _ if self.building.phase() < Phase::Walls => rules.path,
            _ => <[_; 4]>::from(rules.floors)[usize::from(self.building.wealth.min(3))],
        })
    }

    fn courtyard(&self) -> Option<Id<TileKind>> {
        if self.building.has_roof() { Some(self.content.towns.courtyard) } else { self.floor() }
    }

    fn weeds(&self, tile: Tile) -> Option<Id<TileKind>> {
        let is_neglected = matches!(self.building.condition, Condition::Abandoned | Condition::Ruined);
        (is_neglected && self.building.seed.at(tile).unit() < WEEDS).then_some(self.content.towns.weeds)
    }

    fn yard_use(&self) -> Use {
        match self.yard.usage {
            YardUse::Yard => Use::Yard,
            YardUse::Garden => Use::Garden,
            YardUse::Field => Use::Field,
            YardUse::Square => Use::Square,
        }
    }

    /// A compound's wall and paving, and the ways through them.
    fn grounds(&self, tile: Tile, part: Part) -> Option<Layers> {
        let building = self.building;
        let enclosure = self.enclosure.filter(|_| building.phase() >= Phase::Walls)?;
        let (area, paving) = (building.footprint.area(), Some(enclosure.paving));
        let is_on_edge = !area.grown(-1).contains(tile);
        let from_gate = building.ways_in.first().map_or(i32::MAX, |gate| gate.tile.steps_to(tile));
        let is_fence = |dir: Dir| building.footprint.get(tile.step(dir)) == Some(Part::Fence);
        let is_corner =
            (is_fence(Dir::East) || is_fence(Dir::West)) && (is_fence(Dir::North) || is_fence(Dir::South));
        Some(match (building.ways_in.iter().find(|way| way.tile == tile).map(|way| way.kind), part) {
            (Some(Way::Climb), _) => (None, Some(enclosure.ivy)),
            (Some(Way::Postern), _) => (paving, building.has_roof().then_some(self.content.towns.door)),
            (Some(Way::Hatch), _) => (paving, building.has_roof().then_some(enclosure.hatch)),
            (_, Part::Fence) if is_corner || from_gate == 2 => (None, Some(enclosure.pier)),
            (_, Part::Fence) => (None, Some(enclosure.wall)),
            (_, Part::Path) => (paving, enclosure.gate.filter(|_| is_on_edge)),
            (_, Part::Yard) if building.courts.iter().any(|court| court.contains(tile)) => {
                (paving, self.weeds(tile))
            }
            _ => return None,
        })
    }

    fn outdoors(&self, tile: Tile, part: Part) -> Layers {
        let (building, rules) = (self.building, &self.content.towns);
        let is_kept = building.condition == Condition::Kept;
        // The yard is dug over row by row as the work goes on.
        let area = building.footprint.area();
        let is_dug = (tile.y - area.min.y) * 80 < area.height * i32::from(building.progress);
        let ground = self.yard.ground.filter(|_| is_kept && is_dug);
        let is_enclosed = building.phase() >= Phase::Walls;
        match part {
            Part::Path if self.yard.usage != YardUse::Square => (Some(rules.path), None),
            Part::Fence if is_enclosed => {
                (None, self.yard.fence.or(Some(self.content.styles[building.style].fence)))
            }
            Part::Hedge if is_enclosed => (None, Some(rules.hedge)),
            Part::Fence | Part::Hedge => (None, None),
            Part::Feature if building.is_finished() && is_kept => {
                (ground, self.yard.feature.map(|(tile, _)| tile))
            }
            _ => match building.crop.filter(|_| is_kept) {
                Some(crop) => self.harvest(tile, crop, ground),
                None => (ground, self.weeds(tile)),
            },
        }
    }

    fn harvest(&self, tile: Tile, crop: Crop, ground: Option<Id<TileKind>>) -> Layers {
        let (rules, is_dotted) =
            (&self.content.economy.fortune, self.building.seed.at(tile).unit() < CROP_MARKS);
        match crop {
            Crop::Failed => (Some(rules.failed_crop.0), is_dotted.then_some(rules.failed_crop.1)),
            Crop::Heavy => (ground, is_dotted.then_some(rules.heavy_crop)),
        }
    }
}
