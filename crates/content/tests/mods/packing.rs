//! A mod is the same mod as a folder, as a zip, or unpacked into a folder too many.

use std::io::Write;

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

fn zip(path: &Path, files: &[(String, String)]) {
    let mut zip = ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(name.as_str(), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn perry_under(top: &str) -> Vec<(String, String)> {
    vec![
        (format!("{top}Goods.ron"), goods(&[("perry", "Perry")])),
        (format!("{top}README.md"), "Pears.".to_owned()),
        (format!("__MACOSX/{top}._goods.ron"), "\0\u{5}".to_owned()),
    ]
}

#[test]
fn a_mod_loads_under_its_own_name_however_it_is_wrapped() {
    for (outer, top) in
        [("perry", ""), ("perry-1.2", "perry/"), ("download", "mods/perry/"), ("win", "perry\\")]
    {
        let parent = TempDir::new().unwrap();
        let (folder, archive) = (parent.path().join(outer), parent.path().join(format!("{outer}.ZIP")));
        zip(&archive, &perry_under(top));
        let names =
            || find_mods(parent.path()).into_iter().map(|info| (info.name, info.path)).collect::<Vec<_>>();
        assert_eq!(names(), [("perry".to_owned(), archive.clone())]);
        perry_under(top).iter().for_each(|(path, text)| write(&folder, &path.replace('\\', "/"), text));
        assert_eq!(names(), [("perry".to_owned(), folder.clone())], "the unpacked one is listed alone");
        for path in [&folder, &archive] {
            let content = load(&[path]).unwrap();
            assert_eq!(name_of_good(&content, "perry"), "Perry");
            assert_eq!(content.files().mods(), ["perry"]);
        }
    }
}

#[test]
fn what_holds_no_mod_or_several_says_so() {
    let parent = mod_of(&[
        ("notes/README.md", ""),
        ("two/a/goods.ron", "[]"),
        ("two/b/goods.ron", "[]"),
        ("a.rar", "Rar!"),
    ]);
    fs::create_dir(parent.path().join("empty")).unwrap();
    zip(&parent.path().join("empty.zip"), &[]);
    let huge = " ".repeat(3 * MAX_FILE_BYTES as usize);
    zip(&parent.path().join("huge.zip"), &[("goods.ron".to_owned(), huge)]);
    let sound = parent.path().join("cut.zip");
    zip(&sound, &perry_under(""));
    fs::write(&sound, &fs::read(&sound).unwrap()[..100]).unwrap();
    for (name, cause) in [
        ("empty", "there is no mod here"),
        ("notes", "there is no mod here"),
        ("empty.zip", "there is no mod here"),
        ("two", "several mods, and each needs a folder or a zip of its own: a, b"),
        ("a.rar", "a folder or a .zip"),
        ("cut.zip", "damaged or cut short"),
        ("huge.zip", "a file may be 2 MB at most"),
        ("absent", "cannot be read"),
    ] {
        let problem = problem_in(&parent.path().join(name));
        assert!(problem.origin.file.contains(name) && problem.message.contains(cause), "{name}: {problem}");
    }
}

#[test]
fn a_mangled_zip_loads_or_is_refused_by_name() {
    let parent = TempDir::new().unwrap();
    let path = parent.path().join("perry.zip");
    zip(&path, &perry_under("perry/"));
    let sound = fs::read(&path).unwrap();
    for case in 0..300 {
        fs::write(&path, mangled(&sound, Seed::from_text("zip").with(case))).unwrap();
        if let Err(problems) = Files::built_in().with_mod(&path) {
            let is_told = |it: &Problem| !it.message.is_empty() && !it.origin.file.is_empty();
            assert!(problems.0.iter().all(is_told), "{problems}");
        }
    }
}
