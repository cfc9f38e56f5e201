//! All the art, loaded, checked and ready to draw with.

mod lookup;

use std::{collections::BTreeMap, fmt};

use crate::{
    figures::{Figures, Sprite},
    pixels::{paint, tinted},
    prelude::*,
    sheet::{MOST_PIECES, Piece, PieceSheet, SIDE},
    tileset::{Grounds, Looks, Materials, Things},
    workshop::Workshop,
};
use burgage_content::schema::Biome;

/// The art for one [`Content`], and only for that one.
pub struct Art {
    pub(crate) sheet: PieceSheet,
    pub(crate) grounds: Grounds,
    pub(crate) things: Things,
    pub(crate) materials: Materials,
    pub(crate) looks: Looks,
    pub(crate) figures: Figures,
    sprites: BTreeMap<String, RgbaImage>,
}

impl Art {
    pub fn load(content: &Content) -> Result<Self, Problems> {
        let mut shop = Workshop::open(content);
        let things = Things::make(&mut shop);
        let grounds = Grounds::make(&mut shop, &things);
        let materials = Materials::make(&mut shop, &things);
        let mut figures = Figures::make(&mut shop);
        let looks = Looks::make(&mut shop, &materials, &mut figures);
        figures.check_size(&mut shop.problems);

        let Workshop { library, cutter, mut problems, .. } = shop;
        let tiles: Vec<_> = content.tiles.iter().map(|(_, tile)| tile.id.as_str()).collect();
        problems.0.extend(library.unused(&tiles));
        let message = format!("the art cuts into {} pieces, and {MOST_PIECES} is the most", cutter.len());
        problems.insist(cutter.len() <= MOST_PIECES, &Origin::whole("art"), message);
        let mut distinct = Vec::new();
        for problem in problems.0 {
            if !distinct.contains(&problem) {
                distinct.push(problem);
            }
        }
        Problems(distinct).or_ok(())?;
        let (sheet, sprites) = (cutter.finish(), library.into_images());
        Ok(Self { sheet, grounds, things, materials, looks, figures, sprites })
    }

    /// Every [`Piece`], in rows with no space between them, on as many pages as they need.
    pub fn pages(&self) -> &[RgbaImage] {
        &self.sheet.pages
    }

    pub fn piece(&self, piece: Piece, tint: [u8; 3], flip_x: bool) -> RgbaImage {
        paint(SIDE, SIDE, |x, y| {
            tinted(self.sheet.pixel(piece, if flip_x { SIDE - 1 - x } else { x }, y), tint)
        })
    }

    pub fn figure(&self, Sprite { x, y, width, height, flip_x, .. }: Sprite) -> RgbaImage {
        let image = imageops::crop_imm(self.figures(), x, y, width, height).to_image();
        if flip_x { imageops::flip_horizontal(&image) } else { image }
    }

    /// What a building's walls and its roof are made of, in words.
    pub fn materials_of(&self, building: &Building, biome: Id<Biome>) -> [&str; 2] {
        let (look, shelter) = (self.looks.of(building), &self.materials.shelters[biome]);
        let roof = self.materials.roof(building, look, look.roof.or(shelter.roof));
        [&self.materials.wall(building, look, shelter).0.name, &roof.0.name]
    }

    /// Every sprite, with the id by which `art/sprites/<id>.png` replaces it.
    pub fn sprites(&self) -> impl Iterator<Item = (&str, &RgbaImage)> {
        self.sprites.iter().map(|(id, image)| (id.as_str(), image))
    }
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Art").field("sprites", &self.sprites.len()).finish_non_exhaustive()
    }
}
