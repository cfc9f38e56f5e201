//! People who matter, their houses, realms, faiths and wars, and the history book that tells of them.
//!
//! Each rule is a system in a file of its own, and `turn.rs` lists them. It acts on the towns through
//! [`Towns`](burgage_economy::Towns) and [`Frontiers`](burgage_economy::Frontiers), and writes down what it did and why.

mod book;
mod character;
mod dynasty;
mod faith;
mod gentry;
mod intrigue;
mod outlaws;
mod powers;
mod prelude;
mod realm;
mod renaming;
mod scribe;
mod state;
mod statecraft;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod war;

use bevy_app::{App, Plugin};
use burgage_economy::Turn;

pub use self::{
    book::{Age, Article, Book, Branch, Hook, Section},
    gentry::Gentry,
    intrigue::{Intrigue, carry_out, intrigues},
    powers::meddle,
    renaming::{own_name, retitle},
    state::{RealmsState, crown_coin},
    view::{
        ArmyView, BandView, BattleView, RealmSummary, Stance, armies, bands, battles, faith_of, faiths,
        realms, ruler_of,
    },
    war::ArmyId,
};

pub struct RealmsPlugin;

impl Plugin for RealmsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Turn, turn::systems());
        RealmsState::default().install(app.world_mut());
    }
}
