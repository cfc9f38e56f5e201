//! Surveys the ground round a town, and adds a ward, a street, a wall or a great work to its plan.

use burgage_atlas::{DOMAIN_RADIUS, Fields};
use burgage_chunk::survey_part;
use burgage_content::schema::{Course, WorkSite};
use burgage_grid::CHUNK_SIZE;
use burgage_layout::{Site, Surroundings, WARD_REACH, WardPurpose};

use crate::{city::Project, prelude::*};

/// The most sites that are surveyed for one ward.
const TRIES: usize = 8;
/// No ward's heart is more tiles than this from the centre, which leaves room in the domain for a wall round it.
pub(crate) const FURTHEST_WARD: i32 = (DOMAIN_RADIUS - 7) * CHUNK_SIZE;
/// How many tiles nearer to the centre a ward seems for lying on a road, and by the water.
const ALLURE: (f32, f32) = (45.0, 35.0);
/// How far round a town is surveyed for a wall or a canal, and for an aqueduct.
const OUTSKIRTS: (i32, i32) = (48, 160);

/// The other towns that have anything in an area.
pub(crate) fn neighbours(
    fields: &Fields,
    city: CityId,
    area: Area<Tile>,
    town: impl Fn(CityId) -> Option<Arc<Town>>,
) -> Vec<Arc<Town>> {
    let towns = fields.cities_near(area).filter(|&other| other != city).filter_map(town);
    towns.filter(|town| town.reach().overlaps(area)).collect()
}

pub(crate) struct Surveyor<'a> {
    pub(crate) fields: &'a Fields,
    pub(crate) content: &'a Content,
    pub(crate) city: CityId,
    pub(crate) domain: Area<Tile>,
    pub(crate) neighbours: &'a [Arc<Town>],
    pub(crate) turn: u32,
}

impl Surveyor<'_> {
    fn around<'s>(&'s self, site: &'s Site) -> Surroundings<'s> {
        Surroundings { site, neighbours: self.neighbours, content: self.content, turn: self.turn }
    }

    fn whole_town(&self, town: &Town, outskirts: i32) -> Site {
        let area = town.area().grown(outskirts).intersection(self.domain);
        survey_part(self.fields, self.content, self.city, area, town.centre())
    }

    /// Gives the heart of the new ward.
    pub(crate) fn ward(&self, town: &mut Town, purpose: WardPurpose) -> Option<Tile> {
        let (fields, centre, world) = (self.fields, town.centre(), self.fields.atlas().cells().tiles());
        let allure = |tile: Tile| {
            let (shore, near) = (fields.shore(tile.centre()), Area::around(tile, 14));
            let is_free = world.contains(tile)
                && self.neighbours.iter().all(|other| other.settlement_at(tile).is_none());
            let is_on_a_road = fields.ways_in(near).any(|(_, way)| way.grade().is_some());
            let is_by_water = shore < 30.0 || fields.rivers_in(near).next().is_some();
            (shore > 3.0 && is_free && tile.steps_to(centre) <= FURTHEST_WARD)
                .then(|| ALLURE.0 * f32::from(is_on_a_road) + ALLURE.1 * f32::from(is_by_water))
        };
        town.ward_sites(allure).into_iter().take(TRIES).find(|&heart| self.ward_at(town, heart, purpose))
    }

    pub(crate) fn ward_at(&self, town: &mut Town, heart: Tile, purpose: WardPurpose) -> bool {
        let site = survey_part(self.fields, self.content, self.city, Area::around(heart, WARD_REACH), heart);
        town.add_ward(self.around(&site), purpose)
    }

    /// Gives the lots that it adds.
    pub(crate) fn street(&self, town: &mut Town, points: &[Tile], is_lane: bool) -> Option<usize> {
        let line = Area::bounding(points.iter().copied())?;
        let site = survey_part(
            self.fields,
            self.content,
            self.city,
            line.grown(OUTSKIRTS.0).intersection(self.domain),
            points[points.len() / 2],
        );
        town.add_street(self.around(&site), points, is_lane)
    }

    /// With no corners `drawn`, it goes round all the lots.
    pub(crate) fn wall(&self, town: &mut Town, drawn: &[Tile]) -> bool {
        let area = drawn.iter().fold(town.area(), |area, &corner| area.union(Area::around(corner, 0)));
        let site = survey_part(
            self.fields,
            self.content,
            self.city,
            area.grown(OUTSKIRTS.0).intersection(self.domain),
            town.centre(),
        );
        town.add_wall(self.around(&site), drawn)
    }

    pub(crate) fn great_work(&self, town: &mut Town, id: Id<GreatWork>) -> Option<Project> {
        let content = self.content;
        match content.great_works[id].site {
            WorkSite::Precinct(kind) => {
                if !town.has_room_for(content, kind) {
                    self.ward(town, WardPurpose { district: None, has_precinct: true })?;
                }
                town.begin(content, kind, self.turn).map(|building| Project::Great(id, Some(building)))
            }
            WorkSite::Line(course, _) => {
                town.line_of(id).or_else(|| {
                    let site = self
                        .whole_town(town, if course == Course::Aqueduct { OUTSKIRTS.1 } else { OUTSKIRTS.0 });
                    let harbour = town.buildings().filter(|it| content.buildings[it.kind].berths).last();
                    let near = harbour
                        .filter(|_| course == Course::Mole)
                        .map_or(town.centre(), |it| it.bounds.centre());
                    town.add_line(self.around(&site), id, course, near)
                })?;
                Some(Project::Great(id, None))
            }
        }
    }
}
