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
