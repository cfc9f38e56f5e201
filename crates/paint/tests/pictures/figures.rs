//! People, vehicles, furniture, items and the icons of goods.

use burgage_content::schema::{Nature, Purpose};
use burgage_grid::Vec2;
use burgage_paint::{Feature, Role, Sprite};
use image::RgbaImage;

use crate::{ART, CONTENT, assert_all_differ};

const HEADINGS: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];

fn cut(sprite: Sprite) -> RgbaImage {
    ART.figure(sprite)
}

#[test]
fn every_good_has_an_icon_of_its_own() {
    let icons: Vec<_> = CONTENT.goods.iter().map(|(id, good)| (&good.id, cut(ART.icon(id)))).collect();
    assert_all_differ(&icons);
    let (_, unknown) = ART.sprites().find(|(id, _)| *id == "good/unknown").unwrap();
    assert!(icons.iter().all(|(_, icon)| icon != unknown));
}

#[test]
fn dress_shows_the_trade() {
    let trades = ["farm", "smithy", "bakery", "fishery", "inn", "market", "temple", "iron_mine"];
    let workers = trades.map(|id| Role::Worker(CONTENT.buildings.require(id).unwrap()));
    let roles = workers.into_iter().chain([Role::Player, Role::Builder, Role::Townsfolk]);
    let people: Vec<_> = roles.map(|role| (role, cut(ART.person(role, 0, Vec2::Y, None)))).collect();
    assert_all_differ(&people);
}

#[test]
fn whatever_moves_faces_the_way_it_goes() {
    assert_all_differ(&HEADINGS.map(|heading| (heading, cut(ART.cart(heading)))));
    assert_all_differ(&HEADINGS.map(|heading| (heading, cut(ART.ship(heading)))));
    assert_all_differ(
        &HEADINGS.map(|heading| (heading, cut(ART.person(Role::Player, u8::MAX, heading, None)))),
    );
}

#[test]
fn walking_moves_the_legs() {
    for heading in HEADINGS {
        assert_all_differ(
            &[0, u32::MAX].map(|step| (step, cut(ART.person(Role::Player, 0, heading, Some(step))))),
        );
    }
}

#[test]
fn every_piece_of_furniture_and_every_item_has_a_sprite_of_its_own() {
    let mut sprites = Vec::new();
    for (id, detail) in CONTENT.details.iter() {
        let sprite = ART.detail(id, false);
        assert_eq!(
            sprite.is_some(),
            matches!(detail.nature, Nature::Furniture | Nature::Item),
            "{}",
            detail.id
        );
        sprites.extend(sprite.map(|sprite| (detail.id.as_str(), cut(sprite))));
    }
    assert!(sprites.len() >= 200);
    let stand_ins = ART.sprites().filter(|(id, _)| ["detail/unknown", "detail/parcel"].contains(id));
    sprites.extend(stand_ins.map(|(id, image)| (id, image.clone())));
    assert_all_differ(&sprites);
}

#[test]
fn a_flame_shows_whether_it_burns_and_a_trap_whether_it_has_sprung() {
    let changing =
        CONTENT.details.iter().filter(|(_, it)| it.serves(Purpose::Light) || it.serves(Purpose::Trap));
    for (id, detail) in changing {
        assert_all_differ(
            &[false, true].map(|is_active| (&detail.id, cut(ART.detail(id, is_active).unwrap()))),
        );
    }
}

#[test]
fn a_door_shows_its_wall_and_whether_it_is_open_or_locked() {
    let states = [false, true]
        .map(|is_along| [(false, is_along, false), (false, is_along, true), (true, is_along, false)]);
    let doors = states.concat().into_iter().map(|state| (state, cut(ART.door(state.0, state.1, state.2))));
    assert_all_differ(&doors.collect::<Vec<_>>());
}

#[test]
fn each_feature_of_the_player_is_chosen_alone() {
    for (look, feature) in (0..=u8::MAX).flat_map(|look| Feature::ALL.map(|feature| (look, feature))) {
        let looks: Vec<_> = (0..feature.count()).map(|choice| feature.with(look, choice)).collect();
        for (&changed, choice) in looks.iter().zip(0..) {
            let expected = Feature::ALL.map(|other| if other == feature { choice } else { other.of(look) });
            assert_eq!(Feature::ALL.map(|other| other.of(changed)), expected);
        }
        let shown = looks.iter().map(|&look| (look, cut(ART.person(Role::Player, look, Vec2::Y, None))));
        assert_all_differ(&shown.collect::<Vec<_>>());
    }
}

#[test]
fn an_outfit_is_found_by_its_id_and_has_every_pose() {
    assert_eq!(ART.outfit("no such outfit"), Role::Townsfolk);
    let poses = ["guard", "magnate", "child", "lookout"].map(|id| {
        let role = ART.outfit(id);
        [ART.person(role, 0, Vec2::X, None), ART.crouching(role, 0, Vec2::X), ART.lying(role, 0)]
            .map(|sprite| (id, cut(sprite)))
    });
    assert_all_differ(&poses.concat());
}

#[test]
fn the_figures_fit_any_graphics_card() {
    assert!(ART.figures().width().max(ART.figures().height()) <= 2048);
}
