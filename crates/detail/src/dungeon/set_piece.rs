//! Digs the one room of a level that is laid out by hand.

use burgage_content::schema::SetPiece;

use super::level::{Annex, CANVAS, Cut, Level};
use crate::prelude::*;

/// A set piece where it was dug.
pub(super) struct Staged {
    pub(super) chamber: Cut,
    pub(super) room: Id<Detail>,
    /// A tile with no detail is for a chest.
    pub(super) things: Vec<(Tile, Option<Id<Detail>>)>,
}

/// Opens it off one of the tiles that `may_lead` to it, if there is solid rock enough.
pub(super) fn stage(
    level: &mut Level,
    piece: &SetPiece,
    may_lead: impl Fn(Tile) -> bool,
    stream: &mut Stream,
) -> Option<Staged> {
    let annex = Annex::centred(piece.width() as i32 + 2, piece.plan.len() as i32 + 2, 2);
    let mut faces = level.faces(stream);
    faces.retain(|&(tile, _)| may_lead(tile) && level.cut(tile) != Cut::Door);
    faces.into_iter().find_map(|(from, dir)| {
        let chamber = level.annex((from, dir), annex, CANVAS.grown(-1), |_, _| false)?;
        let tile = |column: i32, row: i32| {
            from.ahead(dir, annex.way + 2 + row).ahead(dir.turned(2), column + 1 - annex.left)
        };
        let things = piece.keys().map(|(column, row, key)| (tile(column, row), piece.key.get(&key).copied()));
        Some(Staged { chamber, room: piece.room, things: things.collect() })
    })
}
