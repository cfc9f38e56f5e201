//! Armies are called up from a realm's towns, and sent back to them.

use super::{Army, Task, Wars};
use crate::{
    character::COMING_OF_AGE,
    gentry::{Gentry, Outline},
    prelude::*,
    realm::{Realm, Realms},
};

/// The days after a declaration before anybody is ready, and after the loss of an army before there is another.
const CALLING_UP: u32 = 15;
const RECOVERY: u32 = 240;
/// A realm calls up no more soldiers than it could pay for so many days.
const CAMPAIGN_DAYS: u64 = 200;
/// Fewer soldiers than this are no army.
const FEWEST: u32 = 15;
/// A town sends half as many soldiers to a war that is so many cells away. A restless one sends none.
const FAR: f32 = 50.0;
/// An ally sends this share of what it could.
pub(crate) const ALLIED_EFFORT: f32 = 0.6;

pub(crate) fn muster(
    mut scribe: Scribe,
    mut wars: ResMut<Wars>,
    mut realms: ResMut<Realms>,
    mut gentry: ResMut<Gentry>,
    mut towns: Towns,
) {
    let today = scribe.turn();
    for war in
        wars.wars.iter().filter(|war| war.declaration.turn + CALLING_UP <= today).cloned().collect::<Vec<_>>()
    {
        for (place, &id) in war.sides.iter().flat_map(|side| side.iter().enumerate()) {
            let Some(realm) = realms.get(id).filter(|realm| realm.next_muster <= scribe.turn()) else {
                continue;
            };
            let start = free_towns(realm, &wars, &towns).min_by_key(|&town| town != realm.capital);
            let Some(start) =
                start.filter(|_| wars.armies.iter().all(|army| (army.realm, army.war) != (id, war.id)))
            else {
                continue;
            };
            let effort = if place == 0 { 1.0 } else { ALLIED_EFFORT };
            let Some(levies) = levies(realm, war.prize, effort, &realms, &wars, &towns, &scribe) else {
                realms[id].next_muster = scribe.turn() + MONTH;
                continue;
            };
            let men: u32 = levies.iter().map(|levy| levy.1).sum();
            levies.iter().for_each(|&(town, men)| towns.get_mut(town).people.count -= men);
            scribe.cast[war.id].raised += men;
            let captain = choose_captain(realm, &wars, &mut gentry, &mut scribe);
            let note = Note::of(Kind::Mustered)
                .naming([captain])
                .naming([id])
                .naming([war.id])
                .counting(men, levies.len() as u32);
            scribe.write(start, note.after(war.latest));
            let army = Army {
                id: wars.next_army,
                realm: id,
                war: war.id,
                captain,
                levies,
                rations: 0.0,
                at: start,
                base: start,
                task: Task::Camp,
                is_spent: false,
            };
            wars.next_army.0 = wars.next_army.0.wrapping_add(1);
            wars.armies.push(army);
        }
    }
}

fn free_towns(realm: &Realm, wars: &Wars, towns: &Towns) -> impl Iterator<Item = CityId> {
    realm.towns.iter().copied().filter(|&town| !wars.is_besieged(town) && towns.people(town) > 0)
}

/// The soldiers that each town would send to a war for `prize`. `None` if they are too few.
pub(crate) fn levies(
    realm: &Realm,
    prize: CityId,
    effort: f32,
    realms: &Realms,
    wars: &Wars,
    towns: &Towns,
    scribe: &Scribe,
) -> Option<Vec<(CityId, u32)>> {
    let willing = |town: CityId| {
        let loyalty = (1.0 - realms.fiefs[town.index()].unrest).max(0.0);
        let far = scribe.distance(town, prize) / FAR;
        towns.people(town) as f32 * loyalty / (1.0 + far * far)
    };
    let people: f32 = free_towns(realm, wars, towns).map(willing).sum();
    let funds = realm.treasury + realm.revenue * CAMPAIGN_DAYS / u64::from(MONTH);
    let affordable = funds as f32 / (CAMPAIGN_DAYS as f32 * scribe.rules().pay.get() as f32).max(1.0);
    let share = scribe.rules().levy.get().min(affordable / people).min(0.5) * effort;
    let levies: Vec<_> = free_towns(realm, wars, towns)
        .map(|town| (town, (willing(town) * share) as u32))
        .filter(|levy| levy.1 > 0)
        .collect();
    (levies.iter().map(|levy| levy.1).sum::<u32>() >= FEWEST).then_some(levies)
}

/// A warlike ruler leads in person. Otherwise it is a grown child of the ruler's who is no fool, or a soldier by trade.
fn choose_captain(realm: &Realm, wars: &Wars, gentry: &mut Gentry, scribe: &mut Scribe) -> NotableId {
    let is_fit = |&it: &NotableId| {
        gentry.is_alive(it)
            && (COMING_OF_AGE..62).contains(&scribe.age(it))
            && wars.armies.iter().all(|army| army.captain != it)
    };
    let ruler = Some(realm.ruler).filter(|&it| scribe.lean(it, Leaning::War) > 0.0);
    let children = gentry
        .grown_children(realm.ruler, scribe)
        .filter(|&it| scribe.lean(it, Leaning::War) + scribe.lean(it, Leaning::Skill) > 0.0);
    let veterans = scribe
        .cast
        .holders(Office::Captain(realm.id))
        .into_iter()
        .rev()
        .map(|(it, _)| it)
        .filter(|&it| scribe.cast[it].house.is_none());
    let captain = ruler.into_iter().chain(children).chain(veterans).find(is_fit);
    let captain = captain.unwrap_or_else(|| gentry.add(realm.capital, Outline::aged(28..46), scribe));
    scribe.appoint(captain, Office::Captain(realm.id));
    captain
}

pub(crate) fn replace_captains(
    mut scribe: Scribe,
    mut wars: ResMut<Wars>,
    realms: Res<Realms>,
    mut gentry: ResMut<Gentry>,
) {
    for index in 0..wars.armies.len() {
        let army = &wars.armies[index];
        if let Some(realm) = realms.get(army.realm).filter(|_| !gentry.is_alive(army.captain)) {
            wars.armies[index].captain = choose_captain(realm, &wars, &mut gentry, &mut scribe);
        }
    }
}

/// Sends home each army that is broken, has no realm, or is back among friends with nothing left to do.
pub(crate) fn disband(
    mut scribe: Scribe,
    mut wars: ResMut<Wars>,
    mut realms: ResMut<Realms>,
    mut towns: Towns,
) {
    let Wars { wars, armies, .. } = &mut *wars;
    armies.retain_mut(|army| {
        if wars.iter().all(|war| war.id != army.war) {
            army.is_spent = true;
            army.task = if let Task::Siege(_) = army.task { Task::Camp } else { army.task };
        }
        let is_home = army.is_spent && army.task == Task::Camp && realms.owner(army.at) == Some(army.realm);
        if !is_home && army.men() >= FEWEST && realms.get(army.realm).is_some() {
            return true;
        }
        army.send_home(1.0, &mut towns, &mut scribe);
        scribe.dismiss(army.captain, Office::Captain(army.realm));
        if realms.get(army.realm).is_some() {
            realms[army.realm].next_muster = scribe.turn() + RECOVERY;
        }
        false
    });
}
