//! Emptying a vault.

use super::{Bargain, Locale};
use crate::{
    action::Spending,
    deeds::{DeedKind, did},
    marks::{rob, seats},
    notices::tell,
    prelude::*,
};

pub(super) fn offer(world: &World, Locale { city, here, .. }: Locale) -> Vec<Bargain> {
    let Some((_, coin)) = vault_round(world, city, here).filter(|&(_, coin)| coin > 0) else {
        return Vec::new();
    };
    let tiles = tile_map(world);
    let is_open_vault = |&at: &Spot| tiles.serves(at, Purpose::Vault) && !tiles.is_locked(at);
    let vault =
        tiles.reachable_from(here).find(is_open_vault).and_then(|at| Some((at, &tiles.thing(at)?.name)));
    let bargain = |(at, name)| Bargain {
        spending: Spending::EmptyVault,
        label: format!("Empty the {name}"),
        note: format!("It holds {} coin.", number(coin)),
        at,
        price: 0,
    };
    vault.map(bargain).into_iter().collect()
}

/// The mark whose house a spot is in, and its coin.
fn vault_round(world: &World, city: CityId, spot: Spot) -> Option<(BuildingId, u64)> {
    seats(world, city).find(|(_, seat)| seat.outline.contains(spot.tile)).map(|(it, seat)| (seat.id, it.coin))
}

pub(super) fn empty_vault(world: &mut World, Locale { city, here, .. }: Locale, vault: Spot) {
    let Some((building, _)) = vault_round(world, city, here) else { return };
    let worth = rob(world, city, building, u64::MAX);
    did(world, vault, DeedKind::Took { from: PlaceId::Building(city, building), worth });
    tell(world, format!("You take {} coin. It will be missed in the morning.", number(worth)));
}
