//! A realm finds a grievance against a neighbour, may shut its markets over it, and may go to war.

use burgage_atlas::Warfare;

use crate::{
    character::COMING_OF_AGE,
    faith::Faiths,
    prelude::*,
    realm::{Border, Quarrel, Realm, Realms},
    war::{
        Wars,
        muster::{ALLIED_EFFORT, levies},
    },
};

/// The chance at each council that a ruler with no leaning takes up a grievance, and then lays an embargo.
const OFFENCE: f32 = 0.09;
const EMBARGO: f32 = 0.2;
/// The years after which a quarrel goes cold, and after which a lost town is given up.
const COOLING: u32 = 10;
const LONGING: u32 = 60;
/// Nobody attacks with less than this share of the soldiers who would defend.
const HOPELESS: f32 = 0.5;
/// A seam is worth a war from so much richness.
const RICH_SEAM: u8 = 50;

/// How many times readier than most a ruler is to quarrel and to fight.
fn belligerence(ruler: NotableId, scribe: &Scribe) -> f32 {
    if scribe.age(ruler) < COMING_OF_AGE { 0.2 } else { libm::powf(1.7, scribe.lean(ruler, Leaning::War)) }
}

pub(crate) fn pick_quarrels(
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    wars: Res<Wars>,
    faiths: Res<Faiths>,
    towns: Towns,
) {
    for id in realms.in_council(&scribe) {
        let realm = &realms[id];
        let is_busy = wars.involve(id) || realm.relations.values().any(|relation| relation.quarrel.is_some());
        if is_busy || !scribe.happens("offence", id.0, OFFENCE * belligerence(realm.ruler, &scribe)) {
            continue;
        }
        let is_fair_game = |border: &Border| {
            let relation = realms.relation(id, border.realm);
            relation.truce_until <= scribe.turn() && relation.alliance.is_none()
        };
        let borders = realms.borders(id, &scribe).into_iter().filter(is_fair_game).take(4);
        let grievances = borders.flat_map(|border| {
            grievances(id, border, &realms, &faiths, &towns, &scribe)
                .into_iter()
                .map(move |it| (border.realm, it))
        });
        let luck = |(other, quarrel): &(RealmId, Quarrel)| {
            scribe.seed("grievance", other.0).with(quarrel.motive as u64).bits()
        };
        let Some((other, mut quarrel)) = grievances.min_by_key(luck) else { continue };
        quarrel.latest = scribe.write(
            quarrel.prize,
            quarrel.explain(realm.note(Kind::Demand).naming([other]), scribe.content()),
        );
        realms[id].relations.entry(other).or_default().quarrel = Some(quarrel);
    }
}

/// Each has the event that gave rise to it.
fn grievances(
    id: RealmId,
    border: Border,
    realms: &Realms,
    faiths: &Faiths,
    towns: &Towns,
    scribe: &Scribe,
) -> Vec<Quarrel> {
    let (realm, other, near) = (&realms[id], &realms[border.realm], border.theirs);
    let quarrel =
        |motive, prize, cause: Option<EventId>| Some(Quarrel { motive, prize, ore: None, latest: cause? });
    let lost = other.towns.iter().find_map(|&town| {
        let fief = &realms.fiefs[town.index()];
        let loss =
            fief.joined.filter(|it| fief.taken_from == Some(id) && scribe.years_since(it.turn) < LONGING);
        quarrel(Motive::LostTown, town, loss)
    });
    let trades = towns.get(border.ours).dealings.0.iter().any(|it| realms.owner(it.city) == Some(other.id));
    let is_hypocrisy = realm.toll.is_some();
    let seams = scribe.content().economy.land.seams.iter().map(|&(ore, _)| ore);
    let mine = seams.filter(|&ore| towns.get(near).city.riches[ore] >= RICH_SEAM).find_map(|ore| {
        let strike = scribe.history.since(near, 0).find(|event| match &event.kind {
            EventKind::Strike { ore: struck } => *struck == ore,
            EventKind::Founded { attractions, .. } => attractions.contains(&ore),
            _ => false,
        });
        Some(Quarrel { ore: Some(ore), ..quarrel(Motive::Mine, near, strike.map(|event| event.id))? })
    });
    let hunger = scribe
        .latest(border.ours, &[Category::Famine, Category::BadHarvest], 1)
        .filter(|_| towns.get(near).fortune.harvest >= 1.0);
    let is_heresy =
        scribe.lean(realm.ruler, Leaning::Piety) > 0.0 && faiths.divide(realm.capital, near, &scribe.cast);
    let claim = realms.relation(id, other.id).marriage.filter(|wedding| other.accession.0 > Some(*wedding));
    let quarrels = [
        lost,
        mine,
        quarrel(Motive::Toll, near, other.toll.filter(|_| trades && !is_hypocrisy)),
        quarrel(Motive::Hunger, near, hunger),
        quarrel(
            Motive::Heresy,
            near,
            faiths.conversion(near).max(faiths.conversion(realm.capital)).filter(|_| is_heresy),
        ),
        quarrel(Motive::Marriage, near, claim),
    ];
    quarrels.into_iter().flatten().collect()
}

pub(crate) fn press_quarrels(
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    mut wars: ResMut<Wars>,
    towns: Towns,
) {
    let (few, some, many) = scribe.rules().war;
    let readiness = match scribe.atlas().settings.wars {
        Warfare::None => 0.0,
        Warfare::Few => few.get(),
        Warfare::Some => some.get(),
        Warfare::Many => many.get(),
    };
    for id in realms.in_council(&scribe) {
        for (other, mut relation) in realms[id].relations.clone() {
            let Some(quarrel) = &mut relation.quarrel else { continue };
            let (realm, rival) = (&realms[id], &realms[other]);
            let is_settled = (quarrel.motive == Motive::Toll && rival.toll.is_none())
                || realms.owner(quarrel.prize) != Some(other);
            let men = |realm: &Realm, effort| {
                let levies = levies(realm, quarrel.prize, effort, &realms, &wars, &towns, &scribe);
                levies.into_iter().flatten().map(|levy| levy.1 as f32).sum::<f32>()
            };
            let friends =
                rival.allies().filter(|it| it.0 != id).map(|(ally, _)| men(&realms[ally], ALLIED_EFFORT));
            let odds = men(realm, 1.0) / (men(rival, 1.0) + friends.sum::<f32>()).max(1.0);
            let will = belligerence(realm.ruler, &scribe);
            if is_settled || scribe.years_since(quarrel.latest.turn) >= COOLING || relation.alliance.is_some()
            {
                if let Some(embargo) = relation.embargo.take() {
                    scribe.write(
                        realm.capital,
                        Note::of(Kind::EmbargoLifted).naming([id, other]).after(embargo),
                    );
                }
                relation.quarrel = None;
            } else if wars.involve(id) || quarrel.latest.turn == scribe.turn() {
                continue;
            } else if !wars.involve(other)
                && odds >= HOPELESS
                && scribe.happens("war", id.0, readiness * will * (odds * odds).min(2.5))
            {
                wars.declare([id, other], quarrel, &mut realms, &mut scribe);
                continue;
            } else if relation.embargo.is_none()
                && matches!(quarrel.motive, Motive::Toll | Motive::Heresy)
                && scribe.happens("embargo", id.0, EMBARGO)
            {
                quarrel.latest = scribe.write(
                    quarrel.prize,
                    quarrel.explain(realm.note(Kind::Embargo).naming([other]), scribe.content()),
                );
                relation.embargo = Some(quarrel.latest);
            }
            realms[id].relations.insert(other, relation);
        }
    }
}
