//! `overhear`: conversations in one town.

use std::io::{self, Write};

use burgage_language::Name;
use burgage_sim::{Conversation, Utterance};

use super::maps::find_town;
use crate::{
    checks::within, error::Error, flags::WorldFlags, output::OutputFlags, prelude::*, progress,
    session::play_out,
};

const MOST_CONVERSATIONS: usize = 100_000;

#[derive(Args)]
pub(crate) struct OverhearCommand {
    /// The town's id or name, as `burgage world` lists them
    #[arg(value_name = "ID", allow_negative_numbers = true)]
    town: String,
    /// How many, up to 100000
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = within(0..=MOST_CONVERSATIONS))]
    count: usize,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Serialize)]
struct Entry<'a> {
    topic: &'a str,
    lines: &'a [Utterance],
    gist: &'a str,
    city: u32,
    at: [i32; 2],
    glossary: &'a [Name],
}

impl OverhearCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let format = self.output.settle(&[Format::Text, Format::Json], flags)?;
        let (world, _) = play_out(flags)?;
        let city = find_town(&world, &self.town)?;
        let bar = progress::bar("Listening", self.count);
        let heard: Vec<_> = bar.wrap_iter(burgage_sim::overhear(&world, city).take(self.count)).collect();
        drop(bar);
        if heard.is_empty() && self.count > 0 {
            let name = printable(&world.atlas().site(city).name.text);
            return Err(Error::failure(format!("nobody is talking in {name}")));
        }
        Ok(write_to(self.output.file(), |out| match format {
            Format::Json => write_json(out, &heard.iter().map(entry).collect::<Vec<_>>()),
            _ => heard.iter().try_for_each(|conversation| write_text(out, conversation)),
        })?)
    }
}

fn entry(Conversation { topic, gist, city, at, lines, glossary, .. }: &Conversation) -> Entry<'_> {
    Entry { topic, lines, gist, city: city.0, at: [at.x, at.y], glossary }
}

fn write_text(out: &mut dyn Write, conversation: &Conversation) -> io::Result<()> {
    writeln!(out, "{}", printable(&format!("[{}] {}", conversation.topic, conversation.gist)))?;
    for Utterance { speaker, text } in &conversation.lines {
        writeln!(out, "  {}", printable(&format!("{speaker}: {text}")))?;
    }
    for Name { text, meaning } in &conversation.glossary {
        writeln!(out, "  {}", printable(&format!("({text} means \"{meaning}\")")))?;
    }
    writeln!(out)
}
