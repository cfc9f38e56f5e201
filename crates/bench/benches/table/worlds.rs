//! Generating and painting the default world, compared with WorldEngine.

use std::{io::ErrorKind, process::Command, sync::Arc};

use burgage_atlas::{Atlas, Brush, Fields, Stroke, WorldSettings};
use burgage_content::Content;
use burgage_grid::{Cell, Coord, Seed};
use burgage_language::{Language, Named, Register};
use burgage_map::{MapSources, Window, paint};
use burgage_worldgen::{Edit, edited};

use crate::{
    fixtures::atlas,
    row::{Target::*, line, row},
    timing::{Samples, time},
};

const SEEDS: u64 = 15;
const WORLDENGINE: &str = "WorldEngine's world of 256×256, with its pictures";

pub(crate) fn measure() {
    let content = Content::built_in();
    let world = |seed| atlas(&WorldSettings::new(&format!("preview {seed}")), &content);
    let preview = |seed, pixels| {
        let fields = Fields::new(Arc::new(world(seed)));
        paint(
            &MapSources { content: &content, fields: &fields, towns: &[] },
            Window::whole(fields.atlas(), pixels),
        )
    };
    let large = Samples::of(0..SEEDS, |seed| preview(seed, 1024)).median();
    row("the default world, to a picture of 1024×1024", large, "ms", AtMost(500.0));
    let preview = Samples::of(0..SEEDS, |seed| preview(seed, 640)).median();
    row("to the menu's preview, of 640×640", preview, "ms", AtMost(200.0));
    row("its stages alone", Samples::of(0..SEEDS, world).median(), "ms", AtMost(150.0));
    let naming = Samples::of(0..SEEDS, |seed| name_a_world(Seed::default().with(seed), &content));
    row("naming it", naming.median(), "ms", AtMost(10.0));
    let strokes = (0..SEEDS).map(|seed| (world(seed), Cell::new(40 + 10 * seed as i32, 128)));
    let strokes = Vec::from_iter(strokes);
    let stroked = Samples::of(&strokes, |(shown, start)| follow_a_stroke(shown, *start, &content)).median();
    row("a brush stroke, to new rivers, biomes, towns and roads", stroked, "ms", AtMost(150.0));

    match (1..=3).map(worldengine).collect::<Result<Samples, _>>() {
        Ok(theirs) => {
            row(WORLDENGINE, theirs.median(), "ms", Open);
            row("our preview against that", theirs.median() / preview, "times", AtLeast(50.0));
        }
        Err(cause) => line(WORLDENGINE, cause, ""),
    }
}

fn follow_a_stroke(shown: &Atlas, start: Cell, content: &Arc<Content>) -> Atlas {
    let stroke = Stroke::through(Brush::Range, 10, [start, start.offset(30, 40)]);
    atlas(
        &edited(&shown.settings, shown, content, Edit::Stroke(stroke)).expect("any stroke is taken"),
        content,
    )
}

fn worldengine(seed: u32) -> Result<f64, &'static str> {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let mut command = Command::new("worldengine");
    command.args(["world", "-x", "256", "-y", "256", "-s", &seed.to_string(), "-o"]).arg(folder.path());
    let mut outcome = Ok(());
    let took = time(|| {
        outcome = match command.output() {
            Ok(output) if output.status.success() => Ok(()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Err("not installed"),
            _ => Err("failed"),
        };
    });
    outcome.map(|()| took)
}

fn name_a_world(seed: Seed, content: &Content) -> Register {
    let mut languages: Vec<_> = Language::unrelated(seed, content).take(3).collect();
    for parent in 0..3 {
        languages.push(languages[parent].descendant(seed.with(parent as u64), content));
    }
    let (mut register, facts) = (Register::default(), ["salt", "hill", "woodland", "north"]);
    for (what, count) in [(Named::City, 40), (Named::River, 150), (Named::Island, 40)] {
        for (number, language) in (0..count).zip(languages.iter().cycle()) {
            register.coin(language, content, what, &facts, seed.with(number));
        }
    }
    register
}
