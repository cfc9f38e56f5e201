//! The card for a selected building.

use burgage_content::{
    Id,
    schema::{Amount, BuildingKind, Good},
};
use burgage_layout::Building;

use super::CityView;
use crate::{
    panels::hover::describe_condition,
    prelude::*,
    ui::{theme, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView, building: &Building) {
    let (kind, report) = (&view.content.buildings[building.kind], view.report);
    widgets::inset(ui, |ui| {
        ui.horizontal(|ui| {
            ui.colored_label(theme::BRASS, &kind.name);
            if let Some(turn) = building.finished {
                widgets::at_right(ui, |ui| widgets::note(ui, format!("built in year {}", Date(turn).year())));
            }
        });
        ui.small(describe_condition(building).unwrap_or_else(|| purpose(kind, view.content)));
        let blocker = match report.works.iter().find(|work| work.building == Some(building.id)) {
            Some(work) => {
                widgets::note(ui, &work.reason);
                &work.blocker
            }
            None => {
                report.buildings.iter().find(|of| of.kind == building.kind).map_or(&None, |of| &of.blocker)
            }
        };
        widgets::warning(ui, blocker.as_deref());
        super::person::show_occupants(ui, &mut view.commands, view.selected);
        super::families::show_building(ui, view, building);
    });
}

/// Describes a kind of building: what it makes, and its beds and jobs.
pub(crate) fn purpose(kind: &BuildingKind, content: &Content) -> String {
    let names = |goods: &[(Id<Good>, Amount)]| {
        let names: Vec<_> = goods.iter().map(|&(good, _)| content.goods[good].name.to_lowercase()).collect();
        names.join(" and ")
    };
    let work = match (&kind.uses[..], &kind.makes[..]) {
        (_, []) => None,
        ([], makes) => Some(format!("Gives {}.", names(makes))),
        (uses, makes) => Some(format!("Makes {} from {}.", names(makes), names(uses))),
    };
    let beds = (kind.beds > 0).then(|| format!("Sleeps {}.", kind.beds));
    let workers = (kind.workers > 0).then(|| format!("Employs {}.", kind.workers));
    [Some(kind.description.clone()), work, beds, workers].into_iter().flatten().collect::<Vec<_>>().join(" ")
}
