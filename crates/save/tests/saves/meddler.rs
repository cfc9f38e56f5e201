//! A bot that gives any order and uses any power, as often in a foolish place as in a sensible one.

use std::collections::BTreeSet;

use burgage_atlas::Place;

use burgage_sim::{Charge, CityOrder, Meddling, Power, ReadEconomy};

use super::{dice::Dice, *};

pub(crate) fn choose(world: &World, seed: Seed) -> Action {
    let dice = &mut Dice(seed);
    let towns = sim::summaries(world);
    let [town, other] = [(); 2].map(|()| dice.pick(&towns).unwrap().id);
    let centre = |city| world.atlas().site(city).centre;
    let largest = towns.iter().max_by_key(|it| it.population).unwrap().id;

    match dice.below(100) {
        0..14 => Action::PassSeconds(dice.below(90) as u32 * sim::SECONDS_PER_DAY),
        14 if dice.below(2) == 0 => {
            Action::Retitle(sim::HouseId(dice.below(20) as _).into(), "Quill".to_owned())
        }
        14 => Action::Rename(Place::Town(town), format!("Town {}", dice.below(9))),
        15..17 if let Some(offer) = dice.pick(sim::charter_offers(world)) => {
            Action::Order(offer.city.unwrap_or(town), CityOrder::TakeCharter(offer.id))
        }
        17..40 => {
            let power = *dice.pick(Power::ALL).unwrap();
            // One town is let thrive, so that it can afford whatever may be ordered.
            let is_spared = town == largest && power.entry().intent == sim::Intent::Bane;
            let reach = if power == Power::FoundTown { 700 } else { 60 };
            let at = dice.near(centre(if is_spared { other } else { town }), reach);
            Action::Meddle(Meddling { power, at, to: Some(centre(other)), ore: None })
        }
        40..43 => {
            let power = dice.pick([Power::Hoard, Power::Inspire, Power::Newcomers]).unwrap();
            Action::Meddle(Meddling { power, at: centre(largest), to: None, ore: None })
        }
        draw => {
            let city = if draw < 50 { town } else { largest };
            Action::Order(city, order(world, city, dice).unwrap_or(CityOrder::Rule))
        }
    }
}

fn order(world: &World, city: CityId, dice: &mut Dice) -> Option<CityOrder> {
    let (rule, town, content) = (sim::rule_report(world, city)?, sim::town(world, city)?, world.content());
    let (centre, kind) = (town.centre(), dice.pick(&rule.offers)?.kind);
    let start = dice.near(centre, 170);
    let line = vec![start, dice.near(start, 50), dice.near(start, 90)];

    Some(match dice.below(21) {
        0 => CityOrder::TakeOver,
        1 => CityOrder::HandBack,
        2 => CityOrder::Queue(kind),
        3 => CityOrder::Unqueue(0),
        4 => CityOrder::Cancel(dice.pick(sim::report(world, city)?.works)?.id),
        5 => CityOrder::SetTax(dice.below(30) as u8),
        6 => CityOrder::Favour(dice.pick(content.goods.ids())),
        7 => CityOrder::Delegate(
            dice.pick([Charge::Works, Charge::Tax, Charge::Speciality])?,
            dice.below(4) > 0,
        ),
        8 => CityOrder::Welcome(dice.below(5) as u8),
        9 => CityOrder::Place(
            kind,
            town.lots()[dice.pick(sim::lots_for(world, city, kind))?.index()].area.centre(),
        ),
        10 => CityOrder::Begin(dice.pick(&rule.advice)?.aim),
        11 => CityOrder::PullDown(dice.pick(town.buildings())?.id),
        12 => CityOrder::Street(line),
        13 => CityOrder::Lane(line),
        14 => {
            let corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(x, y)| centre.offset(170 * x, 170 * y));
            CityOrder::Wall(corners.map(|corner| dice.near(corner, 90)).to_vec())
        }
        15 => CityOrder::Ward(start, dice.pick(content.districts.ids())),
        16 => CityOrder::GreatWork(
            rule.great_works.iter().min_by_key(|it| (it.refusal.is_some(), dice.below(99)))?.work,
        ),
        17 => CityOrder::Settlers(dice.near(centre, 900)),
        18 => CityOrder::Agree(dice.pick(&rule.prospects)?.0),
        19 => CityOrder::Renounce(dice.below(3)),
        _ => return None,
    })
}

/// The orders and powers that are not among some actions.
pub(crate) fn unused(actions: &[Action]) -> Vec<String> {
    let names = actions.iter().filter_map(|action| match action {
        Action::Order(_, order) => format!("{order:?}").split('(').next().map(str::to_owned),
        Action::Meddle(meddling) => Some(format!("{:?}", meddling.power)),
        _ => None,
    });
    let used: BTreeSet<_> = names.collect();
    let all = rogue::variants::<CityOrder>().into_iter().chain(Power::ALL.iter().map(|it| format!("{it:?}")));
    all.filter(|name| !used.contains(name)).collect()
}
