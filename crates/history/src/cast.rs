//! Who and what has been: people who matter, their houses, realms, wars and faiths.
//!
//! These are the facts that outlast them. What they are doing today belongs to the layer that moves them.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Index, IndexMut},
};

use bevy_ecs::resource::Resource;
use burgage_atlas::{Atlas, CityId};
use burgage_content::{Id, schema::Trait};
use serde::{Deserialize, Serialize};

use crate::{DAYS_PER_YEAR, EventId, FaithId, History, HouseId, NotableId, Page, RealmId, WarId};

/// Anybody is remembered for so many years after their death.
const MOURNED: u32 = 40;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    /// Those who have been forgotten leave gaps among the ids.
    #[serde(with = "burgage_grid::pairs")]
    people: BTreeMap<NotableId, Notable>,
    next_person: NotableId,
    /// By id, as are the next three.
    pub houses: Vec<HouseRecord>,
    pub realms: Vec<RealmRecord>,
    pub wars: Vec<WarRecord>,
    pub faiths: Vec<FaithRecord>,
    /// Each turn on which a town changed hands, the oldest first. A ruin is in no realm.
    pub allegiances: Vec<(u32, CityId, Option<RealmId>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sex {
    Female,
    Male,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notable {
    pub given: String,
    pub surname: String,
    pub house: Option<HouseId>,
    pub sex: Sex,
    /// A turn, which is negative before the world's first.
    pub born: i32,
    pub died: Option<u32>,
    pub traits: Vec<Id<Trait>>,
    /// Each list of kin holds only those who are remembered, the earliest first.
    pub parents: Vec<NotableId>,
    pub spouses: Vec<NotableId>,
    pub children: Vec<NotableId>,
    pub terms: Vec<Term>,
    /// What a ruler was called afterwards.
    pub epithet: Option<String>,
}

/// A time in an office.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub office: Office,
    pub from: u32,
    pub to: Option<u32>,
}

/// The highest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Office {
    Ruler(RealmId),
    Captain(RealmId),
    Steward(CityId),
    Head(HouseId),
    Priest(CityId),
    Builder(CityId),
    Outlaw(CityId),
}

/// The turns on which something began and ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lifetime {
    pub from: u32,
    pub to: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HouseRecord {
    pub surname: String,
    /// Where it rose.
    pub town: CityId,
    pub life: Lifetime,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RealmRecord {
    pub life: Lifetime,
    /// Tells it from the others of its day on a map.
    pub colour: u8,
    /// From each of these turns it had a form and a capital, which give its name. There is at least one.
    pub styles: Vec<(u32, Form, CityId)>,
    /// A name from the player, which it keeps whatever its style.
    #[serde(default)]
    pub own_name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    CityState,
    League,
    Duchy,
    Kingdom,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WarRecord {
    pub name: String,
    pub life: Lifetime,
    /// The attackers and the defenders, each with its leader first.
    pub sides: [Vec<RealmId>; 2],
    /// Soldiers: those called up, those who died, and those who came home.
    pub raised: u32,
    pub fallen: u32,
    pub returned: u32,
    /// Townsfolk who died in sacks.
    pub slain: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaithRecord {
    pub name: String,
    pub life: Lifetime,
    /// A people's old faith has no holy town, and no event began it.
    pub origin: Option<(CityId, EventId)>,
}

impl Lifetime {
    pub fn since(from: u32) -> Self {
        Self { from, to: None }
    }
}

impl Notable {
    pub fn name(&self) -> String {
        format!("{} {}", self.given, self.surname)
    }

    /// In years, on a turn or at death.
    pub fn age(&self, turn: u32) -> u32 {
        let days = i64::from(self.died.map_or(turn, |died| died.min(turn))) - i64::from(self.born);
        (days.max(0) / i64::from(DAYS_PER_YEAR)) as u32
    }

    /// The first word for a woman, and the second for a man.
    pub fn gendered<T>(&self, [female, male]: [T; 2]) -> T {
        if self.sex == Sex::Female { female } else { male }
    }

    pub fn offices(&self) -> impl Iterator<Item = Office> {
        self.terms.iter().filter(|term| term.to.is_none()).map(|term| term.office)
    }

    pub fn has_ruled(&self) -> bool {
        self.terms.iter().any(|term| matches!(term.office, Office::Ruler(_)))
    }

    fn kin(&self) -> impl Iterator<Item = NotableId> {
        self.parents.iter().chain(&self.spouses).chain(&self.children).copied()
    }
}

impl Office {
    /// What it is an office of.
    pub fn page(self) -> Page {
        match self {
            Self::Ruler(realm) | Self::Captain(realm) => realm.into(),
            Self::Head(house) => house.into(),
            Self::Steward(town) | Self::Priest(town) | Self::Builder(town) | Self::Outlaw(town) => {
                town.into()
            }
        }
    }
}

impl Form {
    pub fn name(self) -> &'static str {
        ["Free City", "League", "Duchy", "Kingdom"][self as usize]
    }

    /// Its ruler's, for a woman and for a man.
    pub(crate) fn titles(self) -> [&'static str; 2] {
        [["provost"; 2], ["speaker"; 2], ["duchess", "duke"], ["queen", "king"]][self as usize]
    }

    pub fn is_hereditary(self) -> bool {
        matches!(self, Self::Duchy | Self::Kingdom)
    }
}

impl RealmRecord {
    /// Its form and capital on a turn. One that changed on that very turn goes by the new.
    pub fn style(&self, turn: u32) -> (Form, CityId) {
        let (_, form, capital) =
            *self.styles.iter().rfind(|style| style.0 <= turn).unwrap_or(&self.styles[0]);
        (form, capital)
    }
}

impl Cast {
    /// In order of id.
    pub fn people(&self) -> impl Iterator<Item = (NotableId, &Notable)> {
        self.people.iter().map(|(&id, person)| (id, person))
    }

    /// The id that the next person to be added will have.
    pub fn next_person(&self) -> NotableId {
        self.next_person
    }

    pub fn add(&mut self, person: Notable) -> NotableId {
        let id = self.next_person;
        self.next_person.0 += 1;
        person.parents.iter().for_each(|&parent| self[parent].children.push(id));
        self.people.insert(id, person);
        id
    }

    /// Everybody remembered who has held an office, the earliest first.
    pub fn holders(&self, office: Office) -> Vec<(NotableId, Term)> {
        let terms = self.people().flat_map(|(id, person)| person.terms.iter().map(move |&term| (id, term)));
        let mut terms: Vec<_> = terms.filter(|(_, term)| term.office == office).collect();
        terms.sort_by_key(|(_, term)| (term.from, term.to.is_none()));
        terms
    }

    pub fn rulers_on(&self, turn: u32) -> BTreeMap<RealmId, NotableId> {
        let terms = self.people().flat_map(|(id, person)| person.terms.iter().map(move |term| (id, term)));
        let current = terms.filter(|(_, term)| term.from <= turn && term.to.is_none_or(|to| turn < to));
        current
            .filter_map(
                |(id, term)| if let Office::Ruler(realm) = term.office { Some((realm, id)) } else { None },
            )
            .collect()
    }

    /// The realm of each of so many towns on a turn.
    pub fn realms_on(&self, turn: u32, towns: usize) -> Vec<Option<RealmId>> {
        let mut realms = vec![None; towns];
        for &(_, town, realm) in self.allegiances.iter().take_while(|change| change.0 <= turn) {
            realms.get_mut(town.index()).into_iter().for_each(|owner| *owner = realm);
        }
        realms
    }

    /// Whether a page is, or still is, in the book.
    pub fn has(&self, page: Page, atlas: &Atlas) -> bool {
        match page {
            Page::Town(town) | Page::Work(town, _) => town.index() < atlas.sites.len(),
            Page::Person(id) => self.people.contains_key(&id),
            Page::House(id) => id.index() < self.houses.len(),
            Page::Realm(id) => id.index() < self.realms.len(),
            Page::War(id) => id.index() < self.wars.len(),
            Page::Faith(id) => id.index() < self.faiths.len(),
        }
    }

    /// Drops the long dead, but for those whom an event names, rulers, and rulers' parents and spouses.
    pub fn forget(&mut self, history: &History, today: u32) {
        let named = history.events().iter().flat_map(|event| &event.names).filter_map(|page| page.person());
        let mut kept: BTreeSet<_> = named.collect();
        for (id, person) in self.people() {
            if person.has_ruled() {
                kept.extend(person.parents.iter().chain(&person.spouses).chain([&id]));
            } else if person.died.is_none_or(|died| today < died + MOURNED * DAYS_PER_YEAR) {
                kept.insert(id);
            }
        }
        self.people.retain(|id, _| kept.contains(id));
        for person in self.people.values_mut() {
            for kin in [&mut person.parents, &mut person.spouses, &mut person.children] {
                kin.retain(|id| kept.contains(id));
            }
        }
    }

    /// Checks that a loaded cast holds all that it and the history refer to.
    pub fn check(&self, history: &History, atlas: &Atlas) -> Result<(), &'static str> {
        let of_people = self.people.values().flat_map(|person| {
            let offices = person.terms.iter().map(|term| term.office.page());
            offices.chain(person.kin().map(Page::from)).chain(person.house.map(Page::from))
        });
        let towns = (self.houses.iter().map(|house| house.town))
            .chain(self.realms.iter().flat_map(|realm| realm.styles.iter().map(|style| style.2)))
            .chain(self.faiths.iter().filter_map(|faith| Some(faith.origin?.0)))
            .chain(self.allegiances.iter().map(|change| change.1));
        let realms = (self.wars.iter().flat_map(|war| war.sides.iter().flatten().copied()))
            .chain(self.allegiances.iter().filter_map(|change| change.2));
        let named = history.events().iter().flat_map(|event| event.names.iter().copied());
        let mut pages = of_people.chain(towns.map(Page::from)).chain(realms.map(Page::from)).chain(named);
        // Ids rise with birth, so no line of descent can loop.
        let is_in_order = |(id, person): (NotableId, &Notable)| {
            id < self.next_person
                && person.parents.iter().all(|&parent| parent < id)
                && person.children.iter().all(|&child| child > id)
                && person.died.is_none_or(|died| died < u32::MAX / 2)
        };
        let is_sound = pages.all(|page| self.has(page, atlas))
            && self.people().all(is_in_order)
            && self.next_person.0 < u32::MAX / 2
            && self.realms.iter().all(|realm| !realm.styles.is_empty())
            && self.wars.iter().all(|war| {
                war.sides.iter().all(|side| !side.is_empty())
                    && war.raised.max(war.fallen).max(war.returned).max(war.slain) < u32::MAX / 2
            });
        is_sound.then_some(()).ok_or("its history names somebody or something that never was")
    }
}

impl Index<NotableId> for Cast {
    type Output = Notable;

    fn index(&self, id: NotableId) -> &Notable {
        &self.people[&id]
    }
}

impl IndexMut<NotableId> for Cast {
    fn index_mut(&mut self, id: NotableId) -> &mut Notable {
        self.people.get_mut(&id).expect("nobody is forgotten while anything refers to them")
    }
}

macro_rules! indexed {
    ($($list:ident[$id:ty]: $record:ty,)*) => {$(
        impl Index<$id> for Cast {
            type Output = $record;

            fn index(&self, id: $id) -> &$record {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$id> for Cast {
            fn index_mut(&mut self, id: $id) -> &mut $record {
                &mut self.$list[id.index()]
            }
        }
    )*};
}

indexed! {
    houses[HouseId]: HouseRecord,
    realms[RealmId]: RealmRecord,
    wars[WarId]: WarRecord,
    faiths[FaithId]: FaithRecord,
}
