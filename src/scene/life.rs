//! Smoke, sails, ripples and lit windows.

use bevy::prelude::*;
use burgage_grid::Tile;
use burgage_paint::{Height, LAYERS, Moment, Stir};

use super::{
    SceneClock,
    props::draw,
    stage::{Rank, Stage},
};
use crate::{
    screen::Phase,
    view::{Appearance, depth},
};

/// How many tiles from its foot a plume or a sail may reach.
const REACH: i32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_life.pipe(draw).in_set(Phase::Stage));
}

fn list_life(stage: Stage, scene: Res<SceneClock>, appearance: Res<Appearance>) -> Vec<(Sprite, Transform)> {
    let moment = Moment {
        seconds: scene.seconds_of_walking(&stage.library.content),
        hour: 24.0 * scene.streets().fract() as f32,
        daylight: scene.daylight(),
        season: appearance.0.season,
    };
    let (area, mut sprites) = (stage.lens.visible().grown(REACH), Vec::new());
    for life in stage.open.life().filter(|life| area.contains(Tile::containing(life.foot))) {
        life.stir(&stage.library.art, &moment, |Stir { sprite, centre, opacity, height }| {
            let (mut sprite, mut place) = stage.put(sprite, centre, life.foot.y, Rank::Flat);
            sprite.color.set_alpha(opacity);
            place.translation.z += match height {
                Height::OnTheWater => 0.0,
                Height::OverTheRoofs => LAYERS as f32,
                Height::Aglow => depth::SKY + 1.0 - depth::PEOPLE,
            };
            sprites.push((sprite, place));
        });
    }
    sprites
}
