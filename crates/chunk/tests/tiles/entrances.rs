use std::collections::BTreeSet;

use burgage_atlas::DungeonSite;
use burgage_content::schema::Passage;
use burgage_grid::flood;
use burgage_layout::Use;

use super::*;

fn sites(worlds: &'static [Sources]) -> impl Iterator<Item = (&'static Sources, &'static DungeonSite)> {
    worlds.iter().flat_map(|sources| sources.fields.atlas().dungeons.iter().map(move |site| (sources, site)))
}

#[test]
fn every_world_has_dungeons_that_keep_apart_and_differ_in_name() {
    for atlas in WORLDS.iter().map(|sources| sources.fields.atlas()) {
        assert!(!atlas.dungeons.is_empty(), "none in {}", atlas.settings.seed);
        for (index, site) in atlas.dungeons.iter().enumerate() {
            let clashes =
                |other: &DungeonSite| other.grounds().overlaps(site.grounds()) || other.name == site.name;
            assert!(!atlas.dungeons[..index].iter().any(clashes), "{}", site.name.text);
        }
    }
    let kinds: BTreeSet<_> = sites(&WORLDS).map(|(_, site)| site.kind).collect();
    assert_eq!(kinds.len(), WORLDS[0].content.dungeons.len());
}

#[test]
fn an_entrance_in_the_wild_can_be_walked_to_from_a_road_after_new_towns_are_founded() {
    let mut count = 0;
    for (sources, site) in sites(&COLONISED).filter(|(_, site)| !site.is_under_town) {
        let (content, mut tiles) = (&*sources.content, TileCache::default());
        let start = Tile::containing(site.trail.0[0]);
        assert!(content.land.roads.contains(&tiles.get(sources, start).ground), "{}", site.name.text);
        assert_eq!(tiles.get(sources, site.entrance).passage(content), Some(Passage::Down));
        let reached =
            flood(start, site.trail_bounds().unwrap(), |tile| tiles.get(sources, tile).is_walkable(content));
        assert!(reached[site.entrance], "{}", site.name.text);
        assert!(sources.town_at(site.entrance).is_none(), "{}", site.name.text);
        count += 1;
    }
    assert!(count >= 10, "only {count}");
}

#[test]
fn an_entrance_under_a_town_stays_on_the_open_street_with_room_for_its_shaft() {
    let mut count = 0;
    for (sources, site) in sites(&COLONISED).filter(|(_, site)| site.is_under_town) {
        let (content, chunk) = (&*sources.content, sources.chunk(site.entrance.cell()));
        assert_eq!(chunk.get(site.entrance).passage(content), Some(Passage::Down));
        assert!(site.entrance.steps_to(sources.fields.atlas().site(site.city).centre) <= 2);
        for tile in Area::around(site.entrance, 1).iter().map(|tile| chunk.get(tile)) {
            let usage = tile.town.map(|town| town.usage);
            assert!(matches!(usage, Some(Use::Square | Use::Road | Use::Alley | Use::Quay)), "{usage:?}");
            assert!(tile.is_walkable(content));
        }
        count += 1;
    }
    assert!(count >= 5, "only {count}");
}
