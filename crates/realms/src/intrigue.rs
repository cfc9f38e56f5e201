//! What people who matter would pay to have done in secret.

mod outcomes;

use burgage_content::schema::Plot;

pub use self::outcomes::carry_out;
use crate::{
    character::{COMING_OF_AGE, lean},
    gentry::{Gentry, House, is_ruler},
    prelude::*,
    realm::{Realm, Realms},
    war::{Task, Wars},
};

/// A town's people have designs on this many of its nearest partners.
const NEIGHBOURS: usize = 5;
/// Nobody wants the same thing done in one town again for this many days.
const SATED: u32 = 2 * DAYS_PER_YEAR;
/// The unrest at which a town has an agitator to lock up.
const RESTLESS: f32 = 0.15;
/// A shrine with less fame than this wants a relic.
const OBSCURE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intrigue {
    pub plot: Plot,
    pub client: NotableId,
    /// The client, if it is against nobody.
    pub victim: NotableId,
    /// Where it is offered, and where the deed is to be done.
    pub home: CityId,
    pub town: CityId,
}

/// Every plot that somebody in a town has a reason for today.
pub fn intrigues(world: &World, home: CityId) -> Vec<Intrigue> {
    let (gentry, realms) = (world.resource::<Gentry>(), world.resource::<Realms>());
    let Some(realm) = realms.of(home) else { return Vec::new() };
    let partners = world.geography().network.partners(home).iter().take(NEIGHBOURS);
    let near = [home].into_iter().chain(partners.map(|journey| journey.city)).collect();
    let (court, today) =
        (Court { world, gentry, realms, wars: world.resource(), realm, home, near }, world.clock().turn());
    let is_fresh = |it: &Intrigue| {
        let done = Category::Affair(outcomes::affair_of(it.plot));
        world.resource::<History>().latest(it.town, done, today.saturating_sub(SATED)).is_none()
    };
    let intrigue = |plot| {
        let (client, victim, town) = court.parties(plot)?;
        let is_fit = gentry.is_alive(client)
            && gentry.is_alive(victim)
            && world.cast()[client].age(today) >= COMING_OF_AGE;
        (is_fit && (client != victim || plot == Plot::Relic)).then_some(Intrigue {
            plot,
            client,
            victim,
            home,
            town,
        })
    };
    Plot::ALL.into_iter().filter_map(intrigue).filter(is_fresh).collect()
}

/// The world, as one town's gentry see it.
struct Court<'w> {
    world: &'w World,
    gentry: &'w Gentry,
    realms: &'w Realms,
    wars: &'w Wars,
    realm: &'w Realm,
    home: CityId,
    near: Vec<CityId>,
}

impl Court<'_> {
    /// The client, the victim, and the town of the deed.
    fn parties(&self, plot: Plot) -> Option<(NotableId, NotableId, CityId)> {
        let (home, realm, cast) = (self.home, self.realm, self.world.cast());
        let posts = self.gentry.posts.get(home.index())?;
        let leaning = |person: NotableId, leaning| lean(&cast[person], leaning, self.world.content());
        let at_court = |client, other: &Realm| (client, other.ruler, other.capital);
        let commoners = || self.houses(home).filter(|house| !is_ruler(house.head, cast));
        let mut neighbours = self.near.iter().filter_map(|&town| self.realms.of(town));
        Some(match plot {
            Plot::Charter => {
                let own = self.houses(home).next()?;
                let others = self.near.iter().flat_map(|&town| self.houses(town));
                let rival = self.rival(own).into_iter().chain(others).find(|it| it.head != own.head)?;
                (own.head, rival.head, rival.town)
            }
            Plot::Letter => (posts.steward?, commoners().last()?.head, home),
            Plot::Prisoner => {
                let has_one = self.realms.fiefs[home.index()].unrest > RESTLESS
                    || leaning(realm.ruler, Leaning::Mercy) < 0.0;
                (posts.priest.filter(|_| has_one)?, realm.ruler, home)
            }
            Plot::TaxCart => {
                (posts.steward.filter(|_| realm.capital != home && realm.revenue > 0)?, realm.ruler, home)
            }
            Plot::Gate => {
                let army = self
                    .wars
                    .armies
                    .iter()
                    .find(|it| matches!(it.task, Task::Siege(_)) && self.near.contains(&it.at))?;
                (army.captain, self.realms.of(army.at)?.ruler, army.at)
            }
            Plot::Tariff => at_court(
                commoners().next()?.head,
                neighbours.find(|it| it.id != realm.id && it.toll.is_some())?,
            ),
            Plot::Treaty => {
                let is_allied_abroad =
                    |it: &&Realm| it.id != realm.id && it.allies().any(|(ally, _)| ally != realm.id);
                at_court(realm.ruler, neighbours.find(is_allied_abroad)?)
            }
            Plot::Ultimatum => at_court(
                posts.priest?,
                neighbours.find(|it| it.relations.values().any(|it| it.quarrel.is_some()))?,
            ),
            Plot::WarChest => {
                let war = self.wars.of(realm.id).next()?;
                at_court(realm.ruler, self.realms.get(war.sides[1 - war.side_of(realm.id)?][0])?)
            }
            Plot::Relic => {
                let priest = posts
                    .priest
                    .filter(|_| self.world.city(home).is_some_and(|it| it.visitors.fame < OBSCURE))?;
                (priest, priest, home)
            }
            Plot::Token => {
                let (own, rival) = self
                    .near
                    .iter()
                    .flat_map(|&town| self.houses(town))
                    .find_map(|own| Some((own, self.rival(own)?)))?;
                let is_free =
                    |child: &&NotableId| self.gentry.is_alive(**child) && cast[**child].spouses.is_empty();
                (*cast[own.head].children.iter().find(is_free)?, rival.head, rival.town)
            }
            Plot::Debts => {
                (posts.priest?, commoners().find(|it| leaning(it.head, Leaning::Greed) > 0.0)?.head, home)
            }
        })
    }

    fn houses(&self, town: CityId) -> impl Iterator<Item = &House> {
        self.gentry.houses_of(town).map(|(_, house)| house)
    }

    /// The house that one is at feud with, if that has a fortune.
    fn rival(&self, house: &House) -> Option<&House> {
        self.gentry.houses.get(&house.feud?.0).filter(|rival| rival.family.is_some())
    }
}
