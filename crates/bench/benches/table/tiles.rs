//! Making chunks, and drawing them.

use burgage_atlas::Surface;
use burgage_chunk::Sources;
use burgage_content::Content;
use burgage_grid::Area;
use burgage_paint::{Art, View, picture, street};

use crate::{
    fixtures::{city_of, default_fields, old_world},
    row::{Target::*, row},
    timing::Samples,
};

pub(crate) fn measure() {
    let content = Content::built_in();
    let wilds = Sources::new(content.clone(), default_fields(), Vec::new());
    let land = wilds.fields.atlas().surface.iter().filter(|&(_, &surface)| surface == Surface::Land);
    let wild = Samples::of(land.step_by(5), |(cell, _)| wilds.chunk(cell));
    row("a wilderness chunk", wild.median(), "ms", AtMost(0.2));

    let load = |_| Art::load(&content).expect("the built-in art is valid");
    row("loading the art", Samples::of(0..3, load).median(), "ms", Open);

    let world = old_world(content.clone());
    let (sources, city) = (burgage_sim::sources(&world), city_of(&world, |city| city.buildings >= 400));
    let cells = Area::around(sources.towns[city.id.index()].centre(), 64).cells();
    row("a city's chunk", Samples::of(cells.iter(), |cell| sources.chunk(cell)).median(), "ms", Open);
    let chunks: Vec<_> = cells.iter().map(|cell| sources.chunk(cell)).collect();
    let (art, view) = (load(0), View::default());
    let pieces = Samples::of(&chunks, |chunk| street(&art, &content, chunk, &view));
    row("its sprites, for the Street level", pieces.median(), "ms", Open);
    let pictures = Samples::of(&chunks, |chunk| picture(&art, &content, chunk, &view, 8));
    row("its picture, for the Country level", pictures.median(), "ms", Open);
}
