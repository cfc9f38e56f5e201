//! Realms over the towns' economy, with nobody walking about.


use std::sync::Arc;

use bevy_app::App;
use burgage_atlas::WorldSettings;
use burgage_economy::{EconomyPlugin, EconomyState, Holdings, Imbalance, audit_with, pass_turn, testing::*};
use burgage_history::HistoryPlugin;

use crate::{RealmsPlugin, RealmsState, crown_coin, prelude::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Game(EconomyState, RealmsState);

impl Game {
    fn new(settings: &WorldSettings) -> Self {
        Self(founded(settings), RealmsState::default())
    }

    fn read(world: &World) -> Self {
        Self(EconomyState::read(world), RealmsState::read(world))
    }

    fn resume(&self) -> World {
        self.resume_with(Content::built_in())
    }

    fn resume_with(&self, content: Arc<Content>) -> World {
        let mut world = std::mem::take(
            App::empty().add_plugins((HistoryPlugin, EconomyPlugin, RealmsPlugin)).world_mut(),
        );
        self.0.clone().install(&mut world, content);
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
