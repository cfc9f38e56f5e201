//! A fixed set of squares to walk on, and the shortest walks over it.

mod guide;

use burgage_content::schema::Passage;
use burgage_grid::can_step;
use pathfinding::prelude::bfs_reach;

use self::guide::{Guide, Span};
use crate::prelude::*;

const UNREACHED: u16 = u16::MAX;
/// With more squares than this, searching all of them for each goal would take seconds and gigabytes.
const MANY: usize = 16_000;
/// The widest area, in tiles, for which a [`Scope`] is worth surveying.
const NARROW: i32 = 128;
/// A walk that has not been searched is taken to be this many times the least that it could be.
const ALLOWANCE: f32 = 1.08;

/// An area that is looked at. For a small one in a great city, it knows how far off each square is by the streets.
pub(crate) struct Scope {
    pub(super) area: Area<Tile>,
    span: Option<Span>,
}

/// One of the squares of a [`Ways`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);

impl Node {
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub(super) at: Spot,
    pub(super) passage: Option<Passage>,
    /// People walk round it, unless that would make the way longer.
    pub(super) is_cluttered: bool,
}

impl Footing {
    pub(super) fn is_plain(self) -> bool {
        self.passage.is_none() && !self.is_cluttered
    }
}

pub(super) struct Ways {
    squares: Vec<Footing>,
    floors: BTreeMap<Floor, Grid<Tile, Option<Node>>>,
    /// Every square's neighbours, and where those of each begin.
    links: Vec<Node>,
    starts: Vec<usize>,
    /// For each square, the steps to it from every other.
    fields: Vec<OnceLock<Box<[u16]>>>,
    /// Where there are [`MANY`] squares, it finds each walk that has no field.
    guide: Option<Guide>,
}

impl Ways {
    pub(super) fn new(area: Area<Tile>, squares: impl IntoIterator<Item = Footing>) -> Self {
        let squares: Vec<_> = squares.into_iter().filter(|square| area.contains(square.at.tile)).collect();
        let mut floors = BTreeMap::new();
        for (Footing { at, .. }, node) in squares.iter().zip((0..).map(Node)) {
            floors.entry(at.floor).or_insert_with(|| Grid::filled(area, None))[at.tile] = Some(node);
        }
        let fields = squares.iter().map(|_| OnceLock::new()).collect();
        let mut ways = Self { squares, floors, links: Vec::new(), starts: vec![0], fields, guide: None };
        for index in 0..ways.squares.len() {
            let links = ways.links_from(ways.squares[index]);
            ways.links.extend(links);
            ways.starts.push(ways.links.len());
        }
        ways
    }

    /// Readies connected streets for many searches, of which many will end at `centre`.
    pub(super) fn prepare(&mut self, centre: Node) {
        if self.squares.len() > MANY {
            self.field(centre);
            self.guide = Some(Guide::new(self, centre));
        }
    }

    fn links_from(&self, Footing { at, passage, .. }: Footing) -> impl Iterator<Item = Node> + use<> {
        let floor = &self.floors[&at.floor];
        let node = |tile| floor.get(tile).copied().flatten();
        let level = Dir::ALL.map(|dir| {
            node(at.tile.step(dir)).filter(|_| can_step(at.tile, dir, |tile| node(tile).is_some()))
        });
        let flight = |to, this: fn(Passage) -> bool, that: fn(Passage) -> bool| {
            let is_joined = |&other: &Node| self.squares[other.index()].passage.is_some_and(that);
            passage.is_some_and(this).then(|| self.node(to).filter(is_joined))?
        };
        let stairs = [
            flight(at.up(), Passage::leads_up, Passage::leads_down),
            flight(at.down(), Passage::leads_down, Passage::leads_up),
        ];
        level.into_iter().chain(stairs).flatten()
    }

    pub(super) fn node(&self, at: Spot) -> Option<Node> {
        *self.floors.get(&at.floor)?.get(at.tile)?
    }

    pub(super) fn footing(&self, node: Node) -> Footing {
        self.squares[node.index()]
    }

    pub(super) fn spot(&self, node: Node) -> Spot {
        self.footing(node).at
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.squares.len() as u32).map(Node)
    }

    pub(super) fn neighbours(&self, node: Node) -> &[Node] {
        &self.links[self.starts[node.index()]..self.starts[node.index() + 1]]
    }

    /// The squares that can be reached from one, the nearest first.
    pub(super) fn outwards(&self, from: Node) -> impl Iterator<Item = Node> {
        bfs_reach(from, |&node| self.neighbours(node).iter().copied())
    }

    fn field(&self, goal: Node) -> &[u16] {
        self.fields[goal.index()].get_or_init(|| self.steps_to(goal))
    }

    fn steps_to(&self, goal: Node) -> Box<[u16]> {
        let mut steps = vec![UNREACHED; self.squares.len()];
        let mut queue = Vec::with_capacity(steps.len());
        steps[goal.index()] = 0;
        queue.push(goal);
        let mut head = 0;
        while let Some(&node) = queue.get(head) {
            let further = steps[node.index()].saturating_add(1);
            for &next in self.neighbours(node) {
                if steps[next.index()] > further {
                    steps[next.index()] = further;
                    queue.push(next);
                }
            }
            head += 1;
        }
        steps.into()
    }

    fn guide_to(&self, goal: Node) -> Option<&Guide> {
        self.guide.as_ref().filter(|_| self.fields[goal.index()].get().is_none())
    }

    pub(super) fn scope(&self, area: Area<Tile>) -> Scope {
        let nodes = || area.iter().filter_map(|tile| self.node(tile.into()));
        let guide = self.guide.as_ref().filter(|_| area.width.max(area.height) <= NARROW);
        Scope { area, span: guide.map(|guide| guide.span(nodes())) }
    }

    /// Whether no walk of so many steps leads from a square into a scope.
    pub(super) fn is_beyond(&self, from: Node, steps: i32, scope: &Scope) -> bool {
        let by_street = || Some(self.guide.as_ref()?.at_least_to(from, scope.span.as_ref()?));
        !scope.area.grown(steps).contains(self.spot(from).tile)
            || by_street().is_some_and(|least| i32::from(least) > steps)
    }

    /// Frees what has been searched. It is searched again when it is needed.
    pub(super) fn forget(&mut self) {
        if self.guide.is_none() {
            self.fields.iter_mut().for_each(|field| _ = field.take());
        }
    }

    /// The first call for each goal searches every square, so the goal should be the commoner end. In a great
    /// city it only estimates, since most walks there are never seen.
    pub(super) fn steps(&self, from: Node, goal: Node) -> Option<i32> {
        let steps = match self.guide_to(goal) {
            _ if from == goal => 0,
            Some(guide) => (f32::from(guide.at_least(from, goal)) * ALLOWANCE).ceil() as u16,
            None => self.field(goal)[from.index()],
        };
        (steps != UNREACHED).then_some(steps.into())
    }

    /// A shortest walk, or in a great city nearly so, with both of its ends, or only its start if there is none. Each seed has its own
    /// liking among equally short ones, so that people do not go in single file.
    pub(super) fn walk(&self, from: Node, goal: Node, seed: Seed) -> impl Iterator<Item = Spot> {
        match self.guide_to(goal) {
            Some(guide) => guide.search(self, from, goal, |field| self.descend(field, from, seed)),
            None => self.descend(self.field(goal), from, seed),
        }
        .into_iter()
    }

    fn descend(&self, field: &[u16], from: Node, seed: Seed) -> Vec<Spot> {
        let onward = |&(node, heading): &(Node, Option<Dir>)| {
            let (here, left) = (self.spot(node), field[node.index()]);
            let nearer =
                self.neighbours(node).iter().filter(|next| field[next.index()] < left && left != UNREACHED);
            let awkwardness = |&(next, dir): &(Node, Option<Dir>)| {
                let is_diagonal = dir.is_some_and(Dir::is_diagonal);
                8 * usize::from(self.footing(next).is_cluttered)
                    + 3 * usize::from(dir != heading)
                    + 4 * usize::from(is_diagonal)
                    + seed.with(next.0.into()).below(5)
            };
            nearer.map(|&next| (next, here.towards(self.spot(next)))).min_by_key(awkwardness)
        };
        std::iter::successors(Some((from, None)), onward).map(|(node, _)| self.spot(node)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guide_finds_walks_at_most_a_quarter_longer_than_the_shortest() {
        let (area, seed) = (Area::new(Tile::default(), 330, 330), Seed::from_text("streets"));
        let is_street = |tile: &Tile| {
            let (is_across, is_down) = (tile.y % 13 < 3, tile.x % 13 < 3);
            let is_shut = is_across != is_down
                && seed.at(Tile::new(tile.x / 13, tile.y / 13)).with(is_down.into()).unit() < 0.2;
            (is_across || is_down) && !is_shut
        };
        let streets = burgage_grid::flood(Tile::new(169, 169), area, |tile| is_street(&tile));
        let squares = || {
            streets.positions_of(true).map(|tile| Footing {
                at: tile.into(),
                passage: None,
                is_cluttered: false,
            })
        };
        let (plain, mut guided) = (Ways::new(area, squares()), Ways::new(area, squares()));
        guided.prepare(Node(0));
        assert!(guided.guide.is_some());
        for trial in 0..200 {
            let [from, goal] =
                [0, 1].map(|end| Node(seed.with(trial).with(end).below(plain.squares.len()) as u32));
            let walk: Vec<_> = guided.walk(from, goal, seed).collect();
            let (guess, truth) = (guided.steps(from, goal).unwrap() as f32, walk.len() as f32 - 1.0);
            assert!(truth <= 2.0 * guess && guess <= truth * ALLOWANCE + 1.0, "{guess} for {truth}");
            assert!(4 * (walk.len() as i32 - 1) <= 5 * plain.steps(from, goal).unwrap());
            assert!(walk.windows(2).all(|pair| pair[0].steps_to(pair[1]) == 1));
            assert_eq!((walk[0], walk[walk.len() - 1]), (plain.spot(from), plain.spot(goal)));
        }
    }
}
