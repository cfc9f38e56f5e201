//! A city's stocks and prices.

use bevy_egui::egui;
use burgage_sim::GoodReport;

use super::Subject;
use crate::ui::{Column, ListBox, Value, theme, widgets};

pub(super) fn show(ui: &mut egui::Ui, subject: &mut Subject) {
    let is_known = |good: &&GoodReport| good.stock + good.incoming > 0 || good.made + good.wanted > 0.01;
    let goods: Vec<_> = subject.report.goods.iter().filter(is_known).cloned().collect();
    let price =
        Column::new("Price", |good: &GoodReport| Value::amount(good.price)).coloured(|good| {
            match good.price / f32::from(subject.content.goods[good.good].price.get()) {
                ..0.8 => theme::SKY,
                ..1.25 => theme::PARCHMENT,
                _ => theme::EMBER,
            }
        });
    let stock = |good: &GoodReport| {
        format!(
            "{} more on the way. The steward's policy: {}.",
            widgets::grouped(good.incoming),
            good.stance.label().to_lowercase()
        )
    };
    let used = |good: &GoodReport| {
        format!("In a usual day. People and workplaces would use {}.", widgets::amount(good.wanted))
    };
    ListBox::new("goods", &goods)
        .column(name_column(subject))
        .sorted_by(
            Column::new("Stock", |good: &GoodReport| Value::count(good.stock)).width(48.0).tooltip(stock),
        )
        .column(price.width(42.0).tooltip(|good| good.price_reason.clone()))
        .column(
            Column::new("Made", |good: &GoodReport| Value::amount(good.made))
                .width(42.0)
                .explained("In a usual day. It follows the land, the season and the hands at work."),
        )
        .column(Column::new("Used", |good: &GoodReport| Value::amount(good.used)).width(42.0).tooltip(used))
        .show(ui);
}

pub(super) fn name_column<'a>(subject: &Subject<'a, '_, '_>) -> Column<'a, GoodReport> {
    let (goods, icons) = (&subject.content.goods, subject.icons);
    Column::new("Good", |good: &GoodReport| Value::text(&goods[good.good].name)).drawn(|ui, good| {
        icons.good(ui, good.good);
        ui.label(&goods[good.good].name);
    })
}
