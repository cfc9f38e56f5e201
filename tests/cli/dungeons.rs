//! `dungeon`, in each of its formats.

use super::*;

type Spot = (i64, i64, i64);

fn spot(value: &Value) -> Spot {
    (number(&value[0]), number(&value[1]), number(&value[2]))
}

fn walk_letter(dungeon: &Value, (x, y, z): Spot) -> char {
    let ((left, top), floor) =
        (point(&dungeon["origin"]), list(&dungeon["floors"]).iter().find(|it| it["z"] == z));
    floor.map_or(' ', |floor| letter(&floor["walk"], (x - left, y - top)))
}

#[test]
fn every_open_tile_of_every_listed_dungeon_is_reached_from_its_entrance() {
    let world = grown("world").json();
    assert!(!list(&world["dungeons"]).is_empty());
    for listed in list(&world["dungeons"]) {
        let dungeon = grown("dungeon").word(&listed["name"].as_str().unwrap().to_lowercase()).json();
        assert_eq!([&dungeon["id"], &dungeon["entrance"]], [&listed["id"], &listed["entrance"]]);
        let (mut reached, mut frontier) = (BTreeSet::new(), vec![spot(&dungeon["entrance"])]);
        while let Some(here @ (x, y, z)) = frontier.pop() {
            let letter = walk_letter(&dungeon, here);
            if !" #".contains(letter) && reached.insert(here) {
                frontier.extend([(x + 1, y, z), (x - 1, y, z), (x, y + 1, z), (x, y - 1, z)]);
                frontier.extend("<X".contains(letter).then_some((x, y, z + 1)));
                frontier.extend(">X".contains(letter).then_some((x, y, z - 1)));
            }
        }
        let rows = list(&dungeon["floors"]).iter().flat_map(|floor| list(&floor["walk"]));
        let open = rows.flat_map(|row| row.as_str().unwrap().chars()).filter(|&it| !" #".contains(it));
        assert_eq!(reached.len(), open.count());
        assert_eq!(list(&dungeon["floors"]).len() as i64, number(&listed["levels"]) + 2);
        assert!(list(&dungeon["locks"]).iter().all(|lock| walk_letter(&dungeon, spot(&lock["at"])) == '+'));
    }
}

#[test]
fn a_dungeon_is_printed_and_drawn_and_what_is_not_there_is_refused() {
    let text = grown("dungeon 0").text();
    assert!(text.contains("Level 3 (floor -4)") && text.contains("Prowlers"), "{text}");
    let [first, second] =
        ["", "--floor -3"].map(|floor| grown(&format!("dungeon 0 --format png {floor}")).bytes());
    assert!(first.starts_with(b"\x89PNG") && second.starts_with(b"\x89PNG") && first != second);
    assert!(grown("dungeon 0 --format tmx").text().contains("<map"));
    grown("dungeon 999").refuses(1, "there is no dungeon 999");
    grown("dungeon nowhere").refuses(1, "the nearest is");
    grown("dungeon 0 --format png --floor -15").refuses(1, "has no floor -15");
    grown("dungeon 0 --format gif").refuses(2, "not gif");
}
