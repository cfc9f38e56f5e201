//! Paints twelve seeds of each world type on one sheet: `cargo run -p burgage-map --example sheet -- FILE [TYPE] [SEA]`.

use std::{ops::ControlFlow, sync::Arc};

use burgage_atlas::{Fields, WorldSettings};
use burgage_content::Content;
use burgage_map::{MapSources, Window};

const SEEDS: u32 = 12;

fn main() {
    let (content, mut arguments) = (Content::built_in(), std::env::args().skip(1));
    let (file, only, sea) = (arguments.next().expect("a file to write"), arguments.next(), arguments.next());
    let types = content.world_types.iter().map(|(_, kind)| kind);
    let types: Vec<_> =
        types.filter(|kind| only.as_ref().is_none_or(|only| only == "all" || *only == kind.id)).collect();
    let (side, columns) = if types.len() == 1 { (480, SEEDS / 3) } else { (160, SEEDS) };
    let mut sheet =
        image::RgbaImage::new(columns * (side + 2), types.len() as u32 * SEEDS / columns * (side + 2));
    for (place, (kind, seed)) in
        (0..).zip(types.iter().flat_map(|kind| (0..SEEDS).map(move |seed| (kind, seed))))
    {
        let sea_percent = sea.as_ref().map_or(kind.sea.into(), |sea| sea.parse().expect("a percentage"));
        let settings = WorldSettings {
            world_type: kind.id.clone(),
            sea_percent,
            ..WorldSettings::new(&seed.to_string())
        };
        let atlas =
            burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).expect("a world");
        let (window, fields) = (Window::whole(&atlas, side), Fields::new(Arc::new(atlas)));
        let picture =
            burgage_map::paint(&MapSources { content: &content, fields: &fields, towns: &[] }, window);
        image::imageops::replace(
            &mut sheet,
            &picture,
            (place % columns * (side + 2)).into(),
            (place / columns * (side + 2)).into(),
        );
    }
    sheet.save(file).expect("the file can be written");
}
