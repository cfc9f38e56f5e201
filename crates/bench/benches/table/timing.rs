//! Times work, in milliseconds.

use std::{hint::black_box, time::Instant};

pub(crate) fn time<R>(work: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    let _dropped_after_timing = black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// Figures from the least to the greatest.
pub(crate) struct Samples(Vec<f64>);

impl Samples {
    pub(crate) fn of<T, R>(cases: impl IntoIterator<Item = T>, mut work: impl FnMut(T) -> R) -> Self {
        cases.into_iter().map(|case| time(|| work(case))).collect()
    }

    pub(crate) fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }

    pub(crate) fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub(crate) fn greatest(&self) -> f64 {
        self.0[self.0.len() - 1]
    }
}

impl FromIterator<f64> for Samples {
    fn from_iter<I: IntoIterator<Item = f64>>(figures: I) -> Self {
        let mut figures = Vec::from_iter(figures);
        figures.sort_by(f64::total_cmp);
        Self(figures)
    }
}
