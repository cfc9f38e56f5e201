//! Whom a city trades with, and in what.

use bevy_egui::egui;
use burgage_sim::{GoodReport, PartnerReport};

use super::{Subject, market::name_column};
use crate::{
    map::Visit,
    ui::{Column, ListBox, Value, theme},
};

pub(super) fn show(ui: &mut egui::Ui, subject: &mut Subject) {
    ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.48), |ui| list_partners(ui, subject));
    let is_traded = |good: &&GoodReport| good.imported + good.exported >= 0.05;
    let goods: Vec<_> = subject.report.goods.iter().filter(is_traded).cloned().collect();
    let daily = "In a usual day. Goods go where the price is higher by more than the journey costs.";
    ListBox::new("traded goods", &goods)
        .column(name_column(subject))
        .column(
            Column::new("Policy", |good: &GoodReport| Value::text(good.stance.label()))
                .width(66.0)
                .explained("Set by the steward."),
        )
        .sorted_by(
            Column::new("Out", |good: &GoodReport| Value::amount(good.exported)).width(42.0).explained(daily),
        )
        .column(
            Column::new("In", |good: &GoodReport| Value::amount(good.imported)).width(42.0).explained(daily),
        )
        .show(ui);
}

fn list_partners(ui: &mut egui::Ui, subject: &mut Subject) {
    let (partners, census) = (&subject.report.partners, subject.census);
    let name = Column::new("Partner", |partner: &PartnerReport| Value::text(census.name(partner.city)))
        .coloured(|_| theme::BRASS);
    let way = |partner: &PartnerReport| {
        Value::Number(
            partner.days.into(),
            format!("{} by {}", partner.days, if partner.by_sea { "sea" } else { "road" }),
        )
    };
    let yearly = "Coin's worth in about the last year.";
    let picked = ListBox::new("partners", partners)
        .column(name)
        .column(Column::new("Days", way).width(62.0).explained("Busy roads improve, which shortens the way."))
        .sorted_by(
            Column::new("Sold", |it: &PartnerReport| Value::count(it.sold)).width(62.0).explained(yearly),
        )
        .column(
            Column::new("Bought", |it: &PartnerReport| Value::count(it.bought)).width(62.0).explained(yearly),
        )
        .without_stepping()
        .show(ui);
    if let Some(row) = picked {
        subject.commands.write_message(Visit::Town(partners[row].city));
    }
}
