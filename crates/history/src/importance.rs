//! How much an event matters, and so how long it is kept.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Importance {
    Trifling,
    Minor,
    Notable,
    /// From here up an event is never forgotten, and neither are its causes.
    Great,
    Momentous,
}

impl Importance {
    /// How many times longer it is kept than a trifle. `None` is for ever.
    pub(crate) fn retention(self) -> Option<u32> {
        [Some(1), Some(3), Some(14), None, None][self as usize]
    }
}
