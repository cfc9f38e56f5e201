//! The panel for a selected cart or ship.

use burgage_sim::{Economy, ReadEconomy};

use super::{city_link, inspector};
use crate::{
    controls::Control,
    game::{Pace, Speed},
    map::{Census, Following, Selection, Shown},
    preferences::Preferences,
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Icons, Layer, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Sides, show_shipment.run_if(in_state(Screen::Game)));
}

fn show_shipment(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    selection: Res<Selection>,
    economy: Economy,
    clock: Res<Clock>,
    census: Res<Census>,
    shown: Shown,
    icons: Res<Icons>,
    preferences: Res<Preferences>,
    mut following: ResMut<Following>,
    mut pace: ResMut<Pace>,
    mut lens: ResMut<Lens>,
) {
    let Selection::Shipment(id) = *selection else { return };
    let Some(shipment) = economy.shipments().get(id) else { return };
    let ((place, _, is_afloat), (ship, master)) =
        (shipment.whereabouts(&economy, clock.days()), shipment.carrier(&economy));
    inspector::side_panel(&mut canvas, |ui| {
        inspector::title(
            ui,
            &mut commands,
            &if is_afloat { format!("The {ship}") } else { "Merchant's cart".to_owned() },
        );
        ui.weak(if is_afloat {
            format!("A merchant ship, under Captain {master}")
        } else {
            format!("Driven by {master}")
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label("From");
            city_link(ui, &mut commands, &census, shipment.from);
            ui.label("to");
            city_link(ui, &mut commands, &census, shipment.to);
        });
        let done = (clock.days() - f64::from(shipment.left)) / f64::from(shipment.due - shipment.left);
        let due = match shipment.due.saturating_sub(clock.turn()) {
            0 | 1 => "Unloads by tomorrow".to_owned(),
            days => format!("Unloads in {days} days"),
        };
        widgets::gauge(ui, done as f32, &due).on_hover_text("Better roads shorten a journey.");

        ui.horizontal(|ui| {
            let is_following = *following == Following::Shipment(id);
            let hint = preferences.hint("Keep the camera on it", Control::Follow);
            if widgets::toggle(ui, "Follow", is_following, &hint) {
                *following = if is_following { Following::Nothing } else { Following::Shipment(id) };
            }
            if widgets::button(ui, "Ride along", "Follow from close by, at walking pace") {
                lens.fly_to(place, Lens::STREET);
                *following = Following::Shipment(id);
                pace.run_at(Speed::Walking);
            }
        });

        widgets::section(ui, "Cargo");
        for &(good, amount) in &shipment.cargo {
            ui.horizontal(|ui| {
                icons.good(ui, good);
                ui.label(format!("{} {}", number(amount), shown.content.goods[good].name.to_lowercase()))
                    .on_hover_text("Merchants carry what is cheap at home and dear where they are going.");
            });
        }
        ui.weak(format!("The buyer paid {} coin.", number(shipment.value)));
    });
}
