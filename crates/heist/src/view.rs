//! What the inspector shows of things and of gold.

mod chain;
mod dossier;
mod exposure;
mod gold;
mod landmarks;

pub use self::{
    chain::{Chain, caption, chain},
    dossier::{Dossier, dossiers},
    exposure::{Exposure, exposure},
    gold::{DistrictReport, GoldReport, gold_report},
    landmarks::{Landmark, landmarks},
};
