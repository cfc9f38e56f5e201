//! An atlas as it was on an earlier turn.

use std::sync::Arc;

use crate::{Atlas, CityId, Route, VillageSite};

impl Atlas {
    /// `towns` is how many had been founded by then. Towns, routes and villages are listed in order of age, so ids hold.
    pub fn as_of(&self, turn: u32, towns: usize) -> Self {
        let stood = |city: CityId| city.index() < towns;
        let was_open = |route: &&Arc<Route>| {
            stood(route.from)
                && stood(route.to)
                && route.dates.iter().all(|&(then, grade)| grade > 0 || then <= turn)
        };
        let routes = self.routes.iter().take_while(was_open).map(|route| {
            match route.dates.iter().find(|&&(then, _)| then > turn) {
                Some(&(_, grade)) => {
                    Arc::new(Route { grade: grade.saturating_sub(1), ..Route::clone(route) })
                }
                None => route.clone(),
            }
        });
        let villages = self.villages.iter().take_while(|site| site.founded <= turn && stood(site.city));
        let villages = villages.map(|site| match site.became {
            Some(town) if !stood(town) => Arc::new(VillageSite { became: None, ..VillageSite::clone(site) }),
            _ => site.clone(),
        });
        let sites = self.sites[..towns].to_vec();
        Self { sites, routes: routes.collect(), villages: villages.collect(), ..self.clone() }
    }
}
