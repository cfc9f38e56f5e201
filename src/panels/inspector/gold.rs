//! Who in a city is rich and how they are guarded, and what its districts think of the character.

use bevy_egui::egui;
use burgage_layout::{Building, Way};
use burgage_sim::{Date, DistrictReport, Mark, Regard};

use super::Subject;
use crate::{
    map::Visit,
    ui::{
        theme,
        widgets::{self, fact, grouped},
    },
};

const VAULT: &str =
    "The family's share of the town's trade fills it. It pays for their compound, and backs a work.";
const GUARD: &str = "Each robbery adds some, until the family has had a quiet spell.";
const REGARD: &str = "Gold left at the shrines in poor homes raises it, and so does a round at the tavern. \
                      Stealing from the poor lowers it.";

/// Sections for the city's own page.
pub(super) fn show(ui: &mut egui::Ui, subject: &mut Subject) {
    let gold = &subject.report.gold;
    if !gold.marks.is_empty() {
        widgets::section(ui, "The rich");
    }
    for mark in &gold.marks {
        ui.horizontal(|ui| {
            if ui.link(&mark.name).on_hover_text("Go there").clicked() {
                subject.commands.write_message(Visit::Spot(subject.city, mark.grounds.centre()));
            }
            widgets::at_right(ui, |ui| ui.label(format!("{} coin", grouped(mark.coin as i64))))
                .on_hover_text(VAULT);
        });
    }
    let Some(fence) = gold.fence else { return };
    widgets::section(ui, "Your friends");
    if ui.link("The fence").on_hover_text("Buys what is stolen, and sells a thief's tools").clicked() {
        subject.commands.write_message(Visit::Spot(subject.city, fence));
    }
    let mut friendly = gold.districts.iter().filter(|district| district.regard.points > 0).peekable();
    if friendly.peek().is_none() {
        widgets::note(ui, "No district knows you yet. Leave gold at the shrine in a poor home.");
    }
    friendly.for_each(|district| regard(ui, district));
}

/// Lines for a building's card.
pub(super) fn show_building(ui: &mut egui::Ui, subject: &Subject, building: &Building) {
    let gold = &subject.report.gold;
    if let Some(mark) = gold.marks.iter().find(|mark| mark.building == building.id) {
        return show_mark(ui, mark);
    }
    let is_home = subject.content.buildings[building.kind].beds > 0;
    let Some(district) = gold.districts.get(building.district.index()).filter(|_| is_home) else { return };
    match gold.offerings.iter().find(|(home, _)| *home == building.id) {
        Some(&(_, coin)) => {
            widgets::note(ui, format!("The household is saving {} coin of yours.", grouped(coin as i64)))
        }
        None if building.is_poor() => widgets::note(ui, "A poor home, with a shrine where gold can be left."),
        None => {}
    }
    regard(ui, district);
}

fn show_mark(ui: &mut egui::Ui, mark: &Mark) {
    fact(
        ui,
        "Owner",
        format!("{}, {}", mark.owner, mark.title),
        "The head of a family that trade has made rich.",
    );
    let store = if mark.is_compound { "In the vault" } else { "In the strongbox" };
    fact(ui, store, format!("{} coin", grouped(mark.coin as i64)), VAULT);
    ui.columns(2, |columns| {
        fact(&mut columns[0], "Guards", mark.guards.to_string(), GUARD);
        fact(&mut columns[1], "Lamps", mark.lamps.to_string(), GUARD);
    });
    let mut ways: Vec<_> = mark.ways_in.iter().map(|way| way.kind).collect();
    ways.sort_unstable();
    ways.dedup();
    widgets::note(
        ui,
        format!("Ways in: {}.", ways.into_iter().map(Way::label).collect::<Vec<_>>().join(", ")),
    );
    if let Some(turn) = mark.robbed.filter(|_| mark.alarm > 0) {
        ui.small(
            egui::RichText::new(format!("On its guard since the robbery of {}.", Date(turn)))
                .color(theme::EMBER),
        );
    }
}

fn regard(ui: &mut egui::Ui, DistrictReport { name, regard }: &DistrictReport) {
    let share = f32::from(regard.points) / f32::from(Regard::MOST);
    widgets::gauge(ui, share, &format!("{name} {}", regard.esteem.meaning())).on_hover_text(REGARD);
}
