//! The subcommands alone, which build in a fraction of the time that the game does.

use std::process::ExitCode;

use burgage_cli::Outcome;

fn main() -> ExitCode {
    match burgage_cli::run() {
        Outcome::Finished(code) => code,
        Outcome::Launch(_) => {
            eprintln!("error: this build has no window, so it needs a subcommand: see --help");
            ExitCode::from(2)
        }
    }
}
