//! Who rules next: by election, by birth, by a union of crowns, or by force.

use burgage_atlas::Warfare;

use crate::{
    character::COMING_OF_AGE,
    gentry::{Gentry, is_ruler},
    prelude::*,
    realm::{Quarrel, Realms},
    war::Wars,
};

/// The chance that a succession is disputed: if the heir is a child, if the heir is not the ruler's own, and otherwise.
const DISPUTE: (f32, f32, f32) = (0.55, 0.5, 0.1);
/// A town may follow a pretender whose seat is up to so many times further off than the capital, and a restless one further.
const FOLLOWING: f32 = 5.0;
/// A smaller realm has too little to divide.
const WORTH_DISPUTING: usize = 3;
/// A realm of so many towns is divided between two grown children, with this chance.
const PARTITION: (usize, f32) = (12, 0.35);

pub(crate) fn crown_heirs(
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    mut gentry: ResMut<Gentry>,
    mut wars: ResMut<Wars>,
    towns: Towns,
) {
    for id in realms.ids() {
        let (last, capital) = (realms[id].ruler, realms[id].capital);
        if gentry.is_alive(last) {
            continue;
        }
        let (death, is_hereditary) = (gentry.death_of(last), realms[id].form.is_hereditary());
        let heir = gentry
            .heir_apparent(last, &scribe.cast)
            .or(gentry.heir(last, &scribe.cast))
            .filter(|_| is_hereditary);
        if let Some(other) = inheritor(id, heir, &realms, &gentry, &wars).filter(|_| is_hereditary) {
            let union = scribe.write(capital, realms[other].note(Kind::Union).naming([id]).after(death));
            realms.absorb(id, other, union, &mut scribe);
            continue;
        }
        let heir = heir
            .filter(|&heir| !is_ruler(heir, &scribe.cast))
            .unwrap_or_else(|| gentry.leader_of(capital, &mut scribe));
        let kind = match scribe.age(heir) {
            _ if !is_hereditary => Kind::Elected,
            ..COMING_OF_AGE => Kind::ChildCrowned,
            _ => Kind::Crowned,
        };
        let crowning = scribe.write(
            capital,
            Note::of(kind).naming([heir]).naming([id]).counting(scribe.age(heir), 0).after(death),
        );
        realms[id].crown(heir, crowning, &mut gentry, &mut scribe);
        if is_hereditary && !wars.involve(id) {
            let succession = Succession { realm: id, last, heir, crowning };
            succession.contest(&mut realms, &mut gentry, &mut wars, &towns, &mut scribe);
        }
    }
}

/// The realm whose ruler is the heir or, with no heir, the largest that has married into the line.
fn inheritor(
    id: RealmId,
    heir: Option<NotableId>,
    realms: &Realms,
    gentry: &Gentry,
    wars: &Wars,
) -> Option<RealmId> {
    let others = realms.iter().filter(|it| it.id != id && gentry.is_alive(it.ruler) && !wars.involve(id));
    let kin = others
        .filter(|it| heir.map_or(realms.relation(id, it.id).marriage.is_some(), |heir| it.ruler == heir));
    kin.max_by_key(|realm| realm.towns.len()).map(|realm| realm.id)
}

struct Succession {
    realm: RealmId,
    last: NotableId,
    heir: NotableId,
    crowning: EventId,
}

impl Succession {
    /// A pretender may take the second town and those round it, by agreement or not.
    fn contest(
        &self,
        realms: &mut Realms,
        gentry: &mut Gentry,
        wars: &mut Wars,
        towns: &Towns,
        scribe: &mut Scribe,
    ) {
        let (id, realm) = (self.realm, &realms[self.realm]);
        let others = realm.towns.iter().copied().filter(|&town| town != realm.capital);
        let seat = others
            .max_by_key(|&town| (towns.people(town) as f32 * scribe.distance(town, realm.capital)) as u32);
        let Some(seat) = seat.filter(|_| realm.towns.len() >= WORTH_DISPUTING) else { return };
        let elders = [self.last].into_iter().chain(scribe.cast[self.last].parents.iter().copied());
        let kin = elders.flat_map(|elder| gentry.grown_children(elder, scribe));
        let kin = kin.filter(|&it| !is_ruler(it, &scribe.cast) && scribe.cast[it].house.is_some());
        let kinsman = kin.max_by_key(|&it| scribe.lean(it, Leaning::War) as i32);

        let ambition = kinsman.map_or(0.0, |it| (1.0 + scribe.lean(it, Leaning::War)).max(0.0));
        let (motive, chance) = match () {
            () if scribe.age(self.heir) < COMING_OF_AGE => (Motive::ChildHeir, DISPUTE.0),
            () if !scribe.cast[self.heir].parents.contains(&self.last)
                && gentry.descendant(self.last, &scribe.cast).is_none() =>
            {
                (Motive::DistantHeir, DISPUTE.1)
            }
            () => (Motive::Ambition, DISPUTE.2 * ambition),
        };
        let is_disputed = scribe.happens("dispute", id.0, chance);
        let is_divided = kinsman.is_some()
            && realm.towns.len() >= PARTITION.0
            && scribe.happens("partition", id.0, PARTITION.1);
        if !is_disputed && !is_divided {
            return;
        }
        let following = if is_disputed { FOLLOWING * scribe.seed("following", id.0).unit() } else { 0.0 };
        let is_for_pretender = |&town: &CityId| {
            let pull = 1.0 + following * (1.0 + realms.fiefs[town.index()].unrest);
            scribe.distance(town, seat) < pull * scribe.distance(town, realm.capital)
        };
        let share: Vec<_> = realm.towns.iter().copied().filter(is_for_pretender).collect();
        let (form, pretender) = (realm.form, kinsman.unwrap_or_else(|| gentry.leader_of(seat, scribe)));
        let rival = realms.found(form, seat, pretender, gentry, scribe);
        let note = match is_disputed {
            true => realms[rival].note(Kind::Disputed).naming([self.heir]).because(motive),
            false => realms[rival].note(Kind::Partition).counting(share.len() as u32, 0),
        };
        let event = scribe.write(seat, note.naming([id]).after(self.crowning));
        realms.endow(rival, &share, event, scribe);
        if is_disputed && scribe.atlas().settings.wars != Warfare::None {
            let quarrel =
                Quarrel { motive: Motive::Throne, prize: realms[id].capital, ore: None, latest: event };
            wars.declare([rival, id], &quarrel, realms, scribe);
        }
    }
}
