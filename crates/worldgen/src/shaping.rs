//! Turns one change that a player makes to a previewed world into the settings of the next.

use burgage_atlas::{Edits, KeptTown, Place, Places, SettingsError, Stage, Stroke, WorldSettings};
use burgage_language::Name;

use crate::{
    prelude::*,
    stages::{
        cities::{Rule, SPACING},
        survey::Survey,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Stroke(Stroke),
    AddTown(Cell),
    MoveTown(CityId, Cell),
    RemoveTown(CityId),
    Pin(CityId, bool),
    Rename(Place, Name),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("A town needs dry, gentle land with room for its streets.")]
    UnfitGround,
    #[error("That is too near {0}, which is pinned.")]
    NearPin(String),
    #[error("A world needs at least one town.")]
    LastTown,
    #[error("That place comes of the years of history, and can be renamed once the game has begun.")]
    Gone,
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

/// A town goes to the nearest fit cell within this many of where it is put.
const NUDGE: i32 = 3;

/// `shown` is the world that the player is looking at. It may be behind the settings, by strokes or by stages.
pub fn edited(
    settings: &WorldSettings,
    shown: &Atlas,
    content: &Content,
    edit: Edit,
) -> Result<WorldSettings, EditError> {
    let mut next = settings.clone();
    let is_current = shown.stage >= Stage::Cultures
        && (&shown.settings.seed, shown.cells()) == (&settings.seed, settings.cells());
    let places = if is_current { Some(Places::of(shown, content)) } else { None };
    let places = match (edit, places) {
        (Edit::Stroke(stroke), places) => {
            next.edits.strokes.push(Arc::new(stroke));
            // Changes to towns that are not shown yet must not be forgotten.
            places.filter(|_| shown.settings.edits.places == settings.edits.places)
        }
        (Edit::Rename(place, name), Some(_)) => {
            let mut renamed = shown.clone();
            *renamed.name_mut(place).ok_or(EditError::Gone)? = name;
            Some(Places::of(&renamed, content))
        }
        (edit, Some(places)) => Some(change_towns(places, &mut next.cities, shown, content, edit)?),
        (_, None) => return Err(EditError::Gone),
    };
    next.edits = Edits { places: places.map(Arc::new).or(next.edits.places), ..next.edits };
    next.check(content)?;
    Ok(next)
}

fn change_towns(
    mut places: Places,
    wanted: &mut u32,
    atlas: &Atlas,
    content: &Content,
    edit: Edit,
) -> Result<Places, EditError> {
    let index =
        |city: CityId| Some(city.index()).filter(|&index| index < atlas.sites.len()).ok_or(EditError::Gone);
    let is_full = atlas.shortfall().is_none();
    match edit {
        Edit::AddTown(cell) => {
            let cell = town_site(atlas, content, cell, None)?;
            places.towns.push(KeptTown { cell, is_pinned: true, ..Default::default() });
            *wanted += u32::from(is_full);
        }
        Edit::MoveTown(city, cell) => {
            let town = &mut places.towns[index(city)?];
            (town.cell, town.is_pinned) = (town_site(atlas, content, cell, Some(city))?, true);
        }
        Edit::RemoveTown(_) if atlas.sites.len() == 1 => return Err(EditError::LastTown),
        Edit::RemoveTown(city) => {
            places.cleared.push(places.towns.remove(index(city)?).cell);
            *wanted -= u32::from(is_full && *wanted > 1);
        }
        Edit::Pin(city, is_pinned) => places.towns[index(city)?].is_pinned = is_pinned,
        Edit::Stroke(_) | Edit::Rename(..) => {}
    }
    Ok(places)
}

/// Where a town that is put on a cell would stand. `moving` is the town itself, if it stands elsewhere now.
pub fn town_site(
    atlas: &Atlas,
    content: &Content,
    cell: Cell,
    moving: Option<CityId>,
) -> Result<Cell, EditError> {
    let cell = nearest_site(atlas, content, cell, |_| true).ok_or(EditError::UnfitGround)?;
    let is_in_the_way = |&city: &CityId| {
        Some(city) != moving && atlas.site(city).cell.steps_to(cell) <= SPACING && atlas.is_pinned(city)
    };
    atlas
        .city_ids()
        .find(is_in_the_way)
        .map_or(Ok(cell), |city| Err(EditError::NearPin(atlas.site(city).name.text.clone())))
}

/// The nearest cell to one, within a few, that the placement rule and `suits` allow.
pub(crate) fn nearest_site(
    atlas: &Atlas,
    content: &Content,
    cell: Cell,
    suits: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let near = Area::around(atlas.cells().contains(cell).then_some(cell)?, NUDGE);
    let survey = Survey::of(atlas, near.grown(6).intersection(atlas.cells()));
    let rule = Rule::new(atlas, content, &survey);
    let is_fit = |&site: &Cell| {
        rule.weight(site).is_some_and(|weight| weight > 0.0) && rule.has_room(site) && suits(site)
    };
    near.intersection(atlas.cells())
        .iter()
        .filter(is_fit)
        .min_by(|a, b| a.distance(cell).total_cmp(&b.distance(cell)))
}
