//! The clock, the cities and their trade. It runs with nobody walking about in it.
//!
//! [`Turn`] is one day of every city. Read it through [`ReadEconomy`], and change it with [`pass_turn`] and
//! [`give_order`].

mod ages;
mod audit;
mod city;
mod clock;
mod country;
mod decisions;
mod expansion;
mod founding;
mod frontiers;
mod geography;
mod ledger;
mod network;
mod new_routes;
mod orders;
mod outsiders;
mod parallel;
mod place_names;
mod powers;
mod prelude;
mod read;
mod renaming;
mod rounding;
mod shore;
mod sky;
mod state;
mod surveyor;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod trade;
mod turn;
mod view;
mod voyage;

use bevy_app::{App, Plugin};

pub use self::{
    audit::{Holdings, Imbalance, audit_with},
    city::{
        Achievements, Bill, Buildings, Census, Charge, Cities, City, CityView, Coffers, Deserted, Estates,
        Family, Gathering, HIGHEST_ALARM, Holdup, MAX_TAX, Market, Nominee, Pace, Pact, Payer, People,
        PinnedSeats, Project, Ruling, Sample, Stall, Stance, Steward, Today, TownsChanging, Village,
        Villages, Work, WorkId, Works, edit, edit_buildings, hands_by_kind,
    },
    clock::{Clock, SECONDS_PER_DAY},
    decisions::{Aim, Outlook, WORTHWHILE},
    founding::{first_headcounts, found_cities, site_for_a_town},
    frontiers::{Bloc, Frontier, Frontiers},
    geography::{Catalog, Geography},
    ledger::Ledger,
    network::{Journey, Leg},
    new_routes::{add_routes, direct_road},
    orders::{
        CharterOffer, CharterReport, CityOrder, OrderRefusal, charter_offers, give_order, lots_for,
        street_cost,
    },
    outsiders::Towns,
    place_names::{TownNames, address, district_name, own_title},
    powers::{Meddling, PowerRefusal, flood_depth, meddle},
    read::{Economy, ReadEconomy, annals, headcounts, of_every_city, populations, settlement_at, town},
    renaming::{RenameRefusal, rename},
    sky::Sky,
    state::{EconomyState, Inconsistency, MOST_COIN, is_on_map, require},
    trade::{Shipment, ShipmentId, Shipments, Traffic, send_rival_load},
    turn::{Turn, TurnSet, ordered_schedule, pass_seconds, pass_turn},
    view::{
        Advice, BuildingReport, CityReport, CitySummary, Commission, GoodReport, GreatOffer, NeedReport,
        PartnerReport, RuleReport, VillageReport, Warning, WorkReport, report, rule_report, summaries,
        warnings,
    },
};

/// Adds the [`Turn`] schedule. An [`EconomyState`] must be installed before it runs.
pub struct EconomyPlugin;

impl Plugin for EconomyPlugin {
    fn build(&self, app: &mut App) {
        app.add_schedule(turn::schedule());
    }
}
