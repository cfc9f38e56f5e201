//! What the chronicle records, as far as word of it has come.

use burgage_history::{Category, DAYS_PER_YEAR, Event, GREAT_FIRE, History, Intent};
use burgage_text::fraction;

use super::Locality;
use crate::{prelude::*, talk::fact::Fact};

/// A town remembers its own history for this many times as long as its neighbours do.
const HOME_MEMORY: u32 = 3;
/// The grade of a paved road.
const PAVED: u32 = 2;

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let age = |event: &Event| local.today.saturating_sub(event.turn());
    let events = local.world.resource::<History>().chronicle().rev();
    let mut told = BTreeSet::new();
    (events.take_while(|event| age(event) <= HOME_MEMORY * DAYS_PER_YEAR))
        .filter(|event| {
            is_heard(event, local) && told.insert((event.city(), undoing_group(event.category())))
        })
        .filter(|event| match event.category() {
            Category::GoodHarvest | Category::BadHarvest => age(event) < DAYS_PER_YEAR / 2,
            Category::Village | Category::LostVillage | Category::Ward => event.city() == local.city,
            // The first towns are all as old as each other.
            Category::Founded if local.world.wording().name_in(event).is_none() => event.city() == local.city,
            _ => event.city() == local.city || age(event) <= DAYS_PER_YEAR,
        })
        .filter_map(|event| {
            let mut fact = retell(event, local)?;
            fact.at = event.at;
            Some(fact)
        })
        .collect()
}

/// No load leaves a ruin, so its last families take the news to the towns that it traded with.
fn is_heard(event: &Event, local: &Locality) -> bool {
    if event.category() != Category::Ruin {
        return local.hearsay.includes(event.city(), event.turn())
            || super::affairs::is_proclaimed(event, local);
    }
    local.world.geography().network.partners(event.city()).iter().any(|refuge| {
        let arrival = event.turn().saturating_add(refuge.turns());
        arrival <= local.today && local.hearsay.includes(refuge.city, arrival)
    })
}

/// Groups the categories that undo each other, so that only the latest of them is told.
fn undoing_group(category: Category) -> Category {
    use burgage_history::AffairKind::*;
    match category {
        Category::Fell | Category::Ruin => Category::Rose,
        Category::MineExhausted => Category::Strike,
        Category::Affair(Peace) => Category::Affair(WarDeclared),
        Category::Affair(Surrendered | Stormed | SiegeLifted) => Category::Affair(Siege),
        Category::Affair(TollLifted) => Category::Affair(TollSet),
        Category::Affair(TaxCut) => Category::Affair(TaxRaised),
        Category::Affair(Hanged | Pirates) => Category::Affair(Bandits),
        Category::Affair(Reconciled) => Category::Affair(Feud),
        Category::Affair(ChildCrowned | Elected | Usurped) => Category::Affair(Crowned),
        other => other,
    }
}

fn retell(event: &Event, local: &Locality) -> Option<Fact> {
    let fact = |subject| local.event(subject, event.city(), event.turn());
    let (name, figure) = (local.world.wording().name_in(event), event.figure().map(|figure| figure as u32));
    let (about, count) = (name.as_deref(), figure.map(spelt));
    let share = figure.map(|percent| fraction(percent as f32 / 100.0));
    Some(match event.category() {
        Category::Fire => fact(Subject::Fire)
            .with_any("count", figure.map(|burnt| so_many(burnt, "building")))
            .with_any("kind", about)
            .marked("great", figure >= Some(GREAT_FIRE)),
        Category::GoodHarvest => fact(Subject::GoodHarvest).with_any("share", share),
        Category::BadHarvest => fact(Subject::BadHarvest).with_any("share", share),
        Category::Famine => fact(Subject::Famine),
        Category::Plague => fact(Subject::Plague)
            .with_any("other", about)
            .marked("raging", event.city() == local.city && local.view.fortune.plague.is_some()),
        Category::Founded => fact(Subject::Founding).with_any("other", about),
        Category::Rose => fact(Subject::Rise).with_any("rank", about).with_any("count", count),
        Category::Fell => fact(Subject::Fall).with_any("rank", about).with_any("count", count),
        Category::Decline => fact(Subject::Decline).with_any("count", count),
        Category::Ruin => fact(Subject::Ruin).with_any("count", count),
        Category::Landmark => fact(Subject::Landmark).with_any("kind", about),
        Category::Walls => fact(Subject::Walls).with_any("count", count),
        Category::Road => fact(Subject::Road).with_any("other", about).marked("paved", figure == Some(PAVED)),
        Category::Steward => fact(Subject::NewSteward).with_any("name", about),
        Category::Strike => fact(Subject::Strike).with_any("ore", about),
        Category::MineExhausted => fact(Subject::SpentMine).with_any("ore", about),
        Category::Village => fact(Subject::NewVillage).with_any("name", about),
        Category::LostVillage => fact(Subject::LostVillage).with_any("name", about),
        Category::Ward => fact(Subject::Ward),
        Category::Invention => fact(Subject::Invention).with_any("name", about),
        Category::GreatWork => fact(Subject::GreatWork)
            .with_any("kind", about)
            .with_any("count", figure.map(|years| so_many(years, "year")))
            .marked("finished", figure.is_some()),
        Category::Wonder => fact(Subject::Wonder),
        Category::Portent(power) => fact(Subject::Portent)
            .with_any("sign", about)
            .marked("boon", power.entry().intent == Intent::Boon),
        Category::Affair(_) => return super::affairs::retell(event, local),
        Category::Calling | Category::NewRoute | Category::Charter => return None,
        // What the player does is told by the layer that records it.
        Category::Robbery | Category::Gift | Category::Patronage | Category::Arrest => return None,
        Category::LevyImposed | Category::LevyLifted | Category::Downfall => return None,
    })
}
