//! Checks that the economy can run: above all, that no chain needs its own product to start.

use std::iter::successors;

use super::*;

pub(crate) fn check(content: &Content, problems: &mut Problems) {
    let rule = |field| content.files().rule_origin("economy", field);
    let bounds = content.economy.coin.price_bounds;
    if !(0.01..=1.0).contains(&bounds.least.get()) || !(1.0..=100.0).contains(&bounds.most.get()) {
        let message = "price_bounds must run from between 0.01 and 1 to between 1 and 100";
        problems.report(&rule("price_bounds"), message);
    }
    let ((village, town, city), (road, highway)) =
        (content.economy.people.ranks, content.economy.trade.road_loads);
    for (field, steps) in [("ranks", &[0, village, town, city][..]), ("road_loads", &[0, road, highway])] {
        if !steps.is_sorted_by(|a, b| a < b) {
            problems.report(&rule(field), format!("{field} must be above 0, and each larger than the last"));
        }
    }
    let expectation = &content.economy.people.expectation;
    if expectation.len() < 2 || !expectation.is_sorted_by(|a, b| a.0 < b.0) {
        let message = "expectation needs two or more sizes, each larger than the last";
        problems.report(&rule("expectation"), message);
    }
    for (id, kind) in content.buildings.iter() {
        if let Some(fault) = fault_of(content, id, kind) {
            problems.report(content.buildings.origin(id), format!("\"{}\" {fault}", kind.id));
        }
    }
    for (origin, need) in content.needs.with_origins() {
        let is_met = need.goods.iter().all(|(_, worth)| worth.get() >= 0.01);
        problems.insist(is_met, origin, "each good must meet at least 0.01 of the need");
    }
    check_chains(content, problems);
}

fn fault_of(content: &Content, id: Id<BuildingKind>, kind: &BuildingKind) -> Option<&'static str> {
    let later = successors(kind.becomes, |&next| content.buildings[next].becomes);
    if later.take(content.buildings.len()).any(|next| next == id) {
        Some("is in a cycle of `becomes`, and would be rebuilt for ever")
    } else if !kind.makes.is_empty() && kind.workers == 0 {
        Some("makes goods but has no workers")
    } else if kind.makes.is_empty() && !kind.uses.is_empty() {
        Some("uses goods but makes none")
    } else if kind.makes.iter().chain(&kind.uses).any(|(_, amount)| amount.get() == 0.0) {
        Some("lists a good with an amount of 0")
    } else if kind.serves.iter().any(|&(need, _)| !content.needs[need].goods.is_empty()) {
        Some("serves a need that only goods meet")
    } else {
        None
    }
}

/// Starts from what needs no building, and adds every building that this allows until no new good appears.
fn check_chains(content: &Content, problems: &mut Problems) {
    let mut had = IdMap::filled(&content.goods, false);
    for &(good, amount) in &content.economy.land.gathered {
        had[good] |= amount.get() > 0.0;
    }
    let lacks = |had: &IdMap<Good, bool>, kind: &BuildingKind| {
        let materials = kind.cost.materials.iter().map(|&(good, _)| good);
        materials.chain(kind.uses.iter().map(|&(good, _)| good)).find(|&good| !had[good])
    };
    let kinds = || content.buildings.iter();
    while let Some(good) = kinds()
        .filter(|(_, kind)| lacks(&had, kind).is_none())
        .find_map(|(_, kind)| kind.makes.iter().map(|&(good, _)| good).find(|&good| !had[good]))
    {
        had[good] = true;
    }
    for (id, kind) in kinds() {
        if let Some(good) = lacks(&had, kind) {
            let (kind, good) = (&kind.id, &content.goods[good].id);
            let fault = format!("it needs \"{good}\", which no chain makes from what a town can gather");
            problems.report(content.buildings.origin(id), format!("\"{kind}\" can never start: {fault}"));
        }
    }
    for (id, need) in content.needs.iter() {
        let is_served = kinds().any(|(_, kind)| kind.serves.iter().any(|&(served, _)| served == id));
        if need.is_vital() && !is_served && !need.goods.iter().any(|&(good, _)| had[good]) {
            let message =
                format!("\"{}\" kills, and nothing that a town can make or build meets it", need.id);
            problems.report(content.needs.origin(id), message);
        }
    }
    for (origin, work) in content.great_works.with_origins() {
        for &(good, _) in work.cost.materials.iter().filter(|&&(good, _)| !had[good]) {
            problems
                .report(origin, format!("this needs \"{}\", which no chain makes", content.goods[good].id));
        }
    }
    for (field, cost) in [("wall", &content.economy.works.wall), ("paving", &content.economy.works.paving)] {
        for &(good, _) in cost.materials.iter().filter(|&&(good, _)| !had[good]) {
            let message = format!("this needs \"{}\", which no chain makes", content.goods[good].id);
            problems.report(&content.files().rule_origin("economy", field), message);
        }
    }
}
