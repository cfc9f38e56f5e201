//! The whole story, played from the journal's next steps by a player's actions alone.

use burgage_content::schema::{Job, Venue};

use super::{
    burglar::Outcome,
    crew::{companion, id, scheme},
    delver::{Manner, creep_to, keys_and_hoard},
    *,
};
use crate::{character::carries, guards::bounty_in, spending::fence, story::CrewStatus, walking::stride};

/// The player gives up after following this many steps.
const PATIENCE: usize = 70;

/// A thief who has no way on waits for another night.
fn follow(world: &mut World, step: NextStep) {
    let goes_well = match (step.stage, step.at) {
        (JobStage::Recruit, _) => ["lookout", "decoy"].into_iter().all(|name| hire(world, name)),
        (JobStage::Travel, _) => act(world, step.passage.unwrap().action).is_ok(),
        (JobStage::Approach, Some(gate)) => approach(world, gate),
        (JobStage::Descend, _) => delve(world),
        (JobStage::Case | JobStage::Search | JobStage::Take, Some(vault)) => rob(world, vault),
        (JobStage::Escape | JobStage::Flee, _) => get_away(world),
        (JobStage::Arrest, _) => {
            let [fine, cells] = [Thieving::PayFine, Thieving::Submit].map(Action::Thieve);
            act(world, fine).or_else(|_| act(world, cells)).unwrap();
            shop(world);
            false
        }
        _ => false,
    };
    if !goes_well && next_step(world).unwrap().stage != JobStage::Arrest {
        act(world, Action::PassSeconds(SECONDS_PER_DAY + 1800)).unwrap();
    }
}

/// The tools that would help with the job in hand, the most useful first.
fn wishes(world: &World) -> Vec<Id<Detail>> {
    let (content, title) = (world.content(), next_step(world).unwrap().title);
    let &Job { defences, venue, .. } = content.jobs.iter().find(|(_, job)| job.title == title).unwrap().1;
    let wished = [
        ("lockpick", true),
        ("drugged_sausage", defences.dogs > 0),
        ("cosh", defences.captain || venue == Venue::Dungeon),
        ("smoke_pot", true),
        ("loot_sack", true),
        ("skeleton_keys", true),
        ("dark_cloak", true),
        ("soft_shoes", true),
    ];
    let tools = wished.into_iter().filter(|it| it.1).map(|it| content.details.require(it.0).unwrap());
    tools.filter(|&tool| !carries(world, tool)).collect()
}

/// Sells the loot to the nearest fence, and buys what it can. Gives how many wishes were met, and how many
/// tools and improvements to a hideout were beyond its means.
fn shop(world: &mut World) -> (usize, usize) {
    let mut towns = Vec::from_iter(
        city_ids(world).filter(|&city| bounty_in(world, city) == 0 && !is_wanted(world, city)),
    );
    towns.sort_by_key(|&city| square(world, city).steps_to(here(world)));
    act(world, Action::Travel(towns[0])).ok();
    act(world, Action::PassSeconds(world.clock().seconds_until_day())).unwrap();
    burglar::walk(world, fence(world, towns[0]).unwrap().0);
    act(world, Action::Spend(Spending::SellLoot)).ok();
    let (savings, wished) = (purse(world), wishes(world));
    let bought =
        wished.iter().filter(|&&tool| act(world, Action::Spend(Spending::Buy(tool))).is_ok()).count();
    println!("With {savings} coin, bought {bought} of {}", wished.len());
    if casebook(world).jobs.len() >= 5 && companion(world, "bruiser").status == CrewStatus::ForHire {
        hire(world, "bruiser");
    }
    let skills = Vec::from_iter(world.content().skills.ids());
    skills.into_iter().for_each(|skill| drop(scheme(world, Scheme::Learn(skill))));
    let improvements =
        world.content().improvements.iter().filter(|it| u64::from(it.1.price.get()) > purse(world));
    (bought, wished.len() - bought + improvements.count())
}

fn hire(world: &mut World, name: &str) -> bool {
    let seat = companion(world, name).at.unwrap();
    act(world, Action::WalkTo(seat)).and_then(|()| scheme(world, Scheme::Hire(id(name)))).is_ok()
}

fn approach(world: &mut World, gate: Spot) -> bool {
    for to in way_to(world, gate).unwrap_or_default() {
        if stride(here(world), to).is_none_or(|stride| act(world, stride).is_err()) {
            return false;
        } else if next_step(world).unwrap().stage != JobStage::Approach {
            return true;
        }
    }
    false
}

fn rob(world: &mut World, vault: Spot) -> bool {
    // It is refused until she has been hired.
    let watch = Assignment { post: here(world), cue: Cue::AtOnce, duty: Duty::Knack };
    scheme(world, Scheme::Plan(id("lookout"), vec![watch])).ok();
    let has_prize = burglar::reach(world, vault) < Outcome::Caught && burglar::take_a_little(world);
    // One bag does not pay for tools, so the thief risks more.
    for _ in world.resource::<Character>().pack.bags..if has_prize { 3 } else { 0 } {
        act(world, Action::Spend(Spending::FillBag)).ok();
    }
    has_prize
}

fn get_away(world: &mut World) -> bool {
    let job = casebook(world).jobs.pop().unwrap();
    let centre = square(world, job.city);
    if burglar::leave(world) < Outcome::Caught && act(world, Action::WalkTo(centre)).is_ok() {
        let mut towns = city_ids(world).filter(|&city| city != job.city);
        if next_step(world).unwrap().stage == JobStage::Escape {
            return towns.any(|city| act(world, Action::Travel(city)).is_ok());
        }
    }
    next_step(world).unwrap().stage != JobStage::Flee
}

/// Fetches the keys of the deepest level, and then the hoard.
fn delve(world: &mut World) -> bool {
    let dungeon = world.atlas().dungeon_nearest(here(world).tile).unwrap();
    let (entrance, stops) =
        (Spot::from(world.atlas().dungeon(dungeon).entrance), keys_and_hoard(world, dungeon));
    act(world, Action::WalkTo(entrance)).ok();
    for at in stops {
        if !creep_to(world, at, Manner::Careful) {
            return false;
        }
        // A key that was fetched on an earlier try is gone, and an open lock needs none.
        act(world, Action::Handle(Handling::Unlock(at))).ok();
        act(world, Action::Handle(Handling::TakeAll(at))).ok();
    }
    scheme(world, Scheme::TakePrize).ok();
    let is_out = creep_to(world, entrance, Manner::Careful);
    thieve(world, Thieving::Sneak(false)).is_ok() && is_out
}

#[test]
fn a_scripted_campaign_reaches_the_ending_with_a_save_and_load_in_the_middle() {
    // This thief neither bribes nor distracts, so it needs a world in which every house has an unwatched way in.
    let (mut world, mut is_loaded) = (resume(&aged(&founded(&small("ash")), 10 * DAYS_PER_YEAR)), false);
    let city = largest(&world);
    act(&mut world, Action::Arrive(city)).unwrap();
    for _ in 0..PATIENCE {
        if villain(&world).unwrap().has_fallen {
            break;
        }
        let step = next_step(&world).expect("there is always a next step");
        println!("{} {}: {}", world.clock().date(), step.title, step.text);
        if step.stage == JobStage::Escape && casebook(&world).jobs.len() == 3 && !is_loaded {
            (world, is_loaded) = (reloaded(&world), true);
            assert_eq!(next_step(&world).as_ref(), Some(&step));
        }
        let jobs = casebook(&world).jobs.len();
        follow(&mut world, step);
        if casebook(&world).jobs.len() > jobs && jobs < 6 {
            let (bought, unbought) = shop(&mut world);
            assert!(
                bought > 0 && unbought > 0,
                "after job {jobs}, {bought} things were bought and {unbought} were not"
            );
        }
        assert_eq!(audit(&world), Ok(()));
    }
    let (magnate, jobs) = (villain(&world).unwrap(), casebook(&world).jobs);
    assert!(magnate.has_fallen && is_loaded, "{jobs:?}");
    assert!(scenes(&world).iter().any(|scene| scene.title == "The End"));
    assert!(jobs[..6].iter().map(|job| job.city).collect::<BTreeSet<_>>().len() >= 4);
    assert!(world.atlas().dungeons.iter().any(|site| site.name.text == jobs[3].place));
    let his = marks(&world, magnate.seat);
    assert!(his.iter().any(|mark| mark.name == jobs[5].place && mark.owner == magnate.name));
    assert!(jobs.len() == 7 && jobs[6].done.is_none(), "the world goes on");
    assert!(casebook(&world).threads.iter().filter(|thread| thread.played == thread.scenes).count() == 3);
}
