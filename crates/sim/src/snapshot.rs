//! A whole game as plain data, and the one way into and out of a world.

mod check;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use burgage_atlas::Atlas;
use burgage_chunk::Interiors;
use burgage_content::Content;
use burgage_layout::Town;
pub use check::Inconsistency;
use serde::{Deserialize, Serialize};

use crate::{
    Catalog, Changes, Character, Chronicle, Cities, Clock, Geography, Ledger, Memory, Shipments, Sight,
    Traffic,
    city::CityRecord,
    ground::{Doors, Ground},
    news::News,
    sight,
    step::{self, Deeds, Step, Tidings},
    turn::{self, Turn},
    view::city_views,
};

/// Declares the resources that playing a character adds to a game, once for saving, installing and removing.
macro_rules! play {
    (lasting { $($field:ident: $resource:ty,)* } derived { $($derived:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(crate) struct Play {
            doors: Doors,
            interiors: Interiors,
            $(pub(crate) $field: $resource,)*
        }

        impl Play {
            fn read(world: &World) -> Self {
                let Ground { doors, interiors, .. } = world.resource();
                Self { doors: doors.clone(), interiors: interiors.clone(), $($field: world.resource::<$resource>().clone(),)* }
            }

            fn install(self, world: &mut World) {
                world.insert_resource(Ground::new(self.doors, self.interiors));
                $(world.insert_resource(self.$field);)*
                $(world.init_resource::<$derived>();)*
            }

            fn uninstall(world: &mut World) {
                world.remove_resource::<Ground>();
                $(world.remove_resource::<$resource>();)*
                $(world.remove_resource::<$derived>();)*
            }
        }
    };
}

play! {
    lasting {
        changes: Changes,
        dealt: crate::wealth::Dealt,
        folk: crate::folk::Folk,
        dangers: crate::danger::Dangers,
        journal: crate::Journal,
        lull: crate::talk::Lull,
        memory: Memory,
        band: crate::story::Band,
        campaign: crate::story::Campaign,
        haul: crate::story::Haul,
        schooling: crate::story::Schooling,
        script: crate::story::Script,
        trails: crate::story::Trails,
        villainy: crate::story::Villainy,
        news: News,
        thief: crate::stealth::Thief,
        watch: crate::stealth::Watch,
    }
    derived {
        Deeds,
        crate::folk::Musters,
        crate::stealth::Lamps,
        Sight,
        crate::stealth::Sounds,
        Tidings,
    }
}

/// All lasting state. Its ids are written and read by name, inside [`Content::with_names`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub atlas: Arc<Atlas>,
    clock: Clock,
    pub(crate) cities: Vec<CityRecord>,
    shipments: Shipments,
    traffic: Traffic,
    pub(crate) chronicle: Chronicle,
    pub(crate) ledger: Ledger,
    character: Option<Character>,
    pub(crate) play: Play,
}

impl Snapshot {
    pub(crate) fn empty(atlas: Arc<Atlas>, content: &Content) -> Self {
        let (clock, cities, shipments, traffic, chronicle) = Default::default();
        Self {
            atlas,
            clock,
            cities,
            shipments,
            traffic,
            chronicle,
            ledger: Ledger::new(content),
            character: None,
            play: Play::default(),
        }
    }

    pub fn turn(&self) -> u32 {
        self.clock.turn
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn character(&self) -> Option<&Character> {
        self.character.as_ref()
    }

    /// By [`CityId`](burgage_atlas::CityId).
    pub fn populations(&self) -> Vec<u32> {
        self.cities.iter().map(|record| record.people.count).collect()
    }

    /// By [`CityId`](burgage_atlas::CityId).
    pub fn towns(&self) -> Vec<Arc<Town>> {
        self.cities.iter().map(|record| record.fabric.town.clone()).collect()
    }
}

/// Starts or resumes a game, in place of any earlier one.
pub fn install(world: &mut World, snapshot: Snapshot, content: Arc<Content>) {
    uninstall(world);
    let Snapshot { atlas, clock, cities, shipments, traffic, chronicle, ledger, character, play } = snapshot;
    if !world.get_resource_or_init::<Schedules>().contains(Turn) {
        world.add_schedule(turn::schedule());
    }
    if !world.resource::<Schedules>().contains(Step) {
        world.add_schedule(step::schedule());
    }
    world.insert_resource(Geography::new(atlas, &content));
    world.insert_resource(clock);
    world.insert_resource(shipments);
    world.insert_resource(traffic);
    world.insert_resource(chronicle);
    world.insert_resource(ledger);
    play.install(world);
    world.init_resource::<Cities>();
    // Fresh copies lie closer together than what founding left, which speeds every turn of a large world.
    cities.iter().cloned().for_each(|record| record.spawn(world, &content));
    character.into_iter().for_each(|character| world.insert_resource(character));
    world.insert_resource(Catalog(content));
    if world.contains_resource::<Character>() {
        sight::survey(world);
    }
}

/// Removes the game, if there is one.
pub fn uninstall(world: &mut World) {
    for entity in world.remove_resource::<Cities>().unwrap_or_default().0 {
        world.despawn(entity);
    }
    world.remove_resource::<Geography>();
    world.remove_resource::<Clock>();
    world.remove_resource::<Shipments>();
    world.remove_resource::<Traffic>();
    world.remove_resource::<Chronicle>();
    world.remove_resource::<Ledger>();
    Play::uninstall(world);
    world.remove_resource::<Character>();
    world.remove_resource::<Catalog>();
}

/// The game as it is now. The atlas and the towns are shared, not copied.
pub fn snapshot(world: &World) -> Snapshot {
    Snapshot {
        atlas: world.resource::<Geography>().atlas().clone(),
        clock: *world.resource(),
        cities: city_views(world).map(|view| view.record()).collect(),
        shipments: world.resource::<Shipments>().clone(),
        traffic: world.resource::<Traffic>().clone(),
        chronicle: world.resource::<Chronicle>().clone(),
        ledger: world.resource::<Ledger>().clone(),
        character: world.get_resource().cloned(),
        play: Play::read(world),
    }
}

/// A world with nothing in it but the game.
pub fn new_world(snapshot: Snapshot, content: Arc<Content>) -> World {
    let mut world = World::new();
    install(&mut world, snapshot, content);
    world
}
