//! Lets the process save the game and remove temporary files before a signal ends it.

use std::{
    ffi::c_int,
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use signal_hook::consts::{SIGINT, SIGTERM};

/// Windows has no way to wait for a signal, so a thread polls at this interval on every system.
const POLL: Duration = Duration::from_millis(50);

/// The number of the signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// At the first signal, runs `rescue` on another thread, removes temporary files, and ends as that signal would have.
///
/// Later signals do not cut this short, as a logoff sends several.
pub fn before_ending(rescue: impl FnOnce() + Send + 'static) {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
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

/// If a signal has come, parks this thread forever, so that it cannot hold a lock or exit while `rescue` runs.
pub fn give_way() {
    while has_come() {
        thread::park();
    }
}

/// SIGHUP, unless the process was started with it ignored, as under `nohup`, and so must outlive its terminal.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use std::io::IsTerminal;

    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Only Linux lists the ignored signals. Elsewhere, `nohup` shows as standard error not being a terminal.
    let is_handled = ignored.map_or(std::io::stderr().is_terminal(), |mask| mask >> (SIGHUP - 1) & 1 == 0);
    is_handled.then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
