//! Grown worlds of several seeds, exported without the binary so that each export can be held against the game.

use std::ops::ControlFlow;

use bevy::ecs::world::World;
use burgage_export::{Export, Subject};
use burgage_save::Game;
use burgage_sim::{Action, DAYS_PER_YEAR, ReadEconomy, Snapshot};

use super::*;

const SEEDS: [&str; 6] = ["oak", "elm", "ash", "yew", "fir", "box"];
const YEARS: u32 = 25;

static SNAPSHOTS: LazyLock<[Snapshot; 6]> = LazyLock::new(|| {
    SEEDS.map(|seed| {
        let (content, settings) = (
            Content::built_in(),
            WorldSettings { width: 96, height: 96, cities: 6, ..WorldSettings::new(seed) },
        );
        let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
        let mut world = burgage_sim::new_world(burgage_sim::found(atlas, &content), content);
        (0..YEARS * DAYS_PER_YEAR).for_each(|_| burgage_sim::act(&mut world, Action::PassTurn).unwrap());
        burgage_sim::snapshot(&world)
    })
});

pub(crate) fn worlds() -> impl Iterator<Item = World> {
    SNAPSHOTS.iter().map(|snapshot| burgage_sim::new_world(snapshot.clone(), Content::built_in()))
}

pub(crate) fn exported(world: &World, export: Export) -> Vec<u8> {
    let folder = folder();
    let file = folder.path().join("export");
    export.write_from(world, Game::start(), Some(&file)).unwrap();
    fs::read(file).unwrap()
}

pub(crate) fn json_of(world: &World, export: Export) -> Value {
    serde_json::from_slice(&exported(world, export)).unwrap()
}

/// Two guarded places, an inn, a home with a window if there is one, and a dungeon.
pub(crate) fn places(world: &World) -> Vec<Subject> {
    let (sources, content) = (burgage_sim::sources(world), world.content());
    let all = || {
        world
            .atlas()
            .city_ids()
            .zip(&sources.towns)
            .flat_map(|(city, town)| town.buildings().map(move |it| (city, it)))
    };
    let all = || all().filter(|(_, it)| it.is_finished() && !it.is_wrecked());
    let has_window = |city, id| {
        let interior = sources.interior(burgage_chunk::PlaceId::Building(city, id)).unwrap();
        interior.having(content, burgage_content::schema::Purpose::Window).next().is_some()
    };
    let chosen = (all().filter(|(_, it)| it.is_compound()).take(2))
        .chain(all().find(|(_, it)| content.buildings[it.kind].signed))
        .chain(all().find(|(city, it)| it.ways_in.is_empty() && has_window(*city, it.id)));
    let buildings = chosen.map(|(city, it)| Subject::Building(city, it.id));
    buildings.chain(world.atlas().dungeon_ids().take(1).map(Subject::Dungeon)).collect()
}
