//! Nothing overlaps or stands in water, every door can be walked to, and nobody is cut off.

use burgage_layout::TownTile;

use super::*;

/// The turns after which a town is checked: a hamlet, a village, a town half walled, a city, and full.
const AGES: [u32; 5] = [8, 50, 200, 420, 1200];

pub(crate) struct Survey<'a> {
    pub name: &'a str,
    pub content: &'a Content,
    pub site: &'a Site,
    pub town: &'a Town,
    pub tiles: Grid<Tile, Option<TownTile>>,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(name: &'a str, content: &'a Content, site: &'a Site, town: &'a Town) -> Self {
        Self { name, content, site, town, tiles: town.tiles(content, town.area()) }
    }

    pub(crate) fn assert_sound(&self) {
        assert_eq!(self.town.check(self.site.ground.area()), Ok(()), "{}", self.name);
        self.assert_nothing_overlaps();
        self.assert_only_spans_and_piers_are_wet();
        self.assert_doors_are_reached();
        self.assert_nobody_is_cut_off();
    }

    pub(crate) fn is_open(&self, tile: Tile) -> bool {
        match self.tiles[tile] {
            Some(built) => built.object.is_none_or(|object| !self.content.tiles[object].blocks_movement),
            None => self.site.ground[tile].is_road() || !self.site.ground[tile].is_wet(),
        }
    }

    fn assert_nothing_overlaps(&self) {
        let name = self.name;
        for building in self.town.buildings() {
            for (tile, part) in building.footprint.iter() {
                let Some(built) = self.tiles[tile] else {
                    assert_eq!(part, Part::Common, "{name}: nothing is at {tile:?}");
                    continue;
                };
                assert_eq!(self.site.ground[tile], SiteTile::Land, "{name}: a lot covers {tile:?}");
                let is_own = built.building == Some(building.id) || part == Part::Common;
                let is_edge = !building.footprint.area().grown(-1).contains(tile);
                assert!(is_own || is_edge && part != Part::Door, "{name}: two lots cover {tile:?}");
            }
        }
        let streets = self.town.streets();
        let on_streets = streets.iter().flat_map(|street| &street.line.0).map(|&at| Tile::containing(at));
        for tile in on_streets.chain(self.town.wall_tiles()) {
            assert_eq!(self.tiles[tile].unwrap().lot, None, "{name}: a lot blocks {tile:?}");
        }
    }

    fn assert_only_spans_and_piers_are_wet(&self) {
        for (tile, built) in self.tiles.iter().filter_map(|(tile, built)| Some((tile, (*built)?))) {
            let (is_wet, name) = (self.site.ground[tile].is_wet(), self.name);
            let is_span = built.usage == Use::Bridge || built.object == Some(self.content.towns.water_gate);
            assert!(is_wet == is_span || built.usage == Use::Quay, "{name}: {tile:?}");
        }
    }

    /// Wild ground may be wooded, so the walk keeps to what the town has cleared and the world's roads.
    fn assert_doors_are_reached(&self) {
        let is_way =
            |tile| (self.tiles[tile].is_some() || self.site.ground[tile].is_road()) && self.is_open(tile);
        let reached = flood(self.town.centre(), self.town.area(), is_way);
        for building in self.town.buildings() {
            assert!(!building.doors.is_empty());
            for (tile, part) in building.footprint.iter() {
                let must_be_reached = part == Part::Door || part.is_inside();
                assert!(reached[tile] || !must_be_reached, "{}: {tile:?}", self.name);
            }
        }
    }

    /// Whoever could walk to the centre or off the grounds before the town was built still can.
    fn assert_nobody_is_cut_off(&self) {
        let area = self.town.area();
        let escapes = |is_open: &dyn Fn(Tile) -> bool| {
            let out = flood(area.grown(1).min, area.grown(1), |tile| !area.contains(tile) || is_open(tile));
            let home = flood(self.town.centre(), area, is_open);
            move |tile: Tile| out[tile] || home[tile]
        };
        let before = escapes(&|tile| self.site.ground[tile].is_road() || !self.site.ground[tile].is_wet());
        let after = escapes(&|tile| self.is_open(tile));
        if let Some(tile) = area.iter().find(|&tile| before(tile) && self.is_open(tile) && !after(tile)) {
            panic!("{}: {tile:?} is cut off\n{}", self.name, self.sketch(tile));
        }
    }

    /// The first letter of what blocks each tile near one.
    fn sketch(&self, middle: Tile) -> String {
        let area = Area::around(middle, 9).intersection(self.town.area());
        let symbol = |tile: Tile| match self.tiles[tile] {
            _ if tile == middle => "@",
            Some(TownTile { object: Some(object), .. }) if !self.is_open(tile) => {
                &self.content.tiles[object].id[..1]
            }
            _ if !self.is_open(tile) => "~",
            Some(TownTile { lot: Some(_), .. }) => ",",
            _ => ".",
        };
        area.iter().flat_map(|tile| [symbol(tile), if tile.x == area.max().x { "\n" } else { "" }]).collect()
    }
}

#[test]
fn towns_are_sound_on_every_site_and_at_every_age() {
    let content = Content::built_in();
    for (name, site, mut town) in plans(&content, 7) {
        let mut from = 0;
        for age in AGES {
            grow(&mut town, &content, from..age);
            Survey::new(&name, &content, &site, &town).assert_sound();
            from = age;
        }
    }
}
