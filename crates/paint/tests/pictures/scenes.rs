use std::collections::{BTreeMap, BTreeSet};

use burgage_grid::CHUNK_SIZE;
use burgage_layout::BuildingId;
use burgage_paint::{LAYERS, PIECE_PIXELS};

use super::*;

const SIDE: i32 = PIECE_PIXELS as i32;

fn pieces_of_town(view: &View) -> BTreeMap<(i32, i32), Vec<Placed>> {
    let mut stacks = BTreeMap::<_, Vec<_>>::new();
    for cell in town_cells().iter() {
        for placed in street(&ART, &CONTENT, &BUSY.chunk(cell), view) {
            let tile = cell.tile(placed.local);
            stacks.entry((tile.x, tile.y)).or_default().push(placed);
        }
    }
    stacks
}

fn lone(kind: &str, wealth: u8) -> (Town, BuildingId) {
    let mut town = PLAN.clone();
    town.set_wealth(wealth);
    let id = town.begin(&CONTENT, CONTENT.buildings.require(kind).unwrap(), 0).unwrap();
    (town, id)
}

fn portrait(town: &Town, id: BuildingId) -> RgbaImage {
    draw(&ART, &world_with(town.clone()), town.building(id).unwrap().bounds, &View::default(), 8)
}

#[test]
fn every_tile_has_ground_and_one_piece_a_layer() {
    let stacks = pieces_of_town(&View::default());
    assert_eq!(stacks.len(), town_cells().len() * (CHUNK_SIZE * CHUNK_SIZE) as usize);
    let mut lowest = BTreeSet::new();
    for stack in stacks.values() {
        assert!(stack.is_sorted_by(|below, above| below.layer < above.layer));
        assert!(stack.iter().all(|placed| usize::from(placed.layer) < LAYERS));
        lowest.insert(stack[0].piece);
    }
    for piece in lowest {
        assert!(ART.piece(piece, [255; 3], false).pixels().all(|pixel| pixel[3] == 255), "{piece:?}");
    }
}

/// The last half piece of a picture is drawn on the street by the next chunk, so this finds any seam.
#[test]
fn a_picture_ends_as_its_neighbours_streets_begin() {
    for roofs in [Roofs::On, Roofs::Off] {
        let view = View { roofs, ..View::default() };
        let stacks = pieces_of_town(&view);
        for cell in town_cells().iter() {
            let (image, origin) =
                (picture(&ART, &CONTENT, &BUSY.chunk(cell), &view, PIECE_PIXELS), cell.tiles().min);
            for (dx, dy) in (0..CHUNK_SIZE).flat_map(|n| [(CHUNK_SIZE, n + 1), (n + 1, CHUNK_SIZE)]) {
                let Some(stack) = stacks.get(&(origin.x + dx, origin.y + dy)) else { continue };
                let layers: Vec<_> =
                    stack.iter().map(|placed| ART.piece(placed.piece, placed.tint, placed.flip_x)).collect();
                for (x, y) in (0..SIDE / 2).flat_map(|x| (0..SIDE / 2).map(move |y| (x, y))) {
                    let green =
                        layers.iter().map(|layer| layer[(x as u32, y as u32)]).fold(0.0, |below, above| {
                            below + (f32::from(above[1]) - below) * f32::from(above[3]) / 255.0
                        });
                    let shown = image[((dx * SIDE - SIDE / 2 + x) as u32, (dy * SIDE - SIDE / 2 + y) as u32)];
                    let gap = (f32::from(shown[1]) - green).abs();
                    assert!(gap < 8.0, "{cell:?} at {dx}, {dy} with {roofs:?}");
                }
            }
        }
    }
}

#[test]
fn a_picture_is_drawn_at_the_power_of_two_below_any_scale() {
    let chunk = BUSY.chunk(PLAN.centre().cell());
    for (asked, drawn) in [(0, 1), (1, 1), (3, 2), (4, 4), (15, 8), (u32::MAX, 16)] {
        let image = picture(&ART, &CONTENT, &chunk, &View::default(), asked);
        assert_eq!(image.dimensions(), (32 * drawn, 32 * drawn));
        assert!(image.pixels().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn each_stage_of_building_and_of_decay_has_its_own_look() {
    let (mut town, id) = lone("house", 1);
    let mut pictures = Vec::new();
    for progress in [0, 20, 30, 60, 85, 95, 100] {
        town.set_progress(id, progress, 1);
        pictures.push((format!("{progress}%"), portrait(&town, id)));
    }
    for condition in [Condition::Abandoned, Condition::Burnt, Condition::Ruined] {
        town.set_condition(id, condition, 2);
        pictures.push((format!("{condition:?}"), portrait(&town, id)));
    }
    assert_all_differ(&pictures);
}

#[test]
fn wealth_shows_in_a_house() {
    let pictures = [0, 3].map(|wealth| {
        let (mut town, id) = lone("cottage", wealth);
        town.set_progress(id, 100, 1);
        (wealth, portrait(&town, id))
    });
    assert_all_differ(&pictures);
}

#[test]
fn a_farm_stays_rustic_in_a_comfortable_town() {
    let [poor, comfortable] = [0, 2].map(|wealth| {
        let (mut town, id) = lone("farm", wealth);
        town.set_progress(id, 100, 1);
        portrait(&town, id)
    });
    assert!(poor == comfortable);
}

#[test]
fn the_fields_change_with_every_season() {
    let (mut town, id) = lone("farm", 0);
    town.set_progress(id, 100, 1);
    let (lot, world) = (town.building(id).unwrap().footprint.area(), world_with(town));
    let seasons = [Season::Spring, Season::Summer, Season::Autumn, Season::Winter];
    let field = |season: Season| draw(&ART, &world, lot, &View { season, ..View::default() }, 8);
    assert_all_differ(&seasons.map(|season| (season, field(season))));
}

#[test]
fn lifting_one_roof_changes_nothing_far_from_it() {
    let roofed = BUSY.towns[0].buildings().filter(|building| building.has_roof());
    let building = roofed.min_by_key(|building| building.bounds.centre().steps_to(PLAN.centre())).unwrap();
    let lifted = pieces_of_town(&View { roofs: Roofs::OffOne(building.seed), ..View::default() });
    let usual = pieces_of_town(&View::default());
    let changed = usual.iter().filter(|(place, stack)| lifted[place] != **stack);
    let changed = Area::bounding(changed.map(|(&(x, y), _)| Tile::new(x, y))).expect("the roof lifts");
    assert_eq!(changed.intersection(building.footprint.area().grown(3)), changed);
}
