//! A town in ink: its water, fields, streets, roofs and walls as smooth shapes.

use burgage_chunk::TileData;
use burgage_content::schema::Terrain;
use burgage_grid::Polyline;
use burgage_layout::{Part, Use};
use rayon::prelude::*;

use super::{
    Chart, Colour, INK, inked,
    key::{Entry, dash, swatch},
    places::Notable,
    stroke,
};
use crate::{
    Style,
    outlines::{Ring, rings},
    prelude::*,
    tiles::by_cell,
};

const COUNTRY: Colour = Colour([0xe9, 0xe1, 0xc2]);
const YARD: Colour = Colour([0xdf, 0xd2, 0xb0]);
const GARDEN: Colour = Colour([0xcd, 0xd2, 0xa2]);
const STREET: Colour = Colour([0xfc, 0xf7, 0xe6]);
const WATER: Colour = Colour([0xa4, 0xc2, 0xc6]);
const DECK: Colour = Colour([0xcf, 0xb4, 0x88]);
const ROOF: Colour = Colour([0xbd, 0x9a, 0x7c]);
const LANDMARK: Colour = Colour([0x7d, 0x58, 0x4c]);
const PEN: Colour = Colour([0x7a, 0x68, 0x50]);
const RAMPART: Colour = Colour([0x4a, 0x42, 0x40]);
const STONE: Colour = Colour([0x94, 0x8a, 0x80]);
/// Each with the angle of its furrows.
const FIELDS: [(Colour, u32); 3] =
    [(Colour([0xe6, 0xd8, 0xa4]), 20), (Colour([0xda, 0xd9, 0xa8]), 105), (Colour([0xe4, 0xd2, 0xac]), 60)];
/// The tiles that are read beyond the map, so that no outline runs along its edge.
const BLEED: i32 = 3;

struct Plan<'a> {
    chart: &'a Chart,
    sources: &'a Sources,
    tiles: Grid<Tile, TileData>,
    /// The points that a tile takes.
    tile: f32,
}

/// Gives the legend of its symbols.
pub(super) fn draw(
    chart: &mut Chart,
    sources: &Sources,
    area: Area<Tile>,
    style: Style,
    notable: &[Notable],
) -> Vec<Entry> {
    let mut tiles = Grid::filled(area.grown(BLEED), TileData::default());
    for (cell, chunk) in by_cell(tiles.area(), |cell| sources.chunk(cell)) {
        cell.tiles().intersection(tiles.area()).iter().for_each(|tile| tiles[tile] = *chunk.get(tile));
    }
    let plan = Plan { chart, sources, tiles, tile: chart.tiles_per_point().recip() };
    let buildings = || plan.buildings(style, notable);
    let layers: [(_, &(dyn Fn() -> String + Sync)); 8] = [
        ("Fields", &|| plan.fields()),
        ("Yards", &|| plan.yards()),
        ("Water", &|| plan.water()),
        ("Streets", &|| plan.streets()),
        ("Fences", &|| plan.fences()),
        ("Trees and stones", &|| plan.obstacles()),
        ("Buildings", &buildings),
        ("Walls", &|| plan.walls()),
    ];
    let layers: Vec<_> = layers.into_par_iter().map(|(name, draw)| (name, draw())).collect();
    let is_walled = layers.last().is_some_and(|(_, walls)| !walls.is_empty());
    chart.layer("Ground", chart.wash(COUNTRY));
    layers.into_iter().for_each(|(name, svg)| chart.layer(name, svg));

    let symbols = [
        (is_walled, dash(&stroke(RAMPART, 4.0)), "Town wall"),
        (style != Style::Political, swatch(&inked(ROOF, INK, 0.8)), "House or workshop"),
        (true, swatch(&unroofed()), "Building site or ruin"),
        (true, swatch(&inked(GARDEN, PEN, 0.4)), "Garden"),
        (true, swatch(&inked(FIELDS[0].0, PEN, 0.4)), "Field"),
    ];
    symbols
        .into_iter()
        .filter(|symbol| symbol.0)
        .map(|(_, symbol, name)| Entry::new("Symbols", symbol, name))
        .collect()
}

fn unroofed() -> String {
    inked(YARD.towards(PEN, 0.12), PEN, 0.9) + r#" stroke-dasharray="2.5 1.5""#
}

fn usage(tile: &TileData) -> Option<Use> {
    tile.town.map(|town| town.usage)
}

impl Plan<'_> {
    /// Round the tiles that pass a test, with their steps smoothed away. A lower `level` makes the shape fatter.
    fn outline(&self, level: f32, is_in: impl Fn(&TileData) -> bool) -> Vec<Ring> {
        let blurred = |grid: &Grid<Tile, f32>, dx: i32, dy: i32| {
            Grid::from_fn(grid.area(), |tile: Tile| {
                (grid.clamped(tile.offset(-dx, -dy)) + 2.0 * grid[tile] + grid.clamped(tile.offset(dx, dy)))
                    / 4.0
            })
        };
        let heights = blurred(&blurred(&self.tiles.map(|tile| f32::from(is_in(tile))), 1, 0), 0, 1);
        rings(&heights, level).into_iter().map(|ring| Polyline(ring).rounded().0).collect()
    }

    fn shape(&self, level: f32, is_in: impl Fn(&TileData) -> bool, attributes: &str) -> String {
        self.chart.path(self.outline(level, is_in), attributes)
    }

    fn fields(&self) -> String {
        let parcel = |tile: &TileData| match tile.town {
            Some(town) => (town.usage == Use::Field).then_some(town.parcel),
            None => Some(tile.parcel).filter(|&parcel| parcel != 0),
        };
        let field = |(n, (colour, angle)): (usize, (Colour, u32))| {
            let (furrow, apart) = (stroke(colour.towards(PEN, 0.24), 0.6), (0.9 * self.tile).max(3.2));
            let pattern = format!(
                "<pattern id=\"furrows{n}\" width=\"{apart:.1}\" height=\"{apart:.1}\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate({angle})\">\
                 <rect width=\"99\" height=\"99\" fill=\"{colour}\"/><path d=\"M0 1H99\" {furrow}/></pattern>\n"
            );
            let attributes = format!(
                r#"fill="url(#furrows{n})" stroke="{}" stroke-width="0.5""#,
                colour.towards(PEN, 0.4)
            );
            pattern
                + &self.shape(
                    0.6,
                    |tile| parcel(tile).is_some_and(|it| usize::from(it) % FIELDS.len() == n),
                    &attributes,
                )
        };
        FIELDS.into_iter().enumerate().map(field).collect()
    }

    fn yards(&self) -> String {
        let is_built_up =
            |tile: &TileData| usage(tile).is_some_and(|it| !matches!(it, Use::Field | Use::Common));
        self.shape(0.5, is_built_up, &format!(r#"fill="{YARD}""#))
            + &self.shape(0.45, |tile| usage(tile) == Some(Use::Garden), &format!(r#"fill="{GARDEN}""#))
    }

    fn is_bridge(&self, tile: &TileData) -> bool {
        let land = &self.sources.content.land;
        usage(tile) == Some(Use::Bridge) || [land.bridge, land.stone_bridge].contains(&tile.ground)
    }

    fn water(&self) -> String {
        let is_wet = |tile: &TileData| {
            self.sources.content.tiles[tile.ground].terrain != Terrain::Land || self.is_bridge(tile)
        };
        let shallows = WATER.towards(STREET, 0.35);
        self.shape(0.42, is_wet, &inked(shallows, WATER.towards(INK, 0.65), 1.2))
            + &self.shape(0.97, is_wet, &format!(r#"fill="{WATER}""#))
    }

    fn streets(&self) -> String {
        let is_quay = |tile: &TileData| usage(tile) == Some(Use::Quay);
        let bridges = rings(&self.tiles.map(|tile| f32::from(self.is_bridge(tile))), 0.35);
        let is_street = |tile: &TileData| {
            matches!(usage(tile), Some(Use::Road | Use::Alley | Use::Square | Use::Gate))
                || (tile.town.is_none() && self.sources.content.land.roads.contains(&tile.ground))
        };
        self.shape(0.36, is_street, &inked(STREET, PEN, 0.5))
            + &self.shape(0.42, is_quay, &inked(DECK, INK, 0.8))
            + &self.chart.path(bridges, &inked(DECK, INK, 0.8))
    }

    fn all_buildings(&self) -> impl Iterator<Item = (CityId, &Building)> {
        let area = self.tiles.area();
        self.sources
            .towns_near(area)
            .flat_map(move |(city, town)| town.buildings_in(area).map(move |it| (city, &**it)))
    }

    /// A thin line for a fence, and a thick one for a wall that cannot be seen over.
    fn fences(&self) -> String {
        let mut lines = [Vec::new(), Vec::new()];
        for (_, building) in self.all_buildings() {
            let fence = |tile| {
                let object = self
                    .tiles
                    .get(tile)?
                    .object
                    .filter(|_| building.footprint.get(tile) == Some(Part::Fence));
                object.map(|object| self.sources.content.tiles[object].blocks_sight)
            };
            for (tile, is_wall) in
                building.footprint.area().iter().filter_map(|tile| Some((tile, fence(tile)?)))
            {
                let joined =
                    [tile.offset(1, 0), tile.offset(0, 1)].into_iter().filter(|&next| fence(next).is_some());
                lines[usize::from(is_wall)].extend(joined.map(|next| [tile.centre(), next.centre()]));
            }
        }
        self.chart.path(&lines[0], &stroke(PEN, 0.5))
            + &self
                .chart
                .path(&lines[1], &(stroke(RAMPART, 0.45 * self.tile) + r#" stroke-linecap="square""#))
    }

    /// Whatever else stands in the way is a dot of its own colour. What is green is a tree, and larger.
    fn obstacles(&self) -> String {
        let content = &self.sources.content;
        let fences: BTreeSet<_> = (self.all_buildings().flat_map(|(_, it)| it.footprint.iter()))
            .filter(|&(_, part)| part == Part::Fence)
            .map(|(tile, _)| tile.xy())
            .collect();
        let mut dots = BTreeMap::<_, Vec<_>>::new();
        for (tile, data) in self.tiles.iter() {
            let object = data
                .object
                .map(|object| &content.tiles[object])
                .filter(|it| it.blocks_movement && !it.blocks_sight);
            let is_own = !fences.contains(&tile.xy())
                && !matches!(usage(data), Some(Use::Wall | Use::TownWall))
                && data.parcel == 0;
            if let Some(colour) = object.and_then(|it| it.colour).filter(|_| is_own) {
                dots.entry(colour.0).or_default().push([tile.centre(), tile.centre() + 0.1]);
            }
        }
        let dotted = dots.into_iter().map(|(colour @ [red, green, blue], dots)| {
            let width = self.tile * if green > red && green > blue { 1.7 } else { 0.7 };
            let [edge, fill] =
                [stroke(PEN, width + 1.0), stroke(Colour(colour).towards(COUNTRY, 0.55), width)];
            [edge, fill].map(|line| self.chart.path(&dots, &(line + r#" stroke-linecap="round""#))).concat()
        });
        let is_crag = |tile: &TileData| tile.object == Some(content.land.crag);
        self.shape(0.4, is_crag, &inked(COUNTRY.towards(PEN, 0.4), PEN, 0.8)) + &dotted.collect::<String>()
    }

    fn buildings(&self, style: Style, notable: &[Notable]) -> String {
        let (mut roofs, mut unfinished, mut ridges) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
        for (city, building) in self.all_buildings() {
            let colour = match style {
                _ if notable.iter().any(|it| it.place == PlaceId::Building(city, building.id)) => LANDMARK,
                Style::Political => {
                    Colour(burgage_map::realm_colour(building.district.index())).towards(ROOF, 0.5)
                }
                _ => ROOF.towards(STREET, 0.07 * building.seed.below(4) as f32),
            };
            match building.has_roof() {
                true => roofs.entry(colour.0).or_default().push(eaves(building)),
                false => unfinished.push(eaves(building)),
            }
            ridges.extend(ridge(building).into_iter().flatten());
        }
        let cast = |ring: &Ring| ring.iter().map(|point| *point + Vec2::new(0.3, 0.4)).collect::<Ring>();
        let shadow = format!(r#"fill="{INK}" fill-opacity="0.25" fill-rule="nonzero""#);
        let mut svg = self.chart.path(unfinished, &unroofed())
            + &self.chart.path(roofs.values().flatten().map(cast), &shadow);
        svg.extend(
            roofs.iter().map(|(&colour, rings)| self.chart.path(rings, &inked(Colour(colour), INK, 0.8))),
        );
        let courts = rings(&self.tiles.map(|tile| f32::from(usage(tile) == Some(Use::Courtyard))), 0.3);
        svg + &self.chart.path(ridges, &(stroke(INK, 0.5) + r#" stroke-opacity="0.45""#))
            + &self.chart.path(courts, &inked(YARD, INK, 0.7))
    }

    fn walls(&self) -> String {
        let stands = |tile: &TileData, wanted| usage(tile) == Some(wanted) && tile.object.is_some();
        let is_work = |tile: &TileData| stands(tile, Use::GreatWork);
        self.shape(0.36, is_work, &inked(YARD.towards(PEN, 0.5), INK, 0.7))
            + &self.shape(
                0.58,
                |tile| stands(tile, Use::TownWall) || stands(tile, Use::Tower),
                &inked(RAMPART, RAMPART, 0.4 * self.tile),
            )
            + &self.shape(0.36, |tile| stands(tile, Use::Tower), &inked(STONE, RAMPART, 1.4))
    }
}

/// Along the middle of its walls, so that two houses of a terrace meet.
fn eaves(building: &Building) -> Ring {
    let (corners, count) = (&building.outline.0, building.outline.0.len());
    let outwards = |n: usize| {
        -(corners[(n + 1) % count].corner() - corners[n % count].corner()).normalize_or_zero().perp()
    };
    let moved = |n: usize| {
        let (before, after) = (outwards(n + count - 1), outwards(n));
        corners[n % count].corner() + 0.5 * (before + after) / (1.0 + before.dot(after)).max(0.5)
    };
    (0..=count).filter(|_| count > 0).map(moved).collect()
}

/// The ridge and the hips of a plain rectangle's roof.
fn ridge(building: &Building) -> Option<[[Vec2; 3]; 3]> {
    let (min, max) = (building.bounds.min.centre(), building.bounds.max().centre());
    let (inset, is_wide) = ((max - min).min_element() / 2.0, building.bounds.width >= building.bounds.height);
    let (first, last) = (min + inset, max - inset);
    let (beside_min, beside_max) =
        if is_wide { (min.with_y(max.y), max.with_y(min.y)) } else { (min.with_x(max.x), max.with_x(min.x)) };
    let is_plain = building.has_roof() && building.outline.0.len() == 4;
    is_plain.then_some([[min, first, beside_min], [first, first, last], [max, last, beside_max]])
}
