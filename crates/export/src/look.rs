//! How a map is drawn.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The game's own painting.
    Relief,
    /// A flat colour for each realm, or for each district of a town.
    Political,
    Parchment,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Relief, Self::Political, Self::Parchment];

    pub fn name(self) -> &'static str {
        ["relief", "political", "parchment"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) style: Style,
    pub(crate) has_key: bool,
    pub(crate) has_grid: bool,
    /// Whether it will be shown small, in a page, and so needs large lettering.
    pub(crate) is_in_page: bool,
}
