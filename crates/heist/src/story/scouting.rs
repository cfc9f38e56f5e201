//! The map that a plan is made on, which holds only what the character has seen.

use burgage_content::schema::Terrain;
use burgage_grid::Grid;
use burgage_layout::WayIn;

use super::campaign::Campaign;
use crate::{
    character::{Character, city_at, hiding_place},
    guards::{Guard, guards, is_private},
    marks::marks,
    prelude::*,
    sight::{Memory, Sight, Trails},
};

/// How many tiles of street a sketch has round its mark.
const MARGIN: i32 = 8;
/// A mark further off than this is not the one that a plan is for.
const NEAR: i32 = 40;
/// A sketch with no mark reaches this far round the character.
const OPEN_GROUND: i32 = 20;
/// Trails this far from the character are forgotten.
const FORGOTTEN: i32 = 300;

/// One floor of the nearest mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    pub name: String,
    pub floor: Floor,
    /// Those of which anything has been seen, the lowest first.
    pub floors: Vec<Floor>,
    pub tiles: Grid<Tile, Stroke>,
    pub ways_in: Vec<WayIn>,
    pub lamps: Vec<Tile>,
    pub trails: Vec<Tile>,
    /// Those in sight now.
    pub guards: Vec<Tile>,
}

/// What a sketch shows on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Unseen,
    Street,
    /// Open ground where a stranger is challenged.
    Guarded,
    Wall,
    Water,
    Obstacle,
    Hiding,
    Door,
    LockedDoor,
    Stairs,
    Vault,
}

pub(crate) fn note_trails(
    character: Res<Character>,
    sight: Res<Sight>,
    guards: Query<(&Guard, &Position)>,
    mut trails: ResMut<Trails>,
) {
    if trails.0.first().is_some_and(|first| first.steps_to(character.at()) > FORGOTTEN) {
        trails.0.clear();
    }
    let seen = guards.iter().filter(|(guard, it)| guard.post.is_some() && sight.sees(it.at));
    trails.0.extend(seen.map(|(_, it)| it.at));
}

/// None without a character.
pub fn sketch(world: &World, floor: Floor) -> Option<Sketch> {
    let here = world.get_resource::<Character>()?.at();
    let job = world.resource::<Campaign>().heist.as_ref().map(|heist| heist.target.place);
    let distance = |grounds: Area<Tile>| grounds.clamp(here.tile).steps_to(here.tile);
    let near = city_at(world, here).into_iter().flat_map(|city| marks(world, city));
    let mark = near.filter(|mark| distance(mark.grounds) <= NEAR).min_by_key(|mark| {
        (distance(mark.grounds) > MARGIN, Some(mark.place) != job, distance(mark.grounds))
    });
    let (name, area, mut ways_in) = match mark {
        Some(mark) => (mark.name, mark.grounds.grown(MARGIN), mark.ways_in),
        None => ("the streets round you".to_owned(), Area::around(here.tile, OPEN_GROUND), Vec::new()),
    };
    let mut lamps: Vec<_> =
        Lighting::of(world).lamps_in(area, floor).into_iter().map(|lamp| lamp.at.tile).collect();
    let tiles = Grid::from_fn(area, |tile| stroke(tile_map(world), world, tile.on(floor)));
    let (memory, sight) = (world.resource::<Memory>(), world.resource::<Sight>());
    let is_shown = |spot: &Spot| spot.floor == floor && area.contains(spot.tile) && memory.holds(*spot);
    lamps.retain(|tile| is_shown(&tile.on(floor)));
    ways_in.retain(|way| is_shown(&way.tile.into()));
    let is_known =
        |&floor: &Floor| floor == Floor::GROUND || area.iter().any(|tile| memory.holds(tile.on(floor)));
    let upper = std::iter::successors(Some(Floor::GROUND), |floor| Some(floor.up())).take_while(is_known);
    let in_sight = guards(world).into_iter().map(|guard| guard.at).filter(|&at| sight.sees(at));
    Some(Sketch {
        name,
        floor,
        floors: Some(Floor::CELLAR).filter(is_known).into_iter().chain(upper).collect(),
        tiles,
        ways_in,
        lamps,
        trails: world.resource::<Trails>().0.iter().copied().filter(is_shown).map(|spot| spot.tile).collect(),
        guards: in_sight.filter(is_shown).map(|spot| spot.tile).collect(),
    })
}

fn stroke(tiles: &TileMap, world: &World, spot: Spot) -> Stroke {
    if world.resource::<Memory>().holds(spot) { true_stroke(tiles, world, spot) } else { Stroke::Unseen }
}

fn true_stroke(tiles: &TileMap, world: &World, spot: Spot) -> Stroke {
    let (data, content) = (tiles.get(spot), tiles.content());
    let top = &content.tiles[data.top()];
    match data.passage(content) {
        Some(Passage::Door) if tiles.is_locked(spot) => Stroke::LockedDoor,
        Some(Passage::Door) => Stroke::Door,
        Some(_) => Stroke::Stairs,
        None if tiles.serves(spot, Purpose::Vault) => Stroke::Vault,
        None if hiding_place(tiles, spot).is_some() => Stroke::Hiding,
        None if data.is_walkable(content) && is_private(world, spot) => Stroke::Guarded,
        None if data.is_walkable(content) => Stroke::Street,
        None if top.terrain == Terrain::Void => Stroke::Unseen,
        None if top.terrain == Terrain::Water => Stroke::Water,
        None if top.blocks_sight || content.stealth.thief.high_tiles.contains(&data.top()) => Stroke::Wall,
        None => Stroke::Obstacle,
    }
}

/// The character's own floor, for so many tiles round them: what they have seen, and whatever is in the open air.
pub fn local_map(world: &World, reach: i32) -> Option<Grid<Tile, Stroke>> {
    let (here, tiles) = (world.get_resource::<Character>()?.at(), tile_map(world));
    Some(Grid::from_fn(Area::around(here.tile, reach), |tile| {
        let spot = tile.on(here.floor);
        let is_outdoors = here.floor == Floor::GROUND && !tiles.is_room(spot);
        if is_outdoors { true_stroke(tiles, world, spot) } else { stroke(tiles, world, spot) }
    }))
}
