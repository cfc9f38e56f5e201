//! Awnings over a square on a market day, and bunting at a feast.

use burgage_grid::Seed;
use burgage_layout::Use;
use burgage_paint::LAYERS;
use burgage_sim::{Economy, Gathering, ReadEconomy};

use super::{DrawOrder, SceneClock, SceneView, draw};
use crate::{game::shows_present, prelude::*, screen::Phase};

/// In tiles from the centre of the town.
const REACH: i32 = 14;
/// The hours in which a market's awnings are up.
const TRADING: std::ops::Range<f64> = 6.0..17.0;
const AWNINGS: [&str; 3] = ["fair/awning_1", "fair/awning_2", "fair/awning_3"];

pub(super) fn plugin(app: &mut App) {
    let forget = |mut gatherings: ResMut<Gatherings>| gatherings.0.clear();
    app.init_resource::<Gatherings>()
        .add_systems(
            Update,
            (forget, find_gatherings.run_if(shows_present)).chain().in_set(Phase::FindVisible),
        )
        .add_systems(Update, list_finery.pipe(draw).in_set(Phase::DrawSprites));
}

/// Those of the towns in view.
#[derive(Resource, Default)]
pub(super) struct Gatherings(pub(super) Vec<Gathered>);

pub(super) struct Gathered {
    pub(super) kind: Gathering,
    pub(super) town: CityId,
    pub(super) centre: Tile,
}

fn find_gatherings(
    view: SceneView,
    economy: Economy,
    scene: Res<SceneClock>,
    mut gatherings: ResMut<Gatherings>,
) {
    let is_trading = TRADING.contains(&(24.0 * scene.streets.fract()));
    let area = view.lens.shows_ground().then(|| view.lens.visible());
    let towns = area.into_iter().flat_map(|area| economy.geography().fields().cities_near(area));
    gatherings.0.extend(towns.filter_map(|town| {
        let kind = economy.city(town)?.gathering(scene.streets as u32)?;
        (is_trading || kind == Gathering::Feast).then(|| Gathered {
            kind,
            town,
            centre: economy.atlas().site(town).centre,
        })
    }));
}

/// All of it hangs overhead, so it is in nobody's way.
fn list_finery(view: SceneView, gatherings: Res<Gatherings>) -> Vec<(Sprite, Transform)> {
    let is_open = |tile| {
        view.open.tile(tile).is_some_and(|it| {
            it.object.is_none() && it.town.is_some_and(|town| matches!(town.usage, Use::Square | Use::Road))
        })
    };
    let is_square =
        |tile| view.open.tile(tile).and_then(|it| it.town).is_some_and(|town| town.usage == Use::Square);
    let finery = |kind, tile: Tile| match kind {
        Gathering::Market
            if tile.x % 3 == 0
                && tile.y % 4 == 0
                && is_square(tile)
                && Area::around(tile, 1).iter().all(is_open) =>
        {
            Some(Seed::default().at(tile).pick(AWNINGS))
        }
        Gathering::Feast if tile.x % 3 == 0 && tile.y % 4 == 0 && is_open(tile) => Some("fair/bunting"),
        _ => None,
    };
    let shown = gatherings.0.iter().filter(|_| view.lens.shows_street() && view.floor() == Floor::GROUND);
    let places = shown.flat_map(|it| Area::around(it.centre, REACH).iter().map(|tile| (it.kind, tile)));
    let sprites = places.filter_map(|(kind, tile)| {
        let (sprite, foot) = (view.library.art.named(finery(kind, tile)?)?, tile.centre());
        let (sprite, mut place) = view.sprite_at(sprite, foot + sprite.offset(), foot.y, DrawOrder::Flat);
        place.translation.z += LAYERS as f32;
        Some((sprite, place))
    });
    sprites.collect()
}
