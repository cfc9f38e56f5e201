//! Walks furnished towns from their centres, knowing only what the tiles say.

use std::collections::{HashMap, HashSet};

use burgage_layout::Use;

use super::*;

#[derive(Clone, Copy, Default)]
struct Footing {
    is_blocked: bool,
    passage: Option<Passage>,
}

struct Streets(HashMap<Spot, Footing>);

impl Streets {
    fn of(content: &Content, Furnished { town, interiors }: &Furnished) -> Self {
        let footing = |object| Footing {
            is_blocked: content.tiles[object].blocks_movement,
            passage: content.tiles[object].passage,
        };
        let tiles = town.tiles(content, town.built_area().grown(8));
        let outside = tiles.iter().map(|(tile, made)| {
            (tile.into(), made.and_then(|made| made.object).map(footing).unwrap_or_default())
        });
        let mut spots: HashMap<Spot, _> = outside.collect();
        for (_, interior) in interiors {
            for (spot, square) in interior.squares() {
                let is_off_ground = spot.floor != Floor::GROUND;
                assert!(!is_off_ground || square.ground.is_some(), "nothing to stand on at {spot:?}");
                let is_indoors = tiles[spot.tile].is_some_and(|made| made.usage == Use::Room);
                let is_a_wall = square.object.is_some_and(|object| content.tiles[object].passage.is_none());
                assert!(is_off_ground || is_indoors || !is_a_wall, "a wall stands outdoors at {spot:?}");
                let here = spots.entry(spot).or_default();
                *here = square.object.map_or(*here, footing);
                here.is_blocked |= has_blocking_thing(content, interior, spot);
            }
        }
        Self(spots)
    }

    fn is_open(&self, spot: Spot) -> bool {
        self.0.get(&spot).is_some_and(|footing| !footing.is_blocked)
    }

    fn walk(&self, reached: &mut HashSet<Spot>, from: Spot, shut: &HashSet<Spot>) {
        let mut frontier = vec![from];
        while let Some(here) = frontier.pop() {
            if self.is_open(here) && !shut.contains(&here) && reached.insert(here) {
                let passage = self.0[&here].passage;
                frontier.extend(Dir::CARDINAL.map(|dir| here.step(dir)));
                frontier.extend(passage.filter(|way| way.leads_up()).map(|_| here.up()));
                frontier.extend(passage.filter(|way| way.leads_down()).map(|_| here.down()));
            }
        }
    }

    fn stairs_meet(&self, spot: Spot) -> bool {
        let passage = |spot| self.0.get(&spot).and_then(|footing| footing.passage);
        passage(spot).is_some_and(Passage::leads_up) == passage(spot.up()).is_some_and(Passage::leads_down)
            && passage(spot).is_some_and(Passage::leads_down)
                == passage(spot.down()).is_some_and(Passage::leads_up)
    }
}

fn is_at_hand(reached: &HashSet<Spot>, spot: Spot) -> bool {
    reached.contains(&spot) || Dir::CARDINAL.iter().any(|&dir| reached.contains(&spot.step(dir)))
}

/// A visitor starts in the street with no keys, and picks up each that comes to hand.
#[test]
fn every_tile_stair_and_thing_can_be_reached_from_the_street_with_the_keys_found_on_the_way() {
    let (content, mut locks) = (Content::built_in(), 0);
    for furnished in TOWNS.iter() {
        let streets = Streets::of(&content, furnished);
        let interiors = furnished.interiors.iter().map(|(_, interior)| interior);
        let mut shut: HashSet<_> =
            interiors.clone().flat_map(Interior::locks).map(|(spot, _)| spot).collect();
        let keys: Vec<_> = interiors.flat_map(|interior| interior.having(&content, Purpose::Key)).collect();
        let mut reached = HashSet::new();
        locks += shut.len();
        let mut centre = Area::around(furnished.town.centre(), 1).iter().map(Spot::from);
        streets.walk(&mut reached, centre.find(|&spot| streets.is_open(spot)).unwrap(), &shut);
        while let Some(lock) = keys.iter().find_map(|(_, key)| {
            let is_found = is_at_hand(&reached, key.at) && !shut.contains(&key.at);
            key.opens.filter(|&lock| is_found && shut.contains(&lock) && is_at_hand(&reached, lock))
        }) {
            shut.remove(&lock);
            streets.walk(&mut reached, lock, &shut);
        }
        for (building, interior) in &furnished.interiors {
            let shown = shown(&content, building, interior);
            for (spot, _) in interior.locks() {
                assert!(!shut.contains(&spot), "a key is out of reach in {shown}");
            }
            for (spot, _) in interior.squares() {
                assert!(!streets.is_open(spot) || reached.contains(&spot), "{spot:?} is cut off in {shown}");
                assert!(streets.stairs_meet(spot), "the stairs at {spot:?} lead nowhere in {shown}");
            }
            for (_, node) in interior.nodes() {
                let (name, at) = (&content.details[node.kind].id, node.at);
                assert!(is_at_hand(&reached, at), "the {name} at {at:?} is out of reach in {shown}");
            }
        }
    }
    assert!(locks > 200, "only {locks} locks were tried");
}

#[test]
fn no_furniture_stands_in_a_doorway_or_on_stairs() {
    let content = Content::built_in();
    for (building, interior) in everything() {
        let blocks = |spot: Spot| has_blocking_thing(&content, interior, spot);
        for (spot, square) in interior.squares() {
            let is_clear = match square.object.and_then(|object| content.tiles[object].passage) {
                Some(Passage::Door) => {
                    !blocks(spot) && !Dir::CARDINAL.iter().any(|&dir| blocks(spot.step(dir)))
                }
                Some(_) => square.thing.is_none(),
                None => true,
            };
            assert!(is_clear, "{spot:?} in {}", plan(&content, building, interior));
        }
    }
}
