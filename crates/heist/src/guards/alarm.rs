//! The alarm of a guarded house, which rises through a night and does not fall until the morning.

use std::collections::BTreeSet;

use bevy_ecs::system::SystemParam;
use burgage_actors::{Defences, Doused, Noise};
use burgage_layout::Way;

use super::{
    guard::{Alert, GuardMut, Role, Task},
    law::Seize,
    senses::Cry,
    watch::Watch,
};
use crate::{
    character::{Character, Thief, hiding_place},
    notices::Notices,
    prelude::*,
};

const FULL: f32 = 100.0;
/// What a flight of stairs counts for, in tiles, when the next hiding place is chosen.
const FLIGHT: i32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AlarmLevel {
    #[default]
    Quiet,
    /// The flames are lit again.
    Uneasy,
    /// The outer doors are locked again, and the vault is checked.
    Roused,
    /// Every hiding place is tried.
    Lockdown,
}

/// Those of the houses that the character has been in since the morning.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alarms(Vec<Alarm>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alarm {
    place: PlaceId,
    points: f32,
    /// The highest that the house has acted on.
    pub(crate) level: AlarmLevel,
    pub(crate) is_bell_cut: bool,
    /// When the character was last on its ground, if they still are.
    inside: Option<Clock>,
    /// The morning after that.
    ends: Clock,
    /// How many of its guards were off their rounds for something in the last step.
    startled: usize,
    sweep: Option<Sweep>,
}

/// A search of every hiding place, outwards from a spot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sweep {
    from: Spot,
    tried: BTreeSet<Spot>,
}

impl Alarms {
    /// That of the house whose ground the character is on.
    pub(crate) fn here(&self) -> Option<&Alarm> {
        self.0.iter().find(|alarm| alarm.inside.is_some())
    }

    pub(crate) fn of(&self, place: PlaceId) -> Option<&Alarm> {
        self.0.iter().find(|alarm| alarm.place == place)
    }

    pub(crate) fn of_mut(&mut self, place: PlaceId, now: Clock, content: &Content) -> &mut Alarm {
        let index = self.0.iter().position(|alarm| alarm.place == place).unwrap_or_else(|| {
            let (level, is_bell_cut, inside, sweep) = Default::default();
            self.0.push(Alarm {
                place,
                points: 0.0,
                level,
                is_bell_cut,
                inside,
                ends: now,
                startled: 0,
                sweep,
            });
            self.0.len() - 1
        });
        self.0[index].ends = now.next_strike_of(content.gold.theft.found_at.get());
        &mut self.0[index]
    }

    /// The thief is in hand, so nobody need look for one.
    pub(super) fn stand_down(&mut self) {
        self.0.iter_mut().for_each(|alarm| (alarm.sweep, alarm.inside) = (None, None));
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.0.iter().filter_map(|alarm| Some(alarm.sweep.as_ref()?.from))
    }
}

impl Alarm {
    /// From 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        (self.points / FULL).clamp(0.0, 1.0)
    }

    fn raise(&mut self, points: f32, character: &Character, content: &Content) {
        let rigour = character.rigour(content).alarm.get() as f32 / 100.0;
        self.points = (self.points + points * rigour * character.left_by(Perk::Calm, content)).min(FULL);
    }

    pub(super) fn unsettle(&mut self, content: &Content) {
        self.points = self.points.max(content.stealth.alarm.uneasy.get() as f32);
    }

    fn level_due(&self, content: &Content) -> AlarmLevel {
        match self.points as i32 {
            points if points >= FULL as i32 => AlarmLevel::Lockdown,
            points if points >= content.stealth.alarm.roused.get() => AlarmLevel::Roused,
            points if points >= content.stealth.alarm.uneasy.get() => AlarmLevel::Uneasy,
            _ => AlarmLevel::Quiet,
        }
    }
}

/// Raises the alarm for the time that the character spends on guarded ground. Hours cannot be let pass in a roused house.
pub(super) fn count_trespass(
    moment: Res<Moment>,
    economy: Economy,
    character: Res<Character>,
    thief: Res<Thief>,
    watch: Res<Watch>,
    mut alarms: ResMut<Alarms>,
    mut commands: Commands,
) {
    let (content, now, post) = (economy.content(), economy.clock(), watch.post_at(character.at(), &economy));
    alarms.0.retain_mut(|alarm| {
        alarm.inside = alarm.inside.filter(|_| Some(alarm.place) == post);
        alarm.inside.is_some() || alarm.ends > now
    });
    let Some(place) = post else { return };
    let alarm = alarms.of_mut(place, now, content);
    let seconds = alarm.inside.replace(now).map_or(0, |since| now.seconds().saturating_sub(since.seconds()));
    let (in_the_open, in_hiding) = content.stealth.alarm.minutes_a_point;
    let minutes = if thief.is_hidden_at(character.at()) { in_hiding } else { in_the_open }.get();
    alarm.raise(seconds as f32 / (60 * minutes) as f32, &character, content);
    if moment.is_jump && seconds > 0 && alarm.level_due(content) >= AlarmLevel::Roused {
        commands.trigger(Seize("The house is searched from top to bottom, and you are found."));
    }
}

/// Raises it each time that a guard turns to a noise or a glimpse.
pub(super) fn count_starts(
    catalog: Res<Catalog>,
    character: Res<Character>,
    guards: Query<&super::Guard>,
    mut alarms: ResMut<Alarms>,
) {
    for alarm in &mut alarms.0 {
        let startled =
            guards.iter().filter(|it| it.post == Some(alarm.place) && it.alert() > Alert::Calm).count();
        if std::mem::replace(&mut alarm.startled, startled) < startled {
            alarm.raise(catalog.0.stealth.alarm.start.get() as f32, &character, &catalog.0);
        }
    }
}

/// A cry for the thief rouses the house. Any cry has the bell rung, if there is one.
pub(super) fn sound_alarm(
    cry: On<Cry>,
    economy: Economy,
    character: Res<Character>,
    watch: Res<Watch>,
    mut alarms: ResMut<Alarms>,
    mut noises: ResMut<Noises>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (Some(place), content) = (watch.post_at(cry.around, &economy), economy.content()) else { return };
    let (rules, alarm) = (&content.stealth, alarms.of_mut(place, economy.clock(), content));
    alarm.raise(rules.alarm.trace.get() as f32, &character, content);
    alarm.unsettle(content);
    if cry.is_sighting {
        alarm.points = alarm.points.max(rules.alarm.roused.get() as f32);
        alarm.sweep = Some(Sweep { from: cry.around, tried: BTreeSet::new() });
    }
    if let Some(at) = watch.bell_of(place).filter(|_| !alarm.is_bell_cut && alarm.points < FULL) {
        alarm.points = FULL;
        noises.add(Noise { at, reach: rules.noise.bell.get() as u8, is_cry: true, kind: NoiseKind::Bell });
        notices.tell("The alarm bell rings, and the night watch comes running.");
        commands.run_system_cached_with(call_the_watch, at);
    }
}

fn call_the_watch(In(bell): In<Spot>, tiles: Res<TileMap>, mut guards: Query<GuardMut>) {
    let rules = &tiles.content().stealth;
    let is_called = |at: Spot| at.steps_to(bell) <= rules.noise.bell.get();
    for mut it in guards
        .iter_mut()
        .filter(|it| it.guard.post.is_none() && it.guard.alert() == Alert::Calm && is_called(it.position.at))
    {
        it.search(bell, &rules.guards, &tiles);
    }
}

/// What a house can do about its alarm.
#[derive(SystemParam)]
pub(super) struct Household<'w, 's> {
    character: Res<'w, Character>,
    guards: Query<'w, 's, GuardMut>,
    tiles: ResMut<'w, TileMap>,
    doused: ResMut<'w, Doused>,
    notices: ResMut<'w, Notices>,
}

pub(super) fn act_on_alarms(mut alarms: ResMut<Alarms>, mut house: Household) {
    for alarm in &mut alarms.0 {
        let due = alarm.level_due(house.tiles.content());
        if due == alarm.level && alarm.sweep.is_none() {
            continue;
        }
        let Some(defences) = Defences::of(&house.tiles, alarm.place) else { continue };
        let levels = [AlarmLevel::Uneasy, AlarmLevel::Roused, AlarmLevel::Lockdown];
        let reached: Vec<_> =
            levels.into_iter().filter(|&level| alarm.level < level && level <= due).collect();
        reached.iter().for_each(|&level| house.rise_to(level, alarm, &defences));
        if let Some(level) = reached.last().filter(|_| alarm.inside.is_some()) {
            house.notices.tell(level.news());
        }
        alarm.level = due;
        alarm.sweep.take_if(|sweep| !house.go_on_with(sweep, alarm.place, &defences));
    }
}

impl AlarmLevel {
    fn news(self) -> &'static str {
        match self {
            Self::Quiet => "",
            Self::Uneasy => "The house is uneasy. Its flames are lit again, and its guards look harder.",
            Self::Roused => {
                "The house is roused. The doors are locked again, and a guard goes to check the vault."
            }
            Self::Lockdown => "The whole house is up, and every hiding place will be tried. Get out.",
        }
    }
}

impl Household<'_, '_> {
    fn rise_to(&mut self, level: AlarmLevel, alarm: &mut Alarm, defences: &Defences) {
        let lot = defences.building.footprint.area();
        match level {
            AlarmLevel::Quiet => {}
            AlarmLevel::Uneasy => self.doused.0.retain(|at, _| !lot.contains(at.tile)),
            AlarmLevel::Roused => {
                let doors = defences
                    .ways(Way::Door)
                    .chain(defences.ways(Way::Postern))
                    .map(|way| Spot::from(way.tile));
                for door in doors.filter(|&door| door != self.character.at()) {
                    self.tiles.doors.open.remove(&door);
                    self.tiles.doors.unlocked.remove(&door);
                }
                let keepers = self.guards.iter_mut().filter(|it| {
                    (it.guard.post, it.guard.role) == (Some(alarm.place), Role::Guard)
                        && !matches!(it.guard.alert(), Alert::Stunned | Alert::Chasing)
                });
                if let Some((mut keeper, vault)) = keepers.min_by_key(|it| *it.id).zip(defences.vault) {
                    keeper.begin(Task::Sweep(vault), &self.tiles);
                }
            }
            AlarmLevel::Lockdown => {
                let from = defences.vault.unwrap_or(lot.centre().into());
                alarm.sweep.get_or_insert(Sweep { from, tried: BTreeSet::new() });
            }
        }
    }

    /// Sends each guard who is free to the next hiding place. Says whether any is left.
    fn go_on_with(&mut self, sweep: &mut Sweep, place: PlaceId, defences: &Defences) -> bool {
        let mut free: Vec<_> = self
            .guards
            .iter_mut()
            .filter(|it| {
                (it.guard.post, it.guard.role) == (Some(place), Role::Guard)
                    && matches!(it.guard.task, Task::Round | Task::Return)
            })
            .collect();
        free.sort_unstable_by_key(|it| *it.id);
        for mut it in free {
            let ground = defences.building.footprint.area().iter().map(Spot::from);
            let spots = defences.interior.squares().map(|(at, _)| at).chain(ground);
            let nooks =
                spots.filter(|at| !sweep.tried.contains(at) && hiding_place(&self.tiles, *at).is_some());
            let remoteness = |from: Spot, at: Spot| {
                at.steps_to(from) + FLIGHT * i32::from(at.floor.0.abs_diff(from.floor.0))
            };
            let Some(nook) =
                nooks.min_by_key(|&at| remoteness(sweep.from, at) + remoteness(it.position.at, at))
            else {
                return false;
            };
            sweep.tried.insert(nook);
            it.begin(Task::Sweep(nook), &self.tiles);
        }
        true
    }
}
