//! Flies over a large city in a real window, and prints frame times, idle load and memory as a table.

#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the window tests use the rest")]
#[path = "../../tests/window/desktop.rs"]
mod desktop;
#[cfg(target_os = "linux")]
mod flight;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../crates/bench/benches/table/row.rs"]
mod row;

fn main() {
    #[cfg(target_os = "linux")]
    flight::measure();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark needs Xvfb, and so Linux. F3 shows the same frame times in the game.");
}
