//! Everybody who is simulated step by step, as they are to be drawn.

use burgage_folk::{PersonId, townsfolk_figures};

use crate::{
    character::{Character, Thief},
    dungeon::{ProwlerId, prowler_figures},
    guards::{GuardId, guard_figures},
    prelude::*,
    spending::fence_figure,
    story::sidekick_figures,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    Character,
    Sidekick(Id<Sidekick>),
    Person(PersonId),
    Fence,
    Guard(GuardId),
    Prowler(Floor, ProwlerId),
}

/// The character is first.
pub fn figures(world: &World) -> Vec<Figure<Who>> {
    let character = world.get_resource::<Character>().map(|character| {
        let pose = world.resource::<Thief>().pose(character.at());
        let figure =
            Figure::new(Who::Character, (character.at(), character.facing).into(), pose, Dress::Character);
        Figure { look: character.persona.look, ..figure }
    });
    (character.into_iter())
        .chain(sidekick_figures(world).map(|it| it.map(Who::Sidekick)))
        .chain(townsfolk_figures(world).into_iter().map(|it| it.map(Who::Person)))
        .chain(prowler_figures(world).map(|it| it.map(|(floor, id)| Who::Prowler(floor, id))))
        .chain(fence_figure(world).map(|it| it.map(|()| Who::Fence)))
        .chain(guard_figures(world).map(|it| it.map(Who::Guard)))
        .collect()
}
