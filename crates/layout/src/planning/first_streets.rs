//! The plan that a town is founded with: its walled streets, its suburbs and the farms round them.

use burgage_content::schema::{Belt, Planner};

use super::{
    Clearance, Extent, Ground, Quarter, alleys, bridges, compounds, crofts, directions::Bearings,
    districts::Districts, grid_streets, highways::Highways, key_sites, lots, noise_streets, outline::Outline,
    roads, wall::Circuit,
};
use crate::{StreetKind, plan::Addition, prelude::*};

/// How much more remote a lot counts for lying outside the wall.
const UNWALLED: f32 = 22.0;

/// A town that was a village keeps its green as its square, and is planned round its houses.
pub(crate) fn first_streets(ground: &Ground) -> Addition {
    let (site, draft) = (ground.site, &mut ground.draft(&Clearance::default()));
    let bearings = Bearings::new(site, draft.style, site.centre);
    let outline = Outline::fit(draft, &bearings);
    let circuit = Circuit::reserve(draft, &outline.corners);
    let mut districts = Districts::within(draft, ground.own.plan, &outline);

    let mut highways = Highways::new(&bearings, Some((&outline, &circuit)));
    if draft.stretches.is_empty() {
        key_sites::central_square(draft, draft.style.square.numbers());
    }
    highways.follow(&roads::world_roads(draft, StreetKind::Highway));
    highways.radiate(draft, &|_| true);
    highways.follow(&draft.stretches[1..draft.old.stretches.len().max(1)]);
    highways.follow(&roads::quays(draft, |tile| outline.encloses(tile)));
    highways.cross(draft);
    compounds::reserve_inside(draft, &outline, &circuit, &districts);
    highways.branch(draft, Quarter { districts: &districts, planner: Planner::Terrain });
    circuit.lay_street(draft);
    bridges::link_banks(draft, |_| true);
    districts.add_suburbs(draft, &outline, highways.gates());
    highways.lay_lanes(draft);
    let crofts = crofts::parcels(draft, bearings.grain());

    key_sites::reserve(draft, &outline, &districts);
    compounds::reserve_outside(draft, &outline, &districts);
    noise_streets::lay(draft, Quarter { districts: &districts, planner: Planner::Noise });
    grid_streets::side_streets(draft, Quarter { districts: &districts, planner: Planner::Terrain });
    grid_streets::field_lanes(draft, &districts);
    key_sites::greens(draft, &districts, Belt::Inner);
    alleys::open_blocks(draft, &districts, Extent::WithFarms);
    lots::line_streets(draft, &districts, Extent::WithFarms);

    let wall = ground.line(None, circuit.masonry(draft), circuit.length(draft));
    let mut addition = draft.finish(ground, districts, Some(wall), |lot| {
        let middle = lot.area.centre();
        let is_unwalled = lot.zone != Zone::Country && !outline.encloses(middle);
        (outline.measure(middle.centre() - site.centre.centre()), if is_unwalled { UNWALLED } else { 0.0 })
    });
    addition.ward.has_grounds = true;
    Addition { crofts, ..addition }
}
