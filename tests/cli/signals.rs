//! A subcommand that is interrupted keeps its progress, and leaves no temporary file.

use std::{
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    process::Child,
    thread,
    time::Duration,
};

use super::*;

fn endless() -> Run {
    small("simulate --turns 360000 --every 1 --format csv")
}

/// `handling` is a flag of GNU `env`, which sets how signals are handled whatever this process inherited.
fn start(run: Run, handling: &str) -> Child {
    let mut command = Command::new("env");
    command.arg(handling).arg(run.0.get_program()).args(run.0.get_args());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn send(signal: i32, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn each_signal_saves_the_run_beside_any_file_that_is_there() {
    let folder = folder();
    let (save, out) = (folder.path().join("a.burgage"), folder.path().join("figures"));
    fs::create_dir(&out).unwrap();
    for (signal, name) in [(2, "a.burgage"), (15, "a-interrupted.burgage"), (1, "a-interrupted-2.burgage")] {
        let earlier = fs::read(&save).ok();
        let child =
            start(endless().file("--save", &save).file("--out", &out.join("a.csv")), "--default-signal");
        let has_begun = |entry: fs::DirEntry| entry.metadata().is_ok_and(|file| file.len() > 0);
        while !fs::read_dir(&out).unwrap().flatten().any(has_begun) {
            thread::sleep(Duration::from_millis(20));
        }
        // A logoff sends more than one.
        (0..2).for_each(|_| send(signal, &child));
        let ending = child.wait_with_output().unwrap();
        let (kept, message) = (folder.path().join(name), String::from_utf8(ending.stderr).unwrap());
        assert_eq!(ending.status.signal(), Some(signal));
        let turn = turn_of(&kept);
        assert!(turn > 0 && message.contains(&format!("turn {turn}.")), "{message}");
        assert!(message.contains(name), "{message}");
        assert!(earlier.is_none_or(|earlier| fs::read(&save).unwrap() == earlier));
        assert_eq!(file_names(&out), [""; 0]);
        let unbroken = small(&format!("simulate --turns {}", turn + 5)).json();
        assert_eq!(burgage("simulate --turns 5").file("--load", &kept).json(), unbroken);
    }
    assert_eq!(file_names(folder.path()).len(), 4);
}

#[test]
fn a_run_under_nohup_outlives_its_terminal_and_one_stuck_on_a_pipe_still_saves() {
    let folder = folder();
    let save = folder.path().join("a.burgage");
    let mut child = start(endless().file("--save", &save), "--ignore-signal=HUP");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next();
    send(1, &child);
    assert_eq!(lines.by_ref().take(4000).count(), 4000, "it runs on");
    thread::sleep(Duration::from_millis(500));
    send(15, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert!(turn_of(&save) >= 1000);
}
