//! The world as one export may show it: whole for a game master, or with its secrets taken out for the players.

use std::sync::Arc;

use burgage_sim::Lamp;

use crate::{FLOORS, prelude::*};

/// How far beyond an area something can stand and still show in it, in tiles.
const REACH: i32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    GameMaster,
    Players,
}

/// Writers take tiles, interiors, lamps and dungeons from here, and not from `world`.
pub(crate) struct Edition<'a> {
    pub(crate) world: &'a World,
    pub(crate) sources: Sources,
    pub(crate) audience: Audience,
}

impl<'a> Edition<'a> {
    /// `insides` is the area whose interiors will be shown, if any.
    pub(crate) fn new(world: &'a World, audience: Audience, insides: Option<Area<Tile>>) -> Self {
        let whole = burgage_sim::sources(world);
        if audience == Audience::GameMaster {
            return Self { world, sources: whole, audience };
        }
        // It gets a cache of interiors of its own, as the game shares the other.
        let mut sources = Sources::new(whole.content.clone(), whole.fields.clone(), whole.towns.clone());
        sources.towns.iter_mut().for_each(|town| Arc::make_mut(town).close_secret_ways());
        let places = insides
            .into_iter()
            .flat_map(|area| (*FLOORS.start()..=0).map(move |z| (area.grown(REACH), Floor(z))));
        for place in places.flat_map(|(area, floor)| whole.places_in(area, floor)).collect::<BTreeSet<_>>() {
            let ways_in = whole.building(place).map_or(&[][..], |building| &building.ways_in);
            if let Some(interior) = whole.interior(place) {
                sources.interiors.keep(place, Arc::new(interior.without_secrets(&whole.content, ways_in)));
            }
        }
        Self { world, sources, audience }
    }

    pub(crate) fn atlas(&self) -> &Atlas {
        self.sources.fields.atlas()
    }

    pub(crate) fn has_secrets(&self) -> bool {
        self.audience == Audience::GameMaster
    }

    /// The players must find them.
    pub(crate) fn dungeons(&self) -> impl Iterator<Item = (DungeonId, &DungeonSite)> {
        self.atlas().dungeon_ids().zip(self.atlas().dungeons.iter()).filter(|_| self.has_secrets())
    }

    /// Its seed, unless that would let the players make the whole of it again.
    pub(crate) fn seed(&self) -> Option<&str> {
        self.has_secrets().then_some(&self.atlas().settings.seed)
    }

    pub(crate) fn world_name(&self) -> String {
        world_name(self.atlas())
    }

    /// What a book about the world calls it.
    pub(crate) fn book_name(&self) -> String {
        self.seed().map_or_else(|| self.world_name(), |seed| format!("“{seed}”"))
    }

    pub(crate) fn lamps(&self, area: Area<Tile>, floor: Floor) -> Vec<Lamp> {
        let mut lamps = burgage_sim::Lighting::of(self.world).lamps_in(area, floor);
        // Guards hang their torches by the vault and the secret ways.
        let is_guarded = |tile| {
            let area = Area::around(tile, 2);
            let mut near = self.sources.towns_near(area).flat_map(|(_, town)| town.buildings_in(area));
            near.any(|building| !building.ways_in.is_empty())
        };
        lamps.retain(|lamp| match lamp.is_furnishing {
            _ if self.has_secrets() => true,
            true => !burgage_detail::is_secret(&self.sources.content, lamp.kind),
            false => !is_guarded(lamp.at.tile),
        });
        lamps
    }
}

/// It is named for its largest land.
pub(crate) fn world_name(atlas: &Atlas) -> String {
    let largest = atlas.landmasses.iter().max_by_key(|land| land.cells);
    largest.map_or_else(|| "The Open Sea".to_owned(), |land| land.name.text.clone())
}
