//! Small pieces that many panels use.

use burgage_content::typed;

use super::theme;
use crate::prelude::*;

pub(crate) fn heading(ui: &mut egui::Ui, text: &str) -> egui::Response {
    ui.heading(RichText::new(text).color(theme::BRASS))
}

/// A heading with a button at its right. Returns whether that was clicked.
pub(crate) fn title_bar(ui: &mut egui::Ui, title: &str, button: &str) -> bool {
    let row = ui.horizontal(|ui| {
        heading(ui, title);
        at_right(ui, |ui| ui.button(button)).clicked()
    });
    row.inner
}

pub(crate) fn section(ui: &mut egui::Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(section_title(text));
}

pub(crate) fn section_title(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).small().extra_letter_spacing(1.2).color(theme::BRASS)
}

/// The highlighted button for a panel's main action.
pub(crate) fn main_button(text: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).size(16.0).color(Color32::WHITE))
        .fill(Color32::from_rgb(0x9a, 0x4e, 0x32))
        .stroke((1.0, theme::BRASS))
}

/// A button with a tooltip. Returns whether it was clicked.
pub(crate) fn button<'a>(ui: &mut egui::Ui, text: impl egui::IntoAtoms<'a>, hint: &str) -> bool {
    ui.button(text).on_hover_text(hint).clicked()
}

/// A button with a tooltip, highlighted while it is on. Returns whether it was clicked.
pub(crate) fn toggle(ui: &mut egui::Ui, text: &str, is_on: bool, hint: &str) -> bool {
    ui.add(egui::Button::new(text).selected(is_on)).on_hover_text(hint).clicked()
}

pub(crate) fn fixed_panel(panel: egui::Panel, width: f32) -> egui::Panel {
    panel.resizable(false).exact_size(width).frame(side_frame())
}

/// A frameless panel at the bottom of another.
pub(crate) fn footer(name: &'static str) -> egui::Panel {
    egui::Panel::bottom(name).frame(egui::Frame::NONE).show_separator_line(false)
}

pub(crate) fn modal(ctx: &egui::Context, name: &str) -> egui::Modal {
    egui::Modal::new(egui::Id::new(name)).frame(egui::Frame::window(&ctx.global_style()))
}

pub(crate) fn side_frame() -> egui::Frame {
    egui::Frame::new().fill(theme::OAK).inner_margin(10)
}

/// Lays out the rest of a row from its right end.
pub(crate) fn at_right<R>(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), draw).inner
}

/// A text field that selects all its text when it is focused.
pub(crate) fn select_all_on_focus(ui: &mut egui::Ui, field: egui::TextEdit) -> egui::Response {
    let mut output = field.show(ui);
    let response = output.response.response;
    if response.gained_focus() || response.clicked() {
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

/// A row with a name, a value and a tooltip.
pub(crate) fn fact(ui: &mut egui::Ui, name: &str, value: impl Into<egui::WidgetText>, explanation: &str) {
    let (_, row) = ui.allocate_space(egui::vec2(ui.available_width(), 16.0));
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let mut row =
        ui.new_child(egui::UiBuilder::new().max_rect(row.with_max_x(row.max.x - 10.0)).layout(layout));
    row.weak(name).on_hover_text(explanation);
    at_right(&mut row, |ui| ui.label(value)).on_hover_text(explanation);
}

/// Small, dim text.
pub(crate) fn note(ui: &mut egui::Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// Small orange text, if there is any.
pub(crate) fn warning(ui: &mut egui::Ui, text: Option<&str>) {
    if let Some(text) = text {
        ui.add(egui::Label::new(RichText::new(capitalised(text)).small().color(theme::EMBER)).wrap());
    }
}

/// Text that is cut short rather than wrapped.
pub(crate) fn one_line(text: impl Into<egui::WidgetText>) -> egui::Label {
    egui::Label::new(text).truncate().show_tooltip_when_elided(false)
}

/// A darker box, as wide as the panel.
pub(crate) fn inset<R>(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui) -> R) -> R {
    let shown = egui::Frame::new().fill(theme::INK).corner_radius(3).inner_margin(7).show(ui, |ui| {
        ui.take_available_width();
        draw(ui)
    });
    shown.inner
}

/// A progress bar with text on it.
pub(crate) fn gauge(ui: &mut egui::Ui, share: f32, text: &str) -> egui::Response {
    tinted_gauge(ui, share, text, theme::LEATHER)
}

pub(crate) fn tinted_gauge(ui: &mut egui::Ui, share: f32, text: &str, colour: Color32) -> egui::Response {
    let (bar, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 17.0), egui::Sense::hover());
    let (painter, font) = (ui.painter(), egui::TextStyle::Small.resolve(ui.style()));
    painter.rect_filled(bar, 2.0, theme::INK);
    painter.rect_filled(bar.split_left_right_at_fraction(share.clamp(0.0, 1.0)).0, 2.0, colour);
    let start = bar.left_center() + egui::vec2(5.0, 0.0);
    painter.text(start, egui::Align2::LEFT_CENTER, text, font, theme::PARCHMENT);
    response
}

/// A drop-down of choices.
pub(crate) fn pick<T: Copy + PartialEq>(
    ui: &mut egui::Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = T>,
    label: impl Fn(T) -> String,
) -> egui::Response {
    let menu = egui::ComboBox::from_id_salt(name).width(170.0).height(400.0).selected_text(label(*value));
    menu.show_ui(ui, |ui| choices.into_iter().for_each(|it| drop(ui.selectable_value(value, it, label(it)))))
        .response
}

/// A slider whose number can also be typed. Returns why a typed number was refused.
pub(crate) fn edit_number<N: Copy + PartialOrd + Into<i64> + TryFrom<i64>>(
    ui: &mut egui::Ui,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
    unit: &str,
    hint: &str,
) -> Option<String> {
    let [mut wanted, least, most]: [i64; 3] = [*value, *range.start(), *range.end()].map(Into::into);
    let slider = egui::Slider::new(&mut wanted, least..=most)
        .logarithmic(most > 200)
        .clamping(egui::SliderClamping::Never)
        .update_while_editing(false)
        .custom_parser(|text| {
            typed::whole_number::<i64>(text.trim().trim_end_matches(unit.trim())).map(|it| it as f64)
        })
        .suffix(unit);
    let slider = ui.add(slider).on_hover_text(format!("{hint} From {least} to {most}."));
    if slider.dragged() {
        wanted = wanted.clamp(least, most);
    }
    match N::try_from(wanted).ok().filter(|wanted| range.contains(wanted)) {
        Some(wanted) => *value = wanted,
        None => return Some(format!("must be from {least} to {most}, not {wanted}.")),
    }
    None
}

/// Fits a picture, if there is one, in a dark frame.
pub(crate) fn picture(ui: &egui::Ui, frame: egui::Rect, picture: Option<&egui::TextureHandle>) {
    ui.painter().rect_filled(frame, 0.0, theme::INK);
    if let Some(picture) = picture {
        let size = picture.size_vec2() * (frame.size() / picture.size_vec2()).min_elem();
        egui::Image::new(picture).paint_at(ui, egui::Rect::from_center_size(frame.center(), size));
    }
}

pub(crate) fn swatch(ui: &mut egui::Ui, colour: Color32, text: &str) {
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(egui::Vec2::splat(11.0));
        ui.painter().rect(rect, 2.0, colour, (1.0, theme::FADED), egui::StrokeKind::Inside);
        ui.small(text);
    });
}

/// Light text with a dark outline, readable on any background.
pub(crate) fn map_text(painter: &egui::Painter, at: egui::Pos2, anchor: egui::Align2, text: &str, size: f32) {
    let galley = painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(size), theme::PARCHMENT);
    let top_left = anchor.anchor_size(at, galley.size()).min;
    outlined(painter, top_left, &galley, 0.0, [theme::PARCHMENT, theme::INK]);
}

/// Outlined text, rotated about its centre.
pub(crate) fn outlined(
    painter: &egui::Painter,
    top_left: egui::Pos2,
    galley: &std::sync::Arc<egui::Galley>,
    tilt: f32,
    [colour, rim]: [Color32; 2],
) {
    let draw = |offset, colour| {
        let text = egui::epaint::TextShape::new(top_left + offset, galley.clone(), colour);
        let text = text.with_override_text_color(colour);
        painter.add(text.with_angle_and_anchor(tilt, egui::Align2::CENTER_CENTER));
    };
    for (dx, dy) in Dir::ALL.map(Dir::offset) {
        draw(egui::vec2(dx as f32, dy as f32), rim);
    }
    // The font has no bold weight, so the text is drawn twice.
    for _ in 0..2 {
        draw(egui::Vec2::ZERO, colour);
    }
}
