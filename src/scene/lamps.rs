//! The sprites of the street lamps and torches that towns and guards put up.

use bevy::prelude::*;

use super::{
    SceneClock,
    night::Lighting,
    props::draw,
    stage::{Rank, Stage},
};
use crate::screen::Phase;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_lamps.pipe(draw).in_set(Phase::Stage));
}

fn list_lamps(stage: Stage, lighting: Res<Lighting>, scene: Res<SceneClock>) -> Vec<(Sprite, Transform)> {
    let area = stage.lens.visible().grown(3);
    let in_view =
        lighting.lamps.iter().filter(|lamp| stage.lens.shows_street() && area.contains(lamp.at.tile));
    in_view
        .filter(|lamp| !lamp.is_furnishing && stage.is_known(lamp.at) && !stage.is_under_a_roof(lamp.at))
        .filter_map(|lamp| {
            let is_wanted = scene.daylight() < 1.0 || stage.is_indoors(lamp.at);
            let (sprite, foot) =
                (stage.library.art.detail(lamp.kind, lamp.is_lit && is_wanted)?, lamp.at.tile.centre());
            Some(stage.put(sprite, foot + sprite.offset(), foot.y, Rank::Furniture))
        })
        .collect()
}
