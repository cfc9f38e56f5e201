//! What is met on the way between towns: travellers, tolls, inns and robbers.

mod robbers;
mod travellers;

use burgage_economy::{Frontiers, Journey};
use burgage_folk::tell_news;

pub(crate) use self::travellers::{Traveller, travellers};
use self::{
    robbers::{ambush, robbers_on},
    travellers::toll_bars,
};
use crate::{
    character::{Character, city_at},
    deals::{self, Fare, fare, pay_toll},
    notices::tell,
    prelude::*,
    prices::see_prices,
    refusal::Refusal,
};

/// In tiles: how near the road an inn must be to be stopped at, and how near a toll-keeper or a band stops somebody on foot.
const WAYSIDE: f32 = 40.0;
const HAIL: i32 = 5;

/// The turn on which the character was last stopped on a road. It happens once in a day at most.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastHalt(Option<u32>);

/// Makes a journey, and tells what happened on it.
pub(crate) fn travel(world: &mut World, to: CityId, content: &Content) -> Result<(), Refusal> {
    let Fare { from, .. } = fare(world, to)?;
    let journey =
        world.geography().network.journey(from, to, world.atlas(), content).ok_or(Refusal::NoWay)?;
    deals::travel(world, to)?;
    let duties: Vec<_> = world.resource::<Frontiers>().duties(from, &journey).collect();
    duties.into_iter().for_each(|(city, share)| pay_toll(world, city, share));
    journey.through.iter().for_each(|&city| see_prices(world, city));
    if let Some((inn, city)) = inn_on(world, &journey, content)
        && let Some(news) = tell_news(world, city, &format!("The inn at {inn}"))
    {
        tell(world, format!("On the way you stopped at the inn at {inn}, and heard this. {news}"));
    }
    if let Some(robbers) = robbers_on(world, &journey, content) {
        ambush(world, &robbers, content);
    }
    Ok(())
}

/// The name of the first village on the way that has an inn, and its town.
fn inn_on(world: &World, journey: &Journey, content: &Content) -> Option<(String, CityId)> {
    let atlas = world.atlas();
    let points = || journey.legs.iter().flat_map(|leg| &atlas.routes[leg.route.index()].line.0);
    let village = atlas.villages.iter().find(|site| {
        let has_inn = |town: &&std::sync::Arc<burgage_layout::Town>| {
            let mut roll =
                town.settlement_at(site.centre).into_iter().flat_map(|settlement| town.roll_of(settlement));
            roll.any(|it| it.is_in_use() && content.life.inns.contains(&it.kind))
        };
        let is_near = journey.through.contains(&site.city) || journey.city == site.city;
        is_near
            && points().any(|point| point.distance(site.centre.centre()) <= WAYSIDE)
            && town(world, site.city).filter(has_inn).is_some()
    })?;
    Some((village.name.text.clone(), village.city))
}

/// Stops a character who walks up to a toll-keeper or a band.
///
/// It is exclusive because an ambush reads the crew, the pack and the realms, and changes the ledger.
pub(crate) fn halt_walker(world: &mut World) {
    let (here, today, content) =
        (world.resource::<Character>().at(), world.clock().turn(), &world.content().clone());
    if here.floor != Floor::GROUND
        || world.resource::<LastHalt>().0 == Some(today)
        || city_at(world, here).is_some()
    {
        return;
    }
    let is_near = |tile: Tile| tile.steps_to(here.tile) <= HAIL;
    if let Some(band) = burgage_realms::bands(world).iter().find(|band| is_near(Tile::containing(band.place)))
    {
        ambush(world, &robbers::band_name(world, band), content);
    } else if let Some(bar) = toll_bars(world, here).into_iter().find(|bar| is_near(bar.keeper.at.tile)) {
        pay_toll(world, bar.keeper.from, bar.share);
    } else {
        return;
    }
    world.insert_resource(LastHalt(Some(today)));
}
