//! Furnishing buildings and digging dungeons.

use burgage_atlas::DungeonSite;
use burgage_content::Content;
use burgage_detail::{dig, furnish};
use burgage_grid::{Seed, Tile};

use crate::{
    fixtures::{SEED, city_of, old_world},
    row::{Target::*, row},
    timing::Samples,
};

pub(crate) fn measure() {
    let content = Content::built_in();
    let world = old_world(content.clone());
    let city = city_of(&world, |city| city.buildings >= 400);
    let town = &burgage_sim::sources(&world).towns[city.id.index()];
    let homes = town.buildings().filter(|one| content.buildings[one.kind].beds > 0 && !one.is_compound());
    row(
        "furnishing a home",
        Samples::of(homes, |home| furnish(&content, town, home)).median(),
        "ms",
        AtMost(1.0),
    );
    let all = Samples::of(0..3, |_| Vec::from_iter(town.buildings().map(|one| furnish(&content, town, one))));
    row(
        &format!("every interior of a city of {} buildings", city.buildings),
        all.median(),
        "ms",
        AtMost(500.0),
    );

    let kinds = content.dungeons.iter().map(|(id, kind)| {
        let seed = |number| Seed::from_text(SEED).with(number);
        let site = |number| DungeonSite::unnamed(id, seed(number), Tile::new(500, 500), kind.levels.most);
        Samples::of((0..15).map(site), |site| dig(&content, &site)).median()
    });
    row(
        "a dungeon of the slowest kind, at its deepest",
        kinds.collect::<Samples>().greatest(),
        "ms",
        AtMost(50.0),
    );
}
