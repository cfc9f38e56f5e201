//! Names what holds up a site, a workplace or a whole town.

use burgage_text::rate;

use crate::{
    city::{CityView, Holdup, Pace, Work},
    prelude::*,
    read::ReadEconomy,
};

/// A town that loses this share of its people in a year has a worse trouble than any stalled site.
const SHRINKING: f32 = 0.01;

pub(super) fn city_blocker(view: &CityView, world: &World) -> Option<String> {
    let content = world.content();
    let (growth, grievance) =
        (view.people.growth, || view.people.grievance(view.census, content).clause(content));
    if growth < -SHRINKING * view.people.count as f32 {
        return Some(format!("Shrinking: {}", grievance()));
    }
    let stalled = view.works.sites.iter().find_map(|work| {
        work_blocker(work, view, world).map(|blocker| format!("{}: {blocker}", work.project.name(content)))
    });
    stalled.or_else(|| (growth <= -0.5).then(|| format!("Shrinking slowly: {}", grievance())))
}

/// "waiting for 12 timber, due from Oskel in 3 days".
pub(super) fn work_blocker(work: &Work, view: &CityView, world: &World) -> Option<String> {
    let content = world.content();
    let payer = work.payer.family().and_then(|family| view.estates.0.get(usize::from(family)));
    Some(match work.holdup? {
        Holdup::Builders => "waiting for builders, who are all at other sites".to_owned(),
        Holdup::Backer => {
            let family = payer?;
            format!("stopped until {} makes good a loss of {} coin", family.name(), number(family.shortfall))
        }
        Holdup::Coin if !work.payer.is_public() => {
            format!("waiting for {} coin from {}'s trade", number(work.coin_to_come(content)), payer?.name())
        }
        Holdup::Coin => format!("waiting for {} coin from taxes", number(work.coin_to_come(content))),
        Holdup::Material(good) => {
            let needed =
                work.materials_to_come(content).filter(|&(other, _)| other == good).map(|(_, amount)| amount);
            let name = content.goods[good].name.to_lowercase();
            format!("waiting for {} {name}, {}", number(needed.sum::<u64>()), supply(good, view, world))
        }
    })
}

pub(super) fn workplace_blocker(pace: Pace, view: &CityView, world: &World) -> Option<String> {
    let content = world.content();
    match pace.short_of {
        Some(good) => {
            let name = content.goods[good].name.to_lowercase();
            Some(format!("short of {name}, {}", supply(good, view, world)))
        }
        None if pace.willing < 0.5 => Some("slack, as the price is too low to pay".to_owned()),
        None => (pace.manned < 0.7).then(|| "short of workers, who earn more at other trades".to_owned()),
    }
}

/// Where more of a good will come from.
fn supply(good: Id<Good>, view: &CityView, world: &World) -> String {
    let stall = &view.market[good];
    match world.shipments().next_with(good, view.city.id) {
        Some(shipment) => {
            let from = &world.atlas().site(shipment.from).name.text;
            match shipment.due.saturating_sub(world.clock().turn()) {
                ..=1 => format!("due from {from} tomorrow"),
                days => format!("due from {from} in {days} days"),
            }
        }
        None if stall.usual.made > 0.02 => {
            format!("and the town makes only {} a day", rate(stall.usual.made))
        }
        None if stall.usual.imported > 0.02 => "and nobody has any on the way".to_owned(),
        None => "which the town does not make and nobody has sent".to_owned(),
    }
}
