//! Plans a town on its site. Each step claims ground that the steps before it left free.

mod alleys;
mod bridges;
mod compounds;
mod crofts;
mod directions;
mod districts;
mod draft;
mod frontage;
mod grid_streets;
mod highways;
mod key_sites;
mod lots;
mod network;
mod noise_streets;
mod outline;
mod pieces;
mod pockets;
mod roads;
mod wall;

use burgage_content::schema::Planner;

use self::{
    directions::Bearings, districts::Districts, draft::PlanDraft, highways::Highways, outline::Outline,
    wall::Circuit,
};
use crate::{Site, plan::Plan, prelude::*};

/// The districts that chose one street planner.
#[derive(Clone, Copy)]
struct Quarter<'a> {
    districts: &'a Districts,
    planner: Planner,
}

pub(crate) fn plan(site: &Site, content: &Content) -> Plan {
    let draft = &mut PlanDraft::new(site, content);
    let bearings = Bearings::new(site, draft.style);
    let outline = Outline::fit(draft, &bearings);
    let circuit = Circuit::reserve(draft, &outline);
    let mut districts = Districts::within(draft, &outline);

    let mut highways = Highways::new(&bearings, &outline, &circuit);
    key_sites::central_square(draft);
    highways.follow(&roads::world_roads(draft));
    highways.radiate(draft);
    highways.follow(&roads::quays(draft, &outline));
    highways.cross(draft);
    compounds::reserve_inside(draft, &outline, &circuit, &districts);
    highways.branch(draft, Quarter { districts: &districts, planner: Planner::Terrain });
    circuit.lay_street(draft);
    bridges::link_banks(draft);
    districts.add_suburbs(draft, &outline, highways.gates());
    highways.lay_lanes(draft);
    let parcels = crofts::parcels(draft, bearings.grain());

    key_sites::reserve(draft, &outline, &districts);
    compounds::reserve_outside(draft, &outline, &districts);
    noise_streets::lay(draft, Quarter { districts: &districts, planner: Planner::Noise });
    grid_streets::side_streets(draft, Quarter { districts: &districts, planner: Planner::Terrain });
    grid_streets::field_lanes(draft, &districts);
    key_sites::greens(draft, &districts);
    alleys::open_blocks(draft, &districts);
    lots::line_streets(draft, &districts);

    let mut wall = circuit.masonry(draft);
    network::order(draft, &outline);
    let thickets = pockets::resolve(draft, &mut wall);
    let (districts, district_map) = districts.finish();
    Plan {
        seed: site.seed,
        centre: site.centre,
        style: site.style,
        aprons: draft.aprons(),
        crofts: crofts::under(parcels, &draft.lots),
        ornaments: key_sites::ornaments(draft),
        water: draft.water.clone(),
        districts,
        district_map,
        stretches: std::mem::take(&mut draft.stretches),
        lots: std::mem::take(&mut draft.lots),
        wall,
        wall_length: circuit.length(draft),
        thickets,
    }
}
