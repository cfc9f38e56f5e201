//! Every sprite by name, with the PNGs that replace them.

use std::{collections::BTreeMap, io::Cursor};

use burgage_content::{File, Files, Origin, Problem, no_such};
use image::{DynamicImage, ImageDecoder, RgbaImage, codecs::png::PngDecoder};

use super::{Drawing, Palette, drawing::check_size, read, schema::Rows};

pub(super) const PNG_FOLDER: &str = "art/sprites/";

pub(crate) struct Library {
    drawings: BTreeMap<String, Drawing>,
    pngs: BTreeMap<String, (Origin, Purpose)>,
}

/// What a PNG has turned out to be for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Unknown,
    Adds,
    Replaces,
    /// It is just what it replaces.
    Repeats,
}

impl Library {
    pub(crate) fn read(files: &Files, palette: &Palette, problems: &mut Vec<Problem>) -> Self {
        let mut library = Self { drawings: BTreeMap::new(), pngs: BTreeMap::new() };
        for file in files.iter() {
            let id = file.path.strip_prefix(PNG_FOLDER).and_then(|name| name.strip_suffix(".png"));
            let (Some(id), origin) = (id, Origin::whole(&file.shown_as)) else { continue };
            match decode(file) {
                Ok(image) => {
                    library.drawings.insert(id.to_owned(), image.into());
                    library.pngs.insert(id.to_owned(), (origin, Purpose::Unknown));
                }
                Err(message) => problems.push(origin.problem(message)),
            }
        }
        for (origin, rows) in read::<Rows>(files, problems) {
            let drawing = Drawing::from_rows(&origin, &rows, palette).map_err(|found| problems.push(found));
            library.define(&rows.id, drawing.unwrap_or_else(|()| blank()));
        }
        library
    }

    /// Names a drawing, unless a PNG replaces it. A PNG of the same size stands where it would have.
    pub(crate) fn define(&mut self, id: &str, drawing: Drawing) {
        match self.pngs.get_mut(id).zip(self.drawings.get_mut(id)) {
            Some(((_, purpose), png)) => {
                *purpose = if png.image == drawing.image { Purpose::Repeats } else { Purpose::Replaces };
                if png.image.dimensions() == drawing.image.dimensions() {
                    png.foot = drawing.foot;
                }
            }
            None => drop(self.drawings.insert(id.to_owned(), drawing)),
        }
    }

    pub(crate) fn find(&mut self, id: &str) -> Option<Drawing> {
        if let Some((_, purpose @ Purpose::Unknown)) = self.pngs.get_mut(id) {
            *purpose = Purpose::Adds;
        }
        self.drawings.get(id).cloned()
    }

    pub(crate) fn is_replaced(&self, id: &str) -> bool {
        self.pngs.get(id).is_some_and(|png| png.1 == Purpose::Replaces)
    }

    /// A PNG that replaces no sprite, and so may stand for the whole tile that it is named after.
    pub(crate) fn png(&mut self, id: &str) -> Option<Drawing> {
        self.pngs.get(id).filter(|png| matches!(png.1, Purpose::Unknown | Purpose::Adds))?;
        self.find(id)
    }

    /// A blank stands in for one that is missing, so that loading can go on to find other mistakes.
    pub(crate) fn require(&mut self, origin: &Origin, id: &str, problems: &mut Vec<Problem>) -> Drawing {
        self.find(id).unwrap_or_else(|| {
            problems.push(origin.problem(no_such("sprite", id, self.drawings.keys().map(String::as_str))));
            blank()
        })
    }

    /// Refuses PNGs that replace nothing, which are most likely misnamed.
    pub(crate) fn unused<'a>(&'a self, tiles: &'a [&str]) -> impl Iterator<Item = Problem> {
        self.pngs.iter().filter(|(_, png)| png.1 == Purpose::Unknown).map(|(id, (origin, _))| {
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
