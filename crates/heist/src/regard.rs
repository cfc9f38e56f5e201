//! What each district thinks of the character, and what it does for one whom it loves.

use burgage_folk::Journal;
use burgage_layout::{DistrictId, Way};
use burgage_text::round_number;

use crate::{
    character::{Character, city_at},
    deeds::{Deed, DeedKind},
    marks::{Bribes, Mark, marks_in, seats, side},
    notices::{Notices, tell},
    prelude::*,
    sight::Memory,
};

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

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reputation {
    standings: Vec<Standing>,
    /// The turn on which the last tip was passed on.
    tip: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Standing {
    city: CityId,
    district: DistrictId,
    points: u8,
}

impl Reputation {
    pub(crate) fn regard(&self, city: CityId, district: DistrictId, content: &Content) -> Regard {
        let standing = self.standings.iter().find(|it| (it.city, it.district) == (city, district));
        Regard::of(standing.map_or(0, |standing| standing.points), content)
    }

    /// Whether the people round a spot would hide the character.
    pub(crate) fn shelters(&self, at: Spot, economy: &dyn ReadEconomy) -> bool {
        self.esteem_at(at, economy).is_some_and(|(_, esteem)| esteem == Esteem::Loved)
    }

    pub(crate) fn is_liked_at(&self, at: Spot, economy: &dyn ReadEconomy) -> bool {
        self.esteem_at(at, economy).is_some_and(|(_, esteem)| esteem >= Esteem::Liked)
    }

    /// None inside a mark's walls, where the district has no say.
    fn esteem_at(&self, at: Spot, economy: &dyn ReadEconomy) -> Option<(CityId, Esteem)> {
        self.standings.first()?;
        let is_in_mark = |city| seats(economy, city).any(|(_, seat)| seat.footprint.area().contains(at.tile));
        let city = city_at(economy, at).filter(|&city| !is_in_mark(city))?;
        Some((city, self.regard(city, town(economy, city)?.district_at(at.tile), economy.content()).esteem))
    }

    /// Gives a notice if the district's esteem changes.
    fn shift(&mut self, city: CityId, district: DistrictId, by: i16, content: &Content) -> Option<String> {
        let before = self.regard(city, district, content);
        let points = i16::from(before.points).saturating_add(by).clamp(0, Regard::MOST.into()) as u8;
        self.standings.retain(|it| (it.city, it.district) != (city, district));
        self.standings.extend((points > 0).then_some(Standing { city, district, points }));
        let esteem = Regard::of(points, content).esteem;
        (esteem != before.esteem).then(|| format!("This district now {}.", esteem.meaning()))
    }

    pub(crate) fn cities(&self) -> impl Iterator<Item = CityId> {
        self.standings.iter().map(|it| it.city)
    }
}

pub(crate) fn win_regard(world: &mut World, city: CityId, district: DistrictId, points: i16) {
    let content = world.content().clone();
    let notice = world.resource_mut::<Reputation>().shift(city, district, points, &content);
    notice.into_iter().for_each(|notice| tell(world, notice));
}

/// A district thinks less of one who steals from its poor.
pub(crate) fn resent_thefts(
    mut deeds: MessageReader<Deed>,
    economy: Economy,
    mut reputation: ResMut<Reputation>,
    mut notices: ResMut<Notices>,
) {
    let content = economy.content();
    for deed in deeds.read() {
        if let DeedKind::Took { from: PlaceId::Building(city, id), .. } = deed.kind
            && let Some(home) = town(&economy, city).and_then(|town| town.building(id))
            && home.is_poor()
            && !home.has_strongbox
            && content.buildings[home.kind].beds > 0
            && let Some(notice) =
                reputation.shift(city, home.district, -content.gold.shrines.betrayal.get() as i16, content)
        {
            notices.tell(notice);
        }
    }
}

/// Once a day, somebody in a friendly district says what they know of one of the town's marks.
pub(crate) fn pass_on_tip(
    character: Res<Character>,
    economy: Economy,
    bribes: Res<Bribes>,
    tiles: Res<TileMap>,
    mut reputation: ResMut<Reputation>,
    mut journal: ResMut<Journal>,
    mut memory: ResMut<Memory>,
    mut notices: ResMut<Notices>,
) {
    let turn = economy.clock().turn();
    let esteem = (reputation.tip != Some(turn)).then(|| reputation.esteem_at(character.at(), &economy));
    let Some((city, Esteem::Liked | Esteem::Loved)) = esteem.flatten() else { return };
    reputation.tip = Some(turn);
    let tips: Vec<_> = marks_in(&economy, &bribes, tiles.sources(), city).iter().flat_map(tips).collect();
    if let Some((tip, at)) = tips.get(turn as usize % tips.len().max(1)) {
        memory.note(*at);
        journal.note(&economy, "A neighbour", tip.clone(), at.tile);
        notices.tell(format!("A neighbour murmurs: \u{201c}{tip}\u{201d}"));
    }
}

/// Everything that a neighbour could tell of a mark, with the place that each thing is about.
pub(crate) fn tips(mark: &Mark) -> Vec<(String, Spot)> {
    let name = &mark.name;
    let floor = ["in the cellar", "on the ground floor", "on an upper floor"]
        [(mark.vault.floor.0.signum() + 1) as usize];
    let hoard = (format!("There is some {} coin {floor} of {name}.", round_number(mark.coin)), mark.vault);
    let ways = mark.ways_in.iter().filter_map(|way| {
        let side = side(way.inward.opposite());
        let tip = match way.kind {
            Way::Climb => format!("The ivy on the {side} wall of {name} would bear your weight."),
            Way::Postern => format!("There is a postern on the {side} side of {name}, with a poor lock."),
            Way::Hatch => format!(
                "A hatch on the {side} side of {name} leads to the cellar, but is barred from within."
            ),
            Way::Window => format!("A window on the {side} side of {name} never quite shuts."),
            Way::Gate | Way::Door => return None,
        };
        Some((tip, way.outside().into()))
    });
    std::iter::once(hoard).chain(ways).collect()
}
