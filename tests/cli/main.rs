//! The command line, through the real binary.

mod damage;
mod dungeons;
mod figures;
mod hostile;
#[path = "../shared/mangling.rs"]
mod mangling;
mod maps;
mod pictures;
mod refusals;
mod scripts;
mod support;
mod tiled_maps;
