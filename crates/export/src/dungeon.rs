//! One dungeon, as data and as text.

use std::{
    io::{self, Write},
    sync::Arc,
};

use burgage_content::schema::Purpose;

use crate::{
    Error,
    edition::Edition,
    plain::{printable, rows, write_table},
    prelude::*,
    tiles::{RegionData, passage_letter},
    write_json,
};

const LEGEND: &str =
    "# wall  . floor  + door  < stairs up  > stairs down  X both  & furniture  h hiding place";
const SECRETS: &str = "L locked door  $ treasure  k key  ^ trap  P prowler";
/// The tiles of land shown round an entrance.
const SURROUNDINGS: i32 = 16;

pub(crate) struct Dungeon<'a> {
    id: DungeonId,
    sources: &'a Sources,
    content: &'a Content,
    site: &'a DungeonSite,
    interior: Arc<Interior>,
    has_secrets: bool,
}

#[derive(Serialize)]
struct DungeonData<'a> {
    id: u32,
    name: &'a str,
    kind: &'a str,
    entrance: Spot,
    #[serde(flatten)]
    region: RegionData,
    rooms: Vec<DetailData<'a>>,
    locks: Vec<LockData>,
    traps: Vec<DetailData<'a>>,
    prowlers: Vec<DetailData<'a>>,
    treasure: Vec<DetailData<'a>>,
}

#[derive(Serialize)]
struct DetailData<'a> {
    kind: &'a str,
    name: &'a str,
    at: Spot,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth: Option<u32>,
}

#[derive(Serialize)]
struct LockData {
    at: Spot,
    difficulty: u8,
    key: Option<Spot>,
}

/// The rectangle that shows one floor. On the ground, that is the land round the entrance.
pub(crate) fn frame(sources: &Sources, id: DungeonId, floor: Floor) -> Result<Area<Tile>, Error> {
    let found = sources.fields.atlas().dungeons.get(id.index()).zip(sources.interior(PlaceId::Dungeon(id)));
    let (site, interior) = found.ok_or_else(|| Error::NotFound(format!("there is no dungeon {}", id.0)))?;
    let entrance = (floor == Floor::GROUND).then(|| Area::around(site.entrance, SURROUNDINGS));
    entrance.or(bounds(&interior, |other| other == floor).map(|area| area.grown(1))).ok_or_else(|| {
        let (name, deepest) = (printable(&site.name.text), site.deepest().0);
        Error::NotFound(format!("{name} has no floor {}; its floors run from 0 to {deepest}", floor.0))
    })
}

fn bounds(interior: &Interior, is_wanted: impl Fn(Floor) -> bool) -> Option<Area<Tile>> {
    Area::bounding(interior.squares().filter(|(spot, _)| is_wanted(spot.floor)).map(|(spot, _)| spot.tile))
}

impl<'a> Dungeon<'a> {
    pub(crate) fn find(edition: &'a Edition, id: DungeonId) -> Self {
        let (sources, site) = (&edition.sources, edition.atlas().dungeon(id));
        let interior = sources.interior(PlaceId::Dungeon(id)).expect("the dungeon was looked for first");
        Self { id, sources, content: &sources.content, site, interior, has_secrets: edition.has_secrets() }
    }

    fn details(&self, is_wanted: impl Fn(&Node) -> bool) -> Vec<DetailData<'a>> {
        let data = |node: &Node| {
            let detail = &self.content.details[node.kind];
            let worth = Some(detail.worth).filter(|&it| it > 0);
            DetailData { kind: &detail.id, name: &detail.name, at: node.at, worth }
        };
        self.interior.nodes().map(|(_, node)| node).filter(|node| is_wanted(node)).map(data).collect()
    }

    fn having(&self, purpose: Purpose) -> Vec<DetailData<'a>> {
        self.details(|node| self.content.details[node.kind].serves(purpose))
    }

    fn rooms(&self) -> Vec<DetailData<'a>> {
        let passage = self.content.dungeons[self.site.kind].passage;
        self.details(|node| self.content.details[node.kind].nature == Nature::Room && node.kind != passage)
    }

    fn treasure(&self) -> Vec<DetailData<'a>> {
        self.details(|node| self.content.delving.treasures.contains(&node.kind))
    }

    /// The interior has no squares on the ground floor, so only the entrance is marked there.
    fn walk_letter(&self, spot: Spot) -> char {
        let Some(square) = self.interior.square(spot) else {
            return if spot == self.site.entrance.into() { '>' } else { ' ' };
        };
        let object = square.object.map(|object| &self.content.tiles[object]);
        let thing = square.thing.map(|thing| &self.content.details[self.interior.node(thing).kind]);
        let is_blocked =
            object.is_some_and(|it| it.blocks_movement) || thing.is_some_and(|it| it.blocks_movement);
        object.and_then(|it| it.passage).map_or(if is_blocked { '#' } else { '.' }, passage_letter)
    }

    pub(crate) fn write_data(&self, out: &mut dyn Write) -> io::Result<()> {
        let area = bounds(&self.interior, |_| true).unwrap_or(self.site.grounds());
        let floor = |z: Floor| (z, rows(&Grid::from_fn(area, |tile| self.walk_letter(tile.on(z)))));
        let floors = [Floor::GROUND, Floor::CELLAR].into_iter().chain(self.site.floors());
        let key_to =
            |lock| self.interior.nodes().find(|(_, node)| node.opens == Some(lock)).map(|(_, key)| key.at);
        let locks = self.interior.locks();
        let locks = locks.map(|(at, lock)| LockData { at, difficulty: lock.difficulty, key: key_to(at) });
        let data = DungeonData {
            id: self.id.0,
            name: &self.site.name.text,
            kind: &self.content.dungeons[self.site.kind].id,
            entrance: self.site.entrance.into(),
            region: RegionData::new(area, floors.map(floor)),
            rooms: self.rooms(),
            locks: locks.collect(),
            traps: self.having(Purpose::Trap),
            prowlers: self.having(Purpose::Prowler),
            treasure: self.treasure(),
        };
        write_json(out, &data)
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (site, kind) = (self.site, &self.content.dungeons[self.site.kind]);
        let (levels, place) = (site.depth(), site.whereabouts(self.sources.fields.atlas()));
        let title =
            format!("{} (\"{}\"), {place}: {}, {levels}", site.name.text, site.name.meaning, kind.name);
        writeln!(out, "{}\n{}", printable(&title), printable(&kind.description))?;
        writeln!(out, "The entrance is at {}, {}.", site.entrance.x, site.entrance.y)?;
        for (floor, level) in site.floors().zip(1..) {
            let Some(area) = bounds(&self.interior, |other| other == floor) else { continue };
            writeln!(out, "\nLevel {level} (floor {}), from {}, {}\n", floor.0, area.min.x, area.min.y)?;
            rows(&self.map(area, floor)).iter().try_for_each(|row| writeln!(out, "{}", row.trim_end()))?;
        }
        writeln!(out, "\n{LEGEND}")?;
        if !self.has_secrets {
            return Ok(());
        }
        writeln!(out, "{SECRETS}\n")?;
        let lists =
            [self.rooms(), self.having(Purpose::Trap), self.having(Purpose::Prowler), self.treasure()];
        let rows = site.floors().zip(1..).map(|(floor, level): (_, u8)| {
            let [rooms, traps, prowlers, treasure] =
                lists.each_ref().map(|list| list.iter().filter(move |it| it.at.floor == floor));
            let (worth, prowlers): (u32, Vec<_>) =
                (treasure.filter_map(|it| it.worth).sum(), prowlers.map(|it| it.name).collect());
            [
                level.to_string(),
                rooms.count().to_string(),
                traps.count().to_string(),
                worth.to_string(),
                prowlers.join(", "),
            ]
        });
        write_table(out, ["Level", "Rooms", "Traps", "Treasure", "Prowlers"], rows)
    }

    fn map(&self, area: Area<Tile>, floor: Floor) -> Grid<Tile, char> {
        let mut letters = Grid::from_fn(area, |tile| self.walk_letter(tile.on(floor)));
        let layers = [
            (self.details(|node| self.content.details[node.kind].blocks_movement), '&'),
            (self.having(Purpose::Hiding), 'h'),
            (self.treasure(), '$'),
            (self.having(Purpose::Key), 'k'),
            (self.having(Purpose::Trap), '^'),
            (self.having(Purpose::Prowler), 'P'),
        ];
        let marks =
            layers.iter().flat_map(|(details, letter)| details.iter().map(|detail| (detail.at, *letter)));
        for (at, letter) in marks.chain(self.interior.locks().map(|(at, _)| (at, 'L'))) {
            if let Some(mark) = letters.get_mut(at.tile).filter(|_| at.floor == floor) {
                *mark = letter;
            }
        }
        letters
    }
}
