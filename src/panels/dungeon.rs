//! The panel for a selected dungeon.

use burgage_sim::Delving;

use super::{city_link, inspector};
use crate::{
    game::Order,
    map::{Census, Following, MovedByHand, Selection, Shown},
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, widgets},
    view::Lens,
    viewpoint::Played,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Sides, show_dungeon.run_if(in_state(Screen::Game)));
}

fn show_dungeon(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    selection: Res<Selection>,
    census: Res<Census>,
    shown: Shown,
    played: Played,
    mut lens: ResMut<Lens>,
) {
    let Selection::Dungeon(id) = *selection else { return };
    let Some(site) = shown.atlas().dungeons.get(id.index()) else { return };
    let (content, kind) = (&shown.content, &shown.content.dungeons[site.kind]);
    inspector::side_panel(&mut canvas, |ui| {
        inspector::title(ui, &mut commands, &site.name.text);
        ui.weak(format!("“{}”", site.name.meaning));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let place = if site.is_under_town { "under" } else { "near" };
            ui.label(format!("{}, {} deep, {place}", capitalised(&kind.name), site.depth()));
            city_link(ui, &mut commands, &census, site.city);
        });
        ui.label(&kind.description);
        ui.horizontal(|ui| {
            if widgets::button(ui, "Look", "See the entrance from close by") {
                commands.write_message(MovedByHand);
                lens.fly_to(site.entrance.centre(), Lens::STREET);
            }
            let hint = "Go by the roads and the trail. The time of the journey passes at once.";
            let can_travel =
                played.get().is_some_and(|it| it.floor >= Floor::GROUND && it.tile != site.entrance);
            if can_travel && widgets::button(ui, "Travel here", hint) {
                commands.write_message(Order(Action::Delve(Delving::Journey(id))));
                commands.insert_resource(Following::Character);
                commands.insert_resource(Selection::Nothing);
                lens.fly_to(site.entrance.centre(), Lens::STREET);
            }
        });
        widgets::section(ui, "What may be down there");
        let prowlers = kind.prowlers.iter().map(|&id| &content.prowlers[id]);
        for prowler in prowlers.filter(|it| it.from_level < site.levels) {
            ui.label(format!("{}. {}", capitalised(&content.details[prowler.detail].name), prowler.advice));
        }
        widgets::note(
            ui,
            "Treasure is worth more on each level down. Sneak, and you will see a trap before you tread on it.",
        );
    });
}
