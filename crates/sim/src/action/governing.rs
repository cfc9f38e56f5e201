//! What a watcher may order in a city that they have taken over from its steward.

use bevy_ecs::{component::Mutable, prelude::*};
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Good, Rank},
};

use super::{Refusal, edit};
use crate::{
    Cities, Clock, MAX_TAX, WorkId,
    city::{CityView, Coffers, Fabric, Works},
    steward::Steward,
    view::city_view,
    words::counted,
};

pub(super) const MOST_ORDERS: usize = 24;

pub(super) fn take_over(world: &mut World, city: CityId) -> Result<(), Refusal> {
    inhabited(world, city)?;
    edit::<Steward>(world, city).taken_over = true;
    Ok(())
}

pub(super) fn hand_back(world: &mut World, city: CityId) -> Result<(), Refusal> {
    let mut steward = governed::<Steward>(world, city)?;
    steward.taken_over = false;
    steward.orders.clear();
    Ok(())
}

pub(super) fn queue(
    world: &mut World,
    city: CityId,
    kind: Id<BuildingKind>,
    content: &Content,
) -> Result<(), Refusal> {
    governed::<Steward>(world, city)?;
    can_queue(&inhabited(world, city)?, kind, content)?;
    edit::<Steward>(world, city).orders.push(kind);
    Ok(())
}

pub(super) fn unqueue(world: &mut World, city: CityId, place: usize) -> Result<(), Refusal> {
    let orders = &mut governed::<Steward>(world, city)?.orders;
    orders.get(place).ok_or(Refusal::NoSuchWork)?;
    orders.remove(place);
    Ok(())
}

pub(super) fn set_tax(world: &mut World, city: CityId, tax: u8) -> Result<(), Refusal> {
    if tax > MAX_TAX {
        return Err(Refusal::TaxTooHigh);
    }
    governed::<Coffers>(world, city)?.tax = tax;
    Ok(())
}

pub(super) fn favour(world: &mut World, city: CityId, good: Option<Id<Good>>) -> Result<(), Refusal> {
    governed::<Steward>(world, city)?.favoured = good;
    Ok(())
}

pub(super) fn cancel(world: &mut World, city: CityId, work: WorkId) -> Result<(), Refusal> {
    governed::<Works>(world, city)?;
    let (turn, entity) = (world.resource::<Clock>().turn, world.resource::<Cities>().of(city));
    let mut query = world.query::<(&mut Works, &mut Fabric)>();
    let (mut works, mut fabric) = query.get_mut(world, entity).expect("a city has all of its components");
    works.cancel(work, &mut fabric, turn).then_some(()).ok_or(Refusal::NoSuchWork)
}

pub(crate) fn can_queue(view: &CityView, id: Id<BuildingKind>, content: &Content) -> Result<(), Refusal> {
    let kind = &content.buildings[id];
    let rising = view.works.sites.iter().filter_map(|work| work.project.kind());
    let coming =
        rising.chain(view.steward.orders.iter().copied()).filter(|&other| other == id).count() as u32;
    if kind.estate.is_some() {
        Err(Refusal::NotPublic)
    } else if kind.rank > view.city.rank {
        Err(Refusal::RankTooLow(kind.rank))
    } else if let Some(limit) =
        kind.limit.filter(|limit| view.census.counts[id] + coming >= limit.get().into())
    {
        Err(Refusal::AtLimit(counted(limit.get().into(), &kind.name)))
    } else if let Some(land) = kind.land.filter(|&land| view.city.riches[land] == 0) {
        Err(Refusal::NoResource(content.resources[land].name.to_lowercase()))
    } else if !view.fabric.town.has_room_for(content, id) {
        Err(Refusal::NoRoom)
    } else if view.steward.orders.len() >= MOST_ORDERS {
        Err(Refusal::QueueFull)
    } else {
        Ok(())
    }
}

fn inhabited(world: &World, city: CityId) -> Result<CityView<'_>, Refusal> {
    let view = city_view(world, city).ok_or(Refusal::NoSuchCity(city))?;
    if view.city.rank == Rank::Ruin { Err(Refusal::Deserted) } else { Ok(view) }
}

/// One component of a city that the watcher has taken over.
fn governed<T: Component<Mutability = Mutable>>(
    world: &mut World,
    city: CityId,
) -> Result<Mut<'_, T>, Refusal> {
    if inhabited(world, city)?.steward.taken_over {
        Ok(edit(world, city))
    } else {
        Err(Refusal::NotTakenOver)
    }
}
