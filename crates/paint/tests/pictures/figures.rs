//! People, vehicles and the icons of goods.

use burgage_grid::Vec2;
use burgage_paint::{Role, Sprite};
use image::{GenericImageView, RgbaImage, imageops};

use crate::{ART, CONTENT, assert_all_differ};

const HEADINGS: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];

fn cut(Sprite { x, y, width, height, flip_x }: Sprite) -> RgbaImage {
    let image = ART.figures().view(x, y, width, height).to_image();
    if flip_x { imageops::flip_horizontal(&image) } else { image }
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
