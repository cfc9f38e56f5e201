//! What is saved of the character's game, and how it enters a world.

use burgage_atlas::Atlas;
use burgage_economy::{Holdings, Imbalance, Inconsistency, MOST_COIN, audit_with, is_on_map, require};

use crate::{
    character::{Character, Thief},
    deeds::Deed,
    dungeon::{Dangers, ProwlerRecord},
    guards::{Alarms, GuardRecord, Watch},
    marks::{Bribes, Forewarned, Robberies},
    notices::Notices,
    pack::{Item, Ware},
    persona::Persona,
    prelude::*,
    prices::PriceBook,
    property::Property,
    regard::Reputation,
    roads::LastHalt,
    sight::{Memory, Sight, Trails, survey},
    spending::{Gifts, Tab},
    story::{Campaign, Crew, Haul, MemberRecord, Record, Schooling, Script, Villainy, pose_crew},
    things::Dropped,
    waiting::Idleness,
};

/// No stack of things reaches this in play. A market prices them one by one.
const MOST_ALIKE: u32 = 1 << 20;

/// Declares the resources that are saved, once for reading and for installing them.
macro_rules! saved {
    ($($field:ident: $resource:ty,)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct HeistState {
            pub character: Option<Character>,
            guards: Vec<GuardRecord>,
            prowlers: Vec<ProwlerRecord>,
            sidekicks: Vec<MemberRecord>,
            $($field: $resource,)*
        }

        impl HeistState {
            pub fn read(world: &World) -> Self {
                Self {
                    character: world.get_resource().cloned(),
                    guards: GuardRecord::read_all(world),
                    prowlers: ProwlerRecord::read_all(world),
                    sidekicks: MemberRecord::read_all(world),
                    $($field: world.resource::<$resource>().clone(),)*
                }
            }

            fn install_resources(&mut self, world: &mut World) {
                $(world.insert_resource(std::mem::take(&mut self.$field));)*
            }
        }
    };
}

saved! {
    thief: Thief,
    memory: Memory,
    dropped: Dropped,
    watch: Watch,
    robberies: Robberies,
    bribes: Bribes,
    gifts: Gifts,
    reputation: Reputation,
    tab: Tab,
    dangers: Dangers,
    crew: Crew,
    campaign: Campaign,
    haul: Haul,
    schooling: Schooling,
    script: Script,
    trails: Trails,
    villainy: Villainy,
    alarms: Alarms,
    forewarned: Forewarned,
    record: Record,
    property: Property,
    prices: PriceBook,
    last_halt: LastHalt,
    idleness: Idleness,
}

impl HeistState {
    /// Comes after the lower layers are installed.
    pub fn install(mut self, world: &mut World) {
        self.install_resources(world);
        world.insert_resource(Sight::default());
        world.insert_resource(Notices::default());
        world.get_resource_or_init::<Messages<Deed>>().clear();
        world.remove_resource::<Character>();
        let Some(character) = self.character else { return };
        world.insert_resource(character);
        let content = world.content().clone();
        GuardRecord::spawn_all(self.guards, &mut world.commands());
        ProwlerRecord::spawn_all(self.prowlers, &content, &mut world.commands());
        world.flush();
        world.spawn_batch(self.sidekicks);
        world.run_system_cached(pose_crew).expect("the economy is installed");
        survey(world);
    }

    pub fn check(&self, atlas: &Atlas) -> Result<(), Inconsistency> {
        let (cities, is_placed) = (atlas.sites.len(), |spot: Spot| is_on_map(atlas, spot.tile));
        require(self.is_story_sound(atlas), "the story names a place or a sum that cannot be")?;
        let robberies =
            self.robberies.unfound.iter().chain(&self.robberies.seized).map(|it| (it.city, it.coin));
        let mut sums = (robberies.chain(self.gifts.0.iter().map(|it| (it.city, it.coin))))
            .chain(self.reputation.cities().chain(self.prices.cities()).map(|city| (city, 0)))
            .chain(self.property.sums());
        require(
            sums.all(|(city, coin)| city.index() < cities && coin < MOST_COIN),
            "a theft or a gift is out of range",
        )?;

        require(
            self.watch.is_sound(&self.guards, atlas) && self.thief.is_sound(cities, is_placed),
            "the guards are out of place",
        )?;
        let prowlers = self.prowlers.iter().flat_map(ProwlerRecord::spots);
        let mut spots = prowlers.chain(self.alarms.spots()).chain(self.character.iter().map(Character::at));
        require(spots.all(is_placed), "a place is off the map")?;

        let Some(Character { persona, pack, .. }) = &self.character else { return Ok(()) };
        let ranks_fit = persona.ranks.iter().all(|&rank| rank <= 2 * Persona::HIGHEST_RANK);
        let is_possible = ranks_fit && persona.culture.index() < atlas.cultures.len();
        require(is_possible, "the character is out of range")?;
        let mut items =
            self.dropped.left().flat_map(|(_, items)| items).chain(&pack.items).chain(&self.robberies.tools);
        let is_sound = |item: &Item| {
            (1..MOST_ALIKE).contains(&item.count)
                && !matches!(item.owner, Some(PlaceId::Building(city, _)) if city.index() >= cities)
        };
        require(
            pack.purse.max(self.property.strongbox) < MOST_COIN
                && pack.bags < u16::MAX / 2
                && items.all(is_sound),
            "the character's things are out of range",
        )
    }

    fn is_story_sound(&self, atlas: &Atlas) -> bool {
        let mut cities =
            self.villainy.cities().chain(self.campaign.cities()).chain(self.crew.cities(&self.sidekicks));
        let trails = self.trails.0.iter().copied();
        let mut spots = self.campaign.spots().chain(self.crew.spots(&self.sidekicks)).chain(trails);
        cities.all(|city| city.index() < atlas.sites.len())
            && self.villainy.sums().chain([self.haul.worth, self.haul.sack.purse]).all(|sum| sum < MOST_COIN)
            && spots.all(|spot| is_on_map(atlas, spot.tile))
            && self.script.is_sound()
    }
}

/// Compares the ledger with all that the cities, the character, the crew and the villain hold.
pub fn audit(world: &World) -> Result<(), Imbalance> {
    let carried = world.get_resource::<Character>().map(|it| &it.pack);
    let packs = || carried.into_iter().chain([&world.resource::<Haul>().sack]);
    let dropped = world.resource::<Dropped>().left().flat_map(|(_, items)| items);
    let items = packs().flat_map(|pack| &pack.items).chain(dropped);
    let goods = items
        .filter_map(|item| if let Ware::Good(good) = item.what { Some((good, item.count)) } else { None });
    let coin = packs().map(|pack| pack.purse).sum::<u64>()
        + world.resource::<Property>().strongbox
        + world.resource::<Villainy>().hoard()
        + burgage_realms::crown_coin(world);
    audit_with(world, Holdings { goods: goods.collect(), coin })
}
