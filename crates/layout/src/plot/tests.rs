use burgage_content::schema::Shape::{self, *};

use super::*;

/// Each shape in rooms of many sizes, walled, on a lot with a tile to spare all round.
fn plots() -> impl Iterator<Item = (Shape, Seed, Plot)> {
    let cases = [Rectangle, Wings, Corner, Grown, Parts, Points, Fractal, Cross, Court, Ring]
        .map(|shape| (0..300).map(move |n| (shape, n)));
    cases.into_iter().flatten().filter_map(|(shape, n)| {
        let seed = Seed::from_text("plot").with(n);
        let room =
            Area::new(Tile::new(2, 2), 3 + seed.with(0).below(20) as i32, 3 + seed.with(1).below(20) as i32);
        let inside =
            shapes::fits(shape, room).then(|| shapes::inside(shape, room, None, &mut seed.stream()))?;
        Some((shape, seed, Plot::new(room.grown(2), &inside, false)))
    })
}

fn first_room(plot: &Plot) -> Tile {
    plot.parts.area().iter().find(|&tile| plot.is(tile, Part::Room)).expect("every shape has a floor")
}

#[test]
fn the_polygon_holds_exactly_what_a_flood_inside_the_walls_reaches() {
    for (shape, seed, plot) in plots() {
        let (area, first) = (plot.parts.area(), first_room(&plot));
        let flooded = flood(first, area, |tile| !plot.is(tile, Part::Wall));
        let polygon = Polygon::trace(first, |tile| plot.is(tile, Part::Room));
        for tile in area.iter() {
            // Fails on a gap in the wall, or on a floor that is in two pieces.
            assert_eq!(flooded[tile], plot.is(tile, Part::Room), "{shape:?} {seed:?}");
            assert_eq!(polygon.contains(tile), flooded[tile], "{shape:?} {seed:?}");
        }
        let corners = &polygon.0;
        let runs_east = |n: usize| corners[n % corners.len()].y == corners[(n + 1) % corners.len()].y;
        assert!((0..corners.len()).all(|n| runs_east(n) != runs_east(n + 1)), "{shape:?} {seed:?}");
    }
}

#[test]
fn a_door_is_in_a_straight_wall_with_floor_behind_it_and_the_street_before_it() {
    let mut with_doors = Vec::new();
    for (shape, seed, mut plot) in plots() {
        let Some(door) = plot.open_front_door(&mut seed.stream()) else { continue };
        assert!([Dir::East, Dir::West].iter().all(|&side| plot.is(door.step(side), Part::Wall)));
        assert!(plot.is(door.step(Dir::South), Part::Room));
        assert!((0..door.y).all(|y| plot.is(Tile::new(door.x, y), Part::Path)));
        with_doors.push(shape);
    }
    with_doors.dedup();
    assert_eq!(with_doors.len(), 10);
}

#[test]
fn the_search_for_a_door_ends_when_the_walls_are_all_corners() {
    let lot = Area::new(Tile::default(), 9, 9);
    let mut plot = Plot::new(lot, &Grid::filled(lot, false), false);
    for tile in lot.iter() {
        match (tile.x - 4).abs() + (tile.y - 4).abs() {
            ..3 => plot.parts[tile] = Part::Room,
            3 => plot.parts[tile] = Part::Wall,
            _ => {}
        }
    }
    assert_eq!(plot.open_front_door(&mut Seed::default().stream()), None);
}

#[test]
fn every_shape_but_the_rectangle_varies_within_one_room() {
    let room = Area::new(Tile::default(), 18, 18);
    for shape in [Wings, Grown, Parts, Points, Fractal] {
        let draw = |n| shapes::inside(shape, room, None, &mut Seed::default().with(n).stream());
        let floors: std::collections::HashSet<_> = (0..40).map(draw).collect();
        assert!(floors.len() >= 5, "{shape:?}: {}", floors.len());
    }
}
