//! The gazetteer, held against the world that it tells of.

use bevy::ecs::world::World;
use burgage_atlas::Surface;
use burgage_export::{Export, Format, Subject};
use burgage_grid::Area;
use burgage_sim::{Action, Meddling, Power, ReadEconomy};

use super::*;
use crate::specimens::{exported, worlds};

#[test]
fn the_gazetteer_is_one_file_whose_every_link_leads_somewhere() {
    let page = grown("world --format html --scale 4").text();
    let values =
        |attribute: &'static str| page.split(attribute).skip(1).map(|rest| rest.split('"').next().unwrap());
    let cities = grown("world").json()["cities"].take();
    assert!(
        list(&cities).iter().all(|city| page.contains(&format!("<h3>{} ", city["name"].as_str().unwrap())))
    );
    assert_eq!(values(" alt=\"").filter(|&alt| alt != "Arms").count(), 1 + list(&cities).len());
    assert!(values(" src=\"").all(|source| source.starts_with("data:image/")));
    let ids: Vec<_> = values(" id=\"").map(|id| format!("#{id}")).collect();
    assert!(values(" href=\"").all(|link| ids.iter().any(|id| id == link)));
    assert!(page.split_once("id=\"chronicle\"").unwrap().1.matches("<time>").count() >= list(&cities).len());
}

fn entries(page: &str) -> impl Iterator<Item = (usize, &str)> {
    page.split("<article id=\"city-").skip(1).map(|rest| {
        let (id, entry) = rest.split_once('"').unwrap();
        (id.parse().unwrap(), entry.split_once("</article>").unwrap().0)
    })
}

/// Shakes the smallest town until nobody is left.
fn with_a_ruin(mut world: World) -> World {
    let city = burgage_sim::summaries(&world).into_iter().min_by_key(|it| it.population).unwrap().id;
    let at = world.atlas().site(city).centre;
    for day in 0..20 * burgage_sim::DAYS_PER_YEAR {
        if burgage_sim::populations(&world)[city.index()] == 0 {
            break;
        }
        for power in [Power::Wither, Power::Plague, Power::Earthquake].into_iter().filter(|_| day % 30 == 0) {
            _ = burgage_sim::act(&mut world, Action::Meddle(Meddling { power, at, to: None, ore: None }));
        }
        burgage_sim::act(&mut world, Action::PassTurn).unwrap();
    }
    world
}

#[test]
fn every_town_has_its_paragraphs_and_three_hooks_and_they_are_true_of_it() {
    let mut ruins = 0;
    for world in worlds().chain(worlds().take(1).map(with_a_ruin)) {
        let page = exported(&world, Export { scale: Some(1), ..Export::new(Subject::World, Format::Html) });
        let (page, atlas) = (String::from_utf8(page).unwrap(), world.atlas());
        let values =
            |attribute| page.split(attribute).skip(1).map(|rest| rest.split([' ', '>']).next().unwrap());
        let ids: BTreeSet<_> = values(" id=").collect();
        assert_eq!(values(" href=#").find(|link| !ids.contains(link)), None);
        for (id, entry) in entries(&page) {
            let (city, site) = (atlas.city_ids().nth(id).unwrap(), &atlas.sites[id]);
            let (report, sight) =
                (burgage_sim::report(&world, city).unwrap(), entry.split_once("<blockquote>").unwrap().1);
            let is_near_sea =
                Area::around(site.cell, 3).iter().any(|cell| atlas.surface.get(cell) == Some(&Surface::Sea));
            assert!(
                !(is_near_sea && sight.contains(" inland,")) && (!site.is_port || sight.contains("the sea")),
                "{sight}"
            );
            let near = burgage_sim::town(&world, city).unwrap().area().cells().grown(1);
            let could_touch_sea = near.iter().any(|cell| atlas.surface.get(cell) == Some(&Surface::Sea));
            assert!(
                could_touch_sea
                    || site.is_port
                    || !["by the sea", "meets the sea", "of the sea"].iter().any(|it| sight.contains(it)),
                "{sight}"
            );
            assert_eq!(entry.matches("<li>").count(), 3, "{sight}");
            if report.summary.population == 0 {
                assert!(
                    sight.contains("ruins") && !["steward is", "Onward"].iter().any(|it| sight.contains(it)),
                    "{sight}"
                );
                ruins += 1;
                continue;
            }
            assert!(
                ["Living", "Power", "Ambitions"].iter().all(|it| entry.contains(&format!("<b>{it}."))),
                "{sight}"
            );
            let realm = burgage_sim::realms(&world).into_iter().find(|it| it.towns.contains(&city)).unwrap();
            assert!(
                entry.contains(&format!("href=#r{}>", realm.id.0))
                    && entry.contains(&format!("href=#p{}>", realm.ruler.0))
            );
            let is_walled = burgage_sim::town(&world, city).unwrap().is_walled();
            assert_eq!(
                ["Within its", "Behind its gates"].iter().any(|it| sight.contains(it)),
                is_walled,
                "{sight}"
            );
            assert!(!sight.contains(['{', '}']), "{sight}");
        }
    }
    assert!(ruins > 0);
}

#[test]
fn a_world_on_its_first_day_has_hooks_too() {
    let page = small("world --format html --scale 1").text();
    assert!(entries(&page).count() == 4 && entries(&page).all(|(_, entry)| entry.contains("<li>")));
}
