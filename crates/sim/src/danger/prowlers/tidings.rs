//! What the character is told of a prowler, and what its blows do to them.

use bevy_ecs::prelude::*;
use burgage_atlas::compass;
use burgage_content::{Content, schema::Attribute};
use burgage_grid::Coord;

use super::{Prowling, Upshot};
use crate::{
    Character, Sight,
    danger::{Dangers, Delve, traps, wounds},
    step::tell,
    words::{capitalised, counted},
};

/// It is heard from this many tiles away, and two more for each rank of hearing.
const EARSHOT: i32 = 3;

impl Prowling {
    /// Tells the character of it when it comes within earshot, and what to make of it when they first see one.
    pub(super) fn betray_itself(&mut self, world: &mut World, delve: &Delve, content: &Content) {
        let (kind, distance) = (&content.prowlers[self.kind], self.at.tile.distance(delve.at.tile) as i32);
        let earshot = EARSHOT + 2 * i32::from(world.resource::<Character>().persona.rank(Attribute::Hearing));
        let was_heard = self.is_heard;
        // It has to go well away before it is news again.
        self.is_heard = distance <= earshot + if was_heard { EARSHOT } else { 0 };
        if !world.resource::<Sight>().sees(self.at) {
            if self.is_heard && !was_heard {
                tell(world, format!("{} to the {}.", kind.sound, compass(delve.at.tile, self.at.tile)));
            }
        } else if world.resource_mut::<Dangers>().met.insert(self.kind) {
            tell(
                world,
                format!("{}. {}", capitalised(&counted(1, &content.details[kind.detail].name)), kind.advice),
            );
        }
    }

    pub(super) fn report(&self, world: &mut World, upshot: Upshot, content: &Content) {
        let kind = &content.prowlers[self.kind];
        let name = &content.details[kind.detail].name;
        match upshot {
            Upshot::Noticed => {
                // Nobody wants to be caught for having forgotten to stand up.
                crate::stealth::stand_up(world);
                tell(world, kind.notices.clone());
            }
            Upshot::Stirred if self.is_heard => tell(world, format!("The {name} has sensed something.")),
            Upshot::GaveUp if self.is_heard => tell(world, format!("The {name} gives up the hunt.")),
            Upshot::Stirred | Upshot::GaveUp => {}
            Upshot::Struck => {
                tell(world, kind.strikes.clone());
                wounds::hurt(world, kind.wounds, content);
            }
            Upshot::Trapped(trap) => {
                traps::use_up(world, self.at);
                tell(world, format!("The {name} blunders into the {}.", content.details[trap.detail].name));
            }
        }
    }
}
