//! What happens in a day, in order, and what each stage may change.

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    system::SystemParam,
};
use burgage_atlas::{Atlas, CityId, CitySite};
use burgage_content::Content;
use burgage_grid::Seed;

use crate::{
    Catalog, Cities, Clock, Entry, Geography, Happening, annals, character, chronicle,
    city::{self, City},
    clock::{DAYS_PER_WEEK, DAYS_PER_YEAR},
    crew, founding,
    ground::Ground,
    news, steward, trade, wealth,
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// Carts and ships that are due unload.
    Deliver,
    /// The harvest is settled, fire and plague break out, and seams are found and lost.
    Fortune,
    /// Workplaces turn stock into stock, the town earns and is taxed, and its rich families profit.
    Produce,
    /// People use goods, and are born, die and move.
    Consume,
    /// Prices are set, and stewards choose the tax, what to trade and what to build.
    Plan,
    /// Merchants load and set out, with the news. The only stage in which one city touches another's goods or coin.
    Trade,
    /// Sites use labour, materials and coin, and empty buildings decay.
    Build,
    /// Ranks change, roads improve and settlers found towns. The only stage that changes the atlas.
    Grow,
    /// The day is written down, and the character steps out of the builders' way.
    Record,
}

pub(crate) fn schedule() -> Schedule {
    use Stage::*;
    let mut schedule = Schedule::new(Turn);
    // Each stage waits for the last, so other cores help within a stage, through `crew`.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.configure_sets((Deliver, Fortune, Produce, Consume, Plan, Trade, Build, Grow, Record).chain());
    schedule.add_systems((
        trade::deliver.in_set(Deliver),
        (
            city::settle_harvests,
            city::kindle_fires,
            city::spread_plague,
            city::strike_seams,
            city::exhaust_seams,
        )
            .chain()
            .in_set(Fortune),
        (wealth::come_to_light, city::produce, city::prosper, city::pay_upkeep, crate::story::collect_levy)
            .chain()
            .in_set(Produce),
        (city::consume, city::live_and_die.pipe(city::resettle)).chain().in_set(Consume),
        (steward::succeed, steward::set_policy, city::set_prices, steward::choose.pipe(steward::begin))
            .chain()
            .in_set(Plan),
        (trade::dispatch, news::note_departures, news::note_prices).chain().in_set(Trade),
        (city::build, city::decay, wealth::improve_homes, city::move_house, city::recount)
            .chain()
            .in_set(Build),
        (city::judge_standing, trade::improve_roads, founding::found_daughters).chain().in_set(Grow),
        (annals::take_samples, chronicle::prune, crate::things::forget_fallen, character::step_aside)
            .chain()
            .in_set(Record),
    ));
    schedule
}

pub(crate) fn pass_turn(world: &mut World) {
    world.resource_mut::<Clock>().turn += 1;
    world.resource_mut::<Ground>().release();
    crew::muster(world.resource::<Cities>().len(), || world.run_schedule(Turn));
}

/// What every stage reads.
#[derive(SystemParam)]
pub(crate) struct Today<'w> {
    catalog: Res<'w, Catalog>,
    geography: Res<'w, Geography>,
    pub(crate) clock: Res<'w, Clock>,
}

impl Today<'_> {
    pub(crate) fn content(&self) -> &Content {
        &self.catalog.0
    }

    pub(crate) fn atlas(&self) -> &Atlas {
        self.geography.atlas()
    }

    pub(crate) fn site(&self, city: &City) -> &CitySite {
        self.atlas().site(city.id)
    }

    pub(crate) fn name(&self, city: CityId) -> &str {
        &self.atlas().site(city).name.text
    }

    pub(crate) fn turn(&self) -> u32 {
        self.clock.turn
    }

    /// True one day in `period`, and on different days for different cities.
    pub(crate) fn comes_round(&self, city: &City, period: u32) -> bool {
        (self.turn() + city.id.0).is_multiple_of(period)
    }

    /// The day of the week on which a city does its slower business.
    pub(crate) fn is_market_day(&self, city: &City) -> bool {
        self.comes_round(city, DAYS_PER_WEEK)
    }

    pub(crate) fn day_of_year(&self) -> u32 {
        self.turn() % DAYS_PER_YEAR
    }

    /// A line for the chronicle, placed at the city's centre.
    pub(crate) fn entry(&self, city: &City, happening: Happening, text: String, cause: String) -> Entry {
        Entry::new(self.turn(), city.id, happening, self.site(city).centre, text, cause)
    }

    pub(crate) fn seed(&self, city: &City, purpose: &str) -> Seed {
        city.seed.with(self.turn().into()).branch(purpose)
    }
}
