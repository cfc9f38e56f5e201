//! The numbered rooms of one floor, with what a game master must know of each.

use burgage_content::schema::Purpose;
use burgage_detail::{NodeId, is_secret};
use burgage_text::{capitalised, counted, listed};

use super::{
    Chart,
    key::{Entry, numbered},
};
use crate::prelude::*;

/// Numbers them on the chart, and gives their legend. A players' copy has none, as a gap would point to a secret.
pub(super) fn number(chart: &mut Chart, edition: &Edition, place: PlaceId, floor: Floor) -> Vec<Entry> {
    let content = &edition.sources.content;
    let Some(interior) = edition.sources.interior(place).filter(|_| edition.has_secrets()) else {
        return Vec::new();
    };
    let passage = if let PlaceId::Dungeon(id) = place {
        Some(content.dungeons[edition.atlas().dungeon(id).kind].passage)
    } else {
        None
    };
    let mut rooms = BTreeMap::<NodeId, Vec<_>>::new();
    for (spot, square) in
        interior.squares().filter(|(spot, square)| spot.floor == floor && square.object.is_none())
    {
        rooms.entry(square.region).or_default().push((spot.tile, square.thing.is_some()));
    }
    let mut found: Vec<_> = (rooms.into_iter())
        .filter_map(|(id, tiles)| {
            let (kind, secrets) = (interior.node(id).kind, secrets(content, &interior, id, floor));
            let is_room = content.details[kind].nature == Nature::Room && Some(kind) != passage;
            let middle = tiles.iter().map(|(tile, _)| tile.centre()).sum::<Vec2>() / tiles.len() as f32;
            let (tile, _) = tiles.into_iter().min_by_key(|&(tile, is_furnished)| {
                (is_furnished, (8.0 * tile.centre().distance(middle)) as u32)
            })?;
            (is_room || !secrets.is_empty()).then_some((tile, &content.details[kind], secrets))
        })
        .collect();
    found.sort_by_key(|(tile, ..)| (tile.y, tile.x));

    let (mut marks, mut entries) = (String::new(), Vec::new());
    for ((tile, room, secrets), number) in found.into_iter().zip(1..) {
        marks += &numbered(number, chart.place(tile.centre()));
        let entry = Entry::new("Rooms", numbered(number, Vec2::ZERO), &capitalised(&room.name));
        entries.push(Entry { note: format!("{} {secrets}", room.description), ..entry });
    }
    let ways = edition.sources.building(place).into_iter().flat_map(|building| &building.ways_in);
    for way in ways.filter(|way| way.kind.is_secret() && floor == Floor::GROUND) {
        marks += &numbered(entries.len() + 1, chart.place(way.outside().centre()));
        entries.push(Entry::new(
            "Quiet ways in",
            numbered(entries.len() + 1, Vec2::ZERO),
            &capitalised(way.kind.label()),
        ));
    }
    chart.layer("Rooms", marks);
    entries
}

/// "Here: a jaw trap and 2 skeletons. Treasure worth 120 coin." It is empty if the room has no secret.
fn secrets(content: &Content, interior: &Interior, room: NodeId, floor: Floor) -> String {
    let (mut things, mut worth) = (BTreeMap::<String, u32>::new(), 0);
    for (_, node) in interior.nodes().filter(|(_, node)| node.at.floor == floor) {
        let detail = &content.details[node.kind];
        if detail.nature == Nature::Room
            || !is_secret(content, node.kind)
            || interior.square(node.at).is_none_or(|it| it.region != room)
        {
            continue;
        }
        if detail.nature == Nature::Item && !detail.serves(Purpose::Key) {
            worth += detail.worth;
        } else {
            let locked = if detail.nature == Nature::Furniture && interior.lock(node.at).is_some() {
                "locked "
            } else {
                ""
            };
            *things.entry(format!("{locked}{}", detail.name)).or_default() += 1;
        }
    }
    let things = (!things.is_empty())
        .then(|| format!("Here: {}. ", listed(things.iter().map(|(name, &count)| counted(count, name)))));
    let treasure = (worth > 0).then(|| format!("Treasure worth {} coin.", burgage_text::number(worth)));
    things.into_iter().chain(treasure).collect()
}
