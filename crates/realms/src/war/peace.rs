//! A war ends when its prize is taken, its attack is beaten, a realm is gone, or both are tired.

use super::{Task, War, Wars};
use crate::{prelude::*, realm::Realms};

/// After so many days both sides are tired, unless a siege is under way, and after twice as many even then.
const WEARINESS: u32 = 3 * DAYS_PER_YEAR;
/// The attackers give up when they have lost so many more fights than they have won.
const BEATEN: i32 = -2;
const TRIBUTE_YEARS: u32 = 10;

pub(crate) fn make_peace(mut scribe: Scribe, mut wars: ResMut<Wars>, mut realms: ResMut<Realms>) {
    let ended: Vec<_> = wars
        .wars
        .iter()
        .filter_map(|war| Some((war.clone(), ending(war, &wars, &realms, &scribe)?)))
        .collect();
    ended.into_iter().for_each(|(war, motive)| conclude(&war, motive, &mut wars, &mut realms, &mut scribe));
}

pub(crate) fn conclude(war: &War, motive: Motive, wars: &mut Wars, realms: &mut Realms, scribe: &mut Scribe) {
    wars.wars.retain(|other| other.id != war.id);
    let (turn, leaders @ [attacker, defender]) = (scribe.turn(), [war.sides[0][0], war.sides[1][0]]);
    scribe.cast[war.id].life.to = Some(turn);
    let (years, dead) =
        (scribe.years_since(war.declaration.turn), scribe.cast[war.id].fallen + scribe.cast[war.id].slain);
    let note = Note::of(Kind::Peace).naming(leaders).naming([war.id]).counting(years, dead);
    let peace = scribe.write(
        if war.latest.turn == turn { war.latest.city } else { war.prize },
        note.because(motive).after(war.latest),
    );
    let [attackers, defenders] = war
        .sides
        .clone()
        .map(|side| side.into_iter().filter(|&it| realms.get(it).is_some()).collect::<Vec<_>>());
    attackers.iter().chain(&defenders).for_each(|&realm| realms[realm].peace = (turn, Some(peace)));
    let truce = turn + scribe.rules().truce_years.get() as u32 * DAYS_PER_YEAR;
    for pair in attackers.iter().flat_map(|&a| defenders.iter().map(move |&b| [a, b])) {
        realms.relate(pair, |it| (it.truce_until, it.quarrel, it.embargo) = (truce, None, None));
    }
    match motive {
        Motive::Repulse if !war.is_to_the_end() => {
            realms[attacker].relations.entry(defender).or_default().tribute_until =
                turn + TRIBUTE_YEARS * DAYS_PER_YEAR;
            let note = Note::of(Kind::Tribute).naming(leaders).naming([war.id]).counting(TRIBUTE_YEARS, 0);
            scribe.write(realms[attacker].capital, note.after(peace));
        }
        Motive::Victory if war.motive == Motive::Toll && realms[defender].toll.take().is_some() => {
            let note = realms[defender].note(Kind::TollLifted).because(Motive::Terms);
            scribe.write(realms[defender].capital, note.after(peace));
        }
        _ => {}
    }
}

fn ending(war: &War, wars: &Wars, realms: &Realms, scribe: &Scribe) -> Option<Motive> {
    let Some((attacker, _)) = realms.get(war.sides[0][0]).zip(realms.get(war.sides[1][0])) else {
        return Some(Motive::Extinction);
    };
    let days = scribe.turn().saturating_sub(war.declaration.turn);
    let is_pressing =
        wars.armies.iter().any(|army| army.war == war.id && matches!(army.task, Task::Siege(_)));
    let has_army =
        wars.armies.iter().any(|army| army.war == war.id && army.realm == attacker.id && !army.is_spent);
    // A warlike ruler who is winning takes more than the quarrel was about.
    let is_sated =
        scribe.lean(attacker.ruler, Leaning::War) <= 0.0 || !has_army || war.score >= 4 || days >= WEARINESS;
    match () {
        () if attacker.towns.contains(&war.prize) && is_sated && !is_pressing => Some(Motive::Victory),
        () if war.score <= BEATEN && !is_pressing && (war.motive != Motive::Throne || days >= WEARINESS) => {
            Some(Motive::Repulse)
        }
        () if days >= WEARINESS * if is_pressing { 2 } else { 1 } => Some(Motive::Weariness),
        () => None,
    }
}
