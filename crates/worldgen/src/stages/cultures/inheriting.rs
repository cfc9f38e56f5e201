//! Gives the names of an earlier world to whatever now lies where their bearers did.

use burgage_atlas::{CultureId, DungeonId, FeatureId, KeptName, Namesake, Place, RiverId, SeaId};
use burgage_language::Name;

use crate::{
    prelude::*,
    stages::{AtlasDraft, Kept, Origins, Recipe},
};

/// How many cells the heart of a sea or a feature may move, beyond its own size, and still be the same one.
const DRIFT: f32 = 8.0;
/// A town that is named for a resource keeps the name while it has this much.
const STILL_RICH: u8 = 20;

pub(crate) fn inherit_names(
    mut draft: ResMut<AtlasDraft>,
    recipe: Res<Recipe>,
    kept: Res<Kept>,
    origins: Res<Origins>,
) {
    let (atlas, kept) = (&mut draft.0, &*kept.0);
    for (site, town) in atlas
        .sites
        .iter_mut()
        .zip(&origins.0)
        .filter_map(|(site, &origin)| Some((site, &kept.towns[origin?])))
    {
        let is_chosen = town.is_pinned || town.name.meaning.is_empty();
        if is_chosen || town.culture == Some(site.culture) && is_true_of(&town.name, site, &recipe.content) {
            site.name = town.name.clone();
        }
    }
    for (id, (_, name)) in (0..).map(CultureId).zip(&kept.peoples) {
        give(atlas, Place::People(id), name);
    }
    let mut rivers = Grid::filled(atlas.cells(), None);
    for (id, river) in (0..).map(RiverId).zip(atlas.rivers.iter()) {
        river.cells.iter().rev().skip(1).for_each(|&cell| rivers[cell] = Some(id));
    }
    for kept in &kept.names {
        if let Some(place) = heir(atlas, &rivers, kept) {
            give(atlas, place, &kept.name);
        }
    }
}

/// Dungeons are named afresh with each world, unless a player has named them.
pub(crate) fn inherit_dungeon_names(mut draft: ResMut<AtlasDraft>, kept: Res<Kept>) {
    let atlas = &mut draft.0;
    for kept in
        kept.0.names.iter().filter(|kept| kept.of == Namesake::Dungeon && kept.name.meaning.is_empty())
    {
        let sites =
            (0..).map(DungeonId).zip(atlas.dungeons.iter()).map(|(id, site)| (id, site.entrance.cell(), 0.0));
        if let Some(name) = nearest(sites, kept.cell).and_then(|id| atlas.name_mut(Place::Dungeon(id))) {
            name.clone_from(&kept.name);
        }
    }
}

/// The first claim wins, unless a later name is the player's own.
fn give(atlas: &mut Atlas, place: Place, name: &Name) {
    if let Some(slot) = atlas
        .name_mut(place)
        .filter(|slot| slot.text.is_empty() || name.meaning.is_empty() && !slot.meaning.is_empty())
    {
        slot.clone_from(name);
    }
}

fn heir(atlas: &Atlas, rivers: &Grid<Cell, Option<RiverId>>, kept: &KeptName) -> Option<Place> {
    let mut near: Vec<_> = Area::around(kept.cell, 2).intersection(atlas.cells()).iter().collect();
    near.sort_by_key(|cell| cell.steps_to(kept.cell));
    match kept.of {
        Namesake::Land => near.iter().find_map(|&cell| atlas.landmass_at[cell]).map(Place::Land),
        Namesake::River => near.iter().find_map(|&cell| rivers[cell]).map(Place::River),
        Namesake::Sea => {
            let seas = (0..).map(SeaId).zip(atlas.seas.iter());
            nearest(seas.map(|(id, sea)| (id, sea.heart, 2.0 * sea.reach as f32)), kept.cell).map(Place::Sea)
        }
        Namesake::Feature(kind) => {
            let alike =
                (0..).map(FeatureId).zip(atlas.features.iter()).filter(|(_, feature)| feature.kind == kind);
            nearest(alike.map(|(id, feature)| (id, feature.heart, feature.reach.length() / 2.0)), kept.cell)
                .map(Place::Feature)
        }
        Namesake::Dungeon => None,
    }
}

/// Of things with a heart and a size.
fn nearest<T>(things: impl Iterator<Item = (T, Cell, f32)>, cell: Cell) -> Option<T> {
    let near = things.filter(|(_, heart, size)| heart.distance(cell) <= size + DRIFT);
    near.min_by_key(|(_, heart, _)| heart.steps_to(cell)).map(|(thing, ..)| thing)
}

/// Whether a town still has the water or the riches that its name speaks of.
fn is_true_of(name: &Name, site: &CitySite, content: &Content) -> bool {
    let holds = |fact: &String| match fact.as_str() {
        "coast" | "bay" | "mouth" => site.is_port,
        "river" | "ford" | "lake" => site.has_fresh_water,
        other => content.resources.find(other).is_none_or(|resource| site.riches[resource] >= STILL_RICH),
    };
    let mut claims = name
        .meaning
        .split(' ')
        .filter_map(|word| content.words.find(word))
        .map(|word| &content.words[word].facts);
    claims.all(|facts| facts.is_empty() || facts.iter().any(holds))
}
