//! Tells the player what an order or a power has done, and warns of trouble in a town that they rule.

use bevy::platform::collections::HashMap;
use burgage_sim::{Category, CityOrder, DAYS_PER_YEAR, History, ReadEconomy};
use burgage_text::counted;

use super::Refresh;
use crate::{
    map::Census,
    notice::Notice,
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
};

/// A trouble is not announced again until it has been gone so many days.
const QUIET_DAYS: u32 = 2 * DAYS_PER_YEAR;

pub(super) fn plugin(app: &mut App) {
    let is_due = in_state(Screen::Game).and_then(on_message::<Refresh>);
    app.init_game_resource::<Warned>()
        .add_systems(Update, warn.after(Phase::Read).before(Phase::Camera).run_if(is_due));
}

/// The last turn on which each trouble was seen.
#[derive(Resource, Default)]
struct Warned(HashMap<(CityId, &'static str), u32>);

fn warn(world: &mut World) {
    let ruled: Vec<_> = world
        .resource::<Census>()
        .iter()
        .filter(|it| it.taken_over)
        .map(|it| (it.id, it.name.clone()))
        .collect();
    let turn = world.clock().turn();
    for (city, name) in ruled {
        for warning in burgage_sim::warnings(world, city).into_iter().rev() {
            let last = world.resource_mut::<Warned>().0.insert((city, warning.topic), turn);
            if last.is_none_or(|last| turn > last + QUIET_DAYS) {
                world.write_message(Notice::Info(format!("Trouble in {name}. {}", warning.text)));
            }
        }
    }
}

/// What to say after an action has succeeded, if it does not speak for itself.
pub(super) fn confirmation(world: &World, action: &Action) -> Option<String> {
    match action {
        Action::Meddle(meddling) => {
            let today = world.resource::<History>().from(world.clock().turn()).iter();
            let portents = today.filter(|event| event.category() == Category::Portent(meddling.power));
            let nearest = portents
                .rev()
                .min_by_key(|event| world.atlas().site(event.city()).centre.steps_to(meddling.at))?;
            let telling = world.wording().tell(nearest);
            Some(format!("{} {}", telling.text, telling.reason))
        }
        Action::Order(city, order) => of_order(world, *city, order),
        _ => None,
    }
}

fn of_order(world: &World, city: CityId, order: &CityOrder) -> Option<String> {
    let (content, name) = (world.content(), |city| &world.atlas().site(city).name.text);
    let town = burgage_sim::town(world, city)?;
    Some(match order {
        CityOrder::Rule | CityOrder::TakeCharter(_) => {
            format!("You rule {}. Its steward carries on with whatever you leave alone.", name(city))
        }
        CityOrder::HandBack => format!("{} is its steward's again.", name(city)),
        CityOrder::Place(kind, _) => {
            format!("The builders stake out {}.", counted(1, &content.buildings[*kind].name))
        }
        CityOrder::Begin(_) => {
            "It is on the Works page, and will be supplied before the steward's works.".to_owned()
        }
        CityOrder::PullDown(_) => "It is pulled down, and its lot is free.".to_owned(),
        CityOrder::Street(_) | CityOrder::Lane(_) | CityOrder::Ward(..) => {
            format!("It is laid out, with {}.", counted(town.newest_lots() as u32, "new lot"))
        }
        CityOrder::Wall(_) => format!(
            "The line is staked, {} paces round. It will rise as stone comes in.",
            number(town.wall_length())
        ),
        CityOrder::GreatWork(work) => {
            format!("The first stone of the {} is laid.", content.great_works[*work].name.to_lowercase())
        }
        CityOrder::Settlers(_) => format!("Your settlers found {}.", world.atlas().sites.last()?.name.text),
        CityOrder::Agree(pact) => {
            let (good, way) =
                (content.goods[pact.good].name.to_lowercase(), if pact.buys { "come from" } else { "go to" });
            format!("Each month a load of {good} will {way} {}.", name(pact.partner))
        }
        _ => return None,
    })
}
