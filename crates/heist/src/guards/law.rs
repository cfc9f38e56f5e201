//! Being caught, and getting free again.

use super::{
    guard::{Alert, Guard, Task, each_guard},
    watch::Watch,
};
use crate::{
    character::{Arrest, Character, Thief, arrest, pay, position, put, step_aside},
    deeds::{Deed, DeedKind},
    marks::confiscate,
    notices::{Notices, spread_word, tell},
    prelude::*,
    refusal::Refusal,
    sight::look_about,
    time::jump,
};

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
    today: Today,
    watch: Res<Watch>,
    character: Res<Character>,
    mut thief: ResMut<Thief>,
    mut deeds: MessageWriter<Deed>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(city) = watch.city() else { return };
    thief.identify(city, *today.clock, today.content());
    thief.arrests = thief.arrests.saturating_add(1);
    thief.arrest =
        Some(Arrest { city, fine: u64::from(today.content().stealth.law.fine) * u64::from(thief.arrests) });
    thief.hiding = None;
    deeds.write(Deed { at: character.at(), kind: DeedKind::Caught });
    commands.run_system_cached(confiscate);
    notices.tell(format!("{} Whatever you stole is taken back.", how.0));
}

/// Ends the arrest, the hunt and the town's memory of the character's face. A trespasser is shown out.
pub(crate) fn pardon(world: &mut World, city: CityId) {
    let mut thief = world.resource_mut::<Thief>();
    thief.wanted.remove(&city);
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
    let Arrest { city, fine } = arrest(world).ok_or(Refusal::NotArrested)?;
    pay(world, city, fine)?;
    release(world, city);
    tell(world, format!("You pay {fine} coin, and are sent on your way."));
    Ok(())
}

pub(crate) fn submit(world: &mut World) -> Result<(), Refusal> {
    let city = arrest(world).ok_or(Refusal::NotArrested)?.city;
    let days = world.content().stealth.law.days_in_cells.get() as u32;
    release(world, city);
    put(world, world.atlas().site(city).centre.into());
    step_aside(world);
    pass_seconds(world, days * SECONDS_PER_DAY);
    pass_seconds(world, world.clock().seconds_until_day());
    jump(world);
    tell(world, format!("After {} in the cells, you are turned out into the square.", counted(days, "day")));
    Ok(())
}

fn release(world: &mut World, city: CityId) {
    let thief = world.resource::<Character>().name.clone();
    spread_word(world, city, EventKind::Arrest { thief });
    pardon(world, city);
}
