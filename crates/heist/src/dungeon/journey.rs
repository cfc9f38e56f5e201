//! The way from a city to a dungeon's entrance, and back.

use burgage_atlas::DungeonSite;

use crate::{
    action::CharacterAction,
    character::{position, put},
    notices::{tell, warn_of_siege},
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    time::jump,
};

/// The way is offered to one who is within this many tiles of where it starts.
const SIGNPOST: i32 = 1;

/// Takes the character to a city. It is passed in, since the roads lie above dungeons.
pub(crate) type Travel = fn(&mut World, CityId, &Content) -> Result<(), Refusal>;

/// The character goes to the dungeon's city as they would to any other, and walks from there.
pub(super) fn set_out(
    world: &mut World,
    dungeon: DungeonId,
    content: &Content,
    travel: Travel,
) -> Result<(), Refusal> {
    let (from, atlas) = (position(world)?, world.atlas().clone());
    let site = atlas.dungeons.get(dungeon.index()).ok_or(Refusal::NoSuchDungeon(dungeon))?;
    let centre = atlas.site(site.city).centre;
    if from.floor != Floor::GROUND {
        return Err(Refusal::NotOnTheGround);
    } else if from.tile == site.entrance {
        return Err(Refusal::AlreadyThere);
    } else if from.tile.steps_to(site.entrance) > centre.steps_to(site.entrance) + DungeonSite::REACH {
        travel(world, site.city, content)?;
    }
    let steps = position(world)?.tile.steps_to(site.entrance) as u32;
    put(world, site.entrance.into());
    pass_seconds(world, steps.saturating_mul(content.time.overland_step_seconds.get()));
    tell(world, format!("You reach {}. {}", site.name.text, content.dungeons[site.kind].description));
    jump(world);
    Ok(())
}

pub(super) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let atlas = world.atlas();
    let is_at = |site: &&DungeonSite| !site.is_under_town && here.steps_to(site.entrance.into()) <= SIGNPOST;
    if let Some(site) = atlas.dungeons.iter().find(is_at).filter(|_| here.floor == Floor::GROUND) {
        let label = format!("Walk to {}", atlas.site(site.city).name.text);
        let note = warn_of_siege(world, site.city, "The hours pass at once.".to_owned());
        offers.push(Offer::new(label, note, here, CharacterAction::Travel(site.city)));
    }
}
