//! What guards see and hear of the character in a step, and what it sets them doing.

use burgage_actors::{Closeness, Gaze, Noise};

use super::{
    alarm::Alarms,
    guard::{Alert, CERTAIN, GuardMut, GuardMutItem, GuardRef, GuardRefItem, Role, Task},
    paths::bearing,
    watch::Watch,
};
use crate::{
    character::{Character, Thief},
    deeds::{Deed, DeedKind},
    notices::Notices,
    prelude::*,
    regard::Reputation,
};

/// How bad the character's deeds of this step would look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Conduct {
    Innocent,
    /// A guard would want a closer look.
    Furtive,
    /// Anybody who saw it would cry out.
    Criminal,
}

impl Conduct {
    pub(super) fn of(deeds: &mut MessageReader<Deed>) -> Self {
        let judge = |deed: &Deed| match deed.kind {
            DeedKind::Took { from: PlaceId::Building(..), .. }
            | DeedKind::Tampered
            | DeedKind::Pilfered
            | DeedKind::Struck => Self::Criminal,
            DeedKind::Clambered | DeedKind::Doused => Self::Furtive,
            _ => Self::Innocent,
        };
        deeds.read().map(judge).max().unwrap_or(Self::Innocent)
    }
}

/// The guards who have the character in view and cause to mind it.
pub(super) struct Sightings {
    by: Vec<(Entity, Closeness)>,
    is_criminal: bool,
    is_in_the_open: bool,
}

pub(super) fn scent(dog: Position) -> Gaze {
    Gaze { eye: dog, is_all_round: true }
}

/// From how far a dog smells the character.
pub(super) fn nose(character: &Character, content: &Content) -> i32 {
    (content.stealth.guards.dog.1.get() - character.perk(Perk::Scent, content)).max(1)
}

/// What a step in sight adds to a calm guard's suspicion.
fn conspicuousness(character: &Character, is_known: bool, alarm: u8, content: &Content) -> u8 {
    let (rules, share) = (&content.stealth, |percent: i32| percent as f32 / 100.0);
    let factors = [
        if character.carries(rules.tools.cloak.0) { rules.tools.cloak.1.get() } else { 1.0 },
        character.left_by(Perk::Cover, content),
        share(character.rigour(content).suspicion.get()),
        share(100 + i32::from(is_known) * rules.law.known_face.1.get()),
        share(100 + i32::from(alarm) * rules.alarm.wariness.get()),
    ];
    (rules.sight.suspicion.at(character.persona.rank(Attribute::Quiet)) as f32
        * factors.into_iter().product::<f32>())
    .ceil() as u8
}

pub(super) fn look_for_thief(
    mut deeds: MessageReader<Deed>,
    character: Res<Character>,
    thief: Res<Thief>,
    reputation: Res<Reputation>,
    watch: Res<Watch>,
    lights: Lights,
    guards: Query<GuardRef>,
) -> Sightings {
    let (conduct, lighting, at) = (Conduct::of(&mut deeds), lights.lighting(), character.at());
    let is_trespassing = watch.post_at(at, lighting.economy).is_some();
    let (now, tiles) = (lighting.economy.clock(), lighting.tiles);
    let [is_wanted, is_sought] =
        [Thief::is_wanted, Thief::is_sought].map(|is| watch.city().is_some_and(|city| is(&thief, city, now)));
    let is_sheltered = is_sought && !is_trespassing && reputation.shelters(at, lighting.economy);
    let is_in_the_open = !thief.is_hidden_at(at) && !is_sheltered;
    let is_suspect = conduct > Conduct::Innocent || is_in_the_open && (is_trespassing || is_wanted);
    let range = (is_suspect || is_sought && is_in_the_open).then(|| lighting.range_at(at));
    let notices = |it: &GuardRefItem| match it.role {
        Role::Dog => {
            is_trespassing.then(|| scent(*it.position).sees(at, nose(&character, tiles.content()), tiles))?
        }
        _ if is_suspect => Gaze::ahead(*it.position).sees(at, range?, tiles),
        // Somebody who is known only from a likeness must be seen from close by.
        _ => Gaze::ahead(*it.position)
            .sees(at, range?, tiles)
            .filter(|&closeness| it.post.is_none() && closeness == Closeness::Near),
    };
    let by =
        guards.iter().filter(|guard| guard.is_watching()).filter_map(|it| Some((it.entity, notices(&it)?)));
    Sightings { by: by.collect(), is_criminal: conduct == Conduct::Criminal, is_in_the_open }
}

pub(super) fn react_to_sightings(
    In(sightings): In<Sightings>,
    today: Today,
    character: Res<Character>,
    watch: Res<Watch>,
    alarms: Res<Alarms>,
    tiles: Res<TileMap>,
    mut guards: Query<GuardMut>,
    mut thief: ResMut<Thief>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (rules, at) = (&today.content().stealth, character.at());
    let is_known =
        watch.city().and_then(|city| thief.known.get(&city)).is_some_and(|&until| until > today.turn());
    let rise = conspicuousness(
        &character,
        is_known,
        alarms.here().map_or(0, |alarm| alarm.level as u8),
        today.content(),
    );
    let (rise, scent) = (if sightings.is_criminal { CERTAIN } else { rise }, rules.guards.scent.get() as u16);
    let mut criers = Vec::new();
    for mut it in guards.iter_mut().filter(|it| it.guard.is_watching()) {
        let sight =
            sightings.by.iter().find(|(guard, _)| *guard == it.entity).map(|&(_, closeness)| closeness);
        let strayed =
            || it.guard.round.iter().all(|beat| beat.at.steps_to(it.position.at) > rules.guards.leash.get());
        match (it.guard.task, sight) {
            (Task::Chase { .. }, _) if strayed() => it.begin(Task::Return, &tiles),
            (Task::Return, Some(_)) if strayed() => {}
            (Task::Chase { .. }, Some(_)) => it.chase(at, scent, &tiles),
            (Task::Chase { last, scent: scent @ 1.. }, None)
                if sightings.is_in_the_open && last.steps_to(at) <= 2 =>
            {
                it.chase(at, scent - 1, &tiles)
            }
            (Task::Chase { last, .. }, None) => it.guard.task = Task::Chase { last, scent: 0 },
            (_, Some(closeness)) => {
                let factors = [closeness == Closeness::Near, it.guard.alert() == Alert::Searching];
                let rise =
                    factors.into_iter().fold(rise, |rise, holds| rise.saturating_mul(1 + u8::from(holds)));
                it.guard.suspicion = it.guard.suspicion.saturating_add(rise).min(CERTAIN);
                if it.guard.suspicion < CERTAIN {
                    it.glimpse(at, &tiles);
                } else {
                    it.chase(at, scent, &tiles);
                    criers.push((
                        *it.id,
                        Cry { crier: it.position.at, post: it.guard.post, around: at, is_sighting: true },
                    ));
                }
            }
            (Task::Stare(_), None) => {}
            (_, None) => {
                // One who has lost a thief must still make them out again.
                let most = if it.guard.alert() == Alert::Calm { CERTAIN } else { CERTAIN / 2 };
                it.guard.suspicion =
                    it.guard.suspicion.min(most).saturating_sub(rules.sight.calming.get() as u8);
            }
        }
    }
    if let Some(((_, cry), city)) = criers.into_iter().min_by_key(|&(id, _)| id).zip(watch.city()) {
        if !thief.is_wanted(city, *today.clock) {
            notices.tell("\"Stop, thief!\" A guard has seen your face. Run, and get out of sight.");
        }
        thief.identify(city, *today.clock, today.content());
        commands.trigger(cry);
    }
}

impl GuardMutItem<'_, '_> {
    fn chase(&mut self, quarry: Spot, scent: u16, tiles: &TileMap) {
        let task = Task::Chase { last: quarry, scent };
        match self.guard.task {
            Task::Chase { last, .. } if last == quarry && !self.guard.plan.is_empty() => {
                self.guard.task = task
            }
            _ => self.begin(task, tiles),
        }
        // He keeps his eyes on them, whatever way round he must go.
        if self.guard.plan.is_empty() {
            self.position.facing = bearing(self.position.at, quarry).unwrap_or(self.position.facing);
        }
    }

    fn glimpse(&mut self, at: Spot, tiles: &TileMap) {
        match self.guard.task {
            Task::Search { steps, .. } => self.begin(Task::Search { around: at, goal: at, steps }, tiles),
            _ => self.begin(Task::Stare(at), tiles),
        }
    }
}

/// Brings every guard who hears it, and all those of the crier's post wherever they are, to search round a spot.
#[derive(Event)]
pub(super) struct Cry {
    pub(super) crier: Spot,
    pub(super) post: Option<PlaceId>,
    pub(super) around: Spot,
    /// Whether it is for the thief, and not for a trace of one.
    pub(super) is_sighting: bool,
}

pub(super) fn raise_cry(
    cry: On<Cry>,
    tiles: Res<TileMap>,
    mut guards: Query<GuardMut>,
    mut noises: ResMut<Noises>,
) {
    let rules = &tiles.content().stealth;
    let is_dog = guards.iter().any(|it| it.position.at == cry.crier && it.guard.role == Role::Dog);
    let kind = if is_dog { NoiseKind::Bark } else { NoiseKind::Shout };
    let noise = Noise { at: cry.crier, reach: rules.noise.shout.get() as u8, is_cry: true, kind };
    noises.add(noise);
    for mut it in guards.iter_mut().filter(|it| it.guard.is_watching()) {
        let is_called =
            it.ears.hear(noise, it.position.at, &tiles) || cry.post.is_some() && it.guard.post == cry.post;
        if is_called
            && it.guard.role != Role::Captain
            && !matches!(it.guard.task, Task::Chase { .. } | Task::Rouse(_))
        {
            it.search(cry.around, &rules.guards, &tiles);
        }
    }
}

pub(super) fn hear_noises(noises: Res<Noises>, tiles: Res<TileMap>, mut guards: Query<GuardMut>) {
    for mut it in guards.iter_mut().filter(|it| it.guard.is_watching()) {
        let is_heard = |noise: &&Noise| !noise.is_cry && it.ears.hear(**noise, it.position.at, &tiles);
        let Some(noise) = noises.sounding().iter().rfind(is_heard) else { continue };
        match it.guard.task {
            Task::Chase { .. } | Task::Rouse(_) => {}
            Task::Search { .. } | Task::Sweep(_) => {
                it.search(noise.at, &tiles.content().stealth.guards, &tiles)
            }
            // After a second sound he sets off at once.
            Task::Stare(_) | Task::Inspect(_)
                if it.guard.suspicion == 0 && it.guard.role != Role::Captain =>
            {
                it.begin(Task::Inspect(noise.at), &tiles)
            }
            _ => it.begin(Task::Stare(noise.at), &tiles),
        }
    }
}
