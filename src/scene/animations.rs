//! Animated sprites: smoke, flames, sails, ripples and lit windows.

use burgage_paint::{AnimatedSprite, Height, LAYERS, Moment};

use super::{DrawOrder, SceneClock, SceneView, draw};
use crate::{
    prelude::*,
    screen::Phase,
    view::{Appearance, depth},
};

/// How many tiles from its base a plume or a sail may reach.
const REACH: i32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_animations.pipe(draw).in_set(Phase::DrawSprites));
}

fn list_animations(
    view: SceneView,
    scene: Res<SceneClock>,
    appearance: Res<Appearance>,
) -> Vec<(Sprite, Transform)> {
    let moment = Moment {
        seconds: scene.seconds_of_walking(&view.library.content),
        turn: scene.journeys as u32,
        hour: 24.0 * scene.streets.fract() as f32,
        daylight: scene.daylight(),
        season: appearance.0.season,
    };
    let (area, mut sprites) = (view.lens.visible().grown(REACH), Vec::new());
    for life in view.open.life().filter(|life| area.contains(Tile::containing(life.foot))) {
        life.sprites_at(&view.library.art, &moment, |AnimatedSprite { sprite, centre, opacity, height }| {
            let (mut sprite, mut place) = view.sprite_at(sprite, centre, life.foot.y, DrawOrder::Flat);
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
