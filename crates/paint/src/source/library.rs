//! Every sprite by name, with the PNGs that replace them.

use std::{collections::BTreeMap, io::Cursor};

use burgage_content::{File, read_listed};
use image::{DynamicImage, ImageDecoder, codecs::png::PngDecoder};

use super::{Drawing, Palette, drawing::check_size, schema::Rows};
use crate::prelude::*;

pub(super) const PNG_FOLDER: &str = "art/sprites/";

pub(crate) struct Library {
    drawings: BTreeMap<String, Drawing>,
    pngs: BTreeMap<String, (Origin, PngUse)>,
}

/// How a PNG has been used.
#[derive(Clone, Copy, PartialEq)]
enum PngUse {
    Unknown,
    Adds,
    Replaces,
    /// It is identical to the sprite that it replaces.
    Repeats,
}

impl Library {
    pub(crate) fn read(files: &Files, palette: &Palette, problems: &mut Problems) -> Self {
        let mut library = Self { drawings: BTreeMap::new(), pngs: BTreeMap::new() };
        for file in files.iter() {
            let id = file.path.strip_prefix(PNG_FOLDER).and_then(|name| name.strip_suffix(".png"));
            let (Some(id), origin) = (id, Origin::whole(&file.shown_as)) else { continue };
            match decode(file) {
                Ok(image) => {
                    library.drawings.insert(id.to_owned(), image.into());
                    library.pngs.insert(id.to_owned(), (origin, PngUse::Unknown));
                }
                Err(message) => problems.report(&origin, message),
            }
        }
        for (origin, rows) in read_listed::<Rows>(files, problems) {
            let drawing = Drawing::from_rows(&origin, &rows, palette).map_err(|found| problems.0.push(found));
            library.define(&rows.id, drawing.unwrap_or_else(|()| blank()));
        }
        library
    }

    /// Registers a drawing, unless a PNG replaces it. A PNG of the same size keeps the drawing's foot.
    pub(crate) fn define(&mut self, id: &str, drawing: Drawing) {
        match self.pngs.get_mut(id).zip(self.drawings.get_mut(id)) {
            Some(((_, usage), png)) => {
                *usage = if png.image == drawing.image { PngUse::Repeats } else { PngUse::Replaces };
                if png.image.dimensions() == drawing.image.dimensions() {
                    png.foot = drawing.foot;
                }
            }
            None => drop(self.drawings.insert(id.to_owned(), drawing)),
        }
    }

    pub(crate) fn find(&mut self, id: &str) -> Option<Drawing> {
        if let Some((_, usage @ PngUse::Unknown)) = self.pngs.get_mut(id) {
            *usage = PngUse::Adds;
        }
        self.drawings.get(id).cloned()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &String> {
        self.drawings.keys()
    }

    pub(crate) fn is_replaced(&self, id: &str) -> bool {
        self.pngs.get(id).is_some_and(|png| png.1 == PngUse::Replaces)
    }

    /// The PNG with this id, unless it replaces a sprite. A PNG named after a tile replaces all of that tile's art.
    pub(crate) fn png(&mut self, id: &str) -> Option<Drawing> {
        self.pngs.get(id).filter(|png| matches!(png.1, PngUse::Unknown | PngUse::Adds))?;
        self.find(id)
    }

    /// Reports a missing sprite and returns a blank one, so that loading can go on to find other mistakes.
    pub(crate) fn require(&mut self, origin: &Origin, id: &str, problems: &mut Problems) -> Drawing {
        self.find(id).unwrap_or_else(|| {
            problems.report(origin, no_such("sprite", id, self.drawings.keys().map(String::as_str)));
            blank()
        })
    }

    /// Refuses PNGs that replace nothing, which are most likely misnamed.
    pub(crate) fn unused<'a>(&'a self, tiles: &'a [&str]) -> impl Iterator<Item = Problem> {
        self.pngs.iter().filter(|(_, png)| png.1 == PngUse::Unknown).map(|(id, (origin, _))| {
            let sprites = self.drawings.keys().filter(|&known| !self.pngs.contains_key(known));
            origin.problem(no_such("sprite", id, sprites.map(String::as_str).chain(tiles.iter().copied())))
        })
    }

    pub(crate) fn into_images(self) -> BTreeMap<String, RgbaImage> {
        self.drawings.into_iter().map(|(id, drawing)| (id, drawing.image)).collect()
    }
}

fn blank() -> Drawing {
    RgbaImage::new(1, 1).into()
}

fn decode(file: &File) -> Result<RgbaImage, String> {
    let unreadable = |error| format!("this is not a PNG that can be read: {error}");
    let decoder = PngDecoder::new(Cursor::new(&file.bytes[..])).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    Ok(DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8())
}
