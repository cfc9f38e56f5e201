//! The mountains, hills, trees and tufts of a map that is drawn with a pen.

use burgage_atlas::SiteKind;
use burgage_content::schema::{Crown, Hatching};

use super::{Chart, Colour, inked, stroke};
use crate::prelude::*;

const PEN: Colour = Colour([0x5a, 0x44, 0x2e]);
/// In points.
const APART: f32 = 8.5;
const HILL: f32 = 0.27;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Peak,
    Hill,
    Broadleaf,
    Conifer,
    Marsh,
    Dunes,
    Grass,
}

impl Symbol {
    const ALL: [Self; 7] =
        [Self::Peak, Self::Hill, Self::Broadleaf, Self::Conifer, Self::Marsh, Self::Dunes, Self::Grass];

    pub(super) fn name(self) -> &'static str {
        ["Mountains", "Hills", "Woods", "Pinewoods", "Marsh", "Desert", "Grassland"][self as usize]
    }

    /// Round the origin, on land of some colour.
    pub(super) fn drawing(self, land: Colour) -> String {
        let (solid, line) = (inked(land, PEN, 0.8), stroke(PEN.towards(land, 0.3), 0.6));
        let (leaves, shade) =
            (inked(land.towards(Colour([0x6a, 0x82, 0x46]), 0.42), PEN, 0.6), land.towards(PEN, 0.5));
        match self {
            Self::Peak => format!(
                r#"<path d="M-10 6L-5 -1L-3.5 -1.5L0 -8L4 -2L10 6" {solid}/><path d="M0 -8L4 -2L10 6L3 5.5L1 1L1.5 -2Z" fill="{shade}"/><path d="M-3.5 -1.5L-3 3" {line}/>"#
            ),
            Self::Hill => {
                format!(r#"<path d="M-7 3Q-1 -7 7 3" {solid}/><path d="M2 -0.5L1 2M4 1L3.3 3" {line}/>"#)
            }
            Self::Broadleaf => format!(
                r#"<path d="M0 2V5.5" {solid}/><path d="M-2 2.6A2.3 2.3 0 0 1 -2.7 -1.5A2.75 2.75 0 0 1 2.7 -1.5A2.3 2.3 0 0 1 2 2.6Z" {leaves}/>"#
            ),
            Self::Conifer => {
                format!(r#"<path d="M0 2V5.5" {solid}/><path d="M-3.3 3L0 -6L3.3 3Z" {leaves}/>"#)
            }
            Self::Marsh => format!(r#"<path d="M-5 2H5M0 1.5V-3M-1.7 1.5L-3 -1.7M1.7 1.5L3 -1.7" {line}/>"#),
            Self::Dunes => format!(r#"<path d="M-6 1.5Q-2 1 0 -1.5Q2 1 6 1.5" {line}/>"#),
            Self::Grass => format!(r#"<path d="M-0.7 1L-1.8 -1.3M0.7 1L1.6 -1.7" {line}/>"#),
        }
    }

    /// What stands for the land at a point, if anything, and its size.
    fn at(sources: &Sources, point: Vec2, plot: Tile, apart: f32) -> Option<(Self, f32)> {
        let fields = &sources.fields;
        let (relief, draw) =
            (fields.relief(point), fields.atlas().seed.branch("map symbols").at(plot).with(2).unit());
        if fields.shore_of(&relief, 0.0) < 0.8 * apart {
            return None;
        }
        let (grain, is_broad_plot) = (fields.grain(&relief, 0.3 * apart), (plot.x + plot.y / 2) % 2 == 0);
        let cover = sources.content.covers.of_biome(fields.biomes(point, grain).chief());
        let (symbol, chance) = match relief.elevation {
            height if height > SiteKind::MOUNTAIN => {
                return (is_broad_plot && draw < 0.75).then_some((Self::Peak, 0.25 + 1.3 * height));
            }
            height if height > HILL && is_broad_plot && draw < 0.5 => (Self::Hill, 1.0),
            _ if cover.woods.share.get() > grain.openness() => {
                (if cover.woods.crown == Crown::Pointed { Self::Conifer } else { Self::Broadleaf }, 0.92)
            }
            _ => match cover.hatching? {
                Hatching::Reeds => (Self::Marsh, 0.4),
                Hatching::Dunes => (Self::Dunes, 0.2),
                Hatching::Tufts => (Self::Grass, 0.14),
            },
        };
        (draw < chance).then_some((symbol, 1.0))
    }
}

impl Chart {
    /// Draws those that are wanted, clear of some rectangles of the chart. Gives the kinds that it drew.
    pub(super) fn add_symbols(
        &mut self,
        sources: &Sources,
        land: Colour,
        clear: &[[Vec2; 2]],
        is_wanted: impl Fn(Symbol) -> bool,
    ) -> Vec<Symbol> {
        let plots = Area::spanning(Tile::default(), Tile::containing(self.size() / APART));
        let mut is_free = Grid::filled(plots, true);
        for rectangle in clear {
            let [min, max] = rectangle.map(|corner| Tile::containing(corner / APART - 0.25));
            is_free.fill(Area::spanning(min, max), false);
        }
        let (seed, apart) =
            (sources.fields.atlas().seed.branch("map symbols"), APART * self.tiles_per_point());
        let (mut svg, mut is_used) = (String::new(), [false; Symbol::ALL.len()]);
        for plot in is_free.positions_of(true) {
            let jitter =
                Vec2::new(seed.at(plot).unit() + (plot.y % 2) as f32, seed.at(plot).with(1).unit() + 0.5);
            let at = (plot.corner() + 0.5 * jitter) * APART;
            let found = Symbol::at(sources, self.window.min + at * self.tiles_per_point(), plot, apart);
            if let Some((symbol, size)) =
                found.filter(|&(symbol, _)| is_wanted(symbol) && at.cmplt(self.size()).all())
            {
                is_used[symbol as usize] = true;
                svg += &format!(
                    "<use xlink:href=\"#{symbol:?}\" transform=\"translate({:.1} {:.1}) scale({size:.2})\"/>\n",
                    at.x, at.y
                );
            }
        }
        let used: Vec<_> = Symbol::ALL.into_iter().filter(|&symbol| is_used[symbol as usize]).collect();
        let drawings: String =
            used.iter().map(|it| format!("<g id=\"{it:?}\">{}</g>\n", it.drawing(land))).collect();
        self.layer("Terrain", format!("<defs>{drawings}</defs>\n{svg}"));
        used
    }
}
