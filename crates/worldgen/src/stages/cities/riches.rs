//! What a city can get from the land and water within its reach.

use burgage_atlas::Deposit;
use burgage_content::{IdMap, schema::NaturalResource};

use crate::{
    prelude::*,
    stages::survey::Survey,
    tools::{
        fractal::Fractal,
        raster::{self, ramp},
    },
};

/// How many cells people go to work the land.
const REACH: i32 = 6;
/// The size in cells of a resource's rich and poor regions.
const PATCH_SIZE: f32 = 36.0;

pub(crate) fn around(
    atlas: &Atlas,
    content: &Content,
    survey: &Survey,
    city: Cell,
) -> IdMap<NaturalResource, u8> {
    let hinterland = Area::around(city, REACH).intersection(atlas.cells());
    let (mut biomes, mut hills, mut land) = (IdMap::filled(&content.biomes, 0.0), 0.0, 0.0);
    for cell in hinterland.iter().filter(|&cell| atlas.surface[cell] == Surface::Land) {
        let nearness = ramp(REACH as f32 + 2.0, 0.0, cell.distance(city));
        biomes[atlas.biomes[cell]] += nearness;
        hills += nearness * ramp(0.008, 0.035, raster::slope(&atlas.elevation, cell));
        land += nearness;
    }
    let waters = [survey.by_sea(city), survey.by_lake(city), survey.by_river(city)];
    let [sea, lake, river] = waters.map(f32::from);

    IdMap::from_fn(&content.resources, |id| {
        let (resource, seed) = (&content.resources[id], atlas.seed.branch("riches"));
        let seed = seed.branch(&resource.id);
        let yields = biomes
            .iter()
            .filter_map(|(biome, cells)| Some(content.biomes[biome].yields.get(&id)?.get() * cells));
        let usual = (yields.sum::<f32>() + resource.by_hills.get() * hills) / land
            + resource.by_sea.get() * sea
            + resource.by_lake.get() * lake
            + resource.by_river.get() * river;
        let poverty =
            ramp(0.35, -0.35, Fractal::new(seed, PATCH_SIZE, PATCH_SIZE, 1.0).at(raster::point(city)));
        let deposits = deposits_in(atlas, hinterland).filter(|deposit| deposit.resource == id);
        let mined: f32 = deposits.map(|deposit| 0.55 + 0.35 * seed.at(deposit.cell).unit()).sum();
        ((usual.min(1.0) * (1.0 - resource.patchiness.get() * poverty) + mined).min(1.0) * 100.0).round()
            as u8
    })
}

pub(crate) fn deposits_in(atlas: &Atlas, area: Area<Cell>) -> impl Iterator<Item = &Deposit> {
    let first = atlas.deposits.partition_point(|deposit| deposit.cell.y < area.min.y);
    let rows = atlas.deposits[first..].iter().take_while(move |deposit| deposit.cell.y <= area.max().y);
    rows.filter(move |deposit| area.contains(deposit.cell))
}
