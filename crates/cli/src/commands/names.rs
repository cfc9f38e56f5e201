//! `names`: fresh names from the world's languages, no two alike.

use burgage_atlas::{Atlas, Culture};
use burgage_language::{Name, Named, fresh_names};

use crate::{
    checks::within, error::Error, flags::WorldFlags, game::Land, output::OutputFlags, prelude::*, progress,
    session::play_out,
};

const MOST_NAMES: usize = 1_000_000;

#[derive(Args)]
pub(crate) struct NamesCommand {
    /// How many, up to 1000000
    #[arg(long, value_name = "N", default_value_t = 20, allow_negative_numbers = true, value_parser = within(0..=MOST_NAMES))]
    count: usize,
    /// What to name
    #[arg(long, default_value = "city", ignore_case = true)]
    kind: Kind,
    /// In text, follow each name with its meaning and its people
    #[arg(long)]
    meanings: bool,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    City,
    River,
    Land,
    Island,
    Sea,
    Person,
    Family,
    Street,
    District,
    Inn,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: String,
    meaning: String,
    /// The people whose language it is.
    culture: &'a str,
}

impl NamesCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let format = self.output.settle(&[Format::Text, Format::Json], flags)?;
        let (atlas, content) = match Land::of(flags)? {
            Some(Land { atlas, content }) => (atlas.into(), content),
            None => play_out(flags).map(|(world, _)| (world.atlas().clone(), world.content().clone()))?,
        };
        let names = coin(&atlas, &content, self.kind.into());
        let bar = progress::bar("Coining names", self.count);
        let names: Vec<_> = bar.wrap_iter(names.take(self.count)).collect();
        drop(bar);
        Ok(write_to(self.output.file(), |out| match format {
            Format::Json => write_json(out, &names),
            _ if self.meanings => names.iter().try_for_each(|Entry { name, meaning, culture }| {
                writeln!(out, "{}", printable(&format!("{name:<14} {meaning:<24} {culture}")))
            }),
            _ => names.iter().try_for_each(|entry| writeln!(out, "{}", printable(&entry.name))),
        })?)
    }
}

/// An endless iterator of names, from each culture in turn.
fn coin<'a>(atlas: &'a Atlas, content: &'a Content, what: Named) -> impl Iterator<Item = Entry<'a>> {
    let languages = atlas.cultures.iter().map(|culture| &culture.language).collect();
    let names = fresh_names(languages, content, what, atlas.seed.branch("fresh names").with(what as u64));
    let entry = |(name, culture): (Name, &'a Culture)| Entry {
        name: name.text,
        meaning: name.meaning,
        culture: &culture.name.text,
    };
    names.zip(atlas.cultures.iter().cycle()).map(entry)
}

impl From<Kind> for Named {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::City => Self::City,
            Kind::River => Self::River,
            Kind::Land => Self::Land,
            Kind::Island => Self::Island,
            Kind::Sea => Self::Sea,
            Kind::Person => Self::Person,
            Kind::Family => Self::Family,
            Kind::Street => Self::Street,
            Kind::District => Self::District,
            Kind::Inn => Self::Inn,
        }
    }
}
