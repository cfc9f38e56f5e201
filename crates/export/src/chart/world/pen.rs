//! The political and parchment maps, which are all lines and flat colours.

use burgage_atlas::Way;
use burgage_map::{Label, LabelKind};

use super::Day;
use crate::{
    Style,
    chart::{Chart, Colour, INK, inked, key::Entry, stroke, symbols::Symbol},
    outlines::{Shores, stretches},
    plain::markup,
    prelude::*,
};

/// In points: how far from the coast each ripple is.
const RIPPLES: [f32; 4] = [3.0, 7.0, 12.5, 20.0];
/// A river is drawn in parts of this many points of its course, each of one width.
const REACH: usize = 12;

const TINTS: [u32; 16] = [
    0xee9f94, 0x9fabe0, 0xf4dc78, 0xc4a2dc, 0x86cdb8, 0xf5b678, 0xf5bcd6, 0xd9c79a, 0xcc8c9e, 0xa4cf8c,
    0x8f98bc, 0xc9a07c, 0xdccbf2, 0xaeb0a8, 0xe08cc0, 0xd2e28a,
];

struct Inks {
    sea: Colour,
    land: Colour,
    coast: Colour,
    water: Colour,
}

fn inks(style: Style) -> Inks {
    let [sea, land, coast, water] = match style {
        Style::Parchment => [[0xc6, 0xcc, 0xb4], [0xf1, 0xe3, 0xbd], [0x45, 0x33, 0x22], [0x4f, 0x68, 0x70]],
        _ => [[0xc8, 0xe0, 0xee], [0xee, 0xeb, 0xe2], [0x3c, 0x5a, 0x70], [0x46, 0x86, 0xb4]],
    }
    .map(Colour);
    Inks { sea, land, coast, water }
}

/// The letters, and the halo round them.
pub(super) fn lettering_colours(label: &Label, style: Style) -> (Colour, Colour) {
    let Inks { sea, land, water, .. } = inks(style);
    match label.kind {
        LabelKind::Sea | LabelKind::Feature(burgage_atlas::FeatureKind::Bay) => {
            (water.towards(INK, 0.3), sea)
        }
        LabelKind::River => (water.towards(INK, 0.45), land),
        LabelKind::Continent => (Colour([0x8a, 0x4a, 0x2c]), land),
        LabelKind::Island | LabelKind::Feature(_) => (Colour([0x52, 0x42, 0x2c]), land),
        _ => (Colour(label.colours().0), land),
    }
}

/// The colour of a realm's land. The game's own colours would not do, as one is like paper and another like the sea.
pub(super) fn tint(day: &Day, realm: RealmId, style: Style) -> Colour {
    let [_, red, green, blue] =
        TINTS[usize::from(day.edition.world.cast()[realm].colour) % TINTS.len()].to_be_bytes();
    Colour([red, green, blue]).towards(inks(style).land, if style == Style::Parchment { 0.56 } else { 0.12 })
}

/// Each kind of way, with its name and the attributes of its line. They are like those of the relief.
pub(super) fn ways(style: Style) -> [(Way, &'static str, String); 4] {
    let lane = if style == Style::Relief { Colour([0x6a, 0x98, 0xb4]) } else { inks(style).water };
    let dots = if style == Style::Relief { "" } else { r#" stroke-dasharray="3 2""# };
    [
        (Way::SeaLane, "Sea lane", stroke(lane, 0.9) + r#" stroke-dasharray="4 3.5""#),
        (Way::Road { grade: 0 }, "Track", stroke(Colour([0x80, 0x50, 0x2c]), 1.0) + dots),
        (Way::Road { grade: 1 }, "Road", stroke(Colour([0x8a, 0x45, 0x26]), 1.4)),
        (Way::Road { grade: 2 }, "Highway", stroke(Colour([0x96, 0x2f, 0x20]), 2.1)),
    ]
}

pub(super) fn river(style: Style) -> String {
    stroke(inks(style).water, 1.6)
}

/// Draws all but the names, whose rectangles it keeps clear. Gives the legend of its symbols.
pub(super) fn draw(chart: &mut Chart, day: &Day, style: Style, names: &[[Vec2; 2]]) -> Vec<Entry> {
    let (sources, Inks { sea, land, coast, water }) = (&day.edition.sources, inks(style));
    let (shores, point) = (Shores::of(&sources.fields), chart.tiles_per_point());
    let ripples = RIPPLES.into_iter().rev().zip([0.08, 0.14, 0.22, 0.36]).map(|(away, depth)| {
        let fill = sea.towards(land, 0.8 * depth);
        chart.path(shores.offshore(away * point), &inked(fill, sea.towards(coast, depth), 0.6))
    });
    chart.layer("Sea", chart.wash(sea) + &ripples.collect::<String>());
    let coasts = shores.offshore(0.0);
    chart.layer("Land", chart.path(&coasts, &format!(r#"fill="{land}""#)));

    let (mut realms, mut borders) = (String::new(), String::new());
    for (realm, pieces) in shores.realms(&day.owners) {
        let world = day.edition.world;
        let (fill, name) =
            (tint(day, realm, style), markup(&world.wording().name(realm.into(), world.clock().turn())));
        realms += &chart.path(pieces.iter().flatten(), &format!(r#"fill="{fill}" inkscape:label="{name}""#));
        let inland =
            pieces.iter().flatten().flat_map(|ring| stretches(ring, |at| sources.fields.shore(at) > 6.0));
        let line = if style == Style::Political {
            stroke(Colour([0x54, 0x48, 0x48]), 1.2)
        } else {
            stroke(Colour([0xb0, 0x6a, 0x52]), 1.2)
        };
        borders += &chart.path(inland, &line);
    }
    chart.layer("Realms", realms);
    chart.layer("Borders", borders);

    let is_wanted = |symbol| style == Style::Parchment || symbol == Symbol::Peak;
    let symbols = chart.add_symbols(sources, land, names, is_wanted);
    let mut rivers = String::new();
    for river in day.edition.atlas().rivers.iter() {
        let (course, mut parts) = (&river.course.0, String::new());
        for start in (0..course.len().saturating_sub(1)).step_by(REACH) {
            let wet = stretches(&course[start..(start + REACH + 1).min(course.len())], |at| {
                sources.fields.shore(at) > 0.0
            });
            parts += &chart.path(wet, &stroke(water, (0.3 * river.widths[start]).clamp(0.55, 2.6)));
        }
        rivers += &format!(
            "<g inkscape:label=\"{}\" stroke-linecap=\"round\">{parts}</g>\n",
            markup(&river.name.text)
        );
    }
    chart.layer("Rivers", rivers);
    chart.layer("Coast", chart.path(&coasts, &stroke(coast, 1.1)));

    let [lanes, roads @ ..] = ways(style).map(|(way, _, line)| chart.path(lines_of(sources, way), &line));
    chart.layer("Sea lanes", lanes);
    chart.layer("Roads", roads.concat());
    if style == Style::Parchment {
        let stain = r##"<radialGradient id="stain" r="0.75"><stop offset="0.6" stop-color="#8a5a24" stop-opacity="0"/><stop offset="1" stop-color="#8a5a24" stop-opacity="0.3"/></radialGradient>"##;
        chart.layer("Age", stain.to_owned() + &chart.wash("url(#stain)"));
    }
    symbols.into_iter().map(|symbol| Entry::new("Land", symbol.drawing(land), symbol.name())).collect()
}

/// Every way of one kind, with a stretch that routes share taken once, so that its dashes stay apart.
pub(super) fn lines_of(sources: &Sources, wanted: Way) -> Vec<Vec<Vec2>> {
    let (mut lines, mut seen) = (Vec::<Vec<Vec2>>::new(), BTreeSet::new());
    for route in &sources.fields.atlas().routes {
        let way = if route.kind == RouteKind::Sea { Way::SeaLane } else { Way::Road { grade: route.grade } };
        for (from, to) in route.line.segments().filter(|_| way == wanted) {
            if seen.insert(Tile::containing(from + to).xy()) {
                match lines.last_mut().filter(|line| line.last() == Some(&from)) {
                    Some(line) => line.push(to),
                    None => lines.push(vec![from, to]),
                }
            }
        }
    }
    lines
}
