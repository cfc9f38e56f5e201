//! The names of streets, districts and inns. None is stored: each follows from the town as it stands.
//!
//! What a name means is settled for the whole town, so that no two are alike. Only the one that is
//! asked for is put into the local language.

use std::fmt;

use burgage_content::schema::{Belt, Word};
use burgage_language::{Language, Name};
use burgage_layout::{DistrictId, StreetId, StreetKind, Thoroughfare};

use crate::{prelude::*, read::ReadEconomy};

/// A street or district this many tiles from the centre may be named for the side that it lies on.
const OUTLYING: f32 = 24.0;

/// Where a building is, and what it is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// For a sentence: "the Heron Inn", "Vesrin's manor", or else "the bakery".
    pub title: String,
    /// Its own name, if it hangs out a sign.
    pub name: Option<Name>,
    pub street: Name,
    pub district: Name,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.title, self.street.meaning)
    }
}

pub fn address(world: &World, city: CityId, id: BuildingId) -> Option<Address> {
    let names = TownNames::of(world, city)?;
    let building = names.town.building(id)?;
    let plain = || format!("the {}", names.content.buildings[building.kind].spoken());
    Some(Address {
        title: own_title(world, city, id).unwrap_or_else(plain),
        name: names.sign(building),
        street: names.street_of(building),
        district: names.district(building.district),
    })
}

/// What a building is called, if it has a sign or is a rich family's seat.
pub fn own_title(world: &World, city: CityId, id: BuildingId) -> Option<String> {
    let (view, names) = (world.city(city)?, TownNames::of(world, city)?);
    let building = names.town.building(id)?;
    let owners = view.estates.0.iter().find(|family| family.seat == Some(id));
    let seat =
        owners.map(|it| format!("{}'s {}", it.surname.text, names.content.buildings[building.kind].spoken()));
    names.sign(building).map(|sign| format!("the {}", sign.meaning)).or(seat)
}

pub fn district_name(world: &World, city: CityId, district: DistrictId) -> Option<Name> {
    let names = TownNames::of(world, city)?;
    (district.index() < names.town.districts().len()).then(|| names.district(district))
}

/// Names the parts of one town. It needs no game, so it serves a preview or a replay too.
pub struct TownNames<'a> {
    content: &'a Content,
    atlas: &'a Atlas,
    language: &'a Language,
    town: &'a Town,
    seed: Seed,
    is_by_water: bool,
}

impl<'a> TownNames<'a> {
    pub fn new(content: &'a Content, atlas: &'a Atlas, city: CityId, town: &'a Town) -> Self {
        let site = atlas.site(city);
        Self {
            content,
            atlas,
            language: &atlas.cultures[site.culture.index()].language,
            town,
            seed: atlas.seed.branch("town names").at(site.centre),
            is_by_water: site.has_fresh_water,
        }
    }

    fn of(world: &'a World, city: CityId) -> Option<Self> {
        Some(Self::new(world.content(), world.atlas(), city, &world.city(city)?.buildings.town))
    }

    /// The street that a tile is on or beside.
    pub fn street_at(&self, tile: Tile) -> Option<Name> {
        Some(self.street(self.town.street_at(tile)?))
    }

    /// The street that a building of this town fronts.
    pub fn street_of(&self, building: &Building) -> Name {
        self.street(self.town.street_of(building.lot))
    }

    /// A street is known by the oldest building of some trade that stands in it. The rest keep the
    /// names that they were laid out with, and honour people once the words run out.
    fn street(&self, id: StreetId) -> Name {
        let (streets, seed) = (self.town.thoroughfares(), self.seed.branch("street"));
        let Some(head) = self.head(Named::Street, &[kind_of(&streets[id.index()])], seed.with(id.0.into()))
        else {
            return Name::default();
        };
        let describer = self.trade_of(id).or_else(|| {
            let facts = streets[..=id.index()].iter().map(|street| {
                let is_bridge =
                    street.crosses_water && !matches!(street.kind, StreetKind::Quay | StreetKind::Pier);
                is_bridge.then_some("bridge").or(self.side(street.to)).into_iter().collect()
            });
            self.unused_word_for_last(Named::Street, facts, seed)
        });
        self.language.translate(self.content, describer, head, seed.with(id.0.into()))
    }

    fn trade_of(&self, street: StreetId) -> Option<&'a Word> {
        let Self { content, town, .. } = *self;
        let trades: Vec<_> =
            content.words.iter().filter(|(_, word)| word.describes.contains(&Named::Street)).collect();
        let words: IdMap<BuildingKind, Option<Id<Word>>> = IdMap::from_fn(&content.buildings, |kind| {
            let trade = trades.iter().find(|(_, word)| word.facts.contains(&content.buildings[kind].id));
            trade.map(|&(id, _)| id)
        });
        let mut named: Vec<(StreetId, Id<Word>)> = Vec::new();
        for listing in town.whole_roll().iter().filter(|listing| listing.is_finished) {
            let (Some(word), fronted) = (words[listing.kind], town.street_of(listing.lot)) else { continue };
            if named.iter().all(|&(other, used)| other != fronted && used != word) {
                if fronted == street {
                    return Some(&content.words[word]);
                }
                named.push((fronted, word));
            }
        }
        None
    }

    /// The id must be one of this town's.
    pub fn district(&self, id: DistrictId) -> Name {
        let district = &self.town.districts()[id.index()];
        if let Some(village) = self.atlas.village_at(district.heart).map(|id| self.atlas.village(id))
            && self.content.districts[district.kind].belt == Belt::Village
        {
            return village.name.clone();
        }
        let seed = self.seed.branch("district");
        let Some(head) = self.head(Named::District, &[], seed.with(id.0.into())) else {
            return Name::default();
        };
        let facts = self.town.districts()[..=id.index()].iter().map(|district| {
            let kind = self.content.districts[district.kind].id.as_str();
            [kind].into_iter().chain(self.side(district.heart)).collect()
        });
        let describer = self.unused_word_for_last(Named::District, facts, seed);
        self.language.translate(self.content, describer, head, seed.with(id.0.into()))
    }

    /// A building's own name, if its kind has one.
    pub fn sign(&self, building: &Building) -> Option<Name> {
        let is_signed = |kind| self.content.buildings[kind].signed;
        if !is_signed(building.kind) {
            return None;
        }
        let head = self.head(Named::Inn, &[], building.seed)?;
        let earlier =
            self.town.whole_roll().iter().filter(|other| other.id <= building.id && is_signed(other.kind));
        let facts = earlier.map(|_| self.is_by_water.then_some("river").into_iter().collect());
        let describer = self.unused_word_for_last(Named::Inn, facts, self.seed.branch("inn"));
        Some(self.language.translate(self.content, describer, head, building.seed))
    }

    fn head(&self, what: Named, facts: &[&str], seed: Seed) -> Option<&'a Word> {
        let words = self.content.words.iter().map(|(_, word)| word);
        let heads = words.filter(|word| word.heads.contains(&what) && word.is_true_of(facts));
        heads.min_by_key(|word| seed.branch(&word.id).bits())
    }

    /// Gives each of some things a word that none before it has, and says what the last gets.
    /// A word that tells one of its facts is preferred to a word that is true of anything.
    fn unused_word_for_last<'f>(
        &self,
        what: Named,
        things: impl Iterator<Item = Vec<&'f str>>,
        seed: Seed,
    ) -> Option<&'a Word> {
        let mut free: Vec<_> =
            self.content.words.iter().map(|(_, word)| word).filter(|word| word.can_describe(what)).collect();
        free.sort_by_cached_key(|word| (word.facts.is_empty(), seed.branch(&word.id).bits()));
        let mut last = None;
        for facts in things {
            let telling = facts.iter().find_map(|&fact| {
                free.iter().position(|word| word.facts.iter().any(|needed| needed == fact))
            });
            last = telling
                .or_else(|| free.iter().position(|word| word.facts.is_empty()))
                .map(|place| free.remove(place));
        }
        last
    }

    fn side(&self, tile: Tile) -> Option<&'static str> {
        let offset = tile.centre() - self.town.centre().centre();
        let side = match (offset.x.abs() > offset.y.abs(), offset.x > 0.0, offset.y > 0.0) {
            (true, true, _) => "east",
            (true, false, _) => "west",
            (false, _, true) => "south",
            (false, _, false) => "north",
        };
        (offset.length() >= OUTLYING).then_some(side)
    }
}

/// The tag that picks the noun in a street's name.
fn kind_of(street: &Thoroughfare) -> &'static str {
    match street.kind {
        StreetKind::Square => "square",
        StreetKind::Quay => "quay",
        StreetKind::Highway => "highway",
        StreetKind::Street => "street",
        StreetKind::Alley => "alley",
        StreetKind::Lane => "lane",
        StreetKind::Pier => "pier",
    }
}
