//! A saved game's timeline shows each year as it was.

use super::*;

#[test]
fn the_timeline_has_the_faiths_and_the_villages_of_the_time() {
    let settings =
        WorldSettings { width: 112, height: 112, cities: 9, sea_percent: 45, ..WorldSettings::new("ash") };
    let content = Content::built_in();
    let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
    let (mut world, mut seen) = (sim::new_world(sim::found(atlas, &content), content.clone()), Vec::new());
    for turn in (1..=8).map(|number| number * 15 * sim::DAYS_PER_YEAR) {
        pass_turns(&mut world, 15 * sim::DAYS_PER_YEAR);

        seen.push((turn, sim::faiths(&world, turn), sim::headcounts(&world).villages.iter().sum::<u32>()));
    }
    let saved = read(&Shelf::new().save("oak", &sim::snapshot(&world), &content), &content).unwrap().1;
    let world = sim::new_world(saved, content);
    assert!(!seen[7].1.starts_with(&seen[0].1) && seen[7].2 > 2 * seen[0].2, "little has changed");
    for (turn, faiths, villagers) in seen {
        assert!(sim::faiths(&world, turn).starts_with(&faiths), "turn {turn}");
        let shown: u32 = sim::past(&world, turn).headcounts.villages.iter().sum();
        assert!(
            shown.abs_diff(villagers) <= villagers / 4,
            "{shown} villagers for {villagers} on turn {turn}"
        );
    }
}
