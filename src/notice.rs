//! A short message for the player, which any module may send. `ui` shows it.

use crate::prelude::*;

#[derive(Message, Clone, PartialEq)]
pub(crate) enum Notice {
    /// Disappears after a few seconds.
    Info(String),
    /// Stays until the next notice.
    Busy(String),
    /// Stays until it is dismissed, or the player goes to another screen.
    Error(String),
}
