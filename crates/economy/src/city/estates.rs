//! A town's rich families: their profits, their vaults, and the compounds and works that they pay for.

use burgage_content::schema::Estate;
use burgage_language::Name;

use super::{Bill, Buildings, City, CityView, Coffers, LivingCities, Market, Payer, Project, Today, Works};
use crate::prelude::*;

/// A family takes no more than one part in this many of the townsfolk's coin in a week.
const PROFIT_LIMIT: u64 = 8;
/// The days between one look for a richer house and the next.
const HOUSE_HUNTING: u32 = 13 * DAYS_PER_WEEK;
/// Past this year, the turnover that makes a family rich grows with the world's age, so that great compounds stay rare.
const RISING_BAR: f32 = 12.0;
/// In the plainest town the bar rises this many times faster again, so towns of one size differ in their compounds.
const THRIFT: f32 = 4.0;
pub const HIGHEST_ALARM: u8 = 3;

/// In the order in which they rose. None is ever removed.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estates(pub Vec<Family>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Family {
    pub head: Name,
    pub surname: Name,
    /// The compound that it has, or is saving for.
    pub kind: Id<BuildingKind>,
    /// Where its coin is. The first family lives in the richest house until its compound stands.
    pub seat: Option<BuildingId>,
    pub has_compound: bool,
    pub coin: u64,
    /// What it keeps back from the works that it backs.
    pub reserve: u64,
    /// The profit that it must make before it pays for any work again.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub shortfall: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fright: Option<Fright>,
}

fn is_zero(sum: &u64) -> bool {
    *sum == 0
}

/// A family's alarm after its last loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fright {
    pub turn: u32,
    pub alarm: u8,
}

impl Family {
    pub fn name(&self) -> String {
        format!("{} {}", self.head.text, self.surname.text)
    }

    pub fn station<'a>(&self, content: &'a Content) -> &'a Estate {
        let estate = content.buildings[self.kind].estate.as_ref();
        estate.filter(|_| self.has_compound).unwrap_or(&content.gold.richest_house)
    }

    /// It falls by one for each quiet spell.
    pub fn alarm(&self, turn: u32, content: &Content) -> u8 {
        self.fright.map_or(0, |fright| {
            let spells = turn.saturating_sub(fright.turn) / content.gold.theft.calm_days;
            u32::from(fright.alarm).saturating_sub(spells) as u8
        })
    }

    /// The guards that it pays. It pays more while it is alarmed.
    pub fn guards(&self, turn: u32, content: &Content) -> u8 {
        (self.station(content).guards.get()
            + i32::from(self.alarm(turn, content)) * content.gold.theft.guards.get()) as u8
    }

    /// The torches that it keeps lit. It lights more while it is alarmed.
    pub fn torches(&self, turn: u32, content: &Content) -> u8 {
        (self.station(content).lamps.get()
            + i32::from(self.alarm(turn, content)) * content.gold.theft.lamps.get()) as u8
    }

    /// Raises its alarm, and stops its payments until it has made good a share of the coin.
    pub fn suffer_loss(&mut self, coin: u64, turn: u32, content: &Content) {
        self.fright = Some(Fright { turn, alarm: (self.alarm(turn, content) + 1).min(HIGHEST_ALARM) });
        self.shortfall += (coin as f32 * content.gold.theft.made_good.get()) as u64;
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
    pub fn coin(&self) -> u64 {
        self.0.iter().map(|family| family.coin).sum()
    }

    pub fn seated_at(&mut self, building: BuildingId) -> Option<&mut Family> {
        self.0.iter_mut().find(|family| family.seat == Some(building))
    }

    /// Gives a town that has none its first family, with a strongbox of the town's coin.
    pub fn establish(
        &mut self,
        city: &City,
        coffers: &mut Coffers,
        buildings: &mut Buildings,
        atlas: &Atlas,
        content: &Content,
    ) {
        if let Some((kind, _)) = self.next_kind(content).filter(|_| self.0.is_empty()) {
            self.rise(kind, city, atlas, content);
            self.0[0].coin = coffers.pay(u64::from(content.gold.families.float).min(coffers.total() / 4));
            self.0[0].seat = choose_house(buildings, content);
        }
    }

    /// Takes all of the families' coin, and leaves them with no seat.
    pub(crate) fn depart(&mut self) -> u64 {
        let coin = self.coin();
        for family in &mut self.0 {
            (family.coin, family.seat, family.has_compound, family.shortfall) = (0, None, false, 0);
        }
        coin
    }

    /// The humblest compound that no family has yet.
    fn next_kind<'a>(&self, content: &'a Content) -> Option<(Id<BuildingKind>, &'a Estate)> {
        let estates = content.buildings.iter().filter_map(|(id, kind)| Some((id, kind.estate.as_ref()?)));
        let free = estates.filter(|(id, _)| self.0.iter().all(|family| family.kind != *id));
        free.min_by_key(|(_, estate)| estate.turnover)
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

impl<'w> CityView<'w> {
    /// Each rich family that has a home in good repair, with that home.
    pub fn seats(self) -> impl Iterator<Item = (&'w Family, &'w Building)> {
        let town = &self.buildings.town;
        let seats = self.estates.0.iter().filter_map(move |it| Some((it, &**town.building(it.seat?)?)));
        seats.filter(|(_, seat)| seat.condition == Condition::Kept)
    }

    /// From 0 to [`HIGHEST_ALARM`]: that of the most alarmed family.
    pub fn alarm(self, turn: u32, content: &Content) -> u8 {
        self.seats().map(|(family, _)| family.alarm(turn, content)).max().unwrap_or(0)
    }
}

/// The coin's worth that passes through a town's merchants in a usual day.
pub(super) fn turnover(market: &Market, coffers: &Coffers, content: &Content) -> f32 {
    market.trade(content) + coffers.output * content.gold.families.home_trade.get()
}

/// Puts a strongbox in the richest house that can take one.
fn choose_house(buildings: &mut Buildings, content: &Content) -> Option<BuildingId> {
    let kind = |home: &Building| &content.buildings[home.kind];
    let homes = buildings.in_use().filter(|home| kind(home).beds > 0 && kind(home).estate.is_none());
    let mut homes: Vec<_> = homes
        .map(|home| (Bill::once(&kind(home).cost).coin(content), home.wealth, home.has_strongbox, home.id))
        .collect();
    homes.sort_unstable();
    homes.into_iter().rev().map(|(.., id)| id).find(|&id| buildings.touch().give_strongbox(id))
}

/// Each week the families take their profits, a new one may rise, and each finds a work to pay for.
pub(crate) fn prosper(
    today: Today,
    mut cities: LivingCities<(&City, &Market, &mut Estates, &mut Coffers, &mut Works, &mut Buildings)>,
) {
    let content = today.content();
    let age = ((today.turn() / DAYS_PER_YEAR) as f32 / RISING_BAR - 1.0).max(0.0);
    for (city, market, mut estates, mut coffers, mut works, mut buildings) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        estates.establish(city, &mut coffers, &mut buildings, today.atlas(), content);
        let turnover = turnover(market, &coffers, content);
        let bar = 1.0 + age * (1.0 + THRIFT * city.seed.branch("thrift").unit());
        if estates.0.last().is_some_and(|newest| newest.has_compound)
            && let Some((kind, estate)) = estates.next_kind(content)
            && turnover >= estate.turnover as f32 * bar
            && may_build(kind, city, &buildings.town, content)
        {
            estates.rise(kind, city, today.atlas(), content);
        }
        let profit = (turnover * DAYS_PER_WEEK as f32 * content.gold.families.profit.get()) as u32;
        for (index, family) in (0..).zip(&mut estates.0) {
            family.trade(profit.max(1).into(), &mut coffers, content);
            if works.sites.iter().all(|work| work.payer.family() != Some(index)) {
                find_work(index, family, city, &mut works, &mut buildings, &today);
            }
        }
    }
}

fn may_build(kind: Id<BuildingKind>, city: &City, town: &Town, content: &Content) -> bool {
    content.buildings[kind].rank <= city.rank && town.has_room_for(content, kind)
}

/// A family begins its compound once it has saved enough, and after that backs the town's works.
fn find_work(
    index: u8,
    family: &Family,
    city: &City,
    works: &mut Works,
    buildings: &mut Buildings,
    today: &Today,
) {
    let content = today.content();
    if family.shortfall > 0 {
        return;
    }
    if family.has_compound {
        return works.back(index);
    }
    let is_saved = family.coin as f32 >= family.price(content) as f32 * content.gold.families.saved.get();
    if is_saved
        && may_build(family.kind, city, &buildings.town, content)
        && let Some(id) = buildings.touch().begin(content, family.kind, today.turn())
    {
        let reason = format!("{} has grown rich by trade, and pays for all of it.", family.name());
        works
            .open(Project::Building(family.kind, id), reason, &buildings.town, today.turn(), content)
            .payer = Payer::Owner(index);
    }
}

/// The towns whose first family does not look for a richer house. A higher layer sets it before [`move_house`].
#[derive(Resource, Default)]
pub struct PinnedSeats(pub Vec<CityId>);

/// Moves each family into its compound when that is finished, and out of a house that is lost.
pub(crate) fn move_house(
    today: Today,
    staying: Res<PinnedSeats>,
    mut cities: LivingCities<(&City, &mut Buildings, &mut Estates)>,
) {
    for (city, mut buildings, mut estates) in &mut cities {
        let is_restless = today.comes_round(city, HOUSE_HUNTING) && !staying.0.contains(&city.id);
        if !buildings.needs_counting && !is_restless {
            continue;
        }
        for (index, family) in estates.0.iter_mut().enumerate().filter(|(_, family)| !family.has_compound) {
            let town = &buildings.town;
            let is_kept = |id| town.building(id).is_some_and(|home| home.condition == Condition::Kept);
            if let Some(compound) = town.roll().find(|it| it.kind == family.kind && it.is_in_use()) {
                (family.seat, family.has_compound) = (Some(compound.id), true);
            } else if index == 0 && (is_restless || !family.seat.is_some_and(is_kept)) {
                family.seat = choose_house(&mut buildings, today.content());
            }
        }
    }
}
