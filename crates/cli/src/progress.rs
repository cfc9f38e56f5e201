//! What goes to standard error: notes, and progress bars that show only on a terminal.

use std::{
    io::{self, Write},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that clears itself when dropped.
pub(crate) fn bar(doing: &'static str, steps: usize) -> ProgressBar {
    styled(ProgressBar::new(steps as u64), "{msg:20} {wide_bar} {human_pos}/{human_len}, {eta} left", doing)
}

/// For work that cannot count its steps.
pub(crate) fn spinner(doing: &'static str) -> ProgressBar {
    let spinner = styled(ProgressBar::new_spinner(), "{msg:20} {spinner} {elapsed}", doing);
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}

pub fn note(text: &str) {
    // If standard error is closed, the failure cannot be reported anywhere.
    let _ = writeln!(io::stderr(), "{text}");
}

fn styled(bar: ProgressBar, template: &str, doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear)
}
