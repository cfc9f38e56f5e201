//! How an outing went: the aims that were met, and the renown that it won.

use super::haul::Haul;
use crate::{
    character::{Character, city_at, is_wanted},
    deeds::{DeedKind, deeds},
    dungeon::perils,
    guards::{AlarmLevel, Alarms, Role, is_alarm, is_private, on_duty},
    marks::{Forewarned, seats},
    prelude::*,
};

/// An outing with no prize is reckoned only if it took this much coin's worth.
const WORTH_RECKONING: u64 = 100;
/// A greedy take is so many bags of a mark's coin, or so much from a dungeon.
const GREED: (u64, u64) = (8, 2500);
const TRINKETS: u16 = 5;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    conduct: Conduct,
    pub(super) unread: Option<Reckoning>,
}

/// Since the character was last clear of any mark or dungeon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Conduct {
    was_seen: bool,
    was_hurt: bool,
    has_struck: bool,
    has_drugged: bool,
    has_roused: bool,
    trinkets: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub text: String,
    pub is_met: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reckoning {
    pub title: String,
    pub worth: u64,
    pub fee: u64,
    /// By the sidekick's name.
    pub cuts: Vec<(String, u64)>,
    pub aims: Vec<Aim>,
    pub renown: u32,
    pub has_risen: bool,
}

pub fn unread_reckoning(world: &World) -> Option<&Reckoning> {
    world.resource::<Record>().unread.as_ref()
}

pub(super) fn note_conduct(world: &mut World, here: Spot) {
    let is_out = is_private(world, here) || here.floor < Floor::CELLAR || world.resource::<Haul>().is_open();
    let mut conduct = Conduct::default();
    if is_out || world.resource::<super::Campaign>().has_prize() || is_alarm(world) {
        conduct = world.resource::<Record>().conduct;
        conduct.was_seen |=
            here.floor >= Floor::CELLAR && city_at(world, here).is_some_and(|city| is_wanted(world, city));
        conduct.was_hurt |= here.floor < Floor::CELLAR && perils(world).wounds > 0;
        conduct.has_roused |=
            world.resource::<Alarms>().here().is_some_and(|alarm| alarm.level >= AlarmLevel::Roused);
        conduct.has_drugged |= on_duty(world).iter().any(|it| it.role == Role::Dog && it.is_down());
        for deed in deeds(world) {
            conduct.has_struck |= deed.kind == DeedKind::Struck;

            let is_precious = |worth| worth >= world.content().stealth.guards.missed_worth.into();
            let is_trinket = matches!(deed.kind, DeedKind::Took { worth, .. } if is_precious(worth));
            conduct.trinkets = conduct
                .trinkets
                .saturating_add((is_trinket && !tile_map(world).serves(deed.at, Purpose::Vault)).into());
        }
    }
    world.resource_mut::<Record>().conduct = conduct;
}

/// As they stand, for an outing to a place.
pub(super) fn aims(world: &World, place: PlaceId, worth: u64) -> Vec<Aim> {
    let Conduct { was_seen, was_hurt, has_struck, has_drugged, has_roused, trinkets } =
        world.resource::<Record>().conduct;
    let aim = |text: &str, is_met| Aim { text: text.to_owned(), is_met };
    let greed =
        |sum: u64| aim(&format!("Take {} coin's worth ({})", number(sum), number(worth)), worth >= sum);
    let PlaceId::Building(city, id) = place else {
        return vec![aim("Come out unhurt", !was_hurt), aim("Strike nothing", !has_struck), greed(GREED.1)];
    };
    let Some(seat @ (family, _)) = seats(world, city).find(|(_, seat)| seat.id == id) else {
        return Vec::new();
    };
    let kept = world.resource::<Forewarned>().precautions(world, city, seat);
    let is_bell_cut = world.resource::<Alarms>().of(place).is_some_and(|alarm| alarm.is_bell_cut);
    let aims = [
        Some(aim("Stay unseen", !was_seen)),
        Some(aim("Strike nobody", !has_struck)),
        Some(aim("Leave before the house is roused", !has_roused)),
        (kept.dogs > 0).then(|| aim("Leave the dog awake", !has_drugged)),
        kept.bell.then(|| aim("Cut the bell rope", is_bell_cut)),
        Some(aim(&format!("Pocket {TRINKETS} valuables ({trinkets})"), trinkets >= TRINKETS)),
        Some(greed(GREED.0 * u64::from(family.station(world.content()).bag.get().max(1)))),
    ];
    aims.into_iter().flatten().collect()
}

/// `job` is the title and the fee of the job that the outing has finished, if it has.
pub(super) fn reckon_up(
    world: &mut World,
    place: PlaceId,
    worth: u64,
    cuts: Vec<(String, u64)>,
    job: Option<(&str, u64)>,
    content: &Content,
) {
    if job.is_none() && worth < WORTH_RECKONING {
        return;
    }
    let (aims, (outing, prize, an_aim)) = (aims(world, place, worth), content.career.renown);
    let met = aims.iter().filter(|aim| aim.is_met).count() as u32;
    // Without a job, nobody hears how it was done unless it was done perfectly.
    let renown = u32::from(outing)
        + match job {
            Some(_) => u32::from(prize) + met * u32::from(an_aim),
            None => u32::from(met == aims.len() as u32) * u32::from(an_aim),
        };
    let career = &mut world.resource_mut::<Character>().into_inner().career;
    let before = career.rank(content);
    career.renown = career.renown.saturating_add(renown);
    let (has_risen, (title, fee)) = (career.rank(content) > before, job.unwrap_or(("A night's work", 0)));
    let unread = Some(Reckoning { title: title.to_owned(), worth, fee, cuts, aims, renown, has_risen });
    world.insert_resource(Record { conduct: Conduct::default(), unread });
}
