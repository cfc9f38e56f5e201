//! Conversations, who hears them, and the names of the streets that they mention.

use burgage_economy::{TownNames, address};
use burgage_folk::Conversation;

use super::*;
use crate::character::is_in_earshot;

static HEARD: LazyLock<Vec<Conversation>> = LazyLock::new(|| {
    let world = resume(&GROWN);
    overhear(&world, largest(&world)).take(200).collect()
});

fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

#[test]
fn few_of_the_lines_in_a_hundred_conversations_are_repeats_even_without_their_names_and_numbers() {
    // Only the words of the templates count, and not the numbers, goods and names that fill them.
    let files = Content::built_in().files().clone();
    let written = files
        .iter()
        .filter(|file| ["topics", "phrases", "rules/talk"].iter().any(|it| file.path.starts_with(it)));
    let mut wording: BTreeSet<_> =
        written.flat_map(|file| words_of(&file.text()).collect::<Vec<_>>()).collect();
    wording.retain(|word| {
        word.parse::<u32>().is_err() && !["one", "two", "three", "ten"].contains(&word.as_str())
    });
    let world = resume(&GROWN);
    for city in city_ids(&world).take(4) {
        let lines: Vec<_> =
            overhear(&world, city).take(100).flat_map(|it| it.lines).map(|line| line.text).collect();
        let repeats = |is_kept: &dyn Fn(&String) -> bool| {
            let shapes: BTreeSet<Vec<_>> =
                lines.iter().map(|line| words_of(line).filter(is_kept).collect()).collect();
            100.0 * (lines.len() - shapes.len()) as f32 / lines.len() as f32
        };
        let (exact, blanked) = (repeats(&|_| true), repeats(&|word| wording.contains(word)));
        println!("Of {} lines, {exact:.1}% are repeats, and {blanked:.1}% when blanked", lines.len());
        assert!(lines.len() >= 400 && exact <= 10.0 && blanked <= 25.0);
    }
}

#[test]
fn two_people_take_turns_in_whole_sentences() {
    for conversation in HEARD.iter() {
        let lines = &conversation.lines;
        assert!(lines.len() >= 2 && lines.windows(3).all(|it| it[0].speaker == it[2].speaker), "{lines:?}");
        for text in lines.iter().map(|line| &line.text).chain([&conversation.gist]) {
            let words: Vec<_> = words_of(text).collect();
            let has_wrong_article =
                words.windows(2).any(|pair| pair[0] == "a" && pair[1].starts_with(['a', 'e', 'i']));
            assert!(!has_wrong_article, "{text}");
            assert!(!text.contains(['{', '<', '[', '|']) && !text.contains("  "), "{text}");
            assert!(!text.starts_with(char::is_lowercase) && text.ends_with(['.', '!', '?']), "{text}");
        }
    }
    assert!(HEARD.iter().filter(|conversation| conversation.lines.len() >= 4).count() >= 190);
    assert!(HEARD.iter().filter(|conversation| !conversation.glossary.is_empty()).count() >= 40);
}

#[test]
fn a_line_for_a_trade_or_a_relation_is_said_only_by_one_who_has_it() {
    let world = resume_with(&GROWN, |content| {
        let line = |text: &str| text.to_owned().try_into().unwrap();
        content.talk.greetings =
            vec![(line("(at farm) Turnips."), line("Yes.")), (line("(offspring) {you}!"), line("Dear."))];
    });
    let firsts: Vec<_> = overhear(&world, largest(&world)).take(300).map(|it| it.lines[0].clone()).collect();
    let (city, farm) = (largest(&world), Content::built_in().buildings.require("farm").unwrap());
    let farms = town(&world, city).unwrap().buildings().filter(|building| building.kind == farm);
    let hands = farms.flat_map(|farm| workers(&world, city, farm.id));
    let hands: Vec<_> = hands.map(|id| person(&world, id).unwrap().titled()).collect();
    let mut farmers = firsts.iter().filter(|line| line.text == "Turnips.").peekable();
    assert!(farmers.peek().is_some() && farmers.all(|line| hands.contains(&line.speaker)));
    assert!(firsts.iter().any(|line| ["Mother!", "Father!"].contains(&line.text.as_str())));
}

#[test]
fn a_character_who_stands_in_the_square_overhears_those_in_earshot_and_keeps_it() {
    let mut world = played();
    for _ in 0..200 {
        let count = world.resource::<Journal>().count();
        wait(&mut world, 1);
        let heard = world.resource::<Journal>().entries().last().filter(|heard| heard.number > count);
        for (_, at) in heard.and_then(|heard| heard.speakers).into_iter().flatten() {
            assert!(is_in_earshot(&world, at));
        }
    }
    let journal = world.resource::<Journal>().clone();
    assert!((3..=40).contains(&journal.count()), "{}", journal.count());

    let mut loaded = resume(&snapshot(&world));
    for world in [&mut world, &mut loaded] {
        (0..60).for_each(|_| act(world, Action::Listen).or_else(|_| act(world, Action::Wait)).unwrap());
    }
    assert!(world.resource::<Journal>().count() > journal.count());
    assert_eq!(world.resource::<Journal>(), loaded.resource::<Journal>());
}

#[test]
fn nobody_is_heard_in_open_country() {
    let mut world = played();
    let far = world.resource::<Character>().tile.offset(170, 170);
    put(&mut world, far.into());
    jump(&mut world);
    assert_eq!(act(&mut world, Action::Listen), Err(Refusal::NobodyTalking));
}

#[test]
fn earshot_grows_with_hearing_and_shrinks_behind_a_wall() {
    let mut world = played();
    let buildings: Vec<_> = town(&world, largest(&world)).unwrap().buildings().cloned().collect();
    let walls = buildings
        .iter()
        .flat_map(|it| it.bounds.iter().filter(|&tile| it.footprint.get(tile) == Some(Part::Wall)));
    // A wall with a clear line of tiles to the south of it, and one to the north.
    let wall = walls.map(Spot::from).find(|wall| {
        let line = Area::new(wall.tile.offset(0, -1), 1, 14);
        line.iter().all(|tile| tile_map(&world).blocks_sight(tile.into()) == (tile == wall.tile))
    });
    let wall = wall.unwrap();
    let mut reach = |from: Spot, hearing| {
        put(&mut world, from);
        world.resource_mut::<Character>().persona.ranks[Attribute::Hearing as usize] = hearing;
        assert!(!is_in_earshot(&world, from.up()));
        (1..12).filter(|&gap| is_in_earshot(&world, from.tile.offset(0, gap).into())).max().unwrap()
    };
    let (before, behind) = (wall.step(Dir::South), wall.step(Dir::North));
    assert_eq!([reach(before, 1), reach(before, 5), reach(behind, 1), reach(behind, 5)], [5, 9, 1, 4]);
}

#[test]
fn no_two_streets_or_inns_of_a_town_share_a_name_and_a_trade_street_has_its_trade() {
    let (world, content) = (resume(&GROWN), Content::built_in());
    let mut trade_streets = 0;
    for city in city_ids(&world) {
        let town = town(&world, city).unwrap();
        let (mut streets, mut names, mut signs) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for building in town.buildings() {
            let (address, street) =
                (address(&world, city, building.id).unwrap(), town.street_of(building.lot));
            assert_eq!(address.name.is_some(), content.buildings[building.kind].signed);
            assert!(address.name.is_none_or(|name| signs.insert(name.meaning)));
            assert!(!address.district.text.is_empty());
            if !streets.insert(street) {
                continue;
            }
            assert!(names.insert(address.street.meaning.clone()), "{:?}", address.street);
            let describer = content.words.find(address.street.meaning.split(' ').next().unwrap());
            let facts = describer.map_or(&[][..], |word| &content.words[word].facts);
            if facts.iter().any(|fact| content.buildings.find(fact).is_some()) {
                let mut neighbours = town.buildings().filter(|other| town.street_of(other.lot) == street);
                assert!(neighbours.any(|other| facts.contains(&content.buildings[other.kind].id)));
                trade_streets += 1;
            }
        }
        assert!(TownNames::new(&content, world.atlas(), city, town).street_at(town.centre()).is_some());
    }
    assert!(trade_streets > 30, "{trade_streets}");
}
