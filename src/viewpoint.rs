//! Whether the game is seen through the character's eyes, or the watcher's.

use crate::{
    controls::{Control, Controls, ReadKeys, on_press},
    prelude::*,
    screen::{GameEnded, Phase},
};

pub(crate) fn plugin(app: &mut App) {
    let is_asked = on_press(Control::SwitchView).and_then(resource_exists::<Character>);
    app.init_state::<Viewpoint>()
        .add_systems(GameEnded, |mut next: ResMut<NextState<Viewpoint>>| next.set(Viewpoint::Watcher))
        .add_systems(PreUpdate, withhold_keys.in_set(ChooseKeys).after(ReadKeys))
        .add_systems(Update, switch.in_set(Phase::Input).run_if(is_asked));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Viewpoint {
    /// Everything can be seen and asked about.
    #[default]
    Watcher,
    /// Only what the character has seen, heard or bought.
    Thief,
}

/// Drops the keys of the other viewpoint from [`Controls`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChooseKeys;

/// The character, while the player looks through their eyes.
#[derive(SystemParam)]
pub(crate) struct Played<'w> {
    character: Option<Res<'w, Character>>,
    viewpoint: Res<'w, State<Viewpoint>>,
}

impl Played<'_> {
    pub(crate) fn get(&self) -> Option<&Character> {
        self.character.as_deref().filter(|_| **self.viewpoint == Viewpoint::Thief)
    }

    pub(crate) fn is_some(&self) -> bool {
        self.get().is_some()
    }

    /// Whether there is a character, whom the player has left in order to watch.
    pub(crate) fn is_waiting(&self) -> bool {
        self.character.is_some() && !self.is_some()
    }

    pub(crate) fn is_switched(&self) -> bool {
        self.viewpoint.is_changed()
    }

    pub(crate) fn has_use_for(&self, control: Control) -> bool {
        match control {
            Control::SwitchView => self.character.is_some(),
            _ if self.is_some() => !control.is_for_watching(),
            _ => !control.needs_character(),
        }
    }
}

pub(crate) fn is_playing(played: Played) -> bool {
    played.is_some()
}

pub(crate) fn switch(now: Res<State<Viewpoint>>, mut commands: Commands) {
    commands.set_state(if **now == Viewpoint::Thief { Viewpoint::Watcher } else { Viewpoint::Thief });
    commands.write_message(RequestRedraw);
}

fn withhold_keys(played: Played, mut controls: ResMut<Controls>) {
    controls.withhold(|control| !played.has_use_for(control));
}

/// A system that puts a resource back as it starts, for when the viewpoint changes.
pub(crate) fn reset<R: Resource + Default>(mut commands: Commands) {
    commands.insert_resource(R::default());
}
