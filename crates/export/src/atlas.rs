//! The whole world, as data and as text.

use std::io::{self, Write};

use burgage_atlas::{LandmassKind, Surface};

use crate::{
    edition::Edition,
    plain::{printable, rows, write_table},
    prelude::*,
    remake, write_json,
};

/// The text map's greatest width, in letters. Its greatest height is half of this.
const SKETCH_WIDTH: u32 = 100;
/// The elevation from which the sketch shows mountains.
const MOUNTAINS: f32 = 0.45;

#[derive(Serialize)]
struct WorldData<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    /// Whether the code gives this land and these towns.
    code_is_whole: bool,
    mods: Vec<String>,
    turn: u32,
    width: i32,
    height: i32,
    elevation: Vec<&'a [f32]>,
    surface: Vec<String>,
    landmasses: Vec<LandmassData<'a>>,
    rivers: Vec<RiverData<'a>>,
    features: Vec<FeatureData<'a>>,
    cities: Vec<CityData<'a>>,
    villages: Vec<VillageData<'a>>,
    realms: Vec<RealmData>,
    routes: Vec<RouteData<'a>>,
    dungeons: Vec<DungeonData<'a>>,
}

#[derive(Serialize)]
struct FeatureData<'a> {
    name: &'a str,
    kind: String,
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct LandmassData<'a> {
    id: usize,
    name: &'a str,
    kind: &'static str,
    cells: u32,
}

#[derive(Serialize)]
struct RiverData<'a> {
    name: &'a str,
    path: &'a [Cell],
}

#[derive(Serialize)]
struct CityData<'a> {
    id: usize,
    name: &'a str,
    meaning: &'a str,
    x: i32,
    y: i32,
    landmass: u32,
    culture: &'a str,
    biome: &'a str,
    port: bool,
    population: u32,
    centre: Tile,
}

#[derive(Serialize)]
struct VillageData<'a> {
    id: usize,
    name: &'a str,
    kind: &'a str,
    x: i32,
    y: i32,
    city: u32,
    population: u32,
    centre: Tile,
}

#[derive(Serialize)]
struct RealmData {
    id: RealmId,
    name: String,
    capital: CityId,
    cities: Vec<CityId>,
    ruler: NotableId,
}

#[derive(Serialize)]
struct RouteData<'a> {
    from: u32,
    to: u32,
    kind: &'static str,
    path: &'a [Cell],
}

#[derive(Serialize)]
struct DungeonData<'a> {
    id: usize,
    name: &'a str,
    kind: &'a str,
    x: i32,
    y: i32,
    entrance: Spot,
    city: u32,
    under_town: bool,
    levels: u8,
}

pub(crate) fn write_data(out: &mut dyn Write, edition: &Edition) -> io::Result<()> {
    let world = edition.world;
    let (atlas, content) = (world.atlas(), world.content());
    let landmasses = atlas.landmasses.iter().enumerate().map(|(id, land)| LandmassData {
        id,
        name: &land.name.text,
        kind: landmass_kind(land.kind),
        cells: land.cells,
    });
    let cities = atlas.sites.iter().zip(burgage_sim::populations(world)).enumerate();
    let cities = cities.map(|(id, (site, population))| CityData {
        id,
        name: &site.name.text,
        meaning: &site.name.meaning,
        x: site.cell.x,
        y: site.cell.y,
        landmass: site.landmass.0,
        culture: &atlas.cultures[site.culture.index()].name.text,
        biome: &content.biomes[atlas.biomes[site.cell]].id,
        port: site.is_port,
        population,
        centre: site.centre,
    });
    let villages = atlas.villages.iter().zip(burgage_sim::headcounts(world).villages).enumerate();
    let villages =
        villages.filter(|&(_, (_, people))| people > 0).map(|(id, (site, population))| VillageData {
            id,
            name: &site.name.text,
            kind: &content.villages[site.kind].id,
            x: site.centre.cell().x,
            y: site.centre.cell().y,
            city: site.city.0,
            population,
            centre: site.centre,
        });
    let realms = burgage_sim::realms(world).into_iter().map(|it| RealmData {
        id: it.id,
        name: it.name,
        capital: it.capital,
        cities: it.towns,
        ruler: it.ruler,
    });
    let routes = atlas.routes.iter().map(|route| RouteData {
        from: route.from.0,
        to: route.to.0,
        kind: if route.kind == RouteKind::Road { "road" } else { "sea" },
        path: &route.cells,
    });
    let dungeons = edition.dungeons().map(|(id, site)| DungeonData {
        id: id.index(),
        name: &site.name.text,
        kind: &content.dungeons[site.kind].id,
        x: site.entrance.cell().x,
        y: site.entrance.cell().y,
        entrance: site.entrance.into(),
        city: site.city.0,
        under_town: site.is_under_town,
        levels: site.levels,
    });
    let rivers = atlas.rivers.iter().map(|river| RiverData { name: &river.name.text, path: &river.cells });
    let features = atlas.features.iter().map(|it| FeatureData {
        name: &it.name.text,
        kind: it.kind.name().to_lowercase(),
        x: it.heart.x,
        y: it.heart.y,
    });
    let Area { width, height, .. } = atlas.cells();
    let data = WorldData {
        seed: edition.seed(),
        code: edition.seed().map(|_| atlas.settings.code()),
        code_is_whole: atlas.settings.code_caveat().is_none(),
        mods: content.files().rule_changing_mods(),
        turn: world.clock().turn(),
        width,
        height,
        elevation: atlas.elevation.values().chunks(width as usize).collect(),
        surface: rows(&atlas.surface.map(|&surface| surface_letter(surface))),
        landmasses: landmasses.collect(),
        rivers: rivers.collect(),
        features: features.collect(),
        cities: cities.collect(),
        villages: villages.collect(),
        realms: realms.collect(),
        routes: routes.collect(),
        dungeons: dungeons.collect(),
    };
    write_json(out, &data)
}

pub(crate) fn write_text(out: &mut dyn Write, edition: &Edition, game: Game) -> io::Result<()> {
    let (world, atlas) = (edition.world, edition.atlas());
    match edition.seed() {
        Some(seed) => {
            writeln!(out, "Seed \"{}\", {}", printable(seed), world.clock().date())?;
            writeln!(out, "{}\nShare code: {}", outline(atlas), atlas.settings.code())?;
            match remake::command(world, game) {
                Some(command) => writeln!(out, "To make it again: {}\n", printable(&command))?,
                None => writeln!(out, "{}\n", remake::caveat(world))?,
            }
        }
        None => writeln!(
            out,
            "{}, {}\n{}\n",
            printable(&edition.world_name()),
            world.clock().date(),
            outline(atlas)
        )?,
    }
    rows(&sketch(edition)).iter().try_for_each(|row| writeln!(out, "{}", row.trim_end()))?;
    let dungeon = if edition.has_secrets() { "  > dungeon" } else { "" };
    writeln!(out, "\n@ city{dungeon}  + road  ~ river  ^ mountains  . land  o lake\n")?;
    let rows = burgage_sim::summaries(world).into_iter().map(|city| {
        let site = atlas.site(city.id);
        [
            city.id.0.to_string(),
            city.name,
            site.name.meaning.clone(),
            city.rank.name().to_lowercase(),
            city.population.to_string(),
            atlas.landmasses[site.landmass.index()].name.text.clone(),
            format!("{}, {}", site.cell.x, site.cell.y),
            format!("{}, {}", site.centre.x, site.centre.y),
        ]
    });
    write_table(out, ["Id", "City", "Meaning", "Rank", "People", "Land", "Cell", "Centre tile"], rows)?;
    if edition.dungeons().next().is_none() {
        return Ok(());
    }
    let rows = atlas.dungeons.iter().enumerate().map(|(id, site)| {
        [
            id.to_string(),
            site.name.text.clone(),
            world.content().dungeons[site.kind].name.clone(),
            site.levels.to_string(),
            site.whereabouts(atlas),
            format!("{}, {}", site.entrance.x, site.entrance.y),
        ]
    });
    writeln!(out)?;
    write_table(out, ["Id", "Dungeon", "Kind", "Levels", "Where", "Entrance tile"], rows)
}

/// "256 by 256 cells: 3 continents, 14 islands, 61 rivers and 40 cities".
pub(crate) fn outline(atlas: &Atlas) -> String {
    let continents = atlas.landmasses.iter().filter(|land| land.kind == LandmassKind::Continent).count();
    format!(
        "{} by {} cells: {}, {}, {} and {}",
        atlas.settings.width,
        atlas.settings.height,
        tally(continents, "continent"),
        tally(atlas.landmasses.len() - continents, "island"),
        tally(atlas.rivers.len(), "river"),
        tally(atlas.sites.len(), "city"),
    )
}

pub(crate) fn landmass_kind(kind: LandmassKind) -> &'static str {
    match kind {
        LandmassKind::Continent => "continent",
        LandmassKind::Island => "island",
        LandmassKind::DesertIsland => "desert_island",
    }
}

/// The world shrunk to fit a terminal, whose letters are twice as tall as they are wide.
fn sketch(edition: &Edition) -> Grid<Cell, char> {
    let atlas = edition.atlas();
    let step = atlas.settings.width.max(atlas.settings.height).div_ceil(SKETCH_WIDTH) as i32;
    let shrunk = |cell: Cell| Cell::new(cell.x / step, cell.y / (2 * step));
    let mut sketch = Grid::from_fn(Area::spanning(Cell::new(0, 0), shrunk(atlas.cells().max())), |letter| {
        let cell = atlas.cells().clamp(Cell::new(letter.x * step + step / 2, letter.y * 2 * step + step));
        match atlas.surface[cell] {
            Surface::Sea => ' ',
            Surface::Lake => 'o',
            Surface::Land if atlas.elevation[cell] > MOUNTAINS => '^',
            Surface::Land => '.',
        }
    });
    let long_rivers = atlas.rivers.iter().filter(|river| river.cells.len() as i32 > 6 * step);
    let roads = atlas.routes.iter().filter(|route| route.kind == RouteKind::Road);
    let entrances: Vec<_> = edition.dungeons().map(|(_, site)| site.entrance.cell()).collect();
    let marks = (long_rivers.flat_map(|river| &river.cells).map(|cell| (cell, '~')))
        .chain(roads.flat_map(|road| &road.cells).map(|cell| (cell, '+')))
        .chain(entrances.iter().map(|cell| (cell, '>')))
        .chain(atlas.sites.iter().map(|site| (&site.cell, '@')));
    marks.for_each(|(&cell, mark)| sketch[shrunk(cell)] = mark);
    sketch
}

fn surface_letter(surface: Surface) -> char {
    match surface {
        Surface::Sea => '.',
        Surface::Lake => 'o',
        Surface::Land => '#',
    }
}
