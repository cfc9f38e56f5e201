//! What changes over the centuries: inventions, great works, and what each town is known for.

mod callings;
mod great_works;
mod inventions;

pub(crate) use self::{
    callings::{adopt_callings, choose_callings},
    great_works::{choose_great_works, has_begun, order_surveys},
    inventions::{invent, learn},
};
