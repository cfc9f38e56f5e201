//! The panel for a selected dungeon.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use burgage_grid::Floor;
use burgage_sim::{Action, Character, Delving};

use super::{city_link, inspector};
use crate::{
    game::{Following, Order},
    map::{Census, MovedByHand, Selection, Shown},
    screen::Screen,
    ui::{Canvas, Layer, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_dungeon.in_set(Layer::Sides).run_if(in_state(Screen::Game)));
}

fn show_dungeon(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    selection: Res<Selection>,
    census: Res<Census>,
    shown: Shown,
    character: Option<Res<Character>>,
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
            ui.label(format!("{}, {} deep, {place}", widgets::sentence(&kind.name), site.depth()));
            city_link(ui, &mut commands, &census, site.city);
        });
        ui.label(&kind.description);
        ui.horizontal(|ui| {
            if ui.button("Look").on_hover_text("See the entrance from close by").clicked() {
                commands.write_message(MovedByHand);
                lens.fly_to(site.entrance.centre(), Lens::STREET);
            }
            let hint = "Go by the roads and the trail. The time of the journey passes at once.";
            if character
                .is_some_and(|character| character.floor >= Floor::GROUND && character.tile != site.entrance)
                && ui.button("Travel here").on_hover_text(hint).clicked()
            {
                commands.write_message(Order(Action::Delve(Delving::Journey(id))));
                commands.insert_resource(Following::Character);
                commands.insert_resource(Selection::Nothing);
                lens.fly_to(site.entrance.centre(), Lens::STREET);
            }
        });
        widgets::section(ui, "What may be down there");
        for prowler in
            kind.prowlers.iter().map(|&id| &content.prowlers[id]).filter(|it| it.from_level < site.levels)
        {
            ui.label(format!(
                "{}. {}",
                widgets::sentence(&content.details[prowler.detail].name),
                prowler.advice
            ));
        }
        widgets::note(
            ui,
            "Treasure is worth more on each level down. Sneak, and you will see a trap before you tread on it.",
        );
    });
}
