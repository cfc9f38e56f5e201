//! The town as it was on an earlier turn.

use super::{Tenure, Town};
use crate::{Building, Condition, prelude::*};

/// The most demolished buildings that a town remembers, unless it has more than twice as many standing.
const MEMORY: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Former {
    pub(super) building: Arc<Building>,
    /// The turn when it appears in the timeline. This is before it was begun if it replaces a forgotten building.
    from: u32,
    until: u32,
}

impl Town {
    /// A copy of the town as it was at the end of a turn, for display. Construction is interpolated.
    pub fn as_of(&self, turn: u32) -> Self {
        let former = self.former.iter().filter(|former| (former.from..former.until).contains(&turn));
        let standing = self.buildings.iter().filter(|building| building.begun <= turn);
        let then = former.map(|former| &former.building).chain(standing);
        let mut buildings: Vec<_> = then.map(|building| earlier(building, turn)).collect();
        buildings.sort_by_key(|building| building.id);
        let mut tenures = vec![Tenure::Free; self.tenures.len()];
        buildings.iter().for_each(|building| tenures[building.lot.index()] = Tenure::Built(building.id));
        let byways: Vec<_> = self.byways.iter().filter(|byway| byway.opened <= turn).cloned().collect();
        byways.iter().flat_map(|byway| &byway.lots).for_each(|lot| tenures[lot.index()] = Tenure::Lost);
        Self {
            plan: self.plan.clone(),
            buildings: buildings.into_iter().collect(),
            next_id: self.next_id,
            tenures: Arc::new(tenures),
            works: Arc::new(self.works.iter().map(|works| works.as_of(turn)).collect()),
            byways,
            risings: self.risings.iter().map(|rising| rising.as_of(turn)).collect(),
            tracts: Arc::new(self.tracts.iter().filter_map(|tract| tract.as_of(turn)).collect()),
            wealth: self.wealth,
            ruling_since: self.ruling_since.filter(|&since| since <= turn),
            overgrowth: self.overgrowth.iter().copied().filter(|&reached| reached <= turn).collect(),
            former: Default::default(),
            free: Default::default(),
            room: Default::default(),
            addresses: self.addresses.clone(),
            roll: Default::default(),
            reach: Default::default(),
            revisions: Default::default(),
        }
    }

    pub(super) fn remember(&mut self, building: Arc<Building>, turn: u32) {
        self.former.push(Former { from: building.begun, until: turn, building });
        if self.former.len() > MEMORY.max(self.buildings.len() / 2) {
            self.forget_one();
        }
    }

    /// Drops the shortest-lived demolished building, preferring one whose successor on the lot can replace it.
    fn forget_one(&mut self) {
        let lives = self.former.iter().map(|it| (it.building.lot, it.until.saturating_sub(it.from)));
        let (lives, mut last_on_lot): (Vec<_>, _) = (lives.collect(), vec![0; self.tenures.len()]);
        for (index, (lot, _)) in lives.iter().enumerate() {
            last_on_lot[lot.index()] = index;
        }
        let worth = |&index: &usize| (last_on_lot[lives[index].0.index()] == index, lives[index].1);
        let Some(index) = (0..lives.len()).min_by_key(worth) else { return };
        let forgotten = self.former.remove(index);
        let lot = forgotten.building.lot;
        if let Some(later) = lives[index + 1..].iter().position(|life| life.0 == lot) {
            self.former.edit(index + later).from = forgotten.from;
        }
    }
}

fn earlier(building: &Arc<Building>, turn: u32) -> Arc<Building> {
    let mut then = building.clone();
    if let Some(finished) = building.finished.filter(|&finished| (building.begun..finished).contains(&turn)) {
        let then = Arc::make_mut(&mut then);
        then.progress = (100 * u64::from(turn - then.begun) / u64::from(finished - then.begun)) as u8;
        then.finished = None;
    }
    if building.crop.is_some() {
        Arc::make_mut(&mut then).crop = None;
    }
    if turn < building.changed && building.condition != Condition::Kept {
        Arc::make_mut(&mut then).condition = Condition::Kept;
    }
    then
}
