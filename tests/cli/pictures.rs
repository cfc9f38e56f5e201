//! PNGs and the time-lapse.

use super::*;

pub(crate) fn picture(run: Run) -> RgbaImage {
    image::load_from_memory(&run.word("--format=png").bytes()).unwrap().into_rgba8()
}

/// The mean difference in a channel, from 0 to 255.
pub(crate) fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn the_worlds_picture_has_the_chosen_scale_and_blue_where_the_sea_is() {
    let folder = folder();
    let file = folder.path().join("World.PNG");
    assert_eq!(grown("world --scale 12").file("--out", &file).text(), "");
    let picture = image::load_from_memory(&fs::read(file).unwrap()).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), (80 * 12, 64 * 12));
    let world = grown("world").json();
    let cells = (0..64).flat_map(|y| (0..80).map(move |x| (x, y)));
    let agreeing = cells.filter(|&(x, y)| {
        let [red, _, blue, _] = picture[(x * 12 + 6, y * 12 + 6)].0;
        (blue > red) == (letter(&world["surface"], (x.into(), y.into())) != '#')
    });
    assert!(agreeing.count() > 80 * 64 * 9 / 10);
}

#[test]
fn a_regions_picture_is_a_cut_from_the_towns_at_any_scale() {
    let town = grown("town 0").json();
    let ((left, top), (x, y)) = (point(&town["origin"]), point(&town["centre"]));
    let whole = picture(grown("town 0"));
    let size = ["width", "height"].map(|side| 16 * number(&town[side]));
    assert_eq!([whole.width(), whole.height()].map(i64::from), size);
    let region = |flags: &str| picture(grown(&format!("region {} {} 13 11 {flags}", x - 6, y - 5)));
    let cut =
        imageops::crop_imm(&whole, 16 * (x - 6 - left) as u32, 16 * (y - 5 - top) as u32, 16 * 13, 16 * 11)
            .to_image();
    assert!(region("") == cut);
    assert!(region("--scale 64") == imageops::resize(&cut, 64 * 13, 64 * 11, imageops::Nearest));
    assert!(difference(&picture(grown("town 0 --floor 0")), &whole) > 0.1);
}

#[test]
fn the_time_lapse_grows_into_the_town_of_today() {
    let film = grown("town 0 --format gif --scale 4").bytes();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(film.as_slice()).unwrap();
    let mut screen = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let today = picture(grown("town 0 --scale 4"));
    let show = |frame: Result<gif::Frame, _>| {
        let frame =
            RgbaImage::from_raw(screen.width(), screen.height(), frame.unwrap().buffer.into()).unwrap();
        imageops::overlay(&mut screen, &frame, 0, 0);
        difference(&screen, &today)
    };
    let differences: Vec<_> = decoder.into_iter().map(show).collect();
    assert_eq!(differences.len(), 60);
    assert!([0, 30, 59].map(|frame| differences[frame]).is_sorted_by(|a, b| a > b), "{differences:?}");
    assert!(differences[59] < 4.0, "{differences:?}");
}
