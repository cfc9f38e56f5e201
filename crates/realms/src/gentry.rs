//! The people who matter and are alive today, with their houses and their posts.

pub(crate) mod deaths;
pub(crate) mod homes;
pub(crate) mod houses;
pub(crate) mod kin;
pub(crate) mod posts;

use std::ops::Range;

use burgage_content::schema::Trait;
use burgage_history::{Notable, Sex};
use burgage_language::Named;
use burgage_layout::BuildingId;

use crate::{
    character::{COMING_OF_AGE, draw_traits},
    prelude::*,
};

/// How often a name is drawn again because it is taken.
const RENAMINGS: u64 = 12;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gentry {
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) lives: BTreeMap<NotableId, Life>,
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) houses: BTreeMap<HouseId, House>,
    /// By [`CityId`].
    pub(crate) posts: Vec<Posts>,
    /// Today's, each with the event that tells of it. Their places are filled before the turn ends.
    #[serde(skip)]
    pub(crate) deaths: Vec<(NotableId, Option<EventId>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Life {
    pub(crate) town: CityId,
    pub(crate) home: Option<BuildingId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct House {
    pub(crate) town: CityId,
    /// Its place among the town's rich families. A house with none ends with its head, unless it rules.
    pub(crate) family: Option<u8>,
    pub(crate) head: NotableId,
    /// The other house, and the latest blow.
    pub(crate) feud: Option<(HouseId, EventId)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Posts {
    pub(crate) steward: Option<NotableId>,
    pub(crate) priest: Option<NotableId>,
    pub(crate) builder: Option<NotableId>,
    /// The latest house of each of the town's rich families.
    pub(crate) houses: Vec<HouseId>,
}

/// What is already known of somebody who is about to join the gentry. The rest is drawn by lot.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) given: Option<String>,
    pub(crate) house: Option<HouseId>,
    pub(crate) sex: Option<Sex>,
    /// In years. An empty range is a birth today.
    pub(crate) ages: Range<u32>,
    pub(crate) first_trait: Option<Id<Trait>>,
    pub(crate) parents: Vec<NotableId>,
}

impl Outline {
    pub(crate) fn aged(ages: Range<u32>) -> Self {
        Self { ages, ..Self::default() }
    }
}

impl Gentry {
    pub(crate) fn is_alive(&self, person: NotableId) -> bool {
        self.lives.contains_key(&person)
    }

    pub(crate) fn add(&mut self, town: CityId, outline: Outline, scribe: &mut Scribe) -> NotableId {
        let seed = scribe.atlas().seed.branch("notable").with(scribe.cast.next_person().0.into());
        let name = |what, draw| scribe.coin_name(town, what, seed.with(draw)).text;
        let days = outline.ages.start * DAYS_PER_YEAR
            + seed.with(0).below(outline.ages.len() * DAYS_PER_YEAR as usize) as u32;
        let surname =
            outline.house.map_or_else(|| name(Named::Family, 2), |house| scribe.cast[house].surname.clone());
        let namesakes = scribe.cast.people().filter(|(_, it)| it.surname == surname);
        let taken: Vec<_> = namesakes.map(|(_, it)| &it.given).collect();
        let unused =
            || (0..RENAMINGS).map(|draw| name(Named::Person, 8 + draw)).find(|it| !taken.contains(&it));
        let person = Notable {
            given: outline.given.or_else(unused).unwrap_or_else(|| name(Named::Person, 1)),
            surname,
            house: outline.house,
            sex: outline.sex.unwrap_or(seed.with(3).pick([Sex::Female, Sex::Male])),
            born: scribe.turn() as i32 - days as i32,
            died: None,
            traits: draw_traits(outline.first_trait, seed.with(4), scribe.content()),
            parents: outline.parents,
            spouses: Vec::new(),
            children: Vec::new(),
            terms: Vec::new(),
            epithet: None,
        };
        let id = scribe.cast.add(person);
        self.lives.insert(id, Life { town, home: None });
        id
    }

    pub(crate) fn kill(&mut self, person: NotableId, event: Option<EventId>, scribe: &mut Scribe) {
        if self.lives.remove(&person).is_some() {
            let turn = scribe.turn();
            scribe.cast[person].died = Some(turn);
            scribe.cast[person].terms.iter_mut().for_each(|term| _ = term.to.get_or_insert(turn));
            self.deaths.push((person, event));
        }
    }

    /// The event that tells of a death today.
    pub(crate) fn death_of(&self, person: NotableId) -> Option<EventId> {
        self.deaths.iter().find(|death| death.0 == person)?.1
    }

    pub(crate) fn spouse(&self, person: NotableId, cast: &Cast) -> Option<NotableId> {
        cast[person].spouses.last().copied().filter(|&spouse| self.is_alive(spouse))
    }

    /// The eldest living child of the same house or, in a dead child's place, that one's heir.
    pub(crate) fn descendant(&self, person: NotableId, cast: &Cast) -> Option<NotableId> {
        let mut children =
            cast[person].children.iter().filter(|&&child| cast[child].house == cast[person].house);
        children
            .find_map(|&child| if self.is_alive(child) { Some(child) } else { self.descendant(child, cast) })
    }

    /// For somebody who has died: a descendant, or else one of a parent's.
    pub(crate) fn heir(&self, person: NotableId, cast: &Cast) -> Option<NotableId> {
        let elders = cast[person].parents.iter().filter(|&&parent| cast[parent].house == cast[person].house);
        [person].iter().chain(elders).find_map(|&elder| self.descendant(elder, cast))
    }

    /// A crown goes to the ruler's own line, though that be of another house.
    pub(crate) fn heir_apparent(&self, ruler: NotableId, cast: &Cast) -> Option<NotableId> {
        let living = || cast[ruler].children.iter().copied().find(|&child| self.is_alive(child));
        self.descendant(ruler, cast).or_else(living)
    }

    /// Somebody's children who are alive and of age, the eldest first.
    pub(crate) fn grown_children<'a>(
        &'a self,
        person: NotableId,
        scribe: &'a Scribe,
    ) -> impl Iterator<Item = NotableId> {
        let children = scribe.cast[person].children.iter().copied();
        children.filter(|&child| self.is_alive(child) && scribe.age(child) >= COMING_OF_AGE)
    }

    /// The houses that have a town's rich families.
    pub(crate) fn houses_of(&self, town: CityId) -> impl Iterator<Item = (HouseId, &House)> {
        let ids = self.posts.get(town.index()).into_iter().flat_map(|posts| &posts.houses);
        ids.filter_map(move |&id| {
            Some((id, self.houses.get(&id).filter(|it| it.town == town && it.family.is_some())?))
        })
    }

    /// Moves somebody, with their spouse and children unless those hold an office.
    pub(crate) fn move_to(&mut self, town: CityId, person: NotableId, cast: &Cast) {
        let kin = cast[person].children.iter().filter(|&&child| cast[child].spouses.is_empty());
        let kin = kin.chain(cast[person].spouses.last()).filter(|&&it| cast[it].offices().next().is_none());
        for id in kin.chain([&person]) {
            if let Some(life) = self.lives.get_mut(id).filter(|life| life.town != town) {
                *life = Life { town, home: None };
            }
        }
        let own = cast[person].house.and_then(|house| self.houses.get_mut(&house));
        if let Some(house) = own.filter(|house| house.head == person && house.town != town) {
            (house.town, house.family) = (town, None);
        }
    }
}

pub(crate) fn is_ruler(person: NotableId, cast: &Cast) -> bool {
    cast[person].offices().any(|office| matches!(office, Office::Ruler(_)))
}

pub(crate) fn has_deaths(gentry: Res<Gentry>) -> bool {
    !gentry.deaths.is_empty()
}

pub(crate) fn bury_the_dead(mut gentry: ResMut<Gentry>) {
    gentry.deaths.clear();
}
