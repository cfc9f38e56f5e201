//! How the character walks and climbs stairs.

use burgage_grid::can_step;

use burgage_economy::Sky;

use crate::{
    action::CharacterAction,
    character::{Burden, Character, Thief, arrest, carries, is_sneaking, position, put, rank},
    deeds::{DeedKind, did},
    dungeon::struggles,
    guards::{Alert, PACE, is_private, on_duty},
    prelude::*,
    refusal::Refusal,
    things::turn_key,
    time::spend_steps,
};

/// The furthest that one walk leads, in tiles.
const FURTHEST: i32 = 240;

/// A shut door opens, and so does a locked one for its key.
pub(crate) fn take_step(world: &mut World, dir: Dir) -> Result<(), Refusal> {
    let from = position(world)?;
    if struggles(world) {
        return Ok(());
    }
    let to = from.step(dir);
    let (tiles, mut obstacle) = (tile_map(world), to);
    let is_open = |tile: Tile| {
        obstacle = tile.on(from.floor);
        tiles.admits(obstacle, if obstacle == to { Keys::All } else { Keys::None })
    };
    if !can_step(from.tile, dir, is_open) {
        return Err(Refusal::Blocked(name_of(tiles, obstacle)));
    }
    let is_shut = tiles.is_shut(to);
    if tiles.is_locked(to) {
        turn_key(world, to)?;
    }
    world.resource_mut::<TileMap>().doors.open.extend(is_shut.then_some(to));
    world.resource_mut::<Character>().facing = dir;
    walk_to(world, to)
}

pub(crate) fn climb(world: &mut World, floor: Floor) -> Result<(), Refusal> {
    let from = position(world)?;
    let to = from.tile.on(floor);
    if !tile_map(world).moves(from, Keys::None).any(|next| next == to) {
        return Err(Refusal::NoStairs);
    }
    walk_to(world, to)
}

fn walk_to(world: &mut World, to: Spot) -> Result<(), Refusal> {
    let steps = tread(world, position(world)?, to)?;
    put(world, to);
    did(world, to, DeedKind::Walked);
    spend_steps(world, steps);
    Ok(())
}

fn name_of(tiles: &TileMap, spot: Spot) -> String {
    let ground = || tiles.content().tiles[tiles.get(spot).top()].name.to_lowercase();
    tiles.thing(spot).map_or_else(ground, |thing| thing.name.clone())
}

/// The way that the character would walk to a spot, or to beside it if it is blocked, without its start.
pub fn way_to(world: &World, to: Spot) -> Result<Vec<Spot>, Refusal> {
    let from = position(world)?;
    if !Area::around(from.tile, FURTHEST).contains(to.tile) {
        return Err(Refusal::TooFar);
    }
    let tiles = tile_map(world);
    let near =
        (0..=2).find(|&near| Area::around(to.tile, near).iter().any(|tile| tiles.is_open(tile.on(to.floor))));
    let way = near.and_then(|near| tiles.find_way_near(from, to, near, Keys::None));
    Ok(way.ok_or(Refusal::NoFootway)?.split_off(1))
}

/// The action that leads from one spot to the next.
pub fn stride(from: Spot, to: Spot) -> Option<CharacterAction> {
    (from.steps_to(to) == 1)
        .then(|| from.towards(to).map_or(CharacterAction::Climb(to.floor), CharacterAction::Step))
}

/// Makes the sound of a move that is about to be made, and says how many steps it takes.
fn tread(world: &mut World, from: Spot, to: Spot) -> Result<u32, Refusal> {
    let stands_firm = |alert| alert > Alert::Calm || alert == Alert::Calm && is_private(world, to);
    if arrest(world).is_some() {
        return Err(Refusal::Arrested);
    } else if on_duty(world).iter().any(|guard| guard.position.at == to && stands_firm(guard.alert())) {
        return Err(Refusal::Blocked("a guard".to_owned()));
    }
    let mut thief = world.resource_mut::<Thief>();
    (thief.hiding, thief.peeking) = (None, None);
    let is_laden = world.resource::<Character>().burden(0, world.content()) != Burden::Light;
    make_noise(world, if is_laden { NoiseKind::Clink } else { NoiseKind::Footstep }, to, footfall(world, to));
    if !is_sneaking(world) {
        return Ok(if world.resource::<Character>().burden(0, world.content()) == Burden::Heavy {
            PACE
        } else {
            1
        });
    }
    // Somebody who sneaks shuts each door behind them.
    world.resource_mut::<TileMap>().doors.open.remove(&from);
    Ok(PACE)
}

/// How far a footstep at a spot would carry. One in a public place is nobody's concern.
pub(crate) fn footfall(world: &World, at: Spot) -> u8 {
    let (content, character) = (world.content(), world.resource::<Character>());
    let rules = &content.stealth;
    if at.floor >= Floor::CELLAR && !is_private(world, at) {
        return 0;
    }
    let muffled = if carries(world, rules.tools.shoes.0) { rules.tools.shoes.1.get() } else { 0 };
    let tread = if is_sneaking(world) {
        0
    } else {
        rules.noise.footsteps.at(rank(world, Attribute::Quiet)) - muffled
    };
    let clink = match character.burden(0, content) {
        Burden::Light => 0,
        Burden::Clinking | Burden::Heavy => {
            rules.load.clinks.1.get() - character.perk(Perk::Muffling, content)
        }
    };
    let is_in_rain =
        tile_map(world).is_outdoors(at) && Sky::over(world, at.tile.cell(), world.clock().days()).is_wet();
    (tread.max(clink) - if is_in_rain { rules.noise.rain.get() } else { 0 }).max(0) as u8
}
