//! Where each of the gentry lives.

use burgage_layout::{BuildingId, Condition};

use super::{Gentry, is_ruler};
use crate::prelude::*;

/// A kind of home is preferred if the town has so many, so that the gentry do not all share one.
const CHOICE: usize = 12;

/// A head and the head's family live at their seat. Others take one of the town's best homes, and keep it while it stands.
pub(crate) fn find_homes(scribe: Scribe, mut gentry: ResMut<Gentry>, towns: Towns) {
    let seat = |town, family: usize| towns.get(town).estates.0.get(family)?.seat;
    let heads = gentry.houses.values().filter(|house| house.family.is_some()).map(|house| house.head);
    let has_moved = |&head: &NotableId| {
        gentry
            .seat_of(head, &scribe.cast, seat)
            .is_some_and(|it| gentry.lives.get(&head).is_some_and(|life| life.home != Some(it)))
    };
    let moved: BTreeSet<_> =
        heads.filter(has_moved).filter_map(|head| Some(gentry.lives.get(&head)?.town)).collect();
    let due = gentry.lives.iter().filter(|(person, life)| {
        life.home.is_none() || scribe.is_month_of(person.0) || moved.contains(&life.town)
    });
    for (person, life) in due.map(|(&person, &life)| (person, life)).collect::<Vec<_>>() {
        let (town, notable) = (&towns.get(life.town).buildings.town, &scribe.cast[person]);
        let is_kept =
            |&id: &BuildingId| town.listing(id).is_some_and(|home| home.condition == Condition::Kept);
        let is_seat =
            |id: &BuildingId| towns.get(life.town).estates.0.iter().any(|family| family.seat == Some(*id));
        let is_new_ruler = notable
            .terms
            .iter()
            .any(|it| matches!(it.office, Office::Ruler(_)) && scribe.years_since(it.from) == 0);
        // Ids rise with time, so these have been housed already.
        let host = notable.spouses.last().filter(|&&spouse| spouse < person || notable.house.is_none());
        let host = host.or(notable.parents.first().filter(|_| notable.offices().next().is_none()));
        let shared = host
            .and_then(|host| gentry.lives.get(host))
            .filter(|it| it.town == life.town)
            .and_then(|it| it.home);
        let home = (gentry.seat_of(person, &scribe.cast, seat))
            .or(shared.filter(|home| is_kept(home) && !is_ruler(person, &scribe.cast)))
            .or(life.home.filter(|home| is_kept(home) && !is_seat(home) && !is_new_ruler))
            .or_else(|| {
                let homes = scribe.content().buildings.iter().filter(|(id, kind)| {
                    kind.beds > 0 && kind.estate.is_none() && !town.in_use(*id).is_empty()
                });
                let (best, _) = homes.max_by_key(|(id, kind)| {
                    (
                        is_ruler(person, &scribe.cast) || town.in_use(*id).len() >= CHOICE,
                        kind.cost.labour.get() / kind.beds,
                    )
                })?;
                town.in_use(best)
                    .get(scribe.seed("home", person.0).below(town.in_use(best).len()))
                    .map(|home| home.id)
                    .filter(|it| !is_seat(it))
            });
        gentry.lives.entry(person).and_modify(|life| life.home = home);
    }
}

impl Gentry {
    /// Those who live in a town, each with their home.
    pub fn living_in(&self, town: CityId) -> impl Iterator<Item = (NotableId, BuildingId)> {
        self.lives
            .iter()
            .filter(move |(_, life)| life.town == town)
            .filter_map(|(&person, life)| Some((person, life.home?)))
    }

    /// The seat of somebody who is head of a rich family.
    fn seat_of(
        &self,
        person: NotableId,
        cast: &Cast,
        seat: impl Fn(CityId, usize) -> Option<BuildingId>,
    ) -> Option<BuildingId> {
        let house = self.houses.get(&cast[person].house?).filter(|house| house.head == person)?;
        seat(house.town, house.family?.into())
    }
}
