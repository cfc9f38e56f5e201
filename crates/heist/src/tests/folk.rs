//! The people of a town: who they are, where they live and work, and how they feel.

mod gatherings;
mod rounds;

use burgage_content::schema::Doing;
use burgage_economy::{MAX_TAX, hands_by_kind};
use burgage_folk::{Job, Person, Tie, meet, tie};

use super::*;

/// The grown world, and the like from other seeds.
fn worlds() -> impl Iterator<Item = World> {
    static OTHERS: LazyLock<[Snapshot; 3]> =
        LazyLock::new(|| ["ash", "elm", "yew"].map(|seed| aged(&tiny(seed, 64, 3), 14 * DAYS_PER_YEAR)));
    [&*GROWN].into_iter().chain(&*OTHERS).map(resume)
}

fn everybody(world: &World, city: CityId) -> Vec<Person> {
    people(world, city).into_iter().map(|id| person(world, id).unwrap()).collect()
}

/// Lets the hours pass, and takes a step to set the scene.
fn wait_until(world: &mut World, hour: u32) {
    let now = world.clock().second_of_day();
    act(world, Action::PassSeconds((SECONDS_PER_DAY + hour * 3600 - now) % SECONDS_PER_DAY)).unwrap();
    wait(world, 1);
}

/// Where each person is drawn, whether they are simulated or not.
fn drawn(world: &World, city: CityId) -> BTreeMap<PersonId, Spot> {
    let (area, days) = (town(world, city).unwrap().area(), world.clock().days());
    let crowd =
        crowd(world, city, area, days, |_| true).into_iter().map(|walker| walker.figure.map(Who::Person));
    let mut places = BTreeMap::new();
    for figure in figures(world).into_iter().chain(crowd) {
        if let Who::Person(id) = figure.who {
            assert_eq!(places.insert(id, figure.at), None, "{id:?} is drawn twice");
        }
    }
    places
}

#[test]
fn there_are_exactly_as_many_people_as_the_population() {
    for world in worlds().chain([resume(&NEW)]) {
        for city in city_ids(&world) {
            let people = BTreeSet::from_iter(people(&world, city));
            assert_eq!(people.len() as u32, populations(&world)[city.index()]);
        }
    }
}

#[test]
fn a_town_with_too_few_homes_or_none_still_holds_everybody() {
    let mut world = resume(&NEW);
    let city = largest(&world);
    for count in [1, 300] {
        edit::<People>(&mut world, city).count = count;
        assert_eq!(drawn(&world, city).len() as u32, count);
    }
    let buildings: Vec<_> = town(&world, city).unwrap().buildings().map(|building| building.id).collect();
    buildings.into_iter().for_each(|id| edit_buildings(&mut world, city).alter().clear(id, 0));
    edit::<People>(&mut world, city).count = 20;
    assert_eq!(drawn(&world, city).len(), 20);
    assert!(everybody(&world, city).iter().all(|it| it.home.is_none() && it.mood.cause != Cause::Nothing));
}

#[test]
fn households_are_families() {
    let world = resume(&GROWN);
    let (city, mut ties) = (largest(&world), Vec::new());
    for home in town(&world, city).unwrap().buildings().take(60) {
        let household: Vec<_> =
            residents(&world, city, home.id).into_iter().flat_map(|id| person(&world, id)).collect();
        for (a, b) in household.iter().flat_map(|a| household.iter().map(move |b| (a, b))) {
            let (there, back) = (tie(&world, a.id, b.id), tie(&world, b.id, a.id));
            match there {
                Tie::Stranger => assert_eq!(a, b),
                Tie::Spouse => assert!(back == there && a.sex != b.sex && a.age >= 18, "{a:?} {b:?}"),
                Tie::Parent => assert!(back == Tie::Child && b.age >= a.age + 17, "{a:?} {b:?}"),
                Tie::Child => assert_eq!(back, Tie::Parent),
                Tie::Sibling => assert!(back == there && a.name.text != b.name.text, "{a:?} {b:?}"),
                _ => assert_eq!(back, there),
            }
            assert!(matches!(there, Tie::Housemate) || a.family == b.family);
            assert!(a.home == Some(home.id) && !a.name.text.is_empty() && !a.family.text.is_empty());
            ties.push(there);
        }
    }
    assert!([Tie::Spouse, Tie::Parent, Tie::Sibling, Tie::Kin].iter().all(|tie| ties.contains(tie)));
}

#[test]
fn the_jobs_are_those_that_the_city_has() {
    let content = Content::built_in();
    for world in worlds() {
        let city = largest(&world);
        let view = world.city(city).unwrap();
        let mut at_work = 0;
        for (kind, hands) in hands_by_kind(&view, &content) {
            let staffs = view.buildings.in_use().filter(|building| building.kind == kind);
            let staffs: Vec<_> = staffs.map(|building| workers(&world, city, building.id).len()).collect();
            assert!(staffs.iter().all(|staff| (1..=content.buildings[kind].workers.into()).contains(staff)));
            assert_eq!(staffs.iter().sum::<usize>(), (hands.round() as usize).max(staffs.len()));
            at_work += staffs.iter().sum::<usize>();
        }
        for work in &view.works.sites {
            let crew = work.project.building().map(|site| workers(&world, city, site).len() as u32);
            assert!(crew.is_none_or(|crew| crew == work.builders));
        }
        assert!((at_work as f32) < 1.15 * view.people.workforce(&content));
    }
}

#[test]
fn every_mood_has_a_true_cause() {
    let (mut world, content) = (resume(&GROWN), Content::built_in());
    let (city, food) = (largest(&world), content.needs.require("food").unwrap());
    let moods = |world: &World| {
        Vec::from_iter(people(world, city).into_iter().take(200).map(|id| person(world, id).unwrap()))
    };
    let share =
        |people: &[Person], cause| people.iter().filter(|it| it.mood.cause == cause).count() as f32 / 200.0;
    edit::<Coffers>(&mut world, city).tax = 0;
    edit::<People>(&mut world, city).met[food] = 1.0;
    let fed = moods(&world);
    assert_eq!([share(&fed, Cause::Lack(food)), share(&fed, Cause::Tax)], [0.0; 2]);
    assert!(fed.iter().all(|it| it.mood.cause != Cause::NoWork || it.job == Job::Seeking));
    edit::<Coffers>(&mut world, city).tax = MAX_TAX;
    edit::<People>(&mut world, city).met[food] = 0.6;
    let hungry = moods(&world);
    assert!((0.3..0.5).contains(&share(&hungry, Cause::Lack(food))) && share(&hungry, Cause::Tax) > 0.0);
}

#[test]
fn those_who_were_met_are_the_same_people_on_return() {
    for mut world in worlds() {
        let city = largest(&world);
        act(&mut world, Action::Arrive(city)).unwrap();
        let before = people(&world, city);
        let met: Vec<_> = before.iter().step_by(12).map(|&id| person(&world, id).unwrap()).collect();
        met.iter().for_each(|person| _ = meet(&mut world, person.id));
        pass_days(&mut world, 60);
        let after = BTreeSet::from_iter(people(&world, city));
        assert!(before.iter().filter(|id| after.contains(id)).count() * 10 > before.len() * 8);

        // However the town shrinks, they are the last to go.
        edit::<People>(&mut world, city).count /= 2;
        let again: Vec<_> = met.iter().filter_map(|then| Some((then, person(&world, then.id)?))).collect();
        assert!(again.len() * 10 >= met.len() * 9, "only a new generation takes anybody away");
        for (then, now) in again {
            assert_eq!((&then.name, &then.family, then.sex), (&now.name, &now.family, now.sex));
            assert!((then.age..=then.age + 1).contains(&now.age));
            let is_standing = |id| !workers(&world, city, id).is_empty();
            if let Job::Post(building, 0) = then.job {
                assert!(now.job == then.job || now.job == Job::Retired || !is_standing(building));
            }
        }
    }
}

#[test]
fn every_ruler_can_be_found_at_home_and_the_widowed_speak_of_it() {
    let mut world = with_realms(NEW.clone());
    pass_days(&mut world, 15 * DAYS_PER_YEAR);
    let mut widowed = 0;
    for realm in burgage_realms::realms(&world) {
        let everybody: Vec<_> =
            people(&world, realm.capital).into_iter().map(|id| person(&world, id).unwrap()).collect();
        let ruler =
            everybody.iter().find(|it| it.notable == Some(realm.ruler)).expect("the ruler is on the roll");
        assert_eq!(ruler.full_name(), world.cast()[realm.ruler].name());
        assert!(ruler.home.is_some() && ruler.job.workplace().is_none());
        for other in everybody.iter().filter(|it| it.home == ruler.home) {
            let kin = &world.cast()[realm.ruler];
            let is_in = |list: &[_]| other.notable.is_some_and(|id| list.contains(&id));
            let tie = burgage_folk::tie(&world, ruler.id, other.id);
            assert_eq!(
                [Tie::Spouse, Tie::Parent, Tie::Child].map(|it| it == tie),
                [&kin.spouses, &kin.parents, &kin.children].map(|it| is_in(it)),
                "{other:?}"
            );
        }
        for somebody in everybody.iter().filter(|it| it.notable.is_none()).step_by(3) {
            let story = burgage_folk::life_story(&world, somebody.id).unwrap();
            let has_spouse =
                everybody.iter().any(|it| burgage_folk::tie(&world, somebody.id, it.id) == Tie::Spouse);
            assert!(!(has_spouse && story.contains(" lost ")), "{story}");
            widowed += usize::from(story.contains(" lost "));
        }
    }
    assert!(widowed > 0);
}
