//! Places the squares, and reserves lots for the market, temple, keep and other large buildings.

use std::ops::RangeInclusive;

use burgage_content::schema::Belt;

use super::{districts::Districts, draft::PlanDraft, frontage::Berth, outline::Outline};
use crate::{SiteTile, StreetKind, lot::Frame, mask::Mask, prelude::*, stretch::Stretch};

/// The frontages and depths that are tried for each site, best first.
const MARKET: &[(i32, i32)] = &[(10, 10), (7, 9)];
const HALL: &[(i32, i32)] = &[(14, 12), (11, 10), (8, 8)];
const TEMPLE: &[(i32, i32)] = &[(21, 23), (17, 19), (13, 15)];
const KEEP: &[(i32, i32)] = &[(26, 26), (21, 21), (15, 15)];
const HARBOUR: &[(i32, i32)] = &[(13, 9), (9, 8)];
const PRECINCT: &[(i32, i32)] = &[(34, 38), (30, 32), (26, 28)];
pub(super) const GREEN: &[(i32, i32)] = &[(7, 7)];
const SMALL_SQUARE: i32 = 8;
const PIER: RangeInclusive<i32> = 6..=12;
const PIERS_APART: i32 = 9;
const TILES_AN_ORNAMENT: usize = 24;
const ORNAMENTS_APART: i32 = 3;

/// Lays the central square, smaller near water. It is round if the streets are radial.
pub(super) fn central_square(draft: &mut PlanDraft, sides: RangeInclusive<i32>) {
    let (rng, centre) = (&mut draft.stream("square"), draft.site.centre);
    let side = rng.random_range(sides);
    let length = match draft.style.radial.get() > 0.5 {
        true => 0,
        false => 1 + (side as f32 * draft.style.elongation.get() * rng.random_range(0.3..1.0)) as i32,
    };
    let dir = if rng.random() { Dir::East } else { Dir::South };
    let square = |shrink: i32| {
        let half = (length - shrink).max(length.min(1));
        let (from, to) = (centre.ahead(dir, -(half / 2)), centre.ahead(dir, half - half / 2));
        Stretch::new(from, to, StreetKind::Square, side - shrink)
    };
    let dry = (0..side).map(square).find(|square| draft.solid.is_clear(square.bounds()));
    draft.add(dry.unwrap_or(Stretch::new(centre, centre, StreetKind::Square, 1)));
}

/// Places on each square for trees, stalls and the like: with open ground all round, and off the ways across it.
pub(super) fn ornaments(draft: &PlanDraft) -> Vec<Tile> {
    let mut ornaments: Vec<Tile> = Vec::new();
    for square in draft.stretches.iter().filter(|stretch| stretch.kind == StreetKind::Square) {
        let (mut open, mut ways) = (Mask::empty(square.bounds()), Mask::empty(square.bounds()));
        square.for_each_tile(|tile| draft.water.has(tile), |tile| open.insert(tile));
        ways.fill(Area::around(draft.site.centre, 1));
        let streets = draft.stretches.iter().filter(|street| street.kind != StreetKind::Square);
        for street in streets.filter(|street| street.bounds().overlaps(square.bounds())) {
            street.for_each_tile(|_| false, |tile| ways.insert(tile));
        }
        let has_room =
            |&tile: &Tile| !ways.has(tile) && tile.neighbours8().iter().all(|&near| open.has(near));
        let mut places: Vec<_> = open.iter().filter(has_room).collect();
        places.sort_by_key(|&tile| draft.site.seed.at(tile).bits());
        let most = ornaments.len() + open.len() / TILES_AN_ORNAMENT;
        for place in places {
            if ornaments.len() < most
                && ornaments.iter().all(|other| other.steps_to(place) >= ORNAMENTS_APART)
            {
                ornaments.push(place);
            }
        }
    }
    ornaments
}

pub(super) fn reserve(draft: &mut PlanDraft, outline: &Outline, districts: &Districts) {
    let (site, rng) = (draft.site, &mut draft.stream("key sites"));
    let from_centre = |tile: Tile| tile.distance(site.centre);
    let in_town = |stretch: &Stretch| outline.encloses(stretch.from) && outline.encloses(stretch.to);
    let is_by_sea =
        |at: Tile| Area::around(at, 6).iter().any(|it| site.ground.get(it) == Some(&SiteTile::Sea));
    let on_quay = |stretch: &Stretch| stretch.kind == StreetKind::Quay && is_by_sea(stretch.to);
    place(draft, districts, Zone::Market, MARKET, in_town, from_centre);
    place(draft, districts, Zone::Green, GREEN, in_town, from_centre);
    // The other sites lie empty for years, so they leave the square to the first houses.
    let square = draft.stretches[0].bounds();
    let from_square = |tile: Tile| square.clamp(tile).distance(tile);
    let intrusion = |tile: Tile, least: f32| 8.0 * (least - from_square(tile)).max(0.0);
    let off_square = |stretch: &Stretch| in_town(stretch) && stretch.kind != StreetKind::Square;
    place(draft, districts, Zone::Hall, HALL, off_square, |tile| from_square(tile) + intrusion(tile, 16.0));
    let harbour = |tile: Tile| from_square(tile) + intrusion(tile, 14.0);
    if place(draft, districts, Zone::Harbour, HARBOUR, on_quay, harbour) {
        piers(draft);
    }

    // The keep goes on the highest ground by the wall.
    let heights = outline.corners.iter().map(|&corner| *site.relief.clamped(Tile::containing(corner)));
    let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let lowness = |tile: Tile| (high - site.relief.clamped(tile)) / (high - low).max(f32::EPSILON);
    let keep = |tile: Tile| {
        40.0 * lowness(tile) + 100.0 * (outline.outwardness(tile) - 0.75).abs() + intrusion(tile, 36.0)
    };
    place(draft, districts, Zone::Keep, KEEP, off_square, keep);

    let distance = rng.random_range(26.0..40.0);
    let temple =
        |tile: Tile| (from_square(tile) - distance).abs() + 10.0 * lowness(tile) + intrusion(tile, 24.0);
    if place(draft, districts, Zone::Temple, TEMPLE, off_square, temple) {
        forecourt(draft);
    }
}

/// Keeps a lot for a great work, with a square before it. Says whether one fitted.
pub(super) fn precinct(draft: &mut PlanDraft, districts: &Districts) -> bool {
    let (heart, fronts) =
        (draft.site.centre, |it: &Stretch| it.kind < StreetKind::Pier && !districts.is_country(it.to));
    let is_placed = place(draft, districts, Zone::Precinct, PRECINCT, fronts, |tile| tile.distance(heart));
    if is_placed {
        forecourt(draft);
    }
    is_placed
}

/// Gives each new district of a belt a small square, with a lot for a well or a shrine.
pub(super) fn greens(draft: &mut PlanDraft, districts: &Districts, belt: Belt) {
    for heart in districts.hearts(belt) {
        let streets = draft.stretches.iter().filter(|stretch| stretch.kind != StreetKind::Pier);
        let nearest = streets.map(|stretch| stretch.to).min_by_key(|tile| tile.distance(heart) as i32);
        if let Some(tile) = nearest.filter(|&tile| small_square(draft, tile).is_some()) {
            let is_near = |stretch: &Stretch| stretch.kind == StreetKind::Square && stretch.from == tile;
            place(draft, districts, Zone::Green, GREEN, is_near, |other| other.distance(tile));
        }
    }
}

fn small_square(draft: &mut PlanDraft, at: Tile) -> Option<u16> {
    let square = Stretch::new(at, at.offset(1, 0), StreetKind::Square, SMALL_SQUARE);
    (fits_square(draft, square.bounds()) && draft.spine(at).is_some()).then(|| draft.add(square))
}

/// Whether an area holds only open ground and dry streets.
fn fits_square(draft: &PlanDraft, area: Area<Tile>) -> bool {
    draft.solid.is_clear(area) && area.iter().all(|tile| draft.is_open(tile) || draft.owner(tile).is_some())
}

/// Adds a stretch that opens together with the newest lot.
fn add_extra(draft: &mut PlanDraft, stretch: Stretch) {
    let index = draft.add(stretch);
    draft.lots.last_mut().into_iter().for_each(|lot| lot.extras.push(index));
}

/// Widens the street before the newest lot.
fn forecourt(draft: &mut PlanDraft) {
    let Some(frame) = draft.lots.last().map(|lot| lot.frame()) else { return };
    let in_front = |steps: i32| frame.tile(frame.frontage / 2, -steps);
    let street = (1..=SMALL_SQUARE).map(in_front).find(|&tile| draft.spine(tile).is_some());
    let (middle, (dx, dy)) = (in_front(SMALL_SQUARE / 2 + 1), frame.facing.offset());
    let (from, to) = (middle.offset(-3 * dy, -3 * dx), middle.offset(3 * dy, 3 * dx));
    let square = Stretch::new(from, to, StreetKind::Square, SMALL_SQUARE);
    if street.is_some_and(|street| square.bounds().contains(street)) && fits_square(draft, square.bounds()) {
        add_extra(draft, square);
    }
}

/// Runs piers out from the quay near the newest lot, wherever there is open water for them.
fn piers(draft: &mut PlanDraft) {
    let Some(harbour) = draft.lots.last().map(|lot| lot.area.centre()) else { return };
    let quays = draft.stretches.iter().filter(|stretch| stretch.kind == StreetKind::Quay);
    let mut roots: Vec<_> =
        quays.flat_map(Stretch::spine).filter(|tile| tile.distance(harbour) < 32.0).collect();
    roots.sort_by_key(|tile| tile.distance(harbour) as i32);
    let mut laid: Vec<Tile> = Vec::new();
    for (root, dir) in roots.into_iter().flat_map(Tile::facings) {
        let length = PIER.start() + draft.site.seed.at(root).below(PIER.count()) as i32;
        let out = |steps: i32| root.ahead(dir, steps);
        let is_open_water = |tile: Tile| {
            matches!(draft.site.ground.get(tile), Some(SiteTile::Sea | SiteTile::Lake))
                && draft.spine(tile).is_none()
        };
        let berths = Area::spanning(out(7), out(length + 6)).grown(2);
        if laid.iter().all(|other| other.steps_to(root) >= PIERS_APART)
            && draft.water.has(out(4))
            && berths.iter().all(is_open_water)
        {
            add_extra(draft, Stretch::new(root, out(length + 3), StreetKind::Pier, 2));
            laid.push(root);
        }
    }
}

pub(super) fn place(
    draft: &mut PlanDraft,
    districts: &Districts,
    zone: Zone,
    sizes: &[(i32, i32)],
    may_front: impl Fn(&Stretch) -> bool,
    cost: impl Fn(Tile) -> f32,
) -> bool {
    let berth = cheapest(draft, sizes, may_front, |_| true, cost);
    berth.inspect(|&berth| draft.add_lot(berth, zone, districts.at(berth.frame.whole().centre()))).is_some()
}

/// The lowest-cost place where a lot fits. Each smaller size adds to the cost.
pub(super) fn cheapest(
    draft: &PlanDraft,
    sizes: &[(i32, i32)],
    may_front: impl Fn(&Stretch) -> bool,
    allows: impl Fn(Area<Tile>) -> bool,
    cost: impl Fn(Tile) -> f32,
) -> Option<Berth> {
    let mut candidates = Vec::new();
    for (index, stretch) in draft.stretches.iter().enumerate().filter(|(_, stretch)| may_front(stretch)) {
        for (rank, &(frontage, depth)) in sizes.iter().enumerate() {
            candidates.push((cost(stretch.to) + 14.0 * rank as f32, index, frontage, depth));
        }
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    candidates.into_iter().find_map(|(_, index, frontage, depth)| {
        let berths = draft.kerbs(index).into_iter().filter_map(|(kerb, facing)| {
            let wanted = Frame { origin: kerb, facing, frontage, depth };
            draft.berth(Frame { origin: wanted.tile(-frontage / 2, 0), ..wanted }, true)
        });
        let berths = berths.filter(|berth| allows(berth.frame.whole()));
        berths.min_by_key(|berth| (cost(berth.frame.whole().centre()) * 4.0) as i32)
    })
}
