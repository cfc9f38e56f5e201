//! Smooth outlines, traced round the high parts of a grid: coasts, realms, and the grounds of a town.

use burgage_atlas::Fields;
use contour::ContourBuilder;
use rayon::prelude::*;

use crate::prelude::*;

/// It ends where it begins.
pub(crate) type Ring = Vec<Vec2>;

/// The world is sampled no more finely than this many tiles, nor more than this many times along a side.
const FINEST: f32 = 10.0;
const MOST_SAMPLES: f32 = 1200.0;

fn builder(heights: &Grid<Tile, f32>) -> (ContourBuilder, Vec<f64>) {
    let Area { min, width, height } = heights.area();
    let builder = ContourBuilder::new(width as usize, height as usize, true).x_origin(min.x).y_origin(min.y);
    (builder, heights.values().iter().map(|&height| height.into()).collect())
}

/// Round all that is higher than a level, and round the holes in it.
pub(crate) fn rings(heights: &Grid<Tile, f32>, level: f32) -> Vec<Ring> {
    let (builder, values) = builder(heights);
    let lines = builder.lines(&values, &[level.into()]).expect("the values fill the grid");
    let rings = lines.iter().flat_map(|line| line.geometry());
    rings.map(|ring| ring.coords().map(|it| Vec2::new(it.x as f32, it.y as f32)).collect()).collect()
}

/// The stretches of a line whose points pass a test, each with the points just beyond its ends.
pub(crate) fn stretches(line: &[Vec2], is_wanted: impl Fn(Vec2) -> bool) -> Vec<&[Vec2]> {
    let (wanted, mut start): (Vec<_>, _) = (line.iter().map(|&point| is_wanted(point)).collect(), 0_usize);
    let runs = wanted.chunk_by(|a, b| a == b).filter_map(|run| {
        let from = start.saturating_sub(1);
        start += run.len();
        run[0].then(|| &line[from..(start + 1).min(line.len())])
    });
    runs.collect()
}

/// The world's shores, sampled finely enough to draw. The samples run a little past its edges.
pub(crate) struct Shores<'a> {
    fields: &'a Fields,
    /// The tiles from one sample to the next.
    step: f32,
    /// The tiles from each sample to the water, which are negative afloat.
    ashore: Grid<Tile, f32>,
}

impl<'a> Shores<'a> {
    pub(crate) fn of(fields: &'a Fields) -> Self {
        let world = fields.atlas().cells().tiles();
        let (size, last) = (world.max().corner() + 1.0, world.max().centre());
        let step = FINEST.max(size.max_element() / MOST_SAMPLES);
        let area = Area::spanning(Tile::default(), Tile::containing(size / step)).grown(2);
        let shore =
            |index| fields.shore((area.position_of(index).centre() * step).clamp(Vec2::splat(0.5), last));
        Self {
            fields,
            step,
            ashore: Grid::from_values(area, (0..area.len()).into_par_iter().map(shore).collect()),
        }
    }

    /// The line that keeps so many tiles out from the coast.
    pub(crate) fn offshore(&self, tiles: f32) -> Vec<Ring> {
        self.in_tiles(rings(&self.ashore, -tiles))
    }

    /// For each piece of land, its coast and then its lakes.
    pub(crate) fn lands(&self) -> Vec<Vec<Ring>> {
        self.polygons(&self.ashore)
    }

    /// The pieces of each realm's land. `owners` is by cell.
    pub(crate) fn realms(&self, owners: &Grid<Cell, Option<RealmId>>) -> BTreeMap<RealmId, Vec<Vec<Ring>>> {
        let (area, reach) = (self.ashore.area(), 2.0 * self.step);
        let depth = |index| {
            let (sample, owner) = (area.position_of(index), |cell| *owners.clamped(cell));
            (self.ashore[sample] > -reach)
                .then(|| burgage_map::region_depth(self.fields, sample.centre() * self.step, owner))?
        };
        let depths = Grid::from_values(area, (0..area.len()).into_par_iter().map(depth).collect());
        let mut bounds = BTreeMap::<_, Area<Tile>>::new();
        for (sample, realm) in
            depths.iter().filter_map(|(sample, depth)| Some((Area::around(sample, 1), (*depth)?.0)))
        {
            bounds.entry(realm).and_modify(|area| *area = area.union(sample)).or_insert(sample);
        }
        let pieces = bounds.into_par_iter().map(|(realm, bounds)| {
            let inside = Grid::from_fn(bounds.intersection(area), |sample| {
                let depth = match depths[sample] {
                    Some((owner, depth)) if owner == realm => depth,
                    other => other.map_or(-self.step / 2.0, |(_, depth)| -depth),
                };
                depth.clamp(-self.step, self.step).min(self.ashore[sample])
            });
            (realm, self.polygons(&inside))
        });
        pieces.collect()
    }

    fn polygons(&self, heights: &Grid<Tile, f32>) -> Vec<Vec<Ring>> {
        let (builder, values) = builder(heights);
        let contours = builder.contours(&values, &[0.0]).expect("the values fill the grid");
        let polygons = contours.iter().flat_map(|contour| contour.geometry()).map(|polygon| {
            let rings = [polygon.exterior()].into_iter().chain(polygon.interiors());
            self.in_tiles(
                rings
                    .map(|ring| ring.coords().map(|it| Vec2::new(it.x as f32, it.y as f32)).collect())
                    .collect(),
            )
        });
        polygons.collect()
    }

    fn in_tiles(&self, mut rings: Vec<Ring>) -> Vec<Ring> {
        rings.iter_mut().flatten().for_each(|point| *point *= self.step);
        rings
    }
}

/// The realm of each cell of land. `realms` is by town.
pub(crate) fn owners(atlas: &Atlas, realms: &[Option<RealmId>]) -> Grid<Cell, Option<RealmId>> {
    let lands =
        burgage_map::territories(atlas, atlas.city_ids().filter(|town| realms[town.index()].is_some()));
    lands.map(|town| realms[(*town)?.index()])
}
