//! The preview's lists of cities and landmasses. Selecting a row marks it on the map.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_atlas::{Atlas, CityId, Landmass, LandmassId, LandmassKind};
use burgage_grid::Tile;

use crate::{
    map::{Census, Selection, Shown, Visit, translated},
    screen::Screen,
    ui::{Canvas, Column, Layer, ListBox, Value, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_lists.in_set(Layer::Sides).run_if(in_state(Screen::NewGame)),
    );
}

fn show_lists(
    mut canvas: ResMut<Canvas>,
    shown: Option<Shown>,
    census: Res<Census>,
    mut selection: ResMut<Selection>,
    mut lens: ResMut<Lens>,
    mut visits: MessageWriter<Visit>,
) {
    canvas.dock("lists", |ui| {
        egui::Panel::right("lists").resizable(false).exact_size(250.0).frame(widgets::side_frame()).show(
            ui,
            |ui| {
                let Some(atlas) = shown.as_ref().map(Shown::atlas) else { return };
                let mut picked = None;
                ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.58), |ui| {
                    ui.horizontal(|ui| {
                        widgets::heading(ui, "Cities");
                        if let Some(city) = selection.city()
                            && widgets::at_right(ui, |ui| ui.button("Zoom in")).clicked()
                        {
                            visits.write(Visit::Town(city));
                        }
                    });
                    picked = list_cities(ui, atlas, &census, *selection)
                        .map(|city| (Selection::City(city), atlas.site(city).centre));
                });
                widgets::heading(ui, "Landmasses");
                if let Some(id) = list_landmasses(ui, atlas, *selection) {
                    picked = Some((
                        Selection::Landmass(id),
                        Tile::containing(atlas.landmasses[id.index()].heart.centre()),
                    ));
                }
                if let Some((picked, place)) = picked {
                    *selection = picked;
                    if !lens.visible().contains(place) {
                        lens.look_at(place.centre());
                    }
                }
            },
        );
    });
}

fn list_cities(ui: &mut egui::Ui, atlas: &Atlas, census: &Census, selection: Selection) -> Option<CityId> {
    let cities: Vec<_> = atlas.city_ids().collect();
    let setting = |&city: &CityId| match (atlas.site(city).is_port, atlas.site(city).has_fresh_water) {
        (true, _) => "Port",
        (false, true) => "Waterside",
        (false, false) => "Inland",
    };
    // A town that is yet to be founded has no count to show.
    let people = |&city: &CityId| {
        census.of(city).map_or(Value::Number(0.0, String::new()), |city| Value::count(city.population))
    };
    ListBox::new("cities", &cities)
        .column(
            Column::new("Name", |&city| Value::text(&atlas.site(city).name.text))
                .tooltip(|&city| translated(&atlas.site(city).name)),
        )
        .column(Column::new("Site", |city| Value::text(setting(city))).width(66.0))
        .sorted_by(
            Column::new("People", people).width(46.0).explained("People come for food, work and homes."),
        )
        .selected(selection.city().map(CityId::index))
        .show(ui)
        .map(|row| cities[row])
}

fn list_landmasses(ui: &mut egui::Ui, atlas: &Atlas, selection: Selection) -> Option<LandmassId> {
    let class = |land: &Landmass| match land.kind {
        LandmassKind::Continent => "Continent",
        LandmassKind::Island => "Island",
        LandmassKind::DesertIsland => "Desert isle",
    };
    ListBox::new("landmasses", &atlas.landmasses)
        .column(
            Column::new("Name", |land: &Landmass| Value::text(&land.name.text))
                .tooltip(|land| translated(&land.name)),
        )
        .column(
            Column::new("Class", |land| Value::text(class(land)))
                .width(68.0)
                .explained("Set by size and habitability. Nobody settles a desert island."),
        )
        .sorted_by(
            Column::new("Cells", |land: &Landmass| Value::count(land.cells))
                .width(58.0)
                .explained("A cell is 32 tiles square."),
        )
        .selected(if let Selection::Landmass(id) = selection { Some(id.index()) } else { None })
        .show(ui)
        .map(|row| LandmassId(row as u32))
}
