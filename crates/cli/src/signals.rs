//! Lets the process put its work away before a signal ends it.

use std::{
    ffi::c_int,
    fs,
    io::{self, IsTerminal},
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use signal_hook::consts::{SIGINT, SIGTERM};

const SIGNALS: &[c_int] = &[
    SIGINT,
    SIGTERM,
    #[cfg(unix)]
    signal_hook::consts::SIGHUP,
];
/// Windows has no way to wait for a signal, so every system looks this often.
const POLL: Duration = Duration::from_millis(50);

/// The number of the signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// At the first signal, runs `rescue` on another thread, removes temporary files, and ends as that signal would have.
///
/// Later signals do not cut this short, as a logoff sends several.
pub fn before_ending(rescue: impl FnOnce() + Send + 'static) {
    for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
        signal_hook::flag::register_usize(signal, CAUGHT.clone(), signal as usize)
            .expect("these signals can be caught");
    }
    thread::spawn(move || {
        while !has_come() {
            thread::sleep(POLL);
        }
        // Other threads wait for this one to end the process, so it must do so even if the rescue panics.
        _ = thread::spawn(rescue).join();
        let _no_more_writing = burgage_save::abandon_replacements();
        _ = signal_hook::low_level::emulate_default_handler(CAUGHT.load(Ordering::Relaxed) as c_int);
        process::exit(1);
    });
}

pub fn has_come() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// Stops this thread for good if a signal has come, so that it neither hinders the rescue nor ends the process.
pub fn give_way() {
    while has_come() {
        thread::park();
    }
}

/// Whether the process was started deaf to a signal, as under `nohup`, and so must stay.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match mask {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        // Only Linux says. But `nohup` always takes the terminal away.
        None => ![SIGINT, SIGTERM].contains(&signal) && !io::stderr().is_terminal(),
    }
}
