//! One town, as data and as text.

use std::io::{self, Write};

use burgage_layout::Town;
use burgage_text::{number, plural};

use crate::{
    details::{Detail, own_name},
    edition::Edition,
    prelude::*,
    printable,
    tiles::{self, RegionData},
    write_json, write_table,
};

/// The tiles of countryside shown round a town.
const SURROUNDINGS: i32 = 6;

#[derive(Serialize)]
struct TownData<'a> {
    id: u32,
    name: &'a str,
    centre: Tile,
    #[serde(flatten)]
    region: RegionData,
    buildings: Vec<BuildingData<'a>>,
    details: Detail<'a>,
    lights: Vec<Tile>,
    patrols: Vec<Vec<Spot>>,
}

#[derive(Serialize)]
pub(crate) struct BuildingData<'a> {
    pub(crate) id: u32,
    pub(crate) kind: &'a str,
    pub(crate) name: String,
    pub(crate) shape: String,
    pub(crate) progress: f32,
    pub(crate) condition: String,
    district: u8,
    lot: u16,
    pub(crate) outline: &'a [Tile],
    doors: &'a [Tile],
}

impl<'a> BuildingData<'a> {
    pub(crate) fn of(building: &'a Building, sources: &'a Sources, city: CityId) -> Self {
        let kind = &sources.content.buildings[building.kind];
        Self {
            id: building.id.0,
            kind: &kind.id,
            name: own_name(building, sources, city),
            shape: format!("{:?}", building.shape).to_lowercase(),
            progress: f32::from(building.progress) / 100.0,
            condition: format!("{:?}", building.condition).to_lowercase(),
            district: building.district.0,
            lot: building.lot.0,
            outline: &building.outline.0,
            doors: &building.doors,
        }
    }
}

/// The rectangle that shows a town: its lots, streets and wall, and a little land round them.
pub(crate) fn frame(town: &Town) -> Area<Tile> {
    let streets = town.streets().into_iter().flat_map(|street| street.line.0).map(Tile::containing);
    let works = Area::bounding(streets.chain(town.wall_tiles()));
    works.into_iter().fold(town.built_area(), Area::union).grown(SURROUNDINGS)
}

pub(crate) fn write_data(out: &mut dyn Write, edition: &Edition, city: CityId) -> io::Result<()> {
    let (world, sources) = (edition.world, &edition.sources);
    let town = &sources.towns[city.index()];
    let name = &sources.fields.atlas().site(city).name.text;
    let lamps = edition.lamps(frame(town), Floor::GROUND);
    let patrols = if edition.has_secrets() { burgage_sim::patrols(world, city) } else { Vec::new() };
    let data = TownData {
        id: city.0,
        name,
        centre: town.centre(),
        region: RegionData::of(sources, frame(town)),
        buildings: town.buildings().map(|building| BuildingData::of(building, sources, city)).collect(),
        details: Detail::of_town(world, sources, city),
        lights: lamps.iter().filter(|lamp| !lamp.is_furnishing).map(|lamp| lamp.at.tile).collect(),
        patrols: patrols.into_iter().map(|patrol| patrol.steps).collect(),
    };
    write_json(out, &data)
}

pub(crate) fn write_text(
    out: &mut dyn Write,
    edition: &Edition,
    city: CityId,
    floor: Option<Floor>,
) -> io::Result<()> {
    let (world, sources) = (edition.world, &edition.sources);
    let report = burgage_sim::report(world, city).expect("the town was looked for first");
    let (town, name) = (&sources.towns[city.index()], &sources.fields.atlas().site(city).name);
    let date = world.clock().date();
    writeln!(out, "{}", printable(&format!("{} (\"{}\"), {date}", name.text, name.meaning)))?;
    writeln!(out, "{}.\n{}.", rank_and_size(&report), printable(&report.summary.plan))?;
    report.summary.blocker.iter().try_for_each(|blocker| writeln!(out, "{}.", printable(blocker)))?;
    writeln!(out)?;
    tiles::write_text(out, sources, frame(town), floor)?;
    writeln!(out)?;
    let rows = town.buildings().map(|building| {
        let data = BuildingData::of(building, sources, city);
        [
            data.id.to_string(),
            data.name.clone(),
            sources.content.districts[town.districts()[building.district.index()].kind].name.clone(),
            data.shape,
            data.doors.first().map_or(String::new(), |door| format!("{}, {}", door.x, door.y)),
            match building.is_finished() {
                true => data.condition,
                false => format!("{}, {}%", building.phase().label(), building.progress),
            },
        ]
    });
    write_table(out, ["Id", "Building", "District", "Shape", "Door", "State"], rows)
}

/// "Village of 312 people and 61 buildings".
pub(crate) fn rank_and_size(report: &CityReport) -> String {
    let city = &report.summary;
    let counted = |count: u32, noun| {
        if count == 1 { tally(1, noun) } else { format!("{} {}", number(count), plural(noun)) }
    };
    format!(
        "{} of {} and {}",
        city.rank.name(),
        counted(city.population, "person"),
        counted(city.buildings, "building")
    )
}
