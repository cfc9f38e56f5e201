//! Death by age and by plague.

use super::Gentry;
use crate::prelude::*;

/// The chance of dying in a year is the first, and the second times e to the power of the third times the age.
const MORTALITY: (f32, f32, f32) = (0.004, 0.0002, 0.085);

/// Each person's chance comes once a year.
pub(crate) fn age_and_die(mut scribe: Scribe, mut gentry: ResMut<Gentry>, towns: Towns) {
    let due = gentry.lives.iter().filter(|(person, _)| scribe.is_month_of(person.0));
    let dying = due.filter_map(|(&person, life)| {
        let age = MORTALITY.0 + MORTALITY.1 * libm::expf(MORTALITY.2 * scribe.age(person) as f32);
        let plague = towns.get(life.town).fortune.plague.map_or(0.0, |plague| plague.deadliness);
        let luck = scribe.seed("death", person.0).unit();
        (luck < age + plague).then_some((person, life.town, luck >= age))
    });
    for (person, town, is_of_plague) in dying.collect::<Vec<_>>() {
        let plague = is_of_plague.then(|| scribe.latest(town, &[Category::Plague], 1)).flatten();
        let reign = scribe.cast[person].terms.iter().find_map(|term| match term.office {
            Office::Ruler(realm) if term.to.is_none() => Some((realm, term.from)),
            _ => None,
        });
        let event = reign.map(|(realm, from)| {
            let note = Note::of(Kind::RulerDied).naming([person]).naming([realm]).after(plague);
            let note = note.counting(scribe.age(person), scribe.years_since(from));
            scribe.write(town, note.because(is_of_plague.then_some(Motive::Plague)))
        });
        gentry.kill(person, event.or(plague), &mut scribe);
    }
}
