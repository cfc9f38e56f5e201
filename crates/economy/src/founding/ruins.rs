//! Ruins are settled again, once they have lain empty for long enough.

use super::{SETTING_OUT, daughters::endow, raise_first_buildings};
use crate::{
    city::{Cities, CityView, Deserted, People, Steward, rank_of},
    prelude::*,
    read::{ReadEconomy, city_views},
};

/// The chance each spring that settlers make for a ruin.
const CHANCE: f32 = 0.12;
/// They come from a partner with at least this many times their number.
const SPARED: u32 = 8;

pub(crate) fn resettle_ruins(world: &mut World) {
    let turn = world.clock().turn();
    if turn % DAYS_PER_YEAR != SETTING_OUT {
        return;
    }
    let ruins: Vec<_> =
        city_views(world).filter(|view| view.city.rank == Rank::Ruin).map(|view| view.city.id).collect();
    for ruin in ruins {
        if let Some((parent, years)) = world.city(ruin).and_then(|view| settlers_for(&view, world)) {
            resettle(world, ruin, parent, years);
        }
    }
}

/// The town that sends settlers this spring, if one does, and the years that the ruin has lain empty.
fn settlers_for(ruin: &CityView, world: &World) -> Option<(CityId, u32)> {
    let (rules, turn, id) = (&world.content().economy.founding, world.clock().turn(), ruin.city.id);
    if ruin.city.seed.branch("resettling").with(turn.into()).unit() >= CHANCE {
        return None;
    }
    let fell = world
        .resource::<History>()
        .latest(id, Category::Ruin, 0)
        .map_or(ruin.city.founded, |event| event.turn);
    let years = turn.saturating_sub(fell) / DAYS_PER_YEAR;
    let partners =
        world.geography().network.partners(id).iter().filter_map(|journey| world.city(journey.city));
    let mut able = partners.filter(|it| {
        it.people.count >= SPARED * u32::from(rules.people.get()) && it.coffers.treasury >= rules.coin.into()
    });
    able.next().filter(|_| years >= rules.ruin_years.into()).map(|parent| (parent.city.id, years))
}

fn resettle(world: &mut World, id: CityId, parent: CityId, years: u32) {
    let (content, turn, entity) =
        (world.content().clone(), world.clock().turn(), world.resource::<Cities>().of(id));
    let Some(mut record) = world.city(id).map(|view| view.record()) else { return };
    let people = content.economy.founding.people.get().into();
    record.people = People::settlers(people, &content);
    record.city.rank = rank_of(people as f32, &content);
    record.steward = Steward::appoint(
        id,
        record.city.seed.branch("steward").with(turn.into()),
        turn,
        world.atlas(),
        &content,
    );
    // A save from before the last families took their coin may still have it in the vaults.
    record.coffers.treasury += record.estates.depart();
    raise_first_buildings(&mut record.buildings, &record.city, 1, turn, world.geography(), &content);
    endow(world, &mut record, parent, true);
    let at = world.atlas().site(id).centre;
    world.resource_mut::<History>().record(turn, id, at, EventKind::Resettled { parent, years });
    world.entity_mut(entity).insert(record).remove::<Deserted>();
}
