//! Binds a job to a real place, and to another when that one is gone.

use burgage_actors::sources;
use burgage_content::schema::{Goal, Job, Venue};
use burgage_realms::Intrigue;

use super::{
    campaign::Campaign,
    villain::{towns_round, villain},
};
use crate::{
    guards::{is_private, town_gates},
    marks::{Mark, mark, marks, seats, spot_for},
    prelude::*,
};

/// The next job is in one of this many nearest towns.
const NEIGHBOURS: usize = 6;
/// Each job is at a harder mark than the one this many before it, where the town has a choice.
const JOBS_A_GRADE: usize = 2;
/// The ground of a town's gate reaches this many tiles from it.
const GATEWAY: i32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Target {
    pub(super) place: PlaceId,
    /// For a dungeon, the nearest.
    pub(super) city: CityId,
    pub(super) name: String,
    pub(super) owner: String,
    /// Two corners of its lot, or a dungeon's entrance twice.
    corners: [Tile; 2],
    pub(super) gate: Spot,
    /// Where the deed is done, whatever is there.
    pub(super) vault: Spot,
}

impl From<Mark> for Target {
    fn from(Mark { place, city, name, owner, grounds, gate, vault, .. }: Mark) -> Self {
        Self { place, city, name, owner, corners: [grounds.min, grounds.max()], gate, vault }
    }
}

impl Target {
    pub(super) fn grounds(&self) -> Area<Tile> {
        Area::spanning(self.corners[0], self.corners[1])
    }

    pub(super) fn spots(&self) -> [Spot; 4] {
        [self.corners[0].into(), self.corners[1].into(), self.gate, self.vault]
    }

    pub(super) fn is_dungeon(&self) -> bool {
        matches!(self.place, PlaceId::Dungeon(_))
    }

    pub(super) fn holds(&self, world: &World, spot: Spot) -> bool {
        match self.place {
            PlaceId::Building(..) => {
                self.grounds().contains(spot.tile) && (self.is_gate() || is_private(world, spot))
            }
            PlaceId::Dungeon(id) => (world.atlas().dungeons.get(id.index())).is_some_and(|site| {
                spot.floor < Floor::GROUND && site.may_touch(Area::around(spot.tile, 0), spot.floor)
            }),
        }
    }

    fn is_gate(&self) -> bool {
        self.gate == self.vault
    }

    /// How much further the character must go for the job to be done. In a dungeon, each floor counts for one.
    pub(super) fn paces_to_safety(&self, here: Spot, content: &Content) -> i32 {
        let (near, Tile { x, y }) = (self.grounds().grown(i32::from(content.story.getaway) + 1), here.tile);
        match self.is_dungeon() {
            true => i32::from(here.floor.0.unsigned_abs()),
            false => (x - near.min.x).min(near.max().x - x).min(y - near.min.y).min(near.max().y - y).max(0),
        }
    }

    pub(super) fn stands(&self, world: &World) -> bool {
        let PlaceId::Building(city, building) = self.place else { return true };
        self.is_gate()
            || seats(world, city).any(|(family, seat)| seat.id == building && family.name() == self.owner)
    }

    /// The same place as it stands today, or wherever in its town the owner has moved to.
    pub(super) fn renewed(&self, world: &World, goal: Goal) -> Option<Self> {
        let (city, building) = match self.place {
            PlaceId::Building(city, building) => (city, building),
            PlaceId::Dungeon(id) => return Self::in_dungeon(world, id, self.owner.clone()),
        };
        let moved = || marks(world, city).into_iter().find(|mark| mark.owner == self.owner);
        Self::in_mark(world, mark(world, city, building).or_else(moved)?, goal)
    }

    fn in_mark(world: &World, mark: Mark, goal: Goal) -> Option<Self> {
        Some(Self { vault: spot_for(goal, &mark, tile_map(world))?, ..mark.into() })
    }

    fn in_dungeon(world: &World, id: DungeonId, owner: String) -> Option<Self> {
        let (site, place) = (world.atlas().dungeons.get(id.index())?, PlaceId::Dungeon(id));
        let interior = sources(world).interior(place)?;
        let vault = interior.node(burgage_detail::hoard(world.content(), &interior)?).at;
        Some(Self {
            place,
            city: site.city,
            name: site.name.text.clone(),
            owner,
            corners: [site.entrance; 2],
            gate: site.entrance.into(),
            vault,
        })
    }

    /// The victim's own house if they have one in the town, and otherwise its grandest.
    pub(super) fn of_intrigue(
        world: &World,
        intrigue: Intrigue,
        job: &Job,
        here: Spot,
        content: &Content,
    ) -> Option<Self> {
        let (victim, city) = (world.cast()[intrigue.victim].name(), intrigue.town);
        if job.venue == Venue::Dungeon {
            return dungeon(world, here, content);
        }
        let mark = marks(world, city).into_iter().max_by_key(|mark| mark.owner == victim)?;
        if job.goal != Goal::Gate {
            return Self::in_mark(world, mark, job.goal);
        }
        let gate = town_gates(tile_map(world), town(world, city)?)
            .first()
            .map_or(world.atlas().site(city).centre.into(), |gate| gate.at);
        let (name, grounds) =
            (format!("the gate of {}", world.atlas().site(city).name.text), Area::around(gate.tile, GATEWAY));
        Some(Self { name, corners: [grounds.min, grounds.max()], gate, vault: gate, ..mark.into() })
    }

    pub(super) fn is_dungeon_in_reach(world: &World, here: Spot) -> bool {
        let towns: Vec<_> = towns_round(world, here, world.content()).take(2 * NEIGHBOURS).collect();
        world.atlas().dungeons.iter().any(|site| towns.contains(&site.city))
    }

    /// The best that the world has for a venue. None only if nobody has anything to steal.
    pub(super) fn choose(world: &World, job: &Job, here: Spot, content: &Content) -> Option<Self> {
        let elsewhere = || elsewhere(world, here, content);
        let chosen = match job.venue {
            Venue::Here => towns_round(world, here, content).find_map(|city| graded(world, city, 0)),
            Venue::Elsewhere => elsewhere(),
            Venue::Dungeon => dungeon(world, here, content).or_else(elsewhere),
            Venue::Seat => seat(world).or_else(elsewhere),
        }?;
        chosen.renewed(world, job.goal).or(Some(chosen))
    }
}

/// The villain's own house is left for last, unless the town has no other.
fn graded(world: &World, city: CityId, grade: usize) -> Option<Target> {
    let spared = villain(world).filter(|villain| !villain.has_fallen).map(|villain| villain.name);
    let (his, others): (Vec<_>, Vec<_>) =
        marks(world, city).into_iter().partition(|mark| Some(&mark.owner) == spared.as_ref());
    others.into_iter().take(grade + 1).next_back().or(his.into_iter().next()).map(Target::from)
}

fn elsewhere(world: &World, here: Spot, content: &Content) -> Option<Target> {
    let (done, seat) = (&world.resource::<Campaign>().done, villain(world).map(|villain| villain.seat));
    let has_compound =
        |city| world.city(city).is_some_and(|view| view.estates.0.iter().any(|it| it.has_compound));
    let mut towns: Vec<_> = towns_round(world, here, content).take(NEIGHBOURS).collect();
    towns.sort_by_cached_key(|&city| {
        let last_job =
            done.iter().rposition(|job| matches!(job.place, PlaceId::Building(at, _) if at == city));
        (last_job, Some(city) == seat, !has_compound(city))
    });
    let jobs = world.resource::<Campaign>().count();
    towns.into_iter().find_map(|city| graded(world, city, jobs / JOBS_A_GRADE))
}

fn seat(world: &World) -> Option<Target> {
    let villain = villain(world)?;
    let named = seats(world, villain.seat).find(|(family, _)| family.name() == villain.name);
    mark(world, villain.seat, named.or(seats(world, villain.seat).last())?.1.id).map(Target::from)
}

/// The one that was used longest ago, and of those the nearest, that a town in reach lies close to.
fn dungeon(world: &World, here: Spot, content: &Content) -> Option<Target> {
    let (atlas, done) = (world.atlas(), &world.resource::<Campaign>().done);
    let towns: Vec<_> = towns_round(world, here, content).take(2 * NEIGHBOURS).collect();
    let rank = |&id: &DungeonId| {
        let site = atlas.dungeon(id);
        let last_job = done.iter().rposition(|job| job.place == PlaceId::Dungeon(id));
        let journey =
            site.entrance.steps_to(here.tile) / 4 + site.entrance.steps_to(atlas.site(site.city).centre);
        (last_job, site.levels, journey)
    };
    let id = atlas.dungeon_ids().filter(|&id| towns.contains(&atlas.dungeon(id).city)).min_by_key(rank)?;
    Target::in_dungeon(world, id, villain(world)?.name)
}
