//! How long it takes to dig, furnish and stock a dungeon of each kind, at its deepest.

use std::{hint::black_box, time::Instant};

use burgage_atlas::DungeonSite;
use burgage_content::Content;
use burgage_grid::{Seed, Tile};

const SEEDS: u64 = 15;

fn main() {
    let content = Content::built_in();
    for (id, kind) in content.dungeons.iter() {
        let time = |number| {
            let site = DungeonSite::unnamed(
                id,
                Seed::from_text("bench").with(number),
                Tile::new(500, 500),
                kind.levels.most,
            );
            let start = Instant::now();
            black_box(burgage_detail::dig(&content, &site));
            start.elapsed().as_secs_f64() * 1e3
        };
        let mut times: Vec<_> = (0..SEEDS).map(time).collect();
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        println!(
            "A {} of {} levels: {median:.1} ms, and {worst:.1} at worst (target 50)",
            kind.name, kind.levels.most
        );
    }
}
