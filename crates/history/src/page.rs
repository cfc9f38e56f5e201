//! The things that events are about. Each has a page in the history book.

use burgage_atlas::CityId;
use burgage_content::{Id, schema::GreatWork};
use serde::{Deserialize, Serialize};

burgage_grid::index_ids! {
    #[serde(transparent)] NotableId(u32);
    #[serde(transparent)] HouseId(u32);
    #[serde(transparent)] RealmId(u32);
    #[serde(transparent)] WarId(u32);
    #[serde(transparent)] FaithId(u32);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Page {
    Town(CityId),
    Person(NotableId),
    House(HouseId),
    Realm(RealmId),
    War(WarId),
    Faith(FaithId),
    Work(CityId, Id<GreatWork>),
}

impl Page {
    /// The part of the book that it is in.
    pub fn part(self) -> &'static str {
        match self {
            Self::Town(_) => "Towns",
            Self::Person(_) => "People",
            Self::House(_) => "Houses",
            Self::Realm(_) => "Realms",
            Self::War(_) => "Wars",
            Self::Faith(_) => "Faiths",
            Self::Work(..) => "Great works",
        }
    }
}

/// Converts between a page and the id that it holds.
macro_rules! pages {
    ($($variant:ident($id:ty) $getter:ident,)*) => {$(
        impl From<$id> for Page {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }

        impl Page {
            pub fn $getter(self) -> Option<$id> {
                if let Self::$variant(id) = self { Some(id) } else { None }
            }
        }
    )*};
}

pages! {
    Town(CityId) town,
    Person(NotableId) person,
    House(HouseId) house,
    Realm(RealmId) realm,
    War(WarId) war,
    Faith(FaithId) faith,
}
