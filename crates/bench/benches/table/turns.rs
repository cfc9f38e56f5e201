//! How fast grown cities take their turns, how that scales, and how much history is kept.

use bevy_ecs::world::World;
use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_sim::{DAYS_PER_YEAR, snapshot, summaries};

use crate::{
    fixtures::{SEED, content_with, grown, pass_years, square, tenfold},
    row::{Target::*, row},
    timing::{Samples, time},
};

const YEARS_TO_GROW: u32 = 40;
const YEARS_TIMED: usize = 9;

pub(crate) fn measure() {
    // Founding a town plans its streets, which is done once and is not a turn's work.
    let content = content_with(|content| content.economy.founding.most_daughters = Some(Default::default()));
    let mut worlds = [WorldSettings::new(SEED), tenfold()].map(|it| grown(&it, YEARS_TO_GROW, &content));

    // The two worlds are timed alternately, so that a busy moment on the machine slows both.
    let a_turn = |world: &mut World| time(|| pass_years(world, 1)) / f64::from(DAYS_PER_YEAR);
    let years = [(); YEARS_TIMED].map(|()| worlds.each_mut().map(a_turn));
    let [one, ten] = [0, 1].map(|world| years.iter().map(|year| year[world]).collect::<Samples>().median());
    let cities = summaries(&worlds[0]);
    let buildings = cities.iter().map(|city| city.buildings as usize).sum::<usize>() / cities.len();
    let work = format!("city-turns a second, in {} cities of about {buildings} buildings", cities.len());
    row(&work, 1e3 * cities.len() as f64 / one, "", AtLeast(200_000.0));
    row("a turn of ten times the cities", ten / one, "times", AtMost(11.0));
}

/// With daughter towns, wards and all.
pub(crate) fn measure_tenfold_century() {
    let mut worlds = [WorldSettings::new(SEED), tenfold()].map(|it| grown(&it, 0, &Content::built_in()));
    let years = [(); 100].map(|()| worlds.each_mut().map(|world| time(|| pass_years(world, 1))));
    let ratio = |years: &[[f64; 2]]| {
        years.iter().map(|it| it[1]).sum::<f64>() / years.iter().map(|it| it[0]).sum::<f64>()
    };
    let [few, many] = worlds.each_ref().map(|world| summaries(world).len());
    row("a century of ten times the cells and cities", ratio(&years), "times", AtMost(11.0));
    row(
        &format!("its last ten years, with {many} towns against {few}"),
        ratio(&years[90..]),
        "times",
        AtMost(11.0),
    );
}

pub(crate) fn measure_history() {
    let content = Content::built_in();
    let (mut world, mut age) = (grown(&square(128, 10), 0, &content), 0);
    for years in [100, 250, 500, 750, 1000] {
        pass_years(&mut world, years - std::mem::replace(&mut age, years));
        let state = content.with_names(|| rmp_serde::to_vec(&snapshot(&world))).expect("it serialises");
        let work = format!(
            "the state of a world of 10 cities after {years} years, when it has {}",
            summaries(&world).len()
        );
        row(&work, state.len() as f64 / 1e6, "MB", Open);
    }
}
