//! The people on the roads near the character. Each follows from the road and the time, so none is saved.

use burgage_atlas::{Route, RouteId, RouteKind};
use burgage_economy::Frontiers;

use crate::{character::is_lived_in, deals::routes_near, prelude::*};

/// The roads of this many nearest towns are looked at, as far as so many tiles from the character.
const TOWNS: usize = 3;
const RANGE: f32 = 48.0;
/// A traveller's speed, against the character's.
const PACE: f64 = 0.7;
/// One in so many walks by night.
const NIGHT_WALKERS: usize = 4;
/// What each is called, and wears.
const SORTS: [(&str, &str); 7] = [
    ("pedlar", "carter"),
    ("pilgrim", "priest"),
    ("drover", "farmer"),
    ("minstrel", "bard"),
    ("tinker", "smith"),
    ("messenger", "clerk"),
    ("vagrant", "beggar"),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Traveller {
    pub(crate) seed: Seed,
    pub(crate) at: Spot,
    facing: Dir,
    pub(crate) from: CityId,
    pub(crate) to: CityId,
    sort: (&'static str, &'static str),
}

impl Traveller {
    /// "a pedlar from Oskel".
    pub(crate) fn name(&self, world: &World) -> String {
        format!("{} from {}", counted(1, self.sort.0), world.atlas().site(self.from).name.text)
    }

    pub(crate) fn figure(&self) -> Figure<Seed> {
        let dress = Dress::Outfit(self.sort.1.to_owned());
        Figure {
            look: self.seed.bits() as u8,
            ..Figure::new(self.seed, (self.at, self.facing).into(), Pose::Standing, dress)
        }
    }
}

fn roads_near(world: &World, here: Spot) -> Vec<(RouteId, &Route)> {
    if here.floor != Floor::GROUND {
        return Vec::new();
    }
    let routes =
        routes_near(world, here.tile, TOWNS).into_iter().map(|id| (id, &*world.atlas().routes[id.index()]));
    let is_used = |road: &Route| {
        road.kind == RouteKind::Road && is_lived_in(world, road.from) && is_lived_in(world, road.to)
    };
    routes.filter(|(_, road)| is_used(road)).collect()
}

/// Where somebody is at a distance along a road, and which way the road runs there. `None` within a town.
fn place(world: &World, road: &Route, along: f32) -> Option<(Spot, Dir)> {
    let (point, heading) = road.line.at(along)?;
    let (tile, heading) = (Tile::containing(point), heading.normalize_or_zero().round());
    let is_in_town = [road.from, road.to]
        .into_iter()
        .any(|city| town(world, city).is_some_and(|town| town.is_built_up(tile)));
    Some((tile.into(), Dir::towards(heading.x as i32, heading.y as i32)?)).filter(|_| !is_in_town)
}

pub(super) struct TollBar {
    pub(super) keeper: Traveller,
    pub(super) share: f32,
}

/// Halfway along each road that enters a realm with a toll.
pub(super) fn toll_bars(world: &World, here: Spot) -> Vec<TollBar> {
    let frontiers = world.resource::<Frontiers>();
    let bars = roads_near(world, here).into_iter().filter_map(|(id, road)| {
        let [from, to] = [[road.from, road.to], [road.to, road.from]].into_iter().find(|ends| {
            frontiers.of(ends[0]).duty > 0 && frontiers.of(ends[0]).bloc != frontiers.of(ends[1]).bloc
        })?;
        let (at, heading) = place(world, road, road.line.length() / 2.0)?;
        let (seed, sort) = (Seed::default().with(id.0.into()), ("toll-keeper", "watchman"));
        let keeper = Traveller { seed, at, facing: heading.turned(2), from, to, sort };
        Some(TollBar { keeper, share: f32::from(frontiers.of(from).duty) / 100.0 })
    });
    bars.collect()
}

pub(crate) fn travellers(world: &World, here: Spot) -> Vec<Traveller> {
    let (content, now) = (world.content(), world.clock());
    let walked = PACE * now.seconds() as f64 / f64::from(content.time.overland_step_seconds.get());
    // Those who go each way are twice as far apart as they are from each other.
    let spacing = 2.0 * f64::from(content.life.traveller_spacing.get());
    let mut found: Vec<_> = toll_bars(world, here).into_iter().map(|bar| bar.keeper).collect();
    for (id, road) in roads_near(world, here) {
        let mut start = 0.0;
        let near = road.line.segments().filter_map(|(a, b)| {
            start += a.distance(b);
            (b.distance(here.tile.centre()) <= RANGE + a.distance(b))
                .then_some((start - a.distance(b), start))
        });
        let Some((first, last)) = near.reduce(|(first, _), (_, last)| (first, last)) else { continue };
        for (sign, from, to) in [(1.0, road.from, road.to), (-1.0, road.to, road.from)] {
            let number = |along: f32| ((f64::from(along) - sign * walked) / spacing).floor() as i64;
            for nth in number(first) - 1..=number(last) {
                let seed = world
                    .atlas()
                    .seed
                    .branch("traveller")
                    .with(id.0.into())
                    .with(from.0.into())
                    .with(nth as u64);
                let along = (nth as f64 + f64::from(seed.unit())) * spacing + sign * walked;
                let is_about = daylight(now.days()) > 0.0 || seed.with(0).below(NIGHT_WALKERS) == 0;
                let Some((at, heading)) =
                    (is_about && along >= 0.0).then(|| place(world, road, along as f32)).flatten()
                else {
                    continue;
                };
                let facing = if sign > 0.0 { heading } else { heading.opposite() };
                found.push(Traveller { seed, at, facing, from, to, sort: seed.with(1).pick(SORTS) });
            }
        }
    }
    found
}
