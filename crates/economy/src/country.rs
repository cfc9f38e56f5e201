//! The countryside: where villages are settled, how they grow and build, and the land that they clear.

mod land;
mod life;
mod settling;

pub(crate) use self::{land::work_the_land, life::tend_villages, settling::settle_villages};
