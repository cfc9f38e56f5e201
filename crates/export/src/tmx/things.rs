//! Furniture, items and doors, as objects that each show a tile. A large sprite takes several.

use burgage_paint::Prop;
use xmlwriter::XmlWriter;

use super::{Attribute, Gid, Tileset, element};
use crate::prelude::*;

pub(super) struct Things<'a>(Vec<Part<'a>>);

struct Part<'a> {
    /// The name and the id of the template. Only a thing's first part has them, so that it is counted once.
    label: Option<(&'a str, &'a str)>,
    gid: Gid,
    /// Its bottom left corner, in pixels.
    position: [i32; 2],
}

impl<'a> Things<'a> {
    pub(super) fn new(
        content: &'a Content,
        mut props: Vec<Prop>,
        origin: Tile,
        tileset: &mut Tileset,
    ) -> Self {
        props.sort_by_key(|prop| (prop.tile.y, prop.tile.x));
        let parts = props.iter().flat_map(|prop| {
            let detail = prop.kind.map(|kind| &content.details[kind]);
            let mut label = Some(detail.map_or(("door", "door"), |detail| (&*detail.name, &*detail.id)));
            let [left, top] = prop.top_left(origin);
            tileset.parts(prop.sprite).into_iter().map(move |(gid, [x, y])| Part {
                label: label.take(),
                gid,
                position: [left + x as i32, top + (y + PIECE_PIXELS) as i32],
            })
        });
        Self(parts.collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn write(&self, xml: &mut XmlWriter, layer_id: usize, first_id: usize) {
        if self.0.is_empty() {
            return;
        }
        let group: [Attribute; 3] = [("id", &layer_id), ("name", &"things"), ("draworder", &"index")];
        element(xml, "objectgroup", &group, |xml| {
            for (Part { label, gid, position: [x, y] }, id) in self.0.iter().zip(first_id..) {
                let mut attributes: Vec<Attribute> = vec![("id", &id), ("gid", gid), ("x", x), ("y", y)];
                attributes.extend::<[Attribute; 2]>([("width", &PIECE_PIXELS), ("height", &PIECE_PIXELS)]);
                if let Some((name, kind)) = label {
                    attributes.extend::<[Attribute; 2]>([("name", name), ("type", kind)]);
                }
                element(xml, "object", &attributes, |_| {});
            }
        });
    }
}
