//! Puts every living town into a realm, and takes ruins out.

use crate::{
    gentry::Gentry,
    prelude::*,
    realm::{Fief, Realms},
};

/// The chance that a town joins a larger neighbour of its own people, when realms first form.
const JOINING: f32 = 0.85;
/// No realm begins with more towns than this.
const FIRST_SIZE: usize = 5;
/// The chance that several towns begin as a league, if the first is inland and if it is a port.
const LEAGUE: [f32; 2] = [0.12, 0.35];

pub(crate) fn enrol_towns(
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    mut gentry: ResMut<Gentry>,
    towns: Towns,
) {
    realms.fiefs.resize_with(towns.ids().count(), Fief::default);
    let mut free = Vec::new();
    for town in towns.ids() {
        match (towns.people(town), realms.owner(town)) {
            (0, Some(_)) => {
                realms.hand_over(town, None, scribe.latest(town, &[Category::Ruin], 1), &mut scribe)
            }
            (1.., None) => {
                let founding = scribe.latest(town, &[Category::Founded], 1);
                let parent = founding.and_then(|id| scribe.history.get(id)?.other_city());
                match parent.and_then(|parent| realms.owner(parent)) {
                    Some(realm) => realms.hand_over(town, Some(realm), founding, &mut scribe),
                    None => free.push(town),
                }
            }
            _ => {}
        }
    }
    free.sort_by_key(|&town| std::cmp::Reverse(towns.people(town)));
    for group in gather(&free, &scribe) {
        let capital = group[0];
        let form = form_for(&group, &scribe);
        let ruler = gentry.leader_of(capital, &mut scribe);
        let id = realms.found(form, capital, ruler, &mut gentry, &mut scribe);
        let event =
            scribe.write(capital, realms[id].note(Kind::RealmFounded).counting(group.len() as u32, 0));
        realms.endow(id, &group, event, &mut scribe);
    }
}

/// Groups towns round the earliest in the list. Each group has its capital first.
fn gather(free: &[CityId], scribe: &Scribe) -> Vec<Vec<CityId>> {
    let (mut groups, mut group_of) = (Vec::<Vec<CityId>>::new(), BTreeMap::<CityId, usize>::new());
    for &town in free {
        let culture = |town| scribe.atlas().site(town).culture;
        let near = scribe
            .today
            .network()
            .partners(town)
            .iter()
            .take(4)
            .filter(|it| culture(it.city) == culture(town));
        let mut open = near
            .filter_map(|journey| group_of.get(&journey.city).copied())
            .filter(|&it| groups[it].len() < FIRST_SIZE);
        let group =
            open.next().filter(|_| scribe.happens("joining", town.0, JOINING)).unwrap_or(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(town);
        group_of.insert(town, group);
    }
    groups
}

/// For a new realm of some towns, with its capital first.
pub(super) fn form_for(towns: &[CityId], scribe: &Scribe) -> Form {
    let league = LEAGUE[usize::from(scribe.atlas().site(towns[0]).is_port)];
    match (towns.len(), scribe.seed("form", towns[0].0).unit()) {
        (1, ..0.55) => Form::CityState,
        (2.., luck) if luck < league => Form::League,
        _ => Form::Duchy,
    }
}
