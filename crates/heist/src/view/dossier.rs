//! What the character knows of a town's rich houses.

use burgage_folk::Journal;

use crate::{marks::marks, prelude::*, sight::Memory, story::Campaign};

/// The latest so many things that have been heard of a house are kept.
const MOST_NOTES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Dossier {
    pub name: String,
    pub gate: Spot,
    pub notes: Vec<String>,
}

/// Only the houses that they have seen, heard of or been sent to.
pub fn dossiers(world: &World, city: CityId) -> Vec<Dossier> {
    let (memory, journal) = (world.resource::<Memory>(), world.resource::<Journal>());
    let known = marks(world, city).into_iter().filter_map(|mark| {
        let heard = journal
            .entries()
            .iter()
            .rev()
            .map(|heard| &heard.conversation)
            .filter(|it| mark.grounds.contains(it.at));
        let mut notes: Vec<_> = heard.take(MOST_NOTES).map(|it| it.gist.clone()).collect();
        let mut ways: Vec<_> =
            mark.ways_in.iter().filter(|way| memory.holds(way.tile.into())).map(|way| way.kind).collect();
        ways.sort_unstable();
        ways.dedup();
        notes.extend(
            (!ways.is_empty())
                .then(|| format!("You have seen its {}.", listed(ways.iter().map(|way| way.label())))),
        );
        notes.extend(memory.holds(mark.vault).then(|| "You know where its coin is kept.".to_owned()));
        let is_known = !notes.is_empty() || world.resource::<Campaign>().place() == Some(mark.place);
        is_known.then_some(Dossier { name: mark.name, gate: mark.gate, notes })
    });
    known.collect()
}
