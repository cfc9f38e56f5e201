use std::collections::HashMap;

use super::*;

pub(crate) fn assert_rivers_run_downhill(atlas: &Atlas) {
    for pair in atlas.rivers.iter().flat_map(|river| river.cells.windows(2)) {
        assert_eq!(pair[0].steps_to(pair[1]), 1);
        assert!(atlas.elevation[pair[1]] <= atlas.elevation[pair[0]], "{pair:?}");
    }
}

#[test]
fn a_river_runs_from_cell_to_cell_and_never_climbs() {
    worlds().for_each(assert_rivers_run_downhill);
}

pub(crate) fn assert_rivers_end_in_water(atlas: &Atlas) {
    let mut owners = HashMap::new();
    for river in atlas.rivers.iter() {
        let (mouth, upstream) = river.cells.split_last().unwrap();
        if atlas.surface[*mouth] == Surface::Land {
            let trunk: &&burgage_atlas::River = owners.get(mouth).expect("it joins an earlier river");
            let end = river.course.0.last().unwrap();
            assert!(trunk.course.0.iter().any(|point| point.distance(*end) < 0.01), "the lines meet");
        }
        let is_outflow = atlas.surface[upstream[0]] == Surface::Lake;
        for &cell in &upstream[usize::from(is_outflow)..] {
            assert_eq!(atlas.surface[cell], Surface::Land);
            assert!(owners.insert(cell, river).is_none());
        }
    }
}

#[test]
fn a_river_ends_in_the_sea_a_lake_or_another_river_and_shares_no_other_cell() {
    worlds().for_each(assert_rivers_end_in_water);
}

#[test]
fn a_course_keeps_near_its_cells_and_never_narrows() {
    for river in worlds().flat_map(|atlas| atlas.rivers.iter()) {
        assert_eq!(river.widths.len(), river.course.0.len());
        assert!(river.widths.is_sorted_by(|upper, lower| lower - upper > -1e-4), "{:?}", river.widths);
        for &point in &river.course.0 {
            assert!(river.cells.iter().any(|cell| cell.steps_to(Cell::containing(point)) <= 1));
        }
    }
}

pub(crate) fn assert_lakes_are_level(atlas: &Atlas) {
    for cell in atlas.surface.positions_of(Surface::Lake) {
        assert!(cell.neighbours8().iter().all(|&side| atlas.surface.get(side) != Some(&Surface::Sea)));
        for side in
            cell.neighbours4().into_iter().filter(|&side| atlas.surface.get(side) == Some(&Surface::Lake))
        {
            assert_eq!(atlas.elevation[side], atlas.elevation[cell]);
        }
    }
}

#[test]
fn a_lake_is_level_and_never_touches_the_sea() {
    worlds().for_each(assert_lakes_are_level);
}

#[test]
fn a_default_world_has_lakes_and_long_branching_rivers() {
    for atlas in default_sized_worlds().filter(|atlas| !is_of_islands(atlas)) {
        let ending_in = |surface| {
            atlas.rivers.iter().filter(|river| atlas.surface[*river.cells.last().unwrap()] == surface).count()
        };
        assert!(ending_in(Surface::Land) >= 15 && ending_in(Surface::Lake) >= 3);
        assert!(atlas.rivers.iter().any(|river| river.cells.len() >= 30));
    }
}
