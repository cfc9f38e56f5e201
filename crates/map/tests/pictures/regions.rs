use burgage_atlas::Surface;
use burgage_grid::{Cell, Coord};
use burgage_map::paint_regions;

use super::*;

const WHITE: [u8; 3] = [255; 3];

#[test]
fn a_tint_covers_the_land_and_stops_at_the_shore() {
    for fields in WORLDS.iter().map(|sources| &sources.fields) {
        let window = Window::whole(fields.atlas(), 300);
        let region = |cell| {
            assert_eq!(fields.atlas().surface[cell], Surface::Land);
            Some(())
        };
        for (x, y, &Rgba([.., alpha])) in
            paint_regions(fields, window, burgage_map::Wash::Strong, region, |()| WHITE).enumerate_pixels()
        {
            let shore = fields.shore(window.to_world(Tile::new(x as i32, y as i32).centre()));
            assert!(shore.abs() < 20.0 || (alpha > 0) == (shore > 0.0), "at {x}, {y}");
        }
    }
}

#[test]
fn a_border_is_inked_even_between_like_colours_and_has_no_steps() {
    let fields = &WORLDS[0].fields;
    let window = Window::whole(fields.atlas(), 896);
    let image = paint_regions(
        fields,
        window,
        burgage_map::Wash::Strong,
        |cell: Cell| Some(cell.x > cell.y),
        |_| WHITE,
    );
    let inked = image.enumerate_pixels().filter(|&(.., &Rgba([red, .., alpha]))| red < 128 && alpha > 0);
    let points = inked.map(|(x, y, _)| window.to_world(Tile::new(x as i32, y as i32).centre()));
    let inland: Vec<_> = points.filter(|&point| fields.shore(point) > 80.0).collect();
    assert!(inland.len() > 20);
    // The cells' own border is a staircase that strays 16 tiles from this diagonal.
    assert!(inland.iter().all(|point| (point.x - point.y - 16.0).abs() < 6.0));
}

#[test]
fn borders_run_along_rivers_far_more_than_chance_would_have_them() {
    let (mut border, mut land) = ([0.0; 2], [0.0; 2]);
    for atlas in WORLDS.iter().map(|sources| sources.fields.atlas()) {
        let lands = burgage_map::territories(atlas, atlas.city_ids());
        assert!(atlas.city_ids().all(|town| lands[atlas.site(town).cell] == Some(town)));
        let rivers: Vec<_> = atlas.rivers.iter().flat_map(|river| &river.cells).collect();
        for (cell, owner) in lands.iter().filter(|(_, owner)| owner.is_some()) {
            let is_border = cell
                .neighbours4()
                .iter()
                .any(|&next| lands.get(next).is_some_and(|it| it.is_some() && it != owner));
            let counts = if is_border { &mut border } else { &mut land };
            *counts = [counts[0] + f32::from(rivers.contains(&&cell)), counts[1] + 1.0];
        }
    }
    let [border, land] = [border, land].map(|[wet, all]| wet / all);
    assert!(border > 1.5 * land, "{border} of the border is river, and {land} of the rest");
}
