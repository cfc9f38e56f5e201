//! Everything about the selected city, a page at a time.

mod building;
mod gold;
mod market;
mod overview;
mod person;
mod steward;
mod trade;
mod works;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_atlas::CityId;
use burgage_content::Content;
use burgage_sim::{Action, Character, CityReport, Clock};

use crate::{
    game::{Following, Fresh, Order, Replay},
    map::{Census, Selection, Shown, Visit},
    screen::{Phase, Screen},
    ui::{Canvas, Icons, Layer, Notice, widgets},
    view::Lens,
};

const WIDTH: f32 = 344.0;
const WORKS_PAGE: usize = 1;
const PAGES: [(&str, fn(&mut egui::Ui, &mut Subject)); 5] = [
    ("Town", overview::show),
    ("Works", works::show),
    ("Steward", steward::show),
    ("Market", market::show),
    ("Trade", trade::show),
];

pub(super) fn plugin(app: &mut App) {
    let is_stale = on_message::<Fresh>.or_eager(resource_changed::<Selection>);
    app.init_resource::<Report>()
        .add_plugins(person::plugin)
        .add_systems(Update, read_report.after(Phase::Aim).run_if(in_state(Screen::Game).and_then(is_stale)))
        .add_systems(
            EguiPrimaryContextPass,
            show_inspector.in_set(Layer::Sides).run_if(in_state(Screen::Game)),
        );
}

#[derive(Resource, Default)]
struct Report(Option<CityReport>);

/// What every page has to hand.
struct Subject<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    city: CityId,
    report: &'a CityReport,
    content: &'a Content,
    census: &'a Census,
    icons: &'a Icons,
    dossier: &'a person::Dossier,
}

impl Subject<'_, '_, '_> {
    fn order(&mut self, action: Action) {
        self.commands.write_message(Order(action));
    }

    fn is_taken_over(&self) -> bool {
        self.report.summary.taken_over
    }

    /// The button that takes the city from its steward, or hands it back. Returns whether it was taken.
    fn rule_button(&mut self, ui: &mut egui::Ui) -> bool {
        let (text, hint, action) = if self.is_taken_over() {
            (
                "Hand back",
                "The steward takes charge again, and your queue is dropped.",
                Action::HandBack(self.city),
            )
        } else {
            (
                "Take over",
                "Choose the buildings, the tax and a favoured good yourself.",
                Action::TakeOver(self.city),
            )
        };
        let is_clicked = ui.button(text).on_hover_text(hint).clicked();
        if is_clicked {
            self.order(action);
        }
        is_clicked && !self.is_taken_over()
    }
}

fn read_report(world: &mut World) {
    let city = world.resource::<Selection>().city();
    world.resource_mut::<Report>().0 = city.and_then(|city| burgage_sim::report(world, city));
}

pub(super) fn side_panel(canvas: &mut Canvas, draw: impl FnOnce(&mut egui::Ui)) {
    canvas.dock("inspector", |ui| {
        egui::Panel::right("inspector")
            .resizable(false)
            .exact_size(WIDTH)
            .frame(widgets::side_frame())
            .show(ui, draw);
    });
}

pub(super) fn title(ui: &mut egui::Ui, commands: &mut Commands, text: &str) {
    ui.horizontal(|ui| {
        widgets::heading(ui, text);
        if widgets::at_right(ui, |ui| ui.button("Close")).clicked() {
            commands.insert_resource(Selection::Nothing);
        }
    });
}

fn show_inspector(
    commands: Commands,
    mut canvas: ResMut<Canvas>,
    report: Res<Report>,
    selection: Res<Selection>,
    census: Res<Census>,
    shown: Shown,
    icons: Res<Icons>,
    dossier: Res<person::Dossier>,
    clock: Res<Clock>,
    character: Option<Res<Character>>,
    mut lens: ResMut<Lens>,
    mut page: Local<usize>,
) {
    let Some(report) = report.0.as_ref().filter(|_| selection.city().is_some()) else { return };
    let (city, content) = (report.summary.id, &*shown.content);
    let mut subject =
        Subject { commands, city, report, content, census: &census, icons: &icons, dossier: &dossier };
    let site = shown.atlas().site(city);
    side_panel(&mut canvas, |ui| {
        title(ui, &mut subject.commands, &site.name.text);
        let culture = &shown.atlas().cultures[site.culture.index()].name.text;
        let rank = report.summary.rank.name().to_lowercase();
        ui.weak(format!("“{}”, a {rank} of the {culture}", site.name.meaning));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            view_buttons(ui, &mut subject, clock.turn());
            if subject.rule_button(ui) {
                *page = WORKS_PAGE;
                let advice = "You are in charge. Order buildings here, and set the tax on the Steward page.";
                subject.commands.write_message(Notice::News(advice.to_owned()));
            }
            if character.is_some_and(|character| shown.town_at(character.tile.cell()) != Some(city))
                && ui
                    .button("Travel here")
                    .on_hover_text(
                        "Go by cart or ship, for a few coin a day. The days of the journey pass at once.",
                    )
                    .clicked()
            {
                subject.order(Action::Travel(city));
                subject.commands.insert_resource(Following::Character);
                lens.fly_to(site.centre.centre(), Lens::STREET);
            }
        });
        let building = selection.building().filter(|(of, _)| *of == city);
        if let Some(building) = building.and_then(|(_, id)| shown.town(city)?.building(id)) {
            building::show(ui, &mut subject, building);
        }
        ui.separator();
        ui.horizontal(|ui| {
            for (index, (name, _)) in PAGES.into_iter().enumerate() {
                ui.selectable_value(&mut *page, index, name);
            }
        });
        ui.push_id(*page, |ui| PAGES[*page].1(ui, &mut subject));
    });
}

fn view_buttons(ui: &mut egui::Ui, subject: &mut Subject, today: u32) {
    let looks = ui.button("Look").on_hover_text("Fit the town to the screen").clicked();
    let replays =
        ui.button("Timeline").on_hover_text("Replay its growth from the day it was founded").clicked();
    if replays {
        subject.commands.insert_resource(Replay::new(subject.city, subject.report.founded.0, today));
    }
    if looks || replays {
        subject.commands.write_message(Visit::Town(subject.city));
    }
}

/// A page that may be longer than the panel.
fn scrolling(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui)) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_width(ui.available_width() - 8.0);
        draw(ui);
    });
}
