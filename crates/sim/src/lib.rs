//! The whole simulation, as a front end sees it.
//!
//! A game enters a [`World`](bevy_ecs::world::World) through [`install`] and leaves it through [`snapshot`].
//! Only [`act`] changes it. The rest is what the layers offer for reading.

mod action;
mod past;
mod snapshot;

use bevy_app::{PluginGroup, PluginGroupBuilder};
use burgage_actors::ActorsPlugin;
pub use burgage_actors::{
    Brightness, Closeness, Dress, Lamp, LampSurveyor, Light, Lighting, Lightmap, Nearby, Noise, NoiseKind,
    Pose, Taken, ThingId, TileMap, daylight, is_door_open, is_doused, is_unlocked, sources,
    take_noises_to_draw, tile_map, walls_between,
};
use burgage_economy::EconomyPlugin;
pub use burgage_economy::{
    Advice, Aim as WorkAim, BuildingReport, Catalog, Charge, CharterOffer, CharterReport, CityOrder,
    CityReport, CitySummary, Clock, Commission, Economy, Gathering, Geography, GoodReport, GreatOffer,
    Ledger, MAX_TAX, Meddling, NeedReport, Pact, PartnerReport, ReadEconomy, RuleReport, Ruling,
    SECONDS_PER_DAY, Sample, Shipment, ShipmentId, Shipments, Sky, TownNames, Traffic, VillageReport,
    WORTHWHILE, Warning, WorkReport, address, annals, charter_offers, first_headcounts, flood_depth,
    headcounts, lots_for, own_title, populations, report, rule_report, site_for_a_town, street_cost,
    summaries, town, warnings,
};
use burgage_folk::FolkPlugin;
pub use burgage_folk::{
    Attitude, Community, Conversation, Engagement, Glance, Heard, Job, Journal, Person, PersonId, Rounds,
    Sex, Shortlist, Temper, Tie, Unplanned, Utterance, Walker, Whereabouts, crowd, life_story, overhear,
    person, residents, rounds, stationed, tie, workers,
};
use burgage_heist::HeistPlugin;
pub use burgage_heist::{
    Aim, AlarmLevel, Alert, Assignment, Burden, Career, Carriage, Casebook, Chain, Character,
    CharacterAction, Companion, Counter, CrewStatus, Cue, Deal, Delving, DistrictReport, Dossier, Dropped,
    Duty, Exposure, Fare, GoldReport, GuardView, Handling, Hitch, Interlocutor, Item, KnownProwler, Landmark,
    Lead, Listing, Magnate, Mark, Memory, NextStep, Offer, Patrol, Perils, Persona, Portrait, Property,
    Question, Quote, Reckoning, Refusal, Regard, Role, Rope, Scheme, Sight, Signal, Sketch, Sought, Speaker,
    Spending, Stalls, Store, Stroke, Thieving, Vigilance, Ware, Who, audit, bounty_in, can_throw_at, caption,
    casebook, chain, check_plan, companions, deferred_patrols, dossiers, exposure, fare, figures, for_sale,
    glints, gold_report, guards, interlocutor, is_in_earshot, label_of, landmarks, legend_of, local_map,
    marks, next_step, offers, patrols, perils, portrait, ropes, scenes, sketch, stalls, stride, take_notices,
    unread_reckoning, unread_scenes, villain, watched_tiles, way_to, within_reach,
};
use burgage_history::HistoryPlugin;
pub use burgage_history::{
    AffairKind, Cast, Category, DAYS_PER_YEAR, Date, Event, EventId, FaithId, History, HouseId, Importance,
    Intent, NotableId, Page, Power, PowerGroup, Prose, RealmId, Span, Target, Telling, Wording,
};
use burgage_realms::RealmsPlugin;
pub use burgage_realms::{
    Age, ArmyId, ArmyView, Article, BandView, BattleView, Book, Branch, Hook, RealmSummary, Section, Stance,
    armies, bands, battles, faiths, own_name, realms,
};

pub use self::{
    action::{Action, ActionError, act, catch_up},
    past::{Past, past},
    snapshot::{Snapshot, found, found_with, install, new_world, snapshot, uninstall},
};

pub type Figure = burgage_actors::Figure<burgage_heist::Who>;

/// The layers, the lowest first.
pub struct SimPlugins;

impl PluginGroup for SimPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(HistoryPlugin)
            .add(EconomyPlugin)
            .add(RealmsPlugin)
            .add(ActorsPlugin)
            .add(FolkPlugin)
            .add(HeistPlugin)
    }
}
