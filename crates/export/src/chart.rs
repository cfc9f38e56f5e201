//! A map made of named layers of SVG, which is written as it is or rendered to a picture.

mod grid;
mod key;
mod lettering;
mod places;
mod plan;
mod render;
mod rooms;
mod streets;
mod symbols;
pub(crate) mod town;
pub(crate) mod world;

use std::fmt::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use burgage_map::{DISPLAY_FONT, Window};

use self::lettering::Lettering;
use crate::{png::encode_png, prelude::*};

const INK: Colour = Colour([0x2a, 0x20, 0x1a]);
const FAINT: Colour = Colour([0x6f, 0x61, 0x52]);
const PAPER: Colour = Colour([0xf7, 0xef, 0xd8]);
const RED: Colour = Colour([0x96, 0x32, 0x20]);

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    fn towards(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2].map(|n| (f32::from(self.0[n]) * (1.0 - share) + f32::from(other.0[n]) * share) as u8))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Lengths on a chart are in points, counted from the top left of the map.
pub(crate) struct Chart {
    /// In pixels.
    window: Window,
    /// Pixels a point. A large chart has larger lettering, so that it can be read in print.
    zoom: f32,
    /// A picture of the window, under every layer.
    backdrop: Option<RgbaImage>,
    layers: String,
    /// In pixels: the paper to the left and above, and to the right and below.
    margins: [Vec2; 2],
}

impl Chart {
    /// The map's longer side has no more than so many points.
    fn new(window: Window, most_points: f32) -> Self {
        let zoom = (window.size().max_element() / most_points).max(1.0);
        Self { window, zoom, backdrop: None, layers: String::new(), margins: [Vec2::ZERO; 2] }
    }

    fn over(backdrop: RgbaImage, area: Area<Tile>, most_points: f32) -> Self {
        let window = window_on(area, backdrop.width() as f32 / area.width as f32);
        Self { backdrop: Some(backdrop), ..Self::new(window, most_points) }
    }

    /// That of the map, without its margins.
    fn size(&self) -> Vec2 {
        self.window.size() / self.zoom
    }

    fn tiles_per_point(&self) -> f32 {
        self.window.tiles_per_pixel * self.zoom
    }

    /// Where a point of the world is on the chart.
    fn place(&self, point: Vec2) -> Vec2 {
        (point - self.window.min) / self.tiles_per_point()
    }

    fn layer(&mut self, name: &str, content: impl AsRef<str>) {
        let (id, content) = (name.to_lowercase().replace(' ', "-"), content.as_ref());
        if !content.is_empty() {
            let group = format!(r#"<g id="{id}" inkscape:groupmode="layer" inkscape:label="{name}">"#);
            self.layers.extend([&group, "\n", content, "</g>\n"]);
        }
    }

    /// One path through some lines of the world. One that ends where it began is closed.
    fn path(&self, lines: impl IntoIterator<Item = impl AsRef<[Vec2]>>, attributes: &str) -> String {
        let mut steps = String::new();
        for line in lines {
            let line = line.as_ref();
            for (number, &point) in line.iter().enumerate() {
                let Vec2 { x, y } = self.place(point);
                _ = write!(steps, "{}{x:.1} {y:.1}", if number == 0 { 'M' } else { ' ' });
            }
            steps.extend((line.len() > 2 && line.first() == line.last()).then_some('Z'));
        }
        if steps.is_empty() { steps } else { format!("<path d=\"{steps}\" {attributes}/>\n") }
    }

    /// A rectangle that covers the map.
    fn wash(&self, fill: impl fmt::Display) -> String {
        let Vec2 { x, y } = self.size();
        format!("<rect width=\"{x}\" height=\"{y}\" fill=\"{fill}\"/>\n")
    }

    fn pixels(&self) -> Vec2 {
        self.window.size() + self.margins[0] + self.margins[1]
    }

    fn document(&self, preamble: &str) -> String {
        let (pixels, corner) = (self.pixels(), -self.margins[0] / self.zoom);
        let size = pixels / self.zoom;
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="{}" height="{}" viewBox="{} {} {} {}"
font-family="Vollkorn, Georgia, serif" font-weight="600" fill-rule="evenodd" stroke-linejoin="round">
{preamble}{}</svg>
"#,
            pixels.x, pixels.y, corner.x, corner.y, size.x, size.y, self.layers
        )
    }

    /// It carries its font and its backdrop inside.
    pub(crate) fn into_svg(mut self) -> String {
        let layers = std::mem::take(&mut self.layers);
        if let Some(backdrop) = self.backdrop.take() {
            let (Vec2 { x, y }, png) = (self.size(), BASE64_STANDARD.encode(encode_png(&backdrop)));
            self.layer(
                "Relief",
                format!(r#"<image width="{x}" height="{y}" xlink:href="data:image/png;base64,{png}"/>"#),
            );
        }
        self.layers += &layers;
        let font = BASE64_STANDARD.encode(DISPLAY_FONT);
        self.document(&format!(
            "<style>@font-face {{ font-family: Vollkorn; font-weight: 600; src: url(data:font/ttf;base64,{font}) }}</style>\n"
        ))
    }
}

/// `scale` is in pixels a tile.
fn window_on(area: Area<Tile>, scale: f32) -> Window {
    let [width, height] = [area.width, area.height].map(|side| (side as f32 * scale).round() as u32);
    Window { min: area.min.corner(), tiles_per_pixel: scale.recip(), width, height }
}

fn disc(Vec2 { x, y }: Vec2, radius: f32, fill: Colour) -> String {
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{fill}\"/>")
}

/// The attributes of a line that is not filled.
fn stroke(colour: Colour, width: f32) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width:.2}""#)
}

/// The attributes of a shape with an edge.
fn inked(fill: Colour, edge: Colour, width: f32) -> String {
    format!(r#"fill="{fill}" stroke="{edge}" stroke-width="{width:.2}""#)
}

/// Writes a line of outlined text in the top left corner of any picture.
pub fn caption(image: &mut RgbaImage, text: &str) {
    let area = Area::new(Tile::default(), image.width() as i32, image.height() as i32);
    let mut chart = Chart::over(std::mem::take(image), area, f32::INFINITY);
    let lettering = Lettering::new(19.0, PAPER).with_halo(INK);
    chart.layer("Caption", lettering.starting_at(text, Vec2::new(10.0, 17.0)));
    *image = chart.into_picture();
}

/// How long a cart takes over so many tiles of track.
pub(crate) fn days_by_cart(content: &Content, tiles: f32) -> usize {
    (tiles / f32::from(content.economy.trade.cart.tiles_a_day.get())).ceil() as usize
}
