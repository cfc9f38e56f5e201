//! What the watcher's powers do to houses and realms.

use burgage_economy::{Meddling, ReadEconomy};
use burgage_history::Power;

use super::*;
use crate::meddle;

static PEACEFUL: LazyLock<Game> =
    LazyLock::new(|| Game::aged(&WorldSettings { wars: Warfare::None, cities: 14, ..small("oak") }, 12));

/// Tries each pair of towns until the power works. A refusal must change nothing.
fn use_power(world: &mut World, power: Power) -> Event {
    let (before, centres) =
        (Game::read(world), Vec::from_iter(world.atlas().sites.iter().map(|it| it.centre)));
    let mut pairs = centres.iter().flat_map(|&at| centres.iter().map(move |&to| (at, Some(to))));
    assert!(
        pairs.any(|(at, to)| {
            let outcome = meddle(world, Meddling { power, at, to, ore: None });
            assert!(outcome.is_ok() || Game::read(world) == before, "{power:?}: {outcome:?}");
            outcome.is_ok()
        }),
        "{power:?} works nowhere"
    );
    events(world, Category::Portent(power)).pop().unwrap()
}

#[test]
fn each_power_over_realms_is_the_cause_of_what_it_promises() {
    let promises = [
        (Power::Pretender, Kind::Disputed),
        (Power::Revolt, Kind::Revolt),
        (Power::Feud, Kind::Feud),
        (Power::War, Kind::WarDeclared),
    ];
    for (power, kind) in promises {
        let mut world = PEACEFUL.resume();
        let portent = use_power(&mut world, power);
        assert_eq!(affairs(&world, kind).pop().unwrap().cause, Some(portent.id), "{power:?}");
        pass_days(&mut world, 3 * DAYS_PER_YEAR);
        assert_eq!(audit(&world), Ok(()), "{power:?}");
    }
}

#[test]
fn an_imposed_peace_ends_a_war_and_sends_its_armies_home() {
    let mut world = PEACEFUL.resume();
    use_power(&mut world, Power::War);
    let marches = (0..DAYS_PER_YEAR).any(|_| {
        pass_days(&mut world, 1);
        !crate::armies(&world, world.clock().days()).is_empty()
    });
    assert!(marches);
    let portent = use_power(&mut world, Power::Peace);
    assert_eq!(affairs(&world, Kind::Peace).pop().unwrap().cause, Some(portent.id));
    assert!(crate::armies(&world, world.clock().days()).is_empty() && audit(&world).is_ok());
}

#[test]
fn a_renamed_house_or_realm_goes_by_its_new_name_in_the_past_too() {
    let mut world = PEACEFUL.resume();
    let founding = affairs(&world, Kind::RealmFounded).remove(0);
    let realm = founding.names.iter().find_map(|page| page.realm()).unwrap();
    crate::retitle(&mut world, realm.into(), " Old Marches ").unwrap();
    assert!(world.wording().tell(&founding).text.to_string().contains("Old Marches"));

    let cast = world.resource::<Cast>();
    let (member, house) = cast.people().find_map(|(id, person)| Some((id, person.house?))).unwrap();
    assert!(crate::retitle(&mut world, house.into(), "").is_err());
    crate::retitle(&mut world, house.into(), "Quill").unwrap();
    crate::retitle(&mut world, member.into(), "Ann").unwrap();
    assert_eq!(world.resource::<Cast>()[member].name(), "Ann Quill");
}
