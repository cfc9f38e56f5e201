//! A day on every building site: the work, how it shows on the ground, and whether it is news.

use bevy_ecs::prelude::*;
use burgage_layout::Town;

use super::{Payer, Project, Work, Works};
use crate::{
    Chronicle, Entry, Happening, Ledger,
    city::{City, Coffers, Deserted, Estates, Fabric, Market, People},
    crew,
    turn::Today,
    words::{counted, number},
};

/// The percent of the streets that one work paves.
const PAVING_STEP: u8 = 25;
/// A building that takes this much labour is worth a line in the chronicle.
const LANDMARK: u32 = 900;

pub(crate) fn build(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<
        (&City, &mut Works, &mut People, &mut Market, &mut Coffers, &mut Estates, &mut Fabric),
        Without<Deserted>,
    >,
) {
    let (content, turn) = (today.content(), today.turn());
    let news = crew::each_city(&mut cities, &mut ledger, content, |city, ledger| {
        let (city, mut works, mut people, mut market, mut coffers, mut estates, mut fabric) = city;
        let mut news = Vec::new();
        let hands = (people.workforce(content) * content.economy.works.builders.get()).ceil() as u32;
        people.builders = 0;
        let Works { sites, paved, .. } = &mut *works;
        sites.retain_mut(|work| {
            let before = work.percent(content);
            work.advance(hands - people.builders, &mut market, &mut coffers, &mut estates, ledger, content);
            people.builders += work.builders;
            let percent = work.percent(content);
            // Paving goes through every street, so it is shown only when the town's share moves.
            let grain = if work.project == Project::Paving { 100 / PAVING_STEP } else { 1 };
            if percent / grain != before / grain {
                show(work.project, percent, paved, &mut fabric, turn);
            }
            if percent == 100 {
                news.extend(announce(work, city, &people, &fabric.town, &today));
            }
            percent < 100
        });
        news
    });
    news.into_iter().flatten().for_each(|entry| chronicle.record(entry));
}

/// Puts a work's progress on the ground.
fn show(project: Project, percent: u8, paved: &mut u8, fabric: &mut Fabric, turn: u32) {
    match project {
        Project::Building(_, id) if percent == 100 => fabric.alter().set_progress(id, percent, turn),
        Project::Building(_, id) => fabric.touch().set_progress(id, percent, turn),
        Project::Wall(_) => fabric.touch().set_wall_progress(percent, turn),
        Project::Paving => {
            let now = paved.saturating_add(percent / (100 / PAVING_STEP)).min(100);
            fabric.touch().set_paving(now, turn);
            if percent == 100 {
                *paved = now;
            }
        }
    }
}

/// The wall is news, and so is the first of each kind of great building.
fn announce(work: &Work, city: &City, people: &People, town: &Town, today: &Today) -> Option<Entry> {
    let (content, name, people) = (today.content(), today.name(city.id), number(people.count));
    let entry = match work.project {
        Project::Building(id, _) if matches!(work.payer, Payer::Owner(_)) => today
            .entry(
                city,
                Happening::Landmark,
                format!("A rich family of {name} finishes {}.", counted(1, &content.buildings[id].name)),
                work.reason.clone(),
            )
            .naming(content.buildings[id].spoken()),
        Project::Wall(length) => today
            .entry(
                city,
                Happening::Walls,
                format!("{name} closes its walls, {} paces round.", number(length)),
                format!("With {people} people and their goods, it has much to guard."),
            )
            .counting(length),
        Project::Building(id, _) if work.project.bill(content).labour() >= LANDMARK => {
            let alike = town.buildings().filter(|building| building.kind == id && building.is_finished());
            let kind = Some(&content.buildings[id]).filter(|_| alike.count() == 1)?;
            let want = kind.serves.first().map_or("work", |&(need, _)| &content.needs[need].name);
            today
                .entry(
                    city,
                    Happening::Landmark,
                    format!("{name} finishes {}.", counted(1, &kind.name)),
                    format!("Its {people} people had long felt the want of {}.", want.to_lowercase()),
                )
                .naming(kind.spoken())
        }
        _ => return None,
    };
    Some(Entry { at: work.project.place(town), ..entry })
}
