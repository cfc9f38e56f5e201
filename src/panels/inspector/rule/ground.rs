//! The tools for a town's ground: streets, wards, walls, clearance and settlers.

use burgage_content::schema::Belt;
use burgage_sim::{CityOrder, RuleReport, WorkAim};

use crate::{
    panels::{inspector::CityView, tools::Plan},
    prelude::*,
    ui::{kit, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView, _: &RuleReport) {
    let (content, width) = (view.content, (ui.available_width() - 4.0) / 2.0);
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    let offer = |ui: &mut egui::Ui, view: &mut CityView, plan: Plan, icon: &str, name: &str, hint: &str| {
        if kit::tool_button(ui, view.icons.image(icon), name, width, view.holds(&plan))
            .on_hover_text(hint)
            .clicked()
        {
            view.toggle_tool(plan);
        }
    };
    let (rules, founding) = (&content.economy.ruling, &content.economy.founding);
    let each_tile = format!("It costs {} coin a tile.", rules.street_coin);
    widgets::section(ui, "Draw");
    ui.horizontal_wrapped(|ui| {
        offer(
            ui,
            view,
            Plan::Street(Vec::new()),
            "road",
            "Street",
            &format!("Brings lots for homes and shops. {each_tile}"),
        );
        offer(
            ui,
            view,
            Plan::Lane(Vec::new()),
            "fence",
            "Country lane",
            &format!("Brings lots for farms, woodcutters and mines. {each_tile}"),
        );
        offer(
            ui,
            view,
            Plan::Wall(Vec::new()),
            "wall",
            "Wall",
            "Set the line of the next wall, which holds off a siege.",
        );
        if kit::tool_button(ui, view.icons.image("cart"), "Pave streets", width, false)
            .on_hover_text("Paves another quarter of the streets.")
            .clicked()
        {
            view.decree(CityOrder::Begin(WorkAim::Paving));
        }
    });
    widgets::section(ui, &format!("Zone a ward, for {} coin", number(rules.ward_coin)));
    ui.horizontal_wrapped(|ui| {
        for (id, kind) in content
            .districts
            .iter()
            .filter(|(_, kind)| matches!(kind.belt, Belt::Inner | Belt::Waterside | Belt::Suburb))
        {
            let water = if kind.belt == Belt::Waterside { " It must be by the water." } else { "" };
            let hint = format!(
                "{} of its lots are kept for homes, and {} are large.{water}",
                burgage_text::percent(kind.homes.get()),
                burgage_text::percent(kind.great_lots.get())
            );
            offer(ui, view, Plan::Ward(Some(id)), "ward", kind.name.trim_end_matches("'s quarter"), &hint);
        }
    });
    widgets::section(ui, "Clear and settle");
    ui.horizontal_wrapped(|ui| {
        offer(
            ui,
            view,
            Plan::PullDown,
            "sledge",
            "Pull down",
            "Free a lot. Clearing ruins also makes the town more appealing.",
        );
        let hint = format!(
            "{} people found a new town, and take {} coin with them.",
            founding.people,
            number(founding.coin)
        );
        offer(ui, view, Plan::Settlers, "flag", "Send settlers", &hint);
    });
}
