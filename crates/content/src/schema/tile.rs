use super::*;

/// A ground, or something that stands on it. The first is the default tile.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileKind {
    pub id: String,
    pub name: String,
    pub description: String,
    pub terrain: Terrain,
    #[serde(default)]
    pub blocks_movement: bool,
    #[serde(default)]
    pub blocks_sight: bool,
    pub passage: Option<Passage>,
    /// How it looks from far above, on the map. Without one the map shows what is around it.
    pub colour: Option<Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Terrain {
    Void,
    Land,
    Water,
}

/// A door, or stairs to the same tile of the next floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Passage {
    Door,
    Up,
    Down,
    Both,
}

impl Passage {
    pub fn leads_up(self) -> bool {
        matches!(self, Self::Up | Self::Both)
    }

    pub fn leads_down(self) -> bool {
        matches!(self, Self::Down | Self::Both)
    }
}

/// Checks that the tiles used for the world's edge and for towns block movement where they should.
pub(crate) fn check(content: &Content, problems: &mut Problems) {
    let (tiles, town) = (&content.tiles, &content.towns);
    let edge = &tiles[Id::default()];
    if edge.terrain != Terrain::Void || !edge.blocks_movement || !edge.blocks_sight {
        let message = "the first tile lies beyond the world, so it must be Void and block movement and sight";
        problems.report(tiles.origin(Id::default()), message);
    }
    let mut require = |blocks: bool, field, ids: &[_]| {
        if let Some(&id) = ids.iter().find(|&&id| tiles[id].blocks_movement != blocks) {
            let (origin, must) = (tiles.origin(id), if blocks { "must" } else { "must not" });
            let message =
                format!("\"{}\" ({origin}) is used as {field}, so it {must} block movement", tiles[id].id);
            problems.report(&content.files().rule_origin("towns", field), message);
        }
    };
    require(true, "wall", &[town.wall]);
    require(true, "town_wall", &[town.town_wall]);
    require(true, "tower", &[town.tower]);
    // Anything else here would shut people in, or out.
    let ways =
        [("highway", town.highway), ("street", town.street), ("alley", town.alley), ("square", town.square)];
    for (field, (unpaved, paved)) in ways {
        require(false, field, &[unpaved, paved]);
    }
    require(false, "floors", &<[_; 4]>::from(town.floors));
    require(false, "quay", &[town.quay]);
    require(false, "bridge", &[town.bridge]);
    require(false, "path", &[town.path]);
    require(false, "courtyard", &[town.courtyard]);
    require(false, "door", &[town.door]);
    require(false, "gate", &[town.gate]);
}
