//! A small change of settings makes a small difference.

use super::*;

/// How many towns of one world are in another, with their names and within a few cells.
pub(crate) fn kept(before: &Atlas, after: &Atlas) -> usize {
    let is_kept = |site: &&burgage_atlas::CitySite| {
        after.sites.iter().any(|it| it.name == site.name && it.cell.steps_to(site.cell) <= 4)
    };
    before.sites.iter().filter(is_kept).count()
}

#[test]
fn a_two_point_change_of_sea_level_keeps_nine_towns_in_ten_with_their_names() {
    let seeds = std::env::var("BURGAGE_SEEDS").map_or(3, |count| count.parse().expect("a number of seeds"));
    for (world_type, from) in
        [("continents", 60), ("continents", 52), ("continents", 68), ("archipelago", 74), ("gulf", 42)]
    {
        let counts = (0..seeds).into_par_iter().flat_map_iter(|seed: u32| {
            let world = |sea| generate(&settings(world_type, [256, 256, sea, 40], &seed.to_string()));
            let before = world(from);
            [from - 2, from + 2].map(|sea| {
                let after = world(sea);
                assert!(after.landmasses.iter().any(|land| land.name == before.landmasses[0].name));
                kept(&before, &after)
            })
        });
        let counts: Vec<_> = counts.collect();
        println!("{world_type} from {from}: {counts:?}");
        assert!(
            counts.iter().sum::<usize>() * 10 >= 9 * 40 * counts.len(),
            "{world_type} from {from}: {counts:?}"
        );
        assert!(from != 60 || counts.iter().all(|&count| count >= 36), "{counts:?}");
    }
}

#[test]
fn a_little_more_warmth_rain_or_mountain_keeps_most_towns() {
    let usual = settings("continents", [256, 256, 0, 40], "steady");
    let changes = [
        WorldSettings { warmth: 1, ..usual.clone() },
        WorldSettings { rain: 110, ..usual.clone() },
        WorldSettings { mountains: 110, ..usual.clone() },
    ];
    let before = generate(&usual);
    for change in changes {
        assert!(kept(&before, &generate(&change)) >= 34, "{change:?}");
    }
}
