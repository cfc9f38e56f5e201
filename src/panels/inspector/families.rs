//! A city's rich families and their guards, and each district's regard for the character.

use burgage_layout::{Building, Way};
use burgage_sim::{DistrictReport, Mark, Regard};

use super::CityView;
use crate::{
    map::Visit,
    panels::place_link,
    prelude::*,
    ui::{
        theme,
        widgets::{self, fact},
    },
};

const VAULT: &str =
    "The family's share of the town's trade fills it. It pays for their compound, and backs a work.";
const GUARD: &str = "Each robbery adds some, until the family has had a quiet spell.";
const REGARD: &str = "Gold left at the shrines in poor homes raises it, and so does a round at the tavern. \
                      Stealing from the poor lowers it.";

/// Sections of the Town page.
pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    let gold = view.gold;
    if !gold.marks.is_empty() {
        widgets::section(ui, "The rich");
    }
    for mark in &gold.marks {
        ui.horizontal(|ui| {
            place_link(ui, &mut view.commands, &mark.name, Visit::Spot(view.city, mark.grounds.centre()));
            widgets::at_right(ui, |ui| ui.label(format!("{} coin", number(mark.coin)))).on_hover_text(VAULT);
        });
    }
    let Some(fence) = gold.fence else { return };
    widgets::section(ui, "Your friends");
    if ui.link("The fence").on_hover_text("Buys what is stolen, and sells a thief's tools").clicked() {
        view.commands.write_message(Visit::Spot(view.city, fence));
    }
    let mut friendly = gold.districts.iter().filter(|district| district.regard.points > 0).peekable();
    if friendly.peek().is_none() {
        widgets::note(ui, "No district knows you yet. Leave gold at the shrine in a poor home.");
    }
    friendly.for_each(|district| regard(ui, district));
}

/// Lines for a building's card.
pub(super) fn show_building(ui: &mut egui::Ui, view: &CityView, building: &Building) {
    let gold = view.gold;
    if let Some(mark) = gold.marks.iter().find(|mark| mark.building == building.id) {
        return show_mark(ui, mark);
    }
    let is_home = view.content.buildings[building.kind].beds > 0;
    let Some(district) = gold.districts.get(building.district.index()).filter(|_| is_home) else { return };
    match gold.offerings.iter().find(|(home, _)| *home == building.id) {
        Some(&(_, coin)) => {
            widgets::note(ui, format!("The household is saving {} coin of yours.", number(coin)))
        }
        None if building.is_poor() => widgets::note(ui, "A poor home, with a shrine where gold can be left."),
        None => {}
    }
    regard(ui, district);
}

fn show_mark(ui: &mut egui::Ui, mark: &Mark) {
    let owner = format!("{}, {}", mark.owner, mark.title);
    fact(ui, "Owner", owner, "The head of a family that trade has made rich.");
    let store = if mark.is_compound { "In the vault" } else { "In the strongbox" };
    fact(ui, store, format!("{} coin", number(mark.coin)), VAULT);
    ui.columns(2, |columns| {
        fact(&mut columns[0], "Guards", mark.guards.to_string(), GUARD);
        fact(&mut columns[1], "Lamps", mark.lamps.to_string(), GUARD);
    });
    let mut ways: Vec<_> = mark.ways_in.iter().map(|way| way.kind).collect();
    ways.sort_unstable();
    ways.dedup();
    let ways: Vec<_> = ways.into_iter().map(Way::label).collect();
    widgets::note(ui, format!("Ways in: {}.", ways.join(", ")));
    if let Some(turn) = mark.robbed.filter(|_| mark.alarm > 0) {
        let text = format!("On its guard since the robbery of {}.", Date(turn));
        ui.small(RichText::new(text).color(theme::EMBER));
    }
}

fn regard(ui: &mut egui::Ui, DistrictReport { name, regard }: &DistrictReport) {
    let share = f32::from(regard.points) / f32::from(Regard::MOST);
    widgets::gauge(ui, share, &format!("{name} {}", regard.esteem.meaning())).on_hover_text(REGARD);
}
