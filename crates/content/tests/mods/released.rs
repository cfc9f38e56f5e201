//! A mod that was written for the release keeps its meaning. The fixture is never rewritten.

use super::*;

fn fixture() -> PathBuf {
    in_repository("tests/fixtures/mod-v2")
}

#[test]
fn every_released_table_and_rules_file_still_loads_from_a_mod() {
    let content = load(&[&fixture()]).unwrap_or_else(|problems| panic!("{problems}\nsee released_rules.rs"));
    let shown = format!("{content:?}");
    let mut marked = 0;
    for file in content.files().iter().filter(|file| file.layer == 1 && !file.path.contains('/')) {
        // Each entry that has any free text has this in it.
        let mark = format!("Old {}", file.path.trim_end_matches(".ron"));
        assert_eq!(shown.contains(&mark), file.text().contains(&mark), "{}", file.path);
        marked += usize::from(shown.contains(&mark));
    }
    assert!(marked >= 15, "{marked}");
    assert_eq!((content.time.town_step_seconds.get(), content.economy.founding.people.get()), (45, 40));
    assert_eq!((content.people.tool, content.people.load), (None, None), "the file leaves these out");
}

#[test]
fn a_rules_file_that_lacks_any_one_field_takes_it_from_the_built_in_one() {
    let rules = built_in_text("rules/economy.ron");
    let is_whole_field =
        |line: &&str| line.ends_with(',') && line.contains(':') && !line.starts_with(&" ".repeat(12));
    let fields = rules.lines().filter(is_whole_field);
    let folder = TempDir::new().unwrap();
    for line in fields.step_by(5) {
        write(folder.path(), "rules/economy.ron", rules.replacen(line, "", 1));
        let economy = load(&[folder.path()]).unwrap().economy;
        assert_eq!(format!("{economy:?}"), format!("{:?}", Content::built_in().economy), "{line}");
    }
}
