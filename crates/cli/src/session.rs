//! A game that a subcommand is running, which is saved at the end or when a signal cuts it short.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy_ecs::world::World;
use burgage_map::{Scene, Window};
use burgage_save::{Game, SaveError, Target};
use burgage_sim::{Action, Clock};

use crate::{
    error::Error,
    export::encode_png,
    flags::WorldFlags,
    game::{self, Opened},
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

    /// Lends the game. A signal waits for the work, so that should be one action and no writing.
    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut World, &mut Game) -> R) -> R {
        self.lock(|opened| opened.as_mut().map(|opened| work(&mut opened.world, &mut opened.game)))
    }

    /// Gives the turn that it has come to.
    pub(crate) fn pass_turn(&self) -> u32 {
        self.with(|world, _| {
            burgage_sim::act(world, Action::PassTurn).expect("time is never refused");
            world.resource::<Clock>().turn()
        })
    }

    pub(crate) fn pass_turns(&self, turns: u32) {
        progress::bar("Passing the days", turns as usize)
            .wrap_iter(0..turns)
            .for_each(|_| _ = self.pass_turn());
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

    /// `work` finds nothing only if a signal has taken the game.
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
    // A progress bar has the terminal's present line.
    let (gap, turn) = (if io::stderr().is_terminal() { "\n" } else { "" }, world.resource::<Clock>().turn());
    progress::note(&match save(&world, game, target.interrupted()) {
        Ok(path) => format!("{gap}Interrupted on turn {turn}. To go on, --load {}", path.display()),
        Err(error) => format!("{gap}error: interrupted on turn {turn}, and {error}"),
    });
}

fn save(world: &World, game: Game, mut target: Target) -> Result<PathBuf, SaveError> {
    let (snapshot, sources) = (burgage_sim::snapshot(world), burgage_sim::sources(world));
    let scene = Scene { content: &sources.content, fields: &sources.fields, towns: &sources.towns };
    let preview = encode_png(&burgage_map::paint(&scene, Window::whole(&snapshot.atlas, PREVIEW_SIDE)));
    target.write(game, &snapshot, &sources.content, preview)
}
