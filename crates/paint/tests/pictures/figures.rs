use burgage_content::schema::Purpose;
use burgage_grid::Vec2;
use burgage_paint::{Feature, Role, Sprite};

use super::*;

const HEADINGS: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];

/// Checks that no two cases give sprites that look the same.
#[track_caller]
fn assert_sprites_differ<T: Copy + Debug>(cases: impl IntoIterator<Item = T>, sprite: impl Fn(T) -> Sprite) {
    assert_all_differ(&cases.into_iter().map(|case| (case, ART.figure(sprite(case)))).collect::<Vec<_>>());
}

#[test]
fn every_good_has_an_icon_of_its_own() {
    let icons: Vec<_> = CONTENT.goods.iter().map(|(id, good)| (&good.id, ART.figure(ART.icon(id)))).collect();
    assert_all_differ(&icons);
    let (_, unknown) = ART.sprites().find(|(id, _)| *id == "good/unknown").unwrap();
    assert!(icons.iter().all(|(_, icon)| icon != unknown));
}

#[test]
fn dress_shows_the_trade() {
    let trades = ["farm", "smithy", "bakery", "fishery", "inn", "market", "temple", "iron_mine"];
    let workers = trades.map(|id| Role::Worker(CONTENT.buildings.require(id).unwrap()));
    let roles = workers.into_iter().chain([Role::Player, Role::Builder, Role::Townsfolk]);
    assert_sprites_differ(roles, |role| ART.person(role, 0, Vec2::Y, None));
}

#[test]
fn whatever_moves_faces_the_way_it_goes() {
    assert_sprites_differ(HEADINGS, |heading| ART.cart(heading));
    assert_sprites_differ(HEADINGS, |heading| ART.ship(heading, false));
    assert_sprites_differ(HEADINGS, |heading| ART.ship(heading, true));
    assert_sprites_differ([false, true], |is_great| ART.ship(Vec2::X, is_great));
    assert_sprites_differ(HEADINGS, |heading| ART.person(Role::Player, u8::MAX, heading, None));
}

#[test]
fn walking_moves_the_legs() {
    for heading in HEADINGS {
        assert_sprites_differ([0, u32::MAX], |step| ART.person(Role::Player, 0, heading, Some(step)));
    }
}

#[test]
fn every_piece_of_furniture_and_every_item_has_a_sprite_of_its_own() {
    let mut sprites = Vec::new();
    for (id, detail) in CONTENT.details.iter() {
        let sprite = ART.detail(id, false);
        let is_drawn = matches!(detail.nature, Nature::Furniture | Nature::Item);
        assert_eq!(sprite.is_some(), is_drawn, "{}", detail.id);
        sprites.extend(sprite.map(|sprite| (detail.id.as_str(), ART.figure(sprite))));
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
        let cases = [(&detail.id, false), (&detail.id, true)];
        assert_sprites_differ(cases, |(_, is_active)| ART.detail(id, is_active).unwrap());
    }
}

#[test]
fn a_door_shows_its_wall_and_whether_it_is_open_or_locked() {
    let states = [false, true]
        .map(|is_along| [(false, is_along, false), (false, is_along, true), (true, is_along, false)]);
    assert_sprites_differ(states.concat(), |state| ART.door(state.0, state.1, state.2));
}

#[test]
fn each_feature_of_the_player_is_chosen_alone() {
    for (look, feature) in (0..=u8::MAX).flat_map(|look| Feature::ALL.map(|feature| (look, feature))) {
        let looks: Vec<_> = (0..feature.count()).map(|choice| feature.with(look, choice)).collect();
        for (&changed, choice) in looks.iter().zip(0..) {
            let expected = Feature::ALL.map(|other| if other == feature { choice } else { other.of(look) });
            assert_eq!(Feature::ALL.map(|other| other.of(changed)), expected);
        }
        assert_sprites_differ(looks, |look| ART.person(Role::Player, look, Vec2::Y, None));
    }
}

#[test]
fn an_outfit_is_found_by_its_id_and_has_every_pose() {
    assert_eq!(ART.outfit("no such outfit"), Role::Townsfolk);
    let poses = ["guard", "magnate", "child", "lookout"].map(|id| {
        let role = ART.outfit(id);
        [ART.person(role, 0, Vec2::X, None), ART.crouching(role, 0, Vec2::X), ART.lying(role, 0)]
            .map(|sprite| (id, ART.figure(sprite)))
    });
    assert_all_differ(&poses.concat());
}

#[test]
fn the_figures_fit_any_graphics_card() {
    assert!(ART.figures().width().max(ART.figures().height()) <= 2048);
}
