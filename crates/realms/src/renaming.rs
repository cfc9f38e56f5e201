//! Gives a person, a house, a realm, a war or a faith the name that the player has typed.

use burgage_economy::{ReadEconomy, RenameRefusal, Steward, edit};
use burgage_history::Notable;
use burgage_language::Name;

use crate::prelude::*;

/// The part of a page's name that [`retitle`] replaces: a person's given name, a house's surname, or else the whole.
pub fn own_name(world: &World, page: Page) -> Option<String> {
    let cast = Some(world.resource::<Cast>()).filter(|cast| cast.has(page, world.atlas()))?;
    match page {
        Page::Person(id) => Some(cast[id].given.clone()),
        Page::House(id) => Some(cast[id].surname.clone()),
        Page::Realm(_) | Page::War(_) | Page::Faith(_) => {
            Some(world.wording().name(page, world.clock().turn()))
        }
        Page::Town(_) | Page::Work(..) => None,
    }
}

pub fn retitle(world: &mut World, page: Page, typed: &str) -> Result<(), RenameRefusal> {
    own_name(world, page).ok_or(RenameRefusal::NoSuchPlace)?;
    let (name, cast) = (Name::given(typed)?.text, world.resource_mut::<Cast>().into_inner());
    let is_renamed = |&(id, person): &(NotableId, &Notable)| {
        page == id.into() || person.house.is_some_and(|house| page == house.into())
    };
    let people: Vec<_> = cast.people().filter(is_renamed).map(|(id, _)| id).collect();

    match page {
        Page::Person(id) => cast[id].given = name,
        Page::House(id) => {
            people.iter().for_each(|&member| cast[member].surname.clone_from(&name));
            cast[id].surname = name;
        }
        Page::Realm(id) => cast[id].own_name = Some(name),
        Page::War(id) => cast[id].name = name,
        Page::Faith(id) => cast[id].name = name,
        Page::Town(_) | Page::Work(..) => {}
    }

    // A town keeps its own copy of its steward's name.
    let posts = people.iter().flat_map(|&id| cast[id].offices().zip(std::iter::repeat(cast[id].name())));
    for (office, name) in posts.collect::<Vec<_>>() {
        if let Office::Steward(town) = office {
            edit::<Steward>(world, town).name = name;
        }
    }
    Ok(())
}
