//! `simulate`: passes turns, and reports every city's figures as it goes.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use burgage_export::write_table;
use burgage_sim::{DAYS_PER_YEAR, Date, GoodReport, Shipments};

use crate::{
    checks::within,
    error::Error,
    flags::{MOST_TURNS, WorldFlags},
    output::OutputFlags,
    prelude::*,
    progress,
    session::Session,
};

#[derive(Args)]
pub(crate) struct SimulateCommand {
    /// Report on each turn that is a multiple of this, and at the end
    #[arg(long, value_name = "K", default_value_t = DAYS_PER_YEAR, allow_negative_numbers = true, value_parser = within(1..=MOST_TURNS))]
    every: u32,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Serialize)]
struct Figures<'a> {
    turn: u32,
    shipments: usize,
    cities: Vec<CityFigures<'a>>,
}

#[derive(Serialize)]
struct CityFigures<'a> {
    id: u32,
    name: String,
    rank: String,
    population: u32,
    buildings: u32,
    coin: u64,
    stocks: BTreeMap<&'a str, u32>,
    prices: BTreeMap<&'a str, f32>,
    plan: String,
    blocker: Option<String>,
}

impl SimulateCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        let format = self.output.settle(&[Format::Text, Format::Csv, Format::Json], flags)?;
        let session = Session::open(flags)?;
        let mut turns = 0..flags.turns.unwrap_or(0);
        let bar = progress::bar("Passing the days", turns.len());
        let reported = write_to(self.output.file(), |out| {
            let mut is_first = true;
            let mut report = || {
                let mut text = Vec::new();
                session.with(|world, _| {
                    Figures::of(world).write(&mut text, format, std::mem::take(&mut is_first))
                })?;
                bar.suspend(|| out.write_all(&text).and_then(|()| out.flush()))
            };
            while turns.next().is_some() {
                let turn = session.pass_turn();
                bar.inc(1);
                if !turns.is_empty() && turn.is_multiple_of(self.every) {
                    report()?;
                }
            }
            report()
        });
        drop(bar);
        // If writing the report failed, the remaining turns are still run, so that `--save` has them all.
        if flags.save.is_some() {
            session.pass_turns(turns.len() as u32);
        }
        session.finish()?;
        Ok(reported?)
    }
}

impl<'a> Figures<'a> {
    fn of(world: &'a World) -> Self {
        let content: &Content = world.content();
        let id = |good: &GoodReport| content.goods[good.good].id.as_str();
        let price = |good: &GoodReport| (good.price * 100.0).round() / 100.0;
        let ids = world.atlas().city_ids();
        let cities = ids.filter_map(|city| burgage_sim::report(world, city)).map(|report| CityFigures {
            id: report.summary.id.0,
            name: report.summary.name,
            rank: report.summary.rank.name().to_lowercase(),
            population: report.summary.population,
            buildings: report.summary.buildings,
            coin: report.summary.coin,
            stocks: report.goods.iter().map(|good| (id(good), good.stock)).collect(),
            prices: report.goods.iter().map(|good| (id(good), price(good))).collect(),
            plan: report.summary.plan,
            blocker: report.summary.blocker,
        });
        Self {
            turn: world.clock().turn(),
            shipments: world.resource::<Shipments>().len(),
            cities: cities.collect(),
        }
    }

    fn write(&self, out: &mut dyn Write, format: Format, is_first: bool) -> io::Result<()> {
        match format {
            Format::Json => write_json(out, self),
            Format::Csv => out.write_all(&self.csv(is_first)?),
            _ => self.write_text(out, is_first),
        }
    }

    fn write_text(&self, out: &mut dyn Write, is_first: bool) -> io::Result<()> {
        let people: u64 = self.cities.iter().map(|city| u64::from(city.population)).sum();
        let (gap, shipments) = (if is_first { "" } else { "\n" }, tally(self.shipments, "shipment"));
        let (turn, date) = (self.turn, Date(self.turn));
        writeln!(out, "{gap}Turn {turn} ({date}): {people} people, {shipments} under way")?;
        let rows = self.cities.iter().map(|city| {
            [
                city.id.to_string(),
                city.name.clone(),
                city.rank.clone(),
                city.population.to_string(),
                city.buildings.to_string(),
                city.coin.to_string(),
                city.blocker.as_ref().map_or(city.plan.clone(), |it| format!("{}. {it}", city.plan)),
            ]
        });
        write_table(out, ["Id", "City", "Rank", "People", "Buildings", "Coin", "Plan"], rows)
    }

    fn csv(&self, with_headings: bool) -> io::Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::new());
        if let Some(city) = self.cities.first().filter(|_| with_headings) {
            let fixed = "turn,id,name,rank,population,buildings,coin,shipments,plan,blocker".split(',');
            let stocks = city.stocks.keys().map(|good| format!("stock_{good}"));
            let prices = city.prices.keys().map(|good| format!("price_{good}"));
            table.write_record(fixed.map(str::to_owned).chain(stocks).chain(prices))?;
        }
        for city in &self.cities {
            let fixed = [
                self.turn.to_string(),
                city.id.to_string(),
                spreadsheet_cell(&city.name),
                city.rank.clone(),
                city.population.to_string(),
                city.buildings.to_string(),
                city.coin.to_string(),
                self.shipments.to_string(),
                spreadsheet_cell(&city.plan),
                spreadsheet_cell(city.blocker.as_deref().unwrap_or_default()),
            ];
            let stocks = city.stocks.values().map(u32::to_string);
            let prices = city.prices.values().map(f32::to_string);
            table.write_record(fixed.into_iter().chain(stocks).chain(prices))?;
        }
        table.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn spreadsheet_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_begins_as_a_formula() {
        for text in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1"] {
            assert!(spreadsheet_cell(text).starts_with('\''), "{text:?}");
        }
        assert_eq!(spreadsheet_cell("Mor-Onda"), "Mor-Onda");
    }
}
