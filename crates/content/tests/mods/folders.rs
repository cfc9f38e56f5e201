//! Folders and files as editors, archivers and file managers leave them.

use super::*;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// The same text in each way that an editor may save it.
fn spellings(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        windows.into(),
    ]
}

#[test]
fn every_editors_text_reads_alike_and_keeps_its_line_numbers() {
    let text = format!("// Poiré\n{}", goods(&[("perry", "Poiré\ndoux")]));
    let folder = TempDir::new().unwrap();
    for (sound, misspelt) in spellings(&text).iter().zip(spellings(&text.replace("price", "prise"))) {
        write(folder.path(), "goods.ron", sound);
        assert_eq!(name_of_good(&load(&[folder.path()]).unwrap(), "perry"), "Poiré\ndoux");
        write(folder.path(), "goods.ron", misspelt);
        assert_eq!(problem_in(folder.path()).origin.line, 4);
    }
}

#[test]
fn a_legacy_encoding_is_refused_rather_than_misread() {
    let folder = TempDir::new().unwrap();
    let latin_1: Vec<u8> = goods(&[("perry", "Poiré")]).chars().map(|letter| letter as u8).collect();
    write(folder.path(), "goods.ron", latin_1);
    let problem = problem_in(folder.path());
    assert_eq!(problem.origin.line, 2);
    assert!(problem.message.contains("UTF-8"), "{problem}");
}

#[test]
fn odd_names_and_stray_files_do_no_harm() {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("Zoë's café mod");
    write(&folder, "GOODS.RON", goods(&[("perry", "Perry")]));
    write(&folder, "Goods/Més coses.Ron", goods(&[("mead", "Mead")]));
    let strays =
        [".DS_Store", "._goods.ron", "__MACOSX/goods.ron", ".git/x.ron", "goods/Thumbs.db", "cover.png"];
    for stray in strays.into_iter().chain(["desktop.ini", "README.md", "goods.ron.bak", "goods.ron~"]) {
        write(&folder, stray, [0, 159, 146, 150]);
    }
    #[cfg(unix)]
    for lock in [".#goods.ron", "notes"] {
        std::os::unix::fs::symlink("nowhere", folder.join(lock)).unwrap();
    }
    let content = load(&[&folder]).unwrap();
    assert_eq!([name_of_good(&content, "perry"), name_of_good(&content, "mead")], ["Perry", "Mead"]);
    assert_eq!(content.files().mods(), ["Zoë's café mod"]);
}

#[test]
fn a_file_that_nothing_would_read_is_reported() {
    for (path, hint) in [
        ("good.ron", "the nearest is \"goods.ron\""),
        ("goods - Copy.ron", "the nearest is \"goods.ron\""),
        ("rule/time.ron", "the nearest is \"rules/time.ron\""),
        ("cider/building.ron", "the nearest is \"buildings.ron\""),
        ("goods.ron.txt", "take off the \".txt\""),
        ("sprites/oak.png", "belong under art/sprites"),
    ] {
        let problem = problem_in_file(path, "[]");
        assert!(problem.origin.file.replace('\\', "/").ends_with(path), "{problem}");
        assert!(problem.message.contains(hint), "{problem}");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_links_to_itself_is_refused() {
    let folder = TempDir::new().unwrap();
    std::os::unix::fs::symlink(folder.path(), folder.path().join("goods")).unwrap();
    assert!(problem_in(folder.path()).message.contains("loop"));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let sized = |folder: &Path, name: String, bytes| {
        write(folder, &name, "");
        fs::File::create(folder.join(name)).unwrap().set_len(bytes).unwrap();
    };
    let folder = TempDir::new().unwrap();
    sized(folder.path(), "goods.ron".to_owned(), MAX_FILE_BYTES + 1);
    assert_eq!(problem_in(folder.path()).message, "a file may be 2 MB at most");

    let folder = TempDir::new().unwrap();
    (0..=MAX_MOD_BYTES / MAX_FILE_BYTES)
        .for_each(|n| sized(folder.path(), format!("art/{n}.png"), MAX_FILE_BYTES));
    assert_eq!(problem_in(folder.path()).message, "a mod may be 32 MB at most");

    let folder = TempDir::new().unwrap();
    (0..=MAX_MOD_FILES).for_each(|n| fs::write(folder.path().join(n.to_string()), "").unwrap());
    assert_eq!(problem_in(folder.path()).message, "a mod may hold 10000 files at most");

    let many: String = (0..MAX_ENTRIES).map(|n| good(&format!("good_{n}"), "Good") + ",\n").collect();
    let problem = problem_in_file("goods.ron", &format!("[{many}]"));
    assert_eq!(problem.message, "goods may have 4096 entries at most");
    assert_eq!(problem.origin.line, MAX_ENTRIES + 1 - Content::built_in().goods.len());
}

#[test]
fn every_folder_is_listed_as_a_mod_even_a_broken_one() {
    let parent = mod_of(&[
        ("z/Mod.RON", r#"(name: "Apples", description: "More of them.")"#),
        ("plain/goods.ron", "[]"),
        ("Broken/mod.ron", "(nmae: 3)"),
        (".hidden/goods.ron", "[]"),
        ("notes.txt", ""),
    ]);
    let mods = find_mods(parent.path());
    let listed: Vec<_> = mods.iter().map(|info| (&*info.name, &*info.description)).collect();
    assert_eq!(listed, [("Apples", "More of them."), ("Broken", ""), ("plain", "")]);
    assert_eq!(load(&[&mods[0].path]).unwrap().files().mods(), ["Apples"]);
    assert!(problem_in(&mods[1].path).message.ends_with("the nearest is \"name\""));
    assert_eq!(find_mods(&parent.path().join("absent")), []);
}
