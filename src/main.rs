//! Burgage: runs a subcommand, or opens the game.

mod alerts;
mod audio;
mod controls;
mod crash_log;
mod dialogs;
mod display;
mod game;
mod keyboard_layout;
mod launch;
mod library;
mod map;
mod menu;
mod notice;
mod panels;
mod play;
mod preferences;
mod prelude;
mod scene;
mod screen;
mod startup_errors;
mod story;
mod ui;
mod view;
mod viewpoint;

use std::process::ExitCode;

use burgage_cli::Outcome;

/// Chunks are allocated and freed on every thread, which makes the system allocator's memory use keep growing.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match burgage_cli::run() {
        Outcome::Finished(code) => code,
        Outcome::Launch(launch) => launch::open_game(*launch).unwrap_or_else(|cause| {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }),
    }
}
