//! What the watcher's powers do to houses and realms.

use burgage_economy::{Meddling, PowerRefusal, ReadEconomy};
use burgage_history::{EventKind, Portent, Power};

use crate::{
    gentry::{Gentry, is_ruler},
    prelude::*,
    realm::{Quarrel, Realms},
    statecraft::{borders::draw_borders, unrest::revolt},
    war::{Wars, muster::disband, peace::conclude},
};

/// A town follows a pretender whose seat is no more than this many times as far off as the capital.
const FOLLOWING: f32 = 1.3;

/// Uses a power of [`PowerGroup::Realms`](burgage_history::PowerGroup::Realms).
pub fn meddle(world: &mut World, meddling: Meddling) -> Result<(), PowerRefusal> {
    let town = meddling.town(world)?;
    let other = if meddling.power == Power::War { meddling.second_town(world)? } else { town };
    let word = if other == town { String::new() } else { world.atlas().site(other).name.text.clone() };
    let portent = Portent { word, ..Portent::of(meddling.power) };
    world.run_system_cached_with(take_effect, (portent, [town, other])).expect("a game is installed")?;
    world.run_system_cached(disband).and(world.run_system_cached(draw_borders)).expect("a game is installed");
    Ok(())
}

#[derive(bevy_ecs::system::SystemParam)]
struct Stage<'w> {
    scribe: Scribe<'w>,
    gentry: ResMut<'w, Gentry>,
    realms: ResMut<'w, Realms>,
    wars: ResMut<'w, Wars>,
}

type Outcome = Result<(), PowerRefusal>;

fn take_effect(In((portent, [town, other])): In<(Portent, [CityId; 2])>, mut stage: Stage) -> Outcome {
    let owner = |town: CityId| stage.realms.fiefs.get(town.index())?.realm;
    let realms = owner(town)
        .zip(owner(other))
        .ok_or(PowerRefusal::Idle("It belongs to no realm yet. Let a day pass."))?;
    match portent.power {
        Power::Pretender => stage.raise_pretender(portent, town, realms.0),
        Power::Revolt => stage.stir_revolt(portent, town, realms.0),
        Power::Feud => stage.start_feud(portent, town),
        Power::War => stage.start_war(portent, [town, other], realms.into()),
        _ => stage.impose_peace(portent, town, realms.0),
    }
}

impl Stage<'_> {
    fn record(&mut self, portent: Portent, town: CityId) -> EventId {
        let (turn, at) = (self.scribe.turn(), self.scribe.atlas().site(town).centre);
        self.scribe.history.record(turn, town, at, EventKind::Portent(portent)).id
    }

    fn require_a_province(&self, town: CityId, realm: RealmId) -> Outcome {
        match () {
            () if self.realms[realm].capital == town => {
                Err(PowerRefusal::Idle("That is the ruler's own seat. Choose another of the realm's towns."))
            }
            () if self.wars.is_besieged(town) => {
                Err(PowerRefusal::Idle("Nobody there can think of anything but the siege."))
            }
            () => Ok(()),
        }
    }

    fn raise_pretender(&mut self, portent: Portent, seat: CityId, id: RealmId) -> Outcome {
        self.require_a_province(seat, id)?;
        if self.wars.involve(id) {
            return Err(PowerRefusal::Idle("The realm is at war, and has rallied round its ruler."));
        }
        let portent = self.record(portent, seat);
        let Self { scribe, gentry, realms, wars } = self;
        let (capital, ruler, form) = (realms[id].capital, realms[id].ruler, realms[id].form);
        let is_for_pretender =
            |&town: &CityId| scribe.distance(town, seat) < FOLLOWING * scribe.distance(town, capital);
        let share: Vec<_> = realms[id].towns.iter().copied().filter(is_for_pretender).collect();
        let pretender = gentry.leader_of(seat, scribe);
        let rival = realms.found(form, seat, pretender, gentry, scribe);
        let note = realms[rival].note(Kind::Disputed).naming([ruler]).because(Motive::Omen);
        let latest = scribe.write(seat, note.naming([id]).after(portent));
        realms.endow(rival, &share, latest, scribe);
        wars.declare(
            [rival, id],
            &Quarrel { motive: Motive::Throne, prize: capital, ore: None, latest },
            realms,
            scribe,
        );
        Ok(())
    }

    fn stir_revolt(&mut self, portent: Portent, town: CityId, realm: RealmId) -> Outcome {
        self.require_a_province(town, realm)?;
        let portent = self.record(portent, town);
        revolt(
            town,
            (Motive::Omen, portent),
            &mut self.realms,
            &mut self.gentry,
            &mut self.wars,
            &mut self.scribe,
        );
        Ok(())
    }

    /// With the nearest house that has no feud, a ruler's before another's.
    fn start_feud(&mut self, portent: Portent, town: CityId) -> Outcome {
        let mut houses: Vec<_> =
            self.gentry.houses.iter().filter(|(_, house)| house.feud.is_none()).collect();
        houses.sort_by_key(|(_, house)| {
            (self.scribe.distance(house.town, town) as u32, !is_ruler(house.head, &self.scribe.cast))
        });
        let [(&own, house), (&rival, _), ..] = houses[..] else {
            return Err(PowerRefusal::Idle("No two houses are left at peace."));
        };
        if house.town != town {
            return Err(PowerRefusal::Idle("It has no great house that is not at feud already."));
        }
        let portent = self.record(portent, town);
        let feud = self.scribe.write(
            town,
            Note::of(Kind::Feud).naming([own, rival]).because(Motive::Precedence).after(portent),
        );
        for (house, foe) in [(own, rival), (rival, own)] {
            self.gentry.houses.entry(house).and_modify(|it| it.feud = Some((foe, feud)));
        }
        Ok(())
    }

    fn start_war(&mut self, portent: Portent, [town, prize]: [CityId; 2], sides: [RealmId; 2]) -> Outcome {
        if sides[0] == sides[1] {
            return Err(PowerRefusal::Idle("They are of one realm. Choose a town of another."));
        }
        if sides.iter().any(|&realm| self.wars.involve(realm)) {
            return Err(PowerRefusal::Idle("One of them is at war already."));
        }
        let quarrel = Quarrel { motive: Motive::Comet, prize, ore: None, latest: self.record(portent, town) };
        self.wars.declare(sides, &quarrel, &mut self.realms, &mut self.scribe);
        Ok(())
    }

    fn impose_peace(&mut self, portent: Portent, town: CityId, realm: RealmId) -> Outcome {
        let wars: Vec<_> = self.wars.of(realm).cloned().collect();
        if wars.is_empty() {
            return Err(PowerRefusal::Idle("Its realm is at peace."));
        }
        let latest = self.record(portent, town);
        for war in wars {
            conclude(
                &crate::war::War { latest, ..war },
                Motive::Omen,
                &mut self.wars,
                &mut self.realms,
                &mut self.scribe,
            );
        }
        Ok(())
    }
}
