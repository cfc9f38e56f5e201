//! A save holds everything that the rest of the game depends on.

use super::*;

const DAYS_WITH_A_CHARACTER: u64 = 500;

/// What a busy player does on one day. Some of it is refused, which must not depend on saving either.
fn actions(day: u64, may_arrive: bool, walks: bool, content: &Content) -> Vec<Action> {
    let draw = Seed::from_text("player").with(day);
    let kind = content.buildings.ids().nth(draw.with(0).below(content.buildings.len())).unwrap();
    let order = match day % 120 {
        10 if may_arrive => Action::Arrive(FIRST_CITY),
        40 => Action::TakeOver(FIRST_CITY),
        41 => Action::SetTax(FIRST_CITY, 20),
        42 => Action::Favour(FIRST_CITY, content.goods.ids().nth(draw.below(content.goods.len()))),
        43..60 => Action::Queue(FIRST_CITY, kind),
        80 => Action::HandBack(FIRST_CITY),
        100 => Action::Travel(CityId(day as u32 / 120 % 2)),
        _ => Action::PassSeconds(0),
    };
    let step = walks.then(|| Action::Step(Dir::ALL[draw.with(1).below(8)]));
    [order].into_iter().chain(step).chain([Action::PassTurn]).collect()
}

/// Plays one world straight through, and its twin with a save and a load every so often.
fn play_twins(mut straight: World, days: u64, days_between_saves: u64, content: &Arc<Content>) -> Snapshot {
    let (shelf, mut stopping) = (Shelf::new(), sim::new_world(sim::snapshot(&straight), content.clone()));
    for day in 0..days {
        if day % days_between_saves == 0 {
            let snapshot = sim::snapshot(&stopping);
            assert!(snapshot == sim::snapshot(&straight), "the games have parted by day {day}");
            let (_, loaded) = read(&shelf.save("twin", &snapshot, content), content).unwrap();
            stopping = sim::new_world(loaded, content.clone());
        }
        // A day with a character is slow, so they come late to a long game, and walk only on either side of a save.
        let (may_arrive, walks) = (days - day <= DAYS_WITH_A_CHARACTER, (day + 1) % days_between_saves < 2);
        for action in actions(day, may_arrive, walks, content) {
            let outcome = act(&mut stopping, action.clone());
            assert_eq!(outcome, act(&mut straight, action.clone()), "{action:?} on day {day}");
        }
    }
    let end = sim::snapshot(&straight);
    assert!(sim::snapshot(&stopping) == end, "the games have parted by the end");
    for (site, city) in end.atlas().sites.iter().zip(end.atlas().city_ids()) {
        assert_eq!(sim::report(&stopping, city), sim::report(&straight, city));
        assert!(sim::sources(&stopping).chunk(site.cell) == sim::sources(&straight).chunk(site.cell));
    }
    end
}

#[test]
fn saving_loading_and_continuing_is_the_same_as_never_stopping() {
    let content = Content::built_in();
    // The gaps share no factor with the week or the year, so saves fall on every sort of day.
    for (seed, days, gap) in [("ash", 30, 1), ("elm", 500, 17), ("yew", 4000, 361)] {
        play_twins(founded(seed, 3, &content), days, gap, &content);
    }
}

#[test]
fn that_holds_through_fires_plagues_and_daughter_towns() {
    let mut rules = Files::built_in().latest("rules/economy.ron").unwrap().text().into_owned();
    for field in ["fire", "plague", "daughter_chance", "most_daughters", "parent_people"] {
        let start = rules.find(&format!(" {field}:")).unwrap();
        let end = start + rules[start..].find(',').unwrap();
        rules.replace_range(start..end, &format!(" {field}: 1"));
    }
    let content = with_mods(&[mod_of(&[("rules/economy.ron", &rules)]).path()]);
    let end = play_twins(founded("rowan", 2, &content), 7200, 233, &content);
    assert!(end.atlas().sites.len() > 2, "no daughter town was founded");
    let world = sim::new_world(end, content);
    let categories: Vec<_> = world.resource::<sim::History>().chronicle().map(|it| it.category()).collect();
    assert!(categories.contains(&sim::Category::Fire) && categories.contains(&sim::Category::Plague));
}

#[test]
fn loading_and_saving_again_gives_the_same_file() {
    let (shelf, content) = (Shelf::new(), Content::built_in());
    let header = Header::new("Zoë's <realm>", Game::start(), game(), &content, (0..=255).collect());
    write(&shelf.path("first"), &header, game(), &content).unwrap();
    let (loaded_header, loaded) = read(&shelf.path("first"), &content).unwrap();
    assert_eq!(loaded_header, header);
    assert!(loaded == *game());

    let again = sim::snapshot(&sim::new_world(loaded, content.clone()));
    write(&shelf.path("second"), &loaded_header, &again, &content).unwrap();
    assert!(fs::read(shelf.path("first")).unwrap() == fs::read(shelf.path("second")).unwrap());
}

#[test]
fn the_header_tells_the_date_and_the_character() {
    let header = read_header(&Shelf::new().put("oak", saved_game())).unwrap();
    let today = sim::new_world(game().clone(), Content::built_in()).resource::<sim::Clock>().date();
    assert_eq!((&*header.name, header.date), ("Oak", format!("{today}, 08:00")));
    assert_eq!(header.character.as_ref(), Some(&game().character().unwrap().name));
}
