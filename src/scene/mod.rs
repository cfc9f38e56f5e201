//! Draws what moves on the map: people, things, vehicles, light, weather and events, with their sounds. Also follows them with the camera.

mod ambience;
mod animations;
mod appearance;
mod armies;
mod bubbles;
mod calamities;
mod clock;
mod crowd;
mod dangers;
mod event_badges;
mod figures;
mod fog;
mod follow;
mod gatherings;
mod night;
mod pool;
mod props;
mod rounds;
mod shortlists;
mod sounds;
mod stealth;
mod travellers;
mod troops;
mod visibility;
mod weather;

pub(crate) use appearance::LiftedRoofs;
pub(crate) use armies::Armies;
use bevy::sprite::Anchor;
pub(crate) use clock::SceneClock;
pub(crate) use crowd::Crowds;
pub(crate) use props::is_trap_or_prowler;

use self::{
    figures::VisibleFigures,
    pool::draw,
    visibility::{DrawOrder, SceneView},
};
use crate::{prelude::*, screen::Screen};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        appearance::plugin,
        follow::plugin,
        clock::plugin,
        visibility::plugin,
        ((crowd::plugin, shortlists::plugin), figures::plugin),
        props::plugin,
        dangers::plugin,
        fog::plugin,
        (travellers::plugin, armies::plugin, troops::plugin, rounds::plugin),
        (night::plugin, animations::plugin, stealth::plugin),
        event_badges::plugin,
        bubbles::plugin,
        (weather::plugin, gatherings::plugin, calamities::plugin),
        (ambience::plugin, sounds::plugin),
    ));
}

/// Spawns a hidden sprite, marked with `M`, for a picture that covers the view.
fn spawn_overlay<M: Component + Default>(mut commands: Commands) {
    let sprite = (Sprite::default(), Anchor::TOP_LEFT, Visibility::Hidden);
    commands.spawn((M::default(), sprite, DespawnOnExit(Screen::Game)));
}
