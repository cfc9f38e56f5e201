//! A bot does whatever comes to hand, and the game neither panics, nor loses a coin, nor minds being saved.

use burgage_chunk::PlaceId;
use burgage_grid::{Area, Spot};
use burgage_sim::{Character, Deal, Handling};

use super::*;

const ACTIONS_BETWEEN_SAVES: u64 = 97;

struct Bot {
    seed: Seed,
    /// The rest of the way to wherever it last chose to go, the end first.
    way: Vec<Spot>,
}

impl Bot {
    fn choose(&mut self, world: &mut World, number: u64, content: &Content) -> Action {
        let draw = self.seed.with(number);
        let Some(here) = world.get_resource::<Character>().map(Character::at) else {
            return Action::Arrive(FIRST_CITY);
        };
        let (offers, stores) = (sim::offers(world), sim::within_reach(world));
        let pick = |count: usize| draw.with(0).below(count);
        let (good, near) =
            (content.goods.ids().nth(pick(content.goods.len())).unwrap(), here.step(Dir::ALL[pick(8)]));
        match draw.below(1000) {
            0..120 if !offers.is_empty() => offers[pick(offers.len())].action.clone().into(),
            120..200 if !stores.is_empty() => {
                Action::Handle(Handling::TakeAll(stores[pick(stores.len())].at))
            }
            200..215 => Action::Handle(Handling::Put { item: pick(6), count: pick(3) as u32, at: near }),
            215..230 => Action::Deal([Deal::Buy, Deal::Sell][draw.with(1).below(2)](good, pick(20) as u32)),
            230..240 => Action::Step(Dir::ALL[pick(8)]),
            240..245 => Action::PassSeconds(pick(20_000) as u32),
            245..247 => Action::PassTurn,
            247 => Action::Travel(CityId(pick(4) as u32)),
            248..270 if let Some(somebody) = sim::interlocutor(world, near) => {
                Action::Ask(near, somebody.questions[draw.with(1).below(somebody.questions.len())].1)
            }
            270..280 if let Some(listing) = sim::for_sale(world).get(pick(6)) => Action::Deal(listing.deal),
            280..283 => Action::Scheme(sim::Scheme::Learn(
                content.skills.ids().nth(pick(content.skills.len())).unwrap(),
            )),
            283..583 => rogue::choose(world, draw.with(3)),
            _ => {
                if self.way.last().is_none_or(|&next| sim::stride(here, next).is_none()) {
                    self.way = sim::way_to(world, somewhere(world, here, draw.with(2))).unwrap_or_default();
                    self.way.reverse();
                }
                self.way.pop().and_then(|next| sim::stride(here, next)).map_or(Action::Wait, Action::from)
            }
        }
    }
}

/// Something in a building or a dungeon nearby.
fn somewhere(world: &World, here: Spot, draw: Seed) -> Spot {
    let (sources, near) = (sim::sources(world), Area::around(here.tile, 40));
    let places: Vec<PlaceId> = sources.places_in(near, here.floor);
    let interior = places.get(draw.below(places.len())).and_then(|&place| sources.interior(place));
    let inside = interior.and_then(|it| Some(it.nodes().nth(draw.with(0).below(it.nodes().count()))?.1.at));
    inside.unwrap_or(here.tile.offset(draw.below(41) as i32 - 20, draw.with(0).below(41) as i32 - 20).into())
}

/// Only one of the twins is looked at, and only the other is saved and loaded. Gives the actions that worked.
fn soak(
    seed: &str,
    mut straight: World,
    actions: u64,
    mut choose: impl FnMut(&mut World, u64) -> Action,
) -> Vec<Action> {
    let (content, shelf, mut done) = (Content::built_in(), Shelf::new(), Vec::new());
    pass_turns(&mut straight, 10 * sim::DAYS_PER_YEAR);
    let mut stopping = sim::new_world(sim::snapshot(&straight), content.clone());

    for number in 0..actions {
        let action = choose(&mut straight, number);
        let case = format!("{seed}, action {number}: {action:?}");
        let outcome = act(&mut straight, action.clone());
        assert_eq!(act(&mut stopping, action.clone()), outcome, "{case}");
        assert_eq!(sim::take_notices(&mut stopping), sim::take_notices(&mut straight), "{case}");
        assert_eq!(sim::audit(&straight), Ok(()), "{case}");
        done.extend(outcome.is_ok().then_some(action));

        if number % ACTIONS_BETWEEN_SAVES == 0 {
            let snapshot = sim::snapshot(&stopping);
            assert!(snapshot == sim::snapshot(&straight), "the games have parted by {case}");
            let loaded = read(&shelf.save("twin", &snapshot, &content), &content);
            stopping =
                sim::new_world(loaded.unwrap_or_else(|cause| panic!("{case}: {cause}")).1, content.clone());
            assert!(sim::figures(&stopping) == sim::figures(&straight), "{case}");
        }
    }
    look_at(&straight);
    done
}

/// Gives every action that was tried.
fn soak_a_character(seed: &str, actions: u64) -> Vec<Action> {
    let (content, mut bot) = (Content::built_in(), Bot { seed: Seed::from_text(seed), way: Vec::new() });
    let mut tried = Vec::new();
    soak(seed, founded(seed, 3, &content), actions, |world, number| {
        tried.push_mut(bot.choose(world, number, &content)).clone()
    });
    tried
}

/// A character arrives for the last part, so that towns are changed round them.
fn soak_a_meddler(seed: &str, actions: u64) -> Vec<Action> {
    let settings =
        WorldSettings { width: 112, height: 112, cities: 9, sea_percent: 45, ..WorldSettings::new(seed) };
    let (content, mut bot) = (Content::built_in(), Bot { seed: Seed::from_text(seed), way: Vec::new() });
    let atlas = burgage_worldgen::generate(&settings, &content, |_| ControlFlow::Continue(())).unwrap();
    let world = sim::new_world(sim::found(atlas, &content), content.clone());
    soak(seed, world, actions, |world, number| match number > actions * 4 / 5 && number % 2 == 0 {
        true => bot.choose(world, number, &content),
        false => meddler::choose(world, bot.seed.branch("meddler").with(number)),
    })
}

#[test]
fn every_order_and_power_in_a_short_soak() {
    assert_eq!(meddler::unused(&soak_a_meddler("oak", 1500)), [""; 0]);
}

#[test]
fn every_action_of_a_character_in_a_short_soak() {
    assert_eq!(rogue::untried(&soak_a_character("oak", 2500)), [""; 0]);
}

#[test]
#[ignore = "takes some minutes"]
fn a_long_soak() {
    std::thread::scope(|scope| {
        for seeds in [["ash", "elm"], ["yew", "rowan"]] {
            scope.spawn(move || {
                seeds.map(|seed| (soak_a_character(seed, 25_000), soak_a_meddler(seed, 4000)))
            });
        }
    });
}
