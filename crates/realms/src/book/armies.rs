//! What is told of an army in the field.

use burgage_history::Prose;
use burgage_text::{listed, number, so_many};

use super::{Book, Section};
use crate::{
    prelude::*,
    war::{Army, Task, siege::Defence, supply::eaten_in_a_day},
};

impl Book<'_> {
    pub(crate) fn doing(&self, army: &Army) -> Prose {
        let doing = match army.task {
            Task::March { goal, .. } if army.is_spent => format!("are going home to {}", self.name(goal)),
            Task::March { goal, .. } => format!("are making for {}", self.name(goal)),
            Task::Camp => format!("are camped at {}", self.name(army.at)),
            Task::Siege(siege) if siege.turn == self.today => {
                format!("are laying siege to {}", self.name(army.at))
            }
            Task::Siege(siege) => format!(
                "have besieged {} for {}",
                self.name(army.at),
                so_many(self.today.saturating_sub(siege.turn), "day")
            ),
        };
        self.sentence(format!(
            "{} and {} soldiers of the {} {doing}.",
            self.name(army.captain),
            number(army.men()),
            self.name(army.realm)
        ))
    }

    /// Its siege, its soldiers and its war.
    pub(crate) fn report(&self, army: &Army) -> Vec<Section> {
        let mut levies = army.levies.clone();
        levies.sort_by_key(|levy| std::cmp::Reverse(levy.1));
        let homes = levies.iter().map(|&(town, men)| format!("{} from {}", number(men), self.name(town)));
        let homes = self.sentence(format!("{}.", listed(homes)));
        let days = army.rations / eaten_in_a_day(army, self.wording.content).max(f32::EPSILON);
        let food = self.sentence(match days as u32 {
            0 => format!("They look to {} for their food.", self.name(army.base)),
            days => format!(
                "They carry food for {}, and {} sends more.",
                so_many(days, "day"),
                self.name(army.base)
            ),
        });
        let mut steps: Vec<_> =
            self.wars.get(army.war).into_iter().flat_map(|it| [it.declaration, it.latest]).collect();
        steps.dedup();
        let war = steps.into_iter().filter_map(|step| {
            let text = self.wording.tell(self.history.get(step)?).text;
            Some(self.sentence(format!("{text} {}", self.reason(Some(step)))))
        });
        let sections = [
            Section { heading: "The town", lines: Vec::from_iter(self.defence(army)) },
            Section { heading: "The soldiers", lines: vec![homes, food] },
            Section { heading: "The war", lines: war.collect() },
        ];
        sections.into_iter().filter(|section| !section.lines.is_empty()).collect()
    }

    fn defence(&self, army: &Army) -> Option<Prose> {
        let town = self.world.city(army.at).filter(|_| matches!(army.task, Task::Siege(_)))?;
        let defence = Defence::of(town.people, town.buildings, town.census, self.wording.content);
        let [militia, worth] = [defence.militia, defence.worth].map(|men| number(men as u32));
        Some(self.sentence(match (defence.is_walled, defence.worth > defence.militia) {
            (true, _) => {
                format!("{militia} of its people bear arms. Behind their wall they count for {worth}.")
            }
            (false, true) => {
                format!("{militia} of its people bear arms. With its fort they count for {worth}.")
            }
            (false, false) => format!("{militia} of its people bear arms, and they have no wall."),
        }))
    }
}
