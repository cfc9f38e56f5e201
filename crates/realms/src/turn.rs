//! This layer's systems, in the order that they run in a turn.

use bevy_ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use burgage_economy::{Cities, Clock, TurnSet};
use burgage_history::EventsInHand;

use crate::{
    dynasty::{families, feuds},
    faith::{self, Faiths},
    gentry::{self, Gentry, deaths, homes, houses, posts},
    outlaws::{self, Outlaws},
    prelude::*,
    realm::Realms,
    statecraft::{borders, diplomacy, finance, fortunes, founding, quarrels, succession, unrest, works},
    war::{self, Wars, battle, marching, muster, peace, siege, supply},
};

/// The gentry, realms, faiths and armies act, between the towns' eating and their planning.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Politics;

/// People are named in the day's events, after the towns have been counted.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Credits;

pub(crate) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let is_due = || is_new_month.or_else(has_new_towns);
    let enrolling =
        (houses::raise_houses, faith::give_faiths, founding::enrol_towns).chain().run_if(is_due());
    let councils = (
        (finance::collect_taxes, finance::set_taxes_and_tolls, works::build_works, works::give_alms).chain(),
        (quarrels::pick_quarrels, quarrels::press_quarrels, diplomacy::treat, unrest::stir_unrest).chain(),
        (fortunes::mark_milestones, fortunes::note_rebuilding).chain(),
        (faith::raise_prophets, faith::spread_faiths, faith::tend_shrines).chain(),
        (outlaws::gather_bands, outlaws::hunt_bands).chain(),
        (families::marry_and_bear, feuds::pursue_feuds, deaths::age_and_die).chain(),
    );
    let fighting =
        (muster::muster, supply::pay_and_feed, marching::march, battle::fight_battles, siege::press_sieges);
    let succeeding = (houses::inherit_houses, succession::crown_heirs, muster::replace_captains);
    let politics = (
        enrolling,
        fortunes::replace_capitals,
        councils.chain().run_if(is_new_month),
        outlaws::rob_loads,
        (fighting.chain(), fortunes::replace_capitals).chain().run_if(war::is_any_war),
        succeeding.chain().run_if(gentry::has_deaths),
        (peace::make_peace, muster::disband).chain().run_if(war::is_any_war),
        posts::appoint_stewards,
        (posts::appoint_priests_and_builders, homes::find_homes)
            .chain()
            .run_if(is_new_month.or_else(is_first_day)),
        gentry::bury_the_dead,
        borders::draw_borders,
    );
    let credits = (posts::credit_people, hold_events.run_if(is_new_year));
    (
        politics.chain().in_set(Politics).after(TurnSet::Consume).before(TurnSet::Plan),
        credits.chain().in_set(Credits).after(TurnSet::Recount).before(TurnSet::Record),
    )
        .into_configs()
}

fn is_new_month(clock: Res<Clock>) -> bool {
    clock.turn().is_multiple_of(MONTH)
}

fn is_new_year(clock: Res<Clock>) -> bool {
    clock.turn().is_multiple_of(DAYS_PER_YEAR)
}

fn has_new_towns(cities: Res<Cities>, realms: Res<Realms>) -> bool {
    realms.fiefs.len() < cities.0.len()
}

/// Whether the first realms formed today.
fn is_first_day(clock: Res<Clock>, cast: Res<Cast>) -> bool {
    cast.realms.first().is_some_and(|first| first.life.from == clock.turn())
}

/// Keeps the history from forgetting what may yet be given as a cause.
fn hold_events(
    realms: Res<Realms>,
    gentry: Res<Gentry>,
    wars: Res<Wars>,
    faiths: Res<Faiths>,
    outlaws: Res<Outlaws>,
    mut in_hand: ResMut<EventsInHand>,
) {
    let of_realms = realms.iter().flat_map(|realm| {
        let relations = realm
            .relations
            .values()
            .flat_map(|it| [it.alliance, it.marriage, it.embargo, it.quarrel.as_ref().map(|it| it.latest)]);
        relations.chain([realm.accession.0, realm.tax.1, realm.toll, realm.peace.1])
    });
    let of_towns = realms
        .fiefs
        .iter()
        .flat_map(|fief| [fief.joined, fief.warning])
        .chain(faiths.kept.iter().map(|kept| kept.1));
    let feuds = gentry.houses.values().map(|house| house.feud.map(|feud| feud.1));
    let others = wars.sieges().map(|siege| siege.1).chain(outlaws.0.iter().map(|band| band.rise));
    in_hand.0.extend(of_realms.chain(of_towns).chain(feuds).flatten().chain(others));
}
