//! Wars, and the armies that fight them.

pub(crate) mod battle;
pub(crate) mod marching;
pub(crate) mod muster;
pub(crate) mod peace;
pub(crate) mod siege;
pub(crate) mod supply;

use burgage_economy::Leg;
use burgage_grid::Vec2;
use burgage_history::WarRecord;
use burgage_text::capitalised;

pub(crate) use self::siege::fortification;
use crate::{
    prelude::*,
    realm::{Quarrel, Realms},
};

/// The chance that an ally with no leaning keeps its word.
const LOYALTY: f32 = 0.75;
const ORDINALS: [&str; 5] = ["", "Second ", "Third ", "Fourth ", "Fifth "];

burgage_grid::index_ids! {
    #[serde(transparent)] ArmyId(u32);
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wars {
    pub(crate) wars: Vec<War>,
    /// In order of id. An army outlasts its war by the march home.
    pub(crate) armies: Vec<Army>,
    pub(crate) next_army: ArmyId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct War {
    pub(crate) id: WarId,
    /// The attackers and the defenders, each with its leader first.
    pub(crate) sides: [Vec<RealmId>; 2],
    pub(crate) motive: Motive,
    pub(crate) prize: CityId,
    pub(crate) declaration: EventId,
    /// The last battle, or the end of the last siege.
    pub(crate) latest: EventId,
    /// The attackers' victories, less the defenders'.
    pub(crate) score: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Army {
    pub(crate) id: ArmyId,
    pub(crate) realm: RealmId,
    pub(crate) war: WarId,
    pub(crate) captain: NotableId,
    /// The soldiers who are left, by the town that they came from.
    pub(crate) levies: Vec<(CityId, u32)>,
    /// How much of the need for food it carries.
    pub(crate) rations: f32,
    /// The town that it is at, or last left, and the last friendly one, which feeds it.
    pub(crate) at: CityId,
    pub(crate) base: CityId,
    pub(crate) task: Task,
    /// Whether it has given up, and makes for home.
    pub(crate) is_spent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    Camp,
    /// One leg of the way to `goal`.
    March {
        leg: Leg,
        to: CityId,
        goal: CityId,
        left: u32,
        due: u32,
    },
    Siege(EventId),
}

impl War {
    /// 0 for an attacker, and 1 for a defender.
    pub(crate) fn side_of(&self, realm: RealmId) -> Option<usize> {
        self.sides.iter().position(|side| side.contains(&realm))
    }

    pub(crate) fn are_foes(&self, a: RealmId, b: RealmId) -> bool {
        self.side_of(a).zip(self.side_of(b)).is_some_and(|(a, b)| a != b)
    }

    /// Whether the loser's capital takes all of its towns with it.
    fn is_to_the_end(&self) -> bool {
        matches!(self.motive, Motive::Throne | Motive::Rebellion)
    }

    fn credit(&mut self, winner: RealmId, event: EventId) {
        self.score = self.score.saturating_add(if self.side_of(winner) == Some(0) { 1 } else { -1 });
        self.latest = event;
    }
}

impl Wars {
    pub(crate) fn get(&self, id: WarId) -> Option<&War> {
        self.wars.iter().find(|war| war.id == id)
    }

    fn credit(&mut self, army: &Army, winner: RealmId, event: EventId) {
        self.wars.iter_mut().filter(|war| war.id == army.war).for_each(|war| war.credit(winner, event));
    }

    pub(crate) fn of(&self, realm: RealmId) -> impl Iterator<Item = &War> {
        self.wars.iter().filter(move |war| war.side_of(realm).is_some())
    }

    pub(crate) fn involve(&self, realm: RealmId) -> bool {
        self.of(realm).next().is_some()
    }

    /// Each pair of realms that are at war, with the declaration.
    pub(crate) fn enmities(&self) -> impl Iterator<Item = ([RealmId; 2], EventId)> {
        self.wars.iter().flat_map(|war| {
            war.sides[0]
                .iter()
                .flat_map(move |&a| war.sides[1].iter().map(move |&b| ([a, b], war.declaration)))
        })
    }

    pub(crate) fn sieges(&self) -> impl Iterator<Item = (CityId, EventId)> {
        self.armies
            .iter()
            .filter_map(|army| if let Task::Siege(event) = army.task { Some((army.at, event)) } else { None })
    }

    pub(crate) fn is_besieged(&self, town: CityId) -> bool {
        self.sieges().any(|(besieged, _)| besieged == town)
    }

    /// The attacker comes first. The defender's allies may join it.
    pub(crate) fn declare(
        &mut self,
        [attacker, defender]: [RealmId; 2],
        quarrel: &Quarrel,
        realms: &mut Realms,
        scribe: &mut Scribe,
    ) {
        let (id, name, life) =
            (WarId(scribe.cast.wars.len() as u32), name(quarrel, scribe), Lifetime::since(scribe.turn()));
        let note = realms[attacker].note(Kind::WarDeclared).naming([defender]).naming([id]);
        let declaration = scribe.write(quarrel.prize, quarrel.explain(note, scribe.content()));
        let mut sides = [vec![attacker], vec![defender]];
        for (ally, oath) in realms[defender].allies() {
            let is_free =
                ally != attacker && !self.involve(ally) && realms.relation(ally, attacker).alliance.is_none();
            if is_free
                && scribe.happens(
                    "loyalty",
                    ally.0,
                    LOYALTY + 0.1 * scribe.lean(realms[ally].ruler, Leaning::War),
                )
            {
                scribe.write(
                    realms[ally].capital,
                    Note::of(Kind::JoinedWar).naming([ally, defender]).naming([id]).after(oath),
                );
                sides[1].push(ally);
            }
        }
        realms.relate([attacker, defender], |it| {
            (it.quarrel, it.embargo, it.alliance, it.tribute_until) = (None, None, None, 0)
        });
        scribe.cast.wars.push(WarRecord {
            name,
            life,
            sides: sides.clone(),
            raised: 0,
            fallen: 0,
            returned: 0,
            slain: 0,
        });
        self.wars.push(War {
            id,
            sides,
            motive: quarrel.motive,
            prize: quarrel.prize,
            declaration,
            latest: declaration,
            score: 0,
        });
    }
}

fn name(quarrel: &Quarrel, scribe: &Scribe) -> String {
    let town = &scribe.atlas().site(quarrel.prize).name.text;
    let name = match (quarrel.motive, quarrel.ore) {
        (_, Some(ore)) => format!("{} War of {town}", capitalised(&scribe.content().resources[ore].name)),
        (Motive::Toll, _) => format!("Toll War of {town}"),
        (Motive::Hunger, _) => format!("Bread War of {town}"),
        (Motive::Heresy, _) => format!("Holy War of {town}"),
        (Motive::Marriage, _) => format!("Dowry War of {town}"),
        (Motive::Throne, _) => format!("War of the {town} Succession"),
        (Motive::Rebellion, _) => format!("Rising of {town}"),
        _ => format!("War for {town}"),
    };
    let earlier = scribe.cast.wars.iter().filter(|war| war.name.ends_with(&name)).count();
    format!("{}{name}", ORDINALS.get(earlier).unwrap_or(&"Late "))
}

impl Army {
    pub(crate) fn men(&self) -> u32 {
        self.levies.iter().map(|levy| levy.1).sum()
    }

    /// What its soldiers count for under its captain.
    fn strength(&self, scribe: &Scribe) -> f32 {
        self.men() as f32 * (1.0 + 0.12 * scribe.lean(self.captain, Leaning::Skill)).max(0.1)
    }

    /// Takes a share of each town's soldiers out of the ranks.
    fn thin(&mut self, share: f32) -> Vec<(CityId, u32)> {
        let gone = self.levies.iter_mut().map(|(town, men)| {
            let gone = ((*men as f32 * share).round() as u32).min(*men);
            *men -= gone;
            (*town, gone)
        });
        gone.collect()
    }

    /// Gives the number who die.
    fn lose(&mut self, share: f32, scribe: &mut Scribe) -> u32 {
        let dead = self.thin(share).iter().map(|levy| levy.1).sum();
        scribe.cast[self.war].fallen += dead;
        dead
    }

    /// Those whose town is a ruin go back to the land.
    fn send_home(&mut self, share: f32, towns: &mut Towns, scribe: &mut Scribe) {
        for (town, men) in self.thin(share) {
            scribe.cast[self.war].returned += men;
            if towns.people(town) > 0 {
                towns.get_mut(town).people.count += men;
            }
        }
    }

    /// On the road: its place at a moment, its heading, and whether it is afloat.
    pub(crate) fn on_the_way(&self, days: f64, atlas: &Atlas) -> Option<(Vec2, Vec2, bool)> {
        let Task::March { leg, left, due, .. } = self.task else { return None };
        leg.position(
            ((days - f64::from(left)) / f64::from(due.saturating_sub(left).max(1))).clamp(0.0, 1.0) as f32,
            atlas,
        )
    }
}

pub(crate) fn is_any_war(wars: Res<Wars>) -> bool {
    !wars.wars.is_empty() || !wars.armies.is_empty()
}
