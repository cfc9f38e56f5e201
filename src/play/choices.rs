//! A list of things to choose from, by a click or by the two keys that work the action card.

use crate::{
    controls::{Control, Controls},
    game::Order,
    preferences::Preferences,
    prelude::*,
    ui::{theme, widgets},
};

#[derive(Clone)]
pub(super) struct Choice {
    /// A heading is shown wherever it changes.
    pub(super) heading: &'static str,
    pub(super) label: String,
    pub(super) note: String,
    /// `None` once it has been had.
    pub(super) action: Option<Action>,
}

#[derive(SystemParam)]
pub(super) struct Chooser<'w, 's> {
    controls: Res<'w, Controls>,
    preferences: Res<'w, Preferences>,
    orders: MessageWriter<'w, Order>,
    /// The mark is kept with its label, so that it is dropped when another choice takes that row.
    marked: Local<'s, Option<(usize, String)>>,
}

impl Chooser<'_, '_> {
    pub(super) fn forget(&mut self) {
        *self.marked = None;
    }

    /// Orders the action of whatever is chosen.
    pub(super) fn show(&mut self, ui: &mut egui::Ui, choices: &[Choice]) {
        let still_there =
            self.marked.take().filter(|(row, label)| choices.get(*row).is_some_and(|it| it.label == *label));
        let mut marked = still_there.map(|(row, _)| row);
        let is_pressed = |control| ui.ctx().current_pass_index() == 0 && self.controls.just_pressed(control);
        let (has_moved, is_used) = (is_pressed(Control::NextUse), is_pressed(Control::Use));
        if has_moved {
            marked = next_mark(marked, choices.len());
        }
        let mut chosen = marked.filter(|_| is_used);
        let [next_key, use_key] = [Control::NextUse, Control::Use].map(|it| self.preferences.key_name(it));
        widgets::note(ui, format!("Click one, or mark it with {next_key} and then press {use_key}."));
        egui::ScrollArea::vertical().id_salt("choices").auto_shrink(false).show(ui, |ui| {
            for (row, choice) in choices.iter().enumerate() {
                if !choice.heading.is_empty() && (row == 0 || choices[row - 1].heading != choice.heading) {
                    widgets::section(ui, choice.heading);
                }
                let button = show_choice(ui, choice, (marked == Some(row)).then_some(&use_key));
                if has_moved && marked == Some(row) {
                    button.scroll_to_me(Some(egui::Align::Center));
                }
                chosen = chosen.or(button.clicked().then_some(row));
            }
        });
        *self.marked = marked.map(|row| (row, choices[row].label.clone()));
        self.orders.write_batch(chosen.and_then(|row| choices[row].action.clone()).map(Order));
    }
}

/// `key` is given for the marked row.
fn show_choice(ui: &mut egui::Ui, choice: &Choice, key: Option<&str>) -> egui::Response {
    let row = ui.horizontal_top(|ui| {
        show_key(ui, key);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let button = ui.add_enabled(
                choice.action.is_some(),
                egui::Button::new(&choice.label).wrap().selected(key.is_some()),
            );
            if !choice.note.is_empty() {
                widgets::note(ui, &choice.note);
            }
            button
        })
    });
    row.inner.inner
}

pub(super) fn next_mark(marked: Option<usize>, rows: usize) -> Option<usize> {
    marked.map_or(0, |row| row + 1).checked_rem(rows)
}

/// The key that does the marked row's action, or a gap as wide.
pub(super) fn show_key(ui: &mut egui::Ui, key: Option<&str>) {
    ui.add_sized([22.0, 20.0], egui::Label::new(RichText::new(key.unwrap_or_default()).color(theme::BRASS)));
}
