//! What a traveller sees of a town: where it stands, how it is built, and what rises over its roofs.

use std::cmp::Reverse;

use burgage_atlas::{FeatureKind, LandmassKind, River, Surface, compass};
use burgage_layout::{Condition, Town};
use burgage_sim::{Prose, TownNames};
use burgage_text::{counted, listed, round_number, spelt, tidied};

use crate::{edition::Edition, prelude::*};

/// In cells: how far off a town can be said to be near the sea, or within sight of a range or a forest.
const NEAR: i32 = 8;
/// The most landmarks that are named.
const LANDMARKS: usize = 3;

pub(super) fn describe(edition: &Edition, art: &Art, report: &CityReport) -> Prose {
    let city = report.summary.id;
    let sight = Sight { edition, city, town: &edition.sources.towns[city.index()] };
    let sentences = match report.summary.population {
        0 => vec![Some(sight.setting("lies in ruins")), sight.skyline(), Some(sight.decay())],
        _ => vec![
            Some(sight.setting(sight.either(["stands", "lies"]))),
            sight.skyline(),
            sight.houses(art),
            sight.landmarks(),
            sight.work_in_hand(report),
            sight.inn(),
        ],
    };
    let works = report.achievements.great_works.iter().map(|&(work, _)| {
        (edition.sources.content.great_works[work].name.to_lowercase(), Page::Work(city, work))
    });
    let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    Prose::linking(&tidied(&text), &works.collect::<Vec<_>>())
}

struct Sight<'a> {
    edition: &'a Edition<'a>,
    city: CityId,
    town: &'a Town,
}

impl Sight<'_> {
    /// One of two wordings, so that the entries do not all run alike.
    fn either<'w>(&self, wordings: [&'w str; 2]) -> &'w str {
        self.edition.atlas().seed.branch(wordings[0]).with(self.city.0.into()).pick(wordings)
    }

    fn standing(&self) -> impl Iterator<Item = &Building> {
        self.town.buildings().map(|it| &**it).filter(|it| it.is_finished() && it.condition == Condition::Kept)
    }

    fn setting(&self, verb: &str) -> String {
        let (atlas, site) = (self.edition.atlas(), self.edition.atlas().site(self.city));
        let is_within = |cells, surface| {
            Area::around(site.cell, cells).iter().any(|cell| atlas.surface.get(cell) == Some(&surface))
        };
        let homes =
            self.town.buildings().map(|it| it.bounds.centre()).filter(|&it| self.town.is_built_up(it));
        let streets: BTreeSet<_> = homes.map(Tile::cell).chain([site.cell]).map(Cell::xy).collect();
        let is_beside = |cell: Cell| Area::around(cell, 1).iter().any(|near| streets.contains(&near.xy()));
        let touches = |surface| {
            let mut near = streets.iter().flat_map(|&(x, y)| Area::around(Cell::new(x, y), 1).iter());
            near.any(|cell| atlas.surface.get(cell) == Some(&surface))
        };
        let is_on_the_sea = site.is_port || touches(Surface::Sea);
        let rivers =
            atlas.rivers.iter().filter(|river| river.cells.iter().any(|cell| streets.contains(&cell.xy())));
        let away = |river: &River| river.cells.iter().map(|cell| cell.steps_to(site.cell)).min();
        let water = match rivers.min_by_key(|river| (away(river), Reverse(river.cells.len()))) {
            Some(river) if is_on_the_sea => match river.cells.last() {
                Some(&mouth) if is_beside(mouth) && atlas.surface[mouth] == Surface::Sea => {
                    format!("where the river {} meets the sea", river.name.text)
                }
                _ => format!("by the sea, on the river {}", river.name.text),
            },
            None if is_on_the_sea => self.either(["by the sea", "on the shore of the sea"]).to_owned(),
            Some(river) => format!("on the river {}", river.name.text),
            None if touches(Surface::Lake) => "beside a lake".to_owned(),
            None if is_within(NEAR, Surface::Sea) => "a little way from the sea".to_owned(),
            None => "inland".to_owned(),
        };
        let (land, biome) = (
            &atlas.landmasses[site.landmass.index()],
            &self.edition.sources.content.biomes[atlas.biomes[site.cell]],
        );
        let isle = if land.kind == LandmassKind::Continent { "" } else { "the island of " };
        format!(
            "{} {verb} {water}, in the {} country of {isle}{}.",
            site.name.text,
            biome.name.to_lowercase(),
            land.name.text
        )
    }

    fn skyline(&self) -> Option<String> {
        let (atlas, site) = (self.edition.atlas(), self.edition.atlas().site(self.city));
        let features =
            atlas.features.iter().filter(|it| matches!(it.kind, FeatureKind::Range | FeatureKind::Forest));
        let away = |heart: Cell| heart.steps_to(site.cell);
        let nearest =
            features.filter(|it| (3..=2 * NEAR).contains(&away(it.heart))).min_by_key(|it| away(it.heart))?;
        let side = compass(site.centre, nearest.heart.tiles().centre());
        Some(match nearest.kind {
            FeatureKind::Range => format!("To the {side} rise the {}.", nearest.title()),
            _ => format!("{} darkens the land to the {side}.", nearest.title()),
        })
    }

    fn houses(&self, art: &Art) -> Option<String> {
        let (atlas, mut counts) = (self.edition.atlas(), BTreeMap::<_, u32>::new());
        for home in self.standing().filter(|it| self.edition.sources.content.buildings[it.kind].beds > 0) {
            *counts
                .entry(art.materials_of(home, *atlas.biomes.clamped(home.bounds.centre().cell())))
                .or_default() += 1;
        }
        let ([walls, roofs], _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        let people = &atlas.cultures[atlas.site(self.city).culture.index()].name.text;
        let approach = match self
            .town
            .walls()
            .filter(|&wall| self.town.progress_of(wall) == 100 && self.town.tiles_of(wall).next().is_some())
            .count()
        {
            0 if self.town.wall_progress() > 0 => "Behind a half-built wall,".to_owned(),
            0 => self.either(["No wall shuts it in, and", "It has no wall, and"]).to_owned(),
            1 => self.either(["Within its wall,", "Behind its gates,"]).to_owned(),
            walls => format!("Within its {} walls,", spelt(walls as u32)),
        };
        Some(format!("{approach} the {people} have built with {walls}, under roofs of {roofs}."))
    }

    /// The largest of the buildings that are one of a kind.
    fn landmarks(&self) -> Option<String> {
        let content = &self.edition.sources.content;
        let mut great: Vec<_> = self
            .standing()
            .filter(|it| {
                let kind = &content.buildings[it.kind];
                kind.great
                    || (kind.limit.is_some() && kind.estate.is_none() && kind.beds == 0 && it.storeys > 1)
            })
            .collect();
        great.sort_by_key(|it| Reverse((content.buildings[it.kind].great, it.bounds.len())));
        let mut kinds = BTreeSet::new();
        great.retain(|it| kinds.insert(it.kind));
        let names = listed(
            great.iter().take(LANDMARKS).map(|it| format!("the {}", content.buildings[it.kind].spoken())),
        );
        let lead = self.either(["Over the roofs you make out", "Your eye goes first to"]);
        (!names.is_empty()).then(|| format!("{lead} {names}."))
    }

    fn work_in_hand(&self, report: &CityReport) -> Option<String> {
        let sites = report.works.iter().filter(|work| work.builders > 0 && work.blocker.is_none());
        let building =
            sites.filter_map(|work| self.town.building(work.building?)).max_by_key(|it| it.bounds.len())?;
        let (kind, street) = (
            self.edition.sources.content.buildings[building.kind].spoken(),
            self.names().street_of(building),
        );
        let lead = self.either(["Hammers ring in", "There is sawing and shouting in"]);
        Some(format!("{lead} {}, where {} is going up.", street.meaning, counted(1, &kind)))
    }

    fn inn(&self) -> Option<String> {
        let inns = self.standing().filter(|it| self.edition.sources.content.buildings[it.kind].signed);
        let (inn, names) =
            (inns.min_by_key(|it| it.bounds.centre().steps_to(self.town.centre()))?, self.names());
        let lead = self.either(["A stranger is sent to", "Travellers put up at"]);
        Some(format!("{lead} the {}, in {}.", names.sign(inn)?.meaning, names.district(inn.district).meaning))
    }

    fn decay(&self) -> String {
        let (all, roofed) =
            (self.town.buildings().count(), self.town.buildings().filter(|it| it.has_roof()).count());
        let roofs = match roofed {
            0 => "none has a roof".to_owned(),
            1 => "one still has a roof".to_owned(),
            _ => format!("{} still have roofs", spelt(roofed as u32)),
        };
        let growth = [
            "Nobody has swept its streets",
            "Weeds have its streets",
            "Scrub has its streets",
            "The wild has taken its streets",
        ];
        let growth = growth[self.town.overgrowth().min(growth.len() - 1)];
        if all < 2 {
            format!("{growth}.")
        } else {
            format!("{growth}, and of some {} buildings {roofs}.", round_number(all as u64))
        }
    }

    fn names(&self) -> TownNames<'_> {
        TownNames::new(&self.edition.sources.content, self.edition.atlas(), self.city, self.town)
    }
}
