//! A steward's reasons, and how they are put into words.

use burgage_content::{
    Content, Id,
    schema::{Good, Need},
};

use super::choices::{Aim, Choice};
use crate::words::{counted, number, rate};

/// What speaks for a work.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    Beds { spare: i32, coming: u32 },
    Service { need: Id<Need>, unserved: u32 },
    Demand { good: Id<Good>, demand: f32, capacity: f32, earnings: f32 },
    Walls { people: u32 },
    Paving { paved: u8 },
}

/// What speaks against it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Doubt {
    Dear(u64),
    Scarce(Id<Good>),
    FewHands,
    AlreadyRising,
    NoRoom,
}

impl Choice {
    pub(crate) fn name(&self, content: &Content) -> String {
        match self.aim {
            Aim::Build(kind) => content.buildings[kind].name.clone(),
            Aim::Rebuild { from, to } => {
                format!(
                    "{} in place of {}",
                    content.buildings[to].name,
                    counted(1, &content.buildings[from].name)
                )
            }
            Aim::Wall => "Town wall".to_owned(),
            Aim::Paving => "Paving".to_owned(),
        }
    }

    pub(crate) fn explain(&self, content: &Content) -> String {
        let reason = self.reason.explain(content);
        match self.doubt {
            Some((doubt, _)) => format!("{reason} But {}.", doubt.explain(content)),
            None => reason,
        }
    }
}

impl Reason {
    fn explain(self, content: &Content) -> String {
        match self {
            Self::Beds { spare, coming } => {
                let beds = match spare {
                    ..0 => format!("There are beds for all but {}", -spare),
                    0 => "Every bed is taken".to_owned(),
                    1 => "One bed is free".to_owned(),
                    _ => format!("{spare} beds are free"),
                };
                match coming {
                    0 => format!("{beds}, and nobody is asking to settle."),
                    _ => format!("{beds}, and about {coming} a year would settle here."),
                }
            }
            Self::Service { need, unserved } => {
                let need = content.needs[need].name.to_lowercase();
                match unserved {
                    0 => format!("Nobody wants for {need}."),
                    _ => format!("{} of the people want for {need}.", number(unserved)),
                }
            }
            Self::Demand { good, demand, capacity, earnings } => format!(
                "{} {} a day would sell, and the town can make {}. A worker would earn {} coin a day.",
                rate(demand),
                content.goods[good].name.to_lowercase(),
                if capacity > 0.0 { rate(capacity) } else { "none".to_owned() },
                rate(earnings),
            ),
            Self::Walls { people } => {
                format!("{} people and their goods lay open to anyone.", number(people))
            }
            Self::Paving { paved: 0 } => "The town prospers, and its streets are mud.".to_owned(),
            Self::Paving { paved } => {
                format!("The town prospers, and only {paved}% of its streets are paved.")
            }
        }
    }
}

impl Doubt {
    fn explain(self, content: &Content) -> String {
        match self {
            Self::Dear(price) => format!("the treasury cannot yet bear {} coin", number(price)),
            Self::Scarce(good) => {
                format!("there is too little {} to be had", content.goods[good].name.to_lowercase())
            }
            Self::FewHands => "there are few hands to spare".to_owned(),
            Self::AlreadyRising => "another is already going up".to_owned(),
            Self::NoRoom => "no lot will take it".to_owned(),
        }
    }
}
