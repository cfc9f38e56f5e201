//! The Rule page of a town that the player rules: how it stands, and every order.

mod building;
mod ground;
mod policy;

use burgage_sim::{CityOrder, RuleReport};

pub(crate) use self::building::building_icon;
use super::{CityView, scrolling};
use crate::{
    panels::tools::{Plan, Tool},
    prelude::*,
    ui::{theme, widgets},
};

const TABS: [(&str, fn(&mut egui::Ui, &mut CityView, &RuleReport)); 4] = [
    ("Build", building::show),
    ("Streets", ground::show),
    ("Policy", policy::show),
    ("Agreements", policy::show_trade),
];

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView, rule: &RuleReport) {
    let mut tab = ui.data(|data| data.get_temp("rule tab".into())).unwrap_or(0_usize);
    show_standing(ui, view, rule);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (index, (name, _)) in TABS.into_iter().enumerate() {
            if ui.add(egui::Button::new(name).selected(tab == index)).clicked() {
                tab = index;
            }
        }
    });
    ui.data_mut(|data| data.insert_temp("rule tab".into(), tab));
    ui.push_id(tab, |ui| scrolling(ui, |ui| TABS[tab].1(ui, view, rule)));
}

/// Its height does not change with the news, so that the buttons below stay under the pointer.
fn show_standing(ui: &mut egui::Ui, view: &CityView, rule: &RuleReport) {
    let (summary, coin) = (&view.report.summary, &view.report.coin);
    widgets::inset(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let people = format!(
            "{} ({:+.0} a year), place {} of {}",
            number(summary.population),
            summary.growth,
            rule.place.0,
            rule.place.1
        );
        widgets::fact(ui, "People", people, crate::panels::explanation::PEOPLE);
        let balance = coin.revenue - coin.upkeep - rule.welcome_cost;
        widgets::fact(
            ui,
            "Treasury",
            format!("{} ({balance:+.0} a day)", number(coin.treasury)),
            "Tax, less upkeep and the welcome. Works are paid for out of it as they rise.",
        );
        if let Some(charter) = &rule.charter {
            let text = match charter.outcome {
                Some((is_won, score)) => format!(
                    "{}: {}, with a score of {}",
                    charter.name,
                    if is_won { "fulfilled" } else { "failed" },
                    number(score)
                ),
                None => format!("{}; {} years left", charter.standing, charter.years_left),
            };
            widgets::gauge(ui, charter.progress, &text)
                .on_hover_text(format!("{}. {}", charter.name, charter.brief));
        }
        let (worst, colour) = rule
            .warnings
            .first()
            .map_or((summary.plan.as_str(), theme::FADED), |it| (&it.text, theme::EMBER));
        let all: Vec<_> = rule
            .warnings
            .iter()
            .map(|warning| warning.text.as_str())
            .chain([summary.plan.as_str()])
            .collect();
        ui.add(widgets::one_line(RichText::new(worst).small().color(colour))).on_hover_text(all.join("\n"));
    });
}

impl CityView<'_, '_, '_> {
    fn decree(&mut self, order: CityOrder) {
        self.order(Action::Order(self.city, order));
    }

    fn holds(&self, plan: &Plan) -> bool {
        let Tool::Plan(city, held) = self.tool else { return false };
        *city == self.city
            && (held == plan
                || !matches!(plan, Plan::Place(_) | Plan::Ward(_))
                    && std::mem::discriminant(held) == std::mem::discriminant(plan))
    }

    /// Takes a tool up or puts it down. The camera goes to the town if it is too far off to work on it.
    fn toggle_tool(&mut self, plan: Plan) {
        if !self.holds(&plan) && !self.is_in_view && plan != Plan::Settlers {
            self.commands.write_message(crate::map::Visit::Town(self.city));
        }
        self.commands.insert_resource(if self.holds(&plan) {
            Tool::None
        } else {
            Tool::Plan(self.city, plan)
        });
    }
}
