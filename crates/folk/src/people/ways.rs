//! A fixed set of squares to walk on, and the shortest walks over it.

use burgage_content::schema::Passage;
use burgage_grid::can_step;
use pathfinding::prelude::bfs_reach;

use crate::prelude::*;

const UNREACHED: u16 = u16::MAX;

/// One of the squares of a [`Ways`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u16);

impl Node {
    fn index(self) -> usize {
        self.0.into()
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
}

impl Ways {
    pub(super) fn new(area: Area<Tile>, squares: impl IntoIterator<Item = Footing>) -> Self {
        let inside = squares.into_iter().filter(|square| area.contains(square.at.tile));
        let squares: Vec<_> = inside.take(UNREACHED.into()).collect();
        let mut floors = BTreeMap::new();
        for (Footing { at, .. }, node) in squares.iter().zip((0..=u16::MAX).map(Node)) {
            floors.entry(at.floor).or_insert_with(|| Grid::filled(area, None))[at.tile] = Some(node);
        }
        let fields = squares.iter().map(|_| OnceLock::new()).collect();
        let mut ways = Self { squares, floors, links: Vec::new(), starts: vec![0], fields };
        for index in 0..ways.squares.len() {
            let links = ways.links_from(ways.squares[index]);
            ways.links.extend(links);
            ways.starts.push(ways.links.len());
        }
        ways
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
        (0..self.squares.len() as u16).map(Node)
    }

    pub(super) fn neighbours(&self, node: Node) -> &[Node] {
        &self.links[self.starts[node.index()]..self.starts[node.index() + 1]]
    }

    /// The squares that can be reached from one, the nearest first.
    pub(super) fn outwards(&self, from: Node) -> impl Iterator<Item = Node> {
        bfs_reach(from, |&node| self.neighbours(node).iter().copied())
    }

    fn field(&self, goal: Node) -> &[u16] {
        self.fields[goal.index()].get_or_init(|| {
            let mut steps = vec![UNREACHED; self.squares.len()];
            let mut queue = Vec::with_capacity(steps.len());
            steps[goal.index()] = 0;
            queue.push(goal);
            let mut head = 0;
            while let Some(&node) = queue.get(head) {
                let further = steps[node.index()] + 1;
                for &next in self.neighbours(node) {
                    if steps[next.index()] == UNREACHED {
                        steps[next.index()] = further;
                        queue.push(next);
                    }
                }
                head += 1;
            }
            steps.into()
        })
    }

    /// Frees what has been searched. It is searched again when it is needed.
    pub(super) fn forget(&mut self) {
        self.fields.iter_mut().for_each(|field| _ = field.take());
    }

    /// The first call for each goal searches every square, so the goal should be the commoner end.
    pub(super) fn steps(&self, from: Node, goal: Node) -> Option<i32> {
        let steps = if from == goal { 0 } else { self.field(goal)[from.index()] };
        (steps != UNREACHED).then_some(steps.into())
    }

    /// A shortest walk, with both of its ends, or only its start if there is none. Each seed has its own
    /// liking among equally short ones, so that people do not go in single file.
    pub(super) fn walk(&self, from: Node, goal: Node, seed: Seed) -> impl Iterator<Item = Spot> {
        let onward = move |&(node, heading): &(Node, Option<Dir>)| {
            let field = self.field(goal);
            let (here, left) = (self.spot(node), field[node.index()]);
            let nearer = self.neighbours(node).iter().filter(|next| field[next.index()] < left);
            let awkwardness = |&(next, dir): &(Node, Option<Dir>)| {
                let is_diagonal = dir.is_some_and(Dir::is_diagonal);
                8 * usize::from(self.footing(next).is_cluttered)
                    + 3 * usize::from(dir != heading)
                    + 4 * usize::from(is_diagonal)
                    + seed.with(next.0.into()).below(5)
            };
            nearer.map(|&next| (next, here.towards(self.spot(next)))).min_by_key(awkwardness)
        };
        std::iter::successors(Some((from, None)), onward).map(|(node, _)| self.spot(node))
    }
}
