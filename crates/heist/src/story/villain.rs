//! The magnate who farms the towns' taxes, the levy that he takes, and how it is won back.

use std::collections::BTreeMap;

use burgage_economy::{Cities, City, Ledger};
use burgage_history::Sex;

use crate::{
    character::Character,
    marks::{guards_at, has_marks, seats},
    notices::{spread_word, tell},
    prelude::*,
};

/// Empty until a character arrives.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Villainy(Option<Villain>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Villain {
    /// That of the head of one of the seat's rich families.
    name: String,
    seat: CityId,
    #[serde(default)]
    is_woman: bool,
    has_fallen: bool,
    #[serde(with = "burgage_grid::pairs")]
    levies: BTreeMap<CityId, Levy>,
}

/// What the villain takes from one town.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levy {
    /// Of the value that the town makes, now and at first.
    pub percent: u8,
    pub was: u8,
    /// All the coin that has been taken.
    pub paid: u64,
    /// The part of that which he still has.
    pub(crate) hoarded: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Magnate {
    pub name: String,
    pub title: String,
    pub seat: CityId,
    pub is_woman: bool,
    pub has_fallen: bool,
    pub levies: Vec<(CityId, Levy)>,
}

pub fn villain(world: &World) -> Option<Magnate> {
    world.resource::<Villainy>().magnate(world.content())
}

pub(crate) fn levy(world: &World, city: CityId) -> Levy {
    let villain = world.resource::<Villainy>().0.as_ref();
    villain.and_then(|villain| villain.levies.get(&city)).copied().unwrap_or_default()
}

impl Villainy {
    pub(super) fn magnate(&self, content: &Content) -> Option<Magnate> {
        let Villain { name, seat, is_woman, has_fallen, levies } = self.0.clone()?;
        let title = content.story.villain.title.clone();
        Some(Magnate { name, title, seat, is_woman, has_fallen, levies: levies.into_iter().collect() })
    }

    fn levies(&self) -> impl Iterator<Item = (&CityId, &Levy)> {
        self.0.iter().flat_map(|villain| &villain.levies)
    }

    pub(crate) fn hoard(&self) -> u64 {
        self.levies().map(|(_, levy)| levy.hoarded).sum()
    }

    pub(crate) fn cities(&self) -> impl Iterator<Item = CityId> {
        self.levies().map(|(&city, _)| city).chain(self.0.iter().map(|villain| villain.seat))
    }

    pub(crate) fn sums(&self) -> impl Iterator<Item = u64> {
        self.levies().flat_map(|(_, levy)| [levy.paid, levy.hoarded])
    }
}

/// The lived-in towns that can be reached from a spot, the nearest first.
pub(super) fn towns_round(world: &World, here: Spot, content: &Content) -> impl Iterator<Item = CityId> {
    let geography = world.geography();
    let atlas = geography.atlas();
    let mut cities: Vec<_> = atlas.city_ids().collect();
    cities.sort_by_key(|&city| atlas.site(city).centre.steps_to(here.tile));
    let start = cities.first().copied().unwrap_or_default();
    cities.into_iter().filter(move |&city| {
        has_marks(world, city) && geography.network.journey(start, city, atlas, content).is_some()
    })
}

/// Makes the villain of the best guarded magnate near the character, in another town if there is one.
pub(super) fn arise(world: &mut World, here: Spot, content: &Content) -> Option<()> {
    if world.resource::<Villainy>().0.is_some() {
        return None;
    }
    let rules = &content.story.villain;
    let towns: Vec<_> = towns_round(world, here, content).take(usize::from(rules.towns).max(1)).collect();
    let grandeur = |city: CityId| {
        let guards = seats(world, city).map(|seat| guards_at(world, world.resource(), city, seat)).max();
        (city != towns[0], guards, world.city(city).map(|view| view.people.count))
    };
    let seat = towns.iter().copied().max_by_key(|&city| grandeur(city))?;
    let name = seats(world, seat).last()?.0.name();
    let levy = Levy { percent: rules.levy, was: rules.levy, ..Levy::default() };
    for &city in &towns {
        spread_word(world, city, EventKind::LevyImposed { by: name.clone() });
    }
    let levies = towns.into_iter().map(|city| (city, levy)).collect();
    world.insert_resource(Villainy(Some(Villain {
        is_woman: is_woman(world, &name),
        name,
        seat,
        has_fallen: false,
        levies,
    })));
    Some(())
}

/// Whether the history book has a living woman of a name.
fn is_woman(economy: &dyn ReadEconomy, name: &str) -> bool {
    economy.cast().people().any(|(_, it)| it.died.is_none() && it.sex == Sex::Female && it.name() == name)
}

/// Each week, out of the townsfolk's purses.
pub(crate) fn collect_levy(
    today: Today,
    index: Res<Cities>,
    mut villainy: ResMut<Villainy>,
    mut ledger: ResMut<Ledger>,
    mut cities: Query<(&City, &mut Coffers)>,
) {
    for (&city, levy) in villainy.0.iter_mut().flat_map(|villain| &mut villain.levies) {
        let Ok((city, mut coffers)) = cities.get_mut(index.of(city)) else { continue };
        if today.is_market_day(city) {
            let paid = coffers.pay_levy(levy.percent);
            let spent = ((paid as f32 * today.content().story.villain.squanders.get()) as u64).min(paid);

            ledger.coin.spending += spent;
            levy.paid += paid;
            levy.hoarded += paid - spent;
        }
    }
}

/// Lowers the levy everywhere, and ends it in the town of a job unless that is the villain's own.
pub(super) fn loosen_levy(world: &mut World, town: Option<CityId>, points: u8) -> Option<()> {
    let villain = world.resource_mut::<Villainy>().into_inner().0.as_mut().filter(|it| !it.has_fallen)?;
    // Until he falls, a levy that is still paid stays at one in the hundred or more.
    for levy in villain.levies.values_mut() {
        levy.percent = levy.percent.saturating_sub(points).max(levy.percent.min(1));
    }
    let pays = |town: &CityId| villain.levies.get(town).is_some_and(|levy| levy.percent > 0);
    let (name, freed) = (villain.name.clone(), town.filter(|town| *town != villain.seat && pays(town))?);
    free(world, freed, 0.0);
    let town = &world.atlas().site(freed).name.text;
    tell(world, format!("{town} pays no more levy to {name}."));
    spread_word(world, freed, EventKind::LevyLifted { by: name });
    Some(())
}

/// Ends the levy everywhere, and shares out the hoard.
pub(super) fn topple_villain(world: &mut World, content: &Content) -> Option<()> {
    let villain = world.resource_mut::<Villainy>().into_inner().0.as_mut().filter(|it| !it.has_fallen)?;
    villain.has_fallen = true;
    let (name, seat) = (villain.name.clone(), villain.seat);
    let towns: Vec<_> = villain.levies.keys().copied().collect();
    let reward: u64 =
        towns.into_iter().map(|city| free(world, city, content.story.villain.reward.get())).sum();
    tell(world, format!("The levy is over. Your part of the hoard is {} coin.", number(reward)));
    spread_word(world, seat, EventKind::Downfall { of: name });
    Some(())
}

/// What was hoarded from a town goes to its treasury, less the character's share, which this gives.
fn free(world: &mut World, city: CityId, share: f32) -> u64 {
    let villain = world.resource_mut::<Villainy>().into_inner().0.as_mut();
    let Some(levy) = villain.and_then(|villain| villain.levies.get_mut(&city)) else { return 0 };
    levy.percent = 0;
    let hoarded = std::mem::take(&mut levy.hoarded);
    let reward = ((hoarded as f32 * share) as u64).min(hoarded);
    edit::<Coffers>(world, city).treasury += hoarded - reward;
    world.resource_mut::<Character>().pack.purse += reward;
    reward
}

/// When the villain dies, the heir takes over the levy and the quarrel.
pub(crate) fn follow_villains_heir(mut villainy: ResMut<Villainy>, economy: burgage_economy::Economy) {
    let Some(villain) = villainy.0.as_ref().filter(|villain| !villain.has_fallen) else { return };
    let Some(view) = economy
        .city(villain.seat)
        .filter(|it| it.estates.0.iter().all(|family| family.name() != villain.name))
    else {
        return;
    };
    let heir =
        view.estates.0.iter().find(|family| villain.name.ends_with(&format!(" {}", family.surname.text)));
    if let Some((heir, villain)) = heir.or(view.estates.0.last()).zip(villainy.0.as_mut()) {
        (villain.name, villain.is_woman) = (heir.name(), is_woman(&economy, &heir.name()));
    }
}
