//! A ruled town's standing orders: the tax, the welcome, the speciality and agreements to trade.

use burgage_sim::{Charge, CityOrder, MAX_TAX, Pact, RuleReport, Ruling};

use crate::{
    notice::Notice,
    panels::inspector::{CityView, steward::TAX},
    prelude::*,
    ui::{kit, theme, widgets},
};

const WELCOMES: [&str; Ruling::WARMEST_WELCOME as usize + 1] = ["None", "A meal", "A purse", "A dowry"];
/// The parts of a town's appeal that are listed each way.
const MOST_FACTORS: usize = 4;
const MOST_PROSPECTS: usize = 12;

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView, rule: &RuleReport) {
    let (mut tax, mut favoured, goods) =
        (view.report.coin.tax, view.report.steward.favoured, &view.content.goods);
    widgets::section(ui, "Tax");
    ui.horizontal(|ui| {
        if let Some(refusal) = widgets::edit_number(ui, &mut tax, 0..=MAX_TAX, "%", TAX) {
            view.commands.write_message(Notice::Info(format!("The tax {refusal}")));
        }
        delegation(ui, view, rule, Charge::Tax);
    });
    widgets::section(ui, "Welcome for newcomers");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (welcome, name) in (0..).zip(WELCOMES) {
            let cost = Ruling { welcome, ..default() }
                .welcome_cost(view.report.summary.population, view.content)
                / 7;
            let hint = format!(
                "More people come, and fewer leave, while it is paid for: {} coin a day now.",
                number(cost)
            );
            if widgets::toggle(ui, name, rule.ruling.welcome == welcome, &hint) {
                view.decree(CityOrder::Welcome(welcome));
            }
        }
    });
    widgets::section(ui, "Speciality");
    ui.horizontal(|ui| {
        let choices = [None].into_iter().chain(goods.ids().map(Some));
        widgets::pick(ui, "favour", &mut favoured, choices, |good| {
            good.map_or("Nothing", |good| &goods[good].name).to_owned()
        })
        .on_hover_text("Its makers get the pick of the workers, and merchants carry it for no margin.");
        delegation(ui, view, rule, Charge::Speciality);
    });
    if tax != view.report.coin.tax {
        view.decree(CityOrder::SetTax(tax));
    }
    if favoured != view.report.steward.favoured {
        view.decree(CityOrder::Favour(favoured));
    }
    show_appeal(ui, view);
}

fn delegation(ui: &mut egui::Ui, view: &mut CityView, rule: &RuleReport, charge: Charge) {
    let mut is_delegated = rule.ruling.delegated.contains(&charge);
    if ui.checkbox(&mut is_delegated, "Steward").on_hover_text("Leave it to the steward").changed() {
        view.decree(CityOrder::Delegate(charge, is_delegated));
    }
}

fn show_appeal(ui: &mut egui::Ui, view: &CityView) {
    let (people, mut factors) = (&view.report.people, view.report.people.appeal.clone());
    let sum: f32 = factors.iter().map(|factor| factor.value).sum();
    widgets::section(ui, if sum > 0.0 { "Why people come" } else { "Why people leave" });
    let rule = "People come while this is above zero and there are beds. The larger a town is, the more they ask of it.";
    widgets::fact(
        ui,
        "Appeal",
        RichText::new(format!("{:+.0}", 100.0 * sum)).color(if sum > 0.0 {
            theme::SKY
        } else {
            theme::EMBER
        }),
        rule,
    );

    factors.sort_by(|a, b| a.value.total_cmp(&b.value));
    let (best, worst) =
        (factors.iter().rev().filter(|it| it.value >= 0.005), factors.iter().filter(|it| it.value <= -0.005));
    for factor in best.take(MOST_FACTORS).chain(worst.take(MOST_FACTORS)) {
        widgets::fact(ui, &format!("    {}", factor.name), format!("{:+.0}", 100.0 * factor.value), rule);
    }
    widgets::fact(ui, "Spare beds", number(people.beds.saturating_sub(view.report.summary.population)), rule);
}

pub(super) fn show_trade(ui: &mut egui::Ui, view: &mut CityView, rule: &RuleReport) {
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::note(
        ui,
        "An agreed load goes every month at a price halfway between, whether or not a merchant would carry it.",
    );
    let row = |ui: &mut egui::Ui, view: &CityView, pact: Pact, is_agreed: bool| {
        let (good, partner) =
            (view.content.goods[pact.good].name.to_lowercase(), view.census.name(pact.partner));
        let text = if pact.buys {
            format!("Buy {good} from {partner}")
        } else {
            format!("Sell {good} to {partner}")
        };
        kit::tool_button(ui, view.icons.image_of_good(pact.good), &text, ui.available_width(), is_agreed)
    };
    widgets::section(ui, &format!("Agreed: {} of {}", rule.ruling.pacts.len(), Ruling::MOST_PACTS));
    for (place, &pact) in rule.ruling.pacts.iter().enumerate() {
        if row(ui, view, pact, true).on_hover_text("Click to end it.").clicked() {
            view.decree(CityOrder::Renounce(place));
        }
    }
    widgets::section(ui, "Worth agreeing");
    let mut prospects: Vec<_> = rule.prospects.iter().take(MOST_PROSPECTS).collect();
    prospects.sort_by_key(|(pact, _)| (!pact.buys, pact.good));
    for (pact, prices) in prospects {
        if row(ui, view, *pact, false).on_hover_text(format!("{prices} Click to agree.")).clicked() {
            view.decree(CityOrder::Agree(*pact));
        }
    }
}
