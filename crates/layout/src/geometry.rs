//! Lines and rings of points, and clusters of things that touch.

use crate::prelude::*;

/// Evenly spaced unit vectors, clockwise from east.
pub(crate) fn around_circle(count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |n| {
        let (sine, cosine) = libm::sincosf(std::f32::consts::TAU * n as f32 / count as f32);
        Vec2::new(cosine, sine)
    })
}

/// Each side of a ring, the closing one included.
pub(crate) fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Where a ring crosses a row, from west to east. Each pair spans its inside.
pub(crate) fn crossings(ring: &[Vec2], y: f32) -> Vec<f32> {
    let mut crossings: Vec<_> = edges(ring)
        .filter(|(from, to)| (from.y > y) != (to.y > y))
        .map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
        .collect();
    crossings.sort_by(f32::total_cmp);
    crossings
}

/// The tiles of an area whose middles are inside a ring, in runs along each row.
pub(crate) fn rows(ring: &[Vec2], area: Area<Tile>) -> impl Iterator<Item = Area<Tile>> {
    (area.min.y..=area.max().y).flat_map(move |y| {
        let ends = crossings(ring, y as f32 + 0.5);
        (0..ends.len() / 2).map(move |run| {
            let (left, right) = (ends[2 * run].round() as i32, ends[2 * run + 1].round() as i32);
            Area::new(Tile::new(left, y), right - left, 1)
        })
    })
}

/// The part of a convex ring whose distance along `axis` is at least `least`.
pub(crate) fn clipped(ring: &[Vec2], axis: Vec2, least: f32) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (from, to) in edges(ring) {
        let (before, after) = (from.dot(axis) - least, to.dot(axis) - least);
        kept.extend((before >= 0.0).then_some(from));
        kept.extend(((before >= 0.0) != (after >= 0.0)).then(|| from.lerp(to, before / (before - after))));
    }
    kept
}

/// Removes points within `tolerance` of the line (Douglas-Peucker).
pub(crate) fn simplified(points: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let &[first, ref between @ .., last] = points else { return points.to_vec() };
    let stray = |point: Vec2| match (last - first).try_normalize() {
        Some(along) => along.perp_dot(point - first).abs(),
        None => point.distance(first),
    };
    let strays = (1..).zip(between.iter().map(|&point| stray(point)));
    match strays.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, stray)| stray > tolerance) {
        Some((index, _)) => {
            let mut kept = simplified(&points[..=index], tolerance);
            kept.pop();
            kept.extend(simplified(&points[index..], tolerance));
            kept
        }
        None => vec![first, last],
    }
}

/// A clockwise ring with each side moved inwards.
pub(crate) fn inset(ring: &[Vec2], by: f32) -> Vec<Vec2> {
    let inward: Vec<_> = edges(ring).map(|(from, to)| (to - from).perp().normalize_or_zero()).collect();
    let moved = |(index, &corner): (usize, &Vec2)| {
        let (before, after) = (inward[(index + ring.len() - 1) % ring.len()], inward[index]);
        corner + (before + after) * by / (1.0 + before.dot(after)).max(0.5)
    };
    ring.iter().enumerate().map(moved).collect()
}

/// Splits things into clusters, in each of which any two are linked by a chain of pairs that `touch`.
pub(crate) fn clusters<T: Copy>(mut things: Vec<T>, touch: impl Fn(T, T) -> bool) -> Vec<Vec<T>> {
    let mut clusters = Vec::new();
    while let Some(first) = things.pop() {
        let (mut cluster, mut next) = (vec![first], 0);
        while let Some(&member) = cluster.get(next) {
            cluster.extend(things.extract_if(.., |other| touch(member, *other)));
            next += 1;
        }
        clusters.push(cluster);
    }
    clusters
}
