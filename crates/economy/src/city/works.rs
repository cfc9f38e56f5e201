//! Building sites, which rise as fast as labour, materials and coin allow.

mod day;

use super::{Bill, Buildings, Coffers, Estates, Market, People, Today};
use crate::{ledger::Ledger, prelude::*};

pub(crate) use self::day::build;

/// Sites ask for less of a material that costs more than this many times the usual.
const DEAR: f32 = 2.0;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Works {
    /// In the order in which they are supplied.
    pub sites: Vec<Work>,
    next: WorkId,
    /// The percent of the streets that the town has undertaken to keep paved.
    pub paved: u8,
}

/// Counts up within one city.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WorkId(u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub id: WorkId,
    pub project: Project,
    /// Builders' days so far.
    done: u32,
    pub builders: u32,
    pub holdup: Option<Holdup>,
    /// Days since the last progress.
    pub stalled: u32,
    pub reason: String,
    /// Builders' days that a patron has paid for, materials included.
    pub hired: u32,
    pub payer: Payer,
}

/// Whose coin a work runs on. A family is known by its place in the town's [`Estates`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Payer {
    #[default]
    Treasury,
    /// A family pays what it can spare, and the treasury the rest.
    Backer(u8),
    /// A family pays for all of its compound.
    Owner(u8),
    /// A household has paid beforehand, out of a gift.
    Household,
}

impl Payer {
    pub fn family(self) -> Option<u8> {
        if let Self::Backer(family) | Self::Owner(family) = self { Some(family) } else { None }
    }

    pub fn is_public(self) -> bool {
        matches!(self, Self::Treasury | Self::Backer(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Project {
    Building(Id<BuildingKind>, BuildingId),
    /// So many tiles of town wall.
    Wall(u32),
    Paving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holdup {
    Material(Id<Good>),
    Coin,
    Builders,
    /// The family that pays for it has stopped paying, until it has made good a loss.
    Backer,
}

impl Project {
    pub fn bill(self, content: &Content) -> Bill<'_> {
        match self {
            Self::Building(kind, _) => Bill::once(&content.buildings[kind].cost),
            Self::Wall(length) => Bill::repeated(&content.economy.works.wall, length),
            Self::Paving => Bill::once(&content.economy.works.paving),
        }
    }

    pub fn name(self, content: &Content) -> &str {
        match self {
            Self::Building(kind, _) => &content.buildings[kind].name,
            Self::Wall(_) => "Town wall",
            Self::Paving => "Paving",
        }
    }

    pub fn kind(self) -> Option<Id<BuildingKind>> {
        if let Self::Building(kind, _) = self { Some(kind) } else { None }
    }

    pub fn building(self) -> Option<BuildingId> {
        if let Self::Building(_, building) = self { Some(building) } else { None }
    }

    pub fn place(self, town: &Town) -> Tile {
        let place = match self {
            Self::Building(_, id) => town.building(id).map(|building| building.bounds.centre()),
            Self::Wall(_) => town.wall_tiles().last(),
            Self::Paving => None,
        };
        place.unwrap_or(town.centre())
    }
}

impl Work {
    fn percent(&self, content: &Content) -> u8 {
        (u64::from(self.done) * 100 / u64::from(self.project.bill(content).labour())).min(100) as u8
    }

    pub fn progress(&self, content: &Content) -> f32 {
        (self.done as f32 / self.project.bill(content).labour() as f32).min(1.0)
    }

    pub fn materials_to_come(&self, content: &Content) -> impl Iterator<Item = (Id<Good>, u64)> {
        let (bill, done) = (self.project.bill(content), self.done);
        bill.materials().map(move |(good, whole)| (good, whole.saturating_sub(bill.spent(whole, done))))
    }

    pub fn labour_unpaid(&self, content: &Content) -> u32 {
        self.project.bill(content).labour().saturating_sub(self.done).saturating_sub(self.hired)
    }

    pub fn coin_to_come(&self, content: &Content) -> u64 {
        let bill = self.project.bill(content);
        bill.coin(content).saturating_sub(bill.spent(bill.coin(content), self.done))
    }

    /// Does as much of a day's work as the hands, the stock and the payer's coin allow.
    fn advance(
        &mut self,
        hands: u32,
        market: &mut Market,
        coffers: &mut Coffers,
        estates: &mut Estates,
        ledger: &mut Ledger,
        content: &Content,
    ) {
        let (bill, from) = (self.project.bill(content), self.done);
        let coin = bill.coin(content);
        let family = self.payer.family().and_then(|family| estates.0.get_mut(usize::from(family)));
        if family.as_ref().is_some_and(|family| family.shortfall > 0) {
            (self.builders, self.holdup, self.stalled) = (0, Some(Holdup::Backer), self.stalled + 1);
            return;
        }
        let kept =
            |reserve| if self.payer.is_public() { reserve } else { content.gold.families.float.into() };
        let private = family.as_ref().map_or(0, |family| family.coin.saturating_sub(kept(family.reserve)));
        let funds = match self.payer {
            Payer::Treasury | Payer::Backer(_) => private + coffers.treasury,
            Payer::Owner(_) => private,
            Payer::Household => coin,
        };
        let stock = bill.materials().map(|(good, whole)| {
            (bill.reach(whole, from, market[good].stock.into()), Holdup::Material(good))
        });
        let others = [
            (from.saturating_add(hands.min(bill.most_builders())), Holdup::Builders),
            (bill.reach(coin, from, funds), Holdup::Coin),
        ];
        let (reach, limit) = stock.chain(others).fold(others[0], |a, b| if b.0 < a.0 { b } else { a });
        self.done = reach.min(bill.labour()).max(from);
        self.builders = self.done - from;
        // A site that creeps along on a trickle is still waiting for something.
        let is_held =
            self.builders == 0 || (limit != Holdup::Builders && self.builders * 2 < bill.most_builders());
        self.holdup = is_held.then_some(limit);
        self.stalled = if self.builders == 0 { self.stalled + 1 } else { 0 };

        let today = |whole| bill.spent(whole, self.done) - bill.spent(whole, from);
        for (good, whole) in bill.materials() {
            let used = market[good].take(today(whole) as u32);
            let full = whole as f32 * hands.min(bill.most_builders()) as f32 / bill.labour() as f32;
            let afforded = (DEAR / market[good].dearness).min(1.0);
            market[good].week.wanted += full * afforded * afforded;
            ledger.goods[good].built += u64::from(used);
        }
        if self.payer != Payer::Household {
            let private = private.min(today(coin));
            family.into_iter().for_each(|family| family.coin -= private);
            coffers.treasury -= today(coin) - private;
            coffers.purse += today(coin);
        }

        let extra = self.hired.min(bill.most_builders()).min(bill.labour().saturating_sub(self.done));
        (self.done, self.hired) = (self.done + extra, self.hired - extra);
    }
}

impl Works {
    /// Adds a site. A wall that was given up continues from where it stopped.
    pub fn open(&mut self, project: Project, reason: String, town: &Town, content: &Content) -> &mut Work {
        let standing = if matches!(project, Project::Wall(_)) { town.wall_progress() } else { 0 };
        let done = (u64::from(project.bill(content).labour()) * u64::from(standing)).div_ceil(100) as u32;
        let (id, payer) = (self.next, Payer::Treasury);
        self.next.0 += 1;
        let work = Work { id, project, done, builders: 0, holdup: None, stalled: 0, reason, hired: 0, payer };
        self.sites.push_mut(work)
    }

    /// Has a family back the newest work that only the treasury pays for, unless it pays for one already.
    pub fn back(&mut self, family: u8) {
        if self.sites.iter().all(|work| work.payer.family() != Some(family))
            && let Some(work) = self.sites.iter_mut().rfind(|work| work.payer == Payer::Treasury)
        {
            work.payer = Payer::Backer(family);
        }
    }

    /// Begins a graveyard for the dead of a calamity, unless the town has all that it may. Gives the newest one's place.
    pub(super) fn dig_graves(
        &mut self,
        calamity: &str,
        buildings: &mut Buildings,
        today: &Today,
    ) -> Option<Tile> {
        let (content, kind) = (today.content(), today.content().economy.fortune.graveyard);
        let dug = buildings.town.buildings().filter(|building| building.kind == kind).count();
        if content.buildings[kind].limit.is_none_or(|limit| dug < limit.get().into())
            && let Some(id) = buildings.touch().begin(content, kind, today.turn())
        {
            let reason = format!("The dead of the {calamity} must be buried.");
            self.open(Project::Building(kind, id), reason, &buildings.town, content);
            // Put it first, so that it has the first pick of the builders.
            self.sites.rotate_right(1);
        }
        let newest = buildings.town.buildings().filter(|building| building.kind == kind).last()?;
        Some(newest.footprint.area().centre())
    }

    /// Stops a work and frees its lot, and says whether there was one. What went into it is lost.
    pub fn cancel(&mut self, id: WorkId, buildings: &mut Buildings, turn: u32) -> bool {
        let Some(index) = self.sites.iter().position(|work| work.id == id) else { return false };
        if let Some(building) = self.sites.remove(index).project.building() {
            buildings.touch().clear(building, turn);
        }
        true
    }

    pub fn has_a_free_site(&self, people: &People, content: &Content) -> bool {
        // A stalled site does not count, or it could block the very workplace that it is waiting for.
        let public = || self.sites.iter().filter(|work| work.payer.is_public());
        let busy = public().filter(|work| !matches!(work.holdup, Some(Holdup::Material(_)))).count();
        let most = 2 + (people.count / u32::from(content.economy.works.people_per_site.get())) as usize;
        busy < most && public().count() < 2 * most
    }

    pub fn materials_to_come(&self, content: &Content) -> impl Iterator<Item = (Id<Good>, u64)> {
        self.sites.iter().flat_map(|work| work.materials_to_come(content))
    }
}
