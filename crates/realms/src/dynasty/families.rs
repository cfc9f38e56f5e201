//! Marriages and births. Only heads of houses, rulers by birth and their heirs have families that are followed.

use burgage_history::Sex;

use crate::{
    gentry::{
        Gentry,
        kin::{BEARING, COURTING, MOST_CHILDREN},
    },
    prelude::*,
    realm::Realms,
};

pub(crate) fn marry_and_bear(mut scribe: Scribe, mut gentry: ResMut<Gentry>, realms: Res<Realms>) {
    let crowned = realms.iter().filter(|realm| realm.form.is_hereditary()).map(|realm| realm.ruler);
    let seated = gentry.houses.values().filter(|house| house.family.is_some()).map(|house| house.head);
    let heads: BTreeSet<_> = seated.chain(crowned).filter(|head| scribe.is_month_of(head.0)).collect();
    for head in heads {
        for person in [head].into_iter().chain(gentry.descendant(head, &scribe.cast)) {
            let Some(town) = gentry.lives.get(&person).map(|life| life.town) else { continue };
            match gentry.spouse(person, &scribe.cast) {
                None if COURTING.0.contains(&scribe.age(person))
                    && scribe.happens("match", person.0, COURTING.1) =>
                {
                    let spouse = gentry
                        .local_match(person, town, &scribe)
                        .unwrap_or_else(|| gentry.stranger_for(person, town, &mut scribe));
                    gentry.wed(person, spouse, &mut scribe);
                }
                Some(spouse)
                    if is_fertile([person, spouse], &scribe)
                        && scribe.happens("birth", person.0, BEARING.1) =>
                {
                    let child = gentry.bear([person, spouse], 0..0, town, &mut scribe);
                    let realm =
                        realms.iter().find(|realm| realm.ruler == person && realm.form.is_hereditary());
                    if let Some(realm) =
                        realm.filter(|_| gentry.descendant(person, &scribe.cast) == Some(child))
                    {
                        scribe
                            .write(town, Note::of(Kind::HeirBorn).naming([child, person]).naming([realm.id]));
                    }
                }
                _ => {}
            }
        }
    }
}

fn is_fertile(couple: [NotableId; 2], scribe: &Scribe) -> bool {
    couple.iter().all(|&parent| {
        let person = &scribe.cast[parent];
        person.children.len() < MOST_CHILDREN
            && (person.sex == Sex::Male || BEARING.0.contains(&scribe.age(parent)))
    })
}
