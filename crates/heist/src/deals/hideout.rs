//! What the character can do at a house of their own.

use crate::{
    action::{CharacterAction, Deal},
    character::{Character, is_wanted, pay, position},
    guards::is_chased,
    notices::tell,
    offer::Offer,
    prelude::*,
    property::Property,
    refusal::Refusal,
    time::jump,
};

/// What is left in the purse when the rest is put away.
const POCKET_MONEY: u64 = 50;

fn hideout_at(world: &World, here: Spot) -> Option<CityId> {
    let is_here = |&&(city, id): &&(CityId, BuildingId)| {
        town(world, city)
            .and_then(|town| town.building(id))
            .is_some_and(|it| it.footprint.area().contains(here.tile))
    };
    world.resource::<Property>().houses.iter().find(is_here).map(|house| house.0)
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let Some(city) = hideout_at(world, here).filter(|_| !is_chased(world)) else { return };
    let (character, saved) = (world.resource::<Character>(), world.resource::<Property>().strongbox);
    let mut add = |label: String, note: &str, deal| {
        offers.push(Offer::new(label, note, here, CharacterAction::Deal(deal)))
    };
    if let Some(spare @ 1..) = character.pack.purse.checked_sub(POCKET_MONEY) {
        add(
            format!("Put {} coin in the strongbox", number(spare)),
            "No fine or robber can reach it there.",
            Deal::Stash(spare),
        );
    }
    if saved > 0 {
        add(
            format!("Take {} coin from the strongbox", number(saved)),
            "Any house of yours can send for it.",
            Deal::Draw(saved),
        );
    }
    if is_wanted(world, city) {
        add(
            "Lie low".to_owned(),
            "Until the guards have stopped looking. A bounty still stands.",
            Deal::LieLow,
        );
    }
    for (id, it) in
        world.content().improvements.iter().filter(|(id, _)| !character.career.improvements.contains(id))
    {
        add(format!("{} ({} coin)", it.name, number(it.price.get())), &it.description, Deal::Improve(id));
    }
}

pub(super) fn keep_house(world: &mut World, deal: Deal, content: &Content) -> Result<(), Refusal> {
    let city = hideout_at(world, position(world)?).ok_or(Refusal::NotOnOffer)?;
    let (purse, saved) = (world.resource::<Character>().pack.purse, world.resource::<Property>().strongbox);
    let saved_now = match deal {
        _ if is_chased(world) => return Err(Refusal::Hunted),
        Deal::Stash(most) => saved + most.min(purse),
        Deal::Draw(most) => saved.saturating_sub(most),
        Deal::Improve(id) if !world.resource::<Character>().career.improvements.contains(&id) => {
            pay(world, city, content.improvements[id].price.get().into())?;
            world.resource_mut::<Character>().career.improvements.insert(id);
            tell(
                world,
                format!(
                    "{} is put in. {}",
                    content.improvements[id].name, content.improvements[id].description
                ),
            );
            return Ok(());
        }
        Deal::LieLow => {
            pass_seconds(world, content.stealth.law.wanted_hours.get() as u32 * 3600);
            tell(world, "You stay in, and play patience.");
            jump(world);
            return Ok(());
        }
        _ => return Err(Refusal::NotOnOffer),
    };
    world.resource_mut::<Character>().pack.purse = purse + saved - saved_now;
    world.resource_mut::<Property>().strongbox = saved_now;
    tell(world, format!("The strongbox holds {} coin.", number(saved_now)));
    Ok(())
}
