//! The sprites of furniture, items and doors, as the character has left them.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use burgage_content::schema::{Nature, Purpose};
use burgage_grid::{Spot, Tile};
use burgage_paint::{Art, PIECE_PIXELS, Prop};
use burgage_sim::{Changes, ThingId, Ware};

use super::{
    figures::Cast,
    pool::Pool,
    stage::{Rank, Stage},
};
use crate::{map::Pointer, screen::Phase, ui::Layer};

/// Items are drawn large enough to be icons, which is too large for a table.
const PERCHED_SCALE: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_props.pipe(draw).in_set(Phase::Stage))
        .add_systems(EguiPrimaryContextPass, point_at_things.in_set(Layer::Overlay));
}

pub(crate) fn picture_of(ware: Ware, art: &Art) -> Option<burgage_paint::Sprite> {
    match ware {
        Ware::Good(good) => Some(art.icon(good)),
        Ware::Thing(kind) => art.detail(kind, false),
    }
}

fn thing_of(prop: &Prop) -> Option<ThingId> {
    prop.thing.map(|(place, node)| ThingId { place, node })
}

/// Those that are in view, known, and not taken.
fn on_show<'a>(stage: &'a Stage, changes: Option<&'a Changes>) -> impl Iterator<Item = (Spot, &'a Prop)> {
    let area = stage.lens.visible().grown(3);
    let is_taken =
        move |prop| changes.zip(thing_of(prop)).is_some_and(|(changes, thing)| changes.is_taken(thing));
    // A character has to find traps and prowlers, which are then drawn as they are now.
    let is_peril = |prop: &Prop| {
        prop.kind.is_some_and(|kind| crate::panels::is_lurking(&stage.library.content.details[kind]))
    };
    (stage
        .open
        .props()
        .filter(move |(_, prop)| !(stage.has_character() && is_peril(prop)))
        .map(|(floor, prop)| (prop.tile.on(floor), prop)))
    .filter(move |&(spot, prop)| area.contains(spot.tile) && stage.is_known(spot) && !is_taken(prop))
}

fn list_props(world: &World, stage: Stage, cast: Res<Cast>) -> Vec<(Sprite, Transform)> {
    let (art, content, changes) =
        (&stage.library.art, &stage.library.content, world.get_resource::<Changes>());
    let fixed = on_show(&stage, changes).map(|(spot, prop)| {
        let (sprite, rank) = match prop.kind {
            None if changes.is_some() => {
                let is_open = burgage_sim::is_door_open(world, spot) || cast.is_anybody_at(spot);
                let has_lock = stage.open.tile(spot.tile).is_some_and(|tile| tile.lock.is_some());
                let is_locked = has_lock && !burgage_sim::is_unlocked(world, spot);
                (art.door(is_open, prop.is_in_north_south_wall, is_locked), Rank::Furniture)
            }
            Some(kind)
                if changes.is_some()
                    && burgage_sim::is_doused(world, spot)
                    && content.details[kind].serves(Purpose::Light) =>
            {
                (art.detail(kind, false).unwrap_or(prop.sprite), Rank::Item)
            }
            Some(kind) if content.details[kind].nature == Nature::Item => (prop.sprite, Rank::Item),
            Some(kind) if art.is_flat(kind) => (prop.sprite, Rank::Flat),
            _ => (prop.sprite, Rank::Furniture),
        };
        lay(&stage, sprite, spot.tile, prop.perch, rank)
    });
    let left = changes.into_iter().flat_map(Changes::left).filter_map(|(spot, items)| {
        let holder = stage
            .open
            .tile(spot.tile)
            .filter(|_| spot.floor == stage.floor() && !stage.is_under_a_roof(spot))?
            .thing;
        let perch = match holder {
            Some(holder) if content.details[holder].serves(Purpose::Container) => return None,
            holder => holder.and_then(|holder| art.perch(holder, 0)).unwrap_or_default(),
        };
        let sprite = picture_of(items.last()?.what, art)?;
        Some(lay(&stage, sprite, spot.tile, perch, Rank::Item))
    });
    fixed.chain(left).collect()
}

fn lay(
    stage: &Stage,
    sprite: burgage_paint::Sprite,
    tile: Tile,
    perch: Vec2,
    rank: Rank,
) -> (Sprite, Transform) {
    let (sprite, place) = stage.put(sprite, tile.centre() + perch + sprite.offset(), tile.centre().y, rank);
    (sprite, if perch == Vec2::ZERO { place } else { place.with_scale(Vec3::splat(PERCHED_SCALE)) })
}

pub(super) fn draw(In(sprites): In<Vec<(Sprite, Transform)>>, mut pool: Pool) {
    pool.show(sprites);
}

/// The smallest thing under the pointer wins, so that a cup can be picked from its table.
fn point_at_things(
    stage: Stage,
    changes: Option<Res<Changes>>,
    cast: Res<Cast>,
    mut pointer: ResMut<Pointer>,
) {
    let Some(point) = pointer.at.map(|at| stage.lens.to_world(at)) else { return };
    let drawn = on_show(&stage, changes.as_deref()).filter_map(|(spot, prop)| {
        let size = UVec2::new(prop.sprite.width, prop.sprite.height).as_vec2() / PIECE_PIXELS as f32;
        Some((
            thing_of(prop)?,
            Rect::from_center_size(spot.tile.centre() + prop.perch + prop.sprite.offset(), size),
        ))
    });
    let held = cast.held().filter(|(_, frame)| frame.contains(point)).min_by_key(|&(thing, _)| thing);
    if held.is_some() {
        pointer.target = None;
    }
    let under = drawn.filter(|(_, frame)| frame.contains(point));
    let smallest = under.min_by(|a, b| a.1.size().element_product().total_cmp(&b.1.size().element_product()));
    let spot = Tile::containing(point).on(stage.floor());
    pointer.thing = held.or(smallest).map(|(thing, _)| thing);
    pointer.is_on_the_unknown = !stage.is_known(spot) && !stage.is_under_a_roof(spot);
}
