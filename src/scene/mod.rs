//! What moves over the map in a game: people, carts and ships, night, and news.

mod clock;
mod events;
mod figures;
mod night;
mod pool;
mod travellers;

use bevy::prelude::*;
pub(crate) use clock::SceneClock;
pub(crate) use events::emblem;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((clock::plugin, figures::plugin, travellers::plugin, night::plugin, events::plugin));
}
