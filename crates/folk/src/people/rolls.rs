//! Caches each town's and village's roll and day for as long as they hold.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::system::SystemParam;
use burgage_actors::TileMap;
use burgage_economy::Economy;
use burgage_realms::Gentry;

use super::{
    Acquaintances, Agenda, Community, Day, PersonId,
    jobs::Staffing,
    roll::{LazyRoll, Roll},
};
use crate::prelude::*;

/// The game's day, and one more for a camera that lags behind it.
const DAYS_KEPT: usize = 2;

#[derive(Resource, Default)]
pub(crate) struct RollCache(Mutex<BTreeMap<Community, Kept>>);

struct Kept {
    turn: u32,
    town: Arc<Town>,
    count: u32,
    staffing: Staffing,
    roll: Arc<LazyRoll>,
    days: Vec<Arc<Agenda>>,
}

/// Who was hired in the player's town. It holds until midnight, whatever the player's dealings do to prices.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hiring(Option<DaysHiring>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct DaysHiring {
    city: CityId,
    turn: u32,
    staffing: Staffing,
}

impl Hiring {
    pub(crate) fn settle(&mut self, city: CityId, economy: &dyn ReadEconomy) {
        let turn = economy.clock().turn();
        if self.current(city, turn).is_none() {
            let staffing = economy.city(city).map(|view| Staffing::of(&view, economy.content()));
            self.0 = staffing.map(|staffing| DaysHiring { city, turn, staffing });
        }
    }

    fn current(&self, city: CityId, turn: u32) -> Option<&Staffing> {
        self.0.as_ref().filter(|it| (it.city, it.turn) == (city, turn)).map(|it| &it.staffing)
    }
}

/// Gives a system the [`Register`].
#[derive(SystemParam)]
pub struct Townsfolk<'w, 's> {
    economy: Economy<'w, 's>,
    tiles: Res<'w, TileMap>,
    gentry: Res<'w, Gentry>,
    met: Res<'w, Acquaintances>,
    hiring: Res<'w, Hiring>,
    cache: Res<'w, RollCache>,
}

impl Townsfolk<'_, '_> {
    pub fn register(&self) -> Register<'_> {
        let Self { economy, tiles, gentry, met, hiring, cache } = self;
        Register { economy, tiles, gentry, met, hiring, cache }
    }
}

/// Everything that a town's people are derived from.
#[derive(Clone, Copy)]
pub struct Register<'a> {
    pub economy: &'a dyn ReadEconomy,
    tiles: &'a TileMap,
    gentry: &'a Gentry,
    pub(super) met: &'a Acquaintances,
    hiring: &'a Hiring,
    cache: &'a RollCache,
}

impl<'a> Register<'a> {
    pub fn of(world: &'a World) -> Self {
        Self {
            economy: world,
            tiles: world.resource(),
            gentry: world.resource(),
            met: world.resource(),
            hiring: world.resource(),
            cache: world.resource(),
        }
    }

    pub(super) fn sources(self) -> Sources {
        self.tiles.fresh_sources(self.economy)
    }

    fn with_kept<R>(self, community: Community, read: impl FnOnce(&mut Kept) -> R) -> Option<R> {
        let (view, content) = (self.economy.city(community.city)?, self.economy.content());
        let (turn, town, count) =
            (self.economy.clock().turn(), &view.buildings.town, community.people(&view));
        let staffing = match self.hiring.current(community.city, turn) {
            _ if !community.is_town() => Staffing::of_village(&view, community, content),
            Some(settled) => settled.clone(),
            None => Staffing::of(&view, content),
        };
        let mut cache = self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.retain(|&of, kept| {
            kept.turn == turn
                && (of != community
                    || Arc::ptr_eq(&kept.town, town) && kept.count == count && kept.staffing == staffing)
        });
        Some(read(cache.entry(community).or_insert_with(|| {
            let roll = Arc::new(self.lazy_roll(&view, community, staffing.clone()));
            Kept { turn, town: town.clone(), count, staffing, roll, days: Vec::new() }
        })))
    }

    fn lazy_roll(self, view: &CityView, community: Community, staffing: Staffing) -> LazyRoll {
        let (record, census, content) = (view.record(), view.census.clone(), self.economy.content().clone());
        let gentry = self
            .gentry
            .living_in(community.city)
            .map(|(id, home)| (id, self.economy.cast()[id].clone(), home));
        let met = self
            .met
            .0
            .iter()
            .filter(|(id, _)| id.city == community.city)
            .map(|(&id, known)| (id, known.clone()));
        let (gentry, met, turn) = (gentry.collect(), met.collect(), self.economy.clock().turn());
        LazyRoll::new(Box::new(move || {
            Roll::take(&record.view(&census), community, turn, &staffing, &met, gentry, &content)
        }))
    }

    pub(super) fn roll(self, community: Community) -> Option<Arc<LazyRoll>> {
        self.with_kept(community, |kept| kept.roll.clone())
    }

    /// The roll that somebody would be on.
    pub(super) fn roll_with(self, person: PersonId) -> Option<Arc<LazyRoll>> {
        self.roll(Community::of(person, self.economy))
    }

    pub fn day(self, community: impl Into<Community>, number: i64) -> Option<Arc<Day>> {
        self.agenda(community.into(), number)?.day()
    }

    pub(crate) fn agenda(self, community: Community, number: i64) -> Option<Arc<Agenda>> {
        self.with_kept(community, |kept| {
            kept.days.iter().find(|day| day.number == number).cloned().or_else(|| {
                let day = Arc::new(Agenda::draw_up(self, community, kept.roll.clone(), number)?);
                kept.days.insert(0, day.clone());
                kept.days.truncate(DAYS_KEPT);
                Some(day)
            })
        })?
    }
}
