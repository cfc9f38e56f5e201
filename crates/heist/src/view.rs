//! What the inspector shows of things and of gold.

mod chain;
mod exposure;
mod gold;

pub use self::{
    chain::{Chain, caption, chain},
    exposure::{Exposure, exposure},
    gold::{DistrictReport, GoldReport, gold_report},
};
