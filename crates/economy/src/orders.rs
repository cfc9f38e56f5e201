//! What a watcher may order in a city that they have taken over from its steward.

use crate::{
    city::{CityView, Coffers, MAX_TAX, Steward, WorkId, edit, edit_buildings},
    prelude::*,
    read::ReadEconomy,
    shore::Shore,
};

const MOST_ORDERS: usize = 24;

/// All but `TakeOver` need the city to have been taken over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CityOrder {
    TakeOver,
    HandBack,
    Queue(Id<BuildingKind>),
    /// By its place in the queue.
    Unqueue(usize),
    Cancel(WorkId),
    /// In percent.
    SetTax(u8),
    Favour(Option<Id<Good>>),
}

/// Why an order did nothing, in the words that the player reads.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OrderRefusal {
    #[error("There is no city number {}.", .0.0)]
    NoSuchCity(CityId),
    #[error("Nobody lives there.")]
    Deserted,
    #[error("The steward is in charge: take the city over first.")]
    NotTakenOver,
    #[error("The tax can be from 0% to {MAX_TAX}%.")]
    TaxTooHigh,
    #[error("There is no such order or work.")]
    NoSuchWork,
    #[error("The queue holds {MOST_ORDERS} orders at most.")]
    QueueFull,
    #[error("That needs the rank of {}.", .0.name().to_lowercase())]
    RankTooLow(Rank),
    #[error("A town has {0} at most.")]
    AtLimit(String),
    #[error("There is no {0} within reach.")]
    NoResource(String),
    #[error("The town has not learnt {0}.")]
    NotInvented(String),
    #[error("Only {0} builds that.")]
    NotItsCalling(String),
    #[error("No ships come this way.")]
    NoSeaLane,
    #[error("No free lot will take it.")]
    NoRoom,
    #[error("Only a rich family builds that.")]
    NotPublic,
    #[error("That is a great work, which only a steward begins.")]
    GreatWork,
}

pub fn give_order(world: &mut World, city: CityId, order: CityOrder) -> Result<(), OrderRefusal> {
    let view = world.city(city).ok_or(OrderRefusal::NoSuchCity(city))?;
    match order {
        CityOrder::SetTax(tax) if tax > MAX_TAX => return Err(OrderRefusal::TaxTooHigh),
        _ if view.city.rank == Rank::Ruin => return Err(OrderRefusal::Deserted),
        CityOrder::TakeOver => edit::<Steward>(world, city).taken_over = true,
        _ if !view.steward.taken_over => return Err(OrderRefusal::NotTakenOver),
        CityOrder::HandBack => {
            let mut steward = edit::<Steward>(world, city);
            steward.taken_over = false;
            steward.orders.clear();
        }
        CityOrder::Queue(kind) => {
            can_queue(&view, kind, world)?;
            edit::<Steward>(world, city).orders.push(kind);
        }
        CityOrder::Unqueue(place) => {
            view.steward.orders.get(place).ok_or(OrderRefusal::NoSuchWork)?;
            edit::<Steward>(world, city).orders.remove(place);
        }
        CityOrder::Cancel(work) => {
            let (turn, mut works) = (world.clock().turn(), view.works.clone());
            if !works.cancel(work, &mut edit_buildings(world, city), turn) {
                return Err(OrderRefusal::NoSuchWork);
            }
            *edit(world, city) = works;
        }
        CityOrder::SetTax(tax) => edit::<Coffers>(world, city).tax = tax,
        CityOrder::Favour(good) => edit::<Steward>(world, city).favoured = good,
    }
    Ok(())
}

pub(crate) fn can_queue(view: &CityView, id: Id<BuildingKind>, world: &World) -> Result<(), OrderRefusal> {
    let (content, shore) = (world.content(), Shore::of(view.city.id, world.geography()));
    let kind = &content.buildings[id];
    let rising = view.works.sites.iter().filter_map(|work| work.project.kind());
    let coming =
        rising.chain(view.steward.orders.iter().copied()).filter(|&other| other == id).count() as u32;
    let reached = kind.limit.filter(|limit| view.census.counts[id] + coming >= limit.get().into());
    if kind.estate.is_some() {
        Err(OrderRefusal::NotPublic)
    } else if kind.great {
        Err(OrderRefusal::GreatWork)
    } else if let Some(invention) = kind.invention.filter(|&invention| !view.census.knows[invention]) {
        Err(OrderRefusal::NotInvented(content.inventions[invention].name.clone()))
    } else if let Some(calling) = kind.calling.filter(|&calling| view.achievements.calling != Some(calling)) {
        Err(OrderRefusal::NotItsCalling(counted(1, &content.callings[calling].name)))
    } else if kind.by_sea && shore.is_none() {
        Err(OrderRefusal::NoSeaLane)
    } else if kind.rank > view.city.rank {
        Err(OrderRefusal::RankTooLow(kind.rank))
    } else if let Some(limit) = reached {
        Err(OrderRefusal::AtLimit(counted(limit.get().into(), &kind.name)))
    } else if let Some(land) = kind.land.filter(|&land| view.city.riches[land] == 0) {
        Err(OrderRefusal::NoResource(content.resources[land].name.to_lowercase()))
    } else if !shore.filter(|_| kind.by_sea).map_or_else(
        || view.buildings.town.has_room_for(content, id),
        |shore| shore.has_room(view.buildings, id, content),
    ) {
        Err(OrderRefusal::NoRoom)
    } else if view.steward.orders.len() >= MOST_ORDERS {
        Err(OrderRefusal::QueueFull)
    } else {
        Ok(())
    }
}
