//! The sprites of people and creatures.

use bevy::{platform::collections::HashMap, prelude::*, window::RequestRedraw};
use burgage_grid::Spot;
use burgage_paint::{Art, PIECE_PIXELS, Role};
use burgage_sim::{Clock, Dress, Figure, Pose, ThingId, Walker, Who};

use super::{
    Crowds, SceneClock,
    props::draw,
    stage::{Rank, Stage},
};
use crate::{
    game::{Avatar, Pace, Replay},
    map::Shown,
    screen::Phase,
};

/// The zoom, in points per tile, from which people are drawn.
pub(super) const CROWD_ZOOM: f32 = 6.0;
/// Someone who has moved further than this, in tiles, jumps there.
const LONGEST_GLIDE: f32 = 4.0;
/// From the middle of a tile to a right hand, and the size of what it holds.
const HAND: Vec2 = Vec2::new(0.3, -0.15);
const HELD_SCALE: f32 = 0.75;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cast>().add_systems(
        Update,
        (list_cast.pipe(glide).in_set(Phase::Cast), list_figures.pipe(draw).in_set(Phase::Stage)),
    );
}

/// Everybody who is drawn, each where they are drawn.
#[derive(Resource, Default)]
pub(crate) struct Cast {
    walkers: Vec<Walker>,
    /// Where each has glided to. Somebody who steps out of the crowd glides on from there.
    places: HashMap<Who, Vec2>,
    held: Vec<(ThingId, Rect)>,
}

impl Cast {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Walker> {
        self.walkers.iter()
    }

    pub(crate) fn find(&self, who: Who) -> Option<&Walker> {
        self.walkers.iter().find(|walker| walker.figure.who == who)
    }

    pub(super) fn is_anybody_at(&self, spot: Spot) -> bool {
        self.walkers.iter().any(|walker| walker.figure.at == spot)
    }

    /// The things in people's hands, and where they are.
    pub(super) fn held(&self) -> impl Iterator<Item = (ThingId, Rect)> {
        self.held.iter().copied()
    }
}

/// Those who are simulated, and then the crowd.
fn list_cast(
    world: &World,
    stage: Stage,
    shown: Option<Shown>,
    scene: Res<SceneClock>,
    crowds: Res<Crowds>,
) -> (Vec<Figure>, Vec<Walker>, Vec<(ThingId, Rect)>) {
    // Nobody of today belongs in the past.
    let Some(shown) =
        shown.filter(|_| world.contains_resource::<Clock>() && !world.contains_resource::<Replay>())
    else {
        return default();
    };
    let (area, is_near) = (stage.lens.visible().grown(2), stage.lens.zoom() >= CROWD_ZOOM);
    let is_drawn = |figure: &Figure| is_near && area.contains(figure.at.tile) && stage.shows(figure.at);
    let mut figures = burgage_sim::figures(world);
    figures.retain(|figure| {
        is_drawn(figure) || (figure.who == Who::Character && figure.at.floor == stage.floor())
    });
    let mut crowd = if is_near { crowds.walkers(world, &stage, area, scene.streets()) } else { Vec::new() };
    crowd.retain(|walker| is_drawn(&walker.figure));
    let holders = figures.iter().chain(crowd.iter().map(|walker| &walker.figure));
    let held = holders.filter_map(|figure| {
        let kind = figure.holding.filter(|_| stage.lens.shows_street())?;
        let (place, interior) = shown.place_at(figure.at)?;
        let (node, _) = interior.nodes().find(|(_, node)| node.kind == kind && node.at == figure.at)?;
        Some((
            ThingId { place, node },
            Rect::from_center_size(figure.at.tile.centre() + hand(figure), Vec2::splat(0.45)),
        ))
    });
    let held = held.collect();
    (figures, crowd, held)
}

fn glide(
    In((figures, crowd, held)): In<(Vec<Figure>, Vec<Walker>, Vec<(ThingId, Rect)>)>,
    avatar: Option<Res<Avatar>>,
    time: Res<Time>,
    mut cast: ResMut<Cast>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let moved = figures.into_iter().map(|figure| {
        let goal = figure.at.tile.centre();
        let from = cast
            .places
            .get(&figure.who)
            .copied()
            .filter(|at| at.distance(goal) < LONGEST_GLIDE)
            .unwrap_or(goal);
        let point = match avatar.as_ref().filter(|_| figure.who == Who::Character) {
            Some(avatar) => avatar.at,
            None => from
                .move_towards(goal, Pace::STEPS_A_SECOND * from.distance(goal).max(0.9) * time.delta_secs()),
        };
        Walker { figure, point, is_moving: from != goal }
    });
    let mut walkers: Vec<_> = moved.collect();
    if walkers.iter().any(|walker| walker.is_moving) {
        redraw.write(RequestRedraw);
    }
    walkers.extend(crowd);
    let places = walkers.iter().map(|walker| (walker.figure.who, walker.point)).collect();
    *cast = Cast { walkers, places, held };
}

fn heading(figure: &Figure) -> Vec2 {
    IVec2::from(figure.facing.offset()).as_vec2().normalize()
}

fn hand(figure: &Figure) -> Vec2 {
    if heading(figure).x < 0.0 { HAND.with_x(-HAND.x) } else { HAND }
}

pub(crate) fn role_of(dress: &Dress, art: &Art) -> Role {
    match dress {
        Dress::Character => Role::Player,
        Dress::Builder => Role::Builder,
        &Dress::Worker(kind) => Role::Worker(kind),
        Dress::Outfit(id) => art.outfit(id),
        Dress::Townsfolk | Dress::Creature(_) => Role::Townsfolk,
    }
}

fn list_figures(stage: Stage, cast: Res<Cast>) -> Vec<(Sprite, Transform)> {
    let (art, mut sprites) = (&stage.library.art, Vec::new());
    for &Walker { ref figure, point, is_moving } in cast.iter() {
        let (role, look, heading) = (role_of(&figure.dress, art), figure.look, heading(figure));
        let step = is_moving.then(|| (4.0 * heading.round().dot(point).abs()) as u32);
        let standing = |sprite: burgage_paint::Sprite| {
            (sprite, Vec2::Y * (0.25 - sprite.height as f32 / PIECE_PIXELS as f32 / 2.0))
        };
        let placed = |sprite: burgage_paint::Sprite| (sprite, sprite.offset());
        let (sprite, offset) = match (&figure.dress, figure.pose) {
            (&Dress::Creature(kind), _) => {
                let Some(sprite) = art.detail(kind, false) else { continue };
                placed(burgage_paint::Sprite { flip_x: heading.x < 0.0, ..sprite })
            }
            (_, Pose::Standing) => standing(art.person(role, look, heading, step)),
            (_, Pose::Lying) => standing(art.lying(role, look)),
            (_, Pose::Abed) => placed(art.abed(role, look)),
            _ => standing(art.crouching(role, look, heading)),
        };
        let (mut body, place) = stage.put(sprite, point + offset, point.y, Rank::Person);
        if figure.pose == Pose::Hidden {
            body.color.set_alpha(0.45);
        }
        sprites.push((body, place));
        if let Some(held) = figure.holding.and_then(|kind| art.detail(kind, true)) {
            let (held, place) = stage.put(held, point + hand(figure), point.y, Rank::Held);
            sprites.push((held, place.with_scale(Vec3::splat(HELD_SCALE))));
        }
    }
    sprites
}
