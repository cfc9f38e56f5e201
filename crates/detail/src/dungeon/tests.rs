//! Properties of every kind of dungeon, over many seeds. `BURGAGE_SEEDS=100` tries that many of each.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use burgage_content::schema::Passage;
use burgage_grid::CHUNK_SIZE;
use pathfinding::prelude::bfs_reach;

use super::*;

static DUNGEONS: LazyLock<Vec<(DungeonSite, Interior)>> = LazyLock::new(|| {
    let (content, seeds) =
        (Content::built_in(), std::env::var("BURGAGE_SEEDS").map_or(8, |n| n.parse().unwrap()));
    let sites = content.dungeons.iter().flat_map(|(id, kind)| (0..seeds).map(move |n| site(id, kind, n)));
    sites.map(|site| (dig(&content, &site), site)).map(|(interior, site)| (site, interior)).collect()
});

fn site(id: Id<DungeonKind>, kind: &DungeonKind, number: u64) -> DungeonSite {
    let seed = Seed::from_text(&kind.id).with(number);
    let levels = kind.levels.least + seed.below(kind.levels.range().count()) as u8;
    let mut site = DungeonSite::unnamed(id, seed, Tile::new(500 + 7 * number as i32, 300), levels);
    site.name.text = format!("{} {number}", kind.id);
    site
}

/// Walks a dungeon by its squares alone, as a player would.
struct Walker<'a> {
    content: &'a Content,
    interior: &'a Interior,
}

impl Walker<'_> {
    fn is_open(&self, spot: Spot) -> bool {
        let Self { content, interior } = *self;
        interior.square(spot).is_some_and(|square| {
            square.ground.into_iter().chain(square.object).all(|tile| !content.tiles[tile].blocks_movement)
                && square.thing.is_none_or(|it| !content.details[interior.node(it).kind].blocks_movement)
        })
    }

    fn passage(&self, spot: Spot) -> Option<Passage> {
        self.content.tiles[self.interior.square(spot)?.object?].passage
    }

    fn reach(&self, start: Spot, avoided: &BTreeSet<Spot>) -> BTreeSet<Spot> {
        let onward = |&here: &Spot| {
            let stairs = self.passage(here);
            let up = stairs.is_some_and(Passage::leads_up).then(|| here.up());
            let down = stairs.is_some_and(Passage::leads_down).then(|| here.down());
            let all = Dir::CARDINAL.map(|dir| here.step(dir)).into_iter().chain(up).chain(down);
            all.filter(|next| self.is_open(*next) && !avoided.contains(next))
        };
        bfs_reach(start, onward).collect()
    }

    fn having(&self, purpose: Purpose) -> Vec<Spot> {
        self.interior.having(self.content, purpose).map(|(_, node)| node.at).collect()
    }
}

fn each(check: impl Fn(&DungeonSite, Walker, &str)) {
    let content = &*Content::built_in();
    DUNGEONS.iter().for_each(|(site, interior)| check(site, Walker { content, interior }, &site.name.text));
}

fn touches(reached: &BTreeSet<Spot>, spot: Spot) -> bool {
    reached.contains(&spot) || Dir::CARDINAL.iter().any(|&dir| reached.contains(&spot.step(dir)))
}

#[test]
fn all_is_reached_with_the_keys_that_are_found_on_the_way_and_without_treading_on_a_trap() {
    each(|site, walker, name| {
        let (traps, start) = (walker.having(Purpose::Trap), site.entrance.on(Floor::CELLAR));
        let mut locked: BTreeSet<_> = walker.interior.locks().map(|(at, _)| at).collect();
        assert_eq!(locked.len(), usize::from(site.levels) + 1, "{name}");
        let mut rounds = 0;
        let reached = loop {
            let reached = walker.reach(start, &locked.iter().chain(&traps).copied().collect());
            let keys = walker.interior.nodes().filter(|(_, node)| touches(&reached, node.at));
            if keys.filter(|(_, key)| key.opens.is_some_and(|lock| locked.remove(&lock))).count() == 0 {
                break reached;
            }
            rounds += 1;
        };
        assert!(locked.is_empty() && rounds == 2, "{name}: {locked:?} after {rounds} rounds");
        for (spot, square) in walker.interior.squares() {
            let is_safe = walker.is_open(spot) && !traps.contains(&spot);
            assert_eq!(reached.contains(&spot), is_safe, "{name}: {spot:?}");
            assert!(square.thing.is_none() || touches(&reached, spot), "{name}: {spot:?}");
        }
    });
}

#[test]
fn stairs_come_in_pairs_and_some_levels_have_two() {
    let doubled = std::cell::Cell::new(0);
    each(|site, walker, name| {
        let stairs = walker.interior.squares().filter_map(|(spot, _)| Some((spot, walker.passage(spot)?)));
        let mut downs = 0;
        for (spot, passage) in stairs.filter(|(spot, _)| spot.floor <= DungeonSite::TOP) {
            let (above, below) = (walker.passage(spot.up()), walker.passage(spot.down()));
            assert!(!passage.leads_up() || above.is_some_and(Passage::leads_down), "{name}");
            assert!(!passage.leads_down() || below.is_some_and(Passage::leads_up), "{name}");
            downs += u8::from(passage.leads_down());
        }
        doubled.set(doubled.get() + usize::from(downs >= site.levels));
    });
    assert!(doubled.get() > DUNGEONS.len() / 4, "{doubled:?}");
}

/// A loop goes round a mass of rock that the outer void does not reach, and that is larger than a column.
#[test]
fn every_level_has_a_loop() {
    each(|site, walker, name| {
        for floor in site.floors() {
            let is_rock = |tile: &Tile| {
                let square = walker.interior.square(tile.on(floor));
                square.is_none_or(|it| {
                    it.object.is_some_and(|object| walker.content.tiles[object].blocks_movement)
                })
            };
            let squares = walker.interior.squares().filter(|(spot, _)| spot.floor == floor);
            let area = Area::bounding(squares.map(|(spot, _)| spot.tile)).unwrap();
            let (mut rock, mut masses): (BTreeSet<_>, _) = (area.iter().filter(is_rock).collect(), 0);
            while let Some(&first) = rock.first() {
                let joined = |tile: &Tile| {
                    tile.neighbours8().into_iter().filter(|near| area.contains(*near) && is_rock(near))
                };
                masses += usize::from(bfs_reach(first, joined).filter(|tile| rock.remove(tile)).count() >= 5);
            }
            assert!(masses >= 2, "{name}: {floor:?}");
        }
    });
}

#[test]
fn each_level_holds_more_treasure_than_the_one_above_and_the_hoard_is_on_the_last() {
    each(|site, Walker { content, interior }, name| {
        let mut worths = BTreeMap::<Floor, u32>::new();
        for (_, node) in interior.nodes().filter(|(_, node)| content.delving.treasures.contains(&node.kind)) {
            *worths.entry(node.at.floor).or_default() += content.details[node.kind].worth;
        }
        let worths: Vec<_> = site.floors().map(|floor| worths[&floor]).collect();
        assert!(worths.windows(2).all(|pair| pair[0] < pair[1]), "{name}: {worths:?}");
        let chest = hoard(content, interior).unwrap();
        assert_eq!(interior.node(chest).at.floor, site.deepest(), "{name}");
        assert!(interior.children(chest).count() > 0, "{name}");
    });
}

#[test]
fn every_level_has_traps_prowlers_and_places_to_hide() {
    each(|site, walker, name| {
        for purpose in [Purpose::Trap, Purpose::Prowler, Purpose::Hiding] {
            let spots = walker.having(purpose);
            let is_on = |floor: Floor| spots.iter().any(|at| at.floor == floor);
            assert!(site.floors().all(is_on), "{name}: {purpose:?}");
        }
    });
}

#[test]
fn only_open_tiles_and_their_walls_are_stored_and_all_within_the_grounds() {
    each(|site, walker, name| {
        let is_dug = |spot: Spot| {
            walker.is_open(spot) || walker.interior.square(spot).is_some_and(|it| it.thing.is_some())
        };
        let mut touched = BTreeSet::new();
        for (spot, _) in walker.interior.squares() {
            let mut around = Area::around(spot.tile, 1).iter().map(|tile| tile.on(spot.floor));
            assert!(site.may_touch(Area::around(spot.tile, 0), spot.floor), "{name}: {spot:?}");
            let is_stored = |near: Spot| walker.interior.square(near).is_some();
            let is_sound = if is_dug(spot) { around.all(is_stored) } else { around.any(is_dug) };
            assert!(is_sound, "{name}: {spot:?}");
            touched.insert((spot.floor, spot.tile.cell()));
        }
        assert_eq!(touched, walker.interior.chunks().collect());
        let dense = usize::from(site.levels) * site.grounds().len();
        assert!(touched.len() * (CHUNK_SIZE * CHUNK_SIZE) as usize <= dense / 2, "{name}");
    });
}

#[test]
fn a_site_always_gives_the_same_dungeon() {
    let (site, interior) = &DUNGEONS[0];
    assert!(dig(&Content::built_in(), site) == *interior && DUNGEONS[1].1 != *interior);
}

#[test]
fn the_least_and_most_that_a_mod_may_ask_for_can_be_dug() {
    let mut content = Content::load(burgage_content::Files::built_in()).unwrap();
    content.delving.traps = u8::MAX;
    for (id, kind) in content.dungeons.iter() {
        for chambers in [DungeonKind::CHAMBERS.least, DungeonKind::CHAMBERS.most] {
            let level = digging::dig_level(kind.digging, chambers, Seed::from_text("extremes"));
            let walks = level.walks_from(level.open().next().unwrap(), |_| true);
            assert!(level.chambers >= 4 && level.open().all(|tile| walks[tile].is_some()), "{}", kind.id);
        }
        let deepest = DungeonSite { levels: DungeonKind::MOST_LEVELS, ..site(id, kind, 0) };
        assert_eq!(dig(&content, &deepest).floors().next(), Some(deepest.deepest()));
    }
}

#[test]
fn nearly_every_level_has_a_set_piece_and_none_has_that_of_the_level_above() {
    let (content, mut levels, mut staged) = (Content::built_in(), 0, 0);
    for (site, interior) in DUNGEONS.iter() {
        let is_piece = |kind| content.dungeons[site.kind].set_pieces.iter().any(|piece| piece.room == kind);
        let pieces: Vec<_> =
            interior.nodes().map(|(_, node)| node).filter(|node| is_piece(node.kind)).collect();
        assert!(
            pieces
                .windows(2)
                .all(|pair| pair[0].kind != pair[1].kind || pair[0].at.floor != pair[1].at.floor.up())
        );
        (levels, staged) = (levels + site.floors().count(), staged + pieces.len());
    }
    assert!(100 * staged >= 95 * levels, "{staged} of {levels}");
}
