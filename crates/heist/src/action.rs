//! Everything that the player can do with a character, as data.

mod orders;

use burgage_content::schema::{Good, Improvement, Job, Skill};
use burgage_economy::{ShipmentId, WorkId};
use burgage_history::NotableId;

use crate::{persona::Persona, prelude::*};

pub use self::orders::{Assignment, Cue, Duty, Signal};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum CharacterAction {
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
    /// Speaks to whoever is at a spot nearby. It takes no time.
    Ask(Spot, Question),
    /// Stands still for one step.
    Wait,
    /// Takes the character to a city by cart or ship, for a [fare](crate::fare), while the days pass.
    Travel(CityId),
}

impl CharacterAction {
    /// How many goods or coins it moves at most, if it names a number.
    pub(crate) fn amount(&self) -> Option<u64> {
        match *self {
            Self::Deal(Deal::Buy(_, count) | Deal::Sell(_, count) | Deal::SellItem(_, count))
            | Self::Handle(Handling::Put { count, .. }) => Some(count.into()),
            Self::Deal(Deal::Sponsor(_, coin) | Deal::Stash(coin) | Deal::Draw(coin))
            | Self::Spend(Spending::Give(_, coin)) => Some(coin),
            _ => None,
        }
    }
}

/// Each takes a step, and reaches only the character's own tile and those round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    /// By its place among the [`finds`](crate::Store::finds) there. As many as there is room for.
    Take(Spot, usize),
    TakeAll(Spot),
    /// Puts so many of an item, by its place in the pack, on the floor or in the furniture at a spot.
    Put {
        item: usize,
        count: u32,
        at: Spot,
    },
    Open(Spot),
    Close(Spot),
    /// With a key from the pack.
    Unlock(Spot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    /// As many, up to the count, as there are, and as the purse and the pack allow.
    Buy(Id<Good>, u32),
    /// Up to so many of what was honestly come by.
    Sell(Id<Good>, u32),
    /// The same for any item, by its place in the pack.
    SellItem(usize, u32),
    /// Goes with a cart or ship that is near, to where it is bound.
    Ride(ShipmentId),
    /// Takes a bed at the inn that the character is in, until the next dawn or dusk.
    Sleep,
    /// Pays so much coin for hired builders, who bring their own materials.
    Sponsor(WorkId, u64),
    /// These four are made at a market, and are refused unless they are [for sale](crate::for_sale) there.
    BuyCart,
    BuyHouse(BuildingId),
    BuyWorkshop(BuildingId),
    /// Buys a share in a load that has set out.
    Stake(ShipmentId),
    /// The rest are made at a house of the character's.
    Improve(Id<Improvement>),
    /// Up to so much coin, into the strongbox or out of it.
    Stash(u64),
    Draw(u64),
    /// Stays in until the town has stopped looking.
    LieLow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    Greeting,
    News,
    Prices,
    Way(Sought),
    Person(NotableId),
    House(BuildingId),
    /// Not a question, but a coin.
    Tip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sought {
    Inn,
    Fence,
    Market,
    Shrine,
}

/// Each takes a step, and is refused unless it is on offer where the character stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spending {
    /// Bags coin until no more can be carried, or a guard stirs.
    EmptyVault,
    FillBag,
    /// Those of a mark, from the fence.
    Plans(BuildingId),
    /// By its place in the tavern's list.
    Drink(usize),
    StandRound,
    Rumour,
    Buy(Id<Detail>),
    /// Sells a fence everything stolen, but for keys and tools.
    SellLoot,
    BribeGuard(BuildingId),
    BribeServant(BuildingId),
    BribeWatch,
    BribeCaptor,
    /// Leaves so much coin at a household's shrine.
    Give(BuildingId, u64),
}

/// Those that name a spot reach only the tiles round the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thieving {
    /// Moves silently at half speed, or stops doing so. It takes no time.
    Sneak(bool),
    Hide(Spot),
    /// Looks through a keyhole, along the stairs or round a corner, until the next move. It takes no time.
    Peek,
    /// One try at a lock. What it achieves is kept.
    Pick(Spot),
    Force(Spot),
    PickPocket(Spot),
    /// Through a window, or over a wall, to the tile beyond it.
    Clamber(Dir),
    Douse(Spot),
    /// A missile from the pack, or else a pebble.
    Throw(Tile),
    /// Breaks a smoke pot underfoot.
    Smoke,
    KnockOut(Spot),
    WaitForDark,
    PayFine,
    /// Goes to the cells.
    Submit,
    /// Goes to the cells, and wakes there in the night.
    BreakOut,
    CutBell,
    /// Throws a drugged sausage to the nearest beast.
    Bait,
    /// Gives up a bag of stolen coin. It takes no time.
    DropBag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delving {
    /// Goes to a dungeon's entrance by the routes and its trail, while the time passes.
    Journey(DungeonId),
    /// Tries to make a trap safe, and may spring it instead.
    Disarm(Spot),
    /// Sets a trap again, for whatever gives chase.
    Reset(Spot),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    /// From beside them.
    Hire(Id<Sidekick>),
    Dismiss(Id<Sidekick>),
    Bail(Id<Sidekick>),
    /// Replaces one sidekick's part in the plan, which they take up at once. It takes no time.
    Plan(Id<Sidekick>, Vec<Assignment>),
    Signal(Signal),
    /// From beside the open vault.
    TakePrize,
    ClimbRope,
    /// Marks the oldest unread scene as read.
    Read,
    /// Marks the last reckoning as read.
    Reckon,
    /// Takes one of the [commissions](crate::commissions) on offer. The story's job waits.
    Undertake(Id<Job>),
    Abandon,
    Learn(Id<Skill>),
}
