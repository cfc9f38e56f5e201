//! Grows the towns of a world without an economy.

use burgage_atlas::CityId;
use burgage_chunk::survey;
use burgage_layout::{Condition, Town};

use super::*;

/// For each town of a world: how many buildings are begun, and the percentage walled and paved.
const AGES: [(usize, u8); 3] = [(400, 100), (120, 100), (160, 45)];
const HAMLET: (usize, u8) = (10, 0);
const DECAY: [Condition; 3] = [Condition::Abandoned, Condition::Burnt, Condition::Ruined];

pub(crate) fn settled(wild: &Sources) -> Sources {
    Sources { towns: wild.fields.atlas().city_ids().map(|city| town(wild, city)).collect(), ..wild.clone() }
}

/// The first two towns each found a daughter, whose road has to find its way through what they have built.
pub(crate) fn colonised(settled: &Sources) -> Sources {
    let (content, before) = (&settled.content, settled.fields.atlas());
    let mut atlas = Atlas::clone(before);
    for parent in before.city_ids().take(2) {
        burgage_worldgen::found_daughter(
            &mut atlas,
            content,
            parent,
            before.seed.with(parent.0.into()),
            |_| false,
        );
    }
    let atlas = Arc::new(atlas);
    let mut sources =
        Sources { fields: Arc::new(settled.fields.with_atlas(atlas.clone())), ..settled.clone() };
    for town in sources.towns.iter_mut().map(Arc::make_mut) {
        atlas.routes[before.routes.len()..].iter().for_each(|road| town.make_way(&road.line, 3));
        grow(town, content, (30, 100), 4);
    }
    let daughters: Vec<_> =
        atlas.city_ids().skip(before.sites.len()).map(|city| town(&sources, city)).collect();
    sources.towns.extend(daughters);
    sources
}

fn town(Sources { content, fields, .. }: &Sources, city: CityId) -> Arc<Town> {
    let mut town = Town::plan(&survey(fields, content, city), content);
    grow(&mut town, content, *AGES.get(city.index()).unwrap_or(&HAMLET), 1);
    Arc::new(town)
}

/// Builds every kind in turn, and leaves some unfinished and some decayed.
fn grow(town: &mut Town, content: &Content, (buildings, percent): (usize, u8), turn: u32) {
    for (n, kind) in content.buildings.ids().cycle().take(buildings).enumerate() {
        let Some(building) = town.begin(content, kind, turn) else { continue };
        town.set_progress(building, if n % 7 == 6 { (n % 100) as u8 } else { 100 }, turn);
        if n % 14 == 3 {
            town.set_condition(building, DECAY[n % DECAY.len()], turn);
        }
    }
    town.set_wall_progress(percent, turn);
    town.set_paving(percent, turn);
}
