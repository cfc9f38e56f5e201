//! A besieged town yields, is stormed, starves or holds out. What follows may be a sack.

use burgage_economy::{Buildings, Census, People};

use super::{Army, Task, Wars, battle::outskirts};
use crate::{prelude::*, realm::Realms};

/// The days between two tries at a town.
const ASSAULT_DAYS: u32 = 12;
/// Besiegers count double after so many days, as their engines and mines come ready.
const ENGINES: f32 = 220.0;
/// After so many days, besiegers give up unless they are too many for the town to hope.
const PATIENCE: u32 = 300;
/// A town whose people would die of want at this rate a year yields.
const STARVING: f32 = 0.02;
/// The share of the besiegers who die in a storm.
const LADDERS: f32 = 0.15;
/// The chance of a sack after a storm, and what each point of the captain's mercy takes from any chance of one.
const SACK: (f32, f32) = (0.4, 0.25);
/// The share of a sacked town's coin that is carried off.
const PLUNDER: f32 = 0.4;

/// What a town's forts multiply its defence by.
pub(crate) fn fortification(census: &Census, content: &Content) -> f32 {
    let forts = content.realms.forts.iter().filter(|&&(kind, _)| census.counts[kind] > 0);
    forts.map(|(_, times)| times.get()).product()
}

pub(crate) struct Defence {
    pub(crate) militia: f32,
    pub(crate) is_walled: bool,
    /// The soldiers that the militia is a match for.
    pub(crate) worth: f32,
}

impl Defence {
    pub(crate) fn of(people: &People, buildings: &Buildings, census: &Census, content: &Content) -> Self {
        let (militia, is_walled) =
            (people.count as f32 * content.realms.militia.get(), buildings.town.is_walled());
        let wall = if is_walled { content.realms.wall.get() } else { 1.0 };
        Self { militia, is_walled, worth: militia * fortification(census, content) * wall }
    }
}

pub(crate) fn press_sieges(
    mut scribe: Scribe,
    mut wars: ResMut<Wars>,
    mut realms: ResMut<Realms>,
    mut towns: Towns,
) {
    for index in 0..wars.armies.len() {
        let army = wars.armies[index].clone();
        let Task::Siege(siege) = army.task else { continue };
        let (town, days) = (army.at, scribe.turn().saturating_sub(siege.turn));
        let war = wars
            .get(army.war)
            .filter(|_| towns.people(town) > 0 && realms.get(army.realm).is_some())
            .cloned();
        let Some((war, holder)) =
            war.zip(realms.owner(town)).filter(|(war, holder)| war.are_foes(army.realm, *holder))
        else {
            wars.armies[index].task = Task::Camp;
            continue;
        };
        let betrayal = realms.fiefs[town.index()].betrayal.take().filter(|&event| event > siege);
        if betrayal.is_none() && (days == 0 || !days.is_multiple_of(ASSAULT_DAYS)) {
            continue;
        }
        let friends = wars.armies.iter().filter(|it| {
            it.at == town && it.war == war.id && !it.is_spent && !matches!(it.task, Task::March { .. })
        });
        let besiegers: f32 =
            friends.filter(|it| !war.are_foes(it.realm, army.realm)).map(|it| it.strength(&scribe)).sum();
        let treachery = betrayal.map(|_| (Kind::Surrendered, Some(Motive::Treachery)));
        let Some((kind, motive)) = treachery.or_else(|| outcome(town, besiegers, days, &towns, &scribe))
        else {
            continue;
        };
        let dead = if kind == Kind::Stormed { wars.armies[index].lose(LADDERS, &mut scribe) } else { 0 };
        let note = Note::of(kind).naming([army.captain]).naming([army.realm, holder]).naming([war.id]);
        let event =
            scribe.write(town, note.counting(days, dead).because(motive).after(betrayal.unwrap_or(siege)));
        (wars.armies[index].task, wars.armies[index].is_spent) = (Task::Camp, kind == Kind::SiegeLifted);
        wars.credit(&army, if kind == Kind::SiegeLifted { holder } else { army.realm }, event);
        if kind == Kind::SiegeLifted {
            continue;
        }
        let is_decisive = war.is_to_the_end()
            && town == realms[holder].capital
            && war.sides[war.side_of(holder).unwrap_or(0)][0] == holder
            && (war.motive == Motive::Throne || war.side_of(holder) == Some(1));
        // An ally's gains go to the realm whose war it is.
        let taker = war
            .side_of(army.realm)
            .map(|side| war.sides[side][0])
            .filter(|&it| realms.get(it).is_some())
            .unwrap_or(army.realm);
        for lost in realms[holder].towns.clone().into_iter().filter(|&it| it == town || is_decisive) {
            let was_ours = realms.fiefs[lost.index()].taken_from == Some(taker) || war.is_to_the_end();
            realms.hand_over(lost, Some(taker), Some(event), &mut scribe);
            realms.fiefs[lost.index()].taken_from = (!was_ours).then_some(holder);
        }
        let fury = if kind == Kind::Stormed { SACK.0 } else { 0.0 }
            - SACK.1 * scribe.lean(army.captain, Leaning::Mercy);
        if scribe.happens("sack", town.0, fury) {
            sack(&army, event, &wars, &mut realms, &mut towns, &mut scribe);
        }
    }
}

/// How a siege ends today, if it does.
fn outcome(
    town: CityId,
    besiegers: f32,
    days: u32,
    towns: &Towns,
    scribe: &Scribe,
) -> Option<(Kind, Option<Motive>)> {
    let parts = towns.get(town);
    let Defence { militia, is_walled, worth: defence } =
        Defence::of(parts.people, parts.buildings, parts.census, scribe.content());
    let attack =
        besiegers * (1.0 + days as f32 / ENGINES) * (0.5 + 0.5 * scribe.seed("assault", town.0).unit());
    let (kind, motive) = match () {
        () if !is_walled && attack > defence => (Kind::Surrendered, Motive::NoWalls),
        () if is_walled && attack > defence && days >= 3 * ASSAULT_DAYS => {
            return Some((Kind::Stormed, None));
        }
        () if is_walled && parts.people.want(scribe.content()) > STARVING && days >= 5 * ASSAULT_DAYS => {
            (Kind::Surrendered, Motive::Starved)
        }
        () if days >= PATIENCE && 2.0 * besiegers > defence => (Kind::Surrendered, Motive::Despair),
        () if days >= PATIENCE || (2.0 * besiegers < militia && days >= 3 * ASSAULT_DAYS) => {
            (Kind::SiegeLifted, if is_walled { Motive::StoutWalls } else { Motive::Militia })
        }
        () => return None,
    };
    Some((kind, Some(motive)))
}

/// The quarter that the army came in by burns, and some of the people flee to the nearest town that is out of the war.
fn sack(
    army: &Army,
    capture: EventId,
    wars: &Wars,
    realms: &mut Realms,
    towns: &mut Towns,
    scribe: &mut Scribe,
) {
    let (town, (killed, fleeing, burning)) = (army.at, scribe.rules().sack);
    let (centre, standing) = (scribe.atlas().site(town).centre.centre(), towns.get(town).census.standing);
    let at = Tile::containing(centre.lerp(outskirts(town, army.base, towns, scribe), 0.45));
    let burnt = towns.burn(town, at, burning.get());
    realms[army.realm].treasury += towns.plunder(town, PLUNDER);
    let dead = (towns.people(town) as f32 * killed.get()) as u32;
    towns.get_mut(town).people.count -= dead;
    scribe.cast[army.war].slain += dead;
    let note = Note::of(Kind::Sacked).naming([army.captain]).naming([army.realm]).naming([army.war]);
    let sack = scribe.write(town, note.counting(burnt, dead).at(at).after(capture));
    realms.fiefs[town.index()].ashes = Some((sack, standing));

    let near = scribe.today.network().partners(town).iter().map(|journey| journey.city);
    let refuge = near
        .filter(|&it| towns.people(it) > 0 && !wars.is_besieged(it))
        .min_by_key(|&it| realms.owner(it).is_some_and(|realm| wars.involve(realm)));
    let fled = (towns.people(town) as f32 * fleeing.get()) as u32;
    if let Some(refuge) = refuge.filter(|_| fled > 1) {
        towns.get_mut(town).people.count -= fled;
        towns.take_in(refuge, fled);
        scribe.write(
            refuge,
            Note::of(Kind::Refugees).naming([town]).naming([army.war]).counting(fled, 0).after(sack),
        );
    }
}
