//! Furnishes each chamber and passage of a level, and keeps places in some for chests.

use super::{Works, add, level::Cut, set_piece::Staged};
use crate::{
    NodeId, Square,
    generate::{Chamber, furnish_chamber},
    prelude::*,
};

/// The chests on a level that are behind no lock.
const STRAY_CHESTS: usize = 3;
/// A shorter passage is only a doorway, and stays bare.
const SHORTEST_FURNISHED: usize = 8;

pub(super) struct Cache {
    pub(super) chest: NodeId,
    /// Its place among the level's vaults, if it is in one.
    pub(super) vault: Option<usize>,
}

impl Works<'_> {
    /// Returns the places for chests: those behind no lock first, the furthest of them at the front.
    pub(super) fn furnish_rooms(&mut self) -> Vec<Cache> {
        let (storey, stream) = (self.storey, &mut self.storey.seed.branch("rooms").stream());
        let mut chambers = vec![Vec::new(); storey.level.chambers.into()];
        for (tile, cut) in storey.level.cuts.iter() {
            if let Cut::Chamber(index) = *cut {
                chambers[usize::from(index)].push(tile);
            }
        }
        chambers.shuffle(stream);
        let (mut caches, mut used) = (Vec::<(Tile, Cache)>::new(), Vec::new());
        let (staged, mut offerings) = (storey.set_piece.as_ref(), Vec::new());
        for tiles in
            chambers.extract_if(.., |tiles| staged.is_some_and(|it| it.chamber == storey.level.cut(tiles[0])))
        {
            offerings.extend(staged.into_iter().flat_map(|staged| self.lay_out(staged, tiles.clone())));
        }
        for tiles in chambers {
            let vault = storey.vaults.iter().position(|vault| vault.chamber == storey.level.cut(tiles[0]));
            let template =
                vault.map_or_else(|| self.pick_room(&used, stream), |index| storey.vaults[index].template);
            used.push(template);
            let strays = caches.iter().filter(|(_, cache)| cache.vault.is_none()).count();
            let has_chest = vault.is_some() || (strays < STRAY_CHESTS && !tiles.contains(&storey.ups[0]));
            let nook = self.nook(&tiles).filter(|_| has_chest);
            let room = self.furnish(template, tiles, nook);
            if let Some(tile) = nook {
                let kind = self.content.delving.chests[vault.map_or(0, |index| index + 1)];
                caches.push((tile, Cache { chest: self.stand(kind, room, tile), vault }));
            }
        }
        self.furnish_passages();
        caches.sort_by_key(|(tile, cache)| (cache.vault, std::cmp::Reverse(storey.walks[*tile])));
        // A set piece's chest comes last of those behind no lock, so that the way on never leads through it.
        let strays = caches.partition_point(|(_, cache)| cache.vault.is_none());
        caches.splice(strays..strays, offerings);
        caches.into_iter().map(|(_, cache)| cache).collect()
    }

    /// Returns its chests.
    fn lay_out(&mut self, staged: &Staged, mut tiles: Vec<Tile>) -> Vec<(Tile, Cache)> {
        tiles.retain(|&tile| staged.things.iter().all(|thing| thing.0 != tile));
        let room = self.furnish(staged.room, tiles, None);
        let stand = |&(tile, kind): &(Tile, Option<Id<Detail>>)| {
            let thing = self.stand(kind.unwrap_or(self.content.delving.chests[0]), room, tile);
            kind.is_none().then_some((tile, Cache { chest: thing, vault: None }))
        };
        staged.things.iter().filter_map(stand).collect()
    }

    /// Picks by weight, which falls to a quarter each time that a level has the room.
    fn pick_room(&self, used: &[Id<Detail>], stream: &mut Stream) -> Id<Detail> {
        let times = |room| used.iter().filter(|&&it| it == room).count().min(8);
        let weight = |&(room, weight): &(Id<Detail>, u8)| u32::from(weight) << (16 - 2 * times(room));
        self.kind.rooms.choose_weighted(stream, weight).map_or(self.kind.passage, |&(room, _)| room)
    }

    fn furnish_passages(&mut self) {
        let level = &self.storey.level;
        let mut is_done = Grid::filled(level.cuts.area(), false);
        for start in level.cuts.positions_of(Cut::Passage) {
            if !is_done[start] {
                let joined = flood(start, level.cuts.area(), |tile| level.cut(tile) == Cut::Passage);
                let tiles: Vec<_> = joined.positions_of(true).collect();
                tiles.iter().for_each(|&tile| is_done[tile] = true);
                if tiles.len() >= SHORTEST_FURNISHED {
                    self.furnish(self.kind.passage, tiles, None);
                }
            }
        }
    }

    /// Whether a tile is where a chamber or passage opens on to another.
    fn is_threshold(&self, tile: Tile) -> bool {
        let level = &self.storey.level;
        tile.neighbours4().into_iter().any(|near| level.is_open(near) && level.cut(near) != level.cut(tile))
    }

    /// A place against a wall and far from the ways in, where a chest is in nobody's way.
    fn nook(&self, tiles: &[Tile]) -> Option<Tile> {
        let level = &self.storey.level;
        let thresholds = tiles.iter().copied().filter(|&tile| self.is_threshold(tile));
        let ways: Vec<_> = thresholds.chain(self.storey.stairs()).collect();
        let remoteness = |tile: Tile| ways.iter().map(|way| way.steps_to(tile)).min().unwrap_or_default();
        let is_against_wall = |tile: Tile| {
            Dir::CARDINAL.into_iter().any(|dir| {
                let is_open = |turn| level.is_open(tile.step(dir.turned(turn)));
                !is_open(0) && (2..=6).all(is_open)
            })
        };
        let places = tiles.iter().copied().filter(|&tile| remoteness(tile) > 1 && is_against_wall(tile));
        places.min_by_key(|&tile| {
            (-remoteness(tile), ways.first().map(|way| (4.0 * way.distance(tile)) as u32))
        })
    }

    fn furnish(&mut self, template: Id<Detail>, mut tiles: Vec<Tile>, nook: Option<Tile>) -> NodeId {
        tiles.retain(|&tile| Some(tile) != nook);
        let is_needed = |&tile: &Tile| {
            self.is_threshold(tile)
                || self.storey.stairs().any(|stair| stair.steps_to(tile) <= 1)
                || nook.is_some_and(|nook| nook.neighbours4().contains(&tile))
        };
        let keep_clear: Vec<_> = tiles.iter().copied().filter(is_needed).collect();
        let chamber = Chamber {
            template,
            floor: self.storey.floor,
            tiles: &tiles,
            keep_clear: &keep_clear,
            ground: self.kind.floor,
            wealth: self.storey.depth,
            seed: self.storey.seed.at(tiles[0]),
        };
        let room = self.interior.graft(self.node, furnish_chamber(self.content, &chamber));
        for stair in self.storey.stairs().filter(|stair| tiles.contains(stair)) {
            let (at, object) = (self.spot(stair), self.fitting(stair));
            let square = self.interior.square(at).unwrap_or_default();
            self.interior.set_square(at, Square { object, ..square });
        }
        room
    }

    fn stand(&mut self, kind: Id<Detail>, room: NodeId, tile: Tile) -> NodeId {
        let at = self.spot(tile);
        let thing = add(self.interior, kind, Some(room), at);
        let ground = self.content.details[self.interior.node(room).kind].ground.or(Some(self.kind.floor));
        self.interior.set_square(at, Square { ground, object: None, region: room, thing: Some(thing) });
        thing
    }
}
