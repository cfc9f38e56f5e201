//! Where light falls, and what can be seen by it.

use burgage_grid::{Area, Floor, Tile};

use super::*;
use crate::stealth::light_at;

#[test]
fn streets_have_pools_of_light_with_dark_between_and_a_cellar_is_dark_at_noon() {
    let mut world = resume(&NIGHT);
    let (rules, area) =
        (&Content::built_in().stealth.light, Area::around(world.resource::<Character>().tile, 30));
    let night = lightmap(&mut world, area, Floor::GROUND, 0.0, |_| true);
    let dark = area.iter().filter(|&tile| night.at(tile).brightness(rules) == Brightness::Dark).count();
    assert!(
        (area.len() / 3..area.len() * 19 / 20).contains(&dark),
        "{dark} of {} tiles are dark",
        area.len()
    );
    let posts: Vec<_> =
        lamps_in(&mut world, area, Floor::GROUND).into_iter().filter(|lamp| !lamp.is_furnishing).collect();
    assert!(posts.len() >= 8);
    for lamp in posts {
        assert_eq!(night.at(lamp.at.tile).brightness(rules), Brightness::Bright);
        assert_eq!(light_at(&mut world, lamp.at), night.at(lamp.at.tile));
    }
    let [street, cellar] =
        [Floor::GROUND, Floor::CELLAR].map(|floor| lightmap(&mut world, area, floor, 1.0, |_| true).sky);
    assert!(street.values().contains(&Light(100)) && street.values().contains(&Light(50)));
    assert!(cellar.values().iter().all(|&light| light == Light(0)));
}

#[test]
fn no_light_passes_a_wall() {
    let mut world = resume(&NIGHT);
    let area = Area::around(world.resource::<Character>().tile, 25);
    for lamp in
        lamps_in(&mut world, area.grown(8), Floor::GROUND).into_iter().filter(|lamp| lamp.is_furnishing)
    {
        stealth::douse(&mut world, lamp.at);
    }
    world.resource_mut::<Watch>().guards.clear();
    let (map, sources) = (lightmap(&mut world, area, Floor::GROUND, 0.0, |_| true), sources(&world));
    let town = &sources.towns[largest(&world).index()];
    let homes = town.buildings().filter(|it| it.is_finished() && !it.is_wrecked() && it.ways_in.is_empty());
    let homes =
        homes.filter(|it| it.footprint.iter().all(|(_, part)| part != burgage_layout::Part::Courtyard));
    let rooms = homes
        .flat_map(|it| it.footprint.iter())
        .filter(|&(tile, part)| part.is_inside() && area.contains(tile));
    let rooms: Vec<_> = rooms.map(|(tile, _)| tile).collect();
    let is_beside_light = |tile: &&Tile| Area::around(**tile, 2).iter().any(|near| map.at(near) > Light(40));
    assert!(rooms.iter().filter(is_beside_light).count() > 5, "no lamp stands near a house");
    assert!(rooms.iter().all(|&tile| map.flames[tile] == Light(0)));
}

#[test]
fn nobody_is_seen_through_a_wall_or_from_afar_in_the_dark_and_the_gaze_drawn_is_the_gaze_used() {
    let Stage { mut world, mark, .. } = Stage::new();
    let rules = &Content::built_in().stealth;
    let (mut walled, mut shadowed, mut far) = (0, 0, 0);
    let eyes =
        patrols(&mut resume(&NIGHT), mark.city).into_iter().filter(|patrol| patrol.post == Some(mark.place));
    for (index, eye) in eyes.flat_map(|patrol| patrol.steps).step_by(5).enumerate() {
        let facing = Dir::ALL[index % 8];
        let drawn = gaze(&mut world, eye, facing);
        for target in Area::around(eye.tile, 10).iter().map(|tile| tile.on(eye.floor)) {
            if !is_open(&mut world, target) {
                continue;
            }
            let is_seen = stealth::can_see(&mut world, eye, facing, target);
            assert_eq!(is_seen, drawn.iter().any(|&(tile, _)| tile == target.tile));
            let (distance, is_ahead) =
                (eye.steps_to(target), target == along(eye, facing, eye.steps_to(target)));
            let mut between = (1..distance).map(|tiles| along(eye, facing, tiles));
            if is_ahead && Ground::with(&mut world, |ground, _| between.any(|spot| ground.blocks_sight(spot)))
            {
                walled += 1;
                assert!(!is_seen, "{target:?} is seen through a wall from {eye:?}");
            } else if (is_ahead || is_seen) && distance > rules.sight.dark.get() {
                let is_dark = light_at(&mut world, target).brightness(&rules.light) == Brightness::Dark;
                (shadowed, far) = (shadowed + i32::from(is_dark), far + i32::from(is_seen));
                assert!(!is_dark || !is_seen, "{target:?} is seen in the dark from {eye:?}");
            }
        }
    }
    assert!(
        walled > 5 && shadowed > 5 && far > 5,
        "{walled} behind walls, {shadowed} in the dark, {far} far"
    );
}

#[test]
fn a_doused_torch_leaves_its_gate_dark_until_a_guard_relights_it() {
    let Stage { mut world, mark, .. } = Stage::new();
    let torches = lamps_in(&mut world, mark.grounds.grown(-1), Floor::GROUND)
        .into_iter()
        .filter(|it| !it.is_furnishing);
    let torch = torches.min_by_key(|torch| torch.at.steps_to(mark.gate)).unwrap().at;
    let (lit, home) = (light_at(&mut world, torch), world.resource::<Character>().at());
    put(&mut world, torch);
    thieve(&mut world, Thieving::Douse(torch)).unwrap();
    assert!(light_at(&mut world, torch) < lit);
    assert_eq!(thieve(&mut world, Thieving::Douse(torch)), Err(Refusal::NothingThere));
    put(&mut world, home);
    let was_relit = (0..400).any(|_| {
        wait(&mut world, 1);
        !is_doused(&world, torch)
    });
    assert!(was_relit && guards(&world)[0].at.is_beside(torch));
}
