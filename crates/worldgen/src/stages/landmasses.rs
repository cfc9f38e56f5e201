//! Stage 4: finds each body of land and classes it by fuzzy logic, and finds the seas between them.

use std::cmp::Reverse;

use burgage_atlas::{Landmass, LandmassId, Sea};
use burgage_content::schema::LandmassCurves;

use super::{AtlasDraft, Recipe, landform_scale, mean_side};
use crate::{
    prelude::*,
    tools::{raster, regions::bodies},
};

/// On the default map.
const MOST_SEAS: f32 = 5.0;
/// A sea's heart is at least this many cells from land and from the map's edge.
const LEAST_SEA_REACH: f32 = 7.0;

/// Landmasses are numbered from the largest down.
pub(super) fn chart_landmasses(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>) {
    let (atlas, content) = (&mut draft.0, &recipe.content);
    let mut lands = bodies(atlas.cells(), |cell| atlas.surface[cell] == Surface::Land);
    lands.sort_by_key(|land| Reverse(land.len()));
    let all_land = lands.iter().map(Vec::len).sum::<usize>() as f32;
    let inland = raster::distance_to(atlas.cells(), |cell| atlas.surface[cell] == Surface::Sea);

    let mut landmass_at = Grid::filled(atlas.cells(), None);
    let mut landmasses = Vec::new();
    for (id, land) in (0..).map(LandmassId).zip(&lands) {
        land.iter().for_each(|&cell| landmass_at[cell] = Some(id));
        let size = land.len() as f32;
        let comfort: f32 =
            land.iter().map(|&cell| content.biomes[atlas.biomes[cell]].habitability.get()).sum();
        landmasses.push(Landmass {
            name: Default::default(),
            kind: classify(&content.world.landmasses, size, size / all_land, comfort / size),
            cells: land.len() as u32,
            bounds: Area::bounding(land.iter().copied()).unwrap_or_default(),
            heart: land.iter().copied().max_by(|&a, &b| inland[a].total_cmp(&inland[b])).unwrap_or_default(),
        });
    }
    (atlas.landmass_at, atlas.landmasses) = (Arc::new(landmass_at), Arc::new(landmasses));
}

/// The class with the highest fuzzy membership, where "and" is `min`, "not" is `1 - x` and "somewhat" is `sqrt`.
fn classify(curves: &LandmassCurves, cells: f32, share_of_land: f32, habitability: f32) -> LandmassKind {
    let habitable = curves.habitable.at(habitability).clamp(0.0, 1.0);
    let continent = curves.dominant.at(share_of_land).min(curves.large.at(cells)).min(habitable.sqrt());
    let liveable = curves.roomy.at(cells).min(habitable);
    let memberships = [
        (LandmassKind::DesertIsland, (1.0 - continent).min(1.0 - liveable)),
        (LandmassKind::Island, (1.0 - continent).min(liveable)),
        (LandmassKind::Continent, continent),
    ];
    memberships.into_iter().fold(memberships[0], |best, next| if next.1 > best.1 { next } else { best }).0
}

/// Takes the most open water first, and keeps each sea well away from those before it.
pub(super) fn chart_seas(mut draft: ResMut<AtlasDraft>) {
    let atlas = &mut draft.0;
    let (cells, inside) = (atlas.cells(), atlas.cells().grown(-1));
    let reach =
        raster::distance_to(cells, |cell| atlas.surface[cell] != Surface::Sea || !inside.contains(cell));
    let mut open: Vec<_> = reach.iter().filter(|(_, reach)| **reach >= LEAST_SEA_REACH).collect();
    let mut seas = Vec::new();
    for _ in 0..(MOST_SEAS * landform_scale(cells)) as usize {
        let Some(&(heart, &reach)) = open.iter().max_by(|a, b| a.1.total_cmp(b.1)) else { break };
        seas.push(Sea { name: Default::default(), heart, reach: reach as u32 });
        let apart = (2.0 * reach).max(0.3 * mean_side(cells) / landform_scale(cells).sqrt());
        open.retain(|(cell, _)| cell.distance(heart) > apart);
    }
    atlas.seas = Arc::new(seas);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_depends_on_both_size_and_habitability() {
        let curves = &Content::built_in().world.landmasses;
        assert_eq!(classify(curves, 8000.0, 0.3, 0.6), LandmassKind::Continent);
        assert_eq!(classify(curves, 300.0, 0.01, 0.6), LandmassKind::Island);
        assert_eq!(classify(curves, 300.0, 0.01, 0.1), LandmassKind::DesertIsland);
        assert_eq!(classify(curves, 6.0, 0.0, 1.0), LandmassKind::DesertIsland);
        assert_eq!(classify(curves, 100.0, 1.0, 0.6), LandmassKind::Island);
    }
}
