//! The sprites of people and creatures.

use std::f32::consts::TAU;

use bevy::platform::collections::HashMap;
use burgage_grid::Seed;
use burgage_paint::PIECE_PIXELS;
use burgage_sim::{Dress, Figure, Pose, Walker, Who};

use super::{DrawOrder, SceneClock, SceneView, draw, shortlists::Shortlists};
use crate::{
    game::{Avatar, Replay, glide},
    library::role_for_dress,
    map::Shown,
    prelude::*,
    screen::Phase,
    view::depth,
};

/// The zoom, in points per tile, from which people are drawn.
pub(super) const CROWD_ZOOM: f32 = 6.0;

/// The offset from a tile's centre to the right hand, and the scale of a held item.
const HAND: Vec2 = Vec2::new(0.3, -0.15);
const HELD_SCALE: f32 = 0.75;
/// The seconds that a stroke of work takes, and how far a tool swings in it, in radians.
const STROKE: f64 = 1.6;
const SWING: f32 = 0.6;
/// How much of the character shows through the dark.
const IN_THE_DARK: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<VisibleFigures>()
        .add_systems(Update, list_visible.pipe(move_figures).in_set(Phase::FindVisible))
        .add_systems(Update, list_figures.pipe(draw).in_set(Phase::DrawSprites));
}

/// The people and creatures that are drawn in this frame.
#[derive(Resource, Default)]
pub(super) struct VisibleFigures {
    pub(super) walkers: Vec<Walker<Who>>,
    /// Where each was last drawn, so that somebody who starts to be simulated glides on from there.
    places: HashMap<Who, Vec2>,
    /// The held items and their bounds.
    pub(super) held: Vec<(ThingId, Rect)>,
}

impl VisibleFigures {
    pub(super) fn find(&self, who: Who) -> Option<&Walker<Who>> {
        self.walkers.iter().find(|walker| walker.figure.who == who)
    }

    pub(super) fn is_anybody_at(&self, spot: Spot) -> bool {
        self.walkers.iter().any(|walker| walker.figure.at == spot)
    }
}

/// Returns the simulated figures, the crowd, and the items that they hold.
fn list_visible(
    world: &World,
    view: SceneView,
    shown: Option<Shown>,
    scene: Res<SceneClock>,
    shortlists: Res<Shortlists>,
) -> (Vec<Figure>, Vec<Walker<Who>>, Vec<(ThingId, Rect)>) {
    // A replay shows no people.
    let Some(shown) =
        shown.filter(|_| world.contains_resource::<Clock>() && !world.contains_resource::<Replay>())
    else {
        return default();
    };
    let (area, is_near) = (view.lens.visible().grown(2), view.lens.zoom() >= CROWD_ZOOM);
    // A guard behind a wall is at most heard, even in the open air.
    let is_screened = |figure: &Figure| matches!(figure.who, Who::Guard(_)) && !view.is_in_sight(figure.at);
    let is_drawn = |figure: &Figure| {
        is_near && area.contains(figure.at.tile) && view.shows(figure.at) && !is_screened(figure)
    };
    let mut figures = burgage_sim::figures(world);
    // From further off than the streets, no chunk is open to say where the roofs are.
    let is_shut_in = |figure: &Figure| !view.lens.shows_street() && shown.place_at(figure.at).is_some();
    figures.retain(|figure| {
        (is_drawn(figure) && !is_shut_in(figure))
            || (figure.who == Who::Character && figure.at.floor == view.floor())
    });
    let crowd = if is_near { shortlists.walkers(world, &view, area, scene.streets) } else { Vec::new() };
    let named = |Walker { figure, point, is_moving, is_working }: Walker| Walker {
        figure: figure.map(Who::Person),
        point,
        is_moving,
        is_working,
    };
    let crowd: Vec<_> = crowd.into_iter().map(named).filter(|walker| is_drawn(&walker.figure)).collect();
    let holders = figures.iter().chain(crowd.iter().map(|walker| &walker.figure));
    let held = holders.filter_map(|figure| {
        let kind = figure.holding.filter(|_| view.lens.shows_street())?;
        let (place, interior) = shown.place_at(figure.at)?;
        let (node, _) = interior.nodes().find(|(_, node)| node.kind == kind && node.at == figure.at)?;
        let bounds = Rect::from_center_size(figure.at.tile.centre() + hand(figure), Vec2::splat(0.45));
        Some((ThingId { place, node }, bounds))
    });
    let held = held.collect();
    (figures, crowd, held)
}

fn move_figures(
    In((figures, crowd, held)): In<(Vec<Figure>, Vec<Walker<Who>>, Vec<(ThingId, Rect)>)>,
    avatar: Option<Res<Avatar>>,
    time: Res<Time>,
    mut visible: ResMut<VisibleFigures>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let moved = figures.into_iter().map(|figure| {
        let from = visible.places.get(&figure.who).copied();
        let (point, is_moving) = glide(from, figure.at.tile.centre(), time.delta_secs());
        let avatar = avatar.as_ref().filter(|_| figure.who == Who::Character);
        Walker { figure, point: avatar.map_or(point, |avatar| avatar.at), is_moving, is_working: false }
    });
    let mut walkers: Vec<_> = moved.collect();
    if walkers.iter().any(|walker| walker.is_moving) {
        redraw.write(RequestRedraw);
    }
    walkers.extend(crowd);
    let places = walkers.iter().map(|walker| (walker.figure.who, walker.point)).collect();
    *visible = VisibleFigures { walkers, places, held };
}

fn heading(figure: &Figure) -> Vec2 {
    IVec2::from(figure.facing.offset()).as_vec2().normalize()
}

fn hand(figure: &Figure) -> Vec2 {
    if heading(figure).x < 0.0 { HAND.with_x(-HAND.x) } else { HAND }
}

fn list_figures(
    view: SceneView,
    visible: Res<VisibleFigures>,
    scene: Res<SceneClock>,
) -> Vec<(Sprite, Transform)> {
    let (art, mut sprites) = (&view.library.art, Vec::new());
    let strokes = scene.seconds_of_walking(&view.library.content) / STROKE;
    for &Walker { ref figure, point, is_moving, is_working } in &visible.walkers {
        // From 0 to 1 through one stroke of their work. Nobody keeps time with their neighbour.
        let stroke = is_working
            .then(|| (strokes + f64::from(Seed::default().at(figure.at.tile).unit())).fract() as f32);
        let stoops = figure.holding.is_none() && stroke.is_some_and(|stroke| stroke > 0.55);
        let (role, look, heading) = (role_for_dress(&figure.dress, art), figure.look, heading(figure));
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
            (_, Pose::Standing) if !stoops => standing(art.person(role, look, heading, step)),
            (_, Pose::Lying) => standing(art.lying(role, look)),
            (_, Pose::Abed) => placed(art.abed(role, look)),
            _ => standing(art.crouching(role, look, heading)),
        };
        let (mut body, place) = view.sprite_at(sprite, point + offset, point.y, DrawOrder::Person);
        if figure.pose == Pose::Hidden {
            body.color.set_alpha(0.45);
        }
        if figure.who == Who::Character && figure.pose != Pose::Hidden {
            // A second copy, over the dark, so that the player never loses sight of them.
            let lit = Sprite { color: Color::WHITE.with_alpha(IN_THE_DARK), ..body.clone() };
            sprites.push((lit, place.with_translation(place.translation.with_z(depth::SKY + 1.0))));
        }
        sprites.push((body, place));
        if let Some(held) = figure.holding.and_then(|kind| art.detail(kind, true)) {
            let (held, place) = view.sprite_at(held, point + hand(figure), point.y, DrawOrder::Held);
            let swing = stroke.map_or(0.0, |stroke| SWING * (2.0 * TAU * stroke).sin());
            sprites.push((
                held,
                place.with_scale(Vec3::splat(HELD_SCALE)).with_rotation(Quat::from_rotation_z(swing)),
            ));
        }
    }
    sprites
}
