//! Turns held keys and clicks into the character's steps, and glides the figure between tiles.

use std::collections::VecDeque;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::EguiPrimaryContextPass;
use burgage_content::schema::Passage;
use burgage_grid::{Area, Coord, Floor, Spot, Tile};
use burgage_sim::{Action, Character, Memory};

use super::{Following, Order, Pace};
use crate::{
    controls::{Control, Controls},
    dialogs::Dialog,
    library::Library,
    map::Pointer,
    screen::Phase,
    ui::{Layer, Notice},
    view::{Lens, OpenChunks, Storey},
};

const STEP_SECONDS: f32 = 1.0 / Pace::STEPS_A_SECOND;
/// A key must be held this long to repeat, so that a tap is one step.
const REPEAT_DELAY: f32 = 0.22;
/// How far from a click on the unknown a known tile may be, in tiles.
const FURTHEST_GUESS: i32 = 40;
const SNEAK_SECONDS: f32 = 0.21;
const STARTLE: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Legs>()
        .add_message::<WalkTo>()
        .add_message::<Halt>()
        .configure_sets(Update, Walking.in_set(Phase::Input).run_if(in_state(Dialog::None)))
        .add_systems(
            Update,
            (
                (halt.run_if(on_message::<Halt>), plan_walk, take_step).chain().in_set(Walking),
                glide.in_set(Phase::Read),
            )
                .run_if(resource_exists::<Character>),
        )
        .add_systems(
            EguiPrimaryContextPass,
            walk_by_click.in_set(Layer::Floating).run_if(resource_exists::<Character>),
        );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Walking;

/// Sends the character to a spot, or as near to it as there is room to stand.
#[derive(Message, Clone, Copy)]
pub(crate) struct WalkTo(pub(crate) Spot);

/// Gives up the walk that was ordered.
#[derive(Message)]
pub(crate) struct Halt;

/// Where the character is drawn, which trails where they are.
#[derive(Resource)]
pub(crate) struct Avatar {
    pub(crate) at: Vec2,

    pub(crate) goal: Option<Tile>,
}

#[derive(Resource, Default)]
struct Legs {
    route: VecDeque<Spot>,
    /// Seconds until the next step may be taken.
    rest: f32,
    was_key_held: bool,
    /// How roused the guards were at the last step.
    alert: Option<burgage_sim::Alert>,
}

pub(super) fn forget(world: &mut World) {
    world.remove_resource::<Avatar>();
    world.insert_resource(Legs::default());
}

fn halt(mut legs: ResMut<Legs>) {
    legs.route.clear();
}

fn walk_by_click(
    pointer: Res<Pointer>,
    lens: Res<Lens>,
    storey: Res<Storey>,
    mut walks: MessageWriter<WalkTo>,
) {
    if let Some(at) =
        pointer.at.filter(|_| pointer.clicked && pointer.target.is_none() && lens.shows_ground())
    {
        let floor = if lens.shows_street() { storey.0 } else { Floor::GROUND };
        walks.write(WalkTo(Tile::containing(lens.to_world(at)).on(floor)));
    }
}

fn plan_walk(world: &mut World) {
    let Some(WalkTo(goal)) = world.resource_mut::<Messages<WalkTo>>().drain().last() else { return };
    let Some(goal) = nearest_known(world, goal) else {
        world.write_message(Notice::News("You have not seen what is there.".to_owned()));
        return;
    };
    match burgage_sim::way_to(world, goal) {
        Ok(mut route) => {
            // A click on stairs that lead one way takes them.
            let stairs = world.resource::<OpenChunks>().tile(goal.tile);
            match stairs.and_then(|tile| tile.passage(&world.resource::<Library>().content)) {
                Some(Passage::Up) => route.push(goal.up()),
                Some(Passage::Down) => route.push(goal.down()),
                _ => {}
            }
            world.resource_mut::<Legs>().route = route.into();
        }
        Err(refusal) => drop(world.write_message(Notice::News(refusal.to_string()))),
    }
}

/// A click in the dark leads only as far as the character has seen, or it would find the way through a dungeon.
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
    (Area::around(goal.tile, FURTHEST_GUESS)
        .iter()
        .filter(|&tile| memory.holds(tile.on(goal.floor)) && is_walkable(tile)))
    .min_by(|a, b| a.distance(goal.tile).total_cmp(&b.distance(goal.tile)))
    .map(|tile| tile.on(goal.floor))
}

fn take_step(
    controls: Res<Controls>,
    character: Res<Character>,
    prowl: Option<Res<crate::scene::Prowl>>,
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
    // A guard who takes notice or comes near stops a click's walk, and makes a held key pause.
    let alert = prowl.as_ref().and_then(|prowl| prowl.unease());
    if std::mem::replace(&mut legs.alert, alert) < alert {
        legs.route.clear();
        legs.rest = STARTLE;
    }
    if by_key.is_some() {
        legs.route.clear();
    } else if legs.route.is_empty() {
        return;
    }
    redraw.write(RequestRedraw);
    if legs.rest > 0.0 && !is_new_press {
        return;
    }
    let stride = if prowl.is_some_and(|prowl| prowl.is_sneaking()) { SNEAK_SECONDS } else { STEP_SECONDS };
    legs.rest = if is_new_press { REPEAT_DELAY } else { legs.rest + stride };

    // A route ends where something has been built across it, or the character has been moved.
    let along_route = legs.route.pop_front().and_then(|next| burgage_sim::stride(character.at(), next));
    match by_key.or(along_route) {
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
    commands.insert_resource(Avatar { at, goal: legs.route.back().map(|goal| goal.tile) });
}
