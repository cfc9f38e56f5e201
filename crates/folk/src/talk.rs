//! Townsfolk talk to each other about what is true, and the character overhears.

mod conversation;
mod fact;
mod facts;
mod grammar;
mod journal;
mod listening;
mod reply;
mod rumour;
mod speaker;
mod wear;
pub(crate) use self::listening::{Lull, count_lull, eavesdrop, keep_overheard};
pub use self::{
    conversation::{Conversation, Utterance, overhear},
    fact::Fact,
    facts::{FactSources, Locality, known_in},
    journal::{Heard, Journal},
    listening::{listen, talkers},
    reply::{Attitude, reply},
    rumour::{has_rumour, sell_rumour, tell_news},
};
