//! A steward's reasons, and how they are put into words.

use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Good, Need},
};

use super::choices::{Aim, Choice};
use crate::words::{counted, number, rate};

/// What speaks for a work.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    Beds { spare: i32, coming: u32 },
    Service { need: Id<Need>, unserved: u32 },
    Demand { good: Id<Good>, demand: f32, capacity: f32, earnings: f32 },
    Worn { kind: Id<BuildingKind>, years: u32 },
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
            Aim::Rebuild { from, to } if from == to => format!("{}, rebuilt", content.buildings[to].name),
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

    /// What speaks for it.
    pub(crate) fn motive(&self, content: &Content) -> String {
        self.reason.explain(content)
    }

    /// "Saving for a mill" or "Wants a mill, but no lot will take it".
    pub(super) fn regret(&self, content: &Content) -> String {
        let thing = match self.aim {
            Aim::Build(kind) | Aim::Rebuild { to: kind, .. } => counted(1, &content.buildings[kind].name),
            Aim::Wall => "a town wall".to_owned(),
            Aim::Paving => "paved streets".to_owned(),
        };
        match self.doubt {
            Some((Doubt::Dear(_), _)) => format!("Saving for {thing}"),
            Some((doubt, _)) => format!("Wants {thing}, but {}", doubt.explain(content)),
            None => format!("Thinking about {thing}"),
        }
    }

    /// What speaks for it, and the most that speaks against.
    pub(crate) fn explain(&self, content: &Content) -> String {
        let reason = self.motive(content);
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
                    ..-1 => format!("{} people have no bed of their own", -spare),
                    -1 | 0 => "Every bed is taken".to_owned(),
                    1 => "One bed is free".to_owned(),
                    _ => format!("{spare} beds are free"),
                };
                match coming {
                    0 | 1 => format!("{beds}."),
                    _ => format!("{beds}, and about {coming} people a year would settle here."),
                }
            }
            Self::Service { need, unserved: 0 | 1 } => {
                format!("The town is well provided with {}.", content.needs[need].name.to_lowercase())
            }
            Self::Service { need, unserved } => {
                format!("{} people {}.", number(unserved), content.needs[need].lack())
            }
            Self::Demand { good, demand, capacity, earnings } => format!(
                "The town could use or sell {} {} a day, and can make {}. A worker would earn {} coin a day.",
                rate(demand),
                content.goods[good].name.to_lowercase(),
                if capacity > 0.0 { rate(capacity) } else { "none".to_owned() },
                rate(earnings),
            ),
            Self::Worn { kind, years } => format!(
                "The oldest {} has stood for {}, and the builders are free.",
                content.buildings[kind].name.to_lowercase(),
                counted(years, "year"),
            ),
            Self::Walls { people } => format!("Nothing guards {} people and their goods.", number(people)),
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
