//! A city's people, coin and wants.

use bevy_egui::egui::{self, RichText};

use super::{Subject, scrolling};
use crate::{
    panels::{city_link, explanation},
    ui::{
        theme,
        widgets::{self, fact, grouped, percent},
    },
};

pub(super) fn show(ui: &mut egui::Ui, subject: &mut Subject) {
    let report = subject.report;
    scrolling(ui, |ui| {
        // Room for two lines of each keeps the figures still while the news changes.
        widgets::inset(ui, |ui| {
            ui.set_min_height(52.0);
            ui.label(&report.summary.plan);
            widgets::trouble(ui, report.summary.blocker.as_deref());
        });
        facts(ui, subject);
        super::gold::show(ui, subject);

        widgets::section(ui, "Needs met");
        ui.columns(2, |columns| {
            for (index, need) in report.needs.iter().enumerate() {
                let kind = &subject.content.needs[need.need];
                let goods: Vec<_> = kind
                    .goods
                    .iter()
                    .map(|&(good, _)| subject.content.goods[good].name.to_lowercase())
                    .collect();
                let houses = subject
                    .content
                    .buildings
                    .iter()
                    .filter(|(_, it)| it.serves.iter().any(|(of, _)| *of == need.need));
                let means: Vec<_> =
                    goods.into_iter().chain(houses.map(|(_, it)| it.name.to_lowercase())).collect();
                widgets::gauge(
                    &mut columns[index % 2],
                    need.met,
                    &format!("{} {}", kind.name, percent(need.met)),
                )
                .on_hover_text(format!("Met by: {}.", means.join(", ")));
            }
        });

        widgets::section(ui, "Why people come and go");
        for factor in &report.people.appeal {
            ui.horizontal(|ui| {
                ui.label(widgets::sentence(factor.name));
                let colour = if factor.value < 0.0 { theme::EMBER } else { theme::SKY };
                widgets::at_right(ui, |ui| ui.colored_label(colour, widgets::signed(factor.value * 100.0)))
                    .on_hover_text("People move in while these add up to more than nothing, and leave while they do not.");
            });
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.weak(format!("Founded in year {}", report.founded.year()));
            if let Some(parent) = report.parent {
                ui.weak("by settlers from");
                city_link(ui, &mut subject.commands, subject.census, parent);
            }
        });
    });
}

fn facts(ui: &mut egui::Ui, subject: &Subject) {
    let (summary, people, coin) = (&subject.report.summary, &subject.report.people, &subject.report.coin);
    let growth = RichText::new(format!("{} a year", widgets::signed(summary.growth)));
    let growth = growth.color(if summary.growth <= -0.5 { theme::EMBER } else { theme::SKY });
    ui.columns(2, |columns| {
        let ui = &mut columns[0];
        fact(ui, "People", grouped(summary.population), explanation::PEOPLE);
        fact(ui, "Growth", growth, explanation::GROWTH);
        fact(ui, "Beds", grouped(people.beds), "Each home adds some. Crowding drives people away.");
        fact(ui, "Workers", grouped(people.workforce), "Those old enough to work. Some of them build.");
        fact(ui, "Jobs", grouped(people.jobs), "Places at workplaces that have something to do.");
        fact(ui, "Buildings", grouped(summary.buildings), explanation::BUILDINGS);
        let ui = &mut columns[1];
        fact(ui, "Prosperity", percent(summary.prosperity), explanation::PROSPERITY);
        fact(ui, "Treasury", grouped(coin.treasury as i64), "Taxes fill it. It pays for works and upkeep.");
        fact(
            ui,
            "Purses",
            grouped(coin.purse as i64),
            "The townsfolk's coin. Exports fill them, and imports empty them.",
        );
        fact(ui, "Taxes a day", grouped(coin.revenue as i64), "The tax rate's share of what the town makes.");
        if coin.levy.was > 0 {
            let (was, paid) = (coin.levy.was, grouped(coin.levy.paid as i64));
            let explanation = format!("Of what the town makes, on top of the tax. It was {was}%, and has cost {paid} coin. Your jobs lower it.");
            fact(ui, "Levy", format!("{}%", coin.levy.percent), &explanation);
        }
        fact(ui, "Upkeep a day", grouped(coin.upkeep as i64), "Grows with every building.");
        fact(ui, "Harvest", percent(people.harvest), "This year's crops against those of an ordinary year.");
    });
}
