//! What the character can do right where they stand.

use bevy_ecs::prelude::*;
use burgage_content::typed;
use burgage_grid::Spot;

use crate::{Action, Refusal, character::position};

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// A few words, such as "Pick the lock".
    pub label: String,
    /// What it costs or risks. It may be empty.
    pub note: String,
    /// What it is done to.
    pub at: Spot,
    pub action: Action,
}

impl Offer {
    pub(crate) fn new(label: impl Into<String>, note: impl Into<String>, at: Spot, action: Action) -> Self {
        Self { label: label.into(), note: note.into(), at, action }
    }
}

/// Each adds what it can offer to somebody at a spot. The likeliest to be wanted come first.
const SOURCES: &[fn(&mut World, Spot, &mut Vec<Offer>)] = &[
    // The prize, ropes and sidekicks for hire.
    crate::story::offer,
    // Doors and stairs.
    crate::things::offer,
    // Traps, and the way home from a dungeon.
    crate::danger::offer,
    crate::life::offer,
    // Vaults, bribes, shrines, taverns and the fence.
    crate::wealth::offer,
    // Locks, pockets, windows, hiding places and lamps.
    crate::stealth::offer,
    crate::talk::offer,
];

/// It changes nothing but what is cached.
pub fn offers(world: &mut World) -> Vec<Offer> {
    let mut offers = Vec::new();
    if let Ok(here) = position(world) {
        crate::stealth::offer_terms(world, here, &mut offers);
        SOURCES.iter().for_each(|source| source(world, here, &mut offers));
        offers.retain(|offer| crate::stealth::permit(world, &offer.action).is_ok());
    }
    offers
}

pub(crate) fn accept(world: &mut World, label: &str) -> Result<(), Refusal> {
    let start = typed::folded(label);
    let offer = offers(world).into_iter().find(|offer| typed::folded(&offer.label).starts_with(&start));
    crate::act(world, offer.ok_or_else(|| Refusal::NotOffered(label.to_owned()))?.action)
}
