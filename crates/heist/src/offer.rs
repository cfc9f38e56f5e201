//! Something that the character can do right where they stand.

use crate::{
    action::{CharacterAction, Deal, Delving, Handling, Scheme, Spending, Thieving},
    prelude::*,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: OfferId,
    /// A few words, such as "Pick the lock".
    pub label: String,
    /// What it costs or risks. It may be empty.
    pub note: String,
    /// What it is done to.
    pub at: Spot,
    pub action: CharacterAction,
}

impl Offer {
    pub(crate) fn new(
        label: impl Into<String>,
        note: impl Into<String>,
        at: Spot,
        action: CharacterAction,
    ) -> Self {
        Self { id: OfferId::of(&action), label: label.into(), note: note.into(), at, action }
    }

    /// `None` for what is done on the spur of the moment.
    pub fn counter(&self) -> Option<Counter> {
        use {CharacterAction as Act, Spending::*};
        Some(match self.action {
            Act::Spend(Buy(_) | SellLoot | BribeWatch | Plans(_)) => Counter::Fence,
            Act::Spend(Drink(_) | StandRound | Rumour) | Act::Deal(Deal::Sleep) => Counter::Tavern,
            Act::Scheme(Scheme::Undertake(_)) => Counter::Work,
            Act::Scheme(Scheme::Hire(_)) => Counter::Hiring,
            Act::Spend(BribeGuard(_) | BribeServant(_)) => Counter::Gate,
            Act::Spend(Give(..)) => Counter::Shrine,
            Act::Deal(Deal::Sponsor(..)) => Counter::Site,
            Act::Deal(Deal::Improve(_) | Deal::Stash(_) | Deal::Draw(_) | Deal::LieLow) => Counter::Hideout,
            Act::Spend(BribeCaptor)
            | Act::Thieve(Thieving::PayFine | Thieving::Submit | Thieving::BreakOut) => Counter::Arrest,
            _ => return None,
        })
    }
}

/// Offers that are weighed against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counter {
    Arrest,
    Fence,
    Tavern,
    Work,
    Hiring,
    Gate,
    Shrine,
    Site,
    Hideout,
}

/// What kind of offer it is, whatever its label says. Scripts accept offers by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OfferId(&'static str);

impl OfferId {
    pub fn as_str(self) -> &'static str {
        self.0
    }

    fn of(action: &CharacterAction) -> Self {
        use CharacterAction as Act;
        Self(match action {
            Act::Climb(_) => "take_stairs",
            Act::Listen => "listen",
            Act::Ask(..) => "talk",
            Act::Deal(Deal::Improve(_)) => "improve_hideout",
            Act::Deal(Deal::Stash(_)) => "stash_coin",
            Act::Deal(Deal::Draw(_)) => "draw_coin",
            Act::Deal(Deal::LieLow) => "lie_low",
            Act::Scheme(Scheme::Undertake(_)) => "take_commission",
            Act::Spend(Spending::FillBag) => "fill_bag",
            Act::Spend(Spending::Plans(_)) => "buy_plans",
            Act::Thieve(Thieving::BreakOut) => "break_out",
            Act::Thieve(Thieving::CutBell) => "cut_bell",
            Act::Thieve(Thieving::DropBag) => "drop_bag",
            Act::Thieve(Thieving::Bait) => "throw_bait",
            Act::Travel(_) => "go_to_town",
            Act::Handle(Handling::Open(_)) => "open_door",
            Act::Handle(Handling::Close(_)) => "close_door",
            Act::Handle(Handling::Unlock(_)) => "turn_key",
            Act::Deal(Deal::Ride(_)) => "take_ride",
            Act::Deal(Deal::Sleep) => "take_bed",
            Act::Deal(Deal::Sponsor(..)) => "sponsor_work",
            Act::Scheme(Scheme::Hire(_)) => "hire",
            Act::Scheme(Scheme::TakePrize) => "take_prize",
            Act::Scheme(Scheme::ClimbRope) => "climb_rope",
            Act::Delve(Delving::Journey(_)) => "go_to_dungeon",
            Act::Delve(Delving::Disarm(_)) => "disarm_trap",
            Act::Delve(Delving::Reset(_)) => "reset_trap",
            Act::Spend(Spending::EmptyVault) => "empty_vault",
            Act::Spend(Spending::Drink(_)) => "drink",
            Act::Spend(Spending::StandRound) => "stand_round",
            Act::Spend(Spending::Rumour) => "buy_rumour",
            Act::Spend(Spending::Buy(_)) => "buy_tool",
            Act::Spend(Spending::SellLoot) => "sell_loot",
            Act::Spend(Spending::BribeGuard(_)) => "bribe_guard",
            Act::Spend(Spending::BribeServant(_)) => "bribe_servant",
            Act::Spend(Spending::BribeWatch) => "bribe_watch",
            Act::Spend(Spending::BribeCaptor) => "bribe_captor",
            Act::Spend(Spending::Give(..)) => "leave_gift",
            Act::Thieve(Thieving::Hide(_)) => "hide",
            Act::Thieve(Thieving::Pick(_)) => "pick_lock",
            Act::Thieve(Thieving::Force(_)) => "force_lock",
            Act::Thieve(Thieving::PickPocket(_)) => "pick_pocket",
            Act::Thieve(Thieving::Clamber(_)) => "clamber",
            Act::Thieve(Thieving::Douse(_)) => "douse",
            Act::Thieve(Thieving::Smoke) => "break_smoke_pot",
            Act::Thieve(Thieving::KnockOut(_)) => "knock_out",
            Act::Thieve(Thieving::WaitForDark) => "wait_for_dark",
            Act::Thieve(Thieving::PayFine) => "pay_fine",
            Act::Thieve(Thieving::Submit) => "go_to_cells",
            _ => "other",
        })
    }
}
