//! A list whose copies share every page that neither has changed.
//!
//! The window and the saver hold copies of the towns while turns go on, and a turn changes few of a city's buildings.

use std::{ops::Index, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::SerializeSeq};

const PAGE: usize = 64;

/// No page is empty. Each is kept with the index of its first item.
#[derive(Clone, Debug)]
pub(crate) struct Paged<T>(Vec<(usize, Arc<Vec<T>>)>);

impl<T> Paged<T> {
    pub(crate) fn len(&self) -> usize {
        self.0.last().map_or(0, |(first, page)| first + page.len())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|(_, page)| page.iter())
    }

    /// The page that holds an item, and its place there.
    fn find(&self, index: usize) -> (usize, usize) {
        let page = self.0.partition_point(|&(first, _)| first <= index) - 1;
        (page, index - self.0[page].0)
    }
}

impl<T: Clone> Paged<T> {
    pub(crate) fn edit(&mut self, index: usize) -> &mut T {
        let (page, place) = self.find(index);
        &mut Arc::make_mut(&mut self.0[page].1)[place]
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flat_map(|(_, page)| Arc::make_mut(page))
    }

    pub(crate) fn push(&mut self, item: T) {
        match self.0.last_mut().filter(|(_, page)| page.len() < PAGE) {
            Some((_, page)) => Arc::make_mut(page).push(item),
            None => self.0.push((self.len(), Arc::new(vec![item]))),
        }
    }

    pub(crate) fn remove(&mut self, index: usize) -> T {
        let (page, place) = self.find(index);
        let item = Arc::make_mut(&mut self.0[page].1).remove(place);
        self.0[page + 1..].iter_mut().for_each(|(first, _)| *first -= 1);
        if self.0[page].1.is_empty() {
            self.0.remove(page);
        }
        item
    }
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        let (page, place) = self.find(index);
        &self.0[page].1[place]
    }
}

impl<T: Clone> FromIterator<T> for Paged<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

impl<T: PartialEq> PartialEq for Paged<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Serialize> Serialize for Paged<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|item| list.serialize_element(item))?;
        list.end()
    }
}

impl<'de, T: Clone + Deserialize<'de>> Deserialize<'de> for Paged<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use burgage_grid::Seed;

    use super::*;

    #[test]
    fn it_acts_as_a_plain_list_and_leaves_its_copies_alone() {
        let (mut paged, mut plain): (Paged<_>, Vec<_>) = ((0..300).collect(), (0..300).collect());
        let copy = paged.clone();
        for step in 0..2000 {
            let seed = Seed::default().with(step);
            // Removals favour the front, so that pages empty.
            let index = seed.with(0).below(plain.len());
            match seed.below(3) {
                0 => {
                    paged.push(step);
                    plain.push(step);
                }
                1 => assert_eq!(paged.remove(index / 4), plain.remove(index / 4)),
                _ => (*paged.edit(index), plain[index]) = (step, step),
            }
            assert!(paged.iter().eq(&plain) && (0..paged.len()).map(|index| &paged[index]).eq(&plain));
        }
        assert!(copy.iter().copied().eq(0..300));
    }
}
