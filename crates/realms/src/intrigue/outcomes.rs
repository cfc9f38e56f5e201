//! What a plot changes once the deed is done.

use burgage_content::schema::Plot;

use super::Intrigue;
use crate::{gentry::Gentry, prelude::*, realm::Realms, war::Wars};

/// What a freed agitator adds to a town's unrest.
const AGITATION: f32 = 0.5;
const TRUCE_YEARS: u32 = 10;

pub(super) fn affair_of(plot: Plot) -> Kind {
    match plot {
        Plot::Charter => Kind::CharterStolen,
        Plot::Letter => Kind::Framed,
        Plot::Prisoner => Kind::PrisonerFreed,
        Plot::TaxCart => Kind::TaxCartRobbed,
        Plot::Gate => Kind::GateOpened,
        Plot::Tariff => Kind::TariffStolen,
        Plot::Treaty => Kind::TreatyStolen,
        Plot::Ultimatum => Kind::UltimatumSwapped,
        Plot::WarChest => Kind::WarChestStolen,
        Plot::Relic => Kind::RelicEnshrined,
        Plot::Token => Kind::TokenLeft,
        Plot::Debts => Kind::DebtsBurnt,
    }
}

/// Changes the world, and gives the event that tells of it. `None` if events have overtaken the plot.
pub fn carry_out(world: &mut World, intrigue: Intrigue, agent: &str) -> Option<EventId> {
    world.run_system_cached_with(take_effect, (intrigue, agent.to_owned())).expect("a game is installed")
}

fn take_effect(
    In((intrigue, agent)): In<(Intrigue, String)>,
    mut scribe: Scribe,
    mut gentry: ResMut<Gentry>,
    mut realms: ResMut<Realms>,
    wars: Res<Wars>,
    mut towns: Towns,
) -> Option<EventId> {
    let Intrigue { plot, client, victim, town, .. } = intrigue;
    (gentry.is_alive(client) && gentry.is_alive(victim) && town.index() < realms.fiefs.len()).then_some(())?;
    let [own_house, their_house] = [client, victim].map(|person| scribe.cast[person].house);
    let [own_realm, their_realm] =
        [client, victim].map(|person| realms.iter().find(|it| it.ruler == person).map(|it| it.id));
    let (cause, coin) = match plot {
        Plot::Charter => {
            fortune(own_house?, &gentry, &mut towns)?;
            let coin = take_part(fortune(their_house?, &gentry, &mut towns)?, 4);
            *fortune(own_house?, &gentry, &mut towns)? += coin;
            (None, coin)
        }
        Plot::Letter | Plot::Debts => {
            let coin = take_part(
                fortune(their_house?, &gentry, &mut towns)?,
                if plot == Plot::Letter { 2 } else { 3 },
            );
            let coffers = towns.get_mut(town).coffers.into_inner();
            *if plot == Plot::Letter { &mut coffers.treasury } else { &mut coffers.purse } += coin;
            (None, coin)
        }
        Plot::Prisoner => {
            realms.fiefs[town.index()].unrest += AGITATION;
            (realms.fiefs[town.index()].warning, 0)
        }
        Plot::TaxCart => {
            let realm = &mut realms[their_realm?];
            let coin = realm.revenue.min(realm.treasury);
            realm.treasury -= coin;
            towns.get_mut(town).coffers.purse += coin;
            (realm.tax.1, coin)
        }
        Plot::Gate => (Some(wars.sieges().find(|siege| siege.0 == town)?.1), 0),
        Plot::Tariff => (Some(realms[their_realm?].toll.take()?), 0),
        Plot::Treaty => {
            let (ally, oath) = realms[their_realm?].allies().find(|&(ally, _)| Some(ally) != own_realm)?;
            realms.relate([their_realm?, ally], |it| it.alliance = None);
            (Some(oath), 0)
        }
        Plot::Ultimatum => {
            let (other, demand) = realms[their_realm?]
                .relations
                .iter()
                .find_map(|(&id, it)| Some((id, it.quarrel.as_ref()?.latest)))?;
            let until = scribe.turn() + TRUCE_YEARS * DAYS_PER_YEAR;
            realms.relate([their_realm?, other], |it| {
                (it.quarrel, it.embargo, it.truce_until) = (None, None, until)
            });
            (Some(demand), 0)
        }
        Plot::WarChest => {
            let (own, theirs) = own_realm.zip(their_realm)?;
            let coin = take_part(&mut realms[theirs].treasury, 2);
            realms[own].treasury += coin;
            (wars.of(theirs).next().map(|war| war.declaration), coin)
        }
        Plot::Relic => {
            towns.get_mut(town).visitors.fame = 1.0;
            (None, 0)
        }
        Plot::Token => (Some(gentry.houses.get(&their_house?)?.feud?.1), 0),
    };
    let people = [victim].into_iter().chain((client != victim).then_some(client));
    let note = Note::of(affair_of(plot)).naming(people).counting(u32::try_from(coin).unwrap_or(u32::MAX), 0);
    let event = scribe.write(town, note.with_word(agent).after(cause));
    match (plot, own_house.zip(their_house)) {
        (Plot::Gate, _) => realms.fiefs[town.index()].betrayal = Some(event),
        (Plot::Charter | Plot::Token, Some((own, theirs))) => {
            for (house, rival) in [(own, theirs), (theirs, own)] {
                gentry
                    .houses
                    .entry(house)
                    .and_modify(|it| it.feud = (plot == Plot::Charter).then_some((rival, event)));
            }
        }
        _ => {}
    }
    Some(event)
}

/// The coin in a house's vault.
fn fortune<'t>(house: HouseId, gentry: &Gentry, towns: &'t mut Towns) -> Option<&'t mut u64> {
    let house = gentry.houses.get(&house)?;
    Some(&mut towns.get_mut(house.town).estates.into_inner().0.get_mut(usize::from(house.family?))?.coin)
}

/// Takes one part in so many.
fn take_part(coin: &mut u64, parts: u64) -> u64 {
    let part = *coin / parts;
    *coin -= part;
    part
}
