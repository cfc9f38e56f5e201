//! A bot that tries any action of a character, whether or not it is on offer.

use std::collections::BTreeSet;

use burgage_atlas::DungeonId;
use burgage_content::Id;
use burgage_grid::{Floor, Spot};
use burgage_sim::{
    Assignment, Character, Cue, Deal, Delving, Duty, Handling, NotableId, Persona, Question, ReadEconomy,
    Scheme, ShipmentId, Signal, Sought, Spending, Thieving,
};
use serde::de::DeserializeOwned;

use super::{dice::Dice, *};

pub(crate) fn choose(world: &World, seed: Seed) -> Action {
    let dice = &mut Dice(seed);
    let actions = candidates(world, dice);
    dice.pick(actions).unwrap()
}

/// One action of each kind, aimed at whatever is about.
fn candidates(world: &World, dice: &mut Dice) -> Vec<Action> {
    fn any<T>(ids: impl Iterator<Item = Id<T>>, dice: &mut Dice) -> Id<T> {
        dice.pick(ids).unwrap()
    }
    let (content, here) = (world.content(), world.resource::<Character>().at());
    let sources = sim::sources(world);
    let city = dice.pick(world.atlas().city_ids()).unwrap();
    let home = sources.town_at(here.tile).unwrap_or(city);
    let building = dice.pick(sources.towns[home.index()].buildings()).unwrap().id;
    let building = dice
        .pick(sim::marks(world, home))
        .and_then(|mark| match mark.place {
            burgage_chunk::PlaceId::Building(_, id) => dice.pick([id, building]),
            burgage_chunk::PlaceId::Dungeon(_) => None,
        })
        .unwrap_or(building);
    let work = dice.pick(sim::report(world, home).unwrap().works).map(|work| work.id).unwrap_or_default();
    let load = dice.pick(world.shipments().iter()).map_or(ShipmentId(u64::MAX), |load| load.id);
    let (dir, far): (_, Spot) = (dice.pick(Dir::ALL).unwrap(), dice.near(here.tile, 12).on(here.floor));
    let (near, item) = (here.step(dir), dice.below(6));
    let count = dice.pick([0, 1, 5, 300, u32::MAX]).unwrap();
    let coin = dice.pick([0, 1, 40, 5000, u64::MAX]).unwrap();
    let (good, sidekick) = (any(content.goods.ids(), dice), any(content.sidekicks.ids(), dice));
    let assignment =
        Assignment { post: far, cue: dice.pick(Cue::ALL).unwrap(), duty: dice.pick(Duty::ALL).unwrap() };
    let offer = dice.pick(sim::offers(world)).map_or_else(String::new, |offer| offer.label);

    let plain = [
        Action::PassTurn,
        Action::PassSeconds(dice.below(20_000) as u32),
        Action::Arrive(city),
        Action::ArriveAs { city, name: "Wren".to_owned(), persona: Persona::default() },
        Action::Step(dir),
        Action::Climb(Floor(dice.below(5) as i8 - 2)),
        Action::WalkTo(far),
        Action::Accept(offer),
        Action::Listen,
        Action::Wait,
        Action::Travel(city),
    ];
    let handlings = {
        use Handling::*;
        [
            Take(near, item),
            TakeAll(near),
            Put { item, count, at: near },
            Open(near),
            Close(near),
            Unlock(near),
        ]
    };
    let deals = {
        use Deal::*;
        [
            Buy(good, count),
            Sell(good, count),
            SellItem(item, count),
            Ride(load),
            Sleep,
            Sponsor(work, coin),
            BuyCart,
            BuyHouse(building),
            BuyWorkshop(building),
            Stake(load),
            Improve(any(content.improvements.ids(), dice)),
            Stash(coin),
            Draw(coin),
            LieLow,
        ]
    };
    let questions = {
        use Question::*;
        let sought = dice.pick([Sought::Inn, Sought::Fence, Sought::Market, Sought::Shrine]).unwrap();
        [Greeting, News, Prices, Way(sought), Person(NotableId(dice.below(200) as _)), House(building), Tip]
    };
    let spendings = {
        use Spending::*;
        [
            EmptyVault,
            FillBag,
            Plans(building),
            Drink(item),
            StandRound,
            Rumour,
            Buy(any(content.details.ids(), dice)),
            SellLoot,
            BribeGuard(building),
            BribeServant(building),
            BribeWatch,
            BribeCaptor,
            Give(building, coin),
        ]
    };
    let tricks = {
        use Thieving::*;
        [
            Sneak(dice.below(2) == 0),
            Hide(near),
            Peek,
            Pick(near),
            Force(near),
            PickPocket(near),
            Clamber(dir),
            Douse(near),
            Throw(far.tile),
            Smoke,
            KnockOut(near),
            WaitForDark,
            PayFine,
            Submit,
            BreakOut,
            CutBell,
            Bait,
            DropBag,
        ]
    };
    let delvings =
        [Delving::Journey(DungeonId(dice.below(4) as u32)), Delving::Disarm(near), Delving::Reset(near)];
    let signal = dice.pick([Signal::Owl, Signal::Cat, Signal::Scatter]).unwrap();
    let schemes = {
        use Scheme::*;
        [
            Hire(sidekick),
            Dismiss(sidekick),
            Bail(sidekick),
            Plan(sidekick, vec![assignment]),
            Signal(signal),
            TakePrize,
            ClimbRope,
            Read,
            Reckon,
            Undertake(any(content.jobs.ids(), dice)),
            Abandon,
            Learn(any(content.skills.ids(), dice)),
        ]
    };
    (plain.into_iter())
        .chain(handlings.map(Action::Handle))
        .chain(deals.map(Action::Deal))
        .chain(questions.map(|question| Action::Ask(near, question)))
        .chain(spendings.map(Action::Spend))
        .chain(tricks.map(Action::Thieve))
        .chain(delvings.map(Action::Delve))
        .chain(schemes.map(Action::Scheme))
        .collect()
}

/// The names of an enum's variants, which serde lists when it is given another.
pub(crate) fn variants<T: DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
    match ron::de::from_str::<T>("Unknown").unwrap_err().code {
        ron::Error::NoSuchEnumVariant { expected, .. } => {
            expected.iter().map(|&name| name.to_owned()).collect()
        }
        other => panic!("{other}"),
    }
}

/// The kinds of a character's action that are not among some actions.
pub(crate) fn untried(actions: &[Action]) -> Vec<String> {
    let name = |shown: String| shown.split(|letter: char| !letter.is_alphabetic()).next().unwrap().to_owned();
    let kinds = actions.iter().flat_map(|action| {
        let inner = match action {
            Action::Handle(it) => format!("{it:?}"),
            Action::Deal(it) => format!("{it:?}"),
            Action::Ask(_, it) => format!("{it:?}"),
            Action::Spend(it) => format!("{it:?}"),
            Action::Thieve(it) => format!("{it:?}"),
            Action::Delve(it) => format!("{it:?}"),
            Action::Scheme(it) => format!("{it:?}"),
            _ => String::new(),
        };
        let outer = name(format!("{action:?}"));
        [format!("{outer} {}", name(inner)), outer]
    });
    let tried: BTreeSet<_> = kinds.collect();
    let families = [
        ("Handle", variants::<Handling>()),
        ("Deal", variants::<Deal>()),
        ("Ask", variants::<Question>()),
        ("Spend", variants::<Spending>()),
        ("Thieve", variants::<Thieving>()),
        ("Delve", variants::<Delving>()),
        ("Scheme", variants::<Scheme>()),
    ];
    let inner = families
        .into_iter()
        .flat_map(|(outer, names)| names.into_iter().map(move |it| format!("{outer} {it}")));
    // The watcher's actions follow these.
    let outer = variants::<Action>().into_iter().take_while(|name| name != "TakeOver");
    outer.chain(inner).filter(|kind| !tried.contains(kind)).collect()
}
