//! Draws up the report on one city.

use super::{
    account::account,
    blockers::{work_blocker, workplace_blocker},
    report::{
        Alternative, BuildingReport, CityReport, CoinReport, GoodReport, NeedReport, PartnerReport,
        PeopleReport, StewardReport, WorkReport,
    },
    summary::summarise,
    villages::village_report,
};
use crate::{
    city::{CityView, Pace, Payer, Stall, Work},
    decisions::{Outlook, tax_reason, trade_reason},
    prelude::*,
    read::ReadEconomy,
};

const ALTERNATIVES: usize = 8;

pub fn report(world: &World, city: CityId) -> Option<CityReport> {
    let (view, content) = (&world.city(city)?, world.content());
    let (people, coffers) = (view.people, view.coffers);
    let felt_needs = content.needs.iter().filter(|(_, need)| view.feels(need) > 0.0);
    Some(CityReport {
        summary: summarise(view, world),
        founded: Date(view.city.founded),
        parent: view.city.parent,
        account: account(view, world),
        villages: view.villages.list.iter().map(|village| village_report(village, view, world)).collect(),
        achievements: view.achievements.clone(),
        people: PeopleReport {
            beds: view.census.beds,
            workforce: people.workforce(content) as u32,
            jobs: people.jobs as u32,
            builders: people.builders,
            appeal: people.appeal.factors().filter(|factor| factor.value.abs() > 0.001).collect(),
            harvest: view.fortune.harvest,
        },
        coin: CoinReport {
            treasury: coffers.treasury,
            purse: coffers.purse,
            tax: coffers.tax,
            revenue: coffers.output * coffers.tax_share(),
            upkeep: view.census.upkeep,
            unpaid: coffers.neglect,
        },
        steward: steward(view, world, content),
        goods: view.market.iter().map(|(good, stall)| good_report(good, stall, content)).collect(),
        needs: felt_needs.map(|(need, _)| NeedReport { need, met: people.met[need] }).collect(),
        buildings: buildings(view, world, content),
        works: works(view, world, content),
        orders: view.steward.orders.clone(),

        partners: partners(view, world, content),
    })
}

fn steward(view: &CityView, world: &World, content: &Content) -> StewardReport {
    let outlook = Outlook::of(view, world);
    let choices = outlook.ranked();
    let alternatives = choices.iter().take(ALTERNATIVES).map(|choice| Alternative {
        name: choice.name(content),
        score: choice.score,
        reason: outlook.explain(choice),
    });
    StewardReport {
        name: view.steward.name.clone(),
        temperament: view.steward.temperament,
        alternatives: alternatives.collect(),
        tax_reason: tax_reason(view.steward, view.coffers, view.people, content),
        trade_reason: trade_reason(view.market, content),
        favoured: view.steward.favoured,
    }
}

fn good_report(good: Id<Good>, stall: &Stall, content: &Content) -> GoodReport {
    let verdict = match stall.dearness {
        ..0.8 => "Cheap",
        ..1.25 => "Fair",
        _ => "Dear",
    };
    let (stock, target, usual) =
        (number(stall.stock), number(stall.target as u32), content.goods[good].price);
    GoodReport {
        good,
        stock: stall.stock,
        incoming: stall.incoming,
        price: stall.price(&content.goods[good]),
        price_reason: format!(
            "{verdict}: {stock} in store, and the town would like {target}. It usually costs {usual}."
        ),
        stance: stall.stance,
        made: stall.usual.made,
        used: stall.usual.used,
        wanted: stall.usual.wanted,
        imported: stall.usual.imported,
        exported: stall.usual.exported,
    }
}

fn buildings(view: &CityView, world: &World, content: &Content) -> Vec<BuildingReport> {
    let standing = view.census.counts.iter().filter(|(_, count)| **count > 0);
    let reports = standing.map(|(kind, &count)| {
        let workplaces = view.census.workplaces.iter().find(|workplaces| workplaces.kind == kind);
        let pace = workplaces
            .map(|workplaces| Pace::of(workplaces, view.market, view.people, view.steward.favoured, content));
        let blocker = pace.and_then(|pace| workplace_blocker(pace, view, world));
        BuildingReport { kind, count, pace: pace.map(|pace| pace.able * pace.manned), blocker }
    });
    reports.collect()
}

fn works(view: &CityView, world: &World, content: &Content) -> Vec<WorkReport> {
    let reports = view.works.sites.iter().map(|work| WorkReport {
        id: work.id,
        name: work.project.name(content).to_owned(),
        building: work.project.building(),
        at: work.project.place(&view.buildings.town),
        progress: work.progress(content),
        builders: work.builders,
        reason: work.reason.clone()
            + &siting(work, &view.buildings.town, content).unwrap_or_default()
            + &backing(work, view).unwrap_or_default(),
        blocker: work_blocker(work, view, world),
    });
    reports.collect()
}

/// A sentence to follow the reason of a work that a family backs.
fn backing(work: &Work, view: &CityView) -> Option<String> {
    let Payer::Backer(family) = work.payer else { return None };
    Some(format!(" {} backs it.", view.estates.0.get(usize::from(family))?.name()))
}

/// A sentence to follow a work's reason.
fn siting(work: &Work, town: &Town, content: &Content) -> Option<String> {
    let building = town.building(work.project.building()?)?;
    let district = town.districts().get(building.district.index())?.kind;
    let is_liked = content.forms[content.buildings[building.kind].form].likes.contains(&district);
    let name = content.districts[district].name.to_lowercase();
    Some(format!(" Its lot is in the {name}{}.", if is_liked { ", where such buildings belong" } else { "" }))
}

/// The busiest first.
fn partners(view: &CityView, world: &World, content: &Content) -> Vec<PartnerReport> {
    let geography = world.geography();
    let reports = view.dealings.0.iter().filter_map(|dealing| {
        let usual =
            geography.network.partners(view.city.id).iter().find(|it| it.city == dealing.city).cloned();
        let journey = usual
            .or_else(|| geography.network.journey(view.city.id, dealing.city, geography.atlas(), content))?;
        let (days, by_sea) = (journey.turns(), journey.by_sea);
        Some(PartnerReport { city: dealing.city, days, by_sea, sold: dealing.sold, bought: dealing.bought })
    });
    let mut reports: Vec<_> = reports.collect();
    reports.sort_by_key(|report| std::cmp::Reverse(u64::from(report.sold) + u64::from(report.bought)));
    reports
}
