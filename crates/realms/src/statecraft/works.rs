//! What a ruler spends on the towns: forts, roads and alms.

use burgage_economy::{Bill, Journey, add_routes, direct_road};

use crate::{prelude::*, realm::Realms};

/// The chance at a council that a ruler with no leaning thinks of a fort, and of a road.
const FORT: f32 = 0.06;
const ROAD: f32 = 0.04;
/// In cells, as the crow flies.
const LONGEST_ROAD: f32 = 55.0;
/// Coin for each person in a starving town.
const ALMS: u64 = 20;

pub(crate) fn build_works(
    mut commands: Commands,
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    mut towns: Towns,
) {
    for id in realms.in_council(&scribe) {
        let zeal = (1.0 + scribe.lean(realms[id].ruler, Leaning::Building)).max(0.0);
        if scribe.happens("fort", id.0, FORT * zeal) {
            build_fort(id, &mut realms, &mut towns, &mut scribe);
        }
        if !scribe.happens("road", id.0, ROAD * zeal) {
            continue;
        }
        let realm = &mut realms[id];
        let (capital, network) = (realm.capital, scribe.today.network());
        let near = realm
            .towns
            .iter()
            .filter(|&&town| town != capital && scribe.distance(town, capital) <= LONGEST_ROAD);
        let journeys =
            near.filter_map(|&town| network.journey(capital, town, scribe.atlas(), scribe.content()));
        let crookedness = |journey: &Journey| journey.days / scribe.distance(journey.city, capital);
        let worst =
            journeys.filter(|it| it.legs.len() > 1).max_by(|a, b| crookedness(a).total_cmp(&crookedness(b)));
        let road =
            worst.and_then(|journey| Some((journey.city, direct_road(capital, &journey, &scribe.today)?)));
        if let Some((end, (road, cost))) = road.filter(|(_, (_, cost))| *cost <= realm.treasury) {
            realm.treasury -= cost;
            towns.get_mut(end).coffers.purse += cost;
            scribe.write(realm.capital, realm.note(Kind::Highway).naming([end]));
            commands.queue(|world: &mut World| add_routes(world, [road]));
        }
    }
}

/// In the nearest town to a neighbour that is no ally, if it has none.
fn build_fort(id: RealmId, realms: &mut Realms, towns: &mut Towns, scribe: &mut Scribe) {
    let Some(&(kind, _)) = scribe.rules().forts.first() else { return };
    let (fort, realm) = (&scribe.content().buildings[kind], &realms[id]);
    let (cost, name) = (Bill::once(&fort.cost).coin(scribe.content()), fort.spoken());
    let reason = format!("{} pays for it, to guard the border.", scribe.cast[realm.ruler].name());
    let borders = realms
        .borders(id, scribe)
        .into_iter()
        .filter(|it| realms.relation(id, it.realm).alliance.is_none() && cost <= realm.treasury);
    let begun = borders
        .into_iter()
        .find_map(|border| Some((border, towns.commission(border.ours, kind, reason.clone())?)));
    if let Some((border, at)) = begun {
        let threat = realms.relation(border.realm, id).quarrel.map(|quarrel| quarrel.latest);
        scribe.write(
            border.ours,
            realm.note(Kind::Fort).naming([border.realm]).with_word(name).at(at).after(threat),
        );
        realms[id].treasury -= cost;
        towns.get_mut(border.ours).coffers.treasury += cost;
    }
}

pub(crate) fn give_alms(mut scribe: Scribe, mut realms: ResMut<Realms>, mut towns: Towns) {
    let recent = scribe.history.from(scribe.turn().saturating_sub(MONTH)).iter();
    for famine in
        recent.filter(|event| event.category() == Category::Famine).map(|event| event.id).collect::<Vec<_>>()
    {
        let Some(realm) = realms.owner(famine.city).map(|id| &mut realms[id]) else { continue };
        let alms = (ALMS * u64::from(towns.people(famine.city))).min(realm.treasury / 2).min(u32::MAX.into());
        if alms > 0 && scribe.lean(realm.ruler, Leaning::Mercy) > 0.0 {
            realm.treasury -= alms;
            towns.get_mut(famine.city).coffers.treasury += alms;
            scribe.write(famine.city, realm.note(Kind::Alms).counting(alms as u32, 0).after(famine));
        }
    }
}
