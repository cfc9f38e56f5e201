//! A city's rise and fall: ranks, famine, decline and ruin.

use bevy_ecs::prelude::*;
use burgage_content::{Content, schema::Rank};

use super::{Census, City, Deserted, Fabric, Fortune, Market, People, Works};
use crate::{
    Chronicle, DAYS_PER_YEAR, Entry, Happening,
    turn::Today,
    words::{capitalised, counted, listed, number, one_of},
};

/// A rank is kept until the people are this share of what won it, so that it does not flicker.
const RANK_KEPT: f32 = 0.75;
/// A fall to this share of the peak is a decline.
const DECLINE: f32 = 0.78;
/// The last families leave when fewer than these are left, or than this share of the most there ever were.
const RUIN: (u32, f32) = (12, 0.12);
/// The share of the people dying of want in a year that makes a famine.
const FAMINE: f32 = 0.06;

pub(crate) fn rank_of(people: f32, content: &Content) -> Rank {
    let (village, town, city) = content.economy.people.ranks;
    let ranks = [(city, Rank::City), (town, Rank::Town), (village, Rank::Village)];
    ranks.into_iter().find(|&(least, _)| people >= least as f32).map_or(Rank::Hamlet, |(_, rank)| rank)
}

pub(crate) fn judge_standing(
    today: Today,
    mut commands: Commands,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<
        (Entity, &mut City, &mut People, &mut Works, &mut Fabric, &mut Census, &mut Market, &Fortune),
        Without<Deserted>,
    >,
) {
    let content = today.content();
    for (entity, mut city, mut people, mut works, mut fabric, mut census, mut market, fortune) in &mut cities
    {
        if !today.is_market_day(&city) {
            continue;
        }
        people.height = people.height.max(people.count);
        people.peak = people.peak.max(people.count);
        if people.count >= RUIN.0.max((people.height as f32 * RUIN.1) as u32) {
            change_rank(&mut city, &people, &market, &mut chronicle, &today);
            note_decline(&city, &mut people, &mut chronicle, &today);
            if let Some(entry) = note_famine(&city, &mut people, fortune, &today) {
                let graves = works.dig_graves("famine", &mut fabric, &today);
                chronicle.record(Entry { at: graves.unwrap_or(entry.at), ..entry });
            }
            continue;
        }
        let text = format!("The last families leave {} to the weeds.", today.name(city.id));
        let cause =
            format!("It once held {} people, but {}.", number(people.height), people.grievance(content));
        chronicle.record(today.entry(&city, Happening::Ruin, text, cause).counting(people.height));
        city.rank = Rank::Ruin;
        people.desert();
        market.close();
        while let Some(id) = works.sites.first().map(|work| work.id) {
            works.cancel(id, &mut fabric, today.turn());
        }
        fabric.abandon_all(today.turn());
        census.retake(&city, &mut fabric, content);
        commands.entity(entity).insert(Deserted);
    }
}

fn change_rank(city: &mut City, people: &People, market: &Market, chronicle: &mut Chronicle, today: &Today) {
    let (content, count) = (today.content(), people.count as f32);
    let rank = city.rank.max(rank_of(count, content)).min(rank_of(count / RANK_KEPT, content));
    if rank == city.rank {
        return;
    }
    let (name, title, count) = (today.name(city.id), rank.name().to_lowercase(), number(people.count));
    let entry = if rank > city.rank {
        let exports = market.exports(content).into_iter().take(2);
        let years = counted((today.turn().saturating_sub(city.founded) / DAYS_PER_YEAR).max(1), "year");
        let cause = match listed(exports.map(|good| content.goods[good].name.to_lowercase())) {
            wares if wares.is_empty() => format!("After {years}, {count} people live off its land."),
            wares => one_of(
                [
                    format!("After {years}, its trade in {wares} keeps {count} people."),
                    format!("It has {count} people, and a name for {wares}."),
                    format!("Other towns want its {wares}, and {count} people now live there."),
                ],
                today.seed(city, "news"),
            ),
        };
        today.entry(city, Happening::Rose, format!("{name} grows into a {title}."), cause)
    } else {
        let cause = format!("Only {count} people are left, as {}.", people.grievance(content));
        today.entry(city, Happening::Fell, format!("{name} dwindles to a {title}."), cause)
    };
    chronicle.record(entry.counting(people.count).naming(title));
    city.rank = rank;
}

fn note_decline(city: &City, people: &mut People, chronicle: &mut Chronicle, today: &Today) {
    if (people.count as f32) < people.peak as f32 * DECLINE {
        let (name, peak, count) = (today.name(city.id), number(people.peak), number(people.count));
        let texts = [
            format!("{name} has shrunk from {peak} people to {count}."),
            format!("{name} is in decline, with {count} people where there were {peak}."),
            format!("Homes are emptying in {name}, which is down from {peak} people to {count}."),
        ];
        let text = one_of(texts, today.seed(city, "news"));
        let cause = capitalised(&people.grievance(today.content())) + ".";
        chronicle
            .record(today.entry(city, Happening::Decline, text, cause).counting(people.peak - people.count));
        people.peak = people.count;
    }
}

fn note_famine(city: &City, people: &mut People, fortune: &Fortune, today: &Today) -> Option<Entry> {
    let is_news = people.last_famine.is_none_or(|last| today.turn() > last + 2 * DAYS_PER_YEAR);
    (is_news && people.want(today.content()) > FAMINE).then(|| {
        people.last_famine = Some(today.turn());
        let text = format!("Famine grips {}.", today.name(city.id));
        let why = if fortune.harvest < 0.85 { "The harvest was poor" } else { "The stores have run out" };
        today.entry(
            city,
            Happening::Famine,
            text,
            format!("{why}, and {}.", people.sorest_lack(today.content())),
        )
    })
}
