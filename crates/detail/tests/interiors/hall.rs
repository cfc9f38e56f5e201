//! A plain hall whose door is to the south, furnished by a mod's rules, and the questions to ask of it.

use burgage_content::{Files, Problems};
use serde_json::json;

use super::*;

pub(super) fn modded(details: &str) -> Result<Content, Problems> {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("details.ron"), format!("[{details}]")).unwrap();
    Content::load(Files::built_in().with_mod(folder.path())?)
}

pub(super) fn template(id: &str, nature: &str, rest: &str) -> String {
    format!(r#"(id: "{id}", name: "{id}", description: "", nature: {nature}, {rest}),"#)
}

pub(super) struct Hall {
    pub(super) content: Content,
    pub(super) building: Building,
    pub(super) room: Area<Tile>,
}

impl Hall {
    /// Its templates are the bare rooms "a", "b" and "c", the furniture "block" and "mat", and the item "pin".
    pub(super) fn new(width: i32, height: i32, storeys: u8, rules: &str) -> Self {
        let mut details =
            template("hut", "Place", &format!(r#"fills: [Building("hut")], children: [{rules}]"#));
        details.extend(["a", "b", "c"].map(|id| template(id, "Room", "size: Tiles(2, 2)")));
        details += &template("block", "Furniture", "blocks_movement: true, uses: [Container]");
        details += &(template("mat", "Furniture", "") + &template("pin", "Item", ""));
        let content = modded(&details).unwrap();
        let room = Area::new(Tile::new(1, 1), width, height);
        let door = Tile::new(1 + width / 2, height + 1);
        let symbol = |tile: Tile| match room.contains(tile) {
            true => '.',
            false if tile == door => '+',
            false => '#',
        };
        let parts: String = room.grown(1).iter().map(symbol).collect();
        let building = Building {
            kind: content.buildings.require("hut").unwrap(),
            footprint: serde_json::from_value(json!({ "area": room.grown(1), "parts": parts })).unwrap(),
            bounds: room.grown(1),
            doors: vec![door],
            facing: Dir::South,
            condition: Condition::Kept,
            storeys,
            ..Building::clone(&TOWNS[0].interiors[0].0)
        };
        Self { content, building, room }
    }

    pub(super) fn furnishings(&self, count: u64) -> impl Iterator<Item = Interior> {
        (0..count).map(|number| {
            let building = Building { seed: Seed::from_text("hall").with(number), ..self.building.clone() };
            furnish(&self.content, &TOWNS[0].town, &building)
        })
    }

    /// Asserts that a property holds for several generated interiors.
    #[track_caller]
    pub(super) fn always(&self, holds: impl Fn(&Inside) -> bool) {
        for interior in self.furnishings(25) {
            let inside = Inside { content: &self.content, interior };
            assert!(holds(&inside), "{}", plan(&self.content, &self.building, &inside.interior));
        }
    }
}

pub(super) struct Inside<'a> {
    pub(super) content: &'a Content,
    pub(super) interior: Interior,
}

impl Inside<'_> {
    pub(super) fn spots(&self, kind: &str) -> Vec<Spot> {
        all(self.content, &self.interior, kind).iter().map(|node| node.at).collect()
    }

    pub(super) fn tile(&self, kind: &str) -> Tile {
        self.spots(kind)[0].tile
    }

    pub(super) fn room_at(&self, spot: Spot) -> Option<&str> {
        let square = self.interior.square(spot)?;
        let is_floor = square
            .object
            .is_none_or(|it| self.content.tiles[it].passage.is_some_and(|way| way != Passage::Door));
        let is_shell =
            square.region.0 == 0 && square.object.is_none() && (spot.tile.x == 0 || spot.tile.y == 0);
        (is_floor && !is_shell)
            .then(|| self.content.details[self.interior.node(square.region).kind].id.as_str())
    }

    pub(super) fn space(&self, kind: &str) -> Vec<Spot> {
        let spots = self.interior.squares().map(|(spot, _)| spot);
        spots.filter(|&spot| self.room_at(spot) == Some(kind)).collect()
    }

    pub(super) fn area(&self, kind: &str) -> Area<Tile> {
        Area::bounding(self.space(kind).iter().map(|spot| spot.tile)).unwrap()
    }

    pub(super) fn floors(&self, kind: &str) -> Vec<i8> {
        self.space(kind).iter().map(|spot| spot.floor.0).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(super) fn passage(&self, spot: Spot) -> Option<Passage> {
        self.content.tiles[self.interior.square(spot)?.object?].passage
    }

    /// The two rooms that each inner door joins, in order of name.
    pub(super) fn doors(&self) -> Vec<String> {
        let doors = self.interior.squares().filter(|&(spot, _)| self.passage(spot) == Some(Passage::Door));
        let joined = |spot: Spot| {
            let mut rooms: Vec<_> =
                Dir::CARDINAL.iter().filter_map(|&dir| self.room_at(spot.step(dir))).collect();
            rooms.sort();
            rooms.join(" ")
        };
        let inner = doors.filter(|(_, square)| square.region.0 != 0);
        let mut doors: Vec<_> = inner.map(|(spot, _)| joined(spot)).collect();
        doors.sort();
        doors
    }
}
