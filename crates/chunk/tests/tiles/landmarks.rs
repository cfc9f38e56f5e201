use std::collections::BTreeSet;

use burgage_chunk::Chunk;
use burgage_grid::flood;

use super::*;

/// The chunks with a landmark, and how many chunks of land were looked at.
static FOUND: LazyLock<(Vec<(&Sources, Chunk)>, usize)> = LazyLock::new(|| {
    let land = |sources: &'static Sources| {
        sources.fields.atlas().surface.positions_of(Surface::Land).step_by(5).map(move |cell| (sources, cell))
    };
    let cells: Vec<_> = WORLDS.iter().flat_map(land).collect();
    let chunks = cells.iter().map(|&(sources, cell)| (sources, sources.chunk(cell)));
    (chunks.filter(|(_, chunk)| marked(chunk).next().is_some()).collect(), cells.len())
});

fn marked(chunk: &Chunk) -> impl Iterator<Item = Tile> {
    // The mouths of dungeons are not found by chance, and have tests of their own.
    let content = Content::built_in();
    let is_by_chance = move |id| content.landmarks[id].chance.get() > 0.0;
    chunk.area().grown(MARGIN).iter().filter(move |&tile| chunk.get(tile).landmark.is_some_and(&is_by_chance))
}

#[test]
fn landmarks_are_uncommon_and_of_many_kinds() {
    let (found, cells) = &*FOUND;
    assert!((cells / 40..cells / 4).contains(&found.len()), "{} in {cells} cells", found.len());
    let kinds: BTreeSet<_> =
        found.iter().flat_map(|(_, chunk)| marked(chunk).map(|tile| chunk.get(tile).landmark)).collect();
    assert!(kinds.len() >= 12, "only {kinds:?}");
}

#[test]
fn a_landmark_keeps_out_of_towns_and_margins_and_can_be_walked_round() {
    for (sources, chunk) in &FOUND.0 {
        let around = Area::bounding(marked(chunk)).unwrap().grown(1);
        assert!(
            chunk.area().grown(-MARGIN).encloses(around) && sources.town_at(chunk.area().centre()).is_none()
        );
        let is_open = |tile| chunk.get(tile).is_walkable(&sources.content);
        let beside = marked(chunk).flat_map(|tile| Area::around(tile, 1).iter());
        let rim: Vec<_> = beside.filter(|&tile| chunk.get(tile).landmark.is_none()).collect();
        let reached = flood(rim[0], around, is_open);
        assert!(rim.iter().all(|&tile| reached[tile]), "in {:?}", chunk.cell());
    }
}

#[test]
fn a_landmark_describes_itself() {
    let (Sources { content, .. }, chunk) = &FOUND.0[0];
    let tile = chunk.get(marked(chunk).next().unwrap());
    assert!(tile.describe(content).ends_with(&content.landmarks[tile.landmark.unwrap()].description));
}
