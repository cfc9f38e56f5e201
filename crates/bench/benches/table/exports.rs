//! Battle maps and the gazetteer, each written to a file from a world that is already loaded.

use bevy_ecs::world::World;
use burgage_content::Content;
use burgage_export::{Export, Format, Subject};
use burgage_save::Game;
use burgage_sim::ReadEconomy;

use crate::{
    fixtures::old_world,
    row::{Target::*, row},
    timing::time,
};

pub(crate) fn measure() {
    let world = old_world(Content::built_in());
    let (sources, atlas) = (burgage_sim::sources(&world), world.atlas());
    let buildings = atlas
        .city_ids()
        .zip(&sources.towns)
        .flat_map(|(city, town)| town.buildings().map(move |it| (city, it)));
    let compounds = buildings.filter(|(_, it)| it.is_compound());
    let (city, largest) =
        compounds.max_by_key(|(_, it)| it.footprint.area().len()).expect("some family is rich");
    row(
        "a battle map of the largest compound",
        seconds(&world, Export::new(Subject::Building(city, largest.id), Format::Vtt)),
        "s",
        AtMost(1.0),
    );
    let levels = atlas
        .dungeon_ids()
        .take(10)
        .map(|id| seconds(&world, Export::new(Subject::Dungeon(id), Format::Vtt)));
    row(
        "a battle map of a dungeon's level, the slowest of ten",
        levels.fold(0.0, f64::max),
        "s",
        AtMost(1.0),
    );
    let keyed = |subject| seconds(&world, Export { has_key: true, ..Export::new(subject, Format::Png) });
    let town =
        burgage_sim::summaries(&world).into_iter().max_by_key(|it| it.buildings).expect("there are towns");
    row(
        &format!("a keyed map of a town of {} buildings", town.buildings),
        keyed(Subject::Town(town.id)),
        "s",
        Open,
    );
    row("a keyed map of the world", keyed(Subject::World), "s", Open);
}

pub(crate) fn measure_gazetteer(world: &World, years: u32) {
    row(
        &format!("the gazetteer at year {years}"),
        seconds(world, Export::new(Subject::World, Format::Html)),
        "s",
        AtMost(20.0),
    );
}

fn seconds(world: &World, export: Export) -> f64 {
    let folder = tempfile::tempdir().expect("there is room for temporary files");
    time(|| {
        export
            .write_from(world, Game::start(), Some(&folder.path().join("export")))
            .expect("it can be written")
    }) / 1e3
}
