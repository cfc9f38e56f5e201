//! The subcommands alone, which build in a fraction of the time that the game does.

use std::process::ExitCode;

use burgage_cli::Outcome;

/// The game's own, so that both take the same time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match burgage_cli::run() {
        Outcome::Finished(code) => code,
        Outcome::Launch(_) => {
            eprintln!("error: this build has no window, so it needs a subcommand: see --help");
            ExitCode::from(2)
        }
    }
}
