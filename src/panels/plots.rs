//! Line graphs that compare cities over the years, with a mark at each great event.

use burgage_sim::{
    Category, CitySummary, DAYS_PER_YEAR, Event, EventId, History, Importance, ReadEconomy, Sample,
};
use egui_plot::{GridInput, GridMark, HoverPosition, Line, MarkerShape, Plot, Points};

use super::{
    drawer::{self, Drawer},
    explanation,
};
use crate::{
    map::{Census, Selection},
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{AddUi, Canvas, Column, ListBox, Value, theme},
};

const FIRST_COMPARED: usize = 4;
/// Limited by the number of distinct line colours.
const MOST_COMPARED: usize = 9;

/// Each graph's name and tooltip, and how to read its value from a sample.
const MEASURES: [(&str, &str, fn(&Sample) -> f64); 6] = [
    ("People", explanation::PEOPLE, |sample| sample.population.into()),
    ("Buildings", explanation::BUILDINGS, |sample| sample.buildings.into()),
    ("Coin", explanation::COIN, |sample| sample.coin as f64),
    ("Prosperity %", explanation::PROSPERITY, |sample| f64::from(sample.prosperity) * 100.0),
    ("Trade", explanation::TRADE, |sample| sample.trade.into()),
    ("Prices %", "What food and fuel cost, against their usual prices.", |sample| {
        f64::from(sample.food_price) * 100.0
    }),
];

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(Screen::Game).and_then(resource_equals(Drawer::Plots));
    app.init_game_resource::<Comparison>()
        .add_systems(Update, read_samples.in_set(Phase::Read).run_if(is_open))
        .add_ui(Drawer::Plots, show_plots);
}

#[derive(Resource, Default)]
struct Comparison {
    /// Starts as the largest cities. The selected city is always drawn as well.
    chosen: Option<Vec<CityId>>,
    measure: usize,
    lines: Vec<(CityId, Vec<Sample>)>,
    /// The great events of those cities, each with its text.
    events: Vec<(EventId, String)>,
}

fn read_samples(world: &mut World) {
    world.resource_scope(|world, mut comparison: Mut<Comparison>| {
        let census = world.resource::<Census>();
        let chosen = comparison.chosen.get_or_insert_with(|| largest(census)).clone();
        let selected = world.resource::<Selection>().city().filter(|city| !chosen.contains(city));
        let cities = chosen.into_iter().chain(selected);
        comparison.lines = cities.map(|city| (city, burgage_sim::annals(world, city).to_vec())).collect();
        let is_drawn = |event: &&Event| comparison.lines.iter().any(|line| line.0 == event.city());
        let is_marked = |event: &&Event| {
            event.importance() == Importance::Momentous
                || matches!(event.category(), Category::Plague | Category::Famine)
        };
        let events = world.resource::<History>().chronicle().filter(is_marked).filter(is_drawn);
        comparison.events = events.map(|event| (event.id, world.wording().tell(event).text)).collect();
    });
}

fn largest(census: &Census) -> Vec<CityId> {
    let mut cities: Vec<_> = census.iter().collect();
    cities.sort_by_key(|city| std::cmp::Reverse(city.population));
    cities.iter().take(FIRST_COMPARED).map(|city| city.id).collect()
}

fn show_plots(mut canvas: ResMut<Canvas>, census: Res<Census>, mut comparison: ResMut<Comparison>) {
    drawer::show(&mut canvas, |ui| {
        let frame = egui::Frame::NONE.inner_margin(egui::Margin { right: 8, ..default() });
        let chooser = egui::Panel::left("compared").resizable(false).exact_size(190.0).frame(frame);
        chooser.show_separator_line(false).show(ui, |ui| choose_cities(ui, &census, &mut comparison));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (index, (name, why, _)) in MEASURES.into_iter().enumerate() {
                ui.selectable_value(&mut comparison.measure, index, name).on_hover_text(why);
            }
        });
        plot(ui, &census, &comparison);
    });
}

fn choose_cities(ui: &mut egui::Ui, census: &Census, comparison: &mut Comparison) {
    let name =
        Column::new("Click to compare", |city: &CitySummary| Value::text(&city.name)).drawn(|ui, city| {
            let line = comparison.lines.iter().position(|(drawn, _)| *drawn == city.id);
            let (_, key) = ui.allocate_space(egui::Vec2::splat(11.0));
            ui.painter().rect_filled(key, 2.0, line.map_or(theme::INK, theme::series_colour));
            ui.label(&city.name);
        });
    let people = Column::new("People", |city: &CitySummary| Value::count(city.population));
    let list = ListBox::new("cities", census)
        .column(name)
        .sorted_by(people.width(44.0).explained(explanation::PEOPLE));
    if let Some(city) = list.show(ui).map(|row| census[row].id) {
        let chosen = comparison.chosen.get_or_insert_default();
        match chosen.iter().position(|&other| other == city) {
            Some(place) => drop(chosen.remove(place)),
            None => chosen.push(city),
        }
        chosen.drain(..chosen.len().saturating_sub(MOST_COMPARED));
    }
}

/// At most about `most` grid marks, on round numbers. All have one weight, so that egui fades none out.
fn marks(GridInput { bounds: (low, high), .. }: GridInput, most: f64) -> Vec<GridMark> {
    let least_step = ((high - low) / most).max(1.0);
    let power = 10.0_f64.powf(least_step.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= least_step);
    let step = step.unwrap_or(10.0 * power);
    let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
    multiples.map(|multiple| GridMark { value: multiple as f64 * step, step_size: high - low }).collect()
}

fn plot(ui: &mut egui::Ui, census: &Census, comparison: &Comparison) {
    let (_, _, read) = MEASURES[comparison.measure];
    let plot = Plot::new("annals")
        .include_y(0.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(theme::WALNUT)
        .y_axis_min_width(44.0)
        .x_grid_spacer(|axis| marks(axis, 8.0))
        .y_grid_spacer(|axis| marks(axis, 4.0))
        .x_axis_formatter(|mark, _| format!("year {}", mark.value))
        .y_axis_formatter(|mark, _| number(mark.value as i64))
        .label_formatter(|hover| match *hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } if plot_name.ends_with('.') => {
                Some(format!("Year {}: {plot_name}", position.x.floor()))
            }
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                let (year, value) = (position.x.floor(), number(position.y.round() as i64));
                Some(format!("{plot_name}, year {year}: {value}"))
            }
            HoverPosition::Elsewhere { .. } => None,
        });
    plot.show(ui, |plot| {
        for (index, (city, samples)) in comparison.lines.iter().enumerate() {
            let year = |sample: &Sample| 1.0 + f64::from(sample.turn) / f64::from(DAYS_PER_YEAR);
            let points: Vec<_> = samples.iter().map(|sample| [year(sample), read(sample)]).collect();
            plot.line(Line::new(census.name(*city), points).color(theme::series_colour(index)).width(2.0));
            for (event, text) in comparison.events.iter().filter(|(event, _)| event.city == *city) {
                let Some(sample) = samples.iter().find(|sample| sample.turn >= event.turn).or(samples.last())
                else {
                    continue;
                };
                let mark =
                    Points::new(text, [1.0 + f64::from(event.turn) / f64::from(DAYS_PER_YEAR), read(sample)]);
                plot.points(mark.shape(MarkerShape::Diamond).radius(4.5).color(theme::series_colour(index)));
            }
        }
    });
}
