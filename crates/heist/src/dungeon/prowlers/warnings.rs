//! What the character is told of a prowler, and what its blows do to them.

use burgage_atlas::compass;
use burgage_text::capitalised;

use super::{ProwlerMutItem, Upshot};
use crate::{dungeon::Hazards, prelude::*, sight::Sight};

/// It is heard from this many tiles away, and two more for each rank of hearing.
const EARSHOT: i32 = 3;

impl ProwlerMutItem<'_, '_> {
    /// Tells the character of it when it comes within earshot, and what to make of it when they first see one.
    pub(super) fn betray_itself(&mut self, sight: &Sight, hazards: &mut Hazards, content: &Content) {
        let (kind, here) = (&content.prowlers[self.mind.kind], hazards.character.tile);
        let distance = self.position.at.tile.distance(here) as i32;
        let earshot = EARSHOT + 2 * i32::from(hazards.character.persona.rank(Attribute::Hearing));
        let was_heard = self.mind.is_heard;
        // Once heard it stays so until it is well away, so that the notice is not repeated.
        self.mind.is_heard = distance <= earshot + if was_heard { EARSHOT } else { 0 };
        if !sight.sees(self.position.at) {
            if self.mind.is_heard && !was_heard {
                let way = compass(here, self.position.at.tile);
                hazards.notices.tell(format!("{} to the {way}.", kind.sound));
            }
        } else if hazards.dangers.met.insert(self.mind.kind) {
            let name = capitalised(&counted(1, &content.details[kind.detail].name));
            hazards.notices.tell(format!("{name}. {}", kind.advice));
        }
    }

    pub(super) fn report(&self, upshot: Upshot, hazards: &mut Hazards, content: &Content) {
        let kind = &content.prowlers[self.mind.kind];
        let (name, notices) = (&content.details[kind.detail].name, &mut hazards.notices);
        match upshot {
            Upshot::Noticed => notices.tell(&kind.notices),
            Upshot::Stirred | Upshot::GaveUp if !self.mind.is_heard => {}
            Upshot::Stirred => notices.tell(format!("The {name} has sensed something.")),
            Upshot::GaveUp => notices.tell(format!("The {name} gives up the hunt.")),
            Upshot::Struck => {
                notices.tell(&kind.strikes);
                hazards.hurt(kind.wounds);
            }
            Upshot::Trapped(trap) => {
                notices.tell(format!("The {name} blunders into the {}.", content.details[trap.detail].name));
                hazards.use_up(self.position.at);
            }
        }
    }
}
