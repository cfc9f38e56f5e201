//! Every sound by id, checked at once and made when it is first needed.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use burgage_content::{
    AUDIO_FOLDER, Content, Files, Id, Origin, Problems, no_such, read_listed, schema::TownStyle,
};

use crate::{
    Ambient, Cue,
    clip::Clip,
    source::{self, Recipe, Recording, Score},
    synth::synthesise,
};

/// A mod may add recipes only under this name, since the game would never ask for any other.
const INSTRUMENTS: &str = "instrument/";
/// With the id of a score, the id of a recording that is played in place of its tunes.
const TUNES: &str = "music/";
const TUNE_LOUDNESS: f32 = -18.0;
/// A steady sound is pieced together from stretches of its clip, which must leave some choice.
const LEAST_STEADY_SECONDS: f32 = 1.0;

/// Cheap to clone.
#[derive(Clone)]
pub struct Sounds(Arc<Library>);

struct Library {
    sounds: BTreeMap<String, Sound>,
    /// The built-in default is the first.
    scores: Vec<Score>,
    /// For each style, its place in `scores`.
    score_of_style: Vec<usize>,
    /// For each score, the id that a recording of its tune would have.
    tunes: Vec<String>,
}

struct Sound {
    origin: Origin,
    material: Material,
    loudness: f32,
    clips: OnceLock<Vec<Clip>>,
}

enum Material {
    Recipe(Recipe),
    Recording(Recording),
}

impl Sounds {
    /// Checks every recipe and WAV file, and reports all that is wrong with them.
    pub fn load(content: &Content) -> Result<Self, Problems> {
        let files = content.files();
        let mut problems = Problems(source::strays(files).collect());
        let mut sounds = read_recipes(files, &mut problems);
        let scores = read_scores(content, &sounds, &mut problems);
        let tunes: Vec<_> = scores.iter().map(|score| format!("{TUNES}{}", score.id)).collect();
        read_recordings(files, &tunes, &mut sounds, &mut problems);

        let steady = Ambient::ALL.into_iter().filter(|it| it.is_steady()).flat_map(Ambient::recipes);
        for sound in steady.filter_map(|&id| sounds.get(id)) {
            let message = format!("a steady sound must last {LEAST_STEADY_SECONDS} second at least");
            problems.insist(sound.seconds() >= LEAST_STEADY_SECONDS, &sound.origin, message);
        }
        let place_of = |style: &TownStyle| scores.iter().position(|score| score.id == style.id).unwrap_or(0);
        let score_of_style = content.styles.iter().map(|(_, style)| place_of(style)).collect();
        problems.or_ok(Self(Arc::new(Library { sounds, scores, score_of_style, tunes })))
    }

    /// Makes every sound now, so that a mixer never has to wait for one.
    pub(crate) fn prepare(&self) {
        self.0.sounds.values().for_each(|sound| _ = sound.clips());
    }

    /// The variants of a sound that the game or a score names. There is at least one.
    pub(crate) fn variants(&self, id: &str) -> &[Clip] {
        self.0.sounds[id].clips()
    }

    pub(crate) fn score(&self, style: Option<Id<TownStyle>>) -> &Score {
        &self.0.scores[self.place_of_score(style)]
    }

    /// The recording that a mod has put in place of a people's tunes.
    pub(crate) fn recorded_tune(&self, style: Option<Id<TownStyle>>) -> Option<&Clip> {
        self.0.sounds.get(&self.0.tunes[self.place_of_score(style)])?.clips().first()
    }

    fn place_of_score(&self, style: Option<Id<TownStyle>>) -> usize {
        style.and_then(|style| self.0.score_of_style.get(style.index()).copied()).unwrap_or(0)
    }
}

impl Sound {
    fn new(origin: Origin, material: Material, loudness: f32) -> Self {
        Self { origin, material, loudness, clips: OnceLock::new() }
    }

    fn seconds(&self) -> f32 {
        match &self.material {
            Material::Recipe(recipe) => recipe.seconds(),
            Material::Recording(recording) => recording.seconds(),
        }
    }

    fn clips(&self) -> &[Clip] {
        let clip = |samples| Clip::new(samples, self.loudness);
        self.clips.get_or_init(|| match &self.material {
            Material::Recipe(recipe) => (0..recipe.variants).map(|it| clip(synthesise(recipe, it))).collect(),
            Material::Recording(recording) => vec![clip(recording.resampled())],
        })
    }
}

fn read_recipes(files: &Files, problems: &mut Problems) -> BTreeMap<String, Sound> {
    let ambient = Ambient::ALL.into_iter().flat_map(Ambient::recipes).copied();
    let played: Vec<_> = Cue::ALL.iter().map(|cue| cue.id()).chain(ambient).collect();
    let mut sounds = BTreeMap::new();
    for (origin, recipe) in read_listed::<Recipe>(files, problems) {
        let (id, loudness) = (recipe.id.clone(), recipe.loudness);
        if !played.contains(&id.as_str()) && !id.starts_with(INSTRUMENTS) {
            problems.report(&origin, no_such("sound", &id, played.iter().copied()));
        } else if let Err(message) = recipe.check() {
            problems.report(&origin, message);
        }
        sounds.insert(id, Sound::new(origin, Material::Recipe(recipe), loudness));
    }
    sounds
}

fn read_scores(content: &Content, sounds: &BTreeMap<String, Sound>, problems: &mut Problems) -> Vec<Score> {
    let mut scores = Vec::new();
    for (origin, score) in read_listed::<Score>(content.files(), problems) {
        let style = (score.id != Score::DEFAULT).then(|| content.styles.require(&score.id).err()).flatten();
        let players = [&score.instrument, &score.drone, &score.drum];
        let missing = players.into_iter().filter(|&id| !sounds.contains_key(id));
        let missing = missing.map(|id| no_such("sound", id, sounds.keys().map(String::as_str)));
        for message in style.into_iter().chain(missing).chain(score.check().err()) {
            problems.report(&origin, message);
        }
        scores.push(score);
    }
    scores
}

/// A recording replaces the recipe of its name, and takes its loudness so that it sits well among the rest.
fn read_recordings(
    files: &Files,
    tunes: &[String],
    sounds: &mut BTreeMap<String, Sound>,
    problems: &mut Problems,
) {
    for file in files.iter() {
        let id = file.path.strip_prefix(AUDIO_FOLDER).and_then(|name| name.strip_suffix(".wav"));
        let (Some(id), origin) = (id, Origin::whole(&file.shown_as)) else { continue };
        let loudness = match sounds.get(id) {
            Some(replaced) => replaced.loudness,
            None if tunes.iter().any(|tune| tune == id) => TUNE_LOUDNESS,
            None => {
                problems
                    .report(&origin, no_such("sound", id, sounds.keys().chain(tunes).map(String::as_str)));
                continue;
            }
        };
        match Recording::decode(&file.bytes) {
            Ok(it) => _ = sounds.insert(id.to_owned(), Sound::new(origin, Material::Recording(it), loudness)),
            Err(message) => problems.report(&origin, message),
        }
    }
}
