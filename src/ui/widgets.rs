//! Small pieces that many panels use.

use bevy_egui::egui::{self, Color32, RichText};
use burgage_content::typed;

pub(crate) use super::numbers::{amount, grouped, percent, signed};
use super::theme;

pub(crate) fn heading(ui: &mut egui::Ui, text: &str) -> egui::Response {
    ui.heading(RichText::new(text).color(theme::BRASS))
}

pub(crate) fn section(ui: &mut egui::Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).small().extra_letter_spacing(1.2).color(theme::BRASS));
}

/// The button for the likeliest next step.
pub(crate) fn main_button(text: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).size(16.0).color(Color32::WHITE))
        .fill(Color32::from_rgb(0x9a, 0x4e, 0x32))
        .stroke((1.0, theme::BRASS))
}

pub(crate) fn side_frame() -> egui::Frame {
    egui::Frame::new().fill(theme::OAK).inner_margin(10)
}

/// Lays out the rest of a row from its right end.
pub(crate) fn at_right<R>(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), draw).inner
}

/// A field whose text is replaced by whatever is next typed or pasted.
pub(crate) fn select_all_on_focus(ui: &mut egui::Ui, field: egui::TextEdit) -> egui::Response {
    let mut output = field.show(ui);
    let response = output.response.response;
    if response.gained_focus() || response.clicked() {
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

/// Text with a capital at its start.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name and a figure, and on hover what moves the figure.
pub(crate) fn fact(ui: &mut egui::Ui, name: &str, value: impl Into<egui::WidgetText>, explanation: &str) {
    let (_, row) = ui.allocate_space(egui::vec2(ui.available_width(), 16.0));
    let mut row = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(row.with_max_x(row.max.x - 10.0))
            .layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    row.weak(name).on_hover_text(explanation);
    at_right(&mut row, |ui| ui.label(value)).on_hover_text(explanation);
}

/// Small, quiet print.
pub(crate) fn note(ui: &mut egui::Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// What is wrong, if anything is.
pub(crate) fn trouble(ui: &mut egui::Ui, text: Option<&str>) {
    if let Some(text) = text {
        ui.add(egui::Label::new(RichText::new(sentence(text)).small().color(theme::EMBER)).wrap());
    }
}

/// Text that is cut short rather than wrapped.
pub(crate) fn one_line(text: impl Into<egui::WidgetText>) -> egui::Label {
    egui::Label::new(text).truncate().show_tooltip_when_elided(false)
}

/// A darker box, as wide as the panel.
pub(crate) fn inset(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui)) {
    egui::Frame::new().fill(theme::INK).corner_radius(3).inner_margin(7).show(ui, |ui| {
        ui.take_available_width();
        draw(ui);
    });
}

/// A bar that is filled to a share, with words on it.
pub(crate) fn gauge(ui: &mut egui::Ui, share: f32, text: &str) -> egui::Response {
    let (bar, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 17.0), egui::Sense::hover());
    let (painter, font) = (ui.painter(), egui::TextStyle::Small.resolve(ui.style()));
    painter.rect_filled(bar, 2.0, theme::INK);
    painter.rect_filled(bar.split_left_right_at_fraction(share.clamp(0.0, 1.0)).0, 2.0, theme::LEATHER);
    painter.text(
        bar.left_center() + egui::vec2(5.0, 0.0),
        egui::Align2::LEFT_CENTER,
        text,
        font,
        theme::PARCHMENT,
    );
    response
}

/// Shows that something is on or off.
pub(crate) fn lamp(ui: &mut egui::Ui, is_on: bool) {
    swatch(ui, if is_on { theme::BRASS } else { theme::INK }, if is_on { "On" } else { "Off" });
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
pub(crate) fn edit_number(
    ui: &mut egui::Ui,
    value: &mut u32,
    range: std::ops::RangeInclusive<u32>,
    unit: &str,
    hint: &str,
) -> Option<String> {
    let mut wanted = i64::from(*value);
    let (least, most) = (i64::from(*range.start()), i64::from(*range.end()));
    let slider = egui::Slider::new(&mut wanted, least..=most)
        .logarithmic(most > 100)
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
    match u32::try_from(wanted).ok().filter(|wanted| range.contains(wanted)) {
        Some(wanted) => *value = wanted,
        None => return Some(format!("must be from {least} to {most}, not {wanted}.")),
    }
    None
}

/// Fits a picture in a dark frame, which stands empty if there is none.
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
        ui.painter().rect_filled(rect, 2.0, colour);
        ui.small(text);
    });
}

/// Pale text with a dark rim, which can be read over any ground.
pub(crate) fn map_text(painter: &egui::Painter, at: egui::Pos2, anchor: egui::Align2, text: &str, size: f32) {
    let galley = painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(size), theme::PARCHMENT);
    outlined(
        painter,
        anchor.anchor_size(at, galley.size()).min,
        &galley,
        0.0,
        [theme::PARCHMENT, theme::INK],
    );
}

/// Text with a rim of another colour, tilted about its middle.
pub(crate) fn outlined(
    painter: &egui::Painter,
    top_left: egui::Pos2,
    galley: &std::sync::Arc<egui::Galley>,
    tilt: f32,
    [colour, rim]: [Color32; 2],
) {
    let coat = |offset, colour| {
        let text = egui::epaint::TextShape::new(top_left + offset, galley.clone(), colour);
        painter.add(
            text.with_override_text_color(colour).with_angle_and_anchor(tilt, egui::Align2::CENTER_CENTER),
        );
    };
    for (dx, dy) in burgage_grid::Dir::ALL.map(burgage_grid::Dir::offset) {
        coat(egui::vec2(dx as f32, dy as f32), rim);
    }
    // The only face is a light one; a second coat gives it body.
    for _ in 0..2 {
        coat(egui::Vec2::ZERO, colour);
    }
}
