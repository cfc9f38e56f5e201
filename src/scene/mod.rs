//! What moves over the map in a game: people, things, carts and ships, night, and news.

mod bubbles;
mod clock;
mod crowd;
mod events;
mod figures;
mod lamps;
mod life;
mod night;
mod perils;
mod pool;
mod props;
mod stage;
mod stealth;
mod travellers;
mod unseen;

use bevy::prelude::*;
pub(crate) use clock::SceneClock;
pub(crate) use crowd::Crowds;
pub(crate) use events::emblem;
pub(crate) use figures::{Cast, role_of};
pub(crate) use props::picture_of;
pub(crate) use stage::Stage;
pub(crate) use stealth::Prowl;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        stage::plugin,
        (crowd::plugin, figures::plugin),
        props::plugin,
        perils::plugin,
        unseen::plugin,
        travellers::plugin,
        (night::plugin, lamps::plugin, life::plugin, stealth::plugin),
        events::plugin,
        bubbles::plugin,
    ));
}
