//! Text in which each name leads to its page.

use std::fmt;

use crate::Page;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub link: Option<Page>,
}

impl Prose {
    /// A text without links.
    pub fn plain(text: &str) -> Self {
        Self::linking(text, &[])
    }

    /// Links each whole name in a text. Where two begin alike, the longer wins.
    pub fn linking(mut text: &str, names: &[(String, Page)]) -> Self {
        let mut spans = Vec::new();
        while let Some((at, (name, page))) = (names.iter())
            .filter_map(|named| Some((find_whole(text, &named.0)?, named)))
            .min_by_key(|&(at, (name, _))| (at, usize::MAX - name.len()))
        {
            spans.push(Span { text: text[..at].to_owned(), link: None });
            spans.push(Span { text: name.clone(), link: Some(*page) });
            text = &text[at + name.len()..];
        }
        spans.push(Span { text: text.to_owned(), link: None });
        spans.retain(|span| !span.text.is_empty());
        Self(spans)
    }
}

fn find_whole(text: &str, name: &str) -> Option<usize> {
    let is_whole = |&at: &usize| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(name).map(|(at, _)| at).find(is_whole).filter(|_| !name.is_empty())
}

impl FromIterator<Self> for Prose {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

#[cfg(test)]
mod tests {
    use burgage_atlas::CityId;

    use super::*;
    use crate::RealmId;

    #[test]
    fn only_whole_names_are_linked_and_the_longest_wins() {
        let (town, realm) = (Page::Town(CityId(0)), Page::Realm(RealmId(0)));
        let names = [("Ösk".to_owned(), town), ("Duchy of Ösk".to_owned(), realm), (String::new(), town)];
        let text = "The Duchy of Ösk takes Öskel, and Ösk's mill.";
        let prose = Prose::linking(text, &names);
        let links: Vec<_> =
            prose.0.iter().filter_map(|span| Some((span.text.as_str(), span.link?))).collect();
        assert_eq!(links, [("Duchy of Ösk", realm), ("Ösk", town)]);
        assert_eq!(prose.to_string(), text);
    }
}
