//! Alliances, royal weddings, and small realms that give themselves up to large ones.

use crate::{gentry::Gentry, prelude::*, realm::Realms, war::Wars};

/// Each is a chance at a council.
const ALLYING: f32 = 0.08;
const LAPSING: f32 = 0.07;
const FEALTY: f32 = 0.025;
const MOST_ALLIES: usize = 2;
/// A neighbour is feared if it has so many times the people, and may be sworn to with so many.
const FEARED: f32 = 1.5;
const OVERSHADOWING: f32 = 3.0;
const MARRYING_AGES: std::ops::Range<u32> = 17..45;

pub(crate) fn treat(
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    mut gentry: ResMut<Gentry>,
    wars: Res<Wars>,
    towns: Towns,
) {
    for id in realms.in_council(&scribe).into_iter().filter(|&id| !wars.involve(id)) {
        let is_friendly = |&other: &RealmId| {
            !wars.involve(other)
                && [[id, other], [other, id]].iter().all(|&[a, b]| realms.relation(a, b).quarrel.is_none())
        };
        let friends: Vec<_> =
            realms.borders(id, &scribe).into_iter().map(|it| it.realm).filter(is_friendly).collect();
        end_alliances(id, &mut realms, &mut scribe);
        ally(id, &friends, &mut realms, &towns, &mut scribe);
        arrange_wedding(id, &friends, &mut realms, &mut gentry, &mut scribe);
        swear_fealty(id, &friends, &mut realms, &towns, &mut scribe);
    }
}

/// A ruler is not bound by the last one's oath.
fn end_alliances(id: RealmId, realms: &mut Realms, scribe: &mut Scribe) {
    let old = realms[id].allies().find(|&(_, oath)| Some(oath) < realms[id].accession.0);
    if let Some((ally, _)) = old.filter(|_| scribe.happens("lapse", id.0, LAPSING)) {
        scribe.write(
            realms[id].capital,
            realms[id].note(Kind::AllianceEnded).naming([ally]).after(realms[id].accession.0),
        );
        realms.relate([id, ally], |relation| relation.alliance = None);
    }
}

fn ally(id: RealmId, friends: &[RealmId], realms: &mut Realms, towns: &Towns, scribe: &mut Scribe) {
    if realms[id].allies().count() >= MOST_ALLIES || !scribe.happens("alliance", id.0, ALLYING) {
        return;
    }
    let fears = |realm: RealmId| {
        let least = FEARED * realms[realm].people(towns) as f32;
        let near = realms.borders(realm, scribe).into_iter().map(|border| border.realm);
        near.filter(|&it| {
            realms[it].people(towns) as f32 >= least && realms.relation(realm, it).alliance.is_none()
        })
        .collect::<Vec<_>>()
    };
    let free = friends.iter().filter(|&&it| {
        realms[it].allies().count() < MOST_ALLIES && realms.relation(id, it).alliance.is_none()
    });
    let ours = fears(id);
    let Some((friend, threat)) = free
        .into_iter()
        .find_map(|&it| Some((it, fears(it).into_iter().find(|threat| ours.contains(threat))?)))
    else {
        return;
    };
    let cause = [id, friend]
        .into_iter()
        .find_map(|it| realms.relation(threat, it).quarrel)
        .map(|quarrel| quarrel.latest);
    let oath =
        scribe.write(realms[id].capital, Note::of(Kind::Alliance).naming([id, friend, threat]).after(cause));
    realms.relate([id, friend], |relation| relation.alliance = Some(oath));
}

/// A ruler or an heir marries a younger child of another ruler by birth.
fn arrange_wedding(
    id: RealmId,
    friends: &[RealmId],
    realms: &mut Realms,
    gentry: &mut Gentry,
    scribe: &mut Scribe,
) {
    let realm = &realms[id];
    let mut line = [realm.ruler].into_iter().chain(gentry.descendant(realm.ruler, &scribe.cast));
    let is_free = |&it: &NotableId| {
        gentry.is_alive(it)
            && gentry.spouse(it, &scribe.cast).is_none()
            && MARRYING_AGES.contains(&scribe.age(it))
    };
    let Some(suitor) = line.find(is_free).filter(|_| realm.form.is_hereditary()) else { return };
    let mut courts = friends.iter().map(|&it| &realms[it]).filter(|it| it.form.is_hereditary());
    let Some((other, spouse)) =
        courts.find_map(|it| Some((it.id, gentry.match_among_children(it.ruler, suitor, scribe)?)))
    else {
        return;
    };
    gentry.wed(suitor, spouse, scribe);
    let wedding =
        scribe.write(realm.capital, Note::of(Kind::Wedding).naming([suitor, spouse]).naming([id, other]));
    realms.relate([id, other], |relation| {
        (relation.alliance, relation.marriage) = (Some(wedding), Some(wedding))
    });
}

fn swear_fealty(id: RealmId, friends: &[RealmId], realms: &mut Realms, towns: &Towns, scribe: &mut Scribe) {
    let realm = &realms[id];
    let is_meek = realm.towns.len() <= 2
        && scribe.lean(realm.ruler, Leaning::War) <= 0.0
        && scribe.years_since(scribe.cast[id].life.from) >= 5;
    if !is_meek || !scribe.happens("fealty", id.0, FEALTY) {
        return;
    }
    let culture = |realm: RealmId| scribe.atlas().site(realms[realm].capital).culture;
    let is_protector = |&&it: &&RealmId| {
        culture(it) == culture(id)
            && realms[it].people(towns) as f32 >= OVERSHADOWING * realm.people(towns) as f32
    };
    if let Some(&lord) = friends.iter().take(2).find(is_protector) {
        let threat = realms
            .iter()
            .find_map(|it| it.relations.get(&id)?.quarrel.as_ref())
            .map(|quarrel| quarrel.latest);
        let oath = scribe.write(
            realm.capital,
            realms[lord].note(Kind::Swore).naming([realm.ruler]).naming([id]).after(threat),
        );
        realms.absorb(id, lord, oath, scribe);
    }
}
