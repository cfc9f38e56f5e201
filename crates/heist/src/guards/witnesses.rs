//! What townsfolk make of a thief that they see.

use burgage_actors::longest_range;
use burgage_folk::{Attitude, PersonId, Townsfolk, TownspersonRef, TownspersonRefItem, meet, reply};

use burgage_layout::Part;

use super::{
    senses::{Conduct, Cry},
    watch::Watch,
};
use crate::{
    character::{Character, Thief, city_at},
    deeds::Deed,
    notices::{Notices, tell},
    prelude::*,
    property::Property,
    regard::Reputation,
};

/// The steps for which a witness stands and points.
const POINTING: u16 = 8;
/// The steps for which a household puts up with a stranger in plain sight, and those in which it forgets one.
const PATIENCE: u8 = 4;
/// The days for which somebody remembers a wrong, and the tiles from which they know its doer again.
pub(crate) const GRUDGE: u32 = 90;
const FACE_TO_FACE: i32 = 2;

/// The townsfolk who can see a spot and would tell of what they saw there, in order of id.
fn find_onlookers<'w, 's>(
    at: Spot,
    people: impl IntoIterator<Item = TownspersonRefItem<'w, 's>>,
    lighting: &Lighting,
    watch: &Watch,
    reputation: &Reputation,
) -> Vec<TownspersonRefItem<'w, 's>> {
    if reputation.shelters(at, lighting.economy) && watch.post_at(at, lighting.economy).is_none() {
        return Vec::new();
    }
    let reach = longest_range(&lighting.tiles.content().stealth);
    let near = people.into_iter().filter(|it| it.is_near(at, reach) && it.position.at != at);
    let mut seeing: Vec<_> = near.filter(|it| lighting.can_see(*it.position, at)).collect();
    seeing.sort_unstable_by_key(|it| *it.id);
    seeing
}

/// Where the townsfolk stand who would witness a crime at a spot.
pub(crate) fn onlookers(world: &World, at: Spot) -> Vec<Spot> {
    let (people, lighting) = (each::<TownspersonRef>(world), Lighting::of(world));
    let seeing = find_onlookers(at, people, &lighting, world.resource(), world.resource());
    seeing.iter().map(|it| it.position.at).collect()
}

/// Anybody who sees a crime cries out. Those of a guarded place, or of a home by night, first ask a stranger's business.
pub(super) fn call_witnesses(
    mut deeds: MessageReader<Deed>,
    character: Res<Character>,
    thief: Res<Thief>,
    reputation: Res<Reputation>,
    property: Res<Property>,
    lights: Lights,
    folk: Townsfolk,
    people: Query<TownspersonRef>,
    mut watch: ResMut<Watch>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (lighting, at) = (lights.lighting(), character.at());
    let seeing = || find_onlookers(at, people, &lighting, &watch, &reputation);
    if Conduct::of(&mut deeds) == Conduct::Criminal {
        return seeing().first().into_iter().for_each(|witness| commands.trigger(Outcry(witness.entity)));
    }
    let post = watch.post_at(at, lighting.economy).filter(|_| !thief.is_hidden_at(at));
    let home = home_at(at, lighting.economy)
        .filter(|&home| post.is_none() && !thief.is_hidden_at(at) && !property.has_house(home));
    let witness = match (post, home) {
        (Some(_), _) => {
            seeing().into_iter().find(|it| watch.post_at(it.position.at, lighting.economy) == post)
        }
        (_, Some(_)) => seeing().into_iter().find(|it| home_at(it.position.at, lighting.economy) == home),
        _ => None,
    };
    if let Some(host) = witness.filter(|_| post.is_none() && daylight(lighting.economy.clock().days()) > 0.0)
    {
        if std::mem::replace(&mut watch.misgivings, PATIENCE - 1) == 0 {
            remark(*host.id, Attitude::Wary, &mut commands);
            commands.trigger(Detain { entity: host.entity, towards: at, steps: PATIENCE.into() });
        }
        return;
    }
    let before = watch.misgivings;
    watch.misgivings =
        if witness.is_some() { before.saturating_add(1).min(PATIENCE + 1) } else { before.saturating_sub(1) };
    match witness {
        Some(witness) if before == PATIENCE => commands.trigger(Outcry(witness.entity)),
        Some(witness) if before < PATIENCE => {
            if before == 0 {
                let name = name_of(*witness.id, &folk);
                notices.tell(format!("\"Who let you in?\" {name} is about to cry out. Get out of sight."));
            }
            commands.trigger(Detain { entity: witness.entity, towards: at, steps: 2 });
        }
        _ => {}
    }
}

/// The private home whose rooms a spot is in.
pub(crate) fn home_at(at: Spot, economy: &dyn ReadEconomy) -> Option<(CityId, BuildingId)> {
    let city = city_at(economy, at).filter(|_| at.floor >= Floor::CELLAR)?;
    let home = town(economy, city)?.building_at(at.tile)?;
    let kind = &economy.content().buildings[home.kind];
    (kind.beds > 0 && kind.workers == 0 && home.footprint.get(at.tile) == Some(Part::Room))
        .then_some((city, home.id))
}

/// Somebody who is wary shoos the character out, and somebody who was wronged gives them a piece of their mind.
fn remark(speaker: PersonId, attitude: Attitude, commands: &mut Commands) {
    commands.queue(move |world: &mut World| {
        let (replies, name) = (
            &world.content().clone().talk.replies,
            burgage_folk::person(world, speaker).map(|it| it.titled()),
        );
        let said = reply(
            world,
            speaker,
            attitude,
            if attitude == Attitude::Wary { &replies.shoo } else { &replies.refuse },
            "",
        );
        tell(world, format!("{}: \u{201c}{said}\u{201d}", name.unwrap_or_default()));
    });
}

/// Once a day at most, somebody whom the character has wronged knows them again. If there is a bounty, they cry out.
pub(super) fn know_again(
    character: Res<Character>,
    thief: Res<Thief>,
    lights: Lights,
    folk: Townsfolk,
    people: Query<TownspersonRef>,
    mut watch: ResMut<Watch>,
    mut commands: Commands,
) {
    let (at, register) = (character.at(), folk.register());
    let today = register.economy.clock().turn();
    if watch.recognised == Some(today) || thief.is_hidden_at(at) {
        return;
    }
    let bears_a_grudge = |id| {
        register
            .acquaintance(id)
            .and_then(|it| it.wronged())
            .is_some_and(|then| (1..GRUDGE).contains(&today.saturating_sub(then)))
    };
    let near = people.iter().filter(|it| it.is_near(at, FACE_TO_FACE) && bears_a_grudge(*it.id));
    let Some(it) = near.filter(|it| lights.lighting().can_see(*it.position, at)).min_by_key(|it| *it.id)
    else {
        return;
    };
    watch.recognised = Some(today);
    match thief.posted {
        Some(_) => commands.trigger(Outcry(it.entity)),
        None => remark(*it.id, Attitude::Wronged, &mut commands),
    }
}

fn name_of(id: PersonId, folk: &Townsfolk) -> String {
    folk.register().person(id).map_or("Somebody".to_owned(), |person| person.titled())
}

/// This townsperson cries thief.
#[derive(Event)]
pub(crate) struct Outcry(pub(crate) Entity);

pub(super) fn cry_thief(
    outcry: On<Outcry>,
    people: Query<(&PersonId, &Position)>,
    folk: Townsfolk,
    character: Res<Character>,
    watch: Res<Watch>,
    mut thief: ResMut<Thief>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Ok((&id, &Position { at, .. })) = people.get(outcry.0) else { return };
    let economy = folk.register().economy;
    if !thief.is_wanted(id.city, economy.clock()) {
        notices.tell(format!("\"Thief!\" {} has seen you, and will know you again.", name_of(id, &folk)));
    }
    watch.city().into_iter().for_each(|city| thief.identify(city, economy.clock(), economy.content()));
    commands.trigger(Detain { entity: outcry.0, towards: character.at(), steps: POINTING });
    commands.trigger(Cry {
        crier: at,
        post: watch.post_at(at, economy),
        around: character.at(),
        is_sighting: true,
    });
    let today = economy.clock().turn();
    commands.queue(move |world: &mut World| {
        meet(world, id).into_iter().for_each(|known| known.witnessed = Some(today))
    });
}
