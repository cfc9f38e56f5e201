//! The key to a map of the world. It lists only what the map shows.

use std::cmp::Reverse;

use burgage_atlas::Surface;
use burgage_map::{Label, LabelKind};
use burgage_text::{capitalised, round_number};

use super::{Day, names::marker, pen};
use crate::{
    Style,
    chart::{
        Colour, INK, PAPER, days_by_cart, disc, inked,
        key::{Entry, Key, dash, swatch},
    },
    prelude::*,
};

/// Only the most populous are listed.
const REALMS: usize = 24;

pub(super) fn key<'a>(day: &'a Day, style: Style, marked: &[Label], symbols: Vec<Entry>) -> Key<'a> {
    let (world, sources) = (day.edition.world, &day.edition.sources);
    let mut entries = places(day, marked);
    let ways =
        pen::ways(style).into_iter().rev().filter(|(way, ..)| !pen::lines_of(sources, *way).is_empty());
    entries.extend(ways.map(|(_, name, line)| Entry::new("Ways", dash(&line), name)));
    entries.push(Entry::new("Ways", dash(&pen::river(style)), "River"));
    entries.extend(symbols);
    if style == Style::Relief {
        let atlas = day.edition.atlas();
        let lands = atlas.surface.positions_of(Surface::Land).map(|cell| atlas.biomes[cell]);
        entries.extend(lands.collect::<BTreeSet<_>>().into_iter().map(|biome| {
            let biome = &sources.content.biomes[biome];
            Entry::new(
                "Land",
                swatch(&inked(Colour(biome.colour.0).towards(PAPER, 0.15), INK, 0.6)),
                &biome.name,
            )
        }));
    }
    let mut realms = burgage_sim::realms(world);
    realms.sort_by_key(|realm| Reverse(realm.people));
    let heading = if realms.len() > REALMS { "The greatest realms" } else { "Realms" };
    entries.extend(realms.iter().take(REALMS).map(|realm| {
        let (colour, ruler) = (day.colour(realm.id), world.cast()[realm.ruler].name());
        let fill = match style {
            Style::Political | Style::Parchment => inked(pen::tint(day, realm.id, style), INK, 0.6),
            Style::Relief => inked(colour.towards(PAPER, 0.7), colour, 2.0),
        };
        Entry { note: format!("Ruled by {ruler}"), ..Entry::new(heading, swatch(&fill), &realm.name) }
    }));
    Key {
        distance: Box::new(|tiles| {
            format!("{} by cart, on a track", tally(days_by_cart(&sources.content, tiles as f32), "day"))
        }),
        title: day.edition.world_name(),
        subtitle: format!("As it stood on {}", world.clock().date()),
        entries,
    }
}

/// A line for each size of town, each calling, and each other kind of marker.
fn places(day: &Day, marked: &[Label]) -> Vec<Entry> {
    let (mut sizes, mut callings, mut others) = (BTreeMap::new(), BTreeSet::new(), BTreeMap::new());
    for label in marked {
        match label.kind {
            LabelKind::City(city) => match day.people.cities.get(city.index()) {
                Some(&(people @ 1.., calling)) => {
                    sizes.insert(Reverse(Label::least_of_size(people)), label);
                    callings.extend(calling);
                }
                _ => _ = others.insert("Ruin", label),
            },
            LabelKind::Village(_) => _ = others.insert("Village", label),
            _ => _ = others.insert("Dungeon", label),
        }
    }
    let sizes = sizes.into_iter().map(|(Reverse(least), label)| {
        let name = if least == 0 {
            "A small town".to_owned()
        } else {
            format!("Over {} people", round_number(least.into()))
        };
        Entry::new("Places", marker(&label.without_calling(), Vec2::ZERO), &name)
    });
    let others =
        others.into_iter().rev().map(|(name, label)| Entry::new("Places", marker(label, Vec2::ZERO), name));
    let callings = callings.into_iter().map(|calling| {
        let calling = &day.edition.sources.content.callings[calling];
        let symbol = disc(Vec2::ZERO, 5.0, INK) + &disc(Vec2::ZERO, 4.0, Colour(calling.colour.0));
        Entry::new("Places", symbol, &capitalised(&calling.name))
    });
    sizes.chain(others).chain(callings).collect()
}
