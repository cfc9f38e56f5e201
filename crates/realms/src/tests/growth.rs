//! How two hundred years must have grown most worlds, wars and all.

use burgage_atlas::Surface;
use burgage_economy::{CityView, Frontiers, populations};
use burgage_grid::Cell;
use burgage_map::{MapSources, Window};

use super::*;

/// A pixel looks different once its three channels have moved this far in all.
const DIFFERENT: u32 = 24;
/// A town is hungry while less than this share of its need for food is met.
const FED: f32 = 0.9;
/// A town can pay if it has the price of this many days of grain, and can spare what is past so many days of food.
const DAYS: (f32, f32) = (30.0, 80.0);

#[derive(Debug)]
pub(super) struct Growth {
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

impl Growth {
    /// Fails if the ledger is ever out, or if a door cannot be walked to at the end.
    pub(super) fn of(world: &mut World) -> Self {
        let seed = world.atlas().settings.seed.clone();
        let (mut hungry_since, mut hunger, mut treasuries) = (Vec::new(), 0, 0);
        let mut run_to = |world: &mut World, year: u32| {
            while world.clock().turn() < year * DAYS_PER_YEAR {
                pass_days(world, 5);
                assert_eq!(audit(world), Ok(()), "seed {seed}");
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
            populations(world).iter().sum::<u32>()
        };
        run_to(world, 10);
        let young = land_colours(world);
        let first_century = [50, 100].map(|year| run_to(world, year));
        let changes = young.iter().zip(land_colours(world));
        let changed = changes.filter(|(a, b)| {
            a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>() >= DIFFERENT
        });
        let (changed, towns) = (changed.count() as f32 / young.len() as f32, by_size(world));
        let villages =
            towns.iter().map(|it| it.villages.living().count()).sum::<usize>() as f32 / towns.len() as f32;
        let greatest: Vec<_> = towns.iter().take(10).map(|it| it.city.id).collect();

        let last = run_to(world, 200);
        assert_eq!(unreachable_doors(world), [], "seed {seed}");
        let (towns, content) = (by_size(world), world.content());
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
    pub(super) fn faults(&self, scale: f32) -> Vec<&'static str> {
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
    let mut towns: Vec<_> = views(world).filter(|view| view.people.count > 0).collect();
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
    for (view, since) in views(world).zip(&mut *since) {
        let price = DAYS.0 * view.people.count as f32 * view.market[grain].price(&content.goods[grain]);
        let journeys = world.geography().network.partners(view.city.id).iter();
        let journeys = journeys.filter(|it| world.resource::<Frontiers>().is_open(view.city.id, it));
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
