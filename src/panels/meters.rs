//! The performance card: frame and turn times, and chunk counts.

use std::{collections::VecDeque, time::Duration};

use bevy::platform::time::Instant;
use burgage_worldgen::ChunkIndex;

use crate::{
    controls::{Control, on_press},
    prelude::*,
    screen::Phase,
    ui::{AddUi, Canvas, Layer, widgets},
    view::OpenChunks,
};

/// How many samples the card uses, and how many are kept for the summary printed on closing it.
const SHOWN: usize = 300;
const KEPT: usize = 100_000;

pub(super) fn plugin(app: &mut App) {
    let is_on = resource_exists::<Meters>;
    let before_act = start_acting.after(Phase::Input).before(Phase::Act);
    let after_act = end_acting.after(Phase::Act).before(Phase::Read);
    app.add_systems(Update, toggle.in_set(Phase::Input).run_if(on_press(Control::Meters)))
        .add_systems(First, start_frame.run_if(is_on))
        .add_systems(Update, (before_act, after_act).run_if(is_on))
        .add_systems(Last, end_frame.run_if(is_on))
        .add_ui(Layer::Floating, show_meters.run_if(is_on));
}

#[derive(Resource, Default)]
struct Meters {
    frame_began: Option<Instant>,
    /// The time and the turn when `Phase::Act` began.
    acting_began: Option<(Instant, u32)>,
    frames: Samples,
    turns: Samples,
}

#[derive(Default)]
struct Samples(VecDeque<Duration>);

impl Samples {
    fn push(&mut self, sample: Duration) {
        self.0.truncate(KEPT - 1);
        self.0.push_front(sample);
    }

    fn percentile(&self, percent: usize, newest: usize) -> String {
        let mut sorted: Vec<_> = self.0.iter().take(newest).collect();
        sorted.sort_unstable();
        let sample = sorted.get(sorted.len() * percent / 100).or(sorted.last());
        sample.map_or("none yet".to_owned(), |sample| format!("{:.1} ms", sample.as_secs_f64() * 1e3))
    }
}

fn toggle(mut commands: Commands, meters: Option<Res<Meters>>) {
    match meters {
        Some(meters) => {
            let [median, slow, longest] =
                [50, 99, 100].map(|percent| meters.frames.percentile(percent, KEPT));
            eprintln!(
                "{} frames: median {median}, 99th percentile {slow}, longest {longest}",
                meters.frames.0.len()
            );
            commands.remove_resource::<Meters>();
        }
        None => commands.init_resource::<Meters>(),
    }
}

fn start_frame(mut meters: ResMut<Meters>) {
    meters.frame_began = Some(Instant::now());
}

fn end_frame(mut meters: ResMut<Meters>) {
    if let Some(began) = meters.frame_began.take() {
        meters.frames.push(began.elapsed());
    }
}

fn start_acting(clock: Option<Res<Clock>>, mut meters: ResMut<Meters>) {
    meters.acting_began = clock.map(|clock| (Instant::now(), clock.turn()));
}

fn end_acting(clock: Option<Res<Clock>>, mut meters: ResMut<Meters>) {
    if let Some(((began, turn), clock)) = meters.acting_began.take().zip(clock)
        && let Some(each) = began.elapsed().checked_div(clock.turn().saturating_sub(turn))
    {
        meters.turns.push(each);
    }
}

fn show_meters(
    canvas: Res<Canvas>,
    meters: Res<Meters>,
    index: Res<ChunkIndex>,
    open: Res<OpenChunks>,
    time: Res<Time<Real>>,
) {
    const OWN: &str =
        "The game's own work in the last 300 frames, without drawing and without waiting for the screen.";
    canvas.card("meters", egui::Align2::LEFT_CENTER, |ui| {
        ui.set_width(210.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::fact(ui, "Frame, median", meters.frames.percentile(50, SHOWN), OWN);
        widgets::fact(ui, "Frame, 99th percentile", meters.frames.percentile(99, SHOWN), OWN);
        let gap = format!("{:.0} ms", time.delta_secs() * 1e3);
        widgets::fact(ui, "Since the last frame", gap, "The window rests while nothing changes.");
        widgets::fact(ui, "Turn, median", meters.turns.percentile(50, SHOWN), "One day of every city.");
        widgets::fact(ui, "Chunks", index.len().to_string(), "The cells whose tiles are in memory.");
        widgets::fact(ui, "Chunks furnished", open.len().to_string(), "Those seen from close by.");
    });
}
