//! Names peoples, cities, rivers, lands and seas, each in the language of those who live there.

use burgage_atlas::{CultureId, FeatureKind, Place};
use burgage_content::{IdMap, schema::VillageKind};
use burgage_language::{Name, Named, Register};

use super::facts::Facts;
use crate::{
    prelude::*,
    stages::{AtlasDraft, Kept, Origins, Recipe, survey::Survey},
};

/// Names whatever has inherited no name. Cities are named first, since their names are read most.
pub(crate) fn name_places(
    mut draft: ResMut<AtlasDraft>,
    recipe: Res<Recipe>,
    survey: Res<Survey>,
    kept: Res<Kept>,
    origins: Res<Origins>,
) {
    let (old, atlas) = (draft.0.clone(), &mut draft.0);
    let (mut namer, seed) = (Namer::new(&old, &recipe.content), old.seed.branch("names"));
    let (named, unnamed): (Vec<_>, Vec<_>) =
        old.places().partition(|&place| old.name_of(place).is_some_and(|name| !name.text.is_empty()));
    named
        .into_iter()
        .filter_map(|place| old.name_of(place))
        .for_each(|name| namer.register.enter(&name.text));
    let facts = Facts { atlas: &old, content: &recipe.content };
    for place in unnamed {
        let cell = old.cell_of(place).unwrap_or_default();
        let (what, facts) = match place {
            Place::Town(city) => (Named::City, facts.city(old.site(city), &survey)),
            Place::People(_) => (Named::People, facts.country(cell).collect()),
            Place::Land(id) => {
                let land = &old.landmasses[id.index()];
                (
                    if land.kind == LandmassKind::Continent { Named::Land } else { Named::Island },
                    facts.landmass(land),
                )
            }
            Place::Sea(id) => (Named::Sea, facts.sea(&old.seas[id.index()])),
            Place::River(id) => (Named::River, facts.river(&old.rivers[id.index()])),
            Place::Feature(id) => match old.features[id.index()].kind {
                FeatureKind::Range => (Named::Range, facts.country(cell).collect()),
                FeatureKind::Forest => (Named::Forest, facts.country(cell).collect()),
                FeatureKind::Bay => (Named::Bay, facts.coast(cell)),
                FeatureKind::Cape => (Named::Cape, facts.coast(cell)),
            },
            Place::Village(_) | Place::Dungeon(_) => continue,
        };
        // A kept town that needs a new name draws it by its old place, so that it is the same wherever the town has moved.
        let origin = if let Place::Town(city) = place { origins.0[city.index()] } else { None };
        let seed = seed.with(what as u64).at(origin.map_or(cell, |origin| kept.0.towns[origin].cell));
        let name = namer.name(locals(&old, cell), what, &facts, seed);
        atlas.name_mut(place).into_iter().for_each(|slot| slot.clone_from(&name));
    }
}

fn locals(atlas: &Atlas, cell: Cell) -> CultureId {
    let nearest = || atlas.sites.iter().min_by_key(|site| site.cell.steps_to(cell)).map(|site| site.culture);
    atlas.culture_at[cell].or_else(nearest).unwrap_or_default()
}

pub(crate) struct Namer<'a> {
    atlas: &'a Atlas,
    content: &'a Content,
    register: Register,
}

impl<'a> Namer<'a> {
    pub(crate) fn new(atlas: &'a Atlas, content: &'a Content) -> Self {
        let towns = atlas.sites.iter().map(|site| &site.name);
        Self { atlas, content, register: towns.chain(atlas.villages.iter().map(|site| &site.name)).collect() }
    }

    pub(crate) fn new_town(&mut self, site: &CitySite, survey: &Survey, seed: Seed) -> Name {
        let mut facts = Facts { atlas: self.atlas, content: self.content }.city(site, survey);
        facts.insert(facts.len().min(1), "new");
        self.name(site.culture, Named::City, &facts, seed)
    }

    /// It is named for what it lives by, or else for its place.
    pub(crate) fn village(
        &mut self,
        home: &CitySite,
        cell: Cell,
        kind: &VillageKind,
        survey: &Survey,
        seed: Seed,
    ) -> Name {
        let (content, riches) = (self.content, IdMap::filled(&self.content.resources, 0));
        let place = CitySite { cell, is_port: survey.by_sea(cell), riches, ..home.clone() };
        let mut facts = Facts { atlas: self.atlas, content }.city(&place, survey);
        if let Some(land) = kind.land {
            facts.insert(seed.below(facts.len() + 1), &content.resources[land].id);
        }
        self.name(home.culture, Named::City, &facts, seed.branch("name"))
    }

    fn name(&mut self, culture: CultureId, what: Named, facts: &[&str], seed: Seed) -> Name {
        let language = &self.atlas.cultures[culture.index()].language;
        self.register.coin(language, self.content, what, facts, seed)
    }
}
