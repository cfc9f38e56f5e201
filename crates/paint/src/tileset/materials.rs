//! What buildings are made of: their walls and roofs in pieces, and who builds with which.

use burgage_content::schema::TownStyle;

use burgage_content::schema::Biome;

use super::{Appearance, Strewn, Things, pick};
use crate::{painters::roof::Gable, source::schema::Climate};
use crate::{
    painters::{
        roof::{self, Dirs},
        wall,
    },
    pixels::{Rgb, Sample, WHITE},
    prelude::*,
    sheet::{Anchor, Piece, SIDE, Stamp},
    source::schema::{Pitch, Roofing, Style, Walling},
    workshop::{Workshop, ids},
};

const CORNERS: [Dir; 4] = [Dir::NorthEast, Dir::SouthEast, Dir::SouthWest, Dir::NorthWest];

pub(crate) struct Materials {
    pub(super) wall_ids: Vec<String>,
    pub(super) roof_ids: Vec<String>,
    walls: Vec<Wall>,
    roofs: Vec<Roof>,
    /// The walls and the roofs that each style chooses from, by wealth.
    styles: IdMap<TownStyle, [Vec<Vec<usize>>; 2]>,
    pub(crate) shelters: IdMap<Biome, Shelter>,
    pub(crate) eaves: ByDirs,
    pub(crate) shadows: ByDirs,
    pub(crate) under_eaves: Piece,
    /// By [`Gable::index`], as all gables are.
    pub(crate) barge_boards: Vec<Stamp>,
}

/// How a climate has people build.
#[derive(Clone, Default)]
pub(crate) struct Shelter {
    walls: Option<usize>,
    pub(crate) roof: Option<usize>,
    pub(crate) door: Option<Stamp>,
    pub(crate) is_steep: bool,
}

pub(crate) struct ByDirs([Piece; 256]);

pub(crate) struct Wall {
    pub(crate) name: String,
    /// For the ground floor and those above: variants, each open, ending left, ending right and ending on both sides.
    pub(crate) fronts: [Vec<[Piece; 4]>; 2],
    /// Towards the south-west and the south-east.
    pub(crate) slanting: [Piece; 2],
    pub(crate) gables: Vec<Stamp>,
    /// The solid that shows when the roof is lifted.
    pub(crate) cutaway: Option<usize>,
    tints: Vec<Colour>,
}

pub(crate) struct Roof {
    pub(crate) name: String,
    /// By the neighbours that are lower or, for a flat roof, by the sides that are open.
    pub(crate) pieces: ByDirs,
    pub(crate) slopes: Option<Slopes>,
    pub(crate) marks: Strewn,
    colours: Vec<Colour>,
}

pub(crate) struct Slopes {
    pub(crate) hipped_share: f32,
    pub(crate) south_of_ridge: Piece,
    pub(crate) east_of_ridge: Piece,
    /// Clockwise from the north-east, each whole and then cut off along the eaves.
    pub(crate) diagonals: [[Piece; 2]; 4],
    pub(crate) far_gables: Vec<Stamp>,
}

impl ByDirs {
    fn new(shop: &mut Workshop, among: Dirs, paint: impl Fn(Dirs) -> RgbaImage) -> Self {
        let is_possible = |dirs: Dirs| dirs.0 & !among.0 == 0 && Dirs::new(|dir| dirs.has(dir)) == dirs;
        Self(std::array::from_fn(|bits| match Dirs(bits as u8) {
            dirs if is_possible(dirs) => shop.cut(&paint(dirs)),
            _ => Piece::default(),
        }))
    }

    pub(crate) fn get(&self, dirs: Dirs) -> Piece {
        self.0[usize::from(dirs.0)]
    }
}

impl Materials {
    pub(crate) fn make(shop: &mut Workshop, things: &Things) -> Self {
        let (walls, roofs) = (shop.list::<Walling>(), shop.list::<Roofing>());
        let (wall_ids, roof_ids) = (ids(&walls), ids(&roofs));
        let boards = |gable| shop.cutter.stamp(&roof::barge_boards(gable), Anchor::LEFT);
        Self {
            barge_boards: Gable::all().map(boards).collect(),
            walls: walls.iter().map(|(origin, walling)| Wall::make(shop, origin, walling, things)).collect(),
            roofs: roofs.iter().map(|(origin, roofing)| Roof::make(shop, origin, roofing)).collect(),
            styles: styles(shop, &wall_ids, &roof_ids),
            shelters: shelters(shop, &wall_ids, &roof_ids),
            eaves: ByDirs::new(shop, Dirs::of(&Dir::CARDINAL), roof::eaves),
            shadows: ByDirs(std::array::from_fn(|bits| match bits & 0b0011_1110 {
                0 => shop.cut(&roof::cast_shadow(Dirs(bits as u8))),
                _ => Piece::default(),
            })),
            under_eaves: shop.cut(&wall::under_eaves()),
            wall_ids,
            roof_ids,
        }
    }

    pub(crate) fn wall(&self, building: &Building, look: &Appearance, shelter: &Shelter) -> (&Wall, Rgb) {
        let wall =
            &self.walls[look.walls.or(shelter.walls).unwrap_or_else(|| self.choose(building, look, 0))];
        (wall, pick(&wall.tints, building.seed.with(2)).map_or(WHITE, |tint| tint.0))
    }

    pub(crate) fn roof(&self, building: &Building, look: &Appearance, given: Option<usize>) -> (&Roof, Rgb) {
        let roof = &self.roofs[given.unwrap_or_else(|| self.choose(building, look, 1))];
        (roof, pick(&roof.colours, building.seed.with(3)).map_or(WHITE, |colour| colour.0))
    }

    fn choose(&self, building: &Building, look: &Appearance, part: usize) -> usize {
        let levels = &self.styles[building.style][part];
        // A tall building uses the materials of a richer one.
        let wealth = building.wealth.saturating_sub(if look.is_rustic { 2 } else { 0 });
        let level = wealth.max(building.storeys.saturating_sub(1));
        let choices = levels.get(usize::from(level)).or(levels.last());
        choices.and_then(|choices| pick(choices, building.seed.with(part as u64))).map_or(0, |&index| index)
    }
}

fn spoken(id: &str, name: &Option<String>) -> String {
    name.clone().unwrap_or_else(|| id.replace('_', " "))
}

fn shelters(shop: &mut Workshop, walls: &[String], roofs: &[String]) -> IdMap<Biome, Shelter> {
    let biomes = &shop.content.biomes;
    let mut shelters = IdMap::filled(biomes, Shelter::default());
    for (origin, climate) in shop.list::<Climate>() {
        let Ok(biome) = biomes.require(&climate.id) else { continue };
        shelters[biome] = Shelter {
            walls: climate.walls.map(|id| shop.index_of(&origin, "wall", &id, walls)),
            roof: climate.roof.map(|id| shop.index_of(&origin, "roof", &id, roofs)),
            door: climate.door.map(|id| shop.stamp(&origin, &id, Anchor::ASTRIDE)),
            is_steep: climate.steep,
        };
    }
    shelters
}

/// A style with no entry builds as the first one does.
fn styles(shop: &mut Workshop, walls: &[String], roofs: &[String]) -> IdMap<TownStyle, [Vec<Vec<usize>>; 2]> {
    let (table, mut listed) = (&shop.content.styles, Vec::new());
    for (origin, style) in shop.list::<Style>() {
        let mut indices = |levels: &[Vec<String>], noun, known| {
            let level =
                |ids: &Vec<String>| ids.iter().map(|id| shop.index_of(&origin, noun, id, known)).collect();
            levels.iter().map(level).collect()
        };
        let choices = [indices(&style.walls, "wall", walls), indices(&style.roofs, "roof", roofs)];
        listed.push((shop.report(&origin, table.require(&style.id)), choices));
    }
    IdMap::from_fn(table, |id| {
        let entry = listed.iter().find(|entry| entry.0 == Some(id)).or(listed.first());
        entry.map(|entry| entry.1.clone()).unwrap_or_default()
    })
}

impl Wall {
    fn make(shop: &mut Workshop, origin: &Origin, walling: &Walling, things: &Things) -> Self {
        let [lower, upper] = [&walling.lower, &walling.upper].map(|id| shop.sprite(origin, id).image);
        let fronts = [&lower, &upper].map(|texture| {
            let ends = [(false, false), (true, false), (false, true), (true, true)];
            let variant = |variant| ends.map(|ends| shop.cut(&wall::front(texture, variant, ends)));
            (0..(texture.size().0 / SIDE).max(1)).map(variant).collect()
        });
        Self {
            fronts,
            slanting: [Dir::SouthWest, Dir::SouthEast]
                .map(|corner| shop.cut(&wall::slanting(&lower, corner))),
            gables: Gable::all()
                .map(|gable| shop.cutter.stamp(&wall::gable(&upper, gable), Anchor::LEFT))
                .collect(),
            cutaway: walling.cutaway.as_ref().map(|id| shop.index_of(origin, "solid", id, &things.solid_ids)),
            name: spoken(&walling.id, &walling.name),
            tints: walling.tints.clone(),
        }
    }
}

impl Roof {
    fn make(shop: &mut Workshop, origin: &Origin, roofing: &Roofing) -> Self {
        let (texture, colours) = (&shop.sprite(origin, &roofing.sprite).image, roofing.colours.clone());
        let (name, marks) = (spoken(&roofing.id, &roofing.name), shop.strewn(origin, &roofing.marks));
        let hipped_share = match roofing.pitch {
            Pitch::Sloping(share) => share.get(),
            Pitch::Flat(rim) => {
                let pieces =
                    ByDirs::new(shop, Dirs::of(&Dir::CARDINAL), |open| roof::flat(texture, rim, open));
                return Self { name, pieces, slopes: None, marks, colours };
            }
        };
        let far_gable = |gable| shop.cutter.stamp(&roof::far_gable(texture, gable), Anchor::LEFT);
        let slopes = Slopes {
            hipped_share,
            far_gables: Gable::all().map(far_gable).collect(),
            south_of_ridge: shop.cut(&roof::under_ridge(texture, Dir::South)),
            east_of_ridge: shop.cut(&roof::under_ridge(texture, Dir::East)),
            diagonals: CORNERS
                .map(|falls| [false, true].map(|is_cut| shop.cut(&roof::diagonal(texture, falls, is_cut)))),
        };
        let pieces = ByDirs::new(shop, Dirs(u8::MAX), |lower| roof::hipped(texture, lower));
        Self { name, pieces, slopes: Some(slopes), marks, colours }
    }
}
