//! What can be told from a picture of the window.

use std::collections::HashSet;

use image::{Rgb, RgbImage, imageops};

/// The middle of the window, where there is map and no panel.
pub(crate) fn map(window: &RgbImage) -> RgbImage {
    let (width, height) = window.dimensions();
    imageops::crop_imm(window, width * 3 / 10, height / 4, width * 2 / 5, height / 2).to_image()
}

fn share(picture: &RgbImage, counts: impl Fn([i32; 3]) -> bool) -> f32 {
    let counted = picture.pixels().filter(|Rgb(colour)| counts(colour.map(i32::from))).count();
    counted as f32 / picture.pixels().len() as f32
}

pub(crate) fn is_blank(picture: &RgbImage) -> bool {
    picture.pixels().collect::<HashSet<_>>().len() < 20
}

/// Whether there is both blue sea and land in it.
pub(crate) fn is_a_world(map: &RgbImage) -> bool {
    let sea = share(map, |[red, green, blue]| blue > red + 25 && blue > green);
    let land = share(map, |[_, green, blue]| green > blue + 15);
    sea > 0.05 && land > 0.15
}

/// Whether it is varied, and made of the blocks of 2×2 pixels that magnified tile art has and a painted map lacks.
pub(crate) fn is_tile_art(map: &RgbImage) -> bool {
    let blocks_from = |left: u32, top: u32| {
        let corners = (top..map.height() - 1)
            .step_by(2)
            .flat_map(|y| (left..map.width() - 1).step_by(2).map(move |x| (x, y)));
        let is_plain = |&(x, y): &(u32, u32)| map[(x, y)] == map[(x + 1, y + 1)];
        corners.clone().filter(is_plain).count() as f32 / corners.count() as f32
    };
    let shares = [blocks_from(0, 0), blocks_from(1, 0), blocks_from(0, 1), blocks_from(1, 1)];
    let [worst, best] = [f32::min, f32::max].map(|pick| shares.into_iter().reduce(pick).unwrap());
    best > 0.97 && worst < 0.9 && map.pixels().collect::<HashSet<_>>().len() > 20
}

/// The share of pixels that differ between two pictures of one size.
pub(crate) fn change(before: &RgbImage, after: &RgbImage) -> f32 {
    let differing = before.pixels().zip(after.pixels()).filter(|(before, after)| before != after).count();
    differing as f32 / before.pixels().len() as f32
}
