//! What townsfolk say: topics, the phrases that all topics share, and how far a voice carries.

mod checks;
mod line;
mod subject;

pub(crate) use checks::check;
pub use line::{Clause, Line};
pub use subject::Subject;

use super::*;

/// One way to talk about one kind of fact. The first speaker brings it up, and the second answers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub id: String,
    pub about: Subject,
    /// What must hold of the fact and the first speaker.
    #[serde(default)]
    pub when: Vec<Clause>,
    /// How much people like to talk of it, against other topics.
    pub weight: Within<0, 1000>,
    /// The fact in one sentence, for the journal. The first that can be said is used.
    pub gist: Vec<Line>,
    pub opens: Vec<Line>,
    /// A remark of the second speaker's, and the first's answer to it.
    pub exchanges: Vec<(Line, Line)>,
    /// The second speaker's last word.
    pub closes: Vec<Line>,
}

/// Ways to say one thing, which any line may call for as `<id>`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phrase {
    pub id: String,
    pub ways: Vec<Line>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TalkRules {
    /// The tiles that a voice carries, and how many more for each rank of hearing.
    pub earshot: (Within<0, 20>, Within<0, 4>),
    /// The tiles of earshot that a wall or a shut door takes.
    pub muffling: Within<0, 40>,
    /// The steps between conversations for a character who stands still, and for one who walks.
    pub pause: (Within<1, 1000>, Within<1, 1000>),
    pub greetings: Vec<(Line, Line)>,
    pub partings: Vec<(Line, Line)>,
}
