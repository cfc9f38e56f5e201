//! Being known for a thief, being caught, and getting free again.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_grid::Spot;
use serde::{Deserialize, Serialize};

use super::{Alert, Thief, Thieving, Watch, guard::Task, is_private, muster::post_at};
use crate::{
    Action, Catalog, Character, Clock, Geography, Refusal, SECONDS_PER_DAY,
    action::pass_seconds,
    character::{position, put, step_aside},
    ground::Ground,
    news::{self, Affair},
    step::{self, DeedKind, did, tell},
    wealth,
    words::counted,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Arrest {
    pub city: CityId,
    pub fine: u64,
}

/// While a guard holds the character.
pub(crate) fn arrest(world: &World) -> Option<Arrest> {
    world.resource::<Thief>().arrest
}

/// Whether somebody there has lately made the character out at a crime.
pub(crate) fn is_wanted(world: &World, city: CityId) -> bool {
    world.resource::<Thief>().wanted.get(&city).is_some_and(|until| until > world.resource::<Clock>())
}

/// Refuses what somebody who is held or hunted cannot do.
pub(crate) fn permit(world: &World, action: &Action) -> Result<(), Refusal> {
    use Action::*;
    let is_getaway = matches!(
        action,
        Travel(_) | Delve(crate::Delving::Journey(_)) | Deal(crate::Deal::Ride(_) | crate::Deal::Sleep)
    );
    match action {
        Thieve(Thieving::PayFine | Thieving::Submit) | Spend(crate::Spending::BribeCaptor) => Ok(()),
        Spend(_) | Step(_) | Climb(_) | WalkTo(_) | Handle(_) | Deal(_) | Thieve(_) | Delve(_)
        | Travel(_)
            if arrest(world).is_some() =>
        {
            Err(Refusal::Arrested)
        }
        _ if is_getaway && world.resource::<Watch>().is_chasing() => Err(Refusal::Hunted),
        _ if is_getaway && position(world).is_ok_and(|at| is_private(world, at)) => Err(Refusal::Trespassing),
        _ => Ok(()),
    }
}

pub(super) fn identify(world: &mut World) {
    let Some(city) = world.resource::<Watch>().city() else { return };
    let (now, at) = (*world.resource::<Clock>(), world.resource::<Character>().at());
    let until = now.hours_on(world.resource::<Catalog>().0.stealth.law.wanted_hours.get());
    let mut thief = world.resource_mut::<Thief>();
    thief.wanted.retain(|_, until| *until > now);
    thief.wanted.insert(city, until);
    // Nobody wants to be caught for having forgotten to stand up.
    thief.is_sneaking = false;
    did(world, at, DeedKind::Spotted);
}

pub(super) fn seize(world: &mut World, how: &str) {
    let Some(city) = world.resource::<Watch>().city() else { return };
    identify(world);
    let (fine, at) = (world.resource::<Catalog>().0.stealth.law.fine, world.resource::<Character>().at());
    let mut thief = world.resource_mut::<Thief>();
    thief.arrests = thief.arrests.saturating_add(1);
    thief.arrest = Some(Arrest { city, fine: u64::from(fine) * u64::from(thief.arrests) });
    thief.hiding = None;
    did(world, at, DeedKind::Caught);
    wealth::confiscate(world);
    tell(world, format!("{how} Whatever you stole is taken back."));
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
    Ground::with(world, |ground, world| {
        let mut watch = world.resource_mut::<Watch>();
        watch.gaps.clear();
        for guard in watch.guards.iter_mut().filter(|guard| guard.alert() > Alert::Calm) {
            guard.suspicion = 0;
            guard.begin(Task::Return, ground);
        }
    });
    crate::sight::look_about(world);
}

/// Before the gate or the door of the guarded place that the character is in.
fn way_out(world: &mut World) -> Option<Spot> {
    let place: PlaceId = post_at(world, world.resource::<Character>().at())?;
    Ground::with(world, |ground, _| Some(ground.sources().building(place)?.ways_in.first()?.outside().into()))
}

pub(super) fn pay_fine(world: &mut World) -> Result<(), Refusal> {
    let Arrest { city, fine } = arrest(world).ok_or(Refusal::NotArrested)?;
    wealth::pay(world, city, fine)?;
    release(world, city);
    tell(world, format!("You pay {fine} coin, and are sent on your way."));
    Ok(())
}

pub(super) fn submit(world: &mut World) -> Result<(), Refusal> {
    let city = arrest(world).ok_or(Refusal::NotArrested)?.city;
    let days = world.resource::<Catalog>().0.stealth.law.days_in_cells.get() as u32;
    release(world, city);
    put(world, world.resource::<Geography>().atlas().site(city).centre.into());
    step_aside(world);
    pass_seconds(world, days * SECONDS_PER_DAY);
    pass_seconds(world, world.resource::<Clock>().seconds_until_day());
    step::jump(world);
    tell(world, format!("After {} in the cells, you are turned out into the square.", counted(days, "day")));
    Ok(())
}

fn release(world: &mut World, city: CityId) {
    let thief = world.resource::<Character>().name.clone();
    news::start(world, city, Affair::Arrest { thief });
    pardon(world, city);
}
