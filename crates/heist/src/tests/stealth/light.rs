//! Where light falls, and what can be seen by it.

use burgage_actors::{Brightness, Douse, Light, is_doused};

use super::*;

#[test]
fn streets_have_pools_of_light_with_dark_between_and_a_cellar_is_dark_at_noon() {
    let world = resume(&NIGHT);
    let (rules, area) = (&world.content().stealth.light, Area::around(here(&world).tile, 30));
    let lighting = Lighting::of(&world);
    let night = lighting.lightmap(area, Floor::GROUND, 0.0, |_| true);
    let dark = area.iter().filter(|&tile| night.at(tile).brightness(rules) == Brightness::Dark).count();
    let all = area.len();
    assert!((all / 3..all * 19 / 20).contains(&dark), "{dark} of {all} tiles are dark");
    let mut posts = lighting.lamps_in(area, Floor::GROUND);
    posts.retain(|lamp| !lamp.is_furnishing);
    assert!(posts.len() >= 8);
    for lamp in posts {
        assert_eq!(night.at(lamp.at.tile).brightness(rules), Brightness::Bright);
        assert_eq!(lighting.light_at(lamp.at), night.at(lamp.at.tile));
    }
    let [street, cellar] =
        [Floor::GROUND, Floor::CELLAR].map(|floor| lighting.lightmap(area, floor, 1.0, |_| true).sky);
    assert!(street.values().contains(&Light(100)) && street.values().contains(&Light(50)));
    assert!(cellar.values().iter().all(|&light| light == Light(0)));
}

#[test]
fn no_light_passes_a_wall() {
    let mut world = resume(&NIGHT);
    let area = Area::around(world.resource::<Character>().tile, 25);
    let lamps = Lighting::of(&world).lamps_in(area.grown(8), Floor::GROUND);
    for lamp in lamps.into_iter().filter(|lamp| lamp.is_furnishing) {
        world.trigger(Douse(lamp.at));
    }
    keep_guards(&mut world, |_| false);
    let (map, sources) = (Lighting::of(&world).lightmap(area, Floor::GROUND, 0.0, |_| true), sources(&world));
    let town = &sources.towns[largest(&world).index()];
    let homes = town.buildings().filter(|it| it.is_finished() && !it.is_wrecked() && it.ways_in.is_empty());
    let homes = homes.filter(|it| it.footprint.iter().all(|(_, part)| part != Part::Courtyard));
    let inside = homes.flat_map(|it| it.footprint.iter()).filter(|&(_, part)| part.is_inside());
    let rooms: Vec<_> = inside.map(|(tile, _)| tile).filter(|&tile| area.contains(tile)).collect();
    let is_beside_light = |tile: &&Tile| Area::around(**tile, 2).iter().any(|near| map.at(near) > Light(40));
    assert!(rooms.iter().filter(is_beside_light).count() > 5, "no lamp stands near a house");
    assert!(rooms.iter().all(|&tile| map.flames[tile] == Light(0)));
}

#[test]
fn nobody_is_seen_through_a_wall_or_from_afar_in_the_dark_and_the_gaze_drawn_is_the_gaze_used() {
    let Stage { world, mark, .. } = Stage::new();
    let (rules, lighting) = (&world.content().stealth, Lighting::of(&world));
    let (mut walled, mut shadowed, mut far) = (0, 0, 0);
    let eyes =
        patrols(&resume(&NIGHT), mark.city).into_iter().filter(|patrol| patrol.post == Some(mark.place));
    for (index, eye) in eyes.flat_map(|patrol| patrol.steps).step_by(5).enumerate() {
        let facing = Dir::ALL[index % 8];
        let drawn = lighting.gaze((eye, facing).into());
        for target in Area::around(eye.tile, 10).iter().map(|tile| tile.on(eye.floor)) {
            if !is_open(&world, target) {
                continue;
            }
            let is_seen = lighting.can_see((eye, facing).into(), target);
            assert_eq!(is_seen, drawn.iter().any(|&(tile, _)| tile == target.tile));
            let (distance, is_ahead) =
                (eye.steps_to(target), target == along(eye, facing, eye.steps_to(target)));
            let mut between = (1..distance).map(|tiles| along(eye, facing, tiles));
            if is_ahead && between.any(|spot| tile_map(&world).blocks_sight(spot)) {
                walled += 1;
                assert!(!is_seen, "{target:?} is seen through a wall from {eye:?}");
            } else if (is_ahead || is_seen) && distance > rules.sight.dark.get() {
                let is_dark = lighting.light_at(target).brightness(&rules.light) == Brightness::Dark;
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
    let lamps = Lighting::of(&world).lamps_in(mark.grounds.grown(-1), Floor::GROUND);
    let torches = lamps.into_iter().filter(|it| !it.is_furnishing);
    let torch = torches.min_by_key(|torch| torch.at.steps_to(mark.gate)).unwrap().at;
    let (lit, home) = (Lighting::of(&world).light_at(torch), here(&world));
    put(&mut world, torch);
    thieve(&mut world, Thieving::Douse(torch)).unwrap();
    assert!(Lighting::of(&world).light_at(torch) < lit);
    assert_eq!(thieve(&mut world, Thieving::Douse(torch)), Err(Refusal::NothingThere));
    put(&mut world, home);
    let was_relit = (0..400).any(|_| {
        wait(&mut world, 1);
        !is_doused(&world, torch)
    });
    assert!(was_relit && guards(&world)[0].at.is_beside(torch));
}
