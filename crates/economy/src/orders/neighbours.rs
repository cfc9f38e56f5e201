//! Orders that concern other towns: founding one, and agreeing a trade with one.

use super::{OrderRefusal, ground::require_coin};
use crate::{
    city::{Pact, Ruling, Steward, edit},
    founding::found_at,
    prelude::*,
    read::ReadEconomy,
};

/// How many cells settlers go from home.
const SETTLERS_RANGE: f32 = 45.0;
/// A town spares a party of settlers once it has this many times their number.
const SPARED: u32 = 5;

pub(super) fn send_settlers(world: &mut World, city: CityId, at: Tile) -> Result<(), OrderRefusal> {
    let rules = &world.content().economy.founding;
    let least = SPARED * u32::from(rules.people.get());
    if world.city(city).is_none_or(|view| view.people.count < least) {
        return Err(OrderRefusal::because(format!(
            "A town needs {least} people before it can spare settlers."
        )));
    }
    if !world.atlas().cells().contains(at.cell())
        || world.atlas().site(city).cell.distance(at.cell()) > SETTLERS_RANGE
    {
        return Err(OrderRefusal::because("Settlers will not go so far."));
    }
    require_coin(world, city, rules.coin.into())?;
    Ok(found_at(world, at, Some(city)).map(drop)?)
}

pub(super) fn agree(world: &mut World, city: CityId, pact: Pact) -> Result<(), OrderRefusal> {
    let (view, content) = (world.city(city).ok_or(OrderRefusal::NoSuchCity(city))?, world.content());
    let partner = world.city(pact.partner).ok_or(OrderRefusal::NoSuchCity(pact.partner))?;
    let (name, good) =
        (&world.atlas().site(pact.partner).name.text, content.goods[pact.good].name.to_lowercase());
    let (theirs, pacts) = (&partner.market[pact.good], &view.steward.ruling.pacts);
    let refusal = match () {
        () if partner.city.rank == Rank::Ruin => return Err(OrderRefusal::Deserted),
        () if pact.partner == city
            || world.geography().network.partners(city).iter().all(|it| it.city != pact.partner) =>
        {
            format!("{name} is too far off for regular loads.")
        }
        () if pacts.iter().any(|it| (it.partner, it.good) == (pact.partner, pact.good)) => {
            format!("You have an agreement with {name} on {good} already.")
        }
        () if pacts.len() >= Ruling::MOST_PACTS => {
            format!("A town can keep {} agreements at most.", Ruling::MOST_PACTS)
        }
        () if pact.buys && theirs.stock == 0 => format!("{name} has no {good} to sell."),
        () if !pact.buys && theirs.usual.wanted <= 0.0 => format!("{name} has no use for {good}."),
        () => {
            edit::<Steward>(world, city).ruling.pacts.push(pact);
            return Ok(());
        }
    };
    Err(OrderRefusal::because(refusal))
}
