//! What townsfolk make of a thief that they see.

use burgage_actors::longest_range;
use burgage_folk::{PersonId, Townsfolk, TownspersonRef, TownspersonRefItem};

use super::{
    senses::{Conduct, Cry},
    watch::Watch,
};
use crate::{
    character::{Character, Thief},
    deeds::Deed,
    notices::Notices,
    prelude::*,
    regard::Reputation,
};

/// The steps for which a witness stands and points.
const POINTING: u16 = 8;
/// The steps for which a household puts up with a stranger in plain sight, and those in which it forgets one.
const PATIENCE: u8 = 4;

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

/// Anybody who sees a crime cries out. Those of a guarded place first ask a trespasser's business.
pub(super) fn call_witnesses(
    mut deeds: MessageReader<Deed>,
    character: Res<Character>,
    thief: Res<Thief>,
    reputation: Res<Reputation>,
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
    let witness = post.and_then(|_| {
        seeing().into_iter().find(|it| watch.post_at(it.position.at, lighting.economy) == post)
    });
    let before = watch.misgivings;
    watch.misgivings =
        if witness.is_some() { before.saturating_add(1).min(PATIENCE + 1) } else { before.saturating_sub(1) };
    match witness {
        Some(witness) if before == PATIENCE => commands.trigger(Outcry(witness.entity)),
        Some(witness) if before < PATIENCE => {
            if before == 0 {
                let name = name_of(*witness.id, &folk);
                notices.tell(format!(
                    "\"Who let you in?\" {name} is about to call the guards. Get out of sight."
                ));
            }
            commands.trigger(Detain { entity: witness.entity, towards: at, steps: 2 });
        }
        _ => {}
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
        notices.tell(format!("\"Thief!\" {} saw that, and will know you again.", name_of(id, &folk)));
    }
    watch.city().into_iter().for_each(|city| thief.identify(city, economy.clock(), economy.content()));
    commands.trigger(Detain { entity: outcry.0, towards: character.at(), steps: POINTING });
    commands.trigger(Cry { crier: at, post: watch.post_at(at, economy), around: character.at() });
}
