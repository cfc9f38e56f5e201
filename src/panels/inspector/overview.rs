//! The Town page: its fortunes, population, money and needs.

use burgage_sim::NeedReport;
use burgage_text::{listed, percent, signed};

use super::{CityView, scrolling};
use crate::{
    panels::{city_link, explanation, linked},
    prelude::*,
    ui::{
        kit, theme,
        widgets::{self, fact},
    },
};

/// A need that is met this fully is not listed.
const MET: f32 = 0.9;

/// All that a ruin has to show.
pub(super) fn show_story(ui: &mut egui::Ui, view: &CityView) {
    scrolling(ui, |ui| {
        widgets::section(ui, "Its story");
        view.report.account.iter().for_each(|chapter| drop(ui.label(chapter)));
        super::achievements::show(ui, view);
    });
}

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    let report = view.report;
    scrolling(ui, |ui| {
        // A minimum height stops the figures below from moving as this text changes.
        widgets::inset(ui, |ui| {
            ui.set_min_height(120.0);
            ui.label(report.account.join(" "));
            widgets::note(ui, format!("{}.", report.summary.plan));
            widgets::warning(
                ui,
                report
                    .summary
                    .blocker
                    .as_deref()
                    .filter(|_| report.works.iter().any(|it| it.blocker.is_some())),
            );
        });
        linked(ui, &mut view.commands, view.standing, |text| text);
        ui.horizontal(|ui| {
            ui.weak("People since its founding");
            kit::sparkline(ui, egui::vec2(ui.available_width() - 10.0, 24.0), view.people)
                .on_hover_text(explanation::PEOPLE);
        });
        facts(ui, view);
        super::achievements::show(ui, view);
        needs(ui, view);
        super::families::show(ui, view);

        widgets::section(ui, "Why people come and go");
        for factor in &report.people.appeal {
            ui.horizontal(|ui| {
                ui.label(capitalised(factor.name));
                let colour = if factor.value < 0.0 { theme::EMBER } else { theme::SKY };
                widgets::at_right(ui, |ui| ui.colored_label(colour, signed(factor.value * 100.0)))
                    .on_hover_text("People move in while these add up to more than nothing, and leave while they do not.");
            });
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.weak(format!("Founded in year {}", report.founded.year()));
            if let Some(parent) = report.parent {
                ui.weak("by settlers from");
                city_link(ui, &mut view.commands, view.census, parent);
            }
        });
    });
}

/// The sorest first.
fn needs(ui: &mut egui::Ui, view: &CityView) {
    let (mut lacking, met): (Vec<&NeedReport>, Vec<_>) =
        view.report.needs.iter().partition(|need| need.met < MET);
    lacking.sort_by_key(|need| (view.content.needs[need.need].refinement, (need.met * 5.0) as u8));
    widgets::section(ui, "Needs");
    ui.columns(2, |columns| {
        for (index, need) in lacking.iter().enumerate() {
            let kind = &view.content.needs[need.need];
            let goods = kind.goods.iter().map(|&(good, _)| view.content.goods[good].name.to_lowercase());
            let buildings = view.content.buildings.iter();
            let houses = buildings.filter(|(_, it)| it.serves.iter().any(|(of, _)| *of == need.need));
            let means: Vec<_> = goods.chain(houses.map(|(_, it)| it.name.to_lowercase())).collect();
            let text = format!("{} {} met", kind.name, percent(need.met));
            widgets::gauge(&mut columns[index % 2], need.met, &text)
                .on_hover_text(format!("The share of the need that is met, by: {}.", means.join(", ")));
        }
    });
    if !met.is_empty() {
        let names = met.iter().map(|need| view.content.needs[need.need].name.to_lowercase());
        ui.weak(if lacking.is_empty() { "Every need is met." } else { "Every other need is met." })
            .on_hover_text(format!("{}.", capitalised(&listed(names))));
    }
}

fn facts(ui: &mut egui::Ui, view: &CityView) {
    let (summary, people, coin) = (&view.report.summary, &view.report.people, &view.report.coin);
    let growth = RichText::new(format!("{} a year", signed(summary.growth)));
    let growth = growth.color(if summary.growth <= -0.5 { theme::EMBER } else { theme::SKY });
    ui.columns(2, |columns| {
        let ui = &mut columns[0];
        fact(ui, "People", number(summary.population), explanation::PEOPLE);
        fact(ui, "Growth", growth, explanation::GROWTH);
        fact(ui, "Beds", number(people.beds), "Each home adds some. Crowding drives people away.");
        fact(ui, "Workers", number(people.workforce), "Those old enough to work. Some of them build.");
        fact(ui, "Jobs", number(people.jobs), "Places at workplaces that have something to do.");
        fact(ui, "Buildings", number(summary.buildings), explanation::BUILDINGS);
        let ui = &mut columns[1];
        fact(ui, "Prosperity", percent(summary.prosperity), explanation::PROSPERITY);
        fact(ui, "Treasury", number(coin.treasury), "Taxes fill it. It pays for works and upkeep.");
        let purses = "The townsfolk's own. Exports add to it, and imports and the realm's tax take from it.";
        fact(ui, "Private coin", number(coin.purse), purses);
        fact(ui, "Taxes a day", number(coin.revenue as i64), "The tax rate's share of what the town makes.");
        if view.gold.levy.was > 0 {
            let (was, paid) = (view.gold.levy.was, number(view.gold.levy.paid));
            let explanation = format!("Of what the town makes, on top of the tax. It was {was}%, and has cost {paid} coin. Your jobs lower it.");
            fact(ui, "Levy", format!("{}%", view.gold.levy.percent), &explanation);
        }
        fact(ui, "Upkeep a day", number(coin.upkeep as i64), "What is due. It grows with every building.");
        if coin.unpaid >= 0.01 {
            let explanation = "A steward spends only part of the treasury on upkeep each week. Public buildings serve fewer people meanwhile.";
            fact(ui, "Left unpaid", RichText::new(percent(coin.unpaid)).color(theme::EMBER), explanation);
        }
        fact(ui, "Harvest", percent(people.harvest), "This year's crops against those of an ordinary year.");
    });
}
