//! What the ruler of a town needs to know: what is wrong, what is lacking, and what can be ordered.

use super::report::Commission;
use crate::{
    city::{Bill, Charge, CityView, Pact, Ruling},
    decisions::{Aim, Outlook, WORTHWHILE},
    frontiers::Frontiers,
    orders::{CharterReport, OrderRefusal, can_begin_great_work, can_queue, charter_report},
    prelude::*,
    read::{ReadEconomy, city_views},
};

/// A need that is met less well than this is lacking.
const LACKING: f32 = 0.8;
const MOST_ADVICE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct RuleReport {
    pub ruling: Ruling,
    /// Its place by people, from 1, and the towns that are lived in.
    pub place: (usize, usize),
    pub warnings: Vec<Warning>,
    /// In a usual day.
    pub welcome_cost: f32,
    pub advice: Vec<Advice>,
    pub offers: Vec<Commission>,
    pub great_works: Vec<GreatOffer>,
    /// The trades that would pay best, with what each would do.
    pub prospects: Vec<(Pact, String)>,
    pub charter: Option<CharterReport>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// The same while the trouble lasts, though its words may change.
    pub topic: &'static str,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub aim: Aim,
    pub name: String,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GreatOffer {
    pub work: Id<GreatWork>,
    pub cost: String,
    pub refusal: Option<String>,
}

pub fn rule_report(world: &World, city: CityId) -> Option<RuleReport> {
    let (view, content) = (&world.city(city).filter(|view| view.steward.taken_over)?, world.content());
    let outlook = Outlook::of(view, world);
    let choices = outlook.ranked();
    let advice = choices.iter().filter(|choice| choice.score >= WORTHWHILE / 2.0).take(MOST_ADVICE);
    let advice = advice.map(|choice| Advice {
        aim: choice.aim,
        name: choice.name(content),
        reason: outlook.explain(choice),
    });
    let known = content.buildings.iter().filter(|(_, kind)| {
        kind.estate.is_none()
            && !kind.great
            && view.census.has(kind.invention)
            && kind.calling.is_none_or(|it| view.achievements.calling == Some(it))
    });
    let offer = |(kind, building): (Id<BuildingKind>, &BuildingKind)| Commission {
        kind,
        cost: cost(Bill::once(&building.cost), content),
        lack: lack(building, view, content),
        refusal: can_queue(view, kind, world).err().map(|refusal| refusal.to_string()),
        needs_only_a_lot: matches!(can_queue(view, kind, world), Err(OrderRefusal::NoRoom(_))),
    };
    let great = |(id, work): (Id<GreatWork>, &GreatWork)| GreatOffer {
        work: id,
        cost: format!(
            "{} a year, for {}",
            cost(Bill::once(&work.cost), content),
            counted(work.years.get().into(), "year")
        ),
        refusal: can_begin_great_work(view, id, world).err().map(|refusal| refusal.to_string()),
    };
    let sizes = || city_views(world).map(|other| other.people.count).filter(|&people| people > 0);
    Some(RuleReport {
        ruling: view.steward.ruling.clone(),
        place: (1 + sizes().filter(|&people| people > view.people.count).count(), sizes().count()),
        warnings: warnings(world, city),
        welcome_cost: view.steward.ruling.welcome_cost(view.people.count, content) as f32
            / DAYS_PER_WEEK as f32,
        advice: advice.collect(),
        offers: known.map(offer).collect(),
        great_works: content.great_works.iter().map(great).collect(),
        prospects: prospects(view, world),
        charter: charter_report(view, world),
    })
}

/// The worst first. None for a town that the player does not rule.
pub fn warnings(world: &World, city: CityId) -> Vec<Warning> {
    let Some(view) = world.city(city).filter(|view| view.steward.taken_over && view.people.count > 0) else {
        return Vec::new();
    };
    let (content, people) = (world.content(), view.people);
    let wanting = content.needs.iter().find(|&(id, need)| need.is_vital() && people.met[id] < LACKING);
    let is_idle = view.works.sites.is_empty()
        && view.steward.orders.is_empty()
        && !view.steward.has_charge_of(Charge::Works);
    let stalled = view.works.sites.iter().find(|work| work.is_ordered() && work.stalled > 60);
    let troubles = [
        (
            "siege",
            world
                .resource::<Frontiers>()
                .of(city)
                .is_besieged
                .then(|| "It is under siege, and no load comes or goes.".to_owned()),
        ),
        ("plague", view.fortune.plague.map(|_| "Plague is raging.".to_owned())),
        (
            "want",
            wanting.map(|(_, need)| format!("People are dying for want of {}.", need.name.to_lowercase())),
        ),
        (
            "coin",
            (view.coffers.neglect > 0.2)
                .then(|| "The treasury cannot pay its way. Raise the tax, or spend less.".to_owned()),
        ),
        (
            "flight",
            (people.growth < -0.02 * people.count as f32).then(|| {
                format!("People are leaving, as {}.", people.grievance(view.census, content).clause(content))
            }),
        ),
        (
            "site",
            stalled.map(|work| {
                format!("Work on your {} has stopped.", work.project.name(content).to_lowercase())
            }),
        ),
        (
            "idle",
            is_idle.then(|| {
                "Nothing is being built, and the steward has been told to leave that to you.".to_owned()
            }),
        ),
    ];
    troubles.into_iter().filter_map(|(topic, text)| Some(Warning { topic, text: text? })).collect()
}

/// "2,400 coin, 60 timber and 40 stone".
fn cost(bill: Bill, content: &Content) -> String {
    let materials = bill.materials().map(|(good, amount)| (amount, content.goods[good].name.to_lowercase()));
    let parts = [(bill.coin(content), "coin".to_owned())].into_iter().chain(materials);
    listed(parts.map(|(amount, name)| format!("{} {name}", number(amount))))
}

/// What the town is short of that a kind of building would give.
fn lack(kind: &BuildingKind, view: &CityView, content: &Content) -> Option<String> {
    let is_lacking = |need: Id<Need>| view.people.met[need] < LACKING * view.feels(&content.needs[need]);
    let unserved =
        kind.serves.iter().find(|served| is_lacking(served.0)).map(|served| &content.needs[served.0].name);
    let dear = kind
        .makes
        .first()
        .filter(|made| view.market[made.0].dearness > 1.4 && view.market[made.0].usual.wanted > 0.02)
        .map(|made| &content.goods[made.0].name);
    let spare_beds = view.census.beds as f32 - view.people.count as f32;
    let needs_beds =
        kind.beds > 0 && kind.workers == 0 && spare_beds < 0.5 * view.people.would_come(content).max(2.0);
    unserved.or(dear).map(|name| name.to_lowercase()).or(needs_beds.then(|| "beds".to_owned()))
}

/// For each good, the partner with the widest gap in price, the widest gaps first.
fn prospects(view: &CityView, world: &World) -> Vec<(Pact, String)> {
    let (content, pacts) = (world.content(), &view.steward.ruling.pacts);
    let partners: Vec<_> = world
        .geography()
        .network
        .partners(view.city.id)
        .iter()
        .filter_map(|it| world.city(it.city))
        .filter(|it| it.people.count > 0)
        .collect();
    let best = |(good, kind): (Id<Good>, &Good)| {
        let deals = partners.iter().flat_map(|partner| [true, false].map(|buys| (partner, buys))).filter_map(
            |(partner, buys)| {
                let (ours, theirs) = (&view.market[good], &partner.market[good]);
                let (from, to) = if buys { (theirs, ours) } else { (ours, theirs) };
                let gain = (to.price(kind) - from.price(kind)) * (from.stock as f32).min(to.target);
                let is_new = pacts.iter().all(|it| (it.partner, it.good) != (partner.city.id, good));
                (gain > 0.0 && to.usual.wanted > 0.0 && is_new).then(|| {
                    let prices = format!(
                        "It costs {:.0} here, and {:.0} there.",
                        view.market[good].price(kind),
                        partner.market[good].price(kind)
                    );
                    (gain, Pact { partner: partner.city.id, good, buys }, prices)
                })
            },
        );
        deals.max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut deals: Vec<_> = content.goods.iter().filter_map(best).collect();
    deals.sort_by(|a, b| b.0.total_cmp(&a.0));
    deals.into_iter().map(|(_, pact, prices)| (pact, prices)).collect()
}
