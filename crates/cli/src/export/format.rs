//! The formats that a result can take.

use std::fmt;

use clap::ValueEnum;

use super::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(aliases = ["jsonl", "ndjson"])]
    Json,
    Csv,
    Png,
    #[value(alias = "htm")]
    Html,
    Tmx,
    Gif,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Png => "png",
            Self::Html => "html",
            Self::Tmx => "tmx",
            Self::Gif => "gif",
        }
    }

    /// For a menu.
    pub fn label(self) -> &'static str {
        match self {
            Self::Text => "Text",
            Self::Json => "Data (JSON)",
            Self::Csv => "Table (CSV)",
            Self::Png => "Picture (PNG)",
            Self::Html => "Gazetteer (HTML)",
            Self::Tmx => "Tiled map (TMX)",
            Self::Gif => "Time-lapse (GIF)",
        }
    }

    /// Whether [`Export::scale`](super::Export::scale) makes a difference.
    pub fn is_scaled(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::Html)
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Gif)
    }

    pub(crate) fn require_among(self, offered: &[Self]) -> Result<(), Error> {
        if offered.contains(&self) {
            return Ok(());
        }
        let names: Vec<_> = offered.iter().map(Self::to_string).collect();
        Err(Error::usage(format!("the format here must be one of {}, not {self}", names.join(", "))))
    }
}

/// As `--format` takes it.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Text { "text" } else { self.extension() })
    }
}
