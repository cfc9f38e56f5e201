//! Everybody who is simulated step by step, as they are to be drawn.

use bevy_ecs::prelude::*;
use burgage_content::{
    Id,
    schema::{BuildingKind, Detail},
};
use burgage_grid::{Dir, Spot};
use serde::{Deserialize, Serialize};

use crate::Character;

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub who: Who,
    pub at: Spot,
    pub facing: Dir,
    pub dress: Dress,
    pub look: u8,
    pub holding: Option<Id<Detail>>,
    pub pose: Pose,
}

/// The same for one figure from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    Character,
    Sidekick(Id<burgage_content::schema::Sidekick>),
    Person(crate::PersonId),
    Fence,
    Guard(crate::GuardId),
    /// By its place among those of its level.
    Prowler(burgage_grid::Floor, u16),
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pose {
    #[default]
    Standing,
    Sitting,
    Crouching,
    Hidden,
    Lying,
    Abed,
}

const SOURCES: &[fn(&World) -> Vec<Figure>] = &[
    // The character is first.
    character,
    crate::danger::figures,
    crate::story::figures,
    crate::folk::figures,
    crate::wealth::figure,
    crate::stealth::guard_figures,
];

pub fn figures(world: &World) -> Vec<Figure> {
    SOURCES.iter().flat_map(|source| source(world)).collect()
}

fn character(world: &World) -> Vec<Figure> {
    let figure = |character: &Character| Figure {
        who: Who::Character,
        at: character.at(),
        facing: character.facing,
        dress: Dress::Character,
        look: character.persona.look,
        holding: None,
        pose: crate::stealth::pose(world),
    };
    world.get_resource().map(figure).into_iter().collect()
}
