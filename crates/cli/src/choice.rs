//! The flags that choose a new world.

use std::{ops::RangeInclusive, path::PathBuf};

use burgage_atlas::Warfare;

use crate::{
    checks::{refuse_any, within},
    error::Error,
    prelude::*,
    progress,
};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Choosing a world")]
pub struct WorldChoice {
    /// Any text or number, up to 200 characters [default: random, and shown]
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true, value_parser = seed)]
    seed: Option<SeedFlag>,
    /// Cells a side, from 32 to 2048: 256, or 320x200 [default: 256]
    #[arg(long, global = true, value_name = "N|WxH", allow_negative_numbers = true, value_parser = size)]
    size: Option<(u32, u32)>,
    /// Cities wanted, from 1 to 2000 [default: 40]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = within(WorldSettings::CITIES))]
    cities: Option<u32>,
    /// The share of sea, from 20 to 90 [default: what suits the type]
    #[arg(long, global = true, value_name = "PERCENT", allow_negative_numbers = true, value_parser = percent(WorldSettings::SEA_PERCENT))]
    sea: Option<u32>,
    /// The world type, such as archipelago [default: continents]
    #[arg(long = "type", global = true, value_name = "NAME")]
    world_type: Option<String>,
    /// How readily realms go to war: none, few, some or many [default: some]
    #[arg(long, global = true, value_name = "AMOUNT", value_parser = warfare)]
    wars: Option<Warfare>,

    /// A share code from the menu: the seed and all settings
    #[arg(long, global = true, value_name = "TEXT", value_parser = WorldSettings::from_code)]
    code: Option<WorldSettings>,

    /// Degrees warmer than usual, from -15 to 15 [default: 0]
    #[arg(long, global = true, value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(WorldSettings::WARMTH))]
    warmth: Option<i32>,
    /// Rain against the usual, from 0 to 200 [default: 100]
    #[arg(long, global = true, value_name = "PERCENT", allow_negative_numbers = true, value_parser = percent(WorldSettings::RAIN))]
    rain: Option<u32>,
    /// Mountains against the usual, from 0 to 200 [default: 100]
    #[arg(long, global = true, value_name = "PERCENT", allow_negative_numbers = true, value_parser = percent(WorldSettings::MOUNTAINS))]
    mountains: Option<u32>,
    /// Peoples, from 1 to 30 [default: what suits the number of cities]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = within(WorldSettings::PEOPLES))]
    peoples: Option<u32>,
    /// Take the land from a PNG or JPEG picture, lighter being higher
    #[arg(long, global = true, value_name = "FILE")]
    heightmap: Option<PathBuf>,
    /// A world file: the settings and edits of a shaped world
    #[arg(long = "world", global = true, value_name = "FILE")]
    world_file: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum SeedFlag {
    Text(String),
    /// A share code given as the seed, which is read as `--code`.
    Code(WorldSettings),
}

impl WorldChoice {
    /// Refuses two flags that each give every setting.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if matches!(self.seed, Some(SeedFlag::Code(_))) {
            if self.code.is_some() {
                return Err(Error::usage("--seed holds a share code, and so does --code: give one of them"));
            }
            progress::note("The seed is a share code, so it is read as --code.");
        }
        if self.shared().is_some() && self.world_file.is_some() {
            return Err(Error::usage("--world cannot be used with a share code: each holds every setting"));
        }
        if self.shared().is_some_and(|settings| settings.is_dated) {
            progress::note(&format!("warning: {}", WorldSettings::DATED_CODE));
        }
        Ok(())
    }

    /// Fails if any is given.
    pub(crate) fn refuse(&self, reason: &str) -> Result<(), Error> {
        let flags = [
            ("--seed", self.seed.is_some()),
            ("--size", self.size.is_some()),
            ("--cities", self.cities.is_some()),
            ("--sea", self.sea.is_some()),
            ("--type", self.world_type.is_some()),
            ("--wars", self.wars.is_some()),
            ("--code", self.code.is_some()),
            ("--warmth", self.warmth.is_some()),
            ("--rain", self.rain.is_some()),
            ("--mountains", self.mountains.is_some()),
            ("--peoples", self.peoples.is_some()),
            ("--heightmap", self.heightmap.is_some()),
            ("--world", self.world_file.is_some()),
        ];
        refuse_any(flags, reason)
    }

    pub(crate) fn is_seed_random(&self) -> bool {
        self.seed.is_none() && self.code.is_none() && self.world_file.is_none()
    }

    fn shared(&self) -> Option<&WorldSettings> {
        if let Some(SeedFlag::Code(code)) = &self.seed { Some(code) } else { self.code.as_ref() }
    }

    /// The settings that these flags ask for. A flag overrides its part of a share code or a world file.
    pub fn settings(&self, content: &Content) -> Result<WorldSettings, Error> {
        let from_file = self.world_file.as_deref().map(burgage_save::read_world_file).transpose()?;
        if let Some((settings, path)) = from_file.as_ref().zip(self.world_file.as_ref()) {
            settings
                .check(content)
                .map_err(|cause| Error::failure(format!("{}: {cause}", path.display())))?;
        }
        let given = from_file.or_else(|| self.shared().cloned());
        let base = given
            .clone()
            .unwrap_or_else(|| WorldSettings::new(&WorldSettings::random_seed()))
            .as_meant(content);
        let (width, height) = self.size.unwrap_or((base.width, base.height));
        let mut settings = WorldSettings {
            seed: if let Some(SeedFlag::Text(text)) = &self.seed { text.clone() } else { base.seed.clone() },
            width,
            height,
            cities: self.cities.unwrap_or(base.cities),
            world_type: self.world_type.clone().unwrap_or(base.world_type.clone()),
            wars: self.wars.unwrap_or(base.wars),
            warmth: self.warmth.unwrap_or(base.warmth),
            rain: self.rain.unwrap_or(base.rain),
            mountains: self.mountains.unwrap_or(base.mountains),
            peoples: self.peoples.or(base.peoples),
            ..base.clone()
        }
        .as_meant(content);
        settings.fit_edits(&base);
        if let Some(path) = &self.heightmap {
            let pictured = burgage_worldgen::with_picture(&settings, path);
            settings = pictured.map_err(|cause| Error::failure(format!("{}: {cause}", path.display())))?;
            (settings.width, settings.height) = self.size.unwrap_or((settings.width, settings.height));
        } else if given.is_none() {
            settings.sea_percent = settings.usual_sea(content);
        }
        settings.sea_percent = self.sea.unwrap_or(settings.sea_percent);
        settings.check(content).map_err(Error::usage)?;
        Ok(settings)
    }
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text| within(WorldSettings::SIZE)(text).map_err(|error| format!("{error}, or two as WxH"));
    Ok((side(width)?, side(height)?))
}

fn percent(range: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| within(range.clone())(text.trim().strip_suffix('%').unwrap_or(text))
}

fn warfare(text: &str) -> Result<Warfare, String> {
    let named = Warfare::ALL.into_iter().find(|it| it.name() == typed::folded(text));
    named.ok_or_else(|| "it must be none, few, some or many".to_owned())
}

fn seed(text: &str) -> Result<SeedFlag, String> {
    if let Some(code) = WorldSettings::from_code_as_seed(text) {
        return code.map(SeedFlag::Code).map_err(|fault| fault.to_string());
    }
    let (text, most) = (typed::tidied(text), WorldSettings::MAX_SEED_CHARS);
    let fits = text.chars().count() <= most;
    if fits { Ok(SeedFlag::Text(text)) } else { Err(format!("expected {most} characters at most")) }
}
