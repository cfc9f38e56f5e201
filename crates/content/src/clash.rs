//! Finds where one mod undoes what another has changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::Deserialize;

use crate::{File, Files, Origin, change::Version, files::is_media, source::Source};

/// Two mods set one thing to different values. Both load, and one value wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// Such as `the need "drink"`. `None` if the clash is between the mods' own names.
    subject: Option<String>,
    /// Empty for a picture or a recording.
    fields: Vec<String>,
    loser: Side,
    winner: Side,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Side {
    name: String,
    origin: Origin,
}

impl Side {
    fn new(files: &Files, layer: usize, origin: Origin) -> Self {
        Self { name: files.mods()[layer - 1].clone(), origin }
    }
}

impl Clash {
    /// Where the losing and the winning value were written.
    pub fn origins(&self) -> [&Origin; 2] {
        [&self.loser.origin, &self.winner.origin]
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { subject, fields, loser, winner } = self;
        let Some(subject) = subject else {
            let name = &loser.name;
            return write!(f, "two mods are both named \"{name}\", so a save cannot tell which it needs");
        };
        write!(f, "the mods \"{}\" and \"{}\" clash over {subject}", loser.name, winner.name)?;
        if !fields.is_empty() {
            write!(f, " ({})", fields.join(", "))?;
        }
        write!(f, ", and \"{}\" wins", winner.name)
    }
}

/// Takes the versions of one thing, in the order in which they apply.
pub(crate) fn among(versions: &[Version], subject: &str, files: &Files) -> Vec<Clash> {
    if versions.iter().filter(|version| version.layer > 0).count() < 2 {
        return Vec::new();
    }
    let all: Vec<_> = versions.iter().map(Flattened::new).collect();
    let built_in = all.first().filter(|first| first.version.layer == 0);
    let mut lost = BTreeMap::<_, Vec<_>>::new();
    for (place, earlier) in all.iter().enumerate().filter(|(_, earlier)| earlier.version.layer > 0) {
        let paths = built_in.into_iter().chain([earlier]).flat_map(|it| it.values.keys());
        for path in paths.filter(|path| earlier.decides(path)).collect::<BTreeSet<_>>() {
            let last = all.iter().rposition(|it| it.decides(path)).unwrap_or(place);
            let (later, before) = (&all[last], built_in.and_then(|it| it.values.get(path)));
            // A mod that adjusts another mod's new entry is not a clash.
            let is_add_on = built_in.is_none() && earlier.version.is_whole && !later.version.is_whole;
            if later.version.layer != earlier.version.layer
                && !is_add_on
                && is_undone(before, earlier.values.get(path), later.values.get(path))
            {
                lost.entry([place, last]).or_default().push(path.clone());
            }
        }
    }
    let side = |place: usize| Side::new(files, versions[place].layer, versions[place].source.origin());
    let clash = |(places, fields): ([usize; 2], _)| {
        let [loser, winner] = places.map(side);
        Clash { subject: Some(subject.to_owned()), fields, loser, winner }
    };
    lost.into_iter().map(clash).collect()
}

/// A version's values by their paths, such as `cost.labour`.
struct Flattened<'a> {
    version: &'a Version,
    values: BTreeMap<String, Source>,
}

impl<'a> Flattened<'a> {
    fn new(version: &'a Version) -> Self {
        let (mut values, mut pending) = (BTreeMap::new(), vec![(Vec::new(), version.source.clone())]);
        while let Some((path, source)) = pending.pop() {
            match source.record().filter(|record| path.is_empty() || record.name.is_empty()) {
                Some(record) => pending.extend(
                    record.fields.into_iter().map(|(name, value)| ([&path[..], &[name]].concat(), value)),
                ),
                None if path.is_empty() => {}
                None => _ = values.insert(path.join("."), source),
            }
        }
        Self { version, values }
    }

    /// A whole version decides even the fields that it leaves out.
    fn decides(&self, path: &str) -> bool {
        self.version.is_whole || self.values.contains_key(path)
    }
}

/// Whether a mod changed a value, and that change is not in the outcome.
fn is_undone(before: Option<&Source>, wanted: Option<&Source>, outcome: Option<&Source>) -> bool {
    let values = [before, wanted, outcome];
    let items = |list: Option<&Source>| {
        let items = list.map_or(Some(Vec::new()), |list| list.items().ok())?;
        Some(items.iter().map(Source::compact).collect::<BTreeSet<_>>())
    };
    if let [Some(before), Some(wanted), Some(outcome)] = values.map(items) {
        return before.symmetric_difference(&wanted).any(|it| wanted.contains(it) != outcome.contains(it));
    }
    // Makes 45 and 45.0 compare equal.
    let spelt = |text: String| text.parse::<f64>().map_or(text, |number| number.to_string());
    let [before, wanted, outcome] = values.map(|value| value.map(Source::compact).map(spelt));
    wanted != before && wanted != outcome
}

/// A mod that is given twice is one mod.
pub(crate) fn in_names(files: &Files) -> Vec<Clash> {
    let (names, paths) = (files.mods(), files.mod_paths());
    let side = |index: usize| Side::new(files, index + 1, Origin::whole(paths[index].display()));
    let are_twins = |a: usize, b: usize| {
        names[a] == names[b] && paths[a].canonicalize().ok() != paths[b].canonicalize().ok()
    };
    let twins = (0..names.len())
        .filter_map(|later| Some(((0..later).find(|&earlier| are_twins(earlier, later))?, later)));
    twins.map(|(a, b)| Clash { subject: None, fields: Vec::new(), loser: side(a), winner: side(b) }).collect()
}

/// Art and audio are replaced by id, or for a picture or a recording by its path. Their own crates report files that
/// cannot be read.
pub(crate) fn in_media(files: &Files) -> Vec<Clash> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }

    if files.mods().len() < 2 {
        return Vec::new();
    }
    let (mut entries, mut by_path) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<&File>>::new());
    for file in files.iter().filter(|file| is_media(&file.path)) {
        let Some((folder, path)) = file.path.split_once('/') else { continue };
        if !path.ends_with(".ron") {
            by_path.entry(&file.path).or_default().extend((file.layer > 0).then_some(file));
            continue;
        }
        let list = path.split(['/', '.']).next().unwrap_or(path);
        for source in file.source().items().unwrap_or_default() {
            if let Ok(Named { id }) = source.peek() {
                entries.entry((folder, list, id)).or_default().push(Version::whole(file.layer, source));
            }
        }
    }
    let mut clashes = Vec::new();
    for ((folder, list, id), versions) in entries {
        clashes.extend(among(&versions, &format!("\"{id}\" in {folder}/{list}"), files));
    }
    let side = |file: &File| Side::new(files, file.layer, Origin::whole(&file.shown_as));
    for (path, versions) in by_path {
        let Some(last) = versions.last() else { continue };
        clashes.extend(versions.iter().filter(|file| file.bytes != last.bytes).map(|file| Clash {
            subject: Some(path.clone()),
            fields: Vec::new(),
            loser: side(file),
            winner: side(last),
        }));
    }
    clashes
}
