//! What a townsperson says to the character, in their own voice.

use burgage_content::schema::Line;

use super::{
    fact::Fact,
    grammar::{Dice, Mouth},
    journal::Journal,
    speaker::Voice,
};
use crate::{people::PersonId, prelude::*};

/// How somebody regards the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attitude {
    Wronged,
    Wary,
    Civil,
    Friendly,
}

impl Attitude {
    fn mark(self) -> Option<&'static str> {
        [Some("wronged"), Some("wary"), None, Some("friendly")][self as usize]
    }
}

/// Says one of some lines, with `answer` in the slot of that name. If none suits the speaker, the answer stands alone.
pub fn reply(
    world: &mut World,
    speaker: PersonId,
    attitude: Attitude,
    lines: &[Line],
    answer: &str,
) -> String {
    let seed = world.atlas().seed.branch("reply").with(world.clock().seconds()).with(speaker.lot.0.into());
    let (mut dice, fact) = (Dice::new(seed), Fact::new(Subject::TownName, speaker.city, Tile::default()));
    let said = Voice::to_a_stranger(world, speaker, attitude.mark(), answer, seed).and_then(|voice| {
        let mouth = Mouth {
            content: world.content(),
            fact: &fact,
            voice: &voice,
            wear: &world.resource::<Journal>().wear,
        };
        Some(mouth.say(mouth.choose(lines, &mut dice)?, &mut dice))
    });
    world.resource_mut::<Journal>().wear.add(dice.said);
    said.unwrap_or_else(|| answer.to_owned())
}
