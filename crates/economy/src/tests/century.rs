//! What a hundred years must do to any world.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::*;
use crate::read::{city_views, of_every_city};

/// A price that sits at a bound through all four seasons is pinned.
const PINNED_DAYS: u32 = DAYS_PER_YEAR;
/// A city that falls to this share of its greatest population has declined.
const DECLINED: f32 = 0.8;

/// A town with this many buildings and its wall closed is a great one.
const GREAT: u32 = 400;

/// What became of the cities that a world began with.
struct Century {
    seed: String,
    cities: usize,
    /// The people of those still lived in, the fewest first.
    survivors: Vec<u32>,
    median_growth: f32,
    declined: usize,
    daughters: usize,
    /// The most days running that any price in any city sat at a bound.
    longest_at_bound: u32,
    median_buildings_at_10: u32,
    great_at_50: usize,
    /// The share of the years in which a living town had builders at work.
    building: f32,
}

impl Century {
    /// Audits the ledger after every turn.
    fn run(settings: &WorldSettings) -> Self {
        let mut world = resume(&founded(settings));
        let first = populations(&world);
        let (mut peaks, mut at_bound, mut longest_at_bound) = (first.clone(), Vec::new(), 0);
        let (mut median_buildings_at_10, mut great_at_50, mut years_lived) = (0, 0, 0);
        let (mut years_building, mut declined) = (BTreeSet::new(), BTreeSet::new());
        for turn in 1..=100 * DAYS_PER_YEAR {
            pass_days(&mut world, 1);
            assert_eq!(audit(&world), Ok(()), "seed {}, turn {turn}", settings.seed);
            for (city, (peak, now)) in peaks.iter_mut().zip(populations(&world)).enumerate() {
                *peak = now.max(*peak);
                declined.extend((now as f32 <= DECLINED * *peak as f32).then_some(city));
            }
            longest_at_bound = longest_at_bound.max(count_days_at_bound(&world, &mut at_bound));
            for (city, people) in of_every_city::<People>(&world).enumerate().filter(|it| it.1.count > 0) {
                years_lived += u32::from(turn % DAYS_PER_YEAR == 0);
                years_building.extend((people.builders > 0).then_some((city, (turn - 1) / DAYS_PER_YEAR)));
            }
            if turn == 10 * DAYS_PER_YEAR {
                let cities = summaries(&world);
                median_buildings_at_10 = median(cities.iter().map(|city| city.buildings as f32)) as u32;
            } else if turn == 50 * DAYS_PER_YEAR {
                let is_walled = |city| town(&world, city).unwrap().wall_progress() == 100;
                let large = summaries(&world).into_iter().filter(|city| city.buildings >= GREAT);
                great_at_50 = large.filter(|city| is_walled(city.id)).count();
            }
        }
        let last = &populations(&world)[..first.len()];
        let mut survivors: Vec<_> = last.iter().copied().filter(|&people| people > 0).collect();
        survivors.sort_unstable();
        Self {
            seed: settings.seed.clone(),
            cities: first.len(),
            survivors,
            median_growth: median(last.iter().zip(&first).map(|(&last, &first)| last as f32 / first as f32)),
            declined: declined.len(),
            daughters: world.resource::<Cities>().len() - first.len(),
            longest_at_bound,
            median_buildings_at_10,
            great_at_50,
            building: years_building.len() as f32 / years_lived as f32,
        }
    }

    fn extremes(&self) -> (u32, u32) {
        (self.survivors[0], self.survivors[self.survivors.len() - 1])
    }
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values[(values.len() - 1) / 2]
}

/// Adds today to each price's run of days at a bound, and gives the longest run.
fn count_days_at_bound(world: &World, runs: &mut Vec<IdMap<Good, u32>>) -> u32 {
    let content = world.content();
    let bounds = content.economy.coin.price_bounds;
    runs.resize_with(world.resource::<Cities>().len(), || IdMap::filled(&content.goods, 0));
    let mut longest = 0;
    for (view, runs) in city_views(world).zip(runs).filter(|(view, _)| view.city.rank != Rank::Ruin) {
        for (good, stall) in view.market.iter() {
            let is_at_bound = stall.dearness <= bounds.least.get() || stall.dearness >= bounds.most.get();
            runs[good] = if is_at_bound { runs[good] + 1 } else { 0 };
            longest = longest.max(runs[good]);
            if runs[good] == PINNED_DAYS {
                println!("{} is pinned: {stall:?}", content.goods[good].id);
            }
        }
    }
    longest
}

fn run_and_judge(worlds: Vec<WorldSettings>) -> Vec<Century> {
    let centuries: Vec<_> = worlds.par_iter().map(Century::run).collect();
    println!(
        "seed  survive  median growth  smallest  largest  declined  daughters  days at a bound  buildings at 10  great at 50  building"
    );
    for century in &centuries {
        let Century { seed, cities, median_growth, declined, daughters, longest_at_bound, .. } = century;
        let (survivors, (smallest, largest)) = (century.survivors.len(), century.extremes());
        println!(
            "{seed:>4}  {survivors:>4}/{cities:<2}  {median_growth:>12.1}x  {smallest:>8}  {largest:>7}  \
             {declined:>8}  {daughters:>9}  {longest_at_bound:>15}  {:>15}  {:>11}  {:>7.0}%",
            century.median_buildings_at_10,
            century.great_at_50,
            100.0 * century.building
        );
    }
    for century @ Century { seed, .. } in &centuries {
        let (smallest, largest) = century.extremes();
        assert!(century.survivors.len() * 5 >= century.cities * 4, "seed {seed}: too few survive");
        assert!(century.median_growth >= 5.0, "seed {seed}: the median city grows too little");
        assert!(largest >= 5 * smallest, "seed {seed}: the cities are too alike");
        assert!(century.declined > 0, "seed {seed}: none declines");
        assert!(century.longest_at_bound < PINNED_DAYS, "seed {seed}: a price is pinned");
        let early_buildings = century.median_buildings_at_10;
        assert!((50..=150).contains(&early_buildings), "seed {seed}: the first years' pace is off");
        assert!(century.building >= 0.9, "seed {seed}: the builders are often idle");
    }
    centuries
}

#[test]
fn two_small_worlds_thrive_for_a_century() {
    // Among fewer cities, the gap between the largest and the smallest is mostly luck.
    let world = |seed| WorldSettings { width: 162, height: 162, cities: 16, ..WorldSettings::new(seed) };
    run_and_judge(vec![world("1"), world("2")]);
}

#[test]
#[ignore = "takes minutes"]
fn twenty_worlds_thrive_for_a_century() {
    let centuries = run_and_judge((1..=20).map(|seed| WorldSettings::new(&seed.to_string())).collect());
    assert!(centuries.iter().all(|century| century.great_at_50 > 0), "a world has no great town");
}
