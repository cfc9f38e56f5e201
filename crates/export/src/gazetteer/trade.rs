//! What a town lives by.

use std::cmp::Reverse;

use burgage_content::schema::Rank;
use burgage_sim::Prose;
use burgage_text::{listed, share_of_people, spelt, tidied, with_article};

use crate::{edition::Edition, prelude::*};

/// The most goods and villages that are named.
const NAMED: usize = 3;
/// A need is felt when less than this share of it is met.
const WANT: f32 = 0.8;

pub(super) fn livelihood(edition: &Edition, report: &CityReport) -> Prose {
    let content = &edition.sources.content;
    let mut made: Vec<_> = report.goods.iter().filter(|it| it.made * it.price >= 1.0).collect();
    made.sort_by(|a, b| (b.made * b.price).total_cmp(&(a.made * a.price)));
    let made = listed(made.iter().take(NAMED).map(|it| content.goods[it.good].name.to_lowercase()));
    let calling = report
        .summary
        .calling
        .map(|it| format!("It is known as {}.", with_article(&content.callings[it].name)));
    let work = (!made.is_empty()).then(|| format!("Most of its wealth is in {made}."));

    let mut villages: Vec<_> = report.villages.iter().filter(|it| it.people > 0).collect();
    villages.sort_by_key(|it| Reverse(it.people));
    let villages = match villages.len() {
        0 => None,
        1 => Some(format!("The village of {} supplies it.", villages[0].name)),
        count => Some(format!(
            "{} villages supply it, the largest being {}.",
            spelt(count as u32),
            villages[0].name
        )),
    };
    let worst = report
        .needs
        .iter()
        .filter(|it| it.met < WANT && content.needs[it.need].is_vital())
        .min_by(|a, b| a.met.total_cmp(&b.met));
    let want =
        worst.map(|it| format!("{} {}.", share_of_people(1.0 - it.met), content.needs[it.need].lack()));
    // The account opens with how the town grows, and closes with its trade.
    let (growth, trade) = (
        report
            .account
            .first()
            .filter(|_| report.summary.rank >= Rank::Village)
            .map(|it| format!("It is {}", lowered(it))),
        report.account.last().cloned(),
    );
    let sentences: Vec<_> = [calling, work, trade, villages, growth, want].into_iter().flatten().collect();
    linked(edition, report, &tidied(&sentences.join(" ")))
}

/// What the steward would build next, and why.
pub(super) fn next_work(report: &CityReport) -> Prose {
    let best = report.steward.alternatives.first().filter(|it| it.score >= burgage_sim::WORTHWHILE);
    let text =
        best.map(|it| format!(" Next on the steward's list: {}. {}", it.name.to_lowercase(), it.reason));
    Prose::plain(&text.unwrap_or_default())
}

fn lowered(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// Links the names of a town's partners.
pub(super) fn linked(edition: &Edition, report: &CityReport, text: &str) -> Prose {
    let towns = report.partners.iter().map(|it| it.city).chain(report.parent);
    let names: Vec<_> =
        towns.map(|city| (edition.atlas().site(city).name.text.clone(), Page::Town(city))).collect();
    Prose::linking(text, &names)
}
