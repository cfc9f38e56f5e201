//! Writes a panic to a file, for players who have no terminal.

use std::{backtrace::Backtrace, fs, panic, path::PathBuf, sync::Once};

pub(crate) fn write_panics_to(path: PathBuf) {
    // A panic in a system causes more as it unwinds, and only the first has the real location.
    static FIRST: Once = Once::new();
    let report_as_usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        report_as_usual(info);
        FIRST.call_once(|| {
            let text =
                format!("Burgage {} {info}\n\n{}", env!("CARGO_PKG_VERSION"), Backtrace::force_capture());
            if path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text)).is_ok()
            {
                eprintln!(
                    "Burgage has crashed, and {} says where. It now autosaves any game as it was just before.",
                    path.display()
                );
            }
        });
    }));
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_log_names_the_place_and_cause_of_the_first_panic() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new/crash.log");
        super::write_panics_to(path.clone());
        for cause in ["the roof fell in", "and then the walls"] {
            std::thread::spawn(move || panic!("{cause}")).join().unwrap_err();
        }
        let log = std::fs::read_to_string(path).unwrap();
        assert!(log.contains("crash_log.rs:") && log.contains("the roof fell in"), "{log}");
    }
}
