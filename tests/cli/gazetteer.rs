//! The gazetteer, held against the world that it tells of.

use burgage_atlas::Surface;
use burgage_export::{Export, Format, Subject};
use burgage_grid::Area;
use burgage_sim::ReadEconomy;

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

#[test]
fn every_town_has_its_paragraphs_and_three_hooks_and_they_are_true_of_it() {
    for world in worlds() {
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
            assert_eq!(entry.matches("<li>").count(), 3, "{sight}");
            if report.summary.population == 0 {
                assert!(
                    sight.contains("ruins") && !["steward is", "Onward"].iter().any(|it| sight.contains(it)),
                    "{sight}"
                );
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
                ["Within its", "Beyond the gate"].iter().any(|it| sight.contains(it)),
                is_walled,
                "{sight}"
            );
            assert!(!sight.contains(['{', '}']), "{sight}");
        }
    }
}

#[test]
fn a_world_on_its_first_day_has_hooks_too() {
    let page = small("world --format html --scale 1").text();
    assert!(entries(&page).count() == 4 && entries(&page).all(|(_, entry)| entry.contains("<li>")));
}
