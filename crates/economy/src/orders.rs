//! What a watcher may order in a city that they have taken over from its steward.

mod building;
mod charters;
mod ground;
mod neighbours;

use std::borrow::Cow;

use burgage_content::schema::{DistrictKind, Zone};
use burgage_worldgen::SiteError;

pub(crate) use self::{
    building::can_begin_great_work,
    charters::{charter_report, judge_charters},
};
pub use self::{
    building::lots_for,
    charters::{CharterOffer, CharterReport, charter_offers},
    ground::street_cost,
};
use crate::{
    city::{Charge, CityView, Coffers, MAX_TAX, Pact, Ruling, Steward, WorkId, edit, edit_buildings},
    decisions::Aim,
    powers::take_stock,
    prelude::*,
    read::ReadEconomy,
    shore::Shore,
};

const MOST_ORDERS: usize = 24;

/// All but the first three need the city to have been taken over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CityOrder {
    /// The steward stops choosing anything.
    TakeOver,
    /// Takes the city over, and leaves the steward to carry on with whatever the player does not see to.
    Rule,
    /// Rules it under the charter with this id.
    TakeCharter(String),
    HandBack,
    Queue(Id<BuildingKind>),
    /// By its place in the queue.
    Unqueue(usize),
    Cancel(WorkId),
    /// In percent.
    SetTax(u8),
    Favour(Option<Id<Good>>),
    /// Leaves something to the steward, or takes it back.
    Delegate(Charge, bool),
    /// How much to spend on drawing newcomers, from 0 to 3.
    Welcome(u8),
    /// Begins a building on the free or derelict lot that holds a tile.
    Place(Id<BuildingKind>, Tile),
    /// Begins at once something that the steward has thought of.
    Begin(Aim),
    PullDown(BuildingId),
    /// By its corners.
    Street(Vec<Tile>),
    Lane(Vec<Tile>),
    /// By its corners. With none, it goes round all the lots.
    Wall(Vec<Tile>),
    /// Lays out a ward round a tile, of a kind or of any.
    Ward(Tile, Option<Id<DistrictKind>>),
    GreatWork(Id<GreatWork>),
    Settlers(Tile),
    Agree(Pact),
    /// By its place among the agreements.
    Renounce(usize),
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
    #[error("No free lot will take it. {0}")]
    NoRoom(&'static str),
    #[error("Only a rich family builds that.")]
    NotPublic,
    #[error("That is a great work, which is begun from its own list.")]
    GreatWork,
    #[error("That costs {} coin, and the treasury has {}.", number(*.0), number(*.1))]
    TooDear(u64, u64),
    #[error(transparent)]
    Site(#[from] SiteError),
    #[error("{0}")]
    Other(Cow<'static, str>),
}

impl OrderRefusal {
    fn because(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::Other(reason.into())
    }
}

pub fn give_order(world: &mut World, city: CityId, order: CityOrder) -> Result<(), OrderRefusal> {
    let view = world.city(city).ok_or(OrderRefusal::NoSuchCity(city))?;
    match order {
        CityOrder::SetTax(tax) if tax > MAX_TAX => return Err(OrderRefusal::TaxTooHigh),
        _ if view.city.rank == Rank::Ruin => return Err(OrderRefusal::Deserted),
        CityOrder::TakeOver => take_over(world, city, Vec::new()),
        CityOrder::Rule => take_over(world, city, vec![Charge::Works, Charge::Tax, Charge::Speciality]),
        CityOrder::TakeCharter(id) => charters::take(world, city, &id)?,
        _ if !view.steward.taken_over => return Err(OrderRefusal::NotTakenOver),
        CityOrder::HandBack => {
            let mut steward = edit::<Steward>(world, city);
            (steward.taken_over, steward.ruling) = (false, Ruling::default());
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
        CityOrder::SetTax(tax) => {
            edit::<Coffers>(world, city).tax = tax;
            delegate(world, city, Charge::Tax, false);
        }
        CityOrder::Favour(good) => {
            edit::<Steward>(world, city).favoured = good;
            delegate(world, city, Charge::Speciality, false);
        }
        CityOrder::Delegate(charge, is_delegated) => delegate(world, city, charge, is_delegated),
        CityOrder::Welcome(welcome @ ..=Ruling::WARMEST_WELCOME) => {
            edit::<Steward>(world, city).ruling.welcome = welcome
        }
        CityOrder::Welcome(_) => {
            return Err(OrderRefusal::because(format!(
                "The welcome can be from 0 to {}.",
                Ruling::WARMEST_WELCOME
            )));
        }
        CityOrder::Place(kind, at) => building::place(world, city, kind, at)?,
        CityOrder::Begin(aim) => building::begin(world, city, aim)?,
        CityOrder::PullDown(id) => building::pull_down(world, city, id)?,
        CityOrder::GreatWork(id) => building::begin_great_work(world, city, id)?,
        CityOrder::Street(corners) => ground::open_street(world, city, &corners, false)?,
        CityOrder::Lane(corners) => ground::open_street(world, city, &corners, true)?,
        CityOrder::Wall(corners) => ground::set_wall(world, city, &corners)?,
        CityOrder::Ward(heart, district) => ground::lay_out_ward(world, city, Some(heart), district)?,
        CityOrder::Settlers(at) => neighbours::send_settlers(world, city, at)?,
        CityOrder::Agree(pact) => neighbours::agree(world, city, pact)?,
        CityOrder::Renounce(place) => {
            view.steward.ruling.pacts.get(place).ok_or(OrderRefusal::NoSuchWork)?;
            edit::<Steward>(world, city).ruling.pacts.remove(place);
        }
    }
    take_stock(world);
    Ok(())
}

fn take_over(world: &mut World, city: CityId, delegated: Vec<Charge>) {
    let mut steward = edit::<Steward>(world, city);
    (steward.taken_over, steward.ruling.delegated) = (true, delegated);
}

fn delegate(world: &mut World, city: CityId, charge: Charge, is_delegated: bool) {
    let delegated = &mut edit::<Steward>(world, city).into_inner().ruling.delegated;
    delegated.retain(|&other| other != charge);
    delegated.extend(is_delegated.then_some(charge));
}

pub(crate) fn can_queue(view: &CityView, id: Id<BuildingKind>, world: &World) -> Result<(), OrderRefusal> {
    may_have(view, id, world)?;
    let (content, shore) = (world.content(), Shore::of(view.city.id, world.geography()));
    let has_room = match shore.filter(|_| content.buildings[id].by_sea) {
        Some(shore) => shore.has_room(view.buildings, id, content),
        None => view.buildings.town.has_room_for(content, id),
    };
    match () {
        () if !has_room => Err(no_room(id, content)),
        () if view.steward.orders.len() >= MOST_ORDERS => Err(OrderRefusal::QueueFull),
        () => Ok(()),
    }
}

/// Says how to make room.
fn no_room(kind: Id<BuildingKind>, content: &Content) -> OrderRefusal {
    let zones = &content.forms[content.buildings[kind].form].zones;
    OrderRefusal::NoRoom(match zones.first() {
        Some(Zone::Country) => "Draw a lane through open country.",
        Some(Zone::Shore) => "Lay out a ward by the water, or pull something down.",
        Some(Zone::Street | Zone::Homes) => "Draw a street, or lay out a ward.",
        _ => "Lay out a ward, or pull something down.",
    })
}

/// Whether a town may have another building of a kind, if it has a lot for it.
fn may_have(view: &CityView, id: Id<BuildingKind>, world: &World) -> Result<(), OrderRefusal> {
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
    } else {
        Ok(())
    }
}
