//! A city's rise and fall: ranks, famine, decline and ruin.

use burgage_history::{AffairKind, Event, Intent};

use super::{
    Achievements, Buildings, Census, Cities, City, Coffers, Deserted, Estates, Fortune, Market, People,
    Today, Works,
};
use crate::prelude::*;

/// A rank is kept until the people are this share of what won it, so that it does not flicker.
const RANK_KEPT: f32 = 0.75;
/// A fall to this share of the peak is a decline.
const DECLINE: f32 = 0.78;
/// The last families leave when fewer than these are left, or than this share of the most there ever were.
const RUIN: (u32, f32) = (12, 0.12);
/// The share of the people dying of want in a year that makes a famine.
const FAMINE: f32 = 0.06;
/// For so long, a hardship with no other cause is put down to a harmful power.
const BANE_YEARS: u32 = 25;

pub(crate) fn rank_of(people: f32, content: &Content) -> Rank {
    let (village, town, city) = content.economy.people.ranks;
    let ranks = [(city, Rank::City), (town, Rank::Town), (village, Rank::Village)];
    ranks.into_iter().find(|&(least, _)| people >= least as f32).map_or(Rank::Hamlet, |(_, rank)| rank)
}

/// Gives the cities that have just been deserted.
pub(crate) fn change_ranks(
    today: Today,
    mut commands: Commands,
    mut history: ResMut<History>,
    mut cities: Query<
        (Entity, &mut City, &mut People, &mut Works, &mut Buildings, &Census, &mut Market, &Fortune),
        Without<Deserted>,
    >,
) -> Vec<CityId> {
    let mut deserted = Vec::new();
    let content = today.content();
    for (entity, mut city, mut people, mut works, mut buildings, census, mut market, fortune) in &mut cities {
        if !today.is_market_day(&city) {
            continue;
        }
        people.all_time_peak = people.all_time_peak.max(people.count);
        people.peak = people.peak.max(people.count);
        if people.count >= RUIN.0.max((people.all_time_peak as f32 * RUIN.1) as u32) {
            change_rank(&mut city, &people, census, &market, &mut history, &today);
            note_decline(&city, &mut people, census, &mut history, &today);
            if let Some(event) = note_famine(&city, &mut people, census, fortune, &mut history, &today) {
                event.at = works.dig_graves("famine", &mut buildings, &today).unwrap_or(event.at);
            }
            continue;
        }
        let grievance = people.grievance(census, content);
        let ruin = EventKind::Ruin { peak: people.all_time_peak, grievance };
        record_hardship(&city, ruin, grievance, &mut history, &today);
        city.rank = Rank::Ruin;
        people.desert();
        market.close();
        while let Some(id) = works.sites.first().map(|work| work.id) {
            works.cancel(id, &mut buildings, today.turn());
        }
        buildings.abandon_all(today.turn());
        commands.entity(entity).insert(Deserted);
        deserted.push(city.id);
    }
    deserted
}

/// The last families take a town's coin with them, to the nearest town that is lived in.
pub(crate) fn carry_off_coin(
    In(deserted): In<Vec<CityId>>,
    today: Today,
    index: Res<Cities>,
    mut cities: Query<(&City, &mut Coffers, &mut Estates, &mut Achievements)>,
) {
    for ruin in deserted {
        let partners = today.network().partners(ruin).iter().map(|journey| index.of(journey.city));
        let refuge =
            partners.into_iter().find(|&it| cities.get(it).is_ok_and(|(city, ..)| city.rank != Rank::Ruin));
        let Ok((_, mut coffers, mut estates, mut achievements)) = cities.get_mut(index.of(ruin)) else {
            continue;
        };
        (coffers.output, coffers.neglect, achievements.calling) = (0.0, 0.0, None);
        let Some(refuge) = refuge else { continue };
        let coin = std::mem::take(&mut coffers.treasury)
            + std::mem::take(&mut coffers.purse)
            + std::mem::take(&mut coffers.customs)
            + estates.depart();
        cities.get_mut(refuge).into_iter().for_each(|(_, mut coffers, ..)| coffers.purse += coin);
    }
}

fn change_rank(
    city: &mut City,
    people: &People,
    census: &Census,
    market: &Market,
    history: &mut History,
    today: &Today,
) {
    let (content, count) = (today.content(), people.count as f32);
    let rank = city.rank.max(rank_of(count, content)).min(rank_of(count / RANK_KEPT, content));
    if rank == city.rank {
        return;
    }
    if rank > city.rank {
        let years = (today.turn().saturating_sub(city.founded) / DAYS_PER_YEAR).max(1);
        let exports = market.exports(content).into_iter().take(2).collect();
        today.record(history, city, EventKind::Rose { rank, people: people.count, years, exports });
    } else {
        let grievance = people.grievance(census, content);
        let fall = EventKind::Fell { rank, people: people.count, grievance };
        record_hardship(city, fall, grievance, history, today);
    }
    city.rank = rank;
}

fn note_decline(city: &City, people: &mut People, census: &Census, history: &mut History, today: &Today) {
    if (people.count as f32) < people.peak as f32 * DECLINE {
        let grievance = people.grievance(census, today.content());
        let kind = EventKind::Decline { peak: people.peak, people: people.count, grievance };
        record_hardship(city, kind, grievance, history, today);
        people.peak = people.count;
    }
}

fn note_famine<'h>(
    city: &City,
    people: &mut People,
    census: &Census,
    fortune: &Fortune,
    history: &'h mut History,
    today: &Today,
) -> Option<&'h mut Event> {
    let is_news = people.last_famine.is_none_or(|last| today.turn() > last + 2 * DAYS_PER_YEAR);
    if !is_news || people.want(today.content()) <= FAMINE {
        return None;
    }
    people.last_famine = Some(today.turn());
    let (was_harvest_poor, grievance) = (fortune.harvest < 0.85, people.sorest_lack(census, today.content()));
    let harvest = history.latest(city.id, Category::BadHarvest, today.turn().saturating_sub(DAYS_PER_YEAR));
    let siege = history.latest(
        city.id,
        Category::Affair(AffairKind::Siege),
        today.turn().saturating_sub(DAYS_PER_YEAR),
    );
    let event = today.record(history, city, EventKind::Famine { was_harvest_poor, grievance });
    let frontier = today.frontiers().of(city.id);
    event.cause =
        frontier.trouble.filter(|_| frontier.is_besieged).or(siege).or(harvest).or(frontier.trouble);
    Some(event)
}

/// Records a loss of people. Its cause is the last event that explains their grievance or, for a ruin, its decline.
fn record_hardship(city: &City, kind: EventKind, grievance: Grievance, history: &mut History, today: &Today) {
    use AffairKind::*;
    let (sources, years): (&[Category], u32) = match grievance {
        Grievance::Plague | Grievance::RecentPlague => (&[Category::Plague], 50),
        Grievance::SpentMines => (&[Category::MineExhausted], 50),
        Grievance::BarrenLand => (&[Category::Portent(burgage_history::Power::Wither)], 50),
        Grievance::Steward => (&[Category::Steward], 50),
        Grievance::LostVillages => (&[Category::LostVillage], 50),
        Grievance::EmptyBuildings => (&[Category::Decline, Category::Affair(Sacked)], 20),
        Grievance::War => (&[Sacked, Stormed, Siege].map(Category::Affair), 20),
        Grievance::LostCourt => (&[Stormed, Surrendered, RealmFell].map(Category::Affair), 50),
        Grievance::DearFood => (&[Category::Famine], 3),
        Grievance::Lack(need, _) if today.content().needs[need].is_vital() => (&[Category::Famine], 3),
        _ => (&[], 0),
    };
    let latest = |sources: &[Category], since| {
        history.since(city.id, since).find(|event| sources.contains(&event.category())).map(|event| event.id)
    };
    let is_of_trade =
        matches!(grievance, Grievance::LostTrade | Grievance::LostPassingTrade | Grievance::DearFood);
    let cause = latest(sources, today.turn().saturating_sub(years * DAYS_PER_YEAR))
        .or(today.frontiers().of(city.id).trouble.filter(|_| is_of_trade))
        .or_else(|| {
            latest(&[Category::Decline, Category::Fell], 0).filter(|_| matches!(kind, EventKind::Ruin { .. }))
        });
    let is_bane = |event: &&Event| matches!(event.category(), Category::Portent(power) if power.entry().intent == Intent::Bane);
    let bane = history
        .since(city.id, today.turn().saturating_sub(BANE_YEARS * DAYS_PER_YEAR))
        .find(is_bane)
        .map(|event| event.id);
    today.record(history, city, kind).cause = cause.or(bane);
}
