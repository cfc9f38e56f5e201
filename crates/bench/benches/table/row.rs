//! One line of the table.

/// What a figure should be, in its own unit.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    AtMost(f64),
    AtLeast(f64),
    Open,
}

pub(crate) fn head() {
    line("Work", "Measured", "Target");
    println!("|---|---|---|");
}

#[allow(
    clippy::disallowed_methods,
    reason = "the result only formats a figure, so it may differ between machines"
)]
pub(crate) fn row(work: &str, figure: f64, unit: &str, target: Target) {
    let verdict = |is_met| if is_met { "" } else { ": **missed**" };
    let target = match target {
        Target::AtMost(most) => format!("{most} or less{}", verdict(figure <= most)),
        Target::AtLeast(least) => format!("{least} or more{}", verdict(figure >= least)),
        Target::Open => String::new(),
    };
    // Prints three significant digits, as timings on a shared machine vary by more than that.
    let decimals = (2.0 - figure.log10().floor()).clamp(0.0, 3.0) as usize;
    line(work, &format!("{figure:.decimals$} {unit}"), &target);
}

pub(crate) fn line(work: &str, measured: &str, target: &str) {
    println!("| {work:72} | {measured:>14} | {target:26} |");
}
