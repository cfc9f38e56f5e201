//! What a town holds against its realm, and the revolt that may come of it.

use burgage_atlas::Warfare;

use super::founding::form_for;
use crate::{
    character::{COMING_OF_AGE, lean},
    faith::Faiths,
    gentry::Gentry,
    prelude::*,
    realm::{Quarrel, Realms},
    war::{Wars, fortification},
};

/// The unrest at which a town is restless, and at which it would follow another into revolt.
pub(crate) const RESTLESS: f32 = 0.8;
const SYMPATHY: f32 = 0.6;
/// How far a month moves unrest towards the sum of a town's grudges.
const SOURING: f32 = 0.03;
/// The chance of a revolt in a month, for each point of unrest beyond restlessness.
const RISING: f32 = 0.008;
/// A conquest is resented so much at first, and for so many years.
const RESENTMENT: (f32, f32) = (0.45, 35.0);
/// What a fort takes from the sum.
const GARRISON: f32 = 0.1;

pub(crate) struct Grudge {
    pub(crate) motive: Motive,
    pub(crate) weight: f32,
    cause: Option<EventId>,
}

/// The heaviest first. A ruler who is loved counts as a grudge of less than nothing.
pub(crate) fn grudges(
    town: CityId,
    realms: &Realms,
    gentry: &Gentry,
    faiths: &Faiths,
    wording: Wording,
    turn: u32,
) -> Vec<Grudge> {
    let Some(realm) = realms.of(town).filter(|realm| realm.capital != town) else { return Vec::new() };
    let (fief, ruler) = (&realms.fiefs[town.index()], &wording.cast[realm.ruler]);
    let [site, capital] = [town, realm.capital].map(|it| wording.atlas.site(it));
    let years =
        fief.joined.map_or(0.0, |joined| turn.saturating_sub(joined.turn) as f32 / DAYS_PER_YEAR as f32);
    let feud =
        gentry.houses_of(town).find_map(|(_, house)| house.feud.filter(|feud| Some(feud.0) == ruler.house));
    let (accession, if_so) = (realm.accession.0, |holds: bool, weight: f32| f32::from(holds) * weight);
    let mut grudges = [
        (Motive::HeavyTax, 0.09 * (f32::from(realm.tax.0) - 1.0), realm.tax.1),
        (
            Motive::Conquest,
            if_so(fief.taken_from.is_some(), RESENTMENT.0 * (1.0 - years / RESENTMENT.1).max(0.0)),
            fief.joined,
        ),
        (Motive::Distance, site.cell.distance(capital.cell) / 260.0, fief.joined),
        (Motive::Foreigners, if_so(site.culture != capital.culture, 0.16), fief.joined),
        (
            Motive::OtherFaith,
            if_so(faiths.divide(town, realm.capital, wording.cast), 0.16),
            faiths.conversion(town).max(faiths.conversion(realm.capital)),
        ),
        (Motive::ChildRuler, if_so(ruler.age(turn) < COMING_OF_AGE, 0.2), accession),
        (Motive::Cruelty, -0.08 * lean(ruler, Leaning::Mercy, wording.content), accession),
        (
            Motive::Sprawl,
            0.9 * realm.towns.len() as f32 / realms.fiefs.len().clamp(20, 80) as f32,
            fief.joined,
        ),
        (Motive::Vendetta, if_so(feud.is_some(), 0.3), feud.map(|feud| feud.1)),
    ]
    .map(|(motive, weight, cause)| Grudge { motive, weight, cause: cause.or(accession) });
    grudges.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    grudges.into()
}

pub(crate) fn stir_unrest(
    mut scribe: Scribe,
    mut realms: ResMut<Realms>,
    mut gentry: ResMut<Gentry>,
    mut wars: ResMut<Wars>,
    faiths: Res<Faiths>,
    towns: Towns,
) {
    for town in towns.ids().take(realms.fiefs.len()) {
        let grudges = grudges(town, &realms, &gentry, &faiths, scribe.wording(), scribe.turn());
        let is_garrisoned = fortification(towns.get(town).census, scribe.content()) > 1.0;
        let sum = grudges.iter().map(|it| it.weight).sum::<f32>() - GARRISON * f32::from(is_garrisoned);
        let fief = &mut realms.fiefs[town.index()];
        fief.unrest += (sum.max(0.0) - fief.unrest) * SOURING;
        let (Some(realm), Some(worst)) = (fief.realm, grudges.first()) else { continue };
        match fief.warning {
            None if fief.unrest >= RESTLESS => {
                let note = Note::of(Kind::Unrest).naming([realm]).because(worst.motive).after(worst.cause);
                fief.warning = Some(scribe.write(town, note));
            }
            Some(_) if fief.unrest < SYMPATHY => fief.warning = None,
            Some(warning)
                if scribe.happens("revolt", town.0, RISING * (fief.unrest - RESTLESS))
                    && !wars.is_besieged(town) =>
            {
                revolt(town, (worst.motive, warning), &mut realms, &mut gentry, &mut wars, &mut scribe);
            }
            _ => {}
        }
    }
}

pub(crate) fn revolt(
    seat: CityId,
    (motive, warning): (Motive, EventId),
    realms: &mut Realms,
    gentry: &mut Gentry,
    wars: &mut Wars,
    scribe: &mut Scribe,
) {
    let Some(master) = realms.owner(seat) else { return };
    let is_with_them = |&town: &CityId| {
        realms.owner(town) == Some(master)
            && town != realms[master].capital
            && realms.fiefs[town.index()].unrest >= SYMPATHY
            && !wars.is_besieged(town)
    };
    let mut rising = vec![seat];
    for next in 0.. {
        let Some(&town) = rising.get(next) else { break };
        let near = scribe.today.network().links(town).iter().map(|link| link.0).filter(is_with_them);
        let new: BTreeSet<_> = near.filter(|town| !rising.contains(town)).collect();
        rising.extend(new);
    }
    let leader = gentry.leader_of(seat, scribe);
    let rebels = realms.found(form_for(&rising, scribe), seat, leader, gentry, scribe);
    let event =
        scribe.write(seat, realms[rebels].note(Kind::Revolt).naming([master]).because(motive).after(warning));
    realms.endow(rebels, &rising, event, scribe);
    if scribe.atlas().settings.wars == Warfare::None
        || scribe.lean(realms[master].ruler, Leaning::War) < 0.0
        || wars.involve(master)
    {
        scribe.write(seat, realms[master].note(Kind::LetGo).naming([rebels]).after(event));
    } else {
        wars.declare(
            [master, rebels],
            &Quarrel { motive: Motive::Rebellion, prize: seat, ore: None, latest: event },
            realms,
            scribe,
        );
    }
}
