//! A searchable tree of a town's districts, buildings and their contents.

use std::collections::BTreeSet;

use burgage_chunk::PlaceId;
use burgage_content::{IdMap, schema::Nature, typed};
use burgage_detail::{Interior, NodeId};
use burgage_layout::{DistrictId, Town};
use burgage_sim::{Taken, TownNames};

use super::{store, thing::ware_of};
use crate::{
    game::Refresh,
    map::{Census, Selection, Shown, Visit},
    play::{SideBox, SidePanel},
    prelude::*,
    scene::Crowds,
    screen::{Phase, Screen},
    ui::{AddUi, Icons, Layer, theme, widgets},
    view::Lens,
};

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;
const MOST_FOUND: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Game).and_then(resource_equals(SidePanel::Tree));
    let is_stale =
        on_message::<Refresh>.or_eager(resource_changed::<Browsing>).or_eager(resource_changed::<SidePanel>);
    let list = list_rows.map(Rows).pipe(store).run_if(is_stale);
    app.init_resource::<Browsing>()
        .init_resource::<Rows>()
        .add_systems(Update, (follow_selection, list).chain().after(Phase::Camera).run_if(is_open()))
        .add_ui(Layer::Sides, show_tree.run_if(is_open()));
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Branch {
    District(DistrictId),
    Thing(ThingId),
}

#[derive(Resource, Clone, Default, PartialEq)]
struct Browsing {
    city: CityId,
    open: BTreeSet<Branch>,
    search: String,
}

#[derive(Resource, Default)]
struct Rows(Vec<Row>);

struct Row {
    branch: Branch,
    depth: u8,
    has_parts: bool,
    ware: Option<Ware>,
    name: String,
    aside: String,
}

/// Shows the selected town, or else the one in view, and expands the tree down to the selection.
fn follow_selection(
    selection: Res<Selection>,
    side: Res<SidePanel>,
    lens: Res<Lens>,
    shown: Shown,
    census: Res<Census>,
    mut browsing: ResMut<Browsing>,
) {
    if !selection.is_changed() && !side.is_changed() {
        return;
    }
    let building = selection.enclosing_building();
    let in_view = shown.town_at(Tile::containing(lens.centre()));
    let city =
        building.map(|(city, _)| city).or(selection.city()).or(in_view).unwrap_or_else(|| census.largest());
    if city != browsing.city {
        *browsing = Browsing { city, ..default() };
    }
    let Some(building) = building.and_then(|(_, id)| shown.town(city)?.building(id)) else { return };
    let place = PlaceId::Building(city, building.id);
    browsing.open.insert(Branch::District(building.district));
    if let (Selection::Thing(thing), Some(interior)) = (*selection, shown.interior(place)) {
        let parent = |node: NodeId| interior.nodes().nth(node.0 as usize)?.1.parent;
        let holders = std::iter::successors(parent(thing.node), |&node| parent(node));
        browsing.open.extend(holders.map(|node| Branch::Thing(ThingId { place, node })));
    }
}

fn list_rows(world: &World, shown: Shown, browsing: Res<Browsing>) -> Vec<Row> {
    let mut lister = Lister { world, sources: &shown, browsing: &browsing, rows: Vec::new() };
    match shown.town(browsing.city) {
        Some(town) if browsing.search.trim().is_empty() => lister.districts(town),
        Some(town) => lister.search(town, &typed::folded(&browsing.search)),
        None => {}
    }
    lister.rows
}

struct Lister<'a> {
    world: &'a World,
    sources: &'a Sources,
    browsing: &'a Browsing,
    rows: Vec<Row>,
}

impl Lister<'_> {
    fn districts(&mut self, town: &Town) {
        for (id, district) in (0..).map(DistrictId).zip(town.districts()) {
            let mut buildings: Vec<_> = town.buildings().filter(|building| building.district == id).collect();
            buildings.sort_by_key(|building| &self.sources.content.buildings[building.kind].name);
            if buildings.is_empty() {
                continue;
            }
            let content = &self.sources.content;
            let own =
                TownNames::new(content, self.sources.fields.atlas(), self.browsing.city, town).district(id);
            let (branch, kind) = (Branch::District(id), &content.districts[district.kind].name);
            let name = format!("{} ({})", own.meaning, kind.to_lowercase());
            let aside = buildings.len().to_string();
            self.rows.push(Row { branch, depth: 0, has_parts: true, ware: None, name, aside });
            for building in buildings.into_iter().filter(|_| self.browsing.open.contains(&branch)) {
                let place = PlaceId::Building(self.browsing.city, building.id);
                if let Some(interior) = self.sources.interior(place) {
                    self.branch(ThingId { place, node: NodeId::default() }, &interior, 1);
                }
            }
        }
    }

    fn branch(&mut self, thing: ThingId, interior: &Interior, depth: u8) {
        let taken = self.world.resource::<Taken>();
        let parts = interior.children(thing.node).map(|(node, _)| ThingId { node, ..thing });
        let parts: Vec<_> = parts.filter(|&part| !taken.contains(part)).collect();
        self.rows.push(Row { depth, has_parts: !parts.is_empty(), ..self.row(thing, interior) });
        if self.browsing.open.contains(&Branch::Thing(thing)) {
            parts.into_iter().for_each(|part| self.branch(part, interior, depth + 1));
        }
    }

    fn search(&mut self, town: &Town, wanted: &str) {
        let content = &self.sources.content;
        let matches = IdMap::from_fn(&content.details, |kind| {
            typed::folded(&content.details[kind].name).contains(wanted)
        });
        for building in town.buildings() {
            let place = PlaceId::Building(self.browsing.city, building.id);
            let Some(interior) = self.sources.interior(place).filter(|_| self.rows.len() < MOST_FOUND) else {
                continue;
            };
            for (node, _) in interior.nodes().filter(|(_, node)| matches[node.kind]) {
                let (thing, aside) = (ThingId { place, node }, content.buildings[building.kind].name.clone());
                if !self.world.resource::<Taken>().contains(thing) {
                    self.rows.push(Row { aside, ..self.row(thing, &interior) });
                }
            }
        }
    }

    fn row(&self, thing: ThingId, interior: &Interior) -> Row {
        let (content, node) = (&self.sources.content, interior.node(thing.node));
        let nature = content.details[node.kind].nature;

        let is_on_another_floor = nature == Nature::Room && node.at.floor != default();
        Row {
            branch: Branch::Thing(thing),
            depth: 0,
            has_parts: false,
            ware: matches!(nature, Nature::Furniture | Nature::Item).then(|| ware_of(node, content)),
            name: capitalised(&burgage_sim::caption(self.world, content, thing, interior, |station| {
                self.world.resource::<Crowds>().stationed(self.world, station)
            })),
            aside: if is_on_another_floor { node.at.floor.name() } else { String::new() },
        }
    }
}

fn show_tree(
    mut commands: Commands,
    mut side: SideBox,
    mut browsing: ResMut<Browsing>,
    rows: Res<Rows>,
    census: Res<Census>,
    selection: Res<Selection>,
    icons: Res<Icons>,
) {
    let mut next = browsing.clone();
    side.show(census.name(browsing.city), |ui| {
        let hint = RichText::new("Find anything: oven, cook, spatula…").italics();
        ui.add(egui::TextEdit::singleline(&mut next.search).hint_text(hint).desired_width(f32::INFINITY));
        if rows.0.is_empty() {
            return widgets::note(ui, "There is nothing like that in this town.");
        }
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 0.0);
        let scroll = egui::ScrollArea::vertical().auto_shrink(false);
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        scroll.show_rows(ui, ROW_HEIGHT, rows.0.len(), |ui, range| {
            for row in &rows.0[range] {
                let is_open = next.open.contains(&row.branch);
                let is_selected =
                    matches!(row.branch, Branch::Thing(thing) if *selection == Selection::Thing(thing));
                let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
                let draw = |ui: &mut egui::Ui| show_row(ui, row, is_open, is_selected, &icons);
                let (is_toggled, is_picked) = ui.allocate_ui_with_layout(size, layout, draw).inner;
                if is_toggled && is_open {
                    next.open.remove(&row.branch);
                } else if is_toggled || (is_picked && !is_selected) {
                    next.open.insert(row.branch);
                }
                if let (true, Branch::Thing(thing)) = (is_picked, row.branch) {
                    commands.write_message(Visit::Thing(thing));
                }
            }
        });
    });
    browsing.set_if_neq(next);
}

/// Returns whether the arrow was clicked, and whether the name was.
fn show_row(ui: &mut egui::Ui, row: &Row, is_open: bool, is_selected: bool, icons: &Icons) -> (bool, bool) {
    ui.set_height(ROW_HEIGHT);
    ui.add_space(INDENT * f32::from(row.depth));
    let arrow = ui.allocate_response(egui::Vec2::splat(14.0), egui::Sense::click());
    if row.has_parts {
        egui::collapsing_header::paint_default_icon(ui, f32::from(u8::from(is_open)), &arrow);
    }
    row.ware.into_iter().for_each(|ware| icons.ware(ui, ware));
    let colour = if is_selected { theme::BRASS } else { theme::PARCHMENT };
    let name = ui.add(egui::Button::new(RichText::new(&row.name).color(colour)).frame(false));
    widgets::note(ui, &row.aside);
    (arrow.clicked(), name.clicked())
}
