//! The flags that choose a world.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use burgage_atlas::Warfare;

use crate::{error::Error, prelude::*, progress};

/// A thousand years.
pub(crate) const MOST_TURNS: u32 = 360_000;

#[derive(Args)]
#[command(next_help_heading = "Choosing a world")]
pub(crate) struct WorldFlags {
    /// Any text or number, up to 200 characters [default: random, and shown]
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true, value_parser = seed)]
    seed: Option<SeedFlag>,
    /// Cells a side, from 32 to 2048: 256, or 320x200 [default: 256]
    #[arg(long, global = true, value_name = "N|WxH", allow_negative_numbers = true, value_parser = size)]
    size: Option<(u32, u32)>,
    /// Cities wanted, from 1 to 2000 [default: 40]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = within(WorldSettings::CITIES))]
    cities: Option<u32>,
    /// The share of sea, from 20 to 90 [default: 60]
    #[arg(long, global = true, value_name = "PERCENT", allow_negative_numbers = true, value_parser = percent)]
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
    /// Days to simulate first, up to 360000 [default: 0, and 10 years in the game]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=MOST_TURNS))]
    pub(crate) turns: Option<u32>,
    /// Start from a save instead
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) load: Option<PathBuf>,
    /// Save at the end
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Let --save replace a save of another game
    #[arg(long, global = true)]
    pub(crate) overwrite: bool,
    #[command(flatten)]
    pub(crate) mods: ModFlags,
}

#[derive(Clone)]
enum SeedFlag {
    Text(String),
    /// A share code given as the seed, which is read as `--code`.
    Code(WorldSettings),
}

#[derive(Args)]
pub(crate) struct ModFlags {
    /// Layer a mod, as a folder or a zip, over the built-in content; may repeat
    #[arg(long = "mods", value_name = "DIR", help_heading = "Choosing a world")]
    pub(crate) folders: Vec<PathBuf>,
}

impl WorldFlags {
    /// Refuses flags that would be ignored.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.overwrite && self.save.is_none() {
            return Err(Error::usage("--overwrite does nothing without --save"));
        }
        if matches!(self.seed, Some(SeedFlag::Code(_))) && self.load.is_none() {
            if self.code.is_some() {
                return Err(Error::usage("--seed holds a share code, and so does --code: give one of them"));
            }
            progress::note("The seed is a share code, so it is read as --code.");
        }
        let settings = [
            ("--seed", self.seed.is_some()),
            ("--size", self.size.is_some()),
            ("--cities", self.cities.is_some()),
            ("--sea", self.sea.is_some()),
            ("--type", self.world_type.is_some()),
            ("--wars", self.wars.is_some()),
            ("--code", self.code.is_some()),
        ];
        match self.load {
            Some(_) => refuse_any(settings, "cannot be used with --load: a save has its own world"),
            None => Ok(()),
        }
    }

    pub(crate) fn is_seed_random(&self) -> bool {
        self.seed.is_none() && self.code.is_none()
    }

    /// The settings that these flags ask for. A flag overrides its part of a share code.
    pub(crate) fn settings(&self) -> WorldSettings {
        let (seed, code) = match &self.seed {
            Some(SeedFlag::Code(code)) => (None, Some(code)),
            Some(SeedFlag::Text(text)) => (Some(text.clone()), self.code.as_ref()),
            None => (None, self.code.as_ref()),
        };
        let base = code.cloned().unwrap_or_else(|| WorldSettings::new(&WorldSettings::random_seed()));
        let (width, height) = self.size.unwrap_or((base.width, base.height));
        WorldSettings {
            seed: seed.unwrap_or(base.seed),
            width,
            height,
            cities: self.cities.unwrap_or(base.cities),
            sea_percent: self.sea.unwrap_or(base.sea_percent),
            world_type: self.world_type.clone().unwrap_or(base.world_type),
            wars: self.wars.unwrap_or(base.wars),
            ..base
        }
    }
}

/// Fails on the first of these flags that is given, with a message of its name and the `reason`.
pub(crate) fn refuse_any<const N: usize>(flags: [(&str, bool); N], reason: &str) -> Result<(), Error> {
    let given = flags.into_iter().find(|&(_, is_given)| is_given);
    given.map_or(Ok(()), |(flag, _)| Err(Error::usage(format!("{flag} {reason}"))))
}

/// A parser for whole numbers whose every refusal states the range.
pub(crate) fn within<N>(range: RangeInclusive<N>) -> impl Fn(&str) -> Result<N, String> + Clone
where
    N: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = typed::whole_number(text).filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text| within(WorldSettings::SIZE)(text).map_err(|error| format!("{error}, or two as WxH"));
    Ok((side(width)?, side(height)?))
}

fn percent(text: &str) -> Result<u32, String> {
    within(WorldSettings::SEA_PERCENT)(text.trim().strip_suffix('%').unwrap_or(text))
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
