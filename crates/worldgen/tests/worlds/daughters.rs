use burgage_atlas::{CityId, RouteKind};
use burgage_worldgen::found_daughter;

use super::*;

#[test]
fn daughters_keep_the_placement_rule_join_the_network_and_change_nothing_older() {
    let (content, mut founded) = (Content::built_in(), 0);
    for before in worlds() {
        let mut atlas = before.clone();
        for round in 0..6 {
            let seed = atlas.seed.with(round);
            let parent = CityId(seed.below(atlas.sites.len()) as u32);
            let unchanged = (atlas.sites.len(), atlas.routes.len());
            let Some(daughter) = found_daughter(&mut atlas, &content, parent, seed, |_| false) else {
                assert_eq!((atlas.sites.len(), atlas.routes.len()), unchanged);
                continue;
            };
            let (road, parent, site) =
                (atlas.routes.last().unwrap(), atlas.site(parent), atlas.site(daughter));
            assert_eq!((road.to, road.kind), (daughter, RouteKind::Road));
            assert_eq!((site.culture, site.landmass), (parent.culture, parent.landmass));
            assert!(site.cell.steps_to(parent.cell) <= 26);
            founded += 1;
        }
        assert!(atlas.sites.starts_with(&before.sites) && atlas.routes.starts_with(&before.routes));
        let names: BTreeSet<_> = atlas.sites.iter().map(|site| &site.name.text).collect();
        assert_eq!(names.len(), atlas.sites.len());
        cities::assert_well_placed(&atlas);
        routes::assert_one_network(&atlas);
        routes::assert_sound_routes(&atlas);
    }
    assert!(founded > 50, "{founded}");
}

#[test]
fn a_city_that_does_not_exist_has_no_daughter() {
    let mut atlas = worlds().next().unwrap().clone();
    let (nobody, seed) = (CityId(atlas.sites.len() as u32), atlas.seed);
    assert_eq!(found_daughter(&mut atlas, &Content::built_in(), nobody, seed, |_| false), None);
}
