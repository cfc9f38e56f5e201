//! What realms add to the time of a century.

use std::ops::ControlFlow;

use bevy_app::App;
use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_economy::{EconomyPlugin, found_cities, pass_turn};
use burgage_history::{DAYS_PER_YEAR, HistoryPlugin};
use burgage_realms::RealmsPlugin;

use crate::{
    fixtures::{SEED, atlas},
    row::{Target::*, row},
    timing::time,
};

pub(crate) fn measure() {
    let content = Content::built_in();
    let founded =
        found_cities(atlas(&WorldSettings::new(SEED), &content), &content, |_, _| ControlFlow::Continue(()));
    let mut worlds = [false, true].map(|has_realms| {
        let mut app = App::empty();
        app.add_plugins((HistoryPlugin, EconomyPlugin));
        if has_realms {
            app.add_plugins(RealmsPlugin);
        }
        let mut world = std::mem::take(app.world_mut());
        founded.clone().expect("nothing cancels it").install(&mut world, content.clone());
        world
    });
    // The two take their years in turn, so that a busy moment on the machine slows both.
    let mut sums = [0.0; 2];
    for _ in 0..100 {
        for (world, sum) in worlds.iter_mut().zip(&mut sums) {
            *sum += time(|| (0..DAYS_PER_YEAR).for_each(|_| pass_turn(world)));
        }
    }
    row(
        "the default world's first century, with realms against without",
        sums[1] / sums[0],
        "times",
        AtMost(1.25),
    );
}
