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
    pub replies: Replies,
}

/// What somebody says to the character. What they know is in the slot `answer`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replies {
    pub hello: Vec<Line>,
    pub way: Vec<Line>,
    pub news: Vec<Line>,
    pub prices: Vec<Line>,
    pub person: Vec<Line>,
    pub house: Vec<Line>,
    pub unknown: Vec<Line>,
    /// They know, but will not tell a stranger.
    pub withheld: Vec<Line>,
    pub refuse: Vec<Line>,
    pub thanks: Vec<Line>,
    /// To somebody who has walked into their home.
    pub shoo: Vec<Line>,
}

impl Replies {
    fn all(&self) -> impl Iterator<Item = &Line> {
        let Self { hello, way, news, prices, person, house, unknown, withheld, refuse, thanks, shoo } = self;
        [hello, way, news, prices, person, house, unknown, withheld, refuse, thanks, shoo]
            .into_iter()
            .flatten()
    }
}
