//! The insides of buildings, floor by floor.

use burgage_chunk::Chunk;
use burgage_content::{Id, schema::Passage};
use burgage_grid::Floor;
use burgage_layout::{Building, Part};
use burgage_paint::{FIRST_LAYER_OVER_PEOPLE, furnished, props};

use super::*;

const FLOORS: [Floor; 3] = [Floor::CELLAR, Floor::GROUND, Floor(1)];
const LIFTED: View = View { season: Season::Summer, roofs: Roofs::Off };

/// The cells round the middle of the town.
fn cells() -> impl Iterator<Item = Cell> {
    Area::around(PLAN.centre().cell(), 1).iter()
}

fn opened(cell: Cell, floor: Floor) -> Chunk {
    BUSY.opened(&BUSY.chunk(cell), floor)
}

/// At the middle of a tile, in a picture of one pixel a tile.
fn brightness(image: &RgbaImage, tile: Tile) -> u32 {
    let local = tile.local();
    image[(local.x as u32, local.y as u32)].0[..3].iter().map(|&part| u32::from(part)).sum()
}

#[test]
fn the_street_is_dim_from_upstairs_and_black_from_a_cellar() {
    let mut compared = 0;
    for cell in cells() {
        let chunks = FLOORS.map(|floor| opened(cell, floor));
        let pictures = chunks.each_ref().map(|chunk| picture(&ART, &CONTENT, chunk, &View::default(), 1));
        let is_clear = |tile: &Tile| {
            !chunks[1].buildings().iter().any(|it| it.footprint.area().grown(3).contains(*tile))
        };
        for tile in cell.tiles().iter().filter(is_clear) {
            let [cellar, ground, upstairs] = pictures.each_ref().map(|image| brightness(image, tile));
            assert!(cellar < 80, "{cellar}");
            assert!(upstairs < ground && upstairs > ground / 3, "{ground}, {upstairs}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn nothing_of_the_street_hides_anybody_upstairs() {
    let mut rooms = 0;
    for cell in cells() {
        let chunk = opened(cell, Floor(1));
        rooms += cell.tiles().iter().filter(|&tile| chunk.get(tile).is_walkable(&CONTENT)).count();
        for placed in street(&ART, &CONTENT, &chunk, &View::default()) {
            let mut near = Area::around(cell.tile(placed.local), 2).iter();
            let is_by_wall = near.any(|tile| chunk.get(tile).object.is_some());
            assert!(usize::from(placed.layer) < FIRST_LAYER_OVER_PEOPLE || is_by_wall, "{placed:?}");
        }
    }
    assert!(rooms > 0);
}

#[test]
fn a_lifted_roof_shows_every_door_and_piece_of_furniture() {
    let mut shown = 0;
    for (cell, floor) in cells().flat_map(|cell| FLOORS.map(|floor| (cell, floor))) {
        let chunk = opened(cell, floor);
        let props = props(&ART, &BUSY, &chunk, &LIFTED);
        for tile in cell.tiles().iter() {
            let data = chunk.get(tile);
            let door = (data.passage(&CONTENT) == Some(Passage::Door)).then_some(None);
            let is_drawn =
                |kind: &_| CONTENT.details[*kind].nature == Nature::Furniture && !ART.is_drawn_by_tile(data);
            for kind in door.into_iter().chain(data.thing.filter(is_drawn).map(Some)) {
                let is_shown = props.iter().any(|prop| prop.tile == tile && prop.kind == kind);
                assert!(is_shown, "{kind:?} at {tile:?}");
                shown += 1;
            }
        }
    }
    assert!(shown > 100, "{shown}");
}

#[test]
fn a_roof_hides_what_is_under_it() {
    let chunk = opened(PLAN.centre().cell(), Floor::GROUND);
    let [roofed, open] = [View::default(), LIFTED].map(|view| props(&ART, &BUSY, &chunk, &view));
    let is_indoors = |tile| {
        let mut parts = chunk.buildings().iter().filter(|it| it.has_roof()).map(|it| it.footprint.get(tile));
        parts.any(|part| part == Some(Part::Room))
    };
    assert!(open.iter().any(|prop| is_indoors(prop.tile)));
    assert!(!roofed.iter().any(|prop| is_indoors(prop.tile)));
}

#[test]
fn a_furnished_picture_shows_more_than_a_bare_one_at_any_scale() {
    let chunk = opened(PLAN.centre().cell(), Floor::GROUND);
    assert!(furnished(&ART, &BUSY, &chunk, &LIFTED, 16) != picture(&ART, &CONTENT, &chunk, &LIFTED, 16));
    for (asked, drawn) in [(0, 1), (3, 2), (u32::MAX, 16)] {
        assert_eq!(furnished(&ART, &BUSY, &chunk, &LIFTED, asked).dimensions(), (32 * drawn, 32 * drawn));
    }
}

#[test]
fn a_dungeon_shows_its_floors_and_is_dark_beyond_its_walls() {
    let site = FIELDS.atlas().dungeon(FIELDS.atlas().dungeon_ids().next().unwrap());
    let (mut lit, mut dark) = (0, 0);
    for cell in Area::around(site.entrance.cell(), 1).iter() {
        let chunk = opened(cell, site.floors().next().unwrap());
        let image = picture(&ART, &CONTENT, &chunk, &View::default(), 2);
        for tile in cell.tiles().iter() {
            let (local, data) = (tile.local(), chunk.get(tile));
            let pixel = image[(2 * local.x as u32, 2 * local.y as u32)];
            if data.object.is_none() && data.is_walkable(&CONTENT) {
                assert!(pixel[0] > 40, "{tile:?} is dark");
                lit += 1;
            } else if Area::around(tile, 2).iter().all(|near| !chunk.get(near).is_walkable(&CONTENT)) {
                dark += usize::from(pixel[0] < 40);
                assert!(pixel[0] < 40 || data.top() != Id::default(), "{tile:?} is lit");
            }
        }
    }
    assert!(lit > 100 && dark > 100, "{lit}, {dark}");
}

#[test]
fn no_neighbour_hides_the_rooms_of_a_building_whose_roof_is_lifted() {
    let near =
        |building: &&Building| building.has_roof() && building.bounds.centre().steps_to(PLAN.centre()) < 40;
    let mut compared = 0;
    for building in BUSY.towns[0].buildings().map(|building| &**building).filter(near) {
        let (cell, alone) =
            (building.bounds.centre().cell(), View { roofs: Roofs::OffOne(building.seed), ..LIFTED });
        let is_inside = |placed: &Placed| {
            let mut four = Area::new(cell.tile(placed.local).offset(-1, -1), 2, 2).iter();
            four.all(|tile| building.footprint.get(tile).is_some_and(Part::is_roofed))
        };
        let chunk = BUSY.chunk(cell);
        let [one, all] = [alone, LIFTED].map(|view| {
            let over = street(&ART, &CONTENT, &chunk, &view).into_iter().filter(is_inside);
            over.filter(|placed| usize::from(placed.layer) >= FIRST_LAYER_OVER_PEOPLE).count()
        });
        assert!(one <= all, "{:?} has {one} pieces over it, and {all} with no roofs about", building.id);
        compared += 1;
    }
    assert!(compared > 10, "{compared}");
}
