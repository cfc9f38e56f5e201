//! Algorithms over grids of cells that several stages use.

pub(crate) mod drainage;
pub(crate) mod footprint;
pub(crate) mod fractal;
mod perlin;
pub(crate) mod raster;
pub(crate) mod regions;
pub(crate) mod spline;
pub(crate) mod spread;
