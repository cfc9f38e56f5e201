use burgage_atlas::Stage;
use burgage_grid::Area;
use burgage_map::{DEEP_SEA, paint};
use image::GenericImageView;

use super::*;

/// A window of 160 pixels a side around a point.
fn around(point: Vec2, tiles_per_pixel: f32) -> Window {
    Window { min: point - 80.0 * tiles_per_pixel, tiles_per_pixel, width: 160, height: 160 }
}

#[test]
fn windows_agree_at_their_seams_at_every_scale() {
    for sources in &*WORLDS {
        for scale in [0.5, 1.0, 2.0, 4.0, 8.0, 32.0] {
            let window = around(sources.towns[0].centre().corner(), scale);
            let whole = paint(&map_sources(sources), window);
            for (x, y, width, height) in [(0, 0, 77, 91), (77, 0, 83, 91), (0, 91, 160, 69)] {
                let min = window.to_world(Vec2::new(x as f32, y as f32));
                let part = paint(&map_sources(sources), Window { min, width, height, ..window });
                assert!(whole.view(x, y, width, height).to_image() == part, "at {scale} tiles a pixel");
            }
        }
    }
}

#[test]
fn water_is_blue_exactly_where_the_fields_have_it() {
    let mut checked = [0, 0];
    for sources in &*WORLDS {
        for site in sources.fields.atlas().sites.iter().filter(|site| site.is_port).take(2) {
            let window = around(site.centre.corner(), 2.0);
            let has_route =
                |point| sources.fields.ways_in(Area::around(Tile::containing(point), 6)).next().is_some();
            // A town's piers stand over the water.
            let wild = MapSources { towns: &[], ..map_sources(sources) };
            for (x, y, &Rgba([red, _, blue, _])) in paint(&wild, window).enumerate_pixels() {
                let point = window.to_world(Tile::new(x as i32, y as i32).centre());
                let shore = sources.fields.shore(point);
                // Inland there are rivers and snow, so only the strip beside the shore is judged.
                let is_river =
                    || sources.fields.rivers_in(Area::around(Tile::containing(point), 6)).next().is_some();
                if shore.abs() > 3.0 && shore < 12.0 && !has_route(point) && !is_river() {
                    assert_eq!(blue > red.saturating_add(28), shore < 0.0, "at {point}");
                    checked[usize::from(shore < 0.0)] += 1;
                }
            }
        }
    }
    assert!(checked.iter().all(|&pixels| pixels > 1000));
}

#[test]
fn the_sea_deepens_to_the_colour_beyond_the_edge() {
    let image = paint(&map_sources(&WORLDS[0]), around(Vec2::ZERO, 4.0));
    for (_, _, pixel) in image.enumerate_pixels().filter(|&(x, y, _)| x <= 80 || y <= 80) {
        assert!(pixel.0.iter().zip(DEEP_SEA).all(|(channel, deep)| channel.abs_diff(deep) <= 2), "{pixel:?}");
    }
}

#[test]
fn every_stage_can_be_painted_and_those_that_add_to_the_map_change_it() {
    let (content, mut last, mut changed) = (Content::built_in(), None, Vec::new());
    generate("stages", |atlas| {
        let fields = Fields::new(Arc::new(atlas.clone()));
        let image =
            paint(&MapSources { content: &content, fields: &fields, towns: &[] }, Window::whole(atlas, 224));
        assert_eq!(image.dimensions(), (224, 192));
        if last.replace(image.clone()) != Some(image) {
            changed.push(atlas.stage);
        }
        ControlFlow::Continue(())
    });
    assert_eq!(changed, [Stage::Relief, Stage::Climate, Stage::Rivers, Stage::Routes]);
}

#[test]
fn towns_show_at_every_scale() {
    let with = map_sources(&WORLDS[0]);
    for scale in [0.5, 4.0, 16.0] {
        let window = around(with.towns[0].centre().corner(), scale);
        assert!(paint(&with, window) != paint(&MapSources { towns: &[], ..with }, window), "{scale}");
    }
}

#[test]
fn empty_tiny_and_far_off_windows_are_painted() {
    let map_sources = map_sources(&WORLDS[0]);
    let cases = [
        (0, 9, 0.0, 1.0),
        (9, 0, 0.0, 1.0),
        (1, 1, 0.0, 4000.0),
        (70, 70, -1e6, 0.5),
        (70, 70, 1500.0, 0.01),
    ];
    for (width, height, corner, tiles_per_pixel) in cases {
        let window = Window { min: Vec2::splat(corner), tiles_per_pixel, width, height };
        assert_eq!(burgage_map::paint(&map_sources, window).dimensions(), (width, height));
    }
}
