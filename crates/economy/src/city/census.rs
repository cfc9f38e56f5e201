//! Totals of what stands in a town, so that a turn never walks its buildings.

use super::{Achievements, Bill, Buildings, City, Village, Villages, advantages::Advantages};
use crate::{geography::Catalog, prelude::*};

/// Derived from the town, and so not saved.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Census {
    /// Finished and in use.
    pub counts: IdMap<BuildingKind, u32>,
    pub standing: u32,
    /// Abandoned, burnt or ruined.
    pub derelicts: Vec<BuildingId>,
    /// Those of them that still have their walls.
    pub empty: u32,
    pub beds: u32,
    /// The kind of the oldest common home, and the turn on which it was begun.
    pub oldest_home: Option<(Id<BuildingKind>, u32)>,
    /// The people served.
    pub served: IdMap<Need, u32>,
    /// The buildings that share each resource.
    pub sharing: IdMap<NaturalResource, u32>,
    pub workplaces: Vec<Workplaces>,
    /// Jobs in buildings that make nothing.
    pub posts: u32,
    /// Coin a day.
    pub upkeep: f32,
    pub knows: IdMap<Invention, bool>,
    pub advantages: Advantages,
    /// Whether ships can load here.
    pub has_berths: bool,
    pub has_calling: bool,
    pub villagers: u32,
    /// Each kind of village that it has, with their strength together.
    pub supplies: Vec<(Id<VillageKind>, f32)>,
}

/// All of a town's buildings of one kind that makes goods.
#[derive(Clone, Debug, PartialEq)]
pub struct Workplaces {
    pub kind: Id<BuildingKind>,
    /// Their output together, in days of one building's work on the richest land.
    pub strength: f32,
    pub jobs: f32,
    /// The vital need that its chief product meets, if any.
    pub vital: Option<Id<Need>>,
}

impl Census {
    pub fn take(
        city: &City,
        buildings: &Buildings,
        achievements: &Achievements,
        villages: &Villages,
        content: &Content,
    ) -> Self {
        let town = &buildings.town;
        let is_common_home = |kind: &BuildingKind| kind.beds > 0 && kind.limit.is_none();
        let homes = content.buildings.iter().filter(|(_, kind)| is_common_home(kind));
        let oldest_home = homes
            .filter_map(|(id, _)| Some(town.in_use(id).first()?.id))
            .min()
            .and_then(|id| town.building(id));
        let counts = IdMap::from_fn(&content.buildings, |kind| town.in_use(kind).len() as u32);
        let standing = || content.buildings.iter().filter(|&(id, _)| counts[id] > 0);
        let has_walls =
            |id: &&BuildingId| town.listing(**id).is_some_and(|it| it.condition != Condition::Ruined);
        let benefits = (standing().map(|(_, kind)| &kind.benefits))
            .chain(achievements.inventions.iter().map(|it| &content.inventions[it.invention].benefits))
            .chain(achievements.great_works.iter().map(|&(work, _)| &content.great_works[work].benefits))
            .chain(achievements.calling.map(|calling| &content.callings[calling].benefits))
            .chain(villages.living().map(|village| &content.villages[village.kind].benefits));
        let mut knows = IdMap::filled(&content.inventions, false);
        achievements.inventions.iter().for_each(|learnt| knows[learnt.invention] = true);
        let strength = |kind| villages.living().filter(|it| it.kind == kind).map(Village::strength).sum();
        let mut census = Self {
            standing: 0,
            derelicts: town.derelicts().to_vec(),
            empty: town.derelicts().iter().filter(has_walls).count() as u32,
            beds: 0,
            oldest_home: oldest_home.map(|building| (building.kind, building.begun)),
            served: IdMap::filled(&content.needs, 0),
            sharing: IdMap::filled(&content.resources, 0),
            workplaces: Vec::new(),
            posts: 0,
            upkeep: 0.0,
            knows,
            advantages: Advantages::of(benefits.flatten(), content),
            has_berths: standing().any(|(_, kind)| kind.berths),
            has_calling: achievements.calling.is_some(),
            villagers: villages.people(),
            supplies: content
                .villages
                .ids()
                .map(|kind| (kind, strength(kind)))
                .filter(|it| it.1 > 0.0)
                .collect(),
            counts,
        };
        for (id, kind) in content.buildings.iter() {
            if census.counts[id] > 0 {
                census.add(kind, census.counts[id], content);
            }
        }
        census.workplaces = census.workplaces(city, content);
        census
    }

    /// Whether the town has an invention, if one is asked for.
    #[inline]
    pub fn has(&self, invention: Option<Id<Invention>>) -> bool {
        invention.is_none_or(|invention| self.knows[invention])
    }

    fn add(&mut self, kind: &BuildingKind, count: u32, content: &Content) {
        self.standing += count;
        self.beds += count * u32::from(kind.beds);
        for &(need, people) in &kind.serves {
            self.served[need] += count * u32::from(people.get());
        }
        if let Some(land) = kind.land {
            self.sharing[land] += count;
        }
        if kind.makes.is_empty() {
            self.posts += count * u32::from(kind.workers);
        }
        let worth = count as f32 * Bill::once(&kind.cost).coin(content) as f32;
        self.upkeep += worth * content.economy.coin.upkeep.get() / DAYS_PER_YEAR as f32;
    }

    fn workplaces(&self, city: &City, content: &Content) -> Vec<Workplaces> {
        let working =
            content.buildings.iter().filter(|&(id, kind)| self.counts[id] > 0 && !kind.makes.is_empty());
        working
            .map(|(id, kind)| Workplaces {
                kind: id,
                strength: self.counts[id] as f32
                    * self.land_yield(kind, city, content)
                    * tradition(kind, self.counts[id], content),
                jobs: self.counts[id] as f32 * f32::from(kind.workers),
                vital: vital_need_of(kind, content),
            })
            .collect()
    }

    /// What the land gives each building that works it, against the richest land.
    fn land_yield(&self, kind: &BuildingKind, city: &City, content: &Content) -> f32 {
        kind.land.map_or(1.0, |land| {
            let sharing = self.sharing[land].max(1);
            harvest_of(land, sharing, city, content) / sharing as f32
        })
    }

    /// What one more building would add to the town's output, against one on the richest land.
    pub fn added_by(&self, id: Id<BuildingKind>, city: &City, content: &Content) -> f32 {
        let kind = &content.buildings[id];
        let harvest = |land, more| harvest_of(land, self.sharing[land] + more, city, content);
        kind.land.map_or(1.0, |land| harvest(land, 1) - harvest(land, 0))
            * tradition(kind, self.counts[id] + 1, content)
    }
}

/// What a resource gives to so many buildings in all. Each adds less than the last.
fn harvest_of(land: Id<NaturalResource>, buildings: u32, city: &City, content: &Content) -> f32 {
    let (richness, buildings) = (f32::from(city.riches[land]) / 100.0, buildings as f32);
    let room = richness * f32::from(content.economy.land.crowding.get());
    richness.sqrt() * buildings * room / (room + buildings).max(1.0)
}

/// Craftsmen learn from their neighbours, so a trade gathers where it has begun.
fn tradition(kind: &BuildingKind, count: u32, content: &Content) -> f32 {
    let most = if kind.uses.is_empty() { 0.0 } else { content.economy.people.tradition.get() };
    1.0 + most * (count as f32 - 1.0) / (count as f32 + 2.0)
}

/// The vital need that a building's chief product meets, if any.
pub(crate) fn vital_need_of(kind: &BuildingKind, content: &Content) -> Option<Id<Need>> {
    let &(good, _) = kind.makes.first()?;
    let meets = |need: &Need| need.is_vital() && need.goods.iter().any(|&(listed, _)| listed == good);
    content.needs.iter().find(|(_, need)| meets(need)).map(|(id, _)| id)
}

pub(crate) fn recount(
    catalog: Res<Catalog>,
    mut cities: Query<(&City, &Achievements, &Villages, &mut Buildings, &mut Census)>,
) {
    for (city, achievements, villages, mut buildings, mut census) in &mut cities {
        if buildings.needs_counting {
            buildings.needs_counting = false;
            *census = Census::take(city, &buildings, achievements, villages, &catalog.0);
        }
    }
}
