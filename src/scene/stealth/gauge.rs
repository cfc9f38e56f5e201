//! A card that shows how far the character can be seen and heard, with the stealth buttons.

use burgage_sim::{AlarmLevel, Alert, Brightness, Burden, Exposure, Thieving};

use super::{shows_stealth, throwing::Aim};
use crate::{
    controls::{Control, Controls},
    game::{Order, Stealth},
    library::Library,
    preferences::Preferences,
    prelude::*,
    scene::dangers::KnownDangers,
    screen::Phase,
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

const WIDTH: f32 = 204.0;
/// The range of footsteps that fills the bar, in tiles.
const LOUD: f32 = 10.0;
const UNEASY: Color32 = Color32::from_rgb(0x8c, 0x68, 0x20);
const ROUSED: Color32 = Color32::from_rgb(0xa0, 0x30, 0x24);

pub(super) fn plugin(app: &mut App) {
    let is_close = |lens: Res<Lens>| lens.shows_ground();
    app.add_systems(Update, obey_keys.in_set(Phase::Input).run_if(shows_stealth))
        .add_ui(Layer::Floating, show_gauge.run_if(shows_stealth.and_then(is_close)));
}

fn order(control: Control, stealth: &Stealth) -> Order {
    let sneak = Thieving::Sneak(!stealth.exposure.is_sneaking);
    Order(Action::Thieve(if control == Control::Sneak { sneak } else { Thieving::Peek }))
}

fn obey_keys(controls: Res<Controls>, stealth: Res<Stealth>, mut orders: MessageWriter<Order>) {
    let pressed =
        [Control::Sneak, Control::Peek].into_iter().filter(|&control| controls.just_pressed(control));
    orders.write_batch(pressed.map(|control| order(control, &stealth)));
}

/// The most urgent status: its text, colour and meaning.
fn status(stealth: &Stealth) -> (&'static str, Color32, &'static str) {
    let exposure = &stealth.exposure;
    match stealth.threat() {
        _ if exposure.is_arrested => ("Under arrest", theme::EMBER, "Pay, or go to the cells."),
        _ if exposure.is_hidden => {
            ("Hidden", theme::SKY, "Only a guard who comes to look in here will find you.")
        }
        Some(Alert::Chasing) => {
            ("Chased", theme::EMBER, "You run a little faster than they do. Get out of sight, then hide.")
        }
        Some(Alert::Searching) => {
            ("Guards are searching", theme::EMBER, "They make you out twice as fast, and give up in time.")
        }
        _ if exposure.is_wanted => (
            "Wanted",
            theme::EMBER,
            "Every guard of this town knows your face until about this time tomorrow.",
        ),
        Some(Alert::Suspicious | Alert::Investigating) if exposure.is_trespassing => {
            ("A guard suspects something", theme::EMBER, "Get out of his outlined tiles, or hide.")
        }
        _ if exposure.is_trespassing => (
            "Trespassing",
            theme::BRASS,
            "Outlined tiles are seen by a guard. Arrows show where he goes next.",
        ),
        _ => ("Free to be here", theme::FADED, "Guards mind you only on guarded ground, or at a crime."),
    }
}

fn show_gauge(
    canvas: Res<Canvas>,
    stealth: Res<Stealth>,
    perils: Res<KnownDangers>,
    library: Res<Library>,
    preferences: Res<Preferences>,
    mut aim: ResMut<Aim>,
    mut orders: MessageWriter<Order>,
) {
    let exposure = &stealth.exposure;
    let light = match exposure.light.brightness(&library.content.stealth.light) {
        Brightness::Dark => "Dark",
        Brightness::Dim => "Dim",
        Brightness::Bright => "Bright",
    };
    let noise = match exposure.footfall {
        0 if exposure.is_sneaking => "Silent, at half speed".to_owned(),
        0 => "Nobody minds your steps".to_owned(),
        tiles => format!("Steps heard from {tiles} tiles"),
    };
    canvas.card("exposure", egui::Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        let (text, colour, meaning) = perils.status(exposure.is_hidden).unwrap_or_else(|| status(&stealth));
        ui.horizontal(|ui| {
            ui.colored_label(colour, text).on_hover_text(meaning);
            if !exposure.onlookers.is_empty() && !exposure.is_hidden {
                widgets::at_right(ui, |ui| ui.small(format!("👁 {}", exposure.onlookers.len())))
                    .on_hover_text("The townsfolk who can see you. They would cry out at a crime.");
            }
        });
        if exposure.is_trespassing {
            widgets::note(ui, meaning);
        }
        show_stakes(ui, exposure);
        // Light does not matter in a dungeon, since prowlers see in the dark.
        if perils.dungeon.is_none() {
            let text = if exposure.is_hidden {
                format!("{light}, but you cannot be seen")
            } else {
                format!("{light}: seen from {} tiles", exposure.seen_from)
            };
            widgets::gauge(ui, exposure.light.share(), &text).on_hover_text(
                "The light on your tile sets how far off you are seen. Douse lamps, or wait for dark or fog.",
            );
        }
        widgets::gauge(ui, f32::from(exposure.footfall) / LOUD, &noise).on_hover_text(
            "On guarded ground and underground, each step is heard unless you sneak. Quiet shortens it.",
        );
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            let buttons = [
                (Control::Sneak, "Sneak", exposure.is_sneaking),
                (Control::Peek, "Peek", exposure.peeking.is_some()),
                (Control::Throw, "Throw", aim.is_aiming),
            ];
            for (control, name, is_on) in buttons {
                let key = preferences.key_name(control);
                let button = egui::Button::new((name, RichText::new(key).small().color(theme::BRASS)));
                if ui.add(button.selected(is_on)).on_hover_text(control.description()).clicked() {
                    match control {
                        Control::Throw => aim.is_aiming = !is_on,
                        _ => drop(orders.write(order(control, &stealth))),
                    }
                }
            }
        });
    });
}

/// The alarm of the house, the weight of the loot, and any bounty.
fn show_stakes(ui: &mut egui::Ui, exposure: &Exposure) {
    if let Some((share, level)) = exposure.alarm {
        let (text, colour) = match level {
            AlarmLevel::Quiet => ("Alarm: all is quiet", theme::LEATHER),
            AlarmLevel::Uneasy => ("Alarm: the house is uneasy", UNEASY),
            AlarmLevel::Roused => ("Alarm: the house is roused", ROUSED),
            AlarmLevel::Lockdown => ("Alarm: get out", ROUSED),
        };
        widgets::tinted_gauge(ui, share, text, colour).on_hover_text(
            "It rises while you stay, and with every noise or trace that a guard finds. It falls only in the morning.",
        );
    }
    widgets::warning(
        ui,
        match exposure.burden {
            Burden::Light => None,
            Burden::Clinking => Some("Your loot clinks, even when you sneak."),
            Burden::Heavy => Some("Your loot clinks, and is too heavy to run with."),
        },
    );
    let bounty = (exposure.bounty > 0)
        .then(|| format!("{} coin on your head. Guards know your face.", number(exposure.bounty)));
    widgets::warning(ui, bounty.as_deref());
}
