//! A story that cannot be told is refused, with the reason.

use super::*;

const THREAD: &str = r#"[
    (
        id: "toast", title: "Toast", cast: ["lookout", "porter"], payoff: Mastery,
        scenes: [[("lookout", "To {villain}, {porter}."), ("", "They drink.")]],
    ),
]"#;

const JOB: &str = r#"[
    (
        id: "spoons", number: 15, title: "Spoons", venue: Seat, prize: "the spoons",
        briefing: [("patron", "They are in {city}.")], outcome: [("you", "Got them.")],
    ),
]"#;

#[test]
fn a_mistake_in_the_story_names_its_file_and_cause() {
    load(&[mod_of(&[("threads.ron", THREAD), ("jobs.ron", JOB)]).path()]).unwrap();
    let (sidekicks, rules) = (built_in_text("sidekicks.ron"), built_in_text("rules/story.ron"));
    for (file, text, right, wrong, cause) in [
        (
            "threads.ron",
            THREAD,
            "\"porter\"]",
            "\"potter\"]",
            "no sidekick \"potter\"; the nearest is \"porter\"",
        ),
        ("threads.ron", THREAD, "\"porter\"]", "\"lookout\"]", "somebody twice"),
        ("threads.ron", THREAD, "\"porter\"]", "\"porter\", \"maid\", \"decoy\"]", "from 1 to 3 sidekicks"),
        ("threads.ron", THREAD, "(\"lookout\",", "(\"decoy\",", "no speaker in this scene \"decoy\""),
        ("threads.ron", THREAD, "{villain}", "{villian}", "no blank \"villian\"; the nearest is \"villain\""),
        ("threads.ron", THREAD, "{villain}", "{city}", "no blank \"city\""),
        ("threads.ron", THREAD, "{porter}", "{porter", "never closed"),
        ("threads.ron", THREAD, "scenes: [[", "scenes: [[], [", "at least one line"),
        ("threads.ron", THREAD, "Mastery", "Mystery", "the nearest is \"Mastery\""),
        ("jobs.ron", JOB, "15", "20", "another job has this number"),
        ("jobs.ron", JOB, "number: 15, ", "", "needs a number"),
        ("jobs.ron", JOB, "(\"you\"", "(\"lookout\"", "no speaker in this scene \"lookout\""),
        ("sidekicks.ron", &sidekicks, "cut: 8", "cut: 34", "more than everything"),
        ("rules/story.ron", &rules, "levy: 10", "levy: 90", "50% at most"),
        ("rules/story.ron", &rules, "Go to {mark}", "Go to {marc}", "the nearest is \"mark\""),
    ] {
        let problem = problem_in_file(file, &text.replacen(right, wrong, 1));
        let is_placed = problem.origin.file.replace('\\', "/").ends_with(file) && problem.origin.line > 0;
        assert!(is_placed && problem.message.contains(cause), "{wrong}: {problem}");
    }
}
