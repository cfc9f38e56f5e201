//! The selection: setting it by a click, highlighting it, and moving the camera to it.

use burgage_atlas::{DungeonId, LandmassId, Place, VillageId};
use burgage_chunk::PlaceId;
use burgage_layout::{BuildingId, Polygon, SettlementId};
use burgage_sim::{ArmyId, EventId, Page, PersonId, ShipmentId};

use super::{MovedByHand, Pointer, Shown};
use crate::{
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Layer, theme},
    view::{Lens, ShownFloor},
    viewpoint::Played,
};

/// Below this zoom a click on a building selects its town.
const BUILDING_ZOOM: f32 = 2.5;
/// How many tiles round a village are shown with it.
const VILLAGE_VIEW: i32 = 48;

pub(super) fn plugin(app: &mut App) {
    let has_click = |pointer: Res<Pointer>| pointer.clicked || pointer.right_clicked;
    let was_clicked =
        not(in_state(Screen::Title)).and_then(has_click).and_then(resource_exists::<ChunkSources>);
    app.init_resource::<Selection>()
        .init_resource::<Following>()
        .add_message::<Visit>()
        .add_systems(Update, go_to_place.in_set(Phase::Read).run_if(on_message::<Visit>))
        .add_ui(Layer::Overlay, mark_selection)
        .add_ui(Layer::Floating, select_by_click.run_if(was_clicked));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Selection {
    #[default]
    Nothing,
    City(CityId),
    Village(CityId, VillageId),
    Building(CityId, BuildingId),
    Thing(ThingId),
    Dungeon(DungeonId),
    Person(PersonId),
    Landmass(LandmassId),
    /// A sea, a river or another named part of the map.
    Feature(Place),
    Shipment(ShipmentId),
    Army(ArmyId),
    /// The history book, open at its contents, at a page, or at one event.
    Contents,
    Page(Page),
    Event(EventId),
}

impl Selection {
    pub(crate) fn is_in_the_book(self) -> bool {
        matches!(self, Self::Contents | Self::Page(_) | Self::Event(_))
    }

    pub(crate) fn city(self) -> Option<CityId> {
        match self {
            Self::City(city) | Self::Village(city, _) | Self::Building(city, _) => Some(city),
            _ => None,
        }
    }

    pub(crate) fn person(self) -> Option<PersonId> {
        if let Self::Person(person) = self { Some(person) } else { None }
    }

    /// The selected building, or the one that the selected thing is in.
    pub(crate) fn enclosing_building(self) -> Option<(CityId, BuildingId)> {
        match self {
            Self::Thing(ThingId { place: PlaceId::Building(city, building), .. }) => Some((city, building)),
            _ => self.building(),
        }
    }

    pub(crate) fn building(self) -> Option<(CityId, BuildingId)> {
        if let Self::Building(city, building) = self { Some((city, building)) } else { None }
    }
}

/// What the camera stays centred on.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Following {
    #[default]
    Nothing,
    Character,
    Shipment(ShipmentId),
    Army(ArmyId),
    Person(PersonId),
}

/// Selects a place and moves the camera to it.
#[derive(Message, Clone, Copy)]
pub(crate) enum Visit {
    Town(CityId),
    Village(VillageId),
    /// Zooms in on one tile of a town.
    Spot(CityId, Tile),
    /// Zooms in on a room or a thing, and shows its floor.
    Thing(ThingId),
}

fn go_to_place(
    mut visits: MessageReader<Visit>,
    shown: Shown,
    mut lens: ResMut<Lens>,
    mut selection: ResMut<Selection>,
    mut storey: ResMut<ShownFloor>,
    mut moves: MessageWriter<MovedByHand>,
) {
    let Some(&visit) = visits.read().last() else { return };
    moves.write(MovedByHand);
    match visit {
        Visit::Town(city) => {
            (*selection, storey.0) = (Selection::City(city), default());
            if let Some(site) = shown.atlas().sites.get(city.index()) {
                lens.frame(built_up_area(&shown, city).unwrap_or(Area::around(site.centre, 40)));
            }
        }
        Visit::Village(id) => {
            let Some(site) = shown.atlas().villages.get(id.index()) else { return };
            (*selection, storey.0) = (Selection::Village(site.city, id), default());
            lens.frame(Area::around(site.centre, VILLAGE_VIEW));
        }
        Visit::Thing(thing) => {
            let Some(interior) = shown.interior(thing.place) else { return };
            let Some(at) = interior.nodes().nth(thing.node.0 as usize).map(|(_, node)| node.at) else {
                return;
            };
            (*selection, storey.0) = (Selection::Thing(thing), at.floor);
            let zoom = lens.zoom().max(Lens::STREET * 1.5);
            lens.fly_to(at.tile.centre(), zoom);
        }
        Visit::Spot(city, tile) => {
            (*selection, storey.0) = (building_at(&shown, tile).unwrap_or(Selection::City(city)), default());
            lens.fly_to(tile.centre(), Lens::STREET / 2.0);
        }
    }
}

/// The bounds of the nearer buildings, which leaves out distant farms and mines. A town with wards has few of those.
fn built_up_area(shown: &Shown, city: CityId) -> Option<Area<Tile>> {
    let town = shown.town(city)?;
    let mut places: Vec<_> = town.buildings().map(|building| building.bounds.centre()).collect();
    places.sort_by_key(|place| place.centre().distance(town.centre().centre()) as u32);
    let (shown, of) = if town.wards() > 1 { (9, 10) } else { (2, 3) };
    places.truncate((places.len() * shown).div_ceil(of));
    Some(Area::bounding(places)?.grown(8))
}

fn building_at(shown: &Shown, tile: Tile) -> Option<Selection> {
    shown.towns_near(Area::around(tile, 0)).find_map(|(city, town)| {
        let building = town.tiles(&shown.content, Area::around(tile, 0))[tile]?.building?;
        Some(Selection::Building(city, building))
    })
}

fn settlement_at(shown: &Shown, tile: Tile) -> Option<Selection> {
    let (city, settlement) = shown.settlement_at(tile)?;
    let village = shown.atlas().village_at(shown.town(city)?.centre_of(settlement));
    let village = village.filter(|_| settlement != SettlementId::TOWN);
    Some(village.map_or(Selection::City(city), |id| Selection::Village(city, id)))
}

fn select_by_click(
    pointer: Res<Pointer>,
    lens: Res<Lens>,
    shown: Shown,
    played: Played,
    mut selection: ResMut<Selection>,
    mut visits: MessageWriter<Visit>,
) {
    let Some(tile) = pointer.at.map(|at| lens.tile_at(at)) else { return };
    // With a character, the left button is for walking.
    if played.is_some() && pointer.clicked && pointer.target.is_none() && lens.shows_ground() {
        return;
    }
    let dungeon = || shown.dungeon_entrance_at(tile).map(Selection::Dungeon);
    let place = || dungeon().or_else(|| building_at(&shown, tile)).filter(|_| lens.zoom() >= BUILDING_ZOOM);
    let town = || settlement_at(&shown, tile).filter(|_| lens.zoom() >= 0.5);
    let pointed_at = pointer.target.or(pointer.thing.map(Selection::Thing));
    *selection = pointed_at.or_else(place).or_else(town).unwrap_or_default();
    match *selection {
        Selection::City(city) if pointer.double_clicked => _ = visits.write(Visit::Town(city)),
        Selection::Village(_, id) if pointer.double_clicked => _ = visits.write(Visit::Village(id)),
        _ => {}
    }
}

fn mark_selection(canvas: Res<Canvas>, selection: Res<Selection>, lens: Res<Lens>, shown: Shown) {
    let painter = canvas.painter();
    match *selection {
        Selection::Building(city, id) if lens.zoom() >= BUILDING_ZOOM => {
            if let Some(building) = shown.town(city).and_then(|town| town.building(id)) {
                let frame = lens.tiles_to_screen(building.bounds).expand(2.0);
                for stroke in [(4.0, theme::INK.gamma_multiply(0.6)), (2.0, theme::BRASS)] {
                    painter.rect_stroke(frame, 4.0, stroke, egui::StrokeKind::Middle);
                }
            }
        }
        Selection::City(city) | Selection::Building(city, _) if !lens.shows_ground() => {
            if let Some(site) = shown.atlas().sites.get(city.index()) {
                ring(&painter, lens.to_screen(site.centre.centre()), 12.0_f32.max(lens.zoom() * 60.0));
            }
        }
        Selection::Village(_, id) if !lens.shows_ground() => {
            if let Some(site) = shown.atlas().villages.get(id.index()) {
                ring(&painter, lens.to_screen(site.centre.centre()), 8.0_f32.max(lens.zoom() * 30.0));
            }
        }
        Selection::Feature(place) => shown
            .atlas()
            .cell_of(place)
            .into_iter()
            .for_each(|cell| ring(&painter, lens.to_screen(cell.centre()), 22.0)),
        Selection::Dungeon(id) if !lens.shows_street() => {
            if let Some(site) = shown.atlas().dungeons.get(id.index()) {
                ring(&painter, lens.to_screen(site.entrance.centre()), 10.0_f32.max(lens.zoom() * 8.0));
            }
        }
        _ => {}
    }
}

pub(crate) fn ring(painter: &egui::Painter, centre: egui::Pos2, radius: f32) {
    painter.circle_stroke(centre, radius, (5.0, theme::INK.gamma_multiply(0.7)));
    painter.circle_stroke(centre, radius, (2.5, theme::BRASS));
}

pub(super) fn outline(lens: &Lens, polygon: &Polygon, stroke: egui::Stroke) -> egui::Shape {
    egui::Shape::closed_line(polygon.0.iter().map(|vertex| lens.to_screen(vertex.corner())).collect(), stroke)
}
