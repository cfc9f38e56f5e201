//! Sprites, and which of them each tile gets.
//!
//! [`Art::load`] reads `art/` from the content, runs the painters, and cuts the results into small pieces.
//! [`street`] says which pieces a chunk shows, and [`picture`] blends those same pieces. People, furniture
//! and items are not pieces but [`Sprite`]s.
//!
//! Pieces are centred on the corners of tiles. Each therefore knows the four tiles that meet under it,
//! which is all that a shore, a wall or a fence needs to join up with its neighbours.
#![allow(clippy::disallowed_methods, reason = "no picture feeds back into a game")]

mod animation;
mod art;
mod figures;
mod heraldry;
mod painters;
mod picture;
mod pixels;
mod prelude;
mod props;
mod scene;
mod sheet;
mod source;
mod tileset;
mod workshop;

pub use animation::{AnimatedSprite, Animation, BURNING_DAYS, Height, Moment};
pub use art::Art;
pub use figures::{Feature, OutfitId, Role, Sprite};
pub use picture::{furnished, picture};
pub use props::{Prop, props};
pub use scene::{
    FIRST_LAYER_OVER_PEOPLE, LAYERS, PIECE_OFFSET, Placed, Roofs, View, animated_street, is_roofed_over,
    street,
};
pub use sheet::{PIECE_PIXELS, Piece};
