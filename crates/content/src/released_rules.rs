//! Keeps rules files that were written for an earlier release working.
//!
//! A newly added field needs nothing here, as it comes from the built-in file.

use crate::source::{Record, Source};

/// The fields that an earlier release had and this one does not, each as a path such as `["economy", "coin", "wage"]`.
/// A mod may still give them, to no effect.
const RETIRED: &[&[&str]] = &[];

/// An old `rules/people.ron` with all of these fields replaced the whole built-in file. If it leaves out a field of
/// `PEOPLE_OPTIONAL`, it therefore means `None`, and not the built-in value.
const PEOPLE_NEEDED: &str = "reach working_age infancy common_trade rounds taverns temples markets shops stores shut_in_by_plague carried";
const PEOPLE_OPTIONAL: [&str; 2] = ["tool", "load"];

pub(crate) fn upgrade(name: &str, rules: &mut Record) {
    for path in RETIRED.iter().filter_map(|path| path.strip_prefix(&[name])) {
        remove(rules, path);
    }
    if name == "people" && PEOPLE_NEEDED.split(' ').all(|field| rules.get(field).is_some()) {
        let none = Source::new("None".to_owned(), rules.fields[0].1.origin());
        for field in PEOPLE_OPTIONAL {
            if rules.get(field).is_none() {
                rules.fields.push((field.to_owned(), none.clone()));
            }
        }
    }
}

fn remove(record: &mut Record, path: &[&str]) {
    match path {
        [] => {}
        [name] => _ = record.remove(name),
        [name, rest @ ..] => {
            for (_, value) in record.fields.iter_mut().filter(|(field, _)| field == name) {
                if let Some(mut inner) = value.record() {
                    remove(&mut inner, rest);
                    *value = inner.into();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Origin;

    #[test]
    fn a_retired_field_goes_at_any_depth_and_its_neighbours_stay() {
        let text = "(old: 1, coin: (wage: 8, upkeep: 0.1), wage: 3)";
        let mut rules = Source::new(text.to_owned(), Origin::whole("rules")).record().unwrap();
        for path in [&["old"][..], &["coin", "wage"], &["absent", "wage"]] {
            remove(&mut rules, path);
        }
        assert_eq!(Source::from(rules).compact(), "(coin:(upkeep:0.1),wage:3)");
    }
}
