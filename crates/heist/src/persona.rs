//! Who the character is.

use burgage_atlas::{Atlas, CultureId};
use burgage_content::schema::{Background, Difficulty};
use burgage_language::{Name, Named};

use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Persona {
    pub culture: CultureId,
    pub look: u8,
    pub background: Id<Background>,
    /// In the order of [`Attribute::ALL`], the background's talent included.
    pub ranks: [u8; Attribute::ALL.len()],
    /// What the last drink raises by one, and what it lowers.
    #[serde(default)]
    pub tipple: Option<(Attribute, Option<Attribute>)>,
    #[serde(default)]
    pub difficulty: Difficulty,
}

impl Default for Persona {
    fn default() -> Self {
        Self {
            culture: CultureId(0),
            look: 0,
            background: Id::default(),
            ranks: [Self::USUAL_RANK; 5],
            tipple: None,
            difficulty: Difficulty::default(),
        }
    }
}

impl Persona {
    const USUAL_RANK: u8 = 2;
    pub const HIGHEST_RANK: u8 = 5;
    /// What the ranks may add up to.
    pub(crate) const POINTS: u8 = 14;
    /// In characters.
    pub const LONGEST_NAME: usize = 40;

    /// Someone who would make a fair thief, with every point spent.
    pub fn of(background: Id<Background>, culture: CultureId, content: &Content) -> Self {
        let mut ranks = [Self::USUAL_RANK; 5];
        let talent = content.backgrounds[background].talent;
        for attribute in [talent, talent, Attribute::Deftness, Attribute::Quiet] {
            ranks[attribute as usize] += 1;
        }
        Self { culture, background, ranks, ..Self::default() }
    }

    /// The default for somebody who starts in a city.
    pub(crate) fn native(city: CityId, atlas: &Atlas, content: &Content) -> Self {
        Self::of(Id::default(), atlas.site(city).culture, content)
    }

    /// From 1 to [`HIGHEST_RANK`](Self::HIGHEST_RANK).
    pub fn rank(&self, attribute: Attribute) -> u8 {
        let rank = self.ranks[attribute as usize];
        match self.tipple {
            Some((raised, _)) if raised == attribute => rank.saturating_add(1).min(Self::HIGHEST_RANK),
            Some((_, lowered)) if lowered == Some(attribute) => rank.saturating_sub(1).max(1),
            _ => rank,
        }
    }

    /// Negative when too many are spent.
    pub fn points_left(&self) -> i32 {
        i32::from(Self::POINTS) - self.ranks.iter().map(|&rank| i32::from(rank)).sum::<i32>()
    }

    /// A name in the culture's language: the same for the same roll.
    pub fn roll_name(culture: CultureId, roll: u32, atlas: &Atlas, content: &Content) -> Name {
        let seed: Seed = atlas.seed.branch("character").with(roll.into());
        atlas.cultures[culture.index()].language.name(content, Named::Person, &[], seed)
    }

    pub(crate) fn is_possible(&self, atlas: &Atlas) -> bool {
        self.culture.index() < atlas.cultures.len()
            && self.points_left() >= 0
            && self.ranks.iter().all(|rank| (1..=Self::HIGHEST_RANK).contains(rank))
    }
}
