//! Plays overheard conversations a line at a time, at reading speed.
//!
//! The simulation produces a whole conversation in one step, so this runs on real time. A line is a bubble
//! over its speaker. One conversation that is out of earshot continues as a caption.

mod drawing;

use burgage_sim::{Conversation, Journal, PersonId, Who};

use crate::{
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    viewpoint::Played,
};

const MOST_AT_ONCE: usize = 3;
/// A line is shown for the first number of seconds, plus the second for each letter.
const READING: (f32, f32) = (1.5, 0.055);
/// Conversations older than this, in days, are not played.
const LATELY: f64 = 0.1;

pub(super) fn plugin(app: &mut App) {
    let play = (start_conversations, find_speakers, advance_lines).chain();
    app.init_game_resource::<Conversations>()
        .add_plugins(drawing::plugin)
        .add_systems(Update, play.in_set(Phase::Read).run_if(in_state(Screen::Game)));
}

#[derive(Resource, Default)]
struct Conversations {
    /// The journal's count when it was last read. What a loaded game had heard is not played again.
    seen: Option<u64>,
    /// The oldest first.
    playing: Vec<Playback>,
}

struct Playback {
    conversation: Conversation,
    speakers: [(PersonId, Spot); 2],
    heard: f64,
    line: usize,
    /// The seconds for which that line has been shown.
    shown: f32,
    is_in_earshot: bool,
}

impl Playback {
    fn speaker(&self) -> Spot {
        self.speakers[self.line % 2].1
    }
}

impl Conversations {
    fn begin(&mut self, new: Playback) {
        let shares_a_speaker =
            |old: &Playback| old.speakers.iter().any(|a| new.speakers.iter().any(|b| a.0 == b.0));
        self.playing.retain(|old| !shares_a_speaker(old));
        if self.playing.len() >= MOST_AT_ONCE {
            // Prefers to drop one that is not being shown.
            let waiting = (0..self.playing.len()).find(|&place| !self.is_shown(place));
            self.playing.remove(waiting.unwrap_or_default());
        }
        self.playing.push(new);
    }

    /// Of those out of earshot, only the oldest is shown.
    fn is_shown(&self, place: usize) -> bool {
        self.playing[place].is_in_earshot || self.playing[..place].iter().all(|earlier| earlier.is_in_earshot)
    }

    fn shown(&self) -> impl Iterator<Item = &Playback> {
        self.playing.iter().enumerate().filter(|&(place, _)| self.is_shown(place)).map(|(_, playing)| playing)
    }

    fn pass(&mut self, seconds: f32) {
        for place in 0..self.playing.len() {
            let is_shown = self.is_shown(place);
            let playing = &mut self.playing[place];
            playing.shown = if is_shown { playing.shown + seconds } else { 0.0 };
            let letters = playing.conversation.lines.get(playing.line).map_or(0, |line| line.text.len());
            if playing.shown >= READING.0 + READING.1 * letters as f32 {
                (playing.line, playing.shown) = (playing.line + 1, 0.0);
            }
        }
        self.playing.retain(|playing| playing.line < playing.conversation.lines.len());
    }
}

fn start_conversations(
    journal: Res<Journal>,
    clock: Res<Clock>,
    played: Played,
    mut talk: ResMut<Conversations>,
) {
    let seen = talk.seen.replace(journal.count()).unwrap_or(journal.count());
    for heard in journal.entries().iter().filter(|heard| heard.number > seen) {
        if let Some(speakers) = heard.speakers {
            let (conversation, heard) = (heard.conversation.clone(), heard.when.days());
            talk.begin(Playback { conversation, speakers, heard, line: 0, shown: 0.0, is_in_earshot: true });
        }
    }
    let is_on_this_floor =
        |playing: &Playback| played.get().is_some_and(|it| it.floor == playing.speakers[0].1.floor);
    talk.playing.retain(|playing| {
        (0.0..LATELY).contains(&(clock.days() - playing.heard)) && is_on_this_floor(playing)
    });
}

fn find_speakers(world: &mut World) {
    if world.resource::<Conversations>().playing.is_empty() {
        return;
    }
    let figures = burgage_sim::figures(world);
    world.resource_scope(|world, mut talk: Mut<Conversations>| {
        for playing in &mut talk.playing {
            playing.is_in_earshot = playing.speakers.iter_mut().all(|(person, at)| {
                figures.iter().find(|figure| figure.who == Who::Person(*person)).is_some_and(|figure| {
                    *at = figure.at;
                    burgage_sim::is_in_earshot(world, figure.at)
                })
            });
        }
    });
}

fn advance_lines(time: Res<Time>, mut talk: ResMut<Conversations>, mut redraw: MessageWriter<RequestRedraw>) {
    if !talk.playing.is_empty() {
        talk.pass(time.delta_secs());
        redraw.write(RequestRedraw);
    }
}
