//! Chooses where in a region a thing stands: the best fit for its rule that blocks no path.

use super::{
    Maker,
    carving::is_corner,
    fit::{Fit, off_centre},
    rules::Wanted,
    site::{Cover, Need, Structure, around, beside, whim},
};
use crate::{NodeId, prelude::*};

/// The open tiles of the region that is being furnished.
pub(super) struct Space {
    pub(super) region: NodeId,
    pub(super) spots: Vec<Spot>,
    pub(super) area: Area<Tile>,
}

/// A bed obstructs, even though somebody may lie on it.
fn obstructs(template: &Detail) -> bool {
    template.nature == Nature::Furniture && (template.blocks_movement || template.serves(Purpose::Bed))
}

/// Whether it can lie in a doorway without blocking it, as a rug can.
fn is_slight(template: &Detail) -> bool {
    template.nature != Nature::Person && !obstructs(template) && template.uses.is_empty()
}

impl Maker<'_> {
    /// Lists every position, and takes the best that blocks no path.
    pub(super) fn choose_floor(&mut self, space: &Space, wanted: &Wanted, by: Option<Spot>) -> Vec<Spot> {
        let (width, height) = wanted.size().sides();
        let levels = (space.spots[0].floor, space.spots[space.spots.len() - 1].floor);
        let mut choices = Vec::new();
        for &corner in &space.spots {
            if by.is_some_and(|by| !by.is_beside(corner)) || !wanted.allows(corner.floor, levels) {
                continue;
            }
            // Furniture is drawn from the south, so a row would rather run east to west.
            for (width, height, bias) in
                [(width, height, 0), (height, width, 40)].into_iter().take(1 + usize::from(width != height))
            {
                let block = Area::new(corner.tile, width, height);
                let fit =
                    self.judge(space, wanted, block, corner.floor, by).filter(|&fit| wanted.accepts(fit));
                choices.extend(fit.map(|fit| (Fit { taste: fit.taste + bias, ..fit }, block, corner.floor)));
            }
        }
        choices.sort_unstable_by_key(|&(fit, block, floor)| (fit, floor, block.min, block.width));
        let mut blocks = choices
            .into_iter()
            .map(|(_, block, floor)| block.iter().map(|tile| tile.on(floor)).collect::<Vec<_>>());
        blocks.find(|spots| !obstructs(wanted.template) || self.obstruct(spots)).unwrap_or_default()
    }

    fn judge(
        &self,
        space: &Space,
        wanted: &Wanted,
        block: Area<Tile>,
        floor: Floor,
        by: Option<Spot>,
    ) -> Option<Fit> {
        let (site, template) = (&self.site, wanted.template);
        let spots = || block.iter().map(move |tile| tile.on(floor));
        let is_a = |spot: Spot, kind| site.get(spot).thing.is_some_and(|thing| self.kind_of(thing) == kind);
        let is_vacant = |spot: Spot| {
            let patch = site.get(spot);
            let seats = |thing| {
                by == Some(spot)
                    && template.nature == Nature::Person
                    && self.template_of(thing).serves(Purpose::Seat)
            };
            let is_upon =
                || wanted.placings().any(|it| matches!(it, Placing::Upon(kind) if is_a(spot, kind)));
            patch.structure == Structure::Open
                && !patch.is_obstructed
                && patch.region == space.region
                && !(patch.is_manned || patch.has_stairs())
                && (patch.need == Need::None || is_slight(template))
                && patch
                    .thing
                    .is_none_or(|thing| template.nature != Nature::Furniture && (seats(thing) || is_upon()))
        };
        if !spots().all(is_vacant) {
            return None;
        }
        let corner = block.min.on(floor);
        let mut fit = Fit {
            misses: self.missed_sides(wanted, block, space.area),
            taste: whim(wanted.scope.seed, block.min, 16),
        };
        let (mut nearest, mut seeks) = (by.map(|by| walk(by, corner)), by.is_some());
        for placing in &wanted.rule.place {
            let is_met = match *placing {
                Placing::Wall => spots().all(|spot| site.closed_sides(spot).contains(&true)),
                Placing::Corner => spots().any(|spot| is_corner(site.closed_sides(spot))),
                Placing::Door => {
                    spots().flat_map(around).any(|next| site.get(next).structure == Structure::Door)
                }
                Placing::Rows => {
                    fit.taste += 6 * off_centre(block, space.area);
                    let is_free = |spot| !site.closed_sides(spot).contains(&true);
                    self.is_in_rank(block, space.area) && spots().all(is_free)
                }
                Placing::Middle => {
                    fit.taste += 6 * off_centre(block, space.area);
                    let is_clear = |next| site.get(next).is_open() && site.get(next).thing.is_none();
                    fit.misses += u8::from(spots().any(|spot| site.closed_sides(spot).contains(&true)));
                    spots().flat_map(around).all(is_clear)
                }
                Placing::Beside(kind) | Placing::Upon(kind) => {
                    let is_upon = matches!(placing, Placing::Upon(_));
                    let near = spots().flat_map(|spot| {
                        around(spot).into_iter().chain([spot]).map(move |next| (spot, next))
                    });
                    let near = near.filter(|&(spot, next)| is_upon == (spot == next) && is_a(next, kind));
                    nearest = near.map(|(spot, next)| walk(spot, next)).chain(nearest).min();
                    seeks = true;
                    true
                }
                _ => true,
            };
            fit.misses += u8::from(!is_met);
        }
        if seeks {
            let distance = nearest?;
            fit.misses += u8::from(distance > 1);
            fit.taste += 100 * distance;
        } else if template.nature == Nature::Furniture
            && !is_slight(template)
            && !(wanted.asks(Placing::Middle) || wanted.asks(Placing::Rows))
        {
            // Prefers positions by a wall, which leave the floor free. Furniture shows best against the north wall.
            let closed = site.closed_sides(corner);
            fit.taste -= 20 * i32::from(closed.contains(&true)) + 6 * i32::from(closed[0]);
        }
        Some(fit)
    }

    /// Blocks the tiles, unless that would cut a path or leave some furniture out of reach.
    fn obstruct(&mut self, spots: &[Spot]) -> bool {
        for (done, &spot) in spots.iter().enumerate() {
            if !self.can_obstruct(spot) {
                spots[..done].iter().for_each(|&spot| self.site.at(spot).is_obstructed = false);
                return false;
            }
            self.site.at(spot).is_obstructed = true;
        }
        true
    }

    fn can_obstruct(&self, spot: Spot) -> bool {
        let site = &self.site;
        let is_open = |next: Spot| next != spot && site.get(next).is_open();
        let is_reached = |thing: Spot| beside(thing).into_iter().any(is_open);
        if !is_reached(spot)
            || beside(spot).into_iter().any(|next| site.get(next).is_obstructed && !is_reached(next))
        {
            return false;
        }
        // If the open tiles round it form one arc, blocking it cuts no path.
        let open = around(spot).map(is_open);
        let arcs =
            (0..8).step_by(2).filter(|&side| open[side] && !(open[side + 1] && open[(side + 2) % 8])).count();
        if arcs <= 1 || site.get(spot).cover == Cover::Yard {
            return arcs <= 1;
        }
        let mut sides = beside(spot).into_iter().filter(|&next| is_open(next));
        let reached =
            sides.next().map(|first| flood(first.tile, site.area, |tile| is_open(tile.on(spot.floor))));
        reached.is_some_and(|reached| sides.all(|side| reached[side.tile]))
    }

    /// An outer wall between the region and the street or the yard, and never one that a neighbour shares.
    pub(super) fn choose_opening(&mut self, space: &Space, wanted: &Wanted) -> Vec<Spot> {
        let site = &self.site;
        let sills = space.spots.iter().flat_map(|&sill| Dir::CARDINAL.map(|out| (sill, out)));
        let sills = sills.filter(|&(sill, out)| {
            let (wall, beyond) = (sill.step(out), sill.tile.step(out).step(out));
            let is_plain =
                |spot| site.get(spot).structure == Structure::Shell && site.get(spot).thing.is_none();
            let is_outdoors = match site.area.contains(beyond) {
                true => site.get(beyond.into()).is_open() && site.get(beyond.into()).cover != Cover::Roof,
                false => out == self.setting.facing,
            };
            sill.floor >= Floor::GROUND
                && site.get(sill).is_open()
                && [wall, wall.step(out.turned(2)), wall.step(out.turned(-2))].into_iter().all(is_plain)
                && is_outdoors
        });
        let best = sills.min_by_key(|&(sill, out)| {
            let is_missed = wanted.placings().any(|it| self.side_of(it).is_some_and(|side| side != out));
            (is_missed, whim(wanted.scope.seed, sill.step(out).tile, 64))
        });
        let Some((sill, out)) = best else { return Vec::new() };
        self.site.require_if_open(sill, Need::Clear);
        self.site.require_if_open(sill.step(out).step(out), Need::Clear);
        vec![sill.step(out)]
    }
}

/// Manhattan distance.
fn walk(from: Spot, to: Spot) -> i32 {
    (from.tile.x - to.tile.x).abs() + (from.tile.y - to.tile.y).abs()
}
