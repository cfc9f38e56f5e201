//! The cells that a town and its villages have cleared, with the dates.

use burgage_content::schema::LandUse;
use burgage_grid::{CHUNK_SIZE, Cell};

use super::Town;
use crate::{SettlementId, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tract {
    pub cell: Cell,
    pub usage: Id<LandUse>,
    pub owner: SettlementId,
    pub cleared: u32,
    /// When it was left fallow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<u32>,
    /// When it was wild again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    regrown: Option<u32>,
}

impl Tract {
    /// Where its parcels may lie. They do not keep to the edges of its cell.
    pub(super) fn reach(&self) -> Area<Tile> {
        self.cell.tiles().grown(CHUNK_SIZE)
    }

    pub(super) fn as_of(self, turn: u32) -> Option<Self> {
        let by_then = |when: Option<u32>| when.filter(|&then| then <= turn);
        (self.cleared <= turn).then_some(Self {
            left: by_then(self.left),
            regrown: by_then(self.regrown),
            ..self
        })
    }
}

/// What some towns have made of each cell of an area.
pub fn land_uses<'a>(
    towns: impl IntoIterator<Item = &'a Town>,
    cells: Area<Cell>,
    content: &Content,
) -> Grid<Cell, Option<Id<LandUse>>> {
    let mut uses = Grid::filled(cells, None);
    for tract in towns.into_iter().flat_map(Town::tracts) {
        // Another town may have taken up what this one left.
        match (uses.get_mut(tract.cell), tract.left) {
            (Some(usage), None) => *usage = Some(tract.usage),
            (Some(usage), Some(_)) => *usage = usage.or(Some(content.economy.country.fallow)),
            (None, _) => {}
        }
    }
    uses
}

impl Town {
    /// Those of the town and its villages that are worked or fallow.
    pub fn tracts(&self) -> impl Iterator<Item = &Tract> {
        self.tracts.iter().filter(|tract| tract.regrown.is_none())
    }

    /// Whether the town or one of its villages works a cell.
    pub fn works_cell(&self, cell: Cell) -> bool {
        self.tracts
            .binary_search_by_key(&cell, |it| it.cell)
            .is_ok_and(|index| self.tracts[index].left.is_none())
    }

    pub fn clear_land(&mut self, cell: Cell, usage: Id<LandUse>, owner: SettlementId, turn: u32) {
        let (tracts, tract) =
            (self.edit_tracts(), Tract { cell, usage, owner, cleared: turn, left: None, regrown: None });
        match tracts.binary_search_by_key(&cell, |it| it.cell) {
            // Land that never went wild keeps its date.
            Ok(index) if tracts[index].regrown.is_none() => {
                tracts[index] = Tract { cleared: tracts[index].cleared, ..tract }
            }
            Ok(index) => tracts[index] = tract,
            Err(index) => tracts.insert(index, tract),
        }
    }

    pub fn leave_land(&mut self, cell: Cell, turn: u32) {
        self.edit_tracts().iter_mut().filter(|it| it.cell == cell).for_each(|tract| tract.left = Some(turn));
    }

    pub fn rewild(&mut self, cell: Cell, turn: u32) {
        self.edit_tracts()
            .iter_mut()
            .filter(|it| it.cell == cell)
            .for_each(|tract| tract.regrown = Some(turn));
    }

    pub(super) fn edit_tracts(&mut self) -> &mut Vec<Tract> {
        (self.reach, self.revisions) = Default::default();
        Arc::make_mut(&mut self.tracts)
    }
}
