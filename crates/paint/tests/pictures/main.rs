//! What the art shows of a generated town, and what mods can do to it.

mod animation;
mod figures;
mod floors;
#[path = "../../../../tests/shared/mangling.rs"]
mod mangling;
mod mods;
mod scenes;

use std::{
    fmt::Debug,
    ops::ControlFlow,
    sync::{Arc, LazyLock},
};

use burgage_atlas::{Fields, WorldSettings};
use burgage_chunk::{Sources, survey};
use burgage_content::{
    Content,
    schema::{Nature, Season},
};
use burgage_grid::{Area, Cell, Coord, Tile};
use burgage_layout::{Condition, Town};
use burgage_paint::{Art, Placed, Roofs, View, picture, street};
use image::{RgbaImage, imageops};

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);
static ART: LazyLock<Art> =
    LazyLock::new(|| Art::load(&CONTENT).unwrap_or_else(|problems| panic!("{problems}")));
static FIELDS: LazyLock<Arc<Fields>> = LazyLock::new(|| {
    let settings =
        WorldSettings { width: 64, height: 64, cities: 4, sea_percent: 30, ..WorldSettings::new("paint") };
    let atlas = burgage_worldgen::generate(&settings, &CONTENT, |_| ControlFlow::Continue(())).unwrap();
    Arc::new(Fields::new(Arc::new(atlas)))
});

/// The first city's town, with nothing built.
static PLAN: LazyLock<Town> = LazyLock::new(|| {
    let city = FIELDS.atlas().city_ids().next().unwrap();
    Town::plan(&survey(&FIELDS, &CONTENT, city), &CONTENT)
});

/// The same town walled and paved, with every kind of building, and some in every state.
static BUSY: LazyLock<Sources> = LazyLock::new(|| {
    let mut town = PLAN.clone();
    let states = [Condition::Abandoned, Condition::Burnt, Condition::Ruined];
    // The inn comes first, so that it stands near the middle.
    let kinds = CONTENT.buildings.find("inn").into_iter().chain(CONTENT.buildings.ids().cycle());
    for (n, kind) in kinds.take(240).enumerate() {
        town.set_wealth((n % 4) as u8);
        let Some(building) = town.begin(&CONTENT, kind, 0) else { continue };
        town.set_progress(building, if n % 7 == 6 { (n % 100) as u8 } else { 100 }, 1);
        if n % 14 == 3 {
            town.set_condition(building, states[n % states.len()], 2);
        }
    }
    town.set_wall_progress(100, 2);
    town.set_paving(50, 2);
    world_with(town)
});

fn world_with(town: Town) -> Sources {
    Sources::new(CONTENT.clone(), FIELDS.clone(), vec![Arc::new(town)])
}

fn town_cells() -> Area<Cell> {
    Area::around(PLAN.centre(), 80).cells()
}

fn draw(art: &Art, sources: &Sources, area: Area<Tile>, view: &View, scale: i32) -> RgbaImage {
    let mut image = RgbaImage::new((area.width * scale) as u32, (area.height * scale) as u32);
    for cell in area.cells().iter() {
        let part = picture(art, &sources.content, &sources.chunk(cell), view, scale as u32);
        let corner = cell.tiles().min.offset(-area.min.x, -area.min.y);
        imageops::replace(&mut image, &part, (corner.x * scale).into(), (corner.y * scale).into());
    }
    image
}

#[track_caller]
fn assert_all_differ<T: Debug>(pictures: &[(T, RgbaImage)]) {
    for (n, (name, image)) in pictures.iter().enumerate() {
        for (other_name, other) in &pictures[..n] {
            assert!(image != other, "{name:?} looks just like {other_name:?}");
        }
    }
}
