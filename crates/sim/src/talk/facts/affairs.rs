//! What the character and the villain have done, as far as word of it has come.

use burgage_content::schema::Subject;

use super::Local;
use crate::{
    DAYS_PER_YEAR,
    news::{Affair, News, Report},
    story::levy,
    talk::{
        english::{coin, in_the_hundred},
        fact::Fact,
    },
    town,
};

/// A haul of this much coin is spoken of as a great one.
const GREAT_HAUL: u64 = 1500;

pub(super) fn facts(local: &Local) -> Vec<Fact> {
    let reports = local.world.resource::<News>().reports();
    let heard: Vec<_> = reports.filter(|report| local.hearsay.includes(report.city, report.turn)).collect();
    let is_current = |&(place, report): &(usize, &&Report)| match report.affair {
        Affair::Grip { .. } => !heard[..place].iter().any(|later| ends_grip(later, report)),
        _ => local.today.saturating_sub(report.turn) <= DAYS_PER_YEAR,
    };
    heard.iter().enumerate().filter(is_current).map(|(_, report)| retell(report, local)).collect()
}

fn ends_grip(later: &Report, grip: &Report) -> bool {
    match later.affair {
        Affair::Downfall { .. } => true,
        Affair::Relief { .. } | Affair::Grip { .. } => later.city == grip.city,
        _ => false,
    }
}

fn retell(report: &Report, local: &Local) -> Fact {
    let event = |subject| local.event(subject, report.city, report.turn);
    let mut fact = match &report.affair {
        Affair::Robbery { worth, thief, .. } => event(Subject::Robbery)
            .with("sum", coin(*worth))
            .with_any("name", thief.as_ref())
            .marked("great", *worth >= GREAT_HAUL),
        Affair::Gift { coin: sum, .. } => event(Subject::Gift).with("sum", coin(*sum)),
        Affair::Arrest { thief } => event(Subject::Arrest).with("name", thief),
        Affair::Patronage { building, patron } => {
            let building = town(local.world, report.city).and_then(|town| town.building(*building));
            let kind = building.map(|building| local.content.buildings[building.kind].spoken());
            event(Subject::Patronage).with("name", patron).with_any("kind", kind)
        }
        Affair::Grip { villain } if report.city == local.city => {
            let percent = Some(levy(local.world, local.city).percent).filter(|&percent| percent > 0);
            let share = percent.map(|percent| in_the_hundred(percent.into()));
            event(Subject::Grip).with("name", villain).with_any("share", share).weighted(1.0)
        }
        Affair::Grip { villain } => event(Subject::Grip).with("name", villain).weighted(0.3),
        Affair::Relief { villain } => event(Subject::Relief).with("name", villain),
        Affair::Downfall { villain } => event(Subject::Downfall).with("name", villain),
    };
    (fact.at, fact.building) = (report.at, report.affair.building());
    fact
}
