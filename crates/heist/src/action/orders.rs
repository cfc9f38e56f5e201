//! A sidekick's orders, and the signals that set them off.

use crate::prelude::*;

/// A sidekick goes to the post, waits there for the cue, does the duty, and goes on to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub post: Spot,
    pub cue: Cue,
    pub duty: Duty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    /// What only this sidekick can do.
    Knack,
    /// Makes a noise that guards come to look into.
    Clatter,
    MoveOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    AtOnce,
    Owl,
    Cat,
    /// The character has the prize.
    Prize,
    /// A guard is chasing or searching.
    Alarm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Owl,
    Cat,
    /// Calls the whole plan off.
    Scatter,
}

impl Duty {
    pub const ALL: [Self; 3] = [Self::Knack, Self::Clatter, Self::MoveOn];
}

impl Cue {
    pub const ALL: [Self; 5] = [Self::AtOnce, Self::Owl, Self::Cat, Self::Prize, Self::Alarm];

    pub fn label(self) -> &'static str {
        ["at once", "on the owl", "on the cat", "when you have the prize", "on an alarm"][self as usize]
    }
}
