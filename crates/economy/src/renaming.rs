//! Gives a place the name that the player has typed.

use burgage_atlas::Place;
use burgage_language::{Name, NameError};

use crate::{city::TownsChanging, geography::Geography, prelude::*, read::ReadEconomy};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameRefusal {
    #[error("There is nothing there to rename.")]
    NoSuchPlace,
    #[error("That will not do: {0}.")]
    Name(#[from] NameError),
}

pub fn rename(world: &mut World, place: Place, typed: &str) -> Result<(), RenameRefusal> {
    let mut atlas = Atlas::clone(world.atlas());
    *atlas.name_mut(place).ok_or(RenameRefusal::NoSuchPlace)? = Name::given(typed)?;
    world.trigger(TownsChanging);
    world.resource_mut::<Geography>().amend(atlas);
    Ok(())
}
