//! A file that cannot be opened gets a message that names the cause, and is left as it was.

use burgage_save::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES};

use super::{bytes::with_number, mangling::mangled, *};

/// Why a file is refused, which must leave it unchanged.
#[track_caller]
pub(crate) fn refusal(file: &[u8]) -> String {
    let shelf = Shelf::new();
    let path = shelf.put("realm", file);
    let error = read(&path, &Content::built_in()).map(drop).expect_err("the file is refused");
    assert!(fs::read(&path).unwrap() == file, "the file was changed");
    assert!(error.to_string().starts_with(path.to_str().unwrap()), "{error}");
    error.cause.to_string()
}

/// Every offset in the preamble and the header, some in the body, and the last.
fn offsets() -> impl Iterator<Item = usize> {
    let (body, end) = (bytes::body_start(saved_game()), saved_game().len());
    (0..body).chain((body..end).step_by(end / 50)).chain([end - 1])
}

#[test]
fn a_save_cut_off_anywhere_is_truncated() {
    for length in offsets() {
        let message = refusal(&saved_game()[..length]);
        assert!(message.starts_with(&format!("is truncated: it ends after {length} bytes")), "{message}");
    }
}

#[test]
fn one_wrong_bit_anywhere_is_noticed() {
    for offset in offsets() {
        let mut save = saved_game().to_vec();
        save[offset] ^= 1 << (offset % 8);
        let (message, cause) =
            (refusal(&save), if offset < bytes::VERSION { "not a Burgage" } else { "checksum" });
        assert!(message.contains(cause), "at {offset}: {message}");
    }
    assert!(refusal(&[saved_game(), b"\n"].concat()).contains("past the end"));
}

#[test]
fn a_mangled_file_is_always_refused() {
    let save = saved_game();
    // Damage anywhere would seldom fall on the preamble and the header.
    for (start, rest) in [save.split_at(bytes::body_start(save)), save.split_at(save.len())] {
        for case in 0..200 {
            let file = [&mangled(start, Seed::from_text("file").with(case))[..], rest].concat();
            assert!(!refusal(&file).is_empty(), "case {case}");
        }
    }
}

#[test]
fn other_kinds_of_file_are_not_saves() {
    for file in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"PK", b"Burgage notes\n", &[0; 4096]] {
        assert_eq!(refusal(file), "is not a Burgage save");
    }
    let shelf = Shelf::new();
    for path in [shelf.0.path(), &shelf.path("absent")] {
        assert!(matches!(read_header(path).unwrap_err().cause, Cause::Unreadable(_)));
    }
}

#[test]
fn a_newer_save_names_both_versions() {
    let message = refusal(&with_number(saved_game(), bytes::VERSION, VERSION + 1));
    assert!(message.contains("newer version"), "{message}");
    assert!(message.ends_with(&format!("is {}, and this version reads up to {VERSION}", VERSION + 1)));
}

#[test]
fn a_size_past_a_limit_is_refused_from_the_preamble_alone() {
    let manual = fs::read_to_string(in_repository("docs/saves.md")).unwrap();
    for (offset, limit) in [
        (bytes::HEADER_LENGTH, 2_000_000),
        (bytes::BODY_LENGTH, MAX_FILE_BYTES),
        (bytes::UNPACKED_LENGTH, MAX_UNPACKED_BYTES),
    ] {
        let message = refusal(&with_number(&saved_game()[..bytes::HEADER], offset, limit as u32 + 1));
        let limit = format!(" {} MB", limit / 1_000_000);
        assert!(message.starts_with("is too large") && message.contains(&limit), "{message}");
        assert!(manual.contains(&limit), "docs/saves.md should state{limit}");
    }
}

#[test]
fn a_body_must_unpack_to_its_stated_length() {
    for length in [0, 1000, MAX_UNPACKED_BYTES as u32] {
        let message = refusal(&with_number(saved_game(), bytes::UNPACKED_LENGTH, length));
        assert!(message.contains("stated length"));
    }
}

#[test]
fn a_body_that_is_no_game_is_refused() {
    let endless_list = [0xdd, 0xff, 0xff, 0xff, 0xff];
    let deep_lists = [&b"\x81\xa5other"[..], &[0x91; 100_000]].concat();
    for body in [&[][..], b"\x80", b"\xa5hello", &endless_list, &deep_lists] {
        assert!(refusal(&bytes::with_body(saved_game(), body)).starts_with("does not fit"));
    }
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let (shelf, content) = (Shelf::new(), Content::built_in());
    let path = shelf.put("oak", saved_game());
    let header = Header::new("Huge", Game::start(), game(), &content, vec![0; 3_000_000]);
    assert!(matches!(write(&path, &header, game(), &content).unwrap_err().cause, Cause::TooLarge { .. }));
    assert!(fs::read(&path).unwrap() == saved_game());
}
