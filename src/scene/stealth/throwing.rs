//! Aiming a throw: where it would land, and how far it would be heard.

use burgage_sim::{Noise, Thieving};

use super::{noise::Echo, shows_stealth};
use crate::{
    controls::{Control, Controls},
    game::{Order, Stealth},
    map::Pointer,
    prelude::*,
    screen::Phase,
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aim>()
        .add_systems(Update, aim_by_key.in_set(Phase::Input).run_if(shows_stealth))
        .add_systems(Update, check_aim.in_set(Phase::Request).run_if(shows_stealth))
        .add_ui(Layer::Aim, aim_by_pointer.run_if(shows_stealth));
}

#[derive(Resource, Default)]
pub(super) struct Aim {
    pub(super) is_aiming: bool,
    target: Tile,
    /// What the throw would sound like. `None` where it cannot land.
    landing: Option<Echo>,
}

impl Aim {
    fn throw(&mut self, orders: &mut MessageWriter<Order>) {
        self.is_aiming = false;
        orders.write(Order(Action::Thieve(Thieving::Throw(self.target))));
    }
}

fn aim_by_key(controls: Res<Controls>, mut aim: ResMut<Aim>, mut orders: MessageWriter<Order>) {
    if controls.heading().is_some() {
        aim.is_aiming = false;
    } else if controls.just_pressed(Control::Throw) && std::mem::replace(&mut aim.is_aiming, true) {
        aim.throw(&mut orders);
    }
}

fn check_aim(world: &mut World) {
    let &Aim { is_aiming, target, .. } = world.resource();
    let (floor, reach) =
        (world.resource::<Character>().floor, world.resource::<Stealth>().exposure.throw_noise);
    let noise = Noise { at: target.on(floor), reach, is_cry: false, kind: burgage_sim::NoiseKind::Pebble };
    let can_land = is_aiming && burgage_sim::can_throw_at(world, target);
    world.resource_mut::<Aim>().landing = can_land.then(|| Echo::of(world, noise));
}

fn aim_by_pointer(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    stealth: Res<Stealth>,
    character: Res<Character>,
    mut aim: ResMut<Aim>,
    mut pointer: ResMut<Pointer>,
    mut orders: MessageWriter<Order>,
) {
    if !aim.is_aiming {
        return;
    }
    // Aims at the pointer, clamped to the range. With no pointer, aims straight ahead.
    let (hand, range) = (character.tile.centre(), stealth.exposure.throw as f32);
    let ahead = hand + IVec2::from(character.facing.offset()).as_vec2() * range;
    let wanted = pointer.at.map_or(ahead, |at| lens.to_world(at));
    let target = Tile::containing(hand + (wanted - hand).clamp_length_max(range - 0.25));
    if std::mem::replace(&mut aim.target, target) != target {
        canvas.ctx().request_repaint();
    }
    let (painter, landing) = (canvas.painter(), lens.to_screen(target.centre()));
    let colour = if aim.landing.is_some() { theme::PARCHMENT } else { theme::EMBER };
    painter.extend(egui::Shape::dashed_line(&[lens.to_screen(hand), landing], (1.5, colour), 5.0, 5.0));
    painter.circle(landing, 4.0, colour, (1.0, theme::INK));
    aim.landing.iter().for_each(|echo| echo.draw(&painter, &lens, 1.0, colour));
    let hint = if aim.landing.is_some() { "Click to throw" } else { "It cannot land there" };
    widgets::map_text(&painter, landing - egui::vec2(0.0, 9.0), egui::Align2::CENTER_BOTTOM, hint, 13.0);

    if std::mem::take(&mut pointer.right_clicked) {
        aim.is_aiming = false;
    } else if std::mem::take(&mut pointer.clicked) && target.steps_to(character.tile) > 0 {
        aim.throw(&mut orders);
    }
}
