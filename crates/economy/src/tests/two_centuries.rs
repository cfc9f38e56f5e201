//! What two hundred years must do to most worlds, and must not do to any.

use burgage_atlas::Surface;
use burgage_chunk::{Sources, TileCache};
use burgage_grid::flood;
use burgage_layout::Use;
use burgage_map::{MapSources, Window};
use rayon::prelude::*;

use super::*;
use crate::{city::CityView, read::city_views};

/// A pixel looks different once its three channels have moved this far in all.
const DIFFERENT: u32 = 24;
/// A town is hungry while less than this share of its need for food is met.
const FED: f32 = 0.9;
/// A town can pay if it has the price of this many days of grain, and can spare what is past so many days of food.
const DAYS: (f32, f32) = (30.0, 80.0);

#[derive(Debug)]
struct Figures {
    /// In the towns, at years 50, 100 and 200.
    people: [u32; 3],
    /// The people and the buildings of the largest town.
    largest: (u32, u32),
    median: u32,
    /// Those of the ten largest that were not among them at year 100.
    risen: usize,
    /// The share of the land that looks different at year 100 from how it did at year 10.
    changed: f32,
    /// To a town, at year 100.
    villages: f32,
    /// The most coin a head in nine treasuries in ten, at the worst of every tenth year from the 50th.
    treasuries: u64,
    /// The most days running that a town which could pay was hungry beside a partner with food to spare.
    hunger: u32,
    inventions: usize,
    /// The kinds that have been finished.
    great_works: usize,
}

impl Figures {
    /// Fails if the ledger is ever out, or if a door cannot be walked to at the end.
    fn of(settings: &WorldSettings) -> Self {
        let mut world = resume(&founded(settings));
        let (mut hungry_since, mut hunger, mut treasuries) = (Vec::new(), 0, 0);
        let mut run_to = |world: &mut World, year: u32| {
            while world.clock().turn() < year * DAYS_PER_YEAR {
                pass_days(world, 5);
                assert_eq!(audit(world), Ok(()), "seed {}", settings.seed);
                hunger = hunger.max(time_needless_hunger(world, &mut hungry_since));
                if world.clock().turn() >= 50 * DAYS_PER_YEAR
                    && world.clock().turn().is_multiple_of(10 * DAYS_PER_YEAR)
                {
                    let mut coin: Vec<_> = by_size(world)
                        .iter()
                        .map(|it| it.coffers.treasury / u64::from(it.people.count))
                        .collect();
                    coin.sort_unstable();
                    treasuries = treasuries.max(coin[(coin.len() * 9).div_ceil(10) - 1]);
                }
            }
            people(world)
        };
        run_to(&mut world, 10);
        let young = land_colours(&world);
        let first_century = [50, 100].map(|year| run_to(&mut world, year));
        let changes = young.iter().zip(land_colours(&world));
        let changed = changes.filter(|(a, b)| {
            a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>() >= DIFFERENT
        });
        let (changed, towns) = (changed.count() as f32 / young.len() as f32, by_size(&world));
        let villages =
            towns.iter().map(|it| it.villages.living().count()).sum::<usize>() as f32 / towns.len() as f32;
        let greatest: Vec<_> = towns.iter().take(10).map(|it| it.city.id).collect();

        let last = run_to(&mut world, 200);
        assert_eq!(unreachable_doors(&world), [], "seed {}", settings.seed);
        let (towns, content) = (by_size(&world), world.content());
        Self {
            people: [first_century[0], first_century[1], last],
            largest: (towns[0].people.count, towns[0].census.standing),
            median: towns[towns.len() / 2].people.count,
            risen: towns.iter().take(10).filter(|it| !greatest.contains(&it.city.id)).count(),
            changed,
            villages,
            treasuries,
            hunger,
            inventions: content
                .inventions
                .ids()
                .filter(|&id| towns.iter().any(|it| it.census.knows[id]))
                .count(),
            great_works: content
                .great_works
                .ids()
                .filter(|&id| towns.iter().any(|it| it.achievements.has_built(id)))
                .count(),
        }
    }

    /// What it falls short in. `scale` is the world's share of a default one's towns.
    fn faults(&self, scale: f32) -> Vec<&'static str> {
        let at_least = |figure: u32, least: f32| figure as f32 >= least * scale;
        let marks = [
            (
                at_least(self.people[0], 44_000.0) && at_least(self.people[1], 66_000.0),
                "the first century's pace",
            ),
            (2 * self.people[2] >= 3 * self.people[1], "the second century's growth"),
            (
                at_least(self.largest.0, 10_000.0) && at_least(self.largest.1, 1500.0),
                "the largest town's size",
            ),
            (at_least(self.largest.0, 5.0 * self.median as f32), "the spread of sizes"),
            (self.risen as f32 >= (2.0 * scale).floor(), "turns of fortune"),
            (self.changed >= 0.2, "change on the map"),
            (self.villages >= 5.0, "villages"),
            (self.treasuries < 250, "spending"),
            (self.hunger <= DAYS_PER_YEAR / 4, "relief"),
            (self.inventions >= 12 && at_least(self.great_works as u32, 8.0), "ages"),
        ];
        marks.into_iter().filter(|mark| !mark.0).map(|mark| mark.1).collect()
    }
}

/// The living towns, the largest first.
fn by_size(world: &World) -> Vec<CityView<'_>> {
    let mut towns: Vec<_> = city_views(world).filter(|view| view.people.count > 0).collect();
    towns.sort_by_key(|view| std::cmp::Reverse(view.people.count));
    towns
}

/// Each pixel of the world map that shows land.
fn land_colours(world: &World) -> Vec<[u8; 3]> {
    let (atlas, towns) = (world.atlas(), world.towns());
    let sources = MapSources { content: world.content(), fields: world.geography().fields(), towns: &towns };
    let map = burgage_map::paint(&sources, Window::whole(atlas, 2 * atlas.cells().width as u32));
    let pixels = map
        .enumerate_pixels()
        .filter(|(x, y, _)| atlas.surface[Cell::new(*x as i32 / 2, *y as i32 / 2)] == Surface::Land);
    pixels.map(|(.., pixel)| [pixel[0], pixel[1], pixel[2]]).collect()
}

/// Notes since when each town has been hungry for no good reason, and gives the longest such time.
fn time_needless_hunger(world: &World, since: &mut Vec<u32>) -> u32 {
    let (content, today) = (world.content(), world.clock().turn());
    let (food, grain) = (content.needs.require("food").unwrap(), content.goods.require("grain").unwrap());
    let has_spare = |view: CityView| {
        let store: f32 = content.needs[food]
            .goods
            .iter()
            .map(|&(good, worth)| view.market[good].stock as f32 * worth.get())
            .sum();
        view.people.count > 0 && store > DAYS.1 * view.people.count as f32
    };
    since.resize(world.atlas().sites.len(), today);
    for (view, since) in city_views(world).zip(&mut *since) {
        let price = DAYS.0 * view.people.count as f32 * view.market[grain].price(&content.goods[grain]);
        let journeys = world.geography().network.partners(view.city.id).iter();
        let mut open =
            journeys.filter(|it| it.ports.iter().all(|&port| world.city(port).unwrap().census.has_berths));
        let is_hungry = view.people.count > 0 && view.people.met[food] < FED;
        if !(is_hungry
            && view.coffers.total() as f32 >= price
            && open.any(|it| has_spare(world.city(it.city).unwrap())))
        {
            *since = today;
        }
    }
    since.iter().map(|since| today - since).max().unwrap_or(0)
}

/// Those of towns and villages alike that cannot be walked to from the centre, over the tiles that the game shows.
pub(super) fn unreachable_doors(world: &World) -> Vec<(CityId, Tile)> {
    let (content, mut shut) = (world.content(), Vec::new());
    let sources = Sources::new(content.clone(), world.geography().fields().clone(), world.towns());
    for (city, town) in city_ids(world).zip(&sources.towns) {
        let mut tiles = TileCache::default();
        let mut is_outdoors = |tile: Tile| {
            let data = tiles.get(&sources, tile);
            data.is_walkable(content) && data.town.is_none_or(|part| part.usage != Use::Room)
        };
        for settlement in town.settlements() {
            let doors = town
                .buildings_of(settlement)
                .filter(|it| it.is_finished() && it.has_roof())
                .map(|it| it.doors[0]);
            let (doors, centre): (Vec<_>, _) = (doors.collect(), town.centre_of(settlement));
            let Some(area) =
                Area::bounding(doors.iter().copied().chain([centre])).filter(|_| !doors.is_empty())
            else {
                continue;
            };
            let start = Area::around(centre, 2)
                .iter()
                .filter(|&tile| is_outdoors(tile))
                .min_by_key(|tile| tile.steps_to(centre));
            let within = area.grown(48).intersection(world.atlas().cells().tiles());
            let reached = flood(start.unwrap_or(centre), within, &mut is_outdoors);
            shut.extend(doors.into_iter().filter(|&door| !reached[door]).map(|door| (city, door)));
        }
    }
    shut
}

#[test]
fn a_small_world_grows_for_two_centuries() {
    let figures =
        Figures::of(&WorldSettings { width: 162, height: 162, cities: 16, ..WorldSettings::new("3") });
    assert!(figures.faults(0.4).is_empty(), "{:?}: {figures:#?}", figures.faults(0.4));
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn sixteen_worlds_in_twenty_grow_for_two_centuries() {
    let is_sound = |seed: &u32| {
        let figures = Figures::of(&WorldSettings::new(&seed.to_string()));
        println!("{seed}: {figures:?} {:?}", figures.faults(1.0));
        figures.faults(1.0).is_empty()
    };
    let sound = (1..=20).into_par_iter().filter(is_sound).count();
    assert!(sound >= 16, "only {sound} do");
}
