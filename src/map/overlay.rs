//! The overlays that are drawn as lines and discs, and the legend of every overlay.

use std::collections::BTreeSet;

use burgage_atlas::{RouteId, RouteKind};
use burgage_sim::{CitySummary, Traffic};

use super::{
    Census, Shown,
    regions::{HEIGHTS, biome_colour},
    tints,
};
use crate::{
    controls::{Control, on_press},
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
    viewpoint::{Viewpoint, reset},
};

const MOST_SWATCHES: usize = 18;

pub(super) fn plugin(app: &mut App) {
    let showing = resource_equals::<Overlay>;
    let is_asked = on_press(Control::NextOverlay).and_then(not(in_state(Screen::Title)));
    app.init_resource::<Overlay>()
        .add_systems(OnEnter(Screen::Title), reset::<Overlay>)
        .add_systems(OnEnter(Viewpoint::Thief), reset::<Overlay>)
        .add_systems(Update, choose_next.in_set(Phase::Input).run_if(is_asked))
        .add_ui(Layer::Overlay, draw_trade.run_if(showing(Overlay::Trade)))
        .add_ui(Layer::Overlay, draw_wealth.run_if(showing(Overlay::Wealth)))
        .add_ui(Layer::Overlay, draw_callings.run_if(showing(Overlay::Callings)))
        .add_ui(Layer::Overlay, draw_resources.run_if(showing(Overlay::Resources)))
        .add_ui(Layer::Marks, show_legend.run_if(not(showing(Overlay::None))));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Overlay {
    #[default]
    None,
    Realms,
    Faiths,
    Trade,
    Wealth,
    Callings,
    Resources,
    Culture,
    Biomes,
    Height,
    Districts,
    LandUse,
}

impl Overlay {
    const ALL: [(Self, &str); 12] = [
        (Self::None, "No overlay"),
        (Self::Realms, "Realms"),
        (Self::Faiths, "Faiths"),
        (Self::Trade, "Trade"),
        (Self::Wealth, "Wealth"),
        (Self::Callings, "Callings"),
        (Self::Resources, "Resources"),
        (Self::Culture, "Cultures"),
        (Self::Biomes, "Biomes"),
        (Self::Height, "Height"),
        (Self::Districts, "Districts"),
        (Self::LandUse, "Land use"),
    ];

    fn label(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn picker(&mut self, ui: &mut egui::Ui) -> egui::Response {
        let menu =
            egui::ComboBox::from_id_salt("overlay").width(100.0).height(400.0).selected_text(self.label());
        menu.show_ui(ui, |ui| Self::ALL.map(|(choice, label)| ui.selectable_value(self, choice, label)))
            .response
    }
}

fn choose_next(mut overlay: ResMut<Overlay>) {
    *overlay = Overlay::ALL[(*overlay as usize + 1) % Overlay::ALL.len()].0;
}

fn route_colour(kind: RouteKind) -> Color32 {
    match kind {
        RouteKind::Road => theme::BRASS,
        RouteKind::Sea => theme::SKY,
    }
}

fn wealth_colour(place: f32) -> Color32 {
    Color32::from_rgb(0x4a, 0x4e, 0x9c)
        .lerp_to_gamma(Color32::from_rgb(0xff, 0xd8, 0x5c), place.clamp(0.0, 1.0))
}

fn dim_map(canvas: &Canvas) -> egui::Painter {
    let painter = canvas.painter();
    painter.rect_filled(canvas.free(), 0.0, theme::INK.gamma_multiply(0.35));
    painter
}

fn draw_trade(canvas: Res<Canvas>, lens: Res<Lens>, shown: Shown, traffic: Option<Res<Traffic>>) {
    let (painter, routes) = (dim_map(&canvas), &shown.atlas().routes);
    let loads = |index: usize| traffic.as_ref().map_or(0.0, |traffic| traffic.recent(RouteId(index as u32)));
    let ladder = Ladder::of((0..routes.len()).map(loads));
    for (index, route) in routes.iter().enumerate() {
        let mut points: Vec<_> = route.line.0.iter().map(|&point| lens.to_screen(point)).collect();
        points.dedup_by(|next, last| next.distance(*last) < 4.0);
        let rung = ladder.place(loads(index));
        painter.line(
            points,
            (0.8 + 7.0 * rung * rung, route_colour(route.kind).gamma_multiply(0.35 + 0.65 * rung)),
        );
    }
}

fn draw_wealth(canvas: Res<Canvas>, lens: Res<Lens>, shown: Shown, census: Res<Census>) {
    let painter = dim_map(&canvas);
    let living = || census.iter().zip(&shown.atlas().sites).filter(|(city, _)| city.population > 0);
    let richest = census.iter().map(|city| city.coin).max().unwrap_or(0).max(1);
    let (largest, ladder) =
        ((lens.zoom() * 200.0).clamp(26.0, 120.0), Ladder::of(living().map(|(city, _)| coin_a_head(city))));
    for (city, site) in living() {
        let radius = 3.0 + largest * (city.coin as f32 / richest as f32).sqrt();
        let fill = wealth_colour(ladder.place(coin_a_head(city))).gamma_multiply(0.85);
        painter.circle(lens.to_screen(site.centre.centre()), radius, fill, (1.0, theme::INK));
    }
}

fn coin_a_head(city: &CitySummary) -> f32 {
    city.coin as f32 / city.population.max(1) as f32
}

/// A scale by rank, which spreads any set of values evenly.
struct Ladder(Vec<f32>);

impl Ladder {
    fn of(values: impl Iterator<Item = f32>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f32::total_cmp);
        Self(values)
    }

    /// From 0 for the least to 1 for the greatest.
    fn place(&self, value: f32) -> f32 {
        self.0.partition_point(|&other| other < value) as f32 / self.0.len().saturating_sub(1).max(1) as f32
    }

    fn value(&self, place: f32) -> String {
        number(
            self.0
                .get((place * self.0.len().saturating_sub(1) as f32) as usize)
                .map_or(0, |&value| value as u64),
        )
    }
}

fn draw_callings(canvas: Res<Canvas>, lens: Res<Lens>, shown: Shown, census: Res<Census>) {
    if lens.shows_ground() {
        return;
    }
    let painter = dim_map(&canvas);
    for (city, site) in census.iter().zip(&shown.atlas().sites) {
        let Some(calling) = city.calling else { continue };
        let radius = (8.0 + (city.population as f32).sqrt() / 6.0) * (lens.zoom() * 8.0).clamp(1.0, 3.0);
        let fill = theme::rgb(shown.content.callings[calling].colour.0).gamma_multiply(0.85);
        painter.circle(lens.to_screen(site.centre.centre()), radius, fill, (1.0, theme::PARCHMENT));
    }
}

fn draw_resources(canvas: Res<Canvas>, lens: Res<Lens>, shown: Shown) {
    let painter = dim_map(&canvas);
    let radius = (lens.zoom() * 14.0).clamp(3.5, 9.0);
    for deposit in shown.atlas().deposits.iter() {
        let (at, resource) =
            (lens.to_screen(deposit.cell.centre()), &shown.content.resources[deposit.resource]);
        if !canvas.free().contains(at) {
            continue;
        }
        let corners = [egui::Vec2::UP, egui::Vec2::RIGHT, egui::Vec2::DOWN, egui::Vec2::LEFT];
        let diamond = corners.map(|corner| at + corner * radius * 1.3).to_vec();
        painter.add(egui::Shape::convex_polygon(diamond, theme::rgb(resource.colour.0), (1.0, theme::INK)));
        if lens.zoom() > 0.6 {
            let beside = at + egui::vec2(radius + 6.0, 0.0);
            widgets::map_text(&painter, beside, egui::Align2::LEFT_CENTER, &resource.name, 12.0);
        }
    }
}

fn show_legend(
    mut canvas: ResMut<Canvas>,
    overlay: Res<Overlay>,
    shown: Shown,
    lens: Res<Lens>,
    census: Res<Census>,
    traffic: Option<Res<Traffic>>,
) {
    let named = |colour, name: &str| (colour, name.to_owned());
    let scale;
    let (note, swatches): (&str, Vec<_>) = match *overlay {
        Overlay::None => return,
        Overlay::Realms => ("Each shield stands over a capital.", Vec::new()),
        Overlay::Faiths => {
            let politics = &census.politics;
            let kept: BTreeSet<_> = politics
                .faiths
                .iter()
                .zip(&politics.realms)
                .filter(|it| it.1.is_some())
                .map(|it| it.0.index())
                .collect();
            let swatches = kept
                .into_iter()
                .map(|it| named(theme::rgb(burgage_map::realm_colour(it)), &politics.faith_names[it]));
            ("", swatches.take(MOST_SWATCHES).collect())
        }
        Overlay::Biomes => {
            let biomes = shown.content.biomes.iter().take(MOST_SWATCHES);
            ("", biomes.map(|(_, it)| named(theme::rgb(biome_colour(it)), &it.name)).collect())
        }
        Overlay::Height => {
            ("", HEIGHTS.iter().rev().map(|&(_, name, colour)| named(theme::rgb(colour), name)).collect())
        }
        Overlay::Trade => {
            let kinds = [(RouteKind::Road, "By road"), (RouteKind::Sea, "By sea")];
            let routes = (0..shown.atlas().routes.len() as u32)
                .filter_map(|id| Some(traffic.as_ref()?.recent(RouteId(id))));
            let ladder = Ladder::of(routes);
            scale = format!(
                "The widest line carried {} loads in the last year, and a middling one {}.",
                ladder.value(1.0),
                ladder.value(0.5)
            );
            (
                if traffic.is_some() { &*scale } else { "" },
                kinds.map(|(kind, name)| named(route_colour(kind), name)).to_vec(),
            )
        }
        Overlay::Wealth => {
            let ladder = Ladder::of(census.iter().filter(|city| city.population > 0).map(coin_a_head));
            let swatches = [1.0, 0.5, 0.0]
                .map(|place| named(wealth_colour(place), &format!("{} coin a head", ladder.value(place))));
            ("A larger disc holds more coin in all.", swatches.to_vec())
        }
        Overlay::Callings => {
            let callings = shown.content.callings.iter();
            let swatches = callings.map(|(_, it)| named(theme::rgb(it.colour.0), &capitalised(&it.name)));
            (
                "What each town lives by. Its marker and its newer roofs take the colour. A red marker has no calling.",
                swatches.collect(),
            )
        }
        Overlay::Resources => {
            let mined = shown.content.resources.iter().filter(|(_, resource)| resource.deposits.is_some());
            let swatches = mined.map(|(_, it)| named(theme::rgb(it.colour.0), &it.name));
            ("Deposits. Zoom in for names.", swatches.collect())
        }
        Overlay::Culture => {
            let names = shown.atlas().cultures.iter().map(|culture| culture.name.text.clone());
            ("", (0..).map(theme::series_colour).zip(names).collect())
        }
        Overlay::Districts | Overlay::LandUse if !lens.shows_ground() => ("Zoom in on a town.", Vec::new()),
        Overlay::Districts => ("Each quarter has a character of its own.", Vec::new()),
        Overlay::LandUse => ("Lines trace the inside of each building.", tints::land_use_legend()),
    };
    canvas.first_card("key", |ui| {
        ui.set_width(if *overlay == Overlay::Faiths { 180.0 } else { 130.0 });
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 14.0;
        ui.colored_label(theme::BRASS, overlay.label());
        swatches.iter().for_each(|(colour, name)| widgets::swatch(ui, *colour, name));
        if !note.is_empty() {
            widgets::note(ui, note);
        }
    });
}
