//! The take of one outing: what the porter holds of it, and the crew's cut when it is over.

use super::{
    campaign::{Campaign, Prize},
    crew::{at_liberty, cut_of},
    reckoning::reckon_up,
    script::given_name,
};
use crate::{
    character::{Character, arrest, pay},
    deeds::{DeedKind, deeds},
    guards::{is_alarm, is_private},
    pack::{Item, Pack},
    prelude::*,
};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Haul {
    /// The mark or dungeon that something was last taken from, until the take is shared.
    from: Option<PlaceId>,
    pub worth: u64,
    /// What the porter holds.
    pub(crate) sack: Pack,
}

impl Haul {
    pub(super) fn is_open(&self) -> bool {
        self.from.is_some()
    }

    /// Gives the porter the purse, the loot and the prize. Says whether any of it was stolen tonight.
    pub(super) fn stash(&mut self, pack: &mut Pack, campaign: &mut Campaign, content: &Content) -> bool {
        let carried = campaign.heist.as_mut().filter(|heist| heist.prize == Prize::Carried);
        let has_prize = carried.map(|heist| heist.prize = Prize::Stashed).is_some();
        if !has_prize && !self.is_open() {
            return false;
        }
        let is_loot = |item: &mut Item| item.owner.is_some() && !item.what.serves(Purpose::Key, content);
        let (coin, loot): (_, Vec<_>) =
            (std::mem::take(&mut pack.purse), pack.items.extract_if(.., is_loot).collect());
        self.sack.purse += coin;
        (pack.bags, pack.prize) = (0, 0);
        loot.iter().for_each(|&item| self.sack.add(item, content));
        has_prize || coin > 0 || !loot.is_empty()
    }

    fn unpack(world: &mut World, content: &Content) {
        let sack = std::mem::take(&mut world.resource_mut::<Self>().sack);
        let pack = &mut world.resource_mut::<Character>().into_inner().pack;
        pack.purse += sack.purse;
        sack.items.into_iter().for_each(|item| pack.add(item, content));
    }

    /// Treasure that is lost in a swoon is no longer owed on.
    pub(crate) fn write_off(world: &mut World) {
        world.resource_mut::<Self>().worth = 0;
    }

    /// Each sidekick at liberty gets their cut, as far as the purse allows, and spends it in town. `job` is as for [`reckon_up`].
    pub(super) fn share_out(world: &mut World, place: PlaceId, job: Option<(&str, u64)>, content: &Content) {
        Self::unpack(world, content);
        world.resource_mut::<Character>().pack.bags = 0;
        let worth = std::mem::take(&mut *world.resource_mut::<Self>()).worth;
        let city = match place {
            PlaceId::Building(city, _) => city,
            PlaceId::Dungeon(id) => world.atlas().dungeon(id).city,
        };
        let mut cuts = Vec::new();
        for who in at_liberty(world) {
            let share =
                (worth * u64::from(cut_of(world, who)) / 100).min(world.resource::<Character>().pack.purse);
            if share > 0 && pay(world, city, share).is_ok() {
                cuts.push((given_name(world, who), share));
            }
        }
        reckon_up(world, place, worth, cuts, job, content);
    }
}

/// Counts what was taken in this step, and ends the outing once the character is clear of the place.
pub(super) fn reckon(world: &mut World, here: Spot, content: &Content) {
    let has_bags = world.resource::<Character>().pack.bags > 0;
    let is_on_a_job = |from| matches!(from, PlaceId::Dungeon(_)) || has_bags || is_private(world, here);
    let taken = deeds(world).filter_map(|deed| match deed.kind {
        DeedKind::Took { from, worth } if is_on_a_job(from) => Some((from, worth)),
        _ => None,
    });
    for (from, worth) in taken.collect::<Vec<_>>() {
        let mut haul = world.resource_mut::<Haul>();
        (haul.from, haul.worth) = (Some(from), haul.worth + worth);
    }
    if arrest(world).is_some() {
        // The guards have had what the character carried. The rest comes back in time to pay the fine.
        if world.resource::<Haul>().sack != Pack::default() {
            Haul::unpack(world, content);
        } else if deeds(world).any(|deed| deed.kind == DeedKind::Caught) {
            world.resource_mut::<Haul>().worth = 0;
        }
    } else if let Some(place) = world.resource::<Haul>().from
        && !world.resource::<Campaign>().has_prize()
        && is_clear_of(world, place, here, content)
    {
        Haul::share_out(world, place, None, content);
    }
}

fn is_clear_of(world: &World, place: PlaceId, here: Spot, content: &Content) -> bool {
    let near = Area::around(here.tile, content.story.getaway.into());
    let is_clear = match place {
        PlaceId::Building(city, id) => town(world, city)
            .is_some_and(|town| town.building(id).is_none_or(|it| !it.footprint.area().overlaps(near))),
        PlaceId::Dungeon(id) => id.index() < world.atlas().dungeons.len() && here.floor >= Floor::GROUND,
    };
    is_clear && !is_alarm(world)
}
