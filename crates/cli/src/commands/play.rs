//! `play`: runs a script of actions, and prints the result of each.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use burgage_grid::Spot;
use burgage_sim::{Character, Journal};

use crate::{
    error::Error, flags::WorldFlags, game, output::OutputFlags, prelude::*, script, session::Session,
};

#[derive(Args)]
pub(crate) struct PlayCommand {
    /// A RON list of actions, such as [Arrive(0), Deal(Buy("salt", 5)), Travel(1)]
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Serialize)]
struct Outcome {
    events: Vec<Event>,
    turn: u32,
    character: Option<Standing>,
}

#[derive(Serialize)]
struct Event {
    line: usize,
    turn: u32,
    time: String,
    told: Vec<String>,
    refusal: Option<String>,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    at: Spot,
    purse: u64,
    pack: Vec<String>,
    /// The offers that `Accept` can choose from.
    offers: Vec<String>,
    offer_ids: Vec<&'static str>,
    /// What the journal says to do, and where.
    next: Option<String>,
    goal: Option<Spot>,
}

impl PlayCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let format = self.output.settle(&[Format::Text, Format::Json], flags)?;
        let script = script::read(&self.script, &*game::load_content(flags)?)?;
        let session = Session::open(flags)?;
        session.pass_turns(flags.turns.unwrap_or(0));
        let events = (script.into_iter())
            .map(|(origin, action)| session.with(|world, game| carry_out(world, game, &origin, action)))
            .collect();
        let (world, _) = session.finish()?;
        let outcome = Outcome { events, turn: world.clock().turn(), character: standing(&world) };
        Ok(write_to(self.output.file(), |out| match format {
            Format::Json => write_json(out, &outcome),
            _ => outcome.write_text(out),
        })?)
    }
}

fn carry_out(world: &mut World, game: &mut Game, origin: &Origin, action: Action) -> Event {
    let known = world.resource::<Journal>().count();
    let refusal = burgage_sim::act(world, action.clone()).err().map(|refusal| refusal.to_string());
    if refusal.is_none() {
        game.note(&action);
    }
    burgage_sim::catch_up(world);
    let clock = world.clock();
    let fresh = world.resource::<Journal>().entries().iter().filter(|heard| heard.number > known);
    let overheard: Vec<_> = (fresh.filter(|heard| heard.speakers.is_some()))
        .map(|heard| format!("Overheard: {}", heard.conversation.gist))
        .collect();
    Event {
        line: origin.line,
        turn: clock.turn(),
        time: clock.time_of_day(),
        told: [burgage_sim::take_notices(world), overheard, read_scenes(world)].concat(),
        refusal,
    }
}

/// Returns the lines of the unread scenes, and marks those scenes as read.
fn read_scenes(world: &mut World) -> Vec<String> {
    let mut lines = Vec::new();
    while let Some(scene) = burgage_sim::unread_scenes(world).first() {
        lines.push(format!("[{}]", scene.title));
        lines.extend(scene.lines.iter().map(|line| match line.speaker {
            Some(speaker) => format!("{}: {}", burgage_sim::portrait(world, speaker).name, line.text),
            None => line.text.clone(),
        }));
        burgage_sim::act(world, Action::Scheme(burgage_sim::Scheme::Read)).expect("there is a scene to read");
    }
    if let Some(reckoning) = burgage_sim::unread_reckoning(world) {
        let met = reckoning.aims.iter().filter(|aim| aim.is_met).count();
        let (title, worth, aims, renown) =
            (&reckoning.title, reckoning.worth, reckoning.aims.len(), reckoning.renown);
        lines.push(format!(
            "{title}: {worth} coin's worth taken, {met} of {aims} aims met, {renown} renown won."
        ));
        burgage_sim::act(world, Action::Scheme(burgage_sim::Scheme::Reckon))
            .expect("there is a reckoning to read");
    }
    lines
}

fn standing(world: &World) -> Option<Standing> {
    let (offers, offer_ids) =
        burgage_sim::offers(world).into_iter().map(|offer| (offer.label, offer.id.as_str())).unzip();
    let (character, content) = (world.get_resource::<Character>()?, world.content());
    let pack = character.pack.items.iter().map(|item| item.label(content)).collect();
    let step = burgage_sim::next_step(world);
    Some(Standing {
        goal: step.as_ref().and_then(|step| step.at),
        next: step.map(|step| step.text),
        name: character.name.clone(),
        at: character.at(),
        purse: character.pack.purse,
        pack,
        offers,
        offer_ids,
    })
}

impl Outcome {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for Event { line, turn, time, told, refusal } in &self.events {
            let refusal = refusal.iter().map(|refusal| format!("Line {line} is refused. {refusal}"));
            for text in told.iter().cloned().chain(refusal) {
                writeln!(out, "Day {turn}, {time}  {}", printable(&text))?;
            }
        }
        let Some(Standing { name, at, purse, pack, offers, next, .. }) = &self.character else {
            return writeln!(out, "It is day {}, and there is no character.", self.turn);
        };
        let ((x, y, z), name) = (<(i32, i32, i8)>::from(*at), printable(name));
        writeln!(out, "On day {}, {name} stands at ({x}, {y}, {z}) with {purse} coin.", self.turn)?;
        let lists = [("Pack", pack), ("Offers", offers)];
        for (title, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            writeln!(out, "{title}: {}.", printable(&list.join("; ")))?;
        }
        next.iter().try_for_each(|next| writeln!(out, "Next: {}", printable(next)))
    }
}
