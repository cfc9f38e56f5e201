//! Whatever a mod sets, it is refused with a file and a line, or else its game plays and saves.

use std::ops::Range;

use super::*;

const WHOLE_NUMBERS: &[&str] = &["0", "1", "255", "65535", "4294967295", "-2147483648"];
const FRACTIONS: &[&str] = &["0.0", "1e-30", "1.0", "1e6", "3e38", "-3e38"];

/// Each sort of value in a file, with the extremes to try and everywhere that one is written.
type Sorts = BTreeMap<(String, &'static [&'static str]), Vec<Range<usize>>>;

/// Finds the numbers, lists and texts. Those under the same field names, at the same place in a tuple, are
/// of one sort.
fn sorts_of_value(text: &str) -> Sorts {
    struct Bracket {
        start: usize,
        is_tuple: bool,
        step: String,
    }
    let (mut sorts, mut open, mut start) = (Sorts::new(), Vec::<Bracket>::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let end = start
            + match first {
                '/' => rest.find('\n').unwrap_or(rest.len()),
                '"' | '\'' => rest[1..].find(first).unwrap() + 2,
                _ => rest.find(|it: char| !it.is_alphanumeric() && !"_.-".contains(it)).unwrap_or(rest.len()),
            }
            .max(first.len_utf8());
        let token = &text[start..end];
        let closed = if ")]}".contains(first) { open.pop() } else { None };
        let sort: String = open.iter().map(|bracket| format!("/{}", bracket.step)).collect();
        let mut note = |extremes, start| sorts.entry((sort.clone(), extremes)).or_default().push(start..end);
        match (first, open.last_mut()) {
            ('(' | '[' | '{', _) => open.push(Bracket { start, is_tuple: first == '(', step: String::new() }),
            (']', _) => note(&["[]"], closed.unwrap().start),
            ('}', _) => note(&["{}"], closed.unwrap().start),
            ('"', _) => note(&["\"\"", "\"é\""], start),
            ('0'..='9' | '-', _) => note(if token.contains('.') { FRACTIONS } else { WHOLE_NUMBERS }, start),
            (',', Some(bracket)) if bracket.is_tuple => bracket.step.push('+'),
            ('a'..='z', Some(bracket)) if text[end..].starts_with(':') => bracket.step = token.to_owned(),
            _ => {}
        }
        start = end;
    }
    sorts
}

/// Sets every `stride`th sort of value to each of its extremes, and counts the mods refused and played.
fn sweep(stride: usize) -> (usize, usize) {
    let (built_in, mut refused, mut played, mut panicked) = (Files::built_in(), 0, 0, Vec::new());
    let files = built_in.iter().filter(|file| {
        file.path.ends_with(".ron") && !["art/", "audio/"].iter().any(|it| file.path.starts_with(it))
    });
    let sorts = files.flat_map(|file| sorts_of_value(&file.text()).into_iter().map(move |sort| (file, sort)));
    for (file, ((sort, extremes), places)) in sorts.step_by(stride) {
        for extreme in extremes {
            let (case, mut text) = (format!("{}{sort} = {extreme}", file.path), file.text().into_owned());
            println!("{case}");
            places.iter().rev().for_each(|place| text.replace_range(place.clone(), extreme));
            let folder = mod_of(&[(&file.path, &text)]);
            match built_in.clone().with_mod(folder.path()).and_then(Content::load).map(Arc::new) {
                Ok(content) if panic::catch_unwind(|| play(&content)).is_err() => panicked.push(case),
                Ok(_) => played += 1,
                Err(problems) => {
                    assert!(problems.0.iter().all(|problem| problem.origin.line > 0), "{problems}");
                    refused += 1;
                }
            }
        }
    }
    assert!(panicked.is_empty(), "these were accepted, and then panicked:\n{}", panicked.join("\n"));
    (refused, played)
}

fn play(content: &Arc<Content>) {
    // Content may leave nowhere to live, and the generator then says so.
    let Ok(mut world) = try_founding("oak", 2, content) else { return };
    pass_turns(&mut world, 3 * sim::DAYS_PER_YEAR);
    act(&mut world, Action::Arrive(FIRST_CITY)).unwrap();
    act(&mut world, Action::Wait).unwrap();
    look_at(&world);
    sim::audit(&world).unwrap();
    let snapshot = sim::snapshot(&world);
    assert!(read(&Shelf::new().save("extreme", &snapshot, content), content).unwrap().1 == snapshot);
}

#[test]
fn a_sample_of_extreme_content_is_refused_or_plays() {
    let (refused, played) = sweep(29);
    assert!(refused > 0 && played > 0);
}

#[test]
#[ignore = "takes a few minutes"]
fn all_extreme_content_is_refused_or_plays() {
    let (refused, played) = sweep(1);
    println!("{refused} refused and {played} played");
    assert!(refused > 0 && played > 0);
}
