//! Turns held keys and clicks into the character's steps, and glides the figure between tiles.

use std::collections::VecDeque;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::EguiPrimaryContextPass;
use burgage_chunk::{Sources, TileCache};
use burgage_grid::{Area, Coord, Dir, Tile, find_walk};
use burgage_sim::{Action, Character};

use super::{Following, Order, Pace};
use crate::{
    controls::{Control, Controls},
    dialogs::Dialog,
    map::{Pointer, Shown},
    screen::Phase,
    ui::{Layer, Notice},
    view::Lens,
};

const STEP_SECONDS: f32 = 1.0 / Pace::STEPS_A_SECOND;
/// A key must be held this long to repeat, so that a tap is one step.
const REPEAT_DELAY: f32 = 0.22;
/// The furthest that a click leads, and how far round a walk may go, in tiles.
const FURTHEST: i32 = 240;
const DETOUR: i32 = 48;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Legs>()
        .add_message::<WalkTo>()
        .configure_sets(Update, Walking.in_set(Phase::Input).run_if(in_state(Dialog::None)))
        .add_systems(
            Update,
            ((plan_walk, take_step).chain().in_set(Walking), glide.in_set(Phase::Read))
                .run_if(resource_exists::<Character>),
        )
        .add_systems(
            EguiPrimaryContextPass,
            walk_by_click.in_set(Layer::Floating).run_if(resource_exists::<Character>),
        );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Walking;

/// Sends the character to a tile, or as near to it as there is room to stand.
#[derive(Message, Clone, Copy)]
struct WalkTo(Tile);

/// Where the character is drawn, which trails where they are.
#[derive(Resource)]
pub(crate) struct Avatar {
    pub(crate) at: Vec2,
    pub(crate) is_moving: bool,
    pub(crate) goal: Option<Tile>,
}

#[derive(Resource, Default)]
struct Legs {
    route: VecDeque<Tile>,
    /// Seconds until the next step may be taken.
    rest: f32,
    was_key_held: bool,
}

pub(super) fn forget(world: &mut World) {
    world.remove_resource::<Avatar>();
    world.insert_resource(Legs::default());
}

fn walk_by_click(pointer: Res<Pointer>, lens: Res<Lens>, mut walks: MessageWriter<WalkTo>) {
    if let Some(at) =
        pointer.at.filter(|_| pointer.clicked && pointer.target.is_none() && lens.shows_ground())
    {
        walks.write(WalkTo(Tile::containing(lens.to_world(at))));
    }
}

fn plan_walk(
    mut walks: MessageReader<WalkTo>,
    shown: Shown,
    character: Res<Character>,
    mut legs: ResMut<Legs>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(&WalkTo(goal)) = walks.read().last() else { return };
    match route(&shown, character.tile, goal) {
        Ok(route) => legs.route = route,
        Err(reason) => drop(notices.write(Notice::News(reason.to_owned()))),
    }
}

/// The tiles to step on, in order.
fn route(sources: &Sources, from: Tile, goal: Tile) -> Result<VecDeque<Tile>, &'static str> {
    if from.steps_to(goal) > FURTHEST {
        return Err("That is too far to walk in one go. To travel, select a city.");
    }
    let mut tiles = TileCache::default();
    let mut is_open = |tile| tiles.get(sources, tile).is_walkable(&sources.content);
    let nearby = Area::around(goal, 2).iter().filter(|&tile| is_open(tile));
    let nearest = nearby.min_by_key(|tile| (tile.steps_to(goal), tile.steps_to(from)));
    let goal = nearest.ok_or("There is nowhere to stand there.")?;
    let walk = find_walk(from, goal, Area::spanning(from, goal).grown(DETOUR), is_open);
    Ok(walk.ok_or("No way leads there on foot.")?.into_iter().skip(1).collect())
}

fn take_step(
    controls: Res<Controls>,
    character: Res<Character>,
    time: Res<Time>,
    mut legs: ResMut<Legs>,
    mut following: ResMut<Following>,
    mut orders: MessageWriter<Order>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let by_key =
        controls.heading().map(Action::Step).or(controls.is_held(Control::Wait).then_some(Action::Wait));
    let is_new_press = !std::mem::replace(&mut legs.was_key_held, by_key.is_some()) && by_key.is_some();
    legs.rest = (legs.rest - time.delta_secs()).max(-STEP_SECONDS);
    if by_key.is_some() {
        legs.route.clear();
    } else if legs.route.is_empty() {
        return;
    }
    redraw.write(RequestRedraw);
    if legs.rest > 0.0 && !is_new_press {
        return;
    }
    legs.rest = if is_new_press { REPEAT_DELAY } else { legs.rest + STEP_SECONDS };

    // A route ends where something has been built across it, or the character has been moved.
    let next = legs.route.pop_front().filter(|next| next.steps_to(character.tile) == 1);
    let along_route =
        next.and_then(|next| Dir::towards(next.x - character.tile.x, next.y - character.tile.y));
    match by_key.or(along_route.map(Action::Step)) {
        Some(action) => {
            orders.write(Order(action));
            *following = Following::Character;
        }
        None => legs.route.clear(),
    }
}

fn glide(
    mut commands: Commands,
    character: Res<Character>,
    legs: Res<Legs>,
    avatar: Option<Res<Avatar>>,
    time: Res<Time>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let place = character.tile.centre();
    let from = avatar.map(|avatar| avatar.at).filter(|at| at.distance(place) < 4.0).unwrap_or(place);
    // It hurries when it falls behind, as it does on diagonals.
    let at =
        from.move_towards(place, Pace::STEPS_A_SECOND * from.distance(place).max(0.9) * time.delta_secs());
    if from != place {
        redraw.write(RequestRedraw);
    }
    commands.insert_resource(Avatar { at, is_moving: from != place, goal: legs.route.back().copied() });
}
