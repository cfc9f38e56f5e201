//! The card for a selected building.

use bevy_egui::egui;
use burgage_content::{
    Content, Id,
    schema::{Amount, BuildingKind, Good},
};
use burgage_layout::Building;
use burgage_sim::Date;

use super::Subject;
use crate::{
    map::state_of,
    ui::{theme, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, subject: &mut Subject, building: &Building) {
    let (kind, report) = (&subject.content.buildings[building.kind], subject.report);
    widgets::inset(ui, |ui| {
        ui.horizontal(|ui| {
            ui.colored_label(theme::BRASS, &kind.name);
            if let Some(turn) = building.finished {
                widgets::at_right(ui, |ui| widgets::note(ui, format!("built in year {}", Date(turn).year())));
            }
        });
        ui.small(state_of(building).unwrap_or_else(|| purpose(kind, subject.content)));
        let blocker = match report.works.iter().find(|work| work.building == Some(building.id)) {
            Some(work) => {
                widgets::note(ui, &work.reason);
                &work.blocker
            }
            None => {
                report.buildings.iter().find(|of| of.kind == building.kind).map_or(&None, |of| &of.blocker)
            }
        };
        widgets::trouble(ui, blocker.as_deref());
        super::person::show_occupants(ui, &mut subject.commands, subject.dossier);
        super::gold::show_building(ui, subject, building);
    });
}

/// What a kind of building is for, in a few sentences.
pub(super) fn purpose(kind: &BuildingKind, content: &Content) -> String {
    let names = |goods: &[(Id<Good>, Amount)]| {
        goods
            .iter()
            .map(|&(good, _)| content.goods[good].name.to_lowercase())
            .collect::<Vec<_>>()
            .join(" and ")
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
