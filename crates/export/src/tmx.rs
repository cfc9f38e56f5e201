//! A rectangle of tiles as a map for the Tiled editor.

mod layers;
mod things;
mod tileset;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};

use xmlwriter::{Indent, Options, XmlWriter};

use self::{
    layers::Corners,
    things::Things,
    tileset::{Gid, Tileset},
};
use crate::{
    Error,
    output::{is_stream, prepare, write_to},
    picture::Painter,
    plain::markup,
    png::encode_png,
    prelude::*,
    tiles::by_cell,
    town::BuildingData,
};

/// In tiles.
pub(crate) const LONGEST_SIDE: i32 = 1024;

pub(crate) fn tileset_beside(map: &Path) -> PathBuf {
    let stem = burgage_save::safe_file_stem(&map.file_stem().unwrap_or_default().to_string_lossy());
    map.with_file_name(format!("{stem}-tiles.png"))
}

type Attribute<'a> = (&'a str, &'a dyn Display);

pub(crate) struct Map<'a> {
    title: String,
    area: Area<Tile>,
    sheet: RgbaImage,
    /// From the ground up, each with its name.
    layers: Vec<(String, Grid<Tile, Gid>)>,
    blocked: Grid<Tile, Gid>,
    /// Each with the name of its town.
    buildings: Vec<(&'a str, BuildingData<'a>)>,
    things: Things<'a>,
}

impl<'a> Map<'a> {
    pub(crate) fn new(sources: &'a Sources, painter: &Painter, area: Area<Tile>, title: String) -> Self {
        let content = &*sources.content;
        let mut tileset = Tileset::default();
        let mut blocked = Grid::filled(area, Gid::NONE);
        let mut corners = Corners::round(area);
        let drawn = by_cell(corners.area(), |cell| {
            let (art, chunk) = (&painter.art, painter.chunk(sources, cell));
            let props =
                painter.shows_insides().then(|| burgage_paint::props(art, sources, &chunk, &painter.view));
            (burgage_paint::street(art, content, &chunk, &painter.view), props.unwrap_or_default(), chunk)
        });
        let mut own_props = Vec::new();
        for (cell, (pieces, props, chunk)) in drawn {
            let shown = cell.tiles().intersection(area);
            own_props.extend(props.into_iter().filter(|prop| shown.contains(prop.tile)));
            pieces.iter().for_each(|placed| corners.put(cell, placed));
            for tile in shown.iter().filter(|&tile| !chunk.get(tile).is_walkable(content)) {
                blocked[tile] = Gid::BLOCKED;
            }
        }
        let towns = sources.fields.atlas().city_ids().zip(&sources.towns);
        let buildings = towns.flat_map(|(city, town)| {
            let site = sources.fields.atlas().site(city);
            let shown = town.buildings_in(area).filter(move |building| building.bounds.overlaps(area));
            shown.map(move |building| (site.name.text.as_str(), BuildingData::of(building, sources, city)))
        });
        let things = Things::new(content, own_props, area.min, &mut tileset);
        let layers = corners.cut(area, &mut tileset);
        let sheet = tileset.sheet(&painter.art);
        Self { things, title, area, sheet, layers, blocked, buildings: buildings.collect() }
    }

    /// The tileset's picture goes beside a file, where any tool finds it. In a stream it goes inside the map.
    pub(crate) fn write(&self, file: Option<&Path>) -> Result<(), Error> {
        let png = encode_png(&self.sheet);
        let Some(map) = file.filter(|file| !is_stream(file)) else {
            return write_to(file, |out| out.write_all(self.xml(Picture::Inside(&png)).as_bytes()));
        };
        let tileset = tileset_beside(map);
        let xml = self.xml(Picture::Beside(&tileset.file_name().unwrap_or_default().to_string_lossy()));
        // The map's tile numbers fit only this tileset, so both files are replaced together.
        let files = [
            prepare(map, |out| out.write_all(xml.as_bytes()))?,
            prepare(&tileset, |out| out.write_all(&png))?,
        ];
        Ok(burgage_save::Replacement::commit(files)?)
    }

    fn xml(&self, picture: Picture) -> String {
        let mut xml = XmlWriter::new(Options { indent: Indent::Spaces(1), ..Options::default() });
        let Area { min, width, height } = self.area;
        xml.write_declaration();
        let blocked_id = self.layers.len() + 1;
        let attributes: [Attribute; 10] = [
            ("version", &"1.10"),
            ("orientation", &"orthogonal"),
            ("renderorder", &"right-down"),
            ("width", &width),
            ("height", &height),
            ("tilewidth", &PIECE_PIXELS),
            ("tileheight", &PIECE_PIXELS),
            ("infinite", &0),
            ("nextlayerid", &(blocked_id + 3)),
            ("nextobjectid", &(self.buildings.len() + self.things.len() + 1)),
        ];
        element(&mut xml, "map", &attributes, |xml| {
            properties(xml, &[("name", "string", &self.title), ("x", "int", &min.x), ("y", "int", &min.y)]);
            self.write_tileset(xml, picture);
            for ((name, layer), id) in self.layers.iter().zip(1..) {
                write_layer(xml, layer, &[("id", &id), ("name", name)]);
            }
            write_layer(xml, &self.blocked, &[("id", &blocked_id), ("name", &"blocked"), ("visible", &0)]);
            element(xml, "objectgroup", &[("id", &(blocked_id + 1)), ("name", &"buildings")], |xml| {
                self.write_buildings(xml);
            });
            self.things.write(xml, blocked_id + 2, self.buildings.len() + 1);
        });
        xml.end_document()
    }

    fn write_tileset(&self, xml: &mut XmlWriter, picture: Picture) {
        let (width, height) = self.sheet.dimensions();
        let attributes: [Attribute; 6] = [
            ("firstgid", &1),
            ("name", &"burgage"),
            ("tilewidth", &PIECE_PIXELS),
            ("tileheight", &PIECE_PIXELS),
            ("tilecount", &(width * height / PIECE_PIXELS.pow(2))),
            ("columns", &(width / PIECE_PIXELS)),
        ];
        element(xml, "tileset", &attributes, |xml| match picture {
            Picture::Beside(name) => {
                element(xml, "image", &[("source", &name), ("width", &width), ("height", &height)], |_| {});
            }
            Picture::Inside(png) => {
                element(xml, "image", &[("format", &"png"), ("width", &width), ("height", &height)], |xml| {
                    element(xml, "data", &[("encoding", &"base64")], |xml| {
                        xml.write_text(&BASE64_STANDARD.encode(png))
                    });
                });
            }
        });
    }

    fn write_buildings(&self, xml: &mut XmlWriter) {
        let pixels =
            |to: Tile, from: Tile| [to.x - from.x, to.y - from.y].map(|tiles| tiles * PIECE_PIXELS as i32);
        for ((town, building), id) in self.buildings.iter().zip(1..) {
            let Some(&first) = building.outline.first() else { continue };
            let [x, y] = pixels(first, self.area.min);
            let points = building.outline.iter().map(|&vertex| pixels(vertex, first));
            let points: Vec<_> = points.map(|[x, y]| format!("{x},{y}")).collect();
            let attributes: [Attribute; 5] =
                [("id", &id), ("name", &building.name), ("type", &building.kind), ("x", &x), ("y", &y)];
            element(xml, "object", &attributes, |xml| {
                properties(
                    xml,
                    &[
                        ("building", "int", &building.id),
                        ("condition", "string", &building.condition),
                        ("progress", "float", &building.progress),
                        ("shape", "string", &building.shape),
                        ("town", "string", town),
                    ],
                );
                element(xml, "polygon", &[("points", &points.join(" "))], |_| {});
            });
        }
    }
}

#[derive(Clone, Copy)]
enum Picture<'a> {
    Beside(&'a str),
    Inside(&'a [u8]),
}

fn write_layer(xml: &mut XmlWriter, layer: &Grid<Tile, Gid>, attributes: &[Attribute]) {
    let Area { width, height, .. } = layer.area();
    let row = |row: &[Gid]| row.iter().map(Gid::to_string).collect::<Vec<_>>().join(",");
    let rows: Vec<_> = layer.values().chunks(width as usize).map(row).collect();
    element(xml, "layer", &[attributes, &[("width", &width), ("height", &height)]].concat(), |xml| {
        element(xml, "data", &[("encoding", &"csv")], |xml| xml.write_text(&rows.join(",\n")));
    });
}

/// Each is a name, a type and a value.
fn properties(xml: &mut XmlWriter, all: &[(&str, &str, &dyn Display)]) {
    element(xml, "properties", &[], |xml| {
        for (name, kind, value) in all {
            element(xml, "property", &[("name", name), ("type", kind), ("value", value)], |_| {});
        }
    });
}

fn element(xml: &mut XmlWriter, name: &str, attributes: &[Attribute], children: impl FnOnce(&mut XmlWriter)) {
    xml.start_element(name);
    for (name, value) in attributes {
        // The writer escapes only quotes.
        xml.write_attribute(name, &markup(&value.to_string()));
    }
    children(xml);
    xml.end_element();
}
