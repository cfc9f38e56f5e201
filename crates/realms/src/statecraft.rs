//! What rulers decide and what befalls their realms, a rule to a file.

pub(crate) mod borders;
pub(crate) mod diplomacy;
pub(crate) mod finance;
pub(crate) mod fortunes;
pub(crate) mod founding;
pub(crate) mod quarrels;
pub(crate) mod succession;
pub(crate) mod unrest;
pub(crate) mod works;
