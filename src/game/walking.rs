//! Turns held keys and clicks into steps, and animates the character between tiles.

use std::collections::VecDeque;

use burgage_content::schema::Passage;
use burgage_sim::Memory;

use super::{Order, Pace, Stealth};
use crate::{
    controls::{Control, Controls},
    library::Library,
    map::{Following, Pointer},
    notice::Notice,
    prelude::*,
    screen::{Dialog, Phase},
    ui::{AddUi, Layer},
    view::{Lens, OpenChunks, ShownFloor},
    viewpoint::is_playing,
};

const STEP_SECONDS: f32 = 1.0 / Pace::STEPS_A_SECOND;
/// A key must be held this long to repeat, so that a tap is one step.
const REPEAT_DELAY: f32 = 0.22;
/// How far to search for a known tile around a click on an unseen one, in tiles.
const FURTHEST_GUESS: i32 = 40;
const SNEAK_SECONDS: f32 = 0.21;
const ALERT_PAUSE: f32 = 0.7;
/// A sprite that is further than this from its tile jumps there.
const LONGEST_GLIDE: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    let walk = (stop_walking.run_if(on_message::<StopWalking>), plan_walk, take_step).chain();
    let has_character = resource_exists::<Character>;
    app.init_resource::<Walk>()
        .add_message::<WalkTo>()
        .add_message::<StopWalking>()
        .add_systems(Update, walk.in_set(Phase::Input).run_if(is_playing.and_then(in_state(Dialog::None))))
        .add_systems(Update, move_avatar.in_set(Phase::Read).run_if(has_character))
        .add_ui(Layer::Floating, walk_by_click.run_if(is_playing));
}

/// Walks the character to a spot, or to the nearest free one.
#[derive(Message, Clone, Copy)]
pub(crate) struct WalkTo(pub(crate) Spot);

/// Cancels the current walk.
#[derive(Message)]
pub(crate) struct StopWalking;

/// Where the character is drawn, which lags behind their tile.
#[derive(Resource)]
pub(crate) struct Avatar {
    pub(crate) at: Vec2,
    pub(crate) goal: Option<Tile>,
}

#[derive(Resource, Default)]
struct Walk {
    route: VecDeque<Spot>,
    /// Seconds until the next step may be taken.
    rest: f32,
    was_key_held: bool,
    /// The guards' alert at the last step.
    alert: Option<burgage_sim::Alert>,
}

pub(super) fn forget(world: &mut World) {
    world.remove_resource::<Avatar>();
    world.insert_resource(Walk::default());
}

fn stop_walking(mut walk: ResMut<Walk>) {
    walk.route.clear();
}

fn walk_by_click(
    pointer: Res<Pointer>,
    lens: Res<Lens>,
    storey: Res<ShownFloor>,
    mut walks: MessageWriter<WalkTo>,
) {
    let is_on_the_ground = pointer.target.is_none() && lens.shows_ground();
    if let Some(at) = pointer.at.filter(|_| pointer.clicked && is_on_the_ground) {
        let floor = if lens.shows_street() { storey.0 } else { Floor::GROUND };
        walks.write(WalkTo(lens.tile_at(at).on(floor)));
    }
}

fn plan_walk(world: &mut World) {
    let Some(WalkTo(goal)) = world.resource_mut::<Messages<WalkTo>>().drain().last() else { return };
    let Some(goal) = nearest_known(world, goal) else {
        world.write_message(Notice::Info("You have not seen what is there.".to_owned()));
        return;
    };
    match burgage_sim::way_to(world, goal) {
        Ok(mut route) => {
            // A click on one-way stairs also climbs them.
            let stairs = world.resource::<OpenChunks>().tile(goal.tile);
            match stairs.and_then(|tile| tile.passage(&world.resource::<Library>().content)) {
                Some(Passage::Up) => route.push(goal.up()),
                Some(Passage::Down) => route.push(goal.down()),
                _ => {}
            }
            world.resource_mut::<Walk>().route = route.into();
        }
        Err(refusal) => drop(world.write_message(Notice::Info(refusal.to_string()))),
    }
}

/// Limits a walk to tiles that have been seen. Otherwise the pathfinder would solve dungeons for the player.
fn nearest_known(world: &World, goal: Spot) -> Option<Spot> {
    let (memory, open, content) =
        (world.resource::<Memory>(), world.resource::<OpenChunks>(), &world.resource::<Library>().content);
    if goal.floor == Floor::GROUND || memory.holds(goal) {
        return Some(goal);
    }
    let is_walkable = |tile| {
        open.tile(tile).is_some_and(|data| {
            data.is_walkable(content) && data.passage(content).is_none_or(|it| it == Passage::Door)
        })
    };
    let near = Area::around(goal.tile, FURTHEST_GUESS);
    let known = near.iter().filter(|&tile| memory.holds(tile.on(goal.floor)) && is_walkable(tile));
    let nearest = known.min_by(|a, b| a.distance(goal.tile).total_cmp(&b.distance(goal.tile)));
    nearest.map(|tile| tile.on(goal.floor))
}

fn take_step(
    controls: Res<Controls>,
    character: Res<Character>,
    stealth: Option<Res<Stealth>>,
    time: Res<Time>,
    mut walk: ResMut<Walk>,
    mut following: ResMut<Following>,
    mut orders: MessageWriter<Order>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let by_key =
        controls.heading().map(Action::Step).or(controls.is_held(Control::Wait).then_some(Action::Wait));
    let is_new_press = !std::mem::replace(&mut walk.was_key_held, by_key.is_some()) && by_key.is_some();
    walk.rest = (walk.rest - time.delta_secs()).max(-STEP_SECONDS);
    // A rising alert cancels the route, and briefly pauses a held key.
    let alert = stealth.as_ref().and_then(|stealth| stealth.threat());
    if std::mem::replace(&mut walk.alert, alert) < alert {
        walk.route.clear();
        walk.rest = ALERT_PAUSE;
    }
    if by_key.is_some() {
        walk.route.clear();
    } else if walk.route.is_empty() {
        return;
    }
    redraw.write(RequestRedraw);
    if walk.rest > 0.0 && !is_new_press {
        return;
    }
    let is_sneaking = stealth.is_some_and(|stealth| stealth.exposure.is_sneaking);
    let stride = if is_sneaking { SNEAK_SECONDS } else { STEP_SECONDS };
    walk.rest = if is_new_press { REPEAT_DELAY } else { walk.rest + stride };

    // The route is dropped if its next spot is no longer one step away.
    let along_route = walk.route.pop_front().and_then(|next| burgage_sim::stride(character.at(), next));
    match by_key.or(along_route.map(Action::from)) {
        Some(action) => {
            orders.write(Order(action));
            *following = Following::Character;
        }
        None => walk.route.clear(),
    }
}

/// Moves a sprite towards its goal, faster the further behind it is. Also returns whether it had to move.
pub(crate) fn glide(from: Option<Vec2>, goal: Vec2, seconds: f32) -> (Vec2, bool) {
    let from = from.filter(|at| at.distance(goal) < LONGEST_GLIDE).unwrap_or(goal);
    (from.move_towards(goal, Pace::STEPS_A_SECOND * from.distance(goal).max(0.9) * seconds), from != goal)
}

fn move_avatar(
    mut commands: Commands,
    character: Res<Character>,
    walk: Res<Walk>,
    avatar: Option<Res<Avatar>>,
    time: Res<Time>,
) {
    let (at, is_moving) = glide(avatar.map(|avatar| avatar.at), character.tile.centre(), time.delta_secs());
    if is_moving {
        commands.write_message(RequestRedraw);
    }
    commands.insert_resource(Avatar { at, goal: walk.route.back().map(|goal| goal.tile) });
}
