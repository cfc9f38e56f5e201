//! Bandits and pirates gather on the routes where rule is weak, and rob loads until they are hunted down.

use burgage_atlas::{RouteId, RouteKind};
use burgage_history::DAYS_PER_WEEK;

use crate::{
    character::COMING_OF_AGE,
    gentry::{Gentry, Outline},
    prelude::*,
    realm::Realms,
    war::Wars,
};

/// The chance in a year of a band at a town whose rule is as weak as can be.
const GATHERING: f32 = 0.05;
/// The chance that a band takes a load in a week, if one is on its route.
const AMBUSH: f32 = 0.35;
/// The chance in a year that a ruler with no leaning catches a band, and what each point of skill adds.
const HUNT: (f32, f32) = (0.4, 0.14);

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outlaws(pub(crate) Vec<Band>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Band {
    pub(crate) leader: NotableId,
    pub(crate) route: RouteId,
    pub(crate) men: u32,
    /// The worth of all that it has taken.
    pub(crate) loot: u32,
    /// It was written in the town whose realm hunts the band.
    pub(crate) rise: EventId,
}

pub(crate) fn gather_bands(
    mut scribe: Scribe,
    mut outlaws: ResMut<Outlaws>,
    mut gentry: ResMut<Gentry>,
    realms: Res<Realms>,
    wars: Res<Wars>,
    mut towns: Towns,
) {
    for town in towns.ids() {
        let Some(realm) = realms.of(town).filter(|_| scribe.is_month_of(town.0)) else { continue };
        let (fief, war) = (&realms.fiefs[town.index()], wars.of(realm.id).next().map(|war| war.declaration));
        let weaknesses = [
            (fief.unrest, Motive::Lawless, fief.warning),
            (0.7 * f32::from(war.is_some()), Motive::Wartime, war),
            (
                0.8 * f32::from(realm.peace.1.is_some() && scribe.years_since(realm.peace.0) < 2),
                Motive::Veterans,
                realm.peace.1,
            ),
            (0.6 * f32::from(scribe.age(realm.ruler) < COMING_OF_AGE), Motive::ChildRuler, realm.accession.0),
        ];
        let weakness = weaknesses.iter().map(|it| it.0).sum::<f32>().min(1.0);
        let (links, seed) = (scribe.today.network().links(town), scribe.seed("band", town.0));
        let Some(&(other, leg)) = links.get(seed.with(0).below(links.len())) else { continue };
        let men = (8 + seed.with(1).below(25) as u32).min(towns.people(town) / 50);
        if seed.unit() >= GATHERING * weakness * weakness * weakness
            || men < 5
            || outlaws.0.iter().any(|band| band.route == leg.route)
        {
            continue;
        }
        let Some((_, motive, cause)) = weaknesses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
            continue;
        };
        let kind = if scribe.atlas().routes[leg.route.index()].kind == RouteKind::Sea {
            Kind::Pirates
        } else {
            Kind::Bandits
        };
        let at = leg
            .position(0.5, scribe.atlas())
            .map_or(scribe.atlas().site(town).centre, |place| Tile::containing(place.0));
        let leader = gentry.add(town, Outline::aged(22..40), &mut scribe);
        scribe.appoint(leader, Office::Outlaw(town));
        towns.get_mut(town).people.count -= men;
        let rise = scribe.write(
            town,
            Note::of(kind)
                .naming([leader])
                .naming([other])
                .counting(men, 0)
                .at(at)
                .because(motive)
                .after(cause),
        );
        outlaws.0.push(Band { leader, route: leg.route, men, loot: 0, rise });
    }
}

pub(crate) fn rob_loads(scribe: Scribe, mut outlaws: ResMut<Outlaws>, mut towns: Towns) {
    if !scribe.turn().is_multiple_of(DAYS_PER_WEEK) {
        return;
    }
    for band in outlaws.0.iter_mut().filter(|band| scribe.happens("ambush", band.route.0, AMBUSH)) {
        band.loot = band.loot.saturating_add(towns.waylay(band.route).unwrap_or(0));
    }
}

/// A realm at war has no soldiers to spare. A band whose leader has died scatters.
pub(crate) fn hunt_bands(
    mut scribe: Scribe,
    mut outlaws: ResMut<Outlaws>,
    mut gentry: ResMut<Gentry>,
    realms: Res<Realms>,
    wars: Res<Wars>,
) {
    outlaws.0.retain(|band| {
        let (town, is_led) = (band.rise.city, gentry.is_alive(band.leader));
        let hunter = realms.of(town).filter(|realm| {
            is_led && scribe.is_month_of(town.0) && !wars.involve(realm.id) && band.rise.turn < scribe.turn()
        });
        let Some(realm) = hunter.filter(|it| {
            scribe.happens("hunt", town.0, HUNT.0 + HUNT.1 * scribe.lean(it.ruler, Leaning::Skill))
        }) else {
            return is_led;
        };
        let note = Note::of(Kind::Hanged)
            .naming([band.leader])
            .naming([realm.id])
            .counting(scribe.years_since(band.rise.turn), band.loot);
        let end =
            scribe.write(town, note.because((band.loot == 0).then_some(Motive::Luckless)).after(band.rise));
        gentry.kill(band.leader, Some(end), &mut scribe);
        false
    });
}
