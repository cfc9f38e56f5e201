//! What each district thinks of the character, and what it does for one whom it loves.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::PlaceId;
use burgage_content::Content;
use burgage_grid::{Dir, Spot};
use burgage_layout::{DistrictId, Way};
use serde::{Deserialize, Serialize};

use super::{Dealt, Mark, city_at, marks};
use crate::{
    Catalog, Clock,
    character::position,
    step::{DeedKind, Deeds, tell},
    talk, town,
    words::round_number,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Standing {
    pub(super) city: CityId,
    district: DistrictId,
    points: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Regard {
    /// From 0 to [`MOST`](Self::MOST).
    pub points: u8,
    pub esteem: Esteem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Esteem {
    Stranger,
    /// Its people pass on tips.
    Liked,
    /// They hide the character too.
    Loved,
}

impl Regard {
    pub const MOST: u8 = 100;

    fn of(points: u8, content: &Content) -> Self {
        let rules = &content.gold.shrines;
        let esteem = match i32::from(points) {
            points if points >= rules.shelter.get() => Esteem::Loved,
            points if points >= rules.tips.get() => Esteem::Liked,
            _ => Esteem::Stranger,
        };
        Self { points, esteem }
    }
}

impl Esteem {
    /// To follow the name of a district.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Stranger => "hardly knows you",
            Self::Liked => "likes you, and passes on tips",
            Self::Loved => "loves you, and hides you from the guards",
        }
    }
}

pub(crate) fn regard(world: &World, city: CityId, district: DistrictId) -> Regard {
    let standing =
        world.resource::<Dealt>().standings.iter().find(|it| (it.city, it.district) == (city, district));
    Regard::of(standing.map_or(0, |standing| standing.points), &world.resource::<Catalog>().0)
}

/// Nobody hides a thief who is still inside a mark's walls.
pub(crate) fn is_sheltered(world: &World, at: Spot) -> bool {
    esteem_at(world, at).is_some_and(|(city, esteem)| esteem == Esteem::Loved && !is_in_mark(world, city, at))
}

fn is_in_mark(world: &World, city: CityId, at: Spot) -> bool {
    marks::seats(world, city).any(|(_, seat)| seat.footprint.area().contains(at.tile))
}

fn esteem_at(world: &World, at: Spot) -> Option<(CityId, Esteem)> {
    world.resource::<Dealt>().standings.first()?;
    let city = city_at(world, at)?;
    Some((city, regard(world, city, town(world, city)?.district_at(at.tile)).esteem))
}

pub(super) fn shift(world: &mut World, city: CityId, district: DistrictId, by: i16) {
    let before = regard(world, city, district);
    let points = i16::from(before.points).saturating_add(by).clamp(0, Regard::MOST.into()) as u8;
    let standings = &mut world.resource_mut::<Dealt>().into_inner().standings;
    standings.retain(|it| (it.city, it.district) != (city, district));
    standings.extend((points > 0).then_some(Standing { city, district, points }));
    let esteem = regard(world, city, district).esteem;
    if esteem != before.esteem {
        tell(world, format!("This district now {}.", esteem.meaning()));
    }
}

pub(super) fn resent_thefts(world: &mut World) {
    let content = &world.resource::<Catalog>().0;
    let poor_victim = |kind: &DeedKind| {
        let &DeedKind::Took { from: PlaceId::Building(city, id), .. } = kind else { return None };
        let home = town(world, city)?.building(id)?;
        let is_poor = home.is_poor() && !home.has_strongbox && content.buildings[home.kind].beds > 0;
        is_poor.then_some((city, home.district))
    };
    let victims: Vec<_> =
        world.resource::<Deeds>().0.iter().filter_map(|deed| poor_victim(&deed.kind)).collect();
    let loss = content.gold.shrines.betrayal.get() as i16;
    victims.into_iter().for_each(|(city, district)| shift(world, city, district, -loss));
}

/// Once a day, somebody in a friendly district says what they know of one of the town's marks.
pub(super) fn pass_on_tip(world: &mut World) {
    let turn = world.resource::<Clock>().turn;
    let here = position(world).ok().filter(|_| world.resource::<Dealt>().tip != Some(turn));
    let Some((here, (city, esteem))) = here.and_then(|here| Some((here, esteem_at(world, here)?))) else {
        return;
    };
    if esteem < Esteem::Liked || is_in_mark(world, city, here) {
        return;
    }
    world.resource_mut::<Dealt>().tip = Some(turn);
    let marks = marks(world, city);
    let tips: Vec<_> = marks.iter().flat_map(tips).collect();
    if let Some((tip, at)) = tips.get(turn as usize % tips.len().max(1)) {
        talk::note(world, "A neighbour", tip.clone(), at.tile);
        tell(world, format!("A neighbour murmurs: \u{201c}{tip}\u{201d}"));
    }
}

/// Everything that a neighbour could tell of a mark, with the place that each thing is about.
fn tips(mark: &Mark) -> Vec<(String, Spot)> {
    let Mark { name, owner, .. } = mark;
    let floor =
        ["in the cellar", "on the ground floor", "upstairs"][(mark.vault.floor.0.signum() + 1) as usize];
    let hoard = (format!("{owner} keeps some {} coin {floor}.", round_number(mark.coin)), mark.vault);
    let ways = mark.ways_in.iter().filter_map(|way| {
        let side = match way.inward.opposite() {
            Dir::North => "north",
            Dir::East => "east",
            Dir::South => "south",
            _ => "west",
        };
        let tip = match way.kind {
            Way::Climb => format!("The ivy on the {side} wall of {name} would bear your weight."),
            Way::Postern => format!("There is a postern on the {side} side of {name}, with a poor lock."),
            Way::Hatch => format!("A hatch on the {side} side of {name} leads straight to the cellar."),
            Way::Window => format!("A window on the {side} side of {name} never quite shuts."),
            Way::Gate | Way::Door => return None,
        };
        Some((tip, way.outside().into()))
    });
    std::iter::once(hoard).chain(ways).collect()
}
