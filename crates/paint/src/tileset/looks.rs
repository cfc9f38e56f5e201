//! What tells one kind of building from another: its doors, signs, chimneys and props.

use std::collections::BTreeMap;

use burgage_content::schema::TownStyle;

use super::things::{MILL_TOWER, WINDMILL};
use super::{Materials, Strewn};
use crate::{
    Sprite,
    figures::{Figures, Shelves},
    painters::glow,
    pixels::{CLEAR, Sample},
    prelude::*,
    sheet::{Anchor, SIDE, Stamp},
    source::{Drawing, schema::Look},
    workshop::Workshop,
};

/// A prop stands just outside a wall, on the half of the wall's tile that the building leaves free.
const AGAINST_WALL: Anchor = Anchor(SIDE / 2, SIDE + 7);
/// It moves at the Street level, unless a mod has replaced it.
const SMOKE: &str = "stack/smoke";

pub(crate) struct Looks {
    kinds: IdMap<BuildingKind, IdMap<TownStyle, Appearance>>,
    pub(crate) fixtures: Fixtures,
}

#[derive(Default)]
pub(crate) struct Appearance {
    pub(crate) walls: Option<usize>,
    pub(crate) roof: Option<usize>,
    /// The roof of the topmost of several tiers.
    pub(crate) top_roof: Option<usize>,
    pub(crate) door: Stamp,
    pub(crate) windows: Vec<Window>,
    pub(crate) attic: Option<[Stamp; 2]>,
    pub(crate) fronts: Vec<Stamp>,
    pub(crate) sign: Option<Stamp>,
    pub(crate) chimneys: Vec<Stamp>,
    /// How many pixels above its foot a chimney ends.
    pub(crate) flue: i32,
    /// Static smoke, for pictures that are not animated.
    pub(crate) smoke: Option<Stamp>,
    /// For the middle of a piece, and for astride two.
    pub(crate) crown: Option<[Stamp; 2]>,
    /// The crown without its sails, if it has any.
    pub(crate) mill_tower: Option<[Stamp; 2]>,
    pub(crate) turret: Option<Stamp>,
    pub(crate) is_tiered: bool,
    pub(crate) is_rustic: bool,
    pub(crate) props: Vec<Stamp>,
    pub(crate) yard: Strewn,
    /// Sprites that replace the yard's furniture where that is not drawn.
    pub(crate) far_yard: Strewn,
}

pub(crate) struct Window {
    pub(crate) stamp: Stamp,
    pub(crate) glow: Option<Sprite>,
}

/// A sprite in two layers: the greys that are tinted with the roof's colour, and then the rest.
pub(crate) struct Fitting(pub(crate) [Stamp; 2]);

/// What any building may have.
pub(crate) struct Fixtures {
    pub(crate) side_porch: Fitting,
    pub(crate) north_porch: Fitting,
    pub(crate) dormer: Fitting,
    pub(crate) boarded_door: Stamp,
    pub(crate) boarded_window: Stamp,
    pub(crate) roof_hole: Stamp,
    pub(crate) rafters: Stamp,
    pub(crate) scaffold: Stamp,
    pub(crate) supplies: [Stamp; 2],
    pub(crate) charred_beams: [Stamp; 2],
    pub(crate) rubble: [Stamp; 2],
    /// Lying north and south, and lying east and west.
    pub(crate) moored_boats: [Stamp; 2],
}

impl Looks {
    pub(crate) fn make(shop: &mut Workshop, materials: &Materials, figures: &mut Figures) -> Self {
        let mut glows = BTreeMap::new();
        let (listed, content) = (shop.list::<Look>(), shop.content);
        let kinds = content.buildings.iter().map(|(_, kind)| kind.id.clone());
        let forms = content.forms.iter().map(|(_, form)| format!("form/{}", form.id));
        let known: Vec<_> = kinds.chain(forms).chain(["any".to_owned()]).collect();
        for (origin, look) in &listed {
            shop.index_of(origin, "building", &look.id, &known);
            for own in shop
                .styled(origin, &look.styles, |_, own| {
                    own.styles.is_empty() && own.id.is_empty() && own.outfit.is_none()
                })
                .0
            {
                shop.problems.insist(
                    own.1,
                    origin,
                    "a style's own fields cannot include id, outfit or styles",
                );
            }
        }
        let kinds = IdMap::from_fn(&content.buildings, |id| {
            let kind = &content.buildings[id];
            let names = [&kind.id, &format!("form/{}", content.forms[kind.form].id), "any"];
            let entries: Vec<_> =
                names.iter().filter_map(|name| listed.iter().find(|entry| entry.1.id == *name)).collect();
            if let Some((origin, outfit)) = Chain::new(&entries, "").given(|look| &look.outfit) {
                figures.people.dress(shop, origin, id, outfit);
            }
            let good = kind.makes.first().map(|made| format!("good/{}", content.goods[made.0].id));
            IdMap::from_fn(&content.styles, |style| {
                let chain = Chain::new(&entries, &content.styles[style].id);
                let windows = windows(shop, &chain, &mut glows, &mut figures.shelves);
                Appearance { windows, ..appearance(shop, materials, &chain, good.as_deref()) }
            })
        });
        Self { kinds, fixtures: fixtures(shop) }
    }

    pub(crate) fn of(&self, building: &Building) -> &Appearance {
        &self.kinds[building.kind][building.style]
    }
}

/// The entries that apply to a kind of building. Each field comes from the first entry that sets it.
struct Chain<'a>(Vec<(&'a Origin, &'a Look)>);

/// Picks one field of an entry.
type Field<T> = fn(&Look) -> &Option<T>;

impl<'a> Chain<'a> {
    fn new(entries: &[&'a (Origin, Look)], style: &str) -> Self {
        let looks = |(origin, look): &'a (Origin, Look)| {
            look.styles.get(style).into_iter().chain([look]).map(move |look| (origin, look))
        };
        Self(entries.iter().copied().flat_map(looks).collect())
    }

    fn given<T>(&self, field: Field<T>) -> Option<(&Origin, &T)> {
        self.0.iter().find_map(|&(origin, look)| Some((origin, field(look).as_ref()?)))
    }

    fn index(&self, shop: &mut Workshop, noun: &str, ids: &[String], field: Field<String>) -> Option<usize> {
        self.given(field).map(|(origin, id)| shop.index_of(origin, noun, id, ids))
    }

    fn stamps(&self, shop: &mut Workshop, anchor: Anchor, field: Field<Vec<String>>) -> Vec<Stamp> {
        self.given(field).map(|(origin, ids)| shop.stamps(origin, ids, anchor)).unwrap_or_default()
    }

    fn stamp(&self, shop: &mut Workshop, anchor: Anchor, field: Field<String>) -> Option<Stamp> {
        self.given(field).filter(|it| !it.1.is_empty()).map(|(origin, id)| shop.stamp(origin, id, anchor))
    }

    fn strewn(&self, shop: &mut Workshop, field: Field<Vec<(String, Share)>>) -> Strewn {
        self.given(field).map(|(origin, sprites)| shop.strewn(origin, sprites)).unwrap_or_default()
    }

    fn centred(&self, shop: &mut Workshop, field: Field<String>) -> Option<[Stamp; 2]> {
        let (origin, id) = self.given(field).filter(|it| !it.1.is_empty())?;
        Some([Anchor::PIECE, Anchor::ASTRIDE].map(|anchor| shop.stamp(origin, id, anchor)))
    }
}

fn appearance(shop: &mut Workshop, materials: &Materials, chain: &Chain, good: Option<&str>) -> Appearance {
    let emblem = chain.given(|look| &look.sign).map(|(origin, id)| match (id.as_str(), good) {
        ("goods", Some(good)) => shop.library.find(good).unwrap_or_else(|| shop.fixture("good/unknown")),
        ("goods", None) => shop.fixture("good/unknown"),
        (id, _) => shop.sprite(origin, id),
    });
    let moves = |id: &str, moving: &str| id == moving && !shop.library.is_replaced(id);
    let is_mill = chain.given(|look| &look.crown).is_some_and(|(_, id)| moves(id, WINDMILL));
    let stack = chain.given(|look| &look.chimneys);
    let smoke = stack.and_then(|(_, ids)| ids.iter().position(|id| moves(id, SMOKE)));
    let mut chimneys = chain.stamps(shop, Anchor::PIECE, |look| &look.chimneys);
    Appearance {
        walls: chain.index(shop, "wall", &materials.wall_ids, |look| &look.walls),
        roof: chain.index(shop, "roof", &materials.roof_ids, |look| &look.roof),
        top_roof: chain.index(shop, "roof", &materials.roof_ids, |look| &look.top_roof),
        door: chain.stamp(shop, Anchor::ASTRIDE, |look| &look.door).unwrap_or_default(),
        windows: Vec::new(),
        attic: chain.centred(shop, |look| &look.attic),
        fronts: chain.stamps(shop, Anchor::PIECE, |look| &look.fronts),
        sign: emblem.map(|emblem| sign(shop, &emblem)),
        flue: stack.and_then(|(origin, ids)| Some(shop.sprite(origin, ids.first()?).foot.1)).unwrap_or(0),
        smoke: smoke.map(|index| chimneys.remove(index)),
        chimneys,
        mill_tower: is_mill.then(|| {
            let tower = shop.fixture(MILL_TOWER);
            [Anchor::PIECE, Anchor::ASTRIDE].map(|anchor| shop.cutter.stamp(&tower, anchor))
        }),
        crown: chain.centred(shop, |look| &look.crown),
        turret: chain.stamp(shop, Anchor::PIECE, |look| &look.turret),
        is_tiered: chain.0.iter().any(|(_, look)| look.tiered),
        is_rustic: chain.0.iter().any(|(_, look)| look.rustic),
        props: chain.stamps(shop, AGAINST_WALL, |look| &look.props),
        yard: chain.strewn(shop, |look| &look.yard),
        far_yard: chain.strewn(shop, |look| &look.far_yard),
    }
}

fn windows(
    shop: &mut Workshop,
    chain: &Chain,
    glows: &mut BTreeMap<String, Option<Sprite>>,
    shelves: &mut Shelves,
) -> Vec<Window> {
    let Some((origin, ids)) = chain.given(|look| &look.windows) else { return Vec::new() };
    let window = |id: &String| {
        let drawing = shop.sprite(origin, id);
        let glow = || glow::of(&drawing, &shop.palette).filter(|_| id.starts_with("window/"));
        let glow = *glows.entry(id.clone()).or_insert_with(|| glow().map(|glow| shelves.add(glow)));
        Window { stamp: shop.stamp(origin, id, Anchor::PIECE), glow }
    };
    ids.iter().map(window).collect()
}

fn sign(shop: &mut Workshop, emblem: &Drawing) -> Stamp {
    let mut board = shop.fixture("sign/board");
    let ((width, height), inner) = (board.image.size(), emblem.image.size());
    board.image.draw((width - inner.0) / 2, (height + 2 - inner.1) / 2, &emblem.image);
    shop.cutter.stamp(&board, Anchor::PIECE)
}

fn fixtures(shop: &mut Workshop) -> Fixtures {
    let origin = &Origin::whole("art/sprites");
    let mut fitting = |id, anchor| {
        let drawing = shop.sprite(origin, id);
        Fitting([true, false].map(|is_tone| {
            let part =
                drawing.map(|pixel| if shop.palette.is_tone(pixel) == is_tone { pixel } else { CLEAR });
            shop.cutter.stamp(&part, anchor)
        }))
    };
    Fixtures {
        side_porch: fitting("porch/side", Anchor::PIECE),
        north_porch: fitting("porch/north", Anchor::ASTRIDE),
        dormer: fitting("dormer", Anchor::PIECE),
        boarded_door: shop.stamp(origin, "door/boarded", Anchor::ASTRIDE),
        boarded_window: shop.stamp(origin, "window/boarded", Anchor::PIECE),
        roof_hole: shop.stamp(origin, "roof_hole", Anchor::PIECE),
        rafters: shop.stamp(origin, "rafters", Anchor::PIECE),
        scaffold: shop.stamp(origin, "front/scaffold", Anchor::PIECE),
        supplies: ["logs", "stone_pile"].map(|id| shop.stamp(origin, id, AGAINST_WALL)),
        charred_beams: ["charred_beams", "embers"].map(|id| shop.stamp(origin, id, Anchor::PIECE)),
        rubble: ["rubble_heap", "fallen_beam"].map(|id| shop.stamp(origin, id, Anchor::PIECE)),
        moored_boats: ["moored/down", "moored/across"].map(|id| shop.stamp(origin, id, Anchor::TILE)),
    }
}
