//! Worlds whose land comes from a picture.

use burgage_worldgen::{PictureError, with_picture};
use image::{DynamicImage, ImageBuffer, Luma, Rgba};

use super::*;

/// Two hills of unequal height, from 0 to 1.
fn hills(x: u32, y: u32) -> f32 {
    let hill = |east: f32, south: f32| {
        (1.0 - burgage_grid::Vec2::new(x as f32 - east, y as f32 - south).length() / 110.0).max(0.0)
    };
    hill(100.0, 100.0).max(0.7 * hill(290.0, 90.0))
}

fn picture(shade: impl Fn(u32, u32) -> f32) -> DynamicImage {
    ImageBuffer::from_fn(400, 200, |x, y| Luma([(shade(x, y) * 65535.0) as u16])).into()
}

fn read(picture: &DynamicImage, name: &str) -> Result<WorldSettings, PictureError> {
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join(name)).unwrap();
    with_picture(&settings("continents", [128, 128, 60, 8], name), &folder.path().join(name))
}

#[test]
fn any_kind_of_picture_gives_the_same_land_in_its_own_shape() {
    let deep = picture(hills);
    let kinds = [
        ("a.png", deep.clone()),
        ("b.png", deep.to_luma8().into()),
        ("c.png", deep.to_rgba16().into()),
        ("d.jpg", deep.to_rgb8().into()),
    ];
    for (name, picture) in kinds {
        let atlas = generate(&read(&picture, name).unwrap());
        assert_sound(&atlas);
        assert_eq!((atlas.settings.width, atlas.settings.height), (128, 64));
        let sea = atlas.surface.positions_of(Surface::Sea).count() as f32 / atlas.cells().len() as f32;
        assert!((sea - 0.6).abs() < 0.03, "{name}: {sea}");
        let [high, low, shore] =
            [Cell::new(32, 32), Cell::new(93, 29), Cell::new(2, 2)].map(|cell| atlas.elevation[cell]);
        assert!(high > low && low > 0.1 && shore < 0.0, "{name}: {high}, {low}");
    }
}

#[test]
fn an_outline_keeps_its_coast_and_gets_relief_of_its_own() {
    let is_land = |x, y| hills(x, y) > 0.25;
    let on_nothing =
        ImageBuffer::from_fn(400, 200, |x, y| Rgba([0, 0, 0, 255 * u8::from(is_land(x, y))])).into();
    let white = picture(|x, y| f32::from(is_land(x, y)));
    for (name, picture) in
        [("a.png", white.clone()), ("b.jpg", white.to_rgb8().into()), ("c.png", on_nothing)]
    {
        let settings = read(&picture, name).unwrap();
        let atlas = generate(&settings);
        assert_sound(&atlas);
        let is_wrong = |cell: &Cell| {
            is_land(cell.x as u32 * 400 / 128 + 1, cell.y as u32 * 200 / 64 + 1)
                == (atlas.surface[*cell] == Surface::Sea)
        };
        assert!(atlas.cells().iter().filter(is_wrong).count() < 80, "{name}");
        assert!(
            atlas.elevation.values().iter().any(|&height| height > 0.25) && !atlas.rivers.is_empty(),
            "{name}"
        );
        let flooded = generate(&WorldSettings { sea_percent: 80, ..settings });
        assert!(flooded.surface.positions_of(Surface::Sea).count().abs_diff(128 * 64 * 4 / 5) < 250);
    }
}

#[test]
fn the_rules_hold_on_odd_pictures() {
    let noise = |x: u32, y: u32| burgage_grid::Seed::default().with((x / 12 * 99 + y / 12).into()).unit();
    let shades: [&dyn Fn(u32, u32) -> f32; 6] = [
        &noise,
        &|x, y| noise(x, y).round(),
        &|x, _| x as f32 / 400.0,
        &|x, y| 1.0 - hills(x, y),
        &|x, _| f32::from(x / 50 % 2 == 0),
        &|x, y| (hills(x, y) * 4.0).floor() / 4.0,
    ];
    for (shade, sea_percent) in shades.into_iter().flat_map(|shade| [20, 55, 80].map(|sea| (shade, sea))) {
        let settings = WorldSettings { sea_percent, ..read(&picture(shade), "odd.png").unwrap() };
        match burgage_worldgen::generate(&settings, &Content::built_in(), |_| ControlFlow::Continue(())) {
            Ok(atlas) => assert_sound(&atlas),
            Err(error) => assert!(sea_percent == 80, "{error}"),
        }
    }
}

#[test]
fn a_flat_damaged_foreign_or_huge_picture_is_refused() {
    assert!(matches!(read(&picture(|_, _| 0.4), "flat.png"), Err(PictureError::Flat)));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    let refusal = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        with_picture(&WorldSettings::new("a"), &path).unwrap_err().to_string()
    };
    picture(hills).save(&path).unwrap();
    let mut bytes = std::fs::read(&path).unwrap();
    assert!(refusal(&bytes[..bytes.len() / 2]).contains("damaged"));
    assert!(refusal(b"some text").contains("not a PNG"));
    bytes[16..24].copy_from_slice(&[0, 0, 0x40, 0, 0, 0, 0x40, 0]);
    let checksum = crc32fast::hash(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
    assert!(refusal(&bytes).contains("too large"));
}
