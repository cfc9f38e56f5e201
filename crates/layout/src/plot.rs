//! Lays out one lot: the building, its doors, its fence and its yard.
//!
//! The work is done in the lot's own frame, where x runs along the street and y back from it.

mod compound;
#[cfg(test)]
mod tests;

use burgage_content::schema::{DistrictKind, Form, Pattern, Shape, Stands, Yard, YardUse};

use crate::{Footprint, Lot, Part, Polygon, WayIn, lot::Frame, prelude::*, shapes};

/// A strip of yard narrower than this is not worth leaving beside a building.
const NARROWEST_YARD: i32 = 3;
/// What a building in the middle of an enclosure leaves, on two sides together, for the fence and a way round.
const BAILEY: i32 = 4;
/// How far a wing reaches into the garden, so that it adds to the floor instead of taking from it.
const WING: i32 = 2;
/// The least distance from a wall to a feature that stands apart.
const APART: i32 = 2;

pub(crate) struct Design {
    pub shape: Shape,
    pub bounds: Area<Tile>,
    pub footprint: Footprint,
    pub outline: Polygon,
    pub doors: Vec<Tile>,
    pub ways_in: Vec<WayIn>,
    pub courts: Vec<Area<Tile>>,
}

pub(crate) fn yard<'a>(form: &'a Form, district: &'a DistrictKind, seed: Seed) -> &'a Yard {
    let (seed, others) = (seed.branch("yard"), form.enclosure.as_ref().map_or(&[][..], |it| &it.grounds));
    let own = others.get(seed.below(others.len() + 1)).or(form.yard.as_ref());
    own.unwrap_or_else(|| &district.yards[seed.below(district.yards.len())])
}

/// `side_street` is the side of the lot, west or east in its own frame, that another street passes.
pub(crate) fn design(
    content: &Content,
    lot: &Lot,
    side_street: Option<Dir>,
    form: &Form,
    district: &DistrictKind,
    style: &TownStyle,
    seed: Seed,
) -> Design {
    let (frame, rng) = (lot.frame(), &mut seed.stream());
    let area = Area::new(Tile::default(), frame.frontage, frame.depth);
    let yard = yard(form, district, seed);
    if let Some(enclosure) = &form.enclosure {
        return compound::design(content, frame, enclosure, yard, rng);
    }
    let is_fenced = !lot.stands_alone || yard.fenced;
    let site = place(area, form, district, lot.stands_alone, rng);
    let is_on_corner = side_street.is_some() && site.min == area.min && site.width == area.width;
    let room = |shape| if shape == Shape::Wings { winged(site, area) } else { site }.grown(-1);
    let wanted = choose_shape(form, style, rng, |shape| {
        shapes::fits(shape, room(shape)) && (shape != Shape::Corner || is_on_corner)
    });
    // The last shape tried is a rectangle, which always has a door.
    let (shape, mut plot, door) = [wanted, wanted, Shape::Rectangle]
        .into_iter()
        .find_map(|shape| {
            let inside = shapes::inside(shape, room(shape), side_street, rng);
            let is_roomy =
                shape == Shape::Rectangle || inside.positions_of(true).count() >= form.floor.into();
            let mut plot = Plot::new(area, &inside, is_fenced);
            plot.open_front_door(rng).filter(|_| is_roomy).map(|door| (shape, plot, door))
        })
        .expect("a rectangle has a door on its front");
    if rng.random::<f32>() < style.courtyards.get() && shape != Shape::Cross
        || matches!(shape, Shape::Court | Shape::Ring)
    {
        plot.open_courtyard(shape);
    }
    if shape == Shape::Corner {
        plot.give_to_the_street(Area::new(area.min, area.width, 2));
    }
    if is_fenced && yard.usage != YardUse::Square {
        plot.close_front(door);
    }
    plot.reach_every_corner(door);
    if let Some((feature, pattern)) = yard.feature {
        plot.furnish(pattern, content.tiles[feature].blocks_movement, rng);
    }
    plot.set_down(frame, shape, door)
}

/// The rectangle that the walls must keep within.
fn place(
    lot: Area<Tile>,
    form: &Form,
    district: &DistrictKind,
    stands_alone: bool,
    rng: &mut Stream,
) -> Area<Tile> {
    let fit = |wanted: i32, room: i32| {
        if room - wanted < NARROWEST_YARD && !stands_alone { room } else { wanted.min(room) }
    };
    let (least, most) = form.frontage.numbers().into_inner();
    // A house in a row takes its lot's whole frontage, and a large building its whole lot.
    let fills_lot = !stands_alone || form.stands == Stands::Middle;
    let (beside, behind) = match (stands_alone, &form.yard) {
        (false, _) => (district.gardens.0.get(), district.gardens.1.get()),
        (true, Some(Yard { fenced: true, .. })) if form.stands == Stands::Middle => (BAILEY, BAILEY),
        (true, _) => (0, 0),
    };
    let width = if fills_lot { most } else { rng.random_range(least..=most) };
    let width = fit(leaving(beside, width, least, lot.width), lot.width);
    let mut draw = || rng.random_range(form.depth.numbers());
    let depth = match form.stands {
        Stands::Middle => form.depth.most.get(),
        // A house that fills its frontage tends to be deeper.
        _ if fills_lot => draw().max(draw()),
        _ => draw(),
    };
    let depth = fit(leaving(behind, depth, form.depth.least.get(), lot.height), lot.height);
    let (spare_x, spare_y) = (lot.width - width, lot.height - depth);
    let side = if rng.random() { 0 } else { spare_x };
    let min = match form.stands {
        Stands::Front => Tile::new(side, 0),
        Stands::Middle => Tile::new(spare_x / 2, spare_y / 2),
        Stands::Back => Tile::new(if stands_alone { spare_x / 2 } else { side }, spare_y),
    };
    Area::new(min, width, depth)
}

/// Shortens one side of a building to leave a garden, if the building can spare that much.
fn leaving(garden: i32, wanted: i32, least: i32, room: i32) -> i32 {
    if room - garden >= least { wanted.min(room - garden) } else { wanted }
}

/// A building's site with its wing, which leaves either a yard worth having or none.
fn winged(site: Area<Tile>, lot: Area<Tile>) -> Area<Tile> {
    let behind = lot.max().y - site.max().y;
    let added = if behind >= WING + NARROWEST_YARD {
        WING
    } else if behind <= NARROWEST_YARD {
        behind
    } else {
        1
    };
    Area::new(site.min, site.width, site.height + added)
}

fn choose_shape(form: &Form, style: &TownStyle, rng: &mut Stream, fits: impl Fn(Shape) -> bool) -> Shape {
    let weight = |&(shape, weight): &(Shape, u8)| {
        let taste = style.shapes.iter().find(|taste| taste.0 == shape).map_or(1, |taste| taste.1);
        u32::from(weight) * u32::from(taste) * u32::from(fits(shape))
    };
    form.shapes.choose_weighted(rng, weight).map_or(Shape::Rectangle, |choice| choice.0)
}

struct Plot {
    parts: Grid<Tile, Part>,
    is_fenced: bool,
}

impl Plot {
    fn new(area: Area<Tile>, inside: &Grid<Tile, bool>, is_fenced: bool) -> Self {
        let within_fence = Area::new(Tile::new(1, 0), area.width - 2, area.height - 1);
        let mut parts = Grid::from_fn(area, |tile| {
            if is_fenced && !within_fence.contains(tile) { Part::Fence } else { Part::Yard }
        });
        let rooms = || inside.positions_of(true);
        rooms().flat_map(Tile::neighbours8).for_each(|tile| parts[tile] = Part::Wall);
        rooms().for_each(|tile| parts[tile] = Part::Room);
        Self { parts, is_fenced }
    }

    /// Rotates the layout to face its street, and moves it on to its lot.
    fn set_down(&self, frame: Frame, shape: Shape, door: Tile) -> Design {
        let mut parts = Grid::filled(frame.whole(), Part::Yard);
        self.parts.iter().for_each(|(tile, &part)| parts[frame.tile(tile.x, tile.y)] = part);
        let inside = || parts.iter().filter(|(_, part)| part.is_inside()).map(|(tile, _)| tile);
        let (first, rooms) =
            inside().next().zip(Area::bounding(inside())).expect("a door has floor behind it");
        let outline = Polygon::trace(first, |tile| parts.get(tile).is_some_and(|part| part.is_inside()));
        let (doors, ways_in, courts) = (vec![frame.tile(door.x, door.y)], Vec::new(), Vec::new());
        Design { shape, bounds: rooms.grown(1), footprint: Footprint(parts), outline, doors, ways_in, courts }
    }

    fn is(&self, tile: Tile, part: Part) -> bool {
        self.parts.get(tile) == Some(&part)
    }

    /// Whether a tile is in a straight piece of wall, with a room behind it as seen from `outside`.
    fn suits_a_door(&self, tile: Tile, outside: Dir) -> bool {
        (-1..=1).all(|side| self.is(tile.ahead(outside.turned(2), side), Part::Wall))
            && self.parts.get(tile.step(outside.opposite())).is_some_and(|part| part.is_inside())
    }

    /// Tries the first wall tile of each column from the street. A shape with no straight wall there gets no door.
    fn open_front_door(&mut self, rng: &mut Stream) -> Option<Tile> {
        let area = self.parts.area();
        let first_wall =
            |x| (0..area.height).map(|y| Tile::new(x, y)).find(|&tile| !self.is(tile, Part::Yard));
        let middle = area.width / 2 + rng.random_range(-1..=1);
        let door = (1..area.width - 1)
            .filter_map(first_wall)
            .filter(|&tile| self.suits_a_door(tile, Dir::North))
            .min_by_key(|tile| 2 * tile.y + (tile.x - middle).abs())?;
        self.parts[door] = Part::Door;
        (0..door.y).for_each(|y| self.parts[Tile::new(door.x, y)] = Part::Path);
        Some(door)
    }

    fn give_to_the_street(&mut self, area: Area<Tile>) {
        for tile in area.iter() {
            if self.is(tile, Part::Yard) || self.is(tile, Part::Fence) {
                self.parts[tile] = Part::Common;
            }
        }
    }

    /// Fences the front too, but for a gateway before the door.
    fn close_front(&mut self, door: Tile) {
        let gateway = i32::from(door.y > 0);
        for tile in Area::new(Tile::default(), self.parts.area().width, 1).iter() {
            if self.is(tile, Part::Yard) && (tile.x - door.x).abs() > gateway {
                self.parts[tile] = Part::Fence;
            }
        }
    }

    /// Turns the floor that is far from any wall into a courtyard.
    fn open_courtyard(&mut self, shape: Shape) {
        let range = match shape {
            Shape::Court => 6,
            _ if self.parts.area().width > 16 => 4,
            _ => 2,
        };
        let is_deep = |&tile: &Tile| Area::around(tile, range).iter().all(|near| self.is(near, Part::Room));
        let court: Vec<_> = self.parts.area().iter().filter(is_deep).collect();
        if court.len() >= 4 {
            court.into_iter().for_each(|tile| self.parts[tile] = Part::Courtyard);
        }
    }

    /// Gives each closed yard a back door or, if none fits, fills it with hedge.
    fn reach_every_corner(&mut self, door: Tile) {
        let area = self.parts.area();
        loop {
            // The verge before a lot is open, and so is the ground all round one that needs no fence.
            let is_open = |tile: Tile| match self.parts.get(tile) {
                Some(part) => !matches!(part, Part::Wall | Part::Fence),
                None => (tile.y < 0 && (1..area.width - 1).contains(&tile.x)) || !self.is_fenced,
            };
            let reached = flood(door, area.grown(1), is_open);
            let closed: Vec<_> =
                area.iter().filter(|&tile| self.is(tile, Part::Yard) && !reached[tile]).collect();
            let is_roomy = |tile: Tile| tile.neighbours4().iter().any(|&next| self.is(next, Part::Yard));
            let back_door = (closed.iter().filter(|&&tile| is_roomy(tile)))
                .flat_map(|&tile| Dir::CARDINAL.map(|dir| (tile.step(dir), dir.opposite())))
                .find(|&(wall, outside)| self.suits_a_door(wall, outside));
            match back_door {
                Some((wall, _)) => self.parts[wall] = Part::Door,
                None => return closed.into_iter().for_each(|tile| self.parts[tile] = Part::Hedge),
            }
        }
    }

    fn furnish(&mut self, pattern: Pattern, blocks: bool, rng: &mut Stream) {
        let area = self.parts.area();
        let furthest = (pattern == Pattern::Apart).then(|| self.furthest_from_the_walls()).flatten();
        for tile in area.iter() {
            let is_wanted = match pattern {
                Pattern::Scattered(chance) => rng.random::<f32>() < chance.get(),
                Pattern::Rows(along, back) => {
                    (tile.x - 1) % along.get() == 0 && (tile.y - 1) % back.get() == 0
                }
                Pattern::Single => tile.x >= area.width / 2 - 1,
                Pattern::Apart => furthest == Some(tile),
            };
            if is_wanted
                && self.is(tile, Part::Yard)
                && area.grown(-1).contains(tile)
                && (!blocks || self.can_block(tile))
            {
                self.parts[tile] = Part::Feature;
                if pattern == Pattern::Single {
                    return;
                }
            }
        }
    }

    fn furthest_from_the_walls(&self) -> Option<Tile> {
        let gap = |tile: Tile| self.parts.positions_of(Part::Wall).map(|wall| wall.steps_to(tile)).min();
        let open = self
            .parts
            .area()
            .grown(-1)
            .iter()
            .filter(|&tile| self.is(tile, Part::Yard) && self.can_block(tile));
        // Beyond a few tiles it is far enough, and the nearer to the street the better.
        open.filter(|&tile| gap(tile) >= Some(APART))
            .max_by_key(|&tile| (gap(tile).min(Some(2 * APART)), -tile.y))
    }

    /// Whether blocking a tile cuts no path, which holds if the open tiles round it form one arc.
    fn can_block(&self, tile: Tile) -> bool {
        let around = tile.neighbours8();
        let open = around.map(|next| self.is(next, Part::Yard) || self.is(next, Part::Path));
        let arcs = (0..8).filter(|&n| open[n] && !open[(n + 1) % 8]).count();
        arcs <= 1 && !around.iter().any(|&next| self.is(next, Part::Door) || self.is(next, Part::Feature))
    }
}
