//! The build menu: the steward's suggestions, every building by its group, and the great works.

use burgage_content::schema::BuildingKind;
use burgage_sim::{Charge, CityOrder, Commission, RuleReport};

use crate::{
    panels::{
        inspector::{CityView, purpose},
        tools::Plan,
    },
    prelude::*,
    ui::{Icons, kit, theme, widgets},
};

const GROUPS: [&str; 5] = ["Homes", "Food and fuel", "From the land", "Crafts", "For the town"];
/// The rows that are kept for suggestions, so that the menu below them stays put.
const ADVICE_ROWS: usize = 3;
const LACKS_NAMED: usize = 3;

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView, rule: &RuleReport) {
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    let mut is_delegated = rule.ruling.delegated.contains(&Charge::Works);
    if ui
        .checkbox(&mut is_delegated, "The steward builds too")
        .on_hover_text("Your own sites are supplied first.")
        .changed()
    {
        view.decree(CityOrder::Delegate(Charge::Works, is_delegated));
    }
    widgets::section(ui, "The steward suggests");
    for advice in (0..ADVICE_ROWS).map(|row| rule.advice.get(row)) {
        let Some(advice) = advice else {
            ui.allocate_space(egui::vec2(1.0, 24.0));
            continue;
        };
        let button =
            kit::tool_button(ui, view.icons.image("hammer"), &advice.name, ui.available_width(), false);
        if button.on_hover_text(format!("{} Click to begin it.", advice.reason)).clicked() {
            view.decree(CityOrder::Begin(advice.aim));
        }
    }
    let mut lacks: Vec<_> = rule.offers.iter().filter_map(|offer| offer.lack.as_deref()).collect();
    lacks.sort_unstable();
    lacks.dedup();
    // It keeps to one line, so that the buttons below stay still.
    let named = match lacks.len() {
        0 => "nothing".to_owned(),
        1..=LACKS_NAMED => burgage_text::listed(&lacks),
        count => format!("{} and {} more", lacks[..LACKS_NAMED].join(", "), count - LACKS_NAMED),
    };
    let line = ui
        .add(widgets::one_line(RichText::new(format!("The town lacks {named}.")).small().color(theme::SKY)));
    if !lacks.is_empty() {
        line.on_hover_text(format!(
            "It lacks {}. Buildings in blue would help.",
            burgage_text::listed(lacks)
        ));
    }
    let width = (ui.available_width() - 4.0) / 2.0;
    for (group, title) in GROUPS.into_iter().enumerate() {
        widgets::section(ui, title);
        ui.horizontal_wrapped(|ui| {
            let offers = rule
                .offers
                .iter()
                .filter(|offer| group_of(&view.content.buildings[offer.kind], view.content) == group);
            offers.collect::<Vec<_>>().into_iter().for_each(|offer| show_offer(ui, view, offer, width));
        });
    }
    widgets::section(ui, "Great works");
    ui.horizontal_wrapped(|ui| {
        for offer in &rule.great_works {
            let work = &view.content.great_works[offer.work];
            let about = format!(
                "{}\nTakes {}.\n{}",
                work.description,
                offer.cost,
                offer.refusal.as_deref().unwrap_or("Click to begin it.")
            );
            if tinted(ui, offer.refusal.is_some(), false, |ui| {
                kit::tool_button(ui, view.icons.image("great_work"), &work.name, width, false)
            })
            .on_hover_text(about)
            .clicked()
            {
                view.decree(CityOrder::GreatWork(offer.work));
            }
        }
    });
}

fn show_offer(ui: &mut egui::Ui, view: &mut CityView, offer: &Commission, width: f32) {
    let (kind, plan) = (&view.content.buildings[offer.kind], Plan::Place(offer.kind));
    let lack = offer.lack.as_ref().map(|lack| format!("The town lacks {lack}."));
    let about = [
        Some(purpose(kind, view.content)),
        Some(format!("Takes {}.", offer.cost)),
        lack,
        offer.refusal.clone(),
    ];
    let button = tinted(ui, offer.refusal.is_some(), offer.lack.is_some(), |ui| {
        kit::tool_button(ui, building_icon(kind, view.icons), &kind.name, width, view.holds(&plan))
    });
    if button.on_hover_text(about.into_iter().flatten().collect::<Vec<_>>().join("\n")).clicked() {
        match &offer.refusal {
            Some(refusal) if !offer.needs_only_a_lot => {
                _ = view.commands.write_message(crate::notice::Notice::Info(refusal.clone()))
            }
            _ => view.toggle_tool(plan),
        }
    }
}

/// Dim if it is refused, and otherwise blue if it is wanted.
fn tinted(
    ui: &mut egui::Ui,
    is_refused: bool,
    is_wanted: bool,
    draw: impl FnOnce(&mut egui::Ui) -> egui::Response,
) -> egui::Response {
    let colour =
        if is_refused { Some(theme::FADED.gamma_multiply(0.6)) } else { is_wanted.then_some(theme::SKY) };
    let usual = std::mem::replace(&mut ui.visuals_mut().override_text_color, colour);
    let response = draw(ui);
    ui.visuals_mut().override_text_color = usual;
    response
}

/// An index into [`GROUPS`].
fn group_of(kind: &BuildingKind, content: &Content) -> usize {
    let is_vital = |good| {
        content.needs.iter().any(|(_, need)| need.is_vital() && need.goods.iter().any(|it| it.0 == good))
    };
    match kind.makes.first() {
        Some(&(good, _)) if is_vital(good) || kind.crop => 1,
        Some(_) if kind.land.is_some() => 2,
        Some(_) => 3,
        None if kind.beds > 0 && kind.workers == 0 => 0,
        None => 4,
    }
}

/// What it makes, or else what it is.
pub(crate) fn building_icon(kind: &BuildingKind, icons: &Icons) -> egui::Image<'static> {
    match kind.makes.first() {
        Some(&(good, _)) => icons.image_of_good(good),
        None if kind.by_sea => icons.image("ship"),
        None => icons.image(if kind.beds > 0 && kind.workers == 0 { "house" } else { "landmark" }),
    }
}
