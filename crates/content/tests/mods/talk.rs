//! A line of talk that could not be said is refused, with the reason.

use burgage_content::schema::Subject;

use super::*;

const TOPIC: &str = r#"[
    (
        id: "grumble", about: Dear, when: ["!maker"], weight: 5,
        gist: ["{good} {good? is|are} dear."],
        opens: ["(glum, at mill) [Alas|Oh], {price} for {good}!"],
        exchanges: [("Is that much?", "It was {usual}.")],
        closes: ["<sigh>"],
    ),
]"#;

#[test]
fn a_mistake_in_a_topic_names_its_line_and_cause() {
    load(&[mod_of(&[("topics.ron", TOPIC)]).path()]).unwrap();
    for (right, wrong, line, cause) in [
        ("{price}", "{price", 5, "a \"{\" has no \"}\""),
        ("{price}", "price}", 5, "\"}\" closes nothing"),
        ("|Oh]", "|Oh", 5, "a \"[\" has no \"]\""),
        ("|Oh]", "|[Oh|Ah]]", 5, "cannot nest"),
        ("[Alas|Oh]", "Alas|Oh", 5, "between square brackets"),
        ("mill)", "mill", 5, "a \"(\" has no \")\""),
        ("is|are", "is", 4, "a singular and a plural"),
        ("{usual}", "{the usual}", 6, "only \"a\" or \"many\""),
        ("Is that much?", " ", 6, "cannot be empty"),
        ("about: Dear", "about: Deer", 3, "the nearest is \"Dear\""),
        (
            "{price}",
            "{prise}",
            2,
            "in the topic \"grumble\", there is no slot \"prise\"; the nearest is \"price\"",
        ),
        ("{price}", "{street}", 2, "there is no slot \"street\""),
        ("glum,", "gloom,", 2, "there is no condition \"gloom\"; the nearest is \"glum\""),
        ("!maker", "!makr", 2, "the nearest is \"maker\""),
        ("at mill", "at mil", 2, "there is no building \"mil\"; the nearest is \"mill\""),
        ("<sigh>", "<sighs>", 2, "there is no phrase \"sighs\"; the nearest is \"sigh\""),
        ("[\"<sigh>\"]", "[]", 2, "\"closes\" needs at least one line"),
    ] {
        let problem = problem_in_file("topics.ron", &TOPIC.replace(right, wrong));
        assert!(problem.origin.file.ends_with("topics.ron"), "{problem}");
        assert!(problem.origin.line == line && problem.message.contains(cause), "{wrong}: {problem}");
    }
}

#[test]
fn a_phrase_can_neither_call_itself_nor_use_the_slots_of_one_subject() {
    for (ways, cause) in
        [("\"<echo>\"", "another phrase"), ("\"{price}\"", "no slot"), ("", "at least one way")]
    {
        let problem = problem_in_file("phrases.ron", &format!("[(id: \"echo\", ways: [{ways}])]"));
        assert!(problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn every_subject_has_a_topic() {
    let content = Content::built_in();
    for &subject in Subject::ALL {
        assert!(content.topics.iter().any(|(_, topic)| topic.about == subject), "{subject:?}");
    }
    assert!(Subject::ALL.len() >= 40);
}
