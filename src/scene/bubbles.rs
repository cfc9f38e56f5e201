//! Plays what the character overhears, a line at a time and at the pace of reading.
//!
//! The game hears a whole conversation in one step, so this runs by the wall clock and not by steps.
//! A line is a bubble over its speaker. One conversation that the character has walked away from
//! goes on as a caption, and the journal has the rest.

mod drawing;

use bevy::{prelude::*, window::RequestRedraw};
use burgage_grid::Spot;
use burgage_sim::{Clock, Conversation, Journal, PersonId, Who};

use crate::screen::{Phase, Screen};

const MOST_AT_ONCE: usize = 3;
/// The seconds that it takes to notice a line, and to read each letter of it.
const READING: (f32, f32) = (1.5, 0.055);
/// What was heard more days ago than this, as before a night's sleep, is not played.
const LATELY: f64 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chatter>()
        .add_plugins(drawing::plugin)
        .add_systems(OnExit(Screen::Game), |mut chatter: ResMut<Chatter>| *chatter = default())
        .add_systems(
            Update,
            (take_up_talk, find_speakers, read_on).chain().in_set(Phase::Read).run_if(in_state(Screen::Game)),
        );
}

#[derive(Resource, Default)]
struct Chatter {
    /// The journal's count when it was last looked at.
    seen: u64,
    /// The oldest first.
    playing: Vec<Playing>,
}

struct Playing {
    conversation: Conversation,
    speakers: [(PersonId, Spot); 2],
    heard: f64,
    line: usize,
    /// The seconds for which that line has been shown.
    shown: f32,
    is_in_earshot: bool,
}

impl Playing {
    fn speaker(&self) -> Spot {
        self.speakers[self.line % 2].1
    }
}

impl Chatter {
    fn begin(&mut self, new: Playing) {
        let shares_a_speaker =
            |old: &Playing| old.speakers.iter().any(|a| new.speakers.iter().any(|b| a.0 == b.0));
        self.playing.retain(|old| !shares_a_speaker(old));
        if self.playing.len() >= MOST_AT_ONCE {
            // The caption is half read, so one that waits for it gives way first.
            let waiting = (0..self.playing.len()).find(|&place| !self.is_shown(place));
            self.playing.remove(waiting.unwrap_or_default());
        }
        self.playing.push(new);
    }

    /// Those out of earshot take turns as the caption.
    fn is_shown(&self, place: usize) -> bool {
        self.playing[place].is_in_earshot || self.playing[..place].iter().all(|earlier| earlier.is_in_earshot)
    }

    fn shown(&self) -> impl Iterator<Item = &Playing> {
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

fn take_up_talk(journal: Res<Journal>, clock: Res<Clock>, mut chatter: ResMut<Chatter>) {
    let seen = std::mem::replace(&mut chatter.seen, journal.count());
    for heard in journal.entries().iter().filter(|heard| heard.number > seen) {
        if let Some(speakers) = heard.speakers {
            let (conversation, heard) = (heard.conversation.clone(), heard.when.days());
            chatter.begin(Playing {
                conversation,
                speakers,
                heard,
                line: 0,
                shown: 0.0,
                is_in_earshot: true,
            });
        }
    }
    chatter.playing.retain(|playing| (0.0..LATELY).contains(&(clock.days() - playing.heard)));
}

fn find_speakers(world: &mut World) {
    if world.resource::<Chatter>().playing.is_empty() {
        return;
    }
    let figures = burgage_sim::figures(world);
    world.resource_scope(|world, mut chatter: Mut<Chatter>| {
        for playing in &mut chatter.playing {
            playing.is_in_earshot = playing.speakers.iter_mut().all(|(person, at)| {
                figures.iter().find(|figure| figure.who == Who::Person(*person)).is_some_and(|figure| {
                    *at = figure.at;
                    burgage_sim::is_in_earshot(world, figure.at)
                })
            });
        }
    });
}

fn read_on(time: Res<Time>, mut chatter: ResMut<Chatter>, mut redraw: MessageWriter<RequestRedraw>) {
    if !chatter.playing.is_empty() {
        chatter.pass(time.delta_secs());
        redraw.write(RequestRedraw);
    }
}
