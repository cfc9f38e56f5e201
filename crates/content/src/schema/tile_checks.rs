//! Checks that tiles suit the parts that the world's edge and its towns give them.

use crate::{Content, Id, Problem, schema::Terrain};

pub(crate) fn check(content: &Content, problems: &mut Vec<Problem>) {
    let (tiles, town) = (&content.tiles, &content.towns);
    let edge = &tiles[Id::default()];
    if edge.terrain != Terrain::Void || !edge.blocks_movement || !edge.blocks_sight {
        let message = "the first tile lies beyond the world, so it must be Void and block movement and sight";
        problems.push(tiles.origin(Id::default()).problem(message));
    }
    let mut require = |blocks: bool, field, ids: &[_]| {
        if let Some(&id) = ids.iter().find(|&&id| tiles[id].blocks_movement != blocks) {
            let (origin, must) = (tiles.origin(id), if blocks { "must" } else { "must not" });
            let message =
                format!("\"{}\" ({origin}) is used as {field}, so it {must} block movement", tiles[id].id);
            problems.push(content.files().rule_origin("towns", field).problem(message));
        }
    };
    for (field, id) in [("wall", town.wall), ("town_wall", town.town_wall), ("tower", town.tower)] {
        require(true, field, &[id]);
    }
    // Anything else here would shut people in, or out.
    let ways =
        [("highway", town.highway), ("street", town.street), ("alley", town.alley), ("square", town.square)];
    for (field, (unpaved, paved)) in ways {
        require(false, field, &[unpaved, paved]);
    }
    require(false, "floors", &<[_; 4]>::from(town.floors));
    let openings = [
        ("quay", town.quay),
        ("bridge", town.bridge),
        ("path", town.path),
        ("courtyard", town.courtyard),
        ("door", town.door),
        ("gate", town.gate),
    ];
    for (field, id) in openings {
        require(false, field, &[id]);
    }
}
