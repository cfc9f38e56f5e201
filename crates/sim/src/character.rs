//! The player's character: arriving, walking, and keeping clear of new walls.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::TileData;
use burgage_content::{
    Content,
    schema::{Attribute, Passage},
};
use burgage_grid::{Area, Coord, Dir, Floor, Spot, Tile, can_step, flood};
use burgage_layout::Use;
use pathfinding::prelude::bfs_reach;
use serde::{Deserialize, Serialize};

use crate::{
    Action, Geography, Item, Ledger, Pack, Persona, Refusal, Ware,
    ground::{Ground, Keys},
    step::{self, DeedKind, did},
    things,
};

/// Ground that reaches neither a street nor this many tiles away is an enclosure.
const ENCLOSURE: i32 = 40;
/// The furthest that one walk leads, in tiles.
const FURTHEST: i32 = 240;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub name: String,
    pub tile: Tile,
    pub floor: Floor,
    pub facing: Dir,
    pub persona: Persona,
    pub pack: Pack,
}

impl Character {
    pub fn at(&self) -> Spot {
        self.tile.on(self.floor)
    }

    /// The bulk that they can carry.
    pub fn capacity(&self, content: &Content) -> u32 {
        u32::from(self.persona.rank(Attribute::Strength)) * u32::from(content.life.load_per_strength.get())
    }

    /// How many more of something they could carry.
    pub fn room_for(&self, what: Ware, content: &Content) -> u32 {
        let room = self.capacity(content).saturating_sub(self.pack.load(content));
        room.checked_div(what.bulk(content)).unwrap_or(u32::MAX)
    }
}

pub(crate) fn position(world: &World) -> Result<Spot, Refusal> {
    world.get_resource::<Character>().map(Character::at).ok_or(Refusal::NoCharacter)
}

fn centre_of(world: &World, city: CityId) -> Result<Tile, Refusal> {
    let sites = &world.resource::<Geography>().atlas().sites;
    sites.get(city.index()).map(|site| site.centre).ok_or(Refusal::NoSuchCity(city))
}

/// With no name and persona, the character is a native of the city.
pub(crate) fn arrive(
    world: &mut World,
    city: CityId,
    chosen: Option<(String, Persona)>,
    content: &Content,
) -> Result<(), Refusal> {
    let tile = centre_of(world, city)?;
    if world.contains_resource::<Character>() {
        return Err(Refusal::HasCharacter);
    }
    let atlas = world.resource::<Geography>().atlas();
    let (name, persona) = chosen.unwrap_or_else(|| {
        let persona = Persona::native(city, atlas, content);
        (Persona::roll_name(persona.culture, 0, atlas, content).text, persona)
    });
    let name = name.trim().to_owned();
    if !(1..=Persona::LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(Refusal::BadName);
    } else if !persona.is_possible(atlas) || persona.tipple.is_some() {
        return Err(Refusal::BadPersona);
    }
    world.run_system_cached(crate::city::establish_all).expect("a game is installed");
    let background = &content.backgrounds[persona.background];
    let mut pack = Pack { purse: background.purse.into(), items: Vec::new() };
    let mut ledger = world.resource_mut::<Ledger>();
    for &(thing, count) in &background.things {
        pack.add(Item::new(Ware::Thing(thing), count.get().into()), content);
    }
    for &(good, count) in &background.goods {
        pack.add(Item::new(Ware::Good(good), count.get().into()), content);
        ledger.goods[good].founding += u64::from(count.get());
    }
    ledger.coin.founding += pack.purse;
    world.insert_resource(Character { name, tile, floor: Floor::GROUND, facing: Dir::South, persona, pack });
    step_aside(world);
    step::jump(world);
    Ok(())
}

/// A shut door opens, and so does a locked one for its key.
pub(crate) fn step(world: &mut World, dir: Dir, content: &Content) -> Result<(), Refusal> {
    let from = position(world)?;
    if crate::danger::struggles(world) {
        return Ok(());
    }
    let to = from.step(dir);
    let is_locked = Ground::with(world, |ground, _| {
        let mut obstacle = to;
        let is_open = |tile: Tile| {
            obstacle = tile.on(from.floor);
            ground.admits(obstacle, if obstacle == to { Keys::All } else { Keys::None })
        };
        match can_step(from.tile, dir, is_open) {
            true => Ok(ground.is_locked(to)),
            false => Err(Refusal::Blocked(name_of(&ground.get(obstacle), content))),
        }
    })?;
    if is_locked {
        things::turn_key(world, to)?;
    }
    if Ground::with(world, |ground, _| {
        ground.passage(to) == Some(Passage::Door) && ground.doors.open.insert(to)
    }) {
        did(world, to, DeedKind::Opened);
    }
    world.resource_mut::<Character>().facing = dir;
    walk_to(world, to)
}

pub(crate) fn climb(world: &mut World, floor: Floor) -> Result<(), Refusal> {
    let from = position(world)?;
    let to = from.tile.on(floor);
    if !Ground::with(world, |ground, _| ground.moves(from, Keys::None).any(|next| next == to)) {
        return Err(Refusal::NoStairs);
    }
    walk_to(world, to)
}

fn walk_to(world: &mut World, to: Spot) -> Result<(), Refusal> {
    let steps = crate::stealth::tread(world, position(world)?, to)?;
    put(world, to);
    did(world, to, DeedKind::Walked);
    step::spend(world, steps);
    Ok(())
}

/// Moves the character, and takes no time.
pub(crate) fn put(world: &mut World, to: Spot) {
    let mut character = world.resource_mut::<Character>();
    let from = character.at();
    (character.tile, character.floor) = (to.tile, to.floor);
    let entered = Ground::with(world, |ground, _| {
        let (place, interior) = ground.sources().place_at(to)?;
        let is_new = interior.square(from).is_none();
        if !ground.interiors.kept().contains_key(&place) {
            ground.interiors.keep(place, interior);
        }
        is_new.then_some(place)
    });
    entered.into_iter().for_each(|place| did(world, to, DeedKind::Entered(place)));
}

fn name_of(tile: &TileData, content: &Content) -> String {
    tile.thing.map_or_else(
        || content.tiles[tile.top()].name.to_lowercase(),
        |thing| content.details[thing].name.clone(),
    )
}

/// The way that the character would walk to a spot, or to beside it if it is blocked, without its start.
pub fn way_to(world: &mut World, to: Spot) -> Result<Vec<Spot>, Refusal> {
    let from = position(world)?;
    if !Area::around(from.tile, FURTHEST).contains(to.tile) {
        return Err(Refusal::TooFar);
    }
    let way = Ground::with(world, |ground, _| {
        let near = (0..=2)
            .find(|&near| Area::around(to.tile, near).iter().any(|tile| ground.is_open(tile.on(to.floor))))?;
        ground.find_way_near(from, to, near, Keys::None)
    });
    Ok(way.ok_or(Refusal::NoFootway)?.split_off(1))
}

/// The action that leads from one spot to the next.
pub fn stride(from: Spot, to: Spot) -> Option<Action> {
    (from.steps_to(to) == 1).then(|| from.towards(to).map_or(Action::Climb(to.floor), Action::Step))
}

/// It ends early if something moves or stops the character on the way.
pub(crate) fn walk(world: &mut World, to: Spot) -> Result<(), Refusal> {
    for next in way_to(world, to)? {
        if next != to && world.resource::<Ground>().doors.shunned.contains(&next) {
            break;
        }
        crate::act(world, stride(position(world)?, next).ok_or(Refusal::NoFootway)?)?;
    }
    Ok(())
}

/// Moves the character out of anything that has just been built on them or around them, or has fallen down.
pub(crate) fn step_aside(world: &mut World) {
    let Ok(at) = position(world) else { return };
    let is_hidden = crate::stealth::is_hidden(world);
    if world.resource::<Geography>().fields().cities_in(Area::around(at.tile, ENCLOSURE)).next().is_none() {
        return;
    }
    let free = Ground::with(world, |ground, _| {
        let is_housed = ground.sources().place_at(at).is_some() && ground.admits(at, Keys::All)
            || is_hidden && crate::stealth::hiding_place(ground, at).is_some();
        let nearby = bfs_reach(at.tile, |tile| tile.neighbours4());
        nearby
            .take_while(|tile| !is_housed && tile.steps_to(at.tile) <= ENCLOSURE)
            .find(|&tile| is_free(ground, tile))
    });
    if let Some(free) = free.map(Spot::from).filter(|&free| free != at) {
        put(world, free);
    }
}

/// Whether one could stand on a tile, and walk from it to a street or well away.
fn is_free(ground: &mut Ground, start: Tile) -> bool {
    let mut is_free = false;
    flood(start, Area::around(start, ENCLOSURE), |tile| {
        let is_open = !is_free && ground.is_open(tile.into());
        is_free |= is_open && (tile.steps_to(start) == ENCLOSURE || is_street(&ground.get(tile.into())));
        is_open
    });
    is_free
}

fn is_street(tile: &TileData) -> bool {
    tile.town.is_some_and(|town| {
        matches!(town.usage, Use::Road | Use::Alley | Use::Square | Use::Bridge | Use::Gate)
    })
}
