//! Realms: which towns each holds, who rules it, and how it stands with the others.

use std::ops::{Index, IndexMut};

use burgage_content::schema::NaturalResource;
use burgage_history::RealmRecord;

use crate::{gentry::Gentry, prelude::*};

/// How many colours a map has for realms.
const COLOURS: u8 = 16;
/// A reign of so many years earns an epithet.
const LONG_REIGN: u32 = 18;
/// So does one that doubles a realm, if it gains so many towns.
const GREAT_GAIN: usize = 3;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Realms {
    #[serde(with = "burgage_grid::pairs")]
    living: BTreeMap<RealmId, Realm>,
    /// By [`CityId`].
    pub(crate) fiefs: Vec<Fief>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Realm {
    pub(crate) id: RealmId,
    pub(crate) form: Form,
    pub(crate) capital: CityId,
    pub(crate) towns: BTreeSet<CityId>,
    pub(crate) most_towns: u32,
    pub(crate) ruler: NotableId,
    /// The event that began the reign, and the towns that it began with.
    pub(crate) accession: (Option<EventId>, u32),
    pub(crate) treasury: u64,
    /// Last month's.
    pub(crate) revenue: u64,
    /// In percent of what its towns make, with the event that set it.
    pub(crate) tax: (u8, Option<EventId>),
    pub(crate) toll: Option<EventId>,
    /// The turn on which its last war ended, and the peace that ended it.
    pub(crate) peace: (u32, Option<EventId>),
    pub(crate) has_been_greatest: bool,
    /// It raises no army before this turn.
    pub(crate) next_muster: u32,
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) relations: BTreeMap<RealmId, Relation>,
}

/// How one realm stands towards another. Each event is the one that made it so.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Relation {
    pub(crate) alliance: Option<EventId>,
    pub(crate) marriage: Option<EventId>,
    pub(crate) embargo: Option<EventId>,
    pub(crate) quarrel: Option<Quarrel>,
    pub(crate) truce_until: u32,
    /// It pays the other until this turn.
    pub(crate) tribute_until: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quarrel {
    pub(crate) motive: Motive,
    /// The town that a war would be fought for.
    pub(crate) prize: CityId,
    pub(crate) ore: Option<Id<NaturalResource>>,
    /// The latest step in it.
    pub(crate) latest: EventId,
}

impl Quarrel {
    /// Adds its reason to an affair, which must be written in the town that is its prize.
    pub(crate) fn explain(&self, note: Note, content: &Content) -> Note {
        note.because(self.motive)
            .after(self.latest)
            .with_word(self.ore.map(|ore| content.resources[ore].name.to_lowercase()))
    }
}

/// A town, as part of a realm.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fief {
    pub(crate) realm: Option<RealmId>,
    pub(crate) joined: Option<EventId>,
    /// The realm that it was taken from by force, if it was.
    pub(crate) taken_from: Option<RealmId>,
    /// It is restless near 1.
    pub(crate) unrest: f32,
    /// The event that told of that.
    pub(crate) warning: Option<EventId>,
    /// Its last sack and the buildings that it had before, until it has as many again.
    pub(crate) ashes: Option<(EventId, u32)>,
    /// A gate has been opened to its besiegers.
    #[serde(default)]
    pub(crate) betrayal: Option<EventId>,
}

/// Where two realms come nearest.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    pub(crate) realm: RealmId,
    pub(crate) ours: CityId,
    pub(crate) theirs: CityId,
}

impl Realms {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Realm> {
        self.living.values()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Realm> {
        self.living.values_mut()
    }

    pub(crate) fn get(&self, id: RealmId) -> Option<&Realm> {
        self.living.get(&id)
    }

    pub(crate) fn ids(&self) -> Vec<RealmId> {
        self.living.keys().copied().collect()
    }

    /// Those whose yearly council is in this month.
    pub(crate) fn in_council(&self, scribe: &Scribe) -> Vec<RealmId> {
        self.living.keys().copied().filter(|id| scribe.is_month_of(id.0)).collect()
    }

    pub(crate) fn owner(&self, town: CityId) -> Option<RealmId> {
        self.fiefs.get(town.index())?.realm
    }

    pub(crate) fn of(&self, town: CityId) -> Option<&Realm> {
        self.get(self.owner(town)?)
    }

    pub(crate) fn relation(&self, from: RealmId, to: RealmId) -> Relation {
        self[from].relations.get(&to).cloned().unwrap_or_default()
    }

    /// Changes how each of two realms stands towards the other.
    pub(crate) fn relate(&mut self, [a, b]: [RealmId; 2], change: impl Fn(&mut Relation)) {
        for (from, to) in [(a, b), (b, a)] {
            change(self[from].relations.entry(to).or_default());
        }
    }

    /// The realms whose towns trade with this one's, the nearest first.
    pub(crate) fn borders(&self, id: RealmId, scribe: &Scribe) -> Vec<Border> {
        let pairs = self[id].towns.iter().flat_map(|&ours| {
            scribe.today.network().partners(ours).iter().filter_map(move |journey| {
                let realm = self.owner(journey.city).filter(|&other| other != id)?;
                Some((journey.days, Border { realm, ours, theirs: journey.city }))
            })
        });
        let (mut pairs, mut met) = (pairs.collect::<Vec<_>>(), BTreeSet::new());
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        pairs.into_iter().map(|(_, border)| border).filter(|border| met.insert(border.realm)).collect()
    }

    /// It has no towns until they are handed over.
    pub(crate) fn found(
        &mut self,
        form: Form,
        capital: CityId,
        ruler: NotableId,
        gentry: &mut Gentry,
        scribe: &mut Scribe,
    ) -> RealmId {
        let (id, turn) = (RealmId(scribe.cast.realms.len() as u32), scribe.turn());
        // The colour whose nearest user is furthest off.
        let remoteness = |&colour: &u8| {
            let alike = self
                .iter()
                .filter(|realm| scribe.cast[realm.id].colour == colour)
                .flat_map(|realm| &realm.towns);
            (
                alike.map(|&town| scribe.distance(town, capital) as u32).min().unwrap_or(u32::MAX),
                scribe.seed("colour", colour.into()).bits(),
            )
        };
        let colour = (0..COLOURS).max_by_key(remoteness).unwrap_or_default();
        scribe.cast.realms.push(RealmRecord {
            life: Lifetime::since(turn),
            colour,
            styles: vec![(turn, form, capital)],
            own_name: None,
        });
        let realm = Realm {
            id,
            form,
            capital,
            towns: BTreeSet::new(),
            most_towns: 0,
            ruler,
            accession: (None, 0),
            treasury: 0,
            revenue: 0,
            tax: (scribe.rules().tax.get() as u8, None),
            toll: None,
            peace: (turn, None),
            has_been_greatest: false,
            next_muster: 0,
            relations: BTreeMap::new(),
        };
        self.living.insert(id, realm);
        scribe.appoint(ruler, Office::Ruler(id));
        gentry.move_to(capital, ruler, &scribe.cast);
        id
    }

    pub(crate) fn hand_over(
        &mut self,
        town: CityId,
        to: Option<RealmId>,
        event: Option<EventId>,
        scribe: &mut Scribe,
    ) {
        let (turn, fief) = (scribe.turn(), &mut self.fiefs[town.index()]);
        let from =
            std::mem::replace(fief, Fief { realm: to, joined: event, ashes: fief.ashes, ..Fief::default() })
                .realm;
        from.into_iter().for_each(|from| _ = self[from].towns.remove(&town));
        if let Some(realm) = to.map(|to| &mut self[to]) {
            realm.towns.insert(town);
            realm.most_towns = realm.most_towns.max(realm.towns.len() as u32);
        }
        scribe.cast.allegiances.push((turn, town, to));
    }

    /// Gives towns to a realm that has just been founded, by the event that tells of it.
    pub(crate) fn endow(&mut self, id: RealmId, towns: &[CityId], event: EventId, scribe: &mut Scribe) {
        if let Some(parent) = self.of(self[id].capital).map(|realm| realm.id) {
            let share = self[parent].treasury / self[parent].towns.len() as u64 * towns.len() as u64;
            self[parent].treasury -= share;
            self[id].treasury += share;
        }
        towns.iter().for_each(|&town| self.hand_over(town, Some(id), Some(event), scribe));
        self[id].accession = (Some(event), towns.len() as u32);
    }

    /// Ends a realm, and gives its towns and its coin to another.
    pub(crate) fn absorb(&mut self, id: RealmId, into: RealmId, event: EventId, scribe: &mut Scribe) {
        self[id]
            .towns
            .clone()
            .into_iter()
            .for_each(|town| self.hand_over(town, Some(into), Some(event), scribe));
        self[into].treasury += self.dissolve(id, scribe);
    }

    /// Ends a realm that has no towns. The caller must put its coin somewhere that the ledger counts.
    #[must_use]
    pub(crate) fn dissolve(&mut self, id: RealmId, scribe: &mut Scribe) -> u64 {
        let Some(realm) = self.living.remove(&id) else { return 0 };
        self.iter_mut().for_each(|other| _ = other.relations.remove(&id));
        scribe.dismiss(realm.ruler, Office::Ruler(id));
        scribe.cast[id].life.to = Some(scribe.turn());
        realm.treasury
    }
}

impl Realm {
    pub(crate) fn people(&self, towns: &Towns) -> u32 {
        self.towns.iter().map(|&town| towns.people(town)).fold(0, u32::saturating_add)
    }

    pub(crate) fn allies(&self) -> impl Iterator<Item = (RealmId, EventId)> {
        self.relations.iter().filter_map(|(&other, relation)| Some((other, relation.alliance?)))
    }

    /// An affair of its ruler's, at which the ruler and the realm are named first.
    pub(crate) fn note(&self, kind: Kind) -> Note {
        Note::of(kind).naming([self.ruler]).naming([self.id])
    }

    pub(crate) fn restyle(&mut self, form: Form, capital: CityId, from: u32, scribe: &mut Scribe) {
        (self.form, self.capital) = (form, capital);
        scribe.cast[self.id].styles.push((from, form, capital));
    }

    /// Ends one reign, with an epithet if it earned one, and begins the next.
    pub(crate) fn crown(
        &mut self,
        heir: NotableId,
        event: EventId,
        gentry: &mut Gentry,
        scribe: &mut Scribe,
    ) {
        let (before, years) =
            (self.accession.1 as usize, self.accession.0.map_or(0, |it| scribe.years_since(it.turn)));
        let usual =
            scribe.cast[self.ruler].traits.first().map(|&id| scribe.content().traits[id].epithet.clone());
        scribe.cast[self.ruler].epithet = match self.towns.len() {
            now if now >= (2 * before).max(before + GREAT_GAIN) => Some("the Great".to_owned()),
            now if 2 * now <= before && before - now >= GREAT_GAIN => Some("the Unlucky".to_owned()),
            _ => usual.filter(|_| years >= LONG_REIGN),
        };
        (self.ruler, self.accession) = (heir, (Some(event), self.towns.len() as u32));
        scribe.appoint(heir, Office::Ruler(self.id));
        gentry.move_to(self.capital, heir, &scribe.cast);
    }
}

impl Index<RealmId> for Realms {
    type Output = Realm;

    fn index(&self, id: RealmId) -> &Realm {
        &self.living[&id]
    }
}

impl IndexMut<RealmId> for Realms {
    fn index_mut(&mut self, id: RealmId) -> &mut Realm {
        self.living.get_mut(&id).expect("nothing refers to a realm that has ended")
    }
}
