//! Where a thing is, from its holder out to its town.

use std::fmt;

use burgage_chunk::Sources;
use burgage_content::schema::Nature;
use burgage_detail::{Hold, Interior, NodeId};
use burgage_economy::{address, own_title};
use burgage_folk::Person;
use burgage_language::Name;

use crate::{pack::Ware, prelude::*, things::item_of};

/// Shown as "spatula, held by Ilse the cook, in the kitchen of the Heron Inn, Weavers' Row, Oskel".
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    /// From the thing itself out to its building or dungeon.
    pub links: Vec<Link>,
    pub street: Option<Name>,
    pub city: Option<(CityId, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// What joins it to the one before, such as ", held by ".
    pub lead: &'static str,
    pub text: String,
    pub thing: ThingId,
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.links.iter().try_for_each(|link| write!(f, "{}{}", link.lead, link.text))?;
        let rest =
            self.street.iter().map(|street| &street.meaning).chain(self.city.iter().map(|city| &city.1));
        rest.into_iter().try_for_each(|name| write!(f, ", {name}"))
    }
}

/// None once the thing has been taken or its building is gone.
pub fn chain(
    world: &World,
    sources: &Sources,
    thing: ThingId,
    stationed: impl Fn(ThingId) -> Option<Person>,
) -> Option<Chain> {
    let (interior, content) = (sources.interior(thing.place)?, &*sources.content);
    interior.nodes().nth(thing.node.0 as usize).filter(|_| !world.resource::<Taken>().contains(thing))?;
    let nature = |node: NodeId| content.details[interior.node(node).kind].nature;
    let (mut links, mut inner) = (Vec::new(), None);
    for node in std::iter::successors(Some(thing.node), |&node| interior.node(node).parent) {
        let lead = match inner.map(|inner| (interior.node(inner).hold, nature(inner), nature(node))) {
            None => "",
            Some((Some(Hold::Hand), ..)) => ", held by ",
            Some((Some(Hold::On), ..)) => ", on ",
            Some((_, Nature::Room | Nature::Place, _)) => " of ",
            Some((None, _, Nature::Furniture)) => ", by ",
            Some(_) => ", in ",
        };
        let thing = ThingId { node, ..thing };
        let name = caption(world, content, thing, &interior, &stationed);
        let is_common = inner.is_some() && name == content.details[interior.node(node).kind].name;
        links.push(Link { lead, text: if is_common { format!("the {name}") } else { name }, thing });
        inner = Some(node);
    }
    let (street, city) = match thing.place {
        PlaceId::Building(city, building) => (
            address(world, city, building).map(|address| address.street),
            Some((city, sources.fields.atlas().site(city).name.text.clone())),
        ),
        PlaceId::Dungeon(_) => (None, None),
    };
    Some(Chain { links, street, city })
}

/// What a detail is called now: a building and a worker by their names, and a store by what is in it.
/// The caller says who is `stationed`, since the people in view may be those of an earlier day.
pub fn caption(
    world: &World,
    content: &Content,
    thing: ThingId,
    interior: &Interior,
    stationed: impl Fn(ThingId) -> Option<Person>,
) -> String {
    let node = interior.node(thing.node);
    if let (None, PlaceId::Building(city, building)) = (node.parent, thing.place)
        && let Some(title) = own_title(world, city, building)
    {
        return title;
    }
    let detail = &content.details[node.kind];
    let own = match (detail.nature, node.good) {
        (Nature::Item, Some(good)) => Some(item_of(world, content, thing, interior).map_or_else(
            || format!("room for {}", Ware::Good(good).name(content)),
            |item| item.label(content),
        )),
        (Nature::Person, _) => {
            stationed(thing).map(|person| format!("{} the {}", person.name.text, detail.name))
        }
        _ => None,
    };
    own.unwrap_or_else(|| detail.name.clone())
}
