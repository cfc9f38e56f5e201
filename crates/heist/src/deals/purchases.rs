//! Buying a cart, a house, a workshop or a share in a load.

use burgage_economy::{Bill, CityView, address};
use burgage_text::{capitalised, so_many};

use super::market::market_here;
use crate::{
    action::Deal,
    character::{Character, pay},
    notices::tell,
    prelude::*,
    property::{Property, Venture, takings, yield_of},
    refusal::Refusal,
    time::spend_steps,
};

/// The most workshops and loads that a market offers, and the most loads that the character may have a share in.
const MOST: usize = 3;
/// A share in a load is offered only if it promises this percent.
const LEAST_GAIN: u64 = 8;
/// Rooms in a house cost its builder's bill divided by this.
const SHARES: u64 = 6;

/// Something that is for sale at the market.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub name: String,
    pub note: String,
    pub price: u64,
    pub deal: Deal,
    /// Where it stands, if it is a building.
    pub at: Option<Tile>,
}

/// Empty away from a market.
pub fn for_sale(world: &World) -> Vec<Listing> {
    let Ok(view) = market_here(world) else { return Vec::new() };
    let (price, bulk) = world.content().career.cart;
    let cart = (!world.resource::<Character>().career.has_cart).then(|| Listing {
        name: "A cart and a mule".to_owned(),
        note: format!("Has room for {bulk} bulk of trade goods, and saves the fare on any road."),
        price: price.get().into(),
        deal: Deal::BuyCart,
        at: None,
    });
    cart.into_iter()
        .chain(house(world, view))
        .chain(workshops(world, view))
        .chain(loads(world, view))
        .collect()
}

fn listing(
    world: &World,
    view: CityView,
    building: &Building,
    note: String,
    price: u64,
    deal: Deal,
) -> Option<Listing> {
    let street = address(world, view.city.id, building.id)?.street.meaning;
    let name =
        capitalised(&format!("{} in {street}", counted(1, &world.content().buildings[building.kind].name)));
    let price = price.max(world.content().career.least_price.get().into());
    Some(Listing { name, note, price, deal, at: Some(building.bounds.centre()) })
}

/// The nearest home to the square, unless the character has one in the town.
fn house(world: &World, view: CityView) -> Option<Listing> {
    let (content, centre) = (world.content(), view.buildings.town.centre());
    world.resource::<Property>().houses.iter().all(|house| house.0 != view.city.id).then_some(())?;
    let homes = view.buildings.in_use().filter(|it| {
        let kind = &content.buildings[it.kind];
        kind.beds > 0 && kind.workers == 0 && it.ways_in.is_empty()
    });
    let home = homes.min_by_key(|it| it.bounds.centre().steps_to(centre))?;
    let note = "A hideout. Keep coin where no arrest can reach it, lie low, and improve it. The household stays on, and asks no questions.";
    let price = Bill::once(&content.buildings[home.kind].cost).coin(content) / SHARES;
    listing(world, view, home, note.to_owned(), price, Deal::BuyHouse(home.id))
}

/// One of each of the kinds that pay best.
fn workshops(world: &World, view: CityView) -> Vec<Listing> {
    let (content, town, owned) =
        (world.content(), &view.buildings.town, &world.resource::<Property>().workshops);
    let kinds = view
        .census
        .workplaces
        .iter()
        .map(|it| it.kind)
        .filter(|&kind| content.buildings[kind].estate.is_none());
    let mut kinds: Vec<_> = kinds
        .map(|kind| (kind, takings(kind, view.census, view.market, content)))
        .filter(|it| it.1 > 0)
        .collect();
    kinds.sort_by_key(|&(_, week)| std::cmp::Reverse(week));
    let listings = kinds.into_iter().filter_map(|(kind, week)| {
        let free = town
            .in_use(kind)
            .iter()
            .find(|it| owned.iter().all(|own| (own.0, own.1) != (view.city.id, it.id)))?;
        let good = content.goods[content.buildings[kind].makes[0].0].name.to_lowercase();
        let note =
            format!("Pays you about {} coin a week, as long as {good} sells as it does now.", number(week));
        listing(
            world,
            view,
            town.building(free.id)?,
            note,
            week * content.career.workshop.1.get() as u64,
            Deal::BuyWorkshop(free.id),
        )
    });
    listings.take(MOST).collect()
}

/// The richest of those that are on their way from here.
fn loads(world: &World, view: CityView) -> Vec<Listing> {
    let (content, atlas, ventures) = (world.content(), world.atlas(), &world.resource::<Property>().ventures);
    let mut loads: Vec<_> = world
        .shipments()
        .iter()
        .filter(|load| {
            load.from == view.city.id && load.value > 0 && ventures.iter().all(|it| it.load != load.id)
        })
        .collect();
    loads.sort_by_key(|load| std::cmp::Reverse(load.value));
    let listings = loads.into_iter().filter_map(|load| {
        let good = content.goods[load.cargo.first()?.0].name.to_lowercase();
        let price = u64::from(load.value.min(content.career.stake.get().into()));
        let hoped = (price as f32 * yield_of(load, world.city(load.to)?.market, content)) as u64;
        let days = so_many(load.due.saturating_sub(world.clock().turn()), "day");
        let vehicle = if load.is_by_sea(atlas) { "a voyage" } else { "a cartload" };
        (100 * hoped >= (100 + LEAST_GAIN) * price).then(|| Listing {
            name: format!("A share in {vehicle} of {good} for {}", atlas.site(load.to).name.text),
            note: format!(
                "Due in {days}. At today's price there it would return {hoped} coin. Outlaws may take it."
            ),
            price,
            deal: Deal::Stake(load.id),
            at: None,
        })
    });
    listings.take(MOST.saturating_sub(ventures.len())).collect()
}

pub(super) fn purchase(world: &mut World, deal: Deal) -> Result<(), Refusal> {
    let city = market_here(world)?.city.id;
    let Listing { name, price, .. } =
        for_sale(world).into_iter().find(|it| it.deal == deal).ok_or(Refusal::NotOnOffer)?;
    // A load has been paid for by the town that it is bound for, so a share of it is bought from that town.
    let seller =
        if let Deal::Stake(load) = deal { world.shipments().get(load).map(|it| it.to) } else { None };
    pay(world, seller.unwrap_or(city), price)?;
    let mut property = world.resource_mut::<Property>();
    match deal {
        Deal::BuyHouse(id) => property.houses.push((city, id)),
        Deal::BuyWorkshop(id) => property.workshops.push((city, id, 0)),
        Deal::Stake(load) => {
            property.ventures.extend(seller.map(|to| Venture { load, to, stake: price as u32 }))
        }
        _ => world.resource_mut::<Character>().career.has_cart = true,
    }
    tell(world, format!("{name} is yours, for {} coin.", number(price)));
    spend_steps(world, 1);
    Ok(())
}
