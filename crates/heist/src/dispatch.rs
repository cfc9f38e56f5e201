//! Lists what the character can do, and carries out what they do.

use burgage_content::{schema::Knack, typed};
use burgage_economy::pass_turn;
use burgage_folk::{listen, talkers};

use crate::{
    action::{CharacterAction, Deal, Delving, Handling, Spending, Thieving},
    arrival::arrive,
    asking::{self, ask},
    character::{Character, arrest, position},
    deals::{self, deal},
    dungeon::{self, come_round, delve},
    guards::{is_chased, is_private, submit},
    offer::Offer,
    prelude::*,
    refusal::Refusal,
    roads::travel,
    spending::{self, fill_bags, is_open_vault, spend},
    story::{self, Haul, forfeit_prize, scheme, with_knack},
    things::{self, handle},
    time::{jump, spend_steps},
    tricks::{self, offer_terms, thieve},
    waiting::{catch_up, idle, is_long, stand_by},
    walking::{climb, stride, take_step, way_to},
};

/// Each adds what it can offer to somebody at a spot. The likeliest to be wanted come first.
const SOURCES: [fn(&World, Spot, &mut Vec<Offer>); 9] = [
    offer_terms,
    story::offer,
    things::offer,
    dungeon::offer,
    deals::offer,
    spending::offer,
    tricks::offer,
    asking::offer,
    offer_talk,
];

pub fn offers(world: &World) -> Vec<Offer> {
    let mut offers = Vec::new();
    if let Ok(here) = position(world) {
        SOURCES.iter().for_each(|source| source(world, here, &mut offers));
        offers.retain(|offer| permit(world, &offer.action).is_ok());
    }
    offers
}

fn offer_talk(world: &World, _: Spot, offers: &mut Vec<Offer>) {
    if let Some([(.., at), _]) = talkers(world, world.resource::<Character>().listener(), &[]) {
        offers.push(Offer::new("Listen", "What you hear goes in the journal.", at, CharacterAction::Listen));
    }
}

pub fn act(world: &mut World, action: CharacterAction) -> Result<(), Refusal> {
    use CharacterAction as Act;
    if action.amount() == Some(0) {
        return Err(Refusal::NoAmount);
    }
    let content = &world.content().clone();
    if !matches!(action, Act::PassTurn)
        && !matches!(action, Act::PassSeconds(seconds) if is_long(world, seconds))
    {
        catch_up(world);
    }
    permit(world, &action)?;
    let (before, was_held) = (world.clock(), arrest(world).is_some());
    match action {
        Act::PassTurn => idle(world, pass_turn),
        Act::PassSeconds(seconds) => stand_by(world, seconds),
        Act::Arrive(city) => arrive(world, city, None, content)?,
        Act::ArriveAs { city, name, persona } => arrive(world, city, Some((name, persona)), content)?,
        Act::Step(dir) => take_step(world, dir)?,
        Act::Climb(floor) => climb(world, floor)?,
        Act::WalkTo(spot) => walk(world, spot)?,
        Act::Handle(handling @ Handling::TakeAll(at)) if is_open_vault(world, at) => {
            let taken = handle(world, handling, content);
            if arrest(world).is_none() {
                fill_bags(world, u32::MAX, content).or_else(|refusal| taken.map_err(|_| refusal))?;
            }
        }
        Act::Handle(handling) => handle(world, handling, content)?,
        Act::Ask(at, question) => ask(world, at, question, content)?,
        Act::Spend(spending) => spend(world, spending, content)?,
        Act::Thieve(trick) => thieve(world, trick, content)?,
        Act::Delve(delving) => delve(world, delving, content, travel)?,
        Act::Scheme(plan) => scheme(world, plan, content)?,
        Act::Deal(terms) => deal(world, terms, content)?,
        Act::Travel(city) => travel(world, city, content)?,
        Act::Accept(name) => accept(world, &name)?,
        Act::Listen | Act::Wait => {
            let listener = world.get_resource::<Character>().ok_or(Refusal::NoCharacter)?.listener();
            if action == Act::Listen && !listen(world, listener) {
                return Err(Refusal::NobodyTalking);
            }
            spend_steps(world, 1);
        }
    }
    // No guard holds a prisoner in the street overnight.
    if was_held && arrest(world).is_some() && world.clock().turn() > before.turn() {
        submit(world)?;
    }
    let has_porter = world.get_resource::<Character>().is_some_and(|it| it.floor < Floor::GROUND)
        && with_knack(world, Knack::Carry).is_some();
    if come_round(world, has_porter, content) {
        if !has_porter {
            Haul::write_off(world);
        }
        forfeit_prize(world);
        jump(world);
    }
    Ok(())
}

fn accept(world: &mut World, name: &str) -> Result<(), Refusal> {
    let (offers, start) = (offers(world), typed::folded(name));
    let by_label = || offers.iter().find(|offer| typed::folded(&offer.label).starts_with(&start));
    let offer = offers.iter().find(|offer| offer.id.as_str() == name).or_else(by_label);
    act(world, offer.ok_or_else(|| Refusal::NotOffered(name.to_owned()))?.action.clone())
}

/// It ends early if something moves or stops the character on the way.
pub(crate) fn walk(world: &mut World, to: Spot) -> Result<(), Refusal> {
    for next in way_to(world, to)? {
        if next != to && world.resource::<TileMap>().doors.shunned.contains(&next) {
            break;
        }
        act(world, stride(position(world)?, next).ok_or(Refusal::NoFootway)?)?;
    }
    Ok(())
}

/// Refuses what somebody who is held or hunted cannot do.
fn permit(world: &World, action: &CharacterAction) -> Result<(), Refusal> {
    use CharacterAction as Act;
    let is_getaway = matches!(
        action,
        Act::Travel(_) | Act::Delve(Delving::Journey(_)) | Act::Deal(Deal::Ride(_) | Deal::Sleep)
    );
    match action {
        Act::Thieve(Thieving::PayFine | Thieving::Submit | Thieving::BreakOut)
        | Act::Spend(Spending::BribeCaptor) => Ok(()),
        Act::Spend(_)
        | Act::Ask(..)
        | Act::Step(_)
        | Act::Climb(_)
        | Act::WalkTo(_)
        | Act::Handle(_)
        | Act::Deal(_)
        | Act::Thieve(_)
        | Act::Delve(_)
        | Act::Travel(_)
            if arrest(world).is_some() =>
        {
            Err(Refusal::Arrested)
        }
        _ if is_getaway && is_chased(world) => Err(Refusal::Hunted),
        _ if is_getaway && position(world).is_ok_and(|at| is_private(world, at)) => Err(Refusal::Trespassing),
        _ => Ok(()),
    }
}
