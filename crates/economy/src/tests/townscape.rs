//! What grown towns look like, tile by tile: their bridges, gates, fields and houses.

use std::collections::BTreeSet;

use burgage_chunk::{Sources, TileCache, TileData};
use burgage_content::schema::Shape;
use burgage_grid::{Dir, Grid, flood};
use burgage_layout::Use;

use super::*;

const SEEDS: [&str; 6] = ["oak", "elm", "ash", "yew", "fir", "box"];
/// In tiles: the most that a bridge may run over water.
const LONGEST_BRIDGE: usize = 30;

struct Surveyed {
    name: String,
    town: Arc<Town>,
    tiles: Grid<Tile, TileData>,
}

/// Every town of some worlds, after thirty years.
static TOWNS: LazyLock<Vec<Surveyed>> = LazyLock::new(|| {
    let towns = |seed| {
        let mut world = resume(&founded(&small(seed)));
        pass_years(&mut world, 30);
        let sources =
            Sources::new(world.content().clone(), world.geography().fields().clone(), world.towns());
        let survey = |(number, town): (usize, &Arc<Town>)| {
            let mut cache = TileCache::default();
            let tiles = Grid::from_fn(town.area(), |tile| *cache.get(&sources, tile));
            Surveyed { name: format!("{seed} {number}"), town: town.clone(), tiles }
        };
        sources.towns.iter().enumerate().map(survey).collect::<Vec<_>>()
    };
    SEEDS.into_iter().flat_map(towns).collect()
});

impl Surveyed {
    fn usage(&self, tile: Tile) -> Option<Use> {
        Some(self.tiles.get(tile)?.town?.usage)
    }

    /// Each patch of tiles that have a use.
    fn patches(&self, usage: Use) -> Vec<Vec<Tile>> {
        let has_use = |tile: Tile| self.usage(tile) == Some(usage);
        let mut left: BTreeSet<_> = self.tiles.area().iter().filter(|&tile| has_use(tile)).collect();
        let next = || {
            let first = left.pop_first()?;
            let patch: Vec<_> = flood(first, Area::around(first, 60), has_use).positions_of(true).collect();
            left.retain(|tile| !patch.contains(tile));
            Some(patch)
        };
        std::iter::from_fn(next).collect()
    }
}

#[test]
fn bridges_go_straight_from_bank_to_bank() {
    let (content, mut bridges, mut faults) = (Content::built_in(), 0, Vec::new());
    let decks = [content.land.bridge, content.land.stone_bridge];
    for it in &*TOWNS {
        let ground = |tile: Tile| it.tiles.get(tile).map(|data| data.ground);
        let is_deck = |tile: &Tile| ground(*tile).is_some_and(|ground| decks.contains(&ground));
        let is_ashore = |tile: Tile| {
            ground(tile)
                .is_none_or(|ground| content.tiles[ground].terrain == burgage_content::schema::Terrain::Land)
        };
        let crosses = |tile: Tile, dir: Dir| {
            let runs = [dir, dir.opposite()].map(|dir| (dir, tile.ray(dir).take_while(is_deck).count()));
            let lands =
                |&(dir, _): &(Dir, usize)| tile.ray(dir).find(|tile| !is_deck(tile)).is_some_and(is_ashore);
            runs.iter().all(lands) && runs[0].1 + runs[1].1 <= LONGEST_BRIDGE
        };
        for deck in it.patches(Use::Bridge) {
            let square =
                deck.iter().filter(|&&tile| crosses(tile, Dir::East) || crosses(tile, Dir::South)).count();
            faults.extend((10 * square < 8 * deck.len()).then_some((&it.name, deck[0], square, deck.len())));
            bridges += 1;
        }
    }
    assert!(bridges >= 40 && faults.is_empty(), "of {bridges}: {faults:?}");
}

#[test]
fn the_road_shows_through_every_gate() {
    let (content, mut gates, mut faults) = (Content::built_in(), 0, Vec::new());
    for it in &*TOWNS {
        // A wall hides the tile north of it, and a tower hides two.
        let is_hidden = |tile: Tile| {
            let [near, far] = [1, 2].map(|south| it.usage(tile.offset(0, south)));
            matches!(near, Some(Use::TownWall | Use::Tower)) || far == Some(Use::Tower)
        };
        // Less than a square of the wall's thickness is a notch, where a street grazes it.
        for gate in it.patches(Use::Gate).into_iter().filter(|gate| gate.len() >= 4) {
            let shows = gate.iter().any(|&tile| it.tiles[tile].object.is_none() && !is_hidden(tile));
            let is_open = gate.iter().all(|&tile| it.tiles[tile].is_walkable(&content));
            faults.extend((!shows || !is_open).then_some((&it.name, gate[0], gate.len())));
            gates += 1;
        }
    }
    assert!(gates >= 40 && faults.is_empty(), "of {gates}: {faults:?}");
}

#[test]
fn fields_lie_on_ground_that_suits_them() {
    let (content, mut adapted) = (Content::built_in(), 0);
    for it in &*TOWNS {
        for (tile, data) in it.tiles.iter() {
            let instead = &content.covers.of_biome(data.biome).instead;
            assert!(instead.iter().all(|pair| pair.0 != data.ground), "{} at {tile:?}", it.name);
            adapted += usize::from(
                data.town.is_some_and(|town| instead.iter().any(|pair| Some(pair.0) == town.ground)),
            );
        }
    }
    assert!(adapted > 0, "some town is where its usual fields would not do");
}

#[test]
fn at_most_65_in_100_of_a_citys_buildings_are_plain_rectangles() {
    let share = |it: &Surveyed| {
        let shapes: Vec<_> = it.town.buildings().map(|building| building.shape).collect();
        (shapes.len() >= 100)
            .then(|| 100 * shapes.iter().filter(|&&shape| shape == Shape::Rectangle).count() / shapes.len())
    };
    let shares: Vec<_> = TOWNS.iter().filter_map(share).collect();
    println!("{shares:?}");
    assert!(shares.len() >= 12 && shares.iter().all(|&share| share <= 65), "{shares:?}");
}
