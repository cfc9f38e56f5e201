//! Prices in other towns that would pay a pedlar for the journey.
//!
//! Merchants keep the prices of neighbours close, so most of these come from further off, at second hand.

use burgage_text::coin;

use super::Locality;
use crate::{
    news::{PriceList, heard_prices},
    prelude::*,
    talk::fact::Fact,
};

/// The bulk that a pedlar carries, and the coin that they lay out.
const PACK: f32 = 40.0;
const STAKE: f32 = 400.0;
/// The gain in coin that makes a gap worth repeating, after the stallholders' margins and the fare.
const WORTH_TELLING: f32 = 12.0;
/// The widest gaps each way that a town talks of.
const MOST_TIPS: usize = 3;

struct Tip<'a> {
    list: &'a PriceList,
    good: Id<Good>,
    gain: f32,
}

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let lists = heard_prices(local.world, &local.hearsay);
    let mut facts = Vec::new();
    for subject in [Subject::DearAbroad, Subject::CheapAbroad] {
        let mut tips: Vec<_> = lists.iter().filter_map(|list| best_tip(subject, list, local)).collect();
        tips.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        facts.extend(tips.iter().take(MOST_TIPS).filter_map(|tip| tell(subject, tip, local)));
    }
    facts
}

fn best_tip<'a>(subject: Subject, list: &'a PriceList, local: &Locality) -> Option<Tip<'a>> {
    let margin = local.content.life.margin.get();
    let tips = local.view.market.iter().filter_map(|(id, stall)| {
        let good = &local.content.goods[id];
        let (ours, theirs) = (stall.price(good), list.price(id)?);
        let (low, high, stock) = if subject == Subject::DearAbroad {
            (ours, theirs, stall.stock as f32)
        } else {
            (theirs, ours, PACK)
        };
        let load = (PACK / f32::from(good.bulk.get())).min(STAKE / low).min(stock).floor();
        // A pedlar's own dealing moves a thin market. The other town's is taken to be as thin as this one's.
        let loss = margin + load / (4.0 * stall.supply());
        let gain = load * (high * (1.0 - loss) - low * (1.0 + loss));
        let is_worth_telling = gain >= WORTH_TELLING && low >= 1.0 && high.round() > low.round();
        is_worth_telling.then_some(Tip { list, good: id, gain })
    });
    tips.max_by(|a, b| a.gain.total_cmp(&b.gain))
}

fn tell(subject: Subject, &Tip { list, good, gain }: &Tip, local: &Locality) -> Option<Fact> {
    let content = local.content;
    let journey = local.world.geography().network.journey(local.city, list.city, local.atlas, content)?;
    let fare = if journey.by_sea { content.life.ship_fare_a_day } else { content.life.cart_fare_a_day };
    let said = |price: f32| coin(price.round() as u64);
    let fact = (local.dated(local.fact_of(subject, list.city), list.turn).of_good(good, content))
        .with("price", said(list.price(good)?))
        .with("ours", said(local.view.market[good].price(&content.goods[good])))
        .with("days", so_many(journey.days.ceil() as u32, "day"))
        .marked("sea", journey.by_sea);
    (gain - journey.days * f32::from(fare) >= WORTH_TELLING).then_some(fact)
}
