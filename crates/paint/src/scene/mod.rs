//! Decides which pieces a chunk shows.
//!
//! What is drawn at a corner depends only on the tiles near it and on whole buildings, never on which chunk
//! is being drawn. That is why chunks meet without a seam.

mod canvas;
mod ground;
mod house;
mod region;
mod roof;
mod things;
mod trim;

use burgage_chunk::{Chunk, MARGIN};
use burgage_content::{Content, schema::Season};
use burgage_grid::{Coord, Grid, Local, Seed, Tile, Vec2};
use burgage_layout::{Building, Condition, Part, Use};

use canvas::Canvas;
pub(crate) use canvas::Mark;
pub use canvas::{FIRST_LAYER_OVER_PEOPLE, LAYERS};

use crate::{Art, Piece};

/// How far, in tiles, a piece's top left is from that of its tile, on both axes.
pub const PIECE_OFFSET: f32 = -0.5;
/// How many pieces beyond its tile or its lot anything may be drawn, and still be known to every chunk there.
const REACH: i32 = MARGIN - 1;
/// Art varies from place to place, but not from world to world.
fn variety(tile: Tile) -> Seed {
    Seed::default().at(tile)
}

/// A point where four tiles meet, named by the one to its south-east. A piece is centred on it.
type Corner = Tile;

/// What changes the look of a chunk without changing the chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub season: Season,
    pub roofs: Roofs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Roofs {
    #[default]
    On,
    Off,
    /// Lifted from the building with this [`seed`](Building::seed), which unlike its id no other town has.
    OffOne(Seed),
}

/// One piece of a chunk, drawn [`PIECE_OFFSET`] from its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub layer: u8,
    pub local: Local,
    pub piece: Piece,
    /// Multiplies the piece's colours.
    pub tint: [u8; 3],
    pub flip_x: bool,
}

/// The pieces of a chunk: one at most for each layer and tile, and none that another wholly hides.
pub fn street(art: &Art, content: &Content, chunk: &Chunk, view: &View) -> Vec<Placed> {
    let canvas = compose(art, content, chunk, view);
    let own = canvas.stacks().filter(|(corner, _)| chunk.area().contains(*corner));
    own.flat_map(|(corner, stack)| {
        stack.layers().map(move |(layer, Mark { piece, tint, flip_x })| Placed {
            layer,
            local: corner.local(),
            piece,
            tint,
            flip_x,
        })
    })
    .collect()
}

/// Where lamps burn at night in a chunk: at the doors of buildings in use, and in gateways.
pub fn lamps(chunk: &Chunk) -> Vec<Vec2> {
    let in_use = chunk
        .buildings()
        .iter()
        .filter(|building| building.is_finished() && building.condition == Condition::Kept);
    let doors = in_use.flat_map(|building| building.doors.iter().map(|door| door.step(building.facing)));
    let is_gate = |tile: Tile| chunk.get(tile).town.is_some_and(|town| town.usage == Use::Gate);
    // One lamp lights the whole of a gate.
    let gates = chunk
        .area()
        .iter()
        .filter(|&tile| is_gate(tile) && !is_gate(tile.offset(-1, 0)) && !is_gate(tile.offset(0, -1)));
    doors.filter(|&tile| chunk.area().contains(tile)).chain(gates).map(Tile::centre).collect()
}

pub(crate) fn compose<'a>(art: &'a Art, content: &Content, chunk: &Chunk, view: &View) -> Canvas<'a> {
    let scene = Scene::new(art, content, chunk, *view);
    let mut canvas = Canvas::new(&art.sheet, chunk.area());
    ground::lay(&scene, &mut canvas);

    let mut houses: Vec<_> =
        chunk.buildings().iter().map(|building| house::House::new(&scene, building)).collect();
    houses.sort_by_key(|house| (house.building.bounds.min.y, house.building.bounds.min.x));
    for house in &houses {
        house.lay_out(&mut canvas);
    }
    // Everything that stands is drawn from north to south, so that the nearer hides the farther.
    let (solids, mut waiting) = (things::Solids::new(&scene), houses.iter().peekable());
    let area = scene.shells.area();
    for y in area.min.y..=area.max().y {
        solids.raise_row(y, &mut canvas);
        while let Some(house) = waiting.next_if(|house| house.building.bounds.min.y <= y) {
            house.raise(&mut canvas);
        }
        things::stand_row(&scene, y, &mut canvas);
    }
    waiting.for_each(|house| house.raise(&mut canvas));
    canvas
}

struct Scene<'a> {
    art: &'a Art,
    content: &'a Content,
    chunk: &'a Chunk,
    view: View,
    /// For each tile of the chunk and its margin.
    shells: Grid<Tile, Shell<'a>>,
}

/// What part of a building's shell a tile is.
#[derive(Clone, Copy)]
enum Shell<'a> {
    Open,
    /// Under a roof that is shown.
    Roofed,
    /// In the line of a wall that is open to view, whether or not it still stands.
    Wall(&'a Building),
    Doorway,
}

impl<'a> Scene<'a> {
    fn new(art: &'a Art, content: &'a Content, chunk: &'a Chunk, view: View) -> Self {
        let area = chunk.area().grown(MARGIN);
        let mut scene = Self { art, content, chunk, view, shells: Grid::filled(area, Shell::Open) };
        for building in chunk.buildings() {
            let is_roofed = scene.shows_roof(building);
            for tile in building.bounds.intersection(area).iter() {
                scene.shells[tile] = match (building.footprint.get(tile), scene.shells[tile]) {
                    // A shared wall shows when a roof is lifted, but not beside a building site or a ruin.
                    (_, Shell::Wall(other)) if other.has_roof() || !is_roofed => continue,
                    (_, Shell::Roofed) if !building.has_roof() => continue,
                    (Some(part), _) if part.is_roofed() && is_roofed => Shell::Roofed,
                    (Some(Part::Wall), _) => Shell::Wall(building),
                    (Some(Part::Door), _) => Shell::Doorway,
                    _ => continue,
                };
            }
        }
        scene
    }

    fn shows_roof(&self, building: &Building) -> bool {
        building.has_roof() && ![Roofs::Off, Roofs::OffOne(building.seed)].contains(&self.view.roofs)
    }
}

/// The tiles that meet at a corner: north-west, north-east, south-west and south-east.
#[inline]
fn tiles_at(corner: Corner) -> [Tile; 4] {
    [corner.offset(-1, -1), corner.offset(0, -1), corner.offset(-1, 0), corner]
}
