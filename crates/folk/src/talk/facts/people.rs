//! Neighbours' loves and squabbles, and what the town makes of its ruler and its gods.

use burgage_history::{Office, Sex};
use burgage_realms::{faith_of, ruler_of};

use super::Locality;
use crate::{people::bonds, prelude::*, talk::fact::Fact};

/// A ruler who is younger is spoken of as a child.
const CHILD: u32 = 16;

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let neighbours = bonds(local.world, local.city).into_iter().filter_map(|bond| {
        let [(_, name), (_, other)] = bond.people;
        let home = local.view.buildings.town.building(bond.home)?;
        Some(local.fact_at(bond.subject, home).with("name", name).with("other", other))
    });
    neighbours.chain(ruler(local)).chain(faith(local)).collect()
}

fn ruler(local: &Locality) -> Option<Fact> {
    let ((realm, id), wording) = (ruler_of(local.world, local.city)?, local.world.wording());
    let ruler = &wording.cast[id];
    let fact = (local.fact(Subject::Ruler).with("name", ruler.name()))
        .with("title", wording.title(ruler, Office::Ruler(realm), local.today))
        .with("realm", format!("the {}", wording.name(realm.into(), local.today)))
        .with("temper", wording.traits(id));
    Some(fact.marked("woman", ruler.sex == Sex::Female).marked("child", ruler.age(local.today) < CHILD))
}

fn faith(local: &Locality) -> Option<Fact> {
    let ((faith, priest), cast) = (faith_of(local.world, local.city)?, local.world.cast());
    let fact = local.fact(Subject::Faith).with("faith", format!("the {}", cast[faith].name));
    Some(fact.with_any("name", priest.map(|priest| cast[priest].name())))
}
