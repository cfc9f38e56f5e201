//! The only things that change a game.

use bevy_ecs::{component::Mutable, prelude::*};
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Good, Rank},
};
use burgage_grid::{Dir, Floor, Spot};
use serde::{Deserialize, Serialize};

use crate::{
    Catalog, Cities, Clock, Deal, Handling, MAX_TAX, Persona, SECONDS_PER_DAY, WorkId, character,
    city::{CityView, Coffers, Fabric, Works},
    life, offer, step,
    steward::Steward,
    things,
    turn::pass_turn,
    view::city_view,
    words::counted,
};

const MOST_ORDERS: usize = 24;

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

/// Why an action did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is no city number {}.", .0.0)]
    NoSuchCity(CityId),
    #[error("There is no dungeon number {}.", .0.0)]
    NoSuchDungeon(burgage_atlas::DungeonId),
    #[error("You have no character in this world.")]
    NoCharacter,
    #[error("You already have a character in this world.")]
    HasCharacter,
    #[error("The way is blocked: {0}.")]
    Blocked(String),
    #[error("A name needs 1 to {} letters.", Persona::LONGEST_NAME)]
    BadName,
    #[error("Attributes run from 1 to {}, and add up to {} at most.", Persona::HIGHEST_RANK, Persona::POINTS)]
    BadPersona,
    #[error("No stairs lead there.")]
    NoStairs,
    #[error("It is locked.")]
    Locked,
    #[error("That is out of reach.")]
    OutOfReach,
    #[error("There is no such thing there.")]
    NothingThere,
    #[error("Nothing can be put there.")]
    NoRoomThere,
    #[error("You are not carrying that.")]
    NotCarried,
    #[error("You can carry no more.")]
    Overloaded,
    #[error("That is too far to walk in one go. To travel, select a city.")]
    TooFar,
    #[error("No way leads there on foot.")]
    NoFootway,
    #[error("Get back to the street first.")]
    NotOnTheGround,
    #[error("You cannot \"{0}\" here.")]
    NotOffered(String),
    #[error("That costs {0} coin, which you do not have.")]
    CannotAfford(u64),
    #[error("There is no market here. Go to the middle of a town.")]
    NoMarket,
    #[error("There is none to be had.")]
    SoldOut,
    #[error("Nobody here will pay for that.")]
    NoBuyer,
    #[error("No stallholder will touch what is stolen. Find a fence.")]
    Stolen,
    #[error("You are not in an inn.")]
    NoInn,
    #[error("That would not hire a day's work.")]
    NobodyToHire,
    #[error("That lock is too hard to pick without lockpicks.")]
    NeedsLockpicks,
    #[error("That lock will not give without a crowbar.")]
    TooStrong,
    #[error("There is nothing to climb there, or nowhere to land.")]
    NoClimb,
    #[error("There is nothing to peek through or round.")]
    NothingToPeekAt,
    #[error("You must come at them from behind.")]
    NotBehind,
    #[error("It is dark already.")]
    AlreadyDark,
    #[error("Not while the guards are after you.")]
    Hunted,
    #[error("Not in the open, on guarded ground.")]
    Trespassing,
    #[error("A guard has hold of you: pay, or go to the cells.")]
    Arrested,
    #[error("Nobody has arrested you.")]
    NotArrested,
    #[error("Nobody is talking within earshot.")]
    NobodyTalking,
    #[error(transparent)]
    Hitch(#[from] crate::Hitch),
    #[error("You are already there.")]
    AlreadyThere,
    #[error("No road or sea lane leads there.")]
    NoWay,
    #[error("Nobody lives there.")]
    Deserted,
    #[error("The steward is in charge: take the city over first.")]
    NotTakenOver,
    #[error("The tax can be from 0% to {MAX_TAX}%.")]
    TaxTooHigh,
    #[error("There is no such order or work.")]
    NoSuchWork,
    #[error("The queue holds {MOST_ORDERS} orders at most.")]
    QueueFull,
    #[error("That needs the rank of {}.", .0.name().to_lowercase())]
    RankTooLow(Rank),
    #[error("A town has {0} at most.")]
    AtLimit(String),
    #[error("There is no {0} within reach.")]
    NoResource(String),
    #[error("No free lot will take it.")]
    NoRoom,
    #[error("Only a rich family builds that.")]
    NotPublic,
    #[error("That is not on offer here.")]
    NotOnOffer,
}

pub fn act(world: &mut World, action: Action) -> Result<(), Refusal> {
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
        Action::TakeOver(city) => {
            inhabited(world, city)?;
            edit::<Steward>(world, city).taken_over = true;
        }
        Action::HandBack(city) => {
            let mut steward = governed::<Steward>(world, city)?;
            steward.taken_over = false;
            steward.orders.clear();
        }
        Action::Queue(city, kind) => {
            governed::<Steward>(world, city)?;
            can_queue(&city_view(world, city).ok_or(Refusal::NoSuchCity(city))?, kind, &content)?;
            governed::<Steward>(world, city)?.orders.push(kind);
        }
        Action::Unqueue(city, place) => {
            let orders = &mut governed::<Steward>(world, city)?.orders;
            orders.get(place).ok_or(Refusal::NoSuchWork)?;
            orders.remove(place);
        }
        Action::Cancel(city, work) => cancel(world, city, work)?,
        Action::SetTax(_, tax) if tax > MAX_TAX => return Err(Refusal::TaxTooHigh),
        Action::SetTax(city, tax) => governed::<Coffers>(world, city)?.tax = tax,
        Action::Favour(city, good) => governed::<Steward>(world, city)?.favoured = good,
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

fn inhabited(world: &World, city: CityId) -> Result<CityView<'_>, Refusal> {
    let view = city_view(world, city).ok_or(Refusal::NoSuchCity(city))?;
    if view.city.rank == Rank::Ruin { Err(Refusal::Deserted) } else { Ok(view) }
}

/// One component of a city that is known to exist.
pub(crate) fn edit<T: Component<Mutability = Mutable>>(world: &mut World, city: CityId) -> Mut<'_, T> {
    world.get_mut(world.resource::<Cities>().of(city)).expect("a city has all of its components")
}

/// One component of a city that the watcher has taken over.
fn governed<T: Component<Mutability = Mutable>>(
    world: &mut World,
    city: CityId,
) -> Result<Mut<'_, T>, Refusal> {
    if inhabited(world, city)?.steward.taken_over {
        Ok(edit(world, city))
    } else {
        Err(Refusal::NotTakenOver)
    }
}

fn cancel(world: &mut World, city: CityId, work: WorkId) -> Result<(), Refusal> {
    governed::<Works>(world, city)?;
    let (turn, entity) = (world.resource::<Clock>().turn, world.resource::<Cities>().of(city));
    let mut query = world.query::<(&mut Works, &mut Fabric)>();
    let (mut works, mut fabric) = query.get_mut(world, entity).expect("a city has all of its components");
    works.cancel(work, &mut fabric, turn).then_some(()).ok_or(Refusal::NoSuchWork)
}

pub(crate) fn can_queue(view: &CityView, id: Id<BuildingKind>, content: &Content) -> Result<(), Refusal> {
    let kind = &content.buildings[id];
    let rising = view.works.sites.iter().filter_map(|work| work.project.kind());
    let coming =
        rising.chain(view.steward.orders.iter().copied()).filter(|&other| other == id).count() as u32;
    if kind.estate.is_some() {
        Err(Refusal::NotPublic)
    } else if kind.rank > view.city.rank {
        Err(Refusal::RankTooLow(kind.rank))
    } else if let Some(limit) =
        kind.limit.filter(|limit| view.census.counts[id] + coming >= limit.get().into())
    {
        Err(Refusal::AtLimit(counted(limit.get().into(), &kind.name)))
    } else if let Some(land) = kind.land.filter(|&land| view.city.riches[land] == 0) {
        Err(Refusal::NoResource(content.resources[land].name.to_lowercase()))
    } else if !view.fabric.town.has_room_for(content, id) {
        Err(Refusal::NoRoom)
    } else if view.steward.orders.len() >= MOST_ORDERS {
        Err(Refusal::QueueFull)
    } else {
        Ok(())
    }
}
