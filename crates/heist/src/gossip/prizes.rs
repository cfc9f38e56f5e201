//! What a thief would like to know: who is rich, who keeps guards, and where treasure lies.

use burgage_atlas::compass;
use burgage_content::schema::Subject;
use burgage_folk::{Fact, Locality};
use burgage_text::{rough_coin, so_many};

use crate::{marks::guards_at, prelude::*};

/// Nobody is called rich for less coin than this.
const A_FORTUNE: u64 = 200;
/// A dungeon is known of within this many days' walk, and in the town that is nearest to it.
const KNOWN_FOR_DAYS: f32 = 2.0;

pub(super) fn facts(local: &Locality) -> Vec<Fact> {
    let mut facts = fortunes(local);
    facts.extend(dungeons(local));
    facts
}

/// The richest first.
fn fortunes(local: &Locality) -> Vec<Fact> {
    let mut seats: Vec<_> = local.view.seats().collect();
    seats.sort_by_key(|(family, _)| std::cmp::Reverse(family.coin));
    let mut facts = Vec::new();
    for (rank, (family, seat)) in seats.into_iter().enumerate() {
        let title = format!("the {}", local.content.buildings[seat.kind].spoken());
        let fact =
            |subject| local.fact_at(subject, seat).with("name", family.name()).with("building", &title);
        if family.coin >= A_FORTUNE {
            let riches = fact(Subject::Riches).with("sum", rough_coin(family.coin));
            facts.push(riches.marked("richest", rank == 0));
        }
        let guards = guards_at(local.world, local.world.resource(), local.city, (family, seat));
        facts.extend(
            (guards > 0).then(|| fact(Subject::Guards).with("count", so_many(guards.into(), "guard"))),
        );
    }
    facts
}

fn dungeons<'a>(local: &'a Locality) -> impl Iterator<Item = Fact> + 'a {
    let centre = local.atlas.site(local.city).centre;
    let tiles_a_day = SECONDS_PER_DAY as f32 / local.content.time.overland_step_seconds.get() as f32;
    local.atlas.dungeons.iter().filter_map(move |site| {
        let (days, is_ours) = (centre.steps_to(site.entrance) as f32 / tiles_a_day, site.city == local.city);
        (is_ours || days <= KNOWN_FOR_DAYS).then(|| {
            (Fact::new(Subject::Dungeon, site.city, site.entrance)
                .with("name", in_a_sentence(&site.name.text)))
            .with("kind", local.content.dungeons[site.kind].name.to_lowercase())
            .with("count", so_many(site.levels.into(), "level"))
            .with("direction", compass(centre, site.entrance))
            .with("days", walk(days))
            .marked("below", is_ours && site.is_under_town)
        })
    })
}

fn walk(days: f32) -> String {
    match days {
        ..0.3 => "a few hours' walk".to_owned(),
        ..0.75 => "half a day's walk".to_owned(),
        ..1.5 => "a day's walk".to_owned(),
        _ => format!("{}' walk", so_many(days.round() as u32, "day")),
    }
}

/// "the Tomb of Vesrin", but "Vesrin's Folly".
fn in_a_sentence(name: &str) -> String {
    if name.contains(" of ") { format!("the {name}") } else { name.to_owned() }
}
