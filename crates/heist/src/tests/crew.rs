//! What each sidekick can do, and how they follow a plan and leave it.

use super::*;
use crate::{
    action::Signal,
    refusal::Hitch,
    story::{Companion, CrewStatus, Rope, Stroke, companions, ropes, sketch},
};

/// A character whom every sidekick has heard of, with the first job still to do.
fn famous() -> World {
    let mut world = played();
    world.resource_mut::<Campaign>().forgotten = 3;
    jump(&mut world);
    world
}

pub(super) fn id(name: &str) -> Id<Sidekick> {
    Content::built_in().sidekicks.require(name).unwrap()
}

pub(super) fn scheme(world: &mut World, scheme: Scheme) -> Result<(), Refusal> {
    act(world, Action::Scheme(scheme))
}

pub(super) fn companion(world: &World, name: &str) -> Companion {
    companions(world).into_iter().find(|companion| companion.who == id(name)).unwrap()
}

fn hire(world: &mut World, name: &str) -> Result<(), Refusal> {
    put(world, companion(world, name).at.unwrap());
    scheme(world, Scheme::Hire(id(name)))
}

/// By night, outside the ivied wall of the first job's compound, all of which has been scouted.
pub(super) fn at_the_wall(crew: &[&str]) -> (World, Mark) {
    let mut world = famous();
    let city = largest(&world);
    crew.iter().for_each(|name| hire(&mut world, name).unwrap());
    let mark = marks(&world, city).remove(0);
    put(&mut world, outside(&mark, Way::Climb));
    thieve(&mut world, Thieving::WaitForDark).unwrap();
    mark.grounds.grown(8).iter().for_each(|tile| world.resource_mut::<Memory>().note(tile.into()));
    take_notices(&mut world);
    (world, mark)
}

fn outside(mark: &Mark, kind: Way) -> Spot {
    way_in(mark, kind).outside().into()
}

fn knack(post: Spot, cue: Cue) -> Assignment {
    Assignment { post, cue, duty: Duty::Knack }
}

fn order(world: &mut World, name: &str, orders: &[Assignment]) {
    scheme(world, Scheme::Plan(id(name), orders.to_vec())).unwrap();
}

#[track_caller]
fn wait_until(world: &mut World, mut holds: impl FnMut(&mut World) -> bool) {
    for _ in 0..600 {
        if holds(world) {
            return;
        }
        wait(world, 1);
    }
    panic!("it never came about: {:?}", take_notices(world));
}

#[track_caller]
fn post(world: &mut World, name: &str, post: Spot) {
    order(world, name, &[knack(post, Cue::Owl)]);
    wait_until(world, |world| companion(world, name).doing == "Ready on the owl");
}

fn hoot(world: &mut World) {
    scheme(world, Scheme::Signal(Signal::Owl)).unwrap();
}

fn guards_within(world: &World, spot: Spot, reach: i32) -> Vec<GuardView> {
    let is_near = |it: &GuardView| it.at.floor == spot.floor && it.at.steps_to(spot) <= reach;
    guards(world).into_iter().filter(is_near).collect()
}

#[test]
fn sidekicks_wait_in_the_tavern_and_a_crew_has_a_limit() {
    let mut world = famous();
    let city = largest(&world);
    let place = sources(&world).place_at(companion(&world, "lookout").at.unwrap()).map(|(place, _)| place);
    assert_eq!(place, Some(oldest_tavern(&world, city)));
    assert_eq!(scheme(&mut world, Scheme::Hire(id("lookout"))), Err(Refusal::OutOfReach));
    ["lookout", "decoy", "porter"].into_iter().for_each(|name| hire(&mut world, name).unwrap());
    assert_eq!(hire(&mut world, "maid"), Err(Hitch::CrewFull(3).into()));
    scheme(&mut world, Scheme::Dismiss(id("decoy"))).unwrap();
    hire(&mut world, "maid").unwrap();
    assert_eq!(companion(&world, "decoy").status, CrewStatus::ForHire);
    assert!(companions(&played()).is_empty(), "nobody has heard of a newcomer");
}

#[test]
fn the_crew_keeps_up_on_foot_and_by_cart() {
    let (mut world, mark) = at_the_wall(&["lookout", "decoy", "porter"]);
    let next = city_ids(&world).find(|&city| city != mark.city).unwrap();
    for journey in [Action::WalkTo(square(&world, mark.city)), Action::Travel(next)] {
        act(&mut world, journey).unwrap();
        wait(&mut world, 6);
        let here = here(&world);
        let crew = ["lookout", "decoy", "porter"].map(|name| companion(&world, name).at.unwrap());
        assert!(crew.iter().all(|at| at.steps_to(here) <= 2), "{crew:?} are not with {here:?}");
        assert_eq!(BTreeSet::from(crew).len(), 3, "they stand on each other");
    }
}

#[test]
fn a_plan_is_followed_post_by_post_each_on_its_own_signal_through_a_save() {
    let (mut world, mark) = at_the_wall(&["porter"]);
    let (first, second) = (outside(&mark, Way::Gate), outside(&mark, Way::Postern));
    let orders = [
        Assignment { post: first, cue: Cue::Owl, duty: Duty::MoveOn },
        Assignment { post: second, cue: Cue::Cat, duty: Duty::Clatter },
    ];
    order(&mut world, "porter", &orders);
    wait(&mut world, 3);
    let mut loaded = reloaded(&world);
    for world in [&mut world, &mut loaded] {
        wait_until(world, |world| companion(world, "porter").doing == "Ready on the owl");
        scheme(world, Scheme::Signal(Signal::Cat)).unwrap();
        assert_eq!(companion(world, "porter").at, Some(first), "that was not his signal");
        hoot(world);
        wait_until(world, |world| companion(world, "porter").doing == "Ready on the cat");
        assert!(take_noises_to_draw(world).iter().all(|noise| noise.at != second));
        scheme(world, Scheme::Signal(Signal::Cat)).unwrap();
        assert!(take_noises_to_draw(world).iter().any(|noise| noise.at == second));
        assert!(!companion(world, "porter").is_posted);
    }
    assert!(snapshot(&world) == snapshot(&loaded));
}

#[test]
fn a_plan_needs_ground_that_was_seen_and_can_be_reached_and_can_be_called_off() {
    let (mut world, mark) = at_the_wall(&["decoy"]);
    let name = companion(&world, "decoy").portrait.name.replace(" the Magnificent", "");
    let (gate, unseen) = (outside(&mark, Way::Gate), mark.gate.tile.on(Floor(3)));
    let locked = way_in(&mark, Way::Postern).tile.into();
    for (posts, hitch) in [
        (vec![unseen], Hitch::Unscouted),
        (vec![locked], Hitch::NoWay(name)),
        (vec![gate; 4], Hitch::TooManyOrders(3)),
    ] {
        let orders = posts.into_iter().map(|post| knack(post, Cue::Owl)).collect();
        assert_eq!(scheme(&mut world, Scheme::Plan(id("decoy"), orders)), Err(hitch.into()));
    }
    post(&mut world, "decoy", gate);
    scheme(&mut world, Scheme::Signal(Signal::Scatter)).unwrap();
    assert!(!companion(&world, "decoy").is_posted);

    world.insert_resource(Memory::default());
    wait(&mut world, 1);
    let sketch = sketch(&world, Floor::GROUND).unwrap();
    let drawn: Vec<_> = sketch.tiles.iter().filter(|(_, stroke)| **stroke != Stroke::Unseen).collect();
    assert!(!drawn.is_empty() && drawn.iter().all(|&(tile, _)| world.resource::<Sight>().sees(tile.into())));
    assert!(sketch.name == mark.name && sketch.ways_in.len() < mark.ways_in.len());
}

#[test]
fn a_lookout_lends_her_eyes_and_warns_of_a_guard() {
    let (mut world, mark) = at_the_wall(&["lookout"]);
    let within: Spot = way_in(&mark, Way::Gate).inside().into();
    post(&mut world, "lookout", mark.gate);
    assert!(!world.resource::<Sight>().sees(within));
    hoot(&mut world);
    assert!(world.resource::<Sight>().sees(within));
    put(&mut world, mark.gate);
    wait_until(&mut world, |world| take_notices(world).iter().any(|text| text.contains("a guard is coming")));
}

#[test]
fn a_decoy_holds_the_guards_still_for_the_length_of_his_scene_and_once_a_night() {
    let (mut world, mark) = at_the_wall(&["decoy"]);
    post(&mut world, "decoy", mark.gate);
    wait_until(&mut world, |world| !guards_within(world, mark.gate, 5).is_empty());
    hoot(&mut world);
    let held = guards_within(&world, mark.gate, 6).remove(0);
    let now = |world: &World| guards(world).into_iter().find(|guard| guard.id == held.id).unwrap();
    for _ in 2..Content::built_in().sidekicks[id("decoy")].steps {
        wait(&mut world, 1);
        assert_eq!((now(&world).at, now(&world).doing), (held.at, "Talking"));
    }
    wait_until(&mut world, |world| now(world).at != held.at);
    assert_eq!(companion(&world, "decoy").uses_left, 0);
}

#[test]
fn a_lamplighter_puts_out_every_lamp_in_reach_at_once() {
    let (mut world, mark) = at_the_wall(&["lamplighter"]);
    let area = Area::around(mark.gate.tile, companion(&world, "lamplighter").reach);
    let lit = |world: &mut World| {
        Lighting::of(world).lamps_in(area, Floor::GROUND).iter().filter(|lamp| lamp.is_lit).count()
    };
    post(&mut world, "lamplighter", mark.gate);
    assert!(lit(&mut world) >= 2);
    hoot(&mut world);
    assert_eq!(lit(&mut world), 0);
}

#[test]
fn a_bruiser_fells_one_guard() {
    let (mut world, mark) = at_the_wall(&["bruiser"]);
    post(&mut world, "bruiser", mark.gate);
    wait_until(&mut world, |world| !guards_within(world, mark.gate, 3).is_empty());
    hoot(&mut world);
    assert_eq!(guards(&world).iter().filter(|guard| guard.alert == Alert::Stunned).count(), 1);
}

#[test]
fn a_maid_walks_in_past_the_guards_and_unlocks_the_postern() {
    let (mut world, mark) = at_the_wall(&["maid"]);
    let postern = way_in(&mark, Way::Postern);
    post(&mut world, "maid", way_in(&mark, Way::Gate).inside().into());
    wait_until(&mut world, |world| is_watched(world, companion(world, "maid").at.unwrap()));
    wait(&mut world, 20);
    assert_eq!(companion(&world, "maid").doing, "Ready on the owl");
    post(&mut world, "maid", postern.inside().into());
    assert!(!is_unlocked(&world, postern.tile.into()));
    hoot(&mut world);
    assert!(is_unlocked(&world, postern.tile.into()) && !is_unlocked(&world, mark.vault));
}

#[test]
fn a_climber_hangs_a_rope_that_leads_upstairs_and_back() {
    let (mut world, mark) = at_the_wall(&["climber"]);
    order(&mut world, "climber", &[knack(outside(&mark, Way::Window), Cue::AtOnce)]);
    wait_until(&mut world, |world| !ropes(world).is_empty());
    let Rope { foot, head } = ropes(&world)[0];
    assert_eq!(scheme(&mut world, Scheme::ClimbRope), Err(Refusal::NothingThere));
    put(&mut world, foot);
    for (label, end) in [("Climb the rope", head), ("Leave by the rope", foot)] {
        act(&mut world, Action::Accept(label.to_owned())).unwrap();
        assert_eq!(here(&world), end);
    }
    assert!(head.floor == Floor(1) && is_private(&world, head));
}

/// Opens the vault and takes the prize and a bag of any coin, with no journey there. Gives that coin.
pub(super) fn rifle(world: &mut World, vault: Spot) -> u64 {
    world.resource_mut::<TileMap>().doors.unlocked.insert(vault);
    stand_beside(world, vault);
    let savings = purse(world);
    act(world, Action::Spend(Spending::FillBag)).or_else(|_| scheme(world, Scheme::TakePrize)).unwrap();
    purse(world) - savings
}

#[test]
fn what_the_porter_holds_survives_an_arrest_and_the_rest_does_not() {
    for is_tossed in [true, false] {
        let (mut world, mark) = at_the_wall(&["porter"]);
        let (wall, savings) = (outside(&mark, Way::Climb), purse(&world));
        post(&mut world, "porter", wall);
        crate::guards::each_guard(&mut world, |mut guard, _| guard.daze(10, false));
        let take = rifle(&mut world, mark.vault);
        put(&mut world, way_in(&mark, Way::Climb).inside().into());
        if is_tossed {
            hoot(&mut world);
            assert_eq!((purse(&world), audit(&world)), (0, Ok(())));
        }
        put(&mut world, way_in(&mark, Way::Gate).inside().into());
        wait_until(&mut world, |world| arrest(world).is_some());
        assert_eq!(purse(&world), savings + if is_tossed { take } else { 0 });
        thieve(&mut world, Thieving::Submit).unwrap();
        assert_eq!(casebook(&world).jobs[0].done.is_some(), is_tossed);
        assert_eq!(audit(&world), Ok(()));
    }
}

#[test]
fn sidekicks_who_are_seen_duck_or_run_and_one_who_is_caught_can_be_bailed() {
    let (start, mark) = at_the_wall(&["porter"]);
    let (start, mut ducked, mut ran, mut jailed) = (snapshot(&start), 0, 0, 0);
    let round = patrols(&resume(&start), mark.city).into_iter().filter(|it| it.post == Some(mark.place));
    let posts: Vec<_> =
        round.flat_map(|patrol| patrol.steps).filter(|spot| spot.floor == Floor::GROUND).collect();
    for &post in posts.iter().step_by(posts.len() / 40) {
        let mut world = resume(&start);
        // By day, when the guards see far.
        act(&mut world, Action::PassSeconds(12 * 3600)).unwrap();
        if scheme(&mut world, Scheme::Plan(id("porter"), vec![knack(post, Cue::Owl)])).is_err() {
            continue;
        }
        let mut was = companion(&world, "porter");
        for _ in 0..250 {
            wait(&mut world, 1);
            let now = companion(&world, "porter");
            ducked += usize::from(was.at == Some(post) && now.at != was.at && !now.orders.is_empty());
            if !now.is_posted {
                break;
            }
            was = now;
        }
        let now = companion(&world, "porter");
        if now.status == CrewStatus::Jailed {
            jailed += 1;
            assert!(figures(&world).iter().all(|figure| figure.who != Who::Sidekick(now.who)));
            earn(&mut world, mark.city, 100);
            scheme(&mut world, Scheme::Bail(now.who)).unwrap();
            assert_eq!((companion(&world, "porter").status, audit(&world)), (CrewStatus::Hired, Ok(())));
        } else if !now.is_posted {
            ran += 1;
            assert!(!is_private(&world, now.at.unwrap()), "he stopped running too soon");
        }
        assert!(!is_wanted(&world, mark.city), "nobody gives the character away");
        if ducked > 0 && ran > 0 && jailed > 0 {
            break;
        }
    }
    assert!(ducked > 0 && ran > 0 && jailed > 0, "{ducked} ducked, {ran} ran and {jailed} were caught");
}
