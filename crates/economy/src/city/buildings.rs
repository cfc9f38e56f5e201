//! A city's streets and buildings, and how they empty, crumble and are lived in again.

use burgage_content::schema::Crop;

use super::{Census, City, Fortune, People, Today, vital_need_of};
use crate::prelude::*;

/// The days before an empty building loses its roof.
pub(crate) const CRUMBLES: u32 = 6 * DAYS_PER_YEAR;
/// The days before a thriving town clears a burnt building, and a ruin.
const ASHES_LIE: u32 = 150;
const RUINS_LIE: u32 = 12 * DAYS_PER_YEAR;
/// The empty beds, besides an eighth of those in use, that a shrinking town keeps before it leaves a home.
const SPARE_BEDS: u32 = 24;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Buildings {
    pub town: Arc<Town>,
    /// Set during a turn when the census is out of date, and cleared before the turn ends.
    #[serde(skip)]
    pub(super) needs_counting: bool,
}

impl Buildings {
    pub fn new(town: Town) -> Self {
        Self { town: Arc::new(town), needs_counting: false }
    }

    /// For a change that leaves the same buildings in use.
    pub fn touch(&mut self) -> &mut Town {
        Arc::make_mut(&mut self.town)
    }

    /// For a change to which buildings are in use. It marks the census as out of date.
    pub fn alter(&mut self) -> &mut Town {
        self.needs_counting = true;
        self.touch()
    }

    /// For a change to anything else that the census counts.
    pub(crate) fn count_again(&mut self) {
        self.needs_counting = true;
    }

    /// In the town itself.
    pub fn in_use(&self) -> impl Iterator<Item = &Arc<Building>> {
        self.in_use_at(SettlementId::TOWN)
    }

    pub fn in_use_at(&self, settlement: SettlementId) -> impl Iterator<Item = &Arc<Building>> {
        let listed = self.town.buildings_of(settlement).zip(self.town.roll_of(settlement));
        listed.filter(|(_, listing)| listing.is_in_use()).map(|(building, _)| building)
    }

    /// The oldest building of one kind whose lot would take another, if it was begun by some turn.
    pub fn rebuildable(
        &self,
        from: Id<BuildingKind>,
        to: Id<BuildingKind>,
        begun_by: u32,
        content: &Content,
    ) -> Option<BuildingId> {
        let mut alike = self.town.in_use(from).iter().filter(|it| it.changed <= begun_by);
        alike.find(|old| self.town.takes(content, old.lot, to)).map(|building| building.id)
    }

    /// Stakes a building out in place of the oldest ruin whose lot would take it.
    pub(crate) fn build_over_a_ruin(
        &mut self,
        kind: Id<BuildingKind>,
        turn: u32,
        content: &Content,
    ) -> Option<BuildingId> {
        let ruin = self
            .town
            .roll()
            .find(|it| it.condition != Condition::Kept && self.town.takes(content, it.lot, kind))?
            .id;
        self.alter().upgrade(content, ruin, kind, turn)
    }

    pub(super) fn abandon_all(&mut self, turn: u32) {
        let left: Vec<_> = self.in_use().map(|building| building.id).collect();
        for id in left {
            self.alter().set_condition(id, Condition::Abandoned, turn);
        }
    }

    /// Abandons the building furthest from the centre whose kind `is_spare`.
    fn abandon_one(&mut self, turn: u32, content: &Content, is_spare: impl Fn(&BuildingKind) -> bool) {
        let is_spare = |kind: &BuildingKind| kind.estate.is_none() && is_spare(kind);
        let spare = self.in_use().filter(|building| is_spare(&content.buildings[building.kind]));
        let furthest = spare.max_by_key(|building| building.bounds.centre().steps_to(self.town.centre()));
        if let Some(id) = furthest.map(|building| building.id) {
            self.alter().set_condition(id, Condition::Abandoned, turn);
        }
    }

    /// Moves into the first empty building that suits, and says whether there was one.
    pub fn reoccupy(&mut self, census: &Census, turn: u32, suits: impl Fn(&Building) -> bool) -> bool {
        let mut derelicts = census.derelicts.iter().filter_map(|&id| self.town.building(id));
        let found = derelicts.find(|building| building.condition == Condition::Abandoned && suits(building));
        let Some(id) = found.map(|building| building.id) else { return false };
        self.alter().set_condition(id, Condition::Kept, turn);
        true
    }

    /// Marks every field, and gives the place of the oldest.
    pub(crate) fn show_crops(&mut self, crop: Crop, content: &Content) -> Option<Tile> {
        let farms = self.in_use().filter(|building| content.buildings[building.kind].crop);
        let fields: Vec<_> =
            farms.map(|building| (building.id, building.footprint.area().centre())).collect();
        fields.iter().for_each(|&(id, _)| self.touch().set_crop(id, Some(crop)));
        fields.first().map(|&(_, place)| place)
    }

    pub(super) fn clear_crops(&mut self) {
        let marked = self.town.buildings().filter(|building| building.crop.is_some());
        for id in marked.map(|building| building.id).collect::<Vec<_>>() {
            self.touch().set_crop(id, None);
        }
    }

    /// Lets empty buildings crumble. A thriving town clears one wreck at a time.
    fn weather(&mut self, derelicts: &[BuildingId], mut may_clear: bool, turn: u32) {
        for &id in derelicts {
            let Some(building) = self.town.listing(id) else { continue };
            match (building.condition, turn.saturating_sub(building.changed)) {
                (Condition::Burnt, ASHES_LIE..) | (Condition::Ruined, RUINS_LIE..) if may_clear => {
                    self.alter().clear(id, turn);
                    may_clear = false;
                }
                (Condition::Abandoned | Condition::Burnt, CRUMBLES..) => {
                    self.alter().set_condition(id, Condition::Ruined, turn);
                }
                _ => {}
            }
        }
    }
}

pub(crate) fn decay(
    today: Today,
    history: Res<History>,
    mut cities: Query<(&City, &People, &Census, &Fortune, &mut Buildings)>,
) {
    let (content, turn) = (today.content(), today.turn());
    for (city, people, census, fortune, mut buildings) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        let stage = if people.count == 0 { overgrowth(city, &history, turn) } else { 0 };
        if buildings.town.overgrowth() != stage {
            buildings.alter().set_overgrowth(stage, turn);
        }
        let rules_others = today.frontiers().of(city.id).subjects > 0;
        if buildings.town.flies_standards() != rules_others {
            buildings.touch().set_standards(rules_others, turn);
        }
        let is_thriving = people.count > 0 && people.appeal.pull() > -0.1;
        buildings.weather(&census.derelicts, is_thriving, turn);
        if people.count > 0 && census.beds <= people.count {
            buildings.reoccupy(census, turn, |building| content.buildings[building.kind].beds > 0);
        } else if fortune.plague.is_some() && census.beds > people.count + SPARE_BEDS / 2 {
            buildings.abandon_one(turn, content, |kind| kind.beds > 0);
        } else if people.growth < 0.0 && census.beds > people.count + people.count / 8 + SPARE_BEDS {
            buildings.abandon_one(turn, content, |kind| kind.beds > 0);
            let jobs: f32 = census.workplaces.iter().map(|workplaces| workplaces.jobs).sum();
            if jobs > 2.0 * people.workforce(content) {
                buildings.abandon_one(turn, content, |kind| {
                    kind.workers > 0 && vital_need_of(kind, content).is_none()
                });
            }
        }
    }
}

/// The stage to which nature has taken a deserted town back.
fn overgrowth(city: &City, history: &History, turn: u32) -> usize {
    const YEARS: [u32; burgage_layout::OVERGROWTH_STAGES] = [4, 15, 40, 90];
    let fell = history.latest(city.id, Category::Ruin, 0).map_or(turn, |event| event.turn);
    YEARS.partition_point(|&years| fell + years * DAYS_PER_YEAR <= turn)
}
