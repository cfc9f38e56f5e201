//! The paper round a map: its title, compass, scale and legend.

use burgage_text::number;

use super::{Chart, Colour, FAINT, INK, Lettering, PAPER, RED, disc, inked, stroke};
use crate::prelude::*;

const MARGIN: f32 = 30.0;
const TITLE_BAND: f32 = 104.0;
/// The width of a column of the legend, and the part of it that symbols take.
const COLUMN: f32 = 270.0;
const INDENT: f32 = 32.0;
/// The height that the compass and the scale take, above the legend.
const INSTRUMENTS: f32 = 200.0;
/// A legend that would need more columns than this makes the paper longer.
const COLUMNS: f32 = 2.0;
/// So does one that is less than this many times as long as the map.
const OVERHANG: f32 = 1.12;

pub(super) struct Key<'a> {
    pub(super) title: String,
    pub(super) subtitle: String,
    /// Says what so many tiles come to at the table.
    pub(super) distance: Box<dyn Fn(u32) -> String + 'a>,
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    /// Set above it, unless the entry before has the same.
    pub(super) heading: String,
    /// SVG, drawn round the origin.
    pub(super) symbol: String,
    pub(super) name: String,
    pub(super) note: String,
}

impl Entry {
    pub(super) fn new(heading: &str, symbol: String, name: &str) -> Self {
        Self { heading: heading.to_owned(), symbol, name: name.to_owned(), note: String::new() }
    }

    /// Its SVG with the top left at the origin, and its height.
    fn draw(&self, has_heading: bool) -> (String, f32) {
        let (mut svg, mut down, width) = (String::new(), 0.0, COLUMN - INDENT - 14.0);
        if has_heading {
            let (heading, lettering) =
                (self.heading.to_uppercase(), Lettering { spacing: 1.2, ..Lettering::new(12.0, RED) });
            svg += &lettering.fitted(&heading, width + INDENT).starting_at(&heading, Vec2::new(0.0, 19.0));
            down = 29.0;
        }
        svg += &format!("<g transform=\"translate(12 {})\">{}</g>", down + 9.5, self.symbol);
        let note = Lettering { is_italic: true, ..Lettering::new(11.5, FAINT) };
        for (text, lettering) in [(&self.name, Lettering::new(15.0, INK)), (&self.note, note)] {
            for line in lettering.wrap(text, width) {
                let height = lettering.measure("").y;
                svg += &lettering
                    .fitted(&line, width)
                    .starting_at(&line, Vec2::new(INDENT, down + 1.0 + height / 2.0));
                down += height;
            }
        }
        (svg, down + 4.5)
    }
}

/// A symbol for an area.
pub(super) fn swatch(attributes: &str) -> String {
    format!(r#"<rect x="-10" y="-6" width="20" height="12" {attributes}/>"#)
}

/// A symbol for a line.
pub(super) fn dash(attributes: &str) -> String {
    format!(r#"<path d="M-12 0H12" {attributes}/>"#)
}

/// The mark of a numbered place.
pub(super) fn numbered(number: usize, at: Vec2) -> String {
    // The usual font has old-style figures, whose 1 is like an I.
    let digits = format!(
        r#"<text x="{:.1}" y="{:.1}" text-anchor="middle" font-family="Ubuntu, sans-serif" font-weight="300" font-size="10.5" {}>{number}</text>"#,
        at.x,
        at.y + 3.7,
        inked(Colour([0xff; 3]), Colour([0xff; 3]), 0.55)
    );
    disc(at, 9.3, PAPER) + &disc(at, 8.2, RED) + &digits
}

impl Chart {
    pub(super) fn add_key(&mut self, Key { title, subtitle, distance, entries }: Key) {
        let is_headed = |n: usize| n == 0 || entries[n - 1].heading != entries[n].heading;
        let drawn: Vec<_> = entries.iter().enumerate().map(|(n, entry)| entry.draw(is_headed(n))).collect();
        let (map, length) = (self.size(), INSTRUMENTS + drawn.iter().map(|entry| entry.1).sum::<f32>());
        let tallest = drawn.iter().map(|entry| entry.1).fold(0.0, f32::max);
        let limit = if length < OVERHANG * map.y {
            length + 1.0
        } else {
            map.y.max(length / COLUMNS + tallest).max(INSTRUMENTS + tallest)
        };

        let (mut legend, mut at, mut bottom) =
            (String::new(), Vec2::new(map.x + MARGIN, INSTRUMENTS), map.y.max(INSTRUMENTS));
        let instruments = Vec2::new(at.x + COLUMN / 2.0 - 10.0, 0.0);
        for (svg, height) in drawn {
            if at.y + height > limit {
                at = Vec2::new(at.x + COLUMN, 0.0);
            }
            legend += &format!("<g transform=\"translate({:.1} {:.1})\">{svg}</g>\n", at.x, at.y);
            at.y += height;
            bottom = bottom.max(at.y);
        }
        let (near, far) = (Vec2::new(MARGIN, TITLE_BAND), Vec2::new(at.x + COLUMN + 10.0, bottom + MARGIN));
        self.margins = [near, far - map].map(|margin| (margin * self.zoom).round());

        // The paper lies over the map's layers, and so trims them.
        let (Vec2 { x, y }, (rule, hairline)) = (map, (stroke(INK, 2.2), stroke(INK, 0.8)));
        self.layer(
            "Frame",
            format!(
                "<path d=\"M-200 -200H{}V{}H-200ZM0 0H{x}V{y}H0Z\" fill=\"{PAPER}\"/>\n\
             <path d=\"M0 0H{x}V{y}H0Z\" {hairline}/><path d=\"M-5 -5H{}V{}H-5Z\" {rule}/>\n",
                far.x + 9.0,
                far.y + 9.0,
                x + 5.0,
                y + 5.0,
            ),
        );
        let (width, middle) = (far.x - MARGIN, (far.x - MARGIN) / 2.0);
        let large = Lettering { spacing: 2.0, ..Lettering::new(44.0, INK) }.fitted(&title, width);
        let small = Lettering { is_italic: true, ..Lettering::new(16.0, FAINT) }.fitted(&subtitle, width);
        self.layer(
            "Title",
            large.centred(&title, Vec2::new(middle, -66.0), 0.0)
                + &small.centred(&subtitle, Vec2::new(middle, -28.0), 0.0),
        );
        self.layer("Compass", compass(instruments + 72.0 * Vec2::Y));
        let (tiles, length) = burgage_map::scale_bar(self.tiles_per_point(), COLUMN - 60.0);
        let bar = scale_bar(tiles, length, Lettering::new(13.0, INK));
        let gloss = Lettering { is_italic: true, ..Lettering::new(12.0, FAINT) }.centred(
            &distance(tiles),
            Vec2::new(length / 2.0, 17.0),
            0.0,
        );
        self.layer(
            "Scale",
            format!("<g transform=\"translate({:.1} 165)\">{bar}{gloss}</g>\n", instruments.x - length / 2.0),
        );
        self.layer("Legend", legend);
    }

    /// For a map with no key.
    pub(super) fn add_scale_in_corner(&mut self) {
        let (tiles, length) = self.corner_scale();
        let bar = scale_bar(tiles, length, Lettering::new(13.0, PAPER).with_halo(INK));
        self.layer(
            "Scale",
            format!("<g transform=\"translate(18 {:.1})\">{bar}</g>\n", self.size().y - 18.0),
        );
    }

    /// The rectangle that no name may enter, if that scale is to be added.
    pub(super) fn scale_corner(&self) -> [Vec2; 2] {
        let (bottom, (_, length)) = (self.size().y, self.corner_scale());
        [Vec2::new(0.0, bottom - 38.0), Vec2::new(20.0 + length.max(length / 2.0 + 36.0), bottom)]
    }

    /// Its tiles, and its length.
    fn corner_scale(&self) -> (u32, f32) {
        burgage_map::scale_bar(self.tiles_per_point(), self.size().x.min(540.0) / 3.0)
    }
}

/// With its left end at the origin.
fn scale_bar(tiles: u32, length: f32, lettering: Lettering) -> String {
    let parts = tiles.min(5);
    let part = |n: u32| {
        let (width, fill) =
            (length / parts as f32, inked(if n.is_multiple_of(2) { PAPER } else { INK }, INK, 1.0));
        format!(r#"<rect x="{:.1}" width="{width:.1}" height="5" {fill}/>"#, n as f32 * width)
    };
    let words = if tiles == 1 { "1 tile".to_owned() } else { format!("{} tiles", number(tiles)) };
    (0..parts).map(part).collect::<String>() + &lettering.centred(&words, Vec2::new(length / 2.0, -11.0), 0.0)
}

fn compass(Vec2 { x, y }: Vec2) -> String {
    let point = |eighth: u32| {
        let (length, dark) =
            (if eighth.is_multiple_of(2) { 50 } else { 31 }, if eighth == 0 { RED } else { INK });
        let (lit, shaded) = (inked(PAPER, INK, 0.7), inked(dark, INK, 0.7));
        format!(
            r#"<g transform="rotate({})"><path d="M0 0L-7 -7L0 -{length}Z" {lit}/><path d="M0 0L7 -7L0 -{length}Z" {shaded}/></g>"#,
            45 * eighth
        )
    };
    let rings = format!(r#"<circle r="35" {}/><circle r="38" {}/>"#, stroke(INK, 0.6), stroke(INK, 1.3));
    let points: String = [1, 3, 5, 7, 0, 2, 4, 6].map(point).concat();
    let north = Lettering::new(18.0, INK).centred("N", Vec2::new(0.0, -62.0), 0.0);
    format!("<g transform=\"translate({x:.1} {y:.1})\">{rings}{points}{north}</g>\n")
}
