//! A steward's reasons, and how they are put into words.

use burgage_text::{capitalised, percent, plural, round_number, share_of_people};

use super::{
    choices::{Aim, Choice},
    outlook::{Outlook, Prospect},
    wishes::ORDINARY_EARNINGS,
};
use crate::prelude::*;

/// A need is worth a mention when this share of the people lack it.
const LACKING: f32 = 0.1;
/// And a price, when it is this many times the usual one.
const DEAR: f32 = 1.25;

/// What speaks for a work.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// `spare` counts the homes that are going up.
    Beds {
        spare: i32,
        coming: u32,
    },
    Service {
        need: Id<Need>,
        unserved: u32,
    },
    /// `earnings` is the coin that one worker would add in a day.
    Demand {
        kind: Id<BuildingKind>,
        earnings: f32,
    },
    Worn {
        kind: Id<BuildingKind>,
        years: u32,
    },
    /// A port where no ship can load.
    Berths,
    Walls {
        people: u32,
    },
    Paving {
        paved: u8,
    },
}

/// What speaks against it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Doubt {
    Dear(u64),
    Scarce(Id<Good>),
    FewHands,
    Pittance,
    AlreadyRising,
    NoRoom,
}

impl Choice {
    pub fn name(&self, content: &Content) -> String {
        match self.aim {
            Aim::Build(kind) => content.buildings[kind].name.clone(),
            Aim::Rebuild { from, to } if from == to => format!("{}, rebuilt", content.buildings[to].name),
            Aim::Rebuild { from, to } => {
                let old = counted(1, &content.buildings[from].name);
                format!("{} in place of {old}", content.buildings[to].name)
            }
            Aim::Wall => "Town wall".to_owned(),
            Aim::Paving => "Paving".to_owned(),
            Aim::Ward(kind) => {
                format!("A new ward, with room for {}", counted(1, &content.buildings[kind].name))
            }
        }
    }

    /// "Saving for a mill" or "Wants a mill, but no lot will take it".
    pub(super) fn regret(&self, content: &Content) -> String {
        let thing = match self.aim {
            Aim::Build(kind) | Aim::Rebuild { to: kind, .. } => counted(1, &content.buildings[kind].name),
            Aim::Wall => "a town wall".to_owned(),
            Aim::Paving => "paved streets".to_owned(),
            Aim::Ward(_) => "a new ward".to_owned(),
        };
        match self.doubt {
            Some((Doubt::Dear(_), _)) => format!("Saving for {thing}"),
            Some((doubt, _)) => format!("Wants {thing}, but {}", doubt.explain(content)),
            None => format!("Thinking about {thing}"),
        }
    }
}

impl Outlook<'_> {
    /// What speaks for a choice, and the most that speaks against.
    pub fn explain(&self, choice: &Choice) -> String {
        let motive = self.motive(choice);
        match choice.doubt {
            Some((doubt, _)) => format!("{motive} But {}.", doubt.explain(self.content)),
            None => motive,
        }
    }

    /// What speaks for a choice.
    pub(super) fn motive(&self, choice: &Choice) -> String {
        let content = self.content;
        match choice.reason {
            Reason::Beds { spare, coming: 0 | 1 } => format!("{}.", self.housing(spare)),
            Reason::Beds { spare, coming } => {
                let (housing, coming) = (self.housing(spare), round_number(coming.into()));
                let ways = [
                    format!("{housing}, and about {coming} people a year would settle here."),
                    format!("About {coming} people a year ask for a place here. {housing}."),
                ];
                self.whim.pick(ways)
            }
            Reason::Service { need, unserved: 0 | 1 } => {
                format!("The town is well provided with {}.", content.needs[need].name.to_lowercase())
            }
            Reason::Service { need, unserved } => {
                format!("{} people {}.", number(unserved), content.needs[need].lack())
            }
            Reason::Demand { kind, earnings } => {
                let kind = &content.buildings[kind];
                let motive =
                    format!("{}. {}.", self.call_for(kind.makes[0].0), self.promise_of(kind, earnings));
                match choice.aim {
                    Aim::Rebuild { from, .. } => {
                        let old = counted(1, &content.buildings[from].name);
                        format!("{motive} With no lot free, {old} makes way.")
                    }
                    _ => motive,
                }
            }
            Reason::Worn { kind, years } => {
                let (home, years) = (content.buildings[kind].name.to_lowercase(), counted(years, "year"));
                let ways = [
                    format!(
                        "The oldest {home} has stood for {years}, and the builders have time to renew it."
                    ),
                    format!("After {years} the oldest {home} lets in the rain, and no other work presses."),
                    format!("Builders are free, and the oldest {home} has seen {years} of weather."),
                ];
                self.whim.pick(ways)
            }
            Reason::Berths => "Ships pass by, as they have nowhere to load.".to_owned(),
            Reason::Walls { people } if self.view.buildings.town.is_walled() => {
                format!(
                    "The town has grown to {} people, and many of them live outside its wall.",
                    number(people)
                )
            }
            Reason::Walls { people } => format!("No wall guards {} people and their goods.", number(people)),
            Reason::Paving { paved: 0 } => "The town prospers, and its streets are mud.".to_owned(),
            Reason::Paving { paved } => {
                format!("The town prospers, and only {paved}% of its streets are paved.")
            }
        }
    }

    fn housing(&self, spare: i32) -> String {
        let is_building = self.under_way().any(|kind| self.content.buildings[kind].beds > 0);
        match (spare, is_building) {
            (..-1, _) => format!("{} people have no bed of their own", -spare),
            (-1 | 0, false) => "Every bed is taken".to_owned(),
            (1, false) => "One bed is free".to_owned(),
            (_, false) => format!("{spare} beds are free"),
            (-1 | 0, true) => "The homes going up are already spoken for".to_owned(),
            (_, true) => format!("The homes going up will leave {} to spare", counted(spare as u32, "bed")),
        }
    }

    /// Who wants more of a good, the most pressing first.
    fn call_for(&self, good: Id<Good>) -> String {
        let Prospect { demand, abroad, capacity, .. } = self.goods[good];
        let (name, dearness) =
            (self.content.goods[good].name.to_lowercase(), self.view.market[good].dearness);
        // Small amounts are told by the year, so that nobody wants a third of a shoe.
        let (days, period) = if demand < 8.0 { (DAYS_PER_YEAR as f32, "a year") } else { (1.0, "a day") };
        let amount = |a_day: f32| round_number((a_day * days).round().max(1.0) as u64);
        let (supply, supply_by_name) = if capacity > 0.9 * demand {
            ("has none to spare".to_owned(), format!("has no {name} to spare"))
        } else if capacity > 0.0 {
            let most = amount(capacity);
            (format!("can make only {most} {period}"), format!("can make only {most} {name} {period}"))
        } else {
            ("has nowhere to make any".to_owned(), format!("has nowhere to make {name}"))
        };
        if self.is_awaited(good) {
            format!("A building site is waiting for {name}, and the town {supply}")
        } else if demand <= capacity {
            format!("The town has no call for more {name}")
        } else if let Some(lack) = self.lack_met_by(good).filter(|_| abroad <= demand / 2.0) {
            format!("{lack}, and the town {supply_by_name}")
        } else if abroad > demand / 2.0 && capacity > 0.0 {
            format!("Other towns would buy more {name}, and this one {supply}")
        } else if abroad > demand / 2.0 {
            format!("Other towns would buy {} {name} {period}, and this one {supply}", amount(abroad))
        } else if let Some(users) = self.users_of(good) {
            format!("The {users} could use more {name}, and the town {supply}")
        } else if dearness > DEAR {
            let excess = percent(dearness - 1.0);
            format!("The price of {name} is {excess} above the usual, and the town {supply}")
        } else if capacity > 0.9 * demand {
            format!("The town uses or sells all the {name} that it can make")
        } else {
            format!("The town could use or sell {} {name} {period}, and {supply}", amount(demand))
        }
    }

    /// "Half of the people go barefoot".
    fn lack_met_by(&self, good: Id<Good>) -> Option<String> {
        let people = self.view.people;
        let needs = self.content.needs.iter().filter(|(_, need)| need.goods.iter().any(|met| met.0 == good));
        let lacks = needs.map(|(id, need)| (need, self.view.feels(need) - people.met[id]));
        let (need, share) = lacks.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|lack| lack.1 > LACKING)?;
        Some(format!("{} {}", capitalised(share_of_people(share)), need.lack()))
    }

    /// "mill" or "bakeries".
    fn users_of(&self, good: Id<Good>) -> Option<String> {
        let (census, buildings) = (self.view.census, &self.content.buildings);
        let mut kinds = census.workplaces.iter().map(|workplaces| workplaces.kind);
        let user = kinds.find(|&kind| buildings[kind].uses.iter().any(|used| used.0 == good))?;
        let name = buildings[user].name.to_lowercase();
        Some(if census.counts[user] == 1 { name } else { plural(&name) })
    }

    fn promise_of(&self, kind: &BuildingKind, earnings: f32) -> String {
        let is_low = earnings < 0.75 * ORDINARY_EARNINGS;
        let pay = format!("worker would earn {}{earnings:.0} coin a day", if is_low { "only " } else { "" });
        let name = |land: Id<NaturalResource>| self.content.resources[land].name.to_lowercase();
        match kind.land.map(|land| (self.view.city.riches[land], land)) {
            Some((70.., land)) if !is_low => format!("The country is rich in {}, so a {pay}", name(land)),
            Some((..25, land)) if is_low => format!("The country is poor in {}, so a {pay}", name(land)),
            _ => format!("A {pay}"),
        }
    }
}

impl Doubt {
    fn explain(self, content: &Content) -> String {
        match self {
            Self::Dear(price) => {
                format!("it costs {} coin, which the treasury cannot yet spare", number(price))
            }
            Self::Scarce(good) => {
                format!("{} would be hard to come by", content.goods[good].name.to_lowercase())
            }
            Self::FewHands => "there are few hands to spare".to_owned(),
            Self::Pittance => "it would not pay a living".to_owned(),
            Self::AlreadyRising => "another is already going up".to_owned(),
            Self::NoRoom => "no lot will take it".to_owned(),
        }
    }
}
