//! The systems of one day, in order.

use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use burgage_history::EventsInHand;

use crate::{
    ages::{adopt_callings, choose_callings, choose_great_works, invent, learn, order_surveys},
    city::{
        Cities, Today, TownsChanging, build, carry_off_coin, change_ranks, consume, decay, exhaust_seams,
        kindle_fires, live_and_die, move_house, pay_upkeep, produce, prosper, recount, replace_stewards,
        resettle, set_prices, settle_harvests, spread_plague, strike_seams, take_samples, welcome_pilgrims,
    },
    clock::{Clock, SECONDS_PER_DAY},
    country::{settle_villages, tend_villages, work_the_land},
    decisions::{begin_works, choose_works, set_policy},
    expansion::{review_walls, survey_ground},
    founding::{found_daughters, resettle_ruins},
    new_routes::open_routes,
    orders::judge_charters,
    parallel,
    prelude::*,
    trade::{deliver, dispatch, honour_pacts, improve_roads, send_relief},
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn;

/// The stages of a [`Turn`]. A higher layer runs its systems between two of them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum TurnSet {
    /// Carts and ships that are due unload.
    Deliver,
    /// The harvest is settled, fire and plague break out, and seams are found and lost.
    Fortune,
    /// Workplaces turn stock into stock twice a week. The town earns, is taxed and pays upkeep, and its rich families profit.
    Produce,
    /// People use goods twice a week, and weekly are born, die and move.
    Consume,
    /// Prices are set, and stewards choose the tax, what to trade and what to build, and new ground is laid out.
    Plan,
    /// Merchants load and set out. The only stage in which one city touches another's goods or coin.
    Trade,
    /// Sites use labour, materials and coin, and empty buildings decay.
    Build,
    /// Villages grow and clear land, inventions spread, and towns take up callings.
    Advance,
    /// Ranks change, routes improve and open, and settlers found towns and villages. The only stage that changes the atlas.
    Grow,
    /// Rich families move house, and changed towns are counted again.
    Recount,
    /// Samples each city for the graphs, and drops old events.
    Record,
}

/// A schedule that runs in one fixed order, and refuses systems whose order would matter but is not given.
pub fn ordered_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule
}

pub(crate) fn schedule() -> Schedule {
    use TurnSet::*;
    let mut schedule = ordered_schedule(Turn);
    schedule.configure_sets(
        (Deliver, Fortune, Produce, Consume, Plan, Trade, Build, Advance, Grow, Recount, Record).chain(),
    );
    schedule.add_systems((
        deliver.in_set(Deliver),
        (settle_harvests, kindle_fires, spread_plague, strike_seams, exhaust_seams).chain().in_set(Fortune),
        (produce, welcome_pilgrims, prosper, pay_upkeep).chain().in_set(Produce),
        (consume, live_and_die.pipe(resettle)).chain().in_set(Consume),
        (
            (replace_stewards, set_policy, set_prices, choose_works.pipe(begin_works)).chain(),
            (review_walls, choose_great_works.pipe(order_surveys), survey_ground).chain(),
        )
            .chain()
            .in_set(Plan),
        (send_relief, honour_pacts, dispatch).chain().in_set(Trade),
        (build, decay).chain().in_set(Build),
        (tend_villages, work_the_land, invent.pipe(learn), choose_callings.pipe(adopt_callings))
            .chain()
            .in_set(Advance),
        (
            change_ranks.pipe(carry_off_coin),
            improve_roads,
            open_routes,
            resettle_ruins,
            found_daughters,
            settle_villages,
        )
            .chain()
            .in_set(Grow),
        (move_house, recount).chain().in_set(Recount),
        (judge_charters, (take_samples, prune_history)).chain().in_set(Record),
    ));
    schedule
}

fn prune_history(
    today: Today,
    cities: Res<Cities>,
    mut in_hand: ResMut<EventsInHand>,
    mut history: ResMut<History>,
    mut cast: ResMut<Cast>,
) {
    if today.day_of_year() == 0 {
        history.prune(cities.len(), today.turn(), in_hand.0.drain(..));
        cast.forget(&history, today.turn());
    }
}

/// Runs one day, and keeps the hour.
pub fn pass_turn(world: &mut World) {
    world.resource_mut::<Clock>().turn += 1;
    world.trigger(TownsChanging);
    parallel::on_the_pool(world.resource::<Cities>().len(), || world.run_schedule(Turn));
}

/// Runs a turn at each midnight that it passes.
pub fn pass_seconds(world: &mut World, seconds: u32) {
    let mut clock = world.resource_mut::<Clock>();
    let (day, later) = (u64::from(SECONDS_PER_DAY), u64::from(clock.second) + u64::from(seconds));
    clock.second = (later % day) as u32;
    (0..later / day).for_each(|_| pass_turn(world));
}
