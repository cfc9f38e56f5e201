//! The take of one outing: what the porter holds of it, and the crew's cut when it is over.

use super::{
    campaign::{Campaign, Prize},
    crew::{Terms, at_liberty},
    script::given_name,
};
use crate::{
    character::{Character, arrest, pay},
    deeds::{DeedKind, deeds},
    guards::{is_alarm, is_private},
    notices::tell,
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
        loot.iter().for_each(|&item| self.sack.add(item, content));
        has_prize || coin > 0 || !loot.is_empty()
    }

    fn unpack(world: &mut World, content: &Content) {
        let sack = std::mem::take(&mut world.resource_mut::<Self>().sack);
        let pack = &mut world.resource_mut::<Character>().into_inner().pack;
        pack.purse += sack.purse;
        sack.items.into_iter().for_each(|item| pack.add(item, content));
    }

    /// Each sidekick at liberty gets their cut, as far as the purse allows, and spends it in town.
    pub(super) fn share_out(world: &mut World, city: CityId, content: &Content) {
        Self::unpack(world, content);
        let worth = std::mem::take(&mut *world.resource_mut::<Self>()).worth;

        let mut shares = Vec::new();
        for who in at_liberty(world) {
            let due = worth * u64::from(Terms::of(world.resource(), who, content).cut) / 100;
            let share = due.min(world.resource::<Character>().pack.purse);
            if share > 0 && pay(world, city, share).is_ok() {
                shares.push(format!("{} to {}", number(share), given_name(world, who)));
            }
        }
        if !shares.is_empty() {
            tell(world, format!("Of a take worth {} coin, you pay {}.", number(worth), listed(shares)));
        }
    }
}

/// Counts what was taken in this step, and ends the outing once the character is clear of the place.
pub(super) fn reckon(world: &mut World, here: Spot, content: &Content) {
    let is_on_a_job = |from| matches!(from, PlaceId::Dungeon(_)) || is_private(world, here);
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
    } else if let Some(city) =
        world.resource::<Haul>().from.and_then(|from| left_behind(world, from, here, content))
    {
        Haul::share_out(world, city, content);
    }
}

/// The town of a place that the character has got clear of.
fn left_behind(world: &World, place: PlaceId, here: Spot, content: &Content) -> Option<CityId> {
    let near = Area::around(here.tile, content.story.getaway.into());
    let (city, is_near) = match place {
        PlaceId::Building(city, id) => {
            (city, town(world, city)?.building(id).is_some_and(|it| it.footprint.area().overlaps(near)))
        }
        PlaceId::Dungeon(id) => (world.atlas().dungeons.get(id.index())?.city, here.floor < Floor::GROUND),
    };
    (!is_near && !is_alarm(world)).then_some(city)
}
