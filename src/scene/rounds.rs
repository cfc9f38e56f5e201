//! Shows a watcher the guards on their rounds. With a character they are simulated instead.

use std::sync::{Arc, Weak};

use burgage_layout::Town;
use burgage_sim::{Patrol, deferred_patrols};

use super::{DrawOrder, SceneClock, SceneView, draw};
use crate::{
    game::{Pace, Speed, shows_present},
    map::Shown,
    prelude::*,
    screen::{InitGameResource, Phase},
    view::Lens,
    viewpoint::is_playing,
};

/// A guard's tiles a second, at walking pace.
const STRIDE: f64 = 3.0;
/// A town's rounds are worked out again no sooner than this many seconds after it has changed.
const PATIENCE: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    let is_watching = shows_present.and_then(not(is_playing));
    app.init_game_resource::<Rounds>()
        .add_systems(
            Update,
            (find_rounds, take_rounds).chain().in_set(Phase::FindVisible).run_if(is_watching),
        )
        .add_systems(Update, list_guards.pipe(draw).in_set(Phase::DrawSprites));
}

/// Those of the town in the middle of the view.
#[derive(Resource, Default)]
struct Rounds {
    town: Option<(CityId, Weak<Town>, f32)>,
    patrols: Vec<Patrol>,
    finding: Option<Task<Vec<Patrol>>>,
}

fn take_rounds(mut rounds: ResMut<Rounds>, mut redraw: MessageWriter<RequestRedraw>) {
    let Some(task) = &mut rounds.finding else { return };
    redraw.write(RequestRedraw);
    if let Some(patrols) = check_ready(task) {
        (rounds.patrols, rounds.finding) = (patrols, None);
    }
}

fn find_rounds(world: &mut World) {
    let (lens, now) = (world.resource::<Lens>(), world.resource::<Time<Real>>().elapsed_secs());
    // Rounds would be out of date as soon as found, while the months fly by.
    let is_wanted = lens.shows_street() && !world.resource::<Pace>().is_running_faster_than(Speed::Days);
    let sources = &world.resource::<ChunkSources>().0;
    let Some(city) = sources.town_at(Tile::containing(lens.centre())).filter(|_| is_wanted) else { return };
    let town = Arc::downgrade(&sources.towns[city.index()]);
    let is_current = |(known, was, then): &(CityId, Weak<Town>, f32)| {
        *known == city && (was.ptr_eq(&town) || now - then < PATIENCE)
    };
    if !world.resource::<Rounds>().town.as_ref().is_some_and(is_current) {
        let find = deferred_patrols(world, city);
        let mut rounds = world.resource_mut::<Rounds>();
        rounds.town = Some((city, town, now));
        rounds.finding = Some(AsyncComputeTaskPool::get().spawn(async move { find() }));
    }
}

fn list_guards(
    view: SceneView,
    shown: Option<Shown>,
    rounds: Res<Rounds>,
    scene: Res<SceneClock>,
    replay: Option<Res<crate::game::Replay>>,
) -> Vec<(Sprite, Transform)> {
    if shown.is_none() || replay.is_some() || view.has_character() || !view.lens.shows_street() {
        return Vec::new();
    }
    let (art, walked) = (&view.library.art, scene.seconds_of_walking(&view.library.content) * STRIDE);
    let on_duty = rounds
        .patrols
        .iter()
        .filter(|it| !it.steps.is_empty() && (it.post.is_some() || scene.daylight() < 0.5));
    let guards = on_duty.zip(0_u8..=u8::MAX).filter_map(|(patrol, look)| {
        let step = walked as usize + 7 * usize::from(look);
        let [from, to] = [step, step + 1].map(|step| patrol.steps[step % patrol.steps.len()]);
        let (point, way) = (
            from.tile.centre().lerp(to.tile.centre(), walked.fract() as f32),
            to.tile.centre() - from.tile.centre(),
        );
        let outfit = art.outfit(if patrol.post.is_some() { "guard" } else { "watchman" });
        let sprite = art.person(
            outfit,
            look,
            way.normalize_or(Vec2::Y),
            (way != Vec2::ZERO).then_some((4.0 * walked) as u32),
        );
        let middle = point + Vec2::Y * (0.25 - sprite.height as f32 / 32.0);
        (view.lens.span().contains(point) && view.shows(from))
            .then(|| view.sprite_at(sprite, middle, point.y, DrawOrder::Person))
    });
    guards.collect()
}
