//! Why people leave a town.

use burgage_content::{Content, Id, schema::Need};
use burgage_text::share_of_people;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grievance {
    Plague,
    RecentPlague,
    SpentMines,
    BarrenLand,
    EmptyBuildings,
    Idleness,
    Crowding,
    Steward,
    LargerNeighbours,
    Tax,
    EmptyTreasury,
    DearFood,
    LostTrade,
    LostPassingTrade,
    LostVillages,
    FewerPilgrims,
    War,
    LostCourt,
    /// Nothing is wrong but its size.
    Outgrown,
    /// This share of the people go without.
    Lack(Id<Need>, f32),
}

impl Grievance {
    /// As in "half of the people go hungry".
    pub fn clause(self, content: &Content) -> String {
        let clause = match self {
            Self::Plague => "plague is raging",
            Self::RecentPlague => "the plague is fresh in memory",
            Self::SpentMines => "the mines are worked out",
            Self::BarrenLand => "the land has turned to dust",
            Self::EmptyBuildings => "much of the town stands empty",
            Self::Idleness => "there is too little work",
            Self::Crowding => "there are too few beds",
            Self::Steward => "the steward is little loved",
            Self::LargerNeighbours => "larger towns nearby draw its people away",
            Self::Tax => "the tax is heavy",
            Self::EmptyTreasury => "the treasury is empty, and nothing is kept in repair",
            Self::DearFood => "food is dear",
            Self::LostTrade => "its trade has fallen off",
            Self::LostPassingTrade => "the carts that used to pass through go another way",
            Self::LostVillages => "its villages have dwindled",
            Self::FewerPilgrims => "fewer pilgrims come",
            Self::War => "war has come too near",
            Self::LostCourt => "its court has dwindled or gone",
            Self::Outgrown => "the town is larger than its land can keep",
            Self::Lack(need, share) => &format!("{} {}", share_of_people(share), content.needs[need].lack()),
        };
        clause.to_owned()
    }
}
