//! The powers that give a town something.

use burgage_history::Portent;
use burgage_worldgen::{new_road, new_sea_lane};

use super::{Meddling, PowerRefusal, follow};
use crate::{
    city::{Achievements, Buildings, Coffers, Fortune, Learnt, People, Visitors, edit},
    founding::found_at,
    geography::Geography,
    ledger::Ledger,
    new_routes::add_routes,
    prelude::*,
    read::{ReadEconomy, of_every_city},
};

/// The least that come, and their share of those who are there.
const NEWCOMERS: (u32, f32) = (40, 0.2);
/// The least coin in a hoard, and the coin for each head.
const HOARD: (u32, u32) = (15_000, 120);
const HEALED_YEARS: u32 = 30;
const HIGHWAY: u8 = 2;

type Outcome = Result<(), PowerRefusal>;

pub(super) fn found_town(world: &mut World, meddling: Meddling) -> Outcome {
    let town = found_at(world, meddling.at, None)?;
    let founding = world.resource::<History>().latest(town, Category::Founded, 0);
    let portent = meddling.record(world, town, Portent::of(meddling.power));
    founding.into_iter().for_each(|founding| world.resource_mut::<History>().attribute(founding, portent));
    Ok(())
}

pub(super) fn send_newcomers(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    let mut people = edit::<People>(world, town);
    let count = NEWCOMERS.0.max((people.count as f32 * NEWCOMERS.1) as u32);
    people.count += count;
    meddling.record(world, town, Portent { count, ..Portent::of(meddling.power) });
    Ok(())
}

pub(super) fn unearth_hoard(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    let count = HOARD.0.max(edit::<People>(world, town).count.saturating_mul(HOARD.1));
    edit::<Coffers>(world, town).treasury += u64::from(count);
    world.resource_mut::<Ledger>().coin.treasure += u64::from(count);
    meddling.record(world, town, Portent { count, ..Portent::of(meddling.power) });
    Ok(())
}

pub(super) fn inspire(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    let (content, turn) = (world.content().clone(), world.clock().turn());
    let knows = &world.city(town).ok_or(PowerRefusal::NoTown)?.census.knows;
    let next = content
        .inventions
        .iter()
        .find(|&(id, it)| !knows[id] && it.arises.inventions.iter().all(|&earlier| knows[earlier]));
    let (invention, kind) = next.ok_or(PowerRefusal::Idle("It knows all that there is to know."))?;
    let is_first = of_every_city::<Achievements>(world)
        .all(|it| it.inventions.iter().all(|it| it.invention != invention));
    edit::<Achievements>(world, town).inventions.push(Learnt { invention, turn, from: None });
    edit::<Buildings>(world, town).count_again();
    let portent =
        meddling.record(world, town, Portent { word: kind.name.clone(), ..Portent::of(meddling.power) });
    if is_first {
        follow(world, portent, town, EventKind::Invented { invention });
    }
    Ok(())
}

pub(super) fn work_wonder(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    edit::<Visitors>(world, town).fame = 1.0;
    meddling.record(world, town, Portent::of(meddling.power));
    Ok(())
}

pub(super) fn lay_road(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    let (other, atlas) = (meddling.second_town(world)?, world.atlas());
    if atlas.routes.iter().any(|it| [[it.from, it.to], [it.to, it.from]].contains(&[town, other])) {
        return Err(PowerRefusal::Idle("A way already runs straight between them."));
    }
    let route = new_road(atlas, world.content(), town, other).or_else(|| new_sea_lane(atlas, town, other));
    let route = route.ok_or(PowerRefusal::Idle(
        "No road can join them, and no ship: choose two on one land, or two ports.",
    ))?;
    let word = atlas.site(other).name.text.clone();
    add_routes(world, [route]);
    meddling.record(world, town, Portent { word, ..Portent::of(meddling.power) });
    Ok(())
}

pub(super) fn pave(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    let (content, turn, mut atlas) =
        (world.content().clone(), world.clock().turn(), Atlas::clone(world.atlas()));
    let roads = atlas
        .routes
        .iter_mut()
        .filter(|it| it.kind == RouteKind::Road && it.grade < HIGHWAY && [it.from, it.to].contains(&town));
    let mut roads = roads.map(Arc::make_mut).peekable();
    roads.peek().ok_or(PowerRefusal::Idle("It has no road left to pave."))?;
    for road in roads {
        road.dates.extend((road.grade + 1..=HIGHWAY).map(|grade| (turn, grade)));
        road.grade = HIGHWAY;
    }
    world.resource_mut::<Geography>().redraw(atlas, &content);
    meddling.record(world, town, Portent::of(meddling.power));
    Ok(())
}

pub(super) fn heal(world: &mut World, meddling: Meddling, town: CityId) -> Outcome {
    let until = world.clock().turn() + HEALED_YEARS * DAYS_PER_YEAR;
    let mut fortune = edit::<Fortune>(world, town);
    (fortune.plague, fortune.immune_until) = (None, until);
    meddling.record(world, town, Portent::of(meddling.power));
    Ok(())
}
