//! A town's fortunes in a few plain sentences, and a ruin's story.

use burgage_history::Event;
use burgage_text::{capitalised, round_number};

use crate::{
    city::{CityView, Draw},
    frontiers::Frontiers,
    prelude::*,
    read::ReadEconomy,
};

/// The share of its people that a town gains or loses in a year, if it is changing, and if it is changing fast.
const PACE: (f32, f32) = (0.004, 0.025);
/// A draw is worth a mention from this much appeal.
const NOTABLE: f32 = 0.035;
/// The most events in a ruin's story.
const CHAPTERS: usize = 7;

pub(super) fn account(view: &CityView, world: &World) -> Vec<String> {
    if view.city.rank == Rank::Ruin {
        return story(view, world);
    }
    let is_great = view.city.rank == Rank::City && view.people.appeal.pull() < 0.0;
    let size = is_great
        .then(|| "A town of its size must offer far more than a small one to keep its people.".to_owned());
    [Some(growth(view, world)), size, draws(view, world), Some(trade(view, world))]
        .into_iter()
        .flatten()
        .collect()
}

fn growth(view: &CityView, world: &World) -> String {
    let (people, content) = (view.people, world.content());
    let (pace, yearly) =
        (people.growth / people.count.max(1) as f32, round_number(people.growth.abs().ceil() as u64));
    let how = if pace.abs() >= PACE.1 { " fast" } else { "" };
    let is_full = view.census.beds <= people.count + people.count / 100 && people.appeal.pull() > 0.1;
    let is_hemmed = view.works.next_ward > world.clock().turn();
    match people.grievance(view.census, content) {
        _ if world.resource::<Frontiers>().of(view.city.id).is_besieged => {
            "Under siege: no load comes or goes, and its fields send nothing.".to_owned()
        }
        _ if pace >= PACE.0 && is_full => {
            format!("Growing{how}, by about {yearly} people a year. More would come if there were homes.")
        }
        _ if pace >= PACE.0 => format!("Growing{how}, by about {yearly} people a year."),
        why if pace <= -PACE.0 => {
            format!("Shrinking{how}, by about {yearly} people a year, because {}.", why.clause(content))
        }
        _ if is_full && is_hemmed => {
            "Not growing: people would come, but there is no land left to build on.".to_owned()
        }
        _ if is_full => "Not growing: people would come, but every bed is taken.".to_owned(),
        Grievance::Outgrown => {
            "Holding steady: it is as large as its land and its trade can keep.".to_owned()
        }
        why => format!("Holding steady. It would grow, but {}.", why.clause(content)),
    }
}

/// What sets it above other towns.
fn draws(view: &CityView, world: &World) -> Option<String> {
    let (content, appeal) = (world.content(), &view.people.appeal);
    let mut riches: Vec<_> = content
        .economy
        .land
        .lures
        .iter()
        .map(|&(land, lure)| (lure.get() * f32::from(view.city.riches[land]), land))
        .collect();
    riches.sort_by(|a, b| b.0.total_cmp(&a.0));
    let works = view.achievements.great_works.iter().rev().take(2);
    let mut draws = [
        // Every town has some land, so only half of it counts.
        (
            appeal[Draw::Land] / 2.0 + appeal[Draw::Exhaustion],
            riches.first().map(|&(_, land)| format!("its {}", content.resources[land].name.to_lowercase())),
        ),
        (
            appeal[Draw::Countryside],
            Some(format!("the custom of {}", counted(view.villages.living().count() as u32, "village"))),
        ),
        (appeal[Draw::Trade], Some("its busy market".to_owned())),
        (appeal[Draw::PassingTrade], Some("the trade that passes through".to_owned())),
        (appeal[Draw::Court], Some("the ruler's court".to_owned())),
        (appeal[Draw::Pilgrims], Some("the pilgrims' coin".to_owned())),
        (appeal[Draw::Refinements], Some("the fine things to be had here".to_owned())),
        (
            appeal[Draw::Renown],
            Some(format!(
                "its {}",
                listed(works.map(|&(work, _)| content.great_works[work].name.to_lowercase()))
            )),
        ),
    ];
    draws.sort_by(|a, b| b.0.total_cmp(&a.0));
    let notable =
        listed(draws.into_iter().filter(|draw| draw.0 >= NOTABLE).filter_map(|draw| draw.1).take(3));
    (!notable.is_empty()).then(|| format!("It draws people with {notable}."))
}

fn trade(view: &CityView, world: &World) -> String {
    let content = world.content();
    let names = |goods: Vec<Id<Good>>| {
        listed(goods.into_iter().take(2).map(|good| content.goods[good].name.to_lowercase()))
    };
    let chief = |worth: fn(u32, u32) -> u32| {
        let partner = view
            .dealings
            .0
            .iter()
            .filter(|it| worth(it.sold, it.bought) > 0)
            .max_by_key(|it| worth(it.sold, it.bought));
        partner.map(|partner| &world.atlas().site(partner.city).name.text)
    };
    let clause = |verb: &str, goods: String, way: &str, partner: Option<&String>| {
        partner.filter(|_| !goods.is_empty()).map(|partner| format!("{verb} {goods}, mostly {way} {partner}"))
    };
    let sells = clause("sells", names(view.market.exports(content)), "to", chief(|sold, _| sold));
    let buys = clause("buys", names(view.market.imports(content)), "from", chief(|_, bought| bought));
    match (sells, buys) {
        (Some(sells), Some(buys)) => format!("It {sells}. It {buys}."),
        (Some(one), None) | (None, Some(one)) => format!("It {one}."),
        (None, None) => "It has no trade to speak of.".to_owned(),
    }
}

/// Its founding, its end, and the latest of the great events between.
fn story(view: &CityView, world: &World) -> Vec<String> {
    use Category::*;
    let is_great = |event: &&Event| {
        matches!(
            event.category(),
            Founded | Rose | Strike | MineExhausted | Famine | Plague | GreatWork | Decline | Ruin
        )
    };
    let mut events: Vec<_> = world.resource::<History>().since(view.city.id, 0).filter(is_great).collect();
    events.dedup_by_key(|event| event.category());
    if events.len() > CHAPTERS {
        events.drain(CHAPTERS - 1..events.len() - 1);
    }
    let chapter = |event: &Event| {
        let telling = world.wording().tell(event);
        let reason = if matches!(event.category(), Founded | Ruin) {
            format!(" {}", telling.reason)
        } else {
            String::new()
        };
        format!("Year {}: {}{reason}", Date(event.turn()).year(), capitalised(&telling.text))
    };
    events.into_iter().rev().map(chapter).collect()
}
