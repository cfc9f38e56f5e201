//! Coats of arms: a field, perhaps divided, and a charge that shows against it.

use burgage_grid::Seed;
use image::{Rgba, RgbaImage};

use crate::Art;

const SIZE: (u32, u32) = (23, 27);
/// A charge in a metal lies on colours, and one in a colour on metals.
const METALS: [[u8; 3]; 2] = [[0xec, 0xc2, 0x52], [0xee, 0xe8, 0xda]];
const COLOURS: [[u8; 3]; 6] = [
    [0xb0, 0x34, 0x30],
    [0x30, 0x54, 0xa4],
    [0x38, 0x7c, 0x48],
    [0x34, 0x2c, 0x3c],
    [0x78, 0x3c, 0x84],
    [0xb8, 0x62, 0x28],
];
const OUTLINE: [u8; 3] = [0x1c, 0x16, 0x20];

/// Each says whether a point is in the second tincture. x runs from -11 to 11, and y from 0 at the top to 26.
const DIVISIONS: [fn(i32, i32) -> bool; 10] = [
    |_, _| false,
    |x, _| x > 0,
    |_, y| y > 12,
    |x, y| (x > 0) != (y > 12),
    |x, y| x + 12 > y,
    |x, y| y > 11 + x.abs(),
    |x, _| (x + 13) / 4 % 2 == 0,
    |_, y| y / 4 % 2 == 0,
    |x, y| ((x + 12) / 5 + y / 5) % 2 == 0,
    |x, y| x.abs() > (y - 12).abs(),
];

impl Art {
    /// A shield with a clear ground. Any sprite under `charge/` may be on it.
    pub fn arms(&self, seed: Seed) -> RgbaImage {
        let charges: Vec<_> = self.sprites().filter(|(id, _)| id.starts_with("charge/")).collect();
        let charge = charges.into_iter().max_by_key(|(id, _)| seed.branch(id).bits()).map(|(_, image)| image);
        let (metal, colour) = (seed.with(0).below(METALS.len()), seed.with(1).below(COLOURS.len()));
        let other = COLOURS[(colour + 1 + seed.with(2).below(COLOURS.len() - 1)) % COLOURS.len()];
        let (field, ink) = match seed.with(3).unit() {
            ..0.7 => ([COLOURS[colour], other], METALS[metal]),
            _ => ([METALS[metal], METALS[1 - metal]], COLOURS[colour]),
        };
        let (division, has_border) = (seed.with(4).pick(DIVISIONS), seed.with(5).unit() < 0.3);
        RgbaImage::from_fn(SIZE.0, SIZE.1, |column, row| {
            let (x, y) = (column as i32 - SIZE.0 as i32 / 2, row as i32);
            let is_charged = |dx: i32, dy: i32| {
                charge.is_some_and(|it| {
                    let (x, y) = (x + dx + it.width() as i32 / 2, y + dy - 12 + it.height() as i32 / 2);
                    it.get_pixel_checked(x as u32, y as u32).is_some_and(|pixel| pixel[3] > 127)
                })
            };
            let (tincture, light) = match depth(x, y) {
                ..0 => return Rgba([0; 4]),
                0 => (OUTLINE, 1.0),
                _ if is_charged(0, 0) => (ink, 1.0),
                1 | 2 if has_border => (ink, if x > 0 { 0.85 } else { 1.0 }),
                _ if is_charged(-1, -1) => (field[usize::from(division(x, y))], 0.7),
                1 => (field[usize::from(division(x, y))], if x > 0 && y > 1 { 0.78 } else { 1.18 }),
                _ => (field[usize::from(division(x, y))], 1.0),
            };
            let [red, green, blue] = tincture.map(|channel| (f32::from(channel) * light) as u8);
            Rgba([red, green, blue, 255])
        })
    }
}

/// How many pixels inside the shield's edge a point is.
fn depth(x: i32, y: i32) -> i32 {
    let taper = (y - 12).max(0) as f32 / 14.6;
    let half_width = 11.5 * (1.0 - taper * taper).max(0.0).powf(0.8);
    ((half_width - x.abs() as f32 - 0.01).floor() as i32).min(y).min(SIZE.1 as i32 - 1 - y)
}
