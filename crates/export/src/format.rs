//! Every format: its names, its properties, and which subjects offer it.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::{Error, Subject, output::is_stream, plain::joined, tmx::tileset_beside};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Csv,
    Png,
    Html,
    Tmx,
    Gif,
    World,
    Svg,
    GeoJson,
    /// Universal VTT.
    Vtt,
}

impl Subject {
    /// The most useful first.
    pub fn formats(self) -> &'static [Format] {
        use Format::*;
        match self {
            Self::World => &[Png, Html, Svg, GeoJson, Gif, Text, Json, World],
            Self::History => &[Html, Text, Json],
            Self::Town(_) => &[Png, Svg, Tmx, Gif, Text, Json],
            Self::Building(..) | Self::Dungeon(_) | Self::Region(_) => &[Png, Vtt, Svg, Tmx, Text, Json],
        }
    }
}

impl Format {
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Json,
        Self::Csv,
        Self::Png,
        Self::Html,
        Self::Tmx,
        Self::Gif,
        Self::World,
        Self::Svg,
        Self::GeoJson,
        Self::Vtt,
    ];

    /// The name, the file extension, and the label for a menu.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Text => ("text", "txt", "Text"),
            Self::Json => ("json", "json", "Data (JSON)"),
            Self::Csv => ("csv", "csv", "Table (CSV)"),
            Self::Png => ("png", "png", "Picture (PNG)"),
            Self::Html => ("html", "html", "Web page (HTML)"),
            Self::Tmx => ("tmx", "tmx", "Tiled map (TMX)"),
            Self::Gif => ("gif", "gif", "Time-lapse (GIF)"),
            Self::World => ("world", "world", "World file, to share"),
            Self::Svg => ("svg", "svg", "Drawing, in layers (SVG)"),
            Self::GeoJson => ("geojson", "geojson", "Geography (GeoJSON)"),
            Self::Vtt => ("dd2vtt", "dd2vtt", "Battle map (Universal VTT)"),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn extension(self) -> &'static str {
        self.names().1
    }

    pub fn label(self) -> &'static str {
        self.names().2
    }

    /// What is accepted besides its name and its extension, after `--format` or as an extension.
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Json => &["jsonl", "ndjson"],
            Self::Html => &["htm"],
            Self::Vtt => &["uvtt", "df2vtt"],
            _ => &[],
        }
    }

    /// Whether [`Export::scale`](crate::Export::scale) makes a difference.
    pub fn is_scaled(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::Html | Self::Vtt)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::World)
    }

    /// The second file that an export to `file` writes, if any.
    pub fn companion(self, file: &Path) -> Option<PathBuf> {
        (self == Self::Tmx && !is_stream(file)).then(|| tileset_beside(file))
    }

    pub fn require_among(self, offered: &[Self]) -> Result<(), Error> {
        if offered.contains(&self) {
            return Ok(());
        }
        let hint =
            if self == Self::Vtt { ": a battle map is of a building, a dungeon or a region" } else { "" };
        Err(Error::Invalid(format!("the format here must be one of {}, not {self}{hint}", joined(offered))))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
