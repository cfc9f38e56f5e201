//! Two hundred years of the default world: the whole, a turn early and late, and the save at the end.

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_sim::{Action, Clock, DAYS_PER_YEAR, rounds, summaries};

use crate::{
    fixtures::{SEED, act, grown},
    row::{Target::*, row},
    saves,
    timing::{Samples, time},
};

const YEARS: u32 = 200;

pub(crate) fn measure() {
    let mut world = grown(&WorldSettings::new(SEED), 0, &Content::built_in());
    let (mut whole, mut slowest) = (0.0, 0.0_f64);
    for year in 1..=YEARS {
        let a_turn = |_| time(|| act(&mut world, Action::PassTurn));
        let turns: Vec<_> = (0..DAYS_PER_YEAR).map(a_turn).collect();
        whole += turns.iter().sum::<f64>();
        slowest = turns.iter().copied().fold(slowest, f64::max);
        if [10, 50, YEARS].contains(&year) {
            let towns = summaries(&world);
            let buildings = towns.iter().map(|town| town.buildings as usize).sum::<usize>() / towns.len();
            let each = 1e3 * turns.into_iter().collect::<Samples>().median() / towns.len() as f64;
            row(&format!("a town's turn in year {year}, with about {buildings} buildings"), each, "µs", Open);
        }
    }
    row(&format!("{YEARS} years of the default world"), whole / 1e3, "s", AtMost(60.0));
    row("its slowest turn", slowest, "ms", Open);
    let largest = summaries(&world).into_iter().max_by_key(|town| town.population).expect("there are towns");
    let day = time(|| rounds(&world, largest.id, world.resource::<Clock>().days()));
    row(&format!("planning the day of its largest town, of {} people", largest.population), day, "ms", Open);
    saves::measure_world(&world, YEARS, 1000.0, 25.0);
}
