//! Lays out a compound: a winged house among courts and gardens, a wall round them, and the ways through both.

use burgage_content::schema::{Bay, Bays, Enclosure, Shape, Yard};

use super::{Design, Plot};
use crate::{Part, Way, WayIn, lot::Frame, prelude::*};

/// From the edge of the lot to the house: the wall, and a walk two tiles wide.
const MARGIN: i32 = 3;
/// The least and the most from one wall of a bay to the next.
const BAY: (i32, i32) = (5, 7);
/// The ways besides the gate and the front door. Each is put as far from those before it as it can be.
const OTHER_WAYS: [Way; 6] = [Way::Door, Way::Hatch, Way::Window, Way::Window, Way::Postern, Way::Climb];
/// The most that is added at random to that distance, in tiles.
const WHIM: f32 = 5.0;
/// The chance that the wall leaves out a corner in which there is no house.
const CUT_CORNERS: f64 = 0.6;

struct Compound {
    plot: Plot,
    ways: Vec<WayIn>,
}

pub(super) fn design(
    content: &Content,
    frame: Frame,
    enclosure: &Enclosure,
    yard: &Yard,
    rng: &mut Stream,
) -> Design {
    let area = Area::new(Tile::default(), frame.frontage, frame.depth);
    let Bays(mut plan) = *enclosure.plans.choose(rng).expect("a compound has a plan");
    if rng.random() {
        plan.iter_mut().for_each(|row| row.reverse());
    }
    let (across, back) = (divide(area.width, rng), divide(area.height, rng));
    let bay = |row: usize, column: usize| {
        Area::spanning(Tile::new(across[column], back[row]), Tile::new(across[column + 1], back[row + 1]))
    };
    let bays = |kind: Bay| (0..9).filter(move |n| plan[n / 3][n % 3] == kind).map(move |n| bay(n / 3, n % 3));

    let corners = [(0, 0), (0, 2), (2, 0), (2, 2)].into_iter();
    let spare =
        corners.filter(|&(row, column)| plan[row][column] != Bay::House && rng.random_bool(CUT_CORNERS));
    let cut = |(row, column): (usize, usize)| {
        let ends = |lines: [i32; 4], side: i32, bay| {
            if bay == 0 { (0, lines[1] - MARGIN - 1) } else { (lines[2] + MARGIN + 1, side - 1) }
        };
        let ((west, east), (north, south)) = (ends(across, area.width, column), ends(back, area.height, row));
        Area::spanning(Tile::new(west, north), Tile::new(east, south))
    };
    let cuts: Vec<_> = spare.map(cut).collect();
    let mut compound = Compound::new(area, &bays(Bay::House).collect::<Vec<_>>(), &cuts);
    let door = compound.open_front(bay(0, 1).centre().x);
    if [plan[0][1], plan[1][0], plan[1][2], plan[2][1]] == [Bay::House; 4] && plan[1][1] != Bay::House {
        compound.enclose_court(bay(1, 1));
    }
    OTHER_WAYS.into_iter().for_each(|kind| compound.open(kind, rng));
    let courts: Vec<_> = bays(Bay::Court).collect();
    compound.plant(content, yard, &courts, rng);

    let on_lot = |tile: Tile| frame.tile(tile.x, tile.y);
    let turned = |way: &WayIn| WayIn {
        kind: way.kind,
        tile: on_lot(way.tile),
        inward: way.inward.turned(frame.facing as i32),
    };
    Design {
        ways_in: compound.ways.iter().map(turned).collect(),
        courts: courts.iter().map(|court| Area::spanning(on_lot(court.min), on_lot(court.max()))).collect(),
        ..compound.plot.set_down(frame, Shape::Parts, door)
    }
}

/// The lines of the four walls that bound three bays. The outer bays are equally wide, and the middle one no narrower.
fn divide(side: i32, rng: &mut Stream) -> [i32; 4] {
    let room = side - 1 - 2 * MARGIN;
    let wing = rng.random_range(BAY.0..=(room / 3).clamp(BAY.0, BAY.1));
    let middle = (room - 2 * wing).min(BAY.1 + 1);
    let first = MARGIN + (room - 2 * wing - middle + 1) / 2;
    [first, first + wing, first + wing + middle, first + 2 * wing + middle]
}

impl Compound {
    /// The wall leaves `cuts` outside.
    fn new(area: Area<Tile>, house: &[Area<Tile>], cuts: &[Area<Tile>]) -> Self {
        let is_enclosed = |tile: Tile| area.contains(tile) && !cuts.iter().any(|cut| cut.contains(tile));
        let is_covered = |tile: Tile| house.iter().any(|bay| bay.contains(tile));
        let parts = Grid::from_fn(area, |tile| match is_covered(tile) {
            true if tile.neighbours8().into_iter().all(is_covered) => Part::Room,
            true => Part::Wall,
            false if !is_enclosed(tile) => Part::Common,
            false if tile.neighbours8().into_iter().all(is_enclosed) => Part::Yard,
            false => Part::Fence,
        });
        Self { plot: Plot { parts, is_fenced: true }, ways: Vec::new() }
    }

    /// Lays a drive from a gate in the front wall straight to the house, and returns the door at its end.
    fn open_front(&mut self, x: i32) -> Tile {
        let mut line = (0..self.plot.parts.area().height).map(|y| Tile::new(x, y));
        let door = line.find(|&tile| self.plot.is(tile, Part::Wall)).expect("the house crosses the middle");
        self.plot.parts.fill(Area::new(Tile::new(x - 1, 0), 3, door.y), Part::Path);
        self.plot.parts[door] = Part::Door;
        for (kind, tile) in [(Way::Gate, Tile::new(x, 0)), (Way::Door, door)] {
            self.ways.push(WayIn { kind, tile, inward: Dir::South });
        }
        door
    }

    /// Makes a courtyard of a bay that the house surrounds, with a door in the middle of each side.
    fn enclose_court(&mut self, bay: Area<Tile>) {
        self.plot.parts.fill(bay.grown(-1), Part::Courtyard);
        for (dx, dy) in Dir::CARDINAL.map(Dir::offset) {
            self.plot.parts[bay.clamp(bay.centre().offset(dx * bay.width, dy * bay.height))] = Part::Door;
        }
    }

    fn open(&mut self, kind: Way, rng: &mut Stream) {
        let places = self.plot.parts.area().iter();
        let places = places.flat_map(|tile| Dir::CARDINAL.map(|inward| WayIn { kind, tile, inward }));
        let solitude = |way: WayIn| {
            let alike = self.ways.iter().filter(|other| other.kind.enters_house() == kind.enters_house());
            alike.map(|other| other.tile.distance(way.tile)).fold(f32::MAX, f32::min)
        };
        let scored = places
            .filter(|&way| self.suits(way))
            .map(|way| (way, solitude(way) + WHIM * rng.random::<f32>()));
        let Some((way, _)) = scored.max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        match kind {
            Way::Door => self.plot.parts[way.tile] = Part::Door,
            Way::Postern | Way::Hatch => self.plot.parts[way.tile] = Part::Path,
            Way::Gate | Way::Climb | Way::Window => {}
        }
        self.ways.push(way);
    }

    /// Whether a way is in the middle of a straight run of wall, with the right ground on each side.
    fn suits(&self, way: WayIn) -> bool {
        let run = |middle: Tile, half: i32, part: Part| {
            (-half..=half).all(|n| self.plot.is(middle.ahead(way.inward.turned(2), n), part))
        };
        let pierces = |wall: Tile| {
            run(wall, 1, Part::Wall)
                && run(wall.step(way.inward), 1, Part::Room)
                && run(wall.step(way.inward.opposite()), 1, Part::Yard)
        };
        match way.kind {
            Way::Gate | Way::Postern | Way::Climb => {
                run(way.tile, 3, Part::Fence) && self.plot.is(way.inside(), Part::Yard)
            }
            Way::Door | Way::Window => pierces(way.tile),
            Way::Hatch => pierces(way.inside()),
        }
    }

    /// Places the yard's trees or stores, except in the courts and in front of each way in.
    fn plant(&mut self, content: &Content, yard: &Yard, courts: &[Area<Tile>], rng: &mut Stream) {
        let Some((feature, pattern)) = yard.feature else { return };
        self.plot.furnish(pattern, content.tiles[feature].blocks_movement, rng);
        let approaches = self.ways.iter().map(|way| Area::around(way.tile, 1));
        for tile in approaches.chain(courts.iter().copied()).flat_map(Area::iter) {
            if self.plot.is(tile, Part::Feature) {
                self.plot.parts[tile] = Part::Yard;
            }
        }
    }
}
