//! The values of `noise::Perlin` in two dimensions, without its branch at each corner, which no processor can guess.

use std::f64::consts::SQRT_2;

use noise::permutationtable::{NoiseHasher, PermutationTable};

const GRADIENTS: [(f64, f64); 4] = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];

pub(super) struct Perlin([u8; 256]);

impl Perlin {
    pub(super) fn new(seed: u32) -> Self {
        let table = PermutationTable::new(seed);
        Self(std::array::from_fn(|index| table.hash(&[index as isize]) as u8))
    }

    #[inline]
    pub(super) fn at(&self, x: f64, y: f64) -> f64 {
        let ((west, east), (north, south)) = (split(x), split(y));
        let corner = |dx: u8, dy: u8| {
            let column = self.0[usize::from(west.wrapping_add(dx))];
            let (across, down) =
                GRADIENTS[usize::from(self.0[usize::from(column ^ north.wrapping_add(dy))] % 4)];
            across * (east - f64::from(dx)) + down * (south - f64::from(dy))
        };
        let ease = |t: f64| t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let blend = |from: f64, to: f64, share: f64| to * share + from * (1.0 - share);
        let side = |dx| blend(corner(dx, 0), corner(dx, 1), ease(south));
        (blend(side(0), side(1), ease(east)) * (2.0 / SQRT_2)).clamp(-1.0, 1.0)
    }
}

/// The lattice line before a coordinate, and how far past it that is.
#[inline]
fn split(coordinate: f64) -> (u8, f64) {
    let line = coordinate as i32 - i32::from(coordinate <= 0.0);
    (line as u8, coordinate - f64::from(line))
}

#[cfg(test)]
mod tests {
    use burgage_grid::Seed;
    use noise::NoiseFn;

    #[test]
    fn it_gives_the_values_of_the_library() {
        for seed in 0..20 {
            let (ours, theirs) = (super::Perlin::new(seed), noise::Perlin::new(seed));
            let anywhere = |n: u64| f64::from(Seed::default().with(n).unit()) * 1400.0 - 700.0;
            let points = (0..500).map(|n| [anywhere(2 * n), anywhere(2 * n + 1)]);
            for [x, y] in points.chain([[0.0, 0.5], [-3.0, 2.25], [256.0, -0.125]]) {
                assert_eq!(ours.at(x, y), theirs.get([x, y]));
            }
        }
    }
}
