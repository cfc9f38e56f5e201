//! The game as it was just before each of the last few powers, to go back to.

use burgage_save::GameId;
use burgage_sim::{Power, Snapshot};

use super::{CurrentGame, PendingGame};
use crate::{prelude::*, screen::Screen};

const MOST: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Moments>()
        .add_systems(OnExit(Screen::Game), |mut moments: ResMut<Moments>| *moments = default())
        .add_systems(Last, forget_other_games.run_if(resource_exists_and_changed::<CurrentGame>));
}

#[derive(Resource, Default)]
pub(crate) struct Moments {
    game: Option<GameId>,
    /// The oldest first. One with no power is where the player was when they last went back.
    kept: Vec<(Option<Power>, Snapshot)>,
}

impl Moments {
    pub(super) fn keep(&mut self, power: Power, snapshot: Snapshot) {
        self.kept.push((Some(power), snapshot));
        self.kept.drain(..self.kept.len().saturating_sub(MOST));
    }

    /// The latest first, each with its place, its power and its date.
    pub(crate) fn list(&self) -> impl Iterator<Item = (usize, Option<Power>, Date)> {
        self.kept
            .iter()
            .enumerate()
            .rev()
            .map(|(place, (power, snapshot))| (place, *power, Date(snapshot.turn())))
    }

    /// The present is kept too, so that going back can be undone.
    pub(crate) fn go_back(world: &mut World, place: usize) {
        let Some(game) = world.get_resource::<CurrentGame>().map(|current| current.game) else { return };
        let present = burgage_sim::snapshot(world);
        let kept = &mut world.resource_mut::<Self>().into_inner().kept;
        if place < kept.len() {
            let (power, snapshot) = kept.remove(place);
            kept.retain(|moment| moment.0.is_some());
            kept.push((None, present));
            let remark = if power.is_some() {
                "It is the moment before, and the game is paused."
            } else {
                "You are where you were, and the game is paused."
            };
            world.insert_resource(PendingGame::returning(snapshot, game, remark));
        }
    }
}

fn forget_other_games(current: Res<CurrentGame>, mut moments: ResMut<Moments>) {
    if moments.game != Some(current.game.id) {
        *moments = Moments { game: Some(current.game.id), kept: Vec::new() };
    }
}
