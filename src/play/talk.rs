//! The panel for speaking to somebody.

use burgage_sim::{Attitude, Interlocutor, Question};

use super::{
    SideBox, SidePanel,
    choices::{Choice, Chooser},
};
use crate::{
    game::Playing,
    prelude::*,
    screen::{InitGameResource, Phase},
    ui::{AddUi, Icons, theme, widgets},
};

/// The height that is kept for an answer, so that the questions do not move.
const ANSWER: f32 = 104.0;

pub(super) fn plugin(app: &mut App) {
    let read = read_talk.in_set(Phase::Read).in_set(ReadTalk).in_set(Playing);
    app.init_game_resource::<Talk>()
        .add_systems(Update, read.run_if(resource_equals(SidePanel::Talk)))
        .add_ui(SidePanel::Talk, show_talk);
}

/// Takes the simulation's notices while somebody is being spoken to.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ReadTalk;

#[derive(Resource, Default)]
struct Talk {
    at: Spot,
    with: Option<Interlocutor>,
    /// When `with` was read.
    read: Option<Clock>,
    answer: String,
}

pub(super) fn open(at: Spot, commands: &mut Commands) {
    commands.insert_resource(Talk { at, ..default() });
    commands.insert_resource(SidePanel::Talk);
}

fn read_talk(world: &mut World) {
    let (talk, now) = (world.resource::<Talk>(), *world.resource::<Clock>());
    let at = talk.at;
    if talk.read.is_some_and(|then| then != now)
        && burgage_sim::interlocutor(world, at).map(|it| it.name)
            != talk.with.as_ref().map(|it| it.name.clone())
    {
        return world.insert_resource(SidePanel::Shut);
    }
    let said = burgage_sim::take_notices(world);
    if let Some(with) = (!said.is_empty()).then(|| burgage_sim::interlocutor(world, at)).flatten() {
        let answer = said.join(" ").replace(&format!("{}: ", with.name), "");
        world.insert_resource(Talk { at, with: Some(with), read: Some(now), answer });
    }
}

fn describe(attitude: Attitude) -> (&'static str, Color32) {
    match attitude {
        Attitude::Wronged => ("Remembers what you did.", theme::EMBER),
        Attitude::Wary => ("Does not trust you.", theme::EMBER),
        Attitude::Civil => ("Civil, as to any stranger.", theme::FADED),
        Attitude::Friendly => ("Likes you, and will say more.", theme::SKY),
    }
}

fn heading(question: Question) -> &'static str {
    match question {
        Question::Greeting | Question::News | Question::Prices | Question::Tip => "",
        Question::Way(_) => "Ask the way to",
        Question::Person(_) | Question::House(_) => "Ask about",
    }
}

fn show_talk(mut side: SideBox, mut chooser: Chooser, talk: Res<Talk>, icons: Res<Icons>) {
    let Some(with) = &talk.with else { return chooser.forget() };
    let choice = |(words, question): &(String, Question)| Choice {
        heading: heading(*question),
        label: words.clone(),
        note: String::new(),
        action: Some(Action::Ask(talk.at, *question)),
    };
    side.show("Talk", |ui| {
        ui.horizontal(|ui| {
            icons.person(ui, &with.dress, with.look, 48.0);
            ui.vertical(|ui| {
                ui.colored_label(theme::BRASS, &with.name);
                let (regard, colour) = describe(with.attitude);
                ui.small(RichText::new(regard).color(colour));
            });
        });
        widgets::inset(ui, |ui| {
            ui.set_min_height(ANSWER);
            ui.label(&talk.answer);
        });
        chooser.show(ui, &Vec::from_iter(with.questions.iter().map(choice)));
    });
}
