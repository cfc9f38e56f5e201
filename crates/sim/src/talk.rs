//! Townsfolk talk to each other about what is true, and the character overhears.

mod conversation;
mod english;
mod fact;
mod facts;
mod grammar;
mod journal;
mod listening;
mod rumour;
mod speaker;

pub use conversation::{Conversation, Utterance, overhear};
pub(crate) use journal::note;
pub use journal::{Heard, Journal};
pub use listening::is_in_earshot;
pub(crate) use listening::{Lull, eavesdrop, listen, offer};
pub(crate) use rumour::{has_rumour, sell_rumour};
#[cfg(test)]
pub(crate) use {fact::Fact, facts::known_in};
