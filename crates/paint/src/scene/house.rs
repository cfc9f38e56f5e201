//! A whole building: its shadow, its south fronts, and the tiers of its roof.
//!
//! It covers the ground from the middle of one wall to the middle of the next, so neighbours in a terrace
//! touch without overlapping. Its fronts rise from its south edge, and its roof lies above them.

use super::{
    ChunkScene, Corner, REACH,
    canvas::{Canvas, Level},
    region::Region,
    tiles_at,
};
use crate::tileset::Shelter;
use crate::{
    animation::AnimationKind,
    painters::roof::Dirs,
    pixels::{Rgb, WHITE, lit, mixed},
    prelude::*,
    source::schema::Weather,
    tileset::{Appearance, Roof, Wall},
};

/// A tier stands this many pieces in from the edge of the roof below.
const SETBACK: u8 = 2;
const MOST_TIERS: usize = 3;
const SNOW: Rgb = [0xf8, 0xfc, 0xff];

#[derive(Clone)]
pub(super) struct House<'a> {
    pub(super) scene: &'a ChunkScene<'a>,
    pub(super) building: &'a Building,
    pub(super) look: &'a Appearance,
    pub(super) shelter: &'a Shelter,
    pub(super) wall: (&'a Wall, Rgb),
    pub(super) roof: (&'a Roof, Rgb),
    /// The corners that it stands on.
    pub(super) base: Region,
}

/// A block of a building, with a roof of its own.
pub(super) struct Tier<'a> {
    pub(super) base: &'a Region,
    pub(super) roof: Region,
    /// What its fronts are drawn on: only the lowest tier has people in front of it.
    pub(super) level: Level,
}

impl<'a> House<'a> {
    pub(super) fn new(scene: &'a ChunkScene<'a>, building: &'a Building) -> Self {
        let (materials, look, shelter) =
            (&scene.art.materials, scene.art.looks.of(building), scene.shelter(building));
        let (mut wall, mut roof) = (
            materials.wall(building, look, shelter),
            materials.roof(building, look, look.roof.or(shelter.roof)),
        );
        roof.1 = lit(roof.1, 0.93 + 0.1 * building.seed.with(4).unit());
        if building.condition == Condition::Abandoned {
            (wall.1, roof.1) = (weathered(wall.1), weathered(roof.1));
        }
        let is_roofed = |tile| building.footprint.get(tile).is_some_and(Part::is_roofed);
        let base = Region::new(building.bounds, |corner| tiles_at(corner).into_iter().all(is_roofed));
        Self { scene, building, look, shelter, wall, roof, base }
    }

    /// A draw from `0.0..1.0` for one of the building's choices.
    pub(super) fn chance(&self, choice: &str) -> f32 {
        self.building.seed.branch(choice).unit()
    }

    /// The colour of the roof at one corner. Snow lies on it where snow lies on the ground.
    pub(super) fn roof_tint(&self, corner: Corner) -> Rgb {
        let ChunkScene { art, chunk, view, .. } = self.scene;
        match art.grounds.weather(chunk.get(corner).biome, view.season) {
            Weather::Snow => mixed(self.roof.1, SNOW, 0.86),
            _ => self.roof.1,
        }
    }

    /// Draws what lies on the ground.
    pub(super) fn lay_out(&self, canvas: &mut Canvas) {
        canvas.within(self.building.footprint.area().grown(REACH), |canvas| {
            if self.scene.view.shows_roof(self.building) {
                self.cast_shadow(&self.base, Level::UnderPeople, canvas);
            } else {
                self.litter(canvas);
            }
            self.stock_yard(canvas);
        });
    }

    pub(super) fn raise(&self, canvas: &mut Canvas) {
        if self.scene.view.shows_roof(self.building) {
            let lot = self.building.footprint.area().grown(REACH);
            canvas.within(lot, |canvas| self.raise_tier(&self.base, 0, canvas));
        }
    }

    fn raise_tier(&self, base: &Region, below: usize, canvas: &mut Canvas) {
        let level = if below == 0 { Level::UnderPeople } else { Level::OverPeople };
        // Slim wings keep a building low, as it would otherwise be all wall and no roof.
        let feet = base.iter().filter(|foot| !base.has(foot.step(Dir::South)));
        let mut depths: Vec<_> = feet.map(|foot| base.run(foot, Dir::North)).collect();
        depths.sort_unstable();
        let depth = depths.get(depths.len() / 3).copied().unwrap_or_default();
        let storeys = i32::from(self.building.storeys).min(depth / 2).clamp(1, 3);
        let storeys = if below > 0 { storeys.min(2) } else { storeys };
        // The roof is the base moved up by one piece. Extra storeys shrink it, so that it hides no more of the street.
        let roof = Region::new(base.area().grown(1), |corner| {
            let under = corner.step(Dir::South);
            base.has(under) && (base.run(corner, Dir::South) >= storeys || !base.has(corner))
        });
        let tier = Tier { base, roof, level };
        self.fronts(&tier, canvas);
        if below == 0 {
            self.dress_doors(canvas);
        }
        let shape = self.cover(&tier, canvas);
        if !self.building.is_finished() {
            return;
        }
        if below == 0 {
            self.turrets(&tier, Dir::North, canvas);
        }
        let depths = tier.roof.depths();
        let next = Region::new(tier.roof.area(), |corner| depths[corner] > SETBACK);
        let is_roomy = next.area().width >= 3 && next.area().height >= 3 && next.iter().count() >= 9;
        if self.look.is_tiered && is_roomy && below + 1 < MOST_TIERS {
            self.cast_shadow(&next, Level::OverPeople, canvas);
            // The roof changes on the first tier that has no room for another.
            let is_top =
                below + 2 == MOST_TIERS || next.depths().values().iter().all(|&depth| depth <= SETBACK + 1);
            match self.look.top_roof.filter(|_| is_top) {
                Some(top) => {
                    let roof = self.scene.art.materials.roof(self.building, self.look, Some(top));
                    Self { roof, ..self.clone() }.raise_tier(&next, MOST_TIERS - 1, canvas);
                }
                None => self.raise_tier(&next, below + 1, canvas),
            }
        } else {
            self.crown(&tier, shape, canvas);
        }
        if below == 0 {
            self.turrets(&tier, Dir::South, canvas);
        }
    }

    fn cast_shadow(&self, base: &Region, level: Level, canvas: &mut Canvas) {
        let is_whole = |corner| base.has(corner) && self.cut_facing(base, corner).is_none();
        for corner in base.area().grown(1).iter().filter(|&corner| !base.has(corner)) {
            let standing =
                [Dir::West, Dir::North, Dir::NorthWest].into_iter().filter(|&dir| is_whole(corner.step(dir)));
            let dirs = Dirs(standing.fold(0, |bits, dir| bits | 1 << dir as u8));
            canvas.put(level, corner, self.scene.art.materials.shadows.get(dirs), WHITE);
        }
    }

    /// The way that a corner of a region faces, if it is cut off diagonally. Flat roofs keep their corners.
    pub(super) fn cut_facing(&self, region: &Region, corner: Corner) -> Option<Dir> {
        self.roof.0.slopes.as_ref().and_then(|_| region.step_facing(corner))
    }

    fn fronts(&self, tier: &Tier, canvas: &mut Canvas) {
        let ((wall, tint), base) = (self.wall, tier.base);
        for foot in base.iter().filter(|foot| !base.has(foot.step(Dir::South))) {
            let slant = self.cut_facing(base, foot);
            let column = (0..).map(|storey| (storey, foot.offset(0, -storey)));
            for (storey, corner) in column.take_while(|&(_, corner)| !tier.roof.has(corner)) {
                let window = self.window(tier, foot, storey).filter(|_| slant.is_none() || storey > 0);
                let variants = &wall.fronts[usize::from(storey > 0)];
                let variant = if window.is_some() { 0 } else { variants.len() - 1 };
                let ends = |dir| usize::from(!base.has(corner.step(dir)) && slant.is_none());
                let piece = match slant {
                    Some(facing) if storey == 0 => wall.slanting[usize::from(facing == Dir::SouthEast)],
                    _ => variants[variant][ends(Dir::West) + 2 * ends(Dir::East)],
                };
                canvas.put(tier.level, corner, piece, lit(tint, slant.map_or(1.0, slant_light)));
                if let Some((window, glow)) = window {
                    canvas.stamp_plain(tier.level, corner, window);
                    if let Some(glow) = glow.filter(|_| self.is_alive()) {
                        canvas.note(corner, AnimationKind::Window(glow), Vec2::ZERO, self.building.seed);
                    }
                }
                if !self.building.is_finished() {
                    canvas.stamp_plain(tier.level, corner, &self.scene.art.looks.fixtures.scaffold);
                }
            }
        }
    }
}

pub(super) fn slant_light(facing: Dir) -> f32 {
    if facing == Dir::SouthEast { 0.78 } else { 1.0 }
}

/// A colour gone grey and dark with neglect.
fn weathered(colour: Rgb) -> Rgb {
    let grey = colour.iter().map(|&channel| u16::from(channel)).sum::<u16>() / 3;
    lit(colour.map(|channel| ((u16::from(channel) + grey) / 2) as u8), 0.8)
}
