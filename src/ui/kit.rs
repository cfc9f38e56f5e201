//! The parts that a panel is built from: a picture and a title, linked sentences, icon buttons and small graphs.

use burgage_sim::{Page, Prose};

use super::{Canvas, Icons, theme, widgets};
use crate::prelude::*;

/// A button with an icon, and perhaps a word. It is highlighted while it is on. Returns whether it was clicked.
pub(crate) fn icon_button(
    ui: &mut egui::Ui,
    icons: &Icons,
    (icon, word): (&str, &str),
    is_on: bool,
    hint: &str,
) -> bool {
    let image = icons.image(icon).alt_text(hint);
    let button =
        if word.is_empty() { egui::Button::image(image) } else { egui::Button::image_and_text(image, word) };
    ui.add(button.selected(is_on)).on_hover_text(hint).clicked()
}

/// A picture beside a title and a line under it.
pub(crate) fn header(ui: &mut egui::Ui, picture: egui::Image, title: &str, subtitle: &str) {
    ui.horizontal(|ui| {
        ui.add(picture);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(egui::Label::new(RichText::new(title).heading().color(theme::BRASS)).wrap());
            ui.add(egui::Label::new(RichText::new(subtitle).weak()).wrap());
        });
    });
}

/// Sentences in which each name is a link. Returns the page of one that was clicked.
pub(crate) fn prose(ui: &mut egui::Ui, prose: &Prose, style: impl Fn(RichText) -> RichText) -> Option<Page> {
    let mut clicked = None;
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (egui::Vec2::ZERO, 15.0);
        ui.horizontal_wrapped(|ui| {
            let mut spans = prose.0.iter().peekable();
            let mut taken = 0;
            while let Some(span) = spans.next() {
                let text = style(RichText::new(&span.text[std::mem::take(&mut taken)..]));
                let Some(page) = span.link else {
                    ui.label(text);
                    continue;
                };
                // A stop after a name goes with it, so that it is never alone on a line.
                let after = spans.peek().filter(|next| next.link.is_none()).map_or("", |next| &next.text);
                taken = after.len() - after.trim_start_matches(['.', ',', ':']).len();
                let mut job = egui::text::LayoutJob::default();
                for part in
                    [text.color(theme::BRASS), style(RichText::new(&after[..taken]).color(theme::PARCHMENT))]
                {
                    part.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center);
                }
                clicked = clicked.or(ui.link(job).clicked().then_some(page));
            }
        });
    });
    clicked
}

/// A style for [`prose`] that is small and dim.
pub(crate) fn aside(text: RichText) -> RichText {
    text.small().color(theme::FADED)
}

/// A graph with no axes, from zero to the greatest value.
pub(crate) fn sparkline(ui: &mut egui::Ui, size: egui::Vec2, values: &[f32]) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    let (most, last) = (values.iter().copied().fold(1.0, f32::max), values.len().saturating_sub(1).max(1));
    let points = values
        .iter()
        .enumerate()
        .map(|(index, value)| rect.lerp_inside([index as f32 / last as f32, 1.0 - value / most]));
    ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, theme::WALNUT));
    ui.painter().line(points.collect(), (1.5, theme::SKY));
    response
}

/// A button of a palette: an icon and a word, at the left of a given width.
pub(crate) fn tool_button(
    ui: &mut egui::Ui,
    icon: egui::Image,
    word: &str,
    width: f32,
    is_on: bool,
) -> egui::Response {
    let button = egui::Button::new((icon, word, egui::Atom::grow())).selected(is_on).truncate();
    ui.add_sized([width, 24.0], button)
}

/// Says what the tool in hand does, at the bottom of the map.
pub(crate) fn tool_card(canvas: &Canvas, title: &str, hint: &str, buttons: impl FnOnce(&mut egui::Ui)) {
    // It keeps clear of the minimap, and of the scale bar.
    let right = canvas.card_rect("minimap").map_or(canvas.free().max.x, |minimap| minimap.min.x);
    let width = (right - canvas.free().min.x - 40.0).clamp(160.0, 420.0);
    let x = canvas.free().center().x.min(right - width / 2.0 - 16.0);
    let lift = if x - width / 2.0 - canvas.free().min.x < 150.0 { 42.0 } else { 10.0 };
    let area = egui::Area::new("tool".into()).pivot(egui::Align2::CENTER_BOTTOM);
    canvas.pin(area.fixed_pos(egui::pos2(x, canvas.free().max.y - lift)), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(width);
            ui.horizontal(|ui| {
                ui.colored_label(theme::BRASS, title);
                widgets::at_right(ui, buttons);
            });
            ui.small(hint);
        })
    });
}

/// A few lines beside the pointer, which take no click.
pub(crate) fn at_pointer(canvas: &Canvas, at: egui::Pos2, draw: impl FnOnce(&mut egui::Ui)) {
    let area = egui::Area::new("hover".into())
        .fixed_pos(at + egui::vec2(18.0, 18.0))
        .interactable(false)
        .constrain_to(canvas.free());
    canvas.pin(area, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(250.0);
            draw(ui);
        })
    });
}
