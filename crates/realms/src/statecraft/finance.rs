//! A realm's coin: its tax, its toll, tribute, and what its court spends.

use burgage_economy::Coffers;
use burgage_history::DAYS_PER_WEEK;

use crate::{
    prelude::*,
    realm::{Realm, Realms},
    war::Wars,
};

/// The coin a head that a realm keeps for war, and what each point of its ruler's greed adds.
const WAR_CHEST: (f32, f32) = (30.0, 8.0);
/// The share of its revenue that a beaten realm pays.
const TRIBUTE: u64 = 4;
/// The chance at each council that a ruler who would set a toll does so, or who would lift one.
const TOLLING: (f32, f32) = (0.12, 0.2);
pub(crate) const MOST_TAX: u8 = 20;

/// What is not needed for war is spent in the towns, and twice as much a head in the capital.
pub(crate) fn collect_taxes(scribe: Scribe, mut realms: ResMut<Realms>, mut towns: Towns) {
    for id in realms.ids() {
        let realm = &mut realms[id];
        realm.revenue =
            realm.towns.iter().map(|&town| collect(&mut towns.get_mut(town).coffers, realm.tax.0)).sum();
        realm.treasury += realm.revenue;
        let people = u64::from(realm.people(&towns));
        let goal =
            people as f32 * (WAR_CHEST.0 + WAR_CHEST.1 * scribe.lean(realm.ruler, Leaning::Greed)).max(0.0);
        let shares = (people + u64::from(towns.people(realm.capital))).max(1);
        let each = realm.treasury.saturating_sub(goal as u64) / shares;
        for &town in &realm.towns {
            let spent = each * u64::from(towns.people(town)) * if town == realm.capital { 2 } else { 1 };
            towns.get_mut(town).coffers.purse += spent;
            realm.treasury -= spent;
        }
        let owed = realm.relations.iter().filter(|(_, relation)| relation.tribute_until > scribe.turn());
        for victor in owed.map(|(&other, _)| other).collect::<Vec<_>>() {
            let tribute = (realms[id].revenue / TRIBUTE).min(realms[id].treasury);
            realms[id].treasury -= tribute;
            realms[victor].treasury += tribute;
        }
    }
}

/// A month's tax and duties.
fn collect(coffers: &mut Coffers, tax: u8) -> u64 {
    (0..MONTH / DAYS_PER_WEEK).map(|_| coffers.pay_levy(tax)).sum::<u64>()
        + std::mem::take(&mut coffers.customs)
}

pub(crate) fn set_taxes_and_tolls(mut scribe: Scribe, mut realms: ResMut<Realms>, wars: Res<Wars>) {
    for id in realms.in_council(&scribe) {
        let (realm, war) = (&mut realms[id], wars.of(id).next().map(|war| war.declaration));
        let (greed, accession) = (scribe.lean(realm.ruler, Leaning::Greed), realm.accession.0);
        let (motive, cause) =
            if war.is_some() { (Motive::WarCosts, war) } else { (Motive::Greed, accession) };
        let fitting = (scribe.rules().tax.get() as f32 + greed + 2.0 * f32::from(war.is_some()))
            .clamp(1.0, MOST_TAX.into()) as u8;
        if fitting != realm.tax.0 {
            let note = match fitting > realm.tax.0 {
                _ if fitting == scribe.rules().tax.get() as u8 && war.is_none() => realm
                    .note(if fitting > realm.tax.0 { Kind::TaxRaised } else { Kind::TaxCut })
                    .because(Motive::Custom)
                    .after(accession.max(realm.peace.1)),
                true => realm.note(Kind::TaxRaised).because(motive).after(cause),
                false => realm.note(Kind::TaxCut).because(Motive::Thrift).after(accession.max(realm.peace.1)),
            };
            realm.tax = (fitting, Some(scribe.write(realm.capital, note.counting(fitting.into(), 0))));
        }
        review_toll(realm, greed > 0.0 || war.is_some(), (motive, cause), &mut scribe);
    }
}

fn review_toll(
    realm: &mut Realm,
    is_wanted: bool,
    (motive, cause): (Motive, Option<EventId>),
    scribe: &mut Scribe,
) {
    match realm.toll {
        None if is_wanted && scribe.happens("toll", realm.id.0, TOLLING.0) => {
            let note = realm.note(Kind::TollSet).counting(scribe.rules().toll.get() as u32, 0);
            realm.toll = Some(scribe.write(realm.capital, note.because(motive).after(cause)));
        }
        Some(toll) if !is_wanted && scribe.happens("toll", realm.id.0, TOLLING.1) => {
            scribe.write(realm.capital, realm.note(Kind::TollLifted).after(toll));
            realm.toll = None;
        }
        _ => {}
    }
}
