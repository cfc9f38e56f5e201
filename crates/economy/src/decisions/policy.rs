//! A steward's standing decisions: the tax, what to buy and sell, and which sites to give up.

use burgage_text::{percent, round_number};

use crate::{
    city::{
        Buildings, Charge, City, Coffers, Deserted, MAX_TAX, Market, People, Stance, Steward, Today, Work,
        Works, savings_goal,
    },
    prelude::*,
};

/// The tax and the favoured good are reviewed on every fourth market day.
const REVIEW_DAYS: u32 = 28;
/// A vital need that is met less well than this stops the export of what meets it.
const SHORTAGE: f32 = 0.97;
/// A steward waits this many times as long for a great work as for another.
const GREAT_PATIENCE: u32 = 30;

pub(crate) fn set_policy(
    today: Today,
    mut cities: Query<
        (&City, &People, &mut Steward, &mut Coffers, &mut Market, &mut Works, &mut Buildings),
        Without<Deserted>,
    >,
) {
    let content = today.content();
    for (city, people, mut steward, mut coffers, mut market, mut works, mut buildings) in &mut cities {
        if !today.is_market_day(city) {
            continue;
        }
        set_stances(&mut market, people, &works, content);
        if !today.comes_round(city, REVIEW_DAYS) {
            continue;
        }
        // One point at a time, so that its effect on the treasury shows before the next change.
        let step = fitting_tax(&steward, &coffers, people, content).cmp(&coffers.tax);
        if steward.has_charge_of(Charge::Tax) {
            coffers.tax = coffers.tax.saturating_add_signed(step as i8);
        }
        if steward.has_charge_of(Charge::Speciality) {
            steward.favoured = market.exports(content).first().copied();
        }
        let patience = |work: &Work| {
            u32::from(content.economy.works.patience)
                * if work.project.great_work().is_some() { GREAT_PATIENCE } else { 1 }
        };
        let hopeless = works.sites.iter().find(|work| work.stalled > patience(work) && !work.is_ordered());
        if let Some(id) = hopeless.map(|work| work.id).filter(|_| steward.has_charge_of(Charge::Works)) {
            works.cancel(id, &mut buildings, today.turn());
        }
    }
}

fn set_stances(market: &mut Market, people: &People, works: &Works, content: &Content) {
    for (_, stall) in market.iter_mut() {
        let usual = stall.usual;
        stall.stance = match () {
            () if usual.made > 1.25 * usual.wanted && usual.exported > 0.0 => Stance::Sell,
            () if usual.used < 0.6 * usual.wanted => Stance::Buy,
            () => Stance::Free,
        };
    }
    for (good, amount) in works.materials_wanted(content) {
        if u64::from(market[good].stock) < amount {
            market[good].stance = Stance::Keep;
        }
    }
    for (_, need) in content.needs.iter().filter(|&(id, need)| need.is_vital() && people.met[id] < SHORTAGE) {
        need.goods.iter().for_each(|&(good, _)| market[good].stance = Stance::Keep);
    }
}

fn fitting_tax(steward: &Steward, coffers: &Coffers, people: &People, content: &Content) -> u8 {
    let fullness = coffers.treasury as f32 / savings_goal(steward, coffers, people, content);
    let fair = 100.0 * content.temperaments[steward.temperament].tax.get();
    ((fair * (1.6 - 0.4 * fullness)).round() as u8).min(MAX_TAX)
}

pub(crate) fn tax_reason(steward: &Steward, coffers: &Coffers, people: &People, content: &Content) -> String {
    if !steward.has_charge_of(Charge::Tax) {
        return "You set the tax.".to_owned();
    }
    let verdict = match fitting_tax(steward, coffers, people, content) {
        fitting if fitting > coffers.tax => format!("will rise to {fitting}%"),
        fitting if fitting < coffers.tax => format!("will fall to {fitting}%"),
        _ => format!("stays at {}%", coffers.tax),
    };
    format!(
        "{} would set a tax of {} with {} coin in the treasury, and a lower one with more. It holds {}, so the tax {verdict}.",
        steward.name,
        percent(content.temperaments[steward.temperament].tax.get()),
        round_number((1.5 * savings_goal(steward, coffers, people, content)) as u64),
        number(coffers.treasury),
    )
}

/// The chief goods of each stance, and why the steward takes it.
pub(crate) fn trade_reason(market: &Market, content: &Content) -> String {
    let stances = [
        (Stance::Sell, "Sells", "made here beyond the town's own needs"),
        (Stance::Buy, "Buys", "of which the town has far less than it wants"),
        (Stance::Keep, "Holds back", "for the building sites or against want"),
    ];
    let sentences = stances.into_iter().filter_map(|(stance, verb, why)| {
        let mut goods = match stance {
            Stance::Sell => market.exports(content),
            _ => market.most_valuable(|usual| usual.wanted, content),
        };
        goods.retain(|&good| market[good].stance == stance);
        let names = listed(goods.iter().take(3).map(|&good| content.goods[good].name.to_lowercase()));
        (!goods.is_empty()).then(|| format!("{verb} {names}, {why}."))
    });
    let sentences: Vec<_> = sentences.collect();
    if sentences.is_empty() { "Leaves trade to the merchants.".to_owned() } else { sentences.join(" ") }
}
