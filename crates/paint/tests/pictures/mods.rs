use std::{fs, io::Cursor};

use burgage_content::{Files, Problems};
use burgage_grid::Seed;
use image::{ImageFormat, Rgba};
use tempfile::TempDir;

use super::*;
use crate::mangling::mangled;

const MAGENTA: Rgba<u8> = Rgba([255, 0, 255, 255]);

fn load(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Result<Art, Problems> {
    Art::load(&content(files)?)
}

fn content(
    files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
) -> Result<Content, Problems> {
    let folder = TempDir::new().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path.as_ref());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    Content::load(Files::built_in().with_mod(folder.path())?)
}

fn png(id: &str, image: &RgbaImage) -> (String, Vec<u8>) {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    (format!("art/sprites/{id}.png"), bytes.into_inner())
}

fn town(art: &Art) -> RgbaImage {
    draw(art, &BUSY, Area::around(PLAN.centre(), 64), &View::default(), 4)
}

fn shows_magenta(image: &RgbaImage) -> bool {
    image.pixels().any(|&Rgba([red, green, blue, _])| red > 140 && blue > 140 && green < 30)
}

#[test]
fn every_built_in_tile_has_art() {
    let lists =
        ["art/grounds.ron", "art/objects.ron"].map(|path| CONTENT.files().latest(path).unwrap().text());
    for (_, tile) in CONTENT.tiles.iter().skip(1) {
        let is_listed = lists.iter().any(|list| list.contains(&format!("id: \"{}\"", tile.id)));
        assert!(is_listed || ART.sprites().any(|(id, _)| id == tile.id), "{} has no art", tile.id);
    }
}

#[test]
fn the_sprites_saved_as_pngs_change_nothing() {
    let art = load(ART.sprites().map(|(id, image)| png(id, image))).unwrap();
    assert!(art.pages() == ART.pages() && art.figures() == ART.figures());
}

#[test]
fn a_png_replaces_a_sprite_a_texture_or_a_whole_tile() {
    assert!(!shows_magenta(&town(&ART)));
    for id in ["chimney/stone", "ground/earth", "road", "stores"] {
        let art = load([png(id, &RgbaImage::from_pixel(16, 16, MAGENTA))]).unwrap();
        assert!(town(&art) != town(&ART), "{id}");
        assert!(id == "ground/earth" || shows_magenta(&town(&art)), "{id}");
    }
}

#[test]
fn what_is_strewn_lies_on_its_own_ground_only() {
    let strewn_on = |ground: &str| {
        let list = format!(r#"[(id: "{ground}", texture: "earth", strewn: [("strewn/blot", 1.0)])]"#);
        let sprite = png("strewn/blot", &RgbaImage::from_pixel(16, 16, MAGENTA));
        shows_magenta(&town(&load([("art/grounds.ron".to_owned(), list.into_bytes()), sprite]).unwrap()))
    };
    assert!(strewn_on("cobbles") && !strewn_on("void"));
}

#[test]
fn every_sprite_may_be_a_single_pixel() {
    for pixel in [MAGENTA, Rgba([0; 4])] {
        let art = load(ART.sprites().map(|(id, _)| png(id, &RgbaImage::from_pixel(1, 1, pixel)))).unwrap();
        assert!(town(&art) != town(&ART));
    }
}

#[test]
fn the_mod_in_the_manual_gives_inns_a_new_roof() {
    let manual = include_str!("../../../../docs/modding/art.md");
    let blocks = manual.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap().trim());
    let files = blocks.map(|block| (block.lines().next().unwrap().trim_start_matches("// "), block));
    assert!(town(&load(files).unwrap()) != town(&ART));
}

#[test]
fn new_furniture_with_no_sprite_borrows_one() {
    let templates = r#"[
        (id: "hammock", name: "hammock", description: "It swings.", nature: Furniture, uses: [Bed]),
        (id: "coffer", name: "coffer", description: "It locks.", nature: Furniture, uses: [Container]),
        (id: "whirligig", name: "whirligig", description: "It turns.", nature: Furniture),
        (id: "taper", name: "taper", description: "It burns.", nature: Item, uses: [Light]),
    ]"#;
    let files =
        [("details/mine.ron", templates), ("art/details.ron", r#"[(id: "coffer", like: "strongbox")]"#)];
    let content = content(files).unwrap();
    let art = Art::load(&content).unwrap();
    for (id, expected) in
        [("hammock", "bed"), ("coffer", "strongbox"), ("whirligig", "unknown"), ("taper", "candle")]
    {
        let shown = art.figure(art.detail(content.details.require(id).unwrap(), false).unwrap());
        assert!(art.sprites().any(|sprite| sprite == (&format!("detail/{expected}"), &shown)), "{id}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_file_its_line_and_the_nearest_name() {
    let cases = [
        ("objects", r#"(id: "oak", sprites: ["tree/oke"])"#, 2, "tree/oak"),
        ("objects", r#"(id: "oaks", sprites: ["tree/oak"])"#, 2, "\"oak\""),
        ("objects", r#"(id: "oak", sprits: [])"#, 2, "sprites"),
        ("objects", "(id: \"oak\"),\n(id: \"oak\")", 3, "already"),
        ("grounds", r#"(id: "grass", texture: "turff")"#, 2, "\"turf\""),
        ("grounds", r#"(id: "grass", texture: "turf", strewn: [("hen", 0.1)])"#, 2, "\"hens\""),
        ("buildings", r#"(id: "smithey")"#, 2, "\"smithy\""),
        ("buildings", r#"(id: "inn", roof: "slat")"#, 2, "\"slate\""),
        ("details", r#"(id: "tabel", flat: true)"#, 2, "\"table\""),
        ("details", r#"(id: "table", like: "chets")"#, 2, "\"chest\""),
        ("outfits", r#"(id: "smith", dress: [])"#, 2, "colour"),
        ("trees", r#"(id: "oak", habit: Round, crown: (900, 9), trunk: 1, leaves: "g", bark: "k")"#, 2, "48"),
        (
            "trees",
            r#"(id: "oak", habit: Round, crown: (9, 9), trunk: 1, leaves: "", bark: "k")"#,
            2,
            "leaves",
        ),
        ("sprites", "(id: \"well\", rows: \"\nss\ns?\n\")", 4, "'?'"),
        ("sprites", "(id: \"well\", rows: \"\nss\nsss\n\")", 4, "3 wide"),
    ];
    for (list, entry, line, hint) in cases {
        let path = format!("art/{list}.ron");
        let Problems(problems) = load([(&path, format!("[\n{entry},\n]"))]).expect_err(entry);
        let [problem] = &problems[..] else { panic!("{entry} gives {problems:?}") };
        assert!(problem.origin.file.ends_with(&format!("{list}.ron")), "{problem}");
        assert_eq!(problem.origin.line, line, "{problem}");
        assert!(problem.message.contains(hint), "{problem}");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_by_name() {
    let dot = RgbaImage::new(1, 1);
    let cases = [
        (png("tree/oke", &dot), "tree/oak"),
        (png("well", &RgbaImage::new(129, 1)), "129×1"),
        (("art/sprites/well.png".to_owned(), b"GIF89a".to_vec()), "not a PNG"),
        (("art/well.png".to_owned(), png("well", &dot).1), "art/sprites"),
        (("art/rooves.ron".to_owned(), b"[]".to_vec()), "art/roofs"),
    ];
    for (file, hint) in cases {
        let name = file.0.rsplit('/').next().unwrap().to_owned();
        let message = load([file]).expect_err(&name).to_string();
        assert!(message.contains(&name) && message.contains(hint), "{message}");
    }
}

/// Art that cuts into about 48 more pieces for each sprite.
fn with_noise(sprites: u16) -> Result<Art, Problems> {
    let noisy =
        |n: u16| RgbaImage::from_fn(128, 96, |x, y| Rgba([x as u8, y as u8, n as u8, 255 - (n >> 8) as u8]));
    let names: Vec<_> = (0..sprites).map(|n| format!("noise/{n}")).collect();
    let list = format!(r#"[(id: "oak", sprites: {names:?})]"#);
    let sprites = names.iter().zip(0..).map(|(id, n)| png(id, &noisy(n)));
    load(sprites.chain([("art/objects.ron".to_owned(), list.into_bytes())]))
}

#[test]
fn art_of_any_size_is_on_pages_that_every_graphics_card_can_hold() {
    assert_eq!(ART.pages().len(), 1);
    let art = with_noise(350).unwrap();
    assert_eq!(art.pages().len(), 2);
    assert!(art.pages().iter().all(|page| page.width().max(page.height()) <= 2048));
}

#[test]
fn more_pieces_than_can_be_numbered_are_refused() {
    let problems = with_noise(1400).unwrap_err();
    assert!(problems.to_string().contains("65536 is the most"), "{problems}");
}

#[test]
fn mangled_art_is_drawn_or_refused() {
    let sources = CONTENT.files().iter().filter(|file| file.path.starts_with("art/"));
    let mut files: Vec<_> = sources.map(|file| (file.path.clone(), file.bytes.to_vec())).collect();
    files.extend(ART.sprites().take(3).map(|(id, image)| png(id, image)));
    let mut refused = 0;
    for (path, bytes) in &files {
        println!("{path}");
        match load([(path, mangled(bytes, Seed::from_text(path)))]) {
            Ok(art) => assert!(!shows_magenta(&town(&art))),
            Err(Problems(problems)) => {
                assert!(!problems.is_empty() && problems.iter().all(|it| !it.message.is_empty()));
                refused += 1;
            }
        }
    }
    assert!(refused > files.len() / 4, "{refused} of {} were refused", files.len());
}
