//! Describes whatever is under the pointer.

use std::time::Duration;

use burgage_atlas::{Atlas, DungeonId, Surface, VillageId};
use burgage_chunk::TileData;
use burgage_content::schema::Terrain;
use burgage_layout::{Building, Condition, SettlementId};
use burgage_sim::TownNames;
use burgage_sim::{History, Page, ReadEconomy};
use burgage_text::counted;
use burgage_worldgen::{ChunkIndex, Loaded};

use crate::{
    map::{Census, Pointer, Selection, Shown, with_meaning},
    prelude::*,
    scene::Crowds,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, theme},
    view::{Lens, OpenChunks, ShownFloor},
    viewpoint::Played,
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Floating, describe_hover.run_if(not(in_state(Screen::Title))));
}

/// A title, and the lines under it.
type Description = (String, Vec<String>);

/// Naming a street reads the whole town, so under a still pointer a tile's description is kept for a moment.
struct Remembered {
    pointer: Option<egui::Pos2>,
    about: (Tile, TileData),
    until: Duration,
    description: Description,
}

const REMEMBERED: Duration = Duration::from_millis(100);

fn describe_hover(
    world: &World,
    open: Res<OpenChunks>,
    storey: Res<ShownFloor>,
    canvas: Res<Canvas>,
    pointer: Res<Pointer>,
    lens: Res<Lens>,
    shown: If<Shown>,
    census: Res<Census>,
    crowds: Res<Crowds>,
    index: Res<ChunkIndex>,
    played: Played,
    chunks: Query<&Loaded>,
    time: Res<Time<Real>>,
    mut last: Local<Option<Remembered>>,
) {
    let Some(tile) = pointer.at.map(|at| lens.tile_at(at)) else { return };
    let chunk = index.get(tile.cell()).and_then(|entity| chunks.get(entity).ok());
    let description = match (pointer.target, chunk) {
        (Some(Selection::City(city)), _) => Some(describe_city(&shown, &census, city)),
        (Some(Selection::Village(_, id)), _) => Some(describe_village(&shown, &census, id)),
        (Some(Selection::Dungeon(id)), _) => Some(describe_dungeon(&shown, id)),
        (Some(Selection::Person(id)), _) => crowds.person(world, id).map(describe_person),
        (Some(Selection::Shipment(_)), _) => {
            Some(("A merchant".to_owned(), vec!["Click to see the cargo.".to_owned()]))
        }
        (Some(Selection::Army(_)), _) => {
            Some(("An army".to_owned(), vec!["Click to see whose, and to follow it.".to_owned()]))
        }
        (Some(Selection::Page(Page::Realm(id))), _) => census
            .politics
            .banner(id)
            .map(|banner| (banner.name.clone(), vec!["Click to read about it.".to_owned()])),
        (Some(Selection::Event(id)), _) => world.resource::<History>().get(id).map(|event| {
            let telling = world.wording().tell(event);
            (Date(event.turn()).to_string(), vec![telling.text, telling.reason])
        }),
        _ if pointer.is_on_the_unknown => {
            Some(("Unseen".to_owned(), vec!["You have not looked in there.".to_owned()]))
        }
        _ if let Some(description) =
            pointer.thing.and_then(|thing| describe_thing(world, &shown, &crowds, thing)) =>
        {
            Some(description)
        }
        (_, Some(_)) if let Some(id) = shown.dungeon_entrance_at(tile) => Some(describe_dungeon(&shown, id)),
        _ if let Some(data) = open.tile(tile).filter(|_| storey.0 != Floor::GROUND) => {
            let kind = &shown.content.tiles[data.top()];
            (kind.terrain != Terrain::Void)
                .then(|| (kind.name.clone(), vec![kind.description.clone(), storey.0.name()]))
        }
        (_, Some(Loaded(chunk))) => {
            let (data, now) = (open.tile(tile).unwrap_or(chunk.get(tile)), time.elapsed());
            match last
                .as_ref()
                .filter(|it| it.pointer == pointer.at && now < it.until && !census.is_changed())
            {
                Some(old) if old.about == (tile, *data) => {}
                Some(_) => canvas.ctx().request_repaint(),
                None => {
                    let (about, description) = ((tile, *data), describe_tile(&shown, tile, data));
                    *last =
                        Some(Remembered { pointer: pointer.at, about, until: now + REMEMBERED, description });
                }
            }
            last.as_ref().map(|it| it.description.clone())
        }
        _ => describe_cell(&shown, tile.cell()),
    };
    if pointer.target.is_some() {
        canvas.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    let Some((title, mut lines)) = description else { return };
    // A character has more to look at than addresses.
    if played.is_some() && lens.shows_ground() {
        lines.truncate(if matches!(pointer.target, Some(Selection::Person(_))) { 2 } else { 1 });
    }
    let above_scale_bar = canvas.free().left_bottom() + egui::vec2(10.0, -42.0);
    let above_gauge = canvas.card_rect("exposure").map(|gauge| {
        let stacked = canvas.card_rect("hands").filter(|card| card.bottom() <= gauge.top());
        egui::pos2(gauge.left(), stacked.unwrap_or(gauge).top() - 6.0)
    });
    let area = egui::Area::new("hover".into()).interactable(false).fade_in(false);
    let foot = above_gauge.unwrap_or(above_scale_bar);
    canvas.pin(area.pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(foot), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(230.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.colored_label(theme::BRASS, title);
            lines.into_iter().filter(|line| !line.is_empty()).for_each(|line| drop(ui.small(line)));
        });
    });
}

/// `None` for a finished building that is in use.
pub(super) fn describe_condition(building: &Building) -> Option<String> {
    match building.condition {
        Condition::Kept if building.is_finished() => None,
        Condition::Kept => {
            Some(format!("Being built: {}, {}% done", building.phase().label(), building.progress))
        }
        Condition::Abandoned => Some("Abandoned".to_owned()),
        Condition::Burnt => Some("Burnt out".to_owned()),
        Condition::Ruined => Some("In ruins".to_owned()),
    }
}

fn describe_person(person: burgage_sim::Person) -> Description {
    let about = format!("{}, aged {}", capitalised(&person.trade), person.age);
    let mood = format!("{}. {}", person.mood.temper.name(), person.mood.reason);
    (person.full_name(), vec![about, mood, "Click to read about them.".to_owned()])
}

fn describe_city(shown: &Shown, census: &Census, city: CityId) -> Description {
    let lines = census.of(city).into_iter().flat_map(|summary| {
        let calling =
            summary.calling.map(|it| format!("Known as {}", counted(1, &shown.content.callings[it].name)));
        let size = format!("{} of {} people", summary.rank.name(), number(summary.population));
        [size, calling.unwrap_or_default(), summary.plan.clone()]
    });
    let hint = "Click to select, double-click to zoom in.".to_owned();
    let below = shown.atlas().dungeons.iter().filter(|site| site.is_under_town && site.city == city);
    let below = below.map(|site| format!("Under its square: {}", site.name.text));
    (with_meaning(&shown.atlas().site(city).name), lines.chain(below).chain([hint]).collect())
}

fn describe_village(shown: &Shown, census: &Census, id: VillageId) -> Description {
    let site = shown.atlas().village(id);
    let (kind, town) = (&shown.content.villages[site.kind], census.name(site.city));
    let lines = match census.headcounts.villages.get(id.index()) {
        Some(&people @ 1..) => {
            [format!("{} of {people} people, which supplies {town}", kind.name), kind.description.clone()]
        }
        _ => [format!("A deserted {}", kind.name.to_lowercase()), String::new()],
    };
    (with_meaning(&site.name), lines.into())
}

/// What a town or one of its villages has made of a cell: "Fields of Oskel".
fn describe_land_use(shown: &Shown, cell: Cell) -> Option<String> {
    shown.towns_near(cell.tiles()).find_map(|(city, town)| {
        let tract = town.tracts().find(|tract| tract.cell == cell)?;
        let (atlas, usage) = (shown.atlas(), &shown.content.land_uses[tract.usage].name);
        let village =
            atlas.village_at(town.centre_of(tract.owner)).filter(|_| tract.owner != SettlementId::TOWN);
        let owner = &village.map_or(&atlas.site(city).name, |id| &atlas.village(id).name).text;
        Some(match tract.left {
            Some(_) => format!("Left by {owner}, and going wild"),
            None => format!("{usage} of {owner}, cleared in year {}", Date(tract.cleared).year()),
        })
    })
}

fn describe_dungeon(shown: &Shown, id: DungeonId) -> Description {
    let site = shown.atlas().dungeon(id);
    let kind = &shown.content.dungeons[site.kind];
    let facts =
        format!("{}, {} deep, {}", capitalised(&kind.name), site.depth(), site.whereabouts(shown.atlas()));
    (with_meaning(&site.name), vec![facts, kind.description.clone()])
}

fn describe_thing(world: &World, shown: &Shown, crowds: &Crowds, thing: ThingId) -> Option<Description> {
    let interior = shown.interior(thing.place)?;
    let detail = &shown.content.details[interior.nodes().nth(thing.node.0 as usize)?.1.kind];
    // `chain` needs a running game, which the preview lacks.
    let chain = world
        .contains_resource::<Clock>()
        .then(|| burgage_sim::chain(world, shown, thing, |it| crowds.stationed(world, it)))
        .flatten();
    let whereabouts = chain.map(|chain| capitalised(&chain.to_string()));
    Some((capitalised(&detail.name), vec![detail.description.clone(), whereabouts.unwrap_or_default()]))
}

fn describe_tile(shown: &Shown, tile: Tile, data: &TileData) -> Description {
    let (content, kind) = (&shown.content, &shown.content.tiles[data.top()]);
    let city = shown.town_at(tile);
    let (Some(part), Some(city), Some(town)) = (data.town, city, city.and_then(|city| shown.town(city)))
    else {
        let is_ashore = shown.atlas().surface.get(tile.cell()) == Some(&Surface::Land);
        let biome = Some(content.biomes[data.biome].name.clone())
            .filter(|name| is_ashore && *name != kind.name)
            .unwrap_or_default();
        let land = land_name(shown.atlas(), tile.cell());
        let usage = describe_land_use(shown, shown.fields.parcel(tile.centre()).cell).filter(|_| is_ashore);
        return (kind.name.clone(), vec![kind.description.clone(), usage.unwrap_or(biome), land]);
    };
    let (names, building) =
        (TownNames::new(content, shown.atlas(), city, town), part.building.and_then(|id| town.building(id)));
    let street = building.map(|building| names.street_of(building)).or_else(|| names.street_at(tile));
    let street = street.as_ref().map_or(String::new(), with_meaning);
    let district_kind = &content.districts[town.districts()[part.district.index()].kind];
    let district = format!("{}: {}", district_kind.name, with_meaning(&names.district(part.district)));
    let usage = capitalised(part.usage.label());
    let name = &shown.atlas().site(city).name.text;
    let whereabouts = if part.usage == burgage_layout::Use::Wall {
        format!("In {name}")
    } else {
        format!("{usage}, in {name}")
    };
    let (title, about) = match building {
        Some(building) => {
            let kind = &content.buildings[building.kind];
            let title = names.sign(building).map_or_else(|| kind.name.clone(), |sign| with_meaning(&sign));
            (title, describe_condition(building).unwrap_or_else(|| kind.description.clone()))
        }
        None => (kind.name.clone(), kind.description.clone()),
    };
    (title, vec![about, street, district, whereabouts])
}

fn describe_cell(shown: &Shown, cell: Cell) -> Option<Description> {
    let atlas = shown.atlas();
    let surface = *atlas.surface.get(cell).filter(|_| atlas.stage >= Stage::Rivers)?;
    let title = match surface {
        Surface::Sea => "Sea".to_owned(),
        Surface::Lake => "Lake".to_owned(),
        Surface::Land => shown.content.biomes[atlas.biomes[cell]].name.clone(),
    };
    let climate = atlas.climate[cell];
    let rain = ["parched", "dry", "showery", "wet", "drenched"][((climate.rainfall * 5.0) as usize).min(4)];
    let rain = if surface == Surface::Land { format!(" and {rain}") } else { String::new() };
    let river = atlas.rivers.iter().find(|river| surface == Surface::Land && river.cells.contains(&cell));
    let deposit = atlas.deposits.iter().find(|deposit| deposit.cell == cell);
    let culture = atlas.culture_at.get(cell).copied().flatten().filter(|_| surface == Surface::Land);
    let lines = [
        describe_land_use(shown, cell),
        Some(format!("{:.0} °C{rain}", climate.temperature.round() + 0.0)),
        river.map(|river| format!("River {}", with_meaning(&river.name))),
        deposit.map(|deposit| shown.content.resources[deposit.resource].name.clone()),
        Some(land_name(atlas, cell)),
        culture.map(|culture| format!("Home of the {}", atlas.cultures[culture.index()].name.text)),
    ];
    Some((title, lines.into_iter().flatten().collect()))
}

fn land_name(atlas: &Atlas, cell: Cell) -> String {
    let landmass = atlas.landmass_at.get(cell).copied().flatten();
    landmass.map_or(String::new(), |id| with_meaning(&atlas.landmasses[id.index()].name))
}
