//! A game that a subcommand is running, which is saved at the end or when a signal cuts it short.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::{Arc, Mutex},
};

use burgage_map::{MapSources, Window};

use crate::{
    error::Error,
    flags::WorldFlags,
    game::{self, Opened},
    prelude::*,
    progress, signals,
};

/// The longer side of the picture in a save, in pixels.
const PREVIEW_SIDE: u32 = 256;

/// Shared with the thread that catches signals, which can then save even while this one waits on a full pipe.
pub(crate) struct Session(Arc<Mutex<Option<Opened>>>);

/// The world after the `--turns`, saved if that was asked for.
pub(crate) fn play_out(flags: &WorldFlags) -> Result<(World, Game), Error> {
    let session = Session::open(flags)?;
    session.pass_turns(flags.turns.unwrap_or(0));
    session.finish()
}

impl Session {
    pub(crate) fn open(flags: &WorldFlags) -> Result<Self, Error> {
        let shared = Arc::new(Mutex::new(Some(game::open(flags)?)));
        let interrupted = shared.clone();
        signals::before_ending(move || {
            interrupted.lock().into_iter().filter_map(|mut opened| opened.take()).for_each(keep_progress);
        });
        Ok(Self(shared))
    }

    /// Runs `work` with the game locked. Saving on a signal needs the lock, so `work` must be short and do no I/O.
    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut World, &mut Game) -> R) -> R {
        self.lock(|opened| opened.as_mut().map(|opened| work(&mut opened.world, &mut opened.game)))
    }

    /// Returns the new turn's number.
    pub(crate) fn pass_turn(&self) -> u32 {
        self.with(|world, _| {
            burgage_sim::act(world, Action::PassTurn).expect("time is never refused");
            world.clock().turn()
        })
    }

    pub(crate) fn pass_turns(&self, turns: u32) {
        let bar = progress::bar("Passing the days", turns as usize);
        bar.wrap_iter(0..turns).for_each(|_| _ = self.pass_turn());
        self.with(|world, _| burgage_sim::catch_up(world));
    }

    /// Saves the game, if that was asked for.
    pub(crate) fn finish(self) -> Result<(World, Game), Error> {
        self.lock(|opened| {
            let Opened { world, game, target } = opened.take()?;
            let Some(target) = target else { return Some(Ok((world, game))) };
            let wanted = target.path().to_owned();
            Some(match save(&world, game, target) {
                Ok(written) if written == wanted => Ok((world, game)),
                Ok(written) => Err(Error::failure(format!(
                    "{} changed during the run, so it is kept and the game is saved as {}",
                    wanted.display(),
                    written.display()
                ))),
                Err(error) => Err(error.into()),
            })
        })
    }

    /// `work` gets `None` only if the signal thread has taken the game. This thread then waits for the exit.
    fn lock<R>(&self, work: impl FnOnce(&mut Option<Opened>) -> Option<R>) -> R {
        signals::give_way();
        let done = work(&mut self.0.lock().expect("the rescue does not give the game back"));
        done.unwrap_or_else(|| {
            signals::give_way();
            unreachable!("only a signal takes the game")
        })
    }
}

fn keep_progress(Opened { world, game, target }: Opened) {
    let Some(target) = target else { return };
    // On a terminal a progress bar is on the current line, so the message starts a new one.
    let (gap, turn) = (if io::stderr().is_terminal() { "\n" } else { "" }, world.clock().turn());
    progress::note(&match save(&world, game, target.interrupted()) {
        Ok(path) => format!("{gap}Interrupted on turn {turn}. To go on, --load {}", path.display()),
        Err(error) => format!("{gap}error: interrupted on turn {turn}, and {error}"),
    });
}

fn save(world: &World, game: Game, mut target: Target) -> Result<PathBuf, SaveError> {
    let (snapshot, sources) = (burgage_sim::snapshot(world), burgage_sim::sources(world));
    let map_sources =
        MapSources { content: &sources.content, fields: &sources.fields, towns: &sources.towns };
    let preview =
        encode_png(&burgage_map::paint(&map_sources, Window::whole(snapshot.atlas(), PREVIEW_SIDE)));
    target.write(game, &snapshot, &sources.content, preview)
}
