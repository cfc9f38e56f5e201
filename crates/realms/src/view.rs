//! What a map shows of realms, faiths, armies and outlaws. Each is cheap enough to read several times a second.

use burgage_economy::town;
use burgage_grid::Vec2;
use burgage_history::Prose;

use crate::{
    Section,
    book::Book,
    faith::Faiths,
    gentry::Gentry,
    outlaws::Outlaws,
    prelude::*,
    realm::Realms,
    war::{ArmyId, Task, Wars, battle::camp_site},
};

#[derive(Clone, Debug, PartialEq)]
pub struct RealmSummary {
    pub id: RealmId,
    pub name: String,
    pub capital: CityId,
    pub towns: Vec<CityId>,
    pub people: u32,
    pub ruler: NotableId,
    pub war: Option<WarId>,
}

/// Those that stand today, in order of id.
pub fn realms(world: &World) -> Vec<RealmSummary> {
    let (people, wars) = (burgage_economy::populations(world), world.resource::<Wars>());
    let summaries = world.resource::<Realms>().iter().map(|realm| RealmSummary {
        id: realm.id,
        name: world.wording().name(realm.id.into(), world.clock().turn()),
        capital: realm.capital,
        towns: realm.towns.iter().copied().collect(),
        people: realm.towns.iter().map(|town| people[town.index()]).fold(0, u32::saturating_add),
        ruler: realm.ruler,
        war: wars.of(realm.id).next().map(|war| war.id),
    });
    summaries.collect()
}

/// On some turn so far, by [`CityId`]. It is short until realms have formed.
pub fn faiths(world: &World, turn: u32) -> Vec<FaithId> {
    let Faiths { kept, forsaken, .. } = world.resource();
    let mut faiths: Vec<_> = kept.iter().map(|kept| kept.0).collect();
    for &(_, town, faith) in forsaken.iter().rev().take_while(|change| change.0 > turn) {
        faiths.get_mut(town.index()).into_iter().for_each(|kept| *kept = faith);
    }
    faiths
}

/// A town's faith, and its priest if it has one.
pub fn faith_of(world: &World, town: CityId) -> Option<(FaithId, Option<NotableId>)> {
    let priest = world.resource::<Gentry>().posts.get(town.index())?.priest;
    Some((world.resource::<Faiths>().kept.get(town.index())?.0, priest))
}

/// The realm that a town is in, and who rules it.
pub fn ruler_of(world: &World, town: CityId) -> Option<(RealmId, NotableId)> {
    world.resource::<Realms>().of(town).map(|realm| (realm.id, realm.ruler))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Marching,
    Sailing,
    Camped,
    Besieging,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ArmyView {
    pub id: ArmyId,
    pub realm: RealmId,
    pub war: WarId,
    pub men: u32,
    pub stance: Stance,
    pub place: Vec2,
    /// The way that it is going or, in camp, the way to the town.
    pub heading: Vec2,
    pub doing: Prose,
    pub report: Vec<Section>,
}

/// As they stand at a moment, in days.
pub fn armies(world: &World, days: f64) -> Vec<ArmyView> {
    let (atlas, book) = (world.atlas(), Book::of(world));
    let views = world.resource::<Wars>().armies.iter().filter_map(|army| {
        let (near, from) =
            if let Task::March { to, .. } = army.task { (to, army.at) } else { (army.at, army.base) };
        let streets = town(world, near)?;
        // It halts at the edge of the town ahead.
        let on_the_way =
            army.on_the_way(days, atlas).filter(|way| !streets.is_built_up(Tile::containing(way.0)));
        let (place, heading, stance) = match on_the_way {
            Some((place, heading, is_afloat)) => {
                (place, heading, if is_afloat { Stance::Sailing } else { Stance::Marching })
            }
            None => {
                let place = camp_site(streets, atlas.site(from).centre, world.geography().fields());
                let stance = match army.task {
                    _ if world.geography().fields().shore(place) < 0.0 => Stance::Sailing,
                    Task::Siege(_) => Stance::Besieging,
                    _ => Stance::Camped,
                };
                (place, (streets.centre().centre() - place).normalize_or(Vec2::X), stance)
            }
        };
        Some(ArmyView {
            id: army.id,
            realm: army.realm,
            war: army.war,
            men: army.men(),
            stance,
            place,
            heading,
            doing: book.doing(army),
            report: book.report(army),
        })
    });
    views.collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct BandView {
    pub rise: EventId,
    pub leader: NotableId,
    pub route: burgage_atlas::RouteId,
    pub men: u32,
    pub place: Vec2,
    pub is_afloat: bool,
}

pub fn bands(world: &World) -> Vec<BandView> {
    let views = world.resource::<Outlaws>().0.iter().filter_map(|band| {
        let rise = world.resource::<History>().get(band.rise)?;
        Some(BandView {
            rise: band.rise,
            leader: band.leader,
            route: band.route,
            men: band.men,
            place: rise.at.centre(),
            is_afloat: rise.is(Kind::Pirates),
        })
    });
    views.collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct BattleView {
    pub event: EventId,
    pub field: String,
    pub place: Vec2,
    pub is_afloat: bool,
    /// The winner and the loser.
    pub sides: [RealmId; 2],
    pub engaged: u32,
    pub dead: u32,
}

/// Every battle that has been fought, in order.
pub fn battles(history: &History) -> Vec<BattleView> {
    let fought = history.events().iter().filter(|event| event.is(Kind::Battle) || event.is(Kind::SeaBattle));
    let views = fought.filter_map(|event| {
        let (affair, mut sides) = (event.affair()?, event.names.iter().filter_map(|page| page.realm()));
        Some(BattleView {
            event: event.id,
            field: affair.word.clone()?,
            place: event.at.centre(),
            is_afloat: event.is(Kind::SeaBattle),
            sides: [sides.next()?, sides.next()?],
            engaged: affair.figures[1],
            dead: affair.figures[0],
        })
    });
    views.collect()
}
