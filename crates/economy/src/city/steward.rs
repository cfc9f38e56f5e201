//! Who governs a town, and how they are replaced.

use super::{Annals, Charge, City, LivingCities, People, Ruling, Today};
use crate::prelude::*;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steward {
    pub name: String,
    pub temperament: Id<Temperament>,
    /// From -1 to 1: how well people think of them.
    pub repute: f32,
    since: u32,
    until: u32,
    /// Its makers have the first pick of workers, and merchants carry it for no margin.
    pub favoured: Option<Id<Good>>,
    /// Whether the watcher rules the town.
    pub taken_over: bool,
    #[serde(default)]
    pub ruling: Ruling,
    /// The buildings that the player has queued, in order.
    pub orders: Vec<Id<BuildingKind>>,
    /// Why nothing was begun on the last market day, if nothing was being built either.
    pub pause: Option<String>,
    /// Whom a higher layer would have take over today.
    #[serde(skip)]
    nominee: Option<Nominee>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Nominee {
    pub name: String,
    pub temperament: Id<Temperament>,
    /// Whether the last steward has died.
    pub is_after_a_death: bool,
}

impl Steward {
    pub fn appoint(city: CityId, seed: Seed, turn: u32, atlas: &Atlas, content: &Content) -> Self {
        let language = &atlas.cultures[atlas.site(city).culture.index()].language;
        let tenure = content.economy.fortune.tenure;
        let spread = usize::from(tenure.most - tenure.least) * DAYS_PER_YEAR as usize;
        let days = u32::from(tenure.least) * DAYS_PER_YEAR + seed.with(0).below(spread + 1) as u32;
        let temperament = content.temperaments.ids().nth(seed.with(1).below(content.temperaments.len()));
        Self {
            name: language.name(content, Named::Person, &[], seed).text,
            temperament: temperament.unwrap_or_default(),
            repute: 2.0 * seed.with(2).unit() - 1.0,
            since: turn,
            until: turn + days.max(DAYS_PER_YEAR),
            favoured: None,
            taken_over: false,
            ruling: Ruling::default(),
            orders: Vec::new(),
            pause: None,
            nominee: None,
        }
    }

    pub fn has_charge_of(&self, charge: Charge) -> bool {
        !self.taken_over || self.ruling.delegated.contains(&charge)
    }

    pub fn is_term_over(&self, turn: u32) -> bool {
        self.until <= turn && !self.taken_over
    }

    /// Replaces the steward later in this turn.
    pub fn nominate(&mut self, nominee: Nominee) {
        self.nominee = Some(nominee);
    }
}

pub(crate) fn replace_stewards(
    today: Today,
    mut history: ResMut<History>,
    mut cities: LivingCities<(&City, &People, &Annals, &mut Steward)>,
) {
    let (content, turn) = (today.content(), today.turn());
    for (city, people, annals, mut steward) in
        cities.iter_mut().filter(|(.., steward)| steward.is_term_over(turn) || steward.nominee.is_some())
    {
        let mut heir = Steward::appoint(city.id, today.seed(city, "steward"), turn, today.atlas(), content);
        let mut has_died = false;
        if let Some(nominee) = steward.nominee.take() {
            (heir.name, heir.temperament, has_died) =
                (nominee.name, nominee.temperament, nominee.is_after_a_death);
        }
        if steward.taken_over {
            (heir.taken_over, heir.favoured, heir.orders) = (true, steward.favoured, steward.orders.clone());
            heir.ruling = steward.ruling.clone();
        }

        let first = annals.samples.iter().find(|sample| sample.turn >= steward.since);
        let kind = EventKind::Steward {
            name: heir.name.clone(),
            temperament: heir.temperament,
            repute: heir.repute,
            former: steward.name.clone(),
            years: turn.saturating_sub(steward.since) / DAYS_PER_YEAR,
            people: (first.map_or(people.count, |sample| sample.population), people.count),
            has_died,
        };
        today.record(&mut history, city, kind);
        *steward = heir;
    }
}
