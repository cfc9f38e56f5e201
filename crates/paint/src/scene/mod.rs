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

use burgage_chunk::MARGIN;
use burgage_grid::Local;

pub(crate) use canvas::Mark;
use canvas::{Canvas, Level};
pub use canvas::{FIRST_LAYER_OVER_PEOPLE, LAYERS};

use crate::{
    Animation, Art, Piece,
    pixels::{Rgb, WHITE},
    prelude::*,
};

/// How far, in tiles, a piece's top left is from that of its tile, on both axes.
pub const PIECE_OFFSET: f32 = -0.5;
/// How many pieces beyond its tile or its lot anything may be drawn. Any further, and a chunk that it reaches
/// would not have it in its margin.
const REACH: i32 = MARGIN - 1;
/// The shade on the street, seen from an upper floor.
const FAR_BELOW: Rgb = [0x84, 0x88, 0xa4];
/// The seed for a tile's art variants. It is the same in every world.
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

impl View {
    fn shows_roof(&self, building: &Building) -> bool {
        building.has_roof() && ![Roofs::Off, Roofs::OffOne(building.seed)].contains(&self.roofs)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Roofs {
    #[default]
    On,
    Off,
    /// Lifted from the building with this [`seed`](Building::seed). Its id would not do, as ids repeat between towns.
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
    pieces(&compose(art, content, chunk, view, Motion::Still), chunk)
}

/// As [`street`], but also returns the chunk's animations. Smoke and sails are left out of the pieces.
pub fn animated_street(
    art: &Art,
    content: &Content,
    chunk: &Chunk,
    view: &View,
) -> (Vec<Placed>, Vec<Animation>) {
    let canvas = compose(art, content, chunk, view, Motion::Live);
    (pieces(&canvas, chunk), canvas.animations(chunk.area()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Motion {
    Still,
    Live,
}

fn pieces(canvas: &Canvas, chunk: &Chunk) -> Vec<Placed> {
    let own = canvas.stacks().filter(|(corner, _)| chunk.area().contains(*corner));
    own.flat_map(|(corner, stack)| {
        let (local, marks) = (corner.local(), stack.layers());
        marks.map(move |(layer, Mark { piece, tint, flip_x })| Placed { layer, local, piece, tint, flip_x })
    })
    .collect()
}

pub(crate) fn compose<'a>(
    art: &'a Art,
    content: &Content,
    chunk: &Chunk,
    view: &View,
    motion: Motion,
) -> Canvas<'a> {
    let mut canvas = Canvas::new(&art.sheet, chunk.area());
    if let Some(street) = chunk.below() {
        let scene = ChunkScene::new(art, content, street, View { roofs: Roofs::On, ..*view }, Motion::Still);
        draw(&scene, |building| !rises_to(building, chunk.floor()), &mut canvas);
        canvas.sink(FAR_BELOW);
    } else if chunk.floor() < Floor::GROUND {
        for corner in canvas.area().iter() {
            canvas.put(Level::UnderPeople, corner, art.grounds.darkness, WHITE);
        }
    }
    draw(&ChunkScene::new(art, content, chunk, *view, motion), |_| true, &mut canvas);
    canvas
}

pub fn is_roofed_over(chunk: &Chunk, view: &View, tile: Tile) -> bool {
    let mut over =
        standing(chunk).filter(|it| it.footprint.get(tile).is_some_and(Part::is_roofed)).peekable();
    over.peek().is_some() && over.all(|building| view.shows_roof(building))
}

fn rises_to(building: &Building, floor: Floor) -> bool {
    building.is_finished() && i16::from(building.storeys) > floor.0.into()
}

/// The buildings that are drawn whole. There are none above or below the ground floor, where only tiles are drawn.
fn standing(chunk: &Chunk) -> impl Iterator<Item = &Building> {
    chunk.buildings().iter().map(|building| &**building).filter(|_| chunk.floor() == Floor::GROUND)
}

/// A building for which `is_raised` is false gets only its shadow.
fn draw(scene: &ChunkScene, is_raised: impl Fn(&Building) -> bool, canvas: &mut Canvas) {
    ground::lay(scene, canvas);

    let mut houses: Vec<_> =
        standing(scene.chunk).map(|building| house::House::new(scene, building)).collect();
    houses.sort_by_key(|house| (house.building.bounds.min.y, house.building.bounds.min.x));
    for house in &houses {
        house.lay_out(canvas);
    }
    houses.retain(|house| is_raised(house.building));
    // A roof leans to the north, but must not hide the rooms of a neighbour that is open to view.
    let opened = houses.iter().find(|house| scene.view.roofs == Roofs::OffOne(house.building.seed));
    let raise = |house: &house::House, canvas: &mut Canvas| {
        canvas.sparing(opened.map(|opened| &opened.base), |canvas| house.raise(canvas));
    };
    // Everything that stands is drawn from north to south, so that the nearer hides the farther.
    let (solids, mut waiting) = (things::Solids::new(scene), houses.iter().peekable());
    let area = scene.shells.area();
    for y in area.min.y..=area.max().y {
        solids.raise_row(y, canvas);
        while let Some(house) = waiting.next_if(|house| house.building.bounds.min.y <= y) {
            raise(house, canvas);
        }
        things::stand_row(scene, y, canvas);
    }
    waiting.for_each(|house| raise(house, canvas));
}

struct ChunkScene<'a> {
    art: &'a Art,
    content: &'a Content,
    chunk: &'a Chunk,
    view: View,
    motion: Motion,
    /// For each tile of the chunk and its margin.
    shells: Grid<Tile, Shell<'a>>,
}

#[derive(Clone, Copy)]
enum Shell<'a> {
    Open,
    /// Under a roof that is shown.
    Roofed,
    /// In the line of a wall that is open to view, whether or not it still stands.
    Wall(&'a Building),
    Doorway,
}

impl<'a> ChunkScene<'a> {
    fn new(art: &'a Art, content: &'a Content, chunk: &'a Chunk, view: View, motion: Motion) -> Self {
        let area = chunk.area().grown(MARGIN);
        let mut scene = Self { art, content, chunk, view, motion, shells: Grid::filled(area, Shell::Open) };
        for building in standing(chunk) {
            let is_roofed = view.shows_roof(building);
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

    fn shelter(&self, building: &Building) -> &'a crate::tileset::Shelter {
        &self.art.materials.shelters[self.chunk.biome_of(building)]
    }

    /// Whether a tile is outside every room of a floor above or below the ground.
    fn is_void(&self, tile: Tile) -> bool {
        let data = self.chunk.get(tile);
        self.chunk.floor() != Floor::GROUND && self.content.tiles[data.top()].terrain == Terrain::Void
    }

    fn is_doorway(&self, tile: Tile) -> bool {
        self.chunk.get(tile).object.is_some_and(|object| self.art.things.of[object].is_doorway)
            && !self.is_roofed(tile)
    }

    fn is_roofed(&self, tile: Tile) -> bool {
        matches!(self.shells[tile], Shell::Roofed)
    }
}

/// The tiles that meet at a corner: north-west, north-east, south-west and south-east.
#[inline]
fn tiles_at(corner: Corner) -> [Tile; 4] {
    [corner.offset(-1, -1), corner.offset(0, -1), corner.offset(-1, 0), corner]
}
