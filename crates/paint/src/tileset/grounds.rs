//! How each ground looks in each season, and which grounds overlap which.

use burgage_content::schema::Biome;

use super::{Strewn, Things, Yearly, pick};
use crate::{
    painters::{Quarters, ground},
    pixels::{Rgb, Sample, WHITE, mean, mixed, paint},
    prelude::*,
    sheet::{Piece, SIDE},
    source::schema::{Climate, Edge, Fill, GroundArt, Texture, Weather},
    workshop::{Workshop, ids},
};

/// The colour of a tile that has none.
const VOID: Rgb = [0x2c, 0x4c, 0x70];
const FOUR_SEASONS: [Weather; 4] = [Weather::Spring, Weather::Summer, Weather::Autumn, Weather::Winter];

pub(crate) struct Grounds {
    weaves: Vec<Weave>,
    pub(crate) coats: IdMap<TileKind, Yearly<Coat>>,
    pub(crate) is_tilled: IdMap<TileKind, bool>,
    pub(crate) strewn: IdMap<TileKind, Strewn>,
    years: IdMap<Biome, [Weather; 4]>,
    pub(crate) foam: [[Piece; 16]; 2],
    pub(crate) embankment: [Piece; 16],
    pub(crate) headland: [Piece; 16],
    /// What lies round everything below ground.
    pub(crate) darkness: Piece,
}

/// A texture cut into pieces.
#[derive(Default)]
struct Weave {
    fills: Vec<Piece>,
    edges: Vec<[Piece; 16]>,
    mean: Rgb,
    is_coloured: bool,
    is_patterned: bool,
    shore: Shore,
}

/// What is drawn where a ground meets water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Shore {
    #[default]
    Foam,
    Embankment,
    Nothing,
}

/// One way that a ground can look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coat {
    /// A coat overlaps those of lower rank.
    pub(crate) rank: (bool, usize, usize),
    /// A weave and its tint.
    fill: (usize, Rgb),
    edge: (usize, Rgb),
    /// The edge and tint used between two light levels of the same ground.
    feather: (usize, Rgb),
    pub(crate) shore: Shore,
    /// Whether it has courses or furrows, which an edge in its midst would break.
    pub(crate) is_patterned: bool,
}

impl Coat {
    pub(crate) fn is_water(&self) -> bool {
        !self.rank.0
    }

    pub(crate) fn feathered(self) -> Self {
        Self { edge: self.feather, ..self }
    }

    /// The band that is `step` of `steps` on the way from this water to a shallower one.
    pub(crate) fn shelving(&self, to: &Self, step: usize, steps: usize) -> Self {
        let tint = mixed(self.fill.1, to.fill.1, step as f32 / steps as f32);
        let rank = (false, self.rank.1, self.rank.2 + step);
        Self { rank, fill: (self.fill.0, tint), edge: (to.edge.0, tint), ..*self }
    }
}

impl Grounds {
    pub(crate) fn make(shop: &mut Workshop, things: &Things) -> Self {
        let (textures, tiles) = (shop.list::<Texture>(), &shop.content.tiles);
        let mut grounds = Self {
            weaves: textures.iter().map(|(origin, texture)| weave(shop, origin, texture)).collect(),
            coats: IdMap::filled(tiles, Yearly::default()),
            is_tilled: IdMap::filled(tiles, false),
            strewn: IdMap::from_fn(tiles, |_| Strewn::default()),
            years: years(shop),
            embankment: {
                let (kerb, face) = (shop.fixture("solid/kerb").image, shop.fixture("solid/embankment").image);
                Quarters::each(|land| shop.cut(&ground::embankment(&kerb, &face, land)))
            },
            darkness: {
                let darkness = shop.fixture("solid/darkness").image;
                shop.cut(&paint(SIDE, SIDE, |x, y| darkness.tiled(x, y)))
            },
            headland: Quarters::each(|beside| shop.cut(&ground::headland(beside))),
            foam: [0, 1].map(|variant| Quarters::each(|land| shop.cut(&ground::foam(land, variant)))),
        };
        let (listed, textures) = (shop.list::<GroundArt>(), ids(&textures));
        for (origin, ground) in &listed {
            shop.report(origin, tiles.require(&ground.id));
        }
        for (id, tile) in tiles.iter() {
            let place = listed.iter().position(|(_, ground)| ground.id == tile.id);
            let rank = (tile.terrain == Terrain::Land, place.unwrap_or(listed.len() + id.index()), 0);
            let colour = tile.colour.map_or(VOID, |colour| colour.0);
            let png = shop.library.png(&tile.id).filter(|_| place.is_some() || !things.is_listed[id]);
            grounds.coats[id] = match (png, place.map(|place| &listed[place])) {
                (Some(png), _) => {
                    let own = Weave { is_coloured: true, ..cut(shop, &png.image, Some(Edge::Soft)) };
                    grounds.weaves.push(own);
                    Yearly::always(vec![grounds.coat(rank, grounds.weaves.len() - 1, colour)])
                }
                (None, None) => Yearly::always(vec![grounds.coat(rank, 0, colour)]),
                (None, Some((origin, ground))) => {
                    let mut count = 0;
                    let mut coat = |texture: &str, colour| {
                        count += 1;
                        let index = shop.index_of(origin, "texture", texture, &textures);
                        grounds.coat((rank.0, rank.1, count), index, colour)
                    };
                    let usual = vec![coat(&ground.texture, colour)];
                    let year =
                        Yearly::new(usual, &ground.seasons, |(texture, colour)| coat(texture, colour.0));
                    grounds.is_tilled[id] = ground.tilled;
                    grounds.strewn[id] = shop.strewn(origin, &ground.strewn);
                    year
                }
            };
        }
        grounds
    }

    /// Tints a weave so that its mean is a given colour. A weave with no edges uses those of the first.
    fn coat(&self, rank: (bool, usize, usize), index: usize, colour: Rgb) -> Coat {
        let Some(weave) = self.weaves.get(index) else { return Coat::default() };
        let tinted = |index: usize| match &self.weaves[index] {
            Weave { is_coloured: true, .. } => (index, WHITE),
            Weave { mean, .. } => {
                (index, [0, 1, 2].map(|n| (255.0 * f32::from(colour[n]) / f32::from(mean[n])) as u8))
            }
        };
        let edge = tinted(if weave.edges.is_empty() { 0 } else { index });
        let shore = if rank.0 { weave.shore } else { Shore::Nothing };
        Coat { rank, fill: tinted(index), edge, feather: tinted(0), shore, is_patterned: weave.is_patterned }
    }

    pub(crate) fn weather(&self, biome: Id<Biome>, season: Season) -> Weather {
        self.years[biome][season as usize]
    }

    /// The weather for tilled ground, which is sown and reaped even where leaves never fall.
    pub(crate) fn farming_weather(&self, biome: Id<Biome>, season: Season) -> Weather {
        match self.weather(biome, season) {
            Weather::Snow if season == Season::Winter => Weather::Snow,
            _ => FOUR_SEASONS[season as usize],
        }
    }

    /// The piece and tint that lay a coat over some quarters.
    #[inline]
    pub(crate) fn piece(&self, coat: &Coat, quarters: Quarters, seed: Seed) -> (Piece, Rgb) {
        if quarters == Quarters::ALL {
            return (pick(&self.weaves[coat.fill.0].fills, seed).copied().unwrap_or_default(), coat.fill.1);
        }
        let edges = pick(&self.weaves[coat.edge.0].edges, seed);
        (edges.map(|set| set[quarters.index()]).unwrap_or_default(), coat.edge.1)
    }
}

fn years(shop: &mut Workshop) -> IdMap<Biome, [Weather; 4]> {
    let biomes = &shop.content.biomes;
    let mut years = IdMap::filled(biomes, FOUR_SEASONS);
    for (origin, climate) in shop.list::<Climate>() {
        if let Some(biome) = shop.report(&origin, biomes.require(&climate.id)) {
            years[biome] = climate.year.map_or(FOUR_SEASONS, Into::into);
        }
    }
    years
}

fn weave(shop: &mut Workshop, origin: &Origin, texture: &Texture) -> Weave {
    let (seed, id) = (Seed::from_text(&texture.id), format!("ground/{}", texture.id));
    let mut strip = match &texture.fill {
        Fill::Flat => ground::flat(),
        Fill::Mottled => ground::mottled(seed),
        Fill::Stones(across, down) => ground::stones(seed, across.get(), down.get()),
        Fill::Pattern(id) => {
            let pattern = shop.sprite(origin, id).image;
            ground::strip(|variant, x, y| pattern.tiled(variant * SIDE + x, y))
        }
    };
    for (mark, count) in &texture.marks {
        ground::strew(&mut strip, &shop.sprite(origin, mark).image, *count, seed.branch(mark));
    }
    shop.library.define(&id, strip.into());
    let strip = shop.sprite(origin, &id).image;
    let shore = match texture.edge {
        Some(Edge::Deck) => Shore::Nothing,
        _ if texture.embanked => Shore::Embankment,
        _ => Shore::Foam,
    };
    let is_patterned = matches!(texture.fill, Fill::Stones(..) | Fill::Pattern(_));
    Weave { is_coloured: texture.coloured, is_patterned, shore, ..cut(shop, &strip, texture.edge) }
}

fn cut(shop: &mut Workshop, strip: &RgbaImage, edge: Option<Edge>) -> Weave {
    let fill = |variant| shop.cut(&paint(SIDE, SIDE, |x, y| strip.tiled(variant * SIDE + x, y)));
    let fills = (0..(strip.size().0 / SIDE).max(1)).map(fill).collect();
    let mut edges = Vec::new();
    if let Some(edge) = edge {
        for variant in 0..if matches!(edge, Edge::Tufted | Edge::Soft) { 2 } else { 1 } {
            edges.push(Quarters::each(|quarters| match quarters {
                Quarters::NONE | Quarters::ALL => Piece::default(),
                _ => shop.cut(&ground::edge(strip, edge, quarters, variant)),
            }));
        }
    }
    Weave { fills, edges, mean: mean(strip), ..Weave::default() }
}
