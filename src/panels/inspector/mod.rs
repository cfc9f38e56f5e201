//! The side panel for the selected city, with a tab for each page.

mod achievements;
mod building;
mod families;
mod hearsay;
mod market;
mod overview;
mod person;
mod rule;
mod steward;
mod trade;
mod villages;
mod works;

use burgage_content::schema::Rank;
use burgage_sim::{Book, CityOrder, CityReport, GoldReport, Page, Prose, RuleReport};
use burgage_text::counted;

pub(super) use self::{building::purpose, rule::building_icon};
use super::{ReadSelection, Stars, star_button, tools::Tool};
use crate::{
    game::{Order, Replay},
    map::{Census, Renaming, Selection, Shown, Visit},
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Icons, Layer, kit, theme, widgets},
    view::Lens,
    viewpoint::is_playing,
};

const WIDTH: f32 = 344.0;
/// In a town that the player rules, this is the Rule page.
const STEWARD_PAGE: usize = 2;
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
struct Report(Option<(CityReport, GoldReport, Prose, Vec<f32>)>, Option<RuleReport>);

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
    rule: Option<&'a RuleReport>,
    tool: &'a Tool,
    is_in_view: bool,
}

impl CityView<'_, '_, '_> {
    fn order(&mut self, action: Action) {
        self.commands.write_message(Order(action));
    }

    fn is_taken_over(&self) -> bool {
        self.report.summary.taken_over
    }

    fn rule_button(&mut self, ui: &mut egui::Ui) {
        if !self.is_taken_over() {
            if widgets::button(
                ui,
                "Rule",
                "Build, draw streets and set the tax yourself. The steward sees to the rest.",
            ) {
                self.order(Action::Order(self.city, CityOrder::Rule));
            }
            return;
        }
        ui.menu_button("Hand back", |ui| {
            if ui.button("Give up the town, its agreements and any charter").clicked() {
                self.order(Action::Order(self.city, CityOrder::HandBack));
            }
        });
    }
}

fn read_report(world: &mut World) {
    let city = world.resource::<Selection>().city();
    world.resource_mut::<Report>().1 = city.and_then(|city| burgage_sim::rule_report(world, city));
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
    tool: Res<Tool>,
    mut page: Local<usize>,
    mut was_ruled: Local<Option<CityId>>,
) {
    let rule = report.1.as_ref();
    let Some((report, gold, standing, people)) = report.0.as_ref().filter(|_| selection.city().is_some())
    else {
        return;
    };
    let (city, content) = (report.summary.id, &*shown.content);
    let (census, icons, selected) = (&*census, &*icons, &*selected);
    let is_in_view =
        lens.zoom() >= 0.5 && shown.town(city).is_some_and(|town| town.area().overlaps(lens.visible()));
    if std::mem::replace(&mut *was_ruled, rule.map(|_| city)) != *was_ruled && rule.is_some() {
        *page = STEWARD_PAGE;
    }
    let mut view = CityView {
        rule,
        tool: &tool,
        is_in_view,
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
            ui.scope(|ui| {
                ui.set_max_width(WIDTH - 190.0);
                ui.add(
                    egui::Label::new(RichText::new(&site.name.text).heading().color(theme::BRASS)).truncate(),
                );
            });
            widgets::at_right(ui, |ui| {
                if ui.button("Close").clicked() {
                    view.commands.insert_resource(Selection::Nothing);
                }
                star_button(ui, &mut view.commands, icons, Page::Town(city), stars.has(Page::Town(city)));
                if kit::icon_button(ui, icons, ("quill", ""), false, "Rename it") {
                    view.commands.insert_resource(Renaming::of(burgage_atlas::Place::Town(city)));
                }
            });
        });
        let culture = &shown.atlas().cultures[site.culture.index()].name.text;
        let rank = report.summary.rank.name().to_lowercase();
        let calling =
            report.summary.calling.map(|it| format!(", known as {}", counted(1, &content.callings[it].name)));
        let meaning = if site.name.meaning.is_empty() {
            "A".to_owned()
        } else {
            format!("“{}”, a", site.name.meaning)
        };
        ui.weak(format!("{meaning} {rank} of the {culture}{}", calling.unwrap_or_default()));
        let is_ruin = report.summary.rank == Rank::Ruin;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            view_buttons(ui, &mut view, clock.turn());
            if !is_ruin {
                view.rule_button(ui);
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
                ui.selectable_value(
                    &mut *page,
                    index,
                    if index == STEWARD_PAGE && rule.is_some() { "Rule" } else { name },
                );
            }
        });
        ui.push_id((*page, city), |ui| PAGES[*page].1(ui, &mut view));
    });
}

/// A replay keeps the camera where it is, if the town is in view.
fn view_buttons(ui: &mut egui::Ui, view: &mut CityView, today: u32) {
    if widgets::button(ui, "Look", "Fit the town to the screen") {
        view.commands.write_message(Visit::Town(view.city));
    }
    if widgets::button(ui, "Its story", "Open its page in the history book") {
        view.commands.insert_resource(Selection::Page(Page::Town(view.city)));
    }
    if widgets::button(ui, "Replay", "Replay its growth from the day it was founded") {
        view.commands.insert_resource(Replay::new(Some(view.city), view.report.founded.0, today));
        if !view.is_in_view {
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
