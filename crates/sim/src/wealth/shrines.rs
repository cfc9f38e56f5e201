//! Gold left at a poor household's shrine, and the better home that it becomes.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Purpose},
};
use burgage_grid::Area;
use burgage_layout::{Building, BuildingId, Condition, Town};
use serde::{Deserialize, Serialize};

use super::{Bargain, Dealt, Scene, Spending, is_visited, regard};
use crate::{
    Catalog, Clock,
    action::edit,
    city::{Bill, Fabric, Payer, Project, Works},
    ground::Ground,
    news::{self, Affair},
    step::tell,
    things::can_reach,
    town,
    words::{counted, number},
};

/// What a household has been left, and has not yet spent. The coin is already among the townsfolk's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gift {
    pub(super) city: CityId,
    pub(super) home: BuildingId,
    pub(super) coin: u64,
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
    let gifts = &world.resource::<Dealt>().gifts;
    gifts.iter().find(|gift| (gift.city, gift.home) == (city, home)).map_or(0, |gift| gift.coin)
}

pub(super) fn offer(world: &mut World, Scene { city, here, content }: Scene) -> Vec<Bargain> {
    let shrine = Ground::with(world, |ground, _| {
        Area::around(here.tile, 1).iter().map(|tile| tile.on(here.floor)).find(|&at| {
            ground.get(at).thing.is_some_and(|thing| content.details[thing].serves(Purpose::Shrine))
                && can_reach(ground, here, at)
        })
    });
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

pub(super) fn give(world: &mut World, Scene { city, content, .. }: Scene, home: BuildingId, coin: u64) {
    let gifts = &mut world.resource_mut::<Dealt>().into_inner().gifts;
    match gifts.iter_mut().find(|gift| (gift.city, gift.home) == (city, home)) {
        Some(gift) => gift.coin += coin,
        None => gifts.push(Gift { city, home, coin }),
    }
    news::start(world, city, Affair::Gift { building: home, coin });
    tell(world, format!("You leave {} coin behind the candle.", number(coin)));
    if let Some(district) = town(world, city).and_then(|town| town.building(home)).map(|home| home.district) {
        let points = coin / u64::from(content.gold.shrines.coin_a_point.get());
        regard::shift(world, city, district, points.try_into().unwrap_or(i16::MAX));
    }
}

/// Each night, a household buys the best that its gifts will pay for, unless the giver is still there.
pub(crate) fn improve_homes(world: &mut World) {
    if world.resource::<Dealt>().gifts.is_empty() {
        return;
    }
    let content = &world.resource::<Catalog>().0.clone();
    let mut gifts = std::mem::take(&mut world.resource_mut::<Dealt>().gifts);
    gifts.retain_mut(|gift| {
        let Some(town) = town(world, gift.city) else { return false };
        let Some(home) = town.building(gift.home).filter(|home| home.condition == Condition::Kept) else {
            return false;
        };
        let best = improvements(town, home, content).into_iter().rfind(|&(_, price)| price <= gift.coin);
        if let Some((improvement, price)) = best.filter(|_| !is_visited(world, gift.city, gift.home)) {
            gift.coin -= price;
            improve(world, gift, improvement, content);
        }
        gift.coin > 0
    });
    world.resource_mut::<Dealt>().gifts = gifts;
}

fn improve(world: &mut World, gift: &mut Gift, improvement: Improvement, content: &Content) {
    let turn = world.resource::<Clock>().turn;
    let mut fabric = edit::<Fabric>(world, gift.city);
    let Improvement::Rebuilding(to) = improvement else {
        fabric.touch().enrich(gift.home);
        return tell(world, "A household has found your gift, and its home has a new roof.");
    };
    let Some(new) = fabric.alter().upgrade(content, gift.home, to, turn) else { return };
    fabric.touch().enrich(new);
    gift.home = new;
    let (town, reason) =
        (fabric.town.clone(), "Its household found the price of it in their shrine.".to_owned());
    edit::<Works>(world, gift.city).open(Project::Building(to, new), reason, &town, content).payer =
        Payer::Household;
    let kind = counted(1, &content.buildings[to].name);
    tell(world, format!("A household has found your gift, and has begun to build {kind}."));
}
