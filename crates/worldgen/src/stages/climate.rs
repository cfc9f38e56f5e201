//! Stage 2: temperature and rainfall, the biomes that follow from them, and deposits.

use burgage_atlas::{Climate, Deposit};
use burgage_content::schema::{Biome, Conditions};

use super::{AtlasDraft, Recipe, landform_scale, mean_side};
use crate::{
    prelude::*,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, ramp},
    },
};

/// The degrees of latitude that the default map spans, and the latitude of its middle.
const LATITUDE_SPAN: f32 = 58.0;
const MIDDLE_LATITUDE: f32 = 41.0;

pub(super) fn bring_weather(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let (atlas, rules) = (&mut draft.0, &recipe.content.world);
    let (seed, cells) = (atlas.seed.branch("weather"), atlas.cells());
    let scale = landform_scale(cells);
    let latitudes = latitudes(cells, seed);
    let whims = Fractal::new(seed.branch("whims"), 44.0 * scale, 5.0, 0.66).over(cells);

    // The prevailing wind may blow from either side, and the trade winds blow against it.
    let eastwards = seed.branch("wind").unit() < 0.5;
    let slant = seed.branch("slant").unit() - 0.5;
    let (prevailing, trades) = rayon::join(
        || blow(&atlas.elevation, eastwards, slant),
        || blow(&atlas.elevation, !eastwards, -slant),
    );
    let rain = raster::blurred(&raster::compute(cells, |cell| {
        let latitude = latitudes[cell];
        let share = 0.2 + 0.6 * ramp(22.0, 34.0, latitude);
        let carried = prevailing[cell] * share + trades[cell] * (1.0 - share);
        carried * rules.rain_belts.at(latitude) * (1.0 + 0.55 * whims[cell])
    }));

    let ranks = Ranks::on_land(&rain, atlas);
    // A small map has less contrast between dry and wet.
    let contrast = (0.4 + mean_side(cells) / 256.0).min(1.0);
    let (warmth, odds) =
        (atlas.settings.warmth as f32, libm::exp2f((atlas.settings.rain as f32 - 100.0) / 40.0));
    let wetter = |rank: f32| rank * odds / (rank * odds + (1.0 - rank));
    atlas.climate = Arc::new(raster::compute(cells, |cell| Climate {
        temperature: rules.temperature.at(latitudes[cell]) + warmth
            - f32::from(rules.peak_chill) * atlas.elevation[cell].max(0.0),
        rainfall: wetter(0.5 + (ranks.of(rain[cell]) - 0.5) * contrast),
    }));
}

/// Degrees from the equator, bent by currents. The pole is as often to the south as to the north.
fn latitudes(cells: Area<Cell>, seed: Seed) -> Raster {
    let height = cells.height as f32;
    let span = LATITUDE_SPAN * (height / 256.0).sqrt().min(1.15);
    let poleward = if seed.branch("hemisphere").unit() < 0.5 { span } else { -span };
    let middle = MIDDLE_LATITUDE + 8.0 * (seed.branch("latitude").unit() - 0.5);
    let currents = Fractal::new(seed.branch("currents"), 0.3 * mean_side(cells), 4.0, 0.56).over(cells);
    raster::compute(cells, |cell| {
        (middle + poleward * ((cell.y as f32 + 0.5) / height - 0.5) + 0.15 * span * currents[cell]).abs()
    })
}

/// The rain that one wind brings. Air takes up water at sea and sheds what it cannot carry over high ground,
/// so the far side of a range lies in a rain shadow. `slant` is the cells it drifts south for each it crosses.
fn blow(elevation: &Raster, eastwards: bool, slant: f32) -> Raster {
    let cells = elevation.area();
    let drying = 0.012 / landform_scale(cells);
    let mut rain = Grid::filled(cells, 0.0);
    let mut air = vec![1.0; cells.height as usize];
    let (from_north, from_south) = (0.25 + slant / 2.0, 0.25 - slant / 2.0);
    for step in 0..cells.width {
        let x = if eastwards { step } else { cells.width - 1 - step };
        let mut north = air[0];
        for y in 0..air.len() {
            let south = air[(y + 1).min(air.len() - 1)];
            let water = north * from_north + air[y] / 2.0 + south * from_south;
            north = air[y];
            let cell = Cell::new(x, y as i32);
            let height = elevation[cell];
            let shed = (water - (1.0 - 1.05 * height).max(0.1)).max(0.0);
            rain[cell] = water + 5.0 * shed;
            air[y] = water - shed + if height < 0.0 { (1.0 - water) * 0.07 } else { (0.3 - water) * drying };
        }
    }
    rain
}

/// Turns rainfall into its rank among land cells, so that every world has both dry and wet regions.
struct Ranks(Vec<f32>);

impl Ranks {
    const SAMPLES: usize = 512;

    fn on_land(rain: &Raster, atlas: &Atlas) -> Self {
        let land = rain.values().iter().zip(atlas.surface.values()).filter(|pair| *pair.1 == Surface::Land);
        let amounts: Vec<f32> = land.map(|pair| *pair.0).collect();
        let mut samples: Vec<f32> =
            amounts.iter().copied().step_by(amounts.len() / Self::SAMPLES + 1).collect();
        samples.sort_by(f32::total_cmp);
        Self(samples)
    }

    fn of(&self, amount: f32) -> f32 {
        self.0.partition_point(|&sample| sample < amount) as f32 / self.0.len().max(1) as f32
    }
}

pub(super) fn grow_biomes(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let atlas = &mut draft.0;
    atlas.biomes =
        Arc::new(raster::compute(atlas.cells(), |cell| fittest_biome(atlas, &recipe.content, cell)));
}

pub(super) fn fittest_biome(atlas: &Atlas, content: &Content, cell: Cell) -> Id<Biome> {
    let here = conditions(atlas, cell);
    let misfits = content.biomes.iter().map(|(id, biome)| (id, biome.habitat.misfit(&here)));
    // A tie goes to the later biome.
    misfits.fold((Id::default(), f32::INFINITY), |best, next| if next.1 <= best.1 { next } else { best }).0
}

/// The wood that would grow in a cell if it had the rain, unless it is too high or too cold for any.
pub(crate) fn wood_for(atlas: &Atlas, content: &Content, cell: Cell) -> Option<Id<Biome>> {
    cover_for(atlas, content, cell, 0.72).filter(|&biome| content.is_wooded(biome))
}

/// The open country that a cell would be without its trees.
pub(crate) fn clearing_for(atlas: &Atlas, content: &Content, cell: Cell) -> Option<Id<Biome>> {
    [0.48, 0.2].into_iter().find_map(|rainfall| {
        cover_for(atlas, content, cell, rainfall).filter(|&biome| !content.is_wooded(biome))
    })
}

fn cover_for(atlas: &Atlas, content: &Content, cell: Cell, rainfall: f32) -> Option<Id<Biome>> {
    let here = Conditions { rainfall, slope: 0.01, ..conditions(atlas, cell) };
    let misfits = content.biomes.iter().map(|(id, biome)| (id, biome.habitat.misfit(&here)));
    misfits.reduce(|best, next| if next.1 <= best.1 { next } else { best }).map(|best| best.0)
}

fn conditions(atlas: &Atlas, cell: Cell) -> Conditions {
    /// Sea cells are given this slope, that of an average shore.
    const SHORE_SLOPE: f32 = 0.01;
    let (Climate { temperature, rainfall }, elevation) = (atlas.climate[cell], atlas.elevation[cell]);
    let slope = if elevation < 0.0 { SHORE_SLOPE } else { raster::slope(&atlas.elevation, cell) };
    Conditions { temperature, rainfall, elevation: elevation.max(0.0), slope }
}

/// Deposits are listed in row order, so those near a place can be found by binary search.
pub(super) fn strew_deposits(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let atlas = &mut draft.0;
    let seed = atlas.seed.branch("deposits");
    let resources = recipe.content.resources.iter();
    let kinds: Vec<_> = resources
        .filter_map(|(id, kind)| Some((id, seed.branch(&kind.id), kind.deposits.as_ref()?)))
        .collect();
    let find = |cell: Cell| {
        let lies_here = kinds.iter().find(|(_, seed, deposits)| {
            seed.at(cell).unit() < deposits.chance.get()
                && deposits.habitat.misfit(&conditions(atlas, cell)) == 0.0
        });
        lies_here.map(|&(resource, ..)| Deposit { cell, resource })
    };
    atlas.deposits = Arc::new(atlas.surface.positions_of(Surface::Land).filter_map(find).collect());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_far_side_of_a_range_lies_in_a_rain_shadow() {
        let ridge = |cell: Cell| (0.8 - 0.1 * (cell.x - 40).abs() as f32).max(0.02);
        let elevation = Grid::from_fn(Area::new(Cell::default(), 81, 40), ridge);
        for (eastwards, windward, lee) in [(true, 30, 50), (false, 50, 30)] {
            let rain = blow(&elevation, eastwards, 0.2);
            assert!(rain[Cell::new(windward, 20)] > 2.0 * rain[Cell::new(lee, 20)]);
        }
    }
}
