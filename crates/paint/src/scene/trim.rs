//! What is fixed to a building or stands about it: windows, doors, signs, chimneys and props.

use super::REACH;
use super::{
    Corner, Motion,
    canvas::{Canvas, Level::*, Mark},
    house::{House, Tier},
    roof::Shape,
    tiles_at,
};
use crate::{
    PIECE_PIXELS, Sprite,
    animation::AnimationKind,
    pixels::WHITE,
    prelude::*,
    sheet::Stamp,
    tileset::{Fitting, pick},
};

/// The share of a wreck's floor that is strewn with what fell, and of a neglected roof that has fallen in.
const DEBRIS: f32 = 0.3;
const HOLES: f32 = 0.14;

impl House<'_> {
    fn is_in_use(&self) -> bool {
        self.building.is_finished() && self.building.condition == Condition::Kept
    }

    pub(super) fn is_alive(&self) -> bool {
        self.scene.motion == Motion::Live && self.is_in_use()
    }

    fn is(&self, tile: Tile, part: Part) -> bool {
        self.building.footprint.get(tile) == Some(part)
    }

    fn is_in_doorway(&self, foot: Corner) -> bool {
        self.is(foot, Part::Door) || self.is(foot.step(Dir::West), Part::Door)
    }

    /// The window, sign or shop front on one storey of the front that rises from `foot`, with its glow at night.
    pub(super) fn window(&self, tier: &Tier, foot: Corner, storey: i32) -> Option<(&Stamp, Option<Sprite>)> {
        let is_front = |corner: &Corner| tier.base.has(*corner) && !tier.base.has(corner.step(Dir::South));
        let along = |step| (1..).map(move |n| foot.offset(step * n, 0)).take_while(is_front);
        let (before, after) = (along(-1).count(), along(1).count());
        let is_ground_floor = storey == 0 && tier.level == UnderPeople;
        if is_ground_floor && self.is_in_doorway(foot) {
            return None;
        }
        if is_ground_floor && self.is_in_use() && before + after >= 2 {
            let sign = self.look.sign.iter().filter(|_| self.building.facing == Dir::South);
            let free_before = along(-1).filter(|&corner| !self.is_in_doorway(corner)).count();
            let fronts = self.look.fronts.iter();
            if let Some(front) = fronts.clone().take(1).chain(sign).chain(fronts.skip(1)).nth(free_before) {
                return Some((front, None));
            }
        }
        // Windows alternate with wall, inwards from both ends or along the steps of a diagonal.
        let is_glazed = match before + after {
            0 => foot.x % 2 == 0,
            others => before.min(after) % 2 == usize::from((others + 1) % 4 != 0),
        };
        let window = pick(&self.look.windows, self.building.seed.with(5)).filter(|_| is_glazed)?;
        let is_boarded = self.building.condition == Condition::Abandoned;
        let boards = &self.scene.art.looks.fixtures.boarded_window;
        Some(if is_boarded { (boards, None) } else { (&window.stamp, window.glow) })
    }

    /// Doors on the south front show. The others have a porch that stands out from under the eaves.
    pub(super) fn dress_doors(&self, canvas: &mut Canvas) {
        let (fixtures, footprint) = (&self.scene.art.looks.fixtures, &self.building.footprint);
        for (door, _) in footprint.iter().filter(|(_, part)| *part == Part::Door) {
            let is_outside = |dir: &Dir| !footprint.get(door.step(*dir)).is_some_and(Part::is_roofed);
            match Dir::CARDINAL.into_iter().find(is_outside) {
                Some(Dir::North) => self.fit(&fixtures.north_porch, door, false, canvas),
                Some(Dir::West) => self.fit(&fixtures.side_porch, door, true, canvas),
                Some(Dir::East) => self.fit(&fixtures.side_porch, door.step(Dir::East), false, canvas),
                _ if self.building.condition == Condition::Abandoned => {
                    canvas.stamp_plain(UnderPeople, door, &fixtures.boarded_door);
                }
                _ => {
                    let own = self.shelter.door.as_ref().filter(|_| self.look.walls.is_none());
                    canvas.stamp_plain(UnderPeople, door, own.unwrap_or(&self.look.door));
                }
            }
        }
        let Some(&door) = self.building.doors.first().filter(|_| self.is_in_use()) else { return };
        let (sign, props) = match self.building.facing {
            Dir::North => (Some(door.offset(2, -1)), [door.offset(-1, -1), door.offset(-2, -1)]),
            Dir::West => (Some(door.offset(0, -1)), [door.offset(0, 1), door.offset(0, 2)]),
            Dir::East => (Some(door.offset(1, -1)), [door.offset(1, 1), door.offset(1, 2)]),
            _ => (None, [door.offset(2, 0), door.offset(-2, 0)]),
        };
        if let Some((sign, corner)) = self.look.sign.as_ref().zip(sign) {
            canvas.stamp_plain(OverPeople, corner, sign);
        }
        let is_by_wall = |corner: Corner| self.building.bounds.grown(1).contains(corner.step(Dir::South));
        let first = self.building.seed.with(6).below(self.look.props.len().max(1));
        let chosen = self.look.props.iter().cycle().skip(first).take(self.look.props.len());
        for (prop, corner) in chosen.zip(props).filter(|&(_, corner)| is_by_wall(corner)) {
            canvas.stamp_plain(UnderPeople, corner, prop);
        }
    }

    fn fit(&self, fitting: &Fitting, corner: Corner, flip_x: bool, canvas: &mut Canvas) {
        for (stamp, is_roof) in fitting.0.iter().zip([true, false]) {
            for &(dx, dy, piece) in &stamp.0 {
                let level = if dy > 0 { UnderPeople } else { OverPeople };
                let corner = corner.offset(if flip_x { -dx } else { dx }, dy);
                let tint = if is_roof { self.roof_tint(corner) } else { WHITE };
                canvas.mark(level, corner, Mark { piece, tint, flip_x });
            }
        }
    }

    /// A turret on each of the two outermost corners to the north or the south.
    pub(super) fn turrets(&self, tier: &Tier, side: Dir, canvas: &mut Canvas) {
        let Some(turret) = &self.look.turret else { return };
        for dx in [-1, 1] {
            let outwards = |corner: &Corner| corner.x * dx + corner.y * side.offset().1;
            if let Some(corner) = tier.roof.iter().max_by_key(outwards) {
                canvas.stamp_plain(OverPeople, corner, turret);
            }
        }
    }

    /// What stands on the topmost roof.
    pub(super) fn crown(&self, tier: &Tier, shape: Shape, canvas: &mut Canvas) {
        let (area, depths, seed) = (tier.roof.area(), tier.roof.depths(), self.building.seed);
        let is_clear = |corner: &Corner| depths[*corner] > 1 && corner.y > area.min.y;
        let gable_rows = if shape == Shape::FrontGabled { self.gable(area.width).rows() } else { 0 };
        let inner =
            || tier.roof.iter().filter(is_clear).filter(|corner| corner.y <= area.max().y - gable_rows);
        for corner in inner() {
            if let Some(mark) = self.roof.0.marks.at(seed.at(corner).with(9)) {
                canvas.stamp_plain(OverPeople, corner, mark);
            }
        }
        if matches!(shape, Shape::Hipped | Shape::SideGabled) && tier.base.is_rectangle() && area.height >= 3
        {
            self.break_eaves(area, shape, canvas);
        }

        if self.building.condition == Condition::Abandoned {
            for corner in inner().filter(|&corner| seed.at(corner).unit() < HOLES) {
                canvas.stamp(OverPeople, corner, &self.scene.art.looks.fixtures.roof_hole, self.roof.1);
            }
        }
        let middle = area.min.offset((area.width - 1) / 2, area.height / 2);
        let height = |&corner: &Corner| (depths[corner], -corner.steps_to(middle), corner == middle);
        let highest = tier.roof.iter().max_by_key(height);
        let crown = self.look.crown.as_ref().zip(highest);
        // Chimneys stand towards the back, clear of any dormer. A wide house has one in each half.
        let halves = if area.width >= 7 { 2 } else { 1 };
        for half in 0..halves {
            let is_in_half = |corner: &Corner| (corner.x - area.min.x) * halves / area.width == half;
            let places = inner().filter(is_in_half).filter(|corner| corner.y < middle.y.max(area.min.y + 2));
            let places = places.filter(|corner| crown.is_none_or(|(_, spot)| (corner.x - spot.x).abs() > 1));
            let Some(corner) = places.min_by_key(|&corner| seed.at(corner).bits()) else { continue };
            self.chimney(corner, canvas);
        }
        if let Some((crown, spot)) = crown {
            let is_astride = spot == middle && area.width % 2 == 0;
            let tower = self.look.mill_tower.as_ref().filter(|_| self.is_alive());
            canvas.stamp_plain(OverPeople, spot, &tower.unwrap_or(crown)[usize::from(is_astride)]);
            if tower.is_some() {
                canvas.note(spot, AnimationKind::Sails, Vec2::X * if is_astride { 0.5 } else { 0.0 }, seed);
            }
        }
    }

    fn chimney(&self, corner: Corner, canvas: &mut Canvas) {
        let look = self.look;
        let still_smoke = look.smoke.iter().filter(|_| !self.is_alive());
        let shown = if self.is_in_use() { usize::MAX } else { 1 };
        for stamp in look.chimneys.iter().chain(still_smoke).take(shown) {
            canvas.stamp_plain(OverPeople, corner, stamp);
        }
        if self.is_alive() && !look.chimneys.is_empty() {
            let fire = if look.smoke.is_some() { AnimationKind::Furnace } else { AnimationKind::Hearth };
            let mouth = Vec2::NEG_Y * (look.flue - 2) as f32 / PIECE_PIXELS as f32;
            canvas.note(corner, fire, mouth, self.building.seed.at(corner));
        }
    }

    /// Adds a cross gable or dormers to a long south slope.
    fn break_eaves(&self, area: Area<Corner>, shape: Shape, canvas: &mut Canvas) {
        let Some(slopes) = &self.roof.0.slopes else { return };
        let (chance, bottom) = (self.chance("eaves"), area.min.offset(0, area.height - 1));
        if chance < 0.4 && area.width >= 5 {
            let width = if area.width >= 8 { 4 } else { 3 };
            let left = 1 + self.building.seed.with(7).below((area.width - width - 1) as usize) as i32;
            self.gabled_wing(slopes, Area::new(bottom.offset(left, 0), width, 1), canvas);
        } else if chance < 0.8 && self.building.storeys > 1 {
            let row = if area.height >= 5 && shape == Shape::SideGabled { -1 } else { 0 };
            for x in (1..area.width - 1).filter(|x| (*x).min(area.width - 1 - x) % 2 == 1) {
                self.fit(&self.scene.art.looks.fixtures.dormer, bottom.offset(x, row), false, canvas);
            }
        }
    }

    /// Scatters debris in a wreck or on a building site.
    pub(super) fn litter(&self, canvas: &mut Canvas) {
        let (building, fixtures) = (self.building, &self.scene.art.looks.fixtures);
        let is_floor = |corner: &Corner| tiles_at(*corner).iter().all(|&tile| self.is(tile, Part::Room));
        // Where grass has come back, it has covered what fell.
        let ground = |tile| {
            self.scene.chunk.area().grown(REACH).contains(tile).then(|| self.scene.chunk.get(tile).town)
        };
        let is_bare = |corner: &Corner| ground(*corner).flatten().is_none_or(|town| town.ground.is_some());
        let floor = self.base.iter().filter(is_floor);
        if building.is_wrecked() {
            let is_burnt = building.condition == Condition::Burnt;
            let debris = if is_burnt { &fixtures.charred_beams } else { &fixtures.rubble };
            for corner in
                floor.filter(is_bare).filter(|&corner| building.seed.at(corner).with(0).unit() < DEBRIS)
            {
                if is_burnt && self.scene.motion == Motion::Live {
                    canvas.note(
                        corner,
                        AnimationKind::Blaze(building.changed),
                        Vec2::ZERO,
                        building.seed.at(corner),
                    );
                }
                let stamp = &debris[building.seed.at(corner).with(1).below(debris.len())];
                canvas.stamp_plain(UnderPeople, corner, stamp);
            }
        } else if (Phase::Footings..Phase::Roof).contains(&building.phase()) {
            for (corner, pile) in floor.step_by(3).zip(&fixtures.supplies) {
                canvas.stamp_plain(UnderPeople, corner, pile);
            }
        }
    }

    /// Beasts, haystacks and the like, on open parts of the yard.
    pub(super) fn stock_yard(&self, canvas: &mut Canvas) {
        if !self.is_in_use() {
            return;
        }
        let is_free = |tile| self.is(tile, Part::Yard) && self.scene.chunk.get(tile).thing.is_none();
        let is_open = |corner: &Corner| tiles_at(*corner).into_iter().all(is_free);
        for corner in self.building.footprint.area().iter().filter(is_open) {
            let place = self.building.seed.at(corner);
            let stand_in = || self.look.far_yard.at(place.with(8)).filter(|_| !self.scene.chunk.is_opened());
            if let Some(stamp) = self.look.yard.at(place).or_else(stand_in) {
                canvas.stamp_plain(UnderPeople, corner, stamp);
            }
        }
    }
}
