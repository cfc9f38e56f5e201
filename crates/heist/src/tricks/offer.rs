//! The thief's part of what can be done right here.

use burgage_actors::Brightness;

use super::{
    can_wait_for_dark,
    climbing::Obstacle,
    gear::{beast_near, bell_at_hand},
    locks::{can_force, hatch_before, tries_to_pick},
    people::{Victim, pocket_chance},
};
use crate::{
    action::{CharacterAction, Thieving},
    character::{Burden, Character, arrest, carries, hiding_place, is_hidden, is_sneaking},
    dungeon::is_hunted_below,
    guards::{Watch, gaol, is_alarm, is_chased, is_private, onlookers},
    offer::Offer,
    prelude::*,
    refusal::Refusal,
};

/// Waiting until dark is offered this near to a guarded place.
const LOITERING: i32 = 12;

fn trick(label: impl Into<String>, note: impl Into<String>, at: Spot, trick: Thieving) -> Offer {
    Offer::new(label, note, at, CharacterAction::Thieve(trick))
}

/// The ways out of an arrest.
pub(crate) fn offer_terms(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let Some(arrest) = arrest(world) else { return };
    let (purse, days) =
        (world.resource::<Character>().pack.purse, world.content().stealth.law.days_in_cells.get() as u32);
    let lost = "Your tools are forfeit, and the town will know your face.";
    if purse >= arrest.fine {
        offers.push(trick(
            "Pay the fine",
            format!("{} coin, and a day. {lost}", number(arrest.fine)),
            here,
            Thieving::PayFine,
        ));
    }
    let note = format!("{} coin, and {}. {lost}", number(purse.min(arrest.fine / 2)), counted(days, "day"));
    offers.push(trick("Go to the cells", note, here, Thieving::Submit));
    if let Some((_, house)) = gaol(world) {
        let note = format!(
            "You wake in the cell under {house}, and must sneak out. It costs nothing, and you may get your tools back, but there will be a price on your head."
        );
        offers.push(trick("Break out tonight", note, here, Thieving::BreakOut));
    }
}

pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let content = world.content();
    let mut within_reach: Vec<_> = tile_map(world).reachable_from(here).collect();
    let ahead = here.step(world.resource::<Character>().facing);
    within_reach.sort_by_key(|&at| (at != here, at != ahead));
    let is_chased = is_chased(world) || is_hunted_below(world);
    // In the street by day, the tricks of the trade would only be clutter.
    let is_at_work = is_sneaking(world)
        || is_private(world, here)
        || is_alarm(world)
        || here.floor < Floor::CELLAR
        || daylight(world.clock().days()) == 0.0;

    if is_chased && carries(world, content.stealth.tools.smoke.0) {
        offers.push(trick("Break a smoke pot", "Blinds whatever is near you", here, Thieving::Smoke));
    }
    if let Some((_, at)) = beast_near(world, here, content)
        .filter(|_| is_at_work && carries(world, content.stealth.tools.bait.0))
    {
        offers.push(trick("Throw a drugged sausage", "It will sleep for hours", at, Thieving::Bait));
    }
    if let Some((_, at)) = bell_at_hand(world, here) {
        offers.push(trick(
            "Cut the bell rope",
            "A cry will no longer lock down the house",
            at,
            Thieving::CutBell,
        ));
    }
    let character = world.resource::<Character>();
    if character.pack.bags > 0 && character.burden(0, content) > Burden::Light {
        offers.push(trick(
            "Drop a bag of coin",
            "It lightens your load, and goes back to its owner",
            here,
            Thieving::DropBag,
        ));
    }
    let first_crime = offers.len();
    for &at in &within_reach {
        if is_sneaking(world) || here.floor < Floor::CELLAR {
            offer_assault(world, at, content, offers);
        }
        offer_lock(world, here, at, content, offers);
    }
    if offers.len() > first_crime && !onlookers(world, here).is_empty() {
        offers[first_crime..].iter_mut().for_each(|offer| offer.note.push_str(". Somebody is watching"));
    }
    for dir in Dir::CARDINAL.into_iter().filter(|_| is_at_work) {
        if let Some(Obstacle { label, steps, noise, .. }) = Obstacle::ahead(world, here, dir, content) {
            let note =
                if noise == 0 { "Quick and quiet".to_owned() } else { format!("{steps} steps, and noisy") };
            offers.push(trick(label, note, here.step(dir), Thieving::Clamber(dir)));
        }
    }
    if is_at_work {
        offer_cover(world, here, &within_reach, content, offers);
    }
    if can_wait_for_dark(world, here).is_ok()
        && here.floor >= Floor::CELLAR
        && (is_sneaking(world) || is_near_a_post(world, here))
    {
        let note = format!("Until {:02}:00", content.stealth.thief.dark_hour.get());
        offers.push(trick("Wait until dark", note, here, Thieving::WaitForDark));
    }
}

fn offer_assault(world: &World, at: Spot, content: &Content, offers: &mut Vec<Offer>) {
    let Ok(victim) = Victim::at(world, at) else { return };
    if let Some(label) = victim.prize(world) {
        let note = format!("{}% to go unfelt", pocket_chance(world, victim, content));
        offers.push(trick(label, note, at, Thieving::PickPocket(at)));
    }
    if !victim.is_out_cold {
        let note = match carries(world, content.stealth.tools.cosh.0) {
            true => "Silent",
            false if victim.needs_cosh => "It needs a cosh",
            false => "Makes a little noise",
        };
        offers.push(trick("Knock out", note, at, Thieving::KnockOut(at)));
    }
}

fn offer_lock(world: &World, here: Spot, at: Spot, content: &Content, offers: &mut Vec<Offer>) {
    let (label, note) = match tries_to_pick(world, here, at, content) {
        Ok(_) if hatch_before(tile_map(world), at).is_some() => {
            ("Lift the bar", "It makes a way out".to_owned())
        }
        Ok(1) => ("Pick the lock", "It will open this time".to_owned()),
        Ok(tries) => ("Pick the lock", format!("It will take {tries} goes")),
        Err(Refusal::NeedsLockpicks) => ("Pick the lock", "Too hard without lockpicks".to_owned()),
        Err(Refusal::Barred) => {
            ("Try the door", "Barred from within. A servant could be paid to open it".to_owned())
        }
        Err(_) => return,
    };
    offers.push(trick(label, note, at, Thieving::Pick(at)));
    if can_force(world, at, content).is_ok() {
        offers.push(trick("Force the lock", "Quick, and very loud", at, Thieving::Force(at)));
    }
}

fn offer_cover(world: &World, here: Spot, within_reach: &[Spot], content: &Content, offers: &mut Vec<Offer>) {
    let tiles = tile_map(world);
    let nook = |&at: &Spot| Some((at, hiding_place(tiles, at).filter(|_| !tiles.is_locked(at))?));
    if let Some((at, name)) = within_reach.iter().find_map(nook).filter(|_| !is_hidden(world)) {
        offers.push(trick(format!("Hide in the {name}"), "Until you move", at, Thieving::Hide(at)));
    }
    let (area, lighting) = (Area::around(here.tile, 1), Lighting::of(world));
    let sky = lighting.light_now(area, here.floor).sky;
    let matters = |at: Spot| sky[at.tile].brightness(&content.stealth.light) < Brightness::Bright;
    let mut lamps = lighting.lamps_in(area, here.floor);
    lamps.retain(|lamp| lamp.is_lit && within_reach.contains(&lamp.at) && matters(lamp.at));
    lamps.dedup_by_key(|lamp| lamp.at);
    for lamp in lamps {
        let label = format!("Douse the {}", content.details[lamp.kind].name);
        offers.push(trick(label, "A guard who notices will relight it", lamp.at, Thieving::Douse(lamp.at)));
    }
}

fn is_near_a_post(world: &World, here: Spot) -> bool {
    let mut posts = world.resource::<Watch>().posts(world);
    posts.any(|(_, building)| building.footprint.area().grown(LOITERING).contains(here.tile))
}
