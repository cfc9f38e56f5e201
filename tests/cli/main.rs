//! The command line, through the real binary.

mod battle_maps;
mod charts;
mod damage;
mod dungeons;
mod figures;
mod gazetteer;
mod history;
mod hostile;
#[path = "../shared/mangling.rs"]
mod mangling;
mod maps;
mod pictures;
mod players;
mod refusals;
mod replacing;
mod scripts;
mod shaping;
#[cfg(target_os = "linux")]
mod signals;
mod specimens;
mod support;
mod tiled_maps;
mod typing;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use image::{RgbaImage, imageops};
use serde_json::Value;
use tiled::PropertyValue;

use self::support::*;
