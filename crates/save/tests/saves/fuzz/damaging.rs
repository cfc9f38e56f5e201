//! The ways in which the fuzzer damages bytes, MessagePack and text. Each does one to three harms.

use serde_json::Value;

use crate::{dice::Dice, mangling::mangled, nonsense::wrong_values};

/// The edges of numbers, and MessagePack's marks for long lists and strings.
const TELLING_BYTES: [u8; 9] = [0, 1, 0x7f, 0x80, 0xc6, 0xdb, 0xdd, 0xdf, 0xff];
const TELLING_NUMBERS: [&str; 9] = ["0", "1", "2", "64", "255", "9999", "65535", "4294967295", "-1"];

pub(super) fn bytes(sound: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=dice.below(3) {
        let place = dice.below(bytes.len());
        match dice.below(2) {
            _ if bytes.is_empty() => {}
            0 => bytes[place] = dice.pick(TELLING_BYTES).unwrap(),
            _ => bytes = mangled(&bytes, dice.0),
        }
    }
    bytes
}

/// Mostly changes values, since damage to the bytes seldom leaves anything that parses.
pub(super) fn packed(sound: &[u8], dice: &mut Dice) -> Vec<u8> {
    let Some(mut tree) = rmp_serde::from_slice(sound).ok().filter(|_| dice.below(4) > 0) else {
        return bytes(sound, dice);
    };
    (0..=dice.below(3)).for_each(|_| spoil(&mut tree, dice));
    rmp_serde::to_vec(&tree).unwrap()
}

fn spoil(value: &mut Value, dice: &mut Dice) {
    let child = match value {
        Value::Array(items) if dice.below(8) > 0 => dice.pick(items),
        Value::Object(fields) => dice.pick(fields.values_mut()),
        _ => None,
    };
    if let Some(child) = child {
        spoil(child, dice);
    } else if let Some(wrong) = dice.pick(wrong_values(value)) {
        *value = wrong;
    }
}

/// Mostly changes a number, or puts one quoted text in place of another.
pub(super) fn text(sound: &str, dice: &mut Dice) -> String {
    let mut text = sound.to_owned();
    for _ in 0..=dice.below(3) {
        text = match dice.below(8) {
            0 => String::from_utf8_lossy(&bytes(text.as_bytes(), dice)).into_owned(),
            1..4 => {
                let mut parts: Vec<_> = text.split('"').collect();
                let [from, to] = [(); 2].map(|()| (dice.below(parts.len()) | 1).min(parts.len() - 1));
                parts[to] = parts[from];
                parts.join("\"")
            }
            _ => match dice.pick(text.match_indices(|letter: char| letter.is_ascii_digit())) {
                Some((at, _)) => [&text[..at], dice.pick(TELLING_NUMBERS).unwrap(), &text[at + 1..]].concat(),
                None => text,
            },
        };
    }
    text
}
