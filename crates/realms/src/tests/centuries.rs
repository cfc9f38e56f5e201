//! What two hundred years must make of most worlds' history, and must not make of any.

use burgage_history::Importance;
use rayon::prelude::*;

use super::{growth::Growth, *};
use crate::{
    realm::Realms,
    war::{Wars, battle::camp_site},
};

#[derive(Debug)]
struct Saga {
    realms: usize,
    /// The largest realm's share of the towns.
    largest: f32,
    /// Kingdoms proclaimed and great powers, falls, disputed successions, and long peaces.
    turns: [usize; 4],
    wars: usize,
    /// The share of its life that a realm is at war, on average.
    at_war: f32,
    kinds: usize,
    /// The commonest kind's share of the book.
    commonest: f32,
    /// The most causes that one event has behind it.
    chain: usize,
    /// The realms' coin, for each townsperson.
    crown_coin: u64,
}

impl Saga {
    fn of(world: &World) -> Self {
        let (history, cast, today) = (world.resource::<History>(), world.cast(), world.clock().turn());
        let sizes: Vec<_> = world.resource::<Realms>().iter().map(|realm| realm.towns.len()).collect();
        let mut kinds = BTreeMap::<Category, usize>::new();
        history.chronicle().for_each(|event| *kinds.entry(event.category()).or_default() += 1);
        let count = |kind| kinds.get(&Category::Affair(kind)).copied().unwrap_or(0);
        let days = |life: Lifetime| (life.to.unwrap_or(today) - life.from) as f32;
        let fighting: f32 =
            cast.wars.iter().map(|war| days(war.life) * war.sides.iter().flatten().count() as f32).sum();
        Self {
            realms: sizes.len(),
            largest: *sizes.iter().max().unwrap() as f32 / sizes.iter().sum::<usize>() as f32,
            turns: [
                count(Kind::Proclaimed) + count(Kind::Zenith),
                count(Kind::RealmFell),
                count(Kind::Disputed),
                count(Kind::LongPeace),
            ],
            wars: cast.wars.len(),
            at_war: fighting / cast.realms.iter().map(|realm| days(realm.life)).sum::<f32>(),
            kinds: kinds.len(),
            commonest: *kinds.values().max().unwrap() as f32 / kinds.values().sum::<usize>() as f32,
            chain: history.events().iter().map(|event| history.causes(event).count()).max().unwrap(),
            crown_coin: crown_coin(world)
                / burgage_economy::populations(world).iter().map(|&it| u64::from(it)).sum::<u64>(),
        }
    }

    /// A few worlds may miss this.
    fn is_dramatic(&self) -> bool {
        self.realms >= 3 && self.largest <= 0.75 && self.turns.iter().all(|&count| count > 0)
    }

    /// None may miss this.
    fn is_sound(&self) -> bool {
        self.commonest <= 0.15
            && self.kinds >= 60
            && self.chain >= 5
            && self.wars > 0
            && self.at_war < 0.25
            && self.crown_coin < 100
    }
}

/// What must hold of any history.
pub(super) fn check_history(world: &World) {
    let (history, cast, game) = (world.resource::<History>(), world.cast(), Game::read(world));
    assert_eq!([game.0.check(), game.1.check(&game.0)], [Ok(()); 2]);
    assert_eq!(audit(world), Ok(()));
    for event in history.events() {
        let telling = world.wording().tell(event);
        assert!(
            !format!("{telling:?}").contains('?')
                && telling.text.ends_with('.')
                && telling.reason.ends_with('.'),
            "{telling:?}"
        );
        let needs_a_cause =
            event.is(Kind::WarDeclared) || event.is(Kind::Revolt) || event.category() == Category::Ruin;
        assert!(event.cause.is_some() || !needs_a_cause, "{telling:?} has no cause");
        assert!(
            event.cause.is_none_or(|it| history.get(it).is_some() && it.turn <= event.turn()),
            "the cause of {telling:?} is lost"
        );
        for &page in &event.names {
            let (from, to) = match page {
                Page::Person(id) => (cast[id].born, cast[id].died),
                Page::Realm(id) => (cast[id].life.from as i32, cast[id].life.to),
                _ => continue,
            };
            assert!(
                from <= event.turn() as i32 && to.is_none_or(|to| event.turn() <= to),
                "{page:?} is out of its time in {telling:?}"
            );
        }
    }
    for (id, person) in cast.people() {
        assert!(person.age(world.clock().turn()) <= 115, "{person:?} is too old");
        for parent in person.parents.iter().map(|&parent| &cast[parent]) {
            let is_alive = parent.died.is_none_or(|died| died as i32 >= person.born);
            assert!(
                is_alive && person.born - parent.born >= 16 * DAYS_PER_YEAR as i32,
                "{id:?} cannot be the child of {parent:?}"
            );
        }
    }
    for town in views(world).map(|view| &view.buildings.town).filter(|town| town.is_walled()) {
        let (centre, fields) = (town.centre().centre(), world.geography().fields());
        let camp = camp_site(town, world.atlas().sites[0].centre, fields);
        let (out, far) = (camp - centre).normalize_and_length();
        let mut beyond = town.wall_tiles().map(|tile| tile.centre() - centre).filter(|it| it.dot(out) > far);
        assert!(far > 0.0 && town.building_at(Tile::containing(camp)).is_none(), "no camp by {centre}");
        assert!(fields.water(camp).is_none() || fields.shore(camp) < 0.0, "the camp at {camp} is in a river");
        assert!(beyond.all(|it| it.perp_dot(out).abs() > 2.0), "the camp at {camp} is inside a wall");
    }
    for (id, war) in (0..).map(WarId).zip(&cast.wars) {
        let under_arms: u32 =
            world.resource::<Wars>().armies.iter().filter(|it| it.war == id).map(|it| it.men()).sum();
        assert_eq!(war.raised, war.fallen + war.returned + under_arms, "the soldiers of the {}", war.name);
    }
    let declared = history
        .events()
        .iter()
        .filter(|event| event.is(Kind::WarDeclared) && event.importance() >= Importance::Great);
    let declared: Vec<_> = declared.collect();
    assert_eq!(declared.len(), cast.wars.len(), "a great event is never forgotten");
    for event in declared {
        let war = &cast[event.names.iter().find_map(|page| page.war()).unwrap()];
        let was_chosen = !matches!(event.affair().unwrap().motive, Some(Motive::Throne | Motive::Rebellion));
        let was_long = war.life.to.is_some_and(|to| to - war.life.from > DAYS_PER_YEAR);
        assert!(war.raised > 0 || !was_chosen || !was_long, "nobody fought in the {}", war.name);
    }
}

fn two_centuries(settings: &WorldSettings) -> (Growth, Saga) {
    let mut world = Game::new(settings).resume();
    let growth = Growth::of(&mut world);
    check_history(&world);
    (growth, Saga::of(&world))
}

#[test]
fn a_small_world_grows_and_makes_history_for_two_centuries() {
    let (growth, saga) =
        two_centuries(&WorldSettings { width: 162, height: 162, cities: 16, ..WorldSettings::new("3") });
    assert!(growth.faults(0.4).is_empty(), "{:?}: {growth:#?}", growth.faults(0.4));
    assert!(saga.is_dramatic() && saga.is_sound(), "{saga:#?}");
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn sixteen_worlds_in_twenty_grow_and_make_history_for_two_centuries() {
    let run = |seed: u32| {
        let (growth, saga) = two_centuries(&WorldSettings::new(&seed.to_string()));
        println!("{seed}: {growth:?} {:?} {saga:?}", growth.faults(1.0));
        [growth.faults(1.0).is_empty(), saga.is_dramatic(), saga.is_sound()]
    };
    let verdicts: Vec<_> = (1..21_u32).into_par_iter().with_max_len(1).map(run).collect();
    let [grown, dramatic, sound] =
        [0, 1, 2].map(|mark| verdicts.iter().filter(|verdict| verdict[mark]).count());
    assert!(
        grown >= 16 && dramatic >= 16 && sound == 20,
        "{grown} grow, {dramatic} are dramatic and {sound} are sound"
    );
}

#[test]
fn every_history_holds_together_however_many_its_wars() {
    let wars = |(seed, wars): (&str, Warfare)| {
        let world = Game::aged(&WorldSettings { wars, cities: 12, ..small(seed) }, 40).resume();
        check_history(&world);
        world.cast().wars.len()
    };
    let [none, few, many] = [Warfare::None, Warfare::Few, Warfare::Many]
        .map(|it| ["ash", "elm", "yew"].map(|seed| wars((seed, it))).iter().sum::<usize>());
    assert!(none == 0 && 0 < few && few < many, "{none}, {few} and {many} wars");
}

#[test]
fn a_game_that_is_saved_at_any_stage_of_a_war_goes_on_the_same() {
    let (mut world, content) = (EMBATTLED.resume(), Content::built_in());
    while world.resource::<Wars>().wars.is_empty() {
        pass_days(&mut world, 1);
    }
    for _ in 0..8 {
        let bytes = content.with_names(|| rmp_serde::to_vec_named(&Game::read(&world)).unwrap());
        let mut loaded = content.with_names(|| rmp_serde::from_slice::<Game>(&bytes).unwrap()).resume();
        [&mut world, &mut loaded].into_iter().for_each(|world| pass_days(world, 23));
        assert!(Game::read(&world) == Game::read(&loaded), "on turn {}", world.clock().turn());
    }
}
