//! Everybody who is simulated step by step, as they are to be drawn.

use burgage_folk::{PersonId, townsfolk_figures};

use crate::{
    character::{Character, Thief},
    dungeon::{ProwlerId, prowler_figures},
    guards::{GuardId, Watch, guard_figures},
    prelude::*,
    roads::travellers,
    spending::fence_figure,
    story::{prize_figure, sidekick_figures},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    Character,
    Sidekick(Id<Sidekick>),
    Person(PersonId),
    Fence,
    Guard(GuardId),
    Prowler(Floor, ProwlerId),
    Traveller(Seed),
    /// What a job has come for, if it stands about.
    Prize,
    Bell(Spot),
}

/// The character is first.
pub fn figures(world: &World) -> Vec<Figure<Who>> {
    let character = world.get_resource::<Character>().map(|character| {
        let pose = world.resource::<Thief>().pose(character.at());
        let figure =
            Figure::new(Who::Character, (character.at(), character.facing).into(), pose, Dress::Character);
        Figure { look: character.persona.look, ..figure }
    });
    let on_the_road = character
        .iter()
        .flat_map(|it| travellers(world, it.at))
        .map(|it| it.figure().map(Who::Traveller))
        .collect::<Vec<_>>();
    let bells = world.resource::<Watch>().bells().map(|(_, at)| {
        Figure::new(
            Who::Bell(at),
            (at, Dir::South).into(),
            Pose::Standing,
            Dress::Creature(world.content().stealth.guards.bell),
        )
    });
    (character.into_iter())
        .chain(on_the_road)
        .chain(bells)
        .chain(prize_figure(world).map(|it| it.map(|()| Who::Prize)))
        .chain(sidekick_figures(world).map(|it| it.map(Who::Sidekick)))
        .chain(townsfolk_figures(world).into_iter().map(|it| it.map(Who::Person)))
        .chain(prowler_figures(world).map(|it| it.map(|(floor, id)| Who::Prowler(floor, id))))
        .chain(fence_figure(world).map(|it| it.map(|()| Who::Fence)))
        .chain(guard_figures(world).map(|it| it.map(Who::Guard)))
        .collect()
}
