//! Two hundred years of the default world: the whole, what buildings add to a turn, and the save at the end.

use bevy_ecs::world::World;
use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_economy::{Estates, Works, edit, edit_buildings};
use burgage_sim::{Action, Clock, DAYS_PER_YEAR, ReadEconomy, new_world, rounds, snapshot, summaries};

use crate::{
    fixtures::{SEED, act, grown},
    row::{Target::*, row},
    saves,
    timing::{Samples, time},
};

const YEARS: u32 = 200;
/// Few enough that the people of a thinned town have not left, and four of each day of the week.
const DAYS_COMPARED: u32 = 28;
const RUNS: usize = 9;

pub(crate) fn measure() {
    let mut world = grown(&WorldSettings::new(SEED), 0, &Content::built_in());
    let turns: Vec<_> =
        (0..YEARS * DAYS_PER_YEAR).map(|_| time(|| act(&mut world, Action::PassTurn))).collect();
    row(&format!("{YEARS} years of the default world"), turns.iter().sum::<f64>() / 1e3, "s", AtMost(40.0));
    row("the first 50 of them", turns[..50 * DAYS_PER_YEAR as usize].iter().sum::<f64>() / 1e3, "s", Open);
    row("its slowest turn", turns.into_iter().fold(0.0, f64::max), "ms", Open);
    compare_with_fewer_buildings(&world);
    let largest = summaries(&world).into_iter().max_by_key(|town| town.population).expect("there are towns");
    let day = time(|| rounds(&world, largest.id, world.resource::<Clock>().days()));
    row(&format!("planning the day of its largest town, of {} people", largest.population), day, "ms", Open);
    row("copying it for an autosave", Samples::of([&world; RUNS], snapshot).median(), "ms", AtMost(8.0));
    saves::measure_world(&world, YEARS, 1000.0, 25.0);
    crate::exports::measure_gazetteer(&world, YEARS);
}

/// Times the same towns, with the same people, goods and kinds of building, when most of each kind are gone.
fn compare_with_fewer_buildings(world: &World) {
    let copy = |world: &World| new_world(snapshot(world), world.content().clone());
    let mut thinned = copy(world);
    world.atlas().city_ids().for_each(|city| thin_out(&mut thinned, city));
    let a_turn = |world: &World| {
        let mut world = copy(world);
        // The first week fills what a town caches.
        (0..7).for_each(|_| act(&mut world, Action::PassTurn));
        Samples::of(0..DAYS_COMPARED, |_| act(&mut world, Action::PassTurn)).median()
    };
    let runs = [(); RUNS].map(|()| a_turn(world) / a_turn(&thinned));
    let buildings = |world| summaries(&copy(world)).iter().map(|town| town.buildings).sum::<u32>();
    let work =
        format!("a turn with {} buildings, against one with {}", buildings(world), buildings(&thinned));
    row(&work, runs.into_iter().collect::<Samples>().median(), "times", AtMost(1.1));
}

/// Keeps one in ten of each kind, and whatever a family lives in or a site is raising.
fn thin_out(world: &mut World, city: burgage_atlas::CityId) {
    let (content, turn) = (world.content().clone(), world.clock().turn());
    let mut kept: Vec<_> = edit::<Estates>(world, city).0.iter().filter_map(|family| family.seat).collect();
    kept.extend(edit::<Works>(world, city).sites.iter().filter_map(|work| work.project.building()));
    let mut buildings = edit_buildings(world, city);
    for kind in content.buildings.ids() {
        let alike: Vec<_> = buildings.town.in_use(kind).iter().map(|building| building.id).collect();
        for &id in alike.chunks(10).flat_map(|ten| &ten[1..]).filter(|id| !kept.contains(id)) {
            buildings.touch().clear(id, turn);
        }
    }
}
