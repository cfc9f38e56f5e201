//! The side panel for a selected army.

use burgage_sim::{Page, Stance};

use super::{inspector, linked};
use crate::{
    game::{Pace, Speed},
    map::{Census, Following, Selection},
    prelude::*,
    scene::Armies,
    screen::Screen,
    ui::{AddUi, Canvas, Icons, Layer, kit, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Sides, show_army.run_if(in_state(Screen::Game)));
}

fn show_army(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    selection: Res<Selection>,
    armies: Res<Armies>,
    census: Res<Census>,
    icons: Res<Icons>,
    mut following: ResMut<Following>,
    mut pace: ResMut<Pace>,
    mut lens: ResMut<Lens>,
    mut war: Local<Option<Page>>,
) {
    let Selection::Army(id) = *selection else { return };
    // When an army is gone, its war's page says what became of it.
    let Some(army) = armies.armies.iter().find(|army| army.id == id) else {
        return commands.insert_resource(war.take().map_or(Selection::Nothing, Selection::Page));
    };
    *war = Some(army.war.into());
    inspector::side_panel(&mut canvas, |ui| {
        let name = match army.stance {
            Stance::Sailing => "Fleet",
            Stance::Besieging => "Siege camp",
            Stance::Marching | Stance::Camped => "Army",
        };
        inspector::title(ui, &mut commands, name);
        ui.horizontal_top(|ui| {
            if let Some(arms) = census
                .politics
                .banner(army.realm)
                .and_then(|banner| banner.arms)
                .map(|seed| icons.arms(ui.ctx(), seed))
            {
                ui.add(egui::Image::new(arms).fit_to_exact_size(arms.size * 2.0));
            }
            ui.vertical(|ui| linked(ui, &mut commands, &army.doing, |text| text));
        });
        ui.horizontal(|ui| {
            let is_following = *following == Following::Army(id);
            if widgets::toggle(ui, "Follow", is_following, "Keep the camera on it") {
                *following = if is_following { Following::Nothing } else { Following::Army(id) };
                pace.speed = pace.speed.min(Speed::Days);
            }
            if widgets::button(ui, "March along", "Follow from close by, and slowly") {
                lens.fly_to(army.place, Lens::STREET / 2.0);
                *following = Following::Army(id);
                pace.run_at(Speed::Hours);
            }
            if kit::icon_button(
                ui,
                &icons,
                ("swords", "Its war"),
                false,
                "Read how it began, and how it stands",
            ) {
                commands.insert_resource(Selection::Page(army.war.into()));
            }
        });
        egui::ScrollArea::vertical().show(ui, |ui| {
            for section in &army.report {
                widgets::section(ui, section.heading);
                section.lines.iter().for_each(|line| linked(ui, &mut commands, line, |text| text));
            }
        });
    });
}
