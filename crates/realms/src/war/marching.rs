//! Where an army goes next. It travels the routes from town to town, and stops at the first that is the enemy's.

use burgage_history::DAYS_PER_WEEK;

use super::{Army, Task, War, Wars, battle::outskirts};
use crate::{prelude::*, realm::Realms};

/// A captain will march to a siege with this share of the besiegers' strength.
const DARING: f32 = 0.6;

pub(crate) fn march(mut scribe: Scribe, mut wars: ResMut<Wars>, realms: Res<Realms>, towns: Towns) {
    for index in 0..wars.armies.len() {
        let army = &mut wars.armies[index];
        match army.task {
            Task::March { to, due, .. } if due <= scribe.turn() => (army.at, army.task) = (to, Task::Camp),
            Task::Camp if scribe.turn().is_multiple_of(DAYS_PER_WEEK) => {}
            _ => continue,
        }
        let army = &wars.armies[index];
        let (war, owner) = (
            wars.get(army.war).filter(|_| !army.is_spent),
            realms.owner(army.at).filter(|_| towns.people(army.at) > 0),
        );
        let is_hostile = war.zip(owner).is_some_and(|(war, owner)| war.are_foes(army.realm, owner));
        let is_friendly = owner == Some(army.realm)
            || war.zip(owner).is_some_and(|(war, it)| war.side_of(it) == war.side_of(army.realm));
        let has_foes_here = war.is_some_and(|war| {
            wars.armies.iter().any(|it| {
                it.at == army.at
                    && !matches!(it.task, Task::March { .. })
                    && !it.is_spent
                    && it.war == war.id
                    && war.are_foes(it.realm, army.realm)
            })
        });
        let task = match war {
            // The battle comes first.
            Some(_) if has_foes_here => Task::Camp,
            Some(_) if is_hostile && wars.is_besieged(army.at) => Task::Camp,
            Some(war) if is_hostile => {
                let note = Note::of(Kind::Siege)
                    .naming([army.captain])
                    .naming([army.realm])
                    .naming(owner)
                    .naming([war.id])
                    .at(Tile::containing(outskirts(army.at, army.base, &towns, &scribe)));
                Task::Siege(scribe.write(army.at, note.counting(army.men(), 0).after(war.latest)))
            }
            Some(war) => set_out(army, goal(army, war, &wars, &realms, &scribe), &scribe),
            None => {
                let homes = realms.get(army.realm).into_iter().flat_map(|realm| realm.towns.iter().copied());
                set_out(army, nearest(homes, army.at, &scribe), &scribe)
            }
        };
        let army = &mut wars.armies[index];
        army.base = if is_friendly { army.at } else { army.base };
        army.task = task;
    }
}

fn nearest(towns: impl Iterator<Item = CityId>, from: CityId, scribe: &Scribe) -> Option<CityId> {
    towns.min_by_key(|&town| scribe.distance(town, from) as u32)
}

/// A friend's siege comes first. Then the attackers make for the prize, and the defenders guard it or strike back.
fn goal(army: &Army, war: &War, wars: &Wars, realms: &Realms, scribe: &Scribe) -> Option<CityId> {
    let side = war.side_of(army.realm)?;
    let foes = || {
        wars.armies.iter().filter(|it| it.war == war.id && !it.is_spent && war.are_foes(it.realm, army.realm))
    };
    let beatable = foes().filter(|foe| {
        matches!(foe.task, Task::Siege(_)) && army.strength(scribe) >= DARING * foe.strength(scribe)
    });
    let enemy = realms.get(war.sides[1 - side][0])?;
    let theirs = || enemy.towns.iter().copied();
    let lost = theirs().filter(|town| {
        realms.fiefs[town.index()].joined > Some(war.declaration)
            && realms.fiefs[town.index()].taken_from.is_some()
    });
    let is_stronger = army.strength(scribe) > foes().map(|foe| foe.strength(scribe)).sum();
    nearest(beatable.map(|foe| foe.at), army.at, scribe)
        .or_else(|| nearest(lost, army.at, scribe).filter(|_| is_stronger))
        .or(Some(war.prize).filter(|prize| side == 0 && enemy.towns.contains(prize)))
        .or_else(|| {
            nearest(theirs(), army.at, scribe).filter(|_| side == 0 || (is_stronger && war.score < 0))
        })
        .or(Some(war.prize).filter(|&prize| !wars.is_besieged(prize)))
}

/// An army with no way to go waits where it is.
fn set_out(army: &Army, goal: Option<CityId>, scribe: &Scribe) -> Task {
    let first_leg = goal.filter(|&goal| goal != army.at).and_then(|goal| {
        let journey = scribe.today.network().journey(army.at, goal, scribe.atlas(), scribe.content())?;
        let (leg, left) = (*journey.legs.first()?, scribe.turn());
        let due = left + (leg.days() * scribe.rules().march.get() as f32).ceil() as u32;
        Some(Task::March { leg, to: journey.through.first().copied().unwrap_or(goal), goal, left, due })
    });
    first_leg.unwrap_or(Task::Camp)
}
