//! Copies out of the simulation what the map shows, as often as the eye can use it.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};
use burgage_content::schema::Season;
use burgage_grid::{Coord, Dir, Tile};
use burgage_layout::Use;
use burgage_paint::Roofs;
use burgage_sim::{Character, Clock, Sight};
use burgage_worldgen::ChunkSources;

use super::{Pace, Replay, Speed};
use crate::{
    controls::{Control, on_press},
    map::{Census, Selection, Shown},
    scene::Crowds,
    screen::{Phase, Screen},
    view::{Appearance, Lens, OpenChunks},
};

/// Figures that changed more often than this could not be read.
const INTERVAL: Duration = Duration::from_millis(120);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Freshness>()
        .init_resource::<LiftedRoofs>()
        .add_message::<Fresh>()
        .add_systems(OnExit(Screen::Game), |mut window: Single<&mut Window, With<PrimaryWindow>>| {
            window.title = crate::display::TITLE.to_owned();
        })
        .add_systems(
            Update,
            (
                lift_roofs
                    .in_set(Phase::Input)
                    .run_if(on_press(Control::LiftRoofs).and_then(|lens: Res<Lens>| lens.shows_ground())),
                (check_freshness, (read_world, title_window).run_if(on_message::<Fresh>), choose_appearance)
                    .chain()
                    .in_set(Phase::Read),
            )
                .run_if(in_state(Screen::Game)),
        );
}

/// The game has changed, and whatever was copied out of it should be read again.
#[derive(Message)]
pub(crate) struct Fresh;

/// Whether the player has lifted every roof.
#[derive(Resource, Default)]
pub(crate) struct LiftedRoofs(pub(crate) bool);

/// The turn that was last read, and when.
#[derive(Resource, Default)]
pub(super) struct Freshness {
    turn: Option<u32>,
    at: Duration,
}

impl Freshness {
    pub(super) fn spoil(&mut self) {
        self.turn = None;
    }
}

fn check_freshness(
    clock: Res<Clock>,
    time: Res<Time<Real>>,
    mut freshness: ResMut<Freshness>,
    mut fresh: MessageWriter<Fresh>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if freshness.turn != Some(clock.turn()) {
        redraw.write(RequestRedraw);
        if time.elapsed() - freshness.at >= INTERVAL {
            *freshness = Freshness { turn: Some(clock.turn()), at: time.elapsed() };
            fresh.write(Fresh);
        }
    }
}

fn read_world(world: &mut World) {
    let mut sources = burgage_sim::sources(world);
    if let Some(replay) = world.get_resource::<Replay>() {
        let town = &mut sources.towns[replay.city.index()];
        *town = Arc::new(town.as_of(replay.turn()));
    }
    world.insert_resource(ChunkSources(sources));
    world.insert_resource(Census(burgage_sim::summaries(world)));
}

fn title_window(clock: Res<Clock>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.title = format!("{}: {}", crate::display::TITLE, clock.date());
}

fn lift_roofs(mut lifted: ResMut<LiftedRoofs>) {
    lifted.0 = !lifted.0;
}

fn choose_appearance(
    clock: Res<Clock>,
    pace: Res<Pace>,
    lifted: Res<LiftedRoofs>,
    selection: Res<Selection>,
    crowds: Res<Crowds>,
    shown: Shown,
    character: Option<Res<Character>>,
    sight: Option<Res<Sight>>,
    open: Res<OpenChunks>,
    prowl: Option<Res<crate::scene::Prowl>>,
    replay: Option<Res<Replay>>,
    mut appearance: ResMut<Appearance>,
) {
    // Seasons that flashed past would hide the growth that the player hurried to see.
    let is_hurried = pace.is_running_faster_than(Speed::Days) || replay.is_some();
    let season = if is_hurried { Season::Summer } else { clock.season() };
    let eye = prowl.and_then(|prowl| prowl.peeking()).or(character.map(|character| character.at()));
    let entered = eye.and_then(|eye| {
        let town = shown.town(shown.town_at(eye.tile.cell())?)?;
        // From the doorstep, an open door shows the room beyond it.
        let is_seen_room = |tile: &Tile| {
            sight.as_ref().is_some_and(|sight| sight.sees(tile.on(eye.floor)))
                && open.tile(*tile).and_then(|data| data.town).is_some_and(|it| it.usage == Use::Room)
        };
        let beyond = Dir::CARDINAL.into_iter().map(|dir| eye.tile.step(dir).step(dir));
        [eye.tile].into_iter().chain(beyond.filter(is_seen_room)).find_map(|tile| town.building_at(tile))
    });
    let visited = selection.person().and_then(|id| Some((id.city, crowds.selected.as_ref()?.within?)));
    let selected = selection
        .building()
        .or(selection.thing_in())
        .or(visited)
        .and_then(|(city, id)| shown.town(city)?.building(id));
    let roofs = match entered.or(selected) {
        _ if lifted.0 => Roofs::Off,
        Some(building) => Roofs::OffOne(building.seed),
        None => Roofs::On,
    };
    appearance.set_if_neq(Appearance(burgage_paint::View { season, roofs }));
}
