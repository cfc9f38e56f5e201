use burgage_atlas::{Atlas, Headcounts};
use burgage_map::{Label, LabelKind, declutter, labels, scale_bar};

use super::*;

fn labelled(atlas: &Atlas, people: impl IntoIterator<Item = u32>) -> Vec<Label> {
    let cities = people.into_iter().map(|people| (people, None)).collect();
    labels(atlas, &Content::built_in(), &Headcounts { cities, villages: Vec::new() })
}

fn measure(label: &Label) -> Vec2 {
    Vec2::new(0.6 * label.text.chars().count() as f32, 1.2) * label.font_size()
}

/// The least and greatest corners of a box round a label's tilted text.
fn bounds(label: &Label, at: Vec2) -> (Vec2, Vec2) {
    let half = measure(label) / 2.0;
    let [a, b] =
        [half, half * Vec2::new(1.0, -1.0)].map(|corner| Vec2::from_angle(label.tilt).rotate(corner).abs());
    (at + half - a.max(b), at + half + a.max(b))
}

#[test]
fn names_stay_in_the_window_and_meet_no_other_name_marker_or_card() {
    for atlas in WORLDS.iter().map(|sources| sources.fields.atlas()) {
        let labels = labelled(atlas, atlas.city_ids().map(|city| 20 + city.0 * city.0 * 30));
        for window in [160, 400, 2000].map(|side| Window::whole(atlas, side)) {
            let card = [0.4 * window.size(), 0.6 * window.size()];
            let placed = declutter(&labels, window, &[card], measure);
            let names: Vec<_> = placed.iter().filter_map(|it| Some(bounds(it.label, it.text_at?))).collect();
            let markers = placed.iter().filter_map(|it| {
                it.label.marker_radius().map(|radius| (it.anchor - radius, it.anchor + radius))
            });
            let spaces: Vec<_> = names.iter().copied().chain(markers).chain([card.into()]).collect();
            assert!(names.len() > 2);
            for (n, &(min, max)) in names.iter().enumerate() {
                assert!(min.cmpge(Vec2::ZERO).all() && max.cmple(window.size()).all());
                assert!(
                    spaces[n + 1..].iter().all(|other| min.cmpge(other.1).any() || max.cmple(other.0).any())
                );
            }
        }
    }
}

#[test]
fn the_largest_city_is_named_first_and_every_city_once_there_is_room() {
    let atlas = WORLDS[0].fields.atlas();
    let labels = labelled(atlas, [10, 20, 9000, 40]);
    let named = |side| {
        let placed = declutter(&labels, Window::whole(atlas, side), &[], measure).into_iter();
        let kinds = placed.filter(|it| it.text_at.is_some()).map(|it| it.label.kind);
        kinds.filter(|kind| matches!(kind, LabelKind::City(_))).collect::<Vec<_>>()
    };
    assert_eq!(named(400)[0], LabelKind::City(CityId(2)));
    assert_eq!(named(2000).len(), atlas.sites.len());
}

#[test]
fn the_scale_bar_is_the_longest_round_number_that_fits() {
    assert_eq!(scale_bar(8.0, 180.0), (1000, 125.0));
    assert_eq!(scale_bar(0.5, 100.0), (50, 100.0));
}
