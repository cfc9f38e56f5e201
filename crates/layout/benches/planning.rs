//! What the slope field and a whole plan cost, on 288×288 sites.

#[path = "../tests/towns/reference.rs"]
mod reference;
#[path = "../tests/towns/sites.rs"]
mod sites;

use std::{hint::black_box, time::Instant};

use burgage_content::Content;
use burgage_layout::{Slope, Town};

use crate::sites::{SETTINGS, Setting, site};

fn main() {
    let content = Content::built_in();
    for setting in [Setting::River, Setting::Coast, Setting::Island] {
        let site = site(&content, setting, 0);
        let (pyramid, plain) =
            (best_ms(20, || Slope::of(&site)), best_ms(3, || reference::plain_blur(&site)));
        let error = reference::median_error(&site, &Slope::of(&site), &reference::plain_blur(&site));
        println!(
            "slope field, {setting:?}: {pyramid:.2} ms against {plain:.0} ms, {:.0} times faster (target 50), \
             a median {error:.1}° off (target 10°)",
            plain / pyramid
        );
    }

    let cases = SETTINGS.iter().flat_map(|&setting| (0..2 * content.styles.len()).map(move |n| (setting, n)));
    let sites = cases.map(|(setting, number)| site(&content, setting, number));
    let mut times: Vec<_> = sites.map(|site| best_ms(3, || Town::plan(&site, &content))).collect();
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "planning a town: median {median:.1} ms, slowest of {} {slowest:.1} ms (target 30 ms)",
        times.len()
    );
}

fn best_ms<R>(runs: usize, work: impl Fn() -> R) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(time).fold(f64::MAX, f64::min)
}
