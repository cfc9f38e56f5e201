//! Households, daily rounds, news and talk.
//!
//! A town's people are derived from its figures when they are asked for. Only those near the player are entities.

mod crowd;
mod nearby;
mod news;
mod people;
mod prelude;
mod state;
mod talk;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use burgage_actors::{Step, StepSet};
use burgage_economy::{Turn, TurnSet};

pub use self::{
    crowd::{Engagement, Glance, Rounds, Shortlist, Unplanned, Walker, Whereabouts, crowd, rounds},
    nearby::{TownspersonRef, TownspersonRefItem, townsfolk, townsfolk_figures},
    news::{Hearsay, PriceList, heard_prices},
    people::{
        Bond, Cause, Community, Job, Person, PersonId, Register, Sex, Temper, Tick, Tie, Townsfolk, bonds,
        life_story, meet, people, person, pick_pocket, pocket, residents, stationed, tie, workers,
    },
    state::FolkState,
    talk::{
        Attitude, Conversation, Fact, FactSources, Heard, Journal, Locality, Utterance, has_rumour, known_in,
        listen, overhear, reply, sell_rumour, talkers, tell_news,
    },
};
use self::{
    nearby::{detain_townsperson, knock_out_townsperson, walking_systems},
    news::{note_departures, note_prices},
    talk::{count_lull, eavesdrop, keep_overheard},
};

pub struct FolkPlugin;

impl Plugin for FolkPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<FactSources>()
            .add_systems(
                Turn,
                (note_departures, note_prices).chain().after(TurnSet::Trade).before(TurnSet::Build),
            )
            .add_systems(Step, walking_systems().in_set(StepSet::Routines))
            .add_systems(Step, count_lull.pipe(eavesdrop).in_set(StepSet::Talk))
            .add_observer(detain_townsperson)
            .add_observer(knock_out_townsperson)
            .add_observer(keep_overheard);
        FolkState::default().install(app.world_mut());
    }
}
