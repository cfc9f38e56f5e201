//! The rise and fall of realms.

use crate::{gentry::Gentry, prelude::*, realm::Realms, war::Wars};

/// A duchy of so many towns becomes a kingdom.
const KINGDOM: usize = 6;
/// The greatest realm is a great power once it has this share of all the people, and at least a kingdom's towns.
const GREAT_POWER: f32 = 0.22;
const LONG_PEACE: u32 = 50;

/// A realm that has lost its capital finds another, or ends.
pub(crate) fn replace_capitals(
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    mut gentry: ResMut<Gentry>,
    mut towns: Towns,
) {
    let homeless: Vec<_> =
        realms.iter().filter(|it| !it.towns.contains(&it.capital)).map(|it| it.id).collect();
    for id in homeless {
        let realm = &realms[id];
        let (lost, ruler, loss) = (realm.capital, realm.ruler, realms.fiefs[realm.capital.index()].joined);
        if let Some(&capital) = realm.towns.iter().max_by_key(|&&town| towns.people(town)) {
            scribe.write(capital, realm.note(Kind::CourtMoved).naming([lost]).after(loss));
            // Today's events still call it by its old name.
            let (form, tomorrow) = (realm.form, scribe.turn() + 1);
            realms[id].restyle(form, capital, tomorrow, &mut scribe);
            gentry.move_to(capital, ruler, &scribe.cast);
            continue;
        }
        let years = scribe.years_since(scribe.cast[id].life.from);
        let fall =
            scribe.write(lost, realm.note(Kind::RealmFell).counting(years, realm.most_towns).after(loss));
        let coin = realms.dissolve(id, &mut scribe);
        let Some(victor) = realms.owner(lost).map(|victor| &mut realms[victor]) else {
            towns.get_mut(lost).coffers.treasury += coin;
            continue;
        };
        victor.treasury += coin;
        if scribe.lean(victor.ruler, Leaning::Mercy) < 0.0 && gentry.is_alive(ruler) {
            let execution = scribe.write(lost, victor.note(Kind::Executed).naming([ruler]).after(fall));
            gentry.kill(ruler, Some(execution), &mut scribe);
        }
    }
}

pub(crate) fn mark_milestones(mut scribe: Scribe, mut realms: ResMut<Realms>, wars: Res<Wars>, towns: Towns) {
    let everybody: f32 = towns.ids().map(|town| towns.people(town) as f32).sum();
    for id in realms.in_council(&scribe) {
        let (realm, turn) = (&realms[id], scribe.turn());
        let (size, capital, people) = (realm.towns.len(), realm.capital, realm.people(&towns));
        let gain = realm.towns.iter().filter_map(|town| realms.fiefs[town.index()].joined).max();
        let is_greatest =
            people as f32 >= GREAT_POWER * everybody && realms.iter().all(|it| it.people(&towns) <= people);
        let realm = &mut realms[id];
        let kind = match realm.form {
            Form::CityState if size > 1 => {
                realm.restyle(Form::League, capital, turn, &mut scribe);
                Some(Kind::LeagueFormed)
            }
            Form::Duchy if size >= KINGDOM => {
                realm.restyle(Form::Kingdom, capital, turn, &mut scribe);
                Some(Kind::Proclaimed)
            }
            _ if is_greatest && size >= KINGDOM && !realm.has_been_greatest => {
                realm.has_been_greatest = true;
                Some(Kind::Zenith)
            }
            _ => None,
        };
        if let Some(kind) = kind {
            scribe.write(capital, realm.note(kind).counting(size as u32, people).after(gain));
        }
        if !wars.involve(id) && scribe.years_since(realm.peace.0) == LONG_PEACE {
            scribe.write(
                capital,
                Note::of(Kind::LongPeace).naming([id]).counting(LONG_PEACE, 0).after(realm.peace.1),
            );
        }
    }
}

pub(crate) fn note_rebuilding(mut scribe: Scribe, mut realms: ResMut<Realms>, towns: Towns) {
    for (town, fief) in towns.ids().zip(&mut realms.fiefs) {
        if let Some((sack, _)) = fief
            .ashes
            .take_if(|(sack, before)| sack.turn < scribe.turn() && towns.get(town).census.standing >= *before)
        {
            scribe
                .write(town, Note::of(Kind::Rebuilt).counting(scribe.years_since(sack.turn), 0).after(sack));
        }
    }
}
