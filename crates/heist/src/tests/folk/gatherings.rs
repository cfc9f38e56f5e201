//! Finds the townsfolk who stand as if talking, which is how the tests judge that a town looks sociable.

use super::*;

/// Two who are this close can talk, as across a table.
const TALKING: i32 = 2;

/// Those who have stopped to talk with each other in the streets, taverns and other public places.
pub(super) fn gatherings(world: &World, city: CityId, days: f64) -> Vec<(PersonId, PersonId, Spot)> {
    let Tick { day, step, .. } = Tick::at(days, world.content().time.town_step_seconds.get());
    let Some(day) = Register::of(world).day(city, day) else { return Vec::new() };
    let is_out = |&(number, _): &(usize, PersonId)| {
        let doing = day.engagements(number).nth(day.visit_at(number, step)).map(|engagement| engagement.1);
        matches!(doing, Some(Doing::Market | Doing::Tavern | Doing::Temple | Doing::Chat))
    };
    let out = day.people().filter(is_out).map(|(number, id)| (id, day.posture(number, step)));
    let still: Vec<_> = out.filter(|(_, posture)| !posture.is_walking).collect();
    let places: Vec<_> = still.iter().map(|(_, posture)| (posture.at, posture.facing)).collect();
    pair_off(&places).into_iter().map(|(a, b)| (still[a].0, still[b].0, places[a].0)).collect()
}

/// Pairs each with one other at most: first those side by side, and then those who face each other over a gap.
fn pair_off(places: &[(Spot, Dir)]) -> Vec<(usize, usize)> {
    let (mut is_paired, mut pairs) = (vec![false; places.len()], Vec::new());
    for reach in 1..=TALKING {
        for (a, &(here, facing)) in places.iter().enumerate() {
            let suits = |&b: &usize| {
                let (there, other) = places[b];
                let are_facing = here.towards(there) == Some(facing) && there.towards(here) == Some(other);
                !is_paired[b]
                    && here.floor == there.floor
                    && here.steps_to(there) == reach
                    && (reach == 1 || are_facing)
            };
            if let Some(b) = (a + 1..places.len()).take_while(|_| !is_paired[a]).find(suits) {
                (is_paired[a], is_paired[b]) = (true, true);
                pairs.push((a, b));
            }
        }
    }
    pairs
}
