//! A save holds content by name, so it outlasts mods being added and tables being reordered.

use ron::value::RawValue;

use super::{portrait::portrait, *};

#[test]
fn a_save_names_the_mod_that_it_needs_and_opens_once_that_is_on() {
    let (shelf, content) = (Shelf::new(), cider());
    let snapshot = sim::snapshot(&founded("oak", 1, &content));
    let path = shelf.save("orchards", &snapshot, &content);
    let error = read(&path, &Content::built_in()).map(drop).unwrap_err();
    assert_eq!(
        error.cause.to_string(),
        "needs the mod \"Cider\", which is not switched on in the Mods menu or by --mods"
    );
    let lack = read_header(&path).unwrap().require_mods(&Content::built_in());
    assert!(matches!(lack, Err(Cause::MissingMods(mods)) if mods == ["Cider"]));
    assert!(read(&path, &content).unwrap().1 == snapshot);

    let gutted = with_mods(&[mod_of(&[("mod.ron", "(name: \"Cider\")")]).path()]);
    let error = read(&path, &gutted).map(drop).unwrap_err();
    assert!(error.to_string().contains("there is no good \"cider\""), "{error}");
}

#[test]
fn a_save_opens_unchanged_under_a_new_mod_and_takes_up_what_it_adds() {
    let content = cider();
    let (_, snapshot) = read(&Shelf::new().put("oak", saved_game()), &content).unwrap();
    assert_eq!(portrait(snapshot.clone(), &content), portrait(game().clone(), &Content::built_in()));

    let mut world = sim::new_world(snapshot, content.clone());
    let cider = content.goods.require("cider").unwrap();
    let made = (0..40).any(|_| {
        pass_turns(&mut world, sim::DAYS_PER_YEAR);
        world.resource::<sim::Ledger>().goods[cider].made > 0
    });
    assert!(made, "no steward built a press");
    sim::audit(&world).unwrap();
}

/// The built-in content with every table backwards, but for its first entry, which may be a default.
fn reordered() -> Arc<Content> {
    let folder = TempDir::new().unwrap();
    burgage_content::write_built_in(folder.path(), &[]).unwrap();
    for file in Files::built_in().iter().filter(|file| !file.path.contains('/')) {
        let text = file.text();
        let entries: Vec<&RawValue> = ron::from_str(&text).unwrap();
        let mut entries: Vec<_> = entries.into_iter().map(RawValue::get_ron).collect();
        entries[1..].reverse();
        fs::write(folder.path().join(&file.path), format!("[{}]", entries.join(","))).unwrap();
    }
    Arc::new(Files::default().with_mod(folder.path()).and_then(Content::load).unwrap())
}

#[test]
fn reordering_every_table_shifts_nothing() {
    let (shelf, usual, reordered) = (Shelf::new(), Content::built_in(), reordered());
    assert_ne!(usual.goods.find("timber"), reordered.goods.find("timber"));
    let (_, snapshot) = read(&shelf.put("oak", saved_game()), &reordered).unwrap();
    assert_eq!(portrait(snapshot.clone(), &reordered), portrait(game().clone(), &usual));

    let tiles = |snapshot: &Snapshot, content: &Arc<Content>| -> Vec<_> {
        let sources = sim::sources(&sim::new_world(snapshot.clone(), content.clone()));
        let chunk = sources.chunk(snapshot.atlas().site(FIRST_CITY).cell);
        chunk.area().iter().map(|tile| chunk.get(tile).describe(content)).collect()
    };
    assert!(tiles(&snapshot, &reordered) == tiles(game(), &usual));
    let again = fs::read(shelf.save("again", &snapshot, &reordered)).unwrap();
    assert!(bytes::tree_of(&again) == bytes::tree_of(saved_game()));
}
