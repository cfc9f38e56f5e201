//! Plans a town on its site: a chessboard of streets, lined with lots.

use burgage_content::{
    Content,
    schema::{Planner, Zone},
};
use burgage_grid::{Area, Coord, Dir, Grid, Tile};

use crate::{
    District, DistrictId, Ground, Lot, Site, StreetKind,
    mask::Mask,
    plan::{Frame, Patch, Plan},
    stretch::Stretch,
};

const BLOCK: i32 = 22;

pub(crate) fn plan(site: &Site, _content: &Content) -> Plan {
    let area = site.ground.area();
    let water = Mask::from_values(area, site.ground.values().iter().map(|ground| ground.is_wet()));
    let mut solid =
        Mask::from_values(area, site.ground.values().iter().map(|&ground| ground != Ground::Land));
    let mut stretches = vec![Stretch::new(site.centre, site.centre, StreetKind::Square, 3)];
    let mut next = 0;
    while let Some(&Stretch { to: from, .. }) = stretches.get(next) {
        for (dx, dy) in Dir::CARDINAL.map(Dir::offset) {
            let to = from.offset(dx * BLOCK, dy * BLOCK);
            let street = Stretch { parent: next as u16, ..Stretch::new(from, to, StreetKind::Street, 3) };
            if water.is_clear(Area::spanning(from, to)) && stretches.iter().all(|old| old.to != to) {
                solid.fill(street.bounds());
                stretches.push(street);
            }
        }
        next += 1;
    }
    let mut lots = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        for (tile, facing) in stretch.spine().flat_map(|tile| Dir::CARDINAL.map(|facing| (tile, facing))) {
            let remoteness = tile.distance(site.centre) as u16;
            let (zone, frontage, depth) = if remoteness > 100 {
                (Zone::Country, 10, 10)
            } else {
                (Zone::Street, 6 + index as i32 % 5, 10)
            };
            let origin: Tile = tile.step(facing.opposite()).step(facing.opposite());
            let area = Frame { origin, facing, frontage, depth }.whole();
            let fronts_street = stretch.bounds().contains(Frame::of(area, facing).tile(frontage - 1, -1));
            if fronts_street && solid.is_clear(area) {
                solid.fill(area.grown(-1));
                let (district, stretch) = (DistrictId(0), index as u16);
                lots.push(Lot {
                    area,
                    facing,
                    zone,
                    district,
                    stands_alone: false,
                    setback: 0,
                    stretch,
                    extras: Vec::new(),
                    remoteness,
                });
            }
        }
    }
    Plan {
        seed: site.seed,
        centre: site.centre,
        style: site.style,
        water,
        districts: vec![District { kind: Default::default(), planner: Planner::Terrain, heart: site.centre }],
        district_map: Grid::from_fn(Patch::covering(area), |patch| {
            DistrictId(u8::from(!area.grown(8).contains(patch.middle())))
        }),
        stretches,
        lots,
        wall: Vec::new(),
        thickets: Vec::new(),
    }
}
