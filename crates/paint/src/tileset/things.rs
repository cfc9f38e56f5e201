//! What stands on tiles: sprites for things that stand alone, and solids for those that join up.

use burgage_content::schema::TownStyle;

use super::Styled;
use super::Yearly;
use crate::painters::sails;
use crate::{
    painters::{Quarters, solid, tree},
    pixels::{Rgb, WHITE},
    prelude::*,
    sheet::{Anchor, Stamp},
    source::schema::{Object, Solid, Tree},
    workshop::{Workshop, ids},
};

/// Its sails move at the Street level, unless a mod has replaced it.
pub(super) const WINDMILL: &str = "crown/windmill";
pub(super) const MILL_TOWER: &str = "crown/mill_tower";

/// A bit for each solid.
pub(crate) type SolidSet = u64;

pub(crate) struct Things {
    pub(crate) of: IdMap<TileKind, Thing>,
    pub(super) is_listed: IdMap<TileKind, bool>,
    pub(super) solid_ids: Vec<String>,
    pub(crate) solids: Vec<SolidArt>,
    /// The windmill without its sails.
    pub(crate) mill_tower: Stamp,
    /// The wall of a building, which takes after the building's material.
    pub(crate) wall: SolidSet,
    /// The line that marks out a wall before its footings are dug.
    pub(crate) string: SolidSet,
    pub(crate) enclosing: SolidSet,
    /// Those that part the grounds on their two sides.
    pub(crate) parting: SolidSet,
    pub(crate) buried: SolidSet,
}

pub(crate) struct SolidArt {
    usual: Joints,
    styled: Styled<Joints>,
    /// What it runs into at each end.
    pub(crate) spans: SolidSet,
}

impl SolidArt {
    pub(crate) fn in_style(&self, style: Option<Id<TownStyle>>) -> &Joints {
        self.styled.of(style).unwrap_or(&self.usual)
    }
}

/// A solid at every kind of corner.
pub(crate) struct Joints {
    plain: [Stamp; 16],
    /// By the quarter that is a doorway. It is empty if the solid takes no notice of them.
    jambs: Vec<[Option<Stamp>; 16]>,
}

impl Joints {
    pub(crate) fn at(&self, quarters: Quarters, doorways: Quarters) -> &Stamp {
        let jambs = self.jambs.iter().enumerate().filter(|&(door, _)| doorways.has(door));
        let mut fitting = jambs.filter_map(|(_, stamps)| stamps[quarters.index()].as_ref());
        fitting.next().unwrap_or(&self.plain[quarters.index()])
    }
}

#[derive(Default)]
pub(crate) struct Thing {
    pub(crate) stamps: Yearly<Stamp>,
    pub(crate) styled: Styled<Vec<Stamp>>,
    /// Whether its sails turn.
    pub(crate) is_windmill: bool,
    pub(crate) beacon: Option<u8>,
    /// What it shows below ground, if not the same.
    pub(crate) underground: Option<Stamp>,
    pub(crate) solids: SolidSet,
    pub(crate) tint: Rgb,
    pub(crate) is_varied: bool,
    pub(crate) is_doorway: bool,
}

impl Thing {
    fn lone(stamp: Stamp, tint: Rgb) -> Self {
        Self { stamps: Yearly::always(vec![stamp]), tint, ..Self::default() }
    }

    pub(crate) fn stands_alone(&self) -> bool {
        self.solids == 0 && !self.is_doorway
    }
}

impl Things {
    pub(crate) fn make(shop: &mut Workshop) -> Self {
        for (origin, tree) in shop.list::<Tree>() {
            grow(shop, &origin, &tree);
        }
        let (solids, tiles) = (shop.list::<Solid>(), &shop.content.tiles);
        if let Some((origin, _)) = solids.get(SolidSet::BITS as usize) {
            shop.problems.report(origin, format!("there may be {} solids at most", SolidSet::BITS));
        }
        let (names, anywhere) = (ids(&solids), Origin::whole("art/solids"));
        let bit = |shop: &mut Workshop, origin: &Origin, id: &str| {
            SolidSet::wrapping_shl(1, shop.index_of(origin, "solid", id, &names) as u32)
        };
        let those = |holds: fn(&Solid) -> bool| {
            solids.iter().rev().fold(0, |set, (_, solid)| set << 1 | SolidSet::from(holds(solid)))
        };
        let solid_art = |(origin, solid): &(Origin, Solid)| SolidArt {
            usual: raise(shop, origin, solid),
            styled: shop
                .styled(origin, &solid.styles, |shop, masonry| raise(shop, origin, &solid.built_of(masonry))),
            spans: solid.spans.as_ref().map_or(0, |id| bit(shop, origin, id)),
        };
        let solid_art = solids.iter().map(solid_art).collect();
        let mill = sails::fit(&shop.fixture(MILL_TOWER));
        shop.library.define(WINDMILL, mill);
        let unknown = shop.stamp(&anywhere, "unknown", Anchor::TILE);
        let mut things = Self {
            of: IdMap::from_fn(tiles, |id| {
                Thing::lone(unknown.clone(), tiles[id].colour.map_or(WHITE, |colour| colour.0))
            }),
            is_listed: IdMap::filled(tiles, false),
            solids: solid_art,
            mill_tower: shop.stamp(&anywhere, MILL_TOWER, Anchor::TILE),
            solid_ids: names.clone(),
            wall: bit(shop, &anywhere, "wall"),
            string: bit(shop, &anywhere, "string"),
            enclosing: those(|solid| solid.encloses),
            parting: those(|solid| solid.encloses || solid.partitions),
            buried: those(|solid| solid.buried),
        };
        for (origin, object) in shop.list::<Object>() {
            let Some(id) = shop.report(&origin, tiles.require(&object.id)) else { continue };
            let usual = shop.stamps(&origin, &object.sprites, Anchor::TILE);
            things.is_listed[id] = true;
            things.of[id] = Thing {
                stamps: Yearly::new(usual, &object.seasons, |id| shop.stamp(&origin, id, Anchor::TILE)),
                solids: object.solids.iter().fold(0, |set, id| set | bit(shop, &origin, id)),
                underground: None,
                styled: shop
                    .styled(&origin, &object.styles, |shop, ids| shop.stamps(&origin, ids, Anchor::TILE)),
                is_windmill: object.sprites == [WINDMILL] && !shop.library.is_replaced(WINDMILL),
                tint: WHITE,
                is_varied: object.varied,
                beacon: object.beacon,
                is_doorway: object.doorway,
            };
        }
        for (id, tile) in tiles.iter() {
            let own =
                if things.is_listed[id] { shop.library.png(&tile.id) } else { shop.library.find(&tile.id) };
            if let Some(drawing) = own {
                things.of[id] = Thing::lone(shop.cutter.stamp(&drawing, Anchor::TILE), WHITE);
            }
            let underground = shop.library.find(&format!("{}/below", tile.id));
            things.of[id].underground = underground.map(|drawing| shop.cutter.stamp(&drawing, Anchor::TILE));
        }
        things
    }
}

fn grow(shop: &mut Workshop, origin: &Origin, tree: &Tree) {
    let [leaves, bark, dots] = [&tree.leaves, &tree.bark, &tree.dots].map(|keys| {
        let colours = shop.palette.colours(keys);
        shop.report(origin, colours)
    });
    let is_whole = !tree.leaves.is_empty() && !tree.bark.is_empty();
    shop.problems.insist(is_whole, origin, "a tree needs colours for its leaves and its bark");
    let drawing = match (leaves, bark, dots) {
        (Some(leaves), Some(bark), Some(dots)) if is_whole => {
            tree::grow(tree, &tree::Ramps { leaves, bark, dots })
        }
        // A blank, so that entries which name this tree are not reported too.
        _ => RgbaImage::new(1, 1).into(),
    };
    shop.library.define(&format!("tree/{}", tree.id), drawing);
}

fn raise(shop: &mut Workshop, origin: &Origin, solid: &Solid) -> Joints {
    let surfaces = [&solid.top, &solid.face].map(|id| shop.sprite(origin, id).image);
    let mut stamp = |quarters, doorway| {
        shop.cutter.stamp(&solid::raise(solid, &surfaces, quarters, doorway), Anchor::LEFT)
    };
    let plain = Quarters::each(|quarters| stamp(quarters, None));
    let jambs = (0..4).filter(|_| solid.partitions).map(|door| {
        Quarters::each(|quarters| {
            let arrives = !quarters.has(door) && (quarters.has(door ^ 1) || quarters.has(door ^ 2));
            arrives.then(|| stamp(quarters, Some(door)))
        })
    });
    Joints { plain, jambs: jambs.collect() }
}
