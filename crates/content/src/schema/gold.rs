//! What gold is kept in, and what it buys.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoldRules {
    pub families: FamilyRules,
    /// The estate of a town's first rich family, until its compound is built.
    pub richest_house: Estate,
    pub fittings: Fittings,
    pub theft: TheftRules,
    pub tavern: TavernRules,
    pub fence: FenceRules,
    pub shrines: ShrineRules,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FamilyRules {
    /// The share of what a town makes that counts towards its turnover, besides its imports and exports.
    pub home_trade: Share,
    /// Each family's share of the turnover.
    pub profit: Share,
    /// The coin that a family keeps in hand, whatever it is building.
    pub float: u32,
    /// The share of a compound's price that is saved before it is begun.
    pub saved: Share,
}

/// What every place worth robbing is fitted with. Each number is the difficulty of a lock.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fittings {
    pub window: Id<Detail>,
    /// A kit that puts a vault in the richest house, and in a compound whose rooms left it without.
    pub strongbox: Id<Detail>,
    pub door: Within<1, 5>,
    pub postern: Within<1, 5>,
    pub hatch: Within<1, 5>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TheftRules {
    /// The hour at which a robbery comes to light.
    pub found_at: Within<0, 23>,
    /// The share of a loss that the victim saves up again before paying for any more building work.
    pub made_good: Share,
    /// The guards and lamps that each degree of alarm adds.
    pub guards: Within<0, 6>,
    pub lamps: Within<0, 12>,
    /// The quiet days that lower the alarm by one.
    pub calm_days: NonZeroU32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TavernRules {
    pub rumour: NonZeroU16,
    /// What loosens a townsperson's tongue.
    pub tip: NonZeroU16,
    /// The price of a drink for everybody, and the regard that it wins in the tavern's district once a day.
    pub round: (NonZeroU16, u8),
    pub drinks: Vec<Drink>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drink {
    /// To follow "Drink": "a black tea".
    pub name: String,
    pub price: NonZeroU16,
    pub raises: Attribute,
    pub lowers: Option<Attribute>,
    pub hours: Within<1, 48>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FenceRules {
    /// The share of a thing's worth that a fence pays, at the lowest rank of charm and at the highest.
    pub pays: (Share, Share),
    pub tools: Vec<Tool>,
    /// Keeps one guard of a mark at home until the next morning. Each further guard costs as much again.
    pub guard_bribe: NonZeroU16,
    /// Has a servant leave a compound's postern and hatch unlocked.
    pub servant_bribe: NonZeroU16,
    /// Has the watch forget the character's face.
    pub watch_bribe: NonZeroU16,
    /// What a guard who has made an arrest takes to let go of thief and loot, as a multiple of the fine.
    pub arrest_bribe: Within<1, 20>,
    /// The plans of a mark, for each of its guards.
    pub plans: NonZeroU16,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub item: Id<Detail>,
    /// How many are sold together, and the price of them all.
    pub count: NonZeroU16,
    pub price: NonZeroU16,
    /// What it is good for.
    pub note: String,
    #[serde(default)]
    pub gives: Option<(Perk, u8)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShrineRules {
    /// The smallest gift that is offered.
    pub alms: NonZeroU16,
    /// What new walls and a new roof cost a household.
    pub repairs: NonZeroU16,
    /// The gift that wins one point of a district's regard, out of 100.
    pub coin_a_point: NonZeroU16,
    /// The regard from which a district passes on tips, and from which it hides the character.
    pub tips: Within<1, 100>,
    pub shelter: Within<1, 100>,
    /// The regard lost by each theft from a poor home.
    pub betrayal: Within<0, 100>,
}

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    let (rules, rule) = (&content.gold, |field| content.files().rule_origin("gold", field));
    for Tool { item, count, price, .. } in &rules.fence.tools {
        let item = &content.details[*item];
        let worth = u64::from(item.worth) * u64::from(count.get());
        if item.nature != Nature::Item || worth > u64::from(price.get()) {
            let message = format!("\"{}\" must be an item, and be sold for its worth or more", item.id);
            problems.report(&rule("tools"), message);
        }
    }
    if !content.details[rules.fittings.window].serves(Purpose::Window) {
        problems.report(&rule("fittings"), "window must have the use Window");
    }
    let mut placed = content.details[rules.fittings.strongbox].children.iter().filter_map(|rule| rule.one);
    if !placed.any(|detail| content.details[detail].serves(Purpose::Vault)) {
        problems.report(&rule("fittings"), "strongbox must place one detail that has the use Vault");
    }
}
