//! The Trade page: partners, imports and exports.

use burgage_sim::{GoodReport, PartnerReport};

use super::{CityView, market::name_column};
use crate::{
    map::Visit,
    prelude::*,
    ui::{Column, ListBox, Value, theme},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.48), |ui| list_partners(ui, view));
    let is_traded = |good: &&GoodReport| good.imported + good.exported >= 0.05;
    let goods: Vec<_> = view.report.goods.iter().filter(is_traded).cloned().collect();
    let daily = "In a usual day. Goods go where the price is higher by more than the journey costs.";
    let policy = |good: &GoodReport| Value::text(good.stance.label());
    ListBox::new("traded goods", &goods)
        .column(name_column(view))
        .column(Column::fixed("Policy", 66.0, "Set by the steward.", policy))
        .sorted_by(Column::fixed("Out", 42.0, daily, |good: &GoodReport| Value::rate(good.exported)))
        .column(Column::fixed("In", 42.0, daily, |good: &GoodReport| Value::rate(good.imported)))
        .show(ui);
}

fn list_partners(ui: &mut egui::Ui, view: &mut CityView) {
    let (partners, census) = (&view.report.partners, view.census);
    let name = Column::new("Partner", |partner: &PartnerReport| Value::text(census.name(partner.city)))
        .coloured(|_| theme::BRASS);
    let way = |partner: &PartnerReport| {
        let by = if partner.by_sea { "sea" } else { "road" };
        Value::Number(partner.days.into(), format!("{} by {by}", partner.days))
    };
    let yearly = "Coin's worth in about the last year.";
    let picked = ListBox::new("partners", partners)
        .column(name)
        .column(Column::fixed("Days", 62.0, "Busy roads improve, which shortens the way.", way))
        .sorted_by(Column::fixed("Sold", 62.0, yearly, |it: &PartnerReport| Value::count(it.sold)))
        .column(Column::fixed("Bought", 62.0, yearly, |it: &PartnerReport| Value::count(it.bought)))
        .without_stepping()
        .show(ui);
    if let Some(row) = picked {
        view.commands.write_message(Visit::Town(partners[row].city));
    }
}
