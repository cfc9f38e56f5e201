use burgage_layout::Slope;

use super::*;
use crate::reference::{median_error, plain_blur};

#[test]
fn the_pyramid_points_within_ten_degrees_of_two_thousand_plain_passes() {
    let content = Content::built_in();
    for setting in [Setting::River, Setting::Coast, Setting::Island] {
        let site = site(&content, setting, 1);
        let error = median_error(&site, &Slope::of(&site), &plain_blur(&site));
        assert!(error <= 10.0, "{setting:?}: {error}");
    }
}

#[test]
fn a_dry_site_slopes_as_its_relief_does() {
    let mut site = site(&Content::built_in(), Setting::Hill, 0);
    let centre = site.centre;
    site.relief = Grid::from_fn(site.relief.area(), |tile| -tile.distance(centre));
    let slope = Slope::of(&site);
    for tile in site.ground.area().grown(-20).iter().filter(|tile| tile.distance(centre) > 30.0) {
        let uphill = (centre.centre() - tile.centre()).normalize();
        assert!(slope.gradient(tile).normalize().dot(uphill) > 0.99, "{tile:?}");
    }
}
