//! A whole game as plain data, and the one way into and out of a world.

use std::{ops::ControlFlow, sync::Arc};

use bevy_app::App;
use bevy_ecs::prelude::*;
use burgage_actors::ActorsState;
use burgage_atlas::Atlas;
use burgage_content::Content;
use burgage_economy::{Clock, EconomyState, Inconsistency, found_cities};
use burgage_folk::FolkState;
use burgage_heist::{Character, HeistState};
use burgage_layout::Town;
use burgage_realms::RealmsState;
use serde::{Deserialize, Serialize};

use crate::SimPlugins;

/// All lasting state, by layer. Its ids are written and read by name, inside [`Content::with_names`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    economy: EconomyState,
    #[serde(default)]
    realms: RealmsState,
    actors: ActorsState,
    folk: FolkState,
    heist: HeistState,
}

impl Snapshot {
    pub fn atlas(&self) -> &Arc<Atlas> {
        &self.economy.atlas
    }

    pub fn turn(&self) -> u32 {
        self.clock().turn()
    }

    pub fn clock(&self) -> Clock {
        self.economy.clock
    }

    pub fn character(&self) -> Option<&Character> {
        self.heist.character.as_ref()
    }

    /// By [`CityId`](burgage_atlas::CityId).
    pub fn populations(&self) -> Vec<u32> {
        self.economy.cities.iter().map(|record| record.people.count).collect()
    }

    /// By [`CityId`](burgage_atlas::CityId).
    pub fn towns(&self) -> Vec<Arc<Town>> {
        self.economy.cities.iter().map(|record| record.buildings.town.clone()).collect()
    }

    /// Whether one that came from a file is fit to install.
    pub fn check(&self) -> Result<(), Inconsistency> {
        self.economy.check()?;
        self.realms.check(&self.economy)?;
        self.actors.check(self.atlas())?;
        self.folk.check(self.atlas())?;
        self.heist.check(self.atlas())
    }
}

/// Plans and settles each town of a finished atlas.
pub fn found(atlas: Atlas, content: &Arc<Content>) -> Snapshot {
    found_with(atlas, content, |_, _| ControlFlow::Continue(())).expect("nothing cancels it")
}

/// As [`found`], reporting the towns done and their total. Gives `None` if told to break off.
pub fn found_with(
    atlas: Atlas,
    content: &Arc<Content>,
    progress: impl Fn(usize, usize) -> ControlFlow<()> + Sync,
) -> Option<Snapshot> {
    let (realms, actors, folk, heist) = Default::default();
    Some(Snapshot { economy: found_cities(atlas, content, progress)?, realms, actors, folk, heist })
}

/// Starts or resumes a game, in place of any earlier one. The world needs the [`SimPlugins`].
pub fn install(world: &mut World, snapshot: Snapshot, content: Arc<Content>) {
    snapshot.economy.install(world, content);
    snapshot.realms.install(world);
    snapshot.actors.install(world);
    snapshot.folk.install(world);
    snapshot.heist.install(world);
}

/// Removes the game, if there is one.
pub fn uninstall(world: &mut World) {
    EconomyState::uninstall(world);
    RealmsState::default().install(world);
    ActorsState::default().install(world);
    FolkState::default().install(world);
    HeistState::default().install(world);
}

/// The game as it is now. The atlas and the towns are shared, not copied.
pub fn snapshot(world: &World) -> Snapshot {
    Snapshot {
        economy: EconomyState::read(world),
        realms: RealmsState::read(world),
        actors: ActorsState::read(world),
        folk: FolkState::read(world),
        heist: HeistState::read(world),
    }
}

/// A world with nothing in it but the game.
pub fn new_world(snapshot: Snapshot, content: Arc<Content>) -> World {
    let mut world = std::mem::take(App::empty().add_plugins(SimPlugins).world_mut());
    install(&mut world, snapshot, content);
    world
}
