//! The state shared by every step of loading the art.

use std::collections::BTreeMap;

use burgage_content::{Listed, read_listed};

use crate::{
    prelude::*,
    sheet::{Anchor, Cutter, Stamp},
    source::{self, Drawing, Library, Palette},
};

/// Collects every problem instead of stopping at the first.
pub(crate) struct Workshop<'a> {
    pub(crate) content: &'a Content,
    pub(crate) palette: Palette,
    pub(crate) library: Library,
    pub(crate) cutter: Cutter,
    /// Many buildings share each sprite, which is cut only once.
    pub(crate) stamped: BTreeMap<(String, Anchor), Stamp>,
    pub(crate) problems: Problems,
}

impl<'a> Workshop<'a> {
    pub(crate) fn open(content: &'a Content) -> Self {
        let files = content.files();
        let mut problems = Problems(source::strays(files).collect());
        let palette = Palette::new(&read_listed(files, &mut problems));
        let library = Library::read(files, &palette, &mut problems);
        Self { content, palette, library, cutter: Cutter::new(), stamped: BTreeMap::new(), problems }
    }

    pub(crate) fn list<T: Listed>(&mut self) -> Vec<(Origin, T)> {
        read_listed(self.content.files(), &mut self.problems)
    }

    pub(crate) fn sprite(&mut self, origin: &Origin, id: &str) -> Drawing {
        self.library.require(origin, id, &mut self.problems)
    }

    /// A sprite that the game itself asks for, rather than an art file.
    pub(crate) fn fixture(&mut self, id: &str) -> Drawing {
        self.sprite(&Origin::whole("art/sprites"), id)
    }

    pub(crate) fn index_of(&mut self, origin: &Origin, noun: &str, id: &str, known: &[String]) -> usize {
        known.iter().position(|known| known == id).unwrap_or_else(|| {
            self.problems.report(origin, no_such(noun, id, known.iter().map(String::as_str)));
            0
        })
    }

    pub(crate) fn report<T>(&mut self, origin: &Origin, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.problems.report(origin, message)).ok()
    }
}

pub(crate) fn ids<T: Listed>(list: &[(Origin, T)]) -> Vec<String> {
    list.iter().map(|(_, entry)| entry.id().to_owned()).collect()
}
