//! A seed gives the same world on every machine, to the last bit.

use std::fmt::Write;

use super::{portrait::portrait, *};

/// Checksums of the atlas, of the smooth fields, of the tiles, and of the towns after two years.
fn checksums(settings: &WorldSettings) -> [u32; 4] {
    let content = Content::built_in();
    let atlas = burgage_worldgen::generate(settings, &content, |_| ControlFlow::Continue(())).unwrap();
    let mut world = sim::new_world(sim::found(atlas, &content), content.clone());
    pass_turns(&mut world, 2 * sim::DAYS_PER_YEAR);
    let (sources, snapshot) = (sim::sources(&world), sim::snapshot(&world));
    let (mut fields, mut tiles) = (String::new(), String::new());
    for cell in snapshot.atlas().cells().iter() {
        let relief = sources.fields.relief(cell.tiles().min.offset(5, 9).centre());
        write!(fields, "{:?}", sources.fields.grain(&relief, 1.0)).unwrap();
    }
    let towns = snapshot.atlas().sites.iter().map(|site| site.cell);
    for chunk in snapshot.atlas().cells().iter().step_by(37).chain(towns).map(|cell| sources.chunk(cell)) {
        tiles.extend(chunk.area().iter().map(|tile| chunk.get(tile).describe(&content)));
    }
    let atlas = content.with_names(|| rmp_serde::to_vec(&snapshot.atlas()).unwrap());
    [&atlas, fields.as_bytes(), tiles.as_bytes(), portrait(snapshot, &content).as_bytes()]
        .map(crc32fast::hash)
}

/// A change to a generator or a rule changes these too. Pin the new ones, and say so in the changelog.
#[test]
fn a_world_has_its_pinned_checksums() {
    let oak = WorldSettings { width: 96, height: 96, cities: 6, ..WorldSettings::new("oak") };
    let isles =
        WorldSettings { seed: "Þórsey".to_owned(), world_type: "archipelago".to_owned(), ..oak.clone() };
    assert_eq!(
        [oak, isles].each_ref().map(checksums),
        [[1402531559, 3693691804, 1259609233, 494011415], [4164648569, 2637495477, 1758654768, 3467992593]]
    );
}
