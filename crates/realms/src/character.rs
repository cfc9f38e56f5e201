//! What somebody's traits add up to.

use burgage_content::{
    Content, Id,
    schema::{Leaning, Trait},
};
use burgage_grid::Seed;
use burgage_history::Notable;

const TRAITS: usize = 2;
/// The chance that a child takes its first trait from a parent.
const HEREDITY: f32 = 0.4;
pub(crate) const COMING_OF_AGE: u32 = 16;

/// The sum of somebody's traits in one leaning. It is mostly from -3 to 3.
pub(crate) fn lean(person: &Notable, leaning: Leaning, content: &Content) -> f32 {
    let leans = person.traits.iter().flat_map(|&id| &content.traits[id].leans);
    leans.filter(|lean| lean.0 == leaning).map(|lean| lean.1.get()).sum::<i32>() as f32
}

/// What somebody most wants, which is their strongest leaning.
pub(crate) fn aim(person: &Notable, content: &Content) -> &'static str {
    let aims = [
        (Leaning::Skill, "to be underestimated", "to be left in peace after dinner"),
        (Leaning::Mercy, "to be loved", "to be feared"),
        (Leaning::Building, "to be remembered in stone", "to leave things as they are"),
        (
            Leaning::Piety,
            "to see one faith kept everywhere",
            "to enjoy this world, in case there is no other",
        ),
        (Leaning::Greed, "to die richer than anybody", "to leave nobody in want"),
        (Leaning::War, "to have what the neighbours have", "to keep the peace"),
    ];
    let leans = aims.map(|(leaning, more, less)| (lean(person, leaning, content), more, less));
    let strongest = leans.into_iter().max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
    strongest.map_or("", |(lean, more, less)| if lean > 0.0 { more } else { less })
}

/// Two traits that do not lean opposite ways, beginning with `first` if there is one.
pub(crate) fn draw_traits(first: Option<Id<Trait>>, seed: Seed, content: &Content) -> Vec<Id<Trait>> {
    let mut others: Vec<_> = content.traits.ids().collect();
    others.sort_by_cached_key(|&id| seed.branch(&content.traits[id].id).bits());
    let clash = |a: Id<Trait>, b: Id<Trait>| {
        let opposes = |(leaning, way): (Leaning, i32)| {
            content.traits[b].leans.iter().any(|other| other.0 == leaning && other.1.get() * way < 0)
        };
        a == b || content.traits[a].leans.iter().any(|lean| opposes((lean.0, lean.1.get())))
    };
    let mut traits = Vec::new();
    for id in first.into_iter().chain(others) {
        if traits.len() < TRAITS && traits.iter().all(|&had| !clash(had, id)) {
            traits.push(id);
        }
    }
    traits
}

pub(crate) fn inherited_trait(parent: &Notable, seed: Seed) -> Option<Id<Trait>> {
    parent.traits.get(seed.with(0).below(TRAITS)).copied().filter(|_| seed.with(1).unit() < HEREDITY)
}
