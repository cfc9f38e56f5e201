//! The colours and the egui style of every panel.

use bevy_egui::{
    EguiContext, EguiPreUpdateSet,
    egui::{CornerRadius, FontId, Stroke, TextStyle, style::WidgetVisuals},
};

use crate::{preferences::Preferences, prelude::*};

pub(crate) const INK: Color32 = Color32::from_rgb(0x22, 0x1b, 0x1f);
pub(crate) const OAK: Color32 = Color32::from_rgb(0x32, 0x28, 0x26);
pub(crate) const WALNUT: Color32 = Color32::from_rgb(0x4d, 0x3c, 0x31);
pub(crate) const LEATHER: Color32 = Color32::from_rgb(0x73, 0x57, 0x3a);
pub(crate) const BRASS: Color32 = Color32::from_rgb(0xe6, 0xb8, 0x5c);
pub(crate) const PARCHMENT: Color32 = Color32::from_rgb(0xf6, 0xec, 0xd4);
pub(crate) const FADED: Color32 = Color32::from_rgb(0xc2, 0xb0, 0x94);
/// Good news is blue and bad news orange, which colour-blind players can tell apart.
pub(crate) const SKY: Color32 = Color32::from_rgb(0x92, 0xc8, 0xe4);
pub(crate) const EMBER: Color32 = Color32::from_rgb(0xf2, 0x96, 0x5a);

const DISPLAY: &str = "display";

/// The face for titles.
pub(crate) fn display(size: f32) -> FontId {
    FontId::new(size, egui::FontFamily::Name(DISPLAY.into()))
}

/// Distinct colours for categories, such as plot lines, cultures and districts.
pub(crate) fn series_colour(index: usize) -> Color32 {
    const SERIES: [[u8; 3]; 10] = [
        [0xe6, 0xb8, 0x5c],
        [0x6f, 0xb4, 0xe0],
        [0xd8, 0x6a, 0x4a],
        [0xb8, 0x8a, 0xd8],
        [0x6c, 0xc4, 0xa4],
        [0xf0, 0xe6, 0xd0],
        [0xe8, 0x92, 0xb4],
        [0x5a, 0x6e, 0xd0],
        [0xb4, 0xc8, 0x58],
        [0xa0, 0x70, 0x48],
    ];
    rgb(SERIES[index % SERIES.len()])
}

/// Blue for a cheap price and orange for a dear one. `ratio` is to the usual price.
pub(crate) fn price_colour(ratio: f32) -> Color32 {
    match ratio {
        ..0.8 => SKY,
        ..1.25 => PARCHMENT,
        _ => EMBER,
    }
}

pub(crate) fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn plugin(app: &mut App) {
    let systems = (apply_theme, scale_context).after(EguiPreUpdateSet::InitContexts);
    app.add_systems(PreUpdate, systems.before(EguiPreUpdateSet::BeginPass));
}

fn apply_theme(mut context: Single<&mut EguiContext, Added<EguiContext>>) {
    let ctx = context.get_mut();
    let mut fonts = egui::FontDefinitions::default();
    let face = egui::FontData::from_static(burgage_map::DISPLAY_FONT);
    let others = fonts.families[&egui::FontFamily::Proportional].clone();
    fonts.font_data.insert(DISPLAY.to_owned(), face.into());
    fonts.families.insert(display(0.0).family, [DISPLAY.to_owned()].into_iter().chain(others).collect());
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        style.visuals = visuals();
        style.spacing.item_spacing = egui::vec2(7.0, 5.0);
        style.spacing.button_padding = egui::vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.window_margin = egui::Margin::same(14);
        style.spacing.menu_margin = egui::Margin::same(8);
        style.spacing.tooltip_width = 340.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        style.text_styles.extend([
            (TextStyle::Heading, display(22.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(12.0)),
        ]);
    });
}

/// Applies the chosen scale, capped so that the panels fit the window.
fn scale_context(
    mut context: Single<&mut EguiContext>,
    window: Single<&Window>,
    preferences: Res<Preferences>,
) {
    let room = (window.size() / Vec2::new(960.0, 560.0)).min_element();
    let scale = preferences.ui_scale.min(room.max(0.5));
    if context.get_mut().zoom_factor() != scale {
        context.get_mut().set_zoom_factor(scale);
    }
}

fn visuals() -> egui::Visuals {
    let widget = |fill, edge, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: CornerRadius::same(3),
        fg_stroke: Stroke::new(1.2, text),
        expansion: 0.0,
    };
    let mut visuals = egui::Visuals {
        widgets: egui::style::Widgets {
            noninteractive: widget(OAK, WALNUT, PARCHMENT),
            inactive: widget(WALNUT, WALNUT, PARCHMENT),
            hovered: widget(LEATHER, BRASS, Color32::WHITE),
            active: widget(LEATHER, BRASS, Color32::WHITE),
            open: widget(WALNUT, LEATHER, PARCHMENT),
        },
        selection: egui::style::Selection { bg_fill: LEATHER, stroke: Stroke::new(1.0, Color32::WHITE) },
        weak_text_color: Some(FADED),
        hyperlink_color: BRASS,
        faint_bg_color: Color32::from_rgb(0x3a, 0x2e, 0x2a),
        extreme_bg_color: INK,
        warn_fg_color: EMBER,
        error_fg_color: EMBER,
        window_fill: OAK,
        window_stroke: Stroke::new(1.0, LEATHER),
        panel_fill: OAK,
        slider_trailing_fill: true,
        interact_cursor: Some(egui::CursorIcon::PointingHand),
        ..egui::Visuals::dark()
    };
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals
}
