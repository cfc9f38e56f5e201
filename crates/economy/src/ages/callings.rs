//! A town becomes known for whatever it most lives by.

use burgage_content::schema::Livelihood;

use crate::{
    city::{Achievements, Buildings, City, CityRef, CityView, LivingCities, Today},
    prelude::*,
};

/// A town keeps its calling until that falls to this share of what won it, or another is this many times stronger.
const LOYALTY: (f32, f32) = (0.6, 1.6);
/// Each town is judged once in so many days.
const REVIEW: u32 = 3 * DAYS_PER_YEAR;

type Change = (Entity, Option<Id<Calling>>);

pub(crate) fn choose_callings(today: Today, cities: LivingCities<(Entity, CityRef)>) -> Vec<Change> {
    let due = cities.iter().filter(|(_, view)| today.comes_round(view.city, REVIEW));
    let changes = due.filter_map(|(entity, view)| {
        let calling = fitting(&view.view(), today.content());
        (calling != view.achievements.calling).then_some((entity, calling))
    });
    changes.collect()
}

pub(crate) fn adopt_callings(
    In(changes): In<Vec<Change>>,
    today: Today,
    mut history: ResMut<History>,
    mut cities: Query<(&City, &mut Achievements, &mut Buildings)>,
) {
    for (entity, calling) in changes {
        let Ok((city, mut achievements, mut buildings)) = cities.get_mut(entity) else { continue };
        achievements.calling = calling;
        buildings.count_again();
        if let Some(calling) = calling {
            today.record(&mut history, city, EventKind::Calling { calling });
        }
    }
}

fn fitting(view: &CityView, content: &Content) -> Option<Id<Calling>> {
    let strength = |id: Id<Calling>| {
        let calling = &content.callings[id];
        living_from(&calling.lives_by, view, content) / view.coffers.output.max(1.0) / calling.share.get()
    };
    let best = content.callings.ids().max_by(|&a, &b| strength(a).total_cmp(&strength(b)))?;
    let kept =
        view.achievements.calling.filter(|&old| strength(old) >= LOYALTY.0.max(strength(best) / LOYALTY.1));
    kept.or((strength(best) >= 1.0 && view.city.rank >= Rank::Town).then_some(best))
}

/// Coin's worth in a usual day.
fn living_from(livelihood: &Livelihood, view: &CityView, content: &Content) -> f32 {
    match livelihood {
        Livelihood::Making(goods) => goods
            .iter()
            .map(|&good| view.market[good].usual.made * f32::from(content.goods[good].price.get()))
            .sum(),
        Livelihood::Ships => view.visitors.by_sea.usual,
        Livelihood::PassingTrade => view.visitors.passing.usual,
        Livelihood::Pilgrims => view.visitors.pilgrims.usual,
    }
}
