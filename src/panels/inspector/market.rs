//! A city's stocks and prices.

use burgage_sim::GoodReport;
use burgage_text::rate;

use super::CityView;
use crate::{
    prelude::*,
    ui::{Column, ListBox, Value, theme},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    let is_known = |good: &&GoodReport| good.stock + good.incoming > 0 || good.made + good.wanted > 0.01;
    let goods: Vec<_> = view.report.goods.iter().filter(is_known).cloned().collect();
    let price = Column::new("Price", |good: &GoodReport| Value::rate(good.price)).coloured(|good| {
        theme::price_colour(good.price / f32::from(view.content.goods[good.good].price.get()))
    });
    let coming = |good: &GoodReport| {
        let policy = good.stance.label().to_lowercase();
        format!("{} more on the way. The steward's policy: {policy}.", number(good.incoming))
    };
    let used =
        |good: &GoodReport| format!("In a usual day. People and workplaces would use {}.", rate(good.wanted));
    let stock = Column::new("Stock", |good: &GoodReport| Value::count(good.stock)).tooltip(coming);
    let made = "In a usual day. It follows the land, the season and the hands at work.";
    ListBox::new("goods", &goods)
        .column(name_column(view))
        .sorted_by(stock.width(48.0))
        .column(price.width(42.0).tooltip(|good| good.price_reason.clone()))
        .column(Column::fixed("Made", 42.0, made, |good: &GoodReport| Value::rate(good.made)))
        .column(Column::new("Used", |good: &GoodReport| Value::rate(good.used)).width(42.0).tooltip(used))
        .show(ui);
}

pub(super) fn name_column<'a>(view: &CityView<'a, '_, '_>) -> Column<'a, GoodReport> {
    let (goods, icons) = (&view.content.goods, view.icons);
    Column::new("Good", |good: &GoodReport| Value::text(&goods[good.good].name)).drawn(|ui, good| {
        icons.good(ui, good.good);
        ui.label(&goods[good.good].name);
    })
}
