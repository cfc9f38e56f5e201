//! The journal's page of renown, skills and property.

use burgage_sim::Property;

use super::{JournalBox, Page, side_by_side};
use crate::{
    library::Library,
    map::{Census, Shown, Visit},
    panels::place_link,
    prelude::*,
    story::{show_renown, show_skills},
    ui::{AddUi, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Page::Career, show_page);
}

fn show_page(
    mut frame: JournalBox,
    character: If<Res<Character>>,
    property: Res<Property>,
    library: Res<Library>,
    census: Res<Census>,
    shown: Shown,
) {
    let (content, career) = (&*library.content, &character.career);
    frame.show(Page::Career, |ui, commands| {
        let scroll = |name| egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
        let skills = |ui: &mut egui::Ui| {
            show_renown(ui, career, content);
            scroll("skills").show(ui, |ui| {
                for (rank, (title, _)) in content.career.ranks.1.iter().enumerate() {
                    widgets::section(ui, &format!("{title}: one of these"));
                    show_skills(ui, commands, career, content, rank + 1);
                }
            });
            commands
        };
        side_by_side(ui, 0.62, skills, |ui, commands| {
            scroll("property")
                .show(ui, |ui| show_property(ui, commands, &character, &property, &census, &shown));
        });
    });
}

fn show_property(
    ui: &mut egui::Ui,
    commands: &mut Commands,
    character: &Character,
    property: &Property,
    census: &Census,
    shown: &Shown,
) {
    widgets::section(ui, "Property");
    let houses = property.houses.iter().map(|&(city, id)| {
        (city, id, format!("a hideout, with {} coin in the strongbox", number(property.strongbox)))
    });
    let workshops = property
        .workshops
        .iter()
        .map(|&(city, id, paid)| (city, id, format!("has paid {} coin", number(paid))));
    for (city, id, note) in houses.chain(workshops) {
        let Some(building) = shown.town(city).and_then(|town| town.building(id)) else { continue };
        ui.horizontal_wrapped(|ui| {
            let name = format!("{} in {}", shown.content.buildings[building.kind].name, census.name(city));
            place_link(ui, commands, name, Visit::Spot(city, building.bounds.centre()));
            widgets::note(ui, note);
        });
    }
    for venture in &property.ventures {
        ui.label(format!("{} coin in a load for {}", venture.stake, census.name(venture.to)));
    }
    if character.career.has_cart {
        ui.label("A cart and a mule");
    }
    for &id in &character.career.improvements {
        let improvement = &shown.content.improvements[id];
        ui.label(&improvement.name).on_hover_text(&improvement.description);
    }
    widgets::note(ui, "A cart, a house, a workshop or a share in a load can be bought at any market.");
}
