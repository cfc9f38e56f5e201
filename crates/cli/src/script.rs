//! Reads the list of actions that `play` runs.

use std::{fs, io::Read, path::Path};

use burgage_content::File;
use burgage_sim::SECONDS_PER_DAY;

use crate::{error::Error, prelude::*};

const MOST_BYTES: u64 = 16 << 20;
/// The most days that one action may pass.
const LONGEST_PASS: u32 = 3600;

pub(crate) fn read(path: &Path, content: &Content) -> Result<Vec<(Origin, Action)>, Error> {
    let (mut bytes, shown_as) = (Vec::new(), path.display().to_string());
    fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::failure(format!("cannot read {shown_as}: {cause}")))?;
    if bytes.len() as u64 > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(Error::failure(format!("{shown_as} is over {most} MB, the most for a script")));
    }
    let file = File { path: String::new(), shown_as, layer: 0, bytes: bytes.into() };
    let script: Vec<(Origin, Action)> = content.with_names(|| file.list())?;
    let is_endless = |action: &Action| matches!(action, Action::PassSeconds(seconds) if seconds / SECONDS_PER_DAY > LONGEST_PASS);
    if let Some((origin, _)) = script.iter().find(|(_, action)| is_endless(action)) {
        return Err(origin.problem(format!("one action may pass {LONGEST_PASS} days at most")).into());
    }
    Ok(script)
}
