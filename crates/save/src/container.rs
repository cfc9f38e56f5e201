//! The bytes of a save: a fixed preamble, then the header, then the compressed body.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use flate2::bufread::MultiGzDecoder;
use libdeflater::{CompressionLvl, Compressor};
use rayon::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Cause, OLDEST_VERSION, VERSION, disk};

pub(crate) const EXTENSION: &str = "burgage";

pub const MAX_FILE_BYTES: u64 = 500_000_000;
pub const MAX_UNPACKED_BYTES: u64 = 2_000_000_000;
const MAX_HEADER_BYTES: u64 = 2_000_000;
/// Of nested values. The decoder's own limit could overflow the stack of a worker thread.
pub(crate) const MAX_DEPTH: usize = 64;

const MAGIC: &[u8; 8] = b"BURGAGE\x1a";
const PREAMBLE_BYTES: usize = 36;
/// The body is packed in pieces of this size, so that every core can help.
const PIECE_BYTES: usize = 1 << 20;

/// Its layout never changes, so that any release can tell a newer file from a damaged one.
struct Preamble {
    version: u32,
    header: Part,
    body: Part,
    unpacked_length: u32,
}

#[derive(Clone, Copy)]
struct Part {
    length: u32,
    checksum: u32,
}

impl Part {
    fn of(bytes: &[u8]) -> Self {
        Self { length: saturated(bytes.len() as u64), checksum: crc32fast::hash(bytes) }
    }
}

fn saturated(length: u64) -> u32 {
    length.try_into().unwrap_or(u32::MAX)
}

impl Preamble {
    fn to_bytes(&self) -> Vec<u8> {
        let Self { version, header, body, unpacked_length } = *self;
        let words = [version, header.length, header.checksum, body.length, body.checksum, unpacked_length];
        let mut bytes = [MAGIC, words.map(u32::to_le_bytes).as_flattened()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Takes as much of the preamble as the file has.
    fn from_bytes(bytes: &[u8]) -> Result<Self, Cause> {
        let (magic, rest) = bytes.split_at(bytes.len().min(MAGIC.len()));
        if !MAGIC.starts_with(magic) {
            return Err(Cause::Foreign);
        }
        let words = <[[u8; 4]; 7]>::try_from(rest.as_chunks().0)
            .map_err(|_| Cause::Truncated { found: bytes.len() as u64 })?
            .map(u32::from_le_bytes);
        let part = |index: usize| Part { length: words[index], checksum: words[index + 1] };
        let preamble = Self { version: words[0], header: part(1), body: part(3), unpacked_length: words[5] };
        if preamble.to_bytes() != bytes {
            return Err(Cause::Damaged("its first bytes fail their checksum".to_owned()));
        }
        match preamble.version {
            ..OLDEST_VERSION => Err(Cause::Foreign),
            OLDEST_VERSION..=VERSION => Ok(preamble),
            newer => Err(Cause::Newer(newer)),
        }
    }

    fn file_length(&self) -> u64 {
        PREAMBLE_BYTES as u64 + u64::from(self.header.length) + u64::from(self.body.length)
    }

    fn check_limits(&self) -> Result<(), Cause> {
        let sizes = [
            ("the header and its preview", self.header.length.into(), MAX_HEADER_BYTES),
            ("a save", self.file_length(), MAX_FILE_BYTES),
            ("a save, once unpacked,", self.unpacked_length.into(), MAX_UNPACKED_BYTES),
        ];
        match sizes.into_iter().find(|(_, size, limit)| size > limit) {
            Some((part, _, limit)) => Err(Cause::TooLarge { part, limit }),
            None => Ok(()),
        }
    }
}

pub(crate) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Whether a file begins like a save or is named like one, however damaged or new it is.
pub(crate) fn may_be_a_save(path: &Path) -> io::Result<bool> {
    Ok(has_extension(path) || read_up_to(disk::open(path)?.0, MAGIC.len() as u64)? == MAGIC)
}

/// The parts of a file, with the body compressed. What could not be read back is refused.
pub(crate) fn pack(header: Vec<u8>, body: &[u8]) -> Result<[Vec<u8>; 3], Cause> {
    let pieces: Vec<_> = body.par_chunks(PIECE_BYTES).map(gzip).collect();
    let (unpacked_length, body) = (saturated(body.len() as u64), pieces.concat());
    let preamble =
        Preamble { version: VERSION, header: Part::of(&header), body: Part::of(&body), unpacked_length };
    preamble.check_limits()?;
    Ok([preamble.to_bytes(), header, body])
}

/// `flate2` would take half as long again, and give a larger file. It still reads, as only it can stream.
fn gzip(piece: &[u8]) -> Vec<u8> {
    let mut compressor = Compressor::new(CompressionLvl::default());
    let mut packed = vec![0; compressor.gzip_compress_bound(piece.len())];
    let length = compressor.gzip_compress(piece, &mut packed).expect("the bound leaves room for anything");
    packed.truncate(length);
    packed.shrink_to_fit();
    packed
}

/// An open save whose lengths have been checked and whose header has been read.
pub(crate) struct Reader {
    file: File,
    preamble: Preamble,
    pub(crate) header: Vec<u8>,
}

impl Reader {
    pub(crate) fn open(path: &Path) -> Result<Self, Cause> {
        let (file, length) = disk::open(path).map_err(Cause::Unreadable)?;
        let preamble =
            Preamble::from_bytes(&read_up_to(&file, PREAMBLE_BYTES as u64).map_err(Cause::Unreadable)?)?;
        preamble.check_limits()?;
        if length < preamble.file_length() {
            return Err(Cause::Truncated { found: length });
        }
        if length > preamble.file_length() {
            return Err(Cause::Damaged("it goes on past the end of the save".to_owned()));
        }
        let header = read_part(&file, preamble.header, "header")?;
        Ok(Self { file, preamble, header })
    }

    pub(crate) fn version(&self) -> u32 {
        self.preamble.version
    }

    pub(crate) fn body(self) -> Result<Vec<u8>, Cause> {
        let packed = read_part(&self.file, self.preamble.body, "body")?;
        let length = u64::from(self.preamble.unpacked_length);
        // One byte too many shows that the stated length is false, without unpacking the rest.
        match read_up_to(MultiGzDecoder::new(&packed[..]), length + 1) {
            Ok(body) if body.len() as u64 == length => Ok(body),
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(Cause::Unreadable(error)),
            _ => Err(Cause::Damaged("its body does not unpack to the stated length".to_owned())),
        }
    }
}

fn read_part(file: &File, part: Part, name: &str) -> Result<Vec<u8>, Cause> {
    let bytes = read_up_to(file, part.length.into()).map_err(Cause::Unreadable)?;
    if crc32fast::hash(&bytes) != part.checksum {
        return Err(Cause::Damaged(format!("its {name} fails its checksum")));
    }
    Ok(bytes)
}

/// Allocates only as bytes arrive, so that a false length cannot exhaust the memory.
pub(crate) fn read_up_to(reader: impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, Cause> {
    rmp_serde::to_vec_named(value).map_err(|error| Cause::Unwritable(io::Error::other(error)))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut decoder).map_err(|error| Cause::Incompatible(error.to_string()))
}
