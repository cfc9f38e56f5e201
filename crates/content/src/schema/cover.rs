//! What covers the wild land, tile by tile.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cover {
    pub id: String,
    /// A biome has the last cover that lists it, or the first cover if none does.
    pub biomes: Vec<Id<Biome>>,
    pub ground: Id<TileKind>,
    /// Patches of a richer ground, and of a poorer one.
    pub lush: Option<Patches>,
    pub bare: Option<Patches>,
    /// The share of the land that is impassable rock. It stands in the middle of the bare patches.
    #[serde(default)]
    pub crags: Share,
    pub woods: Woods,
    /// What grows in the woods, in the open, and within a few tiles of fresh water.
    #[serde(default)]
    pub wooded: Growth,
    #[serde(default)]
    pub open: Growth,
    #[serde(default)]
    pub waterside: Growth,
    /// The clumps that float in the shallows of a lake.
    #[serde(default)]
    pub afloat: Scatter,
    /// The ground beside the sea, and beside lakes and rivers.
    pub beach: Id<TileKind>,
    pub bank: Id<TileKind>,
    /// The worked grounds that do not suit it, each with what is laid in its place.
    #[serde(default)]
    pub instead: Vec<(Id<TileKind>, Id<TileKind>)>,
    /// The marks that stand for its open land on the map.
    pub hatching: Option<Hatching>,
}

impl Table<Cover> {
    pub fn of_biome(&self, biome: Id<Biome>) -> &Cover {
        let listed = self.iter().filter(|(_, cover)| cover.biomes.contains(&biome)).last();
        &self[listed.map(|(id, _)| id).unwrap_or_default()]
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patches {
    pub ground: Id<TileKind>,
    /// How much of the open land they take.
    pub share: Share,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Woods {
    /// How much of the land is wooded. The rest is glades or open country.
    pub share: Share,
    pub floor: Id<TileKind>,
    /// The outline of the trees on the map.
    #[serde(default)]
    pub crown: Crown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Crown {
    #[default]
    Round,
    Pointed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Hatching {
    Tufts,
    Reeds,
    Dunes,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Growth {
    /// What may stand on each spot. About one tile in five is a spot, and no two touch,
    /// so there is always a way between whatever stands on them.
    pub single: Scatter,
    /// What may fill each patch a few tiles across. None of it may block movement.
    pub clumps: Scatter,
}

/// Objects, each with its chance.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Vec<(Id<TileKind>, Share)>")]
pub struct Scatter(Vec<(Id<TileKind>, Share)>);

impl Scatter {
    /// The object that a draw from `0.0..1.0` falls on, if any.
    pub fn pick(&self, mut draw: f32) -> Option<Id<TileKind>> {
        let found = self.0.iter().find(|(_, chance)| {
            draw -= chance.get();
            draw < 0.0
        });
        found.map(|&(object, _)| object)
    }

    pub fn objects(&self) -> impl Iterator<Item = Id<TileKind>> {
        self.0.iter().map(|&(object, _)| object)
    }
}

impl TryFrom<Vec<(Id<TileKind>, Share)>> for Scatter {
    type Error = String;

    fn try_from(chances: Vec<(Id<TileKind>, Share)>) -> Result<Self, String> {
        let total: f32 = chances.iter().map(|(_, chance)| chance.get()).sum();
        if total > 1.001 {
            return Err(format!("the chances add up to {total:.2}, which is more than 1"));
        }
        Ok(Self(chances))
    }
}

/// What shows on the surface above a deposit.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub id: String,
    pub resource: Id<NaturalResource>,
    pub ground: Option<Id<TileKind>>,
    #[serde(default)]
    pub objects: Scatter,
}

/// The tiles that are the same in every biome.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandRules {
    pub sea: Id<TileKind>,
    pub lake: Id<TileKind>,
    pub river: Id<TileKind>,
    /// The rim of a sea or lake.
    pub shallows: Id<TileKind>,
    /// A track, a road and a highway.
    pub roads: [Id<TileKind>; 3],
    pub bridge: Id<TileKind>,
    /// The bridge of a highway.
    pub stone_bridge: Id<TileKind>,
    pub crag: Id<TileKind>,
}

/// Checks that water tiles are `Water`, that clumps block nobody, and that every ground is walkable `Land`.
pub(crate) fn check(content: &Content, problems: &mut Problems) {
    let (tiles, land) = (&content.tiles, &content.land);
    for water in [land.sea, land.lake, land.river, land.shallows] {
        if tiles[water].terrain != Terrain::Water {
            let message =
                format!("rules/land.ron uses \"{}\" as water, so its terrain must be Water", tiles[water].id);
            problems.report(tiles.origin(water), message);
        }
    }
    for (origin, cover) in content.covers.with_origins() {
        let clumps = [&cover.wooded.clumps, &cover.open.clumps, &cover.waterside.clumps, &cover.afloat];
        for object in clumps.into_iter().flat_map(Scatter::objects).filter(|&it| tiles[it].blocks_movement) {
            let message = format!("\"{}\" blocks movement, so it cannot grow in clumps", tiles[object].id);
            problems.report(origin, message);
        }
    }
    let ways = land.roads.into_iter().chain([land.bridge]).map(|way| (tiles.origin(way), way));
    let covers = content.covers.with_origins().flat_map(|(origin, cover)| {
        let patches = [cover.lush, cover.bare].into_iter().flatten().map(|patches| patches.ground);
        let grounds = patches.chain([cover.ground, cover.woods.floor, cover.beach, cover.bank]);
        grounds.map(move |ground| (origin, ground))
    });
    let signs = content.signs.with_origins().filter_map(|(origin, sign)| Some((origin, sign.ground?)));
    for (origin, ground) in ways.chain(covers).chain(signs) {
        let TileKind { id, terrain, blocks_movement, .. } = &tiles[ground];
        if *terrain != Terrain::Land || *blocks_movement {
            let message = format!("\"{id}\" is used as ground, so it must be Land that can be walked on");
            problems.report(origin, message);
        }
    }
}

impl Cover {
    /// The ground that is laid here where another is asked for.
    pub fn suited(&self, ground: Id<TileKind>) -> Id<TileKind> {
        self.instead.iter().find(|pair| pair.0 == ground).map_or(ground, |pair| pair.1)
    }
}
