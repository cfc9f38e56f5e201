//! Lays out a region: which of its children get which of its space.

use burgage_content::schema::ChildRule;
use pathfinding::prelude::dijkstra;

use super::{
    Maker,
    rules::{Scope, Wanted},
    site::{Cover, Need, Structure, beside, bounds, by_floor},
};
use crate::{Node, NodeId, prelude::*};

/// The least that rooms leave of their parent's floor, where no room is to take the rest.
const LEAST_LEFT: (i32, i32) = (2, 1);
/// A corridor absorbs any space beside it that is smaller than this.
const NOOK: usize = 6;
/// The cost of a bend in a corridor, in tiles of length.
const BEND: u32 = 6;

pub(super) struct Region<'a> {
    pub node: NodeId,
    pub rules: Vec<&'a [ChildRule]>,
    pub scope: Scope,
    pub lock: Option<u8>,
    /// The wall tiles that were left fit for its doors.
    pub doorways: Vec<Spot>,
    pub children: Vec<Region<'a>>,
}

impl<'a> Region<'a> {
    pub(super) fn new(node: NodeId, rules: Vec<&'a [ChildRule]>, scope: Scope) -> Self {
        Self { node, rules, scope, lock: None, doorways: Vec::new(), children: Vec::new() }
    }
}

impl Wanted<'_> {
    /// The part of the lot that it takes whole, if any.
    pub(super) fn fixed_cover(&self) -> Option<Cover> {
        self.placings().find_map(|placing| match placing {
            Placing::Yard => Some(Cover::Yard),
            Placing::Courtyard => Some(Cover::Courtyard),
            _ => None,
        })
    }
}

impl<'a> Maker<'a> {
    pub(super) fn lay_out(&mut self, region: &mut Region<'a>) {
        let space = self.indoors_of(region.node);
        let (Some(first), Some(last)) = (space.first(), space.last()) else { return };
        let levels = (first.floor, last.floor);
        let tiles = by_floor(&space).next().map_or(0, <[_]>::len);
        let mut wanted = self.roll(&region.rules, Scope { tiles, ..region.scope });
        wanted.retain(|wanted| wanted.template.nature.is_region() && wanted.slot().is_none());
        if wanted.is_empty() {
            return;
        }
        let (fillers, mut others): (Vec<&Wanted>, Vec<_>) =
            wanted.iter().partition(|wanted| wanted.takes_the_rest());
        // Rooms whose number depends on the parent's size go last, or they would leave no space for the others.
        others.sort_by_key(|wanted| wanted.rule.per.is_some());
        let least_left = |floor| {
            let filler = fillers.iter().find(|filler| filler.allows(floor, levels));
            filler.map_or(LEAST_LEFT, |filler| filler.template.size.sides())
        };
        let mut corridors = Vec::new();
        for wanted in others {
            let child = match (wanted.fixed_cover(), wanted.size()) {
                _ if self.is_full() => None,
                (Some(cover), _) => self.claim_outdoors(region.node, wanted, cover),
                _ if wanted.adds_a_floor() => self.add_floor(region.node, wanted, levels),
                (_, Extent::Stringy) => {
                    let way = self.thread(region.node, wanted, levels, &corridors);
                    corridors.extend(way.map(|way| (wanted, way)));
                    None
                }
                _ => self.carve(region.node, wanted, levels, &least_left),
            };
            region.children.extend(child);
        }
        // Corridors were only marked so far, so that the rooms along them could be given doors.
        for (wanted, way) in corridors {
            region.children.extend(self.claim_corridor(region.node, wanted, way));
        }
        for wanted in &fillers {
            region.children.extend(self.claim_rest(region.node, wanted, levels));
        }
        self.connect(region);
        let rank = |child: &Region| wanted.iter().position(|wanted| wanted.scope.seed == child.scope.seed);
        region.children.sort_by_key(rank);
        region.children.iter_mut().for_each(|child| self.lay_out(child));
    }

    /// The space that a region's rooms may take: what is under its roof, or all of it if nothing is.
    pub(super) fn indoors_of(&self, region: NodeId) -> Vec<Spot> {
        let mut space = self.site.space_of(region);
        let is_indoors = |spot: &Spot| self.site.get(*spot).is_indoors();
        if region == NodeId::default() || space.iter().any(is_indoors) {
            space.retain(is_indoors);
        }
        space
    }

    pub(super) fn claim(
        &mut self,
        parent: NodeId,
        wanted: &Wanted<'a>,
        spots: &[Spot],
    ) -> Option<Region<'a>> {
        let middle = bounds(spots).centre();
        let at = spots.iter().min_by_key(|spot| (spot.floor, spot.tile.steps_to(middle)));
        let node = self.add(Node::new(wanted.kind, Some(parent), *at.filter(|_| !self.is_full())?));
        for &spot in spots {
            let patch = self.site.at(spot);
            patch.region = node;
            patch.ground = wanted.template.ground.or(patch.ground);
        }
        let lock = wanted.rule.lock.filter(|_| !self.setting.is_abandoned).map(|lock| lock.get() as u8);
        Some(Region { lock, ..Region::new(node, wanted.rules(), wanted.scope) })
    }

    /// Moves a region's spot to open floor of its own, since a wall or furniture may have taken its middle.
    pub(super) fn settle(&mut self, region: NodeId) {
        let at = self.interior.node(region).at;
        let open = self.site.spots(|patch| patch.is_open() && patch.region == region);
        self.interior.nodes[region.0 as usize].at =
            open.into_iter().min_by_key(|spot| spot.steps_to(at)).unwrap_or(at);
    }

    fn claim_outdoors(&mut self, parent: NodeId, wanted: &Wanted<'a>, cover: Cover) -> Option<Region<'a>> {
        let spots = self.site.spots(|patch| patch.cover == cover && patch.region == parent);
        self.claim(parent, wanted, &spots)
    }

    fn claim_rest(
        &mut self,
        parent: NodeId,
        wanted: &Wanted<'a>,
        levels: (Floor, Floor),
    ) -> Option<Region<'a>> {
        let space = self.indoors_of(parent);
        let floor = by_floor(&space).find(|floor| wanted.allows(floor[0].floor, levels))?;
        let largest = self.site.pieces(floor).into_iter().next()?;
        self.claim(parent, wanted, &largest)
    }

    /// Marks a corridor on the lowest floor that has none, from the way in to the far end.
    fn thread(
        &mut self,
        parent: NodeId,
        wanted: &Wanted,
        levels: (Floor, Floor),
        others: &[(&Wanted, Vec<Spot>)],
    ) -> Option<Vec<Spot>> {
        let space = self.indoors_of(parent);
        let is_free =
            |floor| wanted.allows(floor, levels) && others.iter().all(|other| other.1[0].floor != floor);
        let floor = by_floor(&space).find(|floor| is_free(floor[0].floor))?;
        let piece = self.site.pieces(floor).into_iter().next()?;
        let (area, site) = (bounds(&piece), &self.site);
        let start = *piece.iter().min_by_key(|&&spot| std::cmp::Reverse(site.get(spot).need))?;
        // The corridor runs lengthwise down the middle, so that rooms fit on both sides.
        let along_and_off = |spot: &Spot| match area.width > area.height {
            true => ((spot.tile.x - start.tile.x).abs(), (spot.tile.y - area.centre().y).abs()),
            false => ((spot.tile.y - start.tile.y).abs(), (spot.tile.x - area.centre().x).abs()),
        };
        let end = *piece.iter().max_by_key(|spot| along_and_off(spot).0 - 2 * along_and_off(spot).1)?;
        let steps = |&(here, heading): &(Spot, Option<Dir>)| {
            let steps = Dir::CARDINAL.into_iter().map(move |dir| (here.step(dir), Some(dir)));
            let inside = steps.filter(|step| {
                site.get(step.0).structure == Structure::Open && site.get(step.0).region == parent
            });
            inside.map(move |step| {
                (step, 1 + along_and_off(&step.0).1 as u32 + if step.1 == heading { 0 } else { BEND })
            })
        };
        let (way, _) = dijkstra(&(start, None), steps, |step| step.0 == end)?;
        way.iter().for_each(|step| self.site.at(step.0).require(Need::Common));
        Some(way.into_iter().map(|step| step.0).collect())
    }

    fn claim_corridor(
        &mut self,
        parent: NodeId,
        wanted: &Wanted<'a>,
        mut way: Vec<Spot>,
    ) -> Option<Region<'a>> {
        let mut rest = self.indoors_of(parent);
        rest.retain(|spot| spot.floor == way[0].floor && !way.contains(spot));
        let touches =
            |piece: &Vec<Spot>| piece.iter().flat_map(|&spot| beside(spot)).any(|next| way.contains(&next));
        let nooks = self.site.pieces(&rest).into_iter().filter(|piece| piece.len() < NOOK && touches(piece));
        way.extend(nooks.flatten().collect::<Vec<_>>());
        self.claim(parent, wanted, &way)
    }
}
