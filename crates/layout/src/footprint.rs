//! What stands on each tile of a lot.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Part {
    #[default]
    Yard,
    /// From the street to the door.
    Path,
    Wall,
    Door,
    Room,
    /// Inside the walls, but open to the sky.
    Courtyard,
    Fence,
    /// Fills a corner that nobody could walk to.
    Hedge,
    /// A tree, stall or the like.
    Feature,
    /// Outside its wall, and open to all.
    Common,
}

impl Part {
    const SYMBOLS: [(Self, char); 10] = [
        (Self::Yard, ' '),
        (Self::Path, ':'),
        (Self::Wall, '#'),
        (Self::Door, '+'),
        (Self::Room, '.'),
        (Self::Courtyard, 'o'),
        (Self::Fence, '-'),
        (Self::Hedge, '%'),
        (Self::Feature, '*'),
        (Self::Common, ','),
    ];

    pub fn is_inside(self) -> bool {
        matches!(self, Self::Room | Self::Courtyard)
    }

    pub fn is_roofed(self) -> bool {
        matches!(self, Self::Wall | Self::Door | Self::Room)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Symbols", try_from = "Symbols")]
pub struct Footprint(pub(crate) Grid<Tile, Part>);

impl Footprint {
    #[inline]
    pub fn area(&self) -> Area<Tile> {
        self.0.area()
    }

    #[inline]
    pub fn get(&self, tile: Tile) -> Option<Part> {
        self.0.get(tile).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tile, Part)> {
        self.0.iter().map(|(tile, &part)| (tile, part))
    }
}

/// A footprint's serialised form: a character for each tile, row by row.
#[derive(Serialize, Deserialize)]
struct Symbols {
    area: Area<Tile>,
    parts: String,
}

impl From<Footprint> for Symbols {
    fn from(footprint: Footprint) -> Self {
        let parts = footprint.0.values().iter().map(|&part| Part::SYMBOLS[part as usize].1).collect();
        Self { area: footprint.area(), parts }
    }
}

impl TryFrom<Symbols> for Footprint {
    type Error = &'static str;

    fn try_from(Symbols { area, parts }: Symbols) -> Result<Self, Self::Error> {
        let part = |symbol| Part::SYMBOLS.iter().find(|entry| entry.1 == symbol).map(|entry| entry.0);
        let parts: Vec<_> =
            parts.chars().map(part).collect::<Option<_>>().ok_or("a footprint has an unknown symbol")?;
        if area.width < 0 || area.height < 0 || parts.len() != area.len() {
            return Err("a footprint's symbols do not fill its area");
        }
        Ok(Self(Grid::from_values(area, parts)))
    }
}
