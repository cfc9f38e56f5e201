//! The side panel for the selected city, with a tab for each page.

mod achievements;
mod building;
mod families;
mod hearsay;
mod market;
mod overview;
mod person;
mod steward;
mod trade;
mod villages;
mod works;

use burgage_content::schema::Rank;
use burgage_sim::{Book, CityReport, GoldReport, Page, Prose};
use burgage_text::counted;

use super::{ReadSelection, Stars, star_button};
use crate::{
    game::{Order, Replay},
    map::{Census, Selection, Shown, Visit},
    notice::Notice,
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Icons, Layer, widgets},
    view::Lens,
    viewpoint::is_playing,
};

const WIDTH: f32 = 344.0;
const WORKS_PAGE: usize = 1;
const PAGES: [(&str, fn(&mut egui::Ui, &mut CityView)); 6] = [
    ("Town", overview::show),
    ("Works", works::show),
    ("Steward", steward::show),
    ("Market", market::show),
    ("Trade", trade::show),
    ("Villages", villages::show),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Report>()
        .add_plugins((person::plugin, hearsay::plugin))
        .add_systems(Update, read_report.in_set(ReadSelection))
        .add_ui(Layer::Sides, show_inspector.run_if(in_state(Screen::Game).and_then(not(is_playing))));
}

/// With who rules the town, and its people over the years.
#[derive(Resource, Default)]
struct Report(Option<(CityReport, GoldReport, Prose, Vec<f32>)>);

/// The data that every page is drawn from.
struct CityView<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    city: CityId,
    report: &'a CityReport,
    gold: &'a GoldReport,
    standing: &'a Prose,
    people: &'a [f32],
    content: &'a Content,
    census: &'a Census,
    selection: Selection,
    icons: &'a Icons,
    selected: &'a person::SelectedPeople,
}

impl CityView<'_, '_, '_> {
    fn order(&mut self, action: Action) {
        self.commands.write_message(Order(action));
    }

    fn is_taken_over(&self) -> bool {
        self.report.summary.taken_over
    }

    /// The Take over or Hand back button. Returns whether the player took over.
    fn rule_button(&mut self, ui: &mut egui::Ui) -> bool {
        let (text, hint, action) = if self.is_taken_over() {
            let hint = "The steward takes charge again, and your queue is dropped.";
            ("Hand back", hint, Action::HandBack(self.city))
        } else {
            let hint = "Choose the buildings, the tax and a favoured good yourself.";
            ("Take over", hint, Action::TakeOver(self.city))
        };
        let is_clicked = widgets::button(ui, text, hint);
        if is_clicked {
            self.order(action);
        }
        is_clicked && !self.is_taken_over()
    }
}

fn read_report(world: &mut World) {
    let city = world.resource::<Selection>().city();
    world.resource_mut::<Report>().0 = city.and_then(|city| {
        let people = burgage_sim::annals(world, city).iter().map(|sample| sample.population as f32).collect();
        Some((
            burgage_sim::report(world, city)?,
            burgage_sim::gold_report(world, city),
            Book::of(world).standing(city),
            people,
        ))
    });
}

pub(super) fn side_panel(canvas: &mut Canvas, draw: impl FnOnce(&mut egui::Ui)) {
    canvas.panel("inspector", widgets::fixed_panel(egui::Panel::right("inspector"), WIDTH), draw);
}

pub(super) fn title(ui: &mut egui::Ui, commands: &mut Commands, text: &str) {
    if widgets::title_bar(ui, text, "Close") {
        commands.insert_resource(Selection::Nothing);
    }
}

fn show_inspector(
    commands: Commands,
    mut canvas: ResMut<Canvas>,
    report: Res<Report>,
    selection: Res<Selection>,
    census: Res<Census>,
    shown: Shown,
    icons: Res<Icons>,
    selected: Res<person::SelectedPeople>,
    clock: Res<Clock>,
    stars: Stars,

    lens: Res<Lens>,
    mut page: Local<usize>,
) {
    let Some((report, gold, standing, people)) = report.0.as_ref().filter(|_| selection.city().is_some())
    else {
        return;
    };
    let (city, content) = (report.summary.id, &*shown.content);
    let (census, icons, selected) = (&*census, &*icons, &*selected);
    let mut view = CityView {
        commands,
        city,
        report,
        gold,
        standing,
        people,
        content,
        census,
        selection: *selection,
        icons,
        selected,
    };
    let site = shown.atlas().site(city);
    side_panel(&mut canvas, |ui| {
        if let Some(village) =
            report.villages.iter().find(|it| view.selection == Selection::Village(city, it.id))
        {
            return villages::show_one(ui, &mut view, village);
        }
        ui.horizontal(|ui| {
            if let Some(seed) = census.politics.banner_of(city).and_then(|banner| banner.arms) {
                ui.image(icons.arms(ui.ctx(), seed));
            }
            widgets::heading(ui, &site.name.text);
            widgets::at_right(ui, |ui| {
                if ui.button("Close").clicked() {
                    view.commands.insert_resource(Selection::Nothing);
                }
                star_button(ui, &mut view.commands, icons, Page::Town(city), stars.has(Page::Town(city)));
            });
        });
        let culture = &shown.atlas().cultures[site.culture.index()].name.text;
        let rank = report.summary.rank.name().to_lowercase();
        let calling =
            report.summary.calling.map(|it| format!(", known as {}", counted(1, &content.callings[it].name)));
        ui.weak(format!("“{}”, a {rank} of the {culture}{}", site.name.meaning, calling.unwrap_or_default()));
        let is_ruin = report.summary.rank == Rank::Ruin;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let is_in_view = lens.zoom() >= 0.5
                && shown.town(city).is_some_and(|town| town.area().overlaps(lens.visible()));
            view_buttons(ui, &mut view, clock.turn(), is_in_view);
            if !is_ruin && view.rule_button(ui) {
                *page = WORKS_PAGE;
                let advice = "You are in charge. Order buildings here, and set the tax on the Steward page.";
                view.commands.write_message(Notice::Info(advice.to_owned()));
            }
        });
        let building = selection.building().filter(|(of, _)| *of == city);
        if let Some(building) = building.and_then(|(_, id)| shown.town(city)?.building(id)) {
            building::show(ui, &mut view, building);
        }
        ui.separator();
        if is_ruin {
            return overview::show_story(ui, &view);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for (index, (name, _)) in PAGES.into_iter().enumerate() {
                ui.selectable_value(&mut *page, index, name);
            }
        });
        ui.push_id((*page, city), |ui| PAGES[*page].1(ui, &mut view));
    });
}

/// A replay keeps the camera where it is, if the town is in view.
fn view_buttons(ui: &mut egui::Ui, view: &mut CityView, today: u32, is_in_view: bool) {
    if widgets::button(ui, "Look", "Fit the town to the screen") {
        view.commands.write_message(Visit::Town(view.city));
    }
    if widgets::button(ui, "Its story", "Open its page in the history book") {
        view.commands.insert_resource(Selection::Page(Page::Town(view.city)));
    }
    if widgets::button(ui, "Replay", "Replay its growth from the day it was founded") {
        view.commands.insert_resource(Replay::new(Some(view.city), view.report.founded.0, today));
        if !is_in_view {
            view.commands.write_message(Visit::Town(view.city));
        }
    }
}

fn scrolling(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui)) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_width(ui.available_width() - 8.0);
        draw(ui);
    });
}
