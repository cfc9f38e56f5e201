//! Somebody as they are to be drawn.

use burgage_content::schema::BuildingKind;

use crate::{
    actor::{Pose, Position},
    prelude::*,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Figure<Who> {
    /// The same for one figure from step to step.
    pub who: Who,
    pub at: Spot,
    pub facing: Dir,
    pub dress: Dress,
    pub look: u8,
    pub holding: Option<Id<Detail>>,
    pub pose: Pose,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dress {
    Character,
    Townsfolk,
    Builder,
    Worker(Id<BuildingKind>),
    /// By its id in the art.
    Outfit(String),
    /// Not a person, but drawn as this detail.
    Creature(Id<Detail>),
}

impl<Who> Figure<Who> {
    /// With empty hands, and the first look.
    pub fn new(who: Who, Position { at, facing }: Position, pose: Pose, dress: Dress) -> Self {
        Self { who, at, facing, dress, look: 0, holding: None, pose }
    }

    pub fn map<Other>(self, rename: impl FnOnce(Who) -> Other) -> Figure<Other> {
        let Self { who, at, facing, dress, look, holding, pose } = self;
        Figure { who: rename(who), at, facing, dress, look, holding, pose }
    }
}
