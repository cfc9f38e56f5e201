//! The preview's lists of cities and landmasses. Selecting a row marks it on the map.

use burgage_atlas::{Atlas, Landmass, LandmassId, LandmassKind};

use crate::{
    map::{Census, Selection, Shown, Visit, with_meaning},
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Column, Layer, ListBox, Value, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Sides, show_lists.run_if(in_state(Screen::NewGame)));
}

fn show_lists(
    mut canvas: ResMut<Canvas>,
    shown: Option<Shown>,
    census: Res<Census>,
    mut selection: ResMut<Selection>,
    mut lens: ResMut<Lens>,
    mut visits: MessageWriter<Visit>,
) {
    canvas.panel("lists", widgets::fixed_panel(egui::Panel::right("lists"), 250.0), |ui| {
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
            let heart = Tile::containing(atlas.landmasses[id.index()].heart.centre());
            picked = Some((Selection::Landmass(id), heart));
        }
        if let Some((picked, place)) = picked {
            *selection = picked;
            if !lens.visible().contains(place) {
                lens.look_at(place.centre());
            }
        }
    });
}

fn list_cities(ui: &mut egui::Ui, atlas: &Atlas, census: &Census, selection: Selection) -> Option<CityId> {
    let cities: Vec<_> = atlas.city_ids().collect();
    let setting = |&city: &CityId| match (atlas.site(city).is_port, atlas.site(city).has_fresh_water) {
        (true, _) => "Port",
        (false, true) => "Waterside",
        (false, false) => "Inland",
    };
    // Blank until the town is founded.
    let people = |&city: &CityId| census.people(city).map_or(Value::BLANK, Value::count);
    let name = Column::new("Name", |&city: &CityId| Value::text(&atlas.site(city).name.text));
    ListBox::new("cities", &cities)
        .column(name.tooltip(|&city| with_meaning(&atlas.site(city).name)))
        .column(Column::new("Site", |city| Value::text(setting(city))).width(66.0))
        .sorted_by(Column::fixed("People", 46.0, "People come for food, work and homes.", people))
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
    let name = Column::new("Name", |land: &Landmass| Value::text(&land.name.text));
    let classes = "Set by size and habitability. Nobody settles a desert island.";
    let cells = "A cell is 32 tiles square.";
    ListBox::new("landmasses", &atlas.landmasses)
        .column(name.tooltip(|land| with_meaning(&land.name)))
        .column(Column::fixed("Class", 68.0, classes, |land: &Landmass| Value::text(class(land))))
        .sorted_by(Column::fixed("Size", 58.0, cells, |land: &Landmass| Value::count(land.cells)))
        .selected(if let Selection::Landmass(id) = selection { Some(id.index()) } else { None })
        .show(ui)
        .map(|row| LandmassId(row as u32))
}
