//! One person in full, and who lives and works where.

use burgage_actors::sources;
use burgage_chunk::PlaceId;
use burgage_content::schema::Purpose;
use burgage_history::{NotableId, Office};
use burgage_language::Named;

use super::{
    Community, Day, Job, PersonId, Register, Sex, Tick, Tie,
    household::{Household, Standing},
    jobs::trade_at,
    mood::{self, Mood},
    premises::stations,
    roll::{Member, Roll},
};
use crate::prelude::*;

/// Homes this many tiles apart are neighbours'.
pub(super) const NEIGHBOURHOOD: i32 = 16;
/// How often a name is drawn again because a brother or sister has it.
const RENAMINGS: u64 = 6;
/// The share of given names that mean nothing. The others are too few to go round a town.
const PLAIN_NAMES: f32 = 0.85;
/// Kin who are more than this many years apart are grandparent and grandchild, and not in-laws.
const GRANDPARENT: u32 = 36;

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub id: PersonId,
    pub name: Name,
    pub family: Name,
    pub sex: Sex,
    pub age: u32,
    /// `None` in a town that has no home yet.
    pub home: Option<BuildingId>,
    pub job: Job,
    /// In lower case, as in "cook".
    pub trade: String,
    pub mood: Mood,
    pub look: u8,
    /// Their page in the history book, if they have one.
    pub notable: Option<NotableId>,
}

impl Person {
    pub fn full_name(&self) -> String {
        format!("{} {}", self.name.text, self.family.text)
    }

    /// What another is to them, as in "son-in-law", given their [`tie`].
    pub fn relation(&self, other: &Self, tie: Tie) -> &'static str {
        if tie == Tie::Housemate && (self.notable.is_some() || other.notable.is_some()) {
            return "of the household";
        }
        let [female, male] = match (tie, other.age > self.age, self.age.abs_diff(other.age) > GRANDPARENT) {
            (Tie::Kin, true, true) => ["grandmother", "grandfather"],
            (Tie::Kin, false, true) => ["granddaughter", "grandson"],
            (Tie::Kin, true, false) => ["mother-in-law", "father-in-law"],
            (Tie::Kin, false, false) => ["daughter-in-law", "son-in-law"],
            _ => return tie.word(other.sex),
        };
        if other.sex == Sex::Female { female } else { male }
    }

    /// "Ilse the cook".
    pub fn titled(&self) -> String {
        format!("{} the {}", self.name.text, self.trade)
    }
}

/// As many as the city's population, in order of id.
pub fn people(world: &World, community: impl Into<Community>) -> Vec<PersonId> {
    let roll = Register::of(world).roll(community.into());
    roll.map_or_else(Vec::new, |roll| roll.members.iter().map(|member| member.id).collect())
}

/// `None` for somebody who no longer lives there.
pub fn person(world: &World, id: PersonId) -> Option<Person> {
    Register::of(world).person(id)
}

impl Register<'_> {
    pub fn person(self, id: PersonId) -> Option<Person> {
        enrolled(self, id, &*self.roll_with(id)?)
    }
}

impl Day {
    /// Somebody as they were on this day, which may be past.
    pub fn person(&self, world: &World, id: PersonId) -> Option<Person> {
        enrolled(Register::of(world), id, &self.roll)
    }

    /// As [`stationed`], at a step of this day.
    pub(crate) fn stationed(&self, world: &World, station: ThingId, step: i32) -> Option<PersonId> {
        holder(world, station, &self.roll, |id, seat| self.guest(id, seat, step))
    }
}

fn enrolled(register: Register, id: PersonId, roll: &Roll) -> Option<Person> {
    let view = register.economy.city(id.city)?;
    let (member, known) = (roll.get(id)?, register.met.0.get(&id));
    let wording = register.economy.wording();
    let notable = member.notable.filter(|&it| wording.cast.has(it.into(), wording.atlas));
    let great = notable.map(|it| &wording.cast[it]);
    let [name, family] = match great {
        Some(it) => [&it.given, &it.surname].map(|text| Name { text: text.clone(), meaning: String::new() }),
        None => names(register, member, &view),
    };
    let sex = great.map_or_else(|| Household::of(id, view.city.seed).sex(id), |it| it.sex);
    let title = great.filter(|_| member.job == Job::Owner).and_then(|it| match it.offices().min() {
        Some(Office::Head(_)) if member.rich_family(&view).is_some() => None,
        Some(Office::Head(_) | Office::Outlaw(_)) | None => Some(it.gendered(["gentlewoman", "gentleman"])),
        Some(office) => Some(wording.title(it, office, register.economy.clock().turn())),
    });
    Some(Person {
        id,
        name,
        family,
        sex,
        age: member.age,
        home: member.home,
        job: member.job,
        trade: title.map_or_else(|| trade(register, member, sex, roll, &view), str::to_owned),
        notable,
        mood: mood::of(register.economy, member, known, roll, &view),
        look: member.look(),
    })
}

/// The given name and the family's.
pub(super) fn names(register: Register, member: &Member, view: &CityView) -> [Name; 2] {
    if let Some(known) = register.met.0.get(&member.id) {
        return known.names.clone();
    }
    let (atlas, content) = (register.economy.atlas(), register.economy.content());
    let language = &atlas.cultures[atlas.site(view.city.id).culture.index()].language;
    let (household, mut names) = (Household::of(member.id, view.city.seed), Vec::<Name>::new());
    for id in household.named_before(member.id).chain([member.id]) {
        let seed = household.seed_of(id).branch("name");
        let draw = |attempt| {
            let plain = (seed.unit() < PLAIN_NAMES).then(|| language.plain_name(content, seed.with(attempt)));
            plain.flatten().unwrap_or_else(|| language.name(content, Named::Person, &[], seed.with(attempt)))
        };
        let unused = (0..RENAMINGS).map(draw).find(|name| names.iter().all(|other| other.text != name.text));
        names.push(unused.unwrap_or_else(|| draw(RENAMINGS)));
    }
    let line = if member.standing == Standing::Lodger { member.seed } else { household.seed };
    let name = names.pop().unwrap_or_default();
    match member.rich_family(view) {
        Some(family) if member.job == Job::Owner && member.notable.is_none() => {
            [family.head.clone(), family.surname.clone()]
        }
        Some(family) => [name, family.surname.clone()],
        None => [name, language.name(content, Named::Family, &[], line.branch("family"))],
    }
}

fn trade(register: Register, member: &Member, sex: Sex, roll: &Roll, view: &CityView) -> String {
    let (content, town) = (register.economy.content(), &view.buildings.town);
    let station = |building: &Building, number: usize| {
        let interior = register.sources().interior(PlaceId::Building(view.city.id, building.id))?;
        let (_, node) = stations(&interior, Purpose::Work, content).nth(number)?;
        Some(content.details[node.kind].name.clone())
    };
    let titled = match member.job {
        Job::Post(building, post) => town.building(building).map(|building| {
            station(building, post.into()).unwrap_or_else(|| trade_at(building.kind, content).id.clone())
        }),
        Job::Housekeeping => member.home.and_then(|home| town.building(home)).and_then(|home| {
            let rank = roll.keepers(member.home).iter().position(|&it| roll.members[it].id == member.id)?;
            station(home, posts_of(home, content) + rank)
        }),
        Job::Owner => member.rich_family(view).map(|family| family.station(content).title.clone()),
        _ => None,
    };
    let plain = match (member.job, sex) {
        (Job::Builder(_), _) => "builder",
        (Job::Seeking | Job::Post(..), _) => &content.trades[content.people.common_trade].id,
        (Job::Housekeeping, _) => "housekeeper",
        (Job::Child, Sex::Female) => "girl",
        (Job::Child, Sex::Male) => "boy",
        (Job::Retired | Job::Owner, _) => "elder",
    };
    titled.unwrap_or_else(|| plain.to_owned())
}

/// A building's workers take its first stations, and its residents the rest.
pub(super) fn posts_of(building: &Building, content: &Content) -> usize {
    content.buildings[building.kind].workers.into()
}

/// The head first.
pub fn residents(world: &World, city: CityId, home: BuildingId) -> Vec<PersonId> {
    let ids = |roll: &Roll| roll.residents(Some(home)).iter().map(|&index| roll.members[index].id).collect();
    Register::of(world)
        .roll(Community::of_building(city, home, world))
        .map_or_else(Vec::new, |roll| ids(&roll))
}

/// The master first. For a site, its builders.
pub fn workers(world: &World, city: CityId, building: BuildingId) -> Vec<PersonId> {
    let Some((roll, view)) =
        Register::of(world).roll(Community::of_building(city, building, world)).zip(world.city(city))
    else {
        return Vec::new();
    };
    let work = view.works.sites.iter().find(|work| work.project.building() == Some(building));
    let posts = roll.members.iter().filter_map(|member| match member.job {
        Job::Post(at, post) if at == building => Some((post, member.id)),
        Job::Builder(at) if work.is_some_and(|work| work.id == at) => Some((0, member.id)),
        _ => None,
    });
    let mut posts: Vec<_> = posts.collect();
    posts.sort();
    posts.into_iter().map(|(_, id)| id).collect()
}

/// Whose station a detail is. A visitor's belongs to whoever has it now.
pub fn stationed(world: &World, station: ThingId) -> Option<PersonId> {
    let PlaceId::Building(city, id) = station.place else { return None };
    let (community, now) = (Community::of_building(city, id, world), Tick::now(world));
    let guest = |id, seat| Register::of(world).day(community, now.day)?.guest(id, seat, now.step);
    holder(world, station, &*Register::of(world).roll(community)?, guest)
}

fn holder(
    world: &World,
    station: ThingId,
    roll: &Roll,
    guest: impl FnOnce(BuildingId, usize) -> Option<PersonId>,
) -> Option<PersonId> {
    let (PlaceId::Building(_, id), sources) = (station.place, sources(world)) else { return None };
    let (interior, content) = (sources.interior(station.place)?, &*sources.content);
    let number = |purpose| stations(&interior, purpose, content).position(|(node, _)| node == station.node);
    let Some(number) = number(Purpose::Work) else { return guest(id, number(Purpose::Seat)?) };
    let member = match number.checked_sub(posts_of(sources.building(station.place)?, content)) {
        Some(rank) => roll.members.get(*roll.keepers(Some(id)).get(rank)?),
        None => roll.members.iter().find(|member| member.job == Job::Post(id, number as u16)),
    };
    member.filter(|member| member.job != Job::Child).map(|member| member.id)
}

/// What `b` is to `a`.
pub fn tie(world: &World, a: PersonId, b: PersonId) -> Tie {
    let find = || {
        let (roll, view) = (Register::of(world).roll_with(a)?, world.city(a.city)?);
        let (one, other) = (roll.get(a)?, roll.get(b).filter(|_| a != b)?);
        let are_workmates = match (one.job, other.job) {
            (Job::Post(here, _), Job::Post(there, _)) => here == there,
            (Job::Builder(here), Job::Builder(there)) => here == there,
            _ => false,
        };
        let kinship = match [one.notable, other.notable] {
            [None, None] => Household::of(a, view.city.seed).kinship([a, b], world.clock().turn()),
            [Some(one), Some(other)] => noted_kinship([one, other], world),
            _ => None,
        };
        kinship
            .or((one.home == other.home).then_some(Tie::Housemate))
            .or(are_workmates.then_some(Tie::Workmate))
            .or((one.near.steps_to(other.near) <= NEIGHBOURHOOD).then_some(Tie::Neighbour))
    };
    find().unwrap_or(Tie::Stranger)
}

/// What the second is to the first, as the history book has it.
fn noted_kinship([a, b]: [NotableId; 2], world: &World) -> Option<Tie> {
    let one = world.cast().has(a.into(), world.atlas()).then(|| &world.cast()[a])?;
    let ties = [
        (one.spouses.contains(&b), Tie::Spouse),
        (one.parents.contains(&b), Tie::Parent),
        (one.children.contains(&b), Tie::Child),
        (one.parents.iter().any(|&parent| world.cast()[parent].children.contains(&b)), Tie::Sibling),
    ];
    ties.into_iter().find(|tie| tie.0).map(|tie| tie.1)
}
