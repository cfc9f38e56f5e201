//! A save that fails part of the way leaves the earlier one whole.

use super::*;

#[test]
fn a_place_that_cannot_take_a_file_is_reported() {
    let (shelf, content) = (Shelf::new(), Content::built_in());
    let header = Header::new("Oak", Game::start(), game(), &content, Vec::new());
    let under_a_file = shelf.put("oak", saved_game()).join("inner.burgage");
    for path in [shelf.0.path(), &under_a_file] {
        let error = write(path, &header, game(), &content).unwrap_err();
        assert!(error.path == path && matches!(error.cause, Cause::Unwritable(_)), "{error}");
    }
}

/// A limit on the size of files stops a write at an exact point. The system kills a process that passes
/// the limit or, if it ignores the signal, fails the write as a full disk does.
#[cfg(unix)]
mod cut_short {
    use std::{
        env,
        os::unix::process::ExitStatusExt,
        process::{Command, Output},
        thread,
    };

    use super::*;

    const SAVE_TO_REPLACE: &str = "BURGAGE_TEST_SAVE_TO_REPLACE";

    /// In a process that [`save_within`] started, saves the game again and says how that went.
    fn is_saver() -> bool {
        let Some(path) = env::var_os(SAVE_TO_REPLACE).map(PathBuf::from) else { return false };
        let content = Content::built_in();
        let (mut header, snapshot) = read(&path, &content).unwrap();
        header.name = "Later".to_owned();
        if let Err(error) = write(&path, &header, &snapshot, &content) {
            eprintln!("{error}");
        }
        true
    }

    /// Runs the present test again in a process whose files may hold only so many blocks.
    fn save_within(blocks: &str, setup: &str, path: &Path) -> Output {
        Command::new("sh")
            .args(["-c", &format!("{setup}; ulimit -f {blocks}; exec \"$@\""), "sh"])
            .arg(env::current_exe().unwrap())
            .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
            .env(SAVE_TO_REPLACE, path)
            .output()
            .unwrap()
    }

    #[test]
    fn a_kill_during_a_save_leaves_the_earlier_one() {
        if is_saver() {
            return;
        }
        let shelf = Shelf::new();
        let path = shelf.put("oak", saved_game());
        for blocks in ["0", "1", "20"] {
            let output = save_within(blocks, "ulimit -c 0", &path);
            assert!(output.status.signal().is_some(), "{output:?}");
            assert!(fs::read(&path).unwrap() == saved_game());
            assert_eq!(list(shelf.0.path()).len(), 1, "what was cut short is not listed");
        }
        save_within("unlimited", ":", &path);
        assert_eq!(read(&path, &Content::built_in()).unwrap().0.name, "Later");
    }

    #[test]
    fn a_full_disk_is_reported_and_leaves_only_the_earlier_save() {
        if is_saver() {
            return;
        }
        let shelf = Shelf::new();
        let path = shelf.put("oak", saved_game());
        for blocks in ["0", "1", "20"] {
            let output = save_within(blocks, "trap '' XFSZ", &path);
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(message.contains("oak.burgage could not be written: File too large"), "{output:?}");
            assert!(fs::read(&path).unwrap() == saved_game());
            assert_eq!(fs::read_dir(shelf.0.path()).unwrap().count(), 1);
        }
    }
}
