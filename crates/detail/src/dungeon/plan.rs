//! Stacks the levels: their stairs, their locked rooms, and what each chamber is for.

use burgage_atlas::DungeonSite;
use burgage_content::schema::DungeonKind;

use super::{
    digging::dig_level,
    level::{Annex, CANVAS, Cut, Level, is_in_corner},
    set_piece::{Staged, stage},
};
use crate::prelude::*;

/// Stairs this near to the entrance leave room for any level below them.
const STAIR_REACH: i32 = DungeonSite::REACH - CANVAS.width / 2;
const _: () = assert!(CANVAS.width <= DungeonSite::REACH);
/// In tiles: how far a second stair is from the first.
const STAIRS_APART: i32 = 16;

pub(super) struct Storey {
    pub(super) floor: Floor,
    /// Counted from 0 at the top.
    pub(super) depth: u8,
    pub(super) seed: Seed,
    pub(super) level: Level,
    /// The first of each is the main stair.
    pub(super) ups: Vec<Tile>,
    pub(super) downs: Vec<Tile>,
    /// The strongroom, and on the deepest level the hoard's room after it.
    pub(super) vaults: Vec<Vault>,
    pub(super) set_piece: Option<Staged>,
    /// The steps from the main stair up, without passing a lock.
    pub(super) walks: Grid<Tile, Option<u16>>,
}

/// A chamber that has one door, and that is locked.
#[derive(Clone, Copy)]
pub(super) struct Vault {
    pub(super) chamber: Cut,
    pub(super) door: Tile,
    pub(super) template: Id<Detail>,
}

pub(super) fn stack(kind: &DungeonKind, site: &DungeonSite) -> Vec<Storey> {
    let mut storeys: Vec<Storey> = Vec::new();
    for (depth, floor) in (0..).zip(site.floors()) {
        let above = storeys.last_mut();
        let arrival = above.as_ref().map_or(site.entrance, |above| above.downs[0]);
        let mut storey = Storey::dig(kind, site, depth, floor, arrival);
        if floor != site.deepest() {
            storey.downs.push(storey.way_down(site.entrance));
        }
        if let Some(above) = above
            && let Some(stair) = second_stair(above, &storey)
        {
            above.downs.push(stair);
            storey.ups.push(stair);
        }
        storeys.push(storey);
    }
    storeys
}

impl Storey {
    fn dig(kind: &DungeonKind, site: &DungeonSite, depth: u8, floor: Floor, arrival: Tile) -> Self {
        let seed = site.seed.with(depth.into());
        let stream = &mut seed.branch("plan").stream();
        let mut level =
            dig_level(kind.digging, stream.random_range(kind.chambers.range()), seed.branch("digging"));
        level.hang_doors(kind.doors.get(), stream);
        // The entrance is placed near the edge, so that most of the level lies beyond it.
        let outwardness = |tile: Tile| tile.steps_to(Tile::default()) + seed.at(tile).below(10) as i32;
        let start =
            level.open().max_by_key(|&tile| (level.is_roomy(tile), outwardness(tile))).unwrap_or_default();

        let mut wanted = vec![(kind.strongroom, Annex::centred(5, 4, 1))];
        wanted.extend((floor == site.deepest()).then_some((kind.hoard_room, Annex::centred(9, 7, 1))));
        let mut vaults = Vec::new();
        for (template, annex) in wanted {
            vaults.extend(cut_vault(&mut level, &vaults, start, template, annex, stream));
        }
        let unlocked = level.walks_from(start, |tile| vaults.iter().all(|vault| vault.door != tile));
        let turn = site.seed.below(kind.set_pieces.len().max(1)) + usize::from(depth);
        let piece = kind.set_pieces.iter().cycle().nth(turn);
        let mut set_piece = piece.and_then(|piece| {
            stage(&mut level, piece, |tile| unlocked[tile].is_some(), &mut seed.branch("set piece").stream())
        });
        let (level, place) = level.moved(start, arrival, site.entrance, stream.random());
        vaults.iter_mut().for_each(|vault| vault.door = place(vault.door));
        set_piece.iter_mut().flat_map(|it| &mut it.things).for_each(|(tile, _)| *tile = place(*tile));
        let walks = level.walks_from(arrival, |tile| vaults.iter().all(|vault| vault.door != tile));
        Self { floor, depth, seed, level, ups: vec![arrival], downs: Vec::new(), vaults, set_piece, walks }
    }

    pub(super) fn stairs(&self) -> impl Iterator<Item = Tile> {
        self.ups.iter().chain(&self.downs).copied()
    }

    /// Whether a tile is well inside a chamber, other than the set piece.
    pub(super) fn is_open_floor(&self, tile: Tile) -> bool {
        self.level.is_roomy(tile)
            && self.set_piece.as_ref().is_none_or(|it| it.chamber != self.level.cut(tile))
    }

    /// Whether a stair would stand free here, and behind no lock.
    fn has_room_for_stairs(&self, tile: Tile) -> bool {
        self.is_open_floor(tile)
            && self.walks[tile].is_some()
            && self.stairs().all(|other| other.steps_to(tile) > 1)
    }

    /// In tiles, as far as it matters.
    fn gap_to_vaults(&self, tile: Tile) -> i32 {
        self.vaults.iter().map(|vault| vault.door.steps_to(tile)).fold(STAIRS_APART, i32::min)
    }

    /// Where the stairs down go: away from the treasure, and the longest walk from the main stair up or, if nothing fits, on that stair.
    fn way_down(&self, entrance: Tile) -> Tile {
        let places = self.level.open().filter(|&tile| tile.steps_to(entrance) <= STAIR_REACH);
        let places = places.filter(|&tile| self.has_room_for_stairs(tile));
        places.max_by_key(|&tile| (self.gap_to_vaults(tile), self.walks[tile])).unwrap_or(self.ups[0])
    }
}

/// A second stair that makes a loop through two levels without being a shortcut past either.
fn second_stair(above: &Storey, below: &Storey) -> Option<Tile> {
    let half_way = above.walks[above.downs[0]].map(|steps| steps / 2);
    let suits = |&tile: &Tile| {
        above.has_room_for_stairs(tile)
            && below.has_room_for_stairs(tile)
            && above.walks[tile] >= half_way
            && [above, below].iter().all(|it| 2 * it.gap_to_vaults(tile) >= STAIRS_APART)
            && below.stairs().all(|other| other.steps_to(tile) >= STAIRS_APART)
    };
    let places: Vec<_> = above.level.open().filter(suits).collect();
    places.choose(&mut below.seed.branch("second stair").stream()).copied()
}

/// Digs a vault off the part of the level that is furthest from the way in, and never off another vault.
fn cut_vault(
    level: &mut Level,
    others: &[Vault],
    start: Tile,
    template: Id<Detail>,
    annex: Annex,
    stream: &mut Stream,
) -> Option<Vault> {
    let walks = level.walks_from(start, |tile| others.iter().all(|other| other.door != tile));
    let mut faces = level.faces(stream);
    faces.retain(|&(tile, _)| walks[tile].is_some() && level.cut(tile) != Cut::Door);
    let is_by_another = |tile: Tile| others.iter().any(|other| other.door.steps_to(tile) < STAIRS_APART);
    faces.sort_by_key(|&(tile, _)| {
        (is_by_another(tile), std::cmp::Reverse(walks[tile].map(|steps| steps / 16)))
    });
    let trim = |area, tile| is_in_corner(area, tile, annex.width / 8);
    faces.into_iter().find_map(|(from, dir)| {
        let (chamber, door) = (level.annex((from, dir), annex, CANVAS.grown(-1), trim)?, from.step(dir));
        level.cuts[door] = Cut::Door;
        Some(Vault { chamber, door, template })
    })
}
