//! Plans a town on its site. Each step claims ground that the steps before it left free.

mod bearings;
mod bridges;
mod closes;
mod compounds;
mod crofts;
mod districts;
mod draft;
mod fill;
mod frontage;
mod highways;
mod key_sites;
mod lots;
mod network;
mod noise_streets;
mod outline;
mod pieces;
mod pockets;
mod wall;
mod ways;

use burgage_content::{Content, schema::Planner};

use self::{
    bearings::Bearings, districts::Districts, draft::Draft, highways::Highways, noise_streets::NoiseStreets,
    outline::Outline, wall::Circuit,
};
use crate::{Site, plan::Plan};

/// A way to lay the streets of the districts that chose it.
trait StreetPlanner {
    /// Runs before the key sites are chosen, so that they can stand on these.
    fn lay_highways(&self, _draft: &mut Draft, _highways: &mut Highways, _quarter: Quarter) {}

    fn lay_streets(&self, draft: &mut Draft, quarter: Quarter);
}

/// The districts that one planner lays out.
#[derive(Clone, Copy)]
struct Quarter<'a> {
    districts: &'a Districts,
    planner: Planner,
}

struct TerrainStreets;

impl StreetPlanner for TerrainStreets {
    fn lay_highways(&self, draft: &mut Draft, highways: &mut Highways, quarter: Quarter) {
        highways.branch(draft, quarter);
    }

    fn lay_streets(&self, draft: &mut Draft, quarter: Quarter) {
        fill::side_streets(draft, quarter);
    }
}

const PLANNERS: [(Planner, &dyn StreetPlanner); 2] =
    [(Planner::Noise, &NoiseStreets), (Planner::Terrain, &TerrainStreets)];

pub(crate) fn plan(site: &Site, content: &Content) -> Plan {
    let draft = &mut Draft::new(site, content);
    let bearings = Bearings::new(site, draft.style);
    let outline = Outline::fit(draft, &bearings);
    let circuit = Circuit::reserve(draft, &outline);
    let mut districts = Districts::within(draft, &outline);

    let mut highways = Highways::new(&bearings, &outline, &circuit);
    key_sites::central_square(draft);
    highways.follow(&ways::world_roads(draft));
    highways.radiate(draft);
    highways.follow(&ways::quays(draft, &outline));
    highways.cross(draft);
    compounds::reserve_inside(draft, &outline, &circuit, &districts);
    for (planner, streets) in PLANNERS {
        streets.lay_highways(draft, &mut highways, Quarter { districts: &districts, planner });
    }
    circuit.lay_street(draft);
    bridges::link_banks(draft);
    districts.add_suburbs(draft, &outline, highways.gates());
    highways.lay_lanes(draft);
    let parcels = crofts::parcels(draft, bearings.grain());

    key_sites::reserve(draft, &outline, &districts);
    compounds::reserve_outside(draft, &outline, &districts);
    for (planner, streets) in PLANNERS {
        streets.lay_streets(draft, Quarter { districts: &districts, planner });
    }
    fill::field_lanes(draft, &districts);
    key_sites::greens(draft, &districts);
    closes::open_blocks(draft, &districts);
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
