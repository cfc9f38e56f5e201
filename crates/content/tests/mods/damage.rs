//! A mod with damaged bytes either loads or fails with a message.

use super::*;

const ROUNDS: usize = 8;

/// Takes out the files that are blamed until the rest load, since one mistake may hide another. Counts them.
fn weed(folder: &Path) -> usize {
    let Err(Problems(problems)) = load(&[folder]) else { return 0 };
    assert!(!problems.is_empty() && problems.iter().all(|it| !it.message.is_empty()), "{problems:?}");
    let blamed = problems.iter().map(|problem| Path::new(&problem.origin.file));
    // A mangled id is blamed on the built-in files that refer to it, which cannot be taken out.
    match blamed.filter(|file| file.starts_with(folder) && fs::remove_file(file).is_ok()).count() {
        0 => 0,
        removed => removed + weed(folder),
    }
}

#[test]
fn mangled_files_load_or_are_refused_by_name() {
    let built_in = Files::built_in();
    let files: Vec<_> = built_in.iter().filter(|file| is_rule(file)).collect();
    let mut refused = 0;
    for round in 0..ROUNDS {
        println!("round {round}");
        let folder = TempDir::new().unwrap();
        for file in &files {
            let seed = Seed::from_text(&file.path).with(round as u64);
            write(folder.path(), &file.path, mangled(&file.bytes, seed));
        }
        refused += weed(folder.path());
    }
    let cases = ROUNDS * files.len();
    assert!((cases / 4..cases).contains(&refused), "{refused} of {cases} were refused");
}
