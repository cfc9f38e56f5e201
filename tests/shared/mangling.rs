//! Seeded damage to bytes, shared by the tests of everything that the game reads.

use burgage_grid::Seed;

/// The bytes with one bit flipped, one byte dropped or inserted, or the end cut off. They always differ.
pub(crate) fn mangled(bytes: &[u8], seed: Seed) -> Vec<u8> {
    let draw = |purpose: &str, count: usize| seed.branch(purpose).below(count);
    let (mut mangled, place) = (bytes.to_vec(), draw("place", bytes.len()));
    match draw("kind", 8) {
        0..4 => mangled[place] ^= 1 << draw("bit", 8),
        4 => _ = mangled.remove(place),
        // A byte from elsewhere in the input is likelier than most to mean something to its parser.
        5 | 6 => mangled.insert(place, bytes[draw("byte", bytes.len())]),
        _ => mangled.truncate(place),
    }
    mangled
}
