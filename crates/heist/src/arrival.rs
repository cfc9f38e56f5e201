//! Creates the character.

use burgage_economy::Ledger;

use crate::{
    character::{Career, Character, step_aside},
    pack::{Item, Pack, Ware},
    persona::Persona,
    prelude::*,
    refusal::Refusal,
    time::jump,
};

/// With no name and persona, the character is a native of the city.
pub(crate) fn arrive(
    world: &mut World,
    city: CityId,
    chosen: Option<(String, Persona)>,
    content: &Content,
) -> Result<(), Refusal> {
    let tile = world.atlas().sites.get(city.index()).ok_or(Refusal::NoSuchCity(city))?.centre;
    if world.contains_resource::<Character>() {
        return Err(Refusal::HasCharacter);
    }
    let atlas = world.atlas();
    let (name, persona) = chosen.unwrap_or_else(|| {
        let persona = Persona::native(city, atlas, content);
        (Persona::roll_name(persona.culture, 0, atlas, content).text, persona)
    });
    let name = name.trim().to_owned();
    if !(1..=Persona::LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(Refusal::BadName);
    } else if !persona.is_possible(atlas) || persona.tipple.is_some() {
        return Err(Refusal::BadPersona);
    }

    let background = &content.backgrounds[persona.background];
    let mut pack = Pack { purse: background.purse.into(), ..Pack::default() };
    let mut ledger = world.resource_mut::<Ledger>();
    for &(thing, count) in &background.things {
        pack.add(Item::new(Ware::Thing(thing), count.get().into()), content);
    }
    for &(good, count) in &background.goods {
        pack.add(Item::new(Ware::Good(good), count.get().into()), content);
        ledger.goods[good].founding += u64::from(count.get());
    }
    ledger.coin.founding += pack.purse;
    world.insert_resource(Character {
        name,
        tile,
        floor: Floor::GROUND,
        facing: Dir::South,
        persona,
        pack,
        career: Career::default(),
    });
    step_aside(world);
    jump(world);
    Ok(())
}
