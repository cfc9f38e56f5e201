//! Gold left at a poor household's shrine, and the better home that it becomes.

use burgage_content::schema::BuildingKind;
use burgage_economy::{Bill, Payer, Project, Works, edit_buildings};
use burgage_layout::{Condition, Town};

use super::{Bargain, Locale};
use crate::{
    action::Spending,
    character::{Character, position},
    deeds::{DeedKind, did},
    notices::{spread_word, tell},
    prelude::*,
    regard::win_regard,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gifts(pub(crate) Vec<Gift>);

/// What a household has been left, and has not yet spent. The coin is already among the townsfolk's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gift {
    pub(crate) city: CityId,
    pub(crate) home: BuildingId,
    pub(crate) coin: u64,
}

#[derive(Clone, Copy)]
enum Improvement {
    Repairs,
    Rebuilding(Id<BuildingKind>),
}

/// What a household could do with more coin, and the price of each, the cheaper first.
fn improvements(town: &Town, home: &Building, content: &Content) -> Vec<(Improvement, u64)> {
    let repairs = (Improvement::Repairs, content.gold.shrines.repairs.get().into());
    let better = content.buildings[home.kind].becomes.filter(|&to| town.can_upgrade(content, home.lot, to));
    let rebuilding =
        better.map(|to| (Improvement::Rebuilding(to), Bill::once(&content.buildings[to].cost).coin(content)));
    home.is_poor().then_some(repairs).into_iter().chain(rebuilding).collect()
}

/// The coin that a household has been left and is saving.
fn offerings(world: &World, city: CityId, home: BuildingId) -> u64 {
    let gifts = &world.resource::<Gifts>().0;
    gifts.iter().find(|gift| (gift.city, gift.home) == (city, home)).map_or(0, |gift| gift.coin)
}

pub(super) fn offer(world: &World, Locale { city, here, content }: Locale) -> Vec<Bargain> {
    let tiles = tile_map(world);
    let shrine = tiles.reachable_from(here).find(|&at| tiles.serves(at, Purpose::Shrine));
    let found =
        shrine.zip(town(world, city)).and_then(|(at, town)| Some((at, town, town.building_at(at.tile)?)));
    let is_lived_in =
        |home: &Building| home.condition == Condition::Kept && content.buildings[home.kind].beds > 0;
    let Some((at, town, home)) = found.filter(|(.., home)| is_lived_in(home)) else { return Vec::new() };
    let bargain = |label: String, note: &str, price| Bargain {
        spending: Spending::Give(home.id, price),
        label,
        note: format!("{note} The coin is gone for good."),
        at,
        price,
    };
    let alms = u64::from(content.gold.shrines.alms.get());
    let mut bargains = vec![bargain("Leave alms".to_owned(), "The district will hear of it.", alms)];
    for (improvement, price) in improvements(town, home, content) {
        let (what, note) = match improvement {
            Improvement::Repairs => ("a new roof".to_owned(), "The household mends its home overnight."),
            Improvement::Rebuilding(to) => {
                (counted(1, &content.buildings[to].name), "The household builds anew.")
            }
        };
        let lacking = price.saturating_sub(offerings(world, city, home.id));
        bargains
            .extend((lacking > alms).then(|| bargain(format!("Leave the price of {what}"), note, lacking)));
    }
    bargains
}

pub(super) fn give(world: &mut World, Locale { city, content, .. }: Locale, home: BuildingId, coin: u64) {
    let gifts = &mut world.resource_mut::<Gifts>().into_inner().0;
    match gifts.iter_mut().find(|gift| (gift.city, gift.home) == (city, home)) {
        Some(gift) => gift.coin += coin,
        None => gifts.push(Gift { city, home, coin }),
    }
    did(world, world.resource::<Character>().at(), DeedKind::Gave);
    spread_word(world, city, EventKind::Gift { building: home, coin });
    tell(world, format!("You leave {} coin behind the candle.", number(coin)));
    if let Some(district) = town(world, city).and_then(|town| town.building(home)).map(|home| home.district) {
        let points = coin / u64::from(content.gold.shrines.coin_a_point.get());
        win_regard(world, city, district, points.try_into().unwrap_or(i16::MAX));
    }
}

/// Each night, a household buys the best that its gifts will pay for, unless the giver is still there.
pub(crate) fn improve_homes(world: &mut World) {
    if world.resource::<Gifts>().0.is_empty() {
        return;
    }
    let content = &world.content().clone();
    let mut gifts = std::mem::take(&mut world.resource_mut::<Gifts>().0);
    gifts.retain_mut(|gift| {
        let Some(town) = town(world, gift.city) else { return false };
        let Some(home) = town.building(gift.home).filter(|home| home.condition == Condition::Kept) else {
            return false;
        };
        let best = improvements(town, home, content).into_iter().rfind(|&(_, price)| price <= gift.coin);
        let is_visited = position(world).is_ok_and(|here| home.footprint.area().contains(here.tile));
        if let Some((improvement, price)) = best.filter(|_| !is_visited) {
            gift.coin -= price;
            improve(world, gift, improvement, content);
        }
        gift.coin > 0
    });
    world.resource_mut::<Gifts>().0 = gifts;
}

fn improve(world: &mut World, gift: &mut Gift, improvement: Improvement, content: &Content) {
    let turn = world.clock().turn();
    let mut buildings = edit_buildings(world, gift.city);
    let Improvement::Rebuilding(to) = improvement else {
        buildings.touch().enrich(gift.home);
        return tell(world, "A household has found your gift, and its home has a new roof.");
    };
    let Some(new) = buildings.alter().upgrade(content, gift.home, to, turn) else { return };
    buildings.touch().enrich(new);
    gift.home = new;
    let (town, reason) =
        (buildings.town.clone(), "Its household found the price of it in their shrine.".to_owned());
    edit::<Works>(world, gift.city).open(Project::Building(to, new), reason, &town, turn, content).payer =
        Payer::Household;
    let kind = counted(1, &content.buildings[to].name);
    tell(world, format!("A household has found your gift, and has begun to build {kind}."));
}
