//! Founds a town during the game, at a place that the player has chosen.

use burgage_atlas::{RouteKind, TOWN_RADIUS};

use crate::{
    link::{new_road, new_sea_lane},
    prelude::*,
    shaping::nearest_site,
    stages::{
        cities::{Rule, SPACING},
        cultures::Namer,
        survey::Survey,
    },
};

/// How many of the nearest ports are tried for a sea lane.
const PORTS_TRIED: usize = 6;
/// In cells.
const VILLAGE_CLEARANCE: i32 = 3;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SiteError {
    #[error("A town needs dry, gentle land, clear of roads, villages and dungeons.")]
    UnfitGround,
    #[error("That is too near {0}.")]
    TooNear(String),
    #[error("No road or ship could reach a town there. Try the coast.")]
    Unreachable,
}

/// Where a town that is put on a cell would stand. `is_built_up` says which cells have streets.
pub fn free_site(
    atlas: &Atlas,
    content: &Content,
    cell: Cell,
    is_built_up: impl Fn(Cell) -> bool,
) -> Result<Cell, SiteError> {
    let crowding = |cell: Cell| atlas.sites.iter().find(|site| site.cell.steps_to(cell) <= SPACING);
    let is_free = |cell: Cell| {
        let roads =
            atlas.routes.iter().filter(|route| route.kind == RouteKind::Road).map(|route| &route.cells);
        let mut trails = atlas.dungeons.iter().filter_map(|site| site.trail_bounds());
        crowding(cell).is_none()
            && atlas.villages.iter().all(|site| site.centre.cell().steps_to(cell) > VILLAGE_CLEARANCE)
            && trails.all(|trail| !trail.cells().grown(TOWN_RADIUS).contains(cell))
            && roads
                .chain(atlas.villages.iter().map(|site| &site.lane_cells))
                .all(|cells| !cells.contains(&cell))
            && !Area::around(cell, TOWN_RADIUS - 1).iter().any(&is_built_up)
    };
    let refusal =
        || crowding(cell).map_or(SiteError::UnfitGround, |site| SiteError::TooNear(site.name.text.clone()));
    nearest_site(atlas, content, cell, is_free).ok_or_else(refusal)
}

/// Adds a town on a [free site](free_site), with a road or a sea lane to the nearest other. It is of its parent's people,
/// or else of those whose land it is.
pub fn found_town(
    atlas: &Atlas,
    content: &Content,
    cell: Cell,
    parent: Option<CityId>,
    seed: Seed,
) -> Result<Atlas, SiteError> {
    let survey = Survey::of(atlas, Area::around(cell, 2 * TOWN_RADIUS).intersection(atlas.cells()));
    let culture =
        parent.map(|parent| atlas.site(parent).culture).or(atlas.culture_at[cell]).unwrap_or_default();
    let mut site = CitySite { culture, ..Rule::new(atlas, content, &survey).site(cell) };
    site.name = Namer::new(atlas, content).new_town(&site, &survey, seed);
    let mut others: Vec<_> = atlas.city_ids().collect();
    others.sort_by_key(|&city| atlas.site(city).cell.distance(cell) as u32);
    let (mut grown, town, landmass) = (atlas.clone(), CityId(atlas.sites.len() as u32), site.landmass);
    grown.sites.push(site);
    let by_land = others.iter().filter(|&&city| atlas.site(city).landmass == landmass).take(2);
    let mut ports = others.iter().filter(|&&city| atlas.site(city).is_port).take(PORTS_TRIED);
    let road = by_land.into_iter().find_map(|&city| new_road(&grown, content, city, town));
    let route = road
        .or_else(|| ports.find_map(|&city| new_sea_lane(&grown, city, town)))
        .ok_or(SiteError::Unreachable)?;
    grown.routes.push(Arc::new(route));
    Ok(grown)
}
