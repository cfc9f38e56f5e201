//! What families do: they marry, bear heirs and fall out.

pub(crate) mod families;
pub(crate) mod feuds;
