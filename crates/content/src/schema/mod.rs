//! The type and checks of each content file. [`Content`](crate::Content) is the root, which holds them all.
//!
//! The schemas refer to each other freely, so each file takes them, and the imports below, with `use super::*`.

mod ages;
mod career;
pub(crate) mod catalog;
mod character;
mod compound;
mod country;
mod cover;
mod detail;
mod detail_checks;
mod detail_rule;
mod dungeon;
mod economy;
mod economy_checks;
mod economy_rules;
mod gold;
mod landmark;
mod language;
mod people;
mod realms;
mod ruling;
mod stealth;
mod story;
mod story_checks;
mod talk;
mod tile;
mod time;
mod town;
mod within;
mod world;

use std::{
    collections::BTreeMap,
    fmt,
    num::{NonZeroU8, NonZeroU16, NonZeroU32},
};

use serde::{Deserialize, Serialize};

use crate::{
    Colour, Content, Id, IdMap, Origin, Problem, Problems, Share, Span, Table, no_such, values::between,
};

pub use ages::*;
pub use career::*;
pub use character::*;
pub use compound::*;
pub use country::*;
pub use cover::*;
pub use detail::*;
pub use detail_rule::*;
pub use dungeon::*;
pub use economy::*;
pub use economy_rules::*;
pub use gold::*;
pub use landmark::*;
pub use language::*;
pub use people::*;
pub use realms::*;
pub use ruling::*;
pub use stealth::*;
pub use story::*;
pub use talk::*;
pub use tile::*;
pub use time::*;
pub use town::*;
pub use within::*;
pub use world::*;
