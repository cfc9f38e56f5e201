//! The card that shows the next objective, the crew's status and the signal buttons.

use bevy_egui::egui::text::LayoutJob;
use burgage_content::schema::JobStage;
use burgage_sim::{NextStep, Scheme, Signal};
use burgage_text::{Piece, Template};

use super::{StoryState, crew_colour, reckoning::show_aim};
use crate::{
    controls::{Control, Controls},
    game::{Order, Playing, Replay, WalkTo, shows_present},
    preferences::Preferences,
    prelude::*,
    screen::{Dialog, Phase},
    ui::{AddUi, Canvas, Layer, theme, widgets},
};

pub(super) const NAME: &str = "next step";
const WIDTH: f32 = 270.0;
const SIGNALS: [(Control, Signal, &str); 3] = [
    (Control::Owl, Signal::Owl, "Owl"),
    (Control::Cat, Signal::Cat, "Cat"),
    (Control::Scatter, Signal::Scatter, "Scatter"),
];

pub(super) fn plugin(app: &mut App) {
    let shows_signals = not(resource_exists::<Replay>).and_then(|story: Res<StoryState>| story.has_plan());
    app.add_systems(Update, signal_by_keys.in_set(Phase::Input).in_set(Playing).run_if(shows_signals))
        .add_ui(Layer::Map, show_card.in_set(Playing).run_if(shows_present));
}

fn signal_by_keys(controls: Res<Controls>, mut orders: MessageWriter<Order>) {
    let given = SIGNALS.into_iter().filter(|&(control, ..)| controls.just_pressed(control));
    orders.write_batch(given.map(|(_, signal, _)| Order(Action::Scheme(Scheme::Signal(signal)))));
}

fn show_card(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    story: Res<StoryState>,
    preferences: Res<Preferences>,
) {
    let Some(next) = &story.next else { return };
    canvas.first_card(NAME, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing = egui::vec2(5.0, 4.0);
        ui.label(widgets::section_title(&next.title));
        let is_urgent = matches!(next.stage, JobStage::Flee | JobStage::Arrest);
        ui.colored_label(if is_urgent { theme::EMBER } else { theme::PARCHMENT }, &next.text);
        next.twist
            .iter()
            .for_each(|twist| drop(ui.small(RichText::new(twist).italics().color(theme::FADED))));
        if !next.aims.is_empty() {
            let title = RichText::new("Optional aims, for more renown").small();
            egui::CollapsingHeader::new(title)
                .id_salt("aims")
                .show(ui, |ui| next.aims.iter().for_each(|aim| show_aim(ui, aim)));
        }
        if let Some(lesson) = &next.lesson {
            widgets::inset(ui, |ui| drop(ui.label(with_keys(lesson, &preferences))));
        }
        show_short_cuts(ui, next, &mut commands);
        show_crew(ui, &story, next.stage, &preferences, &mut commands);
    });
}

fn show_short_cuts(ui: &mut egui::Ui, next: &NextStep, commands: &mut Commands) {
    let goal = next.at.filter(|_| matches!(next.stage, JobStage::Approach | JobStage::Recruit));
    if goal.is_none() && next.passage.is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(goal) = goal.filter(|_| ui.button("Walk there").clicked()) {
            commands.write_message(WalkTo(goal));
        }
        if let Some(passage) = next.passage.as_ref().filter(|it| widgets::button(ui, &it.label, &it.note)) {
            commands.write_message(Order(passage.action.clone().into()));
        }
    });
}

fn show_crew(
    ui: &mut egui::Ui,
    story: &StoryState,
    stage: JobStage,
    preferences: &Preferences,
    commands: &mut Commands,
) {
    let has_plan = story.has_plan();
    if story.crew().next().is_none() || !(has_plan || matches!(stage, JobStage::Case | JobStage::Search)) {
        return;
    }
    ui.separator();
    ui.spacing_mut().interact_size.y = 14.0;
    for (place, companion) in story.crew().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(&companion.portrait.name).small().color(crew_colour(place)));
            widgets::note(ui, &companion.doing);
        });
    }
    ui.spacing_mut().button_padding.x = 5.0;
    ui.horizontal_wrapped(|ui| {
        let button = |ui: &mut egui::Ui, name, control| {
            let text = RichText::new(preferences.hint(name, control)).small();
            ui.button(text).on_hover_text(Control::description(control)).clicked()
        };
        if button(ui, "Plan", Control::Plan) {
            commands.set_state(Dialog::Plan);
        }
        for (control, signal, name) in SIGNALS.into_iter().filter(|_| has_plan) {
            if button(ui, name, control) {
                commands.write_message(Order(Action::Scheme(Scheme::Signal(signal))));
            }
        }
    });
}

fn control_named(name: &str) -> Option<Control> {
    Control::all().find(|control| format!("{control:?}") == name)
}

/// A lesson, with the player's own key picked out in place of each `[Control]`.
fn with_keys(lesson: &str, preferences: &Preferences) -> LayoutJob {
    let plain = egui::TextFormat::simple(egui::FontId::proportional(13.0), theme::FADED);
    let key = egui::TextFormat { color: Color32::WHITE, background: theme::LEATHER, ..plain.clone() };
    let mut job = LayoutJob::default();
    for piece in Template::of_prose(lesson, ['[', ']']).0 {
        match piece {
            Piece::Slot(name, _) => {
                let shown = control_named(&name).map_or(name, |it| preferences.key_name(it));
                job.append(&format!("\u{a0}{shown}\u{a0}"), 0.0, key.clone());
            }
            Piece::Text(text) => job.append(&text, 0.0, plain.clone()),
            Piece::Phrase(_) | Piece::OneOf(_) => {}
        }
    }
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lessons_name_real_controls_and_show_the_keys_that_the_player_chose() {
        for lesson in &Content::built_in().story.lessons {
            for name in Template::of_prose(&lesson.text, ['[', ']']).slots() {
                assert!(control_named(name).is_some(), "{} names no control in [{name}]", lesson.id);
            }
        }
        let mut preferences = Preferences::default();
        preferences.rebind(Control::Owl, KeyCode::KeyL.into());
        assert_eq!(with_keys("Press [Owl].", &preferences).text, "Press \u{a0}L\u{a0}.");
    }
}
