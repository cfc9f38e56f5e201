//! What the inspector shows about one village.

use burgage_text::rate;

use crate::{
    city::{CityView, Village, willingness},
    prelude::*,
    read::ReadEconomy,
};

#[derive(Clone, Debug, PartialEq)]
pub struct VillageReport {
    pub id: VillageId,
    pub settlement: SettlementId,
    pub name: String,
    pub kind: Id<VillageKind>,
    pub founded: Date,
    pub people: u32,
    /// "Sends 210 grain and 40 vegetables a day.", or why it sends nothing.
    pub doing: String,
}

pub(super) fn village_report(village: &Village, view: &CityView, world: &World) -> VillageReport {
    let (site, content) = (world.atlas().village(village.id), world.content());
    let kind = &content.villages[village.kind];
    let sent = kind.makes.iter().filter_map(|&(good, amount)| {
        let more = 1.0 + view.census.advantages.yields[good];
        let amount =
            amount.get() * village.strength() * kind.seasons.mean() * more * willingness(view.market, good);
        (amount >= 0.05).then(|| format!("{} {}", rate(amount), content.goods[good].name.to_lowercase()))
    });
    let doing = match (listed(sent), kind.land) {
        (_, Some(land)) if village.richness == 0.0 => {
            format!("Its {} has run out.", content.resources[land].name.to_lowercase())
        }
        _ if village.people == 0 => "Deserted.".to_owned(),
        _ if kind.makes.is_empty() => "Draws passing trade to the town.".to_owned(),
        (sent, _) if sent.is_empty() => "The town has no call for what it makes.".to_owned(),
        (sent, _) => format!("Sends {sent} a day."),
    };
    let Village { id, settlement, kind, people, .. } = *village;
    VillageReport {
        id,
        settlement,
        name: site.name.text.clone(),
        kind,
        founded: Date(site.founded),
        people,
        doing,
    }
}
