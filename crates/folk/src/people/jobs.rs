//! Gives the work that a city really has to its people.

use burgage_content::schema::Trade;
use burgage_economy::{WorkId, hands_by_kind};

use super::{Community, PersonId, acquaintance::Acquaintance, household::Standing, roll::Member};
use crate::prelude::*;

/// The tiles of walking that somebody's liking for a workplace can outweigh.
const LIKING: f32 = 60.0;
/// A master is at least this old, if anybody is.
const MASTERY: u32 = 26;
/// What counts against somebody too young for a post, in tiles.
const UNFIT: f32 = 1000.0;
/// Drawbacks are compared in so many parts of a tile.
const FINENESS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Job {
    /// One of a building's posts, of which 0 is the master's.
    Post(BuildingId, u16),
    Builder(WorkId),
    /// One of the workforce, for whom the town has no work.
    Seeking,
    Housekeeping,
    Child,
    Retired,
    /// The head of a family that trade has made rich, or somebody else who matters.
    Owner,
}

impl Job {
    pub fn workplace(self) -> Option<BuildingId> {
        if let Self::Post(building, _) = self { Some(building) } else { None }
    }
}

/// The hands that a city's workplaces and sites take today.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Staffing {
    posts: Vec<(Id<BuildingKind>, u32)>,
    pub(super) crews: Vec<(WorkId, u32)>,
}

impl Staffing {
    pub(super) fn of(view: &CityView, content: &Content) -> Self {
        // However slack its trade, somebody minds each building.
        let posts = hands_by_kind(view, content)
            .into_iter()
            .map(|(kind, hands)| (kind, (hands.round() as u32).max(view.census.counts[kind])));
        let crews = view.works.sites.iter().map(|work| (work.id, work.builders));
        Self { posts: posts.collect(), crews: crews.collect() }
    }

    /// A village mans all of its workplaces.
    pub(super) fn of_village(view: &CityView, community: Community, content: &Content) -> Self {
        let mut posts = BTreeMap::new();
        for building in view.buildings.in_use_at(community.settlement) {
            *posts.entry(building.kind).or_default() += u32::from(content.buildings[building.kind].workers);
        }
        Self { posts: posts.into_iter().collect(), crews: Vec::new() }
    }
}

pub(super) fn trade_at(kind: Id<BuildingKind>, content: &Content) -> &Trade {
    let listed = content.trades.iter().filter(|(_, trade)| trade.at.contains(&kind)).last();
    listed.map_or(&content.trades[content.people.common_trade], |(_, trade)| trade)
}

/// Each post in turn takes the person who suits it best, the masters' first. So when a little work comes or
/// goes, nearly everybody keeps theirs.
pub(super) fn hire(
    members: &mut [Member],
    view: &CityView,
    community: Community,
    staffing: &Staffing,
    met: &BTreeMap<PersonId, Acquaintance>,
    content: &Content,
) {
    let ages = content.people.working_age;
    let (mut free, mut holders) = (Vec::new(), BTreeMap::new());
    for (index, member) in members.iter_mut().enumerate() {
        let is_head = member.standing == Standing::Head && member.rich_family(view).is_some();
        if member.notable.map_or(is_head, |_| member.age >= ages.least) {
            member.job = Job::Owner;
        } else if member.age < ages.least {
            member.job = Job::Child;
        } else if member.age > ages.most {
            member.job = Job::Retired;
        } else {
            free.push(index);
            if let Some(Job::Post(building, post)) = met.get(&member.id).map(|known| known.job) {
                holders.entry((building, post)).or_insert(index);
            }
        }
    }
    let (adults, mut posts) = (free.len(), staffed_posts(view, community, staffing, &holders, content));
    let mut kept = BTreeSet::new();
    posts.retain(|&(post, building)| {
        let Some(&holder) = holders.get(&(building.id, post)) else { return true };
        members[holder].job = Job::Post(building.id, post);
        !kept.insert(holder)
    });
    free.retain(|index| !kept.contains(index));
    let builders: usize = staffing.crews.iter().map(|&(_, hands)| hands as usize).sum();
    // The sites have first call on the workforce.
    posts.truncate(free.len().saturating_sub(builders));
    let mut homes: Vec<_> = free.iter().map(|&index| members[index].near).collect();
    for (post, building) in posts {
        let (at, salt, mut best) = (building.bounds.centre(), building.lot.0.into(), None::<(u32, _, _)>);
        for (place, home) in homes.iter().enumerate() {
            // The walk alone rules most people out.
            if best.is_none_or(|(least, ..)| FINENESS * home.steps_to(at) as u32 <= least) {
                let member = &members[free[place]];
                let offer = (drawback(member, at, member.seed.with(salt), post == 0), free[place], place);
                best = Some(best.map_or(offer, |best| offer.min(best)));
            }
        }
        if let Some((.., place)) = best {
            homes.swap_remove(place);
            members[free.swap_remove(place)].job = Job::Post(building.id, post);
        }
    }
    free.sort_by_key(|&index| (members[index].standing == Standing::Spouse, members[index].seed.bits()));
    let workforce = if community.is_town() { view.people.workforce(content) as usize } else { 0 };
    let idle = workforce.saturating_sub(adults - free.len() + builders);
    let crews = staffing.crews.iter().map(|&(work, hands)| (Job::Builder(work), hands as usize));
    let jobs = crews.chain([(Job::Seeking, idle)]).flat_map(|(job, count)| std::iter::repeat_n(job, count));
    free.into_iter().zip(jobs).for_each(|(index, job)| members[index].job = job);
}

fn drawback(member: &Member, workplace: Tile, liking: Seed, is_master: bool) -> u32 {
    let youth = if is_master && member.age < MASTERY { UNFIT } else { 0.0 };
    (FINENESS as f32 * (member.near.steps_to(workplace) as f32 + LIKING * liking.unit() + youth)) as u32
}

/// The buildings of one kind share its hands evenly, but for those whom the character knows to work there.
fn staffed_posts<'a>(
    view: &'a CityView,
    community: Community,
    staffing: &Staffing,
    holders: &BTreeMap<(BuildingId, u16), usize>,
    content: &Content,
) -> Vec<(u16, &'a Building)> {
    let all = view.buildings.in_use_at(community.settlement).flat_map(|building| {
        (0..content.buildings[building.kind].workers).map(move |post| (post, building.as_ref()))
    });
    let mut posts: Vec<_> = all.collect();
    posts.sort_by_cached_key(|&(post, building)| {
        (post > 0, !holders.contains_key(&(building.id, post)), post, building.id)
    });
    let mut hands: BTreeMap<_, _> = staffing.posts.iter().copied().collect();
    posts.retain(|(_, building)| {
        hands.get_mut(&building.kind).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    });
    posts.sort_by_key(|&(post, building)| (post, building.id));
    posts
}
