//! The sum of a town's benefits, from wherever they come.

use burgage_content::schema::Benefit;

use crate::prelude::*;

/// Health never takes away more than this share of what size costs.
const MOST_HEALTH: f32 = 0.6;

/// Each field is the sum for the [`Benefit`] of its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Advantages {
    pub yields: IdMap<Good, f32>,
    pub output: f32,
    pub builders: f32,
    pub carts: f32,
    pub ships: f32,
    pub health: f32,
    pub learning: f32,
    pub renown: f32,
    pub pilgrims: f32,
    pub tolls: f32,
    pub prospecting: f32,
}

impl Advantages {
    pub(super) fn of<'a>(benefits: impl Iterator<Item = &'a (Benefit, Amount)>, content: &Content) -> Self {
        let [output, builders, carts, ships, health, learning, renown, pilgrims, tolls, prospecting] =
            [0.0; _];
        let yields = IdMap::filled(&content.goods, 0.0);
        let mut sum = Self {
            yields,
            output,
            builders,
            carts,
            ships,
            health,
            learning,
            renown,
            pilgrims,
            tolls,
            prospecting,
        };
        for &(benefit, amount) in benefits {
            *match benefit {
                Benefit::Yield(good) => &mut sum.yields[good],
                Benefit::Output => &mut sum.output,
                Benefit::Builders => &mut sum.builders,
                Benefit::Carts => &mut sum.carts,
                Benefit::Ships => &mut sum.ships,
                Benefit::Health => &mut sum.health,
                Benefit::Learning => &mut sum.learning,
                Benefit::Renown => &mut sum.renown,
                Benefit::Pilgrims => &mut sum.pilgrims,
                Benefit::Tolls => &mut sum.tolls,
                Benefit::Prospecting => &mut sum.prospecting,
            } += amount.get();
        }
        sum.health = sum.health.min(MOST_HEALTH);
        sum
    }
}
