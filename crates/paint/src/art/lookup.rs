//! Finds the sprite of a person, a vehicle, a good or a piece of furniture.

use burgage_chunk::TileData;

use super::Art;
use crate::{
    PIECE_PIXELS, Role, Sprite,
    figures::facing,
    painters::person::{Gait, Pose},
    prelude::*,
};

impl Art {
    /// The image that every [`Sprite`] is part of, at the same scale as the tiles.
    pub fn figures(&self) -> &RgbaImage {
        self.figures.image()
    }

    pub fn cart(&self, heading: Vec2) -> Sprite {
        facing(self.figures.carts, heading)
    }

    pub fn ship(&self, heading: Vec2, is_great: bool) -> Sprite {
        facing(if is_great { self.figures.great_ships } else { self.figures.ships }, heading)
    }

    pub fn icon(&self, good: Id<Good>) -> Sprite {
        self.figures.icons[good]
    }

    /// A sprite under `icon/`, `war/` or `fair/`, by its whole id.
    pub fn named(&self, id: &str) -> Option<Sprite> {
        self.figures.named.get(id).copied()
    }

    /// The role that wears an entry of `art/outfits`. Without such an entry it is [`Role::Townsfolk`].
    pub fn outfit(&self, id: &str) -> Role {
        self.figures.people.role_in(id)
    }

    /// Someone standing or, with a count of their steps, walking. South is down the y axis.
    pub fn person(&self, role: Role, look: u8, heading: Vec2, step: Option<u32>) -> Sprite {
        let stride = [Gait::LeftStep, Gait::Standing, Gait::RightStep, Gait::Standing];
        let gait = step.map_or(Gait::Standing, |step| stride[step as usize % stride.len()]);
        self.figures.people.find(role, look).upright(gait, heading)
    }

    /// Someone sneaking or sitting.
    pub fn crouching(&self, role: Role, look: u8, heading: Vec2) -> Sprite {
        self.figures.people.find(role, look).upright(Gait::Crouching, heading)
    }

    /// Someone on the floor, with their head to the west.
    pub fn lying(&self, role: Role, look: u8) -> Sprite {
        self.figures.people.find(role, look).posed(Pose::Lying)
    }

    /// Only the head, which its [`offset`](Sprite::offset) lays on the pillow of a bed.
    pub fn abed(&self, role: Role, look: u8) -> Sprite {
        self.figures.people.find(role, look).posed(Pose::Abed)
    }

    /// Furniture or an item, which is active when lit, open or sprung. A place, room or station has none.
    pub fn detail(&self, kind: Id<Detail>, is_active: bool) -> Option<Sprite> {
        Some(self.figures.details.of[kind].as_ref()?.sprites[usize::from(is_active)])
    }

    /// How far, in tiles, the `nth` thing on a piece of furniture is from where it would lie on the floor.
    /// With `None` there is no room to show it.
    pub fn perch(&self, holder: Id<Detail>, nth: usize) -> Option<Vec2> {
        let &(across, down) = self.figures.details.of[holder].as_ref()?.perches.get(nth)?;
        Some(Vec2::new(across.into(), down.into()) / PIECE_PIXELS as f32)
    }

    /// Whether it is drawn under whoever is on its tile, as a rug or a bed is.
    pub fn is_flat(&self, kind: Id<Detail>) -> bool {
        self.figures.details.of[kind].as_ref().is_some_and(|likeness| likeness.is_flat)
    }

    /// Whether the tile's own art stands for its furniture, as the tree of an orchard does for an apple tree.
    pub fn is_drawn_by_tile(&self, tile: &TileData) -> bool {
        tile.object.is_some_and(|object| self.things.of[object].stands_alone())
    }

    /// The leaf of a door, which stands on the door's tile.
    pub fn door(&self, is_open: bool, is_in_north_south_wall: bool, is_locked: bool) -> Sprite {
        let state = if is_open { 2 } else { usize::from(is_locked) };
        self.figures.details.doors[usize::from(is_in_north_south_wall)][state]
    }
}
