//! The land: its shapes, climates and riches.

use super::*;

#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub temperature: f32,
    pub rainfall: f32,
    pub elevation: f32,
    pub slope: f32,
}

/// The conditions in which something occurs. A range that is left out sets no limit.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Habitat {
    /// The year's mean, in degrees Celsius.
    pub temperature: Option<Span<f32>>,
    /// From 0, parched, to 1.
    pub rainfall: Option<Span<f32>>,
    /// From 0 at the coast to 1 on the highest peak.
    pub elevation: Option<Span<f32>>,
    /// The change of elevation across one cell: 0.005 is a plain and 0.05 a mountainside.
    pub slope: Option<Span<f32>>,
}

impl Habitat {
    /// How far the conditions lie outside the ranges, each on the scale of its usual spread. 0 is inside.
    #[inline]
    pub fn misfit(&self, here: &Conditions) -> f32 {
        let beyond = |span: Option<Span<f32>>, value: f32| {
            span.map_or(0.0, |span| (span.least - value).max(value - span.most).max(0.0))
        };
        beyond(self.temperature, here.temperature) / 40.0
            + beyond(self.rainfall, here.rainfall)
            + beyond(self.elevation, here.elevation)
            + beyond(self.slope, here.slope) * 10.0
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Biome {
    pub id: String,
    pub name: String,
    /// On the atlas.
    pub colour: Colour,
    /// A cell takes the biome that fits it best, and the last listed among equals.
    pub habitat: Habitat,
    /// How well people can live here. No city stands where it is 0.
    pub habitability: Share,
    /// How hard it is to lay a road, from 0 on open ground to 1.
    pub hardship: Share,
    pub yields: BTreeMap<Id<NaturalResource>, Share>,
}

impl crate::Content {
    /// Whether trees cover most of a biome.
    pub fn is_wooded(&self, biome: Id<Biome>) -> bool {
        let timber = self.resources.find("timber").and_then(|timber| self.biomes[biome].yields.get(&timber));
        timber.is_some_and(|share| share.get() >= 0.8)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NaturalResource {
    pub id: String,
    pub name: String,
    /// On overlays.
    pub colour: Colour,
    /// How much of the yield is lost in its poor regions, so that similar lands differ.
    #[serde(default)]
    pub patchiness: Share,
    /// What a place gains from being by the sea, a lake or a river.
    #[serde(default)]
    pub by_sea: Share,
    #[serde(default)]
    pub by_lake: Share,
    #[serde(default)]
    pub by_river: Share,
    /// What a place gains from having hills about it.
    #[serde(default)]
    pub by_hills: Share,
    pub deposits: Option<Deposits>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deposits {
    /// The chance of one in each cell of its habitat.
    pub chance: Share,
    pub habitat: Habitat,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldType {
    pub id: String,
    pub name: String,
    pub description: String,
    /// The percentage of sea that it is drawn for, and gets unless another is asked for.
    #[serde(default = "usual_sea")]
    pub sea: u8,
    /// How many separate lands it aims for, on a map of the default size. Ignored if it has `spines`.
    pub lands: Span<u8>,
    /// One line for each land, which then grows limbs. A land runs off the map where its line does.
    #[serde(default)]
    pub spines: Vec<Vec<SpinePoint>>,
    /// Whether land and sea change places, so that the land lies round a sea.
    #[serde(default)]
    pub ring: bool,
    /// How much smaller the last land is than the first.
    pub inequality: Share,
    /// How deeply bays and peninsulas break up the coasts.
    pub raggedness: Share,
    pub island_chains: Span<u8>,
    /// How much of the land is mountain range.
    pub mountains: Share,
    /// How far narrow inlets reach inland.
    #[serde(default)]
    pub fjords: Share,
    /// How much of the land is high ground.
    #[serde(default)]
    pub upland: Share,
    /// How high the mountains are that stand behind the coast.
    #[serde(default)]
    pub rim: Share,
}

fn usual_sea() -> u8 {
    60
}

/// Two coordinates, from -1 to 1 across the map, and the land's half-width there. Each seed turns and bends them.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "(f32, f32, f32)")]
pub struct SpinePoint {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
}

impl TryFrom<(f32, f32, f32)> for SpinePoint {
    type Error = &'static str;

    fn try_from((x, y, radius): (f32, f32, f32)) -> Result<Self, Self::Error> {
        match x.abs() <= 3.0 && y.abs() <= 3.0 && (0.01..=2.0).contains(&radius) {
            true => Ok(Self { x, y, radius }),
            false => Err(
                "a spine's point is (x, y, radius), with x and y from -3 to 3 and a radius from 0.01 to 2",
            ),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldRules {
    /// Temperature at sea level, by degrees of latitude.
    pub temperature: Curve,
    /// How much rain a latitude gets, against 1 for the usual.
    pub rain_belts: Curve,
    /// How many degrees colder the highest peak is than the coast.
    pub peak_chill: u8,
    /// The rain that a stream gathers before it is a river, in cells of the heaviest rainfall.
    pub river_catchment: u16,
    /// The most of the land that lakes may cover.
    pub lake_share: Share,
    pub landmasses: LandmassCurves,
    pub favour: Favour,
    /// How many times longer a journey by the network may be before two neighbours get a route of their own.
    pub detour: Curve,
    /// How many cultures there are, by the number of cities.
    pub cultures: Curve,
}

/// Graded membership, from 0 to 1, of the sets that decide a landmass's class.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandmassCurves {
    /// By its share of all the land.
    pub dominant: Curve,
    /// By its size in cells.
    pub large: Curve,
    pub roomy: Curve,
    /// By the mean habitability of its biomes.
    pub habitable: Curve,
}

/// How many times likelier a cell is to get a city for each advantage.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Favour {
    pub fresh_water: u8,
    pub great_river: u8,
    pub coast: u8,
    pub island: u8,
    pub deposit: u8,
}

/// Points `(x, y)` joined by straight lines, and level beyond the first and the last.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<(f32, f32)>")]
pub struct Curve(Vec<(f32, f32)>);

impl Curve {
    pub fn at(&self, x: f32) -> f32 {
        let next = self.0.partition_point(|point| point.0 < x);
        let ((x0, y0), (x1, y1)) = (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        if x0 == x1 { y0 } else { y0 + (y1 - y0) * (x - x0) / (x1 - x0) }
    }
}

impl TryFrom<Vec<(f32, f32)>> for Curve {
    type Error = &'static str;

    fn try_from(points: Vec<(f32, f32)>) -> Result<Self, Self::Error> {
        if points.is_empty() {
            Err("a curve needs at least one point")
        } else if !points.iter().all(|(x, y)| x.abs() <= 1e7 && y.abs() <= 1e7) {
            Err("a curve's numbers must be between -10000000 and 10000000")
        } else if !points.is_sorted_by(|a, b| a.0 < b.0) {
            Err("each point of a curve must lie to the right of the one before")
        } else {
            Ok(Self(points))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_joins_its_points_and_is_level_beyond_them() {
        let curve = Curve::try_from(vec![(1.0, 0.0), (3.0, 1.0), (4.0, 0.5)]).unwrap();
        assert_eq!([0.0, 1.0, 2.0, 3.5, 9.0].map(|x| curve.at(x)), [0.0, 0.0, 0.5, 0.75, 0.5]);
    }

    #[test]
    fn a_curve_that_is_empty_backwards_or_not_a_number_is_refused() {
        for points in [vec![], vec![(2.0, 0.0), (1.0, 1.0)], vec![(0.0, f32::NAN)]] {
            assert!(Curve::try_from(points).is_err());
        }
    }
}
