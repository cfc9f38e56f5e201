//! A world's settings and edits, as one small file to share.

use std::{io::Read, path::Path};

use burgage_atlas::WorldSettings;
use flate2::{
    Compression,
    bufread::{GzDecoder, GzEncoder},
};

use crate::{
    Cause, SaveError,
    container::{decode, encode, read_up_to},
    disk,
};

/// Its last byte is the format. A gzip stream of MessagePack follows.
const MAGIC: &[u8; 14] = b"BURGAGEWORLD\x1a\x01";
/// Packed or unpacked.
const MOST_BYTES: u64 = 40_000_000;

pub fn world_file(settings: &WorldSettings) -> Vec<u8> {
    let (plain, mut bytes) = (encode(settings).expect("settings are plain data"), MAGIC.to_vec());
    GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut bytes).expect("memory can be written");
    bytes
}

pub fn read_world_file(path: &Path) -> Result<WorldSettings, SaveError> {
    let read = || {
        let too_large = Cause::TooLarge { part: "a world file", limit: MOST_BYTES };
        let (file, length) = disk::open(path).map_err(Cause::Unreadable)?;
        if length > MOST_BYTES {
            return Err(too_large);
        }
        let bytes = read_up_to(file, length).map_err(Cause::Unreadable)?;
        let (name, format) = MAGIC.split_at(MAGIC.len() - 1);
        let packed = bytes
            .strip_prefix(name)
            .ok_or(Cause::NotAWorld)?
            .strip_prefix(format)
            .ok_or(Cause::NewerWorld)?;
        let plain = read_up_to(GzDecoder::new(packed), MOST_BYTES + 1)
            .map_err(|cause| Cause::Damaged(cause.to_string()))?;
        if plain.len() as u64 > MOST_BYTES { Err(too_large) } else { decode(&plain) }
    };
    read().map_err(|cause| cause.at(path))
}
