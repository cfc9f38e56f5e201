//! Each spring, towns that can spare the people and the coin settle new villages.

use burgage_atlas::{Fields, VillageSite};
use burgage_chunk::survey_part;
use burgage_content::schema::Setting;
use burgage_layout::Surroundings;
use burgage_worldgen::{Hinterland, plan_village};

use crate::{
    city::{Buildings, CityView, People, Village, Villages, edit, pay_for_groundwork},
    expansion::make_way,
    geography::Geography,
    prelude::*,
    read::{ReadEconomy, city_views, town},
    surveyor::neighbours,
};

/// Villages are settled on this day of the year.
const SETTLING_DAY: u32 = 40;
/// The chance in a year that a town with room for another village looks for a place.
const EAGERNESS: f32 = 0.4;
/// Past so many villages, each one more takes so many times the people.
const NEAR_VILLAGES: (u32, u32) = (6, 9);
/// The years before a town that found no place looks again.
const RETRY_YEARS: u32 = 20;
/// A village is surveyed this far from its centre.
const REACH: i32 = 56;
/// No town's district comes this near to its centre.
const ELBOW_ROOM: i32 = 36;
/// Land that is poorer than this is not settled.
const POOREST: f32 = 0.2;
/// Each village of a kind that a town has makes another this much less attractive.
const SAMENESS: f32 = 0.45;
/// A place that makes nothing is worth as much as one that makes this much coin a day, if so much trade passes.
const WAYSIDE: (f32, f32) = (260.0, 3000.0);

pub(crate) fn settle_villages(world: &mut World) {
    let turn = world.clock().turn();
    if turn % DAYS_PER_YEAR != SETTLING_DAY {
        return;
    }
    let (content, mut atlas) = (world.content().clone(), Atlas::clone(world.atlas()));
    let (mut settled, mut crowded) = (Vec::new(), Vec::new());
    for view in city_views(world).filter(|view| is_willing(view, turn, &content)) {
        let domain = atlas.site(view.city.id).domain().tiles();
        let towns = world.geography().fields().cities_near(domain).filter_map(|city| town(world, city));
        let knowledge = LocalKnowledge {
            view,
            towns: towns.map(Arc::as_ref).collect(),
            fields: world.geography().fields(),
            content: &content,
        };
        match plan_village(&atlas, &content, view.city.id, turn, &knowledge) {
            Some((site, richness)) => {
                settled.push((VillageId(atlas.villages.len() as u32), richness));
                atlas.villages.push(Arc::new(site));
            }
            None => crowded.push(view.city.id),
        }
    }
    for city in crowded {
        edit::<Villages>(world, city).next_search = turn + RETRY_YEARS * DAYS_PER_YEAR;
    }
    if settled.is_empty() {
        return;
    }
    world.resource_mut::<Geography>().amend(atlas);
    let fields = world.geography().fields().clone();
    settled.iter().for_each(|&(id, _)| make_way(world, &fields.atlas().village(id).lane));
    for (id, richness) in settled {
        let settlement = lay_out(world, fields.atlas().village(id), &fields, &content);
        send_settlers(world, id, settlement, richness, &content);
    }
}

fn is_willing(view: &CityView, turn: u32, content: &Content) -> bool {
    let (rules, villages) = (&content.economy.country, view.villages);
    let room = view.people.count / u32::from(rules.people_per_village.get());
    let room = room.min(NEAR_VILLAGES.0 + room / NEAR_VILLAGES.1);
    (villages.living().count() as u32) < room
        && villages.next_search <= turn
        && view.city.seed.branch("village").with(turn.into()).unit() < EAGERNESS
        && view.people.appeal.pull() > -0.3
        && view.buildings.town.can_grow()
}

struct LocalKnowledge<'a> {
    view: CityView<'a>,
    /// Its own among them.
    towns: Vec<&'a Town>,
    fields: &'a Fields,
    content: &'a Content,
}

impl Hinterland for LocalKnowledge<'_> {
    fn worth(&self, id: Id<VillageKind>, richness: f32) -> f32 {
        let (view, content, kind) = (self.view, self.content, &self.content.villages[id]);
        let settlers = kind.people.least.get() as u32;
        let is_affordable =
            u64::from(settlers) * u64::from(content.economy.country.settler_coin) <= view.coffers.treasury;
        if richness < POOREST
            || !view.census.has(kind.invention)
            || !is_affordable
            || 4 * settlers > view.people.count
        {
            return 0.0;
        }
        let takings = kind.makes.iter().map(|&(good, amount)| {
            let dearness = view.market[good].dearness.min(1.6);
            amount.get() * dearness * dearness * f32::from(content.goods[good].price.get())
        });
        // By the root of its size, so that small places get their turn.
        let made = takings.sum::<f32>() * richness * 8.0 * (kind.people.most.get() as f32).sqrt();
        let traffic = view.market.trade(content) + view.visitors.passing.usual;
        let wayside =
            if kind.setting == Setting::Roadside { WAYSIDE.0 * (traffic / WAYSIDE.1).min(2.0) } else { 0.0 };
        let alike = view.villages.living().filter(|village| village.kind == id).count();
        (made + wayside) / (1.0 + SAMENESS * alike as f32)
    }

    fn is_free(&self, centre: Tile) -> bool {
        let mut round = Area::around(centre, ELBOW_ROOM).corners().into_iter().chain([centre]);
        let is_dry = |tile: Tile| self.fields.water(tile.centre()).is_none();
        Area::around(centre, 5).corners().into_iter().chain([centre]).all(is_dry)
            && round.all(|tile| self.towns.iter().all(|town| !town.is_built_up(tile)))
    }
}

fn lay_out(world: &mut World, site: &VillageSite, fields: &Fields, content: &Content) -> SettlementId {
    let (kind, area) = (&content.villages[site.kind], Area::around(site.centre, REACH));
    let survey = survey_part(fields, content, site.city, area, site.centre);
    let neighbours = neighbours(fields, site.city, area, |city| town(world, city).cloned());
    let around = Surroundings { site: &survey, neighbours: &neighbours, content, turn: site.founded };
    let homes = (kind.people.most.get() as usize).div_ceil(content.buildings[kind.home].beds.into());
    let others = kind.buildings.len();
    edit::<Buildings>(world, site.city).alter().add_village(around, homes + others / 2 + 2, others + 1)
}

/// The settlers come out of the town, and its treasury pays for them and their lane.
fn send_settlers(
    world: &mut World,
    id: VillageId,
    settlement: SettlementId,
    richness: f32,
    content: &Content,
) {
    let (site, rules) = (world.atlas().villages[id.index()].clone(), &content.economy.country);
    let people = content.villages[site.kind].people.least.get() as u32;
    edit::<People>(world, site.city).count -= people;
    let cost = u64::from(people) * u64::from(rules.settler_coin)
        + site.lane_cells.len() as u64 * u64::from(rules.lane_coin);
    pay_for_groundwork(world, site.city, cost);
    let (dug, beds, begun, building, is_full) = Default::default();
    let village = Village {
        id,
        kind: site.kind,
        settlement,
        people,
        richness,
        dug,
        beds,
        begun,
        site: building,
        is_full,
    };
    edit::<Villages>(world, site.city).list.push(village);
    world.resource_mut::<History>().record(
        site.founded,
        site.city,
        site.centre,
        EventKind::VillageFounded { village: id },
    );
}
