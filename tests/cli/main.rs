//! The command line, through the real binary.

mod dungeons;
mod figures;
mod hostile;
mod maps;
mod pictures;
mod refusals;
mod scripts;
mod support;
mod tiled_maps;
