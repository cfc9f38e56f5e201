//! Houses fall out, and then duel, murder, plot or make it up.

use crate::{
    character::COMING_OF_AGE,
    gentry::{Gentry, is_ruler},
    prelude::*,
    realm::Realms,
};

/// Each is a chance in a year, for a head with no leaning.
const FALLING_OUT: f32 = 0.004;
const DUEL: f32 = 0.07;
const MURDER: f32 = 0.015;
const PLOT: f32 = 0.06;
const MAKING_UP: f32 = 0.06;
/// The chance that a plot succeeds, and what each point of skill beyond the ruler's adds.
const TREASON: (f32, f32) = (0.4, 0.1);

pub(crate) fn pursue_feuds(mut scribe: Scribe, mut gentry: ResMut<Gentry>, mut realms: ResMut<Realms>) {
    let due: Vec<_> = gentry.houses.keys().copied().filter(|id| scribe.is_month_of(id.0)).collect();
    for id in due {
        let house = gentry.houses[&id].clone();
        if !gentry.is_alive(house.head) || scribe.age(house.head) < COMING_OF_AGE {
            continue;
        }
        let temper = (1.0
            + 0.5 * (scribe.lean(house.head, Leaning::War) - scribe.lean(house.head, Leaning::Mercy)))
        .max(0.2);
        let blow = match house.feud {
            None if scribe.happens("feud", id.0, FALLING_OUT * temper) => fall_out(id, &gentry, &mut scribe),
            None => continue,
            Some((rival, last)) => match gentry.houses.get(&rival).map(|it| it.head) {
                Some(foe) if gentry.is_alive(foe) && scribe.age(foe) >= COMING_OF_AGE => {
                    let feud = Feud { houses: [id, rival], heads: [house.head, foe], town: house.town, last };
                    feud.go_on(temper, &mut gentry, &mut realms, &mut scribe).map(|blow| (rival, blow))
                }
                Some(_) => continue,
                None => None,
            },
        };
        let rival = blow.or(house.feud).map(|(rival, _)| rival);
        gentry.houses.entry(id).and_modify(|house| house.feud = blow);
        rival.into_iter().for_each(|rival| {
            _ = gentry.houses.entry(rival).and_modify(|it| it.feud = blow.map(|(_, blow)| (id, blow)))
        });
    }
}

fn fall_out(id: HouseId, gentry: &Gentry, scribe: &mut Scribe) -> Option<(HouseId, EventId)> {
    let town = gentry.houses[&id].town;
    let neighbours =
        gentry.houses.iter().filter(|&(&other, it)| other != id && it.town == town && it.feud.is_none());
    let (&rival, _) = neighbours.min_by_key(|(other, _)| scribe.seed("rival", other.0).bits())?;
    let motive = scribe.seed("slight", id.0).pick([Motive::Rivalry, Motive::Jilting, Motive::Precedence]);
    Some((rival, scribe.write(town, Note::of(Kind::Feud).naming([id, rival]).because(motive))))
}

/// From the side of the first house.
struct Feud {
    houses: [HouseId; 2],
    heads: [NotableId; 2],
    town: CityId,
    last: EventId,
}

impl Feud {
    /// Gives the latest blow, or `None` once it is over.
    fn go_on(
        &self,
        temper: f32,
        gentry: &mut Gentry,
        realms: &mut Realms,
        scribe: &mut Scribe,
    ) -> Option<EventId> {
        let ([head, foe], id) = (self.heads, self.houses[0].0);
        let throne = realms.of(self.town).filter(|realm| realm.ruler == foe && !is_ruler(head, &scribe.cast));
        let (kind, killer, victim) = match throne.map(|realm| realm.id) {
            Some(realm) if scribe.happens("plot", id, PLOT * temper) => {
                return Some(self.plot(realm, gentry, realms, scribe));
            }
            _ if scribe.lean(head, Leaning::Mercy) <= 0.0
                && scribe.happens("murder", id, MURDER * temper * temper) =>
            {
                (Kind::Murder, head, foe)
            }
            _ if scribe.happens("duel", id, DUEL * temper) => {
                let [ours, theirs] =
                    self.heads.map(|head| gentry.grown_children(head, scribe).last().unwrap_or(head));
                if ours == theirs || is_ruler(ours, &scribe.cast) || is_ruler(theirs, &scribe.cast) {
                    return Some(self.last);
                }
                let edge = 0.1 * (scribe.lean(ours, Leaning::Skill) - scribe.lean(theirs, Leaning::Skill));
                if scribe.happens("swords", id, 0.5 + edge) {
                    (Kind::Duel, ours, theirs)
                } else {
                    (Kind::Duel, theirs, ours)
                }
            }
            _ if scribe.happens("truce", id, MAKING_UP / temper) => {
                scribe.write(self.town, Note::of(Kind::Reconciled).naming(self.houses).after(self.last));
                return None;
            }
            _ => return Some(self.last),
        };
        let blow = scribe
            .write(self.town, Note::of(kind).naming([killer, victim]).naming(self.houses).after(self.last));
        gentry.kill(victim, Some(blow), scribe);
        Some(blow)
    }

    fn plot(&self, realm: RealmId, gentry: &mut Gentry, realms: &mut Realms, scribe: &mut Scribe) -> EventId {
        let [plotter, ruler] = self.heads;
        let edge = scribe.lean(plotter, Leaning::Skill) - scribe.lean(ruler, Leaning::Skill);
        let succeeds = scribe.happens("treason", realm.0, TREASON.0 + TREASON.1 * edge);
        let note = Note::of(if succeeds { Kind::Usurped } else { Kind::PlotFoiled });
        let event = scribe
            .write(self.town, note.naming(self.heads).naming([realm]).naming(self.houses).after(self.last));
        gentry.kill(if succeeds { ruler } else { plotter }, Some(event), scribe);
        if succeeds {
            realms[realm].crown(plotter, event, gentry, scribe);
        }
        event
    }
}
