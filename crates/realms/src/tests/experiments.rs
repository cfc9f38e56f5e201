//! One thing is changed, and all else is kept.

use burgage_content::schema::Good;
use std::sync::Arc;

use bevy_ecs::system::RunSystemOnce;
use burgage_economy::{Shipments, edit_buildings, town};

use super::*;
use crate::{
    realm::{Quarrel, Realms},
    war::{Army, ArmyId, Task, Wars},
};

/// It has had no wars, and will start none.
static PEACEFUL: LazyLock<Game> =
    LazyLock::new(|| Game::aged(&WorldSettings { wars: Warfare::None, cities: 14, ..small("elm") }, 35));

/// Puts an army of a sixth of a town's people at its gates, with no other in the field. Gives the days until it falls.
fn besiege(world: &mut World, target: CityId) -> Option<u32> {
    let lay_siege =
        move |mut scribe: Scribe, mut realms: ResMut<Realms>, mut wars: ResMut<Wars>, towns: Towns| {
            let holder = realms.owner(target).unwrap();
            let attacker =
                realms.iter().filter(|it| it.id != holder).max_by_key(|it| it.treasury).unwrap().clone();
            realms.iter_mut().for_each(|realm| realm.next_muster = u32::MAX);
            let quarrel = Quarrel {
                motive: Motive::LostTown,
                prize: target,
                ore: None,
                latest: attacker.accession.0.unwrap(),
            };
            wars.declare([attacker.id, holder], &quarrel, &mut realms, &mut scribe);
            let (war, levies) = (wars.wars[0].id, vec![(attacker.capital, towns.people(target) / 6)]);
            let (id, base) = (ArmyId(0), attacker.capital);
            wars.armies.push(Army {
                id,
                realm: attacker.id,
                war,
                captain: attacker.ruler,
                levies,
                rations: 1e9,
                at: target,
                base,
                task: Task::Camp,
                is_spent: false,
            });
            holder
        };
    let holder = world.run_system_once(lay_siege).unwrap();
    (1..400).find(|_| {
        pass_days(world, 1);
        world.resource::<Realms>().owner(target) != Some(holder)
    })
}

#[test]
fn a_wall_changes_a_siege() {
    let world = PEACEFUL.resume();
    let walled: Vec<_> =
        city_ids(&world).filter(|&city| town(&world, city).unwrap().is_walled()).take(4).collect();
    assert!(walled.len() >= 3);
    for target in walled {
        let [open, walled] = [0, 100].map(|percent| {
            let mut world = PEACEFUL.resume();
            let today = world.clock().turn();
            edit_buildings(&mut world, target).touch().set_wall_progress(percent, today);
            besiege(&mut world, target)
        });
        assert!(open.is_some_and(|days| days <= 45), "an open town held for {open:?} days");
        assert!(
            walled.is_none_or(|days| Some(days / 2) >= open),
            "{walled:?} days with a wall, and {open:?} without"
        );
    }
}

/// For each of two realms and each good, the usual worth of two years' imports: from the other, and from the rest.
type Imports = BTreeMap<(RealmId, Id<Good>), [u64; 2]>;

fn trade(world: &mut World, pair: [RealmId; 2]) -> Imports {
    let mut imports = Imports::new();
    for _ in 0..2 * DAYS_PER_YEAR {
        pass_days(world, 1);
        for load in world.resource::<Shipments>().iter().filter(|load| load.left == world.clock().turn()) {
            let [from, to] = [load.from, load.to].map(|town| world.resource::<Realms>().owner(town));
            let Some(buyer) = to.filter(|it| pair.contains(it) && from != to) else { continue };
            let source = usize::from(!from.is_some_and(|it| pair.contains(&it)));
            for &(good, amount) in &load.cargo {
                imports.entry((buyer, good)).or_default()[source] +=
                    u64::from(amount) * u64::from(world.content().goods[good].price.get());
            }
        }
    }
    imports
}

#[test]
fn an_embargo_moves_trade() {
    let mut world = PEACEFUL.resume();
    let (realms, mut dealings) = (world.resource::<Realms>(), BTreeMap::<[RealmId; 2], u32>::new());
    for view in views(&world) {
        let ends = view
            .dealings
            .0
            .iter()
            .filter_map(|it| Some(([realms.owner(view.city.id)?, realms.owner(it.city)?], it.sold)));
        ends.filter(|(pair, _)| pair[0] != pair[1])
            .for_each(|(pair, sold)| *dealings.entry(pair).or_default() += sold);
    }
    let (&pair, _) = dealings.iter().max_by_key(|it| it.1).unwrap();
    let free = trade(&mut world, pair);

    let mut world = PEACEFUL.resume();
    let realm = &mut world.resource_mut::<Realms>().into_inner()[pair[0]];
    realm.relations.entry(pair[1]).or_default().embargo = realm.accession.0;
    let barred = trade(&mut world, pair);
    assert!(barred.values().all(|it| it[0] == 0), "{barred:?}");
    // These are the goods that a realm got chiefly from the other.
    let chief: Vec<_> = free.iter().filter(|(_, [other, rest])| other > rest).map(|(key, _)| key).collect();
    let [free, barred] = [&free, &barred].map(|imports| {
        [0, 1].map(|source| chief.iter().filter_map(|key| imports.get(key)).map(|it| it[source]).sum::<u64>())
    });
    assert!(
        free[0] > 0 && barred[1] > free[1] + free[0] / 20,
        "some of it goes to others: {free:?} and {barred:?}"
    );
}

/// Of the first rulers of some worlds, given two traits: the quarrels that they pick, the wars that they begin, and the
/// sum of their taxes.
fn reigns(traits: [&str; 2]) -> [usize; 3] {
    let mut sums = [0; 3];
    for seed in ["ash", "elm", "yew"] {
        let mut world = Game::new(&WorldSettings { cities: 14, ..small(seed) }).resume();
        pass_days(&mut world, 1);
        let (content, rulers): (Arc<Content>, Vec<_>) =
            (world.content().clone(), world.resource::<Realms>().iter().map(|it| it.ruler).collect());
        rulers.iter().for_each(|&it| {
            world.resource_mut::<Cast>()[it].traits =
                traits.map(|id| content.traits.require(id).unwrap()).to_vec()
        });
        pass_days(&mut world, 2 * DAYS_PER_YEAR);
        sums[2] += world.resource::<Realms>().iter().map(|realm| usize::from(realm.tax.0)).sum::<usize>();
        pass_days(&mut world, 18 * DAYS_PER_YEAR);
        for (sum, kind) in sums.iter_mut().zip([Kind::Demand, Kind::WarDeclared]) {
            *sum += affairs(&world, kind)
                .iter()
                .filter(|event| rulers.iter().any(|&it| event.names[0] == it.into()))
                .count();
        }
    }
    sums
}

#[test]
fn a_rulers_traits_change_a_reign() {
    let (harsh, mild) = (reigns(["warlike", "grasping"]), reigns(["gentle", "generous"]));
    assert!(harsh.iter().zip(mild).all(|(&harsh, mild)| harsh > 2 * mild), "{harsh:?} against {mild:?}");
}
