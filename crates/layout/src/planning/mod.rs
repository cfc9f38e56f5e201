//! Plans a town, and whatever is added to it later. Each step claims ground that the steps before it left free.

mod alleys;
mod bridges;
mod compounds;
mod crofts;
mod directions;
mod districts;
mod draft;
mod drawn_street;
mod first_streets;
mod frontage;
mod great_lines;
mod grid_streets;
mod highways;
mod key_sites;
mod lots;
mod network;
mod noise_streets;
mod outer_wall;
mod outline;
mod pieces;
mod pockets;
mod roads;
mod village;
mod wall;
mod ward;
mod ways;
mod what_stands;

use burgage_content::schema::Planner;

pub use self::ward::{WARD_REACH, WardPurpose};
use self::{districts::Districts, draft::PlanDraft};
pub(crate) use self::{
    drawn_street::{drawn_course, drawn_street},
    first_streets::first_streets,
    great_lines::great_line,
    outer_wall::outer_wall,
    village::village,
    ward::ward,
    what_stands::{Clearance, Ground},
};
use crate::{
    Lot,
    plan::{Addition, Line, WallPart, Ward},
    prelude::*,
    stretch::Stretch,
};

/// The districts that chose one street planner.
#[derive(Clone, Copy)]
struct Quarter<'a> {
    districts: &'a Districts,
    planner: Planner,
}

/// Whether a step plans the open country too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    DistrictsOnly,
    WithFarms,
    FarmsOnly,
}

impl PlanDraft<'_> {
    /// Orders the streets, resolves the pockets and hands over all that is new. `distance` is as for [`network::order`].
    fn finish(
        &mut self,
        ground: &Ground,
        districts: Districts,
        mut line: Option<Line>,
        distance: impl Fn(&Lot) -> (f32, f32),
    ) -> Addition {
        let old_streets = self.stretches[..self.old.stretches.len()].iter().flat_map(Stretch::spine);
        let starts: Vec<_> =
            old_streets.chain(self.old.stretches.is_empty().then_some(self.site.centre)).collect();
        network::order(self, distance);
        let mut tiles = line.as_mut().map(|line| std::mem::take(&mut line.tiles)).unwrap_or_default();
        // A wall's water gates shut nobody in, and are built last.
        let is_wall = line.as_ref().is_some_and(|line| line.work.is_none());
        let water_gates: Vec<_> =
            tiles.extract_if(.., |(tile, _)| is_wall && self.water.has(*tile)).collect();
        let blocks = |part| line.as_ref().is_some_and(|line| line.blocks(part, self.content));
        let blocks = [WallPart::Wall, WallPart::Tower, WallPart::Gate].map(blocks);
        let thickets = pockets::resolve(self, &starts, &mut tiles, |part| blocks[part as usize]);
        tiles.extend(water_gates);
        let (districts, mut district_map) = districts.finish();
        if districts.is_empty() {
            district_map = Grid::default();
        }
        let (first_stretch, first_lot) = (self.old.stretch_count, self.old.lot_count);
        Addition {
            ward: Ward {
                settlement: ground.settlement,
                water: self.water.clone(),
                aprons: self.aprons(),
                district_map,
                has_grounds: false,
                stretches: first_stretch..first_stretch + self.stretches.len() as u16,
                lots: first_lot..first_lot + self.lots.len() as u16,
            },
            districts,
            ornaments: key_sites::ornaments(self),
            stretches: std::mem::take(&mut self.stretches),
            lots: std::mem::take(&mut self.lots),
            line: line.map(|line| Line { tiles, ..line }),
            thickets,
            crofts: Vec::new(),
        }
    }
}
