//! `world`, `history`, `region`, `town`, `building` and `dungeon`: each picks a subject and exports it.

use burgage_atlas::{CityId, DungeonId, Fields};
use burgage_content::no_such;
use burgage_export::{Audience, Export, FLOORS, LONGEST_REGION, Style, Subject, WORLD_SCALE_RANGE};
use burgage_grid::{Area, Floor, Tile};
use burgage_layout::BuildingId;

use crate::{
    checks::within, error::Error, flags::WorldFlags, game::Land, output::OutputFlags, prelude::*, progress,
    session::play_out,
};

/// A corner may lie outside the largest world, but not so far that sums overflow.
const FARTHEST: i32 = 1_000_000;

#[derive(Args)]
pub(crate) struct WorldCommand {
    #[command(flatten)]
    output: OutputFlags,
    /// Pixels a cell, from 1 to 32 [default: what comes nearest to 2048 pixels a side]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(WORLD_SCALE_RANGE))]
    scale: Option<u32>,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Args)]
pub(crate) struct HistoryCommand {
    #[command(flatten)]
    output: OutputFlags,
    /// Leave out the seed
    #[arg(long)]
    players: bool,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct RegionCommand {
    /// The west edge, in tiles. A cell is 32 tiles
    #[arg(value_parser = within(-FARTHEST..=FARTHEST))]
    x: i32,
    /// The north edge
    #[arg(value_parser = within(-FARTHEST..=FARTHEST))]
    y: i32,
    /// The width, up to 4096
    #[arg(value_name = "W", value_parser = within(1..=LONGEST_REGION))]
    width: i32,
    /// The height, up to 4096
    #[arg(value_name = "H", value_parser = within(1..=LONGEST_REGION))]
    height: i32,
    #[command(flatten)]
    tiles: TileFlags,
}

#[derive(Args)]
pub(crate) struct TownCommand {
    /// The town's id or name, as `burgage world` lists them
    #[arg(value_name = "ID", allow_negative_numbers = true)]
    town: String,
    #[command(flatten)]
    tiles: TileFlags,
}

#[derive(Args)]
pub(crate) struct BuildingCommand {
    /// The town's id or name, as `burgage world` lists them
    #[arg(allow_negative_numbers = true)]
    town: String,
    /// The building's id, as `burgage town` lists them. A map shows the ground floor unless told
    #[arg(value_name = "ID", allow_negative_numbers = true, value_parser = within(0..=u32::MAX))]
    building: u32,
    #[command(flatten)]
    tiles: TileFlags,
}

#[derive(Args)]
pub(crate) struct DungeonCommand {
    /// The dungeon's id or name, as `burgage world` lists them. A picture shows floor -2 unless told
    #[arg(value_name = "ID", allow_negative_numbers = true)]
    dungeon: String,
    #[command(flatten)]
    tiles: TileFlags,
}

#[derive(Args)]
struct TileFlags {
    #[command(flatten)]
    output: OutputFlags,
    /// Pixels a tile: 2, 4, 8, 16, 32 or 64 [default: 16, or up to 64 for a dd2vtt or with --key, and less if large]
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
    /// Lift the roofs to show a floor and its furniture: 0 is the ground, and -1 the cellars
    #[arg(long, value_name = "Z", allow_negative_numbers = true, value_parser = within(FLOORS))]
    floor: Option<i8>,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Args)]
struct LookFlags {
    /// Add a title, a compass, a scale and a legend
    #[arg(long)]
    key: bool,
    /// Add a grid: a square a tile, or lettered squares on a map of the world or a town's plan
    #[arg(long)]
    grid: bool,
    /// The style of a map of the world or of a town: relief, political or parchment
    #[arg(long, value_name = "NAME", value_parser = style)]
    style: Option<Style>,
    /// Make a players' copy, with no traps, secret ways, vaults, treasure or hooks
    #[arg(long)]
    players: bool,
}

impl LookFlags {
    fn applied_to(&self, export: Export) -> Result<Export, Error> {
        let export = Export {
            has_key: self.key,
            has_grid: self.grid,
            style: self.style,
            audience: audience(self.players),
            ..export
        };
        export.check()?;
        Ok(export)
    }
}

fn audience(is_for_players: bool) -> Audience {
    if is_for_players { Audience::Players } else { Audience::GameMaster }
}

fn style(text: &str) -> Result<Style, String> {
    let named = Style::ALL.into_iter().find(|it| it.name() == typed::folded(text));
    named.ok_or_else(|| "it must be relief, political or parchment".to_owned())
}

impl WorldCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let format = self.output.settle(Subject::World.formats(), flags)?;
        let export =
            self.look.applied_to(Export { scale: self.scale, ..Export::new(Subject::World, format) })?;
        match Land::of(flags)? {
            Some(Land { atlas, content }) if export.shows_only_sites(&atlas) => {
                let people = burgage_sim::first_headcounts(&atlas, &content);
                Ok(export.write_sites(&Fields::new(atlas.into()), &content, &people, self.output.file())?)
            }
            Some(land) => write(&export, &(land.settle(), Game::start()), &self.output),
            None => write(&export, &play_out(flags)?, &self.output),
        }
    }
}

impl HistoryCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let format = self.output.settle(Subject::History.formats(), flags)?;
        let export = Export { audience: audience(self.players), ..Export::new(Subject::History, format) };
        write(&export, &play_out(flags)?, &self.output)
    }
}

impl RegionCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let area = Area::new(Tile::new(self.x, self.y), self.width, self.height);
        let export = self.tiles.export(Subject::Region(area), flags)?;
        write(&export, &play_out(flags)?, &self.tiles.output)
    }
}

impl TownCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        // The town may be founded during the turns, so it is looked for after them.
        let any_town = self.tiles.export(Subject::Town(CityId(0)), flags)?;
        let played = play_out(flags)?;
        let city = find_town(&played.0, &self.town)?;
        write(&Export { subject: Subject::Town(city), ..any_town }, &played, &self.tiles.output)
    }
}

impl BuildingCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let id = BuildingId(self.building);
        let in_any_town = self.tiles.export(Subject::Building(CityId(0), id), flags)?;
        let played = play_out(flags)?;
        let subject = Subject::Building(find_town(&played.0, &self.town)?, id);
        write(&Export { subject, ..in_any_town }, &played, &self.tiles.output)
    }
}

impl DungeonCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let any_dungeon = self.tiles.export(Subject::Dungeon(DungeonId(0)), flags)?;
        let played = play_out(flags)?;
        let names = played.0.atlas().dungeons.iter().map(|site| site.name.text.as_str());
        let id = DungeonId(find("dungeon", names.collect(), self.dungeon.trim())?);
        write(&Export { subject: Subject::Dungeon(id), ..any_dungeon }, &played, &self.tiles.output)
    }
}

impl TileFlags {
    fn export(&self, subject: Subject, flags: &WorldFlags) -> Result<Export, Error> {
        let format = self.output.settle(subject.formats(), flags)?;
        self.look.applied_to(Export {
            scale: self.scale,
            floor: self.floor.map(Floor),
            ..Export::new(subject, format)
        })
    }
}

fn write(export: &Export, (world, game): &(World, Game), output: &OutputFlags) -> Result<(), Error> {
    // A spinner would garble an export that is printed on the terminal.
    let _spinner = output.file().map(|_| progress::spinner("Exporting"));
    Ok(export.write_from(world, *game, output.file())?)
}

pub(super) fn find_town(world: &World, wanted: &str) -> Result<CityId, Error> {
    let names = world.atlas().sites.iter().map(|site| site.name.text.as_str());
    find("town", names.collect(), wanted.trim()).map(CityId)
}

/// The id of a town or a dungeon, which is its index in `names`.
fn find(noun: &str, names: Vec<&str>, wanted: &str) -> Result<u32, Error> {
    let mut ids = 0..names.len() as u32;
    match wanted.parse::<i128>() {
        _ if names.is_empty() => Err(format!("this world has no {noun}s")),
        Ok(id) => (ids.find(|&other| i128::from(other) == id))
            .ok_or_else(|| format!("there is no {noun} {id}; the ids run from 0 to {}", names.len() - 1)),
        Err(_) => find_by_name(noun, &names, wanted),
    }
    .map_err(Error::failure)
}

/// Case and accents count only where they tell two names apart.
fn find_by_name(noun: &str, names: &[&str], wanted: &str) -> Result<u32, String> {
    let matching = |spelt: fn(&str) -> String| -> Vec<_> {
        (0..).zip(names).filter(|(_, name)| spelt(name) == spelt(wanted)).collect()
    };
    match (&matching(|name| typed::tidied(name).to_lowercase())[..], &matching(typed::folded)[..]) {
        ([(id, _), ..], _) | ([], [(id, _)]) => Ok(*id),
        ([], []) => Err(printable(&no_such(noun, wanted, names.iter().copied()))),
        ([], several) => {
            let choices: Vec<_> = several.iter().map(|(id, name)| format!("{name} ({id})")).collect();
            Err(printable(&format!("\"{wanted}\" could be the {noun} {}: give its id", choices.join(" or "))))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_without_its_accents_unless_that_could_mean_two() {
        let find = |wanted| find_by_name("town", &["Ørsåk", "Böl", "Bol", "Tèa", "Téa"], wanted);
        assert_eq!(["orsak", "bo\u{308}l", "BOL", "téa"].map(find), [Ok(0), Ok(1), Ok(2), Ok(4)]);
        assert_eq!(find("tea").unwrap_err(), "\"tea\" could be the town Tèa (3) or Téa (4): give its id");
    }
}
