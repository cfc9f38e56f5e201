//! Follows `docs/modding/README.md`, so that the page and the example mod stay true.

use super::*;

fn text_of(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap().replace("\r\n", "\n")
}

/// The page's code blocks in one language, each with the file that its opening fence names.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<(&'a str, &'a str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    let named = fenced.filter_map(|block| block.strip_prefix(language)?.split_once('\n'));
    named.map(|(name, text)| (name.trim(), text)).collect()
}

fn first_mod(page: &str) -> Vec<(&str, &str)> {
    blocks(page.split_once("## The files").unwrap().0, "ron")
}

#[test]
fn the_pages_other_files_load_beside_the_example_mod() {
    let page = text_of("docs/modding/README.md");
    let files = blocks(page.split_once("## The files").unwrap().1, "ron");
    let content = load(&[&in_repository("examples/mods/cider"), mod_of(&files).path()]).unwrap();
    assert_eq!((files.len(), content.clashes()), (2, &[][..]));
}

#[test]
fn the_pages_files_are_the_example_mod_and_do_what_it_says() {
    let page = text_of("docs/modding/README.md");
    let files = first_mod(&page);
    assert_eq!(files.len(), 4);
    for (name, text) in &files {
        assert_eq!(*text, text_of(&format!("examples/mods/cider/{name}")));
    }
    let content = load(&[mod_of(&files).path()]).unwrap();
    let cider = content.goods.require("cider").unwrap();
    assert_eq!(content.files().mods(), ["Cider"]);
    assert_eq!(content.buildings[content.buildings.require("cider_press").unwrap()].makes[0].0, cider);
    assert!(drinks(&content).contains(&"cider"));
    assert_eq!(content.needs.len(), Content::built_in().needs.len());
}

#[test]
fn the_pages_mistake_gives_the_pages_message() {
    let page = text_of("docs/modding/README.md");
    let folder = TempDir::new().unwrap();
    for (name, text) in first_mod(&page) {
        write(folder.path(), name, text.replace("(\"fruit\"", "(\"friut\""));
    }
    let shown = problem_in(folder.path()).to_string().replace(folder.path().to_str().unwrap(), "cider");
    assert_eq!(blocks(&page, "text")[0].1.trim_end(), shown.replace('\\', "/"));
}

#[test]
fn the_page_lists_every_content_file_and_limit() {
    let page = text_of("docs/modding/README.md");
    for file in Files::built_in().iter().filter(|file| is_rule(file)) {
        let name = match file.path.split_once('/') {
            Some((table, _)) if table != "rules" => format!("{table}.ron"),
            _ => file.path.clone(),
        };
        assert!(page.contains(&format!("`{name}`")), "docs/modding/README.md should list {name}");
    }
    let sizes =
        [MAX_FILE_BYTES, MAX_WAV_BYTES, MAX_MOD_BYTES].map(|bytes| format!("{} MB", bytes / 1_000_000));
    let counts = [MAX_MOD_FILES, MAX_ENTRIES, MAX_ID_CHARS].map(|count| count.to_string());
    for limit in sizes.into_iter().chain(counts) {
        assert!(page.contains(&format!("| {limit}")), "docs/modding/README.md should state {limit}");
    }
}
