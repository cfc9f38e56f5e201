//! This layer as plain data, and how it enters and leaves a world.

use burgage_economy::{EconomyState, Inconsistency, MOST_COIN, require};

use crate::{
    faith::Faiths,
    gentry::Gentry,
    outlaws::Outlaws,
    prelude::*,
    realm::Realms,
    statecraft::finance::MOST_TAX,
    war::{Task, Wars},
};

/// No army comes near this in play, and the sum of many such still fits.
const MOST_MEN: u32 = 1 << 20;

/// The default has no realms. They form on the next turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RealmsState {
    gentry: Gentry,
    realms: Realms,
    wars: Wars,
    faiths: Faiths,
    outlaws: Outlaws,
}

impl RealmsState {
    pub fn read(world: &World) -> Self {
        Self {
            gentry: world.resource::<Gentry>().clone(),
            realms: world.resource::<Realms>().clone(),
            wars: world.resource::<Wars>().clone(),
            faiths: world.resource::<Faiths>().clone(),
            outlaws: world.resource::<Outlaws>().clone(),
        }
    }

    pub fn install(self, world: &mut World) {
        world.insert_resource(self.gentry);
        world.insert_resource(self.realms);
        world.insert_resource(self.wars);
        world.insert_resource(self.faiths);
        world.insert_resource(self.outlaws);
    }

    /// Checks that all it refers to is in it or in the economy, and that its figures are in range.
    pub fn check(&self, economy: &EconomyState) -> Result<(), Inconsistency> {
        let (Self { gentry, realms, wars, faiths, outlaws }, cast, atlas) =
            (self, &economy.cast, &economy.atlas);
        let known = realms.fiefs.len();
        require(
            known <= atlas.sites.len() && [gentry.posts.len(), faiths.kept.len()] == [known; 2],
            "its realms do not match the map",
        )?;
        let is_known =
            |page: Page| cast.has(page, atlas) && page.town().is_none_or(|town| town.index() < known);
        require(self.pages().all(is_known), "its realms name somebody or something that never was")?;
        let is_held = |(town, owner): (CityId, Option<RealmId>)| {
            owner.is_none_or(|it| realms.get(it).is_some_and(|it| it.towns.contains(&town)))
        };
        require(
            atlas.city_ids().map(|town| (town, realms.owner(town))).all(is_held),
            "a town is in no realm that stands",
        )?;
        let are_sound = realms.ids().into_iter().all(|id| {
            let realm = &realms[id];
            realm.id == id
                && realm.towns.contains(&realm.capital)
                && realm.towns.iter().all(|&town| realms.owner(town) == Some(id))
                && realm.relations.keys().all(|&other| other != id && realms.get(other).is_some())
                && realm.treasury.max(realm.revenue) < MOST_COIN
                && realm.tax.0 <= MOST_TAX
                && gentry.is_alive(realm.ruler)
        });
        require(are_sound, "a realm's figures are out of range")?;
        let is_living = |person: NotableId| cast[person].died.is_none();
        let mut leaders =
            gentry.houses.values().map(|house| house.head).chain(wars.armies.iter().map(|army| army.captain));
        require(
            gentry.lives.keys().all(|&it| is_living(it)) && leaders.all(|it| gentry.is_alive(it)),
            "somebody is both alive and dead",
        )?;
        let marches = wars
            .armies
            .iter()
            .filter_map(|army| if let Task::March { leg, .. } = army.task { Some(leg.route) } else { None });
        let is_in_range = marches
            .chain(outlaws.0.iter().map(|band| band.route))
            .all(|route| route.index() < atlas.routes.len())
            && wars.wars.iter().all(|war| {
                war.sides.iter().all(|side| !side.is_empty()) && war.declaration.turn <= economy.clock.turn()
            })
            && wars.sieges().all(|(_, siege)| siege.turn <= economy.clock.turn())
            && wars
                .armies
                .iter()
                .all(|army| army.levies.iter().map(|levy| u64::from(levy.1)).sum::<u64>() < MOST_MEN.into());
        require(is_in_range, "an army or a band is out of range")
    }

    /// Every person, town, house, realm, war and faith that it refers to.
    fn pages(&self) -> impl Iterator<Item = Page> {
        let Self { gentry, realms, wars, faiths, outlaws } = self;
        let mut pages = Vec::<Page>::new();
        gentry.lives.iter().for_each(|(&person, life)| pages.extend([Page::from(person), life.town.into()]));
        for (&id, house) in &gentry.houses {
            pages.extend([
                Page::from(id),
                house.town.into(),
                house.head.into(),
                house.feud.map_or(id, |feud| feud.0).into(),
            ]);
        }
        for posts in &gentry.posts {
            pages.extend([posts.steward, posts.priest, posts.builder].into_iter().flatten().map(Page::from));
            pages.extend(posts.houses.iter().copied().map(Page::from));
        }
        for realm in realms.iter() {
            let prizes =
                realm.relations.values().filter_map(|relation| Some(relation.quarrel.as_ref()?.prize));
            pages.extend(
                prizes
                    .chain(realm.towns.iter().copied())
                    .map(Page::from)
                    .chain([realm.id.into(), realm.ruler.into()]),
            );
        }
        pages.extend(realms.fiefs.iter().filter_map(|fief| fief.taken_from).map(Page::from));
        for war in &wars.wars {
            pages.extend(
                war.sides.iter().flatten().copied().map(Page::from).chain([war.id.into(), war.prize.into()]),
            );
        }
        for army in &wars.armies {
            let ends = if let Task::March { to, goal, .. } = army.task { [to, goal] } else { [army.at; 2] };
            let towns = army.levies.iter().map(|levy| levy.0).chain(ends).chain([army.at, army.base]);
            pages.extend(towns.map(Page::from).chain([
                army.realm.into(),
                army.war.into(),
                army.captain.into(),
            ]));
        }
        pages.extend(faiths.kept.iter().map(|kept| Page::from(kept.0)));
        pages.extend(faiths.forsaken.iter().flat_map(|&(_, town, faith)| [Page::from(town), faith.into()]));
        outlaws.0.iter().for_each(|band| pages.extend([Page::from(band.leader), band.rise.city.into()]));
        pages.into_iter()
    }
}

/// The coin in the realms' treasuries, for the audit.
pub fn crown_coin(world: &World) -> u64 {
    world.resource::<Realms>().iter().map(|realm| realm.treasury).sum()
}
