//! The numbered rooms of one floor, with what a game master must know of each.

use burgage_content::schema::{Passage, Purpose};
use burgage_detail::{NodeId, is_secret};
use burgage_text::{capitalised, counted, listed};

use super::{
    Chart,
    key::{Entry, numbered},
};
use crate::{edition::Edition, prelude::*};

/// In tiles: how far the number of a trap, a lock or a stair is from it, so as not to hide it.
const BESIDE: Vec2 = Vec2::new(0.7, -0.7);

/// Numbers them on the chart, and gives their legend. A players' copy has none, as a gap would point to a secret.
pub(super) fn number(chart: &mut Chart, edition: &Edition, place: PlaceId, floor: Floor) -> Vec<Entry> {
    let content = &edition.sources.content;
    let Some(interior) = edition.sources.interior(place).filter(|_| edition.has_secrets()) else {
        return Vec::new();
    };
    let found = rooms(edition, place, &interior, floor);
    let (mut marks, mut entries) = (String::new(), Vec::new());
    let mut add = |heading, name: &str, note: &str, at: Vec2| {
        let number = entries.len() + 1;
        marks += &numbered(number, chart.place(at));
        entries.push(Entry {
            note: note.to_owned(),
            ..Entry::new(heading, numbered(number, Vec2::ZERO), &capitalised(name))
        });
    };
    for (tile, id, secrets) in &found {
        let room = &content.details[interior.node(*id).kind];
        add("Rooms", &room.name, &format!("{} {secrets}", room.description), tile.centre());
    }
    for (_, trap) in interior.having(content, Purpose::Trap).filter(|(_, it)| it.at.floor == floor) {
        let kind = &content.details[trap.kind];
        add("Traps", &kind.name, &kind.description, trap.at.tile.centre() + BESIDE);
    }
    for (at, lock) in interior
        .locks()
        .filter(|&(at, _)| at.floor == floor && burgage_sim::tile_map(edition.world).is_door(at))
    {
        let key = interior.nodes().find(|(_, it)| it.opens == Some(at)).map(|(_, key)| {
            let room = interior.square(key.at).map(|it| it.region).filter(|_| key.at.floor == floor);
            match found.iter().position(|it| Some(it.1) == room) {
                Some(index) => format!(" Its key is in {}.", index + 1),
                None => format!(" Its key: see {}.", key.at.floor.name().to_lowercase()),
            }
        });
        let note = format!("Difficulty {}, on a scale of 5.{}", lock.difficulty, key.unwrap_or_default());
        add("Locks", "Locked door", &note, at.tile.centre() + BESIDE);
    }
    for (at, square) in interior.squares().filter(|(at, _)| at.floor == floor) {
        let passage = square.object.and_then(|it| content.tiles[it].passage);
        let (up, down) = (passage.is_some_and(Passage::leads_up), passage.is_some_and(Passage::leads_down));
        let is_way_in = up && at.floor == DungeonSite::TOP;
        let ways = [("up", up), ("down", down)].into_iter().filter(|way| way.1).map(|way| way.0);
        if up || down {
            add(
                "Stairs",
                &format!("Stairs {}", listed(ways)),
                if is_way_in { "The way in." } else { "" },
                at.tile.centre() + BESIDE,
            );
        }
    }
    let ways = edition.sources.building(place).into_iter().flat_map(|building| &building.ways_in);
    for way in ways.filter(|way| way.kind.is_secret() && floor == Floor::GROUND) {
        add("Quiet ways in", way.kind.label(), "", way.outside().centre());
    }
    chart.layer("Rooms", marks);
    entries
}

/// Those worth a number, from north to south: where the number goes, the room, and its secrets in words.
fn rooms(
    edition: &Edition,
    place: PlaceId,
    interior: &Interior,
    floor: Floor,
) -> Vec<(Tile, NodeId, String)> {
    let content = &edition.sources.content;
    let passage = if let PlaceId::Dungeon(id) = place {
        Some(content.dungeons[edition.atlas().dungeon(id).kind].passage)
    } else {
        None
    };
    let coin = coin_in(edition, place);
    let mut rooms = BTreeMap::<NodeId, Vec<_>>::new();
    for (spot, square) in
        interior.squares().filter(|(spot, square)| spot.floor == floor && square.object.is_none())
    {
        rooms.entry(square.region).or_default().push((spot.tile, square.thing.is_some()));
    }
    let mut found: Vec<_> = (rooms.into_iter())
        .filter_map(|(id, tiles)| {
            let (kind, secrets) = (interior.node(id).kind, secrets(content, interior, id, floor, coin));
            let is_room = content.details[kind].nature == Nature::Room && Some(kind) != passage;
            let middle = tiles.iter().map(|(tile, _)| tile.centre()).sum::<Vec2>() / tiles.len() as f32;
            let (tile, _) = tiles.into_iter().min_by_key(|&(tile, is_furnished)| {
                (is_furnished, (8.0 * tile.centre().distance(middle)) as u32)
            })?;
            (is_room || !secrets.is_empty()).then_some((tile, id, secrets))
        })
        .collect();
    found.sort_by_key(|(tile, ..)| (tile.y, tile.x));
    found
}

/// That of the family whose seat it is.
fn coin_in(edition: &Edition, place: PlaceId) -> u64 {
    let PlaceId::Building(city, id) = place else { return 0 };
    let seats = edition.world.city(city).into_iter().flat_map(|view| view.seats());
    seats.filter(|(_, seat)| seat.id == id).map(|(family, _)| family.coin).sum()
}

/// "Here: an old chest and 2 skeletons. Valuables worth 120 coin." It is empty if the room has no secret.
fn secrets(content: &Content, interior: &Interior, room: NodeId, floor: Floor, coin: u64) -> String {
    let (mut things, mut worth, mut vault) = (BTreeMap::<String, u32>::new(), 0, None);
    for (_, node) in interior.nodes().filter(|(_, node)| node.at.floor == floor) {
        let detail = &content.details[node.kind];
        if detail.nature == Nature::Room
            || detail.serves(Purpose::Trap)
            || !is_secret(content, node.kind)
            || interior.square(node.at).is_none_or(|it| it.region != room)
        {
            continue;
        }
        if detail.serves(Purpose::Vault) && coin > 0 {
            vault = Some(format!("The {} holds {} coin today. ", detail.name, burgage_text::number(coin)));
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
    let treasure = (worth > 0).then(|| format!("Valuables worth {} coin.", burgage_text::number(worth)));
    things.into_iter().chain(vault).chain(treasure).collect()
}
