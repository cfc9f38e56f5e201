//! Copies the towns and the city summaries out of the simulation, a few times a second at most.

use std::{sync::Arc, time::Duration};

use bevy::window::PrimaryWindow;
use burgage_atlas::Atlas;
use burgage_sim::Geography;

use super::Replay;
use crate::{
    map::{Census, Shown},
    prelude::*,
    screen::{Phase, Screen},
    view::Backdrop,
};

/// Numbers that change faster than this are unreadable.
const INTERVAL: Duration = Duration::from_millis(120);

pub(super) fn plugin(app: &mut App) {
    let refresh = (
        refresh_when_due,
        (read_world, repaint_changed_land, title_window).chain().run_if(on_message::<Refresh>),
    )
        .chain();
    app.init_resource::<LastRefresh>()
        .add_message::<Refresh>()
        .add_systems(OnExit(Screen::Game), |mut window: Single<&mut Window, With<PrimaryWindow>>| {
            window.title = crate::display::TITLE.to_owned();
        })
        .add_systems(Update, refresh.in_set(ReadWorld).in_set(Phase::Read).run_if(in_state(Screen::Game)));
}

/// Updates [`ChunkSources`] and [`Census`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadWorld;

/// The simulation has changed, so copies of its data should be read again.
#[derive(Message)]
pub(crate) struct Refresh;

/// The turn and the time of the last [`Refresh`].
#[derive(Resource, Default)]
pub(super) struct LastRefresh {
    turn: Option<u32>,
    at: Duration,
}

impl LastRefresh {
    pub(super) fn invalidate(&mut self) {
        self.turn = None;
    }
}

fn refresh_when_due(
    clock: Res<Clock>,
    time: Res<Time<Real>>,
    geography: Res<Geography>,
    shown: Shown,
    mut last: ResMut<LastRefresh>,
    mut fresh: MessageWriter<Refresh>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if last.turn != Some(clock.turn()) {
        redraw.write(RequestRedraw);
        // Loads and events are read live, and may name a new town, village or road at once.
        let places = |atlas: &Atlas| (atlas.sites.len(), atlas.routes.len(), atlas.villages.len());
        if time.elapsed() - last.at >= INTERVAL || places(geography.atlas()) != places(shown.atlas()) {
            *last = LastRefresh { turn: Some(clock.turn()), at: time.elapsed() };
            fresh.write(Refresh);
        }
    }
}

pub(super) fn read_world(world: &mut World) {
    let mut sources = burgage_sim::sources(world);
    if let Some(replay) = world.get_resource::<Replay>() {
        // The world's timeline sets both resources itself.
        let Some(city) = replay.city else { return };
        let town = &mut sources.towns[city.index()];
        *town = Arc::new(town.as_of(replay.turn()));
    }
    world.insert_resource(ChunkSources(sources));
    world.insert_resource(Census::read(world));
}

/// A power may have changed the land itself, or going back may have restored it.
fn repaint_changed_land(mut commands: Commands, sources: Res<ChunkSources>, backdrop: Option<Res<Backdrop>>) {
    if backdrop.is_some_and(|backdrop| backdrop.land_revision != sources.0.fields.land_revision()) {
        commands.insert_resource(Backdrop::paint(&sources.0, Backdrop::PIXELS));
    }
}

fn title_window(clock: Res<Clock>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.title = format!("{}: {}", crate::display::TITLE, clock.date());
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use burgage_atlas::WorldSettings;
    use burgage_content::Files;
    use burgage_sim::{DAYS_PER_YEAR, ReadEconomy, SimPlugins};

    use super::*;

    #[test]
    fn a_new_town_and_its_road_are_shown_in_the_frame_of_their_founding() {
        let mut content = Content::load(Files::built_in()).unwrap();
        let founding = &mut content.economy.founding;
        (founding.parent_people, founding.daughter_chance) = (100, 1.0.try_into().unwrap());
        let (content, mut app) = (Arc::new(content), App::new());
        let settings = WorldSettings { width: 96, height: 96, cities: 3, ..WorldSettings::new("oak") };
        let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
        // Real time stands still, so no refresh falls due by the clock.
        app.add_plugins((SimPlugins, plugin)).init_resource::<Time<Real>>().add_message::<RequestRedraw>();
        let world = app.insert_resource(State::new(Screen::Game)).world_mut();
        burgage_sim::install(world, burgage_sim::found(atlas, &content), content);
        read_world(world);
        for _ in 0..15 * DAYS_PER_YEAR {
            burgage_sim::act(world, Action::PassTurn).unwrap();
            world.run_schedule(Update);
            assert_eq!(world.resource::<Census>().len(), world.atlas().sites.len());
            assert_eq!(
                world.resource::<ChunkSources>().0.fields.atlas().routes.len(),
                world.atlas().routes.len()
            );
        }
        assert!(world.atlas().sites.len() > 3);
    }
}
