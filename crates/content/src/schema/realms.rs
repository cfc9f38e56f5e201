//! The traits of people who matter, and the rates of realms and their wars.

use super::*;

/// One side of somebody's character.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub id: String,
    /// An adjective in lower case.
    pub name: String,
    /// What it makes somebody do.
    pub description: String,
    /// What a ruler is called after a reign that bore it out, as in "the Bold".
    pub epithet: String,
    /// How a steward with it governs.
    pub temperament: Id<Temperament>,
    pub leans: Vec<(Leaning, Within<-3, 3>)>,
}

/// What a trait makes more or less likely. Nobody has two traits that lean opposite ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Leaning {
    /// Quarrels, wars, feuds, and leading an army in person.
    War,
    /// Taxes and tolls.
    Greed,
    /// Conversions, pilgrimages, and quarrels over faith.
    Piety,
    /// Loyal towns, alms, and sparing the beaten.
    Mercy,
    /// Forts and roads.
    Building,
    /// Battles, sieges, and a master builder's pace.
    Skill,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RealmRules {
    /// The percent of what its towns make that a ruler with no leaning takes.
    pub tax: Within<0, 20>,
    /// The percent of a foreign load's worth that a toll takes.
    pub toll: Within<0, 50>,
    /// The chance in a year that a quarrel between equals comes to war: with few wars, some and many.
    pub war: (Share, Share, Share),
    pub truce_years: Within<0, 200>,
    /// The share of its people that a realm calls up.
    pub levy: Share,
    /// A soldier's coin a day.
    pub pay: Within<0, 1000>,
    /// What soldiers eat.
    pub rations: Id<Need>,
    /// How many times as long as a cart an army takes.
    pub march: Within<1, 20>,
    /// The share of a town's people who defend it.
    pub militia: Share,
    /// How many times as much each of them counts behind a wall.
    pub wall: Amount,
    /// What multiplies that again. A realm builds the first.
    pub forts: Vec<(Id<BuildingKind>, Amount)>,
    /// The shares of a sacked town's people who die and who flee, and of its buildings that burn.
    pub sack: (Share, Share, Share),
    /// What new faiths are called.
    pub faiths: Vec<String>,
    pub ships: Vec<String>,
}

pub(crate) fn check_realms(content: &Content, problems: &mut Problems) {
    let lists = [("faiths", &content.realms.faiths), ("ships", &content.realms.ships)];
    for (field, _) in lists.into_iter().filter(|(_, names)| names.is_empty()) {
        problems.report(&content.files().rule_origin("realms", field), "at least one name is needed");
    }
}
