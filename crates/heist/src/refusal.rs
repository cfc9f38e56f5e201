//! Every reason for which an action can be refused, in the words that the player reads.

use crate::{persona::Persona, prelude::*};

/// Why an action did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is no city number {}.", .0.0)]
    NoSuchCity(CityId),
    #[error("There is no dungeon number {}.", .0.0)]
    NoSuchDungeon(DungeonId),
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
    #[error("That is too far to walk in one go. Go part of the way, or select a city to travel to.")]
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
    #[error("The amount must be 1 or more.")]
    NoAmount,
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
    #[error("It is barred from the other side.")]
    Barred,
    #[error("You cannot do that while you are trespassing.")]
    Trespassing,
    #[error("A guard has hold of you: pay, or go to the cells.")]
    Arrested,
    #[error("Nobody has arrested you.")]
    NotArrested,
    #[error("Nobody is talking within earshot.")]
    NobodyTalking,
    #[error(transparent)]
    Hitch(#[from] Hitch),
    #[error("You are already there.")]
    AlreadyThere,
    #[error("No road or sea lane leads there.")]
    NoWay,
    #[error("There is no such order or work.")]
    NoSuchWork,
    #[error("That is not on offer here.")]
    NotOnOffer,
    #[error("There is nobody there to talk to.")]
    NobodyThere,
    #[error("The blow would only ring on his helmet. It needs a cosh.")]
    NeedsCosh,
    #[error(
        "No carter takes somebody who is wanted for less than {0} coin. Pay it, or leave the town on foot first."
    )]
    NoCarter(u64),
    #[error("That needs more renown, or you have chosen another skill of its rank.")]
    CannotLearn,
    #[error("Finish the job in hand first.")]
    MidJob,
}

/// Why a scheme came to nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hitch {
    #[error("You can have {0} sidekicks at a time. Part with one in the journal first.")]
    CrewFull(u8),
    #[error("{0} is not with you.")]
    NotInCrew(String),
    #[error("{0} is in the cells.")]
    Jailed(String),
    #[error("{0} is not in the cells.")]
    AtLiberty(String),
    #[error("Nobody is with you to hear it.")]
    NoCrew,
    #[error("Nobody leaves in the middle of a job. Share out the take first.")]
    Unpaid,
    #[error("Nobody can remember more than {0} orders.")]
    TooManyOrders(u8),
    #[error("You have not seen that place.")]
    Unscouted,
    #[error("Your crew takes no orders below ground, but keeps close and helps.")]
    Underground,
    #[error("{0} can find no way there.")]
    NoWay(String),
}
