//! The pages of the history book, and what a map shows of realms.

use burgage_economy::town;
use burgage_history::Prose;

use super::{centuries::check_history, *};
use crate::{Book, Gentry, Stance, armies, realm::Realms};

#[test]
fn every_page_opens_and_every_link_leads_to_one() {
    let world = EMBATTLED.resume();
    check_history(&world);
    let (book, mut parts) = (Book::of(&world), BTreeSet::new());
    let pages: BTreeSet<_> = book.pages().collect();
    let check = |prose: &Prose| {
        assert!(prose.0.iter().filter_map(|span| span.link).all(|link| pages.contains(&link)), "{prose}")
    };
    for &page in &pages {
        let article = book.article(page).unwrap();
        assert!(!article.title.is_empty() && article.summary.to_string().ends_with('.'), "{article:?}");
        let lines = article
            .sections
            .iter()
            .flat_map(|section| &section.lines)
            .chain(article.tree.iter().map(|branch| &branch.line));
        lines.chain([&article.summary]).for_each(check);
        assert!(book.search(&article.title.to_uppercase()).0.contains(&page) || !article.title.is_ascii());
        parts.insert(page.part());
    }
    assert_eq!(parts.len(), 7, "{parts:?}");
    for event in world.resource::<History>().chronicle() {
        let [text, reason] = world.wording().linked(event);
        assert!(text.0.iter().any(|span| span.link.is_some()), "{text} names nothing");
        [text, reason].iter().for_each(check);
    }
}

#[test]
fn the_ages_follow_one_another_and_each_is_named_for_an_event() {
    let world = EMBATTLED.resume();
    let ages = Book::of(&world).ages();
    assert!(ages.len() >= 2 && ages[ages.len() - 1].life.to.is_none());
    for [before, age] in ages.array_windows() {
        assert_eq!(
            (before.life.to, age.event.map(|event| event.turn)),
            (Some(age.life.from), Some(age.life.from))
        );
    }
}

#[test]
fn the_heads_of_rich_families_are_people_who_live_at_their_seats() {
    let mut world = EMBATTLED.resume();
    pass_days(&mut world, MONTH);
    let (gentry, cast) = (world.resource::<Gentry>(), world.cast());
    let mut heads = 0;
    for view in views(&world) {
        for (_, house) in gentry.houses_of(view.city.id) {
            let family = &view.estates.0[usize::from(house.family.unwrap())];
            assert_eq!(family.name(), cast[house.head].name());
            assert!(family.seat.is_none_or(|seat| gentry.lives[&house.head].home == Some(seat)));
            heads += 1;
        }
    }
    assert!(heads > 20);
    for realm in world.resource::<Realms>().iter() {
        let life = gentry.lives[&realm.ruler];
        assert!(
            life.town == realm.capital
                && town(&world, life.town).unwrap().building(life.home.unwrap()).is_some()
        );
    }
}

#[test]
fn an_army_is_on_the_map_at_every_stage_and_camps_on_dry_land() {
    let mut seen = Vec::new();
    for seed in ["oak", "ash", "elm"] {
        let mut world = Game::new(&WorldSettings { wars: Warfare::Many, cities: 14, ..small(seed) }).resume();
        for _ in 0..80 * DAYS_PER_YEAR {
            pass_days(&mut world, 1);
            for army in armies(&world, world.clock().days()) {
                let is_ashore = world.geography().fields().shore(army.place) > 0.0;
                assert!(is_ashore || matches!(army.stance, Stance::Sailing | Stance::Marching), "{army:?}");
                seen.extend(Some(army.stance).filter(|stance| !seen.contains(stance)));
            }
        }
    }
    assert!(
        [Stance::Marching, Stance::Camped, Stance::Besieging].iter().all(|stance| seen.contains(stance)),
        "{seen:?}"
    );
}
