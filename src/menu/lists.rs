//! The preview's lists of cities and of other named places. Selecting a row marks it on the map.

use burgage_atlas::{Atlas, Place, SiteKind};

use crate::{
    map::{Census, Renaming, Selection, Shown, Visit, with_meaning},
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Column, Icons, Layer, ListBox, Value, kit, widgets},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Sides, show_lists.run_if(in_state(Screen::NewGame)));
}

#[derive(Default)]
struct Lists {
    /// Every kind that each city's site is, the most telling first.
    sites: Vec<Vec<SiteKind>>,
    site_filter: Option<SiteKind>,
    /// Every named place but the towns and villages, with what it is.
    places: Vec<(Place, &'static str)>,
    place_filter: Option<&'static str>,
}

fn show_lists(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    shown: Option<Shown>,
    sources: Option<Res<ChunkSources>>,
    census: Res<Census>,
    icons: Res<Icons>,
    mut selection: ResMut<Selection>,
    mut lens: ResMut<Lens>,
    mut lists: Local<Lists>,
) {
    canvas.panel("lists", widgets::fixed_panel(egui::Panel::right("lists"), 250.0), |ui| {
        let Some(atlas) = shown.as_ref().map(Shown::atlas) else { return };
        if sources.is_some_and(|sources| sources.is_changed()) || lists.sites.len() != atlas.sites.len() {
            lists.read(atlas);
        }
        let selected = match *selection {
            Selection::Landmass(id) => Some(Place::Land(id)),
            Selection::Feature(place) => Some(place),
            other => other.city().map(Place::Town),
        };
        let mut rename_button = |ui: &mut egui::Ui, is_of_list: fn(&Place) -> bool| {
            if let Some(place) = selected.filter(is_of_list)
                && kit::icon_button(ui, &icons, ("quill", ""), false, "Rename it")
            {
                commands.insert_resource(Renaming::of(place));
            }
        };
        let (mut picked, mut visit) = (None, None);
        ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.56), |ui| {
            ui.horizontal(|ui| {
                widgets::heading(ui, "Cities");
                widgets::at_right(ui, |ui| {
                    visit = selection.city().filter(|_| ui.button("Zoom in").clicked());
                    rename_button(ui, |place| matches!(place, Place::Town(_)));
                });
            });
            picked = lists.list_cities(ui, atlas, &census, selection.city()).map(Place::Town);
        });
        ui.horizontal(|ui| {
            widgets::heading(ui, "Places");
            widgets::at_right(ui, |ui| rename_button(ui, |place| !matches!(place, Place::Town(_))));
        });
        if let Some(place) = lists.list_places(ui, atlas, selected).or(picked) {
            *selection = match place {
                Place::Town(city) => Selection::City(city),
                Place::Land(id) => Selection::Landmass(id),
                other => Selection::Feature(other),
            };
            let unseen = atlas.cell_of(place).filter(|cell| !lens.visible().contains(cell.tiles().centre()));
            unseen.into_iter().for_each(|cell| lens.look_at(cell.centre()));
        }
        visit.into_iter().for_each(|city| _ = commands.write_message(Visit::Town(city)));
    });
}

impl Lists {
    fn read(&mut self, atlas: &Atlas) {
        let kinds = |site| SiteKind::ALL.into_iter().filter(|kind| kind.holds(atlas, site)).collect();
        self.sites = atlas.sites.iter().map(kinds).collect();
        let places = atlas.places().filter(|place| !matches!(place, Place::Town(_) | Place::Village(_)));
        let named = places.filter(|&place| atlas.name_of(place).is_some_and(|name| !name.text.is_empty()));
        self.places = named.map(|place| (place, atlas.sort_of(place))).collect();
    }

    fn list_cities(
        &mut self,
        ui: &mut egui::Ui,
        atlas: &Atlas,
        census: &Census,
        selected: Option<CityId>,
    ) -> Option<CityId> {
        let count = |kind| self.sites.iter().filter(|kinds| kinds.contains(&kind)).count();
        let label = |kind: Option<SiteKind>| {
            kind.map_or("Any site".to_owned(), |kind| format!("{} ({})", kind.name(), count(kind)))
        };
        let mut filter = self.site_filter;
        widgets::pick(ui, "site", &mut filter, [None].into_iter().chain(SiteKind::ALL.map(Some)), label);
        self.site_filter = filter;
        let cities: Vec<_> = atlas
            .city_ids()
            .filter(|city| filter.is_none_or(|kind| self.sites[city.index()].contains(&kind)))
            .collect();
        let site =
            |city: &CityId| Value::text(self.sites[city.index()].first().map_or("", |kind| kind.name()));
        // Blank until the town is founded.
        let people = |&city: &CityId| census.people(city).map_or(Value::BLANK, Value::count);
        let name = Column::new("Name", |&city: &CityId| Value::text(&atlas.site(city).name.text));
        ListBox::new("cities", &cities)
            .column(name.tooltip(|&city| with_meaning(&atlas.site(city).name)))
            .column(Column::new("Site", site).width(76.0))
            .sorted_by(Column::fixed("People", 46.0, "People come for food, work and homes.", people))
            .selected(cities.iter().position(|&city| Some(city) == selected))
            .show(ui)
            .map(|row| cities[row])
    }

    fn list_places(&mut self, ui: &mut egui::Ui, atlas: &Atlas, selected: Option<Place>) -> Option<Place> {
        let sorts: std::collections::BTreeSet<_> =
            self.places.iter().map(|place| Some(place.1)).chain([None]).collect();
        widgets::pick(ui, "sort", &mut self.place_filter, sorts, |sort| {
            sort.unwrap_or("Any kind").to_owned()
        });
        let places: Vec<_> = self
            .places
            .iter()
            .copied()
            .filter(|place| self.place_filter.is_none_or(|sort| sort == place.1))
            .collect();
        let name = |place: &(Place, &str)| atlas.name_of(place.0).cloned().unwrap_or_default();
        ListBox::new("places", &places)
            .column(
                Column::new("Name", |place| Value::text(name(place).text))
                    .tooltip(|place| with_meaning(&name(place))),
            )
            .column(Column::new("Kind", |place: &(Place, &str)| Value::text(place.1)).width(76.0))
            .selected(places.iter().position(|place| Some(place.0) == selected))
            .show(ui)
            .map(|row| places[row].0)
    }
}
