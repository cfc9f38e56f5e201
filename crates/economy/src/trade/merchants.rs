//! Merchants ship goods wherever the gap in price beats the cost of the journey.

use super::detours::Detours;
use super::{
    sale::{Exchange, Lot},
    shipment::Shipments,
};
use crate::{
    city::{Census, City, Coffers, FADING, LivingCities, Market, People, Stall, Stance, Steward, Today},
    network::Journey,
    prelude::*,
};

/// The coin that a load must clear for each day of its journey, or nobody troubles to set out.
const WORTH_A_DAY: f32 = 14.0;
/// A town with full markets sends two loads at a time, and another for each so many people.
const PEOPLE_PER_LOAD: f32 = 500.0;
const MOST_LOADS: usize = 9;
/// A load is one cart or ship, and another for each so many people at the larger end.
const PEOPLE_PER_VEHICLE: f32 = 2000.0;
/// A town deals with one far partner more for each so many people.
const PEOPLE_PER_FAR_PARTNER: u32 = 700;
/// Past so many people, townsfolk keep so much coin a head for what is made at home. Only food and fuel draw on it.
const HOUSEKEEPING: (u32, f32) = (1000, 42.0);

/// A good that the seller has and would part with. These lie together, as every venture reads them all.
struct Ware {
    good: Id<Good>,
    usual: f32,
    bulk: f32,
    dearness: f32,
    /// The share of its price that the merchant wants.
    margin: f32,
}

impl Ware {
    fn list(wares: &mut Vec<Self>, market: &Market, favoured: Option<Id<Good>>, content: &Content) {
        let spare = market.iter().filter(|(_, stall)| stall.stock > 0 && stall.stance != Stance::Keep);
        wares.clear();
        wares.extend(spare.map(|(good, stall)| Self {
            good,
            usual: content.goods[good].price.get().into(),
            bulk: content.goods[good].bulk.get().into(),
            dearness: stall.dearness,
            margin: if favoured == Some(good) { 0.0 } else { content.economy.trade.margin.get() },
        }));
    }
}

/// One market's offer to another.
struct Venture<'a> {
    seller: &'a Market,
    wares: &'a [Ware],
    buyer: &'a Market,
    journey: &'a Journey,
    /// The share of its price that a load pays at borders.
    duty: f32,
    is_vital: &'a IdMap<Good, bool>,
    content: &'a Content,
}

impl Venture<'_> {
    /// Whether the gap in price is more than the merchant's margin and the fare.
    #[inline]
    fn pays(&self, &Ware { good, usual, bulk, dearness, margin }: &Ware) -> bool {
        usual * (self.buyer[good].dearness - dearness * (1.0 + (self.duty + margin)))
            > bulk * self.journey.fare
    }

    /// As much as would close that gap.
    #[inline]
    fn lot(&self, &Ware { good, usual, bulk, dearness, margin }: &Ware) -> Option<Lot> {
        let (there, margin) = (&self.buyer[good], self.duty + margin);
        let (here, gap) = (&self.seller[good], 1.0 + margin + bulk * self.journey.fare / (dearness * usual));
        // Price is the root of demand over supply, so this solves `there = gap × here` for the amount moved.
        let (arriving, held) = (there.supply() + there.incoming as f32, gap * gap * here.demand());
        let amount = (there.demand() * here.supply() - held * arriving) / (there.demand() + held);
        (amount >= 1.0).then(|| Lot {
            good,
            amount: amount.min(here.stock as f32),
            price: usual
                * Stall::clearing(here.demand() + there.demand(), here.supply() + arriving, self.content),
            bulk,
            gain: usual * (Stall::clearing(there.demand(), arriving, self.content) - here.dearness)
                - bulk * self.journey.fare,
            is_urgent: there.stance == Stance::Keep,
        })
    }

    /// Fills `lots` with the best that the room and the buyer's coin allow.
    /// Says whether they are worth the trip.
    fn load(&self, lots: &mut Vec<Lot>, mut room: f32, coffers: &Coffers, buyers: &People) -> bool {
        lots.clear();
        for wares in self.wares.chunks(64) {
            // No processor can guess which wares pay, so they are all tested before any is acted on.
            let mut paying =
                wares.iter().rfold(0_u64, |paying, ware| paying << 1 | u64::from(self.pays(ware)));
            while paying != 0 {
                lots.extend(self.lot(&wares[paying.trailing_zeros() as usize]));
                paying &= paying - 1;
            }
        }
        if !self.is_worth_the_trip(lots) {
            return false;
        }
        lots.sort_by(|a, b| {
            b.is_urgent.cmp(&a.is_urgent).then((b.gain / b.bulk).total_cmp(&(a.gain / a.bulk)))
        });
        let (mut coin, kept) =
            (coffers.purse as f32, buyers.count.saturating_sub(HOUSEKEEPING.0) as f32 * HOUSEKEEPING.1);
        lots.retain_mut(|lot| {
            let cost = lot.price + lot.bulk * self.journey.fare;
            let budget = match lot {
                Lot { is_urgent: true, .. } => coin + coffers.treasury as f32 / 2.0,
                _ if self.is_vital[lot.good] => coin,
                _ => coin - kept,
            };
            lot.amount = lot.amount.min(room / lot.bulk).min(budget / cost).floor().max(0.0);
            room -= lot.amount * lot.bulk;
            coin -= lot.amount * cost;
            lot.amount > 0.0
        });
        self.is_worth_the_trip(lots)
    }

    fn is_worth_the_trip(&self, lots: &[Lot]) -> bool {
        lots.iter().map(|lot| lot.amount * lot.gain).sum::<f32>() > WORTH_A_DAY * (1.0 + self.journey.days)
    }
}

/// Cities load in order of id, since each load changes what the next would find.
pub(crate) fn dispatch(
    today: Today,
    mut shipments: ResMut<Shipments>,
    mut exchange: Exchange,
    towns: LivingCities<(&City, &People, &Steward, &Census)>,
    mut detours: Local<Detours>,
) {
    detours.forget_if_stale(&today);
    let (content, turn) = (today.content(), today.turn());
    let interval = u32::from(content.economy.trade.interval.get());
    if turn.is_multiple_of(FADING.0) {
        exchange.fade_dealings();
    }
    let (mut lots, mut wares, mut journeys, mut is_vital) =
        (Vec::new(), Vec::new(), Vec::new(), IdMap::filled(&content.goods, false));
    let vital_needs = content.needs.iter().filter(|(_, need)| need.is_vital());
    vital_needs.flat_map(|(_, need)| &need.goods).for_each(|&(good, _)| is_vital[good] = true);
    let reach = |city| {
        towns.get(exchange.entity(city)).map_or(0, |it| (it.1.count / PEOPLE_PER_FAR_PARTNER) as usize)
    };
    let reaches: Vec<_> = today.atlas().city_ids().map(reach).collect();
    for from in today.atlas().city_ids().skip((turn % interval) as usize).step_by(interval as usize) {
        let Ok((_, people, steward, census)) = towns.get(exchange.entity(from)) else { continue };
        wares.clear();
        let commerce = people.boon(Boon::Commerce, content);
        let mut loads = 2 + ((commerce * people.count as f32 / PEOPLE_PER_LOAD) as usize).min(MOST_LOADS - 2);

        let far = today.network().far_partners(from).iter();
        let far = far.filter(|it| {
            it.places[0] < reaches[from.index()] || it.places[1] < reaches[it.journey.city.index()]
        });
        journeys.clear();
        journeys.extend(today.network().partners(from).iter().chain(far.map(|it| &it.journey)));
        // Partners take turns to be asked first, so that a small one is not always outbid.
        let first = (turn / interval) as usize % journeys.len().max(1);
        for &journey in journeys[first..].iter().chain(&journeys[..first]) {
            let Ok((_, buyers, _, theirs)) = towns.get(exchange.entity(journey.city)) else { continue };
            let Some(journey) = detours.way(from, journey, &today) else { continue };
            let Some(((seller, _), (buyer, coffers))) = exchange.ends(from, journey) else { continue };
            if wares.is_empty() {
                Ware::list(&mut wares, seller, steward.favoured, content);
            }
            let gear =
                |it: &Census| if journey.is_all_by_sea { it.advantages.ships } else { it.advantages.carts };
            let convoy = 1.0 + people.count.max(buyers.count) as f32 / PEOPLE_PER_VEHICLE;
            let room =
                journey.holds * (0.6 + 0.8 * commerce) * convoy * (1.0 + gear(census).max(gear(theirs)));
            let duty = today.frontiers().duties(from, journey).map(|(_, share)| share).sum();
            let venture =
                Venture { seller, wares: &wares, buyer, journey, duty, is_vital: &is_vital, content };
            if !venture.load(&mut lots, room, coffers, buyers) {
                continue;
            }
            exchange.sell(&mut lots, from, journey, &mut shipments, &today);
            // The sale has changed its prices.
            wares.clear();
            loads -= 1;
            if loads == 0 {
                break;
            }
        }
    }
}
