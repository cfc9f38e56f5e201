//! The only things that change a game, as scripts and the window name them.

use bevy_ecs::prelude::*;
use burgage_atlas::{CityId, Place};
use burgage_content::{
    Id,
    schema::{BuildingKind, Good},
};
use burgage_economy::{CityOrder, Meddling, OrderRefusal, PowerRefusal, RenameRefusal, WorkId, give_order};
use burgage_grid::{Dir, Floor, Spot};
use burgage_heist::{
    CharacterAction, Deal, Delving, Handling, Persona, Question, Refusal, Scheme, Spending, Thieving,
    make_room_for,
};
use burgage_history::PowerGroup;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Runs one day, and keeps the hour.
    PassTurn,
    /// Runs a turn at each midnight that it passes.
    PassSeconds(u32),
    /// Creates the character, at a city's centre.
    Arrive(CityId),
    /// The same, for a character of one's own.
    ArriveAs {
        city: CityId,
        name: String,
        persona: Persona,
    },
    Step(Dir),
    /// Takes the stairs underfoot.
    Climb(Floor),
    /// As many steps and stairs as lead there, or to beside it.
    WalkTo(Spot),
    Handle(Handling),
    Deal(Deal),
    Scheme(Scheme),
    /// Takes up the first [offer](crate::offers) that has this id, or else whose label begins so.
    Accept(String),
    Spend(Spending),
    Thieve(Thieving),
    Delve(Delving),
    /// Overhears the nearest two townsfolk, which takes a step.
    Listen,
    /// Speaks to whoever is at a spot nearby.
    Ask(Spot, Question),
    /// Stands still for one step.
    Wait,
    /// Takes the character to a city by cart or ship, for a [fare](crate::fare), while the days pass.
    Travel(CityId),
    /// Stops the steward from choosing buildings, the tax and the favoured good. The rest below need this.
    TakeOver(CityId),
    HandBack(CityId),
    Queue(CityId, Id<BuildingKind>),
    /// Withdraws an order that has not begun, by its place in the queue.
    Unqueue(CityId, usize),
    /// Stops a work. What went into it is lost.
    Cancel(CityId, WorkId),
    /// In percent.
    SetTax(CityId, u8),
    Favour(CityId, Option<Id<Good>>),
    /// Any order for a city, those above too.
    Order(CityId, CityOrder),
    /// Uses one of the watcher's powers.
    Meddle(Meddling),
    Rename(Place, String),
    /// Renames a person, a house, a realm, a war or a faith.
    Retitle(burgage_history::Page, String),
}

/// Why an action did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    #[error(transparent)]
    Character(#[from] Refusal),
    #[error(transparent)]
    Order(#[from] OrderRefusal),
    #[error(transparent)]
    Power(#[from] PowerRefusal),
    #[error(transparent)]
    Rename(#[from] RenameRefusal),
}

/// Hands an action to the layer that owns it.
pub fn act(world: &mut World, action: Action) -> Result<(), ActionError> {
    let mut order = |city, order| Ok(give_order(world, city, order)?);
    let action = match action {
        Action::TakeOver(city) => return order(city, CityOrder::TakeOver),
        Action::HandBack(city) => return order(city, CityOrder::HandBack),
        Action::Queue(city, kind) => return order(city, CityOrder::Queue(kind)),
        Action::Unqueue(city, place) => return order(city, CityOrder::Unqueue(place)),
        Action::Cancel(city, work) => return order(city, CityOrder::Cancel(work)),
        Action::SetTax(city, tax) => return order(city, CityOrder::SetTax(tax)),
        Action::Favour(city, good) => return order(city, CityOrder::Favour(good)),
        Action::Order(city, order) => {
            return Ok(make_room_for(world, |world| give_order(world, city, order))?);
        }
        Action::Meddle(meddling) => {
            let is_over_realms = meddling.power.entry().group == PowerGroup::Realms;
            let meddle = if is_over_realms { burgage_realms::meddle } else { burgage_economy::meddle };
            return Ok(make_room_for(world, |world| meddle(world, meddling))?);
        }
        Action::Rename(place, name) => return Ok(burgage_economy::rename(world, place, &name)?),
        Action::Retitle(page, name) => return Ok(burgage_realms::retitle(world, page, &name)?),
        Action::PassTurn => CharacterAction::PassTurn,
        Action::PassSeconds(seconds) => CharacterAction::PassSeconds(seconds),
        Action::Arrive(city) => CharacterAction::Arrive(city),
        Action::ArriveAs { city, name, persona } => CharacterAction::ArriveAs { city, name, persona },
        Action::Step(dir) => CharacterAction::Step(dir),
        Action::Climb(floor) => CharacterAction::Climb(floor),
        Action::WalkTo(spot) => CharacterAction::WalkTo(spot),
        Action::Handle(handling) => CharacterAction::Handle(handling),
        Action::Deal(deal) => CharacterAction::Deal(deal),
        Action::Scheme(scheme) => CharacterAction::Scheme(scheme),
        Action::Accept(name) => CharacterAction::Accept(name),
        Action::Spend(spending) => CharacterAction::Spend(spending),
        Action::Thieve(trick) => CharacterAction::Thieve(trick),
        Action::Delve(delving) => CharacterAction::Delve(delving),
        Action::Listen => CharacterAction::Listen,
        Action::Ask(at, question) => CharacterAction::Ask(at, question),
        Action::Wait => CharacterAction::Wait,
        Action::Travel(city) => CharacterAction::Travel(city),
    };
    Ok(burgage_heist::act(world, action)?)
}

impl From<CharacterAction> for Action {
    fn from(action: CharacterAction) -> Self {
        match action {
            CharacterAction::PassTurn => Self::PassTurn,
            CharacterAction::PassSeconds(seconds) => Self::PassSeconds(seconds),
            CharacterAction::Arrive(city) => Self::Arrive(city),
            CharacterAction::ArriveAs { city, name, persona } => Self::ArriveAs { city, name, persona },
            CharacterAction::Step(dir) => Self::Step(dir),
            CharacterAction::Climb(floor) => Self::Climb(floor),
            CharacterAction::WalkTo(spot) => Self::WalkTo(spot),
            CharacterAction::Handle(handling) => Self::Handle(handling),
            CharacterAction::Deal(deal) => Self::Deal(deal),
            CharacterAction::Scheme(scheme) => Self::Scheme(scheme),
            CharacterAction::Accept(name) => Self::Accept(name),
            CharacterAction::Spend(spending) => Self::Spend(spending),
            CharacterAction::Thieve(trick) => Self::Thieve(trick),
            CharacterAction::Delve(delving) => Self::Delve(delving),
            CharacterAction::Listen => Self::Listen,
            CharacterAction::Ask(at, question) => Self::Ask(at, question),
            CharacterAction::Wait => Self::Wait,
            CharacterAction::Travel(city) => Self::Travel(city),
        }
    }
}

/// After one long wait upon another, puts the character's surroundings in place, as their next action would.
pub fn catch_up(world: &mut World) {
    act(world, Action::PassSeconds(0)).expect("time is never refused");
}
