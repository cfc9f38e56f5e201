//! Burgage: runs a subcommand, or opens the game.

mod controls;
mod crash_log;
mod dialogs;
mod display;
mod game;
mod keyboard;
mod launch;
mod library;
mod map;
mod menu;
mod no_window;
mod panels;
mod play;
mod preferences;
mod scene;
mod screen;
mod story;
mod ui;
mod view;

use std::process::ExitCode;

use burgage_cli::Outcome;

/// Chunks come and go on every thread, and the system's allocator keeps ever more of what they leave.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match burgage_cli::run() {
        Outcome::Finished(code) => code,
        Outcome::Launch(launch) => launch::open_game(launch).unwrap_or_else(|cause| {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }),
    }
}
