//! Each week an army is paid and fed, or begins to melt away.

use burgage_history::DAYS_PER_WEEK;

use super::{Army, Task, Wars};
use crate::{prelude::*, realm::Realms};

/// An army likes to carry so many weeks of food.
const WEEKS_CARRIED: f32 = 4.0;
/// The share of an army that goes home in a week with no pay or no food.
const DESERTION: f32 = 0.08;
/// The share that dies of fever in a week of a siege.
const FEVER: f32 = 0.008;
/// An army that desertion has left with fewer soldiers than this has melted away.
const REMNANT: u32 = 30;

pub(crate) fn eaten_in_a_day(army: &Army, content: &Content) -> f32 {
    army.men() as f32 * content.needs[content.realms.rations].per_year.get() / DAYS_PER_YEAR as f32
}

pub(crate) fn pay_and_feed(
    mut scribe: Scribe,
    mut wars: ResMut<Wars>,
    mut realms: ResMut<Realms>,
    mut towns: Towns,
) {
    let Wars { wars, armies, .. } = &mut *wars;
    for army in armies.iter_mut().filter(|army| army.men() > 0) {
        if !scribe.turn().wrapping_add(army.id.0).is_multiple_of(DAYS_PER_WEEK)
            || realms.get(army.realm).is_none()
        {
            continue;
        }
        let (rules, days) = (scribe.rules(), army.men() * DAYS_PER_WEEK);
        let (due, treasury) = (u64::from(days) * rules.pay.get() as u64, &mut realms[army.realm].treasury);
        let paid = due.min(*treasury);
        *treasury -= paid;
        towns.book_pay(paid);
        let eaten = DAYS_PER_WEEK as f32 * eaten_in_a_day(army, scribe.content());
        let homes =
            army.levies.iter().map(|levy| levy.0).filter(|&town| realms.owner(town) == Some(army.realm));
        for town in [army.base].into_iter().chain(homes) {
            if army.rations < WEEKS_CARRIED * eaten && !scribe.today.frontiers().of(town).is_besieged {
                army.rations += towns.requisition(
                    town,
                    rules.rations,
                    (WEEKS_CARRIED * eaten - army.rations).min(2.0 * eaten),
                );
            }
        }
        let want = if army.rations < eaten {
            Some(Motive::Unfed)
        } else {
            (2 * paid < due).then_some(Motive::Unpaid)
        };
        army.rations = (army.rations - eaten).max(0.0);
        if matches!(army.task, Task::Siege(_)) {
            army.lose(FEVER, &mut scribe);
        }
        let Some(want) = want else { continue };
        army.send_home(DESERTION, &mut towns, &mut scribe);
        if army.men() < REMNANT {
            let latest = wars.iter().find(|war| war.id == army.war).map(|war| war.latest);
            scribe.write(
                army.at,
                Note::of(Kind::Melted).naming([army.realm]).naming([army.war]).because(want).after(latest),
            );
            army.send_home(1.0, &mut towns, &mut scribe);
        }
    }
}
