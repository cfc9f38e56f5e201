//! The ways that sidekicks take: round guarded ground where they can, and over what they can climb.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use burgage_content::schema::Knack;
use burgage_grid::{Area, Coord, Dir, Floor, Spot};
use pathfinding::prelude::{astar, bfs_reach};

use crate::{
    ground::{Ground, Keys},
    stealth::is_private,
};

/// How far outside the rectangle of its ends a way may lead, in tiles.
const DETOUR: i32 = 32;
const DETOUR_AT_HEEL: i32 = 10;
/// No post is further than this from whoever is sent to it.
pub(super) const FURTHEST: i32 = 150;
/// A follower keeps within this many tiles.
pub(super) const HEEL: i32 = 2;
/// What a move costs when ways are compared.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 12;
const CLIMB: i32 = 40;
const TRESPASS: i32 = 30;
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

/// Without its start. Two spots in a row are two tiles apart where it crosses a wall.
pub(super) fn find_route(world: &mut World, knack: Knack, from: Spot, goal: Goal) -> Option<VecDeque<Spot>> {
    let (to, near, detour) = match goal {
        Goal::Post(post) => (post, 0, DETOUR),
        Goal::Heel(leader) => (leader, HEEL, DETOUR_AT_HEEL),
        Goal::Out => (from, FURTHEST, DETOUR),
    };
    if from.steps_to(to) > FURTHEST {
        return None;
    }
    let within = Area::spanning(from.tile, to.tile).grown(detour);
    Ground::with(world, |ground, world| {
        if matches!(goal, Goal::Post(_)) && !ground.is_open(to) {
            return None;
        }
        let onward = |&here: &Spot| {
            let walks = ground.moves(here, Keys::None).map(|next| match here.towards(next) {
                Some(dir) if dir.is_diagonal() => (next, DIAGONAL),
                _ => (next, STRAIGHT),
            });
            let climbs =
                Dir::CARDINAL.map(|dir| beyond_wall(ground, knack, here, dir).map(|next| (next, CLIMB)));
            let moves = walks.chain(climbs.into_iter().flatten());
            let allowed = moves.filter(|(next, _)| within.contains(next.tile) && next.floor >= Floor::CELLAR);
            let priced = allowed.filter_map(|(next, cost)| match (is_private(world, next), goal) {
                (true, Goal::Heel(_)) => None,
                (true, Goal::Post(_)) if knack != Knack::Unbolt => Some((next, cost + TRESPASS)),
                _ => Some((next, cost)),
            });
            priced.collect::<Vec<_>>()
        };
        let least_cost = |here: &Spot| STRAIGHT * (here.tile.steps_to(to.tile) - near).max(0);
        let has_arrived = |here: &Spot| match goal {
            Goal::Out => here.floor == Floor::GROUND && !is_private(world, *here),
            _ => here.floor == to.floor && here.tile.steps_to(to.tile) <= near,
        };
        astar(&from, onward, least_cost, has_arrived).map(|(way, _)| way.into_iter().skip(1).collect())
    })
}

/// Anybody can cross a fence, but only a climber a high wall.
fn beyond_wall(ground: &mut Ground, knack: Knack, from: Spot, dir: Dir) -> Option<Spot> {
    let (wall, beyond) = (ground.get(from.step(dir)).top(), from.step(dir).step(dir));
    let rules = &ground.content().stealth.thief;
    let is_climbable =
        rules.low_tiles.contains(&wall) || (knack == Knack::Rope && rules.high_tiles.contains(&wall));
    (is_climbable && ground.is_open(beyond)).then_some(beyond)
}

/// Clear floor that can be walked to from a spot, the nearest first.
pub(super) fn room_round(ground: &mut Ground, start: Spot) -> Vec<Spot> {
    let level = |&here: &Spot| ground.moves(here, Keys::None).filter(move |next| next.floor == here.floor);
    let mut room: Vec<_> = bfs_reach(start, level).skip(1).take(ELBOW_ROOM).collect();
    room.retain(|&spot| ground.passage(spot).is_none() && ground.get(spot).thing.is_none());
    room
}
