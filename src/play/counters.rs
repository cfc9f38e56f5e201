//! The panel of a shop, a tavern or any other place where offers are weighed against each other.

use burgage_sim::{CharacterAction, Counter, Offer, Spending};

use super::{
    SideBox, SidePanel,
    choices::{Choice, Chooser},
    surroundings::{ReadSurroundings, Surroundings},
};
use crate::{
    game::Playing,
    prelude::*,
    screen::Phase,
    ui::{AddUi, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    let follow = follow_offers.in_set(Phase::Read).after(ReadSurroundings).in_set(Playing);
    app.insert_resource(OpenCounter(Counter::Fence))
        .add_systems(Update, follow.run_if(resource_changed::<Surroundings>))
        .add_ui(SidePanel::Counter, show_counter);
}

#[derive(Resource)]
struct OpenCounter(Counter);

pub(super) struct Words {
    /// Its row on the action card.
    pub(super) opener: &'static str,
    title: &'static str,
    about: &'static str,
}

pub(super) fn words(counter: Counter) -> Words {
    let (opener, title, about) = match counter {
        Counter::Arrest => {
            ("Answer the guard…", "Under arrest", "The guard is waiting, and will not wait for long.")
        }
        Counter::Fence => (
            "Deal with the fence…",
            "The fence",
            "Buys what is stolen, and sells what it takes to steal more.",
        ),
        Counter::Tavern => (
            "Go to the bar…",
            "The tavern",
            "Drink is served while somebody is at the counter. It loosens tongues.",
        ),
        Counter::Work => (
            "Ask about work…",
            "Work",
            "People who matter want things done. What you do will go down in history.",
        ),
        Counter::Hiring => {
            ("Talk terms…", "Hiring", "A sidekick takes a cut of all that you steal together.")
        }
        Counter::Gate => {
            ("Offer a bribe at the gate…", "A quiet word", "Everybody who works here has a price.")
        }
        Counter::Shrine => {
            ("Leave a gift…", "The shrine", "People remember who was good to them, and look the other way.")
        }
        Counter::Site => {
            ("Pay for builders…", "The building site", "Hired builders bring their own materials.")
        }
        Counter::Hideout => ("Keep house…", "Your hideout", "What is built in here helps on every job."),
    };
    Words { opener, title, about }
}

pub(super) fn open(counter: Counter, commands: &mut Commands) {
    commands.insert_resource(OpenCounter(counter));
    commands.insert_resource(SidePanel::Counter);
}

/// An arrest opens its panel, and walking away from a counter shuts it.
fn follow_offers(
    nearby: Res<Surroundings>,
    open: Res<OpenCounter>,
    mut side: ResMut<SidePanel>,
    mut commands: Commands,
    mut was_arrested: Local<bool>,
) {
    let is_arrested = nearby.at_counter(Counter::Arrest).next().is_some();
    if !std::mem::replace(&mut *was_arrested, is_arrested) && is_arrested {
        self::open(Counter::Arrest, &mut commands);
    } else if *side == SidePanel::Counter && nearby.at_counter(open.0).next().is_none() {
        *side = SidePanel::Shut;
    }
}

fn heading(offer: &Offer) -> &'static str {
    match offer.action {
        CharacterAction::Spend(Spending::Buy(_)) => "Tools",
        CharacterAction::Spend(Spending::Plans(_)) => "Plans",
        CharacterAction::Deal(burgage_sim::Deal::Improve(_)) => "Improvements",
        _ => "",
    }
}

fn show_counter(
    mut side: SideBox,
    mut chooser: Chooser,
    open: Res<OpenCounter>,
    nearby: Res<Surroundings>,
    character: Res<Character>,
    mut shown: Local<Vec<Choice>>,
) {
    if open.is_changed() {
        chooser.forget();
        shown.clear();
    }
    let choice = |offer: &Offer| Choice {
        heading: heading(offer),
        label: offer.label.clone(),
        note: offer.note.clone(),
        action: Some(offer.action.clone().into()),
    };
    let mut choices: Vec<_> = nearby.at_counter(open.0).map(choice).collect();
    choices.sort_by_key(|choice| (!choice.heading.is_empty(), std::cmp::Reverse(choice.heading)));
    // What has been bought keeps its row, so that a second click does not buy the thing below it.
    for (row, old) in
        shown.iter().enumerate().filter(|(_, old)| !old.heading.is_empty() || open.0 == Counter::Fence)
    {
        let is_same =
            |new: &Choice| new.label == old.label || new.action.is_some() && new.action == old.action;
        if !choices.iter().any(is_same) {
            choices.insert(row.min(choices.len()), Choice { action: None, ..old.clone() });
        }
    }
    shown.clone_from(&choices);
    let Words { title, about, .. } = words(open.0);
    side.show(title, |ui| {
        widgets::note(ui, about);
        ui.colored_label(theme::BRASS, format!("You have {} coin.", number(character.pack.purse)));
        ui.separator();
        chooser.show(ui, &choices);
    });
}
