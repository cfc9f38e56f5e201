//! Flags and scripts as people type them.

use super::*;

fn world(words: &[&str]) -> String {
    words.iter().fold(burgage("world --size 64 --cities 3"), |run, word| run.word(word)).text()
}

#[test]
fn a_flag_means_the_same_however_it_is_spelt() {
    let plain = world(&["--seed=café", "--type=great_land", "--sea=55", "--turns=1100"]);
    for kind in ["Great Land", "GREAT-LAND"] {
        assert_eq!(world(&["--seed=cafe\u{301}", "--type", kind, "--sea=55%", "--turns=1,100"]), plain);
    }
    assert_eq!(world(&["--seed=1", "--type=Archipelago"]), world(&["--seed=1", "--type=archipelago"]));
}

#[test]
fn a_town_is_found_by_its_name_without_its_accents() {
    let flags = "--seed elm --size 96 --cities 6";
    let world = burgage(&format!("world {flags}")).json();
    let names = list(&world["cities"]).iter().map(|city| city["name"].as_str().unwrap());
    let name = names.into_iter().find(|name| !name.is_ascii()).expect("some name has an accent");
    let plain = burgage_content::typed::folded(name);
    assert!(plain.is_ascii());
    assert!(burgage(&format!("town {flags}")).word(&plain).text().contains(name));
}

#[test]
fn a_share_code_given_as_a_seed_makes_its_own_world_or_is_refused() {
    let meant = small("world").json();
    let code = meant["code"].as_str().unwrap();
    assert!(burgage("world --seed").word(code).json() == meant);
    burgage("world --seed").word(&code[..30]).refuses(2, "cut short");
    burgage(&format!("world --code {code} --seed {code}")).refuses(2, "give one of them");
}

#[cfg(unix)]
#[test]
fn the_printed_command_makes_the_run_that_printed_it() {
    let folder = folder();
    let (cider, save) = (folder.path().join("Zoë's cider"), folder.path().join("a.burgage"));
    std::os::unix::fs::symlink(CIDER, &cider).unwrap();
    small("names --turns 300").file("--mods", &cider).file("--save", &save).text();
    let first = burgage("world --turns 100").file("--load", &save).file("--mods", &cider).text();
    let command = first.lines().find_map(|line| line.strip_prefix("To make it again: burgage ")).unwrap();
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("\"$0\" {command}")).arg(env!("CARGO_BIN_EXE_burgage"));
    assert_eq!(Run(shell).text(), first);

    let script = folder.path().join("s.ron");
    fs::write(&script, "[Arrive(0)]").unwrap();
    grown("play --overwrite").file("--script", &script).file("--save", &save).text();
    let played = burgage("world").file("--load", &save).text();
    assert!(!played.contains("To make it again") && played.contains("Only its save"), "{played}");
}
