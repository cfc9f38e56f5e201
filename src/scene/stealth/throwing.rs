//! Aiming a throw: where it would land, and how far it would be heard.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_grid::{Coord, Tile};
use burgage_sim::{Action, Character, Noise, Thieving};

use super::{Prowl, is_prowling, noise::ring};
use crate::{
    controls::{Control, Controls},
    game::Order,
    map::Pointer,
    screen::Phase,
    ui::{Canvas, Layer, theme, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aim>()
        .add_systems(
            Update,
            (aim_by_key.in_set(Phase::Input), judge_aim.in_set(Phase::Request)).run_if(is_prowling),
        )
        .add_systems(
            EguiPrimaryContextPass,
            aim_by_pointer.after(Layer::Map).before(Layer::Overlay).run_if(is_prowling),
        );
}

#[derive(Resource, Default)]
pub(super) struct Aim {
    pub(super) is_aiming: bool,
    target: Tile,
    is_good: bool,
}

impl Aim {
    fn let_fly(&mut self, orders: &mut MessageWriter<Order>) {
        self.is_aiming = false;
        orders.write(Order(Action::Thieve(Thieving::Throw(self.target))));
    }
}

fn aim_by_key(controls: Res<Controls>, mut aim: ResMut<Aim>, mut orders: MessageWriter<Order>) {
    if controls.heading().is_some() {
        aim.is_aiming = false;
    } else if controls.just_pressed(Control::Throw) && std::mem::replace(&mut aim.is_aiming, true) {
        aim.let_fly(&mut orders);
    }
}

fn judge_aim(world: &mut World) {
    let &Aim { is_aiming, target, .. } = world.resource();
    world.resource_mut::<Aim>().is_good = is_aiming && burgage_sim::can_throw_at(world, target);
}

fn aim_by_pointer(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    prowl: Res<Prowl>,
    character: Res<Character>,
    mut aim: ResMut<Aim>,
    mut pointer: ResMut<Pointer>,
    mut orders: MessageWriter<Order>,
) {
    if !aim.is_aiming {
        return;
    }
    // It falls short of a pointer that is out of range. With no pointer it goes straight ahead.
    let (hand, range) = (character.tile.centre(), prowl.exposure.throw as f32);
    let ahead = hand + IVec2::from(character.facing.offset()).as_vec2() * range;
    let wanted = pointer.at.map_or(ahead, |at| lens.to_world(at));
    let target = Tile::containing(hand + (wanted - hand).clamp_length_max(range - 0.25));
    if std::mem::replace(&mut aim.target, target) != target {
        canvas.ctx().request_repaint();
    }
    let (painter, landing) = (canvas.painter(), lens.to_screen(target.centre()));
    let colour = if aim.is_good { theme::PARCHMENT } else { theme::EMBER };
    painter.extend(egui::Shape::dashed_line(&[lens.to_screen(hand), landing], (1.5, colour), 5.0, 5.0));
    painter.circle(landing, 4.0, colour, (1.0, theme::INK));
    if aim.is_good {
        let noise =
            Noise { at: target.on(character.floor), reach: prowl.exposure.throw_noise, is_cry: false };
        ring(&painter, &lens, noise, 1.0, colour);
    }
    let hint = if aim.is_good { "Click to throw" } else { "It cannot land there" };
    widgets::map_text(&painter, landing - egui::vec2(0.0, 9.0), egui::Align2::CENTER_BOTTOM, hint, 13.0);

    if std::mem::take(&mut pointer.right_clicked) {
        aim.is_aiming = false;
    } else if std::mem::take(&mut pointer.clicked) && target.steps_to(character.tile) > 0 {
        aim.let_fly(&mut orders);
    }
}
