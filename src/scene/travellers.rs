//! Carts and ships on the map, and a pin over the character.

use burgage_atlas::{DOMAIN_RADIUS, RouteKind};
use burgage_grid::CHUNK_SIZE;
use burgage_sim::{Economy, Geography, ReadEconomy, ShipmentId};

use super::{DrawOrder, SceneClock, SceneView, draw};
use crate::{
    game::{Avatar, shows_present},
    map::{LabelObstacles, Pointer, Selection, ring},
    prelude::*,
    screen::Phase,
    ui::{AddUi, Canvas, Layer, theme},
    view::Lens,
};

/// Below this zoom the character's pin is larger.
const PIN_ZOOM: f32 = 14.0;
/// Below this zoom a vehicle is a small mark, and not a sprite.
const VEHICLE_ZOOM: f32 = 0.45;
/// A vehicle is never drawn smaller than it would be at this zoom.
const SMALLEST_VEHICLE: f32 = 10.0;
/// A ship goes on from the end of its lane to any quay in the town's domain.
const TO_A_BERTH: f32 = (DOMAIN_RADIUS * CHUNK_SIZE) as f32;

pub(super) fn plugin(app: &mut App) {
    let find = (bound_routes.run_if(resource_exists_and_changed::<Geography>), find_vehicles).chain();
    app.init_resource::<Vehicles>()
        .init_resource::<RouteBounds>()
        .add_systems(
            Update,
            (find.run_if(shows_present), forget_vehicles.run_if(not(shows_present)))
                .in_set(Phase::FindVisible),
        )
        .add_systems(Update, list_vehicles.pipe(draw).in_set(Phase::DrawSprites))
        .add_ui(Layer::Figures, mark_shipments.run_if(shows_present))
        .add_ui(Layer::Badges, mark_character.run_if(shows_present.and_then(resource_exists::<Avatar>)));
}

/// The vehicles in view.
#[derive(Resource, Default)]
struct Vehicles(Vec<Vehicle>);

/// Where a vehicle on each route could be, by its id.
#[derive(Resource, Default)]
struct RouteBounds(Vec<Rect>);

struct Vehicle {
    id: ShipmentId,
    place: Vec2,
    heading: Vec2,
    is_afloat: bool,
    is_great: bool,
}

fn vehicle_scale(lens: &Lens) -> f32 {
    (SMALLEST_VEHICLE / lens.zoom()).max(1.0)
}

fn bound_routes(geography: Res<Geography>, mut routes: ResMut<RouteBounds>) {
    let bounds = geography.atlas().routes.iter().map(|route| {
        let line = route.line.0.iter().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        line.inflate(if route.kind == RouteKind::Sea { TO_A_BERTH } else { 1.0 })
    });
    routes.0 = bounds.collect();
}

fn find_vehicles(
    lens: Res<Lens>,
    economy: Economy,
    scene: Res<SceneClock>,
    bounds: Res<RouteBounds>,
    mut vehicles: ResMut<Vehicles>,
) {
    vehicles.0.clear();
    let span = lens.span().inflate(3.0 * vehicle_scale(&lens));
    let is_near: Vec<_> = bounds.0.iter().map(|route| !route.intersect(span).is_empty()).collect();
    let near = economy.shipments().iter().filter(|it| it.legs.iter().any(|leg| is_near[leg.route.index()]));
    vehicles.0.extend(near.filter_map(|shipment| {
        let (place, heading, is_afloat) = shipment.whereabouts(&economy, scene.journeys);
        span.contains(place).then_some(Vehicle {
            id: shipment.id,
            place,
            heading,
            is_afloat,
            is_great: shipment.has_great_ships,
        })
    }));
}

fn forget_vehicles(mut vehicles: ResMut<Vehicles>) {
    vehicles.0.clear();
}

fn list_vehicles(view: SceneView, vehicles: Res<Vehicles>) -> Vec<(Sprite, Transform)> {
    let (art, scale) = (&view.library.art, Vec3::splat(vehicle_scale(&view.lens)));
    let is_drawn = view.lens.zoom() >= VEHICLE_ZOOM && view.floor() == Floor::GROUND;
    let sprites = vehicles.0.iter().filter(|_| is_drawn).map(
        |&Vehicle { place, heading, is_afloat, is_great, .. }| {
            let sprite = if is_afloat { art.ship(heading, is_great) } else { art.cart(heading) };
            let (sprite, transform) = view.sprite_at(sprite, place, place.y, DrawOrder::Flat);
            (sprite, transform.with_scale(scale))
        },
    );
    sprites.collect()
}

fn mark_shipments(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    vehicles: Res<Vehicles>,
    selection: Res<Selection>,
    mut pointer: ResMut<Pointer>,
) {
    let painter = canvas.painter();
    let reach = if lens.zoom() < VEHICLE_ZOOM { 7.0 } else { (lens.zoom() * 1.1).max(13.0) };
    for &Vehicle { id, place, heading, is_afloat, .. } in &vehicles.0 {
        let (at, this) = (lens.to_screen(place), Selection::Shipment(id));
        pointer.claim(egui::Rect::from_center_size(at, egui::Vec2::splat(2.0 * reach)), this);
        if *selection == this {
            ring(&painter, at, reach + 4.0);
        }
        if lens.zoom() >= VEHICLE_ZOOM {
            continue;
        }
        if is_afloat {
            let corner = |x: f32, y| at + egui::vec2(x * heading.x.signum(), y);
            let sail = vec![corner(-2.0, -6.0), corner(3.5, 0.5), corner(-2.0, 0.5)];
            painter.add(egui::Shape::convex_polygon(sail, theme::PARCHMENT, egui::Stroke::NONE));
            painter.line_segment([corner(-3.5, 2.0), corner(4.0, 2.0)], (2.0, theme::WALNUT));
        } else {
            painter.circle(at, 2.0, theme::BRASS, (0.8, theme::INK));
        }
    }
}

fn mark_character(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    avatar: Res<Avatar>,
    mut obstacles: ResMut<LabelObstacles>,
) {
    let painter = canvas.painter();
    if let Some(goal) = avatar.goal {
        ring(&painter, lens.to_screen(goal.centre()), (lens.zoom() * 0.3).max(4.0));
    }
    // Also drawn close up, so that the character can be found in a crowd.
    let size = if lens.zoom() < PIN_ZOOM { 7.0 } else { 4.0 };
    let tip = lens.to_screen(avatar.at - Vec2::Y) - egui::vec2(0.0, 2.0);
    let pin = vec![tip, tip + egui::vec2(-size, -1.7 * size), tip + egui::vec2(size, -1.7 * size)];
    obstacles.add(&lens, egui::Rect::from_points(&pin));
    painter.add(egui::Shape::convex_polygon(pin, theme::BRASS, (1.5, theme::INK)));
}
