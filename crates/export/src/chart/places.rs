//! The numbered places on a town's map.

use burgage_content::schema::BuildingKind;
use burgage_layout::{Condition, DistrictId};
use burgage_sim::TownNames;

use super::{
    Chart,
    key::{Entry, numbered},
    streets::FreeSpace,
};
use crate::{edition::Edition, prelude::*};

/// A map numbers the first figure of places, one more for each so many buildings, and no more than the last.
const COUNT: (usize, usize, usize) = (16, 25, 48);

pub(super) struct Notable {
    pub(super) place: PlaceId,
    at: Tile,
    /// `None` outside the town.
    pub(super) district: Option<DistrictId>,
}

/// How late a kind comes among those worth a number, and how much later each next one of it. A home has no place.
fn precedence(kind: &BuildingKind) -> Option<(u32, u32)> {
    Some(match kind {
        _ if kind.great || kind.estate.is_some() || kind.limit.is_some_and(|most| most.get() == 1) => (0, 1),
        _ if kind.signed => (1, 1),
        _ if kind.beds > 0 && kind.workers == 0 => return None,
        _ if kind.limit.is_some() => (2, 3),
        _ if kind.workers == 0 || kind.land.is_some() => (9, 20),
        _ => (if kind.serves.is_empty() { 6 } else { 4 }, 8),
    })
}

/// By district, and then from north to south.
pub(super) fn notable(edition: &Edition, city: CityId, area: Area<Tile>) -> Vec<Notable> {
    let (content, town) = (&edition.sources.content, &edition.sources.towns[city.index()]);
    // A ruin's map numbers what it once had.
    let is_lived_in = town.buildings().any(|building| building.condition == Condition::Kept);
    let shown = town.buildings().filter(|it| {
        it.is_finished()
            && area.contains(it.bounds.centre())
            && (it.condition == Condition::Kept || !is_lived_in)
    });
    let mut seen = BTreeMap::new();
    let ranked = shown.filter_map(|building| {
        let (first, step) = precedence(&content.buildings[building.kind])?;
        Some((*seen.entry(building.kind).and_modify(|rank| *rank += step).or_insert(first), building))
    });
    let mut ranked: Vec<_> = ranked.collect();
    // Each place makes the next of its district less likely, or all would be in the oldest streets.
    let (mut chosen, mut crowding) = (Vec::new(), vec![0; town.districts().len()]);
    while chosen.len() < (COUNT.0 + town.buildings().count() / COUNT.1).min(COUNT.2)
        && let Some(best) =
            (0..ranked.len()).min_by_key(|&n| ranked[n].0 * (4 + crowding[ranked[n].1.district.index()]))
    {
        let (_, building) = ranked.remove(best);
        crowding[building.district.index()] += 1;
        chosen.push(building);
    }

    let buildings =
        chosen.into_iter().map(|it| (PlaceId::Building(city, it.id), it.bounds.centre(), Some(it.district)));
    let dungeons = edition.dungeons().filter(|(_, site)| area.contains(site.entrance));
    let dungeons = dungeons.map(|(id, site)| {
        (
            PlaceId::Dungeon(id),
            site.entrance,
            town.is_built_up(site.entrance).then(|| town.district_at(site.entrance)),
        )
    });
    let mut all: Vec<_> =
        buildings.chain(dungeons).map(|(place, at, district)| Notable { place, at, district }).collect();
    all.sort_by_key(|it| (it.district.is_none(), it.district, it.at.y, it.at.x));
    all
}

/// Numbers them on the chart, and gives their legend.
pub(super) fn number(
    chart: &mut Chart,
    edition: &Edition,
    city: CityId,
    places: &[Notable],
    space: &mut FreeSpace,
) -> Vec<Entry> {
    let (content, town) = (&edition.sources.content, &edition.sources.towns[city.index()]);
    let names = TownNames::new(content, edition.atlas(), city, town);
    let (mut marks, mut entries) = (String::new(), Vec::new());
    for place in places {
        let Some(at) = space.take_near(chart.place(place.at.centre()), Vec2::splat(15.0), 1) else {
            continue;
        };
        let (name, note) = match (place.place, edition.sources.building(place.place)) {
            (PlaceId::Dungeon(id), _) => {
                (edition.atlas().dungeon(id).name.text.clone(), format!("The way down · dungeon {}", id.0))
            }
            (_, Some(building)) => {
                let title = burgage_sim::own_title(edition.world, city, building.id);
                let id = if edition.has_secrets() {
                    format!(" · building {}", building.id.0)
                } else {
                    String::new()
                };
                let name = title.unwrap_or_else(|| content.buildings[building.kind].spoken().to_string());
                (burgage_text::capitalised(&name), names.street_of(building).meaning + &id)
            }
            (_, None) => continue,
        };
        let number = entries.len() + 1;
        marks += &numbered(number, at);
        entries.push(Entry {
            heading: place.district.map_or("Outside the town".to_owned(), |it| names.district(it).meaning),
            symbol: numbered(number, Vec2::ZERO),
            name,
            note,
        });
    }
    chart.layer("Places", marks);
    entries
}
