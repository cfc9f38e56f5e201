//! Starts a previewed or loaded game, and cleans up when it ends.

use std::{path::Path, sync::Arc};

use burgage_cli::Start;
use burgage_save::{Game, SaveError, Slot};
use burgage_sim::{Persona, Snapshot};

use super::{CurrentGame, Order, Pace, Replay, SaveOnExit, saving::SavedIn, walking};
use crate::{
    controls::Control,
    library::Library,
    map::{Census, Following, Selection, Visit},
    notice::Notice,
    preferences::Preferences,
    prelude::*,
    screen::{GameEnded, Screen},
    view::{Backdrop, Lens},
    viewpoint::Viewpoint,
};

pub(super) fn plugin(app: &mut App) {
    // A set's run condition is checked once a frame, so the game must not be replaced between two phases.
    app.add_systems(PreUpdate, begin.run_if(resource_exists::<PendingGame>))
        .add_systems(Last, request_frame.run_if(resource_exists::<PendingGame>))
        .add_systems(OnExit(Screen::Game), end);
}

/// A game that starts in the next frame, replacing the current one.
#[derive(Resource)]
pub(crate) struct PendingGame {
    snapshot: Snapshot,
    pub(super) game: Game,
    saved_in: SavedIn,
    /// Added to the opening notice.
    pub(super) remarks: Vec<String>,
    /// `None` for a previewed game, whose backdrop is already shown.
    backdrop: Option<Backdrop>,
    start: Option<Start>,
    /// Whether it is another moment of the game on screen, so that the view stays.
    is_a_moment: bool,
}

/// The character chosen in the new-game menu.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct NewCharacter {
    pub(crate) name: String,
    pub(crate) persona: Persona,
}

impl PendingGame {
    pub(crate) fn previewed(snapshot: Snapshot, start: Start) -> Self {
        let (game, saved_in) = (Game::start(), SavedIn::Nowhere);
        Self {
            snapshot,
            game,
            saved_in,
            remarks: Vec::new(),
            backdrop: None,
            start: Some(start),
            is_a_moment: false,
        }
    }

    pub(super) fn returning(snapshot: Snapshot, game: Game, remark: &str) -> Self {
        Self {
            snapshot,
            game,
            saved_in: SavedIn::Nowhere,
            remarks: vec![remark.to_owned()],
            backdrop: None,
            start: None,
            is_a_moment: true,
        }
    }

    /// Reads a save, and simulates `turns` more turns.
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
        let saved_in = match Slot::of(path) {
            _ if turns > 0 => SavedIn::Nowhere,
            Some(Slot::Autosave) => SavedIn::Autosave,
            _ => SavedIn::ManualSave,
        };
        let mut added = content.files().rule_changing_mods();
        added.retain(|name| !header.mods.contains(name));
        let mods = added.join(", ");
        let remark =
            format!("From here on its saves will need these mods: {mods}. The earlier ones are kept.");
        let remarks = if added.is_empty() { Vec::new() } else { vec![remark] };
        let (snapshot, game) = (burgage_sim::snapshot(&world), header.resume(content));
        Ok(Self { snapshot, game, saved_in, remarks, backdrop: Some(backdrop), start, is_a_moment: false })
    }
}

fn request_frame(mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
}

fn begin(world: &mut World) {
    let Some(PendingGame { snapshot, game, saved_in, remarks, backdrop, start, is_a_moment }) =
        world.remove_resource()
    else {
        return;
    };
    let is_loaded = backdrop.is_some();
    let selected = world.resource::<Selection>().city();
    let picked = selected.filter(|_| !is_loaded);
    let is_return = world.get_resource::<CurrentGame>().is_some_and(|current| current.game.id == game.id);
    end(world);
    burgage_sim::install(world, snapshot, world.resource::<Library>().content.clone());
    world.insert_resource(CurrentGame::new(game, saved_in));
    world.get_resource_mut::<SaveOnExit>().into_iter().for_each(|mut on_exit| on_exit.claim_for(game.id));
    super::refresh::read_world(world);
    if let Some(backdrop) = backdrop {
        world.insert_resource(backdrop);
    }
    world.insert_resource(super::refresh::LastRefresh::default());
    if let Some(city) =
        selected.filter(|&city| (is_a_moment || is_return) && burgage_sim::town(world, city).is_some())
    {
        world.insert_resource(Selection::City(city));
    }
    if is_a_moment {
        world.insert_resource(Pace { is_paused: true, ..*world.resource() });
        world.write_message_batch(remarks.into_iter().map(Notice::Info));
        return;
    }

    let home = picked.unwrap_or_else(|| world.resource::<Census>().largest());
    if start == Some(Start::Play) && !world.contains_resource::<Character>() {
        let arrival = match world.remove_resource().filter(|_| !is_loaded) {
            Some(NewCharacter { name, persona }) => Action::ArriveAs { city: home, name, persona },
            None => Action::Arrive(home),
        };
        super::orders::carry_out(world, arrival);
    }
    let character = world.get_resource::<Character>().cloned();
    match &character {
        Some(character) => {
            world.resource_mut::<Lens>().fly_to(character.tile.centre(), Lens::STREET);
            world.insert_resource(Following::Character);
            world.resource_mut::<NextState<Viewpoint>>().set(Viewpoint::Thief);
        }
        // A watcher who goes back to an earlier save keeps the view.
        None if is_return => {}
        None => drop(world.write_message(Visit::Town(home))),
    }
    world.insert_resource(Pace { is_paused: is_loaded || character.is_some(), ..default() });
    let opening = match is_return {
        true => "Loaded, and paused.".to_owned(),
        false => greeting(world.resource(), character.as_ref(), is_loaded),
    };
    world.write_message(Notice::Info([vec![opening], remarks].concat().join(" ")));
    world.resource_mut::<NextState<Screen>>().into_inner().set_if_neq(Screen::Game);
}

fn greeting(preferences: &Preferences, character: Option<&Character>, is_loaded: bool) -> String {
    let key = |control| preferences.key_name(control);
    let advice = match character {
        Some(character) => format!(
            "You are {}. Time passes only as you act, and {} waits. Right-click anything to inspect it.",
            character.name,
            key(Control::Wait)
        ),
        None if is_loaded => format!("The game is loaded and paused. {} resumes it.", key(Control::Pause)),
        None => "Drag to pan, turn the wheel to zoom, and click a town or a building.".to_owned(),
    };
    let (whole_world, help) = (key(Control::WholeWorld), key(Control::Help));
    format!("{advice} {whole_world} shows the world, and {help} lists the keys.")
}

fn end(world: &mut World) {
    burgage_sim::uninstall(world);
    world.run_schedule(GameEnded);
    walking::forget(world);
    world.remove_resource::<CurrentGame>();
    world.resource_mut::<Messages<Order>>().clear();
    world.remove_resource::<Replay>();
    world.insert_resource(Following::Nothing);
    world.insert_resource(Selection::Nothing);
}
