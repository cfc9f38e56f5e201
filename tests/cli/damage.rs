//! Mangled scripts and share codes, read in this process since starting the binary for each would be slow.

use burgage_content::File;
use burgage_grid::Seed;
use burgage_sim::Action;

use super::*;
use crate::mangling::mangled;

const CASES: u64 = 600;

const SCRIPT: &str = r#"[
    Arrive(0), // A comment.
    Deal(Buy("salt", 2)),
    Step(North),
    Handle(Put(item: 0, count: 1, at: (10, 20, -1))),
    Thieve(Sneak(true)),
    Accept("Open"),
    PassSeconds(60),
    TakeOver(1),
    Queue(1, "inn"),
    SetTax(1, 12),
]"#;

#[test]
fn a_mangled_script_is_refused_at_a_line_or_runs() {
    let content = Content::built_in();
    let read = |bytes: Vec<u8>| {
        let file = File { path: String::new(), shown_as: "script".to_owned(), layer: 0, bytes: bytes.into() };
        content.with_names(|| file.list::<Action>())
    };
    assert_eq!(read(SCRIPT.into()).unwrap().len(), 10);
    let mut world = burgage_sim::new_world(burgage_save::read(&GROWN, &content).unwrap().1, content.clone());
    let mut refused = 0;
    for case in 0..CASES {
        println!("case {case}");
        match read(mangled(SCRIPT.as_bytes(), Seed::from_text("script").with(case))) {
            Ok(script) => script.into_iter().for_each(|(_, action)| _ = burgage_sim::act(&mut world, action)),
            Err(problem) => {
                assert!(problem.origin.line > 0 && !problem.message.is_empty(), "{problem}");
                refused += 1;
            }
        }
    }
    assert!((CASES / 2..CASES).contains(&refused), "{refused} of {CASES} were refused");
    assert_eq!(burgage_sim::audit(&world), Ok(()));
}

#[test]
fn a_mangled_share_code_is_refused_or_gives_the_same_world() {
    let settings = WorldSettings::new("Ærø oak");
    let (code, mut refused) = (settings.code(), 0);
    for case in 0..CASES {
        let bytes = mangled(code.as_bytes(), Seed::from_text("code").with(case));
        match WorldSettings::from_code(&String::from_utf8_lossy(&bytes)) {
            Ok(read) => assert_eq!(read, settings, "case {case}"),
            Err(error) => {
                assert!(error.to_string().contains("share code"), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > CASES / 2, "{refused} of {CASES} were refused");
}
