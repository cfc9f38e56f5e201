//! The single sounds of a game: noises, the character's own doings, orders and powers.

use burgage_content::schema::Passage;
use burgage_sim::{Noise, NoiseKind, Vigilance};
use burgage_sound::{Cue, Placement};

use crate::{
    audio::Play,
    game::{Acted, Playing},
    library::Library,
    prelude::*,
    screen::Phase,
    view::OpenChunks,
};

/// A floor muffles as much as this many walls.
const WALLS_A_FLOOR: u32 = 2;
/// The strength of a footstep that no guard could hear.
const SOFT_STEP: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (hear_actions, hear_prowlers.pipe(play).in_set(Playing)).in_set(Phase::Request));
}

/// A noise as the character hears it.
pub(super) fn sound_of(world: &World, noise: Noise) -> Option<Play> {
    let cue = match noise.kind {
        NoiseKind::Footstep => Cue::Footstep,
        NoiseKind::Clink => Cue::Clink,
        NoiseKind::Picking => Cue::Picking,
        NoiseKind::Forcing => Cue::Forcing,
        NoiseKind::Scrambling => Cue::Scrambling,
        NoiseKind::Blow => Cue::Blow,
        NoiseKind::Pebble => Cue::Pebble,
        NoiseKind::Smash => Cue::Smash,
        NoiseKind::Shout => Cue::Shout,
        NoiseKind::Bark => Cue::Bark,
        NoiseKind::Bell => Cue::Alarm,
        NoiseKind::Bagging => Cue::Bagging,
        NoiseKind::Trap => Cue::Trap,
        NoiseKind::Tripwire => Cue::Tripwire,
    };
    Some(Play(cue, placement(world, noise.at)?))
}

fn placement(world: &World, source: Spot) -> Option<Placement> {
    let ear = world.get_resource::<Character>()?.at();
    let walls = burgage_sim::walls_between(burgage_sim::tile_map(world), ear, source) as u32;
    let floors = u32::from(ear.floor.0.abs_diff(source.floor.0));
    Some(Placement::at(source.tile.centre() - ear.tile.centre(), walls + WALLS_A_FLOOR * floors))
}

fn hear_actions(
    mut actions: MessageReader<Acted>,
    character: Option<Res<Character>>,
    open: Res<OpenChunks>,
    library: Res<Library>,
    mut sounds: MessageWriter<Play>,
    mut last_purse: Local<Option<u64>>,
) {
    let purse = character.as_ref().map(|it| it.pack.purse);
    let has_dealt = std::mem::replace(&mut *last_purse, purse).is_some_and(|before| Some(before) != purse);
    let passage = character.and_then(|it| open.tile(it.tile)?.passage(&library.content));
    sounds.write_batch(actions.read().filter_map(|Acted(action)| match action {
        Action::Meddle(_) => Some(Play::here(Cue::Rumble)),
        Action::Order(..) => Some(Play::here(Cue::Confirm)),
        Action::Step(_) if passage == Some(Passage::Door) => Some(Play::here(Cue::Door)),
        Action::Step(_) => Some(Play(Cue::Footstep, Placement { gain: SOFT_STEP, ..Placement::HERE })),
        _ => has_dealt.then(|| Play::here(Cue::Coin)),
    }));
}

/// A prowler growls as it gives chase.
fn hear_prowlers(world: &World, mut was_chased: Local<bool>) -> Option<Play> {
    let is_below = world.get_resource::<Character>()?.floor < Floor::GROUND;
    let prowlers = if is_below { burgage_sim::perils(world).prowlers } else { Vec::new() };
    let chaser = prowlers.iter().find(|it| it.vigilance == Vigilance::Chasing);
    let is_new = !std::mem::replace(&mut *was_chased, chaser.is_some());
    Some(Play(Cue::Growl, placement(world, chaser.filter(|_| is_new)?.at)?))
}

fn play(In(sound): In<Option<Play>>, mut sounds: MessageWriter<Play>) {
    sounds.write_batch(sound);
}
