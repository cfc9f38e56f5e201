//! What a steward decides, and how a choice becomes a building site.

mod choices;
mod outlook;
mod policy;
mod reason;
mod wishes;

use crate::{
    city::{
        Buildings, Census, Charge, Cities, City, CityRef, LivingCities, Market, People, Project, Steward,
        Survey, Today, Work, Works,
    },
    geography::Geography,
    parallel,
    prelude::*,
    shore::Shore,
};

pub(crate) use self::policy::{set_policy, tax_reason, trade_reason};
pub use self::{choices::Aim, outlook::Outlook};

/// A steward begins nothing that scores less.
pub const WORTHWHILE: f32 = 15.0;
/// The steward of a town with more people than this chooses twice a week.
const BUSY: u32 = 3500;
/// New streets are paved in one week of so many.
const PAVING_WEEKS: u32 = 6;

/// See [`Works::next_choice`].
const RESTING_DAYS: u32 = 3 * DAYS_PER_WEEK;

pub(crate) enum Decision {
    /// With the reason.
    Begin(Aim, String),
    /// Nothing is being built or is worth building, for this reason.
    Pause(String),
    /// The works in hand are enough.
    Rest,
}

/// Stewards choose on market day. The watcher's orders begin as soon as a site is free.
pub(crate) fn choose_works(
    today: Today,
    geography: Res<Geography>,
    index: Res<Cities>,
    cities: LivingCities<(Entity, CityRef)>,
    markets: LivingCities<&Market>,
) -> Vec<(Entity, Decision)> {
    let content = today.content();
    let ready = cities.iter().filter(|(_, view)| {
        let is_due = if !view.steward.orders.is_empty() {
            true
        } else if !view.steward.has_charge_of(Charge::Works)
            || today.turn() < view.works.next_choice && !view.works.sites.is_empty()
        {
            false
        } else {
            today.is_market_day(view.city)
                || view.people.count > BUSY && today.days_since_market(view.city) == DAYS_PER_WEEK / 2
        };
        is_due && view.works.has_a_free_site(view.people, content)
    });
    parallel::decide(ready, |(city, view)| {
        if let Some(&kind) = view.steward.orders.first() {
            return Some((city, Decision::Begin(Aim::Build(kind), Work::ORDERED.to_owned())));
        }
        let partners = geography.network.partners(view.city.id).iter();
        let neighbours = partners.filter_map(|partner| markets.get(index.of(partner.city)).ok());
        let outlook = Outlook::new(&view, neighbours, &geography, today.turn(), content);
        let decision = match outlook.best() {
            Some(best) => Decision::Begin(best.aim, outlook.motive(&best)),
            None if view.works.sites.is_empty() => {
                // Finding the reason takes as long again, and it seldom changes.
                let is_stale = view.steward.pause.is_none() || today.comes_round(view.city, RESTING_DAYS);
                Decision::Pause(is_stale.then(|| outlook.pause())?)
            }
            None => Decision::Rest,
        };
        Some((city, decision))
    })
}

pub(crate) fn begin_works(
    In(decisions): In<Vec<(Entity, Decision)>>,
    today: Today,
    mut cities: Query<(&City, &People, &Census, &mut Steward, &mut Works, &mut Buildings)>,
) {
    let (content, turn) = (today.content(), today.turn());
    for (city, decision) in decisions {
        let Ok((city, people, census, mut steward, mut works, mut buildings)) = cities.get_mut(city) else {
            continue;
        };
        let (aim, reason) = match decision {
            Decision::Begin(aim, reason) => (aim, reason),
            Decision::Pause(reason) => {
                steward.pause = Some(reason);
                continue;
            }
            Decision::Rest => {
                works.next_choice = turn + RESTING_DAYS;
                continue;
            }
        };
        steward.pause = None;
        if !steward.orders.is_empty() {
            steward.orders.remove(0);
        }
        buildings.touch().set_wealth(((people.prosperity - 0.3) / 0.18) as u8);
        if let Aim::Ward(_) = aim {
            works.survey = Some(Survey::Ward);
        }
        let project = stake_out(aim, city.id, census, &mut buildings, today.geography(), turn, content);
        if let Some(project) = project {
            works.open(project, reason, &buildings.town, turn, content);
        }
        // Streets opened since the last paving get their share too.
        if works.paved > 0 && (turn / DAYS_PER_WEEK).is_multiple_of(PAVING_WEEKS) {
            buildings.touch().set_paving(works.paved, turn);
        }
    }
}

/// Finds the ground for an aim. Gives nothing to build if an empty building serves, or if there is no room.
pub(crate) fn stake_out(
    aim: Aim,
    city: CityId,
    census: &Census,
    buildings: &mut Buildings,
    geography: &Geography,
    turn: u32,
    content: &Content,
) -> Option<Project> {
    match aim {
        Aim::Build(kind) if buildings.reoccupy(census, turn, |building| building.kind == kind) => None,
        Aim::Build(kind) if content.buildings[kind].by_sea => Shore::of(city, geography)
            .and_then(|shore| shore.begin(buildings, kind, turn, content))
            .map(|id| Project::Building(kind, id)),
        Aim::Build(kind) => {
            buildings.touch().begin(content, kind, turn).map(|id| Project::Building(kind, id))
        }
        Aim::Rebuild { from, to } => {
            let old = buildings.rebuildable(from, to, choices::begun_by(from, to, turn, content), content);
            old.and_then(|old| buildings.alter().upgrade(content, old, to, turn))
                .map(|id| Project::Building(to, id))
        }
        Aim::Wall => Some(Project::Wall(buildings.town.wall_length())),
        Aim::Paving => Some(Project::Paving),
        Aim::Ward(_) => None,
    }
}
