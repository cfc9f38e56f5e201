//! Scenes as they were played, with the world's names in their blanks, and how far each thread has come.

use std::collections::BTreeMap;

use burgage_content::schema::{Job, Named, Payoff, SceneLine, Thread, Venue};
use burgage_history::NotableId;
use burgage_realms::Intrigue;
use burgage_text::fill_blanks;

use super::{
    campaign::Campaign,
    crew::{Crew, at_liberty},
    villain::{Villainy, villain},
};
use crate::{character::Character, prelude::*};

/// The oldest scenes beyond this many are forgotten.
const MOST_SCENES: usize = 96;
/// How often a name is coined again because it begins as another does.
const NAMING_ATTEMPTS: u64 = 40;
/// The blanks that stand for the villain, each with what it becomes for a woman.
const GENDERED: [(&str, &str); 6] =
    [("he", "she"), ("him", "her"), ("his", "her"), ("man", "woman"), ("He", "She"), ("His", "Her")];

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Script {
    names: BTreeMap<Id<Sidekick>, String>,
    /// The oldest first, and the last few not yet read.
    scenes: Vec<Scene>,
    unread: usize,
    /// How many scenes of each thread have been played.
    threads: BTreeMap<Id<Thread>, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    pub title: String,
    pub lines: Vec<Speech>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    /// None for narration.
    pub speaker: Option<Speaker>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    Character,
    Villain,
    Patron,
    Sidekick(Id<Sidekick>),
    Client(NotableId),
}

/// A speaker's name and figure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portrait {
    pub name: String,
    pub dress: Dress,
    pub look: u8,
}

impl Script {
    pub(super) fn read(&mut self) -> Option<()> {
        self.unread = self.unread.checked_sub(1)?;
        Some(())
    }

    pub(super) fn given_name(&self, who: Id<Sidekick>) -> String {
        self.names.get(&who).cloned().unwrap_or_default()
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.unread <= self.scenes.len()
    }

    pub(super) fn progress(&self, thread: Id<Thread>) -> usize {
        self.threads.get(&thread).copied().unwrap_or(0)
    }

    /// Those of the finished threads that a sidekick is in.
    pub(super) fn payoffs(&self, who: Id<Sidekick>, content: &Content) -> impl Iterator<Item = Payoff> {
        let own = content.threads.iter().filter(move |(_, thread)| thread.cast.contains(&who));
        own.filter(|(id, thread)| self.progress(*id) >= thread.scenes.len()).map(|(_, thread)| thread.payoff)
    }

    fn add(&mut self, scene: Scene) {
        self.scenes.drain(..(self.scenes.len() + 1).saturating_sub(MOST_SCENES));
        self.scenes.push(scene);
        self.unread = (self.unread + 1).min(self.scenes.len());
    }
}

/// The oldest first.
pub fn scenes(world: &World) -> &[Scene] {
    &world.resource::<Script>().scenes
}

pub fn unread_scenes(world: &World) -> &[Scene] {
    let Script { scenes, unread, .. } = world.resource();
    &scenes[scenes.len() - unread..]
}

pub fn portrait(world: &World, speaker: Speaker) -> Portrait {
    let (content, character) = (world.content(), world.get_resource::<Character>());
    let dressed = |name, outfit: &String| {
        let look = world.atlas().seed.branch(outfit).bits() as u8;
        Portrait { name, dress: Dress::Outfit(outfit.clone()), look }
    };
    match speaker {
        Speaker::Character => Portrait {
            name: character.map(|it| it.name.clone()).unwrap_or_default(),
            dress: Dress::Character,
            look: character.map_or(0, |it| it.persona.look),
        },
        Speaker::Villain => {
            let (rules, villain) = (&content.story.villain, villain(world));
            let outfit = if villain.as_ref().is_some_and(|it| it.is_woman) {
                &rules.her_outfit
            } else {
                &rules.outfit
            };
            dressed(villain.map(|it| it.name).unwrap_or_default(), outfit)
        }
        Speaker::Client(id) => dressed(notable_name(world, id), &"merchant".to_owned()),
        Speaker::Patron => dressed(content.story.patron.0.clone(), &content.story.patron.1),
        Speaker::Sidekick(who) => dressed(full_name(world, who), &content.sidekicks[who].outfit),
    }
}

/// Somebody who is long dead may have been forgotten.
fn notable_name(economy: &dyn ReadEconomy, id: NotableId) -> String {
    let is_remembered = economy.cast().has(id.into(), economy.atlas());
    if is_remembered { economy.cast()[id].name() } else { "somebody".to_owned() }
}

pub(super) fn given_name(world: &World, who: Id<Sidekick>) -> String {
    world.resource::<Script>().given_name(who)
}

/// "Ilse the Mule". A nickname that is no description goes in quotes.
pub(super) fn full_name(world: &World, who: Id<Sidekick>) -> String {
    let (name, epithet) = (given_name(world, who), &world.content().sidekicks[who].epithet);
    if epithet.starts_with("the ") { format!("{name} {epithet}") } else { format!("{name} \"{epithet}\"") }
}

/// The cultures take turns, and no two names begin alike, so that they are easily told apart.
pub(super) fn name_sidekicks(world: &mut World, content: &Content) {
    if world.resource::<Script>().names.len() == content.sidekicks.len() {
        return;
    }
    let atlas = world.atlas().clone();
    let names = &mut world.resource_mut::<Script>().into_inner().names;
    for ((who, sidekick), culture) in content.sidekicks.iter().zip(atlas.cultures.iter().cycle()) {
        let coin = |seed: Seed| culture.language.name(content, Named::Person, &[], seed).text;
        let seed = atlas.seed.branch("sidekick").branch(&sidekick.id);
        let is_distinct =
            |name: &String| names.values().all(|other| other.chars().next() != name.chars().next());
        let name = (0..NAMING_ATTEMPTS).map(|attempt| coin(seed.with(attempt))).find(is_distinct);
        names.entry(who).or_insert_with(|| name.unwrap_or_else(|| coin(seed)));
    }
}

/// What each `{blank}` stands for at present.
pub(super) struct Blanks {
    values: Vec<(String, String)>,
    client: Option<NotableId>,
}

impl Blanks {
    pub(super) fn of(world: &World) -> Self {
        Self::new(world, world.resource(), world.get_resource(), world.resource(), world.resource())
    }

    pub(super) fn new(
        economy: &dyn ReadEconomy,
        script: &Script,
        character: Option<&Character>,
        villainy: &Villainy,
        campaign: &Campaign,
    ) -> Self {
        let content = economy.content();
        let town = |city| economy.atlas().site(city).name.text.clone();
        let mut blanks = Self { values: Vec::new(), client: None };

        blanks.set("you", character.map(|it| it.name.clone()).unwrap_or_default());
        blanks.set("patron", content.story.patron.0.clone());
        if let Some(villain) = villainy.magnate(content) {
            blanks.set("villain", villain.name);
            blanks.set("seat", town(villain.seat));
            for (his, hers) in GENDERED {
                blanks.set(his, if villain.is_woman { hers } else { his }.to_owned());
            }
        }
        if let Some(heist) = &campaign.heist {
            blanks.set("city", town(heist.target.city));
            blanks.set("mark", heist.target.name.clone());
            blanks.set("owner", heist.target.owner.clone());
            blanks.set("prize", content.jobs[heist.job].prize.clone());
            heist.intrigue.into_iter().for_each(|intrigue| blanks.name_parties(economy, intrigue));
        }
        for (who, sidekick) in content.sidekicks.iter() {
            blanks.set(&sidekick.id, script.given_name(who));
        }
        blanks
    }

    /// For a commission that is not yet bound to a place.
    pub(super) fn of_offer(world: &World, intrigue: Intrigue, job: &Job) -> Self {
        let mut blanks = Self::of(world);
        blanks.name_parties(world, intrigue);
        blanks.set("city", world.atlas().site(intrigue.town).name.text.clone());
        blanks
            .set("mark", if job.venue == Venue::Dungeon { "a dungeon" } else { "a great house" }.to_owned());
        blanks.set("prize", job.prize.clone());
        blanks
    }

    fn name_parties(&mut self, economy: &dyn ReadEconomy, intrigue: Intrigue) {
        self.client = Some(intrigue.client);
        self.set("client", notable_name(economy, intrigue.client));
        self.set("victim", notable_name(economy, intrigue.victim));
    }

    pub(super) fn set(&mut self, blank: &str, value: String) {
        self.values.push((blank.to_owned(), value));
    }

    pub(super) fn fill(&self, text: &str) -> String {
        fill_blanks(text, |blank| {
            self.values
                .iter()
                .rfind(|(name, _)| name == blank)
                .map(|(_, value)| value.clone())
                .unwrap_or_default()
        })
    }

    fn speech(&self, (speaker, text): &SceneLine, content: &Content) -> Speech {
        let speaker = match speaker.as_str() {
            "you" => Some(Speaker::Character),
            "villain" => Some(Speaker::Villain),
            "patron" => Some(Speaker::Patron),
            "client" if self.client.is_some() => self.client.map(Speaker::Client),
            other => content.sidekicks.find(other).map(Speaker::Sidekick),
        };
        Speech { speaker, text: self.fill(text) }
    }
}

pub(super) fn play(world: &mut World, title: &str, lines: &[SceneLine], content: &Content) {
    let blanks = Blanks::of(world);
    let lines = lines.iter().map(|line| blanks.speech(line, content)).collect();
    world.resource_mut::<Script>().add(Scene { title: title.to_owned(), lines });
}

pub(super) fn play_ending(world: &mut World, content: &Content) {
    play(world, "The Last Page", &content.story.ending, content);
    let met = world.resource::<Crew>().met.iter();
    let epilogues = met.map(|&who| (String::new(), content.sidekicks[who].epilogue.clone()));
    let lines: Vec<_> = epilogues.chain(content.story.curtain.iter().cloned()).collect();
    play(world, "The End", &lines, content);
}

/// Plays the next scene of each chosen thread whose whole cast is on this job, once in the job.
pub(super) fn advance_threads(world: &mut World, content: &Content, is_chosen: impl Fn(&Thread) -> bool) {
    for (id, thread) in content.threads.iter().filter(|(_, thread)| is_chosen(thread)) {
        let (crew, played) = (at_liberty(world), world.resource::<Script>().progress(id));
        let is_gathered = thread.cast.iter().all(|who| crew.contains(who));
        let Some(scene) = thread.scenes.get(played).filter(|_| is_gathered) else { continue };
        if world.resource_mut::<Campaign>().heist.as_mut().is_some_and(|heist| heist.told.insert(id)) {
            let (mut lines, total) = (scene.clone(), thread.scenes.len());
            lines.extend((played + 1 == total).then(|| (String::new(), reward(thread, content))));
            play(world, &format!("{}, {} of {total}", thread.title, played + 1), &lines, content);
            world.resource_mut::<Script>().threads.insert(id, played + 1);
        }
    }
}

fn reward(thread: &Thread, content: &Content) -> String {
    let cast = listed(thread.cast.iter().map(|&who| format!("{{{}}}", content.sidekicks[who].id)));
    match thread.payoff {
        Payoff::Mastery => format!("From now on, {cast} can work from further off, and twice in a night."),
        Payoff::Discount(points) => format!("From now on, {cast} will take {points} less in the hundred."),
    }
}
