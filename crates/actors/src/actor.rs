//! The components that guards, townsfolk, prowlers and sidekicks share, and the events that stop a person.

use std::collections::VecDeque;

use bevy_ecs::query::{ReadOnlyQueryData, ReleaseStateQueryData};

use crate::prelude::*;

/// Where somebody stands, and which way they look.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(Spot, Dir)", into = "(Spot, Dir)")]
#[require(Pose)]
pub struct Position {
    pub at: Spot,
    pub facing: Dir,
}

impl Position {
    pub fn face(&mut self, target: Spot) {
        self.facing = self.at.towards(target).unwrap_or(self.facing);
    }

    pub fn step_to(&mut self, spot: Spot) {
        self.face(spot);
        self.at = spot;
    }
}

impl From<(Spot, Dir)> for Position {
    fn from((at, facing): (Spot, Dir)) -> Self {
        Self { at, facing }
    }
}

impl From<Position> for (Spot, Dir) {
    fn from(position: Position) -> Self {
        (position.at, position.facing)
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pose {
    #[default]
    Standing,
    Sitting,
    Crouching,
    Hidden,
    Lying,
    Abed,
}

impl Pose {
    pub fn is_awake(self) -> bool {
        !matches!(self, Self::Abed | Self::Lying)
    }
}

/// The spots that somebody means to walk through, the next first.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path(pub VecDeque<Spot>);

/// Keeps somebody where they are for some steps, turned to a spot. Their own layer decides whether they stop.
#[derive(EntityEvent)]
pub struct Detain {
    pub entity: Entity,
    pub towards: Spot,
    pub steps: u16,
}

/// Lays somebody out for some steps.
#[derive(EntityEvent)]
pub struct KnockOut {
    pub entity: Entity,
    pub steps: u16,
}

/// What a query would give, in no fixed order, for code that has only `&World`.
pub fn each<Q: ReadOnlyQueryData + ReleaseStateQueryData>(world: &World) -> Vec<Q::Item<'_, 'static>> {
    world
        .try_query::<Q>()
        .map_or_else(Vec::new, |mut query| query.iter(world).map(Q::release_state).collect())
}
