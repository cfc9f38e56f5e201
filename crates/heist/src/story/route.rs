//! The ways that sidekicks take: round guarded ground where they can, and over what they can climb.

use std::collections::VecDeque;

use burgage_actors::{STRAIGHT, find_path};
use burgage_content::schema::Knack;
use pathfinding::prelude::bfs_reach;

use crate::{guards::Watch, prelude::*};

/// How far outside the rectangle of its ends a way may lead, in tiles.
const DETOUR: i32 = 32;
const DETOUR_AT_HEEL: i32 = 10;
/// No post is further than this from whoever is sent to it.
pub(super) const FURTHEST: i32 = 150;
/// A follower keeps within this many tiles.
pub(super) const HEEL: i32 = 2;

/// What climbing and trespass add to the cost of a move.
const CLIMB: i32 = 3 * STRAIGHT;
const TRESPASS: i32 = 3 * STRAIGHT;
/// How many tiles are looked at for somewhere to stand.
const ELBOW_ROOM: usize = 90;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Post(Spot),
    /// Near the character, with no trespass.
    Heel(Spot),
    /// The nearest public ground.
    Out,
}

/// The tiles, and which of them are guarded.
#[derive(Clone, Copy)]
pub(super) struct Turf<'a> {
    pub(super) tiles: &'a TileMap,
    pub(super) economy: &'a dyn ReadEconomy,
    pub(super) watch: &'a Watch,
}

impl<'a> Turf<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        Self { tiles: tile_map(world), economy: world, watch: world.resource() }
    }

    pub(super) fn is_private(self, spot: Spot) -> bool {
        self.watch.post_at(spot, self.economy).is_some()
    }

    /// Whether a follower would go there with the character.
    pub(super) fn is_public(self, spot: Spot) -> bool {
        spot.floor >= Floor::CELLAR && !self.is_private(spot)
    }

    /// Without its start. Two spots in a row are two tiles apart where it crosses a wall.
    pub(super) fn find_route(self, knack: Knack, from: Spot, goal: Goal) -> Option<VecDeque<Spot>> {
        let (to, near, detour) = match goal {
            Goal::Post(post) => (post, 0, DETOUR),
            Goal::Heel(leader) => (leader, HEEL, DETOUR_AT_HEEL),
            Goal::Out => (from, FURTHEST, DETOUR),
        };
        if from.steps_to(to) > FURTHEST || matches!(goal, Goal::Post(_)) && !self.tiles.is_open(to) {
            return None;
        }
        let within = Area::spanning(from.tile, to.tile).grown(detour);
        let onward = |here| {
            let climbs =
                Dir::CARDINAL.map(|dir| beyond_wall(self.tiles, knack, here, dir).map(|next| (next, CLIMB)));
            let moves =
                self.tiles.moves(here, Keys::None).map(|next| (next, 0)).chain(climbs.into_iter().flatten());
            let allowed =
                moves.filter(move |(next, _)| within.contains(next.tile) && next.floor >= Floor::CELLAR);
            allowed.filter_map(move |(next, extra)| match (self.is_private(next), goal) {
                (true, Goal::Heel(_)) => None,
                (true, Goal::Post(_)) if knack != Knack::Unbolt => Some((next, extra + TRESPASS)),
                _ => Some((next, extra)),
            })
        };
        let has_arrived = |here: &Spot| match goal {
            Goal::Out => here.floor == Floor::GROUND && !self.is_private(*here),
            _ => here.floor == to.floor && here.tile.steps_to(to.tile) <= near,
        };
        Some(find_path(from, (to.tile, near), onward, has_arrived)?.into_iter().skip(1).collect())
    }

    /// A free spot beside the character, or as near to them as a follower would go.
    pub(super) fn beside(self, leader: Spot, taken: &[Spot]) -> Option<Spot> {
        let atlas = self.economy.atlas();
        let meeting = match atlas.dungeon_nearest(leader.tile).filter(|_| leader.floor < Floor::CELLAR) {
            Some(dungeon) => atlas.dungeon(dungeon).entrance.into(),
            None if self.is_private(leader) => *self.find_route(Knack::Rope, leader, Goal::Out)?.back()?,
            None => leader,
        };
        let mut room = room_round(self.tiles, meeting).into_iter();
        Some(room.find(|spot| self.is_public(*spot) && !taken.contains(spot)).unwrap_or(meeting))
    }
}

/// Anybody can cross a fence, but only a climber a high wall.
fn beyond_wall(tiles: &TileMap, knack: Knack, from: Spot, dir: Dir) -> Option<Spot> {
    let (wall, beyond) = (tiles.get(from.step(dir)).top(), from.step(dir).step(dir));
    let rules = &tiles.content().stealth.thief;
    let is_climbable =
        rules.low_tiles.contains(&wall) || (knack == Knack::Rope && rules.high_tiles.contains(&wall));
    (is_climbable && tiles.is_open(beyond)).then_some(beyond)
}

/// Clear floor that can be walked to from a spot, the nearest first.
pub(super) fn room_round(tiles: &TileMap, start: Spot) -> Vec<Spot> {
    let level = |&here: &Spot| tiles.moves(here, Keys::None).filter(move |next| next.floor == here.floor);
    let mut room: Vec<_> = bfs_reach(start, level).skip(1).take(ELBOW_ROOM).collect();
    room.retain(|&spot| tiles.passage(spot).is_none() && tiles.get(spot).thing.is_none());
    room
}
