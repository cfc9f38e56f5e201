//! Totals of what stands in a town, so that a turn never walks its buildings.

use bevy_ecs::prelude::*;
use burgage_content::{
    Content, Id, IdMap,
    schema::{BuildingKind, NaturalResource, Need},
};
use burgage_layout::{BuildingId, Condition};

use super::{Bill, City, Fabric};
use crate::{Catalog, DAYS_PER_YEAR};

/// Derived from the town, and so not saved.
#[derive(Component, Debug, PartialEq)]
pub(crate) struct Census {
    /// Finished and in use.
    pub(crate) counts: IdMap<BuildingKind, u32>,
    pub(crate) standing: u32,
    /// Abandoned, burnt or ruined.
    pub(crate) derelicts: Vec<BuildingId>,
    pub(crate) beds: u32,
    /// The people served.
    pub(crate) served: IdMap<Need, u32>,
    /// The buildings that share each resource.
    pub(crate) sharing: IdMap<NaturalResource, u32>,
    pub(crate) workplaces: Vec<Workplaces>,
    /// Jobs in buildings that make nothing.
    pub(crate) posts: u32,
    /// Coin a day.
    pub(crate) upkeep: f32,
}

/// All of a town's buildings of one kind that makes goods.
#[derive(Debug, PartialEq)]
pub(crate) struct Workplaces {
    pub(crate) kind: Id<BuildingKind>,
    /// Their output together, in days of one building's work on the richest land.
    pub(crate) strength: f32,
    pub(crate) jobs: f32,
    pub(crate) is_vital: bool,
}

impl Census {
    pub(crate) fn take(city: &City, fabric: &Fabric, content: &Content) -> Self {
        let mut census = Self {
            counts: IdMap::filled(&content.buildings, 0),
            standing: 0,
            derelicts: Vec::new(),
            beds: 0,
            served: IdMap::filled(&content.needs, 0),
            sharing: IdMap::filled(&content.resources, 0),
            workplaces: Vec::new(),
            posts: 0,
            upkeep: 0.0,
        };
        for building in fabric.town.buildings() {
            match building.condition {
                Condition::Kept => census.counts[building.kind] += u32::from(building.is_finished()),
                _ => census.derelicts.push(building.id),
            }
        }
        for (id, kind) in content.buildings.iter() {
            census.add(kind, census.counts[id], content);
        }
        census.workplaces = census.workplaces(city, content);
        census
    }

    pub(super) fn retake(&mut self, city: &City, fabric: &mut Fabric, content: &Content) {
        fabric.needs_counting = false;
        *self = Self::take(city, fabric, content);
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
                strength: self.counts[id] as f32 * self.land_yield(kind, 0, city, content),
                jobs: self.counts[id] as f32 * f32::from(kind.workers),
                is_vital: makes_a_staple(kind, content),
            })
            .collect()
    }

    /// What the land gives one building, against the richest land, if `more` were to share it.
    pub(crate) fn land_yield(&self, kind: &BuildingKind, more: u32, city: &City, content: &Content) -> f32 {
        let Some(land) = kind.land else { return 1.0 };
        let richness = f32::from(city.riches[land]) / 100.0;
        let room = richness * f32::from(content.economy.land.crowding.get());
        richness.sqrt() * room / (room + (self.sharing[land] + more) as f32).max(1.0)
    }
}

/// Whether a building's chief product meets a vital need.
pub(crate) fn makes_a_staple(kind: &BuildingKind, content: &Content) -> bool {
    kind.makes.first().is_some_and(|&(good, _)| super::vital_need_for(good, content).is_some())
}

pub(crate) fn recount(catalog: Res<Catalog>, mut cities: Query<(&City, &mut Fabric, &mut Census)>) {
    for (city, mut fabric, mut census) in &mut cities {
        if fabric.needs_counting {
            census.retake(city, &mut fabric, &catalog.0);
        }
    }
}
