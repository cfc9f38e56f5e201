use burgage_grid::{Seed, Vec2};
use noise::{NoiseFn, Perlin};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    River,
    Coast,
    Hill,
    Island,
}

pub(crate) const SETTINGS: [Setting; 4] = [Setting::River, Setting::Coast, Setting::Hill, Setting::Island];

/// The number picks the culture's style as well as the land.
pub(crate) fn site(content: &Content, setting: Setting, number: usize) -> Site {
    let seed = Seed::from_text("site").with(setting as u64).with(number as u64);
    let area = Area::new(Tile::new(640, 960), 288, 288);
    let noise = Perlin::new(seed.bits() as u32);
    let wave = |at: Vec2, length: f32| {
        noise.get([f64::from(at.x / length + 0.3), f64::from(at.y / length + 0.6)]) as f32
    };
    let direction = |purpose: u64| {
        let (sine, cosine) = libm::sincosf(seed.with(purpose).unit() * std::f32::consts::TAU);
        Vec2::new(cosine, sine)
    };
    let (seaward, shore) = (direction(0), 12.0 + 20.0 * seed.with(1).unit());
    // Roads leave the centre in a straight line, bend a little, and keep away from the sea.
    let roads: Vec<_> = (2..2 + number as u64 % 4)
        .map(direction)
        .filter(|road| match setting {
            Setting::Coast => road.dot(seaward) < -0.2,
            _ => setting != Setting::Island,
        })
        .collect();
    let ground = Grid::from_fn(area, |tile| {
        let at = tile.centre() - area.centre().centre();
        let calm = (at.length() / 70.0).min(1.0);
        let water = match setting {
            Setting::River => {
                let bend = 26.0 * calm * wave(Vec2::new(at.perp_dot(seaward), 0.0), 75.0);
                ((at.dot(seaward) - shore + bend).abs() < 2.0 + (number % 3) as f32)
                    .then_some(SiteTile::River)
            }
            Setting::Coast => (at.dot(seaward) + calm * (30.0 * wave(at, 80.0) + 6.0 * wave(at, 17.0))
                > shore)
                .then_some(SiteTile::Sea),
            Setting::Island => ((at + seaward * 40.0).length() + calm * 30.0 * wave(at, 50.0)
                > 40.0 + 2.0 * shore)
                .then_some(SiteTile::Sea),
            Setting::Hill => None,
        };
        let is_on = |road: &Vec2| {
            at.dot(*road) > -1.0
                && (at.perp_dot(*road) + 14.0 * calm * wave(*road * at.dot(*road), 90.0)).abs() < 1.3
        };
        match (water, roads.iter().any(is_on)) {
            (Some(_), true) => SiteTile::Bridge,
            (None, true) => SiteTile::Road,
            (Some(water), false) => water,
            (None, false) if setting == Setting::Hill && calm * wave(at, 23.0) > 0.75 => SiteTile::Rough,
            (None, false) => SiteTile::Land,
        }
    });
    let relief = Grid::from_fn(area, |tile| {
        let at = tile.centre() - area.centre().centre();
        40.0 * wave(at, 130.0) - (at - seaward * 40.0).length()
    });
    let style = content.styles.ids().cycle().nth(number).expect("there are styles");
    Site { seed, centre: area.centre(), style, ground, relief }
}
