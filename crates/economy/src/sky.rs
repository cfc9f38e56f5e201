//! The weather of the hour. It is derived from the seed, the climate and the year's harvest, so nothing of it is saved.

use burgage_atlas::Climate;
use burgage_content::schema::Season;
use burgage_history::Weather;

use crate::{
    city::{Fortune, WEATHER_CELLS},
    prelude::*,
    read::ReadEconomy,
};

/// How many times a day the weather may turn.
const TURNS_A_DAY: f64 = 2.0;
/// How near to the wettest air it must be to rain, in the driest and the wettest climate.
const WET_AIR: (f32, f32) = (0.04, 0.36);
/// In degrees from the year's mean, from spring to winter.
const SEASONS: [f32; 4] = [0.0, 7.0, 0.0, -7.0];
/// The hours from and to which fog may lie, and the share of mornings that have it where it rains most.
const FOG: (f32, f32, f32) = (2.0, 10.0, 0.14);

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sky {
    pub cloud: f32,
    pub rain: f32,
    pub snow: f32,
    pub fog: f32,
    pub storm: f32,
}

impl Sky {
    /// A town has one sky over all of it. The moment is in days.
    pub fn over(economy: &dyn ReadEconomy, cell: Cell, days: f64) -> Self {
        let atlas = economy.atlas();
        let towns = economy.geography().fields().cities_near(cell.tiles());
        let town = towns.min_by_key(|&town| atlas.site(town).cell.steps_to(cell));
        let cell = town.map_or(atlas.cells().clamp(cell), |town| atlas.site(town).cell);
        let region = atlas.seed.branch("sky").at(Cell::new(cell.x / WEATHER_CELLS, cell.y / WEATHER_CELLS));
        let fortune = town.and_then(|town| economy.city(town)).map(|view| view.fortune);
        Self::of(region, atlas.climate[cell], fortune, days)
    }

    fn of(region: Seed, climate: Climate, fortune: Option<&Fortune>, days: f64) -> Self {
        if fortune.is_some_and(|it| days < it.stormy_until.into()) {
            return Self { cloud: 1.0, rain: 1.0, storm: 1.0, ..Self::default() };
        }
        let weather = fortune.and_then(|it| it.weather);
        let wetness = match weather {
            Some(Weather::Drought) => 0.0,
            Some(Weather::SoddenGround) => 2.0,
            Some(Weather::TimelyRain | Weather::WarmShowers | Weather::Hail) => 1.4,
            _ => 1.0,
        };
        let wet_from = 1.0 - wetness * (WET_AIR.0 + (WET_AIR.1 - WET_AIR.0) * climate.rainfall);
        let air = drifting(region, days * TURNS_A_DAY);
        let falling = share(5.0 * (air - wet_from));
        let is_freezing = climate.temperature + SEASONS[Date(days as u32).season() as usize] < 0.0;
        let is_thundery = weather == Some(Weather::Hail) || Date(days as u32).season() != Season::Winter;
        let damp = if weather == Some(Weather::Blight) { 4.0 } else { wetness * climate.rainfall };
        let is_foggy = region.branch("fog").with(days as u64).unit() < FOG.2 * damp;
        let hour = 24.0 * days.fract() as f32;
        Self {
            cloud: share(1.0 + 1.8 * (air - wet_from)),
            rain: if is_freezing { 0.0 } else { falling },
            snow: if is_freezing { falling } else { 0.0 },
            fog: if is_foggy { share((hour - FOG.0).min(FOG.1 - hour) / 1.5) * (1.0 - falling) } else { 0.0 },
            storm: if is_thundery && !is_freezing { falling * share(25.0 * (air - 0.92)) } else { 0.0 },
        }
    }

    /// Whether the rain is heavy enough to cover a footstep, and to send idlers in.
    pub fn is_wet(self) -> bool {
        self.rain >= 0.3
    }

    /// Whether fog or snow shortens sight.
    pub fn is_thick(self) -> bool {
        self.fog.max(self.snow) >= 0.6
    }

    /// `None` if it is fair.
    pub fn name(self) -> Option<&'static str> {
        let names = [
            (self.storm >= 0.4, "A storm"),
            (self.snow >= 0.6, "Thick snow"),
            (self.snow > 0.05, "Snow"),
            (self.is_thick(), "Fog"),
            (self.is_wet(), "Rain"),
            (self.rain > 0.05, "Drizzle"),
            (self.fog > 0.1, "Mist"),
        ];
        names.into_iter().find(|name| name.0).map(|name| name.1)
    }
}

fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// From 0 to 1, changing evenly between one draw for each whole number and the next.
fn drifting(seed: Seed, at: f64) -> f32 {
    let [before, after] = [0, 1].map(|next| seed.with(at as u64 + next).unit());
    before + (after - before) * at.fract() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of ten years' hours in which something holds.
    fn how_often(temperature: f32, rainfall: f32, weather: Option<Weather>, holds: fn(Sky) -> bool) -> f32 {
        let mut fortune = Fortune::fair(&Content::built_in());
        fortune.weather = weather;
        let hours = 0..10 * 24 * DAYS_PER_YEAR;
        let sky = |hour| {
            Sky::of(
                Seed::default(),
                Climate { temperature, rainfall },
                Some(&fortune),
                f64::from(hour) / 24.0,
            )
        };
        hours.clone().map(sky).filter(|&sky| holds(sky)).count() as f32 / hours.len() as f32
    }

    #[test]
    fn rain_and_snow_follow_the_climate() {
        let rain = [0.05, 0.5, 1.0].map(|rainfall| how_often(15.0, rainfall, None, |sky| sky.rain > 0.0));
        assert!(rain[0] < 0.03 && (0.06..0.2).contains(&rain[1]) && rain[2] > 0.2, "{rain:?}");
        let snow = [-10.0, 3.0, 15.0].map(|warmth| how_often(warmth, 0.5, None, |sky| sky.snow > 0.0));
        assert!(snow[0] == rain[1] && snow[1] > 0.0 && snow[1] < snow[0] / 3.0 && snow[2] == 0.0, "{snow:?}");
    }

    #[test]
    fn the_sky_shows_the_weather_that_made_the_harvest() {
        let wet = |weather| how_often(15.0, 0.6, weather, Sky::is_wet);
        assert_eq!(wet(Some(Weather::Drought)), 0.0);
        assert!(wet(Some(Weather::SoddenGround)) > 3.0 * wet(None));
        let thick = |weather| how_often(15.0, 0.6, weather, Sky::is_thick);
        assert!(thick(None) > 0.0 && thick(Some(Weather::Blight)) > 3.0 * thick(None));
    }
}
