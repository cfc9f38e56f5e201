//! The only things that change a game.

mod governing;
mod refusal;

use bevy_ecs::{component::Mutable, prelude::*};
use burgage_atlas::CityId;
use burgage_content::{
    Id,
    schema::{BuildingKind, Good},
};
use burgage_grid::{Dir, Floor, Spot};
use serde::{Deserialize, Serialize};

pub(crate) use self::governing::can_queue;
pub use self::refusal::Refusal;
use crate::{
    Catalog, Cities, Clock, Deal, Handling, Persona, SECONDS_PER_DAY, WorkId, character, life, offer, step,
    things, turn::pass_turn,
};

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
    Scheme(crate::Scheme),
    /// Takes up the first [offer](crate::offers) whose label begins so.
    Accept(String),
    Spend(crate::Spending),
    Thieve(crate::Thieving),
    Delve(crate::Delving),
    /// Overhears the nearest two townsfolk, which takes a step.
    Listen,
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
}

impl Action {
    /// How many goods or coins it moves at most, if it names a number.
    fn amount(&self) -> Option<u64> {
        match *self {
            Self::Deal(Deal::Buy(_, count) | Deal::Sell(_, count) | Deal::SellItem(_, count))
            | Self::Handle(Handling::Put { count, .. }) => Some(count.into()),
            Self::Deal(Deal::Sponsor(_, coin)) | Self::Spend(crate::Spending::Give(_, coin)) => Some(coin),
            _ => None,
        }
    }
}

pub fn act(world: &mut World, action: Action) -> Result<(), Refusal> {
    if action.amount() == Some(0) {
        return Err(Refusal::NoAmount);
    }
    let content = world.resource::<Catalog>().0.clone();
    crate::stealth::permit(world, &action)?;
    match action {
        Action::PassTurn => {
            pass_turn(world);
            step::jump(world);
        }
        Action::PassSeconds(seconds) => step::idle(world, seconds),
        Action::Arrive(city) => character::arrive(world, city, None, &content)?,
        Action::ArriveAs { city, name, persona } => {
            character::arrive(world, city, Some((name, persona)), &content)?
        }
        Action::Step(dir) => character::step(world, dir, &content)?,
        Action::Climb(floor) => character::climb(world, floor)?,
        Action::Handle(handling) => things::handle(world, handling, &content)?,
        Action::Spend(spending) => crate::wealth::spend(world, spending, &content)?,
        Action::Thieve(trick) => crate::stealth::thieve(world, trick, &content)?,
        Action::Delve(delving) => crate::danger::delve(world, delving, &content)?,
        Action::Listen => crate::talk::listen(world)?,
        Action::Scheme(scheme) => crate::story::scheme(world, scheme, &content)?,
        Action::Wait => {
            character::position(world)?;
            step::spend(world, 1);
        }
        Action::WalkTo(spot) => character::walk(world, spot)?,
        Action::Accept(label) => offer::accept(world, &label)?,
        Action::Deal(deal) => life::deal(world, deal, &content)?,
        Action::Travel(city) => life::travel(world, city)?,
        Action::TakeOver(city) => governing::take_over(world, city)?,
        Action::HandBack(city) => governing::hand_back(world, city)?,
        Action::Queue(city, kind) => governing::queue(world, city, kind, &content)?,
        Action::Unqueue(city, place) => governing::unqueue(world, city, place)?,
        Action::Cancel(city, work) => governing::cancel(world, city, work)?,
        Action::SetTax(city, tax) => governing::set_tax(world, city, tax)?,
        Action::Favour(city, good) => governing::favour(world, city, good)?,
    }
    crate::danger::come_round(world, &content);
    Ok(())
}

pub(crate) fn pass_seconds(world: &mut World, seconds: u32) {
    let mut clock = world.resource_mut::<Clock>();
    let (day, later) = (u64::from(SECONDS_PER_DAY), u64::from(clock.second) + u64::from(seconds));
    clock.second = (later % day) as u32;
    (0..later / day).for_each(|_| pass_turn(world));
}

/// One component of a city that is known to exist.
pub(crate) fn edit<T: Component<Mutability = Mutable>>(world: &mut World, city: CityId) -> Mut<'_, T> {
    world.get_mut(world.resource::<Cities>().of(city)).expect("a city has all of its components")
}
