//! Divides history into ages, each named for the event that begins it.

use burgage_history::Importance;
use burgage_text::titled;

use super::Book;
use crate::prelude::*;

/// An age lasts at least the first number of years, and the next begins within the second if anything happens.
const LENGTH: (u32, u32) = (18, 40);
/// What is left of an event's claim, for each of the last three ages that was named for one of its kind.
const SAMENESS: f32 = 0.45;

#[derive(Clone, Debug, PartialEq)]
pub struct Age {
    /// "Age of Printing".
    pub name: String,
    pub life: Lifetime,
    /// The first has none.
    pub event: Option<EventId>,
}

impl Book<'_> {
    /// The oldest first. The last may be renamed, if something greater happens soon.
    pub fn ages(&self) -> Vec<Age> {
        let mut ages =
            vec![Age { name: "Age of Settlement".to_owned(), life: Lifetime::since(0), event: None }];
        let mut kinds = Vec::new();
        while let Some(last) = ages.last_mut() {
            let [earliest, latest] =
                [LENGTH.0, LENGTH.1].map(|years| last.life.from.saturating_add(years * DAYS_PER_YEAR));
            let great =
                self.history.from(earliest).iter().filter(|event| event.importance() >= Importance::Great);
            let mut claims = great.filter_map(|event| {
                let (claim, name) = self.claim(event)?;
                let repeats = kinds.iter().rev().take(3).filter(|&&kind| kind == event.category()).count();
                Some((claim * libm::powf(SAMENESS, repeats as f32), name, event))
            });
            let Some(first) = claims.next() else { break };
            let rivals = claims.take_while(|claim| claim.2.turn() < latest);
            let (_, name, event) = rivals.fold(first, |best, it| if it.0 > best.0 { it } else { best });
            last.life.to = Some(event.turn());
            kinds.push(event.category());
            ages.push(Age { name, life: Lifetime::since(event.turn()), event: Some(event.id) });
        }
        ages
    }

    /// How well an event would name an age, and the name.
    fn claim(&self, event: &Event) -> Option<(f32, String)> {
        let slot = |slot| self.wording.slot(event, slot);
        Some(match (&event.kind, event.affair().map(|affair| affair.kind)) {
            (EventKind::Invented { invention }, _) => {
                let name = &self.wording.content.inventions[*invention].name;
                (
                    3.0,
                    format!(
                        "Age of {}",
                        name.strip_prefix("the ")
                            .map_or_else(|| titled(name), |it| format!("the {}", titled(it)))
                    ),
                )
            }
            (EventKind::Plague { .. }, _) => {
                (2.2, format!("Plague Years of {}", self.wording.name(event.city().into(), 0)))
            }
            (_, Some(Kind::Zenith)) => (5.0, format!("Age of the {}", slot("realm")?)),
            (_, Some(Kind::Proclaimed | Kind::Union | Kind::Usurped)) => {
                (3.2, format!("Age of {}", slot("person")?))
            }
            (_, Some(Kind::FaithFounded | Kind::Schism)) => {
                let faith = event.names.iter().find_map(|page| page.faith())?;
                let courts = self.events(faith.into()).filter(|it| it.is(Kind::CourtConverted)).count();
                (1.0 + (courts as f32).min(4.5), format!("Age of the {}", slot("faith")?))
            }
            (_, Some(Kind::WarDeclared)) => {
                let war = event.names.iter().find_map(|page| page.war())?;
                let blows = self
                    .history
                    .from(event.turn())
                    .iter()
                    .take_while(|it| self.cast[war].life.to.is_none_or(|end| it.turn() <= end));
                let blows = blows
                    .filter(|it| it.importance() == Importance::Momentous && it.names.contains(&war.into()))
                    .count();
                (0.5 * blows as f32, format!("Years of the {}", slot("war")?))
            }
            (_, Some(Kind::LongPeace)) => (1.5, format!("Peace of {}", slot("town")?)),
            _ => return None,
        })
    }
}
