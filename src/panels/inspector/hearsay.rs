//! What a character knows of the selected town, and how to get there.

use burgage_sim::{Book, Dossier, Fare, Prose};

use super::{scrolling, side_panel, title};
use crate::{
    game::{Order, Playing, WalkTo},
    map::{Following, Selection, Shown, with_meaning},
    panels::{ReadSelection, linked, store},
    play::describe_fare,
    prelude::*,
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Known>()
        .add_systems(Update, read.map(Known).pipe(store).in_set(ReadSelection).in_set(Playing))
        .add_ui(Layer::Sides, show.in_set(Playing));
}

#[derive(Resource, Default)]
struct Known(Option<Hearsay>);

struct Hearsay {
    city: CityId,
    standing: Prose,
    /// `None` within the town.
    fare: Option<Fare>,
    bounty: u64,
    houses: Vec<Dossier>,
    /// The address of the selected building.
    address: Option<String>,
}

fn read(
    world: &World,
    selection: Res<Selection>,
    character: Res<Character>,
    shown: Shown,
) -> Option<Hearsay> {
    let city = selection.city()?;
    let address = selection.building().and_then(|(city, id)| burgage_sim::address(world, city, id));
    Some(Hearsay {
        city,
        standing: Book::of(world).standing(city),
        fare: burgage_sim::fare(world, city).ok().filter(|_| shown.town_at(character.tile) != Some(city)),
        bounty: burgage_sim::bounty_in(world, city),
        houses: burgage_sim::dossiers(world, city),
        address: address.map(|address| capitalised(&address.to_string())),
    })
}

fn show(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    known: Res<Known>,
    selection: Res<Selection>,
    shown: Shown,
    mut lens: ResMut<Lens>,
) {
    let Some(town) = known.0.as_ref().filter(|it| selection.city() == Some(it.city)) else { return };
    let site = shown.atlas().site(town.city);
    side_panel(&mut canvas, |ui| {
        title(ui, &mut commands, &site.name.text);
        linked(ui, &mut commands, &town.standing, |text| text);
        town.address.iter().for_each(|address| drop(widgets::inset(ui, |ui| ui.label(address))));
        if let Selection::Village(_, id) = *selection {
            let village = shown.atlas().village(id);
            widgets::inset(ui, |ui| {
                ui.label(format!(
                    "{}: {}",
                    shown.content.villages[village.kind].name,
                    with_meaning(&village.name)
                ));
                if ui.button("Walk there").clicked() {
                    commands.write_message(WalkTo(village.centre.into()));
                }
            });
        }
        let bounty =
            (town.bounty > 0).then(|| format!("There are {} coin on your head here.", number(town.bounty)));
        widgets::warning(ui, bounty.as_deref());
        if let Some(fare) = &town.fare {
            widgets::section(ui, "The way there");
            describe_fare(ui, fare);
            if ui.add(widgets::main_button("Travel here")).clicked() {
                commands.write_message(Order(Action::Travel(town.city)));
                commands.insert_resource(Following::Character);
                lens.fly_to(site.centre.centre(), Lens::STREET);
            }
        }
        widgets::section(ui, "Rich houses that you know of");
        scrolling(ui, |ui| {
            town.houses.iter().for_each(|house| show_house(ui, &mut commands, house, town.fare.is_none()));
            widgets::note(
                ui,
                "To learn more, walk round a house, ask its neighbours, stand a drink at the tavern, or buy its plans from the fence.",
            );
        });
    });
}

fn show_house(ui: &mut egui::Ui, commands: &mut Commands, house: &Dossier, is_near: bool) {
    widgets::inset(ui, |ui| {
        ui.colored_label(theme::BRASS, capitalised(&house.name));
        house.notes.iter().for_each(|note| drop(ui.small(note)));
        if is_near && ui.small_button("Walk there").clicked() {
            commands.write_message(WalkTo(house.gate));
        }
    });
}
