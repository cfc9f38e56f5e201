//! The one way into a game, whether it was previewed or loaded, and the way out.

use std::{path::Path, sync::Arc};

use bevy::{prelude::*, window::RequestRedraw};
use burgage_cli::Start;
use burgage_content::Content;
use burgage_save::{Game, SaveError, Slot};
use burgage_sim::{Action, Character, Persona, Snapshot};
use burgage_worldgen::ChunkSources;

use super::{CurrentGame, Following, Order, Pace, Replay, SaveOnExit, saving::Kept, walking};
use crate::{
    controls::Control,
    library::Library,
    map::{Census, Selection, Visit},
    preferences::Preferences,
    screen::Screen,
    ui::Notice,
    view::{Backdrop, Lens},
};

pub(super) fn plugin(app: &mut App) {
    // A set's run condition is asked once a frame, so the game must not change between two phases.
    app.add_systems(PreUpdate, begin.run_if(resource_exists::<Beginning>))
        .add_systems(Last, request_frame.run_if(resource_exists::<Beginning>))
        .add_systems(OnExit(Screen::Game), end);
}

/// A game that is ready to start, in place of any other.
#[derive(Resource)]
pub(crate) struct Beginning {
    snapshot: Snapshot,
    game: Game,
    kept: Kept,
    /// What the player should know about a load.
    remarks: Vec<String>,
    /// A loaded game brings its own. A previewed one is already on show.
    backdrop: Option<Backdrop>,
    start: Option<Start>,
}

/// The character that the menu has made.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Newcomer {
    pub(crate) name: String,
    pub(crate) persona: Persona,
}

impl Beginning {
    pub(crate) fn previewed(snapshot: Snapshot, start: Start) -> Self {
        let (game, kept) = (Game::start(), Kept::Nowhere);
        Self { snapshot, game, kept, remarks: Vec::new(), backdrop: None, start: Some(start) }
    }

    /// Opens a save and runs it on by some turns.
    pub(crate) fn load(
        path: &Path,
        content: &Arc<Content>,
        turns: u32,
        start: Option<Start>,
    ) -> Result<Self, SaveError> {
        let (header, snapshot) = burgage_save::read(path, content)?;
        let mut world = burgage_sim::new_world(snapshot, content.clone());
        (0..turns).for_each(|_| super::orders::pass(&mut world, Action::PassTurn));
        let backdrop = Backdrop::paint(&burgage_sim::sources(&world), Backdrop::PIXELS);
        let kept = match Slot::of(path) {
            _ if turns > 0 => Kept::Nowhere,
            Some(Slot::Autosave) => Kept::InAnAutosave,
            _ => Kept::InASave,
        };
        let mut added = content.files().rule_changing_mods();
        added.retain(|name| !header.mods.contains(name));
        let remarks = Vec::from_iter((!added.is_empty()).then(|| {
            format!(
                "From here on its saves will need these mods: {}. The earlier ones are kept.",
                added.join(", ")
            )
        }));
        let (snapshot, game) = (burgage_sim::snapshot(&world), header.resume(content));
        Ok(Self { snapshot, game, kept, remarks, backdrop: Some(backdrop), start })
    }

    pub(super) fn game(&self) -> Game {
        self.game
    }

    pub(super) fn mention_autosave(&mut self) {
        self.remarks.push("Where you were is kept as an autosave.".to_owned());
    }
}

fn request_frame(mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
}

fn begin(world: &mut World) {
    let Some(Beginning { snapshot, game, kept, remarks, backdrop, start }) = world.remove_resource() else {
        return;
    };
    let is_loaded = backdrop.is_some();
    let picked = world.resource::<Selection>().city().filter(|_| !is_loaded);
    let is_return = world.get_resource::<CurrentGame>().is_some_and(|current| current.game().id == game.id);
    end(world);
    burgage_sim::install(world, snapshot, world.resource::<Library>().content.clone());
    world.insert_resource(CurrentGame::new(game, kept));
    world.get_resource_mut::<SaveOnExit>().into_iter().for_each(|mut on_exit| on_exit.offer_to(game.id));
    world.insert_resource(ChunkSources(burgage_sim::sources(world)));
    world.insert_resource(Census(burgage_sim::summaries(world)));
    if let Some(backdrop) = backdrop {
        world.insert_resource(backdrop);
    }

    let home = picked.unwrap_or_else(|| world.resource::<Census>().largest());
    if start == Some(Start::Play) && !world.contains_resource::<Character>() {
        let arrival = match world.remove_resource().filter(|_| !is_loaded) {
            Some(Newcomer { name, persona }) => Action::ArriveAs { city: home, name, persona },
            None => Action::Arrive(home),
        };
        super::orders::carry_out(world, arrival);
    }
    let character = world.get_resource::<Character>().cloned();
    match &character {
        Some(character) => {
            world.resource_mut::<Lens>().fly_to(character.tile.centre(), Lens::STREET);
            world.insert_resource(Following::Character);
        }
        None => drop(world.write_message(Visit::Town(home))),
    }
    world.insert_resource(Pace { is_paused: is_loaded || character.is_some(), ..default() });
    world.insert_resource(super::readings::Freshness::default());
    let opening = match is_return {
        true => "Loaded, and paused.".to_owned(),
        false => greeting(world.resource(), character.as_ref(), is_loaded),
    };
    world.write_message(Notice::News([vec![opening], remarks].concat().join(" ")));
    world.resource_mut::<NextState<Screen>>().into_inner().set_if_neq(Screen::Game);
}

fn greeting(preferences: &Preferences, character: Option<&Character>, is_loaded: bool) -> String {
    let key = |control| preferences.key_name(control);
    let advice = match character {
        Some(character) => {
            format!("You are {}. Right-click anything to inspect it.", character.name)
        }
        None if is_loaded => format!("The game is loaded and paused. {} resumes it.", key(Control::Pause)),
        None => "Drag to pan, turn the wheel to zoom, and click a town or a building.".to_owned(),
    };
    format!(
        "{advice} {} shows the world, and {} lists the keys.",
        key(Control::WholeWorld),
        key(Control::Help)
    )
}

fn end(world: &mut World) {
    burgage_sim::uninstall(world);
    walking::forget(world);
    world.remove_resource::<CurrentGame>();
    world.resource_mut::<Messages<Order>>().clear();
    world.remove_resource::<Replay>();
    world.insert_resource(Following::Nothing);
    world.insert_resource(Selection::Nothing);
}
