//! A players' copy holds no secret, where the game master's holds them all.

use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_content::schema::Purpose;
use burgage_export::{Audience, Export, Format, Subject};
use burgage_grid::{Floor, Spot, Tile};
use burgage_layout::Way;
use burgage_sim::ReadEconomy;

use super::*;
use crate::{
    battle_maps::image_in,
    specimens::{exported, json_of, places, worlds},
};

fn both(export: Export) -> [Export; 2] {
    [Audience::GameMaster, Audience::Players].map(|audience| Export { audience, ..export })
}

/// The ids of the kinds that must not be given away, listed here apart from the game's own rule.
fn secret_kinds(content: &Content) -> BTreeSet<&str> {
    let uses = [Purpose::Trap, Purpose::Prowler, Purpose::Vault, Purpose::Key, Purpose::Coin];
    let used = content
        .details
        .iter()
        .filter(|(_, it)| uses.iter().any(|&purpose| it.serves(purpose)))
        .map(|(id, _)| id);
    let rooms = content.dungeons.iter().flat_map(|(_, it)| [it.strongroom, it.hoard_room]);
    let kinds =
        used.chain(rooms).chain(content.delving.treasures.iter().copied()).chain(content.delving.chests);
    kinds
        .map(|id| content.details[id].id.as_str())
        .chain(["strongroom", "strongbox", "gold_bar", "signet"])
        .collect()
}

#[test]
fn no_data_names_a_secret() {
    let content = Content::built_in();
    let secrets = secret_kinds(&content);
    let mut told = BTreeSet::new();
    for world in worlds() {
        let largest = burgage_sim::summaries(&world).into_iter().max_by_key(|it| it.population).unwrap().id;
        let subjects = places(&world).into_iter().chain([Subject::Town(largest)]);
        let tmx = |it: Subject| {
            it.floors(&burgage_sim::sources(&world))
                .into_iter()
                .map(move |z| Export { floor: Some(z), ..Export::new(it, Format::Tmx) })
        };
        for export in subjects.flat_map(|it| {
            tmx(it)
                .take(if matches!(it, Subject::Town(_)) { 0 } else { 4 })
                .chain([Export::new(it, Format::Json)])
        }) {
            let [master, players] = both(export).map(|it| String::from_utf8(exported(&world, it)).unwrap());
            let named = |text: &str| -> Vec<_> {
                secrets.iter().filter(|id| text.contains(&format!("\"{id}\""))).copied().collect()
            };
            told.extend(named(&master));
            assert_eq!(named(&players), [""; 0], "{export:?}");
            assert!(
                !players.contains("\"opens\"")
                    && !players.contains("\"difficulty\"")
                    && !players.contains("\"held\":\"in\"")
            );
        }
    }
    assert!(
        ["vault", "strongroom", "hoard", "key", "pit_trap"].iter().all(|kind| told.contains(kind)),
        "{told:?}"
    );
}

#[test]
fn no_picture_shows_a_trap_a_vault_or_a_chest_and_no_wall_betrays_a_way_in() {
    let (mut hidden, mut closed) = (0, BTreeSet::new());
    for world in worlds() {
        let (sources, content) = (burgage_sim::sources(&world), world.content());
        let secrets = secret_kinds(content);
        for subject in places(&world) {
            let place = match subject {
                Subject::Building(city, id) => PlaceId::Building(city, id),
                Subject::Dungeon(id) => PlaceId::Dungeon(id),
                _ => unreachable!(),
            };
            let interior = sources.interior(place).unwrap();
            let ways = sources.building(place).map_or(&[][..], |it| &it.ways_in);
            let mut things: Vec<_> =
                interior.squares().filter_map(|(at, it)| Some((at, interior.node(it.thing?).kind))).collect();
            things.retain(|&(_, kind)| secrets.contains(content.details[kind].id.as_str()));
            let floors = things
                .iter()
                .map(|(at, _)| at.floor)
                .chain([Floor::GROUND, Floor::CELLAR].into_iter().filter(|_| !ways.is_empty()));
            for floor in
                floors.filter(|floor| subject.floors(&sources).contains(floor)).collect::<BTreeSet<_>>()
            {
                let area = subject.frame(&sources, floor).unwrap();
                let maps =
                    both(Export { floor: Some(floor), scale: Some(16), ..Export::new(subject, Format::Vtt) })
                        .map(|it| json_of(&world, it));
                let pictures = maps.each_ref().map(image_in);
                let differs = |tile: Tile| {
                    let (x, y) = (16 * (tile.x - area.min.x) as u32, 16 * (tile.y - area.min.y) as u32);
                    let [master, players] =
                        pictures.each_ref().map(|it| imageops::crop_imm(it, x, y, 16, 16).to_image());
                    master != players
                };
                for (at, kind) in things.iter().filter(|(at, _)| at.floor == floor) {
                    assert!(differs(at.tile), "{} at {at:?}", content.details[*kind].id);
                    hidden += 1;
                }
                let has = |map: &Value, list_name: &str, tile: Tile| {
                    let middle = tile.centre() - area.min.corner();
                    list(&map[list_name])
                        .iter()
                        .any(|it| it["position"]["x"] == middle.x && it["position"]["y"] == middle.y)
                };
                for way in ways {
                    let opening = if way.kind == Way::Hatch {
                        Spot::from(way.inside()).down()
                    } else {
                        way.tile.into()
                    };
                    if way.kind.is_secret() && opening.floor == floor {
                        assert!(!has(&maps[1], "portals", opening.tile), "{way:?}");
                        assert!(!has(&maps[0], "portals", opening.tile) || differs(opening.tile), "{way:?}");
                        closed.extend(differs(opening.tile).then_some(way.kind));
                    }
                }
            }
            let [master, players] = both(Export::new(subject, Format::Json)).map(|it| json_of(&world, it));
            for way in ways.iter().filter(|way| matches!(way.kind, Way::Postern | Way::Hatch)) {
                let letters = [&master, &players].map(|it| walk(it, (way.tile.x.into(), way.tile.y.into())));
                assert!(
                    letters[0] != letters[1] && letters[1] == if way.kind == Way::Hatch { '.' } else { '#' },
                    "{way:?} {letters:?}"
                );
            }
        }
    }
    assert!(hidden > 100, "{hidden}");
    assert_eq!(closed, [Way::Postern, Way::Climb, Way::Window, Way::Hatch].into());
}

#[test]
fn nothing_gives_away_a_dungeon_a_hook_or_the_seed_from_which_all_could_be_made() {
    let world = worlds().next().unwrap();
    let atlas = world.atlas();
    let giveaways: Vec<_> = [
        atlas.settings.code(),
        "“oak”".to_owned(),
        "\"seed\"".to_owned(),
        "Hooks".to_owned(),
        "Dungeon".to_owned(),
    ]
    .into_iter()
    .chain(atlas.dungeons.iter().map(|site| site.name.text.clone()))
    .collect();
    let formats = [Format::Html, Format::Svg, Format::GeoJson, Format::Text, Format::Json];
    let towns = atlas.dungeons.iter().filter(|it| it.is_under_town).map(|it| it.city).chain([CityId(0)]);
    let exports = formats
        .map(|it| Export::new(Subject::World, it))
        .into_iter()
        .chain([Export::new(Subject::History, Format::Html)]);
    for export in exports.chain(towns.map(|it| Export::new(Subject::Town(it), Format::Svg))) {
        let export = Export { has_key: export.takes_key(), ..export };
        let [master, players] = both(export).map(|it| String::from_utf8(exported(&world, it)).unwrap());
        assert!(
            matches!(export.subject, Subject::Town(_)) || giveaways.iter().any(|it| master.contains(it)),
            "{export:?}"
        );
        assert_eq!(giveaways.iter().find(|it| players.contains(*it)), None, "{export:?}");
        assert!(!both(export)[1].file_name(&burgage_sim::sources(&world)).contains("oak"));
    }
}

#[test]
fn making_a_players_copy_takes_nothing_from_the_game() {
    let world = worlds().next().unwrap();
    let [master, players] = both(Export::new(places(&world)[0], Format::Json));
    let before = exported(&world, master);
    assert!(exported(&world, players) != before && exported(&world, master) == before);
}
