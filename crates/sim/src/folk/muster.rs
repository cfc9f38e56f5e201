//! Keeps each city's roll and day for as long as they hold. Whether they were kept never shows.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_layout::Town;
use serde::{Deserialize, Serialize};

use super::{Agenda, Day, Folk, jobs::Staffing, roll::Roll};
use crate::{Catalog, Clock, view::city_view};

/// The game's day, and one more for a camera that lags behind it.
const DAYS_KEPT: usize = 2;

#[derive(Resource, Default)]
pub(crate) struct Musters(Mutex<BTreeMap<CityId, Muster>>);

struct Muster {
    turn: u32,
    town: Arc<Town>,
    count: u32,
    staffing: Staffing,
    roll: Arc<Roll>,
    days: Vec<Arc<Agenda>>,
}

/// Who was hired where the character is. It holds until midnight, whatever their dealings do to prices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hiring {
    city: CityId,
    turn: u32,
    staffing: Staffing,
}

impl Hiring {
    pub(super) fn settle(world: &mut World, city: CityId) {
        let turn = world.resource::<Clock>().turn;
        if Self::current(world, city).is_none() {
            let content = &world.resource::<Catalog>().0;
            let staffing = city_view(world, city).map(|view| Staffing::of(&view, content));
            world.resource_mut::<Folk>().hiring = staffing.map(|staffing| Self { city, turn, staffing });
        }
    }

    fn current(world: &World, city: CityId) -> Option<&Staffing> {
        let hiring = world.resource::<Folk>().hiring.as_ref()?;
        ((hiring.city, hiring.turn) == (city, world.resource::<Clock>().turn)).then_some(&hiring.staffing)
    }
}

fn with_muster<R>(world: &World, city: CityId, read: impl FnOnce(&mut Muster) -> R) -> Option<R> {
    let (view, content) = (city_view(world, city)?, &world.resource::<Catalog>().0);
    let (turn, town, count) = (world.resource::<Clock>().turn, &view.fabric.town, view.people.count);
    let staffing = Hiring::current(world, city).cloned().unwrap_or_else(|| Staffing::of(&view, content));
    let mut musters = world.resource::<Musters>().0.lock().unwrap_or_else(PoisonError::into_inner);
    musters.retain(|&of, kept| {
        kept.turn == turn
            && (of != city
                || Arc::ptr_eq(&kept.town, town) && kept.count == count && kept.staffing == staffing)
    });
    Some(read(musters.entry(city).or_insert_with(|| {
        let roll = Arc::new(Roll::take(&view, turn, &staffing, &world.resource::<Folk>().met, content));
        Muster { turn, town: town.clone(), count, staffing, roll, days: Vec::new() }
    })))
}

pub(super) fn roll_of(world: &World, city: CityId) -> Option<Arc<Roll>> {
    with_muster(world, city, |muster| muster.roll.clone())
}

pub(crate) fn day_of(world: &World, city: CityId, number: i64) -> Option<Arc<Day>> {
    agenda_of(world, city, number)?.day()
}

pub(crate) fn agenda_of(world: &World, city: CityId, number: i64) -> Option<Arc<Agenda>> {
    with_muster(world, city, |muster| {
        muster.days.iter().find(|day| day.number == number).cloned().or_else(|| {
            let day = Arc::new(Agenda::draw_up(world, city, muster.roll.clone(), number)?);
            muster.days.insert(0, day.clone());
            muster.days.truncate(DAYS_KEPT);
            Some(day)
        })
    })?
}
