//! Furnishes one room of any shape, whose walls and doors already exist.

use super::{
    Maker, Setting,
    regions::Region,
    rules::Scope,
    site::{Need, Patch, Site, Structure},
};
use crate::{Interior, NodeId, prelude::*};

pub(crate) struct Chamber<'a> {
    pub template: Id<Detail>,
    pub floor: Floor,
    /// Its floor. All else counts as wall.
    pub tiles: &'a [Tile],
    /// The floor tiles that passages lead from.
    pub keep_clear: &'a [Tile],
    pub ground: Id<TileKind>,
    pub wealth: u8,
    pub seed: Seed,
}

/// The room is the root, and has a square for each of its tiles.
pub(crate) fn furnish_chamber(content: &Content, chamber: &Chamber) -> Interior {
    let Chamber { template, floor, tiles, wealth, seed, .. } = *chamber;
    let area = Area::bounding(tiles.iter().copied()).unwrap_or_default();
    let mut site = Site::new(area, floor, floor);
    let ground = content.details[template].ground.or(Some(chamber.ground));
    tiles.iter().for_each(|tile| {
        *site.at(tile.on(floor)) = Patch { structure: Structure::Open, ground, ..Patch::default() }
    });
    let mouths =
        chamber.keep_clear.iter().map(|tile| tile.on(floor)).filter(|&spot| site.get(spot).is_open());
    let mut entrances: Vec<_> = mouths.collect();
    if entrances.is_empty() {
        entrances.extend(tiles.first().map(|tile| tile.on(floor)));
    }
    entrances.iter().for_each(|&spot| site.at(spot).require(Need::Common));
    site.entrances = entrances;

    let middle = tiles.iter().copied().min_by_key(|tile| tile.on(floor).steps_to(area.centre().on(floor)));
    let setting = Setting {
        kind: None,
        style: None,
        wealth,
        storeys: 1,
        is_abandoned: false,
        facing: Dir::South,
        feature: None,
    };
    let mut maker = Maker::new(content, setting, site, template, middle.unwrap_or_default().on(floor));
    let rules = vec![content.details[template].children.as_slice()];
    let mut root = Region::new(NodeId::default(), rules, Scope { seed, ..Scope::default() });
    maker.lay_out(&mut root);
    if !root.children.is_empty() {
        maker.mend();
    }
    maker.fill(&root);
    maker.finish()
}
