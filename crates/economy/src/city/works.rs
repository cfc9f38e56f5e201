//! Building sites, which rise as fast as labour, materials and coin allow.

mod day;

use burgage_layout::LineId;

use super::{Bill, Buildings, Coffers, Estates, Market, People, Today};
use crate::{ledger::Ledger, prelude::*};

pub(crate) use self::day::build;

/// Sites ask for less of a material that costs more than this many times the usual.
const DEAR: f32 = 2.0;
/// However large a town is, it runs no more sites than this.
const MOST_SITES: usize = 14;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Works {
    /// In the order in which they are supplied.
    pub sites: Vec<Work>,
    next: WorkId,
    /// The percent of the streets that the town has undertaken to keep paved.
    pub paved: u8,
    /// What the steward wants laid out today.
    #[serde(skip)]
    pub(crate) survey: Option<Survey>,
    /// A steward with work in hand, who has found nothing more worth beginning, does not look again before this turn.
    #[serde(default)]
    pub(crate) next_choice: u32,
    /// After a survey has found no room, none for the same purpose is made before these turns.
    #[serde(default)]
    pub(crate) next_ward: u32,
    #[serde(default)]
    pub(crate) next_wall: u32,
}

/// Something that needs ground of its own before it can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Survey {
    Ward,
    Wall,
    GreatWork(Id<GreatWork>),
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
    #[serde(default)]
    pub begun: u32,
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
    /// With its building, unless it runs over the ground as a wall does.
    Great(Id<GreatWork>, Option<BuildingId>),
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
            Self::Great(work, _) => Bill::of_great_work(&content.great_works[work]),
        }
    }

    pub fn name(self, content: &Content) -> &str {
        match self {
            Self::Building(kind, _) => &content.buildings[kind].name,
            Self::Wall(_) => "Town wall",
            Self::Paving => "Paving",
            Self::Great(work, _) => &content.great_works[work].name,
        }
    }

    pub fn kind(self) -> Option<Id<BuildingKind>> {
        if let Self::Building(kind, _) = self { Some(kind) } else { None }
    }

    pub fn building(self) -> Option<BuildingId> {
        if let Self::Building(_, building) | Self::Great(_, Some(building)) = self {
            Some(building)
        } else {
            None
        }
    }

    pub fn great_work(self) -> Option<Id<GreatWork>> {
        if let Self::Great(work, _) = self { Some(work) } else { None }
    }

    fn line(self, town: &Town) -> Option<LineId> {
        match self {
            Self::Wall(_) => town.outermost_wall(),
            Self::Great(work, None) => town.line_of(work),
            _ => None,
        }
    }

    pub fn place(self, town: &Town) -> Tile {
        let building =
            self.building().and_then(|id| town.building(id)).map(|building| building.bounds.centre());
        building.or_else(|| town.head_of(self.line(town)?)).unwrap_or(town.centre())
    }
}

/// What a site has to work with today, besides the stock and the coin.
#[derive(Clone, Copy)]
struct Means {
    hands: u32,
    /// The share more builders that can work at once.
    cranes: f32,
    /// What a great work leaves in the treasury for other things.
    reserve: u64,
}

impl Work {
    /// The reason for every work that the player has begun.
    pub(crate) const ORDERED: &str = "You ordered it.";

    pub(crate) fn is_ordered(&self) -> bool {
        self.reason == Self::ORDERED
    }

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

    /// What the town should have in hand, which for a great work is only a part of what is to come.
    fn materials_wanted(&self, content: &Content) -> impl Iterator<Item = (Id<Good>, u64)> {
        let bill = self.project.bill(content);
        let parts = self.materials_to_come(content).zip(bill.materials());
        parts.map(move |((good, left), (_, whole))| (good, left.min(bill.instalment(whole))))
    }

    /// As [`materials_wanted`](Self::materials_wanted).
    pub(crate) fn coin_wanted(&self, content: &Content) -> u64 {
        let bill = self.project.bill(content);
        self.coin_to_come(content).min(bill.instalment(bill.coin(content)))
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
        Means { hands, cranes, reserve }: Means,
        market: &mut Market,
        coffers: &mut Coffers,
        estates: &mut Estates,
        ledger: &mut Ledger,
        content: &Content,
    ) {
        let (bill, from) = (self.project.bill(content), self.done);
        let (coin, is_great) = (bill.coin(content), self.project.great_work().is_some());
        let crew = (bill.most_builders() as f32 * if is_great { 1.0 } else { 1.0 + cranes }) as u32;
        let family = self.payer.family().and_then(|family| estates.0.get_mut(usize::from(family)));
        if family.as_ref().is_some_and(|family| family.shortfall > 0) {
            (self.builders, self.holdup, self.stalled) = (0, Some(Holdup::Backer), self.stalled + 1);
            return;
        }
        let kept =
            |reserve| if self.payer.is_public() { reserve } else { content.gold.families.float.into() };
        let private = family.as_ref().map_or(0, |family| family.coin.saturating_sub(kept(family.reserve)));
        let funds = match self.payer {
            Payer::Treasury | Payer::Backer(_) => {
                private + coffers.treasury.saturating_sub(if is_great { reserve } else { 0 })
            }
            Payer::Owner(_) => private,
            Payer::Household => coin,
        };
        let stock = bill.materials().map(|(good, whole)| {
            (bill.reach(whole, from, market[good].stock.into()), Holdup::Material(good))
        });
        let others = [
            (from.saturating_add(hands.min(crew)), Holdup::Builders),
            (bill.reach(coin, from, funds), Holdup::Coin),
        ];
        let (reach, limit) = stock.chain(others).fold(others[0], |a, b| if b.0 < a.0 { b } else { a });
        self.done = reach.min(bill.labour()).max(from);
        self.builders = self.done - from;
        // A site that creeps along on a trickle is still waiting for something.
        let is_held = self.builders == 0 || (limit != Holdup::Builders && self.builders * 2 < crew);
        self.holdup = is_held.then_some(limit);
        self.stalled = if self.builders == 0 { self.stalled + 1 } else { 0 };

        let today = |whole| bill.spent(whole, self.done) - bill.spent(whole, from);
        for (good, whole) in bill.materials() {
            let used = market[good].take(today(whole) as u32);
            let full = whole as f32 * hands.min(crew) as f32 / bill.labour() as f32;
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
    /// Adds a site. A wall or a long work that was given up continues from where it stopped.
    pub fn open(
        &mut self,
        project: Project,
        reason: String,
        town: &Town,
        turn: u32,
        content: &Content,
    ) -> &mut Work {
        let standing = project.line(town).map_or(0, |line| town.progress_of(line));
        let done = (u64::from(project.bill(content).labour()) * u64::from(standing)).div_ceil(100) as u32;
        let (id, payer) = (self.next, Payer::Treasury);
        self.next.0 = id.0.wrapping_add(1);
        let work = Work {
            id,
            project,
            done,
            builders: 0,
            holdup: None,
            stalled: 0,
            reason,
            hired: 0,
            payer,
            begun: turn,
        };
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
    pub(crate) fn dig_graves(
        &mut self,
        calamity: &str,
        buildings: &mut Buildings,
        today: &Today,
    ) -> Option<Tile> {
        let (content, kind) = (today.content(), today.content().economy.fortune.graveyard);
        let dug = buildings.town.roll().filter(|building| building.kind == kind).count();
        if content.buildings[kind].limit.is_none_or(|limit| dug < limit.get().into())
            && let Some(id) = buildings.touch().begin(content, kind, today.turn())
        {
            let reason = format!("The dead of the {calamity} must be buried.");
            self.open(Project::Building(kind, id), reason, &buildings.town, today.turn(), content);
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
        let most = most.min(MOST_SITES);
        busy < most && public().count() < 2 * most
    }

    /// What its sites would like to have in store.
    pub fn materials_wanted(&self, content: &Content) -> impl Iterator<Item = (Id<Good>, u64)> {
        self.sites.iter().flat_map(|work| work.materials_wanted(content))
    }
}
