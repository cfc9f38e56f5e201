//! Takes a save apart and puts it together as `docs/contributing/saves.md` describes, without the crate's help.

use std::io::{Read, Write};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use super::*;

// The offsets of the preamble's numbers.
pub(crate) const VERSION: usize = 8;
pub(crate) const HEADER_LENGTH: usize = 12;
pub(crate) const BODY_LENGTH: usize = 20;
const BODY_CHECKSUM: usize = 24;
pub(crate) const UNPACKED_LENGTH: usize = 28;
const PREAMBLE_CHECKSUM: usize = 32;
pub(crate) const HEADER: usize = 36;

/// The save with one number of its preamble changed, and the preamble's checksum to match.
pub(crate) fn with_number(save: &[u8], offset: usize, number: u32) -> Vec<u8> {
    let mut save = save.to_vec();
    save[offset..][..4].copy_from_slice(&number.to_le_bytes());
    let checksum = crc32fast::hash(&save[..PREAMBLE_CHECKSUM]);
    save[PREAMBLE_CHECKSUM..HEADER].copy_from_slice(&checksum.to_le_bytes());
    save
}

pub(crate) fn body_start(save: &[u8]) -> usize {
    HEADER + u32::from_le_bytes(*save[HEADER_LENGTH..].first_chunk().unwrap()) as usize
}

pub(crate) fn body_of(save: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    MultiGzDecoder::new(&save[body_start(save)..]).read_to_end(&mut body).unwrap();
    body
}

pub(crate) fn tree_of(save: &[u8]) -> Value {
    rmp_serde::from_slice(&body_of(save)).unwrap()
}

/// The save with another body, and every length and checksum to match.
pub(crate) fn with_body(save: &[u8], body: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(body).unwrap();
    let packed = encoder.finish().unwrap();
    let numbers = [
        (BODY_LENGTH, packed.len() as u32),
        (BODY_CHECKSUM, crc32fast::hash(&packed)),
        (UNPACKED_LENGTH, body.len() as u32),
    ];
    let start = save[..body_start(save)].to_vec();
    let start =
        numbers.into_iter().fold(start, |start, (offset, number)| with_number(&start, offset, number));
    [start, packed].concat()
}

pub(crate) fn with_tree(save: &[u8], tree: &Value) -> Vec<u8> {
    with_body(save, &rmp_serde::to_vec(tree).unwrap())
}
