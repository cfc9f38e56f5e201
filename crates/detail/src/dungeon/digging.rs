//! The four ways to lay out a level. Each gives chambers that are all joined, with loops among them.

use burgage_content::schema::Digging;
use burgage_grid::Vec2;

use super::level::{Annex, Cut, Level, MIDDLE, is_in_corner};
use crate::prelude::*;

/// How often a digger tries for each chamber that it wants.
const TRIES: u8 = 6;

pub(super) fn dig_level(digging: Digging, chambers: u8, seed: Seed) -> Level {
    let (mut level, stream) = (Level::solid(), &mut seed.stream());
    match digging {
        Digging::Halls => halls(&mut level, chambers, stream),
        Digging::Catacombs => catacombs(&mut level, chambers, stream),
        Digging::Caverns => caverns(&mut level, chambers, seed, stream),
        Digging::Workings => workings(&mut level, chambers, seed, stream),
    }
    level
}

/// Calls `add` on rock faces until there are enough chambers. The faces are listed again after each success.
fn grow(
    level: &mut Level,
    chambers: u8,
    stream: &mut Stream,
    mut add: impl FnMut(&mut Level, (Tile, Dir), &mut Stream) -> bool,
) {
    while level.chambers < chambers && level.faces(stream).into_iter().any(|face| add(level, face, stream)) {}
}

fn halls(level: &mut Level, chambers: u8, stream: &mut Stream) {
    let (width, height) = (9 + 2 * stream.random_range(0..3), 7 + 2 * stream.random_range(0..2));
    let hall = Area::new(Tile::new(-width / 2, -height / 2), width, height);
    // The columns are wall tiles, and give cover.
    let is_column = |tile: Tile| {
        tile.y.abs() == height / 2 - 1 - height / 9 && tile.x % 3 == 0 && tile.x.abs() < width / 2
    };
    level.dig_chamber(hall.iter().filter(|&tile| !is_column(tile)));
    grow(level, chambers, stream, |level, face, stream| {
        let (width, depth) = (stream.random_range(4..=8), stream.random_range(4..=7));
        let way = if stream.random_ratio(1, 4) { stream.random_range(3..=6) } else { 1 };
        let annex = Annex { width, depth, way, left: stream.random_range(1..width - 1) };
        let rounding = if width.min(depth) >= 6 { stream.random_range(0..3) } else { 0 };
        // Favours rooms near the hall, so that the level stays compact.
        stream.random_range(0..18) >= face.0.steps_to(Tile::default()).min(16)
            && level.annex(face, annex, MIDDLE, |area, tile| is_in_corner(area, tile, rounding)).is_some()
    });
    level.cut_loops(3 + usize::from(chambers) / 6, stream);
}

fn catacombs(level: &mut Level, chambers: u8, stream: &mut Stream) {
    let mirrored = |tile: Tile| Tile::new(-tile.x, tile.y);
    let rows = [-stream.random_range(11..=15), stream.random_range(-2..=2), stream.random_range(11..=15)];
    let crossing = Area::around(Tile::new(0, rows[1]), 3);
    level.dig_chamber(crossing.iter().filter(|&tile| !is_in_corner(crossing, tile, 2)));
    let mut aisles = vec![Area::spanning(Tile::new(0, rows[0]), Tile::new(0, rows[2]))];
    for pair in rows.windows(2) {
        let side = stream.random_range(10..=15);
        let corners =
            [(0, pair[0]), (side, pair[0]), (side, pair[1]), (0, pair[1])].map(|(x, y)| Tile::new(x, y));
        aisles.extend(corners.windows(2).map(|ends| Area::spanning(ends[0], ends[1])));
    }
    level.dig_passage(aisles.into_iter().flat_map(Area::iter).flat_map(|tile| [tile, mirrored(tile)]));
    let twin =
        |(from, dir): (Tile, Dir)| (mirrored(from), if dir.offset().0 == 0 { dir } else { dir.opposite() });
    grow(level, chambers, stream, |level, face, stream| {
        let annex = Annex::centred(3 + 2 * stream.random_range(0..3), stream.random_range(4..=6), 1);
        let trim = |area, tile| is_in_corner(area, tile, i32::from(annex.width.min(annex.depth) >= 5));
        let is_dug = level.cut(face.0) == Cut::Passage && level.annex(face, annex, MIDDLE, trim).is_some();
        if is_dug {
            level.annex(twin(face), annex, MIDDLE, trim);
        }
        is_dug
    });
    // Niches along the aisles give the player somewhere to hide.
    for face @ (from, dir) in level.faces(stream) {
        if level.cut(from) == Cut::Passage && from.x > 0 && (from.x + from.y) % 3 == 0 {
            for (from, dir) in [(from, dir), twin(face)] {
                if level.is_open(from) && level.can_bore(from, dir, 2) && is_in_aisle(level, from, dir) {
                    level.dig_passage([from.step(dir)]);
                }
            }
        }
    }
}

fn is_in_aisle(level: &Level, tile: Tile, facing: Dir) -> bool {
    [-2, 2].into_iter().all(|turn| level.cut(tile.step(facing.turned(turn))) == Cut::Passage)
}

fn caverns(level: &mut Level, chambers: u8, seed: Seed, stream: &mut Stream) {
    let (mut hearts, room) = (Vec::<Tile>::new(), MIDDLE.grown(-4));
    for _ in 0..u32::from(chambers) * u32::from(TRIES) * 3 {
        let heart = room.position_of(stream.random_range(0..room.len()));
        let is_apart = hearts.iter().all(|other| other.distance(heart) >= 10.0);
        if level.chambers < chambers && is_apart && level.is_solid(Area::around(heart, 3)) {
            hollow(level, heart, seed, stream);
            hearts.push(heart);
        }
    }
    // Each hollow is joined to the nearest that came before it, and some to the second nearest too.
    for (index, &heart) in hearts.iter().enumerate() {
        let mut earlier = hearts[..index].to_vec();
        earlier.sort_by_key(|other| other.distance(heart) as u32);
        let has_two =
            earlier.get(1).is_some_and(|other| other.distance(heart) < 17.0) && stream.random_ratio(1, 2);
        for &other in earlier.iter().take(1 + usize::from(has_two)) {
            crawl(level, heart, other, stream);
        }
    }
    level.cut_loops(2, stream);
}

/// Digs a cave of a few overlapping, rough-edged lobes, clear of the other caves.
fn hollow(level: &mut Level, heart: Tile, seed: Seed, stream: &mut Stream) {
    let size = stream.random_range(1.8..3.2);
    let lobes: [(Vec2, f32); 4] = std::array::from_fn(|_| {
        let offset = Vec2::new(stream.random_range(-size..size), stream.random_range(-size..size));
        (heart.centre() + offset, stream.random_range(1.6..0.6 + size))
    });
    let is_in = |tile: Tile| {
        let fray = 0.7 * seed.at(tile).unit();
        let is_in_lobe = lobes.iter().any(|&(centre, radius)| centre.distance(tile.centre()) < radius + fray);
        (is_in_lobe || tile.distance(heart) < 2.3) && level.is_solid(Area::around(tile, 1))
    };
    let inside = flood(heart, Area::around(heart, 7).intersection(MIDDLE), is_in);
    level.dig_chamber(inside.positions_of(true));
}

/// Digs a winding passage of varying width.
fn crawl(level: &mut Level, from: Tile, to: Tile, stream: &mut Stream) {
    let aside = (to.centre() - from.centre()).perp() * stream.random_range(-0.3..0.3);
    let bend = MIDDLE.clamp(Tile::containing(from.centre().midpoint(to.centre()) + aside));
    let (mut here, is_wide) = (from, stream.random_ratio(1, 2));
    for goal in [bend, to] {
        while here != goal {
            let (dx, dy) = (goal.x - here.x, goal.y - here.y);
            let is_sideways = stream.random_range(0..dx.abs() + dy.abs()) < dx.abs();
            here = if is_sideways { here.offset(dx.signum(), 0) } else { here.offset(0, dy.signum()) };
            let side = if is_wide || stream.random_ratio(1, 6) { 2 } else { 1 };
            level.dig_passage(Area::new(here, side, side).iter());
        }
    }
}

fn workings(level: &mut Level, chambers: u8, seed: Seed, stream: &mut Stream) {
    let rows = [-stream.random_range(12..=15), stream.random_range(-2..=2), stream.random_range(11..=14)];
    for row in rows {
        // A gallery sometimes shifts sideways.
        let mut y = row;
        for x in -stream.random_range(13..=21)..stream.random_range(13..=21) {
            if x % 5 == 0 && stream.random_ratio(1, 2) {
                y = (y + stream.random_range(-1..=1)).clamp(row - 2, row + 2);
            }
            level.dig_passage(Area::new(Tile::new(x, y), 2, 2).iter());
        }
    }
    for pair in rows.windows(2) {
        for x in [-stream.random_range(5..=12), stream.random_range(5..=12)] {
            let open_near =
                |row: i32| (row - 2..=row + 3).map(|y| Tile::new(x, y)).find(|&tile| level.is_open(tile));
            if let (Some(from), Some(to)) = (open_near(pair[0]), open_near(pair[1])) {
                level.dig_passage(Area::spanning(from, to).iter());
            }
        }
    }
    grow(level, chambers, stream, |level, face, stream| {
        let (width, depth) = (stream.random_range(5..=7), stream.random_range(4..=6));
        let annex = Annex::centred(width, depth, stream.random_range(1..=4));
        let trim = |area, tile| is_in_corner(area, tile, 1 + i32::from(seed.at(tile).unit() < 0.4));
        level.cut(face.0) == Cut::Passage && level.annex(face, annex, MIDDLE, trim).is_some()
    });
    // Adds short dead ends.
    for _ in 0..TRIES {
        let faces = level.faces(stream);
        let Some(&(from, dir)) = faces.choose(stream) else { return };
        let length = stream.random_range(2..=5);
        if level.can_bore(from, dir, length + 1) && MIDDLE.contains(from.ahead(dir, length)) {
            level.dig_passage((1..=length).map(|steps| from.ahead(dir, steps)));
        }
    }
    level.cut_loops(1, stream);
}
