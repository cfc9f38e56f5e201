//! Being caught, and getting free again.

use burgage_atlas::compass;
use burgage_content::schema::Goal;
use burgage_economy::Estates;
use pathfinding::prelude::bfs_reach;

use super::{
    alarm::Alarms,
    bounties::lift_bounties,
    guard::{Alert, Guard, Task, each_guard},
    watch::Watch,
};
use crate::{
    character::{Arrest, Character, Thief, arrest, pay, position, put, step_aside},
    deeds::{Deed, DeedKind},
    marks::{Robberies, confiscate, marks, spot_for},
    notices::{Notices, spread_word, tell},
    prelude::*,
    refusal::Refusal,
    sight::look_about,
    things::Dropped,
    time::jump,
};

/// The hour at which a prisoner makes a try at the door.
const SMALL_HOURS: i32 = 1;
/// How many tiles are looked at for somewhere to keep their tools.
const SEARCHED: usize = 400;

/// A guard takes hold of the character. It holds the sentence that says how.
#[derive(Event)]
pub(super) struct Seize(pub(super) &'static str);

pub(super) fn run_down(guards: Query<&Guard>, mut commands: Commands) {
    if guards.iter().any(|guard| guard.alert() == Alert::Chasing) {
        commands.trigger(Seize("You stand still for too long, and the guards run you down."));
    }
}

pub(super) fn seize(
    how: On<Seize>,
    economy: Economy,
    watch: Res<Watch>,
    character: Res<Character>,
    mut thief: ResMut<Thief>,
    mut deeds: MessageWriter<Deed>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(city) = watch.city() else { return };
    if thief.arrest.is_some() {
        return;
    }
    thief.identify(city, economy.clock(), economy.content());
    thief.arrests = thief.arrests.saturating_add(1);
    let mark = watch
        .posts(&economy)
        .find(|(_, it)| it.footprint.area().contains(character.tile))
        .map(|(_, it)| it.id);
    thief.arrest = Some(Arrest { city, fine: 0, mark });
    thief.hiding = None;
    deeds.write(Deed { at: character.at(), kind: DeedKind::Caught });
    commands.run_system_cached(confiscate);
    commands.run_system_cached(assess_fine);
    notices.tell(format!("{} Whatever you stole is taken back.", how.0));
}

/// A sum for each arrest so far, and a share of what is left in the purse.
fn assess_fine(
    catalog: Res<Catalog>,
    character: Res<Character>,
    robberies: Res<Robberies>,
    mut thief: ResMut<Thief>,
    mut notices: ResMut<Notices>,
) {
    let (content, arrests) = (&catalog.0, u64::from(thief.arrests));
    let share = character.pack.purse * character.rigour(content).forfeit.get() as u64 / 100;
    let fine = (u64::from(content.stealth.law.fine) * arrests + share) as f64
        * f64::from(character.left_by(Perk::Leniency, content));
    thief.arrest.iter_mut().for_each(|arrest| arrest.fine = fine as u64);
    if !robberies.tools.is_empty() {
        notices.tell(format!(
            "So are your tools: {}.",
            listed(robberies.tools.iter().map(|tool| tool.label(content)))
        ));
    }
}

/// Ends the arrest, the hunt and the bounties that the town knows of. A trespasser is shown out.
pub(crate) fn pardon(world: &mut World, city: CityId) {
    lift_bounties(world, city);
    world.resource_mut::<Alarms>().stand_down();
    let mut thief = world.resource_mut::<Thief>();
    thief.wanted.remove(&city);
    thief.has_broken_out = false;
    let was_held = thief.arrest.take().is_some();
    if was_held && let Some(street) = way_out(world) {
        put(world, street);
        step_aside(world);
    }
    world.resource_mut::<Watch>().gaps.clear();
    each_guard(world, |mut it, tiles| {
        if it.guard.alert() > Alert::Calm {
            it.guard.suspicion = 0;
            it.begin(Task::Return, tiles);
        }
    });
    look_about(world);
}

/// Before the gate or the door of the guarded place that the character is in.
fn way_out(world: &World) -> Option<Spot> {
    let place = world.resource::<Watch>().post_at(position(world).ok()?, world)?;
    Some(tile_map(world).sources().building(place)?.ways_in.first()?.outside().into())
}

pub(crate) fn pay_fine(world: &mut World) -> Result<(), Refusal> {
    let held @ Arrest { city, fine, .. } = arrest(world).ok_or(Refusal::NotArrested)?;
    pay(world, city, fine)?;
    serve(world, held, 1);
    tell(
        world,
        format!(
            "After a day in the stocks you pay {} coin, and are let go. The town will know your face.",
            number(fine)
        ),
    );
    Ok(())
}

/// The gaoler takes half of the fine, as far as the purse goes.
pub(crate) fn submit(world: &mut World) -> Result<(), Refusal> {
    let held @ Arrest { city, fine, .. } = arrest(world).ok_or(Refusal::NotArrested)?;
    let (days, board) = (
        world.content().stealth.law.days_in_cells.get() as u32,
        (fine / 2).min(world.resource::<Character>().pack.purse),
    );
    pay(world, city, board)?;
    serve(world, held, days);
    tell(
        world,
        format!(
            "After {} in the cells you are turned out, {} coin the poorer. The town will know your face.",
            counted(days, "day"),
            number(board)
        ),
    );
    Ok(())
}

fn serve(world: &mut World, held: Arrest, days: u32) {
    book(world, held);
    pardon(world, held.city);
    world.resource_mut::<Robberies>().tools.clear();
    put(world, world.atlas().site(held.city).centre.into());
    step_aside(world);
    pass_seconds(world, days * SECONDS_PER_DAY);
    pass_seconds(world, world.clock().seconds_until_day());
    jump(world);
}

/// The town talks of it and learns the thief's face, and the mark hires more guards.
fn book(world: &mut World, Arrest { city, mark, .. }: Arrest) {
    let (content, today, thief) =
        (world.content().clone(), world.clock().turn(), world.resource::<Character>().name.clone());
    spread_word(world, city, EventKind::Arrest { thief });
    let known = &mut world.resource_mut::<Thief>().into_inner().known;
    known.retain(|_, until| *until > today);
    known.insert(city, today + content.stealth.law.known_face.0.get() as u32);
    if let Some(family) = mark.and_then(|mark| edit::<Estates>(world, city).into_inner().seated_at(mark)) {
        family.suffer_loss(0, today, &content);
    }
}

/// The cell that the character would be kept in, and the name of its house: the least guarded compound but the one that they
/// were caught in, or else any mark.
pub(crate) fn gaol(world: &World) -> Option<(Spot, String)> {
    let Arrest { city, mark: scene, .. } =
        arrest(world).filter(|_| !world.resource::<Thief>().has_broken_out)?;
    let mark = marks(world, city)
        .into_iter()
        .min_by_key(|mark| (!mark.is_compound, Some(mark.building) == scene))?;
    let cell = spot_for(Goal::Cell, &mark, tile_map(world)).filter(|&cell| tile_map(world).is_open(cell))?;
    Some((cell, mark.name))
}

/// Puts the character in a real cell by night, with their tools somewhere near. Getting out is up to them.
pub(crate) fn break_out(world: &mut World) -> Result<(), Refusal> {
    let held = arrest(world).ok_or(Refusal::NotArrested)?;
    let (cell, house) = gaol(world).ok_or(Refusal::NotOnOffer)?;
    book(world, held);
    pardon(world, held.city);
    put(world, world.atlas().site(held.city).centre.into());
    let (now, night) = (world.clock(), world.clock().next_strike_of(SMALL_HOURS));
    pass_seconds(world, (night.seconds() - now.seconds()) as u32);
    jump(world);
    put(world, cell);
    let mut alarms = Alarms::default();
    if let Some(place) = world.resource::<Watch>().post_at(cell, world) {
        alarms.of_mut(place, world.clock(), world.content()).unsettle(world.content());
    }
    world.insert_resource(alarms);
    let mut thief = world.resource_mut::<Thief>();
    (thief.has_broken_out, thief.is_sneaking, thief.sought_in) = (true, true, Some(held.city));
    tell(
        world,
        format!(
            "You are locked up under {house}. By one in the morning all is quiet, and you have a bent nail."
        ),
    );
    let (tools, store) =
        (std::mem::take(&mut world.resource_mut::<Robberies>().tools), store_near(tile_map(world), cell));
    tools.iter().for_each(|&tool| world.resource_mut::<Dropped>().leave(store.unwrap_or(cell), tool));
    if let Some((at, thing)) =
        store.and_then(|at| Some((at, tile_map(world).thing(at)?.name.clone()))).filter(|_| !tools.is_empty())
    {
        tell(
            world,
            format!(
                "You heard your tools go into {}, to the {}.",
                counted(1, &thing),
                compass(cell.tile, at.tile)
            ),
        );
    }
    jump(world);
    Ok(())
}

/// The nearest container on a cell's floor that no lock but the cell's own shuts off.
fn store_near(tiles: &TileMap, cell: Spot) -> Option<Spot> {
    let mut way_out =
        bfs_reach(cell, |&at| tiles.moves(at, Keys::All).filter(|next| next.floor == cell.floor));
    let door = way_out.find(|&at| tiles.is_door(at))?;
    let beyond = bfs_reach(door, |&at| tiles.moves(at, Keys::None).filter(|next| next.floor == cell.floor))
        .take(SEARCHED);
    beyond
        .flat_map(|at| tiles.reachable_from(at))
        .find(|&at| tiles.serves(at, Purpose::Container) && !tiles.is_locked(at))
}
