//! What the chronicle records, as far as word of it has come.

use std::collections::BTreeSet;

use burgage_content::schema::Subject;

use super::Local;
use crate::{
    Chronicle, DAYS_PER_YEAR, Entry, Geography, Happening,
    talk::{
        english::{fraction, so_many, spelt},
        fact::Fact,
    },
};

/// A town remembers its own history for this many times as long as its neighbours do.
const HOME_MEMORY: u32 = 3;
/// A fire that takes this many buildings is spoken of as a great one.
const GREAT_FIRE: u32 = 12;
const PAVED: u32 = 2;

pub(super) fn facts(local: &Local) -> Vec<Fact> {
    let age = |entry: &Entry| local.today.saturating_sub(entry.turn);
    let entries = local.world.resource::<Chronicle>().entries().iter().rev();
    let mut told = BTreeSet::new();
    (entries.take_while(|entry| age(entry) <= HOME_MEMORY * DAYS_PER_YEAR))
        .filter(|entry| is_heard(entry, local) && told.insert((entry.city, thread(entry.happening))))
        .filter(|entry| match entry.happening {
            Happening::GoodHarvest | Happening::BadHarvest => age(entry) < DAYS_PER_YEAR / 2,
            // The first towns are all as old as each other.
            Happening::Founded if entry.about.is_none() => entry.city == local.city,
            _ => entry.city == local.city || age(entry) <= DAYS_PER_YEAR,
        })
        .filter_map(|entry| {
            let mut fact = retell(entry, local)?;
            fact.at = entry.at;
            Some(fact)
        })
        .collect()
}

/// No load leaves a ruin, so its last families take the news to the towns that it traded with.
fn is_heard(entry: &Entry, local: &Local) -> bool {
    if entry.happening != Happening::Ruin {
        return local.hearsay.includes(entry.city, entry.turn);
    }
    local.world.resource::<Geography>().network.partners(entry.city).iter().any(|refuge| {
        let arrival = entry.turn.saturating_add(refuge.turns());
        arrival <= local.today && local.hearsay.includes(refuge.city, arrival)
    })
}

/// Of happenings that undo each other, only the latest is told.
fn thread(happening: Happening) -> Happening {
    match happening {
        Happening::Fell | Happening::Ruin => Happening::Rose,
        Happening::MineExhausted => Happening::Strike,
        other => other,
    }
}

fn retell(entry: &Entry, local: &Local) -> Option<Fact> {
    let event = |subject| local.event(subject, entry.city, entry.turn);
    let (about, count) = (entry.about.as_deref(), entry.figure.map(spelt));
    let share = entry.figure.map(|percent| fraction(percent as f32 / 100.0));
    Some(match entry.happening {
        Happening::Fire => event(Subject::Fire)
            .with_any("count", entry.figure.map(|burnt| so_many(burnt, "building")))
            .with_any("kind", about)
            .marked("great", entry.figure >= Some(GREAT_FIRE)),
        Happening::GoodHarvest => event(Subject::GoodHarvest).with_any("share", share),
        Happening::BadHarvest => event(Subject::BadHarvest).with_any("share", share),
        Happening::Famine => event(Subject::Famine),
        Happening::Plague => event(Subject::Plague)
            .with_any("other", about)
            .marked("raging", entry.city == local.city && local.view.fortune.plague.is_some()),
        Happening::Founded => event(Subject::Founding).with_any("other", about),
        Happening::Rose => event(Subject::Rise).with_any("rank", about).with_any("count", count),
        Happening::Fell => event(Subject::Fall).with_any("rank", about).with_any("count", count),
        Happening::Decline => event(Subject::Decline).with_any("count", count),
        Happening::Ruin => event(Subject::Ruin).with_any("count", count),
        Happening::Landmark => event(Subject::Landmark).with_any("kind", about),
        Happening::Walls => event(Subject::Walls).with_any("count", count),
        Happening::Road => {
            event(Subject::Road).with_any("other", about).marked("paved", entry.figure == Some(PAVED))
        }
        Happening::Steward => event(Subject::NewSteward).with_any("name", about),
        Happening::Strike => event(Subject::Strike).with_any("ore", about),
        Happening::MineExhausted => event(Subject::SpentMine).with_any("ore", about),
        // What people do is told from its report, which knows more.
        _ => return None,
    })
}
