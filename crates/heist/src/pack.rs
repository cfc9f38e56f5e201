//! What the character carries.

use burgage_content::schema::Good;

use burgage_history::EventId;
use burgage_text::with_article;

use crate::prelude::*;

/// What its story multiplies the worth of a relic by.
const PROVENANCE: u64 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    pub purse: u64,
    pub items: Vec<Item>,
    /// How many bags of the purse are a vault's coin, which is bulky until it has been got away with.
    #[serde(default)]
    pub bags: u16,
    /// The bulk of a job's prize.
    #[serde(default)]
    pub prize: u8,
}

/// One or more of the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub what: Ware,
    pub count: u32,
    /// The place that it was stolen from.
    pub owner: Option<PlaceId>,
    /// The lock that a key fits.
    pub opens: Option<Spot>,
    /// The event that a relic was hidden after.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relic: Option<EventId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    Thing(Id<Detail>),
    Good(Id<Good>),
}

impl Ware {
    /// As it stands in a sentence.
    pub fn name(self, content: &Content) -> String {
        match self {
            Self::Thing(kind) => content.details[kind].name.clone(),
            Self::Good(good) => content.goods[good].name.to_lowercase(),
        }
    }

    /// The room that one takes in a pack. Coin, keys and lockpicks take none.
    pub(crate) fn bulk(self, content: &Content) -> u32 {
        let tiny = [Purpose::Coin, Purpose::Key, Purpose::Lockpick];
        let is_tiny = tiny.into_iter().any(|purpose| self.serves(purpose, content));
        match self {
            Self::Thing(_) => u32::from(!is_tiny),
            Self::Good(good) => content.goods[good].bulk.get().into(),
        }
    }

    /// The usual price of one.
    pub fn worth(self, content: &Content) -> u64 {
        match self {
            Self::Thing(_) if self.serves(Purpose::Coin, content) => 1,
            Self::Thing(kind) => content.details[kind].worth.into(),
            Self::Good(good) => content.goods[good].price.get().into(),
        }
    }

    /// Whether a fence sells it.
    pub(crate) fn is_tool(self, content: &Content) -> bool {
        content.gold.fence.tools.iter().any(|tool| Self::Thing(tool.item) == self)
    }

    pub fn serves(self, purpose: Purpose, content: &Content) -> bool {
        matches!(self, Self::Thing(kind) if content.details[kind].serves(purpose))
    }
}

impl Item {
    pub(crate) fn new(what: Ware, count: u32) -> Self {
        Self { what, count, owner: None, opens: None, relic: None }
    }

    /// "a spatula", "12 coin" or "3 grain".
    pub fn label(&self, content: &Content) -> String {
        let name = self.what.name(content);
        match self.what {
            _ if self.what.serves(Purpose::Coin, content) => format!("{} coin", self.count),
            Ware::Thing(_) => match name.split_once(" of ") {
                Some(_) if self.count == 1 => with_article(&name),
                Some((holder, held)) => format!("{} of {held}", counted(self.count, holder)),
                None if self.count == 1 && burgage_text::is_plural(&name) => name,
                None => counted(self.count, &name),
            },
            Ware::Good(_) => format!("{} {name}", self.count),
        }
    }

    pub fn worth(&self, content: &Content) -> u64 {
        self.what.worth(content) * u64::from(self.count) * if self.relic.is_some() { PROVENANCE } else { 1 }
    }

    /// Adds it to a list, or to the count of a like item that is already in it.
    pub(crate) fn stack_on(self, items: &mut Vec<Self>) {
        match items.iter_mut().find(|other| Self { count: self.count, ..**other } == self) {
            Some(other) => other.count = other.count.saturating_add(self.count),
            None if self.count > 0 => items.push(self),
            None => {}
        }
    }

    /// Takes up to so many from one place in a list.
    pub(crate) fn split_from(items: &mut Vec<Self>, index: usize, most: u32) -> Option<Self> {
        let item = items.get_mut(index)?;
        let taken = Self { count: most.min(item.count), ..*item };
        item.count -= taken.count;
        items.retain(|item| item.count > 0);
        Some(taken)
    }
}

impl Pack {
    /// That of the items which are chosen.
    pub(crate) fn bulk(&self, content: &Content, is_chosen: impl Fn(Ware) -> bool) -> u32 {
        let chosen = self.items.iter().filter(|item| is_chosen(item.what));
        chosen.map(|item| item.what.bulk(content).saturating_mul(item.count)).fold(0, u32::saturating_add)
    }

    /// The bulk of the bags and the prize.
    pub(crate) fn swag(&self, content: &Content) -> u32 {
        u32::from(self.bags) * content.stealth.load.bag.0.get() as u32 + u32::from(self.prize)
    }

    pub fn count(&self, what: Ware) -> u32 {
        self.items.iter().filter(|item| item.what == what).map(|item| item.count).fold(0, u32::saturating_add)
    }

    /// Coin goes into the purse. It does not ask whether there is room.
    pub(crate) fn add(&mut self, item: Item, content: &Content) {
        if item.what.serves(Purpose::Coin, content) {
            self.purse += u64::from(item.count);
        } else {
            item.stack_on(&mut self.items);
        }
    }

    pub(crate) fn remove(&mut self, index: usize, most: u32) -> Option<Item> {
        Item::split_from(&mut self.items, index, most)
    }
}
