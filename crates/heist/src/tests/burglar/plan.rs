//! The careful thief's route through space and time, worked backwards from the furthest move foreseen.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::{
    guards::GuardRefItem,
    tricks::{Obstacle, tries_to_pick},
};

/// In guards' moves. Only the first part of a plan is carried out, since the end of it is short-sighted.
const HORIZON: usize = 200;
const TRUSTED: usize = 120;
/// A move in view is worth so many spent out of it.
const SEEN: u32 = 1000;
/// The moves that taking the prize needs, and for which its taker must then be able to keep out of view.
const TAKING: usize = 2;
const GETAWAY: usize = 25;
const NEVER: u32 = u32::MAX / 4;

#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// And with its lock open.
    Beside(Spot),
    OutOf(Area<Tile>),
}

pub(super) struct Plan {
    /// Each with the guards' moves that it takes. There are none once the aim is met.
    pub(super) actions: Vec<(Action, usize)>,
    /// Where each guard is expected to be, move by move.
    forecast: Vec<Vec<Position>>,
}

#[derive(Clone)]
struct Edge {
    to: usize,
    action: Action,
    /// A lock that is in the way, and the tries that it takes.
    lock: Option<(Spot, usize)>,
}

impl Edge {
    fn tries(&self) -> usize {
        self.lock.map_or(0, |(_, tries)| tries)
    }
}

struct Graph {
    spots: Vec<Spot>,
    index: HashMap<Spot, usize>,
    edges: Vec<Vec<Edge>>,
}

impl Plan {
    /// None if no way leads there.
    pub(super) fn new(world: &World, area: Area<Tile>, aim: Aim) -> Option<Self> {
        let graph = Graph::new(world, area);
        let meets_aim = |&spot: &Spot| match aim {
            Aim::Beside(goal) => can_reach(tile_map(world), spot, goal),
            Aim::OutOf(lot) => spot.floor == Floor::GROUND && !lot.contains(spot.tile),
        };
        let is_goal: Vec<_> = graph.spots.iter().map(meets_aim).collect();
        let lock = match aim {
            Aim::Beside(goal) => match tries_to_pick(world, here(world), goal, world.content()) {
                Err(Refusal::NeedsLockpicks) => return None,
                tries => tries.ok().map(|tries| (goal, usize::from(tries))),
            },
            Aim::OutOf(_) => None,
        };
        let forecast = forecast(world, area);
        let risk = risks(world, &graph, &forecast);
        let tries = lock.map_or(0, |(_, tries)| tries);
        let dwell = if matches!(aim, Aim::Beside(_)) { tries + TAKING } else { 0 };
        let lingering =
            |node: usize, from: usize, moves: usize| (from..from + moves).map(|t| risk[t][node]).sum::<u32>();

        // The least risk of getting by for a while from each spot and move, and then the least cost of the aim.
        let mut escapes: HashMap<(usize, usize), u32> = HashMap::new();
        let mut finish = |node: usize, t: usize| match is_goal[node] && t + dwell + GETAWAY < HORIZON {
            true if dwell == 0 => 0,
            true => match lingering(node, t, dwell) {
                0 => graph.escape(&risk, node, t + dwell, &mut escapes),
                exposed => 2 * exposed,
            },
            false => NEVER,
        };
        let mut cost = vec![graph.distances(&is_goal); HORIZON + 1];
        if cost[0][0] >= NEVER {
            return None;
        }
        let going = |cost: &[Vec<u32>], node: usize, t: usize, edge: &Edge| match t + edge.tries() {
            moves if moves >= HORIZON => NEVER,
            moves => {
                let exposure = lingering(node, t, edge.tries()) + risk[moves][edge.to];
                exposure + 1 + edge.tries() as u32 + cost[moves + 1][edge.to]
            }
        };
        for t in (0..HORIZON).rev() {
            for node in 0..graph.spots.len() {
                let onward = graph.edges[node].iter().map(|edge| going(&cost, node, t, edge)).min();
                cost[t][node] = onward.unwrap_or(NEVER).min(finish(node, t));
            }
        }

        let picks = |lock: Option<(Spot, usize)>| {
            lock.into_iter().flat_map(|(at, tries)| vec![(Action::Thieve(Thieving::Pick(at)), 1); tries])
        };
        let (mut actions, mut node, mut t) = (Vec::new(), 0, 0);
        while t < TRUSTED {
            if finish(node, t) == cost[t][node] {
                actions.extend(picks(lock));
                break;
            }
            let edge = graph.edges[node].iter().min_by_key(|edge| going(&cost, node, t, edge))?;
            actions.extend(picks(edge.lock).chain([(edge.action.clone(), 1)]));
            (node, t) = (edge.to, t + edge.tries() + 1);
        }
        Some(Self { actions, forecast })
    }

    /// Whether the guards are where they were expected after so many moves, and going where they were.
    pub(super) fn holds(&self, world: &World, moves: usize) -> bool {
        let guards = on_duty(world);
        let is_foreseen = |guard: &GuardRefItem| {
            let next = guard.intentions().next().unwrap_or(*guard.position);
            guard.position.at.steps_to(here(world)) > 20
                || self.forecast.iter().any(|beats| beats.get(moves + 1) == Some(&next))
        };
        is_sneaking(world) && guards.iter().filter(|guard| guard.is_watching()).all(is_foreseen)
    }
}

/// One who does not know what he will do next is taken to stay where he is.
fn forecast(world: &World, area: Area<Tile>) -> Vec<Vec<Position>> {
    let beats = |guard: &GuardRefItem| {
        let mut beats: Vec<_> =
            [*guard.position].into_iter().chain(guard.intentions()).take(HORIZON + 1).collect();
        beats.resize(HORIZON + 1, beats[beats.len() - 1]);
        beats
    };
    let all = on_duty(world).into_iter().filter(|guard| guard.is_watching()).map(|guard| beats(&guard));
    all.filter(|beats| beats.iter().any(|beat| area.grown(20).contains(beat.at.tile))).collect()
}

/// For each move and spot. A guard shifts in the middle of a thief's move, so both of his places count.
fn risks(world: &World, graph: &Graph, forecast: &[Vec<Position>]) -> Vec<Vec<u32>> {
    let mut risk = vec![vec![0; graph.spots.len()]; HORIZON];
    let mut gazes: HashMap<Position, Vec<usize>> = HashMap::new();
    let is_wanted = exposure(world).is_some_and(|exposure| exposure.is_wanted);
    let matters: Vec<bool> = (graph.spots.iter())
        .map(|&spot| is_wanted || Dir::ALL.iter().any(|&dir| is_private(world, spot.step(dir))))
        .collect();
    for (t, &beat) in forecast.iter().flat_map(|beats| beats.iter().enumerate()) {
        let seen = gazes.entry(beat).or_insert_with(|| {
            let tiles = Lighting::of(world).gaze(beat).into_iter().map(|(tile, _)| tile.on(beat.at.floor));
            let nodes = tiles.chain([beat.at]).filter_map(|spot| graph.index.get(&spot).copied());
            nodes.filter(|&node| matters[node]).collect()
        });
        for risk in &mut risk[t.saturating_sub(1)..HORIZON.min(t + 1)] {
            seen.iter().for_each(|&node| risk[node] = SEEN);
        }
    }
    risk
}

impl Graph {
    /// All that can be reached from the character, who is at the first spot.
    fn new(world: &World, area: Area<Tile>) -> Self {
        let (start, content) = (here(world), world.content());
        let mut graph = Self { spots: vec![start], index: HashMap::from([(start, 0)]), edges: Vec::new() };
        while let Some(&from) = graph.spots.get(graph.edges.len()) {
            let mut ways = vec![(from, Action::Wait, None)];
            ways.extend(tile_map(world).moves(from, Keys::None).map(|to| (to, moving(from, to), None)));
            let mut blocked = Dir::CARDINAL.to_vec();
            blocked.retain(|&dir| ways.iter().all(|way| way.0 != from.step(dir)));
            for dir in blocked {
                let to = from.step(dir);
                if tile_map(world).admits(to, Keys::All) {
                    let tries = tries_to_pick(world, from, to, content).ok();
                    ways.extend(tries.map(|tries| (to, Action::Step(dir), Some((to, usize::from(tries))))));
                } else if let Some(obstacle) =
                    Obstacle::ahead(world, from, dir, content).filter(|it| it.steps == PACE)
                {
                    ways.push((obstacle.beyond, Action::Thieve(Thieving::Clamber(dir)), None));
                }
            }
            let inside =
                ways.into_iter().filter(|(to, ..)| area.contains(to.tile) && to.floor >= Floor::CELLAR);
            let edges = inside.map(|(to, action, lock)| Edge { to: graph.node(to), action, lock }).collect();
            graph.edges.push(edges);
        }
        graph
    }

    fn node(&mut self, spot: Spot) -> usize {
        *self.index.entry(spot).or_insert_with(|| {
            self.spots.push(spot);
            self.spots.len() - 1
        })
    }

    /// What is still to pay from each spot at the horizon: more than any way that ends before it.
    fn distances(&self, is_goal: &[bool]) -> Vec<u32> {
        let mut distances: Vec<_> =
            is_goal.iter().map(|&is_goal| if is_goal { SEEN / 2 } else { NEVER }).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (node, edges) in self.edges.iter().enumerate().rev() {
                let onward = edges.iter().map(|edge| distances[edge.to] + 1 + edge.tries() as u32);
                let nearest = onward.min().unwrap_or(NEVER);
                has_changed |= nearest < distances[node];
                distances[node] = distances[node].min(nearest);
            }
        }
        distances
    }

    /// Nothing if there is a way to keep out of view for a while from a spot and move, and else the cost of being seen.
    fn escape(
        &self,
        risk: &[Vec<u32>],
        node: usize,
        from: usize,
        known: &mut HashMap<(usize, usize), u32>,
    ) -> u32 {
        *known.entry((node, from)).or_insert_with(|| {
            let (mut tried, mut open) = (HashSet::new(), vec![(node, from)]);
            while let Some((node, t)) = open.pop() {
                if t == from + GETAWAY {
                    return 0;
                }
                let safe =
                    self.edges[node].iter().rev().filter(|edge| edge.lock.is_none() && risk[t][edge.to] == 0);
                open.extend(safe.map(|edge| (edge.to, t + 1)).filter(|&next| tried.insert(next)));
            }
            SEEN
        })
    }
}
