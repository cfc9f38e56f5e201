//! A townsperson's life in a few sentences, derived from their household and their town's history.

use burgage_history::{AffairKind, Category, DAYS_PER_YEAR, Date, Event, History, Page, Wording};
use burgage_text::{listed, tidied};

use super::{
    Job, PersonId, Register, Sex, Tie,
    household::{Household, Standing},
    person::names,
    residents,
    roll::Member,
    tie,
};
use crate::prelude::*;

/// The age from which somebody remembers things, and at which they marry.
const AGES: (u32, u32) = (5, 24);

/// Somebody who matters has a page in the history book instead.
pub fn life_story(world: &World, id: PersonId) -> Option<String> {
    let (register, today) = (Register::of(world), world.clock().turn());
    let (person, view, roll) = (
        register.person(id).filter(|it| it.notable.is_none())?,
        world.city(id.city)?,
        register.roll_with(id)?,
    );
    let (member, household) = (roll.get(id)?, Household::of(id, view.city.seed));
    let [he, his] = if person.sex == Sex::Female { ["she", "her"] } else { ["he", "his"] };
    let since = |age: u32| today.saturating_sub(person.age.saturating_sub(age) * DAYS_PER_YEAR);
    let lived = |age: u32| world.resource::<History>().since(id.city, since(age));
    let seed = member.seed.branch("life");

    let is_native = member.standing != Standing::Lodger
        && person.age * DAYS_PER_YEAR < today.saturating_sub(view.city.founded);
    let mut story = vec![match () {
        () if is_native => format!("{he} was born here in year {}.", Date(since(0)).year()),
        () if member.standing == Standing::Lodger => format!(
            "{he} came {}, and lodges here.",
            seed.pick(["for work", "for a season", "on somebody else's cart"])
        ),
        () => format!("{he} came with the first settlers."),
    }];
    if let Some(spouse) = household.spouse_of(id, today) {
        let word = Tie::Spouse.word(household.sex(spouse));
        story.push(match register.person(spouse).filter(|it| it.notable.is_none()) {
            Some(spouse) => format!("{his} {word} is {}.", spouse.titled()),
            None => {
                let lost = Member {
                    id: spouse,
                    seed: household.seed_of(spouse),
                    job: Job::Housekeeping,
                    notable: None,
                    ..*member
                };
                let calamity = lived(AGES.1).filter_map(calamity).min_by_key(|it| seed.branch(it).bits());
                let ordinary =
                    seed.with(1).pick(["to a fever", "to a winter cough", "to a fall", "to a bad tooth"]);
                format!(
                    "{he} lost {his} {word}, {}, {}.",
                    names(register, &lost, &view)[0].text,
                    calamity.as_deref().unwrap_or(ordinary)
                )
            }
        });
    }
    let housemates = person.home.map_or_else(Vec::new, |home| residents(world, id.city, home));
    let children = housemates
        .into_iter()
        .filter(|&other| tie(world, id, other) == Tie::Child)
        .filter_map(|it| register.person(it));
    story.extend(
        Some(listed(children.map(|child| child.name.text)))
            .filter(|it| !it.is_empty())
            .map(|names| format!("{he} has brought up {names}.")),
    );
    let memories = lived(AGES.0).filter(|event| event.turn() > view.city.founded);
    let memories = memories.filter_map(|event| Some((event.turn(), memory(event, world.wording())?)));
    if let Some((turn, memory)) = memories.min_by_key(|it| seed.with(it.0.into()).bits()) {
        story.push(format!("{he} still talks of {memory}, in year {}.", Date(turn).year()));
    }
    Some(tidied(&story.join(" ")))
}

/// "the battle at Crow Heath". `None` for what nobody would talk of for long.
fn memory(event: &Event, wording: Wording) -> Option<String> {
    let name = |page: Option<Page>| Some(wording.name(page?, event.turn()));
    let (person, war) =
        (event.pages().find(|it| it.person().is_some()), event.pages().find(|it| it.war().is_some()));
    Some(match event.category() {
        Category::GreatWork => format!("the building of the {}", wording.name_in(event)?),
        Category::Affair(AffairKind::Battle) => format!("the battle at {}", event.affair()?.word.as_ref()?),
        Category::Affair(AffairKind::WarDeclared) => format!("the start of the {}", name(war)?),
        Category::Affair(AffairKind::SiegeLifted) => "the day that the siege was lifted".to_owned(),
        Category::Affair(AffairKind::Surrendered) => "the day that the town yielded".to_owned(),
        Category::Affair(AffairKind::Stormed) => format!("the day that {} stormed the town", name(person)?),
        Category::Affair(AffairKind::Revolt) => format!("the rising under {}", name(person)?),
        Category::Affair(AffairKind::FaithFounded) => format!("hearing {} preach", name(person)?),
        Category::Affair(AffairKind::Crowned | AffairKind::ChildCrowned) => {
            format!("seeing {} crowned", name(person)?)
        }
        _ => return None,
    })
}

/// "to the plague of year 31".
fn calamity(event: &Event) -> Option<String> {
    let how = match event.category() {
        Category::Plague => "to the plague",
        Category::Famine => "to the famine",
        Category::Affair(AffairKind::Sacked) => "in the sack",
        _ => return None,
    };
    Some(format!("{how} of year {}", Date(event.turn()).year()))
}
