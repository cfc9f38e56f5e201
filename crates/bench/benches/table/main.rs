//! Measures the game against its targets, and prints a Markdown table.

mod centuries;
mod character;
mod exports;
mod fixtures;
mod interiors;
mod realms;
mod row;
mod saves;
mod scale;
mod steps;
mod tiles;
mod timing;
mod towns;
mod turns;
mod worlds;

use clap::{Parser, ValueEnum};

/// The same allocator as the game, so that the figures match it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Flags {
    /// What to measure. The default is everything.
    groups: Vec<Group>,
    /// Makes one world of this side and so many cities, and prints what that cost.
    #[arg(long, num_args = 2, hide = true)]
    cost_of: Option<Vec<u32>>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Group {
    Worlds,
    Scale,
    Tiles,
    Towns,
    Turns,
    Tenfold,
    Centuries,
    Realms,
    History,
    Interiors,
    Steps,
    Character,
    Saves,
    Exports,
}

fn main() {
    let flags = Flags::parse();
    if let Some(&[side, cities]) = flags.cost_of.as_deref() {
        return scale::print_cost(side, cities);
    }
    row::head();
    for group in if flags.groups.is_empty() { Group::value_variants() } else { &flags.groups } {
        match group {
            Group::Worlds => worlds::measure(),
            Group::Scale => scale::measure(),
            Group::Tiles => tiles::measure(),
            Group::Towns => towns::measure(),
            Group::Turns => turns::measure(),
            Group::Tenfold => turns::measure_tenfold_century(),
            Group::Centuries => centuries::measure(),
            Group::Realms => realms::measure(),
            Group::History => turns::measure_history(),
            Group::Interiors => interiors::measure(),
            Group::Steps => steps::measure(),
            Group::Character => character::measure(),
            Group::Saves => saves::measure(),
            Group::Exports => exports::measure(),
        }
    }
}
