use std::ops::ControlFlow;

use burgage_atlas::{Fields, WorldSettings};
use burgage_layout::Town;

use super::*;

fn sources(seed: &str) -> Sources {
    let (content, settings) =
        (Content::built_in(), WorldSettings { width: 48, height: 48, ..WorldSettings::new(seed) });
    let atlas = crate::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
    Sources::new(content, Arc::new(Fields::new(Arc::new(atlas))), Vec::new())
}

/// An app that wants the cells in and around the first city's grounds, and those cells.
fn app(sources: &Sources) -> (App, Vec<Cell>) {
    let cells: Vec<_> = Area::around(sources.fields.atlas().sites[0].cell, 4).iter().collect();
    let mut app = App::new();
    app.add_plugins((bevy_app::TaskPoolPlugin::default(), ChunkPlugin))
        .insert_resource(ChunkSources(sources.clone()))
        .insert_resource(WantedChunks(cells.clone()));
    (app, cells)
}

/// Runs a frame, and then more until something holds.
fn run_until(app: &mut App, holds: impl Fn(&ChunkIndex) -> bool) {
    app.update();
    while !holds(app.world().resource()) {
        assert!(app.world().resource::<ChunkIndex>().is_behind());
        app.update();
    }
}

fn catch_up(app: &mut App) {
    run_until(app, |index| !index.is_behind());
}

fn loaded(app: &App, cell: Cell) -> Option<(Entity, Arc<Chunk>)> {
    let entity = app.world().resource::<ChunkIndex>().get(cell)?;
    Some((entity, app.world().get::<Loaded>(entity)?.0.clone()))
}

fn count(app: &mut App) -> usize {
    app.world_mut().query::<&Loaded>().iter(app.world()).count()
}

#[test]
fn the_most_urgent_chunks_come_first_a_batch_at_a_time_and_match_those_made_directly() {
    let sources = sources("urgent");
    let (mut app, cells) = app(&sources);
    run_until(&mut app, |index| !index.is_empty());
    let most = app.world().resource::<ChunksPerBatch>().0;
    assert!(cells.iter().enumerate().all(|(n, &cell)| loaded(&app, cell).is_some() == (n < most)));
    catch_up(&mut app);
    assert!(cells.iter().all(|&cell| *loaded(&app, cell).unwrap().1 == sources.chunk(cell)));
}

#[test]
fn chunks_that_are_no_longer_wanted_are_dropped() {
    let (mut app, cells) = app(&sources("dropped"));
    catch_up(&mut app);
    let kept = loaded(&app, cells[7]).unwrap().0;
    app.insert_resource(WantedChunks(vec![cells[7], cells[7]]));
    app.update();
    assert_eq!((count(&mut app), loaded(&app, cells[7]).unwrap().0), (1, kept));
}

#[test]
fn a_batch_that_ends_after_its_cells_were_given_up_adds_nothing() {
    let (mut app, cells) = app(&sources("late"));
    app.update();
    app.insert_resource(WantedChunks(vec![cells[7]]));
    catch_up(&mut app);
    assert!(count(&mut app) == 1 && loaded(&app, cells[7]).is_some());
}

#[test]
fn only_the_chunks_that_a_town_changes_are_replaced_and_they_keep_their_entities() {
    let mut sources = sources("town");
    let (content, site) =
        (sources.content.clone(), burgage_chunk::survey(&sources.fields, &sources.content, CityId(0)));
    sources.towns.push(Arc::new(Town::plan(&site, &content)));
    let (mut app, cells) = app(&sources);
    catch_up(&mut app);
    let before: Vec<_> = cells.iter().map(|&cell| loaded(&app, cell).unwrap()).collect();

    let town = Arc::make_mut(&mut sources.towns[0]);
    content.buildings.ids().find_map(|kind| town.begin(&content, kind, 1)).unwrap();
    app.insert_resource(ChunkSources(sources.clone()));
    catch_up(&mut app);
    let mut replaced = 0;
    for (&cell, (entity, old)) in cells.iter().zip(before) {
        let (now, new) = loaded(&app, cell).unwrap();
        assert!(now == entity && *new == sources.chunk(cell));
        replaced += usize::from(!Arc::ptr_eq(&old, &new));
    }
    assert!(replaced > 0 && replaced < cells.len() / 2, "{replaced} were replaced");
}

#[test]
fn another_world_or_none_drops_every_chunk() {
    let (mut app, cells) = app(&sources("first"));
    catch_up(&mut app);
    let second = sources("second");
    app.insert_resource(ChunkSources(second.clone()));
    run_until(&mut app, |index| !index.is_empty());
    assert_eq!(count(&mut app), app.world().resource::<ChunksPerBatch>().0);
    assert!(*loaded(&app, cells[0]).unwrap().1 == second.chunk(cells[0]));
    app.world_mut().remove_resource::<ChunkSources>();
    app.update();
    assert_eq!(count(&mut app), 0);
}
