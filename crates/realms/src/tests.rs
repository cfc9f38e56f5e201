//! Realms over the towns' economy, with nobody walking about.

mod book;
mod centuries;
mod experiments;
mod growth;
mod powers;
mod ruling;

use std::sync::LazyLock;

use bevy_app::App;
use burgage_atlas::{Warfare, WorldSettings};
use burgage_economy::{EconomyPlugin, EconomyState, Holdings, Imbalance, audit_with, pass_turn, testing::*};
use burgage_history::HistoryPlugin;

use crate::{RealmsPlugin, RealmsState, crown_coin, prelude::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Game(EconomyState, RealmsState);

/// A small world with many wars, after fifty years.
static EMBATTLED: LazyLock<Game> =
    LazyLock::new(|| Game::aged(&WorldSettings { wars: Warfare::Many, cities: 14, ..small("oak") }, 50));

impl Game {
    fn aged(settings: &WorldSettings, years: u32) -> Self {
        let mut world = Self::new(settings).resume();
        pass_days(&mut world, years * DAYS_PER_YEAR);
        Self::read(&world)
    }

    fn new(settings: &WorldSettings) -> Self {
        Self(founded(settings), RealmsState::default())
    }

    fn read(world: &World) -> Self {
        Self(EconomyState::read(world), RealmsState::read(world))
    }

    fn resume(&self) -> World {
        let mut world = std::mem::take(
            App::empty().add_plugins((HistoryPlugin, EconomyPlugin, RealmsPlugin)).world_mut(),
        );
        self.0.clone().install(&mut world, Content::built_in());
        self.1.clone().install(&mut world);
        world
    }
}

fn pass_days(world: &mut World, days: u32) {
    (0..days).for_each(|_| pass_turn(world));
}

fn audit(world: &World) -> Result<(), Imbalance> {
    audit_with(world, Holdings { coin: crown_coin(world), ..Holdings::default() })
}

fn affairs(world: &World, kind: Kind) -> Vec<Event> {
    events(world, Category::Affair(kind))
}
