//! Paying towards a building, to see it rise sooner.

use burgage_economy::{Work, WorkId, Works};

use crate::{
    action::{CharacterAction, Deal},
    character::{Character, pay, position},
    notices::{spread_word, tell},
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::spend_steps,
};

/// How near its lot one must stand, in tiles.
const NEAR: i32 = 2;
/// The sum that is offered first.
const HANDSEL: u64 = 25;

fn sites_near(world: &World, here: Spot) -> impl Iterator<Item = (CityId, &Work)> {
    let cities = world.geography().fields().cities_near(Area::around(here.tile, 0));
    let views = cities.filter(move |_| here.floor == Floor::GROUND).filter_map(|city| world.city(city));
    views.flat_map(move |view| {
        let is_near = move |work: &&Work| {
            let building = work.project.building().and_then(|id| view.buildings.town.building(id));
            building.is_some_and(|building| building.footprint.area().grown(NEAR).contains(here.tile))
        };
        view.works.sites.iter().filter(is_near).map(move |work| (view.city.id, work))
    })
}

/// The builders' days that a sum would hire, and what those cost.
fn hire(work: &Work, most: u64, content: &Content) -> (u32, u64) {
    let bill = work.project.bill(content);
    let rate =
        bill.coin(content).div_ceil(bill.labour().into()) + u64::from(content.life.hired_builder_a_day.get());
    let days = (most / rate).min(work.labour_unpaid(content).into());
    (days as u32, days * rate)
}

pub(super) fn sponsor(world: &mut World, id: WorkId, most: u64, content: &Content) -> Result<(), Refusal> {
    let (city, work) =
        sites_near(world, position(world)?).find(|(_, work)| work.id == id).ok_or(Refusal::NoSuchWork)?;
    let ((days, cost), name) = (hire(work, most, content), work.project.name(content).to_lowercase());
    if days == 0 {
        return Err(Refusal::NobodyToHire);
    }
    let building = work.project.building();
    pay(world, city, cost)?;
    if let Some(building) = building {
        let patron = world.resource::<Character>().name.clone();
        spread_word(world, city, EventKind::Patronage { building, patron });
    }
    let mut works = edit::<Works>(world, city);
    works.sites.iter_mut().filter(|work| work.id == id).for_each(|work| work.hired += days);
    tell(world, format!("For {cost} coin you hire {} of work on the {name}.", counted(days, "day")));
    spend_steps(world, 1);
    Ok(())
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let (content, purse) = (world.content(), world.resource::<Character>().pack.purse);
    let Some((_, work)) = sites_near(world, here).next() else { return };
    let mut sums = vec![hire(work, HANDSEL.min(purse), content), hire(work, purse, content)];
    sums.dedup();
    for (days, cost) in sums.into_iter().filter(|&(days, _)| days > 0) {
        let share = (100 * u64::from(days)).div_ceil(work.project.bill(content).labour().into());
        let label = format!("Pay {cost} coin towards the {}", work.project.name(content).to_lowercase());
        let note = format!("hired builders do {share}% of it");
        offers.push(Offer::new(label, note, here, CharacterAction::Deal(Deal::Sponsor(work.id, cost))));
    }
}
