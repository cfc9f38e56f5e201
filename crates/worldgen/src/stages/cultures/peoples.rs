//! Gives each people a language, related to its neighbours', and a way of building that suits its climate.

use burgage_atlas::{Culture, CultureId};
use burgage_content::schema::TownStyle;
use burgage_language::Language;

use crate::prelude::*;

/// The share of cultures that start a language family. The rest descend from the nearest earlier culture.
const FOUNDERS: f32 = 0.55;
/// The penalty, in degrees of climate mismatch, for using a style that another culture has.
const PRIDE: f32 = 5.0;

/// One culture for each hearth, with no name yet.
pub(super) fn at_hearths(hearths: &[Cell], atlas: &Atlas, content: &Content, seed: Seed) -> Vec<Culture> {
    let founders = |among: u32| (among as f32 * FOUNDERS).ceil();
    let mut families = Language::unrelated(seed.branch("languages"), content);
    let mut cultures: Vec<Culture> = Vec::new();
    for (id, &hearth) in (0..).map(CultureId).zip(hearths) {
        let seed = seed.with(id.0.into());
        let neighbours = hearths.iter().zip(&cultures);
        let nearest = neighbours.min_by(|a, b| a.0.distance(hearth).total_cmp(&b.0.distance(hearth)));
        let descendant = || Some(nearest?.1.language.descendant(seed.branch("language"), content));
        // It depends on the id alone, so that asking for more peoples changes no earlier one's language.
        let is_founder = founders(id.0 + 1) > founders(id.0);
        let language = is_founder
            .then(|| families.next())
            .flatten()
            .or_else(descendant)
            .expect("the first people founds a family");
        let style = style(mean_temperature(atlas, id), &cultures, content, seed.branch("style"));
        cultures.push(Culture { name: Default::default(), language, style, hearth });
    }
    cultures
}

fn mean_temperature(atlas: &Atlas, culture: CultureId) -> f32 {
    let cities = atlas.sites.iter().filter(|site| site.culture == culture);
    cities.clone().map(|site| atlas.climate[site.cell].temperature).sum::<f32>() / cities.count() as f32
}

fn style(temperature: f32, others: &[Culture], content: &Content, seed: Seed) -> Id<TownStyle> {
    let reluctance = |(id, style): (Id<TownStyle>, &TownStyle)| {
        let misfit = (style.climate.least - temperature).max(temperature - style.climate.most).max(0.0);
        let users = others.iter().filter(|other| other.style == id).count();
        (id, misfit + PRIDE * users.min(2) as f32 + seed.branch(&style.id).unit())
    };
    content.styles.iter().map(reluctance).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0
}
