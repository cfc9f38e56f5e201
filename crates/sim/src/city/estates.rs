//! A town's rich families: their profits, their vaults, and the compounds and works that they pay for.

use bevy_ecs::prelude::*;
use burgage_atlas::Atlas;
use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Estate},
};
use burgage_language::{Name, Named};
use burgage_layout::{Building, BuildingId, Condition, Town};
use serde::{Deserialize, Serialize};

use super::{Bill, City, Coffers, Deserted, Fabric, Market, Payer, Project, Works};
use crate::{Character, clock::DAYS_PER_WEEK, turn::Today};

/// A family takes no more than one part in this many of the townsfolk's coin in a week.
const PROFIT_LIMIT: u64 = 8;
/// The days between one look for a richer house and the next.
const HOUSE_HUNTING: u32 = 13 * DAYS_PER_WEEK;
pub(crate) const HIGHEST_ALARM: u8 = 3;

/// In the order in which they rose. None is ever removed.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Estates(pub(crate) Vec<Family>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Family {
    pub(crate) head: Name,
    pub(crate) surname: Name,
    /// The compound that it has, or is saving for.
    pub(crate) kind: Id<BuildingKind>,
    /// Where its coin is. The first family lives in the richest house until its compound stands.
    pub(crate) seat: Option<BuildingId>,
    pub(crate) has_compound: bool,
    pub(crate) coin: u64,
    /// What it keeps back from the works that it backs.
    pub(crate) reserve: u64,
    /// The profit that it must make before it pays for any work again.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) shortfall: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fright: Option<Fright>,
}

fn is_zero(sum: &u64) -> bool {
    *sum == 0
}

/// What the last robbery that came to light left behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fright {
    pub(crate) turn: u32,
    pub(crate) alarm: u8,
}

impl Family {
    pub(crate) fn name(&self) -> String {
        format!("{} {}", self.head.text, self.surname.text)
    }

    pub(crate) fn station<'a>(&self, content: &'a Content) -> &'a Estate {
        let estate = content.buildings[self.kind].estate.as_ref();
        estate.filter(|_| self.has_compound).unwrap_or(&content.gold.richest_house)
    }

    /// It falls by one for each quiet spell.
    pub(crate) fn alarm(&self, turn: u32, content: &Content) -> u8 {
        self.fright.map_or(0, |fright| {
            let spells = turn.saturating_sub(fright.turn) / content.gold.theft.calm_days;
            u32::from(fright.alarm).saturating_sub(spells) as u8
        })
    }

    /// Takes a week's profit, unless its vault is full and it has nothing to save for.
    fn trade(&mut self, profit: u64, coffers: &mut Coffers, content: &Content) {
        let float = u64::from(content.gold.families.float);
        self.reserve = float.max(profit.saturating_mul(self.station(content).weeks.get() as u64));
        let wanted = if self.has_compound { self.reserve } else { float + self.price(content) };
        let taken = profit.min((wanted + profit).saturating_sub(self.coin)).min(coffers.purse / PROFIT_LIMIT);
        coffers.purse -= taken;
        self.coin += taken;
        self.shortfall = self.shortfall.saturating_sub(profit);
    }

    fn price(&self, content: &Content) -> u64 {
        Bill::once(&content.buildings[self.kind].cost).coin(content)
    }
}

impl Estates {
    pub(crate) fn coin(&self) -> u64 {
        self.0.iter().map(|family| family.coin).sum()
    }

    pub(crate) fn seated_at(&mut self, building: BuildingId) -> Option<&mut Family> {
        self.0.iter_mut().find(|family| family.seat == Some(building))
    }

    /// Gives a town that has none its first family, with a strongbox of the town's coin.
    pub(crate) fn establish(
        &mut self,
        city: &City,
        coffers: &mut Coffers,
        fabric: &mut Fabric,
        atlas: &Atlas,
        content: &Content,
    ) {
        if let Some((kind, _)) = self.next_kind(content).filter(|_| self.0.is_empty()) {
            self.rise(kind, city, atlas, content);
            self.0[0].coin = coffers.pay(u64::from(content.gold.families.float).min(coffers.total() / 4));
            self.0[0].seat = choose_house(fabric, content);
        }
    }

    /// The humblest compound that no family has yet.
    fn next_kind<'a>(&self, content: &'a Content) -> Option<(Id<BuildingKind>, &'a Estate)> {
        let estates = content.buildings.iter().filter_map(|(id, kind)| Some((id, kind.estate.as_ref()?)));
        estates
            .filter(|(id, _)| self.0.iter().all(|family| family.kind != *id))
            .min_by_key(|it| it.1.turnover)
    }

    fn rise(&mut self, kind: Id<BuildingKind>, city: &City, atlas: &Atlas, content: &Content) {
        let language = &atlas.cultures[atlas.site(city.id).culture.index()].language;
        let seed = city.seed.branch("family").with(self.0.len() as u64);
        self.0.push(Family {
            head: language.name(content, Named::Person, &[], seed.with(0)),
            surname: language.name(content, Named::Family, &[], seed.with(1)),
            kind,
            seat: None,
            has_compound: false,
            coin: 0,
            reserve: 0,
            shortfall: 0,
            fright: None,
        });
    }
}

/// The coin's worth that passes through a town's merchants in a usual day.
pub(crate) fn turnover(market: &Market, coffers: &Coffers, content: &Content) -> f32 {
    market.trade(content) + coffers.output * content.gold.families.home_trade.get()
}

/// Puts a strongbox in the richest house that can take one.
fn choose_house(fabric: &mut Fabric, content: &Content) -> Option<BuildingId> {
    let kind = |home: &Building| &content.buildings[home.kind];
    let homes = fabric.in_use().filter(|home| kind(home).beds > 0 && kind(home).estate.is_none());
    let mut homes: Vec<_> = homes
        .map(|home| (Bill::once(&kind(home).cost).coin(content), home.wealth, home.has_strongbox, home.id))
        .collect();
    homes.sort_unstable();
    homes.into_iter().rev().map(|(.., id)| id).find(|&id| fabric.touch().give_strongbox(id))
}

/// Gives the towns of a save from before there were families their first, so that there is something to rob.
pub(crate) fn establish_all(
    today: Today,
    mut cities: Query<(&City, &mut Estates, &mut Coffers, &mut Fabric), Without<Deserted>>,
) {
    for (city, mut estates, mut coffers, mut fabric) in &mut cities {
        estates.establish(city, &mut coffers, &mut fabric, today.atlas(), today.content());
    }
}

/// Each week the families take their profits, a new one may rise, and each finds a work to pay for.
pub(crate) fn prosper(
    today: Today,
    mut cities: Query<
        (&City, &Market, &mut Estates, &mut Coffers, &mut Works, &mut Fabric),
        Without<Deserted>,
    >,
) {
    let content = today.content();
    for (city, market, mut estates, mut coffers, mut works, mut fabric) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        estates.establish(city, &mut coffers, &mut fabric, today.atlas(), content);
        let turnover = turnover(market, &coffers, content);
        if estates.0.last().is_some_and(|newest| newest.has_compound)
            && let Some((kind, estate)) = estates.next_kind(content)
            && turnover >= estate.turnover as f32
            && may_build(kind, city, &fabric.town, content)
        {
            estates.rise(kind, city, today.atlas(), content);
        }
        let profit = (turnover * DAYS_PER_WEEK as f32 * content.gold.families.profit.get()) as u32;
        for (index, family) in (0..).zip(&mut estates.0) {
            family.trade(profit.max(1).into(), &mut coffers, content);
            if works.sites.iter().all(|work| work.payer.family() != Some(index)) {
                find_work(index, family, city, &mut works, &mut fabric, &today);
            }
        }
    }
}

fn may_build(kind: Id<BuildingKind>, city: &City, town: &Town, content: &Content) -> bool {
    content.buildings[kind].rank <= city.rank && town.has_room_for(content, kind)
}

/// A family begins its compound once it has saved enough, and after that backs the town's works.
fn find_work(index: u8, family: &Family, city: &City, works: &mut Works, fabric: &mut Fabric, today: &Today) {
    let content = today.content();
    if family.shortfall > 0 {
        return;
    }
    if family.has_compound {
        return works.back(index);
    }
    let is_saved = family.coin as f32 >= family.price(content) as f32 * content.gold.families.saved.get();
    if is_saved
        && may_build(family.kind, city, &fabric.town, content)
        && let Some(id) = fabric.touch().begin(content, family.kind, today.turn())
    {
        let reason = format!("{} has grown rich by trade, and pays for all of it.", family.name());
        works.open(Project::Building(family.kind, id), reason, &fabric.town, content).payer =
            Payer::Owner(index);
    }
}

/// Moves each family into its compound when that is finished, and out of a house that is lost.
pub(crate) fn move_house(
    today: Today,
    character: Option<Res<Character>>,
    mut cities: Query<(&City, &mut Fabric, &mut Estates), Without<Deserted>>,
) {
    for (city, mut fabric, mut estates) in &mut cities {
        // A thief who has scouted a house must find the strongbox still in it.
        let is_restless = character.is_none() && today.comes_round(city, HOUSE_HUNTING);
        if !fabric.needs_counting && !is_restless {
            continue;
        }
        for (index, family) in estates.0.iter_mut().enumerate().filter(|(_, family)| !family.has_compound) {
            let town = &fabric.town;
            let is_kept = |id| town.building(id).is_some_and(|home| home.condition == Condition::Kept);
            if let Some(compound) = town.roll().iter().find(|it| it.kind == family.kind && it.is_in_use()) {
                (family.seat, family.has_compound) = (Some(compound.id), true);
            } else if index == 0 && (is_restless || !family.seat.is_some_and(is_kept)) {
                family.seat = choose_house(&mut fabric, today.content());
            }
        }
    }
}
