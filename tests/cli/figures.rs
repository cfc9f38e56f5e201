//! `simulate`, `names` and `overhear`, and carrying a world on through a save.

use super::*;

fn reports(run: Run) -> Vec<Value> {
    run.word("--format=json").text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn figures_come_on_each_multiple_and_once_at_the_end() {
    let cases: [(&str, &[i64]); 4] = [
        ("", &[0]),
        ("--turns 400", &[360, 400]),
        ("--turns 20 --every 10", &[10, 20]),
        ("--turns 25 --every 10", &[10, 20, 25]),
    ];
    for (flags, turns) in cases {
        let reports = reports(small(&format!("simulate {flags}")));
        assert_eq!(reports.iter().map(|report| number(&report["turn"])).collect::<Vec<_>>(), turns);
    }
}

#[test]
fn saving_loading_and_going_on_is_the_same_as_never_stopping() {
    let unbroken = reports(small(&format!("simulate --turns {}", GROWN_TURNS + 400)));
    let resumed = reports(grown("simulate --turns 400"));
    assert!(resumed.len() == 2 && unbroken.ends_with(&resumed));
}

#[test]
fn the_table_and_the_text_hold_the_same_figures_as_the_data() {
    let flags = "simulate --turns 20 --every 10";
    let data = reports(grown(flags));
    let cities =
        data.iter().flat_map(|report| list(&report["cities"]).iter().map(move |city| (report, city)));
    let (table, text) = (grown(flags).word("--format=csv").bytes(), grown(flags).text());
    let mut table = csv::Reader::from_reader(table.as_slice());
    let headings = table.headers().unwrap().clone();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert!(rows.len() == cities.clone().count() && headings.len() > 60);
    for (row, (report, city)) in rows.iter().zip(cities) {
        for (heading, cell) in headings.iter().zip(row) {
            let value = match heading.split_once('_') {
                Some((kind, good)) => &city[format!("{kind}s")][good],
                None => city.get(heading).unwrap_or(&report[heading]),
            };
            match value.as_f64() {
                Some(number) => assert_eq!(cell.parse(), Ok(number), "{heading}"),
                None => assert_eq!(cell, value.as_str().unwrap_or_default(), "{heading}"),
            }
        }
        let facts =
            [city["name"].as_str().unwrap(), &city["coin"].to_string(), city["plan"].as_str().unwrap()];
        assert!(text.lines().any(|line| facts.iter().all(|fact| line.contains(fact))), "{text}");
    }
}

#[test]
fn names_come_one_a_line_and_never_twice() {
    let text = grown("names --count 300").text();
    assert_eq!([text.lines().count(), text.lines().collect::<BTreeSet<_>>().len()], [300; 2]);
    let data = grown("names --count 300").json();
    assert!(list(&data).iter().map(|entry| &entry["name"]).eq(text.lines()));
    assert!(list(&data).iter().all(|entry| entry["meaning"].as_str().unwrap().contains(' ')));
    assert_ne!(grown("names --count 300 --kind person").text(), text);
}

#[test]
fn overheard_lines_are_the_same_in_text_and_json() {
    let (text, data) = (grown("overhear 0 --count 12").text(), grown("overhear 0 --count 12").json());
    assert_eq!(list(&data).len(), 12);
    for conversation in list(&data) {
        assert!(conversation["topic"].is_string() && list(&conversation["lines"]).len() >= 2);
        for line in list(&conversation["lines"]) {
            let [speaker, said] = ["speaker", "text"].map(|field| line[field].as_str().unwrap());
            assert!(text.contains(&format!("{speaker}: {said}")));
        }
    }
    grown("overhear 999").refuses(1, "there is no town 999");
}

#[test]
fn a_closed_pipe_ends_quietly_and_a_save_is_still_made() {
    let folder = folder();
    let save = folder.path().join("late.burgage");
    let formats = ["world --format json", "town 0 --format png --scale 2", "names", "simulate --format csv"];
    let saving = grown("simulate --turns 30 --every 1").file("--save", &save);
    for Run(mut command) in formats.map(grown).into_iter().chain([saving]) {
        let (_, writer) = std::io::pipe().unwrap();
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command:?}: {output:?}");
    }
    assert_eq!(burgage("simulate").file("--load", &save).json()["turn"], GROWN_TURNS + 30);
}
