//! The sprites of furniture, items and doors.

use burgage_content::schema::{Detail, Nature, Purpose};
use burgage_paint::{PIECE_PIXELS, Prop};
use burgage_sim::{Dropped, Taken};

use super::{DrawOrder, SceneView, VisibleFigures, draw};
use crate::{
    library::ware_sprite,
    map::Pointer,
    prelude::*,
    screen::Phase,
    ui::{AddUi, Layer},
};

/// Items are icon-sized, and are shrunk to fit on furniture.
const PERCHED_SCALE: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_props.pipe(draw).in_set(Phase::DrawSprites))
        .add_ui(Layer::Overlay, point_at_things);
}

fn thing_of(prop: &Prop) -> Option<ThingId> {
    prop.thing.map(|(place, node)| ThingId { place, node })
}

/// The props that are in view, known, and not taken.
fn on_show<'a>(view: &'a SceneView, taken: &'a Taken) -> impl Iterator<Item = (Spot, &'a Prop)> {
    let area = view.lens.visible().grown(3);
    let is_taken = move |prop| thing_of(prop).is_some_and(|thing| taken.contains(thing));
    // With a character, `dangers` and `figures` draw traps and prowlers, once they are found.
    let is_peril =
        |prop: &Prop| prop.kind.is_some_and(|kind| is_trap_or_prowler(&view.library.content.details[kind]));
    let props = view.open.props().filter(move |(_, prop)| !(view.has_character() && is_peril(prop)));
    let placed = props.map(|(floor, prop)| (prop.tile.on(floor), prop));
    placed.filter(move |&(spot, prop)| area.contains(spot.tile) && view.is_known(spot) && !is_taken(prop))
}

fn list_props(world: &World, view: SceneView, visible: Res<VisibleFigures>) -> Vec<(Sprite, Transform)> {
    let (art, content) = (&view.library.art, &view.library.content);
    let fixed = on_show(&view, world.resource()).map(|(spot, prop)| {
        let (sprite, order) = match prop.kind {
            None => {
                let is_open = burgage_sim::is_door_open(world, spot) || visible.is_anybody_at(spot);
                let has_lock = view.open.tile(spot.tile).is_some_and(|tile| tile.lock.is_some());
                let is_locked = has_lock && !burgage_sim::is_unlocked(world, spot);
                (art.door(is_open, prop.is_in_north_south_wall, is_locked), DrawOrder::Furniture)
            }
            Some(kind)
                if burgage_sim::is_doused(world, spot) && content.details[kind].serves(Purpose::Light) =>
            {
                (art.detail(kind, false).unwrap_or(prop.sprite), DrawOrder::Item)
            }
            Some(kind) if content.details[kind].nature == Nature::Item => (prop.sprite, DrawOrder::Item),
            Some(kind) if art.is_flat(kind) => (prop.sprite, DrawOrder::Flat),
            _ => (prop.sprite, DrawOrder::Furniture),
        };
        prop_sprite(&view, sprite, spot.tile, prop.perch, order)
    });
    let left = world.resource::<Dropped>().left().filter_map(|(spot, items)| {
        let is_on_show = spot.floor == view.floor() && !view.is_under_a_roof(spot);
        let holder = view.open.tile(spot.tile).filter(|_| is_on_show)?.thing;
        let perch = match holder {
            Some(holder) if content.details[holder].serves(Purpose::Container) => return None,
            holder => holder.and_then(|holder| art.perch(holder, 0)).unwrap_or_default(),
        };
        let sprite = ware_sprite(items.last()?.what, art)?;
        Some(prop_sprite(&view, sprite, spot.tile, perch, DrawOrder::Item))
    });
    fixed.chain(left).collect()
}

fn prop_sprite(
    view: &SceneView,
    sprite: burgage_paint::Sprite,
    tile: Tile,
    perch: Vec2,
    order: DrawOrder,
) -> (Sprite, Transform) {
    let (sprite, place) =
        view.sprite_at(sprite, tile.centre() + perch + sprite.offset(), tile.centre().y, order);
    (sprite, if perch == Vec2::ZERO { place } else { place.with_scale(Vec3::splat(PERCHED_SCALE)) })
}

/// Picks the smallest thing under the pointer, so that a cup can be picked from its table.
fn point_at_things(
    view: SceneView,
    taken: Res<Taken>,
    visible: Res<VisibleFigures>,
    mut pointer: ResMut<Pointer>,
) {
    let Some(point) = pointer.at.map(|at| view.lens.to_world(at)) else { return };
    let drawn = on_show(&view, &taken).filter_map(|(spot, prop)| {
        let size = UVec2::new(prop.sprite.width, prop.sprite.height).as_vec2() / PIECE_PIXELS as f32;
        let centre = spot.tile.centre() + prop.perch + prop.sprite.offset();
        Some((thing_of(prop)?, Rect::from_center_size(centre, size)))
    });
    let held = visible.held.iter().copied().filter(|(_, frame)| frame.contains(point)).min_by_key(|it| it.0);
    if held.is_some() {
        pointer.target = None;
    }
    let under = drawn.filter(|(_, frame)| frame.contains(point));
    let smallest = under.min_by(|a, b| a.1.size().element_product().total_cmp(&b.1.size().element_product()));
    let spot = Tile::containing(point).on(view.floor());
    pointer.thing = held.or(smallest).map(|(thing, _)| thing);
    pointer.is_on_the_unknown = !view.is_known(spot) && !view.is_under_a_roof(spot);
}

pub(crate) fn is_trap_or_prowler(detail: &Detail) -> bool {
    detail.serves(Purpose::Trap) || detail.serves(Purpose::Prowler)
}
