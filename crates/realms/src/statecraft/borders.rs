//! Tells the economy where the borders, tolls, embargoes and sieges are.

use burgage_economy::{Bloc, Catalog, Frontier, Frontiers};

use crate::{prelude::*, realm::Realms, war::Wars};

pub(crate) fn draw_borders(
    catalog: Res<Catalog>,
    realms: Res<Realms>,
    wars: Res<Wars>,
    mut frontiers: ResMut<Frontiers>,
) {
    let mut drawn = vec![Frontier::default(); realms.fiefs.len()];
    let embargoes = realms.iter().flat_map(|realm| {
        realm.relations.iter().filter_map(|(&other, it)| Some(([realm.id, other], it.embargo?)))
    });
    let mut barred = BTreeMap::<RealmId, (Vec<Bloc>, EventId)>::new();
    for ([a, b], cause) in embargoes.chain(wars.enmities()) {
        for (realm, other) in [(a, b), (b, a)] {
            barred.entry(realm).or_insert((Vec::new(), cause)).0.push(Bloc(other.0));
        }
    }
    for realm in realms.iter() {
        let (barred, trouble) = barred.remove(&realm.id).unzip();
        for &town in &realm.towns {
            drawn[town.index()] = Frontier {
                bloc: Some(Bloc(realm.id.0)),
                duty: if realm.toll.is_some() { catalog.0.realms.toll.get() as u8 } else { 0 },
                barred: barred.clone().unwrap_or_default(),
                is_besieged: false,
                subjects: if town == realm.capital { realm.towns.len() as u16 - 1 } else { 0 },
                trouble,
            };
        }
    }
    for (town, siege) in wars.sieges() {
        (drawn[town.index()].is_besieged, drawn[town.index()].trouble) = (true, Some(siege));
    }
    frontiers.set_if_neq(Frontiers(drawn));
}
