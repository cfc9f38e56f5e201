//! The ways through one building and its yard, and where people sleep, work and sit in it.

use burgage_content::schema::{Detail, Nature, Purpose};
use burgage_detail::{Hold, Interior, NodeId};
use pathfinding::prelude::bfs_reach;

use super::{
    person::posts_of,
    streets::is_blocked,
    ways::{Footing, Node, Ways},
};
use crate::prelude::*;

/// How far off its lot the way from one part of a yard to another may lead.
const VERGE: i32 = 2;

/// A place in a building, named without looking inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Berth {
    /// For one of so many residents.
    Bed(usize, usize),
    /// By day, for a resident. A child leaves the stations to others.
    Hearth {
        rank: usize,
        is_child: bool,
    },
    Post(usize),
    Guest(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) node: Node,
    pub(super) facing: Dir,
    pub(super) pose: Pose,
    /// What a station holds.
    pub(super) held: Option<(NodeId, Id<Detail>)>,
    is_station: bool,
}

pub(super) struct Premises {
    pub(super) ways: Ways,
    pub(super) entrance: Node,
    beds: Vec<Place>,
    sleepers_a_bed: usize,
    hearths: Vec<Place>,
    posts: Vec<Place>,
    guests: Vec<Place>,
    /// Out of the way, under the roof, and not anybody's place by day.
    floor: Vec<Place>,
}

/// The stations of workers, or of visitors.
pub(super) fn stations<'a>(
    interior: &'a Interior,
    purpose: Purpose,
    content: &'a Content,
) -> impl Iterator<Item = (NodeId, &'a burgage_detail::Node)> {
    interior.having(content, purpose).filter(|(_, node)| content.details[node.kind].nature == Nature::Person)
}

impl Premises {
    /// A site has no interior.
    pub(super) fn survey(
        building: &Building,
        interior: &Interior,
        entrance: Spot,
        tiles: &Grid<Tile, Option<TownTile>>,
        content: &Content,
    ) -> Option<Self> {
        let ways = ways(building, interior, entrance, tiles, content);
        let entrance = ways.node(entrance)?;
        let mut survey =
            Survey { ways: &ways, building, interior, content, entrance, taken: BTreeSet::new() };
        let (staff, visitors) = (survey.stations(Purpose::Work), survey.stations(Purpose::Seat));
        let (beds, seats) =
            (survey.furniture(Purpose::Bed, Pose::Abed), survey.furniture(Purpose::Seat, Pose::Sitting));
        let (indoors, outdoors) = survey.standing_room();
        let (posts, kind) = (posts_of(building, content), &content.buildings[building.kind]);
        let is_outdoor_work = kind.land.is_some() || !building.is_finished();
        let [mut room, more] =
            if is_outdoor_work { [&outdoors, &indoors] } else { [&indoors, &outdoors] }.map(Vec::clone);
        room.extend(more);
        let (own, household) = staff.split_at(posts.min(staff.len()));
        let hands = if building.is_finished() { (posts - own.len()).min(room.len()) } else { room.len() };
        let posts = [own, &room[..hands]].concat();
        let is_spare = |place: &Place| posts.iter().all(|post| post.node != place.node);
        let [floor, yard] =
            [indoors, outdoors].map(|room| room.into_iter().filter(is_spare).collect::<Vec<_>>());
        let (public, private): (Vec<_>, Vec<_>) =
            seats.iter().partition(|seat| ways.spot(seat.node).floor == Floor::GROUND);
        let is_market = content.people.markets.contains(&building.kind);
        let [near, far] = if is_market { [&yard, &floor] } else { [&floor, &yard] };
        Some(Self {
            hearths: [household, &visitors, &public, &private, &floor, &yard].concat(),
            guests: [&visitors[..], if is_market { &[] } else { &public }, near, far].concat(),
            sleepers_a_bed: content.interiors.sleepers_a_bed.get() as usize,
            entrance,
            beds,
            posts,
            floor,
            ways,
        })
    }

    /// Where there are too few places, people share them.
    pub(super) fn place(&self, berth: Berth) -> Place {
        let nth = |places: &[Place], number: usize| places.get(number % places.len().max(1)).copied();
        let place = match berth {
            Berth::Bed(number, residents) => {
                // No more share a bed than must, and those who do are the first: the couples.
                let (beds, most) = (self.beds.len(), self.sleepers_a_bed);
                let shared = residents.saturating_sub(beds).div_ceil((most - 1).max(1)).min(beds);
                let bed = if number < shared * most { number / most } else { number - shared * (most - 1) };
                let on_the_floor =
                    || nth(&self.floor, bed - beds).map(|it| Place { pose: Pose::Lying, ..it });
                self.beds.get(bed).copied().or_else(on_the_floor)
            }
            Berth::Hearth { rank, is_child } => nth(&self.hearths, rank).map(|place| {
                if is_child && place.is_station { Place { held: None, ..place } } else { place }
            }),
            Berth::Post(number) => nth(&self.posts, number),
            Berth::Guest(number) => nth(&self.guests, number),
        };
        place.unwrap_or(Place::standing(self.entrance, Dir::South))
    }
}

impl Place {
    fn standing(node: Node, facing: Dir) -> Self {
        Self { node, facing, pose: Pose::Standing, held: None, is_station: false }
    }
}

fn ways(
    building: &Building,
    interior: &Interior,
    entrance: Spot,
    tiles: &Grid<Tile, Option<TownTile>>,
    content: &Content,
) -> Ways {
    let lot = building.footprint.area();
    let area = lot.grown(VERGE);
    let people = interior.nodes().filter(|(_, node)| content.details[node.kind].nature == Nature::Person);
    let stations: BTreeSet<_> = people.map(|(_, node)| node.at).collect();
    let floors: BTreeSet<_> = interior.floors().chain([Floor::GROUND]).collect();
    let footing = |at: Spot| {
        let outside = (*tiles.get(at.tile)?).filter(|it| lot.contains(at.tile) || it.building.is_none())?;
        let is_ground = at.floor == Floor::GROUND;
        let square = interior.square(at).or_else(|| is_ground.then(Default::default))?;
        let object = square.object.or(outside.object.filter(|_| is_ground));
        let tile = TownTile { ground: square.ground.or(outside.ground), object, ..outside };
        let thing = square.thing.map(|thing| &content.details[interior.node(thing).kind]);
        let is_open = !is_blocked(&tile, content) && !thing.is_some_and(|thing| thing.blocks_movement);
        let passage = tile.object.into_iter().chain(tile.ground).find_map(|kind| content.tiles[kind].passage);
        let is_cluttered = stations.contains(&at)
            || thing.is_some_and(|thing| thing.serves(Purpose::Bed) || thing.serves(Purpose::Seat));
        (is_open || at == entrance).then_some(Footing { at, passage, is_cluttered })
    };
    let spots = floors.into_iter().flat_map(|floor| area.iter().map(move |tile| tile.on(floor)));
    Ways::new(area, spots.filter_map(footing))
}

struct Survey<'a> {
    ways: &'a Ways,
    building: &'a Building,
    interior: &'a Interior,
    content: &'a Content,
    entrance: Node,
    taken: BTreeSet<Node>,
}

impl Survey<'_> {
    fn thing_at(&self, at: Spot) -> Option<&Detail> {
        Some(&self.content.details[self.interior.node(self.interior.square(at)?.thing?).kind])
    }

    /// Towards what there is to work at, or else to sit at.
    fn facing(&self, at: Spot) -> Option<Dir> {
        let towards = |purpose| {
            let serves = |&dir: &Dir| self.thing_at(at.step(dir)).is_some_and(|it| it.serves(purpose));
            Dir::CARDINAL.into_iter().find(serves)
        };
        let wall = |&dir: &Dir| self.building.footprint.get(at.tile.step(dir)) == Some(Part::Wall);
        let purposes = [Purpose::Work, Purpose::Counter, Purpose::Altar, Purpose::Surface];
        match self.building.is_finished() {
            true => purposes.into_iter().find_map(towards),
            false => Dir::CARDINAL.into_iter().find(wall),
        }
    }

    fn claim(&mut self, at: Spot) -> Option<Place> {
        let node = self.ways.node(at).filter(|&node| self.ways.steps(node, self.entrance).is_some())?;
        self.taken.insert(node).then(|| Place::standing(node, self.facing(at).unwrap_or(Dir::South)))
    }

    /// One for each station, so that they keep their numbers.
    fn stations(&mut self, purpose: Purpose) -> Vec<Place> {
        let (interior, content) = (self.interior, self.content);
        let place = |(id, node): (NodeId, &burgage_detail::Node)| {
            let is_seated = self.thing_at(node.at).is_some_and(|thing| thing.serves(Purpose::Seat));
            let in_hand = interior.children(id).find(|(_, child)| child.hold == Some(Hold::Hand));
            Place {
                pose: if is_seated { Pose::Sitting } else { Pose::Standing },
                held: in_hand.map(|(id, child)| (id, child.kind)),
                is_station: true,
                ..self.claim(node.at).unwrap_or(Place::standing(self.entrance, Dir::South))
            }
        };
        stations(interior, purpose, content).map(place).collect()
    }

    fn furniture(&mut self, purpose: Purpose, pose: Pose) -> Vec<Place> {
        let (interior, content) = (self.interior, self.content);
        let pieces = interior.having(content, purpose);
        let pieces = pieces.filter(|(_, node)| content.details[node.kind].nature == Nature::Furniture);
        pieces.filter_map(|(_, node)| Some(Place { pose, ..self.claim(node.at)? })).collect()
    }

    /// The free squares that no lock shuts off, indoors and out: first those on the ground floor that have
    /// something to face, and last those where one would be in the way.
    fn standing_room(&self) -> (Vec<Place>, Vec<Place>) {
        let (ways, footprint) = (self.ways, &self.building.footprint);
        let is_inside = |node| footprint.get(ways.spot(node).tile).is_some_and(Part::is_roofed);
        // The house door is no bar, even if it is locked.
        let is_unlocked = |&node: &Node| {
            let at = ways.spot(node);
            self.interior.lock(at).is_none() || footprint.get(at.tile) == Some(Part::Door)
        };
        let reached =
            bfs_reach(self.entrance, |&node| ways.neighbours(node).iter().copied().filter(is_unlocked));
        let is_passage = |&node: &Node| node == self.entrance || ways.footing(node).passage.is_some();
        let is_on_lot = |&node: &Node| footprint.get(ways.spot(node).tile).is_some();
        let mut free: Vec<_> = reached
            .filter(|node| !self.taken.contains(node) && !is_passage(node) && is_on_lot(node))
            .collect();
        free.sort_by_cached_key(|&node| {
            let at = ways.spot(node);
            let is_in_the_way =
                ways.neighbours(node).iter().any(is_passage) || footprint.get(at.tile) == Some(Part::Path);
            let lottery = self.building.seed.at(at.tile).bits();
            (is_in_the_way, at.floor != Floor::GROUND, self.facing(at).is_none(), lottery)
        });
        let place = |node| Place::standing(node, self.facing(ways.spot(node)).unwrap_or(Dir::South));
        free.into_iter().map(place).partition(|place| is_inside(place.node))
    }
}
